//! A rig's hand, measured from its rest pose.

use std::array::from_fn;

use glam::{Affine3, Mat3, Quat, Vec3};

use super::bends::{Bends, THUMB, bone_axes, finger_axes};

/// The middle of the four knuckles, in hand space.
const KNUCKLES: Vec3 = Vec3::new(0.0275, 0.0005, -0.01);
/// From the wrist to the middle of the knuckles, plus the middle finger's first two bones.
const USUAL_LENGTH: f32 = 0.162;
/// With no bone at the tip, how long a finger's last bone is beside the one before.
const LAST_BONE: f32 = 0.65;
/// A fingertip's radius beside the distance from the first knuckle to the last.
const TIP_RADIUS: f32 = 0.125;
/// In fingertips: the radius at a finger's joints and at its tip, and the same for the thumb.
const TAPER: [[f32; 4]; 2] = [[1.3, 1.22, 1.12, 1.0], [1.7, 1.5, 1.3, 1.2]];
/// In fingertips, from the bones to the skin of the palm.
const PALM_RADIUS: f32 = 1.65;

/// A hand's bones at rest, in the space of their skeleton. Fingers run from the thumb.
#[derive(Clone, Copy, Debug)]
pub struct RestPose {
    pub is_left: bool,
    pub wrist: Vec3,
    pub joints: [[Affine3; 3]; 5],
    pub tips: [Option<Vec3>; 5],
}

#[derive(Clone, Debug)]
pub struct Rig {
    /// From hand space to the skeleton at rest. It mirrors for a left hand.
    pub to_skeleton: Affine3,
    wrist: Vec3,
    roots: [Vec3; 5],
    lengths: [[f32; 3]; 5],
    rest_axes: [[Quat; 3]; 5],
    tip_radius: f32,
}

impl Rig {
    /// `tip_radius` is in the skeleton's units. None for bones that lie on one another.
    pub fn new(rest: &RestPose, tip_radius: Option<f32>) -> Option<Self> {
        let points: [[Vec3; 4]; 5] = from_fn(|finger| {
            let joints = rest.joints[finger];
            let [a, b, c] = joints.map(|joint| joint.translation);
            [
                a,
                b,
                c,
                rest.tips[finger].filter(|&tip| tip != c).unwrap_or_else(|| guess_tip(joints)),
            ]
        });
        let to_skeleton = find_hand_space(rest, &points)?;
        let inward = to_skeleton.inverse();
        let points = points.map(|finger| finger.map(|point| inward.transform_point3(point)));
        let mut rest_axes = [[Quat::IDENTITY; 3]; 5];
        for (finger, axes) in rest_axes.iter_mut().enumerate() {
            *axes = axes_at_rest(finger, points[finger])?;
        }
        let size = to_skeleton.matrix3.x_axis.length();
        let width = points[1][0].distance(points[4][0]);
        Some(Self {
            to_skeleton,
            wrist: inward.transform_point3(rest.wrist),
            roots: points.map(|finger| finger[0]),
            lengths: points.map(|finger| from_fn(|bone| finger[bone].distance(finger[bone + 1]))),
            rest_axes,
            tip_radius: tip_radius.map_or(width * TIP_RADIUS, |radius| radius / size),
        })
    }

    /// How each bone turns from its rest, in the skeleton's space, while the wrist is at rest.
    pub fn turns(&self, bends: &Bends) -> [[Quat; 3]; 5] {
        let outward = self.to_skeleton.matrix3 / self.to_skeleton.matrix3.x_axis.length();
        // A mirror reverses the sense of a turn.
        let outward = outward * outward.determinant().signum();
        from_fn(|finger| {
            let axes = finger_axes(finger, bends.curls[finger], bends.spreads[finger]);
            from_fn(|bone| {
                let turn = axes[bone] * self.rest_axes[finger][bone].conjugate();
                Quat::from_vec4((outward * turn.xyz()).extend(turn.w)).normalize()
            })
        })
    }

    /// A finger's three joints and the centre of its tip, in hand space.
    pub fn joints(&self, finger: usize, curls: [f32; 3], spread: f32) -> [Vec3; 4] {
        let mut points = [self.roots[finger]; 4];
        for (bone, axes) in finger_axes(finger, curls, spread).into_iter().enumerate() {
            points[bone + 1] = points[bone] + axes * Vec3::NEG_Z * self.lengths[finger][bone];
        }
        points
    }

    /// How thick the finger is at each of its [joints](Self::joints).
    pub fn radii(&self, finger: usize) -> [f32; 4] {
        TAPER[usize::from(finger == THUMB)].map(|share| share * self.tip_radius)
    }

    /// Balls that fill the palm, as centres and radii.
    pub fn palm(&self) -> impl Iterator<Item = (Vec3, f32)> {
        let radius = PALM_RADIUS * self.tip_radius;
        let rays = self.roots[1..].iter().flat_map(move |&knuckle| {
            let heel = self.wrist + (knuckle - KNUCKLES) * Vec3::new(0.0, 0.5, 0.0);
            [0.0, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9].map(|back| (knuckle.lerp(heel, back), radius))
        });
        rays.chain([(self.roots[THUMB], self.radii(THUMB)[0])])
    }
}

fn find_hand_space(rest: &RestPose, points: &[[Vec3; 4]; 5]) -> Option<Affine3> {
    let knuckles = points[1..].iter().map(|finger| finger[0]).sum::<Vec3>() / 4.0;
    let z = (rest.wrist - knuckles).try_normalize()?;
    let x = (points[1][0] - points[4][0]).cross(z).try_normalize()?;
    let [a, b, c, _] = points[2];
    let size = (rest.wrist.distance(knuckles) + a.distance(b) + b.distance(c)) / USUAL_LENGTH;
    let axes = Mat3::from_cols(if rest.is_left { -x } else { x }, z.cross(x), z) * size;
    let space = Affine3::from_mat3_translation(axes, knuckles - axes * KNUCKLES);
    (space.is_finite() && axes.determinant().is_normal()).then_some(space)
}

/// A last bone has no child to show its direction. Most rigs give all of a finger's bones the same
/// axes, which then do. In any other it is taken to go straight on.
fn guess_tip([first, second, last]: [Affine3; 3]) -> Vec3 {
    let (inner, outer) =
        (second.translation - first.translation, last.translation - second.translation);
    let in_own_axes =
        |bone: Affine3, way: Vec3| (bone.matrix3.transpose() * way).normalize_or_zero();
    let along = in_own_axes(second, outer);
    let by_axes = (last.matrix3 * along).normalize_or_zero() * outer.length();
    let agree = in_own_axes(first, inner).dot(along) > 0.98 && by_axes.dot(outer) > 0.0;
    last.translation + if agree { by_axes } else { outer } * LAST_BONE
}

fn axes_at_rest(finger: usize, points: [Vec3; 4]) -> Option<[Quat; 3]> {
    let along = |bone: usize| (points[bone + 1] - points[bone]).try_normalize();
    let ways = [along(0)?, along(1)?, along(2)?];
    // The bones do not show which way a straight thumb's pad faces, so it faces as ours would.
    let hinge = if finger == THUMB {
        let [usual, ..] = finger_axes(THUMB, [0.0; 3], 0.5);
        Quat::from_rotation_arc((usual * Vec3::NEG_Z).normalize(), ways[0]).normalize()
            * (usual * Vec3::Y)
    } else {
        Vec3::Y.reject_from(ways[0])
    };
    let [a, b, c] = ways.map(|way| bone_axes(way, hinge.cross(way)));
    Some([a?, b?, c?])
}
