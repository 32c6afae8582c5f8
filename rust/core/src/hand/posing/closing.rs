//! Closes one finger until it touches a solid.

use std::array::from_fn;

use glam::Vec3;

use super::bends::{Bends, INDEX, THUMB};
use super::mesh::distance_to_segment;
use super::rig::Rig;
use super::solid::Solid;
use crate::math::Pose;

/// A fingertip that is nearer than this touches.
pub(super) const TOUCH: f32 = 0.002;
/// One that passes nearer than this is worth going back to.
const GRAZE: f32 = 0.004;
/// How far flesh gives, anywhere but at the tip.
const GIVE: f32 = 0.001;
/// How far a thumb may press into the index finger.
const SQUEEZE: f32 = 0.003;
/// A joint bends back a little, and farther than in a fist round something thin.
const OPEN: f32 = -0.15;
const SHUT: [f32; 3] = [1.05, 1.1, 1.25];
/// Small enough that a fingertip cannot step over a wire.
const STEP: f32 = 1.0 / 14.0;
const HALVINGS: usize = 6;

/// Where a finger is felt: each bone, and how far along it. The last is the tip.
const SAMPLES: [(usize, f32); 9] =
    [(0, 0.3), (0, 0.55), (0, 0.8), (0, 1.0), (1, 0.33), (1, 0.67), (1, 1.0), (2, 0.5), (2, 1.0)];
const TIP: usize = SAMPLES.len() - 1;

/// For each sample, a place and how far that is from the solid.
type Known = [(Vec3, f32); SAMPLES.len()];
const UNKNOWN: Known = [(Vec3::INFINITY, 0.0); SAMPLES.len()];

/// How fast a finger's joints close beside each other. The first is the natural way.
const PACES: [[f32; 3]; 4] =
    [[1.0, 1.0, 0.8], [0.6, 1.0, 1.0], [1.0, 0.45, 0.45], [0.25, 1.0, 1.0]];
const THUMB_PACES: [[f32; 3]; 3] = [PACES[0], [1.0, 0.2, 0.2], PACES[3]];
const SPREADS: [f32; 3] = [0.0, -0.7, 0.7];
/// The thumb would rather oppose the fingers than lie beside them.
const THUMB_SPREADS: [f32; 9] = [-0.75, -1.0, -0.5, -0.25, 0.0, 0.25, 0.5, 0.75, 1.0];

/// A hand whose palm is at `palm` in the space of `solid`.
#[derive(Clone, Copy)]
pub(super) struct Closing<'a> {
    pub rig: &'a Rig,
    pub solid: &'a Solid,
    pub palm: Pose,
}

#[derive(Clone, Copy)]
struct Closed {
    curls: [f32; 3],
    spread: f32,
    /// How far the tip is from the surface, plus how deep the finger is in it.
    fault: f32,
}

