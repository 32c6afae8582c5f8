//! Has a game's areas see a body that nothing else meets.
//!
//! An area sees a body only on a layer that rays, characters and loose bodies mostly have in their
//! masks too. So the body is on that layer only while physics steps, which is when areas look and when
//! no script runs, and it has a collision exception with every body that could reach it in that step.

use std::cell::Cell;

use godot::classes::physics_server_3d::{BodyMode, BodyState};
use godot::classes::{PhysicsServer3D, PhysicsShapeQueryParameters3D as ShapeQuery, SphereShape3D};

use super::areas;
use super::space::Space;
use crate::prelude::*;

/// The tree emits one of these before any node runs after a step.
const AFTER_STEP: [&str; 2] = ["process_frame", "physics_frame"];
/// As far as the fastest arrow gets in a tick.
const GUARDED: f32 = 1.5;
/// With more exceptions than this they are made anew now and then, without the bodies that have left.
const MANY: usize = 32;
const RENEWAL_TICKS: u32 = 120;
const BATCH: i32 = 32;
const MAX_ROUNDS: usize = 16;

pub struct Presence {
    body: Rid,
    tree: WeakGd<SceneTree>,
    hide: Callable,
    is_on_layer: Rc<Cell<bool>>,
    query: Gd<ShapeQuery>,
    excepted: Vec<Rid>,
    age: u32,
    pose: Pose,
}

impl Presence {
    /// For a `body` with one shape that reaches so far, and with no layer or mask. Drop this before freeing it.
    pub fn new(body: Rid, pose: Pose, reach: f32, mut tree: Gd<SceneTree>) -> Self {
        let is_on_layer = Rc::new(Cell::new(false));
        let flag = is_on_layer.clone();
        let hide = Callable::from_fn("hide_hand", move |_| {
            if flag.take() {
                PhysicsServer3D::singleton().body_set_collision_layer(body, 0);
            }
        });
        AFTER_STEP.iter().for_each(|&signal| _ = tree.connect(signal, &hide));
        let (mut query, mut ball) = (ShapeQuery::new_gd(), SphereShape3D::new_gd());
        ball.set_radius(reach + GUARDED);
        query.set_shape(&ball);
        put(body, pose);
        let tree = WeakGd::new(&tree);
        Self { body, tree, hide, is_on_layer, query, excepted: Vec::new(), age: 0, pose }
    }

    /// Call last in each tick.
    pub fn show(&mut self, space: Space, pose: Pose, layer: u32) {
        let mut physics = PhysicsServer3D::singleton();
        self.age += 1;
        if self.excepted.len() > MANY && self.age >= RENEWAL_TICKS {
            self.forget_exceptions();
        }
        // The step begins with the body where it was.
        if self.pose.position.distance(pose.position) > GUARDED / 4.0 {
            self.except_near(space, self.pose.position);
        }
        self.except_near(space, pose.position);
        let has_moved = std::mem::replace(&mut self.pose, pose) != pose;
        if areas::overlook_static_bodies() {
            // GodotPhysics3D pairs a shape with areas when that is added, and not when its layer changes.
            physics.body_set_shape_disabled(self.body, 0, true);
            // It would also drop the pairs of a body that has travelled, when another is added in a frame.
            has_moved.then(|| put(self.body, pose));
            physics.body_set_shape_disabled(self.body, 0, false);
        } else if has_moved {
            physics.body_set_state(self.body, BodyState::TRANSFORM, &pose.to_engine().to_variant());
        }
        physics.body_set_collision_layer(self.body, layer);
        self.is_on_layer.set(true);
    }

    /// For a body that lives on. GodotPhysics3D would keep that in the areas that it is in.
    pub fn leave_areas(self) {
        let (body, mut physics) = (self.body, PhysicsServer3D::singleton());
        drop(self);
        physics.body_set_shape_disabled(body, 0, true);
        physics.body_set_shape_disabled(body, 0, false);
    }

    fn except_near(&mut self, space: Space, centre: Vec3) -> Option<()> {
        self.query.set_transform(Pose::at(centre).to_engine());
        for _ in 0..MAX_ROUNDS {
            let results = space.state()?.intersect_shape_ex(&self.query).max_results(BATCH).done();
            (!results.is_empty()).then_some(())?;
            for other in results.iter_shared().filter_map(|result| result.get("rid")?.try_to().ok())
            {
                if !self.excepted.contains(&other) {
                    self.excepted.push(other);
                    PhysicsServer3D::singleton().body_add_collision_exception(self.body, other);
                }
            }
            self.query.set_exclude(&Array::from(&self.excepted[..]));
        }
        Some(())
    }

    fn forget_exceptions(&mut self) {
        for other in self.excepted.drain(..) {
            PhysicsServer3D::singleton().body_remove_collision_exception(self.body, other);
        }
        self.query.set_exclude(&Array::new());
        self.age = 0;
    }
}

/// Leaves it kinematic, as areas see such a body on both engines. It would get there only after a step.
fn put(body: Rid, pose: Pose) {
    let (mut physics, place) = (PhysicsServer3D::singleton(), pose.to_engine().to_variant());
    // GodotPhysics3D keeps a kinematic body's goal apart from its place.
    for mode in [BodyMode::STATIC, BodyMode::KINEMATIC] {
        physics.body_set_mode(body, mode);
        physics.body_set_state(body, BodyState::TRANSFORM, &place);
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        if let Some(mut tree) = self.tree.get() {
            AFTER_STEP.iter().for_each(|&signal| tree.disconnect(signal, &self.hide));
        }
        self.forget_exceptions();
        let mut physics = PhysicsServer3D::singleton();
        physics.body_set_collision_layer(self.body, 0);
        physics.body_set_mode(self.body, BodyMode::STATIC);
    }
}
