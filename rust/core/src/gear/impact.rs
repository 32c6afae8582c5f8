//! How hard a collision was, and whether it makes a sound or does damage.
//!
//! Physics engines spread an impulse over contacts and ticks, each in its own way. So it is worked
//! out from how the bodies moved before they met, which they agree on.

use glam::Vec3;

use super::episodes::Episodes;
use crate::FastMap;

/// Resting and rolling bodies close on the ground by gravity's share of a tick.
const SLOWEST: f32 = 0.5;
/// How much farther than its velocity a body may go in a step before that counts as a teleport.
const SLACK: f32 = 0.1;
/// The least cosine between the normals of two contacts that stop the same motion.
const PARALLEL: f32 = 0.9;

#[derive(Clone, Copy, Debug, Default)]
pub struct ImpactConfig {
    pub has_sound: bool,
    pub hit_sound_minimum_impulse: f64,
    pub hit_sound_cooldown: f64,
    pub apply_impact_damage: bool,
    pub damage_per_impulse: f64,
    pub minimum_damage_impulse: f64,
}

impl ImpactConfig {
    pub fn damage(self, impulse: f32) -> Option<f64> {
        let impulse = f64::from(impulse);
        (self.apply_impact_damage && impulse >= self.minimum_damage_impulse)
            .then_some(impulse * self.damage_per_impulse)
    }
}

#[derive(Debug, Default)]
pub struct ImpactState {
    pub collisions: CollisionTracker,
    last_sound: Option<f64>,
}

impl ImpactState {
    /// Says whether an impact is heard, and if so starts the cooldown.
    pub fn try_sound(&mut self, config: ImpactConfig, impulse: f32, now: f64) -> bool {
        let sounds = config.has_sound
            && f64::from(impulse) >= config.hit_sound_minimum_impulse
            && self.last_sound.is_none_or(|last| now - last >= config.hit_sound_cooldown);
        if sounds {
            self.last_sound = Some(now);
        }
        sounds
    }
}

/// For bodies that close at `speed`. A mass is infinite if the body is fixed.
pub fn impulse(speed: f32, masses: [f32; 2], bounce: f32) -> Option<f32> {
    let impulse = (1.0 + bounce.clamp(0.0, 1.0)) * speed / (masses[0].recip() + masses[1].recip());
    (speed >= SLOWEST && impulse.is_finite()).then_some(impulse)
}

pub fn stop_same_motion(normal: Vec3, other_normal: Vec3) -> bool {
    normal.dot(other_normal) > PARALLEL
}

/// Names a physics body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BodyId(pub u64);

#[derive(Clone, Copy, Debug)]
pub struct Collision {
    pub with: BodyId,
    pub impulse: f32,
    /// A harder contact stopped the same motion, as on the seam of two floor tiles.
    pub shared: bool,
}

/// A rigid body after a physics step.
#[derive(Clone, Copy, Debug)]
pub struct BodySample {
    pub id: BodyId,
    pub tick: u64,
    pub seconds: f32,
    pub position: Vec3,
    /// None while it is frozen or asleep.
    pub velocity: Option<Vec3>,
    pub frozen_with_contacts: bool,
}

/// A body's velocity before each of the last two steps, the newer first, if that is known.
///
/// Two, because continuous collision detection brakes a body in the step before it touches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Approach(pub Option<[Vec3; 2]>);

impl Approach {
    /// How fast the body met another, given the velocities of both at the contact.
    ///
    /// None if it only pivots on the contact, as a plank does that topples.
    pub fn closing_speed(self, own: Vec3, other: Vec3, normal: Vec3) -> Option<f32> {
        let closing = |own: Vec3| (other - own).dot(normal);
        let [newer, older] = self.0.unwrap_or([own; 2]).map(closing);
        let was_braked = older - newer >= SLOWEST;
        (closing(own) >= SLOWEST || was_braked).then_some(newer.max(older))
    }
}

/// Follows any number of bodies, and lets each collision count once.
#[derive(Debug, Default)]
pub struct CollisionTracker {
    /// The tick, the position and the last two velocities of each body.
    history: FastMap<BodyId, (u64, Vec3, [Vec3; 2])>,
    /// Bodies that were frozen with contacts, which they keep until they have been stepped again.
    stale: Vec<BodyId>,
    episodes: Episodes<BodyId>,
}

impl CollisionTracker {
    /// Call in every tick while the body moves. None if its contacts in this tick do not count.
    pub fn record(&mut self, body: BodySample) -> Option<Approach> {
        let before = self.history.get(&body.id).and_then(|&(tick, start, velocities)| {
            let farthest = velocities[0].length() * body.seconds * 1.5 + SLACK;
            (tick + 1 == body.tick && start.distance(body.position) <= farthest)
                .then_some(velocities)
        });
        let velocity = body.velocity.unwrap_or_default();
        let older = before.map_or(velocity, |[newer, _]| newer);
        self.history.insert(body.id, (body.tick, body.position, [velocity, older]));
        let was_stale = self.stale.extract_if(.., |id| *id == body.id).count() > 0;
        self.stale.extend(body.frozen_with_contacts.then_some(body.id));
        (body.velocity.is_some() && !was_stale).then_some(Approach(before))
    }

    /// Whether this is not the same collision again: from another contact, tick or component.
    pub fn is_new(&mut self, collision: Collision, now: f64) -> bool {
        self.episodes.expire(now, Vec3::ZERO);
        self.episodes.touch(collision.with, now) && !collision.shared
    }

    /// Frees the history, for when none of the bodies moves any more.
    pub fn forget_motion(&mut self) {
        self.history = FastMap::default();
    }
}
