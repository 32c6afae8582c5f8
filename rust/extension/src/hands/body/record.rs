//! What a shown hand does in a frame and in a tick.

use godot::classes::Shape3D;
use interaction_core::hand::HandSample;
use interaction_core::hand::body::{self, Stop};
use interaction_core::scene::Activity;

use super::pushing::Pushing;
use super::surroundings::{Surroundings, Viewer};
use crate::engine::clock::{self, tick_length};
use crate::hands::showing::fingers;
use crate::prelude::*;
use crate::records::{Hand, Hub};
use crate::world::{Form, HandShape, Outline, Presence, areas};

/// The server's copy of a hand is late, and is still swinging through what it has thrown for this long.
const FOLLOW_THROUGH: f64 = 0.5;
/// What has stopped a still hand may go away, which is looked for once in so many ticks.
const STILL_TICKS: u64 = 4;
/// Areas are looked for once in so many ticks, and so far around.
const AREA_TICKS: u64 = 8;
const AREA_DISTANCE: f32 = 4.0;

#[derive(Clone, Default)]
pub struct BodyConfig {
    pub layer: u32,
    pub mask: u32,
    pub force: f32,
    pub pushes_only_when_closed: bool,
    /// With its place in the palm's frame.
    pub shape: Option<(Gd<Shape3D>, Transform3D)>,
}

pub struct BodyRecord {
    // Before the shape, whose body it needs when it is dropped.
    presence: Option<Presence>,
    shape: HandShape,
    config: BodyConfig,
    tree: WeakGd<SceneTree>,
    surroundings: Surroundings,
    stop: Stop,
    pushing: Pushing,
    /// The real palm that the stop is for.
    settled: Option<Pose>,
    teleports: u8,
    rests_until: u64,
    /// The tick of the next look for areas, where the last was made, and how many had been added by then.
    area_look: (u64, Vec3, u64),
}

impl BodyRecord {
    /// For a node that is in the tree.
    pub fn new(node: &Gd<Node3D>, config: BodyConfig) -> Option<Self> {
        let (surroundings, stop, pushing, area_look) = Default::default();
        Some(Self {
            presence: None,
            shape: HandShape::new(node, node.instance_id(), config.mask)?,
            config,
            tree: WeakGd::new(&node.get_tree()),
            surroundings,
            stop,
            pushing,
            settled: None,
            teleports: 0,
            rests_until: 0,
            area_look,
        })
    }

    /// False if that takes a new record.
    pub fn configure(&mut self, config: &BodyConfig) -> bool {
        let is_same_mask = self.config.mask == config.mask;
        (self.config, self.settled, self.area_look.0) = (config.clone(), None, 0);
        is_same_mask
    }

    pub fn is_blocked(&self) -> bool {
        self.stop.is_blocked()
    }

    /// Returns the shown palm, and whether that is apart from the real one.
    pub fn update(&mut self, hub: &Hub, hand: &Hand, is_tick: bool) -> Option<(Pose, bool)> {
        let (sample, config) = (hand.sample()?, hand.config());
        let real = sample.hand * config.palm_offset;
        if is_tick || self.shape.reach == 0.0 {
            self.fit(hub, hand, config.scale());
        }
        let is_blocked = self.stop.is_blocked();
        let is_stale = self.settled != Some(real)
            || (is_blocked && is_tick && clock::tick().is_multiple_of(STILL_TICKS));
        let stopped = (is_stale || is_blocked)
            .then(|| self.follow(hub, hand, sample, real, [is_stale, is_tick]))
            .flatten();
        let shown = Pose::new(stopped.unwrap_or(real.position), real.rotation);
        if is_tick {
            if let Some(pawn) = stopped.and_then(|_| hand.pawn_pose()) {
                let place =
                    pawn.inverse() * (sample.hand.position + shown.position - real.position);
                hand.state(|state| state.stopped = Some((place, clock::tick())));
            }
            let is_there =
                hand.activity() == Activity::Running && hub.read(|it| it.is_tracked(hand.id));
            self.push(hub, hand, [shown, real], is_there);
            self.show_to_areas(hand, shown, is_there);
        }
        Some((shown, stopped.is_some()))
    }

