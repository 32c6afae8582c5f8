//! What a client shows of its own grabs, physics holds and throws before the server has caught up.

use std::cell::Cell;
use std::rc::Rc;

use glam::Vec3;
use godot::classes::Engine;
use godot::prelude::*;
use interaction_core::event::{Grasp, Throw};
use interaction_core::math::{Ballistic, Pose, Velocity, distrust};
use interaction_core::net::protocol::{Stamp, Value};
use interaction_core::profile::Profile;
use interaction_core::scene::HandId;

use super::item::{Item, Writer};
use super::mounting::Mount;
use super::record::LAG;
use super::replication::playback;
use crate::hub::{Hand, Moment, Site};
use crate::sparse::Sparse;
use crate::world::{Space, free_fall, obstruction, state_of};

/// A throw starts a round trip and a delay ahead of the stream. It never stops or goes back to let
/// that catch up: once answered, it runs at this pace.
const WAITING_PACE: f64 = 0.7;
/// A body must lag for this long before its holder is told. Brushing a wall is not worth that.
const LAG_INTERVAL: f64 = 0.03;
/// The same with nothing in its way. The server's copy of a running pawn moves in jumps.
const FREE_LAG_TIME: f64 = 0.4;
/// A stream that has been silent for this much longer than its delay has come to rest.
const SILENCE: f64 = 0.1;
/// How long the holder takes to go over from one pose to the other.
const DISTRUST_TIME: f64 = 0.15;
/// A handle that has been still for this long shows the server's value, which the game may have set.
const HANDLE_PATIENCE: f64 = 0.6;

#[derive(Clone, Copy)]
struct Flight {
    path: Ballistic,
    /// How it began, for as long as it has met nothing.
    unhindered: Option<Ballistic>,
    /// How much of the path has been shown, and when that last grew.
    flown: f64,
    time: f64,
    blocked: bool,
}

#[derive(Default)]
pub struct Foresight {
    /// The carry is this client's own guess, until its requests are answered.
    waiting: Cell<bool>,
    flight: Sparse<Flight>,
    /// How far a physics hold has gone over to the server's pose, and when that was.
    distrust: Cell<(f32, f64)>,
    /// When the server last looked at its body's lag, or a client's hand last moved its handle.
    noted: Cell<f64>,
    /// A client's own last value of a handle, and when that gave way to the server's.
    own_travel: Sparse<(f64, f64)>,
    /// A dock would take it.
    pub hovers: Cell<bool>,
}

impl Foresight {
    pub fn is_waiting(&self) -> bool {
        self.waiting.get()
    }

    pub fn is_flying(&self) -> bool {
        self.flight.get().is_some()
    }

    pub fn land(&self) {
        self.flight.set(None);
    }

    /// Whether the wait for the answers is over now, or they can be told. None if there is none.
    pub fn settles(&self, site: Site, outbid: bool) -> Option<bool> {
        self.waiting.get().then(|| {
            self.waiting.set(
                !outbid && site.hub.session(|session| session.awaits_grip_answer(site.target.id)),
            );
            !self.waiting.get()
        })
    }

    /// Whether this client's own `value` of a handle is newer than the stream's.
    pub fn leads_handle(&self, held: bool, [before, value]: [f64; 2], moment: Moment) -> bool {
        if value != before {
            self.noted.set(moment.time);
        }
        let leads = self.is_flying() || (held && moment.time - self.noted.get() < HANDLE_PATIENCE);
        if leads || held {
            self.own_travel.set(Some((value, moment.time)));
        }
        leads
    }

    /// The value between its own and the server's, while a handle that it has let go of eases over.
    pub fn ease_handle(&self, servers: f64, moment: Moment, blend_time: f64) -> Option<f64> {
        let easing = self.own_travel.get().filter(|(_, since)| moment.time - since < blend_time);
        self.own_travel.set(easing);
        easing.map(|(own, since)| {
            own + (servers - own) * ((moment.time - since) / blend_time).max(0.0)
        })
    }
}

impl Item {
    pub fn foresee_grip(
        &self,
        site: Site,
        hand: &Hand,
        grasp: Grasp,
        handling: &Profile,
    ) -> Option<()> {
        self.add_hand(site, hand, grasp, handling)?;
        self.foresight.land();
        let moment = site.hub.moment();
        self.foresight.noted.set(moment.time);
        self.begin_waiting(site, handling);
        // Now, before the hand moves on and its motion is taken for an error.
        if self.writer.get() == Writer::Hands {
            self.follow_hands(site, moment, handling);
        }
        Some(())
    }

