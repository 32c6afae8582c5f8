//! Rays and spheres.

use std::cell::{Cell, OnceCell, RefCell, RefMut};

use glam::{Quat, Vec3};
use godot::classes::{
    CapsuleShape3D, CollisionObject3D, ConcavePolygonShape3D, Engine, HeightMapShape3D,
    PhysicsDirectSpaceState3D, PhysicsPointQueryParameters3D, PhysicsRayQueryParameters3D,
    PhysicsShapeQueryParameters3D, ProjectSettings, Shape3D, SphereShape3D, WorldBoundaryShape3D,
};
use godot::prelude::*;
use interaction_core::math::Pose;

use super::colliders::shapes;
use crate::engine::convert::{ToCore, ToEngine};
use crate::engine::weak::WeakGd;

/// Below this length a ray or a sphere is an error on Jolt.
const TINY: f32 = 1e-3;
const MAX_OVERLAPS: i32 = 1024;

#[derive(Clone, Copy)]
pub struct Hit {
    pub rid: Rid,
    /// None for a body that was made directly on the physics server.
    pub collider: Option<WeakGd<Node>>,
    pub point: Vec3,
    pub normal: Vec3,
}

/// The keys of a query's result. Making one takes longer than looking it up.
struct Keys {
    rid: Variant,
    collider: Variant,
    normal: Variant,
    point: Variant,
    position: Variant,
}

impl Keys {
    fn new() -> Self {
        let [rid, collider, normal, point, position] =
            ["rid", "collider_id", "normal", "point", "position"].map(|key| key.to_variant());
        Self { rid, collider, normal, point, position }
    }

    /// `point` is the key of the contact, for a query that gives one.
    fn read(&self, result: &VarDictionary, point: Option<&Variant>) -> Option<Hit> {
        let result = Some(result).filter(|result| !result.is_empty())?;
        let vector = |key| result.get_or_nil(key).try_to().map_or(Vec3::ZERO, Vector3::to_core);
        Some(Hit {
            rid: result.get_or_nil(&self.rid).try_to().ok()?,
            collider: InstanceId::try_from_i64(result.get_or_nil(&self.collider).try_to().ok()?)
                .map(WeakGd::from_id),
            point: point.map_or(Vec3::ZERO, vector),
            normal: point.map_or(Vec3::ZERO, |_| vector(&self.normal)),
        })
    }
}

/// A query's parameters, with what they were last told to leave out.
struct Query<P: GodotClass> {
    parameters: RefCell<Gd<P>>,
    mask: Cell<Option<u32>>,
    skips: Cell<bool>,
}

impl<P: GodotClass> Query<P> {
    fn new(parameters: Gd<P>) -> Self {
        Self {
            parameters: RefCell::new(parameters),
            mask: Cell::new(None),
            skips: Cell::new(false),
        }
    }
}

/// The three kinds of parameters have these setters, and no common class.
macro_rules! filtered {
    ($query:expr, $mask:expr, $skip:expr) => {{
        let mut parameters = $query.parameters.borrow_mut();
        if $query.mask.replace(Some($mask)) != Some($mask) {
            parameters.set_collision_mask($mask);
        }
        if $query.skips.replace(!$skip.is_empty()) || !$skip.is_empty() {
            parameters.set_exclude(&Array::from($skip));
        }
        parameters
    }};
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
    ray: Query<PhysicsRayQueryParameters3D>,
    point: Query<PhysicsPointQueryParameters3D>,
    shape: Query<PhysicsShapeQueryParameters3D>,
    sphere: Gd<SphereShape3D>,
    radius: Cell<f32>,
    capsule: OnceCell<Gd<CapsuleShape3D>>,
    keys: Keys,
}

impl Default for Probe {
    fn default() -> Self {
        let (mut shape, sphere) =
            (PhysicsShapeQueryParameters3D::new_gd(), SphereShape3D::new_gd());
        shape.set_shape(&sphere);
        shape.set_collide_with_areas(true);
        let mut point = PhysicsPointQueryParameters3D::new_gd();
        point.set_collide_with_areas(true);
        Self {
            ray: Query::new(PhysicsRayQueryParameters3D::new_gd()),
            point: Query::new(point),
            shape: Query::new(shape),
            sphere,
            radius: Cell::default(),
            capsule: OnceCell::new(),
            keys: Keys::new(),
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
    ) -> RefMut<'_, Gd<PhysicsShapeQueryParameters3D>> {
        let radius = radius.max(TINY);
        if self.radius.replace(radius) != radius {
            self.sphere.clone().set_radius(radius);
        }
        let mut query = filtered!(self.shape, mask, skip);
        query.set_transform(Transform3D::new(Basis::IDENTITY, centre.to_engine()));
        query
    }
}

