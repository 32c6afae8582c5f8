//! One item on a server, under random commands. The test stands in for the ledger, which would
//! allow only two hands.

use interaction_core::event::{Grasp, Throw};
use interaction_core::glam::Vec3;
use interaction_core::item::mounting::MountError;
use interaction_core::item::{
    Driver, Effect, Grips, ItemState, Mover, Step, aside, handles, holding, mounting, update,
};
use interaction_core::math::{Adjustment, Constraint, Pivot, Pose, Velocity};
use interaction_core::net::protocol::Stamp;
use interaction_core::profile::{GripSelection, Profile, Rotation, Sharing};
use interaction_core::scene::HandId;
use interaction_core::session::{Link, Session};
use proptest::prelude::*;

use super::model::{Level, MECHANISM, Prop, SCRIPT, anchor};
use crate::generate::{pose, seeded, vector};
use crate::matches::rig::{LIMITS, TICK, facts, hand_path, target_path};

const HANDS: usize = 8;
const HOME: Pose = Pose::at(Vec3::Y);

#[derive(Clone, Debug)]
enum Command {
    Grab(usize),
    /// The hand is counted among the holders. With a velocity, it lets go on purpose.
    Release(usize, Option<Vec3>),
    MoveHand(usize, Pose),
    Attach(usize, Pose),
    Detach,
    SetSurface(usize, Option<Pose>),
    Drive(bool),
    FreeScript,
    Guide(bool),
    SetFree(bool, Vec3),
    MoveBody(Pose),
    Reset,
    SetTravel(f64),
    Edit(Profile),
    Tick,
}

fn carried_profile() -> impl Strategy<Value = Profile> {
    any::<[bool; 6]>().prop_map(|[align, midpoint, scales, simulates, freezes, points]| Profile {
        align,
        pivot: if midpoint { Pivot::Midpoint } else { Pivot::Primary },
        allow_scaling: scales,
        simulate_on_release: simulates,
        freeze_after: freezes.then_some(2.0 * TICK),
        grip_selection: if points { GripSelection::PreferAuthored } else { GripSelection::Free },
        ..Profile::DEFAULT
    })
}

fn profile() -> impl Strategy<Value = Profile> {
    (carried_profile(), 0..15).prop_map(|(carried, kind)| {
        let plain = Profile { allow_scaling: false, ..carried };
        let handle =
            |constraint| Profile { constraint: Some(constraint), maximum_hands: 1, ..plain };
        match kind {
            0 | 1 => Profile { physics: true, ..plain },
            2 => handle(Constraint::Rotary),
            3 => handle(Constraint::Linear),
            4 => Profile { maximum_hands: 1, ..carried },
            5 => Profile { physics: true, ..handle(Constraint::Rotary) },
            6 => Profile { physics: true, spring: true, sharing: Sharing::Shared, ..plain },
            7 => Profile { physics: true, spring: true, rotation: Rotation::Upright, ..plain },
            8 => Profile { rotation: Rotation::Yaw, ..plain },
            9 => Profile { allow_hand_swap: true, ..handle(Constraint::Joystick) },
            10 => Profile { allow_hand_swap: true, maximum_hands: 1, ..plain },
            11 => Profile { allow_hand_swap: true, ..carried },
            _ => carried,
        }
    })
}

fn command() -> impl Strategy<Value = Command> {
    use Command::*;
    prop_oneof![
        5 => (0..HANDS).prop_map(Grab),
        5 => (0..HANDS, prop::option::of(vector(5.0))).prop_map(|(hand, throw)| Release(hand, throw)),
        4 => (0..HANDS, pose(1.0)).prop_map(|(hand, pose)| MoveHand(hand, pose)),
        2 => (0..2usize, pose(1.0)).prop_map(|(surface, seat)| Attach(surface, seat)),
        1 => Just(Detach),
        1 => (0..2usize, prop::option::of(pose(1.0))).prop_map(|(surface, pose)| SetSurface(surface, pose)),
        2 => any::<bool>().prop_map(Drive),
        1 => Just(FreeScript),
        2 => any::<bool>().prop_map(Guide),
        1 => (any::<bool>(), vector(5.0)).prop_map(|(simulate, speed)| SetFree(simulate, speed)),
        1 => pose(1.0).prop_map(MoveBody),
        1 => Just(Reset),
        1 => (-1.0..7.0).prop_map(SetTravel),
        1 => profile().prop_map(Edit),
        6 => Just(Tick),
    ]
}

struct Server {
    session: Session,
    level: Level,
    prop: Prop,
    holders: Vec<HandId>,
    /// The profile has been edited since the last tick.
    is_stale: bool,
}

