//! What the engine tells a session about hands, and what it can ask.

use std::mem;

use glam::Vec3;

use super::state::{Role, Session};
use crate::hand::Route;
use crate::math::Pose;
use crate::net::protocol::Push;
use crate::net::protocol::{
    Action, Channel, HandPose, HandStatus, Intent, MAX_HANDS_PER_MESSAGE, Name, Rejection,
    ReleaseReason, RequestId, Sample, SentHand, Stamp, ToServer,
};
use crate::net::requests::{Pending, Unsent};
use crate::scene::{Activity, Hand, HandFacts, HandId, PathKey, TargetId};

/// Where a hand and its eyes are now, relative to their pawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Posture {
    /// In world space, but in a request relative to its target.
    pub pawn: Pose,
    pub eyes: Vec3,
    pub hand: HandPose,
    /// None leaves it to the trail, which only the hand's own peer has.
    pub route: Option<Route>,
    /// Where the fingers meet, in the hand's own axes. A near hand then searches from there.
    pub pinch: Option<Vec3>,
}

impl Posture {
    /// Stands in for a hand that has no usable transform. The server refuses this posture.
    pub const INVALID: Self = Self {
        pawn: Pose::IDENTITY,
        eyes: Vec3::NAN,
        hand: HandPose::at(Pose::IDENTITY),
        route: None,
        pinch: None,
    };

    /// How far the hand or the eyes are from the pawn, whichever is farther.
    pub fn span(&self) -> f32 {
        self.eyes.length().max(self.hand.pose.position.length())
    }
}

impl Session {
    pub fn add_hand(&mut self, path: PathKey, facts: HandFacts) -> HandId {
        let id = HandId(self.next_id());
        let hand = Hand { facts, controller: facts.controller, untracked_since: None };
        self.scene.hands.insert(id, hand);
        self.place_hand(id, path);
        id
    }

    /// The hand is now at `path`. It keeps its id.
    pub fn place_hand(&mut self, id: HandId, path: PathKey) {
        self.scene.hand_paths.place(id, path);
        match (&mut self.role, self.scene.hand_paths.paths(id)) {
            (Role::Host(host), Some(paths)) => host.feed.add_hand(id, paths),
            (Role::Client(replica), _) => replica.hand_ids.note_local(id),
            (Role::Host(_), None) => {}
        }
    }

    pub fn remove_hand(&mut self, id: HandId) {
        self.on_host(|host| host.keep_slot(id));
        self.cancel_grip(id, ReleaseReason::Cancelled);
        self.cancel_use(id);
        // The cancellations have to leave while the hand still has a name.
        self.send_unsent(|unsent| unsent.hand() == id);
        // The host's own hand hears how its use has really ended.
        self.on_host(|host| host.end_use(id));
        self.gather_events();
        self.requests.forget(id);
        match &mut self.role {
            Role::Host(host) => {
                host.reset_hand(id);
                host.feed.forget_hand(id);
                host.had_hand_removed.extend(self.scene.hands.get(&id).map(|hand| hand.controller));
            }
            Role::Client(replica) => replica.forget_hand(id),
        }
        self.scene.hands.remove(&id);
        self.scene.hand_paths.remove(id);
    }

    /// Brings the facts about a hand up to date. Disabling it or changing its owner ends its grip and use.
    pub fn describe_hand(&mut self, id: HandId, facts: HandFacts) {
        let Some(hand) = self.scene.hands.get_mut(&id) else { return };
        let before = mem::replace(&mut hand.facts, facts);
        let disabled =
            facts.activity == Activity::Disabled && before.activity != Activity::Disabled;
        if disabled || facts.pawn != before.pawn || facts.controller != before.controller {
            self.on_host(|host| host.keep_slot(id));
            self.cancel_grip(id, ReleaseReason::Cancelled);
            self.cancel_use(id);
        }
        if facts.controller != before.controller {
            self.restore_controller(id);
        }
    }

