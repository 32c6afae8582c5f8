//! Rigs of any build take the same poses, and fingers close onto an item's surface.

use std::array::from_fn;

use interaction_core::glam::{Affine3, Quat, Vec3};
use interaction_core::hand::Fingers;
use interaction_core::hand::posing::{
    Bends, Freedom, Grasping, HandBones, REACH, RestPose, Rig, Shape, Solid, fit, fit_curls,
};
use interaction_core::math::{Pose, scaled};
use proptest::prelude::*;

use crate::generate::{any_vector, pose, seeded, vector};

const ROOTS: [[f32; 3]; 5] = [
    [0.023, 0.019, 0.056],
    [0.0265, 0.031, -0.012],
    [0.0295, 0.0105, -0.015],
    [0.0275, -0.01, -0.011],
    [0.0265, -0.0295, -0.002],
];
const LENGTHS: [[f32; 3]; 5] = [
    [0.043, 0.033, 0.021],
    [0.042, 0.025, 0.017],
    [0.046, 0.028, 0.018],
    [0.043, 0.026, 0.018],
    [0.034, 0.02, 0.016],
];

/// The stock hand, put at `place`, with its fingers bent by `bend` at each joint.
fn rest_pose(place: Affine3, bend: f32) -> RestPose {
    let points: [[Vec3; 4]; 5] = from_fn(|finger| {
        let mut way =
            if finger == 0 { Vec3::new(-0.3, 0.75, -0.6).normalize() } else { Vec3::NEG_Z };
        let mut points = [Vec3::from(ROOTS[finger]); 4];
        for bone in 0..3 {
            way = Quat::from_rotation_y(bend) * way;
            points[bone + 1] = points[bone] + way * LENGTHS[finger][bone];
        }
        points.map(|point| place.transform_point3(point))
    });
    RestPose {
        is_left: place.matrix3.determinant() < 0.0,
        wrist: place.transform_point3(Vec3::new(0.0275, 0.0005, 0.078)),
        joints: points.map(|finger| from_fn(|joint| Affine3::from_translation(finger[joint]))),
        tips: points.map(|finger| Some(finger[3])),
    }
}

fn stock_rig() -> Rig {
    Rig::new(&rest_pose(Affine3::IDENTITY, 0.0), None).expect("the stock hand is a rig")
}

fn solid(shape: Shape, place: Pose) -> Solid {
    Solid::new([(shape, scaled(place, Vec3::ONE))], REACH)
}

fn tip_gaps(rig: &Rig, solid: &Solid, Grasping { palm, bends }: Grasping) -> [f32; 5] {
    from_fn(|finger| {
        let tip = rig.joints(finger, bends.curls[finger], bends.spreads[finger])[3];
        solid.distance(palm * tip) - rig.radii(finger)[3]
    })
}

fn assert_grips(solid: &Solid, freedom: Freedom) {
    let rig = stock_rig();
    let grasping = fit(&rig, solid, freedom);
    let gaps = tip_gaps(&rig, solid, grasping);
    assert!(gaps.iter().all(|gap| (-0.003..0.005).contains(gap)), "{gaps:?} in {grasping:?}");
    let palm = rig.palm().map(|(centre, radius)| solid.distance(grasping.palm * centre) - radius);
    assert!(palm.fold(f32::INFINITY, f32::min).abs() < 0.003, "the palm is off in {grasping:?}");
}

fn box_corners(size: Vec3) -> Vec<Vec3> {
    let corner = |bits: usize| Vec3::from(from_fn(|axis| (bits >> axis & 1) as f32 - 0.5)) * size;
    (0..8).map(corner).collect()
}

fn box_faces(size: Vec3) -> Vec<Vec3> {
    let sides =
        [[0, 2, 6, 4], [1, 5, 7, 3], [0, 4, 5, 1], [2, 3, 7, 6], [0, 1, 3, 2], [4, 6, 7, 5]];
    let corners = box_corners(size);
    sides.iter().flat_map(|&[a, b, c, d]| [a, b, c, a, c, d]).map(|at| corners[at]).collect()
}

