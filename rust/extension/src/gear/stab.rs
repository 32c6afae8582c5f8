//! A `SpearNode` that sticks while it is held. The server decides, and the holder's client goes ahead of it.

use std::cell::Cell;

use godot::classes::RigidBody3D;
use interaction_core::gear::spear::SpearConfig;
use interaction_core::gear::stab::{Outcome, Thrust, Wound};
use interaction_core::hand::Reach;
use interaction_core::item::following;
use interaction_core::item::{Anchor, Step, mounting, sticking};
use interaction_core::net::protocol::Value;

use crate::hands::palms::latest_palm;
use crate::items::ItemRef;
use crate::prelude::*;
use crate::records::field::Field;
use crate::records::signals::node_value;
use crate::records::{Hand, Moment, TargetRef};
use crate::world::{Filter, Hit, Probe, Ray, Socket, Space, mass_of, velocity_at};

const SURFACE: Field = Field("stuck_in");
const ENTRY: Field = Field("stuck_at");
/// How long the holder's client goes by its own decision.
const PATIENCE: f64 = 0.6;
const MAX_SKIPPED: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub struct Stuck {
    pub surface: WeakGd<Node3D>,
    /// The item's seat on that, with its tip at the surface.
    pub entry: Pose,
}

#[derive(Clone, Copy, Default)]
struct State {
    stuck: Option<Stuck>,
    /// How far in the blade is, and has been.
    depth: f32,
    deepest: f32,
    /// Where the hands had the tip in the last tick, and when that was.
    tip: Option<(Vec3, f64)>,
    /// When this client last decided by itself.
    guessed_at: Option<f64>,
}

#[derive(Default)]
pub struct Stab {
    state: Cell<State>,
    probe: Probe,
}

/// A spear's item and tip, for one call.
pub struct Blade<'a> {
    pub item: ItemRef<'a>,
    /// In the item's own axes.
    pub tip: Pose,
    pub config: SpearConfig,
}

/// What the server has a held blade stuck in.
pub fn told(cx: TargetRef) -> Option<Stuck> {
    let (Value::Path(path), Value::Pose(entry)) = SURFACE.get(cx).zip(ENTRY.get(cx))? else {
        return None;
    };
    Some(Stuck { surface: WeakGd::new(&cx.hub.node_at(&path)?), entry })
}

impl Blade<'_> {
    fn holder(&self) -> Option<Rc<Hand>> {
        self.item.cx.hub.hand(self.item.record.item(|item| item.grips()?.hands().next())?)
    }

    fn wound(&self, stuck: Stuck) -> Option<(Anchor, Wound)> {
        let surface = stuck.surface.in_tree()?;
        let wound = Wound {
            entry: stuck.entry,
            shaft: self.tip.forward(),
            length: self.config.penetration_depth,
        };
        Some((Socket::at(&surface).anchor(&surface), wound))
    }

    /// Where the shaft goes into something that is not its holder's own, with the item at `pose`, and how deep.
    fn crossing(&self, probe: &Probe, hand: &Hand, pose: Pose, length: f32) -> Option<(Hit, f32)> {
        let (cx, tip) = (self.item.cx, pose * self.tip);
        let body = cx.target.node.cast::<RigidBody3D>().in_tree()?;
        let (space, line) = (Space::of(&body)?, [tip * (Vec3::Z * length), tip.position]);
        let mut skipped = vec![body.get_rid()];
        while skipped.len() < MAX_SKIPPED {
            let hit = space.ray(
                probe,
                line,
                Ray::Bodies,
                Filter { mask: body.get_collision_mask(), except: &skipped },
            )?;
            let is_own =
                |node: Gd<Node>| body.is_ancestor_of(&node) || cx.hub.moves_with(hand, node);
            if !hit.collider.and_then(WeakGd::get).is_some_and(is_own) {
                return Some((hit, hit.point.distance(tip.position)));
            }
            skipped.push(hit.rid);
        }
        None
    }

    /// For the item at `pose`, which is `depth` into `surface`.
    fn stuck_in(&self, surface: &Gd<Node3D>, pose: Pose, depth: f32) -> Option<Stuck> {
        let (anchor, entry) =
            (Socket::at(surface).anchor(surface), pose * Pose::at(self.tip.forward() * -depth));
        let entry = self.item.step(|step| mounting::seat_for(step.world, anchor, entry))??;
        (self.item.record.can_ride(self.item.cx, surface))
            .then_some(Stuck { surface: WeakGd::new(surface), entry })
    }
}

impl Stab {
    pub fn stuck(&self) -> Option<Stuck> {
        self.state.get().stuck
    }

    /// `depth` is how far in the blade is.
    pub fn set(&self, blade: &Blade, stuck: Option<Stuck>, depth: f32) {
        let cx = blade.item.cx;
        self.state.update(|state| State { stuck, depth, deepest: depth, tip: None, ..state });
        blade
            .item
            .step(|step| sticking::set_stuck(step, stuck.and_then(|stuck| blade.wound(stuck))));
        blade.item.record.set_piercing(cx, stuck.is_some());
        SURFACE.set(cx, stuck.map(|stuck| node_value(cx.hub, Some(stuck.surface))));
        ENTRY.set(cx, stuck.map(|stuck| Value::Pose(stuck.entry)));
    }

