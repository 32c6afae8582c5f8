//! A handle with mass: hands pull it, it coasts, solids stop it, and it trades blows with loose bodies.

use glam::{Affine3, Vec3};

use super::leading::Push;
use super::travel::travelled;
use super::{Effect, Overlap, Step, carriers, ground};
use crate::math::{Constraint, Handle, Swing, pose_of};

/// The handle's edge moves at most this far between two looks for what is in its way.
const STRIDE: f32 = 0.02;
const MAX_STRIDES: f32 = 24.0;
/// How often the last stride is halved, to find where the handle has to stop.
const HALVINGS: usize = 3;
/// A shallower overlap is only a touch, as of a door and the floor.
const TOUCH: f32 = 0.001;
/// A surface stops the handle if it faces the motion by at least this cosine.
const FACING: f32 = 0.25;
/// An edge that is slower than this has stopped.
const STOPPED: f32 = 0.002;
/// The same under a hand, whose spring would never quite arrive.
const ARRIVED: f32 = 1e-4;

/// The handle's transform in the world at any travel.
struct Path {
    swing: Swing,
    rest: Affine3,
    parent: Affine3,
}

impl Path {
    fn of(step: &mut Step, handle: &Handle) -> Option<Self> {
        let [_, parent] = step.world.frames()?;
        let swing = Swing::of(*handle, step.world.mass(), step.world.bounds());
        Some(Self { swing, rest: step.travel().rest(), parent })
    }

    fn at(&self, travel: f64) -> Option<Affine3> {
        Some(self.parent * travelled(self.rest, self.parent, self.swing.handle.pose(travel))?)
    }

    /// How a point of the world that is on the handle moves for each unit of travel.
    fn heading(&self, travel: f64, point: Vec3) -> Option<Vec3> {
        let transform = self.at(travel)?;
        let pose = pose_of(transform)?;
        let is_mirrored = transform.matrix3.determinant() < 0.0
            && self.swing.handle.constraint == Constraint::Linear;
        Some(
            pose.rotation
                * self.swing.heading(pose.inverse() * point)
                * if is_mirrored { -1.0 } else { 1.0 },
        )
    }

    /// What keeps the handle from going on in `direction` at `travel`.
    fn blocker(&self, step: &Step, travel: f64, direction: f32) -> Option<Overlap> {
        let opposes = |met: &Overlap| {
            let heading = self.heading(travel, met.point).unwrap_or_default().normalize_or_zero();
            met.depth > TOUCH && met.normal.dot(heading) * direction < -FACING
        };
        let mut met = step.world.overlaps(pose_of(self.at(travel)?)?).into_iter().filter(opposes);
        met.find(|met| !self.is_built_in(step, met))
    }

    /// Whether the scene has the handle sunk into that part of that body, as a drawer in its cabinet.
    fn is_built_in(&self, step: &Step, met: &Overlap) -> bool {
        let (bounds, Some(rest)) = (step.world.bounds(), self.at(0.0).and_then(pose_of)) else {
            return false;
        };
        let is_near = bounds.distance(rest.inverse() * met.point)
            <= STRIDE + bounds.half.min_element().min(0.05);
        is_near
            && met.mass.is_infinite()
            && step
                .world
                .overlaps(rest)
                .iter()
                .any(|at_rest| at_rest.body == met.body && at_rest.depth > 2.0 * TOUCH)
    }

    /// How far the handle gets from `from` toward `to`, and what stops it.
    fn sweep(&self, step: &Step, from: f64, to: f64) -> (f64, Option<Overlap>) {
        let direction = (to - from).signum() as f32;
        let strides =
            ((to - from).abs() as f32 * self.swing.radius / STRIDE).ceil().min(MAX_STRIDES);
        let mut clear = from;
        for stride in 1..=strides as u32 {
            let mut blocked = from + (to - from) * f64::from(stride as f32 / strides);
            let Some(met) = self.blocker(step, blocked, direction) else {
                clear = blocked;
                continue;
            };
            for _ in 0..HALVINGS {
                let middle = clear.midpoint(blocked);
                *(if self.blocker(step, middle, direction).is_some() {
                    &mut blocked
                } else {
                    &mut clear
                }) = middle;
            }
            return (clear, Some(met));
        }
        (to, None)
    }
}

