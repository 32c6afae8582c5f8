//! What a held edge strikes, swept from each pose to the next.
//!
//! Its speed comes from the times of the poses, and not of the ticks that show them.

use std::collections::VecDeque;

use glam::{Quat, Vec3};

use super::episodes::Episodes;
use crate::math::{Adjustment, Pose};

/// The speed is taken over this long: two poses of a remote hand, and their timing errors halved.
const WINDOW: f64 = 0.07;
/// A longer wait for a new pose is a rest, and a swing from rest is taken to have begun this long ago.
const REST: f64 = 0.11;
const LEAD_IN: f64 = 1.0 / 30.0;
/// No arm moves this far between two poses.
const JUMP: f32 = 2.0;
const MAX_EDGE_POINTS: f32 = 64.0;
/// The most colliders that one point of the edge meets in one stroke.
const MAX_HITS: usize = 16;
/// A hand that is tracked again jumps, and a remote one is shown doing so this much later at most.
const REGAIN_TIME: f64 = 0.2;

#[derive(Clone, Copy, Debug, Default)]
pub struct StrikeConfig {
    /// Both ends, in the space of the edge's node.
    pub edge: [Vec3; 2],
    pub edge_radius: f32,
    pub minimum_speed: f32,
    pub collision_mask: u32,
}

/// Where an edge has met something that it can strike.
#[derive(Clone, Copy, Debug)]
pub struct EdgeHit<Target> {
    pub target: Target,
    pub point: Vec3,
    pub normal: Vec3,
    /// The target's own velocity there.
    pub velocity: Vec3,
}

/// The physics queries of a stroke, in world space and with the edge's radius.
pub trait EdgeQuery<Target, Collider> {
    /// The colliders along an edge that belong to something that it can strike.
    fn overlaps(&self, edge: [Vec3; 2]) -> Vec<(Collider, Target)>;

    /// The first collider on a line, with a hit if it can be struck.
    fn sweep(
        &self,
        line: [Vec3; 2],
        skip: &[Collider],
    ) -> Option<(Collider, Option<EdgeHit<Target>>)>;
}

pub type Palms = [Option<(Pose, Adjustment)>; 2];

/// When the poses of an edge's hands can be trusted, and what time they are from.
#[derive(Clone, Copy, Debug, Default)]
pub struct HandTiming {
    /// The palms of this peer's hands, and when they were first seen there.
    palms: Option<(Palms, f64)>,
    last_untracked: Option<f64>,
}

impl HandTiming {
    /// Whether the hands have been tracked for long enough that a move is a swing.
    pub fn is_steady(&mut self, tracked: bool, now: f64) -> bool {
        if !tracked {
            self.last_untracked = Some(now);
        }
        self.last_untracked.is_none_or(|then| now - then > REGAIN_TIME)
    }

    /// When local hands came to where they are. They may move less often than this is called.
    pub fn pose_time(&mut self, palms: Palms, now: f64) -> f64 {
        self.palms.take_if(|(known, _)| *known != palms);
        self.palms.get_or_insert((palms, now)).1
    }
}

/// What an edge remembers while it is held.
#[derive(Debug)]
pub struct StrikeState<Target, Collider> {
    pub swing: Swing,
    last_stroke: Option<Stroke>,
    teleports: u8,
    episodes: Episodes<Target>,
    /// The colliders that the edge was in after the last stroke.
    touching: Vec<Collider>,
}

impl<Target, Collider> Default for StrikeState<Target, Collider> {
    fn default() -> Self {
        let (swing, episodes) = Default::default();
        Self { swing, last_stroke: None, teleports: 0, episodes, touching: Vec::new() }
    }
}

impl<Target: Copy + PartialEq, Collider: Copy + PartialEq> StrikeState<Target, Collider> {
    /// The ground under the swinger has moved `by` this much, which is no part of the swing.
    pub fn carry(&mut self, by: Pose) {
        self.swing.samples.iter_mut().for_each(|(_, pose)| *pose = by * *pose);
    }

    /// As [`Swing::record`], starting afresh when the hand's count of teleports has changed.
    pub fn record(&mut self, time: f64, pose: Pose, teleports: u8) -> Option<Stroke> {
        if self.teleports != teleports {
            *self = Self { teleports, ..Self::default() };
        }
        self.swing.record(time, pose)
    }

