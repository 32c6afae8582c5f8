//! Rays and spheres.

use std::cell::OnceCell;

use glam::{Quat, Vec3};
use godot::classes::{
    CapsuleShape3D, CollisionObject3D, ConcavePolygonShape3D, Engine, HeightMapShape3D,
    PhysicsDirectSpaceState3D, PhysicsPointQueryParameters3D, PhysicsRayQueryParameters3D,
    PhysicsShapeQueryParameters3D, ProjectSettings, Shape3D, SphereShape3D, WorldBoundaryShape3D,
};
use godot::prelude::*;
use interaction_core::math::Pose;

use super::colliders::shapes;
use crate::convert::{ToCore, ToEngine};
use crate::handle::Handle;

/// Below this length a ray or a sphere is an error on Jolt.
const TINY: f32 = 1e-3;
const MAX_OVERLAPS: i32 = 1024;

#[derive(Clone, Copy)]
pub struct Hit {
    pub rid: Rid,
    /// None for a body that was made directly on the physics server.
    pub collider: Option<Handle<Node>>,
    pub point: Vec3,
    pub normal: Vec3,
}

impl Hit {
    fn read(result: &VarDictionary, point: &str) -> Option<Self> {
        let vector = |key: &str| {
            result
                .get(key)
                .and_then(|value| value.try_to().ok())
                .map_or(Vec3::ZERO, Vector3::to_core)
        };
        Some(Self {
            rid: result.get("rid")?.try_to().ok()?,
            collider: InstanceId::try_from_i64(result.get("collider_id")?.try_to().ok()?)
                .map(Handle::from_id),
            point: vector(point),
            normal: vector("normal"),
        })
    }
}

/// What a ray can hit.
#[derive(Clone, Copy, PartialEq)]
pub enum Ray {
    BodiesAndAreas,
    Bodies,
    /// Bodies, also one that the ray starts in.
    BodiesFromInside,
}

/// Query parameters that one hand reuses.
pub struct Probe {
    ray: Gd<PhysicsRayQueryParameters3D>,
    query: Gd<PhysicsShapeQueryParameters3D>,
    sphere: Gd<SphereShape3D>,
    capsule: OnceCell<Gd<CapsuleShape3D>>,
    point: Gd<PhysicsPointQueryParameters3D>,
}

impl Default for Probe {
    fn default() -> Self {
        let (mut query, sphere) =
            (PhysicsShapeQueryParameters3D::new_gd(), SphereShape3D::new_gd());
        query.set_shape(&sphere);
        query.set_collide_with_areas(true);
        let mut point = PhysicsPointQueryParameters3D::new_gd();
        point.set_collide_with_areas(true);
        Self {
            ray: PhysicsRayQueryParameters3D::new_gd(),
            query,
            sphere,
            capsule: OnceCell::new(),
            point,
        }
    }
}

impl Probe {
    fn sphere_query(
        &self,
        centre: Vec3,
        radius: f32,
        mask: u32,
        skip: &[Rid],
    ) -> Gd<PhysicsShapeQueryParameters3D> {
        let radius = radius.max(TINY);
        if self.sphere.get_radius() != radius {
            self.sphere.clone().set_radius(radius);
        }
        let mut query = self.query.clone();
        query.set_transform(Transform3D::new(Basis::IDENTITY, centre.to_engine()));
        query.set_motion(Vector3::ZERO);
        query.set_collision_mask(mask);
        query.set_exclude(&Array::from(skip));
        query
    }
}

/// A physics world. Once that is gone, every query misses.
#[derive(Clone, Copy)]
pub struct Space(Handle<PhysicsDirectSpaceState3D>);

impl Space {
    /// The world of `node`. None while physics is running on a thread of its own.
    pub fn of(node: &Node3D) -> Option<Self> {
        let threaded = || {
            ProjectSettings::singleton()
                .get_setting("physics/3d/run_on_separate_thread")
                .booleanize()
        };
        if !Engine::singleton().is_in_physics_frame() && threaded() {
            return None;
        }
        Some(Self(Handle::new(&node.get_world_3d()?.get_direct_space_state()?)))
    }

    pub fn ray(
        self,
        probe: &Probe,
        [from, to]: [Vec3; 2],
        kind: Ray,
        mask: u32,
        skip: &[Rid],
    ) -> Option<Hit> {
        if from.distance(to) < TINY {
            return None;
        }
        let mut ray = probe.ray.clone();
        ray.set_from(from.to_engine());
        ray.set_to(to.to_engine());
        ray.set_collide_with_areas(kind == Ray::BodiesAndAreas);
        ray.set_hit_from_inside(kind == Ray::BodiesFromInside);
        ray.set_collision_mask(mask);
        ray.set_exclude(&Array::from(skip));
        Hit::read(&self.0.get()?.intersect_ray(&ray), "position")
    }

