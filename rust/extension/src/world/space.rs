//! Rays and spheres.

use std::cell::{RefCell, RefMut};
use std::mem;

use glam::Quat;
use godot::classes::{
    BoxShape3D, CapsuleShape3D, CollisionObject3D, ConcavePolygonShape3D, Engine, HeightMapShape3D,
    PhysicsDirectSpaceState3D, PhysicsPointQueryParameters3D, PhysicsRayQueryParameters3D,
    PhysicsServer3D, PhysicsShapeQueryParameters3D as ShapeQuery, Shape3D, SphereShape3D,
    WorldBoundaryShape3D,
};
use interaction_core::FastSet;
use interaction_core::search::{Among, Ray};

use super::colliders::shapes;
use crate::engine::settings;
use crate::prelude::*;

/// Below this length a ray or a sphere is an error on Jolt.
const TINY: f32 = 1e-3;
const MAX_OVERLAPS: usize = 1024;
const FIRST_BATCH: usize = 32;
/// A hit has a point on its collider, or for an overlap the middle of the query.
const AREA_SEARCH_RADIUS: f32 = 1.0;

/// The layers that a query looks in, and the bodies that it skips.
pub type Filter<'a> = Among<'a, Rid>;

#[derive(Clone, Copy)]
pub struct Hit {
    pub rid: Rid,
    /// None for a body that was made directly on the physics server.
    pub collider: Option<WeakGd<Node>>,
    pub point: Vec3,
    pub normal: Vec3,
}

/// Where a shape reaches into a body. The hit's normal points out of that body.
#[derive(Clone, Copy)]
pub struct Sinking {
    pub hit: Hit,
    pub depth: f32,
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
            collider: WeakGd::from_raw(result.get_or_nil(&self.collider).try_to().ok()?),
            point: point.map_or(Vec3::ZERO, vector),
            normal: point.map_or(Vec3::ZERO, |_| vector(&self.normal)),
        })
    }
}

/// The parameters of one kind of query, and the filter that they were last given.
struct Query<P: GodotClass> {
    parameters: Gd<P>,
    mask: Option<u32>,
    skips: bool,
}

impl<P: GodotClass> Query<P> {
    fn new(parameters: Gd<P>) -> Self {
        Self { parameters, mask: None, skips: false }
    }
}

/// The three kinds of parameters have these setters, and no common class.
macro_rules! filtered {
    ($query:expr, $filter:expr) => {{
        let (query, Filter { mask, except }) = (&mut $query, $filter);
        if query.mask.replace(mask) != Some(mask) {
            query.parameters.set_collision_mask(mask);
        }
        if mem::replace(&mut query.skips, !except.is_empty()) || query.skips {
            query.parameters.set_exclude(&Array::from(except));
        }
        &mut query.parameters
    }};
}

/// Query parameters that are used again and again. They are made at the first query.
#[derive(Default)]
pub struct Probe(RefCell<Option<Box<Parameters>>>);

struct Parameters {
    ray: Query<PhysicsRayQueryParameters3D>,
    ray_kind: Ray,
    point: Query<PhysicsPointQueryParameters3D>,
    shape: Query<ShapeQuery>,
    sphere: Gd<SphereShape3D>,
    radius: f32,
    capsule: Option<Gd<CapsuleShape3D>>,
    cuboid: Option<Gd<BoxShape3D>>,
    keys: Keys,
}

impl Default for Parameters {
    fn default() -> Self {
        let (mut shape, sphere) = (ShapeQuery::new_gd(), SphereShape3D::new_gd());
        shape.set_shape(&sphere);
        shape.set_collide_with_areas(true);
        let mut point = PhysicsPointQueryParameters3D::new_gd();
        point.set_collide_with_areas(true);
        Self {
            ray: Query::new(PhysicsRayQueryParameters3D::new_gd()),
            ray_kind: Ray::Bodies,
            point: Query::new(point),
            shape: Query::new(shape),
            sphere,
            radius: 0.0,
            capsule: None,
            cuboid: None,
            keys: Keys::new(),
        }
    }
}

impl Probe {
    fn get(&self) -> RefMut<'_, Parameters> {
        RefMut::map(self.0.borrow_mut(), |parameters| &mut **parameters.get_or_insert_default())
    }

    fn sphere(&self, centre: Vec3, radius: f32, filter: Filter) -> RefMut<'_, Parameters> {
        let (mut own, radius) = (self.get(), radius.max(TINY));
        if mem::replace(&mut own.radius, radius) != radius {
            own.sphere.set_radius(radius);
        }
        filtered!(own.shape, filter)
            .set_transform(Transform3D::new(Basis::IDENTITY, centre.to_engine()));
        own
    }
}

