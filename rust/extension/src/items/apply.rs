//! Runs one step of an item's rules, and makes the changes that it asks for.

use godot::classes::PhysicsServer3D;
use godot::classes::physics_server_3d::BodyState;
use interaction_core::item::handles;
use interaction_core::item::leading::Push;
use interaction_core::item::swinging;
use interaction_core::item::{Anchor, Effect, Effects, Item, Mover, Step, mounting, update};
use interaction_core::net::protocol::{ReleaseReason, Streamed, Value};
use interaction_core::scene::NodeId;

use super::body::ItemBody;
use super::record::ManipulationRecord;
use super::sample::ItemWorld;
use super::{aboard, copies, put_away};
use crate::prelude::*;
use crate::records::signals::{Argument, announce, emit};
use crate::records::watcher::Watcher;
use crate::records::{Moment, Notice, Ride, Target, TargetRef};
use crate::world::{PulledBody, jointed_bodies, push, shift, way_back_in};

pub const LIMIT_REACHED: &str = "limit_reached";

impl ManipulationRecord {
    pub fn of(target: &Target) -> Option<Rc<Self>> {
        target.component()
    }

    /// Runs `rule` now. None for a node that has never had a parent to move.
    pub fn step<R>(&self, cx: TargetRef, rule: impl FnOnce(&mut Step) -> R) -> Option<R> {
        Some(run(self, &*self.body()?, cx, cx.hub.moment(), rule))
    }

    /// Whether the game has had its chance to set the item up.
    pub fn is_ready(&self, cx: TargetRef) -> bool {
        cx.target.is_ready() && self.state(|state| state.ticks_to_wait == 0)
    }
}

/// An item together with its target.
pub struct ItemRef<'a> {
    pub cx: TargetRef<'a>,
    pub record: Rc<ManipulationRecord>,
}

impl<'a> ItemRef<'a> {
    pub fn of(cx: TargetRef<'a>) -> Option<Self> {
        Some(Self { cx, record: cx.target.component()? })
    }

    pub fn is_ready(&self) -> bool {
        self.record.is_ready(self.cx)
    }

    pub fn step<R>(&self, rule: impl FnOnce(&mut Step) -> R) -> Option<R> {
        self.record.step(self.cx, rule)
    }

    /// Pushes a handle with mass, unless that is locked.
    pub fn push_handle(&self, push: Push) -> Option<()> {
        self.record.holders.grab_enabled.get().then_some(())?;
        self.step(|step| swinging::push(step, push))?
    }
}

/// The rule runs with the item and the session borrowed. Its effects are applied with nothing borrowed.
#[inline]
pub fn run<R>(
    record: &ManipulationRecord,
    own: &ItemBody,
    cx: TargetRef,
    moment: Moment,
    rule: impl FnOnce(&mut Step) -> R,
) -> R {
    let (world, mut effects) = (&ItemWorld { cx, own }, Effects::new());
    let result = record.with_step(cx, world, moment, &mut effects, rule);
    effects.iter().for_each(|effect| apply(record, own, cx, moment, effect));
    result
}

