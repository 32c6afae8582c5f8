//! A `StrikeNode`'s part in the hub. The server sweeps the edge from each pose to the next.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use glam::Vec3;
use godot::classes::Area3D;
use godot::prelude::*;
use interaction_core::math::{Adjustment, Episodes, Pose, Stroke, Swing, edge_points};
use interaction_core::net::protocol::Value;
use interaction_core::scene::TargetId;

use super::StrikeNode;
use crate::engine::casts::Cast;
use crate::engine::convert::{ToCore, ToEngine};
use crate::engine::weak::WeakGd;
use crate::hub::{Component, Hand, Moment, Notice, Seat, Site};
use crate::nodes::manipulation::Manipulable;
use crate::nodes::setup::{self, Checked, Need, Problem};
use crate::nodes::signals::{Argument, emit, node_value};
use crate::world::{Hit, Probe, Space, ancestors, pose_of, velocity_at};

const STRUCK: &str = "struck";
const FELT: &str = "strike_felt";
/// The most colliders that one point of the edge meets in one stroke.
const MAX_HITS: usize = 16;
/// A hand that is found again jumps, and a remote one is shown doing so this much later at most.
const REGAIN_TIME: f64 = 0.2;

type Palms = [Option<(Pose, Adjustment)>; 2];

pub struct Blade {
    node: WeakGd<Node3D>,
    seat: Seat<TargetId>,
    wield: RefCell<Wield>,
    /// The palms of this peer's hands, and when they were first seen there.
    moved: Cell<Option<(Palms, f64)>>,
    /// When a hand was last without tracking.
    lost: Cell<f64>,
    probe: OnceCell<Probe>,
    checked: Checked,
}

/// What it remembers while it is held.
#[derive(Default)]
struct Wield {
    swing: Swing,
    last_stroke: Option<Stroke>,
    teleports: u8,
    episodes: Episodes<WeakGd<Node3D>>,
    /// The colliders that the edge was in after the last stroke.
    touching: Vec<Rid>,
}

pub fn problem(node: &Gd<Node3D>) -> Option<Problem> {
    setup::unmet(node, &[Need::Manipulation])
}

/// Has this peer's hands on the item feel a blow.
fn jolt(site: Site, speed: f32) {
    for hand in site.holders() {
        if site.hub.session(|session| session.is_local(hand.id)) {
            emit(site.hub, hand.node, FELT, vec![Argument::plain(speed)]);
        }
    }
}

/// Where a point of the edge met something in a stroke.
struct Contact {
    target: WeakGd<Node3D>,
    hit: Hit,
    point: Vec3,
    fraction: f32,
}

/// One stroke of the edge through the world.
struct Cut<'a> {
    site: Site<'a>,
    hand: &'a Hand,
    space: Space,
    probe: &'a Probe,
    stroke: Stroke,
    /// In the blade's pose, with its scale applied.
    edge: [Vec3; 2],
    radius: f32,
    mask: u32,
    group: StringName,
}

impl Cut<'_> {
    /// What a blow on this collider would strike, if anything.
    fn target(&self, hit: Hit) -> Option<WeakGd<Node3D>> {
        let (collider, hub) = (hit.collider?.get()?, self.site.hub);
        let owner = hub.any_target_of(collider.clone());
        // A hand that was placed straight in a level has the level as its pawn.
        let item = self.site.target.node.get()?;
        let pawn = self
            .hand
            .interactor
            .pawn()
            .filter(|pawn| pawn.is_class("PhysicsBody3D") || !pawn.is_ancestor_of(&item));
        let pawn = pawn.map(|pawn| pawn.instance_id());
        let is_own = hub.carriers(collider.clone()).map(|node| node.instance_id()).any(|node| {
            Some(node) == pawn
                || hub.target_at(node).is_some_and(|item| hub.is_held_by_pawn_of(self.hand, &item))
        });
        let target = if !self.group.is_empty() {
            ancestors(collider)
                .find(|node| node.is_in_group(&self.group))
                .map(|node| WeakGd::new(&node).cast())
        } else {
            let solid = Some(collider).filter(|collider| !collider.is_a::<Area3D>());
            owner.map(|owner| owner.node).or(solid.map(|collider| WeakGd::new(&collider).cast()))
        };
        target.filter(|_| !is_own)
    }

    /// What the edge is in at the end of the stroke.
    fn overlaps(&self) -> impl Iterator<Item = (Rid, WeakGd<Node3D>)> {
        let hits = self.space.along(
            self.probe,
            self.edge.map(|end| self.stroke.to * end),
            self.radius,
            self.mask,
        );
        hits.into_iter().filter_map(|hit| Some((hit.rid, self.target(hit)?)))
    }

    /// Earliest first.
    fn contacts(&self, mut skip: Vec<Rid>) -> Vec<Contact> {
        let (space, probe, mut contacts) = (self.space, self.probe, Vec::new());
        for point in edge_points(self.edge, self.radius) {
            let (line, ignored) = ([self.stroke.from * point, self.stroke.to * point], skip.len());
            let mut met = Vec::new();
            for _ in 0..MAX_HITS {
                // A sweep passes over what has moved onto its start.
                let Some(hit) = (space.nearest(probe, line[0], self.radius, self.mask, &skip))
                    .or_else(|| space.sweep(probe, line, self.radius, self.mask, &skip))
                else {
                    break;
                };
                skip.push(hit.rid);
                let (way, centre) = (line[1] - line[0], hit.point + hit.normal * self.radius);
                let fraction =
                    ((centre - line[0]).dot(way) / way.length_squared().max(1e-12)).clamp(0.0, 1.0);
                if let Some(target) = self.target(hit) {
                    met.push(hit.rid);
                    contacts.push(Contact { target, hit, point, fraction });
                }
            }
            // The next point may meet the same targets sooner.
            skip.extract_if(ignored.., |rid| met.contains(rid)).for_each(drop);
        }
        contacts.sort_by(|a, b| a.fraction.total_cmp(&b.fraction));
        contacts
    }
}

