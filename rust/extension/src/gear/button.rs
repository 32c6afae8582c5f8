//! An `InteractionPushButton`'s record.

use std::cell::RefCell;
use std::mem;

use interaction_core::gear::button::{
    ButtonConfig, ButtonView, Presser, Pressers, SKIN, is_key_up,
};
use interaction_core::net::host::MAX_PAWN_DRIFT;
use interaction_core::net::protocol::{Push, Value};
use interaction_core::scene::Activity;
use interaction_core::search::MAX_FINGER_LENGTH;
use smallvec::SmallVec;

use super::cap::{Cap, Face, make_usable};
use super::record::{can_process, mechanism_methods};
use super::touches::{Touch, are_joined, hand_sphere, is_at_work, item_sphere};
use crate::engine::clock::tick_length;
use crate::explain::setup::{self, Checked, Problem};
use crate::hands::arms::posture_toward;
use crate::items::ManipulationRecord;
use crate::prelude::*;
use crate::records::field::Field;
use crate::records::signals::{Argument, Events, announce, emit};
use crate::records::synced::{Property, Synced};
use crate::records::{
    Attempt, Component, Hand, Hub, Moment, Next, Notice, Registration, Target, TargetRef,
};
use crate::uses::context::{UseContext, check_attempt};
use crate::uses::options::check_conditions;
use crate::uses::record::{interactable, is_usable};
use crate::world::{Probe, Space, pose_of, update_colliders};

/// Set while something pushes the button: to the hand whose peer shows that by itself, or else to true.
const PUSHED: Field = Field("pushed");

#[derive(Default)]
pub struct Config {
    pub rules: ButtonConfig,
    pub broadcasts: bool,
}

#[derive(Default)]
struct State {
    /// Taken out while it is being moved.
    cap: Option<Box<Cap>>,
    touches: SmallVec<[Touch; 1]>,
    /// On the server.
    pressers: Pressers,
    /// An item has moved near it since the last tick.
    has_item_near: bool,
    view: ButtonView,
    /// What `down_changed` last reported.
    is_shown_down: bool,
    /// When the cap was last eased, unless it has come to rest.
    eased_at: Option<f64>,
    probe: Option<Rc<Probe>>,
    /// The one that it has added to its cap.
    own_interactable: Option<WeakGd<Node>>,
}

pub struct ButtonRecord {
    /// Whether a toggle is down.
    pub latched: Synced<bool>,
    pub config: RefCell<Config>,
    registration: Registration,
    checked: Checked,
    state: RefCell<State>,
}

pub fn problem(node: &Gd<Node3D>) -> Option<Problem> {
    setup::placement_problem(node)
        .or_else(|| setup::is_item(&*setup::target_of(node)?).then_some(Problem::ItemAsCap))
}

/// Has the buttons watch this peer's hands and the `moved` items, if those are near. Call it once a tick.
pub fn watch_surroundings(hub: &Hub, moved: &[Rc<Target>]) {
    let buttons_at = |sphere: Option<(Vec3, f32)>| {
        let near =
            sphere.map(|sphere| hub.registry.borrow().buttons.touching(sphere)).unwrap_or_default();
        near.into_iter()
            .inspect(|&id| hub.wake(id))
            .filter_map(|id| hub.target(id)?.component::<ButtonRecord>())
    };
    for hand in hub.hands().iter().filter(|hand| is_at_work(hub, hand)) {
        let held =
            hub.read(|session| session.expected().held_by(hand.id)).and_then(|id| hub.target(id));
        for button in
            buttons_at(hand_sphere(hand)).chain(buttons_at(held.as_deref().and_then(item_sphere)))
        {
            let touches = &mut button.state.borrow_mut().touches;
            touches.extend(
                touches.iter().all(|touch| touch.hand != hand.id).then(|| Touch::new(hand.id)),
            );
        }
    }
    for item in moved.iter().filter(|_| hub.is_server()) {
        buttons_at(item_sphere(item))
            .for_each(|button| button.state.borrow_mut().has_item_near = true);
    }
}

