//! Physics movement: the server pulls a live body toward where the hands want it.

use std::cell::Cell;

use interaction_core::math::{Pose, Strain, Teleports, Tether, Velocity};
use interaction_core::profile::Profile;

use crate::hub::{Hand, Hub, Palm};
use crate::world::{Body, PulledBody};

pub struct Pull {
    pub body: PulledBody,
    /// The least that the body has lagged by since this was last taken.
    pub least_lag: Cell<Option<f32>>,
    /// A wall or its own weight has held it back since this was last taken.
    pub hindered: Cell<bool>,
    /// Since when it has lagged by enough to tell its holder.
    pub lagging_since: Cell<Option<f64>>,
    tether: Cell<Tether>,
    strain: Cell<Strain>,
    teleports: Cell<Teleports>,
}

/// The length of a physics step in the game's own time.
fn step_length(body: &Body) -> Option<f32> {
    Some(body.node.get()?.get_physics_process_delta_time() as f32).filter(|&seconds| seconds > 0.0)
}

impl Pull {
    pub fn start(body: &Body) -> Option<Self> {
        Some(Self {
            body: PulledBody::take(body.rigid()?),
            least_lag: Cell::default(),
            hindered: Cell::default(),
            lagging_since: Cell::default(),
            tether: Cell::default(),
            strain: Cell::default(),
            teleports: Cell::default(),
        })
    }

    /// Another hand has become primary, or the goal has moved for some reason that is no motion.
    pub fn restart(&self) {
        self.tether.take();
        self.teleports.take();
    }

    pub fn follow_teleport(&self, body: &Body, palm: Palm, now: f64) {
        let mut teleports = self.teleports.get();
        let destination =
            body.pose().and_then(|pose| teleports.follow(palm.teleports, palm.pose, pose, now));
        self.teleports.set(teleports);
        if let Some(pose) = destination {
            body.teleport(pose);
            self.tether.take();
        }
    }

    /// One tick. Says whether the grip holds.
    pub fn step(
        &self,
        hub: &Hub,
        body: &Body,
        hands: (&Hand, usize),
        goal: Pose,
        handling: &Profile,
    ) -> Option<bool> {
        let (primary, moment) = (hands.0, hub.moment());
        self.follow_teleport(body, hub.palm(primary, moment)?, moment.time);
        let (state, seconds) = (self.body.state()?, step_length(body)?);
        let goal = if self.teleports.get().hesitates(moment.time) {
            self.tether.take();
            state.pose
        } else {
            goal
        };
        let drive = handling.drive.with_hands(hands.1);
        self.body.set_slippery(drive.can_lift(&state));

        let mut tether = self.tether.get();
        let wanted = drive.step(&mut tether, &state, goal, primary.pawn_pose()?.position, seconds);
        self.tether.set(tether);
        if wanted.is_finite() {
            let allowed = self.body.guard(&state, wanted.linear, seconds);
            let is_stopped = !allowed.abs_diff_eq(wanted.linear, 1e-3);
            self.hindered.set(self.hindered.get() || is_stopped || !drive.can_lift(&state));
            // The engine adds gravity in its step.
            let linear = allowed - state.gravity * seconds;
            body.set_velocity(Velocity { linear, ..wanted });
        }

        let (mut strain, lag) =
            (self.strain.get(), (goal * state.centre).distance(state.pose * state.centre));
        self.least_lag.set(Some(self.least_lag.get().map_or(lag, |least| least.min(lag))));
        let breaks =
            strain.breaks(lag, handling.break_distance as f32, handling.break_time as f32, seconds);
        self.strain.set(strain);
        Some(!breaks)
    }

    /// As much of a throw as the hand's strength and the walls allow.
    pub fn throw(&self, body: &Body, wanted: Velocity, handling: &Profile) -> Option<Velocity> {
        let state = self.body.state()?;
        let thrown = handling.drive.throw(&state, wanted);
        Some(Velocity {
            linear: self.body.guard(&state, thrown.linear, step_length(body)?),
            ..thrown
        })
    }
}
