//! What a client shows on top of an item's confirmed state, until the server has caught up.

use glam::Vec3;

use super::grips::Grips;
use super::lead::Lead;
use crate::math::{Ballistic, Pose};

/// How long the holder of a physics item takes to go over to the server's pose, or back.
const DISTRUST_TIME: f64 = 0.15;
/// A handle that has been still for this long shows the server's value, which the game may have set.
const HANDLE_PATIENCE: f64 = 0.6;

/// A client's own throw.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    pub path: Ballistic,
    /// How the path began, for as long as it has met nothing.
    pub unhindered: Option<Ballistic>,
    /// How much of the path has been shown.
    pub flown: f64,
    /// When `flown` last grew.
    pub time: f64,
    pub blocked: bool,
    /// Where the item's ground was when the path was last taken along with that.
    pub ground: Option<Pose>,
}

#[derive(Clone, Debug, Default)]
pub struct Prediction {
    /// The grips as they will be if this client's requests are granted. The answers remove them.
    pub grips: Option<Grips>,
    /// With `grips`, which are then empty: the item will be put away.
    pub is_stowed: bool,
    pub flight: Option<Flight>,
    pub lead: Option<Lead>,
    /// When two hands that have taken the item afresh here go back to the server's grips.
    pub resync_at: Option<f64>,
    /// When a hand or the pawn of this client last moved the handle.
    pub worked_at: Option<f64>,
    /// The predicted grips cannot lift the item.
    pub is_too_heavy: bool,
    /// A joint will keep the item from following the predicted grips.
    pub is_jointed: bool,
    /// Where this client expects walls to stop an item that it holds by force.
    pub stops_at: Option<Vec3>,
    /// How far a physics hold has gone over to the server's pose, and when that was.
    distrust: (f32, f64),
    /// This client's own last value of a handle, and when that gave way to the server's.
    own_travel: Option<(f64, f64)>,
}

impl Prediction {
    /// Whether a physics hold is shown exactly in the hand.
    pub fn is_trusted(&self) -> bool {
        self.distrust.0 == 0.0
    }

    /// Where the holder of a physics item sees it: `lag` of the way from its own pose to the server's.
    pub fn blend_to_server(&mut self, own: Pose, server: Option<Pose>, lag: f32, now: f64) -> Pose {
        let (before, then) = self.distrust;
        let most = ((now - then).max(0.0) / DISTRUST_TIME) as f32;
        let share = before + (lag.clamp(0.0, 1.0) - before).clamp(-most, most);
        self.distrust = (share, now);
        let eased = share * share * (3.0 - 2.0 * share);
        server.filter(|_| share > 0.0).map_or(own, |server| own.lerp(server, eased))
    }

    /// Whether this client's own value of a handle is newer than the stream's.
    pub fn is_ahead_on_handle(&self, is_own: bool, now: f64) -> bool {
        self.flight.is_some()
            || (is_own && self.worked_at.is_some_and(|then| now - then < HANDLE_PATIENCE))
    }

    /// The same, noting the `value` to ease from once it is not. A handle with mass `coasts` on with no hand.
    pub fn leads_handle(&mut self, [held, coasts]: [bool; 2], value: f64, now: f64) -> bool {
        let leads = self.is_ahead_on_handle(held || coasts, now);
        if leads || held {
            self.own_travel = Some((value, now));
        }
        leads
    }

    /// The value between this client's own and the server's, while a released handle eases over.
    pub fn ease_handle(&mut self, server: f64, now: f64, blend_time: f64) -> Option<f64> {
        self.own_travel = self.own_travel.filter(|(_, since)| now - since < blend_time);
        let (own, since) = self.own_travel?;
        Some(own + (server - own) * ((now - since) / blend_time).max(0.0))
    }
}