impl ButtonRecord {
    pub fn new(node: WeakGd<Node3D>) -> Self {
        let (latched, (config, checked, state)) =
            (Synced::new(&Property("down", || false)), Default::default());
        Self { latched, config, registration: Registration::of(node), checked, state }
    }

    pub fn is_down(&self) -> bool {
        self.state.borrow().is_shown_down
    }

    /// On the server: where a hand with its palm at `palm` meets the button, if that or its item can.
    pub fn contact(&self, cx: TargetRef, hand: &Hand, palm: Vec3, tolerance: f32) -> Option<Vec3> {
        let held = cx.hub.held_by(hand).as_deref().and_then(item_sphere).zip(hand.sample());
        let by_item =
            held.map_or(0.0, |((centre, radius), at)| centre.distance(at.hand.position) + radius);
        let face = self.face().filter(|_| can_process(self))?;
        let is_reached = face.distance(palm)
            <= by_item.max(MAX_FINGER_LENGTH * hand.config().scale()) + tolerance;
        is_reached.then(|| face.pose * (Vec3::Z * SKIN))
    }

    /// On the server: puts a toggle down or up.
    pub fn latch(&self, cx: TargetRef, is_down: bool) {
        self.latched.set(is_down);
        self.sync(cx);
    }

    fn rules(&self) -> ButtonConfig {
        self.config.borrow().rules
    }

    fn face(&self) -> Option<Face> {
        Some(self.state.borrow().cap.as_ref()?.face(pose_of(&*self.node().in_tree()?)?))
    }

    /// A presser that is on the button already has come off it in between.
    fn push(&self, cx: TargetRef, presser: Presser) {
        self.release(cx, |other, _| other == presser);
        let now = cx.hub.moment().time;
        if self.state.borrow_mut().pressers.add(presser, now) {
            self.tell(cx, presser, true);
        }
        self.sync(cx);
    }

    fn release(&self, cx: TargetRef, gone: impl FnMut(Presser, f64) -> bool) {
        let before = self.state.borrow().pressers.clone();
        let mut pressers = before.clone();
        let last = pressers.remove(gone);
        if pressers != before {
            self.state.borrow_mut().pressers = pressers;
            last.into_iter().for_each(|presser| self.tell(cx, presser, false));
            self.sync(cx);
        }
    }

    /// The button has been pushed in, or let out.
    fn tell(&self, cx: TargetRef, presser: Presser, is_pushed: bool) {
        let is_down = match self.rules().toggle {
            true if !is_pushed => return,
            true => !self.latched.get(),
            false => is_pushed,
        };
        if self.rules().toggle {
            self.latched.set(is_down);
        } else {
            // A tap may be over before the next record leaves.
            announce(
                cx,
                PUSHED.0,
                &[Value::Bool(is_down), presser.predictor().map_or(Value::Nothing, Value::Hand)],
            );
        }
        let by = match presser {
            Presser::Touch { item: Some(item), .. } | Presser::Loose(item) => Value::Target(item),
            Presser::Touch { hand, .. } | Presser::Key { hand, .. } => Value::Hand(hand),
        };
        self.raise(cx, if is_down { "pressed" } else { "released" }, &[by]);
    }

    fn show(&self, cx: TargetRef) {
        let (latched, now) =
            (self.rules().toggle.then(|| self.latched.get()), cx.hub.moment().time);
        let awaits_answer = cx.hub.read(|session| session.awaits_press_answer(cx.target.id));
        let state = &mut *self.state.borrow_mut();
        let is_down = state.view.is_down(
            latched,
            state.touches.iter().any(|touch| touch.is_down),
            awaits_answer,
            now,
        );
        if cx.target.is_ready() && mem::replace(&mut state.is_shown_down, is_down) != is_down {
            emit(cx.hub, self.node(), "down_changed", vec![Argument::plain(is_down)]);
            cx.hub.wake(cx.target.id);
        }
    }

