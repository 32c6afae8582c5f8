//! A registered hand: where it is, and what it tells the session.

use std::cell::Cell;
use std::rc::Rc;

use glam::Vec3;
use godot::classes::node::PhysicsInterpolationMode;
use godot::prelude::*;
use interaction_core::math::Pose;
use interaction_core::net::protocol::HandPose;
use interaction_core::scene::{Activity, HandFacts, HandId, Limits, PeerId, TargetId};
use interaction_core::session::{Link, Posture};
use smallvec::SmallVec;

use super::aim::Aim;
use super::focus::Contact;
use super::palms::Gesture;
use super::uses::Usage;
use super::{HandNotice, Hub, Interactor, Moment, Target};
use crate::engine::casts::Cast;
use crate::engine::settings::DISTANCE_TOLERANCE;
use crate::engine::weak::WeakGd;
use crate::world::{Placer, Probe, body_centre, drawn_pose, interpolates, pose_of, to_appear_at};

/// Something that is due at a steady rate, counted in ticks that need not divide it.
#[derive(Default)]
pub(super) struct Pace(Cell<f64>);

impl Pace {
    pub fn is_due(&self, now: f64, interval: f64) -> bool {
        const ROUNDING: f64 = 1e-6;
        // A wait is cut short when the rate goes up.
        let due = self.0.get().min(now + interval);
        let is_due = now + ROUNDING >= due;
        self.0.set(match is_due {
            true if now - due < interval => due + interval,
            true => now + interval,
            false => due,
        });
        is_due
    }

    pub fn restart(&self) {
        self.0.set(f64::MIN);
    }
}

pub struct Hand {
    pub id: HandId,
    pub node: WeakGd<Node3D>,
    pub interactor: Rc<dyn Interactor>,
    pub gesture: Gesture,
    pub usage: Usage,
    pub(super) aim: Aim,
    pub(super) probe: Probe,
    pub(super) facts: Cell<Option<HandFacts>>,
    pub(super) focus: Cell<Option<(TargetId, WeakGd<Node3D>)>>,
    pub(super) contact: Cell<Option<Contact>>,
    pub(super) focus_pace: Pace,
    /// When a grab or a use was last accepted.
    pub(super) last_granted: Cell<f64>,
    pose_pace: Pace,
    /// The stance last sent, and whether that was the same as the one before.
    sent: Cell<(HandPose, bool)>,
    /// What `held_target_changed` last reported.
    shown_held: Cell<Option<TargetId>>,
    placer: Placer,
    /// What following another peer's poses has changed on the node.
    authored: Cell<Option<(Transform3D, PhysicsInterpolationMode)>>,
}

impl Hand {
    pub(super) fn new(id: HandId, interactor: Rc<dyn Interactor>) -> Self {
        Self {
            id,
            node: interactor.node(),
            interactor,
            gesture: Gesture::default(),
            usage: Usage::default(),
            aim: Aim::default(),
            probe: Probe::default(),
            facts: Cell::default(),
            focus: Cell::default(),
            contact: Cell::default(),
            last_granted: Cell::new(f64::MIN),
            focus_pace: Pace::default(),
            pose_pace: Pace::default(),
            sent: Cell::default(),
            shown_held: Cell::default(),
            placer: Placer::default(),
            authored: Cell::default(),
        }
    }

    pub fn focus(&self) -> Option<TargetId> {
        self.focus.get().map(|(id, _)| id)
    }

    pub fn pawn_pose(&self) -> Option<Pose> {
        self.interactor.pawn_pose()
    }

    /// None for a hand outside the tree, or with a transform that is flat or not finite.
    pub fn posture(&self) -> Option<Posture> {
        let pawn = self.pawn_pose()?;
        let pose = self.interactor.pose()?.relative_to(pawn);
        let eyes = self
            .interactor
            .eyes()
            .map_or(Some(pose), |eyes| Some(pose_of(&eyes)?.relative_to(pawn)))?;
        Some(Posture { pawn, eyes: eyes.position, hand: self.gesture.stance(pose) })
    }

    /// The posture for a request, with the pawn as seen from the target.
    pub fn posture_toward(&self, target: Option<&Target>) -> Posture {
        let posture = self.posture().unwrap_or(Posture::INVALID);
        let pawn = posture.pawn.relative_to(target.and_then(Target::pose).unwrap_or_default());
        Posture { pawn, ..posture }
    }

    /// Where its player stands. A pawn with no body, such as a play area, says little about that.
    ///
    /// A client is believed only within the tolerance, or it could claim to be behind a door.
    pub(super) fn footing(&self, posture: Posture) -> Option<Vec3> {
        let has_body = body_centre(&self.interactor.pawn()?).is_some();
        let stand = |pawn: Pose| if has_body { pawn.position } else { pawn * posture.eyes };
        let (own, claimed) = (stand(self.pawn_pose()?), stand(posture.pawn));
        Some(if own == claimed {
            own
        } else {
            own.move_towards(claimed, DISTANCE_TOLERANCE.get() as f32)
        })
    }

    pub fn controller(&self) -> Option<PeerId> {
        Some(self.facts.get()?.controller)
    }

    /// However slow a rate is asked for, a lost packet or two must not look like silence.
    fn pose_interval(&self) -> Option<f64> {
        let slowest = self.facts.get()?.limits.pose_timeout / 4.0;
        Some(self.interactor.settings()?.pose_interval.min(slowest))
    }

    pub(super) fn activity(&self) -> Activity {
        self.facts.get().map_or(Activity::Disabled, |facts| facts.activity)
    }

    pub fn shares_pawn_with(&self, other: &Self) -> bool {
        self.facts.get().map(|facts| facts.pawn) == other.facts.get().map(|facts| facts.pawn)
    }

