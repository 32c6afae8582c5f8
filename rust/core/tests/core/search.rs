use std::collections::BTreeMap;

use interaction_core::glam::Vec3;
use interaction_core::search::Grid;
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