    fn predict(&self, cx: TargetRef, key_at: Option<f64>) {
        let is_down = self.is_down();
        self.state.borrow_mut().view.predict(is_down, key_at.filter(|_| !self.rules().toggle));
        cx.hub.wake(cx.target.id);
    }

    /// The items at the face, if any may be.
    fn touching(&self, cx: TargetRef, face: Face) -> Option<Vec<TargetId>> {
        let (has_loose, touches) = {
            let state = &mut *self.state.borrow_mut();
            let is_loaded =
                state.pressers.iter().any(|presser| matches!(presser, Presser::Loose(_)));
            (mem::take(&mut state.has_item_near) || is_loaded, state.touches.clone())
        };
        let held: Vec<_> = touches
            .iter()
            .filter_map(|touch| cx.hub.target(cx.hub.read(|it| it.requested_by(touch.hand))?))
            .collect();
        let space = Space::of(&*self.node().in_tree().filter(|_| has_loose || !held.is_empty())?)?;
        held.iter().filter_map(|item| item.node.in_tree()).for_each(update_colliders);
        let probe = self.state.borrow_mut().probe.get_or_insert_default().clone();
        let items =
            face.touched_by(space, &probe).filter_map(|collider| cx.hub.target_of(collider));
        Some(items.filter(|item| item.id != cx.target.id).map(|item| item.id).collect())
    }

    /// Tells the server of each of this peer's hands that has pushed the button in, or has come off it.
    fn follow_touches(&self, cx: TargetRef, face: Face, touching: Option<&[TargetId]>) {
        let mut touches = self.state.borrow().touches.clone();
        let was_touched = touches.iter().any(|touch| touch.is_down);
        touches.retain(|touch| {
            let was_down = touch.is_down;
            let is_near = touch.follow(cx, self.rules(), face, touching);
            if let Some(hand) = cx.hub.hand(touch.hand).filter(|_| touch.is_down != was_down) {
                // A fast hand is inside the console by now, where the server would find it hidden.
                let mut posture = posture_toward(cx.hub, &hand, Some(cx.target));
                let outward = hand.pawn_pose().unwrap_or_default().rotation.conjugate()
                    * face.pose.rotation
                    * Vec3::Z;
                posture.hand.pose.position +=
                    outward * touch.depth.filter(|_| touch.is_down).unwrap_or_default();
                cx.hub.session(|session| {
                    session.request_press(hand.id, posture, cx.target.id, touch.push())
                });
                if touch.is_down && interactable(cx.target).is_none_or(|_| is_usable(cx.target)) {
                    (!was_touched).then(|| self.predict(cx, None));
                    emit(cx.hub, hand.node, "press_felt", vec![Argument::Node(Some(self.node()))]);
                }
            }
            is_near
        });
        self.state.borrow_mut().touches = touches;
    }

