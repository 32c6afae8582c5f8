//! Poses in fewer bits.

use std::f32::consts::SQRT_2;

use glam::{IVec3, Quat, Vec4};
use serde::{Deserialize, Serialize};

use super::{Footing, GroundKey, HandPose};
use crate::hand::PackedFingers;
use crate::math::{Adjustment, Pose};

/// A rotation in 2 + 3 × `bits` bits: which component is the largest, and the other three.
pub fn pack_turn(turn: Quat, bits: u32) -> u64 {
    let (turn, middle) = (Vec4::from(turn), ((1u32 << (bits - 1)) - 1) as f32);
    let largest = turn.abs().max_position();
    let unit = |index| (turn[index] * turn[largest].signum() * SQRT_2).clamp(-1.0, 1.0);
    let step = |index| (unit(index) * middle + middle).round() as u64;
    let others = (0..4).filter(|&index| index != largest);
    others.fold(largest as u64, |packed, index| packed << bits | step(index))
}

/// Any number gives a unit rotation.
pub fn unpack_turn(mut packed: u64, bits: u32) -> Quat {
    let (mut turn, middle) = (Vec4::ZERO, ((1u32 << (bits - 1)) - 1) as f32);
    let largest = (packed >> (3 * bits) & 3) as usize;
    for index in (0..4).rev().filter(|&index| index != largest) {
        turn[index] = ((packed & ((1 << bits) - 1)) as f32 - middle) / middle / SQRT_2;
        packed >>= bits;
    }
    turn[largest] = (1.0 - turn.length_squared()).max(0.0).sqrt();
    Quat::from_vec4(turn).normalize()
}

/// A pose that is fine enough for an item at the end of a ray.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct CompactPose {
    steps: IVec3,
    turn: [u8; 6],
}

impl CompactPose {
    const STEP: f32 = 0.000_25;
    const BITS: u32 = 15;

    fn pack(pose: Pose) -> Self {
        let [turn @ .., _, _] = pack_turn(pose.rotation, Self::BITS).to_le_bytes();
        Self { steps: (pose.position / Self::STEP).round().as_ivec3(), turn }
    }

    fn unpack(self) -> Pose {
        let packed = self.turn.into_iter().rfold(0, |packed, byte| packed << 8 | u64::from(byte));
        Pose::new(self.steps.as_vec3() * Self::STEP, unpack_turn(packed, Self::BITS))
    }
}

/// A hand pose as relayed to other clients.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CompactHandPose {
    pose: CompactPose,
    adjustment: Option<Adjustment>,
    teleports: u8,
    amount: u8,
    fingers: Option<PackedFingers>,
    footing: Option<(GroundKey, CompactPose)>,
}

impl From<HandPose> for CompactHandPose {
    fn from(
        HandPose { pose, adjustment, teleports, amount, fingers, footing, .. }: HandPose,
    ) -> Self {
        let footing = footing.map(|footing| (footing.ground, CompactPose::pack(footing.pawn)));
        Self { pose: CompactPose::pack(pose), adjustment, teleports, amount, fingers, footing }
    }
}

impl From<CompactHandPose> for HandPose {
    fn from(
        CompactHandPose { pose, adjustment, teleports, amount, fingers, footing }: CompactHandPose,
    ) -> Self {
        let footing = footing.map(|(ground, pawn)| Footing { ground, pawn: pawn.unpack() });
        Self { pose: pose.unpack(), adjustment, teleports, let_go: false, amount, fingers, footing }
    }
}
