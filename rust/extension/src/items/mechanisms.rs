//! What a mechanism can do with an item. Each `cx` is the item's own.

use godot::classes::PhysicsBody3D;
use interaction_core::item::following;
use interaction_core::item::mounting::{self, MountError};
use interaction_core::item::{Item, Jointing, Mover, stowing, update, velocity};
use interaction_core::math::Frame;
use interaction_core::net::protocol::Stamp;
use interaction_core::scene::MAX_PATH_BYTES;

use super::apply::run;
use super::component::show_state;
use super::record::ManipulationRecord;
use crate::engine::clock::tick_length;
use crate::prelude::*;
use crate::records::{Moment, TargetRef};
use crate::world::{Socket, jointing, state_of};

/// How long an item that has been guided passes through its holders and its guide.
const GUIDED_GRACE: f64 = 0.3;

fn check_surface(
    record: &ManipulationRecord,
    cx: TargetRef,
    surface: &Gd<Node3D>,
) -> Result<(), MountError> {
    if record.is_handle() {
        Err(MountError::Handle)
    } else if record.item(Item::is_ragdoll) {
        Err(MountError::Ragdoll)
    } else if !surface.is_inside_tree() {
        Err(MountError::NoSurface)
    } else if cx.hub.is_put_away(surface.up()) {
        Err(MountError::Stowed)
    } else if cx.hub.keepers(surface.up()).any(|node| node.instance_id() == cx.target.node.id()) {
        Err(MountError::Cycle)
    } else if cx.hub.path_to(surface).len() > MAX_PATH_BYTES {
        Err(MountError::TooLong)
    } else {
        Ok(())
    }
}

/// Attaches the item to the socket `name` of `surface`: at `seat` in that, or else where it is.
pub fn attach(
    record: &ManipulationRecord,
    cx: TargetRef,
    surface: &Gd<Node3D>,
    name: String,
    seat: Option<Pose>,
) -> Result<(), MountError> {
    check_surface(record, cx, surface)?;
    record.item(|item| item.record().state.check_mountable(false))?;
    let socket = if name.len() > MAX_PATH_BYTES {
        Err(MountError::TooLong)
    } else {
        Socket::on(surface, &name).ok_or(MountError::NoSocket)
    }?;
    // A socket may be found under the surface, and so in the item itself.
    socket.node.get().map_or(Ok(()), |node| check_surface(record, cx, &node))?;
    let anchor = socket.anchor(surface);
    let attached = record.step(cx, |step| {
        let seat = seat.or_else(|| mounting::seat_for(step.world, anchor, step.world.pose()?))?;
        Some(mounting::attach(step, anchor, name, seat, 0.0))
    });
    attached.flatten().unwrap_or(Err(MountError::NoSurface))
}

impl ManipulationRecord {
    pub fn can_ride(&self, cx: TargetRef, surface: &Gd<Node3D>) -> bool {
        !self.item(Item::is_driven) && check_surface(self, cx, surface).is_ok()
    }

    /// Attaches the item at `seat` on the surface, easing it there.
    pub fn seat_at(&self, cx: TargetRef, surface: &Gd<Node3D>, seat: Pose, ease: f64) -> bool {
        let anchor = Socket::at(surface).anchor(surface);
        let attach =
            || self.step(cx, |step| mounting::attach(step, anchor, String::new(), seat, ease));
        let is_seated = self.can_ride(cx, surface) && attach() == Some(Ok(()));
        show_state(self, cx);
        is_seated
    }

    /// Attaches the item at `pose` in world space, at once.
    pub fn lodge_in(&self, cx: TargetRef, surface: &Gd<Node3D>, pose: Pose) -> bool {
        let seat = self.step(cx, |step| {
            mounting::seat_for(step.world, Socket::at(surface).anchor(surface), pose)
        });
        seat.flatten().is_some_and(|seat| self.seat_at(cx, surface, seat, 0.0))
    }

    pub fn detach(&self, cx: TargetRef) {
        self.step(cx, mounting::detach);
        show_state(self, cx);
    }

    /// Whether it can be put into an inventory or a hand from wherever it is.
    pub fn is_portable(&self) -> bool {
        !self.is_handle()
            && self.body().is_some_and(|own| {
                own.body.in_tree().is_some_and(|node| jointing(node) == Jointing::None)
            })
    }

    /// The item's frame of reference, as of its last update.
    pub fn frame(&self) -> Frame {
        self.item(|item| item.ground().map(|ground| ground.frame)).unwrap_or_default()
    }

    /// How the item moves through the world, as this peer sees it.
    pub fn velocity(&self, cx: TargetRef) -> Option<Velocity> {
        let own = self.body()?;
        let of_bones =
            || Some(state_of(&own.ragdoll().filter(|it| it.is_limp())?.bone(0)?.up())?.velocity);
        let of_bone = || {
            Some(state_of(&own.body.simulated().filter(|_| own.body.rigid().is_none())?)?.velocity)
        };
        self.step(cx, |step| velocity::measure(step))?
            .or_else(of_bones)
            .or_else(of_bone)
            .or(Some(own.body.velocity()))
    }

    /// In kilograms. Only a rigid body has any.
    pub fn mass(&self) -> f32 {
        self.body().and_then(|own| Some(own.body.rigid()?.get_mass())).unwrap_or_default()
    }

