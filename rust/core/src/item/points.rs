//! Which grip point a hand gets, which hand it takes over from, and where it sits on the item.

use glam::Vec3;

use super::grips::in_item;
use super::{DrivenHandle, Effect, Grip, Grips, Step};
use crate::event::Grasp;
use crate::hand::Reach;
use crate::math::{Pose, Slide};
use crate::moment::Moment;
use crate::profile::GripSelection;
use crate::rules::is_first_grip;
use crate::scene::{HandId, NodeId};
use crate::search::{GripPointRule, Reaching, Side, choose_grip_point};

/// Two hands fit on the two sides of a mirrored point if those are this far apart.
const HAND_WIDTH: f32 = 0.06;

#[derive(Clone, Copy, Debug)]
pub struct ChosenPoint {
    pub node: NodeId,
    pub(super) index: u32,
    rule: GripPointRule,
    /// Where the palm is to sit, in world space.
    pub seat: Pose,
    /// The pawn's other hand, which has the point so far.
    taken_by: Option<HandId>,
}

#[derive(Clone, Copy, Debug)]
pub struct MissedPoint {
    pub node: NodeId,
    pub distance: f32,
    pub radius: f32,
}

impl ChosenPoint {
    /// For [`Grip::seat`], on an item that is at `item`.
    pub(super) fn seat_in(&self, item: Pose) -> Option<Pose> {
        (!self.rule.is_plain()).then(|| self.seat.relative_to(item))
    }
}

/// The grips that `hand` would be added to. None if it would be the first.
pub(super) fn grips_to_join<'a>(step: &'a Step, hand: HandId) -> Option<&'a Grips> {
    let grips = step.item.grips()?;
    let standing = step.session.standing_among(hand, step.id, grips.hands());
    (!is_first_grip(standing, step.profile.grip_policy())).then_some(grips)
}

fn may_swap(step: &Step, hands: [HandId; 2]) -> bool {
    step.profile.allow_hand_swap && step.session.count_pawns(hands.into_iter()) == 1
}

/// The pawn's own hand that has to make room for `hand`, as the item has none left.
fn crowded_out(step: &Step, hand: HandId) -> Option<HandId> {
    let grips = grips_to_join(step, hand)?;
    let own = grips.hands().find(|&other| may_swap(step, [hand, other]))?;
    let standing = step.session.standing_among(hand, step.id, grips.hands());
    let is_full = standing.is_full(step.profile.capacity())
        || standing.own_holders as i64 >= step.profile.maximum_hands;
    is_full.then_some(own)
}

/// The hand that `hand` takes over from, if it takes the item by `point`.
pub(super) fn replaced_by(step: &Step, hand: HandId, point: Option<ChosenPoint>) -> Option<HandId> {
    point.and_then(|point| point.taken_by).or_else(|| crowded_out(step, hand))
}

/// The best grip point for a hand that reaches with `at`.
///
/// The error has the nearest point, if only its radius rules that out.
pub fn choose_point(
    step: &Step,
    hand: HandId,
    at: Vec3,
) -> Result<ChosenPoint, Option<MissedPoint>> {
    let palm = step.world.palm(hand, Moment::LATEST).ok_or(None)?.pose;
    choose_for(step, hand, Grasp { point: at, ..Grasp::at(palm) })
}

/// As [`choose_point`], if the profile has a use for grip points.
pub(super) fn point_for(step: &Step, hand: HandId, grasp: Grasp) -> Option<ChosenPoint> {
    (step.profile.grip_selection != GripSelection::Free)
        .then(|| choose_for(step, hand, grasp).ok())?
}

fn choose_for(step: &Step, hand: HandId, grasp: Grasp) -> Result<ChosenPoint, Option<MissedPoint>> {
    let (config, item) = step.world.hand_config(hand).zip(step.world.pose()).ok_or(None)?;
    let touches = matches!(config.reach, Reach::Near { .. }) && !grasp.is_distant;
    let reaching =
        Reaching { at: grasp.point, palm: grasp.palm.rotation, side: config.side, touches, item };
    let (others, crowded_out) = (grips_to_join(step, hand), crowded_out(step, hand));
    let primary = others.and_then(|grips| grips.hands().next());
    let open = step.world.grip_points().into_iter().zip(0..).filter_map(|(point, index)| {
        let rule = point.rule?;
        let seat = rule.seat(reaching);
        let is_in_the_way = |grip: &&Grip| {
            let is_apart = grip
                .seat
                .is_some_and(|other| (item * other.position).distance(seat.position) >= HAND_WIDTH);
            grip.point == Some(index) && rule.shaft_length == 0.0 && !is_apart
        };
        let taken_by = others
            .and_then(|grips| grips.as_slice().iter().find(is_in_the_way))
            .map(|grip| grip.hand);
        let is_open = taken_by.is_none_or(|other| may_swap(step, [hand, other]))
            && rule.allows(config.side, taken_by.or(crowded_out) == primary);
        is_open.then_some((ChosenPoint { node: point.node, index, rule, seat, taken_by }, rule))
    });
    let missed = |(point, distance): (ChosenPoint, f32)| MissedPoint {
        node: point.node,
        distance,
        radius: point.rule.radius,
    };
    choose_grip_point(open, reaching).map_err(|nearest| nearest.map(missed))
}

