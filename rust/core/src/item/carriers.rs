//! Hands that each hold their own point of an item: where each wants it, and whose grip breaks.

use glam::{Quat, Vec3};

use super::carrier::Carrier;
use super::{Effect, Grip, Grips, Step, ground};
use crate::hand::Palm;
use crate::math::{Placement, Pose, Strain};
use crate::moment::Moment;
use crate::scene::HandId;

/// A grip is at ease while it lags by less than this share of the `break_distance`.
const EASE: f32 = 0.25;

/// The notes on a hand, which begin with its `goal` if there are none.
pub(super) fn of<'a>(step: &'a mut Step, hand: HandId, goal: Vec3) -> &'a mut Carrier {
    let carriers = &mut step.item.notes().carriers;
    let index = carriers.iter().position(|carrier| carrier.hand == hand).unwrap_or_else(|| {
        carriers.push(Carrier::new(hand, goal));
        carriers.len() - 1
    });
    &mut carriers[index]
}

pub(super) fn forget(step: &mut Step, hand: HandId) {
    step.item.notes().carriers.retain(|carrier| carrier.hand != hand);
}

pub(super) fn note_load(step: &mut Step, hand: HandId, load: f32) {
    let now = step.moment.time;
    let news = of(step, hand, Vec3::ZERO).load.note(load, now);
    step.effects.extend(news.map(|load| Effect::SetLoad(hand, load)));
}

/// Takes each hand's goal and lag, and ends the grip of one that has strained for too long.
///
/// A carrier who walks off strains the others as much, so it is the one who has moved who lets go.
pub(super) fn break_strained(
    step: &mut Step,
    hands: impl Iterator<Item = (HandId, Vec3, f32)>,
    seconds: f32,
) {
    let (distance, time) = (step.profile.break_distance as f32, step.profile.break_time as f32);
    let (mut breaks, mut worst) = (false, None::<(HandId, f32)>);
    for (hand, goal, lag) in hands {
        let carrier = of(step, hand, goal);
        breaks |= carrier.strain.breaks(lag, distance, time, seconds);
        let stretch = carrier.strain.stretch(lag);
        carrier.at_ease = if stretch < EASE * distance { goal } else { carrier.at_ease };
        let blame = stretch + 0.3 * goal.distance(carrier.at_ease);
        worst = worst.filter(|&(_, most)| most >= blame).or(Some((hand, blame)));
    }
    if let Some((hand, _)) = worst.filter(|_| breaks) {
        step.item
            .notes()
            .carriers
            .iter_mut()
            .for_each(|carrier| carrier.strain = Strain::default());
        step.push(Effect::CancelGrip(hand));
    }
}

/// Where two pawns' hands have an item: between their goals, and along the line that joins those.
pub(super) fn between(
    grips: &Grips,
    palm_of: impl Fn(HandId) -> Option<Palm>,
) -> Option<Placement> {
    let [first, second, ..] = *grips.as_slice() else { return None };
    let palms = [palm_of(first.hand)?, palm_of(second.hand)?];
    let goals = [first.goal(palms[0]), second.goal(palms[1])];
    let carried = first.carried(palms[0]).rotation;
    let lines =
        [carried * (second.point() - first.point()), goals[1] - goals[0]].map(Vec3::try_normalize);
    let swing = lines[0]
        .zip(lines[1])
        .map_or(Quat::IDENTITY, |(from, to)| Quat::from_rotation_arc(from, to));
    let rotation = (swing * carried).normalize();
    let position = goals[0].midpoint(goals[1]) - rotation * first.point().midpoint(second.point());
    Some(Placement { pose: Pose::new(position, rotation), scale: grips.scale })
}

/// On the server: two pawns that share an item cannot be farther apart than it is long.
pub(super) fn check_pair(step: &mut Step) -> Option<()> {
    let [first, second] = *step.item.grips()?.as_slice() else { return None };
    let is_shared = step.session.count_pawns([first.hand, second.hand].into_iter()) == 2;
    (is_shared && !step.is_sprung() && !step.profile.allow_scaling && !step.item.is_driven())
        .then_some(())?;
    let inward = ground::frame(step).pose.inverse();
    let goal = |grip: Grip| Some(inward * grip.goal(step.world.palm(grip.hand, Moment::LATEST)?));
    let goals = [goal(first)?, goal(second)?];
    let lag = (goals[0].distance(goals[1]) - first.point().distance(second.point())).max(0.0);
    let hands = [(first.hand, goals[0], lag), (second.hand, goals[1], lag)];
    break_strained(step, hands.into_iter(), step.game_seconds() as f32);
    Some(())
}
