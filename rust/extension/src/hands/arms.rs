//! Follows the way that each of this peer's hands comes, so that it may reach round things.

use interaction_core::net::protocol::HandPose;
use interaction_core::session::Posture;

use super::footing::footing;
use crate::engine::clock;
use crate::prelude::*;
use crate::records::{Hand, Hub, Target};
use crate::search::search_from;

/// Call once a tick.
#[inline]
pub fn extend_trail(hub: &Hub, hand: &Hand) -> Option<()> {
    let config = hand.config();
    (config.checks_sight && !config.follow_camera && hand.interactor.may_be_hidden())
        .then_some(())?;
    let position = hub.is_local(hand).then(|| hand.interactor.transform())??.origin.to_core();
    hand.trail.borrow_mut().world_scale = config.world_scale;
    let is_due = hand.trail.borrow_mut().note(position);
    search_from(hub, hand, is_due.then(|| hand.posture())??)?.check_trail();
    Some(())
}

/// A posture as the server is to be sent it. `pawn` takes the place of the pawn's pose in the world.
fn posture_to_send(
    hub: &Hub,
    hand: &Hand,
    subject: Option<TargetId>,
    pawn: impl FnOnce(Pose) -> Pose,
) -> Posture {
    let Some(posture) = hand.posture() else { return Posture::INVALID };
    let needs_route =
        !hub.is_server() && hand.config().checks_sight && hand.interactor.may_be_hidden();
    // While physics is busy on its own thread, the route of the last tick has to do.
    if let Some(search) = needs_route.then(|| search_from(hub, hand, posture)).flatten() {
        let route = search.route(subject);
        hand.state(|state| state.route = route);
    }
    let route = hand.state(|state| state.route).filter(|_| needs_route);
    let own = HandPose { footing: footing(hub, hand, posture.pawn), ..posture.hand };
    Posture { pawn: pawn(posture.pawn), route, hand: own, ..posture }
}

/// For a request, with the pawn as it is seen from `target`.
pub fn posture_toward(hub: &Hub, hand: &Hand, target: Option<&Target>) -> Posture {
    let frame = target.and_then(Target::pose).unwrap_or_default();
    posture_to_send(hub, hand, target.map(|target| target.id), |pawn| pawn.relative_to(frame))
}

/// For a use. The item in the hand goes with the pawn, so that is sent as it is in its parent.
pub fn posture_for_use(hub: &Hub, hand: &Hand, target: Option<&Target>) -> Posture {
    match target
        .filter(|target| hub.read(|session| session.requested_by(hand.id)) == Some(target.id))
    {
        Some(_) => posture_to_send(hub, hand, None, |pawn| pawn.relative_to(hand.pawn_frame())),
        None => posture_toward(hub, hand, target),
    }
}

/// The server refuses the pose of a hand that is inside a solid, and other peers would see it stop short.
/// So an empty one is sent as its `InteractionHandBody` shows it.
pub fn posture_to_stream(hub: &Hub, hand: &Hand) -> Posture {
    let posture = posture_toward(hub, hand, None);
    let shown = || {
        let (place, _) = hand.state(|it| it.stopped).filter(|it| clock::tick() <= it.1 + 1)?;
        let is_scenery = |held: Rc<Target>| held.with_grabbable(|it| it.is_scenery()) == Some(true);
        hub.held_by(hand).is_none_or(is_scenery).then_some(())?;
        (!search_from(hub, hand, posture)?.is_hand_in_sight(None)).then_some(())?;
        let pose = Pose::new(place, posture.hand.pose.rotation);
        Some(Posture { hand: HandPose { pose, ..posture.hand }, route: None, ..posture })
    };
    shown().unwrap_or(posture)
}
