//! A holder who faces −Z, and an item ahead of them or under them.

use interaction_core::glam::Vec3;
use interaction_core::item::{Clearance, Touch};

fn ahead(item: f32, holder: f32) -> Option<Touch> {
    Some(Touch {
        normal: Vec3::Z,
        item_step: Vec3::NEG_Z * item,
        holder_step: Vec3::NEG_Z * holder,
        is_pulled: false,
    })
}

fn after(start: Clearance, touch: Option<Touch>, looks: usize) -> Clearance {
    (0..looks).fold(start, |clearance, _| clearance.after(touch))
}

#[test]
fn an_item_gives_way_only_when_it_would_push_or_carry_its_holder() {
    let sideways = |normal| {
        Some(Touch { normal, item_step: Vec3::X * 0.02, holder_step: Vec3::ZERO, is_pulled: false })
    };
    let touches = [
        ahead(0.0, 0.05),
        ahead(0.02, 0.05),
        sideways(Vec3::Z),
        ahead(-0.01, 0.0),
        sideways(Vec3::Y),
    ];
    assert_eq!(
        touches.map(|touch| Clearance::SOLID.after(touch).is_solid()),
        [true, true, true, false, false]
    );
}

#[test]
fn it_turns_solid_when_they_part_or_the_holder_walks_on_into_it() {
    let passing = Clearance::SOLID.after(ahead(-0.01, 0.0));
    assert!(!after(passing, ahead(0.0, 0.0), 100).is_solid());
    assert!(!after(passing, ahead(0.05, 0.05), 100).is_solid());
    assert!(after(passing, ahead(0.0, 0.05), 4).is_solid());
    assert!(after(passing, None, 5).is_solid());
}
