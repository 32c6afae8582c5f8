use interaction_core::glam::{BVec3, Vec3};
use interaction_core::item::AxisLocks;
use proptest::prelude::*;

use crate::generate::{pose, seeded};

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_locked_axis_is_neither_moved_along_nor_turned_about(start in pose(5.0), wanted in pose(5.0), linear: [bool; 3], angular: [bool; 3]) {
        let locks = AxisLocks { linear: BVec3::from(linear), angular: BVec3::from(angular), start };
        let allowed = locks.limit(wanted);
        let turn = (allowed.rotation * start.rotation.conjugate()).xyz();
        prop_assert!(Vec3::select(locks.angular, turn, Vec3::ZERO).length() < 1e-4);
        prop_assert_eq!(allowed.position, Vec3::select(locks.linear, start.position, wanted.position));
        prop_assert!(locks.limit(allowed).is_near(allowed, 1e-5, 1e-3));
        prop_assert!(locks.angular.any() || allowed.angle_to(wanted) < 1e-3);
    }
}
