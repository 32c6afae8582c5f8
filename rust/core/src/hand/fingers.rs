//! How a hand's fingers are bent, in terms that fit any rig.

use std::array::from_fn;

use serde::{Deserialize, Serialize};

/// Each list runs from the thumb to the little finger.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fingers {
    /// From 0 for straight to 1 for a fist.
    pub curls: [f32; 5],
    /// From −1 to 1. More is toward the thumb's side, and for the thumb, out to the side instead of opposite the fingers.
    pub spreads: [f32; 5],
}

impl Fingers {
    pub fn lerp(self, other: Self, fraction: f32) -> Self {
        let mix =
            |from: [f32; 5], to: [f32; 5]| from_fn(|at| from[at] + (to[at] - from[at]) * fraction);
        Self { curls: mix(self.curls, other.curls), spreads: mix(self.spreads, other.spreads) }
    }
}

/// [`Fingers`] as they travel with a hand's pose. Any bytes are a valid pose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackedFingers([u8; 7]);

const CURL_BITS: usize = 7;
const FINGER_BITS: usize = CURL_BITS + 4;
const CURL_STEPS: f32 = 127.0;
/// To either side of no spread.
const SPREAD_STEPS: f32 = 7.0;

impl From<Fingers> for PackedFingers {
    fn from(Fingers { curls, spreads }: Fingers) -> Self {
        let finger = |at: usize| {
            let curl = (curls[at].clamp(0.0, 1.0) * CURL_STEPS).round() as u64;
            let spread = ((spreads[at].clamp(-1.0, 1.0) + 1.0) * SPREAD_STEPS).round() as u64;
            (spread << CURL_BITS | curl) << (at * FINGER_BITS)
        };
        let [bytes @ .., _] = (0..5).map(finger).sum::<u64>().to_le_bytes();
        Self(bytes)
    }
}

impl From<PackedFingers> for Fingers {
    fn from(PackedFingers(bytes): PackedFingers) -> Self {
        let all = bytes.into_iter().rfold(0, |all, byte| all << 8 | u64::from(byte));
        let finger = |at: usize| all >> (at * FINGER_BITS) & ((1 << FINGER_BITS) - 1);
        Self {
            curls: from_fn(|at| (finger(at) & ((1 << CURL_BITS) - 1)) as f32 / CURL_STEPS),
            spreads: from_fn(|at| ((finger(at) >> CURL_BITS) as f32 / SPREAD_STEPS - 1.0).min(1.0)),
        }
    }
}