    fn fit(&mut self, hub: &Hub, hand: &Hand, scale: f32) {
        let (form, place) = match &self.config.shape {
            Some((shape, place)) => (Form::Given(shape.clone()), *place),
            None => {
                let [size, centre] = body::default_box(fingers(hub, hand));
                (Form::Box(size), Transform3D::IDENTITY.translated(centre.to_engine()))
            }
        };
        if self.shape.fit(Outline { form, place, scale }) {
            self.settled = None;
        }
    }

    fn viewer<'a>(&self, hub: &'a Hub, hand: &'a Hand) -> Option<Viewer<'a>> {
        let BodyConfig { mask, force, .. } = self.config;
        Some(Viewer { hub, hand, space: hand.interactor.space()?, mask, force })
    }

    /// Returns where the hand is stopped, if it is.
    fn follow(
        &mut self,
        hub: &Hub,
        hand: &Hand,
        HandSample { base, .. }: HandSample,
        real: Pose,
        [is_stale, is_tick]: [bool; 2],
    ) -> Option<Vec3> {
        let time = (!hub.is_local(hand)).then(|| hub.moment().time);
        let told = time.and_then(|time| hub.read(|session| session.remote_pose(hand.id, time)));
        let (teleports, is_aboard) = match told {
            Some(told) => (told.teleports, told.footing.is_some()),
            None => hand.state(|it| (it.motion.at(real).teleports, it.ground.known.is_some())),
        };
        if std::mem::replace(&mut self.teleports, teleports) != teleports {
            self.stop = Stop::default();
        }
        let scale = hand.config().scale();
        let start = self.stop.start(real.position, base, is_aboard, scale);
        if start.is_none() {
            self.pushing.rest();
        }
        // The colliders of a ship are where its nodes are only in a tick.
        let may_ask = is_stale && (is_tick || !is_aboard);
        let Some(viewer) = may_ask.then(|| self.viewer(hub, hand)).flatten() else {
            return start.filter(|_| self.stop.is_blocked());
        };
        let way = [start.unwrap_or(real.position), real.position];
        self.stop = if self.surroundings.is_open(viewer, &mut self.shape, way) {
            Stop::free(real.position, base)
        } else {
            let solids = &mut self.surroundings.solids(viewer, &mut self.shape, real);
            Stop::toward(real.position, start, base, scale, solids)
        };
        self.settled = Some(real);
        self.stop.place(base, false).filter(|_| self.stop.is_blocked())
    }

    fn push(&mut self, hub: &Hub, hand: &Hand, palms: [Pose; 2], is_there: bool) {
        if self.config.force == 0.0 || !hub.is_server() {
            return self.pushing.rest();
        }
        if hub.read(|session| session.requested_by(hand.id)).is_some() {
            self.rests_until = clock::tick() + (FOLLOW_THROUGH / tick_length()) as u64;
        }
        let is_open =
            || self.config.pushes_only_when_closed && !body::is_closed(fingers(hub, hand));
        if !is_there || clock::tick() < self.rests_until || is_open() {
            return self.pushing.rest();
        }
        let is_due = self.pushing.is_due(palms[1].position);
        if let Some(viewer) = is_due.then(|| self.viewer(hub, hand)).flatten() {
            // A body that has been freed since the last look is not touched, and so is never asked about.
            self.pushing.tick(viewer, &mut self.shape, &self.surroundings.near, palms);
        }
    }

    fn show_to_areas(&mut self, hand: &Hand, shown: Pose, is_there: bool) -> Option<()> {
        let (layer, (due, place, added)) = (self.config.layer, self.area_look);
        if layer == 0 || !is_there {
            self.presence.take().into_iter().for_each(Presence::leave_areas);
            self.area_look.0 = 0;
        } else if clock::tick() >= due
            || added != areas::count_added()
            || place.distance(shown.position) > AREA_DISTANCE / 2.0
        {
            let (tree, reach) = (self.tree.get()?, self.shape.reach);
            if !areas::may_be_near(&tree, shown.position, reach + AREA_DISTANCE, layer) {
                self.presence.take().into_iter().for_each(Presence::leave_areas);
            } else if self.presence.is_none() {
                self.presence = Some(Presence::new(self.shape.body, shown, reach, tree));
            }
            self.area_look = (clock::tick() + AREA_TICKS, shown.position, areas::count_added());
        }
        self.presence.as_mut()?.show(hand.interactor.space()?, shown, layer);
        Some(())
    }
}
