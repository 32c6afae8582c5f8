//! A `ManipulationNode` as a component: when its item is stepped, who may take it, and its signals.

use std::mem;

use glam::Vec2;
use interaction_core::event::{Grasp, Throw};
use interaction_core::item::points::{self, MissedPoint};
use interaction_core::item::update::{self, Next};
use interaction_core::item::{Item, ItemState, Mover, aside, holding, mounting, stowing};
use interaction_core::net::protocol::{Streamed, Value};
use interaction_core::profile::{GripSelection, Profile, Sharing};
use interaction_core::rules::GripPolicy;

use interaction_core::tags::Tags;

use super::apply::{LIMIT_REACHED, run};
use super::body::ItemBody;
use super::ragdoll::Ragdoll;
use super::record::ManipulationRecord;
use super::{aboard, copies, knocks, problems};
use crate::engine::convert::strings;
use crate::engine::report;
use crate::explain::setup;
use crate::hands::palms::has_moved;
use crate::nodes::grip_point::GripPoint;
use crate::prelude::*;
use crate::records::Target;
use crate::records::signals::{Argument, Events, emit, emit_focus, release_values};
use crate::records::{
    Attempt, Blocker, Component, Grabbable, Hand, Moment, Notice, Registration, TargetRef,
};
use crate::world::{ancestors, areas};

/// While a hand is on a handle, a smaller change is rounding, and is not signalled.
const NOTICEABLE_TRAVEL: f64 = 1e-4;

/// Emits the state signals for what has changed.
pub fn show_state(record: &ManipulationRecord, cx: TargetRef) {
    let surface = record.surface();
    let (travel, is_held, is_stowed) = record.item(|item| {
        (item.travel(), item.grips().is_some(), item.record().state == ItemState::Stowed)
    });
    let (shown_surface, shown_stowed) = record.state(|it| (it.shown_surface, it.shown_stowed));
    let shown = record.state(|it| it.shown_handle.as_deref().copied().unwrap_or_default());
    if is_stowed != shown_stowed && cx.target.is_ready() {
        record.state(|state| state.shown_stowed = is_stowed);
        emit(cx.hub, record.node(), "stowed_changed", vec![Argument::plain(is_stowed)]);
    }
    if surface != shown_surface && cx.target.is_ready() {
        record.state(|state| state.shown_surface = surface);
        emit(cx.hub, record.node(), "attachment_changed", vec![Argument::Node(surface)]);
    }
    if (travel - shown.travel).abs() > if is_held { NOTICEABLE_TRAVEL } else { 0.0 }
        && cx.target.is_ready()
    {
        record.state(|state| state.shown_handle.get_or_insert_default().travel = travel);
        let fraction = record.profile(Profile::handle).map_or(0.0, |it| it.fraction(travel));
        let arguments = [travel, fraction].map(Argument::plain);
        emit(cx.hub, record.node(), "handle_changed", arguments.into());
    }
    if (travel != 0.0 || shown.travel != 0.0) && cx.target.is_ready() {
        let stick = record.stick();
        let least = if is_held && stick != Vec2::ZERO { NOTICEABLE_TRAVEL as f32 } else { 0.0 };
        if shown.stick.distance(stick) > least {
            record.state(|state| state.shown_handle.get_or_insert_default().stick = stick);
            emit(
                cx.hub,
                record.node(),
                "stick_changed",
                vec![Argument::plain(Vector2::new(stick.x, stick.y))],
            );
        }
    }
}

/// This is how a move is noticed, at no cost while nothing moves.
fn listen(record: &ManipulationRecord, listens: bool) {
    if record.state(|state| mem::replace(&mut state.listens, listens)) != listens
        && let Some(mut node) = record.in_tree().or_else(|| record.node().get())
    {
        node.set_notify_transform(listens);
    }
}

/// Where a spawned item began goes to the clients, who never saw it there.
fn describe_start(record: &ManipulationRecord, own: &ItemBody, cx: TargetRef) {
    if cx.hub.read(|session| session.is_host() && session.is_online()) {
        let start = (!cx.target.is_placed()).then(|| own.origin.borrow().home()).flatten();
        record.edit(|item| item.set_start(start));
    }
}