fn fingers() -> impl Strategy<Value = Fingers> {
    (prop::array::uniform5(0.0..=1.0_f32), prop::array::uniform5(-1.0..=1.0_f32))
        .prop_map(|(curls, spreads)| Fingers { curls, spreads })
}

fn round_shapes() -> impl Strategy<Value = Shape> {
    prop_oneof![
        (0.03..0.05_f32).prop_map(|radius| Shape::Cylinder { radius, height: 0.13 }),
        (0.03..0.13_f32).prop_map(|radius| Shape::Sphere { radius }),
        (0.004..0.025_f32).prop_map(|radius| Shape::Capsule { radius, height: 1.0 }),
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_rest_pose_size_and_side_takes_the_same_pose(
        place in pose(2.0), size in 0.1..100.0_f32, is_left: bool, bend in -0.1..0.5_f32, fingers in fingers(),
    ) {
        let place = scaled(place, Vec3::new(if is_left { -size } else { size }, size, size));
        let rest = rest_pose(place, bend);
        let turns = Rig::new(&rest, None).unwrap().turns(&fingers.into());
        for (finger, turns) in turns.into_iter().enumerate() {
            let [a, b, c] = rest.joints[finger].map(|joint| joint.translation);
            let tip = a + turns[0] * (b - a) + turns[1] * (c - b) + turns[2] * (rest.tips[finger].unwrap() - c);
            let wanted = stock_rig().joints(finger, [fingers.curls[finger]; 3], fingers.spreads[finger])[3];
            prop_assert!(place.inverse().transform_point3(tip).distance(wanted) < 0.0005);
        }
    }

    #[test]
    fn a_box_is_as_far_as_its_hull_and_its_mesh(
        place in pose(0.05), size in vector(0.15), point in vector(0.15), is_mirrored: bool,
    ) {
        let size = size.abs() + 0.004;
        let place = scaled(place, Vec3::new(if is_mirrored { -1.5 } else { 1.5 }, 1.0, 0.7));
        let distance = |shape| Solid::new([(shape, place)], REACH).distance(point);
        let exact = distance(Shape::Box { size });
        let points = [box_corners(size * 0.5), box_faces(size)].concat();
        for shape in [Shape::Convex { points }, Shape::Concave { corners: box_faces(size) }] {
            prop_assert!((distance(shape) - exact).abs() < 1e-4);
        }
    }

    #[test]
    fn a_hull_has_all_of_its_points(points in prop::collection::vec(vector(0.1), 4..80)) {
        let hull = solid(Shape::Convex { points: points.clone() }, Pose::IDENTITY);
        prop_assert!(points.iter().all(|&point| hull.distance(point) < 1e-5));
        prop_assert!(hull.distance(points.iter().sum::<Vec3>() / points.len() as f32) < 0.0);
    }

    #[test]
    fn fingertips_touch_what_a_grip_point_is_inside(shape in round_shapes()) {
        assert_grips(&solid(shape, Pose::IDENTITY), Freedom::Slide);
    }

    #[test]
    fn fingertips_touch_a_can_a_ball_or_a_rod_taken_anyhow(shape in round_shapes(), place in pose(0.08)) {
        assert_grips(&solid(shape, place), Freedom::SlideAndTurn);
    }

    #[test]
    fn fingertips_touch_a_box_taken_near_an_edge(place in pose(0.06), along in -0.08..0.08_f32) {
        let centre = place * Pose::at(Vec3::new(0.15, along, 0.15));
        assert_grips(&solid(Shape::Box { size: Vec3::splat(0.3) }, centre), Freedom::SlideAndTurn);
    }

    #[test]
    fn fitted_curls_bring_the_fingertips_to_a_can(radius in 0.02..0.045_f32) {
        let (rig, can) = (stock_rig(), solid(Shape::Cylinder { radius, height: 0.15 }, Pose::IDENTITY));
        let fitted = fit(&rig, &can, Freedom::Slide);
        let bends = fit_curls(&rig, &can, &fitted).into();
        let gaps = tip_gaps(&rig, &can, Grasping { bends, ..fitted });
        prop_assert!(gaps.iter().all(|gap| (-0.003..0.005).contains(gap)), "{gaps:?}");
    }

    #[test]
    fn broken_shapes_and_bones_give_a_finite_hand(
        size in any_vector(), points in prop::collection::vec(any_vector(), 0..9), joint in any_vector(),
    ) {
        let mut rest = rest_pose(Affine3::IDENTITY, 0.0);
        rest.joints[2][1].translation = joint;
        let rig = Rig::new(&rest, None).unwrap_or_else(stock_rig);
        let (convex, concave) = (Shape::Convex { points: points.clone() }, Shape::Concave { corners: points });
        for shape in [Shape::Box { size }, Shape::Sphere { radius: size.x }, convex, concave] {
            let Grasping { palm, bends } = fit(&rig, &solid(shape, Pose::IDENTITY), Freedom::SlideAndTurn);
            prop_assert!(palm.is_valid() && rig.turns(&bends).as_flattened().iter().all(|turn| turn.is_finite()));
        }
    }

    #[test]
    fn a_hand_eases_to_a_grasp_and_then_rests(palm in pose(0.08), fingers in fingers()) {
        let (mut shown, goal) = (Grasping::in_place(Bends::RELAXED), Grasping { palm, bends: fingers.into() });
        let frames = (0..100).take_while(|_| shown.approach(&goal, 1.0 / 90.0)).count();
        prop_assert!((2..=16).contains(&frames) && shown == goal);
    }
}

#[test]
fn a_hand_with_nothing_in_reach_closes_where_it_is() {
    let far = solid(Shape::Sphere { radius: 0.1 }, Pose::at(Vec3::NEG_Z * 0.4));
    assert_eq!(fit(&stock_rig(), &far, Freedom::SlideAndTurn), Grasping::in_place(Bends::CLOSED));
}

/// A wrist, and then each finger's parts.
fn bone_names(wrist: &str, parts: &[&str], name: fn(&str, &str) -> String) -> Vec<String> {
    let bones = ["Thumb", "Index", "Middle", "Ring", "Little"].into_iter().flat_map(|finger| {
        let has = move |part: &&&str| finger != "Thumb" || **part != "Intermediate";
        parts.iter().filter(has).map(move |part| name(finger, part))
    });
    [wrist.to_owned()].into_iter().chain(bones).collect()
}

const OPENXR_PARTS: [&str; 5] = ["Metacarpal", "Proximal", "Intermediate", "Distal", "Tip"];

#[test]
fn bones_are_found_in_the_common_spellings() {
    let godot = bone_names("LeftHand", &OPENXR_PARTS, |finger, part| format!("Left{finger}{part}"));
    let tools = bone_names("Wrist_L", &OPENXR_PARTS, |finger, part| format!("{finger}_{part}_L"));
    let found = HandBones::find(&godot, false).unwrap();
    assert!(found.is_left);
    assert_eq!((found.joints[0], found.joints[1], found.tips[1]), ([1, 2, 3], [6, 7, 8], Some(9)));
    assert_eq!(HandBones::find(&tools, true), Ok(found));

    let numbered = bone_names("mixamorig_RightHand", &["1", "2", "3"], |finger, part| {
        format!("mixamorig_RightHand{}{part}", finger.replace("Little", "Pinky"))
    });
    assert_eq!(HandBones::find(&numbered, false).unwrap().joints[4], [13, 14, 15]);
}

#[test]
fn a_body_with_a_broken_hand_names_the_bone_and_spares_the_other_hand() {
    let mut names =
        bone_names("LeftHand", &OPENXR_PARTS, |finger, part| format!("Left{finger}{part}"));
    names.extend(names.clone().iter().map(|name| name.replace("Left", "Right")));
    names.retain(|name| name != "LeftRingDistal");
    assert_eq!(HandBones::find(&names, true).unwrap_err().0, ["LeftRingDistal"]);
    assert!(!HandBones::find(&names, false).unwrap().is_left);
}