/// A physics world. Once that is gone, every query misses.
#[derive(Clone, Copy, PartialEq)]
pub struct Space {
    state: WeakGd<PhysicsDirectSpaceState3D>,
    /// The world's own, if physics has a thread of its own.
    threaded: Option<Rid>,
}

impl Space {
    /// False while physics is running on a thread of its own.
    pub fn is_open() -> bool {
        !settings::current().physics_has_own_thread || Engine::singleton().is_in_physics_frame()
    }

    /// The world of `node`, if it has one and that [is open](Self::is_open).
    pub fn of(node: &Node3D) -> Option<Self> {
        (Self::is_open() && node.is_inside_tree()).then_some(())?;
        let world = node.get_world_3d()?;
        let threaded = settings::current().physics_has_own_thread.then(|| world.get_space());
        Some(Self { state: WeakGd::new(&world.get_direct_space_state()?), threaded })
    }

    /// A physics thread gets changes through a queue, even to a query's own shape, and queries go
    /// round that. A getter empties the queue.
    #[inline]
    pub(super) fn state(self) -> Option<Gd<PhysicsDirectSpaceState3D>> {
        let state = self.state.get()?;
        self.threaded.map(|space| PhysicsServer3D::singleton().space_is_active(space));
        Some(state)
    }

    pub fn ray(self, probe: &Probe, line: [Vec3; 2], kind: Ray, filter: Filter) -> Option<Hit> {
        let [from, to] = line;
        if from.distance(to) < TINY {
            return None;
        }
        let Parameters { ray, ray_kind, keys, .. } = &mut *probe.get();
        let query = filtered!(*ray, filter);
        let ray = &mut **query;
        ray.set_from(from.to_engine());
        ray.set_to(to.to_engine());
        if mem::replace(ray_kind, kind) != kind {
            ray.set_collide_with_areas(kind == Ray::BodiesAndAreas);
            ray.set_hit_from_inside(kind == Ray::BodiesFromInside);
        }
        keys.read(&self.state()?.intersect_ray(&*query), Some(&keys.position))
    }

    /// A collider that `point` is inside. GodotPhysics3D's `nearest` can miss one.
    pub fn around(self, probe: &Probe, point: Vec3, filter: Filter) -> Option<Hit> {
        let mut own = probe.get();
        let query = filtered!(own.point, filter);
        query.set_position(point.to_engine());
        let result = self.state()?.intersect_point_ex(&*query).max_results(1).done().get(0)?;
        Some(Hit { point, ..own.keys.read(&result, None)? })
    }

    /// The nearest point of the nearest collider within `radius`.
    pub fn nearest(self, probe: &Probe, centre: Vec3, radius: f32, filter: Filter) -> Option<Hit> {
        let own = probe.sphere(centre, radius, filter);
        own.keys.read(&self.state()?.get_rest_info(&own.shape.parameters), Some(&own.keys.point))
    }

    /// The first collider that a moving sphere meets, not counting those that it starts in.
    pub fn sweep(self, probe: &Probe, line: [Vec3; 2], radius: f32, filter: Filter) -> Option<Hit> {
        let [from, to] = line;
        let mut own = probe.sphere(from, radius, filter);
        let query = &mut own.shape.parameters;
        query.set_motion((to - from).to_engine());
        let fractions = self.state().map(|mut state| state.cast_motion(&*query));
        query.set_motion(Vector3::ZERO);
        drop(own);
        let fractions = fractions?;
        let stop = fractions.get(1).filter(|_| fractions.get(0).is_some_and(|safe| safe < 1.0))?;
        // The sweep gives no collider, and may stop a hair short of it.
        let centre = from.lerp(to, stop) + (to - from).normalize_or_zero() * 5.0 * TINY;
        self.nearest(probe, centre, radius, filter)
    }

    /// Whether [`within`](Self::within) would find nothing. It is the quickest query.
    pub fn is_empty(self, probe: &Probe, centre: Vec3, radius: f32, mask: u32) -> bool {
        let own = probe.sphere(centre, radius, Filter::all(mask));
        self.meets_nothing(&own.shape.parameters).unwrap_or(true)
    }

