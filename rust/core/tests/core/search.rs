use std::collections::BTreeMap;

use interaction_core::glam::Vec3;
use interaction_core::search::{Grid, GripPointRule, Side, choose_grip_point};
use proptest::prelude::*;

use crate::generate::{seeded, vector};

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn the_grid_finds_what_a_plain_search_does(
        edits in prop::collection::vec((0..12u8, prop::option::weighted(0.8, (vector(1.5), 0.0f32..1.0))), 1..60),
        points in prop::collection::vec(vector(1.5), 20),
    ) {
        let (mut grid, mut plain) = (Grid::default(), BTreeMap::new());
        for (id, sphere) in edits {
            prop_assert_eq!(grid.set(id, sphere), plain.insert(id, sphere).flatten() != sphere);
        }
        for point in points {
            let inside = |(&id, sphere): (&u8, &Option<(Vec3, f32)>)| {
                sphere.filter(|&(centre, radius)| centre.distance(point) <= radius).map(|(centre, _)| (centre.distance(point), id))
            };
            let mut expected: Vec<_> = plain.iter().filter_map(inside).collect();
            expected.sort_by(|a, b| a.0.total_cmp(&b.0));
            prop_assert!(grid.containing(point).into_iter().eq(expected.into_iter().map(|(_, id)| id)));
        }
    }
}

#[test]
fn a_grip_point_is_chosen_by_priority_then_distance_among_those_that_allow_the_hand() {
    let point = |x: f32| GripPointRule {
        position: Vec3::X * x,
        radius: 0.2,
        side: Side::Any,
        first_hand: true,
        second_hand: true,
        priority: 0,
    };
    let points = [
        ("near", point(0.05)),
        ("far", point(0.1)),
        ("out of reach", GripPointRule { priority: 9, ..point(0.3) }),
        ("left", GripPointRule { priority: 1, side: Side::Left, ..point(0.15) }),
        ("support", GripPointRule { priority: 2, first_hand: false, ..point(0.15) }),
    ];
    let choose = |side, first| choose_grip_point(points, Vec3::ZERO, side, first).ok();
    assert_eq!(
        [choose(Side::Right, true), choose(Side::Left, true), choose(Side::Right, false)],
        [Some("near"), Some("left"), Some("support")]
    );
    assert!(matches!(choose_grip_point(points, Vec3::Y, Side::Any, true), Err(Some(_))));
}