    /// On the server: takes off the pressers that have gone, and adds the loose items at the face.
    fn review_pressers(&self, cx: TargetRef, face: Face, touching: &[TargetId], now: f64) {
        let hub = cx.hub;
        let lies_on_it = |id: TargetId| {
            let item = hub.target(id).filter(|item| {
                touching.contains(&id) && !cx.with(item).is_held() && !are_joined(cx, item)
            });
            let is_in_front = |item: &Rc<Target>| {
                // A fast item is deep in the cap before physics turns it back.
                let velocity = ManipulationRecord::of(item)
                    .and_then(|it| Some(it.body()?.body.velocity().linear))
                    .unwrap_or_default();
                let places =
                    |(centre, _): (Vec3, f32)| [centre, centre - velocity * tick_length() as f32];
                item_sphere(item)
                    .map(places)
                    .into_iter()
                    .flatten()
                    .any(|centre| (face.pose.inverse() * centre).z > -self.rules().travel)
            };
            item.as_ref().is_some_and(is_in_front)
        };
        let is_enabled =
            can_process(self) && interactable(cx.target).is_none_or(|_| is_usable(cx.target));
        self.release(cx, |presser, since| match presser {
            Presser::Key { .. } => is_key_up(since, now),
            Presser::Loose(item) => !is_enabled || !lies_on_it(item),
            Presser::Touch { hand, .. } => !hub.hand(hand).is_some_and(|hand| {
                let is_there = |palm: Pose| {
                    self.contact(
                        cx,
                        &hand,
                        palm.position,
                        MAX_PAWN_DRIFT * hand.config().scale().max(1.0),
                    )
                    .is_some()
                };
                is_enabled
                    && hand.activity() == Activity::Running
                    && !hub.read(|it| it.is_silent(hand.id))
                    && hand.sample().is_some_and(|it| is_there(it.hand))
            }),
        });
        for presser in
            touching.iter().copied().filter(|&id| is_enabled && lies_on_it(id)).map(Presser::Loose)
        {
            let is_new = self.state.borrow().pressers.iter().all(|other| other != presser);
            is_new.then(|| self.push(cx, presser));
        }
    }

    /// Says whether the cap is still on its way.
    fn ease_cap(&self, face: Face, now: f64) -> bool {
        let Some(mut cap) = self.state.borrow_mut().cap.take() else { return false };
        let (finger, is_down, since) = {
            let state = self.state.borrow();
            (
                state.touches.iter().filter_map(|touch| touch.depth).fold(0.0, f32::max),
                state.is_shown_down,
                state.eased_at,
            )
        };
        let ease = |seconds: f64| self.rules().ease(cap.depth(), finger, is_down, seconds as f32);
        let (depth, goal) = (ease(since.map_or(0.0, |since| (now - since).max(0.0))), ease(1.0));
        cap.push_in(depth, face.pose.rotation * Vec3::Z);
        let state = &mut *self.state.borrow_mut();
        (state.cap, state.eased_at) = (Some(cap), (depth != goal).then_some(now));
        depth != goal
    }
}

impl Component for ButtonRecord {
    mechanism_methods!();

    fn arrive(&self, cx: TargetRef) {
        self.checked.once(self.node(), problem);
        let is_fit = self.node().in_tree().is_some_and(|node| problem(&node).is_none());
        if let Some(added) =
            cx.target.node.get().filter(|_| is_fit).and_then(|mut cap| make_usable(&mut cap))
        {
            self.state.borrow_mut().own_interactable = Some(added);
        }
    }

    fn enter(&self, cx: TargetRef) {
        self.latched.enter(self, cx);
        self.node().get().into_iter().for_each(|mut node| node.set_notify_transform(true));
    }

    fn leave(&self, cx: TargetRef) {
        self.state.borrow_mut().touches.clear();
        self.release(cx, |_, _| true);
        let cap = self.state.borrow_mut().cap.take();
        cap.and_then(|mut cap| cap.push_in(0.0, Vec3::ZERO));
        cx.hub.registry.borrow_mut().buttons.set(cx.target.id, None);
        if !self
            .node()
            .get()
            .and_then(|node| node.get_parent())
            .is_some_and(|cap| cx.target.node.is(&cap))
        {
            let added = self.state.borrow_mut().own_interactable.take();
            added.and_then(WeakGd::get).into_iter().for_each(|mut node| node.queue_free());
        }
    }