/// Warns of what only shows once an item moves, and would take too long to look for in each that rests.
fn warn_once(record: &ManipulationRecord, own: &ItemBody) {
    let is_new = !record.state(|state| mem::replace(&mut state.has_moved, true));
    let is_torn = record.item(|item| item.record().jointed)
        && !record.profile(|profile| profile.physics)
        && !record.state(|state| mem::replace(&mut state.was_jointed, true));
    let inner = is_new.then(|| problems::about_inner_body(own.body.rigid()?)).flatten();
    for warning in inner.into_iter().chain(is_torn.then(|| problems::JOINTED.into())) {
        record.in_tree().inspect(|node| report::warning(node, &warning));
    }
}

/// Places the item, and says when that has to be done again.
fn advance(record: &ManipulationRecord, own: &ItemBody, cx: TargetRef, moment: Moment) -> Next {
    if moment.drawn && record.item(Item::mover) == Mover::Engine {
        // Riders are placed with their carrier, in frames too.
        let has_riders = cx.target.state(|state| !state.riders.is_empty());
        return if has_riders { Next::Always } else { Next::Tick };
    }
    if !moment.drawn {
        own.if_changed(|changes| changes.exceptions.tick());
    }
    let has_mass = !moment.drawn
        && record.item(Item::mover) == Mover::Travel
        && record.profile(|it| it.physics)
        && cx.hub.is_server();
    let may_be_knocked = has_mass && knocks::watch(record, own, cx) == Some(true);
    let next = run(record, own, cx, moment, update::advance)
        .unwrap_or_else(|| run(record, own, cx, moment, update::follow));
    let next = if may_be_knocked && next == Next::Never { Next::Tick } else { next };
    aboard::tend(record, own, cx, moment);
    if next == Next::Never && own.has_cargo() {
        own.change(|changes| changes.cargo.take())
            .iter_mut()
            .for_each(|cargo| cargo.leave(Vec3::ZERO));
    }
    if own.body.is_seized() && areas::overlook_static_bodies() {
        own.show_to_areas();
    }
    if next != Next::Never {
        warn_once(record, own);
        if !moment.drawn && !own.body.is_seized() {
            knocks::approach(cx.hub, own);
        }
    }
    let is_pending = own.if_changed(|changes| {
        let (is_pulled, ground) = record.item(|item| {
            (
                item.record().resists,
                item.ground().map(|it| (it.frame.pose, it.is_moving(moment.time))),
            )
        });
        // Between ticks, physics has what is on moving ground a step ahead of its node.
        if !(moment.drawn && ground.is_some_and(|(_, is_moving)| is_moving)) {
            let ground = ground.map_or(Pose::IDENTITY, |(pose, _)| pose);
            changes
                .exceptions
                .watch_holders(is_pulled, ground, |step| cx.hub.later(|| _ = step.apply()));
        }
        changes.exceptions.is_pending()
    });
    if next == Next::Always || is_pending == Some(true) {
        return Next::Always;
    }
    // Only what is awake is placed again at the end of a frame.
    let (has_riders, has_gear, parent) =
        cx.target.state(|state| (!state.riders.is_empty(), state.has_gear, state.parent));
    match next {
        Next::Frame if has_riders || has_gear || !own.origin.borrow().is_under(parent) => {
            Next::Always
        }
        Next::Tick if has_riders => Next::Never,
        next => next,
    }
}

