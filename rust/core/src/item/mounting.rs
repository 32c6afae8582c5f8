//! An item that something other than a hand moves: a surface, a script or a mechanism.

use glam::Affine3;

pub use super::state::MountError;
use super::{
    Anchor, Attachment, Driver, Effect, Item, ItemState, Mount, Sequel, Step, Support, World,
    ground,
};
use crate::math::{Pose, Velocity, pose_of};
use crate::scene::NodeId;

/// Game code that moves an attached item by more than this has taken it off its surface.
const MOVED: f32 = 0.001;

/// The seat on `anchor` that leaves an item at `pose`.
pub fn seat_for(world: &dyn World, anchor: Anchor, pose: Pose) -> Option<Pose> {
    let socket = world.anchor_transform(anchor)?;
    let rotation = pose.relative_to(pose_of(socket)?).rotation;
    let position = socket.matrix3.try_inverse()? * (pose.position - socket.translation);
    Some(Pose::new(position, rotation)).filter(|seat| seat.is_valid())
}

/// Where a seat on `anchor` is. None once the surface is gone.
pub(super) fn seat_pose(step: &Step, anchor: Anchor, seat: Pose) -> Option<Pose> {
    let socket = step.world.anchor_transform(anchor)?;
    let pose =
        Pose::new(socket.transform_point3(seat.position), (pose_of(socket)? * seat).rotation);
    Some(if step.moment.drawn { step.world.as_drawn(anchor.node, pose) } else { pose })
}

pub(super) fn set_mount(step: &mut Step, to: Option<(Anchor, Pose)>) {
    let mount = to.map(|(anchor, seat)| Box::new(Mount { anchor, seat, last: None, placed: None }));
    let from = std::mem::replace(&mut step.item.mount, mount).map(|mount| mount.anchor);
    if from.is_some() || to.is_some() {
        step.push(Effect::Remounted { from, to: to.map(|(anchor, _)| anchor) });
    }
}

/// Ends the attachment and the driving, and keeps the grips.
pub(super) fn loosen(step: &mut Step) {
    step.item.record.state = step.item.record.state.with_driver(None, step.is_handle());
    step.item.driver = None;
    set_mount(step, None);
}

/// Attaches the item at `seat` on `anchor`, whose socket has the name `socket`.
pub fn attach(
    step: &mut Step,
    anchor: Anchor,
    socket: String,
    seat: Pose,
    ease: f64,
) -> Result<(), MountError> {
    step.item.record.state.check_mountable(step.is_handle())?;
    (!step.item.is_ragdoll()).then_some(()).ok_or(MountError::Ragdoll)?;
    step.effects.extend([Effect::NoteStart, Effect::WakeNeighbours]);
    let attachment = Attachment { surface: String::new(), socket, seat, ease: ease as f32 };
    let item = &mut *step.item;
    item.record.state = ItemState::Attached(attachment);
    (item.freeze_in, item.bound_for, item.driver) = (None, None, None);
    step.ease_over(ease);
    set_mount(step, Some((anchor, seat)));
    step.moment.drawn = false;
    if let Some(pose) = seat_pose(step, anchor, seat) {
        step.show(pose);
    }
    step.commit();
    Ok(())
}

/// Takes the item off its surface, to fall or stay as it would after a release.
pub fn detach(step: &mut Step) {
    let below = || step.world.frame_of(step.world.find_ground(Support::Below { current: None })?);
    let frame = if step.item.ground.is_some() { Some(ground::frame(step)) } else { below() };
    let carried = frame.zip(step.pose()).map(|(frame, pose)| frame.velocity_at(pose.position));
    loosen(step);
    step.push(Effect::SetFrozen(!step.profile.simulate_on_release));
    step.commit();
    step.effects.extend(carried.map(Effect::SetVelocity));
}

/// Attaches a frozen item to its ground, which would otherwise leave it behind.
pub(super) fn stay_aboard(step: &mut Step, ground: NodeId) -> Option<()> {
    let anchor = Anchor { surface: ground, node: ground, bone: None };
    attach(step, anchor, String::new(), seat_for(step.world, anchor, step.world.pose()?)?, 0.0).ok()
}

/// As [`set_free`], at a velocity over the item's ground.
pub fn launch(step: &mut Step, velocity: Velocity) -> Result<(), MountError> {
    let place = step.pose().unwrap_or_default().position;
    let carried = ground::frame(step).velocity_at(place).linear;
    set_free(step, true, Velocity { linear: velocity.linear + carried, ..velocity })
}

/// Hands the item's motion to a node, or with None takes it back. The hands keep their grips.
pub fn set_driver(step: &mut Step, driver: Option<NodeId>) {
    if (driver.is_none() && !step.item.is_driven()) || step.item.is_stowed() {
        return;
    }
    step.push(Effect::NoteStart);
    let is_guide = driver == step.item.guide;
    let by = driver.map(|_| if is_guide { Driver::Mechanism } else { Driver::Script });
    step.item.record.state = step.item.record.state.with_driver(by, step.is_handle());
    step.item.driver = driver;
    set_mount(step, None);
    step.commit();
}

/// Names the mechanism on this peer that is to drive the item. Each peer calls this for itself.
pub fn set_guide(step: &mut Step, guide: Option<NodeId>) {
    let before = std::mem::replace(&mut step.item.guide, guide);
    // The game may have given the item another driver meanwhile.
    if step.session.is_host() && (guide.is_some() || step.item.driver == before) {
        set_driver(step, guide);
    }
}

