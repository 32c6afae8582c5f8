//! The shape of a shown hand, and the queries that are made with it.

use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{
    BoxShape3D, PhysicsServer3D, PhysicsShapeQueryParameters3D as ShapeQuery,
    PhysicsTestMotionParameters3D as TestMotion, PhysicsTestMotionResult3D, Shape3D, SphereShape3D,
};

use super::space::Space;
use crate::prelude::*;

const MAX_TOUCHED: i32 = 16;
const MAX_POINTS: i32 = 8;
const MARGIN: f32 = 0.001;

/// What a hand's shape is made from.
#[derive(Clone, PartialEq)]
pub struct Outline {
    pub form: Form,
    /// In the palm's frame, before the scale.
    pub place: Transform3D,
    pub scale: f32,
}

#[derive(Clone, PartialEq)]
pub enum Form {
    Box(Vec3),
    Given(Gd<Shape3D>),
}

/// A body on the physics server that is on no layer and has no mask, and so meets nothing by itself.
pub struct HandShape {
    pub body: Rid,
    /// How far the shape reaches from the palm.
    pub reach: f32,
    outline: Option<Outline>,
    /// In the palm's frame.
    place: Transform3D,
    exact: Gd<ShapeQuery>,
    rough: Gd<ShapeQuery>,
    ball: (Gd<SphereShape3D>, f32),
    test: Gd<TestMotion>,
    result: Gd<PhysicsTestMotionResult3D>,
    mask: u32,
}

impl HandShape {
    /// Areas name `node` when they see the body.
    pub fn new(node: &Node3D, id: InstanceId, mask: u32) -> Option<Self> {
        let (mut physics, space) = (PhysicsServer3D::singleton(), node.get_world_3d()?.get_space());
        let body = physics.body_create();
        physics.body_set_mode(body, BodyMode::STATIC);
        physics.body_set_collision_layer(body, 0);
        physics.body_set_collision_mask(body, 0);
        physics.body_set_ray_pickable(body, false);
        physics.body_attach_object_instance_id(body, id.to_i64() as u64);
        physics.body_set_space(body, space);
        let (mut exact, mut rough) = (ShapeQuery::new_gd(), ShapeQuery::new_gd());
        let ball = SphereShape3D::new_gd();
        rough.set_shape(&ball);
        rough.set_collision_mask(mask);
        exact.set_collision_mask(mask);
        Some(Self {
            body,
            reach: 0.0,
            outline: None,
            place: Transform3D::IDENTITY,
            exact,
            rough,
            ball: (ball, 0.0),
            test: TestMotion::new_gd(),
            result: PhysicsTestMotionResult3D::new_gd(),
            mask,
        })
    }

    /// Says whether the shape has changed.
    pub fn fit(&mut self, outline: Outline) -> bool {
        if self.outline.as_ref() == Some(&outline) {
            return false;
        }
        let scale = outline.scale;
        let scaled = outline.place.scaled(Vector3::splat(scale));
        let (shape, place, around) = match &outline.form {
            Form::Box(size) => {
                let (mut cuboid, size) = (BoxShape3D::new_gd(), (*size * scale).to_engine());
                cuboid.set_size(size);
                let place = Transform3D::new(outline.place.basis, scaled.origin);
                (cuboid.upcast(), place, Aabb::new(-size / 2.0, size))
            }
            Form::Given(shape) => {
                let around = shape.get_debug_mesh().map(|mesh| mesh.get_aabb());
                (shape.clone(), scaled, around.unwrap_or_default())
            }
        };
        let mut physics = PhysicsServer3D::singleton();
        match self.outline.replace(outline) {
            Some(_) => physics.body_set_shape(self.body, 0, shape.get_rid()),
            None => physics.body_add_shape(self.body, shape.get_rid()),
        }
        physics.body_set_shape_transform(self.body, 0, place);
        // The query also keeps the shape alive.
        self.exact.set_shape(&shape);
        self.test.set_margin(MARGIN * scale.max(1.0));
        let around = place * around;
        self.reach = around.position.abs().coord_max(around.end().abs()).length();
        self.place = place;
        true
    }

    /// Sets the bodies that [`is_alone`](Self::is_alone) and [`sweep`](Self::sweep) pass through.
    pub fn pass_through(&mut self, bodies: &[Rid]) {
        let bodies = Array::from(bodies);
        self.rough.set_exclude(&bodies);
        self.test.set_exclude_bodies(&bodies);
    }

    /// Whether no body is within `radius`.
    pub fn is_alone(&mut self, space: Space, centre: Vec3, radius: f32) -> bool {
        if self.ball.1 != radius {
            self.ball.0.set_radius(radius);
            self.ball.1 = radius;
        }
        self.rough.set_transform(Pose::at(centre).to_engine());
        space.meets_nothing(&self.rough).unwrap_or(true)
    }

    /// How far it gets along `motion`, and the normal of what stops it. Only while the space is open.
    pub fn sweep(&mut self, from: Pose, motion: Vec3) -> (Vec3, Option<Vec3>) {
        let mut physics = PhysicsServer3D::singleton();
        self.test.set_from(from.to_engine());
        self.test.set_motion(motion.to_engine());
        physics.body_set_collision_mask(self.body, self.mask);
        // A getter, which empties a physics thread's queue.
        physics.body_get_space(self.body);
        let is_met = physics.body_test_motion_ex(self.body, &self.test).result(&self.result).done();
        physics.body_set_collision_mask(self.body, 0);
        let normal = is_met.then(|| self.result.get_collision_normal().to_core());
        (self.result.get_travel().to_core(), normal)
    }

    fn aim(&mut self, palm: Pose, except: &[Rid]) -> &Gd<ShapeQuery> {
        self.exact.set_transform(palm.to_engine() * self.place);
        self.exact.set_exclude(&Array::from(except));
        &self.exact
    }

    pub fn overlaps(&mut self, space: Space, palm: Pose, except: &[Rid]) -> bool {
        space.meets_nothing(self.aim(palm, except)) == Some(false)
    }

    /// The bodies that it reaches into.
    pub fn touched(&mut self, space: Space, palm: Pose, except: &[Rid]) -> Vec<Rid> {
        let query = self.aim(palm, except);
        let Some(mut state) = space.state() else { return Vec::new() };
        let results = state.intersect_shape_ex(query).max_results(MAX_TOUCHED).done();
        results.iter_shared().filter_map(|result| result.get("rid")?.try_to().ok()).collect()
    }

    /// Its deepest point in any body, and the way from that body's surface to there.
    pub fn deepest(&mut self, space: Space, palm: Pose, except: &[Rid]) -> Option<[Vec3; 2]> {
        let query = self.aim(palm, except);
        let points = space.state()?.collide_shape_ex(query).max_results(MAX_POINTS).done();
        let points: Vec<_> = points.iter_shared().map(Vector3::to_core).collect();
        let sunk = points.as_chunks().0.iter().map(|&[own, theirs]| [own, own - theirs]);
        sunk.max_by(|a, b| a[1].length().total_cmp(&b[1].length()))
    }
}

impl Drop for HandShape {
    fn drop(&mut self) {
        PhysicsServer3D::singleton().free_rid(self.body);
    }
}
