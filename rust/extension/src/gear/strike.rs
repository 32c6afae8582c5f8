//! A `StrikeNode`'s record. The server finds the strikes.

use std::mem::take;

use godot::classes::Area3D;
use interaction_core::gear::strike::{
    EdgeHit, EdgeQuery, HandTiming, StrikeConfig, StrikeState, Swing,
};
use interaction_core::math::Frame;
use interaction_core::net::protocol::Value;
use interaction_core::scene::NodeId;

use super::record::{GearRecord, mechanism_methods};
use crate::explain::setup::{self, Need, Problem};
use crate::hands::palms::{latest_palm, palm};
use crate::items::ManipulationRecord;
use crate::prelude::*;
use crate::records::signals::{Argument, announce, emit, node_value};
use crate::records::{Component, Hand, Moment, Notice, TargetRef};
use crate::world::{Filter, Hit, Probe, Space, ancestors, is_soft, pose_of, velocity_at};

const STRUCK: &str = "struck";
const FELT: &str = "strike_felt";

type StrikeHit = EdgeHit<WeakGd<Node3D>>;

#[derive(Clone, Default)]
pub struct Config {
    pub rules: StrikeConfig,
    pub required_target_group: StringName,
    pub broadcast_events: bool,
}

#[derive(Default)]
pub struct State {
    rules: StrikeState<WeakGd<Node3D>, Rid>,
    timing: HandTiming,
    /// Where the item's ground was in the last tick.
    ground: Option<(NodeId, Pose)>,
    probe: Option<Rc<Probe>>,
}

pub type StrikeRecord = GearRecord<Config, State>;

pub fn problem(node: &Gd<Node3D>) -> Option<Problem> {
    setup::unmet(node, &[Need::Manipulation])
}

/// Emits `strike_felt` from this peer's hands on the item.
fn emit_felt(cx: TargetRef, speed: f32) {
    for hand in cx.holders() {
        if cx.hub.session(|session| session.is_local(hand.id)) {
            emit(cx.hub, hand.node, FELT, vec![Argument::plain(speed)]);
        }
    }
}

/// The world as one edge in one hand meets it.
struct EdgeWorld<'a> {
    cx: TargetRef<'a>,
    hand: &'a Hand,
    space: Space,
    probe: Rc<Probe>,
    config: Config,
    ground: Frame,
}

impl EdgeWorld<'_> {
    /// What a blow on this collider would strike, if anything.
    fn target(&self, hit: Hit) -> Option<WeakGd<Node3D>> {
        (!self.space.is_nodeless_area(&self.probe, hit)).then_some(())?;
        let (collider, hub) = (self.cx.hub.node_for(hit.collider)?.up::<Node>(), self.cx.hub);
        let owner = hub.any_target_of(collider.clone());
        // A hand that was placed straight in a level has the level as its pawn.
        let item = self.cx.target.node.get()?;
        let is_pawn =
            |pawn: &Gd<Node3D>| pawn.is_class("PhysicsBody3D") || !pawn.is_ancestor_of(&item);
        let pawn = self.hand.interactor.pawn().filter(is_pawn).map(|pawn| pawn.instance_id());
        let is_own = hub.carriers(collider.clone()).map(|node| node.instance_id()).any(|node| {
            Some(node) == pawn
                || hub.target_at(node).is_some_and(|item| hub.is_held_by_pawn_of(self.hand, &item))
        });
        let group = &self.config.required_target_group;
        let target = if !group.is_empty() {
            let member = ancestors(collider).find(|node| node.is_in_group(group));
            member.map(|node| WeakGd::new(&node).cast())
        } else {
            let solid = Some(collider).filter(|collider| !collider.is_a::<Area3D>());
            owner.map(|owner| owner.node).or(solid.map(|collider| WeakGd::new(&collider).cast()))
        };
        target.filter(|_| !is_own)
    }
}

impl EdgeQuery<WeakGd<Node3D>, Rid> for EdgeWorld<'_> {
    fn overlaps(&self, edge: [Vec3; 2]) -> Vec<(Rid, WeakGd<Node3D>)> {
        let StrikeConfig { edge_radius, collision_mask, .. } = self.config.rules;
        let hits = self.space.along(&self.probe, edge, edge_radius, collision_mask);
        hits.into_iter().filter_map(|hit| Some((hit.rid, self.target(hit)?))).collect()
    }

    fn sweep(&self, line: [Vec3; 2], skip: &[Rid]) -> Option<(Rid, Option<StrikeHit>)> {
        let StrikeConfig { edge_radius: radius, collision_mask: mask, .. } = self.config.rules;
        // The engine's sweep passes over what has moved onto its start.
        let filter = Filter { mask, except: skip };
        let hit = (self.space.nearest(&self.probe, line[0], radius, filter))
            .or_else(|| self.space.sweep(&self.probe, line, radius, filter))?;
        let struck = self.target(hit).map(|target| {
            let is_no_body =
                hit.collider.is_some_and(|node| node.is_a::<Area3D>()) || is_soft(hit.collider);
            let velocity = if is_no_body { Vec3::ZERO } else { velocity_at(hit.rid, hit.point) };
            // A static part of a ship has no velocity, and yet moves with the ship.
            let over_ground = velocity - self.ground.velocity_at(hit.point).linear;
            let velocity = if velocity == Vec3::ZERO { velocity } else { over_ground };
            EdgeHit { target, point: hit.point, normal: hit.normal, velocity }
        });
        Some((hit.rid, struck))
    }
}

