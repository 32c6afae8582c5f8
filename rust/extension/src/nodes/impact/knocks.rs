//! An `ImpactNode`'s part in the hub.

use std::cell::Cell;

use godot::classes::{AudioStreamPlayer3D, RigidBody3D};
use godot::prelude::*;
use interaction_core::net::protocol::Value;
use interaction_core::scene::TargetId;

use super::ImpactNode;
use crate::engine::weak::WeakGd;
use crate::hub::{Component, Moment, Notice, Seat, Site};
use crate::nodes::setup::{self, Checked, Need, Problem};
use crate::nodes::signals::{Events, node_value};
use crate::world::{Collisions, Impact, is_live};

/// Announced whether or not the node broadcasts its signals.
const SOUND: &str = "hit_sound";
const VOICES: i32 = 4;

pub struct Knocks {
    pub instigator: Cell<Option<WeakGd<Node3D>>>,
    node: WeakGd<Node3D>,
    seat: Seat<TargetId>,
    collisions: Collisions,
    last_sound: Cell<f64>,
    player: Cell<Option<WeakGd<AudioStreamPlayer3D>>>,
    checked: Checked,
}

pub fn problem(node: &Gd<Node3D>) -> Option<Problem> {
    setup::unmet(node, &[Need::RigidBody])
}

/// Tells what `body` has hit, which may not be able to see that for itself.
pub fn tell_victim(site: Site, body: &Gd<RigidBody3D>, impact: Impact) {
    if let Some(victim) =
        impact.collider.and_then(WeakGd::get).and_then(|node| site.hub.any_target_of(node))
    {
        Site { target: &victim, ..site }.notify(&Notice::Hit(impact.dealt_by(body)));
    }
}

impl Knocks {
    pub fn new(node: WeakGd<Node3D>) -> Self {
        Self {
            instigator: Cell::default(),
            node,
            seat: Seat::default(),
            collisions: Collisions::default(),
            last_sound: Cell::new(f64::MIN),
            player: Cell::default(),
            checked: Checked::default(),
        }
    }

    fn report(&self, site: Site, impact: Impact) {
        let now = site.hub.moment().time;
        let runs = self.node.in_tree().is_some_and(|node| node.can_process());
        if !self.collisions.is_new(&impact, now) || !runs || !site.holders().is_empty() {
            return;
        }
        let (body, impulse) = (node_value(site.hub, impact.collider), f64::from(impact.impulse));
        let Some((sounds, damage)) = self.node.read(|own: &ImpactNode| {
            let sounds = own.hit_sound.is_some()
                && impulse >= own.hit_sound_minimum_impulse
                && now - self.last_sound.get() >= own.hit_sound_cooldown;
            let damages = own.apply_impact_damage && impulse >= own.minimum_damage_impulse;
            (
                sounds,
                damages.then(|| (impulse * own.damage_per_impulse, own.damage_type.to_string())),
            )
        }) else {
            return;
        };

        if sounds {
            self.last_sound.set(now);
            site.hub.session(|session| session.announce(site.target.id, SOUND, Vec::new()));
            self.play();
        }
        self.raise(
            site,
            "impacted",
            &[body.clone(), Value::Float(impact.impulse), Value::Vector(impact.position)],
        );
        if let Some((amount, kind)) = damage {
            let instigator = node_value(site.hub, self.instigator.get());
            self.raise(
                site,
                "damage_dealt",
                &[body, Value::Float(amount as f32), Value::Text(kind), instigator],
            );
        }
    }

    fn play(&self) -> Option<()> {
        let (mut node, sound) =
            (self.node.in_tree()?, self.node.read(|own: &ImpactNode| own.hit_sound.clone())??);
        let mut player = self.player.get().and_then(WeakGd::get).unwrap_or_else(|| {
            let mut player = AudioStreamPlayer3D::new_alloc();
            player.set_name("HitSound");
            player.set_max_polyphony(VOICES);
            self.player.set(Some(WeakGd::new(&player)));
            node.add_child(&player);
            player
        });
        if player.get_stream().as_ref() != Some(&sound) {
            player.set_stream(&sound);
        }
        player.is_inside_tree().then(|| player.play())
    }
}

impl Component for Knocks {
    fn node(&self) -> WeakGd<Node3D> {
        self.node
    }

    fn seat(&self) -> &Seat<TargetId> {
        &self.seat
    }

    fn is_tangible(&self) -> bool {
        false
    }

    fn enter(&self, _site: Site) {
        self.node.get().into_iter().for_each(|mut node| node.set_notify_transform(true));
    }

    fn arrive(&self, site: Site) {
        self.checked.once(self.node, problem);
        site.hub.wake(site.target.id);
    }

    fn follow_up(&self, site: Site, moment: Moment) -> bool {
        let Some(body) = site.target.node.cast().in_tree().filter(|_| site.hub.is_server()) else {
            return false;
        };
        if moment.drawn {
            return true;
        }
        for impact in self.collisions.of(&body) {
            self.report(site, impact);
            tell_victim(site, &body, impact);
        }
        is_live(&body)
    }

    fn notice(&self, site: Site, notice: &Notice) {
        match *notice {
            Notice::GripStarted { hand, .. } | Notice::GripEnded { hand, .. } => {
                let pawn = site.hub.hand(hand).and_then(|hand| hand.interactor.pawn());
                self.instigator.set(pawn.as_ref().map(WeakGd::new).or(self.instigator.get()));
            }
            Notice::Hit(impact) => self.report(site, impact),
            Notice::Announced { name: SOUND, .. } => drop(self.play()),
            Notice::Announced { name, arguments } => self.raise(site, name, arguments),
            _ => {}
        }
    }
}

impl Events for Knocks {
    const NAMES: &[&str] = &["impacted", "damage_dealt"];

    fn emitter(&self) -> WeakGd<Node3D> {
        self.node
    }

    fn broadcasts(&self) -> bool {
        self.node.read(|node: &ImpactNode| node.broadcast_events).unwrap_or(false)
    }
}
