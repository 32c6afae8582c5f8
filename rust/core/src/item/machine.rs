//! An item on one peer: its replicated record, and what this peer keeps beside that.

use glam::Affine3;
use glam::Vec2;
use glam::Vec3;
use smallvec::SmallVec;

use super::aboard::{Ground, Looks};
use super::carrier::Carrier;
use super::clearance::Snag;
use super::grips::is_scale;
use super::prediction::{Flight, Prediction};
use super::recoil::Recoil;
use super::state::Driver;
use super::trace::Trace;
use super::travel::Travel;
use super::{Anchor, Grips, ItemRecord, ItemState};
use crate::gear::stab::Wound;
use crate::math::{Blend, Constraint, Handle, PairGrip, Pose, Strain, Teleports, Tether};
use crate::net::protocol::{GroundKey, Stamp, Streamed};
use crate::scene::{HandId, NodeId, TargetId};

/// What moves an item on this peer. It follows from the state, the peer's role and the prediction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mover {
    /// Physics and the game, on the server.
    #[default]
    Engine,
    /// The hands, exactly.
    Hands,
    /// The hands through physics, on the server.
    Pull,
    /// A game's script, on the server.
    Script,
    /// A mechanism, on every peer.
    Mechanism,
    Surface,
    /// A handle's travel.
    Travel,
    /// The server's stream, on a client.
    Stream,
    /// A client's own throw, until the stream has caught up.
    Flight,
    /// Its inventory, which takes it along.
    Inventory,
}

/// How a client shows an item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Smoothing {
    /// The lag at which the holder of a physics item sees the server's pose. None is always.
    pub owner_tolerance: Option<f32>,
    /// How far behind the server the stream is shown. None adapts to the link.
    pub interpolation_delay: Option<f32>,
}

impl Default for Smoothing {
    fn default() -> Self {
        Self { owner_tolerance: Some(0.1), interpolation_delay: None }
    }
}

/// An attachment whose surface this peer has found.
#[derive(Clone, Copy, Debug)]
pub struct Mount {
    pub anchor: Anchor,
    pub(super) seat: Pose,
    /// Where the seat was in the last tick.
    pub(super) last: Option<Pose>,
    /// The item's local and global transform as its surface left them.
    pub(super) placed: Option<[Affine3; 2]>,
}

/// What the server remembers while it pulls a body after the hands.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pull {
    pub tether: Tether,
    pub strain: Strain,
    pub teleports: Teleports,
    /// When the body's lag was last looked at.
    pub reviewed_at: f64,
    /// The least that the body has lagged by since then.
    pub least_lag: Option<f32>,
    /// A wall or its own weight has held the body back since then.
    pub hindered: bool,
    /// Since when the body has lagged by enough to tell its holder.
    pub lagging_since: Option<f64>,
    /// The hands cannot lift the body.
    pub is_too_heavy: bool,
    pub snag: Snag,
}

impl Pull {
    /// The goal is about to jump for a reason that is no motion.
    pub fn restart(&mut self) {
        (self.tether, self.teleports) = Default::default();
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Ease {
    #[default]
    Over,
    /// Takes so many seconds from the next placing, from wherever the item is then.
    Next(f64),
    Running(Blend),
}

/// How an item that has left the tree stands to the surface or the driver that moves it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shelved {
    /// That has left too.
    Together,
    /// That has stayed, is the item itself, or does not exist.
    Alone,
}

/// What the server remembers about the grips, beside the record.
#[derive(Clone, Debug, Default)]
pub(super) struct GripNotes {
    /// The grip points in use.
    pub points: SmallVec<[(HandId, NodeId); 2]>,
    /// Its joints led to something fixed when it was taken.
    pub is_anchored: bool,
    /// What the profile made of the item when it was taken.
    pub constraint: Option<Constraint>,
    /// Where and when the last hand had the item, if that hand let go on purpose.
    pub released_at: Option<(Pose, Stamp)>,
    pub carriers: Vec<Carrier>,
}

/// One bone of a ragdoll.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bone {
    pub id: TargetId,
    /// What was last streamed.
    pub sent: Option<Streamed>,
    /// Where it has lain, and since when.
    pub rest: Option<(Vec3, f64)>,
}

