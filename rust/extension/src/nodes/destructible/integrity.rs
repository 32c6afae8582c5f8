//! A `DestructibleNode`'s part in the hub.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use glam::Vec3;
use godot::classes::RigidBody3D;
use godot::prelude::*;
use interaction_core::math::impact_damage;
use interaction_core::net::protocol::Value;
use interaction_core::scene::TargetId;

use super::DestructibleNode;
use super::perimeter::InteractionPerimeter;
use crate::engine::convert::ToEngine;
use crate::engine::weak::WeakGd;
use crate::hub::{Attempt, Blocker, Component, Hand, Moment, Notice, Seat, Site};
use crate::nodes::setup::{self, Checked, Need, Problem};
use crate::nodes::signals::{Argument, emit};
use crate::nodes::synced::Synced;
use crate::nodes::watcher::Watcher;
use crate::world::{Collisions, Impact, is_live, wake_neighbours};

const DESTROYED: &str = "destroyed";
const FULL_HEALTH: f32 = 50.0;

pub struct Integrity {
    pub health: Synced<f32>,
    node: WeakGd<Node3D>,
    seat: Seat<TargetId>,
    /// What `health_changed` last reported.
    shown_health: Cell<Option<f32>>,
    destroyed: Cell<bool>,
    /// A spawner may have taken the target out of the tree by the time that its end is known.
    home: Cell<Option<WeakGd<Node>>>,
    collisions: Collisions,
    perimeter: Cell<Option<WeakGd<InteractionPerimeter>>>,
    /// On the bodies that rest within the perimeter. Physics does not say when code wakes one.
    sleepers: RefCell<HashMap<InstanceId, Watcher>>,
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
        // Its own script may look where it is as it enters the tree.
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

impl Integrity {
    pub fn new(node: WeakGd<Node3D>) -> Self {
        Self {
            health: Synced::new("health", FULL_HEALTH),
            node,
            seat: Seat::default(),
            shown_health: Cell::default(),
            destroyed: Cell::default(),
            home: Cell::default(),
            collisions: Collisions::default(),
            perimeter: Cell::default(),
            sleepers: RefCell::default(),
            checked: Checked::default(),
        }
    }

    pub fn damage(&self, site: Site, amount: f64, position: Vec3) {
        if self.destroyed.get() || amount == 0.0 {
            return;
        }
        self.health.set((f64::from(self.health.get()) - amount).max(0.0) as f32);
        self.sync(site);
        if self.health.get() > 0.0 {
            return;
        }
        let (id, target) = (site.target.id, site.target.node);
        target.in_tree().into_iter().for_each(wake_neighbours);
        site.hub.session(|session| {
            session.invalidate_target(id);
            session.announce(id, DESTROYED, vec![Value::Vector(position)]);
        });
        site.hub.apply_events();
        // Clients must hear of it before they hear that it is gone, from us or from a spawner.
        let hub = self.seat.get().map(|(hub, _)| Rc::downgrade(&hub)).unwrap_or_default();
        site.hub.later(move || hub.upgrade().iter().for_each(|hub| hub.send_packets()));
        self.show_end(site, position);
        site.hub.later(move || target.get().iter_mut().for_each(|target| target.queue_free()));
    }

    fn show_end(&self, site: Site, position: Vec3) {
        if self.destroyed.replace(true) {
            return;
        }
        let effect = self.node.read(|own: &DestructibleNode| own.destroy_effect.clone()).flatten();
        if let Some((effect, parent)) = effect.zip(self.home.get()) {
            site.hub.later(move || show_effect(&effect, parent, position.to_engine()));
        }
        emit(site.hub, self.node, DESTROYED, vec![Argument::plain(position.to_engine())]);
    }

    fn suffer(&self, site: Site, impact: Impact) {
        let runs = self.node.in_tree().is_some_and(|node| node.can_process());
        let damage = self.node.read(|own: &DestructibleNode| {
            impact_damage(impact.impulse, own.damage_per_impulse, own.minimum_impact_damage)
        });
        // A light touch must not use up the contact that a hard blow follows.
        if let Some(damage) = damage
            .flatten()
            .filter(|_| self.collisions.is_new(&impact, site.hub.moment().time) && runs)
        {
            self.damage(site, damage, impact.position);
        }
    }