impl Server {
    fn new(profile: Profile) -> Self {
        let mut session = Session::default();
        session.set_link(Link::Server { connection: 0 });
        let hand =
            |n| (session.add_hand(hand_path(n), facts(0)), Pose::at(Vec3::X * n as f32 / 4.0));
        let level = Level::new((0..HANDS).map(hand));
        let prop = Prop::new(session.add_target(target_path(0)), profile, HOME);
        let mut server = Self { session, level, prop, holders: Vec::new(), is_stale: false };
        server.run(update::sync);
        server
    }

    fn run<T>(&mut self, call: impl FnOnce(&mut Step) -> T) -> T {
        let result = self.prop.run(&mut self.session, &self.level, call);
        self.obey_cancellation();
        result
    }

    fn obey_cancellation(&mut self) {
        if self.prop.applied.contains(&Effect::CancelGrips) {
            self.release_all();
        }
    }

    fn release_all(&mut self) {
        while let Some(hand) = self.holders.pop() {
            self.run(|step| holding::end_grip(step, hand, None));
        }
    }

    fn follow(&mut self) {
        self.prop.follow(&mut self.session, &self.level);
        self.obey_cancellation();
    }

    /// Runs a command that is to be refused with `error`, if there is one, and then change nothing.
    fn attempt<E: PartialEq + std::fmt::Debug>(
        &mut self,
        error: Option<E>,
        call: impl FnOnce(&mut Step) -> Result<(), E>,
    ) -> bool {
        self.prop.applied.clear();
        let before = error.is_some().then(|| format!("{:?}", self.prop));
        assert_eq!(self.run(call).err(), error);
        before.inspect(|before| assert_eq!(*before, format!("{:?}", self.prop))).is_none()
    }

    fn obey(&mut self, command: Command) {
        let is_handle = self.prop.profile.constraint.is_some();
        let unmountable = is_handle
            .then_some(MountError::Handle)
            .or(self.holders.first().map(|_| MountError::Held));
        match command {
            Command::Grab(n) => {
                let (hand, palm) = self.level.hands[n];
                let has_room = self.holders.is_empty()
                    || self.prop.profile.capacity().hands() > 1
                    || self.prop.profile.allow_hand_swap;
                if has_room && !self.holders.contains(&hand) {
                    self.holders.push(hand);
                    let grasp = Grasp::at(palm);
                    self.prop.applied.clear();
                    self.run(|step| holding::begin_grip(step, hand, Some(grasp)));
                    self.holders
                        .retain(|&other| !self.prop.applied.contains(&Effect::HandOver(other)));
                    assert!(self.holders.contains(&hand), "a sound grab was cancelled");
                }
            }
            Command::Release(n, _) if self.holders.is_empty() => {
                let hand = self.level.hands[n].0;
                self.attempt(Some(Velocity::ZERO), |step| Err(holding::end_grip(step, hand, None)));
            }
            Command::Release(n, speed) => {
                let hand = self.holders.remove(n % self.holders.len());
                let &(_, palm) =
                    self.level.hands.iter().find(|&&(id, _)| id == hand).expect("a known hand");
                let throw = speed.map(|linear| Throw {
                    stamp: Stamp::at(self.session.now()),
                    palm,
                    adjustment: Adjustment::NONE,
                    velocity: Velocity { linear, ..Velocity::ZERO },
                    limits: LIMITS.speed,
                });
                let velocity = self.run(|step| holding::end_grip(step, hand, throw));
                assert!(velocity == Velocity::ZERO || (throw.is_some() && self.holders.is_empty()));
            }
            Command::MoveHand(n, pose) => self.level.hands[n].1 = pose,
            Command::Attach(surface, seat) => {
                let socket = *self.level.surfaces[surface].get_or_insert_default();
                if self.attempt(unmountable, |step| {
                    mounting::attach(step, anchor(surface), String::new(), seat, 0.0)
                }) {
                    assert!(self.prop.body.pose.is_near(socket * seat, 1e-4, 1e-4));
                }
            }
            Command::Detach if self.prop.item.mount().is_some() => self.run(mounting::detach),
            Command::Detach => {}
            Command::SetSurface(surface, pose) => self.level.surfaces[surface] = pose,
            Command::Drive(drives) => {
                self.level.has_script = true;
                self.run(|step| mounting::set_driver(step, drives.then_some(SCRIPT)));
                assert_eq!(self.prop.item.is_driven(), drives);
            }
            Command::FreeScript => self.level.has_script = false,
            Command::Guide(guides) => {
                self.run(|step| mounting::set_guide(step, guides.then_some(MECHANISM)))
            }
            Command::SetFree(simulate, linear) => {
                let velocity = Velocity { linear, ..Velocity::ZERO };
                if self.attempt(unmountable, |step| mounting::set_free(step, simulate, velocity)) {
                    assert_eq!(self.prop.item.record().state, ItemState::Free);
                    assert_eq!(self.prop.body.frozen, !simulate);
                    assert_eq!(
                        self.prop.body.velocity,
                        if simulate { velocity } else { Velocity::ZERO }
                    );
                }
            }
            Command::MoveBody(pose) => self.prop.body.pose = pose,
            Command::Reset => {
                self.release_all();
                self.run(|step| mounting::reset(step, HOME));
                let Prop { item, body, .. } = &self.prop;
                assert!(item.record().state.is_loose() && item.travel() == 0.0);
                assert!(body.pose.is_near(HOME, 1e-4, 1e-4), "{:#?}", self.prop);
                assert_eq!((body.scale, body.frozen, body.velocity), (1.0, false, Velocity::ZERO));
            }
            Command::SetTravel(value) => {
                let refusal = (!is_handle).then_some(());
                if self.attempt(refusal, |step| {
                    handles::set_value(step, value).then_some(()).ok_or(())
                }) {
                    assert_eq!(
                        Some(self.prop.item.travel()),
                        self.prop.profile.handle().map(|handle| handle.clamp(value))
                    );
                }
            }
            Command::Edit(profile) => (self.prop.profile, self.is_stale) = (profile, true),
            Command::Tick => {
                self.session.advance(TICK);
                self.run(update::check);
                self.follow();
                self.is_stale = false;
                assert!(self.holders.len() <= self.prop.profile.capacity().hands());
            }
        }
    }