    /// Gives a hand to the controller that it declares.
    pub(super) fn restore_controller(&mut self, id: HandId) {
        if let Some(hand) = self.scene.hands.get_mut(&id)
            && hand.controller != hand.facts.controller
        {
            hand.controller = hand.facts.controller;
            self.requests.abandon(id);
            self.on_host(|host| host.reset_hand(id));
        }
    }

    /// Tells the server where a hand's pawn is in this tick.
    pub fn locate(&mut self, hand: HandId, place: Vec3) {
        if let (Role::Host(host), Some(known)) = (&mut self.role, self.scene.hands.get(&hand)) {
            host.locate(hand, known.controller, place, self.now);
        }
    }

    pub fn is_local(&self, hand: HandId) -> bool {
        self.scene.hands.get(&hand).is_some_and(|hand| hand.controller == self.me())
    }

    /// What the server has confirmed to be in the hand.
    pub fn held_by(&self, hand: HandId) -> Option<TargetId> {
        match &self.role {
            Role::Host(host) => host.ledger.held_by(hand),
            Role::Client(replica) => replica.held_by(hand),
        }
    }

    /// What the hand holds, or else is waiting to be given. Stowing and equipping count at once.
    pub fn requested_by(&self, hand: HandId) -> Option<TargetId> {
        let held = || self.held_by(hand).or_else(|| self.requests.pending_grab(hand));
        self.requests.after_switches(hand).unwrap_or_else(held)
    }

    /// As [`requested_by`](Self::requested_by), but for a grab that a hold of the button will make fail.
    pub fn held_for_use(&self, hand: HandId) -> Option<TargetId> {
        let hold = self.requests.open_hold(hand).map(|hold| hold.requested.request);
        let is_too_late = hold.is_some_and(|hold| hold < self.requests.last_grab(hand));
        if is_too_late { self.held_by(hand) } else { self.requested_by(hand) }
    }

    /// Whether the hand holds or uses something, or has asked to.
    pub fn is_busy(&self, hand: HandId) -> bool {
        self.held_by(hand).or_else(|| self.requested_by(hand)).is_some()
            || self.use_of(hand).is_some()
            || self.repeat_of(hand).is_some()
    }

    /// Whether the hand will be empty, once its requests have been answered.
    pub fn is_letting_go(&self, hand: HandId) -> bool {
        self.requests.is_letting_go(hand)
    }

    pub fn is_tracked(&self, hand: HandId) -> bool {
        match &self.role {
            _ if self.is_local(hand) => {
                self.scene.hands.get(&hand).is_some_and(|hand| hand.facts.tracked)
            }
            Role::Host(host) => host.hand(hand).is_none_or(|state| state.is_tracked()),
            Role::Client(replica) => replica.is_tracked(hand),
        }
    }

    /// On the server: whether a client's hand has stopped sending its poses.
    pub fn is_silent(&self, hand: HandId) -> bool {
        let both =
            self.role.host().and_then(|host| host.hand(hand)).zip(self.scene.hands.get(&hand));
        !self.is_local(hand)
            && both.is_none_or(|(state, known)| state.is_silent(self.now, &known.facts.limits))
    }

    fn status(&self, hand: HandId) -> Option<&HandStatus> {
        match &self.role {
            Role::Host(host) => host.feed.status(hand),
            Role::Client(replica) => replica.status(hand),
        }
    }

    /// The share of the hand's strength that is in use.
    pub fn load(&self, hand: HandId) -> f32 {
        self.status(hand).map_or(0.0, |status| f32::from(status.load) / f32::from(u8::MAX))
    }

    pub fn set_load(&mut self, hand: HandId, load: f32) {
        self.on_host(|host| host.set_load(hand, load));
    }

    /// The path of the last ground that the server has been told of for this hand.
    pub fn ground_path(&self, hand: HandId) -> Option<&str> {
        self.status(hand)?.ground.as_deref()
    }

    /// Tells the server what the footings of one of this peer's hands will be on.
    pub fn name_ground(&mut self, hand: HandId, path: String) {
        if let Some(hand) = self.hand_name(hand).filter(|_| self.is_informed()) {
            self.send(Channel::Reliable, ToServer::Ground { hand, path });
        }
    }