    /// True only if no collider reaches into the box between two corners.
    pub fn is_box_empty(self, probe: &Probe, [low, high]: [Vec3; 2], mask: u32) -> bool {
        // Jolt rounds a box's edges. And it makes the shape anew for each size, so sizes go in steps.
        const STEP: f32 = 0.25;
        let size = (((high - low) / STEP).ceil() + 1.0) * STEP;
        let Parameters { shape, sphere, cuboid, .. } = &mut *probe.get();
        let (query, cuboid) =
            (filtered!(*shape, Filter::all(mask)), cuboid.get_or_insert_with(BoxShape3D::new_gd));
        if cuboid.get_size() != size.to_engine() {
            cuboid.set_size(size.to_engine());
        }
        query.set_shape(&*cuboid);
        query.set_transform(Pose::at(low.midpoint(high)).to_engine());
        let is_empty = self.meets_nothing(query);
        query.set_shape(&*sphere);
        is_empty == Some(true)
    }

    /// Every collider that reaches into a box.
    pub fn in_box(self, probe: &Probe, pose: Pose, size: Vec3) -> Vec<Hit> {
        let Parameters { shape, sphere, cuboid, keys, .. } = &mut *probe.get();
        let (query, cuboid) = (
            filtered!(*shape, Filter::all(u32::MAX)),
            cuboid.get_or_insert_with(BoxShape3D::new_gd),
        );
        let size = size.max(Vec3::splat(TINY)).to_engine();
        if cuboid.get_size() != size {
            cuboid.set_size(size);
        }
        query.set_shape(&*cuboid);
        query.set_transform(pose.to_engine());
        let hits = self.overlaps(query, &[], keys);
        query.set_shape(&*sphere);
        hits
    }

    /// None once the world is gone.
    pub(super) fn meets_nothing(self, query: &Gd<ShapeQuery>) -> Option<bool> {
        Some(self.state()?.intersect_shape_ex(query).max_results(1).done().is_empty())
    }

    /// Every collider that reaches into a sphere.
    pub fn within(self, probe: &Probe, centre: Vec3, radius: f32, mask: u32) -> Vec<Hit> {
        let Parameters { shape, keys, .. } = &mut *probe.sphere(centre, radius, Filter::all(mask));
        self.overlaps(&mut shape.parameters, &[], keys)
    }

