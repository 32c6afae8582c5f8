//! Between poses and transforms that may be scaled, skewed or mirrored.

#![allow(missing_docs, reason = "hidden from the promised API")]

use glam::{Affine3, Mat3, Quat, Vec3};

use super::Pose;

/// Drops the scale. None for a transform that is not finite, or is flat.
#[inline]
pub fn pose_of(transform: Affine3) -> Option<Pose> {
    let axes = transform.matrix3;
    let rotation = if axes == Mat3::IDENTITY { Quat::IDENTITY } else { rotation_of(axes)? };
    Some(Pose::new(transform.translation, rotation)).filter(|pose| pose.is_valid())
}

fn rotation_of(axes: Mat3) -> Option<Quat> {
    let determinant = axes.determinant();
    if determinant > 0.0 && (axes.transpose() * axes).abs_diff_eq(Mat3::IDENTITY, 1e-6) {
        return Some(Quat::from_mat3(&axes).normalize());
    }
    // A mirrored basis is a rotation with a negative scale, as in `scale_of`.
    let sign = determinant.signum();
    let x = (axes.x_axis * sign).try_normalize()?;
    let z = x.cross(axes.y_axis * sign).try_normalize()?;
    let y = z.cross(x).try_normalize()?;
    let z = x.cross(y);
    let is_sound = [x, y, z].iter().all(|axis| axis.is_normalized());
    is_sound.then(|| Quat::from_rotation_axes(x, y, z).normalize())
}

/// Negative on all three axes for a mirrored transform.
#[inline]
pub fn scale_of(transform: Affine3) -> Vec3 {
    let Mat3 { x_axis, y_axis, z_axis } = transform.matrix3;
    Vec3::new(x_axis.length(), y_axis.length(), z_axis.length())
        * transform.matrix3.determinant().signum()
}

#[inline]
pub fn scaled(pose: Pose, scale: Vec3) -> Affine3 {
    let Mat3 { x_axis, y_axis, z_axis } = Mat3::from_quat(pose.rotation);
    Affine3::from_cols(x_axis * scale.x, y_axis * scale.y, z_axis * scale.z, pose.position)
}

/// Scales a local transform about its parent's origin.
pub fn grown(transform: Affine3, ratio: f32) -> Affine3 {
    Affine3::from_mat3_translation(transform.matrix3 * ratio, transform.translation * ratio)
}

/// Moves one node again and again, leaving its scale alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Placer {
    /// Reading the scale back each frame would let rounding errors add up.
    scale: Vec3,
    /// The last pose that the node was put at, and the transform for that.
    last: Option<(Pose, Affine3)>,
}

impl Placer {
    /// The transform that puts a node at `pose`. None if its `current` one does so already, or with
    /// `roughly`, does so but for rounding.
    #[inline]
    pub fn next(&mut self, current: Affine3, pose: Pose, roughly: bool) -> Option<Affine3> {
        match self.last {
            Some(last) if last == (pose, current) => return None,
            Some((_, written)) if written.matrix3 == current.matrix3 => {}
            _ => {
                let scale = scale_of(current);
                if !scale.abs_diff_eq(self.scale, 1e-4) {
                    self.scale = if scale.is_finite() { scale } else { Vec3::ONE };
                }
            }
        }
        let next = scaled(pose, self.scale);
        // A transform under a parent cannot be more exact than this.
        let is_rounding = || {
            current.translation.distance(next.translation)
                <= 1e-6 + 2.0 * f32::EPSILON * pose.position.length()
                && current.matrix3.abs_diff_eq(next.matrix3, 2e-6 * self.scale.abs().max_element())
        };
        if next == current || (roughly && is_rounding()) {
            return None;
        }
        self.last = Some((pose, next));
        Some(next)
    }
}