    fn sync(&self, cx: TargetRef) {
        self.latched.sync(cx);
        if cx.hub.is_server() {
            let pressers = self.state.borrow().pressers.clone();
            let is_pushed = !pressers.is_empty() && !self.rules().toggle;
            PUSHED.set(
                cx,
                is_pushed.then(|| pressers.predictor().map_or(Value::Bool(true), Value::Hand)),
            );
        } else {
            self.state.borrow_mut().pressers = Pressers::default();
        }
        let pushed = PUSHED.get(cx);
        let is_own =
            matches!(pushed, Some(Value::Hand(hand)) if cx.hub.read(|it| it.is_local(hand)));
        {
            let view = &mut self.state.borrow_mut().view;
            (view.is_pushed, view.is_pushed_by_others) =
                (pushed.is_some(), pushed.is_some() && !is_own);
        }
        self.show(cx);
        (self.state.borrow().cap.is_none()).then(|| cx.hub.wake(cx.target.id));
    }

    fn update(&self, cx: TargetRef, moment: Moment) -> Next {
        if self.state.borrow().cap.is_none() && cx.target.is_ready() {
            let node = self.node().in_tree().filter(|node| problem(node).is_none());
            let state = &mut *self.state.borrow_mut();
            (state.cap, state.has_item_near) =
                (node.as_ref().and_then(Cap::of).map(Box::new), true);
        }
        let sphere = self.face().map(|face| (face.pose.position, face.half.length()));
        cx.hub.registry.borrow_mut().buttons.set(cx.target.id, sphere);
        let state = self.state.borrow();
        let awaits_tick = !state.pressers.is_empty()
            || (moment.drawn && state.has_item_near && state.cap.is_some());
        if awaits_tick { Next::Tick } else { Next::Never }
    }

    fn follow_up(&self, cx: TargetRef, moment: Moment) -> bool {
        let Some(face) = self.face() else { return false };
        let touching = (!moment.drawn).then(|| self.touching(cx, face).unwrap_or_default());
        if can_process(self) {
            self.follow_touches(cx, face, touching.as_deref());
        }
        if let Some(touching) = touching.filter(|_| cx.hub.is_server() && !cx.target.is_paused()) {
            self.review_pressers(cx, face, &touching, moment.time);
        }
        self.show(cx);
        let is_easing = self.ease_cap(face, moment.time);
        let state = self.state.borrow();
        is_easing || !state.touches.is_empty() || state.view.is_predicting()
    }

    fn notice(&self, cx: TargetRef, notice: &Notice) {
        match *notice {
            Notice::Pressed { hand, push } => {
                self.release(cx, |presser, _| matches!(presser, Presser::Touch { hand: other, .. } if other == hand));
                let item = cx
                    .hub
                    .read(|session| session.held_by(hand))
                    .filter(|_| push == Some(Push::Item));
                push.is_some().then(|| self.push(cx, Presser::Touch { hand, item }));
            }
            Notice::Acted { hand, is_predicted } => {
                self.push(cx, Presser::Key { hand, is_predicted })
            }
            Notice::UsePredicted { .. } => {
                self.predict(cx, Some(cx.hub.moment().time));
                self.show(cx);
            }
            Notice::Announced { arguments: &[Value::Bool(_), Value::Hand(hand)], .. }
                if cx.hub.read(|session| session.is_local(hand)) => {}
            Notice::Announced { name, arguments: &[Value::Bool(is_down), _] }
                if name == PUSHED.0 =>
            {
                self.state.borrow_mut().view.is_pushed_by_others = is_down;
                self.show(cx);
            }
            Notice::Announced { name, arguments: arguments @ [_] } => {
                self.raise(cx, name, arguments)
            }
            _ => {}
        }
    }
}

impl Events for ButtonRecord {
    const NAMES: &[&str] = &["pressed", "released"];

    fn broadcasts(&self) -> bool {
        self.config.borrow().broadcasts
    }
}

/// On the server: whether the button's `InteractableNode`, if it has one, lets the hand work it. Asks scripts.
pub fn allows(cx: TargetRef, hand: &Hand) -> bool {
    interactable(cx.target).is_none_or(|record| {
        check_attempt(cx.target, hand, Attempt::Use).is_ok()
            && check_conditions(&record, &UseContext::anywhere(cx, hand).query()).is_ok()
    })
}