/// The point for a hand that is given the item: of those that allow it, the highest, then the first.
pub(super) fn best_point(step: &Step, side: Side, item: Pose) -> Option<ChosenPoint> {
    let allowed = step.world.grip_points().into_iter().zip(0..).filter_map(|(point, index)| {
        let rule = point.rule.filter(|rule| rule.allows(side, true))?;
        Some(ChosenPoint {
            node: point.node,
            index,
            rule,
            seat: rule.anchor_for(side, item),
            taken_by: None,
        })
    });
    allowed.min_by_key(|point| std::cmp::Reverse(point.rule.priority))
}

/// How the second of two hands that steer may slide, as its grip point says.
pub(super) fn slide_of(step: &Step, grips: &Grips) -> Option<Slide> {
    let ([_, second], false) = (grips.as_slice(), grips.by_points) else { return None };
    let (point, item) =
        (*step.world.grip_points().get(second.point? as usize)?, step.world.pose()?);
    let (rule, side) = (point.rule?, step.world.hand_config(second.hand)?.side);
    let (axis, play) = match point.drives {
        Some(DrivenHandle { axis, play, .. }) => (axis?, play),
        None => {
            let anchor = rule.anchor_for(side, item);
            let along = in_item(item * second.seat.filter(|_| rule.slides)?.position, anchor).y;
            (anchor.rotation * Vec3::Y, [-0.5, 0.5].map(|end| end * rule.shaft_length - along))
        }
    };
    let axis = (item.rotation.conjugate() * axis).normalize();
    Some(Slide { axis, start: second.offset.inverse().position.dot(axis), play })
}

/// Starts and ends the second hand's work on the handle that its grip point drives. Other clients follow the handle's stream.
pub(super) fn review_steering(step: &mut Step) {
    let second = step.item.grips().and_then(|grips| grips.as_slice().get(1)).copied();
    let second = second.filter(|grip| step.session.is_host() || step.session.is_local(grip.hand));
    let drives = second.and_then(|grip| {
        Some((step.world.grip_points().get(grip.point? as usize)?.drives?.target, grip.hand))
    });
    let before = std::mem::replace(&mut step.item.drives, drives);
    if before != drives {
        let by = second.map(|grip| (grip.hand, grip.offset.inverse()));
        step.effects.extend(before.map(|(handle, _)| Effect::Steer { handle, by: None }));
        step.effects.extend(drives.map(|(handle, _)| Effect::Steer { handle, by }));
    }
}

/// Where a grip's palm sits by now, in the item's own axes. None if that is its point's anchor, or it has no point.
pub(super) fn present_seat(step: &Step, grips: &Grips, grip: &Grip) -> Option<Pose> {
    let slid = || {
        let slide = grips.slide.as_ref().filter(|_| grips.hands().nth(1) == Some(grip.hand))?;
        let palm = step.world.palm(grip.hand, step.moment)?.pose.position;
        let item = step.world.pose()?;
        Some(Pose::at(slide.axis * slide.shift(in_item(palm, item))) * grip.seat?)
    };
    slid().or(grip.seat)
}

/// Where a hand is on the item as that is shown, in world space. `anchor` gives that of a grip point.
pub fn palm_on_item(
    step: &Step,
    hand: HandId,
    anchor: impl FnOnce(u32) -> Option<Pose>,
) -> Option<Pose> {
    let grips = step.item.grips()?;
    let grip = grips.of(hand)?;
    let item =
        if step.item.is_ragdoll() { step.world.bone_pose(grip.bone()) } else { step.world.pose() }?;
    let as_taken = || {
        let adjustment = step.world.palm(hand, step.moment)?.adjustment;
        Some(item * adjustment.apply(grip.offset).inverse())
    };
    present_seat(step, grips, grip)
        .map(|seat| item * seat)
        .or_else(|| anchor(grip.point?))
        .or_else(as_taken)
}
