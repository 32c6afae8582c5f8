use interaction_core::gear::push::{self, Gait};
use interaction_core::glam::Vec3;
use interaction_core::math::{Bounds, Constraint, Handle, Swing};
use interaction_core::profile::Profile;
use proptest::prelude::*;

use crate::generate::{seeded, vector};

const TICK: f32 = 1.0 / 60.0;

/// A metre wide, with its hinge at the origin.
fn door(mass: f32) -> Swing {
    let profile =
        Profile { constraint: Some(Constraint::Rotary), maximum_hands: 1, ..Profile::DEFAULT };
    let handle = profile.handle().map(|handle| Handle { axis: Vec3::Y, ..handle });
    let leaf = Bounds { centre: Vec3::X * 0.5, half: Vec3::new(0.5, 1.0, 0.0) };
    Swing::of(handle.expect("a handle"), mass, leaf)
}

#[test]
fn a_door_has_the_inertia_of_a_rod_about_its_end() {
    assert!((door(30.0).inertia - 10.0).abs() < 1e-4);
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_pulled_door_arrives_without_swinging_past(mass in 1.0f32..300.0, goal in 0.1f32..2.0) {
        let (swing, mut travel, mut speed) = (door(mass), 0.0, 0.0);
        for _ in 0..300 {
            (speed, _) = swing.pulled(&Profile::DEFAULT.drive, Vec3::X, speed, [goal - travel, 0.0], TICK);
            travel += speed * TICK;
            prop_assert!(travel < goal + 0.03, "{travel}");
        }
        prop_assert!((travel - goal).abs() < 1e-3);
    }

    #[test]
    fn friction_stops_a_door_and_never_turns_it_round(start in -10.0f32..10.0, friction in 0.1f32..1.0) {
        let mut speed = start;
        for _ in 0..900 {
            let next = door(20.0).coasted(0.5, speed, friction, 0.1, TICK);
            prop_assert!(next.abs() <= speed.abs() && next * start >= 0.0);
            speed = next;
        }
        prop_assert_eq!(speed, 0.0);
    }

    #[test]
    fn a_blow_leaves_door_and_body_at_one_speed(mass in 0.1f32..500.0, lever in 0.1f32..1.0, closing in 0.0f32..20.0) {
        let swing = door(20.0);
        let impulse = swing.impulse(lever, closing, mass);
        prop_assert!((closing - impulse / mass - impulse * lever * lever / swing.inertia).abs() < 1e-3);
    }

    #[test]
    fn wherever_a_pawn_claims_to_be_its_push_is_bounded(places in prop::collection::vec(vector(1.0), 1..20), depth in 0.0f32..10.0, mass in 0.1f32..500.0) {
        let mut gait = Gait::default();
        places.into_iter().for_each(|place| _ = gait.note(place, TICK));
        let impulse = push::impulse(gait.speed_into(Vec3::X, depth), mass, 300.0, TICK);
        prop_assert!((0.0..=300.0 * TICK).contains(&impulse) && impulse / mass < 8.001);
    }
}
