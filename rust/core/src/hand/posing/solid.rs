//! Exact distances to an item's collision shapes. A physics query is millimetres off at an edge, and
//! is not to be had in the editor or outside a tick of threaded physics.

use std::cell::Cell;

use glam::{Affine3, Vec2, Vec3};

use super::hull::hull_of;
use super::mesh::Mesh;
use crate::math::{Pose, pose_of, scale_of};

/// How many boxes and faces of a mesh take as long as one question about a plain shape.
const PLAIN_WORK: u32 = 4;
/// After this much a fit makes do with what it has found, so that taking an item drops no frame. It
/// is no clock, so that all peers stop at the same place.
const WORK_LIMIT: u32 = 250_000;

/// A collision shape, with the measures that Godot gives it.
#[derive(Clone, Debug)]
pub enum Shape {
    Box {
        size: Vec3,
    },
    Sphere {
        radius: f32,
    },
    Capsule {
        radius: f32,
        height: f32,
    },
    Cylinder {
        radius: f32,
        height: f32,
    },
    Convex {
        points: Vec<Vec3>,
    },
    /// Three corners for each face, clockwise from outside.
    Concave {
        corners: Vec<Vec3>,
    },
}

#[derive(Debug)]
enum Part {
    /// A box with a skin round it. With no size on two or three axes it is a capsule or a sphere.
    Rounded {
        inward: Pose,
        half: Vec3,
        skin: f32,
    },
    Cylinder {
        inward: Pose,
        half: Vec2,
    },
    Mesh(Mesh),
}

/// The union of some shapes.
#[derive(Debug)]
pub struct Solid {
    parts: Vec<Part>,
    work: Cell<u32>,
}

impl Solid {
    /// Faces that are farther than `reach` from the origin are left out, and so are broken shapes.
    pub fn new(shapes: impl IntoIterator<Item = (Shape, Affine3)>, reach: f32) -> Self {
        let parts = shapes.into_iter().filter_map(|(shape, place)| Part::new(shape, place, reach));
        Self {
            parts: parts.filter(|part| part.distance(Vec3::ZERO).0 < reach).collect(),
            work: Cell::new(0),
        }
    }

    /// Negative inside, and infinite with no shapes.
    pub fn distance(&self, point: Vec3) -> f32 {
        self.parts.iter().fold(f32::INFINITY, |least, part| {
            let (distance, work) = part.distance(point);
            self.work.update(|done| done.saturating_add(work));
            least.min(distance)
        })
    }

    /// Whether there is time left for a better fit.
    pub(super) fn has_time(&self) -> bool {
        self.work.get() < WORK_LIMIT
    }

    /// The way out, as seen over a few millimetres. None in the very middle of a shape.
    pub fn normal(&self, point: Vec3) -> Option<Vec3> {
        let slope =
            |axis: Vec3| self.distance(point + axis * 0.002) - self.distance(point - axis * 0.002);
        Some(Vec3::from(Vec3::AXES.map(slope))).filter(|it| it.length() > 1e-5)?.try_normalize()
    }
}

impl Part {
    fn new(shape: Shape, place: Affine3, reach: f32) -> Option<Self> {
        let (inward, scale) = (pose_of(place)?.inverse(), scale_of(place).abs());
        let rounded = |half, skin| Self::Rounded { inward, half, skin };
        let moved = |points: Vec<Vec3>| -> Vec<_> {
            points.into_iter().map(|point| place.transform_point3(point)).collect()
        };
        Some(match shape {
            Shape::Box { size } => rounded(size * scale / 2.0, 0.0),
            Shape::Sphere { radius } => rounded(Vec3::ZERO, radius * scale.x),
            Shape::Capsule { radius, height } => {
                let straight = (height * scale.y / 2.0 - radius * scale.x).max(0.0);
                rounded(Vec3::Y * straight, radius * scale.x)
            }
            Shape::Cylinder { radius, height } => {
                Self::Cylinder { inward, half: Vec2::new(radius * scale.x, height * scale.y / 2.0) }
            }
            Shape::Convex { points } => Self::Mesh(Mesh::new(hull_of(&moved(points)), reach)?),
            Shape::Concave { corners } => {
                let is_mirrored = place.matrix3.determinant() < 0.0;
                let outward =
                    |&[a, b, c]: &[Vec3; 3]| if is_mirrored { [a, b, c] } else { [a, c, b] };
                let faces = moved(corners).as_chunks().0.iter().map(outward).collect();
                Self::Mesh(Mesh::new(faces, reach)?)
            }
        })
    }

    /// Also returns the work that it took.
    fn distance(&self, point: Vec3) -> (f32, u32) {
        let distance = match self {
            Self::Rounded { inward, half, skin } => {
                let past = (*inward * point).abs() - *half;
                past.max(Vec3::ZERO).length() + past.max_element().min(0.0) - skin
            }
            Self::Cylinder { inward, half } => {
                let own = *inward * point;
                let past = Vec2::new(own.with_y(0.0).length(), own.y.abs()) - *half;
                past.max(Vec2::ZERO).length() + past.max_element().min(0.0)
            }
            Self::Mesh(mesh) => return mesh.distance(point),
        };
        (distance, PLAIN_WORK)
    }
}
