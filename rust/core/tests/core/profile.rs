use interaction_core::glam::Vec3;
use interaction_core::math::Constraint;
use interaction_core::profile::{Profile, ProfileError, Rotation};

#[test]
fn a_profile_names_what_does_not_go_together() {
    let plain = Profile::DEFAULT;
    let wheel = Profile { constraint: Some(Constraint::Rotary), maximum_hands: 1, ..plain };
    let cases = [
        (plain, Ok(())),
        (wheel, Ok(())),
        (Profile { maximum_hands: 3, ..plain }, Err(ProfileError::HandCount)),
        (Profile { allow_scaling: true, physics: true, ..plain }, Err(ProfileError::Scaling)),
        (Profile { allow_scaling: true, ..wheel }, Err(ProfileError::Scaling)),
        (Profile { maximum_hands: 2, ..wheel }, Err(ProfileError::Constraint)),
        (Profile { physics: true, ..wheel }, Ok(())),
        (Profile { physics: true, spring: true, ..wheel }, Err(ProfileError::Constraint)),
        (Profile { rotation: Rotation::Free, ..plain }, Err(ProfileError::Dangling)),
        (Profile { constraint_axis: Vec3::ZERO, ..wheel }, Err(ProfileError::Axis)),
        (Profile { angles: (1.0, 0.0), ..wheel }, Err(ProfileError::Reversed("angle"))),
        (
            Profile { scale_limits: (0.0, 1.0), ..plain },
            Err(ProfileError::NotPositive("minimum_scale")),
        ),
    ];
    for (handling, expected) in cases {
        assert_eq!(handling.validate(), expected);
    }
}
