//! The velocity of an item that physics does not move, from where it has been.

use super::{Mover, Step, ground};
use crate::math::{Pose, Velocity, turn_between};

/// A velocity is measured over about this long, as frames and packets do not keep step with ticks.
const SPAN: f64 = 0.07;

fn between([(start, from), (end, to)]: [(f64, Pose); 2], step: &Step) -> Option<Velocity> {
    let seconds = Some(((end - start) * step.world.time_scale()) as f32).filter(|&it| it > 0.0)?;
    let centre = step.world.centre_of_mass().unwrap_or_default();
    Some(Velocity {
        linear: (to * centre - from * centre) / seconds,
        angular: turn_between(from.rotation, to.rotation) / seconds,
    })
}

/// How the item is seen to move through the world. None where physics knows that.
pub fn measure(step: &Step) -> Option<Velocity> {
    let now = step.moment.time;
    let measured = match step.item.mover {
        Mover::Engine | Mover::Pull if step.world.is_rigid() => return None,
        Mover::Inventory => None,
        Mover::Stream => streamed(step),
        _ => step.item.trace.as_ref().and_then(|trace| between(trace.span(now, SPAN)?, step)),
    };
    Some(measured.unwrap_or_default())
}

fn streamed(step: &Step) -> Option<Velocity> {
    let id = step.item.bones.as_ref().and_then(|bones| Some(bones.first()?.id)).unwrap_or(step.id);
    let [before, shown] = [SPAN, 0.0].map(|age| step.playback_of(id, step.moment.time - age));
    let (before, shown) = before.zip(shown)?;
    let [from, to] =
        [before, shown].map(|at| Some((at.time.seconds(), step.world.resolve(at.value)?)));
    let own = between([from?, to?], step)
        .filter(|_| before.value.is_like(shown.value))
        .unwrap_or_default();
    Some(if shown.value.ground().is_some() {
        ground::frame(step).add_to(own, to?.1.position)
    } else {
        own
    })
}