    /// A collider that `point` is inside. GodotPhysics3D's `nearest` can miss one.
    pub fn around(self, probe: &Probe, point: Vec3, mask: u32, skip: &[Rid]) -> Option<Hit> {
        let mut query = probe.point.clone();
        query.set_position(point.to_engine());
        query.set_collision_mask(mask);
        query.set_exclude(&Array::from(skip));
        let result = self.0.get()?.intersect_point_ex(&query).max_results(1).done().get(0)?;
        Some(Hit { point, ..Hit::read(&result, "point")? })
    }

    /// The nearest point of the nearest collider within `radius`.
    pub fn nearest(
        self,
        probe: &Probe,
        centre: Vec3,
        radius: f32,
        mask: u32,
        skip: &[Rid],
    ) -> Option<Hit> {
        Hit::read(
            &self.0.get()?.get_rest_info(&probe.sphere_query(centre, radius, mask, skip)),
            "point",
        )
    }

    /// The first collider that a moving sphere meets, not counting those that it starts in.
    pub fn sweep(
        self,
        probe: &Probe,
        [from, to]: [Vec3; 2],
        radius: f32,
        mask: u32,
        skip: &[Rid],
    ) -> Option<Hit> {
        let mut query = probe.sphere_query(from, radius, mask, skip);
        query.set_motion((to - from).to_engine());
        let fractions = self.0.get()?.cast_motion(&query);
        let stop = fractions.get(1).filter(|_| fractions.get(0).is_some_and(|safe| safe < 1.0))?;
        // The sweep gives no collider, and may stop a hair short of it.
        self.nearest(
            probe,
            from.lerp(to, stop) + (to - from).normalize_or_zero() * 5.0 * TINY,
            radius,
            mask,
            skip,
        )
    }

    /// Every collider that reaches into a sphere.
    pub fn within(self, probe: &Probe, centre: Vec3, radius: f32, mask: u32) -> Vec<Hit> {
        self.overlaps(&probe.sphere_query(centre, radius, mask, &[]))
    }

    /// Every collider within `radius` of a line.
    pub fn along(self, probe: &Probe, [from, to]: [Vec3; 2], radius: f32, mask: u32) -> Vec<Hit> {
        let (radius, mut capsule) =
            (radius.max(TINY), probe.capsule.get_or_init(CapsuleShape3D::new_gd).clone());
        let height = from.distance(to) + 2.0 * radius;
        if capsule.get_radius() != radius || (capsule.get_height() - height).abs() > TINY {
            capsule.set_radius(radius);
            capsule.set_height(height);
        }
        let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y)).normalize();
        let mut query = probe.sphere_query(from, radius, mask, &[]);
        query.set_shape(&capsule);
        query.set_transform(Pose::new(from.midpoint(to), turn).to_engine());
        let hits = self.overlaps(&query);
        query.set_shape(&probe.sphere);
        hits
    }

    /// The bodies within `margin` of an object's convex shapes.
    pub fn touching(self, object: &Gd<CollisionObject3D>, margin: f32) -> Vec<Hit> {
        let query = PhysicsShapeQueryParameters3D::new_gd();
        self.near_shapes(query, object, object.get_global_transform(), margin)
    }

    /// Every collider within `margin` of an object's convex shapes, were the object at `place`.
    pub fn inside(
        self,
        object: &Gd<CollisionObject3D>,
        place: Transform3D,
        margin: f32,
        mask: u32,
    ) -> Vec<Hit> {
        let mut query = PhysicsShapeQueryParameters3D::new_gd();
        query.set_collide_with_areas(true);
        query.set_collision_mask(mask);
        self.near_shapes(query, object, place, margin)
    }

    fn near_shapes(
        self,
        mut query: Gd<PhysicsShapeQueryParameters3D>,
        object: &Gd<CollisionObject3D>,
        place: Transform3D,
        margin: f32,
    ) -> Vec<Hit> {
        query.set_margin(margin);
        query.set_exclude(&array![object.get_rid()]);
        let mut hits = Vec::new();
        for (shape, transform) in shapes(object).into_iter().filter(|(shape, _)| is_convex(shape)) {
            query.set_shape(&shape);
            query.set_transform(place * transform);
            hits.extend(self.overlaps(&query));
        }
        hits
    }

    fn overlaps(self, query: &Gd<PhysicsShapeQueryParameters3D>) -> Vec<Hit> {
        let Some(mut state) = self.0.get() else { return Vec::new() };
        let results = state.intersect_shape_ex(query).max_results(MAX_OVERLAPS).done();
        results.iter_shared().filter_map(|result| Hit::read(&result, "point")).collect()
    }
}

fn is_convex(shape: &Gd<Shape3D>) -> bool {
    !shape.is_dynamic_class_of::<ConcavePolygonShape3D>()
        && !shape.is_dynamic_class_of::<HeightMapShape3D>()
        && !shape.is_dynamic_class_of::<WorldBoundaryShape3D>()
}