fn apply(
    record: &ManipulationRecord,
    own: &ItemBody,
    cx: TargetRef,
    moment: Moment,
    effect: &Effect,
) {
    let (body, hub, id) = (&own.body, cx.hub, cx.target.id);
    if !matches!(effect, Effect::Stream(..)) {
        // The item may be above another one's parent.
        hub.schedule.borrow_mut().known_parent.iter_mut().for_each(|known| *known = None);
    }
    match *effect {
        Effect::NoteStart => own.note_start(),
        Effect::Seize => body.seize(),
        Effect::LetGo => body.let_go(),
        Effect::SetFrozen(frozen) => body.set_frozen(frozen),
        Effect::Place(pose) => {
            body.place(pose);
            copies::note_travel(record, own);
        }
        Effect::Show { pose, as_drawn } => {
            // A script may have unfrozen the body, which matters only before physics steps.
            if !(moment.drawn && body.is_seized()) {
                body.seize();
            }
            body.show(pose, as_drawn);
        }
        Effect::ShowStreamed(streamed) => {
            body.seize();
            let is_at_home = own.origin.borrow().is_under(cx.target.state(|state| state.parent));
            match streamed {
                Streamed::LocalPose(local) if is_at_home && body.show_in_parent(local) => {}
                _ => _ = own.resolve(hub, streamed).map(|pose| body.show(pose, false)),
            }
        }
        Effect::SetTransform(transform) => {
            let transform = transform.to_engine();
            if let Some(node) = body.in_tree().filter(|node| node.get_transform() != transform) {
                node.clone().set_transform(transform);
                copies::note_travel(record, own);
            }
        }
        Effect::Teleport { by, velocity } => teleport(own, by, velocity),
        Effect::SetVelocity(velocity) => {
            body.set_velocity(velocity);
            if own.has_cargo() && record.item(Item::mover) == Mover::Engine {
                let mut cargo = own.change(|changes| changes.cargo.take());
                cargo.iter_mut().for_each(|cargo| cargo.leave(velocity.linear));
            }
        }
        Effect::Unload => drop(own.if_changed(|changes| changes.cargo.take())),
        Effect::Shove { body, impulse, point } => push(Rid::new(body.0), impulse, point),
        Effect::GoLimp => _ = own.ragdoll().inspect(|ragdoll| ragdoll.set_limp(true)),
        Effect::SetBoneVelocity(bone, velocity) => {
            _ = own.ragdoll().inspect(|it| it.set_velocity(bone, velocity))
        }
        Effect::SleepBones => _ = own.ragdoll().inspect(|ragdoll| ragdoll.sleep()),
        Effect::ResetBones => _ = own.ragdoll().inspect(|ragdoll| ragdoll.reset()),
        Effect::PuppetBones(is_puppet) => _ = own.ragdoll().inspect(|it| it.set_puppet(is_puppet)),
        Effect::ShowBone(bone, pose) => _ = own.ragdoll().inspect(|it| it.place(bone, pose)),
        Effect::StreamBone(bone, value, place) => {
            _ = hub.session(|session| session.stream(bone, value, place))
        }
        Effect::ForgetBone(bone) => hub.session(|session| session.forget_target(bone)),
        Effect::LimitReached { at_maximum, speed } => {
            if hub.is_online() {
                announce(cx, LIMIT_REACHED, &[Value::Bool(at_maximum), Value::Float(speed)]);
            }
            emit(
                hub,
                record.registration.node,
                LIMIT_REACHED,
                vec![Argument::plain(at_maximum), Argument::plain(speed)],
            );
        }
        Effect::SetLoad(hand, load) => hub.session(|session| session.set_load(hand, load)),
        Effect::Resize(scale) => {
            body.resize(scale, |child, ratio| grows_along(cx, child, ratio));
            own.if_changed(|changes| (changes.reach, changes.bounds) = (None, None));
            copies::note_scale(own, scale);
        }
        Effect::SetStowed(is_stowed) => {
            hub.registry.borrow_mut().has_had_inventories = true;
            cx.target.state(|state| state.is_stowed = is_stowed);
            put_away::update(cx);
        }
        Effect::SetPulled(is_pulled) => {
            own.change(|changes| changes.pulled.take()).into_iter().for_each(PulledBody::restore);
            let pulled = body.simulated().filter(|_| is_pulled).map(PulledBody::take);
            own.change(|changes| changes.pulled = pulled);
        }
        Effect::SetSlippery(slippery) => {
            own.change(|it| {
                it.pulled.as_mut().map(|pulled| pulled.set_slippery(slippery && it.cargo.is_none()))
            });
        }
        Effect::KeepInWorld(hand) => _ = keep_in_world(own, cx, hand),
        Effect::WakeNeighbours => {
            let loose = body.wake_neighbours();
            aboard::take_on(record, own, if hub.is_server() { loose } else { Vec::new() });
        }
        Effect::Remounted { from, to } => remount(own, cx, from, to),
        Effect::Rode => {
            record.edit(|item| mounting::note_placed(item, &ItemWorld { cx, own }));
            watch_surface(record, own, cx);
        }
        Effect::UpdateExceptions => record.item(|item| own.update_exceptions(cx, item)),
        Effect::AskToReturn { dock, reset } => {
            if let Some(dock) = target_at(cx, dock) {
                cx.with(&dock).notify(&Notice::ReturnRequested { item: cx.target, reset });
            }
        }
        Effect::Wake => hub.wake(id),
        Effect::ForgetAdjustments => {
            cx.holders().iter().for_each(|hand| hand.state(|state| state.motion.adjustment = None))
        }
        Effect::CancelGrips => cx.cancel_grips(),
        Effect::CancelGrip(hand) => {
            hub.session(|session| session.cancel_grip(hand, ReleaseReason::Cancelled))
        }
        Effect::HandOver(hand) => {
            hub.session(|session| session.cancel_grip(hand, ReleaseReason::HandedOver))
        }
        Effect::Steer { handle, by } => {
            let palm = by.zip(body.pose()).map(|((hand, palm), item)| (hand, item * palm));
            let target = hub.target(handle);
            let part = target.as_deref().and_then(|target| ItemRef::of(cx.with(target)));
            part.and_then(|part| part.step(|step| handles::steer(step, palm)));
        }
        Effect::Replicate => {
            record.item(|item| hub.session(|session| session.set_item_record(id, item.record())))
        }
        Effect::Stream(value, place) => _ = hub.session(|session| session.stream(id, value, place)),
        Effect::Resend if hub.is_online() => hub.session(|session| session.resend(id)),
        Effect::Resend => {}
        Effect::Then(sequel) => run(record, own, cx, moment, |step| update::resume(step, sequel)),
    }
}

