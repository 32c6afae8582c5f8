//! A hand's bones in a skeleton: reading their rest, and writing their pose.

use std::iter;

use glam::{Affine3, Quat};
use godot::classes::Skeleton3D;
use interaction_core::hand::posing::{Bends, HandBones, RestPose, Rig};

use crate::engine::convert::affine;
use crate::prelude::*;

#[derive(Debug, thiserror::Error)]
pub enum RigProblem {
    #[error(
        "Its skeleton lacks the bones {0}. Rename the hand's bones, or import the model with a BoneMap for SkeletonProfileHumanoid."
    )]
    Missing(String),
    #[error("The bone {0} must be under {1}. Correct the skeleton's hierarchy.")]
    Detached(GString, GString),
    #[error("The hand's bones lie on one another at rest. Give the skeleton a rest pose.")]
    NoRest,
}

/// A finger's bone. Its rotations are those at rest, in the skeleton's space.
struct Joint {
    bone: i32,
    rotation: Quat,
    parent_rotation: Quat,
}

pub struct Bones {
    pub rig: Rig,
    /// The skeleton's, which goes up when its bones change.
    pub version: u64,
    wrist: i32,
    /// In hand space.
    wrist_rest: Affine3,
    /// Three for each finger.
    joints: Vec<Joint>,
    /// Such as metacarpals. An animation that moved them would take the fingers off the item.
    between: Vec<i32>,
}

impl Bones {
    pub fn read(
        skeleton: &Skeleton3D,
        prefer_left: bool,
        tip_radius: f64,
    ) -> Result<Self, RigProblem> {
        let names =
            (0..skeleton.get_bone_count()).map(|bone| skeleton.get_bone_name(bone).to_string());
        let found = HandBones::find(&names.collect::<Vec<_>>(), prefer_left)
            .map_err(|missing| RigProblem::Missing(missing.0.join(", ")))?;
        let between = find_between(skeleton, &found)?;
        let rest = |bone: usize| affine(skeleton.get_bone_global_rest(bone as i32));
        let pose = RestPose {
            is_left: found.is_left,
            wrist: rest(found.wrist).translation,
            joints: found.joints.map(|finger| finger.map(rest)),
            tips: found.tips.map(|tip| Some(rest(tip?).translation)),
        };
        let rig = Rig::new(&pose, (tip_radius > 0.0).then_some(tip_radius as f32))
            .ok_or(RigProblem::NoRest)?;
        let rotation = |bone: i32| Some(skeleton.get_bone_global_rest(bone).to_core()?.rotation);
        let joints = found.joints.as_flattened().iter().map(|&bone| {
            let bone = bone as i32;
            let parent_rotation = rotation(skeleton.get_bone_parent(bone))?;
            Some(Joint { bone, rotation: rotation(bone)?, parent_rotation })
        });
        Ok(Self {
            version: skeleton.get_version(),
            wrist: found.wrist as i32,
            wrist_rest: rig.to_skeleton.inverse() * rest(found.wrist),
            joints: joints.collect::<Option<_>>().ok_or(RigProblem::NoRest)?,
            between,
            rig,
        })
    }

    /// `space` is where hand space is to be in the skeleton.
    pub fn write(&self, skeleton: &mut Skeleton3D, space: Affine3, bends: &Bends) {
        skeleton.set_bone_global_pose(self.wrist, (space * self.wrist_rest).to_engine());
        self.between.iter().for_each(|&bone| skeleton.reset_bone_pose(bone));
        for (bone, rotation) in self.rotations(bends) {
            skeleton.set_bone_pose_rotation(bone, rotation.to_engine());
        }
    }

    /// Where [`write`](Self::write) would put each bone of a skeleton at rest, given a `space`.
    pub fn preview(
        &self,
        skeleton: &Skeleton3D,
        space: Affine3,
        bends: &Bends,
    ) -> Array<Transform3D> {
        let rotations: Vec<_> = self.rotations(bends).collect();
        let in_parent = |bone: i32| {
            let rest = skeleton.get_bone_rest(bone);
            let turned = rotations.iter().find(|(other, _)| *other == bone).map(|(_, rotation)| {
                Basis::from_quaternion(rotation.to_engine())
                    * Basis::from_scale(rest.basis.get_scale())
            });
            Transform3D::new(turned.unwrap_or(rest.basis), rest.origin)
        };
        let outward = (space * self.rig.to_skeleton.inverse()).to_engine();
        let posed = |bone| {
            lineage(skeleton, bone)
                .fold(Transform3D::IDENTITY, |below, bone| in_parent(bone) * below)
        };
        (0..skeleton.get_bone_count()).map(|bone| outward * posed(bone)).collect()
    }

    /// Each finger bone's rotation in its parent.
    fn rotations(&self, bends: &Bends) -> impl Iterator<Item = (i32, Quat)> {
        let turns = self.rig.turns(bends).into_iter();
        let pairs = turns.flat_map(|[a, b, c]| [(Quat::IDENTITY, a), (a, b), (b, c)]);
        self.joints.iter().zip(pairs).map(|(joint, (above, own))| {
            let rotation = (above * joint.parent_rotation).conjugate() * own * joint.rotation;
            (joint.bone, rotation.normalize())
        })
    }
}

/// A bone and then those above it.
fn lineage(skeleton: &Skeleton3D, bone: i32) -> impl Iterator<Item = i32> {
    iter::successors(Some(bone), |&bone| Some(skeleton.get_bone_parent(bone)).filter(|&it| it >= 0))
}

fn find_between(skeleton: &Skeleton3D, found: &HandBones) -> Result<Vec<i32>, RigProblem> {
    let mut between = Vec::new();
    for (upper, lower) in
        found.joints.iter().flat_map(|&[a, b, c]| [(found.wrist, a), (a, b), (b, c)])
    {
        let (upper, lower) = (upper as i32, lower as i32);
        if !lineage(skeleton, lower).any(|bone| bone == upper) {
            return Err(RigProblem::Detached(
                skeleton.get_bone_name(lower),
                skeleton.get_bone_name(upper),
            ));
        }
        between.extend(lineage(skeleton, lower).skip(1).take_while(|&bone| bone != upper));
    }
    Ok(between)
}