    /// Looks at the contacts of the bodies around it. Says whether any of them may move.
    fn watch_visitors(&self, site: Site) -> Option<bool> {
        let perimeter = self.perimeter.get().and_then(WeakGd::get).or_else(|| {
            let (hub, id) = self.seat.get()?;
            let built = InteractionPerimeter::around(
                &site.target.node.in_tree()?,
                &mut self.node.in_tree()?,
                &hub,
                id,
            )?;
            self.perimeter.set(Some(WeakGd::new(&built)));
            Some(built)
        })?;
        let mut visitors = InteractionPerimeter::visitors(&perimeter);
        visitors.retain(|body| body.instance_id() != site.target.node.id());
        let ((hub, id), mut known) = (self.seat.get()?, self.sleepers.take());
        let sleepers =
            visitors.iter().filter(|body| !is_live(body) && body.is_inside_tree()).map(|body| {
                let watcher = known.remove(&body.instance_id());
                (
                    body.instance_id(),
                    watcher.unwrap_or_else(|| Watcher::of(&mut body.clone().upcast(), &hub, id)),
                )
            });
        self.sleepers.replace(sleepers.collect());
        let is_own = |impact: &Impact| {
            let owner =
                impact.collider.and_then(WeakGd::get).and_then(|node| site.hub.any_target_of(node));
            owner.is_some_and(|owner| owner.id == site.target.id)
        };
        for body in &visitors {
            for impact in self.collisions.of(body).into_iter().filter(is_own) {
                self.suffer(site, impact.dealt_by(body));
            }
        }
        Some(visitors.iter().any(is_live))
    }

    fn drop_perimeter(&self) {
        self.sleepers.take();
        self.perimeter.take().and_then(WeakGd::get).iter_mut().for_each(|area| area.queue_free());
    }
}

impl Component for Integrity {
    fn node(&self) -> WeakGd<Node3D> {
        self.node
    }

    fn seat(&self) -> &Seat<TargetId> {
        &self.seat
    }

    fn is_tangible(&self) -> bool {
        false
    }

    fn enter(&self, site: Site) {
        self.health.enter(self, site, &FULL_HEALTH);
        self.home.set(
            site.target.node.get().and_then(|node| node.get_parent()).as_ref().map(WeakGd::new),
        );

        self.shown_health.set(self.shown_health.get().or(Some(self.health.get())));
        self.node.get().into_iter().for_each(|mut node| node.set_notify_transform(true));
    }

    fn arrive(&self, _site: Site) {
        self.checked.once(self.node, problem);
    }

    fn leave(&self, _site: Site) {
        self.drop_perimeter();
    }

    fn sync(&self, site: Site) {
        self.health.sync(site);
        let health = self.health.get();
        if site.target.is_greeted() && self.shown_health.replace(Some(health)) != Some(health) {
            emit(site.hub, self.node, "health_changed", vec![Argument::plain(health)]);
        }
        site.hub.wake(site.target.id);
    }

    fn follow_up(&self, site: Site, moment: Moment) -> bool {
        if moment.drawn || !site.hub.is_server() {
            return site.hub.is_server();
        }
        let own = site.target.node.cast::<RigidBody3D>().in_tree();
        let impacts = own.iter().flat_map(|body| self.collisions.of(body));
        impacts.for_each(|impact| self.suffer(site, impact));
        let busy = match own.filter(|body| !body.is_freeze_enabled()) {
            Some(body) => {
                self.drop_perimeter();
                is_live(&body)
            }
            None => self.watch_visitors(site).unwrap_or(false),
        };
        if !busy {
            self.collisions.rest();
        }
        busy
    }

    fn notice(&self, site: Site, notice: &Notice) {
        match *notice {
            Notice::Hit(impact) => self.suffer(site, impact),
            Notice::Announced { name: DESTROYED, arguments: &[Value::Vector(position)] } => {
                self.show_end(site, position)
            }
            _ => {}
        }
    }

    fn allows(&self, _hand: &Hand, _deed: Attempt) -> Result<(), Blocker> {
        Blocker::NotRunning.unless(!self.destroyed.get())
    }
}