/// What most items never need is boxed, as a level has thousands that only rest.
#[derive(Clone, Debug, Default)]
pub struct Item {
    /// The truth on the server. On a client, what the server last said.
    pub(super) record: ItemRecord,
    pub(super) prediction: Option<Box<Prediction>>,
    pub smoothing: Smoothing,
    pub(super) mover: Mover,
    pub(super) ease: Ease,
    /// The scale factor that is shown, unless that is 1.
    pub(super) scale: Option<f32>,
    /// Follows two hands from frame to frame.
    pub(super) solver: Option<Box<PairGrip>>,
    /// The handle that the second hand works through its grip point, and that hand.
    pub(super) drives: Option<(TargetId, HandId)>,
    pub(super) notes: Option<Box<GripNotes>>,
    pub(super) pull: Option<Box<Pull>>,
    /// What a held blade sticks in on this peer. Its entry is a seat on that.
    pub(super) stuck: Option<Box<(Anchor, Wound)>>,
    pub(super) recoil: Option<Box<Recoil>>,
    pub(super) travel: Option<Box<Travel>>,
    pub(super) mount: Option<Box<Mount>>,
    pub(super) ground: Option<Box<Ground>>,
    pub(super) looks: Looks,
    /// On a client: the ground of the streamed value that was last shown, once one has been.
    pub(super) shown_on: Option<Option<GroundKey>>,
    pub(super) trace: Option<Box<Trace>>,
    /// None unless it is a ragdoll.
    pub(super) bones: Option<Box<[Bone]>>,
    /// This client has not found the surface at the path that the server gave.
    pub(super) lacks_surface: bool,
    /// The node that drives the item. Only the server knows it.
    pub(super) driver: Option<NodeId>,
    /// The mechanism on this peer that is to drive the item.
    pub(super) guide: Option<NodeId>,
    /// The dock or the inventory that the item is in after a reset.
    pub home_dock: Option<NodeId>,
    /// The dock that is asked to take the item back once it is free, and whether that is for a reset.
    pub bound_for: Option<(NodeId, bool)>,
    /// A dock would take the item if it were let go.
    pub hovers: bool,
    pub(super) resets: u32,
    /// Game seconds until a released body is frozen.
    pub(super) freeze_in: Option<f64>,
    /// The body was frozen when that time was up, and nothing has happened to it since.
    pub(super) froze_after_throw: bool,
    /// Set while the item is out of the tree and kept as it is.
    pub(super) shelved: Option<Shelved>,
    /// Where the server last found the item, once physics or the game moves it.
    pub(super) last_pose: Option<Pose>,
    /// Other peers cannot know the item's pose without being told.
    pub(super) strayed: bool,
    /// The item has been placed since its mover was last chosen.
    pub(super) followed: bool,
    /// This client has shown the server's state before, so that a change is seen to happen.
    pub(super) informed: bool,
}

impl Item {
    pub fn record(&self) -> &ItemRecord {
        &self.record
    }

    pub fn mover(&self) -> Mover {
        self.mover
    }

    /// The grips that are shown: the predicted ones if there are any. None with no hand on it.
    pub fn grips(&self) -> Option<&Grips> {
        match self.predicted_grips() {
            Some(grips) => Some(grips).filter(|grips| !grips.is_empty()),
            None => self.record.state.grips(),
        }
    }

    pub fn predicted_grips(&self) -> Option<&Grips> {
        self.prediction.as_ref()?.grips.as_ref()
    }

    pub(super) fn flight(&self) -> Option<Flight> {
        self.prediction.as_ref()?.flight
    }

    pub fn is_predicted(&self) -> bool {
        self.prediction
            .as_ref()
            .is_some_and(|own| own.grips.is_some() || own.flight.is_some() || own.lead.is_some())
    }

    pub fn mount(&self) -> Option<&Mount> {
        self.mount.as_deref()
    }

    pub fn ground(&self) -> Option<&Ground> {
        self.ground.as_deref()
    }

    pub fn is_ragdoll(&self) -> bool {
        self.bones.is_some()
    }

    /// Makes the item a ragdoll whose bones have these ids in the session. With none, it is one no more.
    pub fn set_bones(&mut self, ids: &[TargetId]) {
        self.bones = (!ids.is_empty())
            .then(|| ids.iter().map(|&id| Bone { id, sent: None, rest: None }).collect());
    }

    /// On the server: whether its joints led to something fixed when it was taken.
    pub(super) fn is_anchored(&self) -> bool {
        self.record.jointed && self.notes.as_ref().is_some_and(|notes| notes.is_anchored)
    }

    /// The hand that works a handle, and the handle's pose in its palm.
    pub(super) fn worker(&self) -> Option<(HandId, Pose)> {
        let own = self.grips().and_then(|grips| grips.as_slice().first());
        own.map(|grip| (grip.hand, grip.offset)).or_else(|| self.travel.as_ref()?.steered_by())
    }

    /// Which way a joystick tilts: a unit vector.
    pub fn heading(&self) -> Vec2 {
        self.travel.as_ref().map_or(Vec2::X, |travel| travel.heading())
    }

    /// A handle's speed, in metres or radians a second.
    pub fn travel_speed(&self) -> f32 {
        self.travel.as_ref().map_or(0.0, |travel| travel.speed)
    }

    /// Whether hands, a surface or a moving ground place the item.
    pub fn is_carried(&self) -> bool {
        matches!(self.mover, Mover::Hands | Mover::Surface)
            || (self.ground.is_some() && matches!(self.mover, Mover::Stream | Mover::Flight))
    }