fn check_grab(
    record: &ManipulationRecord,
    cx: TargetRef,
    hand: &Hand,
    at: Vec3,
) -> Result<(), Blocker> {
    let (own, hub) = (record.body().ok_or(Blocker::NotRunning)?, cx.hub);
    Blocker::TurnedOff("grab_enabled").unless(record.holders.grab_enabled.get())?;
    // The game may have mended the set-up since.
    let find = |profile: &Profile| problems::find(&record.node().get()?, profile);
    let fault = record.state(|state| state.is_faulty).then(|| record.profile(find)).flatten();
    record.state(|state| state.is_faulty = fault.is_some());
    let of_profile = |profile: &Profile| {
        problems::of_profile(own.body.simulated().is_some(), own.ragdoll().is_some(), profile)
    };
    if let Some(problem) = fault.or_else(|| record.profile(of_profile)) {
        return Err(Blocker::SetUp(problem.to_string()));
    }
    // A shared item has room for two hands, which need not mean two of one pawn.
    let is_one_each = record.profile(|profile| {
        profile.maximum_hands == 1 && profile.sharing == Sharing::Shared && !profile.allow_hand_swap
    });
    Blocker::OneHandEach.unless(!(is_one_each && hub.is_held_by_pawn_of(hand, cx.target)))?;
    let surface = record.surface().and_then(|surface| hub.target_at(surface.id()));
    let mut parts = surface.into_iter().flat_map(|surface| surface.components());
    if let Some(dock) = parts.find(|part| part.holds_riders_fast()) {
        return Err(Blocker::Locked(plain_name(Some(dock.node()))));
    }
    Blocker::CarriesHand.unless(!hub.carries(cx.target, hand))?;
    // What comes out of an inventory is put into the hand by its best grip point.
    let is_stowed =
        record.is_stowed() || cx.hub.read(|session| session.expected().is_stowing(cx.target.id));
    if is_stowed || record.profile(|profile| profile.grip_selection != GripSelection::Authored) {
        return Ok(());
    }
    match run(record, &own, cx, Moment::LATEST, |step| points::choose_point(step, hand.id, at)) {
        Ok(_) => Ok(()),
        Err(None) => Err(Blocker::NoGripPoint),
        Err(Some(MissedPoint { node, distance, radius })) => {
            let name = plain_name(WeakGd::from_node_id(node));
            Err(Blocker::FarFromGripPoint { name, distance, radius })
        }
    }
}

fn plain_name(node: Option<WeakGd<Node3D>>) -> String {
    node.and_then(WeakGd::get).map(|node| node.get_name().to_string()).unwrap_or_default()
}

impl ManipulationRecord {
    /// Where a reset puts the item.
    pub fn home_pose(&self) -> Option<Pose> {
        let is_client = self.registration.get().is_some_and(|(hub, _)| !hub.is_server());
        let (own, spawned_at) =
            (self.body(), self.item(|item| item.record().start).filter(|_| is_client));
        let began = || own.and_then(|own| own.origin.borrow().home().or_else(|| own.body.pose()));
        self.home.get().map(|home| *home).or(spawned_at).or_else(began)
    }
}

impl Component for ManipulationRecord {
    fn registration(&self) -> &Registration {
        &self.registration
    }

    fn in_tree(&self) -> Option<Gd<Node3D>> {
        self.state(|state| state.in_tree.clone())
    }

    fn enter(&self, cx: TargetRef) {
        self.holders.grab_enabled.enter(self, cx);
        if self.body().is_none_or(|own| own.body.node != cx.target.node) {
            let body = cx.target.alive().map(|node| Rc::new(ItemBody::new(node.clone())));
            drop((
                self.state(|state| mem::replace(&mut state.body, body.clone())),
                self.item.take(),
            ));
            if let Some((own, node)) =
                body.zip(cx.target.alive()).filter(|_| cx.target.state(|state| state.is_copy))
            {
                copies::resume(self, &own, node);
            }
        } else if self.item(|item| item.mount().is_some()) && cx.target.carrier().is_none() {
            // It was set aside under another `MultiplayerAPI`.
            self.step(cx, aside::pool);
        }
    }

    fn arrive(&self, cx: TargetRef) {
        let (Some(own), Some(node)) = (self.body(), self.in_tree()) else { return };
        own.body.set_present(true);
        if !self.state(|state| mem::replace(&mut state.is_setup_checked, true)) {
            let problem = self.profile(|profile| {
                problems::of_target(own.body.in_tree()?, own.body.rigid(), profile)
            });
            // Seizing the body now would lose a position that it was given on being added.
            let ticks_to_wait = u8::from(own.body.lags_behind_moves()) * 2;
            self.state(|state| {
                (state.is_faulty, state.ticks_to_wait) = (problem.is_some(), ticks_to_wait)
            });
            setup::report_problem(cx, &node, problem);
        }
        cx.hub.wake(cx.target.id);
        if self.is_ready(cx) {
            own.note_start();
        }
        if own.body.rigid().is_none()
            && own.ragdoll().is_none()
            && let Some(ragdoll) =
                self.registration.get().and_then(|(hub, _)| Ragdoll::of(&hub, cx))
        {
            self.edit(|item| item.set_bones(&ragdoll.ids().collect::<Vec<_>>()));
            own.change(|changes| changes.ragdoll = Some(Rc::new(ragdoll)));
        }
        let left_at = own.if_changed(|changes| changes.left_at.take()).flatten();
        if self.item(Item::is_shelved) {
            self.step(cx, |step| aside::come_back(step, left_at));
        }
    }