impl Blade {
    pub fn new(node: WeakGd<Node3D>) -> Self {
        Self {
            node,
            seat: Seat::default(),
            wield: RefCell::default(),
            moved: Cell::default(),
            lost: Cell::new(f64::MIN),
            probe: OnceCell::new(),
            checked: Checked::default(),
        }
    }

    /// When the hands were where they have the item now. Frames, ticks and packets each have their own beat.
    fn pose_time(&self, site: Site, hands: &[Rc<Hand>], moment: Moment) -> Option<f64> {
        let primary = hands.first()?.id;
        site.hub.session(|session| session.remote_pose_time(primary, moment.time)).or_else(|| {
            let palms = [0, 1].map(|index| {
                site.hub.latest_palm(hands.get(index)?).map(|palm| (palm.pose, palm.adjustment))
            });
            let moved = self
                .moved
                .get()
                .filter(|&(known, _)| known == palms)
                .unwrap_or((palms, moment.time));
            self.moved.set(Some(moved));
            Some(moved.1)
        })
    }

    fn follow(&self, site: Site, moment: Moment) -> Option<()> {
        let item = Manipulable::of(site.target).filter(|item| item.is_wielded(moment))?;
        let (node, holders) =
            (self.node.in_tree().filter(|node| node.can_process())?, site.holders());
        if holders.iter().any(|hand| !site.hub.session(|session| session.is_tracked(hand.id))) {
            self.lost.set(moment.time);
        }
        (moment.time - self.lost.get() > REGAIN_TIME).then_some(())?;
        let time =
            if item.is_pulled() { moment.time } else { self.pose_time(site, &holders, moment)? };
        if moment.drawn {
            return Some(());
        }
        let (hand, pose) = (holders.first()?, pose_of(&node)?);
        let teleports = site.hub.palm(hand, moment)?.teleports;
        let mut wield = self.wield.take();
        if wield.teleports != teleports {
            wield = Wield { teleports, ..Wield::default() };
        }
        if let Some(stroke) = wield.swing.record(time, pose) {
            let within = |end| Pose::at(node.to_global(end).to_core()).relative_to(pose).position;
            let (cut, minimum) = self.node.read(|own: &StrikeNode| {
                let cut = Cut {
                    site,
                    hand,
                    space: Space::of(&node)?,
                    probe: self.probe.get_or_init(Probe::default),
                    stroke,
                    edge: [own.edge_start, own.edge_end].map(within),
                    radius: own.edge_radius as f32,
                    mask: own.collision_mask as u32,
                    group: own.required_target_group.clone(),
                };
                Some((cut, own.minimum_speed as f32))
            })??;
            // A wall brakes a physics item in the very step in which the edge gets there.
            let unbraked = wield.last_stroke.replace(stroke).filter(|_| item.is_pulled());
            self.cut(&cut, &mut wield, minimum, unbraked, moment.time);
        }
        self.wield.replace(wield);
        Some(())
    }