    /// Whether a client that holds the item by force is shown it in the hand.
    pub fn is_pull_predicted(&self) -> bool {
        let is_expected = |own: &Prediction| own.is_jointed && own.grips.is_some();
        self.smoothing.owner_tolerance.is_some()
            && !self.record.jointed
            && !self.prediction.as_deref().is_some_and(is_expected)
    }

    /// Whether the item goes its own way, wherever its holders walk.
    pub fn resists(&self) -> bool {
        let is_expected =
            |own: &Prediction| (own.is_too_heavy && own.grips.is_some()) || own.stops_at.is_some();
        let locks = self.grips().and_then(|grips| grips.locks.as_ref());
        self.record.resists
            || self.prediction.as_deref().is_some_and(is_expected)
            || locks.is_some_and(|locks| locks.linear.x || locks.linear.z)
            || matches!(
                self.record.state,
                ItemState::Handle(_) | ItemState::Driven { by: Driver::Script, .. }
            )
            || self.mover == Mover::Travel
    }

    /// As it is shown, which may be ahead of the server.
    pub fn is_stowed(&self) -> bool {
        match self.prediction.as_deref() {
            Some(Prediction { grips: Some(_), is_stowed, .. }) => *is_stowed,
            _ => self.record.state == ItemState::Stowed,
        }
    }

    pub fn is_shelved(&self) -> bool {
        self.shelved.is_some()
    }

    pub fn is_driven(&self) -> bool {
        matches!(self.record.state, ItemState::Driven { .. })
    }

    pub fn guide(&self) -> Option<NodeId> {
        self.guide
    }

    pub fn scale(&self) -> f32 {
        self.scale.unwrap_or(1.0)
    }

    pub fn travel(&self) -> f64 {
        self.travel.as_ref().map_or(0.0, |travel| travel.value())
    }

    /// Changes with each reset.
    pub fn resets(&self) -> u32 {
        self.resets
    }

    /// Where and when the last hand had the item, if that hand let go on purpose.
    pub fn released_at(&self) -> Option<(Pose, Stamp)> {
        self.notes.as_ref()?.released_at
    }

    /// Whether the item is free on a client, with nothing predicted.
    pub(super) fn is_only_streamed(&self) -> bool {
        self.mover == Mover::Stream
            && matches!(self.record.state, ItemState::Free)
            && !self.is_predicted()
            && self.ground.is_none()
    }

    /// Whether the item's mover has placed it since it was chosen.
    pub fn has_followed(&self) -> bool {
        self.followed
    }

    /// Whether the item's pose is the hands' doing, and no part of easing into them.
    pub fn is_wielded(&self, now: f64) -> bool {
        let is_easing = match self.ease {
            Ease::Over => false,
            Ease::Next(_) => true,
            Ease::Running(blend) => !blend.is_over(now),
        };
        self.grips().is_some() && !(self.mover == Mover::Hands && is_easing)
    }

    /// Whether nothing has happened to the item that a new one would not know of.
    pub fn is_as_new(&self) -> bool {
        let has_extras = self.mount.is_some()
            || self.travel.is_some()
            || self.notes.is_some()
            || self.ground.is_some()
            || self.bones.is_some()
            || self.stuck.is_some();
        let has_ties = self.guide.or(self.home_dock).is_some() || self.bound_for.is_some();
        let was_moved = self.mover != Mover::Engine
            || self.strayed
            || self.resets > 0
            || self.freeze_in.is_some();
        let looks_different = self.scale.is_some() || self.prediction.is_some() || self.hovers;
        self.record.is_as_authored() && !(has_extras || has_ties || was_moved || looks_different)
    }

    /// Where a spawned item began, for clients.
    pub fn set_start(&mut self, start: Option<Pose>) {
        self.record.start = start;
    }

    /// The item is a copy of one that had this scale factor. False if none can have that.
    pub fn resume_scale(&mut self, scale: f32) -> bool {
        self.scale = Some(scale).filter(|&scale| is_scale(scale));
        self.scale.is_some()
    }

    /// The item is a copy of a handle that had this travel. Returns its transform at zero travel.
    pub fn resume_travel(
        &mut self,
        handle: &Handle,
        frames: [Affine3; 2],
        (value, heading): (f64, Vec2),
    ) -> Option<Affine3> {
        let travel = Travel::at_value(handle, frames, value, heading)?;
        Some(self.travel.insert(Box::new(travel)).rest())
    }

    /// The item is a handle that is about to be scaled about its parent's origin.
    pub fn rescale_handle(&mut self, ratio: f32) {
        self.travel.iter_mut().for_each(|travel| travel.rescale(ratio));
    }

    pub(super) fn prediction(&mut self) -> &mut Prediction {
        self.prediction.get_or_insert_default()
    }

    pub(super) fn notes(&mut self) -> &mut GripNotes {
        self.notes.get_or_insert_default()
    }

    pub(super) fn release_handle(&mut self) {
        self.travel.iter_mut().for_each(|travel| travel.release());
    }

    pub(super) fn end_flight(&mut self) {
        self.prediction.iter_mut().for_each(|prediction| prediction.flight = None);
    }
}
