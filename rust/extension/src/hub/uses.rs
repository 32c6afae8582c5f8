//! Each tick of a use: the hold and the walk where the hand is controlled, and the server's watch.

use std::cell::{Cell, RefCell};

use godot::prelude::*;
use interaction_core::event::Progress;
use interaction_core::math::Pose;
use interaction_core::net::host::MAX_PAWN_DRIFT;
use interaction_core::net::protocol::{Phase, Rejection};
use interaction_core::scene::{Activity, TargetId};

use interaction_core::usage::{ActiveUse, Interruption};

use super::hands::Pace;
use super::offers::Tolerance;
use super::search::Search;
use super::tick::{game_tick_length, tick_length};
use super::{Hand, HandNotice, Hub, Site, Target, UseContext};

/// Seconds between two looks at whether a use may go on.
const REVIEW_INTERVAL: f64 = 0.05;

/// The session knows options by their ids. These are the resources that go with them.
#[derive(Default)]
pub struct Usage {
    /// What the latest press was meant for. A gathered option may be gone when its use starts.
    pub(super) chosen: RefCell<Option<(TargetId, String, Gd<Resource>)>>,
    /// The distance and the angle of the use that the server last checked.
    pub(super) bearing: Cell<(f32, f32)>,
    held: RefCell<Option<Gd<Resource>>>,
    running: RefCell<Option<Gd<Resource>>>,
    granted: RefCell<Option<Granted>>,

    review_pace: Pace,
}

/// The server's notes on a use.
#[derive(Clone)]
struct Granted {
    id: String,
    option: Gd<Resource>,
    bearing: (f32, f32),
    /// How far from its approach point the pawn was.
    start_distance: Option<f32>,
}

fn approach_point(target: &Target, option: &Gd<Resource>) -> Option<Pose> {
    target.with_usable(|usable| usable.approach_point(option))?
}

fn distance_to_approach(hand: &Hand, target: &Target, option: &Gd<Resource>) -> Option<f32> {
    Some(approach_point(target, option)?.position.distance(hand.pawn_pose()?.position))
}

impl Hub {
    /// Whether the server has granted the hand a use that has not begun to end.
    pub fn is_using(&self, hand: &Hand) -> bool {
        matches!(
            self.session(|session| session.use_of(hand.id)),
            Some((_, Phase::Moving | Phase::Acting))
        )
    }

    /// The option of the hold or use, where the hand is controlled or on the server.
    pub fn used_option(&self, hand: &Hand) -> Option<Gd<Resource>> {
        let (target, phase) = self.session(|session| session.use_of(hand.id))?;
        let Usage { chosen, held, running, granted, .. } = &hand.usage;
        match phase {
            Phase::Holding | Phase::Pending => {
                let chosen = chosen.borrow().clone().filter(|(on, ..)| *on == target);
                held.borrow().clone().or(chosen.map(|(.., option)| option))
            }
            _ => running.borrow().clone().or_else(|| Some(granted.borrow().clone()?.option)),
        }
    }

    pub(super) fn show_progress(
        &self,
        hand: &Hand,
        target: TargetId,
        id: &str,
        progress: Progress,
    ) {
        let (usage, target) = (&hand.usage, self.target(target));
        let start = |slot: &RefCell<_>| {
            let target = target.as_ref()?;
            let chosen = usage
                .chosen
                .borrow()
                .clone()
                .filter(|(on, chosen, _)| *on == target.id && chosen == id);
            let option = chosen
                .map(|(.., option)| option)
                .or_else(|| target.with_usable(|usable| usable.option(id)));
            slot.replace(option.clone());
            option
        };
        let option = match progress {
            Progress::HoldStarted => start(&usage.held),
            Progress::HoldCleared => usage.held.take(),
            Progress::UseStarted => start(&usage.running),
            Progress::UseEnded { .. } => usage.running.take(),
        };
        hand.focus_pace.restart();
        let target = target.map(|target| target.node);
        hand.interactor.notice(self, HandNotice::Progressed { target, option, progress });
    }