    fn leave(&self, cx: TargetRef) {
        // A dock that stays behind must be free for other items.
        let stays = self.surface().and_then(|surface| cx.hub.target_at(surface.id()));
        let leaves_dock =
            stays.is_some_and(|dock| dock.is_sensor() && dock.node.in_tree().is_some());
        let is_kept = cx.has_left_with_parent() && self.node().is_alive() && !leaves_dock;
        if !is_kept {
            cx.hub.session(|session| session.take_slot_from(cx.target.id));
        }
        let is_own_node = |node| {
            let node = WeakGd::<Node>::from_node_id(node).and_then(WeakGd::get);
            node.into_iter().flat_map(ancestors).any(|node| cx.target.node.is(&node))
        };
        self.step(
            cx,
            |step| if is_kept { aside::shelve(step, is_own_node) } else { aside::pool(step) },
        );
        if let Some(own) = self.body()
            && let Some(ragdoll) = own.if_changed(|changes| {
                changes.exceptions.clear();
                changes.ragdoll.take()
            })
        {
            aboard::leave(self, &own, cx);
            knocks::leave(cx);
            ragdoll.inspect(|ragdoll| ragdoll.end(cx.hub));
            self.edit(|item| item.set_bones(&[]));
        }
        self.holders.leave(self, cx);
        show_state(self, cx);
    }

    fn sync(&self, cx: TargetRef) {
        self.home.sync(cx);
        if let Some(own) = self.body().filter(|_| self.is_ready(cx)) {
            describe_start(self, &own, cx);
            own.ragdoll().filter(|_| cx.hub.is_server()).inspect(|ragdoll| ragdoll.take_over());
            run(self, &own, cx, cx.hub.moment(), update::sync);
        } else if cx.hub.is_server() && cx.hub.registry.borrow().has_had_inventories {
            self.step(cx, stowing::follow_ledger);
        }
        self.holders.sync(self, cx);
        show_state(self, cx);
    }

    fn update(&self, cx: TargetRef, moment: Moment) -> Next {
        let (own, ticks_to_wait) = self.state(|state| (state.body.clone(), state.ticks_to_wait));
        if ticks_to_wait > 0 {
            self.state(|state| state.ticks_to_wait -= u8::from(!moment.drawn));
            self.arrive(cx);
            self.sync(cx);
            return Next::Always;
        }
        let next = own
            .filter(|_| cx.target.is_ready())
            .map_or(Next::Never, |own| advance(self, &own, cx, moment));
        // Hearing of a move costs more than looking for one.
        listen(self, next == Next::Never && !cx.target.state(|state| state.is_stowed));
        show_state(self, cx);
        next
    }

    fn notice(&self, cx: TargetRef, notice: &Notice) {
        match *notice {
            Notice::GripStarted { hand, first } => {
                self.raise(cx, "grip_started", &[Value::Hand(hand), Value::Bool(first)])
            }
            Notice::GripEnded { hand, last, reason, velocity } => {
                let mut values = vec![Value::Hand(hand), Value::Bool(last)];
                values.extend(release_values(reason, velocity));
                self.raise(cx, "grip_ended", &values);
            }
            Notice::Used { hand } => self.raise(cx, "used", &[Value::Hand(hand)]),
            Notice::Announced {
                name: LIMIT_REACHED,
                arguments: &[Value::Bool(at_maximum), Value::Float(speed)],
            } => emit(
                cx.hub,
                self.node(),
                LIMIT_REACHED,
                vec![Argument::plain(at_maximum), Argument::plain(speed)],
            ),
            Notice::Announced { name, arguments } => self.raise(cx, name, arguments),
            Notice::Focus { hand, started } => emit_focus(cx.hub, self.node(), hand, started),
            _ => {}
        }
    }

    fn add_tags(&self, tags: &mut Tags) {
        tags.extend(strings(&self.config().tags));
    }

