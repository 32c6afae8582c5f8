//! An `ImpactNode`'s record. The server measures the impacts, and every peer plays their sound.

use godot::classes::node::InternalMode;
use godot::classes::{AudioStream, AudioStreamPlayer3D, RigidBody3D};
use interaction_core::gear::impact::{ImpactConfig, ImpactState};
use interaction_core::net::protocol::Value;

use super::record::{GearRecord, can_process, mechanism_methods};
use crate::explain::setup::{self, Need, Problem};
use crate::prelude::*;
use crate::records::signals::{Events, node_value};
use crate::records::{Component, Moment, Notice, TargetRef};
use crate::world::{Impact, impacts_of, is_live};

/// Announced whether or not the node broadcasts its signals.
const SOUND: &str = "hit_sound";
const VOICES: i32 = 4;

#[derive(Clone, Default)]
pub struct Config {
    pub rules: ImpactConfig,
    pub hit_sound: Option<Gd<AudioStream>>,
    pub damage_type: StringName,
    pub broadcast_events: bool,
}

#[derive(Default)]
pub struct State {
    rules: ImpactState,
    instigator: Option<WeakGd<Node3D>>,
    player: Option<WeakGd<AudioStreamPlayer3D>>,
}

pub type ImpactRecord = GearRecord<Config, State>;

pub fn problem(node: &Gd<Node3D>) -> Option<Problem> {
    setup::unmet(node, &[Need::RigidBody])
}

/// Notifies what `body` has hit, which physics may not tell of the collision.
pub fn notify_other_body(cx: TargetRef, body: &Gd<RigidBody3D>, impact: Impact) {
    if let Some(other) = impact.collider.and_then(|node| cx.hub.any_target_of(node.get()?)) {
        cx.with(&other).notify(&Notice::Hit(impact.dealt_by(body)));
    }
}

impl ImpactRecord {
    pub fn instigator(&self) -> Option<WeakGd<Node3D>> {
        self.state.borrow().instigator
    }

    fn on_impact(&self, cx: TargetRef, impact: Impact) {
        let now = cx.hub.moment().time;
        let is_new = self.state.borrow_mut().rules.collisions.is_new(impact.collision(), now);

        if !is_new || !can_process(self) || !cx.holders().is_empty() {
            return;
        }
        let (body, config) = (
            node_value(cx.hub, cx.hub.node_for(impact.collider).as_ref().map(WeakGd::new)),
            self.config.borrow().clone(),
        );
        if self.state.borrow_mut().rules.try_sound(config.rules, impact.impulse, now) {
            cx.hub.session(|session| session.announce(cx.target.id, SOUND, Vec::new()));
            self.play();
        }
        let values = [body.clone(), Value::Float(impact.impulse), Value::Vector(impact.position)];
        self.raise(cx, "impacted", &values);
        if let Some(amount) = config.rules.damage(impact.impulse) {
            let kind = Value::Text(config.damage_type.to_string());
            let instigator = node_value(cx.hub, self.instigator());
            self.raise(cx, "damage_dealt", &[body, Value::Float(amount as f32), kind, instigator]);
        }
    }

    fn play(&self) -> Option<()> {
        let (mut node, sound) = (self.node().in_tree()?, self.config.borrow().hit_sound.clone()?);
        let player = self.state.borrow().player;
        let mut player = player.and_then(WeakGd::get).unwrap_or_else(|| {
            let mut player = AudioStreamPlayer3D::new_alloc();
            player.set_name("HitSound");
            player.set_max_polyphony(VOICES);
            self.state.borrow_mut().player = Some(WeakGd::new(&player));
            node.add_child_ex(&player).internal(InternalMode::BACK).done();
            player
        });
        if player.get_stream().as_ref() != Some(&sound) {
            player.set_stream(&sound);
        }
        player.is_inside_tree().then(|| player.play())
    }
}

impl Component for ImpactRecord {
    mechanism_methods!();

    fn enter(&self, _cx: TargetRef) {
        self.node().get().into_iter().for_each(|mut node| node.set_notify_transform(true));
    }

    fn arrive(&self, cx: TargetRef) {
        self.checked.once(self.node(), problem);
        cx.hub.wake(cx.target.id);
    }

    fn follow_up(&self, cx: TargetRef, moment: Moment) -> bool {
        let Some(body) = cx.target.node.cast().in_tree().filter(|_| cx.hub.is_server()) else {
            return false;
        };
        if moment.drawn {
            return true;
        }
        let record = |body| self.state.borrow_mut().rules.collisions.record(body);
        for impact in impacts_of(&body, record) {
            self.on_impact(cx, impact);
            notify_other_body(cx, &body, impact);
        }
        is_live(&body)
    }

    fn notice(&self, cx: TargetRef, notice: &Notice) {
        match *notice {
            Notice::GripStarted { hand, .. } | Notice::GripEnded { hand, .. } => {
                let pawn = cx.hub.hand(hand).and_then(|hand| hand.interactor.pawn());
                let instigator = pawn.as_ref().map(WeakGd::new).or(self.instigator());
                self.state.borrow_mut().instigator = instigator;
            }
            Notice::Hit(impact) => self.on_impact(cx, impact),
            Notice::Announced { name: SOUND, .. } => drop(self.play()),
            Notice::Announced { name, arguments } => self.raise(cx, name, arguments),
            _ => {}
        }
    }
}

impl Events for ImpactRecord {
    const NAMES: &[&str] = &["impacted", "damage_dealt"];

    fn broadcasts(&self) -> bool {
        self.config.borrow().broadcast_events
    }
}
