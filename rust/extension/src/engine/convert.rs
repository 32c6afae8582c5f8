//! The one place where glam meets Godot's types.

use glam::{Affine3, Mat3, Quat, Vec3};
use godot::prelude::*;
use interaction_core::math::{self, Pose};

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
        math::pose_of(affine(self))
    }
}

pub fn affine(transform: Transform3D) -> Affine3 {
    Affine3::from_mat3_translation(transform.basis.to_core(), transform.origin.to_core())
}

impl ToEngine<Transform3D> for Affine3 {
    fn to_engine(self) -> Transform3D {
        let [x, y, z] =
            [self.matrix3.x_axis, self.matrix3.y_axis, self.matrix3.z_axis].map(Vec3::to_engine);
        Transform3D::new(Basis::from_cols(x, y, z), self.translation.to_engine())
    }
}

impl ToEngine<Transform3D> for Pose {
    fn to_engine(self) -> Transform3D {
        math::scaled(self, Vec3::ONE).to_engine()
    }
}

pub fn scale_of(transform: Transform3D) -> Vec3 {
    math::scale_of(affine(transform))
}

pub fn strings(array: &PackedStringArray) -> impl Iterator<Item = String> {
    array.as_slice().iter().map(GString::to_string)
}