/// A physics world. Once that is gone, every query misses.
#[derive(Clone, Copy)]
pub struct Space(WeakGd<PhysicsDirectSpaceState3D>);

impl Space {
    /// False while physics is running on a thread of its own.
    pub fn is_open() -> bool {
        Engine::singleton().is_in_physics_frame()
            || !ProjectSettings::singleton()
                .get_setting("physics/3d/run_on_separate_thread")
                .booleanize()
    }

    /// The world of `node`, if it [is open](Self::is_open).
    pub fn of(node: &Node3D) -> Option<Self> {
        Self::is_open().then_some(())?;
        Some(Self(WeakGd::new(&node.get_world_3d()?.get_direct_space_state()?)))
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
        let mut ray = filtered!(probe.ray, mask, skip);
        ray.set_from(from.to_engine());
        ray.set_to(to.to_engine());
        ray.set_collide_with_areas(kind == Ray::BodiesAndAreas);
        ray.set_hit_from_inside(kind == Ray::BodiesFromInside);
        probe.keys.read(&self.0.get()?.intersect_ray(&*ray), Some(&probe.keys.position))
    }

    /// A collider that `point` is inside. GodotPhysics3D's `nearest` can miss one.
    pub fn around(self, probe: &Probe, point: Vec3, mask: u32, skip: &[Rid]) -> Option<Hit> {
        let mut query = filtered!(probe.point, mask, skip);
        query.set_position(point.to_engine());
        let result = self.0.get()?.intersect_point_ex(&*query).max_results(1).done().get(0)?;
        Some(Hit { point, ..probe.keys.read(&result, None)? })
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
        let query = probe.sphere_query(centre, radius, mask, skip);
        probe.keys.read(&self.0.get()?.get_rest_info(&*query), Some(&probe.keys.point))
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
        let fractions = self.0.get().map(|mut state| state.cast_motion(&*query));
        query.set_motion(Vector3::ZERO);
        drop(query);
        let fractions = fractions?;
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

    /// Whether [`within`](Self::within) would find nothing. It is the quickest query.
    pub fn is_empty(self, probe: &Probe, centre: Vec3, radius: f32, mask: u32) -> bool {
        let query = probe.sphere_query(centre, radius, mask, &[]);
        self.0.get().is_none_or(|mut state| {
            state.intersect_shape_ex(&*query).max_results(1).done().is_empty()
        })
    }

    /// Every collider that reaches into a sphere.
    pub fn within(self, probe: &Probe, centre: Vec3, radius: f32, mask: u32) -> Vec<Hit> {
        self.overlaps(&probe.sphere_query(centre, radius, mask, &[]), &probe.keys)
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
        let hits = self.overlaps(&query, &probe.keys);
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
        let (mut hits, keys) = (Vec::new(), Keys::new());
        for (shape, transform) in shapes(object).into_iter().filter(|(shape, _)| is_convex(shape)) {
            query.set_shape(&shape);
            query.set_transform(place * transform);
            hits.extend(self.overlaps(&query, &keys));
        }
        hits
    }

    fn overlaps(self, query: &Gd<PhysicsShapeQueryParameters3D>, keys: &Keys) -> Vec<Hit> {
        let Some(mut state) = self.0.get() else { return Vec::new() };
        let results = state.intersect_shape_ex(query).max_results(MAX_OVERLAPS).done();
        results.iter_shared().filter_map(|result| keys.read(&result, None)).collect()
    }
}

fn is_convex(shape: &Gd<Shape3D>) -> bool {
    !shape.is_dynamic_class_of::<ConcavePolygonShape3D>()
        && !shape.is_dynamic_class_of::<HeightMapShape3D>()
        && !shape.is_dynamic_class_of::<WorldBoundaryShape3D>()
}
