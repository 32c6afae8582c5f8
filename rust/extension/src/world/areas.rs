//! Has a game's areas see the items that we move, on GodotPhysics3D.
//!
//! That engine looks at a frozen body only when the area has moved. So an area that such a body
//! comes near is set to where it already is. A kinematic body would be seen, but flings what it meets.
//! Areas are found in the tree and not by a query, as many are on no layer.

use std::cell::RefCell;

use godot::classes::{Area3D, PhysicsServer3D};

use super::colliders::bounds;
use crate::engine::{clock, settings};
use crate::prelude::*;

/// An area's size is measured again after so many ticks.
const MEASURE_TICKS: u64 = 30;

struct Watched {
    area: WeakGd<Area3D>,
    /// How far its shapes reach from its origin, and the tick until which that stands.
    reach: (f32, u64),
}

#[derive(Default)]
struct Areas {
    /// The tree, and what is connected to its `node_added`.
    listener: Option<(WeakGd<SceneTree>, Callable)>,
    watched: Vec<Watched>,
    added: u64,
    /// A box around what has been placed since the last tick, and the same a tick before.
    moved: [Option<Aabb>; 2],
}

thread_local! {
    static AREAS: RefCell<Areas> = RefCell::default();
}

pub fn overlook_static_bodies() -> bool {
    !settings::current().uses_jolt
}

/// How far the colliders at and under a node reach from its origin.
pub fn reach_of(node: &Gd<Node3D>) -> f32 {
    let around = bounds(node, Transform3D::IDENTITY.translated(node.get_global_position()));
    around.map_or(0.0, |around| around.position.abs().coord_max(around.end().abs()).length())
}

/// A frozen body that reaches so far may have moved.
pub fn note_move(body: &Gd<Node3D>, reach: f32) {
    let around = Aabb::new(body.get_global_position(), Vector3::ZERO).grow(reach);
    AREAS.with_borrow_mut(|areas| {
        areas.listen(body.get_tree());
        if around.is_finite() {
            areas.moved[0] = Some(areas.moved[0].map_or(around, |all| all.merge(around)));
        }
    });
}

/// Call in each tick, once the items have been placed.
pub fn refresh() {
    AREAS.with_borrow_mut(|Areas { watched, moved, .. }| {
        let both = std::mem::replace(moved, [None, moved[0]]);
        let Some(around) = both.into_iter().flatten().reduce(Aabb::merge) else { return };
        watched.retain_mut(|Watched { area, reach }| {
            let Some(area) = area.in_tree() else { return false };
            if clock::tick() >= reach.1 {
                *reach = (reach_of(&area.up()), clock::tick() + MEASURE_TICKS);
            }
            let transform = area.get_global_transform();
            if around.grow(reach.0).contains_point(transform.origin) && area.is_monitoring() {
                PhysicsServer3D::singleton().area_set_transform(area.get_rid(), transform);
            }
            true
        });
    });
}

/// How many areas have entered the tree, since [`may_be_near`] was first asked.
pub fn count_added() -> u64 {
    AREAS.with_borrow(|areas| areas.added)
}

/// False only if no area that looks at `layer` is within `distance` of a point.
pub fn may_be_near(tree: &Gd<SceneTree>, point: Vec3, distance: f32, layer: u32) -> bool {
    /// Measuring more areas than this would cost more than a wrong yes does.
    const MOST_MEASURED: usize = 16;
    AREAS.with_borrow_mut(|areas| {
        areas.listen(tree.clone());
        let mut present = 0;
        areas.watched.iter_mut().any(|Watched { area, reach }| {
            let Some(area) = area.in_tree() else { return false };
            present += 1;
            let looks = area.get_collision_mask() & layer != 0;
            if looks && clock::tick() >= reach.1 {
                *reach = (reach_of(&area.up()), clock::tick() + MEASURE_TICKS);
            }
            let gap = || area.get_global_position().to_core().distance(point) - reach.0;
            present > MOST_MEASURED || (looks && gap() < distance)
        })
    })
}

/// Before the library is unloaded, as the tree calls into it.
pub fn stop_listening() {
    if let Some((tree, callable)) = AREAS.take().listener {
        tree.get().iter_mut().for_each(|tree| tree.disconnect("node_added", &callable));
    }
}

impl Areas {
    fn listen(&mut self, mut tree: Gd<SceneTree>) {
        if self.listener.is_some() {
            return;
        }
        let callable = Callable::from_fn("watch_area", |arguments| {
            let area = arguments.first().and_then(|node| node.try_to::<Gd<Area3D>>().ok());
            area.inspect(|area| AREAS.with_borrow_mut(|areas| areas.watch(area)));
        });
        tree.connect("node_added", &callable);
        let present = tree
            .get_root()
            .map(|root| root.find_children_ex("*").type_("Area3D").owned(false).done());
        present
            .iter()
            .flat_map(Array::iter_shared)
            .filter_map(|node| node.as_a())
            .for_each(|area| self.watch(&area));
        self.listener = Some((WeakGd::new(&tree), callable));
    }

    fn watch(&mut self, area: &Gd<Area3D>) {
        // An area that comes back may still be listed.
        if self.watched.len().is_power_of_two() {
            self.watched.retain(|known| known.area.in_tree().is_some());
            self.watched.sort_unstable_by_key(|known| known.area.id());
            self.watched.dedup_by_key(|known| known.area.id());
        }
        self.added += 1;
        self.watched.push(Watched { area: WeakGd::new(area), reach: (0.0, 0) });
    }
}