    /// A hand has taken a blade that sticks in `surface`. One that touches it has to pull it out.
    pub fn take_hold(&self, blade: &Blade, surface: WeakGd<Node3D>) -> Option<()> {
        let (hand, pose, cx) = (blade.holder()?, blade.item.cx.target.pose()?, blade.item.cx);
        let Reach::Near { radius } = hand.config().reach else { return None };
        let palm = latest_palm(cx.hub, &hand)?.pose.position;
        (blade.item.record.body()?.bounds().distance(pose.inverse() * palm) <= 2.0 * radius)
            .then_some(())?;
        let length = blade.config.penetration_depth;
        let depth =
            blade.crossing(&self.probe, &hand, pose, length).map_or(length, |(_, depth)| depth);
        self.decide(blade, blade.stuck_in(&surface.in_tree()?, pose, depth), depth);
        Some(())
    }

    /// The last hand has let go. Returns what the blade stays in, and its pose.
    pub fn let_go(&self, blade: &Blade) -> Option<(Gd<Node3D>, Pose)> {
        let State { stuck, depth, .. } = self.state.get();
        let (stuck, surface) = stuck.zip(stuck.and_then(|stuck| stuck.surface.in_tree())).unzip();
        let pose = stuck.and_then(|stuck| {
            blade.item.step(|step| sticking::in_world(step, blade.wound(stuck)?))?
        });
        self.set(blade, None, 0.0);
        surface.zip(pose.map(|wound| wound.pose_at(depth)))
    }

    /// Call once a tick. `lodged_in` is what the server has the blade attached to.
    pub fn tick(&self, blade: &Blade, lodged_in: Option<WeakGd<Node3D>>, moment: Moment) {
        let (cx, hand) = (blade.item.cx, blade.holder());
        let is_guessing =
            self.state.get().guessed_at.is_some_and(|then| moment.time - then < PATIENCE);
        if !cx.hub.is_server() {
            let told = told(cx);
            let is_confirmed = told.is_some() && self.stuck().is_some();
            if told != self.stuck() && (is_confirmed || !is_guessing) {
                self.set(blade, told, if is_confirmed { self.state.get().deepest } else { 0.0 });
            }
        }
        let Some(hand) = hand
            .filter(|hand| cx.hub.is_server() || (cx.hub.is_local(hand) && hand.config().predicts))
        else {
            return self.state.update(|state| State { tip: None, ..state });
        };
        match (self.stuck(), lodged_in) {
            (Some(stuck), _) if self.follow(blade, stuck, moment).is_none() => {
                self.decide(blade, None, 0.0)
            }
            (Some(_), _) => {}
            (None, Some(surface)) if !is_guessing => _ = self.take_hold(blade, surface),
            (None, _) => _ = self.look_for_thrust(blade, &hand, moment),
        }
    }

    fn decide(&self, blade: &Blade, stuck: Option<Stuck>, depth: f32) {
        let guessed_at = Some(blade.item.cx.hub.moment().time);
        self.state.update(|state| State { guessed_at, ..state });
        self.set(blade, stuck, depth);
    }

    /// None once the blade is out.
    fn follow(&self, blade: &Blade, stuck: Stuck, moment: Moment) -> Option<()> {
        let measure = |step: &mut Step| {
            sticking::measure(step, blade.wound(stuck)?, following::placement(step, moment)?.pose)
        };
        let (wound, pull) = blade.item.step(measure)??;
        let depth = wound.depth(pull);
        self.state.update(|state| State { depth, deepest: state.deepest.max(depth), ..state });
        let break_distance = blade.item.record.profile(|profile| profile.break_distance as f32);
        match wound.judge(
            pull,
            self.state.get().deepest,
            blade.config.pull_out_distance?,
            break_distance,
        ) {
            Outcome::Sticks => {}
            Outcome::SlipsOff => blade.item.cx.cancel_grips(),
            Outcome::ComesOut => return None,
        }
        Some(())
    }

    fn look_for_thrust(&self, blade: &Blade, hand: &Hand, moment: Moment) -> Option<()> {
        let Blade { item: ItemRef { cx, record }, config, .. } = blade;
        let pose = record.is_wielded(moment).then(|| record.pose_in_hands(*cx, moment)).flatten();
        // A client's poses may come in bursts, so its speed goes by their own time.
        let time = cx
            .hub
            .read(|session| session.remote_pose_time(hand.id, moment.time))
            .unwrap_or(moment.time);
        let before = self.state.get().tip;
        self.state.update(|state| State {
            tip: pose.map(|pose| (pose * blade.tip.position, time)),
            ..state
        });
        let ((from, then), pose) = before.zip(pose).filter(|((_, then), _)| time > *then)?;
        let (tip, seconds) = (pose * blade.tip, (time - then) as f32);
        let thrust = Thrust { tip, velocity: (tip.position - from) / seconds, seconds };
        thrust
            .is_forceful(*config, record.frame().velocity_at(tip.position).linear)
            .then_some(())?;
        let (hit, depth) = blade.crossing(&self.probe, hand, pose, config.tip_contact_length)?;
        thrust.sticks(*config, depth, hit.normal, velocity_at(hit.rid, hit.point)).then_some(())?;
        // A body with no node cannot be ridden on, so it has to stay where it is.
        let has_node = hit.collider.is_some_and(WeakGd::is_a::<Node3D>);
        let surface =
            cx.hub.node_for(hit.collider).filter(|_| has_node || mass_of(hit.rid).is_infinite())?;
        self.decide(
            blade,
            Some(blade.stuck_in(&surface, pose, depth)?),
            depth.min(config.penetration_depth),
        );
        Some(())
    }
}