    fn cut(&self, cut: &Cut, wield: &mut Wield, minimum: f32, unbraked: Option<Stroke>, now: f64) {
        let velocity = |point, fraction| {
            let own = cut.stroke.velocity(point, fraction);
            unbraked
                .map(|earlier| earlier.velocity(point, 1.0))
                .filter(|earlier| earlier.length() > own.length())
                .unwrap_or(own)
        };
        let ends = cut.edge.map(|end| velocity(end, 1.0));
        let is_fast = ends.iter().any(|end| end.length() >= minimum);
        let overlaps: Vec<_> = cut.overlaps().collect();
        let Wield { episodes, touching, .. } = wield;
        // It may have rested in something for a long time.
        for &(_, target) in overlaps.iter().filter(|(rid, _)| !is_fast || touching.contains(rid)) {
            episodes.touch(target, now);
        }
        episodes.expire(now, ends[0] + ends[1]);
        let contacts = if is_fast { cut.contacts(touching.clone()) } else { Vec::new() };
        for Contact { target, hit, point, fraction } in contacts {
            let own = velocity(point, fraction);
            let is_area =
                hit.collider.is_some_and(|collider| collider.cast::<Area3D>().get().is_some());
            let other = if is_area { Vec3::ZERO } else { velocity_at(hit.rid, hit.point) };
            let speed = (other - own).dot(hit.normal);
            if episodes.touch(target, now) && speed >= minimum && own.dot(hit.normal) < 0.0 {
                episodes.follow_through(target, ends[0] + ends[1], now);
                self.strike(cut.site, target, hit, speed);
            }
        }
        *touching = overlaps
            .into_iter()
            .filter(|&(_, target)| episodes.has(target))
            .map(|(rid, _)| rid)
            .collect();
    }

    /// The event starts with this node's name, to tell it from the item's other edges.
    fn strike(&self, site: Site, target: WeakGd<Node3D>, hit: Hit, speed: f32) {
        let Some((name, broadcasts)) =
            self.node.read(|own: &StrikeNode| (own.base().get_name(), own.broadcast_events))
        else {
            return;
        };
        let values = [
            Value::Text(name.to_string()),
            node_value(site.hub, Some(target)),
            Value::Vector(hit.point),
            Value::Vector(hit.normal),
            Value::Float(speed),
        ];
        if broadcasts {
            site.hub.session(|session| session.announce(site.target.id, STRUCK, values.to_vec()));
        }
        self.show(site, &values);
        let holders = site.holders();
        site.hub.session(|session| {
            if holders.iter().any(|hand| !session.is_local(hand.id)) {
                session.announce(
                    site.target.id,
                    FELT,
                    vec![values[0].clone(), Value::Float(speed)],
                );
            }
        });
        jolt(site, speed);
    }

    fn is_named(&self, name: &str) -> bool {
        self.node.get().is_some_and(|node| node.get_name() == name)
    }

    fn show(&self, site: Site, values: &[Value]) {
        if let [
            Value::Text(name),
            target,
            Value::Vector(position),
            Value::Vector(normal),
            Value::Float(speed),
        ] = values
            && self.is_named(name)
        {
            let hit: VarDictionary =
                vdict! { "position" => position.to_engine(), "normal" => normal.to_engine() };
            let (node, target, speed) = (self.node, Argument::from_value(site.hub, target), *speed);
            // The handler of an earlier strike may free this one's target.
            site.hub.later(move || {
                let target = target.into_variant();
                if let Some(mut node) = node.get().filter(|_| !target.is_nil()) {
                    node.emit_signal(STRUCK, vslice![target, hit, speed]);
                }
            });
        }
    }
}

impl Component for Blade {
    fn node(&self) -> WeakGd<Node3D> {
        self.node
    }

    fn seat(&self) -> &Seat<TargetId> {
        &self.seat
    }

    fn is_tangible(&self) -> bool {
        false
    }

    fn arrive(&self, _site: Site) {
        self.checked.once(self.node, problem);
    }

    /// A held item is awake anyway.
    fn follow_up(&self, site: Site, moment: Moment) -> bool {
        if site.hub.is_server() && self.follow(site, moment).is_none() {
            self.wield.take();
        }
        false
    }

    fn notice(&self, site: Site, notice: &Notice) {
        match *notice {
            // The item may jump to the hand that has it now.
            Notice::GripStarted { .. } | Notice::GripEnded { .. } => {
                self.wield.borrow_mut().swing = Swing::default()
            }
            Notice::Announced { name: STRUCK, arguments } => self.show(site, arguments),
            Notice::Announced {
                name: FELT,
                arguments: &[Value::Text(ref name), Value::Float(speed)],
            } if self.is_named(name) => jolt(site, speed),
            _ => {}
        }
    }
}
