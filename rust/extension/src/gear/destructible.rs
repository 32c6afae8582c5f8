//! A `DestructibleNode`'s record. The server deals the damage, and every peer shows the end.

use std::cell::RefCell;

use std::mem::take;

use godot::classes::RigidBody3D;
use interaction_core::gear::damage::{DestructibleConfig, DestructibleState, FULL_HEALTH};
use interaction_core::net::protocol::Value;

use super::perimeter::Perimeter;
use super::record::{can_process, mechanism_methods};
use crate::explain::setup::{self, Checked, Need, Problem};
use crate::hub::{apply_events, send_packets};
use crate::prelude::*;
use crate::records::signals::{Argument, emit};
use crate::records::synced::{Property, Synced};

use crate::records::{Attempt, Blocker, Component, Hand, Moment, Notice, Registration, TargetRef};
use crate::world::{Impact, impacts_of, is_live, wake_neighbours};

const DESTROYED: &str = "destroyed";

#[derive(Default)]
pub struct Config {
    pub rules: DestructibleConfig,
    pub destroy_effect: Option<Gd<PackedScene>>,
}

#[derive(Default)]
struct State {
    rules: DestructibleState,
    /// The target's parent. A spawner may take the target out of the tree before a client hears
    /// that it was destroyed.
    effect_parent: Option<WeakGd<Node>>,
    perimeter: Perimeter,
}

pub struct DestructibleRecord {
    pub health: Synced<f32>,
    registration: Registration,
    pub config: RefCell<Config>,
    state: RefCell<State>,
    checked: Checked,
}

pub fn problem(node: &Gd<Node3D>) -> Option<Problem> {
    let is_wrapper = |parent: Gd<Node3D>| {
        let is_loose = |child: Gd<Node>| {
            child.try_cast::<RigidBody3D>().is_ok_and(|body| !body.is_freeze_enabled())
        };
        parent.get_class() == "Node3D" && parent.get_children().iter_shared().any(is_loose)
    };
    setup::unmet(node, &[Need::Collider])
        .or_else(|| is_wrapper(setup::target_of(node)?).then_some(Problem::BesideLooseBody))
}

fn show_effect(effect: &Gd<PackedScene>, parent: WeakGd<Node>, position: Vector3) {
    let Some(mut parent) = parent.in_tree() else { return };
    let Some(mut root) = effect.instantiate() else { return };
    if let Ok(mut spatial) = root.clone().try_cast::<Node3D>() {
        // The effect's script may read its position as it enters the tree.
        let frame =
            parent.clone().try_cast::<Node3D>().ok().filter(|_| !spatial.is_set_as_top_level());
        spatial.set_position(frame.map_or(position, |frame| frame.to_local(position)));
    }
    if root.has_signal("finished") {
        let free = root.callable("queue_free");
        root.connect("finished", &free);
    }
    let started = WeakGd::new(&root);
    parent.add_child_ex(&root).force_readable_name(true).done();
    started.in_tree().iter_mut().for_each(|root| root.set("emitting", &true.to_variant()));
}

impl DestructibleRecord {
    pub fn new(node: WeakGd<Node3D>) -> Self {
        let (config, state, checked) = Default::default();
        let health = Synced::new(&Property("health", || FULL_HEALTH));
        Self { health, registration: Registration::of(node), config, state, checked }
    }

    pub fn damage(&self, cx: TargetRef, amount: f64, position: Vec3) {
        let health = self.state.borrow().rules.health_after(self.health.get(), amount);
        let Some(health) = health else { return };
        self.health.set(health);
        self.sync(cx);
        if health > 0.0 {
            return;
        }
        let (id, target) = (cx.target.id, cx.target.node);
        target.in_tree().into_iter().for_each(|node| _ = wake_neighbours(node));
        cx.hub.session(|session| {
            session.invalidate_target(id);
            session.announce(id, DESTROYED, vec![Value::Vector(position)]);
        });
        apply_events(cx.hub);
        // Clients must get the event before the removal, whether we or a spawner send that.
        let hub = self.registration.get().map(|(hub, _)| Rc::downgrade(&hub)).unwrap_or_default();
        cx.hub.later(move || hub.upgrade().iter().for_each(|hub| send_packets(hub)));
        self.show_destroyed(cx, position);
        cx.hub.later(move || target.get().iter_mut().for_each(|target| target.queue_free()));
    }

