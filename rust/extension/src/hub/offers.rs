//! What a target has on offer for a hand. The prompt, the hold and the server all ask here.

use std::sync::atomic::{AtomicBool, Ordering};

use glam::Vec3;
use godot::prelude::*;
use interaction_core::math::Pose;
use interaction_core::net::protocol::{Refusal, Rejection};
use interaction_core::session::{Posture, Press};
use interaction_core::usage::{Offer, pick};

use super::search::{Found, Search};
use super::{Attempt, Hand, Hub, Site, Target};
use crate::engine::settings::{ANGLE_TOLERANCE, DISTANCE_TOLERANCE, SKIP_HOLDS};

/// The one component of a target that hands use. The methods that take an encounter ask scripts.
pub trait Usable {
    fn outlook(&self) -> Option<Outlook>;

    fn is_visible(&self, encounter: &UseContext) -> bool;

    /// Every option, whether it is on offer or not.
    fn choices(&self, encounter: &UseContext) -> Vec<Choice>;

    /// Whether `option`, or any if that is empty, is for a hand that holds something.
    fn serves_full_hand(&self, encounter: &UseContext, option: &str) -> bool;

    /// Why one of its choices was refused, and what to change.
    fn explain(
        &self,
        encounter: &UseContext,
        option: &Gd<Resource>,
        rejection: Rejection,
    ) -> String;

    /// The option with this id, as last seen.
    fn option(&self, id: &str) -> Gd<Resource>;

    fn approach_point(&self, option: &Gd<Resource>) -> Option<Pose>;
}

/// How a usable target is to be looked at.
#[derive(Clone, Copy)]
pub struct Outlook {
    pub enabled: bool,
    /// The point that must be in view.
    pub point: Vec3,
    pub max_distance: Option<f32>,
    pub view_angle: Option<f32>,
    pub priority: i64,
}

pub struct Choice {
    pub option: Gd<Resource>,
    pub offer: Offer,
    pub refusal: Option<Refusal>,
}

/// A hand before a target.
#[derive(Clone, Copy)]
pub struct UseContext<'a> {
    pub site: Site<'a>,
    pub hand: &'a Hand,
    pub distance: f32,
    pub angle: f32,
    pub in_view: bool,
    /// Where the player stands, and by what angle that may miss a side. None suits every side.
    pub footing: Option<(Vec3, f32)>,
}

/// How far a use may miss its reach and its angles, so that lag does not refuse an honest one.
#[derive(Clone, Copy, Default)]
pub struct Tolerance {
    pub distance: f32,
    pub angle: f32,
}

impl Tolerance {
    pub fn of_project() -> Self {
        Self { distance: DISTANCE_TOLERANCE.get() as f32, angle: ANGLE_TOLERANCE.get() as f32 }
    }
}

impl<'a> UseContext<'a> {
    /// One in which it does not matter where the hand is, or points.
    pub fn anywhere(site: Site<'a>, hand: &'a Hand) -> Self {
        let ends = hand.node.in_tree().zip(site.target.node.in_tree());
        let distance = ends.map_or(0.0, |(hand, target)| {
            hand.get_global_position().distance_to(target.get_global_position())
        });
        Self { site, hand, distance, angle: 0.0, in_view: true, footing: None }
    }

    pub fn is_hand_full(&self) -> bool {
        self.site.hub.session(|session| session.held_by(self.hand.id).is_some())
    }

    /// Every option, with those that the hand's own filter has kept first.
    pub(super) fn choices(&self) -> Vec<Choice> {
        let target = self.site.target;
        if !target.permits(self.hand, Attempt::Use) {
            return Vec::new();
        }
        let mut choices = target.with_usable(|usable| usable.choices(self)).unwrap_or_default();
        let offered = on_offer(&choices);
        let filtered =
            (!offered.is_empty()).then(|| self.hand.interactor.filter_options(target, &offered));
        if let Some(kept) = filtered.flatten() {
            let place = |choice: &Choice| kept.iter().position(|option| *option == choice.option);
            for choice in choices.iter_mut().filter(|choice| place(choice).is_none()) {
                choice.refusal.get_or_insert(Rejection::Unavailable.into());
            }
            choices.sort_by_key(|choice| place(choice).unwrap_or(usize::MAX));
        }
        // The scripts have had their chance to free it.
        choices.retain(|_| target.is_present());
        choices
    }