/// Ends the attachment and the driving, and leaves the item frozen, or simulated at `velocity`.
pub fn set_free(step: &mut Step, simulate: bool, velocity: Velocity) -> Result<(), MountError> {
    step.item.record.state.check_mountable(step.is_handle())?;
    step.push(Effect::NoteStart);
    (step.item.freeze_in, step.item.bound_for) = (None, None);
    loosen(step);
    step.push(Effect::SetFrozen(!simulate));
    step.commit();
    step.push(Effect::SetVelocity(velocity));
    Ok(())
}

/// Puts an item whose grips have ended at `home`, as it began.
pub fn reset(step: &mut Step, home: Pose) {
    step.push(Effect::WakeNeighbours);
    loosen(step);
    // A dock must see the item leave before it sees that the item has been reset.
    step.push(Effect::Then(Sequel::GoHome(home)));
}

pub(super) fn go_home(step: &mut Step, home: Pose) {
    let item = &mut *step.item;
    item.resets = item.resets.wrapping_add(1);
    (item.bound_for, item.freeze_in) = (item.home_dock.map(|dock| (dock, true)), None);
    item.travel.iter_mut().for_each(|travel| travel.restart());
    // This also seizes the body, so that no engine reads the jump as motion.
    step.push(Effect::SetFrozen(step.world.began_frozen()));
    step.resize(1.0);
    step.effects.extend([Effect::Unload, Effect::Place(home), Effect::ResetBones]);
    step.commit();
    // If the dock is taken, the item asks again in the tick, when the others have been reset too.
    ask_to_return(step);
}

/// Asks the dock that the item is bound for to take it back.
pub fn ask_to_return(step: &mut Step) {
    let ask = step.item.bound_for.map(|(dock, reset)| Effect::AskToReturn { dock, reset });
    step.effects.extend(ask);
}

/// Remembers where its surface has left the item, to tell when game code moves it.
pub fn note_placed(item: &mut Item, world: &dyn World) {
    item.mount.iter_mut().for_each(|mount| mount.placed = transforms(world));
}

fn transforms(world: &dyn World) -> Option<[Affine3; 2]> {
    world.frames().map(|[local, parent]| [local, parent * local])
}

/// The item's parent moving changes only its global transform, and reparenting only its local one.
fn was_moved(step: &Step, mount: &Mount) -> bool {
    let differs = |(then, now)| {
        pose_of(then).zip(pose_of(now)).is_some_and(|(then, now)| !then.is_near(now, MOVED, MOVED))
    };
    let both = mount.placed.and_then(|then| Some((then, transforms(step.world)?)));
    both.is_some_and(|(then, now)| then.into_iter().zip(now).all(differs))
}

/// Ends a mount whose surface or driver has gone, or that game code has moved the item off.
pub(super) fn check(step: &mut Step) {
    let Step { item, world, session, .. } = step;
    if (item.record.state.is_loose() && !item.lacks_surface) || !world.is_in_tree() {
        return;
    }
    let is_lost = item.mount().is_some_and(|mount| world.anchor_transform(mount.anchor).is_none());
    if item.driver.is_some_and(|driver| !world.has_node(driver)) {
        set_driver(step, None);
    } else if !session.is_host() {
        if is_lost || item.lacks_surface {
            find_surface(step);
        }
    } else if let Some(mount) = step.item.mount()
        && (is_lost || was_moved(step, mount) || step.is_handle())
    {
        detach(step);
    }
}

/// On a client: looks for the surface that the record names.
pub(super) fn find_surface(step: &mut Step) {
    step.item.lacks_surface = false;
    let ItemState::Attached(Attachment { surface, socket, seat, ease }) = &step.item.record.state
    else {
        return set_mount(step, None);
    };
    let (anchor, seat, ease) = (step.world.find_anchor(surface, socket), *seat, f64::from(*ease));
    let same_seat = step.item.mount().filter(|mount| mount.seat == seat).map(|mount| mount.anchor);
    step.item.lacks_surface = anchor.is_none();
    match anchor {
        Some(anchor) if same_seat == Some(anchor) => {}
        Some(anchor) => {
            step.ease_over(ease.max(step.profile.blend_time));
            set_mount(step, Some((anchor, seat)));
        }
        // The server may have moved the surface to a path that it has yet to get here.
        None if same_seat.is_some_and(|anchor| step.world.has_node(anchor.surface)) => {}
        None => set_mount(step, None),
    }
}

/// On a client that has become the host, and has no driver or surface to go on with.
pub(super) fn adopt(step: &mut Step) {
    step.item.lacks_surface = false;
    let Item { record, driver, mount, .. } = &step.item;
    if matches!(record.state, ItemState::Attached(_) | ItemState::Driven { .. })
        && driver.is_none()
        && mount.is_none()
    {
        loosen(step);
    }
}

/// Places the item on its surface. Returns the seat's pose, and whether the item is still easing there.
pub(super) fn ride(step: &mut Step) -> Option<(Pose, bool)> {
    let mount = step.item.mount()?;
    // The tick decides what becomes of an item that game code has moved.
    let pose = seat_pose(step, mount.anchor, mount.seat)
        .filter(|_| !(step.session.is_host() && was_moved(step, mount)))?;
    let easing = step.show(pose);
    step.push(Effect::Rode);
    Some((pose, easing))
}

/// Says whether the item has to be updated again.
pub(super) fn follow_surface(step: &mut Step) -> bool {
    let Some((pose, easing)) = ride(step) else { return true };
    let Some(mount) = step.item.mount.as_mut().filter(|_| !step.moment.drawn) else { return true };
    // Nothing tells of a bone's motion.
    let moving = mount.last.replace(pose) != Some(pose) || mount.anchor.bone.is_some();
    // What the item rides on may have been picked up or put down.
    step.push(Effect::UpdateExceptions);
    moving || easing
}
