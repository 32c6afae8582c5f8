//! A hand on a grip point that nobody holds, for the editor and for tools.

use glam::Affine3;
use godot::classes::Skeleton3D;
use interaction_core::hand::Fingers;
use interaction_core::hand::posing::{Freedom, fit, fit_curls, lay_palm};
use interaction_core::math::scaled;
use interaction_core::search::Side;

use super::bones::Bones;
use super::grip::{grasp, is_central};
use super::shapes::solid_of;
use crate::nodes::grip_point::GripPoint;
use crate::prelude::*;
use crate::world::{ancestors, pose_of};

/// Each bone's transform in the world.
pub fn preview_grip(
    bones: &Bones,
    skeleton: &Skeleton3D,
    point: &Gd<GripPoint>,
    is_left: bool,
) -> Option<Array<Transform3D>> {
    let (item, space) = locate(bones, point, is_left)?;
    let grasping = grasp(&bones.rig, &item, space, Some(&point.bind()));
    Some(bones.preview(skeleton, space * scaled(grasping.palm, Vec3::ONE), &grasping.bends))
}

/// The pose that fits the item, and where in the world the anchor must be for it.
pub fn fit_grip(bones: &Bones, point: &Gd<GripPoint>) -> Option<(Fingers, Pose)> {
    let rule = point.bind().sample()?;
    let is_left = rule.side == Side::Left && !rule.mirrors;
    let (item, space) = locate(bones, point, is_left)?;
    let solid = solid_of(&item, space);
    solid.distance(Vec3::ZERO).is_finite().then_some(())?;
    let mut fitted = fit(&bones.rig, &solid, Freedom::Slide);
    let mut anchor = rule.anchor;
    if is_central(&point.bind()) {
        fitted.palm = lay_palm(&bones.rig, &solid).unwrap_or_default();
    } else {
        anchor = (space * scaled(fitted.palm, Vec3::ONE) * scaled(Pose::IDENTITY, mirror(is_left)))
            .to_engine()
            .to_core()?;
    }
    Some((fit_curls(&bones.rig, &solid, &fitted), anchor))
}

/// The point's item, and where hand space is on that.
fn locate(bones: &Bones, point: &Gd<GripPoint>, is_left: bool) -> Option<(Gd<Node3D>, Affine3)> {
    let rule = point.bind().sample()?;
    let mut above = ancestors(point.get_parent()?).filter_map(|node| node.as_a::<Node3D>());
    let item = above.find(|node| GripPoint::all_of(node.clone()).any(|other| other == *point));
    // A point that is not in an item yet is shown by itself.
    let item = item.unwrap_or_else(|| point.clone().upcast());
    let anchor = rule.anchor_for(if is_left { Side::Left } else { Side::Right }, pose_of(&item)?);
    Some((item, scaled(anchor, mirror(is_left) * bones.rig.to_skeleton.matrix3.x_axis.length())))
}

fn mirror(is_left: bool) -> Vec3 {
    Vec3::ONE.with_x(if is_left { -1.0 } else { 1.0 })
}
