//! The one place where glam meets Godot's types.

use glam::{Mat3, Quat, Vec3};
use godot::prelude::*;
use interaction_core::math::Pose;

pub trait ToCore<T> {
    fn to_core(self) -> T;
}

pub trait ToEngine<T> {
    fn to_engine(self) -> T;
}

impl ToCore<Vec3> for Vector3 {
    fn to_core(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }
}

impl ToEngine<Vector3> for Vec3 {
    fn to_engine(self) -> Vector3 {
        Vector3::new(self.x, self.y, self.z)
    }
}

impl ToEngine<Quaternion> for Quat {
    fn to_engine(self) -> Quaternion {
        Quaternion::new(self.x, self.y, self.z, self.w)
    }
}

impl ToCore<Mat3> for Basis {
    fn to_core(self) -> Mat3 {
        Mat3::from_cols(self.col_a().to_core(), self.col_b().to_core(), self.col_c().to_core())
    }
}

/// Drops the scale. None for a transform that is not finite, or is flat.
impl ToCore<Option<Pose>> for Transform3D {
    fn to_core(self) -> Option<Pose> {
        let axes: Mat3 = self.basis.to_core();
        let is_rotation =
            (axes.transpose() * axes).abs_diff_eq(Mat3::IDENTITY, 1e-6) && axes.determinant() > 0.0;
        if is_rotation {
            let rotation = Quat::from_mat3(&axes).normalize();
            return Some(Pose::new(self.origin.to_core(), rotation)).filter(|pose| pose.is_valid());
        }
        // A mirrored basis is a rotation with a negative scale, as in `scale_of`.
        let sign = self.basis.determinant().signum();
        let x = (self.basis.col_a().to_core() * sign).try_normalize()?;
        let z = x.cross(self.basis.col_b().to_core() * sign).try_normalize()?;
        let y = z.cross(x).try_normalize()?;
        let axes =
            Some([x, y, x.cross(y)]).filter(|axes| axes.iter().all(|axis| axis.is_normalized()))?;
        let rotation = Quat::from_rotation_axes(axes[0], axes[1], axes[2]).normalize();
        Some(Pose::new(self.origin.to_core(), rotation)).filter(|pose| pose.is_valid())
    }
}

impl ToEngine<Transform3D> for Pose {
    fn to_engine(self) -> Transform3D {
        scaled(self, Vec3::ONE)
    }
}

pub fn scaled(pose: Pose, scale: Vec3) -> Transform3D {
    let axes = Mat3::from_quat(pose.rotation) * Mat3::from_diagonal(scale);
    let basis =
        Basis::from_cols(axes.x_axis.to_engine(), axes.y_axis.to_engine(), axes.z_axis.to_engine());
    Transform3D::new(basis, pose.position.to_engine())
}

pub fn scale_of(transform: Transform3D) -> Vec3 {
    transform.basis.get_scale().to_core()
}

pub fn strings(array: &PackedStringArray) -> impl Iterator<Item = String> {
    array.as_slice().iter().map(GString::to_string)
}