    /// What a stroke strikes and how fast, earliest first. `config.edge` must have its scale applied.
    pub fn strikes(
        &mut self,
        config: StrikeConfig,
        stroke: Stroke,
        moved_by_physics: bool,
        now: f64,
        world: &impl EdgeQuery<Target, Collider>,
    ) -> Vec<(EdgeHit<Target>, f32)> {
        // A wall brakes a physics item in the very step in which the edge gets there.
        let unbraked = self.last_stroke.replace(stroke).filter(|_| moved_by_physics);
        let velocity = |point, fraction| {
            let own = stroke.velocity(point, fraction);
            let earlier = unbraked.map(|earlier| earlier.velocity(point, 1.0));
            earlier.filter(|earlier| earlier.length() > own.length()).unwrap_or(own)
        };
        let ends = config.edge.map(|end| velocity(end, 1.0));
        let is_fast = ends.iter().any(|end| end.length() >= config.minimum_speed);
        let overlaps = world.overlaps(config.edge.map(|end| stroke.to * end));
        // An edge that has rested in a target must not strike it on the way out.
        for &(_, target) in overlaps.iter().filter(|(id, _)| !is_fast || self.touching.contains(id))
        {
            self.episodes.touch(target, now);
        }
        self.episodes.expire(now, ends[0] + ends[1]);
        let contacts = if is_fast { self.contacts(config, stroke, world) } else { Vec::new() };
        let mut strikes = Vec::new();
        for (hit, point, fraction) in contacts {
            let own = velocity(point, fraction);
            let speed = (hit.velocity - own).dot(hit.normal);
            let is_new = self.episodes.touch(hit.target, now);
            if is_new && speed >= config.minimum_speed && own.dot(hit.normal) < 0.0 {
                self.episodes.follow_through(hit.target, ends[0] + ends[1], now);
                strikes.push((hit, speed));
            }
        }
        let touching = overlaps.into_iter().filter(|&(_, target)| self.episodes.has(target));
        self.touching = touching.map(|(id, _)| id).collect();
        strikes
    }

    /// Each hit with its point of the edge and its fraction of the stroke, earliest first.
    fn contacts(
        &self,
        config: StrikeConfig,
        stroke: Stroke,
        world: &impl EdgeQuery<Target, Collider>,
    ) -> Vec<(EdgeHit<Target>, Vec3, f32)> {
        let (mut skip, mut contacts) = (self.touching.clone(), Vec::new());
        for point in edge_points(config.edge, config.edge_radius) {
            let (from, to, mut met) = (stroke.from * point, stroke.to * point, Vec::new());
            for _ in 0..MAX_HITS {
                let Some((collider, hit)) = world.sweep([from, to], &skip) else { break };
                skip.push(collider);
                let Some(hit) = hit else { continue };
                let (way, centre) = (to - from, hit.point + hit.normal * config.edge_radius);
                let fraction = (centre - from).dot(way) / way.length_squared().max(1e-12);
                met.push(collider);
                contacts.push((hit, point, fraction.clamp(0.0, 1.0)));
            }
            // The next point may meet the same targets sooner.
            skip.retain(|collider| !met.contains(collider));
        }
        contacts.sort_by(|(.., a), (.., b)| a.total_cmp(b));
        contacts
    }
}

/// Points along an edge, so close that spheres of `radius` on them leave no gap.
pub fn edge_points([start, end]: [Vec3; 2], radius: f32) -> impl Iterator<Item = Vec3> + Clone {
    let gaps =
        (start.distance(end) / (2.0 * radius)).ceil().clamp(1.0, MAX_EDGE_POINTS - 1.0).max(1.0);
    (0..=gaps as u32).map(move |index| start.lerp(end, index as f32 / gaps))
}

/// The recent poses of an edge.
#[derive(Clone, Debug, Default)]
pub struct Swing {
    samples: VecDeque<(f64, Pose)>,
    /// The first sample's time is a guess.
    from_rest: bool,
}

/// The move from one pose to the next.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub from: Pose,
    pub to: Pose,
    seconds: f32,
    /// An earlier pose, and how long before `to` that was.
    window: (Pose, f32),
}

impl Swing {
    /// None if the edge has not moved, or has jumped.
    pub fn record(&mut self, time: f64, to: Pose) -> Option<Stroke> {
        let near = |&&(_, last): &&(f64, Pose)| last.position.distance(to.position) < JUMP;
        let Some(&(mut then, from)) = self.samples.back().filter(near) else {
            *self = Self { samples: [(time, to)].into(), from_rest: false };
            return None;
        };
        if time <= then || from.is_near(to, 1e-5, 1e-5) {
            return None;
        }
        if time - then > REST {
            then = time - LEAD_IN;
            *self = Self { samples: [(then, from)].into(), from_rest: true };
        }
        self.samples.push_back((time, to));
        while self.samples.len() > 2 && (self.from_rest || time - self.samples[0].0 > WINDOW) {
            self.samples.pop_front();
            self.from_rest = false;
        }
        let (start, oldest) = self.samples[0];
        let (seconds, window) = ((time - then) as f32, (oldest, (time - start) as f32));
        Some(Stroke { from, to, seconds, window })
    }
}

impl Stroke {
    /// The velocity of a point of the edge, `fraction` of the way through the stroke.
    pub fn velocity(self, point: Vec3, fraction: f32) -> Vec3 {
        let (oldest, span) = self.window;
        let chord = (self.to * point - oldest * point) / span;
        // That is its velocity in the middle of the window, and a swing has turned on since.
        let turn = self.to.rotation * oldest.rotation.conjugate();
        let turn = if turn.w < 0.0 { -turn } else { turn }.normalize().to_scaled_axis();
        let since = 0.5 - (1.0 - fraction) * self.seconds / span;
        Quat::from_scaled_axis(turn * since).normalize() * chord
    }
}