/// One tick. Says whether the handle is still moving.
pub(super) fn advance(step: &mut Step, handle: &Handle) -> bool {
    let seconds = step.game_seconds() as f32;
    let is_idle = step.travel().speed == 0.0 && !step.travel().is_held() && {
        let travel = step.item.travel();
        handle.relax(travel, seconds.into(), step.profile.blend_time) == travel
    };
    let Some(path) = (seconds > 0.0 && !is_idle).then(|| Path::of(step, handle)).flatten() else {
        return false;
    };
    let (travel, speed, profile) = (step.item.travel(), step.travel().speed, step.profile);
    let holder = step.item.worker().map(|(hand, _)| hand);
    let speed = match step.travel().pull(seconds).zip(holder) {
        Some(((point, wish), hand)) => {
            let (speed, load) = path.swing.pulled(&profile.drive, point, speed, wish, seconds);
            step.session.is_host().then(|| carriers::note_load(step, hand, load));
            if speed.abs() * path.swing.radius < ARRIVED { 0.0 } else { speed }
        }
        None => path.swing.coasted(
            travel,
            speed,
            profile.handle_friction as f32,
            profile.blend_time,
            seconds,
        ),
    };
    let wanted = handle.clamp(travel + f64::from(speed * seconds));
    // A spring or a detent that is within a step ends exactly there.
    let resting = handle.relax(travel, seconds.into(), profile.blend_time);
    let is_there = holder.is_none()
        && (wanted - resting).abs() as f32 * path.swing.radius < STOPPED * seconds * 10.0
        && handle.relax(resting, seconds.into(), profile.blend_time) == resting
        && resting != travel;
    let (reached, met) = path.sweep(step, travel, if is_there { resting } else { wanted });
    step.travel().swing_to(reached);
    let is_at_limit = reached == if speed > 0.0 { handle.maximum } else { handle.minimum };
    let stops = is_there || is_at_limit || (holder.is_none() && reached == travel && met.is_none());
    step.travel().arrival_speed = speed.abs();
    step.travel().speed = if stops { 0.0 } else { speed };
    met.into_iter().for_each(|met| _ = collide(step, &path, met));
    step.travel().speed.abs() * path.swing.radius > STOPPED
        || (holder.is_none() && reached != travel)
}

/// Gives the handle and what it meets their common speed.
fn collide(step: &mut Step, path: &Path, met: Overlap) -> Option<()> {
    let lever = path.heading(step.item.travel(), met.point)?.dot(met.normal);
    // What physics does not move only stops the handle, however the game moves it.
    let carried = ground::frame(step).velocity_at(met.point).linear;
    let theirs = if met.mass.is_finite() { (met.velocity - carried).dot(met.normal) } else { 0.0 };
    let impulse = path.swing.impulse(lever, theirs - step.travel().speed * lever, met.mass);
    step.travel().speed = if met.mass.is_finite() {
        step.travel().speed + impulse * lever / path.swing.inertia
    } else {
        0.0
    };
    let shove = Effect::Shove { body: met.body, impulse: -met.normal * impulse, point: met.point };
    step.effects.extend((met.mass.is_finite() && impulse > 0.0).then_some(shove));
    Some(())
}

/// On the server: a loose body is about to run into the handle.
pub fn strike(step: &mut Step, met: Overlap) -> Option<()> {
    let path = Path::of(step, &step.profile.handle()?)?;
    let (travel, handle) = (step.item.travel(), path.swing.handle);
    let way = path.heading(travel, met.point)?.dot(met.normal);
    // Against its stop the handle is a wall, which physics sees to.
    (travel != if way > 0.0 { handle.maximum } else { handle.minimum }).then_some(())?;
    collide(step, &path, met)
}

/// A pawn walks into the handle for a tick.
pub fn push(step: &mut Step, push: Push) -> Option<()> {
    let path = Path::of(step, &step.profile.handle()?)?;
    let lever = path.heading(step.item.travel(), push.point)?.dot(push.direction);
    let impulse =
        path.swing.impulse(lever, push.speed - step.travel().speed * lever, f32::INFINITY);
    let impulse = impulse.min(push.force * step.world.step_seconds() as f32);
    // A push that nearly misses the way that it can go would have to fling it to keep up.
    (lever.abs() > FACING * path.heading(step.item.travel(), push.point)?.length()).then_some(())?;
    step.travel().speed += impulse * lever / path.swing.inertia;
    if !step.session.is_host() {
        step.item.prediction().worked_at = Some(step.moment.time);
    }
    step.push(Effect::Wake);
    Some(())
}