    pub fn options(&self) -> Vec<Gd<Resource>> {
        on_offer(&self.choices())
    }

    /// The option with the id `wanted`, or the first on offer if that is empty.
    pub fn choose(&self, wanted: &str) -> Result<(Gd<Resource>, Offer), Refusal> {
        let choices = self.choices();
        let entries =
            choices.iter().map(|choice| (&*choice.offer.option, choice.refusal.as_ref(), choice));
        pick(entries, wanted).map(|choice| (choice.option.clone(), choice.offer.clone()))
    }
}

fn on_offer(choices: &[Choice]) -> Vec<Gd<Resource>> {
    let offered = choices.iter().filter(|choice| choice.refusal.is_none());
    offered.map(|choice| choice.option.clone()).collect()
}

impl Hub {
    /// What the server would say to a use by one of this peer's hands, as far as this peer can tell.
    pub(super) fn foresee(
        &self,
        hand: &Hand,
        target: &Target,
        option: &str,
        tolerance: Tolerance,
    ) -> Result<(Gd<Resource>, Offer), Refusal> {
        let tracked = self.session(|session| session.is_tracked(hand.id));
        let posture: Posture = hand.posture().filter(|_| tracked).ok_or(Rejection::InvalidPose)?;
        let Some(search) = Search::new(self, hand, posture) else {
            // Physics is busy on its own thread, and the next tick will tell.
            let footing = hand.footing(posture).map(|footing| (footing, tolerance.angle));
            let anywhere = UseContext::anywhere(Site { hub: self, target }, hand);
            return UseContext { footing, ..anywhere }.choose(option);
        };
        if !search.is_hand_in_sight(Some(target)) {
            return Err(Rejection::InvalidPose.into());
        }
        let found: Found =
            search.reach_to_use(target, tolerance.distance).ok_or(Rejection::NotReachable)?;
        search.encounter(&found, tolerance.angle).choose(option)
    }

    /// Works out what a press means. If this peer sees nothing on offer, the server will
    /// say why, or else how long to hold.
    pub fn press(&self, hand: &Hand, target: Option<&Target>, option: String) -> Press {
        let id = target.map(|target| target.id);
        let press = Press { target: id, option, use_time: None, latched: SKIP_HOLDS.is_on() };
        let busy = self.is_using(hand)
            || self.session(|session| {
                session.open_hold(hand.id).is_some() || session.requested_by(hand.id) == id
            });
        // Strictly first, for that is what the prompt has named.
        let foreseen = target.filter(|_| !busy).and_then(|target| {
            let foresee = |tolerance| self.foresee(hand, target, &press.option, tolerance).ok();
            foresee(Tolerance::default()).or_else(|| foresee(Tolerance::of_project()))
        });
        let Some((resource, Offer { option, terms })) = foreseen else { return press };
        hand.usage.chosen.replace(id.map(|id| (id, option.clone(), resource)));
        Press { option, use_time: Some(terms.use_time), ..press }
    }
}

static SERVES_FULL_HANDS: AtomicBool = AtomicBool::new(false);

/// The game has an option for hands that hold something, or a script that may make one. Until it
/// does, such a hand has nothing to search for.
pub fn expect_full_hands() {
    SERVES_FULL_HANDS.store(true, Ordering::Relaxed);
}

pub(super) fn may_serve_full_hands() -> bool {
    SERVES_FULL_HANDS.load(Ordering::Relaxed)
}