    /// Every collider within `radius` of a line.
    pub fn along(self, probe: &Probe, [from, to]: [Vec3; 2], radius: f32, mask: u32) -> Vec<Hit> {
        let Parameters { shape, sphere, capsule, keys, .. } =
            &mut *probe.sphere(from, radius, Filter::all(mask));
        let (radius, capsule) =
            (radius.max(TINY), capsule.get_or_insert_with(CapsuleShape3D::new_gd));
        let height = from.distance(to) + 2.0 * radius;
        if capsule.get_radius() != radius || (capsule.get_height() - height).abs() > TINY {
            capsule.set_radius(radius);
            capsule.set_height(height);
        }
        let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y)).normalize();
        let query = &mut shape.parameters;
        query.set_shape(&*capsule);
        query.set_transform(Pose::new(from.midpoint(to), turn).to_engine());
        let hits = self.overlaps(query, &[], keys);
        query.set_shape(&*sphere);
        hits
    }

    /// The bodies within `margin` of an object's convex shapes.
    pub fn touching(self, object: &Gd<CollisionObject3D>, margin: f32) -> Vec<Hit> {
        self.near_shapes(ShapeQuery::new_gd(), object, object.get_global_transform(), margin)
    }

    /// Where the body `other` comes within `margin` of an object's convex shapes, were those moved by `shift`.
    pub fn contact(
        self,
        object: &Gd<CollisionObject3D>,
        shift: Pose,
        other: Rid,
        margin: f32,
    ) -> Option<Hit> {
        let (mut query, keys) = (ShapeQuery::new_gd(), Keys::new());
        let place = shift.to_engine() * object.get_global_transform();
        let near = self.near_shapes(query.clone(), object, place, margin);
        near.iter().any(|hit| hit.rid == other).then_some(())?;
        let others = near.iter().map(|hit| hit.rid).filter(|&rid| rid != other);
        query.set_exclude(&others.chain([object.get_rid()]).collect());
        shapes(object).into_iter().filter(|(shape, _)| is_convex(shape)).find_map(
            |(shape, transform)| {
                query.set_shape(&shape);
                query.set_transform(place * transform);
                keys.read(&self.state()?.get_rest_info(&query), Some(&keys.point))
            },
        )
    }

    /// Where an object's convex shapes would reach into the bodies that it collides with, were it at `place`.
    pub fn sinkings(
        self,
        object: &Gd<CollisionObject3D>,
        place: Transform3D,
        skipped: &[Rid],
    ) -> Vec<Sinking> {
        const MAX_POINTS: i32 = 16;
        let (mut query, keys, mut sinkings) = (ShapeQuery::new_gd(), Keys::new(), Vec::new());
        query.set_collision_mask(object.get_collision_mask());
        for (shape, transform) in shapes(object).into_iter().filter(|(shape, _)| is_convex(shape)) {
            query.set_shape(&shape);
            query.set_transform(place * transform);
            query.set_exclude(&Array::from(skipped));
            let hits = self.overlaps(&mut query, skipped, &keys);
            // The points of contact do not say which body they are on, so each is asked about alone.
            for &hit in &hits {
                let others = hits.iter().map(|other| other.rid).filter(|&rid| rid != hit.rid);
                query.set_exclude(&skipped.iter().copied().chain(others).collect());
                let points = self
                    .state()
                    .map(|mut state| state.collide_shape_ex(&query).max_results(MAX_POINTS).done());
                let points: Vec<_> =
                    points.iter().flat_map(Array::iter_shared).map(Vector3::to_core).collect();
                sinkings.extend(points.as_chunks().0.iter().filter_map(|&[own, theirs]| {
                    let (normal, depth) = ((theirs - own).try_normalize()?, own.distance(theirs));
                    Some(Sinking { hit: Hit { point: own, normal, ..hit }, depth })
                }));
            }
        }
        sinkings
    }

    /// Every collider within `margin` of an object's convex shapes, were the object at `place`.
    pub fn inside(
        self,
        object: &Gd<CollisionObject3D>,
        place: Transform3D,
        margin: f32,
        mask: u32,
    ) -> Vec<Hit> {
        let mut query = ShapeQuery::new_gd();
        query.set_collide_with_areas(true);
        query.set_collision_mask(mask);
        self.near_shapes(query, object, place, margin)
    }

    fn near_shapes(
        self,
        mut query: Gd<ShapeQuery>,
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
            hits.extend(self.overlaps(&mut query, &[object.get_rid()], &keys));
        }
        hits
    }

    /// One hit for each collider, at the middle of the query. `skipped` is what `query` leaves out.
    fn overlaps(self, query: &mut Gd<ShapeQuery>, skipped: &[Rid], keys: &Keys) -> Vec<Hit> {
        let Some(mut state) = self.state() else { return Vec::new() };
        let (mut hits, mut batch, mut rounds) = (Vec::<Hit>::new(), FIRST_BATCH, 0);
        let (mut found, point) = (FastSet::default(), query.get_transform().origin.to_core());
        // Jolt gives a result for each triangle of a mesh, so what has been found is left out of the next round.
        loop {
            let results = state.intersect_shape_ex(&*query).max_results(batch as i32).done();
            let before = hits.len();
            let all = results.iter_shared().filter_map(|result| keys.read(&result, None));
            hits.extend(all.filter(|hit| found.insert(hit.rid)).map(|hit| Hit { point, ..hit }));
            if results.len() < batch || hits.len() == before || hits.len() >= MAX_OVERLAPS {
                break;
            }
            batch = batch.max(2 * (hits.len() - before));
            query.set_exclude(&skipped.iter().chain(&found).copied().collect());
            rounds += 1;
        }
        if rounds > 0 {
            query.set_exclude(&Array::from(skipped));
        }
        hits
    }

    /// Whether a collider that has no node of its own is an area. The server has no way to ask that.
    pub fn is_nodeless_area(self, probe: &Probe, hit: Hit) -> bool {
        if hit.collider.is_some_and(|node| node.is_a::<CollisionObject3D>()) {
            return false;
        }
        let Parameters { shape, keys, .. } =
            &mut *probe.sphere(hit.point, AREA_SEARCH_RADIUS, Filter::all(u32::MAX));
        shape.parameters.set_collide_with_bodies(false);
        let areas = self.overlaps(&mut shape.parameters, &[], keys);
        shape.parameters.set_collide_with_bodies(true);
        areas.iter().any(|area| area.rid == hit.rid)
    }
}

pub fn is_convex(shape: &Gd<Shape3D>) -> bool {
    !shape.is_dynamic_class_of::<ConcavePolygonShape3D>()
        && !shape.is_dynamic_class_of::<HeightMapShape3D>()
        && !shape.is_dynamic_class_of::<WorldBoundaryShape3D>()
}
