//! A holder who faces −Z, and an item ahead of them or under them.

use interaction_core::glam::Vec3;
use interaction_core::item::{Clearance, Touch};
use proptest::prelude::*;

use crate::generate::seeded;

fn touch(normal: Vec3, item_step: Vec3, holder_step: Vec3) -> Option<Touch> {
    Some(Touch { normal, item_step, holder_step, is_pulled: false, is_held: true })
}

fn ahead(item: f32, holder: f32) -> Option<Touch> {
    touch(Vec3::Z, Vec3::NEG_Z * item, Vec3::NEG_Z * holder)
}

fn is_solid_after(start: Clearance, touch: Option<Touch>, looks: usize) -> bool {
    (0..looks).fold(start, |clearance, _| clearance.after(touch).0) == Clearance::Solid
}

#[test]
fn an_item_gives_way_only_when_it_would_push_or_carry_its_holder() {
    let [beside, under] =
        [Vec3::Z, Vec3::Y].map(|normal| touch(normal, Vec3::X * 0.02, Vec3::ZERO));
    let touches = [ahead(0.0, 0.05), ahead(0.02, 0.05), beside, ahead(-0.01, 0.0), under];
    assert_eq!(
        touches.map(|touch| is_solid_after(Clearance::Solid, touch, 1)),
        [true, true, true, false, false]
    );
}

#[test]
fn it_turns_solid_when_they_part_or_it_is_a_floor_that_has_not_risen() {
    let floor = |step| touch(Vec3::Y, step, Vec3::ZERO);
    let [slid, risen] = [Vec3::X, Vec3::Y].map(|way| Clearance::Solid.after(floor(way * 0.02)).0);
    assert!(is_solid_after(slid, floor(Vec3::ZERO), 5));
    assert!(!is_solid_after(risen, floor(Vec3::ZERO), 100));
    assert!(!is_solid_after(Clearance::PASSING, floor(Vec3::ZERO), 100));
    assert!(is_solid_after(Clearance::PASSING, None, 5));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_rattling_door_never_shoves_its_holder_and_is_never_passed(looks in prop::collection::vec((-0.05..0.05f32, -0.02..0.1f32), 1..200)) {
        let (mut clearance, _) = Clearance::Solid.after(ahead(-0.001, 0.0));
        let (mut door, mut holder) = (0.0, 0.0);
        for (place, step) in looks {
            let back;
            (clearance, back) = clearance.after(ahead(place - door, step));
            (door, holder) = (place, holder + step - back.z);
            prop_assert!((0.0..=step.max(0.0)).contains(&back.z) && holder < 0.051);
        }
    }
}