    pub fn foresee_release(
        &self,
        site: Site,
        hand: HandId,
        throw: Throw,
        handling: &Profile,
    ) -> Option<()> {
        let carry = self.grips.carry.get().filter(|carry| carry.hands().contains(&hand))?;
        let (moment, writer) = (site.hub.moment(), self.writer.get());
        let is_own = match writer {
            Writer::Hands => {
                self.follow_hands(site, moment, handling)
                    && (!handling.physics || self.foresight.distrust.get().0 == 0.0)
            }
            _ => writer == Writer::Travel && self.travel.is_held(),
        };
        let remaining = self.grips.carry.get().filter(|_| is_own).unwrap_or(carry).without(hand);
        if remaining.is_none() {
            let path = self.path_of(throw, handling).filter(|_| is_own)?;
            let blocked = path.velocity == Velocity::ZERO && path.gravity == Vec3::ZERO;
            self.foresight.flight.set(Some(Flight {
                path,
                unhindered: Some(path),
                flown: 0.0,
                time: moment.time,
                blocked,
            }));
            self.travel.release();
            self.ease_over(0.0);
        }
        self.grips.carry.set(remaining);
        self.begin_waiting(site, handling);
        Some(())
    }

    fn begin_waiting(&self, site: Site, handling: &Profile) {
        self.foresight.waiting.set(true);
        // If it is refused, it has to go back to where its scene put it.
        self.strayed.set(true);
        self.settle(site, handling);
    }

    fn path_of(&self, throw: Throw, handling: &Profile) -> Option<Ballistic> {
        let still = Ballistic { pose: self.body.pose()?, ..Ballistic::default() };
        let falls = handling.simulate_on_release
            && handling.constraint.is_none()
            && !self.foresight.hovers.get();
        let Some(body) = self.body.rigid().filter(|_| falls) else { return Some(still) };
        // The physics server cannot be asked while it is busy on its own thread.
        let state =
            Space::of(&body).and_then(|_| Some((state_of(&body)?, self.body.centre_of_mass()?)));
        let centre = state.map(|(_, centre)| centre).unwrap_or_default();
        let wanted =
            if handling.allow_throw { throw.at(still.pose * centre) } else { Velocity::ZERO };
        let velocity = state
            .filter(|_| handling.physics)
            .map_or(wanted, |(state, _)| handling.drive.throw(&state, wanted));
        let (gravity, damping) = free_fall(&body);
        Some(Ballistic { velocity, centre, gravity, damping, ..still })
    }

    /// Goes back to what the server last described.
    pub(super) fn forget_foresight(&self) {
        self.foresight.land();
        if self.foresight.waiting.take() {
            self.grips.carry.set(self.grips.described.get());
            self.travel.release();
        }
    }

    /// Gives the item back to the server's description once that has caught up.
    pub(super) fn check_foresight(&self, site: Site, moment: Moment, handling: &Profile) {
        if self.foresight.is_waiting()
            && !site.hub.session(|session| session.awaits_grip_answer(site.target.id))
        {
            self.sync(site, handling);
        }
        let Some(flight) = self.foresight.flight.get().filter(|_| !self.foresight.is_waiting())
        else {
            return;
        };
        let is_loose = matches!(*self.mounting.mount.borrow(), Mount::Loose);
        let flown = flight.flown
            + if flight.blocked { 0.0 } else { (moment.time - flight.time) * WAITING_PACE };
        if !is_loose
            || self.is_contradicted(site, flight, handling) == Some(true)
            || playback(site, moment, handling).is_none_or(|stream| stream.since_release >= flown)
        {
            if self.writer.get() == Writer::Flight {
                self.follow_flight(site, moment);
            }
            self.foresight.land();
            self.settle(site, handling);
        }
    }

    /// Whether the newest that the server has said is no such flight: the game has stepped in.
    fn is_contradicted(&self, site: Site, flight: Flight, handling: &Profile) -> Option<bool> {
        let [first, newest] = [f64::MIN, f64::MAX].map(|time| {
            let stream = playback(site, Moment { time, drawn: false }, handling)?;
            Some((self.origin.resolve(stream.value)?.position, stream.time))
        });
        let (((from, start), (to, end)), path) = (first.zip(newest)?, flight.unhindered?);
        let shown = playback(site, site.hub.moment(), handling)?.since_release;
        let seconds = (end.seconds() - start.seconds()).max(shown - SILENCE);
        Some(
            path.is_contradicted(
                [from, to],
                (seconds * Engine::singleton().get_time_scale()) as f32,
            ),
        )
    }

