//! A hand in front of a target, and whether the target accepts what the hand attempts.

use super::record::interactable;
use crate::prelude::*;
use crate::records::{Attempt, Blocker, Hand, Target, TargetRef};
use crate::resources::{InteractionQuery, Parties};

#[derive(Clone, Copy)]
pub struct UseContext<'a> {
    pub cx: TargetRef<'a>,
    pub hand: &'a Hand,
    pub distance: f32,
    pub angle: f32,
    pub in_view: bool,
    /// Where the player stands, and by what angle that may miss a side. None suits every side.
    pub footing: Option<(Vec3, f32)>,
}

impl<'a> UseContext<'a> {
    /// A context in which the hand's place and aim refuse nothing.
    pub fn anywhere(cx: TargetRef<'a>, hand: &'a Hand) -> Self {
        let ends = hand.node.in_tree().zip(cx.target.node.in_tree());
        let distance = ends.map_or(0.0, |(hand, target)| {
            hand.get_global_position().distance_to(target.get_global_position())
        });
        Self { cx, hand, distance, angle: 0.0, in_view: true, footing: None }
    }

    pub fn is_hand_full(&self) -> bool {
        self.cx.hub.read(|session| session.held_by(self.hand.id).is_some())
    }

    /// Whether the target is in the hand, or this peer has asked for it to be.
    pub fn holds_target(&self) -> bool {
        let (hand, target) = (self.hand.id, Some(self.cx.target.id));
        self.cx.hub.read(|session| {
            session.held_for_use(hand) == target
                || (session.is_host() && session.held_by(hand) == target)
        })
    }

    /// The context as scripts see it.
    pub fn query(&self) -> Gd<InteractionQuery> {
        let Self { cx, hand, distance, angle, .. } = *self;
        let parties = Parties {
            hand: Some(hand.node),
            pawn: hand.interactor.pawn().as_ref().map(WeakGd::new),
            target: Some(cx.target.node),
            interactable: interactable(cx.target).map(|record| record.registration.node),
        };
        let peer = hand.controller().map_or(0, |peer| peer.0.into());
        let data = hand.interactor.extras().query_data.clone();
        InteractionQuery::create(parties, peer, data, distance, angle)
    }
}

/// Whether the target has a component for such an attempt.
pub fn offers(target: &Target, attempt: Attempt) -> bool {
    match attempt {
        Attempt::Grab { .. } => {
            let parts = target.components();
            parts.iter().any(|part| part.grabbable().is_some() && part.node().is_alive())
        }
        Attempt::Use => interactable(target).is_some(),
    }
}

/// Whether the target, its scripts and the hand's filter all agree to an attempt. Runs scripts.
pub fn check_attempt(target: &Target, hand: &Hand, attempt: Attempt) -> Result<(), Blocker> {
    Blocker::NotOffered.unless(offers(target, attempt))?;
    Blocker::NotRunning.unless(target.is_running())?;
    check_filter(target, hand)?;
    target.components().iter().try_for_each(|component| component.allows(hand, attempt))?;
    // The scripts have had their chance to free the target.
    Blocker::NotRunning.unless(target.is_present())
}

pub fn check_filter(target: &Target, hand: &Hand) -> Result<(), Blocker> {
    let filter = hand.interactor.extras().filter.clone();
    if filter.is_empty() {
        return Ok(());
    }
    let (tags, node) = (target.tags(), target.node.get().ok_or(Blocker::NotRunning)?);
    filter.check(&tags, |group| node.is_in_group(group)).map_err(Blocker::Filtered)
}