impl StrikeRecord {
    /// When the hands were where they have the item now. Frames, ticks and packets differ in rate.
    fn pose_time(&self, cx: TargetRef, hands: &[Rc<Hand>], moment: Moment) -> Option<f64> {
        let primary = hands.first()?.id;
        cx.hub.session(|session| session.remote_pose_time(primary, moment.time)).or_else(|| {
            let palms = [0, 1].map(|index| {
                latest_palm(cx.hub, hands.get(index)?).map(|palm| (palm.pose, palm.adjustment))
            });
            Some(self.state.borrow_mut().timing.pose_time(palms, moment.time))
        })
    }

    /// Sweeps the edge to where it is now. None if it is not being swung.
    fn follow(&self, cx: TargetRef, moment: Moment) -> Option<()> {
        let item = ManipulationRecord::of(cx.target).filter(|item| item.is_wielded(moment))?;
        let node = self.node().in_tree().filter(|node| node.can_process())?;
        let (holders, pulled, now) = (cx.holders(), item.is_pulled(), moment.time);
        let tracked =
            cx.hub.session(|session| holders.iter().all(|hand| session.is_tracked(hand.id)));
        self.state.borrow_mut().timing.is_steady(tracked, now).then_some(())?;
        let time = if pulled { now } else { self.pose_time(cx, &holders, moment)? };
        if moment.drawn {
            return Some(());
        }
        let (hand, pose) = (holders.first()?, pose_of(&node)?);
        let teleports = palm(cx.hub, hand, moment)?.teleports;
        let ground = item.item(|item| item.ground().map(|ground| (ground.node, ground.frame.pose)));
        let before = std::mem::replace(&mut self.state.borrow_mut().ground, ground);
        if let Some(((_, then), (_, now))) =
            before.zip(ground).filter(|(then, now)| then.0 == now.0)
        {
            self.state.borrow_mut().rules.carry(now * then.inverse());
        }
        let stroke = self.state.borrow_mut().rules.record(time, pose, teleports);
        let Some(stroke) = stroke else { return Some(()) };

        let (space, config) = (Space::of(&node)?, self.config.borrow().clone());
        let scaled =
            |end: Vec3| Pose::at(node.to_global(end.to_engine()).to_core()).relative_to(pose);
        let edge = config.rules.edge.map(|end| scaled(end).position);
        let rules = StrikeConfig { edge, ..config.rules };
        let probe = self.state.borrow_mut().probe.get_or_insert_default().clone();
        let world = EdgeWorld { cx, hand, space, probe, config, ground: item.frame() };
        // The queries ask other records, so the state is not borrowed meanwhile.
        let mut state = take(&mut self.state.borrow_mut().rules);
        let strikes = state.strikes(rules, stroke, pulled, now, &world);
        self.state.borrow_mut().rules = state;
        for (hit, speed) in strikes {
            self.strike(cx, node.get_name(), hit, speed);
        }
        Some(())
    }

    /// The event starts with this node's name, to tell it from the item's other edges.
    fn strike(&self, cx: TargetRef, name: StringName, hit: StrikeHit, speed: f32) {
        let values = [
            Value::Text(name.to_string()),
            node_value(cx.hub, Some(hit.target)),
            Value::Vector(hit.point),
            Value::Vector(hit.normal),
            Value::Float(speed),
        ];
        if self.config.borrow().broadcast_events {
            announce(cx, STRUCK, &values);
        }
        self.show(cx, &values);
        if cx.holders().iter().any(|hand| !cx.hub.session(|session| session.is_local(hand.id))) {
            let felt = vec![values[0].clone(), Value::Float(speed)];
            cx.hub.session(|session| session.announce(cx.target.id, FELT, felt));
        }
        emit_felt(cx, speed);
    }

    fn is_named(&self, name: &str) -> bool {
        self.node().get().is_some_and(|node| node.get_name() == name)
    }

    fn show(&self, cx: TargetRef, values: &[Value]) {
        use Value::{Float, Text, Vector};
        let [Text(name), target, Vector(position), Vector(normal), Float(speed)] = values else {
            return;
        };
        if !self.is_named(name) {
            return;
        }
        let hit: VarDictionary =
            vdict! { "position" => position.to_engine(), "normal" => normal.to_engine() };
        let (node, target, speed) = (self.node(), Argument::from_value(cx.hub, target), *speed);
        // The handler of an earlier strike may free this one's target.
        cx.hub.later(move || {
            let target = target.into_variant();
            if let Some(mut node) = node.get().filter(|_| !target.is_nil()) {
                node.emit_signal(STRUCK, vslice![target, hit, speed]);
            }
        });
    }
}

impl Component for StrikeRecord {
    mechanism_methods!(problem);

    /// A held item is awake anyway.
    fn follow_up(&self, cx: TargetRef, moment: Moment) -> bool {
        if cx.hub.is_server() && self.follow(cx, moment).is_none() {
            self.state.borrow_mut().rules = StrikeState::default();
        }
        false
    }

    fn notice(&self, cx: TargetRef, notice: &Notice) {
        match *notice {
            // The item may jump to the hand that has it now.
            Notice::GripStarted { .. } | Notice::GripEnded { .. } => {
                self.state.borrow_mut().rules.swing = Swing::default()
            }
            Notice::Announced { name: STRUCK, arguments } => self.show(cx, arguments),
            Notice::Announced {
                name: FELT,
                arguments: &[Value::Text(ref name), Value::Float(speed)],
            } if self.is_named(name) => emit_felt(cx, speed),
            _ => {}
        }
    }
}