    pub(super) fn follow_flight(&self, site: Site, moment: Moment) -> bool {
        let Some(mut flight) = self.foresight.flight.get() else { return false };
        let pace = if self.foresight.is_waiting() { 1.0 } else { WAITING_PACE };
        let seconds = (moment.time - flight.time).max(0.0) * pace;
        flight.time = flight.time.max(moment.time);
        if !flight.blocked && site.target.is_running() {
            let next = flight.path.after((seconds * Engine::singleton().get_time_scale()) as f32);
            let (from, body) = (
                flight.path.pose,
                self.body.rigid().filter(|body| body.is_inside_tree() && Space::of(body).is_some()),
            );
            let motion =
                Some(next.pose.position - from.position).filter(|motion| motion.length() > 1e-5);
            match body.zip(motion).and_then(|(body, motion)| obstruction(&body, from, motion)) {
                Some(met) => {
                    flight.blocked = !flight.path.meet(met.travel, met.surface.normal);
                    flight.unhindered = None;
                }
                None if next.pose.is_valid() => flight.path = next,
                None => flight.blocked = true,
            }
            flight.flown += seconds;
        }
        self.foresight.flight.set(Some(flight));
        self.show(flight.path.pose, moment);
        true
    }

    /// When the server had it where this client shows it.
    pub fn seen_at(&self, site: Site, handling: &Profile) -> Option<Stamp> {
        let stream = playback(site, site.hub.moment(), handling)?;
        match (self.writer.get(), self.foresight.flight.get()) {
            (Writer::Server, _) => Some(stream.time),
            (Writer::Flight, Some(flight)) => Some(Stamp::at(
                stream.time.seconds() + flight.flown - stream.since_release.max(0.0),
            )),
            _ => None,
        }
    }

    pub(super) fn is_held_here(&self, site: Site) -> bool {
        let is_local = |&hand: &HandId| site.hub.session(|session| session.is_local(hand));
        self.grips.carry.get().is_some_and(|carry| carry.hands().iter().any(is_local))
    }

    pub(super) fn is_predicted_for_owner(&self, site: Site, handling: &Profile) -> bool {
        !site.hub.is_server() && handling.owner_tolerance.is_some() && self.is_held_here(site)
    }

    /// Tells the client that holds it how far its body is from where that client sees it.
    pub(super) fn publish_lag(&self, site: Site, moment: Moment, handling: &Profile) {
        if moment.time - self.foresight.noted.get() < LAG_INTERVAL {
            return;
        }
        self.foresight.noted.set(moment.time);
        let is_remote = site
            .holders()
            .iter()
            .any(|hand| !site.hub.session(|session| session.is_local(hand.id)));
        let Some(pull) = self.pull() else { return };
        let lag = pull.least_lag.take().filter(|_| is_remote);
        // A pawn jumps before the news of that is shown, and the body is about to follow.
        let is_teleporting = |hand: &Rc<Hand>| {
            let [shown, latest] =
                [moment, Moment::LATEST].map(|moment| Some(site.hub.palm(hand, moment)?.teleports));
            shown != latest
        };
        let lag = lag.filter(|_| !site.holders().iter().any(is_teleporting));
        let share =
            lag.zip(handling.owner_tolerance).map(|(lag, tolerance)| distrust(lag, tolerance));
        let share = share.filter(|&share| share > 0.0);
        let since = share.map(|_| pull.lagging_since.get().unwrap_or(moment.time));
        pull.lagging_since.set(since);
        let is_real = pull.hindered.take()
            || LAG.get(site).is_some()
            || since.is_some_and(|since| moment.time - since >= FREE_LAG_TIME);
        LAG.set(site, share.filter(|_| is_real).map(Value::Float));
    }

    /// Where the holder of a physics item sees it: at `goal`, unless the server's body cannot follow.
    pub(super) fn temper(
        &self,
        site: Site,
        goal: Pose,
        moment: Moment,
        handling: &Profile,
    ) -> Pose {
        if !handling.physics {
            return goal;
        }
        let ((before, then), wanted) =
            (self.foresight.distrust.get(), LAG.number(site).unwrap_or_default().clamp(0.0, 1.0));
        let most = ((moment.time - then).max(0.0) / DISTRUST_TIME) as f32;
        let share = before + (wanted - before).clamp(-most, most);
        self.foresight.distrust.set((share, moment.time));
        let servers =
            playback(site, moment, handling).and_then(|stream| self.origin.resolve(stream.value));
        servers
            .filter(|_| share > 0.0)
            .map_or(goal, |servers| goal.lerp(servers, share * share * (3.0 - 2.0 * share)))
    }
}