impl Closing<'_> {
    /// Each joint closes as far as it can. Also returns how far the fingers are from all touching.
    pub fn wrap(self) -> (Bends, f32) {
        let (mut bends, mut fault) = (Bends::default(), 0.0);
        for finger in (0..5).rev() {
            let closed = if finger == THUMB {
                let index = self.rig.joints(INDEX, bends.curls[INDEX], bends.spreads[INDEX]);
                let tries = THUMB_SPREADS.iter().flat_map(|&spread| {
                    let paces = THUMB_PACES.into_iter().map(move |pace| (spread, pace));
                    paces.take(if self.solid.has_time() { usize::MAX } else { 1 })
                });
                Self::best(tries.map(|(spread, pace)| self.close(THUMB, spread, pace, Some(index))))
            } else {
                let tries = SPREADS.iter().flat_map(|&spread| PACES.map(|pace| (spread, pace)));
                let tries = tries.take(if self.solid.has_time() { usize::MAX } else { 1 });
                Self::best(tries.map(|(spread, pace)| self.close(finger, spread, pace, None)))
            };
            (bends.curls[finger], bends.spreads[finger]) = (closed.curls, closed.spread);
            fault += (closed.fault - TOUCH).max(0.0);
        }
        (bends, fault)
    }

    /// As [`wrap`](Self::wrap), in the first way alone and with no thumb, to compare places for the palm.
    pub fn sketch(self) -> (Bends, f32) {
        let (mut bends, mut fault) = (Bends::default(), 0.0);
        for finger in INDEX..5 {
            let closed = self.close(finger, 0.0, PACES[0], None);
            bends.curls[finger] = closed.curls;
            fault += (closed.fault - TOUCH).max(0.0);
        }
        (bends, fault)
    }

    /// The one curl for all of a finger's joints that brings its tip to the surface, or else nearest
    /// to `wanted`.
    pub fn curl_toward(self, finger: usize, spread: f32, wanted: Vec3) -> f32 {
        let tip = |curl: f32| self.rig.joints(finger, [curl; 3], spread)[3];
        let radius = self.rig.radii(finger)[3];
        let curls = || (0..=100).map(|step| step as f32 / 100.0);
        let touching =
            curls().find(|&curl| self.solid.distance(self.palm * tip(curl)) < radius + GIVE);
        let miss = |curl: &f32| tip(*curl).distance(wanted);
        touching.or_else(|| curls().min_by(|a, b| miss(a).total_cmp(&miss(b)))).unwrap_or_default()
    }

    /// All joints close together. A bone that touches stops the joints before it, and the rest go on.
    fn close(self, finger: usize, spread: f32, pace: [f32; 3], index: Option<[Vec3; 4]>) -> Closed {
        let mut known = UNKNOWN;
        let mut gaps = |curls| self.gaps((finger, curls, spread), index, &mut known);
        let mut curls = [OPEN, 0.0, 0.0];
        // What starts inside may stay as deep, or a finger under a guard could never move.
        let least = gaps(curls).map(|gap| gap.min(0.0) - 1e-5);
        let (mut first_free, mut grazing) = (0, (curls, f32::INFINITY));
        while (first_free..3).any(|joint| curls[joint] < SHUT[joint]) {
            let advanced = |step: f32| -> [f32; 3] {
                let step = |joint| if joint < first_free { 0.0 } else { step * pace[joint] };
                from_fn(|joint| (curls[joint] + step(joint)).min(SHUT[joint]))
            };
            let blocked_bone = |gaps: [f32; SAMPLES.len()]| {
                (0..SAMPLES.len()).rfind(|&at| gaps[at] < least[at]).map(|at| SAMPLES[at].0)
            };
            let fastest = pace[first_free..].iter().copied().fold(0.0, f32::max);
            let (mut free, mut blocked) = (0.0, STEP / fastest);
            let ahead = gaps(advanced(blocked));
            let Some(mut bone) = blocked_bone(ahead) else {
                curls = advanced(blocked);
                if ahead[TIP] < grazing.1 {
                    grazing = (curls, ahead[TIP]);
                }
                continue;
            };
            for _ in 0..HALVINGS {
                let middle = (free + blocked) / 2.0;
                match blocked_bone(gaps(advanced(middle))) {
                    Some(earlier) => (blocked, bone) = (middle, earlier),
                    None => free = middle,
                }
            }
            curls = advanced(free);
            first_free = bone.max(first_free) + 1;
        }
        // A tip that has brushed past the surface goes back to where it did.
        let ends = [Some(curls), (grazing.1 < GRAZE).then_some(grazing.0)];
        Self::best(ends.into_iter().flatten().map(|curls| self.judge(finger, curls, spread)))
    }

    fn judge(self, finger: usize, curls: [f32; 3], spread: f32) -> Closed {
        let gaps = self.gaps((finger, curls, spread), None, &mut { UNKNOWN });
        let depth = -gaps.into_iter().fold(0.0, f32::min);
        Closed { curls, spread, fault: gaps[TIP].max(0.0) + 2.0 * depth }
    }

    /// From the skin at each of the [`SAMPLES`] to the solid, or to the `index` finger. A gap that is
    /// too wide to matter may be understated, from what is `known`.
    fn gaps(
        self,
        (finger, curls, spread): (usize, [f32; 3], f32),
        index: Option<[Vec3; 4]>,
        known: &mut Known,
    ) -> [f32; SAMPLES.len()] {
        let (joints, radii) = (self.rig.joints(finger, curls, spread), self.rig.radii(finger));
        from_fn(|at| {
            let (bone, along) = SAMPLES[at];
            let centre = joints[bone].lerp(joints[bone + 1], along);
            let radius = radii[bone] + (radii[bone + 1] - radii[bone]) * along;
            let (bound, matters) =
                (known[at].1 - known[at].0.distance(centre), if at == TIP { GRAZE } else { 0.0 });
            let to_solid = if bound > radius + matters || known[at].0 == centre {
                bound
            } else {
                known[at] = (centre, self.solid.distance(self.palm * centre));
                known[at].1
            };
            let to_index = index.filter(|_| bone > 0).map_or(f32::INFINITY, |index| {
                let bones =
                    index.windows(2).map(|ends| distance_to_segment(centre, ends[0], ends[1]));
                bones.fold(f32::INFINITY, f32::min) - self.rig.radii(INDEX)[2] + SQUEEZE
            });
            (to_solid + if at == TIP { 0.0 } else { GIVE }).min(to_index) - radius
        })
    }

    /// The first that touches. If none does, the first, unless another comes much nearer.
    fn best(tries: impl Iterator<Item = Closed>) -> Closed {
        let mut best = Closed { curls: [0.0; 3], spread: 0.0, fault: f32::INFINITY };
        for closed in tries {
            if closed.fault < best.fault * 0.7 || closed.fault < TOUCH {
                best = closed;
            }
            if best.fault < TOUCH {
                break;
            }
        }
        best
    }
}