    /// Where to show another peer's hand at `time`. Infinity gives the newest known pose.
    pub fn remote_pose(&self, hand: HandId, time: f64) -> Option<HandPose> {
        match &self.role {
            _ if self.is_local(hand) => None,
            Role::Host(host) => host.hand(hand)?.shown_pose(time),
            Role::Client(replica) => replica.hand_pose(hand, time),
        }
    }

    /// When a client's hand was where the server shows it at `time`.
    pub fn remote_pose_time(&self, hand: HandId, time: f64) -> Option<f64> {
        let state = self.role.host().filter(|_| !self.is_local(hand))?.hand(hand)?;
        state.track.shown_time(state.playhead(time))
    }

    /// When the server shows a hand as it was at `stamp` on its own peer's clock.
    pub fn time_of_showing(&self, hand: HandId, stamp: Stamp) -> f64 {
        let Role::Host(host) = &self.role else { return self.now };
        host.hand(hand).map_or(self.now, |state| state.time_of_showing(stamp))
    }

    /// On the server: where a hand was at `stamp` on its own peer's clock, as far as that is known.
    pub fn pose_at(&self, hand: HandId, stamp: Stamp) -> Option<HandPose> {
        self.role.host()?.hand(hand)?.pose_at(stamp)
    }

    /// Sends where a hand is now in order with the requests, for another hand's request that needs the pose.
    pub fn send_pose_ahead(&mut self, hand: HandId, posture: Posture) {
        if self.is_local(hand) {
            self.requests.send_sample(hand, self.sample(hand, posture));
        }
    }

    /// The last good pose of one of the host's own hands, for as long as its samples are refused.
    pub fn last_good_pose(&self, hand: HandId) -> Option<HandPose> {
        self.role.host().filter(|_| self.is_local(hand))?.hand(hand)?.fallback_pose()
    }

    /// `seen` is the [time of what was shown](super::Playback::time) of a target that moves.
    pub fn request_grab(
        &mut self,
        hand: HandId,
        posture: Posture,
        target: Option<TargetId>,
        seen: Option<Stamp>,
    ) {
        *self.requests.last_action(hand) = Some(self.now);
        self.request(
            Pending::new(hand, Action::Grab, target),
            posture,
            Intent::Grab { target, seen },
        );
    }

    /// `pose` is on the ground of the posture's footing, or else in the world.
    pub fn request_place(&mut self, hand: HandId, posture: Posture, pose: Pose) {
        let intent = Intent::Place { grip: self.requests.last_grab(hand), pose };
        self.request(Pending::new(hand, Action::Place, self.requested_by(hand)), posture, intent);
    }

    pub fn request_press(
        &mut self,
        hand: HandId,
        posture: Posture,
        button: TargetId,
        push: Option<Push>,
    ) {
        let target = Some(button);
        self.request(
            Pending::new(hand, Action::Press, target),
            posture,
            Intent::Press { target, push },
        );
    }

    pub(super) fn request(
        &mut self,
        pending: Pending,
        posture: Posture,
        intent: Intent<TargetId>,
    ) -> Option<RequestId> {
        let hand = pending.hand;
        let disabled = |hand: &Hand| hand.facts.activity != Activity::Running;
        if !self.is_local(hand) || self.scene.hands.get(&hand).is_some_and(disabled) {
            self.requests.refuse(pending, Rejection::Unavailable.into());
            return None;
        }
        self.requests.request(pending, self.sample(hand, posture), posture.pawn, intent)
    }

    pub(super) fn sample(&self, hand: HandId, posture: Posture) -> Sample {
        let tracked = self.is_tracked(hand);
        Sample {
            stamp: Stamp::at(self.now),
            eyes: posture.eyes,
            hand: posture.hand,
            route: posture.route,
            pinch: posture.pinch,
            tracked,
        }
    }