    fn follow(&self, pose: Pose, moment: Moment) -> Option<()> {
        let mut node = self.node.in_tree()?;
        // A hand that is its own pawn is moved by the game, as any pawn is.
        let pawn = self.interactor.pawn().filter(|pawn| *pawn != node)?;
        if self.authored.get().is_none() {
            self.authored.set(Some((node.get_transform(), node.get_physics_interpolation_mode())));
            node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        }
        let mut node = self.node.in_tree()?;
        let pose = if moment.drawn && interpolates() {
            to_appear_at(&node, drawn_pose(&pawn)? * pose)
        } else {
            self.pawn_pose()? * pose
        };
        self.placer.place(&mut node, pose);
        Some(())
    }

    pub(super) fn stop_following(&self) {
        if let Some((transform, interpolation)) = self.authored.take()
            && let Some(mut node) = self.node.get()
        {
            node.set_transform(transform);
            node.set_physics_interpolation_mode(interpolation);
        }
    }
}

impl Hub {
    /// Tells the session what the hand's node says about itself now.
    pub fn describe_hand(&self, hand: &Hand, limits: Limits) {
        let Some(mut facts) = hand.interactor.facts(limits) else { return };
        if let Some(before) = hand
            .facts
            .get()
            .filter(|before| before.pawn != facts.pawn && hand.node.in_tree().is_none())
        {
            // Between two parents it has no pawn, and will most likely have the same one again.
            facts.pawn = before.pawn;
        }
        if hand.facts.replace(Some(facts)) != Some(facts) {
            self.session(|session| session.describe_hand(hand.id, facts));
        }
    }

    /// With another peer's hand as last known, and not as shown.
    pub(super) fn latest_posture(&self, hand: &Hand) -> Option<Posture> {
        let remote = self.session(|session| session.remote_pose(hand.id, Moment::LATEST.time));
        hand.posture().map(|posture| Posture { hand: remote.unwrap_or(posture.hand), ..posture })
    }

    pub fn is_held_by_pawn_of(&self, hand: &Hand, target: &Target) -> bool {
        let holders = self.session(|session| session.holders(target.id));
        holders
            .into_iter()
            .filter_map(|id| self.hand(id))
            .any(|holder| holder.shares_pawn_with(hand))
    }

    /// Whether the target is on the hand's pawn, or on something that the pawn holds.
    pub(super) fn travels_with(&self, hand: &Hand, target: &Target) -> bool {
        let pawn = hand.facts.get().map(|facts| facts.pawn.0);
        let mut carriers = target.node.get().into_iter().flat_map(|node| self.carriers(node.up()));
        carriers.any(|node| {
            let held = self
                .target_at(node.instance_id())
                .is_some_and(|carrier| self.is_held_by_pawn_of(hand, &carrier));
            held || Some(node.instance_id().to_i64()) == pawn
        })
    }

    pub(super) fn show_held(&self, hand: &Hand) {
        let held = self.session(|session| session.held_by(hand.id));
        if hand.shown_held.replace(held) != held {
            hand.gesture.forget_adjustment();
            hand.focus_pace.restart();
            let node = held.and_then(|id| self.target(id)).map(|target| target.node);
            hand.interactor.notice(self, HandNotice::Held(node));
        }
    }

    /// Moves other peers' hands to their replicated poses.
    pub(super) fn move_remote_hands(&self, moment: Moment) {
        for hand in self.hands().iter() {
            match self.session(|session| session.remote_pose(hand.id, moment.time)) {
                Some(stance) => drop(hand.follow(stance.pose, moment)),
                None => hand.stop_following(),
            }
        }
    }

    /// Sends the poses of this peer's hands, one message a pawn, at the rate of its first hand.
    pub(super) fn send_poses(&self, now: f64) {
        // With nobody watching, the pose of an empty hand matters only when it asks for something.
        let matters = |hand: &&Rc<Hand>| {
            hand.activity() != Activity::Disabled
                && self.session(|session| {
                    (session.link() != Link::Offline || session.held_by(hand.id).is_some())
                        && session.is_local(hand.id)
                })
        };
        let all = self.hands();
        let mut hands: Vec<_> = all.iter().filter(matters).collect();
        hands.sort_by_key(|hand| hand.facts.get().map(|facts| facts.pawn));
        for pawn in hands.chunk_by(|a, b| a.shares_pawn_with(b)) {
            let Some(interval) = pawn[0].pose_interval() else { continue };
            let is_due = pawn[0].pose_pace.is_due(now, interval);
            if !is_due && !pawn.iter().any(|hand| hand.sent.get().1) {
                continue;
            }
            let postures: SmallVec<[_; 2]> = pawn
                .iter()
                .map(|hand| (hand.id, hand.posture().unwrap_or(Posture::INVALID)))
                .collect();
            let stances = || pawn.iter().zip(postures.iter().map(|(_, posture)| posture.hand));
            let is_same = |a: HandPose, b: HandPose| {
                a.pose.is_near(b.pose, 1e-3, 1e-3) && a.adjustment == b.adjustment
            };
            // The start of a motion does not wait for its turn.
            let starts = stances().any(
                |(hand, stance)| matches!(hand.sent.get(), (sent, true) if !is_same(sent, stance)),
            );
            if starts {
                pawn[0].pose_pace.restart();
                pawn[0].pose_pace.is_due(now, interval);
            }
            if is_due || starts {
                stances().for_each(|(hand, stance)| {
                    hand.sent.set((stance, is_same(hand.sent.get().0, stance)))
                });
                self.session(|session| session.send_poses(&postures));
            }
        }
    }
}