    /// Moves an item that is stowed to where its inventory is.
    pub fn ride_along(&self, pose: Pose) {
        self.body()
            .filter(|_| self.item(Item::is_stowed))
            .inspect(|own| own.body.show(pose, false));
    }

    /// Lets a stowed item that has lost its slot fall from `pose`. It passes through these bodies until it is clear of them.
    pub fn put_out(&self, cx: TargetRef, pose: Pose, clear_of: Vec<Gd<PhysicsBody3D>>) {
        if let Some((own, node)) = self.body().zip(cx.target.node.in_tree()) {
            own.change(|changes| changes.exceptions.set_holders(&node, clear_of, &[]));
        }
        self.step(cx, |step| stowing::put_out(step, pose));
    }

    /// Changes with each reset.
    pub fn resets(&self) -> u32 {
        self.item(Item::resets)
    }

    /// Has the item ask a dock or an inventory to take it back after each reset.
    pub fn set_home_seat(&self, dock: WeakGd<Node3D>) {
        self.edit(|item| item.home_dock = Some(dock.node_id()));
    }

    /// Has the item ask `dock` to take it back when it is next free, unless a sensor takes it first.
    pub fn send_back_to(&self, dock: WeakGd<Node3D>) {
        self.edit(|item| item.bound_for = Some((dock.node_id(), false)));
    }

    /// Has an attached item pass through the loose bodies that it overlaps. Being frozen it would
    /// shove them, they would shove its surface, and it would follow for ever.
    pub fn set_piercing(&self, cx: TargetRef, piercing: bool) {
        if let Some(own) = self.body() {
            own.change(|changes| changes.piercing = piercing);
            self.item(|item| own.update_exceptions(cx, item));
        }
    }

    /// Lets the item fly from wherever it is mounted, at a velocity over its ground.
    pub fn launch(&self, cx: TargetRef, velocity: Velocity) -> Result<(), MountError> {
        let launched = self.step(cx, |step| mounting::launch(step, velocity));
        show_state(self, cx);
        launched.unwrap_or(Ok(()))
    }

    /// See [`Item::is_wielded`].
    pub fn is_wielded(&self, moment: Moment) -> bool {
        self.item(|item| item.is_wielded(moment.time))
    }

    /// Whether physics stands between the item and the hands.
    pub fn is_pulled(&self) -> bool {
        self.item(Item::mover) == Mover::Pull
    }

    /// On the server: whether the item's holder sees it exactly where the hands want it.
    pub fn is_seen_in_hands(&self, cx: TargetRef) -> bool {
        let is_remote = || cx.holders().first().is_some_and(|hand| !cx.hub.is_local(hand));
        self.item(|item| match item.mover() {
            Mover::Hands => true,
            Mover::Pull => item.is_pull_predicted() && item.record().lag.is_none() && is_remote(),
            _ => false,
        })
    }

    /// Where the hands would have the item, were nothing else to move it.
    pub fn pose_in_hands(&self, cx: TargetRef, moment: Moment) -> Option<Pose> {
        Some(run(self, &*self.body()?, cx, moment, |step| following::placement(step, moment))?.pose)
    }

    /// Where the item is by the hands' poses at `moment`, which need not be the one that is shown.
    pub fn pose_at(&self, cx: TargetRef, moment: Moment) -> Option<Pose> {
        let is_in_hands = self.item(Item::mover) == Mover::Hands;
        is_in_hands.then(|| self.pose_in_hands(cx, moment)).flatten().or_else(|| cx.target.pose())
    }

    /// See [`Item::released_at`].
    pub fn released_at(&self) -> Option<(Pose, Stamp)> {
        self.item(Item::released_at)
    }

    pub fn can_be_guided(&self) -> bool {
        !self.item(Item::is_driven) && !self.is_handle()
    }

    /// Hands the item's motion to a driver that runs on every peer, so that no poses need to be sent
    /// and none are late. Each peer calls this for itself, and then [`show_guided`](Self::show_guided).
    pub fn set_guide(&self, cx: TargetRef, guide: Option<WeakGd<Node>>) {
        if let Some(own) = self.body().filter(|_| guide.is_none()) {
            own.change(|changes| changes.exceptions.linger((GUIDED_GRACE / tick_length()) as u32));
        }
        self.step(cx, |step| mounting::set_guide(step, guide.map(WeakGd::node_id)));
        self.step(cx, update::sync);
    }

    pub fn is_guided(&self) -> bool {
        self.item(Item::mover) == Mover::Mechanism
    }

    /// A pose in a drawn frame is where the item is to appear.
    pub fn show_guided(&self, cx: TargetRef, pose: Pose, moment: Moment) {
        if let Some(own) = self.body().filter(|_| self.is_guided()) {
            run(self, &own, cx, moment, |step| step.show(pose));
        }
    }

    /// Ends the guiding with a launch from exactly `pose`.
    pub fn launch_guided(&self, cx: TargetRef, pose: Pose, velocity: Velocity) -> bool {
        self.body().iter().for_each(|own| own.body.place(pose));
        self.set_guide(cx, None);
        self.launch(cx, velocity).is_ok()
    }
}
