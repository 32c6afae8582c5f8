//! What a curl and a spread mean: which way each bone of a finger points, in hand space.

use std::array::from_fn;

use glam::{Mat3, Quat, Vec3};

use crate::hand::Fingers;

pub(super) const THUMB: usize = 0;
pub(super) const INDEX: usize = 1;

/// The angles of a finger's three joints in a fist. docs/concepts/hand-poses.md promises them.
const FIST: [f32; 3] = [1.45, 1.7, 1.1];
/// As [`FIST`], for the thumb's two outer joints.
const THUMB_FIST: [f32; 2] = [0.65, 1.0];
/// The angle of a spread of 1.
const SPREAD: f32 = 0.35;
/// Open fingers fan out a little, from the index finger to the little one.
const FAN: [f32; 4] = [0.05, 0.0, -0.05, -0.12];
/// Closing fingers lean toward the middle of the palm.
const LEAN: [f32; 4] = [0.06, 0.0, -0.05, -0.12];

/// Where the thumb's first bone points and where its pad faces, open and closed, at spreads of −1,
/// 0 and 1. Its saddle joint has no one axis to turn about.
const THUMB_BASES: [[[[f32; 3]; 2]; 2]; 3] = [
    [[[-0.93, 0.36, 0.0], [0.0, -0.1, -1.0]], [[-0.76, 0.28, -0.59], [0.5, -0.4, -0.75]]],
    [[[-0.45, 0.68, -0.58], [0.0, -0.6, -0.8]], [[-0.72, 0.44, -0.54], [0.25, -0.6, -0.75]]],
    [[[0.0, 0.84, -0.54], [-0.55, -0.45, -0.7]], [[-0.25, 0.8, -0.55], [-0.1, -0.6, -0.8]]],
];

/// As [`Fingers`], with a curl for each joint, so that a finger can wrap round a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bends {
    pub curls: [[f32; 3]; 5],
    pub spreads: [f32; 5],
}

impl From<Fingers> for Bends {
    fn from(Fingers { curls, spreads }: Fingers) -> Self {
        Self { curls: curls.map(|curl| [curl; 3]), spreads }
    }
}

impl Bends {
    /// A hand of whose fingers nothing is known.
    pub const RELAXED: Self =
        Self { curls: [[0.15; 3], [0.1; 3], [0.14; 3], [0.17; 3], [0.2; 3]], spreads: [0.0; 5] };
    /// A hand that holds something which it does not touch.
    pub const CLOSED: Self = Self { curls: [[0.75; 3]; 5], spreads: [0.0; 5] };

    /// With the index finger pulling a trigger by `amount`, from 0 to 1.
    pub fn pulling(mut self, amount: f32) -> Self {
        let [_, middle, last] = &mut self.curls[INDEX];
        for curl in [middle, last] {
            *curl = (*curl + 0.2 * amount).min(1.0);
        }
        self
    }

    pub(super) fn lerp(self, other: Self, fraction: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * fraction;
        Self {
            curls: from_fn(|finger| {
                from_fn(|joint| mix(self.curls[finger][joint], other.curls[finger][joint]))
            }),
            spreads: from_fn(|finger| mix(self.spreads[finger], other.spreads[finger])),
        }
    }

    /// The largest difference in any one value.
    pub(super) fn gap_to(&self, other: &Self) -> f32 {
        let own = self.curls.as_flattened().iter().chain(&self.spreads);
        let others = other.curls.as_flattened().iter().chain(&other.spreads);
        own.zip(others).map(|(own, other)| (own - other).abs()).fold(0.0, f32::max)
    }
}

/// The axes of a bone that points along `along`, its −Z, and bends toward `pad`, its −X.
pub(super) fn bone_axes(along: Vec3, pad: Vec3) -> Option<Quat> {
    let z = -along.try_normalize()?;
    let y = pad.cross(z).try_normalize()?;
    let x = y.cross(z).try_normalize()?;
    Some(Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z)).normalize())
}

/// The [axes](bone_axes) of a finger's three bones.
pub(super) fn finger_axes(finger: usize, curls: [f32; 3], spread: f32) -> [Quat; 3] {
    let (first, [second, third]) = if finger == THUMB {
        (thumb_base(curls[0], spread), THUMB_FIST)
    } else {
        // A knuckle cannot spread while it is bent.
        let aside = (FAN[finger - 1] + spread * SPREAD) * (1.0 - curls[0]).clamp(0.0, 1.0);
        let lean = Quat::from_rotation_z(LEAN[finger - 1] * curls[0]);
        let bend = Quat::from_rotation_y(FIST[0] * curls[0]);
        (lean * Quat::from_rotation_x(aside) * bend, [FIST[1], FIST[2]])
    };
    let middle = first * Quat::from_rotation_y(second * curls[1]);
    [first, middle, middle * Quat::from_rotation_y(third * curls[2])]
}

fn thumb_base(curl: f32, spread: f32) -> Quat {
    let at = |bases: [[[f32; 3]; 2]; 2], which: usize| {
        Vec3::from(bases[0][which]).lerp(bases[1][which].into(), curl)
    };
    let outer = THUMB_BASES[if spread < 0.0 { 0 } else { 2 }];
    let [along, pad] =
        from_fn(|which| at(THUMB_BASES[1], which).lerp(at(outer, which), spread.abs()));
    bone_axes(along, pad).unwrap_or_default()
}