fn teleport(own: &ItemBody, by: Pose, velocity: Vec3) {
    let mut physics = PhysicsServer3D::singleton();
    for mut body in own.body.in_tree().map(jointed_bodies).unwrap_or_default() {
        shift(body.up(), body.get_rid(), by);
        body.reset_physics_interpolation();
        physics.body_set_state(
            body.get_rid(),
            BodyState::LINEAR_VELOCITY,
            &velocity.to_engine().to_variant(),
        );
        physics.body_set_state(
            body.get_rid(),
            BodyState::ANGULAR_VELOCITY,
            &Vector3::ZERO.to_variant(),
        );
    }
    let mut cargo = own.change(|changes| changes.cargo.take());
    cargo.iter_mut().for_each(|cargo| cargo.teleport(by, velocity));
    own.change(|changes| changes.cargo = cargo);
}

fn target_at(cx: TargetRef, node: NodeId) -> Option<Rc<Target>> {
    cx.hub.target_at(InstanceId::try_from_i64(node.0)?)
}

/// Of the items that are an item's children, handles are its parts and grow with it. Others do not.
fn grows_along(cx: TargetRef, child: &Gd<Node3D>, ratio: f32) -> bool {
    let record =
        cx.hub.target_at(child.instance_id()).and_then(|target| ManipulationRecord::of(&target));
    let Some(record) = record else { return true };
    let is_handle = record.is_handle();
    if is_handle {
        record.edit(|item| item.rescale_handle(ratio));
        record.body().iter().for_each(|own| own.origin.borrow_mut().rescale(ratio));
    }
    is_handle
}

/// A hand can put a direct item through the floor, from where it would fall for ever.
fn keep_in_world(own: &ItemBody, cx: TargetRef, hand: HandId) -> Option<()> {
    let (posture, pose) = (cx.hub.hand(hand)?.posture()?, own.body.pose()?);
    let shift = way_back_in(own.body.rigid()?, posture.pawn * posture.eyes)?;
    own.body.place(Pose::at(shift) * pose);
    Some(())
}

/// Tells the surface that the item leaves, and the one that it comes to.
fn remount(own: &ItemBody, cx: TargetRef, from: Option<Anchor>, to: Option<Anchor>) {
    let carrier = to.and_then(|anchor| WeakGd::from_node_id(anchor.node));
    let ride =
        carrier.map(|carrier| Box::new(Ride { carrier, targets: Vec::new(), bodies: Vec::new() }));
    cx.target.state(|state| state.ride = ride);
    drop(own.change(|changes| changes.watcher.take()));
    put_away::update(cx);
    for (anchor, attached) in [(from, false), (to, true)] {
        if let Some(surface) = anchor.and_then(|anchor| target_at(cx, anchor.surface)) {
            cx.with(&surface).notify(&Notice::Rider { item: cx.target, attached });
        }
    }
}

/// Has the item woken whenever its surface moves. Not while the tree is being changed.
fn watch_surface(record: &ManipulationRecord, own: &ItemBody, cx: TargetRef) {
    let watcher = own.change(|changes| changes.watcher.as_ref().map(Watcher::node));
    if !watcher.is_some_and(WeakGd::is_alive)
        && let Some(mut surface) = cx.target.carrier().and_then(WeakGd::in_tree)
        && let Some((hub, id)) = record.registration.get()
    {
        let watcher = Watcher::listed(&mut surface, &hub, id);
        own.change(|changes| changes.watcher = Some(watcher));
    }
}
