//! A hand round a wall that fills x < 0 at z = 0, with the eyes in front of it.

use interaction_core::glam::Vec3;
use interaction_core::hand::{MAX_HIDDEN_LENGTH, Route, Trail};
use proptest::prelude::*;

use crate::generate::{seeded, vector};

const EYES: Vec3 = Vec3::new(-0.3, 0.3, 0.5);
const ROUND_THE_EDGE: [Vec3; 3] =
    [Vec3::new(-0.1, 0.0, 0.3), Vec3::new(0.08, 0.0, 0.05), Vec3::new(0.08, 0.0, -0.15)];

fn is_clear([from, to]: [Vec3; 2]) -> bool {
    (from.z > 0.0) == (to.z > 0.0) || from.lerp(to, from.z / (from.z - to.z)).x >= 0.0
}

/// The route at the end of a way through `corners`, with so many steps between each two.
fn route_after(corners: &[Vec3], steps: u16) -> Option<Route> {
    let mut trail = Trail::default();
    for (leg, step) in corners.windows(2).flat_map(|leg| (0..=steps).map(move |step| (leg, step))) {
        let hand = leg[0].lerp(leg[1], f32::from(step) / f32::from(steps));
        if trail.note(hand) {
            trail.check(EYES, &is_clear);
        }
    }
    trail.check(EYES, &is_clear);
    trail.find_route(EYES, *corners.last()?, &is_clear)
}

pub fn some_route() -> Option<Route> {
    route_after(&[&ROUND_THE_EDGE[..], &[Vec3::new(-0.3, 0.0, -0.2)]].concat(), 1)
}

#[test]
fn a_hand_that_is_round_the_edge_may_be_walked_along_that() {
    let mut trail = Trail::default();
    let behind = Vec3::new(-0.3, 0.0, -0.2);
    ROUND_THE_EDGE.into_iter().for_each(|hand| _ = trail.note(hand));
    for shift in (0..100u8).map(|step| Vec3::Y * 0.05 * f32::from(step)) {
        trail.note(behind + shift);
        trail.check(EYES + shift, &is_clear);
        assert!(trail.find_route(EYES + shift, behind + shift, &is_clear).is_some(), "{shift}");
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_hand_that_went_round_has_a_route_however_long_it_fumbles(fumbles in prop::collection::vec(vector(0.12), 1..80), steps in 1..30u16) {
        let behind = fumbles.iter().map(|&fumble| Vec3::new(-0.25, 0.0, -0.2) + fumble);
        let way: Vec<_> = ROUND_THE_EDGE.into_iter().chain(behind).collect();
        let route = route_after(&way, steps);
        prop_assert!(route.is_some_and(|route| route.is_open(EYES, way[way.len() - 1], 1.0, &is_clear)));
    }

    #[test]
    fn a_hand_that_went_through_has_none_even_if_it_has_been_round_before(end in vector(0.1), steps in 1..60u16) {
        let [start, edge, behind] = ROUND_THE_EDGE;
        let through = [Vec3::new(-0.3, 0.0, 0.2), Vec3::new(-0.3, 0.0, -0.15) + end];
        prop_assert_eq!(route_after(&[&[start, edge, behind, edge, start], &through[..]].concat(), steps), None);
    }

    #[test]
    fn no_claimed_route_leads_through_an_endless_wall(bends in prop::array::uniform3(vector(0.3)), on_face: [bool; 3]) {
        // As the engines do, this ray misses a face that it starts or ends on.
        let is_clear = |[from, to]: [Vec3; 2]| from.z * to.z >= 0.0;
        let bends: [Vec3; 3] = std::array::from_fn(|index| if on_face[index] { bends[index].with_z(0.0) } else { bends[index] });
        let route: Route = postcard::from_bytes(&postcard::to_extend(&bends, Vec::new())?)?;
        prop_assert!(!route.is_open(EYES, Vec3::new(0.0, 0.0, -0.1), 1.0, &is_clear));
    }
}

#[test]
fn a_route_leads_only_so_far() {
    let behind =
        |x: f32| route_after(&[&ROUND_THE_EDGE[..], &[Vec3::new(x, 0.0, -0.15)]].concat(), 20);
    assert!(behind(0.25 - MAX_HIDDEN_LENGTH).is_some());
    assert_eq!(behind(-MAX_HIDDEN_LENGTH), None);
}