    fn allows(&self, hand: &Hand, attempt: Attempt) -> Result<(), Blocker> {
        let Attempt::Grab { at } = attempt else { return Ok(()) };
        let (hub, id) = self.registration.get().ok_or(Blocker::NotRunning)?;
        let target = hub.target(id).ok_or(Blocker::NotRunning)?;
        check_grab(self, TargetRef { hub: &hub, target: &target }, hand, at)?;
        if self.in_tree().is_some_and(|node| node.get_script().is_none()) {
            return Ok(());
        }
        let arguments = vslice![hand.node.get()];
        self.can_begin_grip
            .approves(self.node(), "_can_begin_grip", arguments)
            .map_err(Blocker::Vetoed)
    }

    fn grabbable(&self) -> Option<&dyn Grabbable> {
        Some(self)
    }
}

impl Grabbable for ManipulationRecord {
    fn grip_policy(&self) -> GripPolicy {
        self.profile(Profile::grip_policy)
    }

    fn is_enabled(&self) -> bool {
        self.holders.grab_enabled.get()
    }

    fn stand_in(&self, cx: TargetRef) -> Option<Rc<Target>> {
        let is_pump = |whole: &Rc<Target>| {
            let mut points = whole.node.get().into_iter().flat_map(GripPoint::all_of);
            ManipulationRecord::of(whole).is_some_and(|it| {
                it.profile(|profile| profile.grip_selection != GripSelection::Free)
            }) && points.any(|point| point.bind().driven_part() == Some(cx.target.node))
        };
        match cx.target.carrier() {
            Some(dock) => {
                cx.hub
                    .target_at(dock.id())
                    .filter(|dock| dock.components().iter().any(|part| part.passes_grabs_on()))?;
                cx.hub
                    .whole_of(cx.target)
                    .filter(|whole| ManipulationRecord::of(whole).is_some_and(|it| it.is_handle()))
            }
            None => self.is_handle().then(|| cx.hub.whole_of(cx.target))?.filter(is_pump),
        }
    }

    fn is_loose(&self) -> bool {
        !self.is_handle()
    }

    fn begin_grip(&self, cx: TargetRef, hand: HandId, grasp: Option<Grasp>) {
        self.step(cx, |step| holding::begin_grip(step, hand, grasp));
    }

    fn end_grip(&self, cx: TargetRef, hand: HandId, throw: Option<Throw>) -> Velocity {
        self.step(cx, |step| holding::end_grip(step, hand, throw)).unwrap_or_default()
    }

    fn reset(&self, cx: TargetRef) {
        self.home_pose().and_then(|home| self.step(cx, |step| mounting::reset(step, home)));
        show_state(self, cx);
    }

    fn grip_point(&self, cx: TargetRef, hand: HandId, at: Vec3) -> Option<Vec3> {
        self.profile(|profile| profile.grip_selection != GripSelection::Free).then_some(())?;
        Some(self.step(cx, |step| points::choose_point(step, hand, at).ok())??.seat.position)
    }

    fn catch_up(&self, cx: TargetRef) {
        if let Some(own) = self.body().filter(|_| self.item(Item::is_carried) && self.is_ready(cx))
        {
            run(self, &own, cx, cx.hub.moment(), update::catch_up);
        }
    }

    fn pose_from(&self, streamed: Streamed) -> Option<Pose> {
        let (hub, _) = self.registration.get()?;
        self.body()?.resolve(&hub, streamed)
    }

    fn is_placed_for_frame(&self, cx: TargetRef) -> bool {
        let is_still = |hand| cx.hub.hand(hand).is_some_and(|hand| !has_moved(&hand));
        self.item(|item| match item.mover() {
            _ if !item.has_followed() => false,
            Mover::Hands => item.grips().is_some_and(|grips| grips.hands().all(is_still)),
            Mover::Engine | Mover::Pull | Mover::Script => true,
            _ => false,
        })
    }

    fn note_sensing(&self, cx: TargetRef, sensed: bool) {
        let (hovers, is_bound) = self.item(|item: &Item| (item.hovers, item.bound_for.is_some()));
        if hovers != sensed {
            self.edit(|item| item.hovers = sensed);
        }
        if !sensed && is_bound && self.is_free(cx) {
            self.step(cx, mounting::ask_to_return);
            self.edit(|item| item.bound_for = None);
        }
    }
}

impl Events for ManipulationRecord {
    const NAMES: &[&str] = &["grip_started", "grip_ended", "used"];

    fn broadcasts(&self) -> bool {
        self.config().broadcasts
    }
}
