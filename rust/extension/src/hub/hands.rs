//! A registered hand: where it is, and what it tells the session.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::node::PhysicsInterpolationMode;
use godot::prelude::*;
use interaction_core::math::Pose;
use interaction_core::scene::{Activity, HandFacts, HandId, Limits, TargetId};
use interaction_core::session::{Link, Posture};

use super::{HandNotice, Hub, Interactor, Moment, Target};
use crate::handle::Handle;
use crate::world::{Placer, Probe, drawn_pose, pose_of};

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
    pub node: Handle<Node3D>,
    pub interactor: Rc<dyn Interactor>,
    pub(super) probe: Probe,
    pub(super) facts: Cell<Option<HandFacts>>,
    pub(super) focus: Cell<Option<(TargetId, Handle<Node3D>)>>,
    pub(super) focus_pace: Pace,
    pose_pace: Pace,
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
            probe: Probe::default(),
            facts: Cell::default(),
            focus: Cell::default(),
            focus_pace: Pace::default(),
            pose_pace: Pace::default(),
            shown_held: Cell::default(),
            placer: Placer::default(),
            authored: Cell::default(),
        }
    }

    pub fn focus(&self) -> Option<TargetId> {
        self.focus.get().map(|(id, _)| id)
    }

    pub fn pawn_pose(&self) -> Option<Pose> {
        pose_of(&*self.interactor.pawn()?)
    }

    /// None for a hand outside the tree, or with a transform that is flat or not finite.
    pub fn posture(&self) -> Option<Posture> {
        let pawn = self.pawn_pose()?;
        let hand = pose_of(&*self.node.in_tree()?)?.relative_to(pawn);
        Some(Posture { eyes: pose_of(&*self.interactor.eyes()?)?.relative_to(pawn).position, hand })
    }

    /// However slow a rate is asked for, a lost packet or two must not look like silence.
    fn pose_interval(&self) -> Option<f64> {
        Some(
            self.interactor
                .settings()?
                .pose_interval
                .min(self.facts.get()?.limits.pose_timeout / 4.0),
        )
    }

    pub(super) fn activity(&self) -> Activity {
        self.facts.get().map_or(Activity::Disabled, |facts| facts.activity)
    }

    pub(super) fn shares_pawn_with(&self, other: &Self) -> bool {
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
        if moment.drawn {
            self.placer.place_drawn(&mut node, drawn_pose(&pawn)? * pose);
        } else {
            self.placer.place(&mut node, pose_of(&pawn)? * pose);
        }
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
        if let Some(before) = hand.facts.get().filter(|_| hand.node.in_tree().is_none()) {
            // Between two parents it has no pawn, and will most likely have the same one again.
            facts.pawn = before.pawn;
        }
        hand.facts.set(Some(facts));
        self.session(|session| session.describe_hand(hand.id, facts));
    }

    /// Where the palm is as far as its item is concerned.
    pub fn palm(&self, hand: &Hand, moment: Moment) -> Option<Pose> {
        let read = |node: Gd<Node3D>| if moment.drawn { drawn_pose(&node) } else { pose_of(&node) };
        let pose = match self.session(|session| session.stranded_hand_pose(hand.id)) {
            Some(last_good) => read(hand.interactor.pawn()?)? * last_good,
            None => read(hand.node.in_tree()?)?,
        };
        Some(pose * hand.interactor.settings()?.palm_offset)
    }

    pub(super) fn is_held_by_pawn_of(&self, hand: &Hand, target: &Target) -> bool {
        let holders = self.session(|session| session.holders(target.id));
        holders
            .into_iter()
            .filter_map(|id| self.hand(id))
            .any(|holder| holder.shares_pawn_with(hand))
    }

    pub(super) fn has_held_items(&self) -> bool {
        self.hands().iter().any(|hand| hand.shown_held.get().is_some())
    }

    pub(super) fn show_held(&self, hand: &Hand) {
        let held = self.session(|session| session.held_by(hand.id));
        if hand.shown_held.replace(held) != held {
            let node = held.and_then(|id| self.target(id)).map(|target| target.node);
            hand.interactor.notice(self, HandNotice::Held(node));
        }
    }

    /// Moves other peers' hands to their replicated poses.
    pub(super) fn move_remote_hands(&self, moment: Moment) {
        for hand in self.hands() {
            match self.session(|session| session.remote_hand_pose(hand.id, moment.time)) {
                Some(pose) => drop(hand.follow(pose, moment)),
                None => hand.stop_following(),
            }
        }
    }

    /// Sends the poses of this peer's hands, one message a pawn, at the rate of its first hand.
    pub(super) fn send_poses(&self, now: f64) {
        let mut hands = self.hands();
        hands.retain(|hand| {
            // With nobody watching, the pose of an empty hand matters only when it asks for something.
            let matters = self.session(|session| {
                session.is_local(hand.id)
                    && (session.link() != Link::Offline || session.held_by(hand.id).is_some())
            });
            matters && hand.activity() != Activity::Disabled
        });
        hands.sort_by_key(|hand| hand.facts.get().map(|facts| facts.pawn));
        for pawn in hands.chunk_by(|a, b| a.shares_pawn_with(b)) {
            let first = &pawn[0];
            if first.pose_interval().is_some_and(|interval| first.pose_pace.is_due(now, interval)) {
                let postures: Vec<_> = pawn
                    .iter()
                    .map(|hand| (hand.id, hand.posture().unwrap_or(Posture::INVALID)))
                    .collect();
                self.session(|session| session.send_poses(&postures));
            }
        }
    }
}