    fn show_destroyed(&self, cx: TargetRef, position: Vec3) {
        if !self.state.borrow_mut().rules.destroy() {
            return;
        }
        let effect = self.config.borrow().destroy_effect.clone().filter(|_| self.node().is_alive());
        let parent = self.state.borrow().effect_parent;
        if let Some((effect, parent)) = effect.zip(parent) {
            cx.hub.later(move || show_effect(&effect, parent, position.to_engine()));
        }
        emit(cx.hub, self.node(), DESTROYED, vec![Argument::plain(position.to_engine())]);
    }

    fn on_impact(&self, cx: TargetRef, impact: Impact) {
        let (config, now) = (self.config.borrow().rules, cx.hub.moment().time);
        let damage = self.state.borrow_mut().rules.damage(config, impact.collision(), now);

        if let Some(damage) = damage.filter(|_| can_process(self)) {
            self.damage(cx, damage, impact.position);
        }
    }

    fn impacts_of(&self, body: &Gd<RigidBody3D>) -> Vec<Impact> {
        impacts_of(body, |body| self.state.borrow_mut().rules.collisions.record(body))
    }

    /// Takes the impacts of the bodies around a fixed target. Says whether any of them may move.
    fn watch_nearby_bodies(&self, cx: TargetRef) -> Option<bool> {
        let mut perimeter = take(&mut self.state.borrow_mut().perimeter);
        let bodies = perimeter.bodies(self)?;
        self.state.borrow_mut().perimeter = perimeter;
        let is_own = |impact: &Impact| {
            let owner = impact.collider.and_then(|node| cx.hub.any_target_of(node.get()?));
            owner.is_some_and(|owner| owner.id == cx.target.id)
        };
        for body in &bodies {
            for impact in self.impacts_of(body).into_iter().filter(is_own) {
                self.on_impact(cx, impact.dealt_by(body));
            }
        }
        Some(bodies.iter().any(is_live))
    }

    fn drop_perimeter(&self) {
        let perimeter = take(&mut self.state.borrow_mut().perimeter);
        drop(perimeter);
    }
}

impl Component for DestructibleRecord {
    mechanism_methods!(problem);

    fn enter(&self, cx: TargetRef) {
        self.health.enter(self, cx);
        let parent = cx.target.node.get().and_then(|node| node.get_parent());
        self.state.borrow_mut().effect_parent = parent.as_ref().map(WeakGd::new);
        self.state.borrow_mut().rules.shown_health.get_or_insert(self.health.get());
        self.node().get().into_iter().for_each(|mut node| node.set_notify_transform(true));
    }

    fn leave(&self, _cx: TargetRef) {
        self.drop_perimeter();
    }

    fn sync(&self, cx: TargetRef) {
        // The server has forgotten its values, which would read as the default health.
        if self.state.borrow().rules.destroyed {
            return;
        }
        self.health.sync(cx);
        let health = self.health.get();
        if cx.target.is_ready() && self.state.borrow_mut().rules.show_health(health) {
            emit(cx.hub, self.node(), "health_changed", vec![Argument::plain(health)]);
        }
        cx.hub.wake(cx.target.id);
    }

    fn follow_up(&self, cx: TargetRef, moment: Moment) -> bool {
        if moment.drawn || !cx.hub.is_server() {
            return cx.hub.is_server();
        }
        let own = cx.target.node.cast::<RigidBody3D>().in_tree();
        let impacts = own.iter().flat_map(|body| self.impacts_of(body));
        impacts.for_each(|impact| self.on_impact(cx, impact));
        let busy = match own.filter(|body| !body.is_freeze_enabled()) {
            Some(body) => {
                self.drop_perimeter();
                is_live(&body)
            }
            None => self.watch_nearby_bodies(cx).unwrap_or(false),
        };
        if !busy {
            self.state.borrow_mut().rules.collisions.forget_motion();
        }
        busy
    }

    fn notice(&self, cx: TargetRef, notice: &Notice) {
        match *notice {
            Notice::Hit(impact) => self.on_impact(cx, impact),
            Notice::Announced { name: DESTROYED, arguments: &[Value::Vector(position)] } => {
                self.show_destroyed(cx, position)
            }
            _ => {}
        }
    }

    fn allows(&self, _hand: &Hand, _attempt: Attempt) -> Result<(), Blocker> {
        Blocker::NotRunning.unless(!self.state.borrow().rules.destroyed)
    }
}