    /// Answers a request that is not fit to send, in the next tick.
    pub fn refuse(
        &mut self,
        hand: HandId,
        action: Action,
        target: Option<TargetId>,
        rejection: Rejection,
    ) {
        self.requests.refuse(Pending::new(hand, action, target), rejection.into());
    }

    /// Drops what the hand holds or has asked for. A client can do so only for its own hands.
    pub fn cancel_grip(&mut self, hand: HandId, reason: ReleaseReason) {
        self.requests.withdraw(hand, |action| action != Action::Press);
        let own_grip = self.is_local(hand) && self.requested_by(hand).is_some();
        match &mut self.role {
            Role::Host(host) => host.end_grip(hand, reason.forced(), None),
            Role::Client(_) if own_grip => self.requests.cancel(hand, reason),
            Role::Client(_) => {}
        }
    }

    pub(super) fn expire_tracking(&mut self) {
        let me = self.me();
        let mut lost = Vec::new();
        for (&id, hand) in self.scene.hands.iter_mut().filter(|(_, hand)| hand.controller == me) {
            // A paused game gets no tracking updates, and keeps its grips.
            let tracked = hand.facts.tracked || hand.facts.activity == Activity::Paused;
            hand.untracked_since = (!tracked).then(|| hand.untracked_since.unwrap_or(self.now));
            let grace = hand.facts.tracking_grace;
            if hand.untracked_since.is_some_and(|since| self.now - since >= grace) {
                lost.push(id);
            }
        }
        for hand in lost {
            self.requests.release_button(hand);
            if self.held_by(hand).is_some() {
                self.cancel_grip(hand, ReleaseReason::TrackingLost);
            }
        }
    }

    /// Sends the requests made since the last tick. A client holds them until it is welcomed.
    pub fn send_requests(&mut self) {
        if self.is_informed() {
            self.send_unsent(|_| true);
        } else if self.traffic.version_mismatch {
            self.scene.hands.keys().for_each(|&hand| self.requests.abandon(hand));
            self.requests.unsent.clear();
        }
    }

    fn send_unsent(&mut self, which: impl FnMut(&mut Unsent) -> bool) {
        for unsent in self.requests.unsent.extract_if(.., which).collect::<Vec<_>>() {
            let Some(hand) = self.hand_name(unsent.hand()) else { continue };
            let message = match unsent {
                Unsent::Request { id, sample, pawn, intent, .. } => {
                    let intent = intent.rename(|target| self.target_name(target));
                    ToServer::Request { id, hand, sample, pawn, intent }
                }
                Unsent::Cancel { grip, reason, .. } => ToServer::Cancel { hand, grip, reason },
                Unsent::Sample { sample, .. } => ToServer::Sample { hand, sample },
                Unsent::UseUpdate { update, .. } => ToServer::UseUpdate { hand, update },
            };
            self.send(Channel::Reliable, message);
        }
    }

    /// Sends the postures of one pawn's hands.
    pub fn send_poses(&mut self, postures: &[(HandId, Posture)]) {
        if !self.is_informed() {
            return;
        }
        let sharing_eyes = postures.chunk_by(|(_, a), (_, b)| a.eyes == b.eyes);
        for chunk in sharing_eyes.flat_map(|group| group.chunks(MAX_HANDS_PER_MESSAGE)) {
            let entry = |&(id, posture): &(HandId, Posture)| {
                let pose = HandPose { let_go: self.is_letting_go(id), ..posture.hand };
                Some(SentHand {
                    name: self.hand_name(id)?,
                    pose,
                    route: posture.route,
                    tracked: self.is_tracked(id),
                })
            };
            let hands = chunk.iter().filter_map(entry).collect();
            let message =
                ToServer::Poses { stamp: Stamp::at(self.now), eyes: chunk[0].1.eyes, hands };
            self.send(Channel::Unreliable, message);
        }
    }

    fn hand_name(&self, hand: HandId) -> Option<Name<HandId>> {
        match &self.role {
            Role::Host(_) => Some(Name::Id(hand)),
            Role::Client(replica) => replica.hand_ids.name(hand, &self.scene.hand_paths),
        }
    }
}