    pub(super) fn note_grant(&self, hand: &Hand, target: &Target, id: &str) {
        let granted = target.with_usable(|usable| usable.option(id)).map(|option| Granted {
            id: id.to_owned(),
            bearing: hand.usage.bearing.get(),
            start_distance: distance_to_approach(hand, target, &option),
            option,
        });
        hand.usage.granted.replace(granted);
    }

    /// Goes on with the holds and approaches of this peer's hands.
    pub(super) fn advance_own_uses(&self) {
        for hand in self.hands().iter().filter(|hand| hand.activity() == Activity::Running) {
            if let Some((target, option)) = self.session(|session| session.open_hold(hand.id)) {
                self.advance_hold(hand, target, &option);
            } else if let Some(target) = self.session(|session| session.approached_by(hand.id)) {
                self.target(target).iter().for_each(|target| self.approach(hand, target));
            }
        }
    }

    fn advance_hold(&self, hand: &Hand, id: TargetId, option: &str) {
        let target = self.target(id);
        if target.as_ref().is_some_and(|target| target.is_paused()) {
            return;
        }
        let outcome = match &target {
            Some(target) => self.foresee(hand, target, option, Tolerance::of_project()).map(drop),
            None => Err(Rejection::InvalidTarget.into()),
        };
        let posture = hand.posture_toward(target.as_deref());
        self.session(|session| match outcome {
            Ok(()) => session.advance_hold(hand.id, tick_length(), posture),
            Err(refusal) => session.give_up_hold(hand.id, refusal),
        });
    }

    fn approach(&self, hand: &Hand, target: &Target) {
        let option = hand.usage.running.borrow().clone();
        let goal = option.and_then(|option| approach_point(target, &option));
        if !target.is_paused()
            && goal.is_none_or(|goal| hand.interactor.move_pawn(goal, game_tick_length()))
        {
            self.session(|session| session.arrive(hand.id));
        }
    }

    /// Interrupts the uses that can no longer go on, and lets time pass for all. Only on the server.
    pub(super) fn watch_uses(&self, now: f64) {
        for hand in self.hands().iter() {
            let used =
                self.session(|session| session.active_use(hand.id).zip(session.use_of(hand.id)));
            let Some((course, target)) =
                used.and_then(|(course, (id, _))| Some((course, self.target(id)?)))
            else {
                continue;
            };
            let paused = hand.activity() == Activity::Paused || target.is_paused();
            let reviewed = course.is_under_way()
                && !paused
                && hand.usage.review_pace.is_due(now, REVIEW_INTERVAL);
            if !target.is_usable()
                || (reviewed && self.may_go_on(hand, &target, course) == Some(false))
            {
                self.session(|session| session.cancel_use(hand.id));
            }
            let seconds = if paused { 0.0 } else { game_tick_length() };
            self.session(|session| session.tick_use(hand.id, seconds));
        }
    }

    /// Once it acts, its option need not stay on offer: using a key may be what uses the key up.
    fn may_go_on(&self, hand: &Hand, target: &Target, course: ActiveUse) -> Option<bool> {
        let granted = hand.usage.granted.borrow().clone()?;
        // The walk changes both, and that is no reason to stop it.
        let (distance, angle) = granted.bearing;
        let encounter = UseContext {
            distance,
            angle,
            ..UseContext::anywhere(Site { hub: self, target }, hand)
        };
        if course.is_waiting() && encounter.choose(&granted.id).is_err() {
            return Some(false);
        }
        if course.interruption == Interruption::None && course.phase() == Some(Phase::Acting) {
            return Some(true);
        }
        let arm = hand.interactor.settings()?.trace_distance;
        let leash = granted.start_distance.map(|start| arm.max(start + MAX_PAWN_DRIFT));
        if distance_to_approach(hand, target, &granted.option)
            .zip(leash)
            .is_some_and(|(now, leash)| now <= leash)
        {
            return Some(true);
        }
        let search = Search::new(self, hand, self.latest_posture(hand)?)?;
        let lag =
            if self.session(|session| session.is_local(hand.id)) { 0.0 } else { MAX_PAWN_DRIFT };
        let slack = Tolerance::of_project().distance + lag;
        // A player who sits on a thing does not keep a hand on it.
        let least = if course.interruption == Interruption::OnRelease { 0.0 } else { arm };
        Some(search.is_near(target, least, slack))
    }
}
