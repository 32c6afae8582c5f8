use interaction_core::glam::Vec3;
use interaction_core::handling::{Handling, ProfileError};
use interaction_core::math::Constraint;

#[test]
fn a_profile_names_what_does_not_go_together() {
    let plain = Handling::DEFAULT;
    let wheel = Handling { constraint: Some(Constraint::Rotary), maximum_hands: 1, ..plain };
    let cases = [
        (plain, Ok(())),
        (wheel, Ok(())),
        (Handling { maximum_hands: 3, ..plain }, Err(ProfileError::HandCount)),
        (Handling { allow_scaling: true, physics: true, ..plain }, Err(ProfileError::Scaling)),
        (Handling { allow_scaling: true, ..wheel }, Err(ProfileError::Scaling)),
        (Handling { maximum_hands: 2, ..wheel }, Err(ProfileError::Constraint)),
        (Handling { physics: true, ..wheel }, Err(ProfileError::Constraint)),
        (Handling { constraint_axis: Vec3::ZERO, ..wheel }, Err(ProfileError::Axis)),
        (Handling { angles: (1.0, 0.0), ..wheel }, Err(ProfileError::Reversed("angle"))),
        (
            Handling { scale_limits: (0.0, 1.0), ..plain },
            Err(ProfileError::NotPositive("minimum_scale")),
        ),
    ];
    for (handling, expected) in cases {
        assert_eq!(handling.validate(), expected);
    }
}
