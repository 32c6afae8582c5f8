//! One step of an item, and what all of its transitions share: choosing the mover, and placing.

use super::grips::is_scale;
use super::machine::{Ease, Item, Mover};
use super::trace::Trace;
use super::travel::Travel;
use super::{Driver, Effect, Effects, ItemState, Jointing, Sequel, World};
use crate::math::{Blend, Pose, Steering};
use crate::moment::Moment;
use crate::profile::Profile;
use crate::scene::TargetId;
use crate::session::{Playback, Session};

pub struct Step<'a> {
    pub item: &'a mut Item,
    pub id: TargetId,
    pub profile: &'a Profile,
    pub session: &'a Session,
    pub world: &'a dyn World,
    pub moment: Moment,
    pub effects: &'a mut Effects,
}

impl Step<'_> {
    pub(super) fn push(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(super) fn is_handle(&self) -> bool {
        self.profile.constraint.is_some()
    }

    /// Whether each hand pulls at the point that it took. A ragdoll can be held no other way.
    pub(super) fn is_sprung(&self) -> bool {
        self.profile.spring || self.item.is_ragdoll()
    }

    /// The joints that a hold has to reckon with. Loose ones hinder only a direct hold.
    pub(super) fn jointing(&self) -> Jointing {
        match (!self.is_handle()).then(|| self.world.jointing()) {
            Some(Jointing::Loose) if self.profile.physics => Jointing::None,
            jointing => jointing.unwrap_or(Jointing::None),
        }
    }

    /// Where the item is once this step's effects have been applied.
    pub(super) fn pose(&self) -> Option<Pose> {
        let placed = self.effects.iter().rev().find_map(|effect| match *effect {
            Effect::Place(pose) | Effect::Show { pose, .. } => Some(pose),
            _ => None,
        });
        // The ground may have moved on since this client last showed the item.
        let carried = || {
            let ground = self.item.ground.as_ref()?;
            Some(self.world.frame_of(ground.node)?.pose * ground.shown?)
        };
        self.world.pose().map(|pose| placed.or_else(carried).unwrap_or(pose))
    }

    pub(super) fn steering(&self) -> Steering {
        let scales = self.profile.allow_scaling;
        self.profile.steering(if scales { self.world.authored_scale() } else { 1.0 })
    }

    /// The server's stream, on a client.
    pub(super) fn playback(&self, time: f64) -> Option<Playback> {
        self.playback_of(self.id, time)
    }

    pub(super) fn playback_of(&self, id: TargetId, time: f64) -> Option<Playback> {
        self.session.streamed(id, time, self.item.smoothing.interpolation_delay.map(f64::from))
    }

    /// How much of the game's own time this tick takes.
    pub(super) fn game_seconds(&self) -> f64 {
        if self.world.is_running() { self.world.step_seconds() } else { 0.0 }
    }

    pub(super) fn travel(&mut self) -> &mut Travel {
        let at_rest = || Box::new(Travel::at_rest(self.world.authored_transform()));
        self.item.travel.get_or_insert_with(at_rest)
    }

    pub(super) fn is_held_here(&self) -> bool {
        self.item.grips().is_some_and(|grips| grips.hands().any(|hand| self.session.is_local(hand)))
    }

    pub(super) fn resize(&mut self, scale: f32) {
        if scale != self.item.scale() && is_scale(scale) {
            self.item.scale = Some(scale);
            self.push(Effect::Resize(scale));
        }
    }

    /// Has the next placing start from wherever the item is then, and take this long.
    pub(super) fn ease_over(&mut self, seconds: f64) {
        self.item.ease = Ease::Next(seconds);
    }

    /// Places the item at `goal`, or on its way there. Says whether it is still on its way.
    pub fn show(&mut self, goal: Pose) -> bool {
        let Moment { time, drawn } = self.moment;
        let blend = match self.item.ease {
            Ease::Over => None,
            Ease::Next(seconds) => {
                Some(Blend::new(self.pose().unwrap_or(goal), goal, time, seconds as f32))
            }
            Ease::Running(blend) => Some(blend),
        };
        let blend = blend.filter(|blend| !blend.is_over(time));
        self.item.ease = blend.map_or(Ease::Over, Ease::Running);
        // The server's poses are the real ones. A hand's or a surface's are as drawn.
        let as_drawn = drawn && !matches!(self.item.mover, Mover::Stream | Mover::Flight);
        let pose = blend.map_or(goal, |blend| blend.apply(goal, time));
        self.push(Effect::Show { pose, as_drawn });
        if !drawn {
            self.note_shown(pose);
        }
        blend.is_some()
    }

    /// Where the item is in this tick.
    pub(super) fn note_shown(&mut self, pose: Pose) {
        let (item, now) = (&mut *self.item, self.moment.time);
        Trace::note(&mut item.trace, now, pose);
        if let Some(ground) =
            item.ground.as_mut().filter(|ground| !self.session.is_host() && ground.is_moving(now))
        {
            ground.shown =
                self.world.frame_of(ground.node).map(|frame| pose.relative_to(frame.pose));
        }
    }

    pub(super) fn choose_mover(&self) -> Mover {
        use ItemState::*;
        let Self { item, session, profile, .. } = self;
        let on_server = |mover| if session.is_host() { mover } else { Mover::Stream };
        let predicts_physics = || {
            !session.is_host()
                && item.is_pull_predicted()
                && !self.is_sprung()
                && self.is_held_here()
        };
        match item.record.state {
            _ if item.is_stowed() => Mover::Inventory,
            Driven { by: Driver::Mechanism, .. } if item.guide.is_some() => Mover::Mechanism,
            Driven { .. } => on_server(Mover::Script),
            _ if item.mount.is_some() && item.predicted_grips().is_none() => Mover::Surface,
            _ if self.is_handle() => Mover::Travel,
            _ if item.grips().is_none() && item.flight().is_some() => Mover::Flight,
            _ if item.grips().is_none() => on_server(Mover::Engine),
            _ if item.stuck.is_some() && !item.record.jointed => Mover::Hands,
            _ if (profile.physics || item.record.jointed || item.is_ragdoll())
                && !predicts_physics() =>
            {
                on_server(Mover::Pull)
            }
            Free | Held(_) | Attached(_) | Handle(_) | Stowed => Mover::Hands,
        }
    }

    /// Ends every transition: hands the body to whatever moves it now, and describes that to clients.
    pub(super) fn settle(&mut self) {
        let mover = self.choose_mover();
        let before = std::mem::replace(&mut self.item.mover, mover);
        (self.item.followed, self.item.looks) = Default::default();
        if mover != Mover::Hands {
            self.item.prediction.iter_mut().for_each(|prediction| prediction.stops_at = None);
        }
        if mover != Mover::Stream {
            self.item.prediction.iter_mut().for_each(|prediction| prediction.lead = None);
        }
        if mover != Mover::Pull && self.item.pull.take().is_some() {
            self.push(Effect::SetPulled(false));
        }
        let is_simulated = matches!(mover, Mover::Engine | Mover::Pull);
        self.push(if is_simulated { Effect::LetGo } else { Effect::Seize });
        if mover == Mover::Pull && self.item.pull.is_none() && self.world.is_rigid() {
            self.item.pull = Some(Box::default());
            self.push(Effect::SetPulled(true));
        }
        if (before == Mover::Inventory) != (mover == Mover::Inventory) {
            self.item.recoil = None;
            self.ease_over(0.0);
            self.push(Effect::SetStowed(mover == Mover::Inventory));
        } else if self.would_jump(before, mover) {
            self.ease_over(self.profile.blend_time);
        }
        if !self.is_handle() {
            self.item.travel = None;
        }
        if self.item.drives.is_some()
            || self.item.grips().is_some_and(|grips| grips.as_slice().len() > 1)
        {
            self.push(Effect::Then(Sequel::ReviewSteering));
        }
        self.push(Effect::UpdateExceptions);
        if self.session.is_host() {
            self.push(Effect::Then(Sequel::Describe));
        }
        self.push(Effect::Wake);
    }

    /// As [`settle`](Self::settle), for a change on the server that clients must hear of at once.
    pub(super) fn commit(&mut self) {
        self.item.froze_after_throw = false;
        self.settle();
        self.push(Effect::Then(Sequel::Commit));
    }

    /// Whether a change of mover would be seen as a jump, and nothing has arranged to ease it.
    fn would_jump(&self, before: Mover, after: Mover) -> bool {
        use Mover::*;
        match (before, after) {
            (Engine | Travel, _) | (_, Engine | Pull | Script | Flight | Travel | Inventory) => {
                false
            }
            (Script, Mechanism) => false,
            // The server has chosen how these begin.
            (Surface | Pull, Hands) | (_, Surface) if self.session.is_host() => false,
            (_, Surface) => !matches!(self.item.ease, Ease::Next(_)),
            _ => before != after,
        }
    }
}