    fn check(&self) {
        self.prop.check_body();
        let Prop { item, profile, .. } = &self.prop;
        assert_eq!(Vec::from_iter(item.grips().into_iter().flat_map(Grips::hands)), self.holders);
        let state = &item.record().state;
        assert_eq!(item.mount().is_some(), matches!(state, ItemState::Attached(_)));
        let mover = match state {
            ItemState::Free => Mover::Engine,
            ItemState::Held(_) if profile.physics => Mover::Pull,
            ItemState::Held(_) => Mover::Hands,
            ItemState::Attached(_) => Mover::Surface,
            ItemState::Driven { by: Driver::Script, .. } => Mover::Script,
            ItemState::Driven { by: Driver::Mechanism, .. } => Mover::Mechanism,
            ItemState::Handle(_) => Mover::Travel,
            ItemState::Stowed => Mover::Inventory,
        };
        assert!(self.is_stale || item.mover() == mover, "{:#?}", self.prop);
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn any_commands_keep_record_mover_and_body_in_agreement(profile in profile(), commands in prop::collection::vec(command(), 0..60)) {
        let mut server = Server::new(profile);
        for command in commands {
            server.obey(command);
            server.check();
        }
        let pose = server.prop.body.pose;
        server.run(aside::pool);
        server.prop.check_body();
        prop_assert!(!server.prop.body.seized && server.prop.body.pose == pose);
    }

    #[test]
    fn a_hand_that_leaves_never_makes_the_item_jump(
        profile in carried_profile(),
        count in 1..=HANDS,
        moves in prop::collection::vec((0..HANDS, pose(1.0), 0..HANDS), HANDS),
    ) {
        let mut server = Server::new(profile);
        (0..count).for_each(|hand| server.obey(Command::Grab(hand)));
        for (hand, pose, leaver) in moves {
            server.obey(Command::MoveHand(hand, pose));
            server.session.advance(TICK);
            server.follow();
            let before = server.prop.body;
            server.obey(Command::Release(leaver, Some(Vec3::ZERO)));
            server.follow();
            server.check();
            let after = server.prop.body;
            prop_assert!(after.pose.is_near(before.pose, 2e-3, 2e-3), "{before:?} to {after:?}");
            prop_assert!((after.scale - before.scale).abs() < 2e-3);
        }
    }

    #[test]
    fn a_hand_that_joins_never_makes_the_item_jump(
        profile in carried_profile(),
        moves in prop::collection::vec((0..HANDS, pose(1.0)), HANDS),
    ) {
        let mut server = Server::new(profile);
        for (joiner, (hand, pose)) in moves.into_iter().enumerate() {
            server.obey(Command::MoveHand(hand, pose));
            server.session.advance(TICK);
            server.follow();
            let before = server.prop.body;
            server.obey(Command::Grab(joiner));
            server.follow();
            let after = server.prop.body;
            prop_assert!(after.pose.is_near(before.pose, 2e-3, 2e-3), "{before:?} to {after:?}");
        }
    }
}
