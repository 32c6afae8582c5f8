//! A `GrabTargetNode` as a component.

use std::cell::{Cell, RefCell};

use interaction_core::event::Throw;

use interaction_core::rules::GripPolicy;
use interaction_core::tags::Tags;

use super::holders::Holders;
use crate::engine::convert::strings;
use crate::engine::script::Override;
use crate::explain::setup::{self, Checked};
use crate::prelude::*;
use crate::records::{
    Attempt, Blocker, Component, Grabbable, Hand, Notice, Registration, TargetRef,
};

pub struct GrabTargetRecord {
    pub holders: Holders,
    pub is_scenery: Cell<bool>,
    registration: Registration,
    config: RefCell<(GripPolicy, PackedStringArray)>,
    checked: Checked,
    can_begin_grip: Override,
    begin_grip: Override,
    use_held: Override,
}

impl GrabTargetRecord {
    pub fn new(node: WeakGd<Node3D>) -> Self {
        let (holders, is_scenery, checked, [can_begin_grip, begin_grip, use_held]) =
            Default::default();
        let (registration, config) = (
            Registration::of(node),
            RefCell::new((GripPolicy::ONE_HAND, PackedStringArray::new())),
        );
        Self {
            holders,
            is_scenery,
            registration,
            config,
            checked,
            can_begin_grip,
            begin_grip,
            use_held,
        }
    }

    pub fn configure(&self, policy: GripPolicy, tags: PackedStringArray) {
        self.config.replace((policy, tags));
    }
}

impl Component for GrabTargetRecord {
    fn registration(&self) -> &Registration {
        &self.registration
    }

    fn enter(&self, cx: TargetRef) {
        self.holders.grab_enabled.enter(self, cx);
    }

    fn arrive(&self, cx: TargetRef) {
        if let Some(node) = self.node().get().filter(|_| self.checked.is_first_time()) {
            setup::report_problem(cx, &node, setup::problem(&node));
        }
    }

    fn leave(&self, cx: TargetRef) {
        self.holders.leave(self, cx);
    }

    fn sync(&self, cx: TargetRef) {
        self.holders.sync(self, cx);
    }

    fn notice(&self, cx: TargetRef, notice: &Notice) {
        if let Notice::GripEnded { hand, reason, velocity, .. } = *notice {
            let (node, hand) = (self.node(), cx.hub.hand(hand).map(|hand| hand.node));
            cx.hub.later(move || {
                let [linear, angular] = [velocity.linear, velocity.angular].map(Vec3::to_engine);
                let arguments = vslice![hand.and_then(WeakGd::get), reason as i64, linear, angular];
                Override::call(node, "_end_grip", arguments);
            });
        }
    }

    fn add_tags(&self, tags: &mut Tags) {
        tags.extend(strings(&self.config.borrow().1));
    }

    fn allows(&self, hand: &Hand, attempt: Attempt) -> Result<(), Blocker> {
        let Attempt::Grab { .. } = attempt else { return Ok(()) };
        Blocker::TurnedOff("grab_enabled").unless(self.holders.grab_enabled.get())?;
        self.can_begin_grip
            .approves(self.node(), "_can_begin_grip", vslice![hand.node.get()])
            .map_err(Blocker::Vetoed)
    }

    fn grabbable(&self) -> Option<&dyn Grabbable> {
        Some(self)
    }
}

impl Grabbable for GrabTargetRecord {
    fn is_enabled(&self) -> bool {
        self.holders.grab_enabled.get()
    }

    fn is_scenery(&self) -> bool {
        self.is_scenery.get()
    }

    fn grip_policy(&self) -> GripPolicy {
        self.config.borrow().0
    }

    fn accepts_grip(&self, hand: &Hand) -> bool {
        self.begin_grip.ask(self.node(), "_begin_grip", vslice![hand.node.get()], true, false)
    }

    fn accepts_use(&self, hand: &Hand) -> bool {
        self.use_held.ask(self.node(), "_use", vslice![hand.node.get()], false, false)
    }

    fn end_grip(&self, cx: TargetRef, _hand: HandId, throw: Option<Throw>) -> Velocity {
        throw.zip(cx.target.pose()).map_or(Velocity::ZERO, |(throw, pose)| throw.at(pose.position))
    }
}
