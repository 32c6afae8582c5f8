//! The moving targets of one tick, bit by bit.
//!
//! A position is sent as its difference from the one in the target's last reliable record. So a
//! snapshot depends on no other, and a client that loses any number of them needs to send nothing.

use std::io;

use bitstream_io::{BigEndian, BitRead, BitReader, BitWrite, BitWriter};
use glam::IVec3;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::compact::{pack_turn, unpack_turn};
use super::{MAX_PACKET_BYTES, Streamed};
use crate::math::Pose;
use crate::scene::TargetId;

const STEP: f32 = 0.002;
const TILT_STEP: f32 = 5e-5;
const TURN_BITS: u32 = 10;
/// The bits for each coordinate, by a 4-bit code. The one code past these means a number.
const WIDTHS: [u32; 15] = [4, 6, 8, 9, 10, 11, 12, 13, 14, 15, 16, 18, 21, 25, 32];

/// Counts the records of a target, and wraps. A move says which one it starts from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Epoch(u8);

impl Epoch {
    pub fn next(self) -> Self {
        Self(self.0.wrapping_add(1) % 4)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Change {
    Pose {
        steps: IVec3,
        turn: u32,
    },
    /// The bits of a number, or of a tilt.
    Number(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    pub id: TargetId,
    pub epoch: Epoch,
    change: Change,
}

impl Move {
    /// None if the two are not of one kind.
    pub fn between(id: TargetId, epoch: Epoch, base: Streamed, value: Streamed) -> Option<Self> {
        base.is_like(value).then_some(())?;
        let change = match value {
            Streamed::Number(number) => Change::Number(number.to_bits()),
            Streamed::Tilt(tilt) => {
                let [x, y] = (tilt / TILT_STEP)
                    .round()
                    .to_array()
                    .map(|steps| u32::from(steps as i16 as u16));
                Change::Number(x << 16 | y)
            }
            Streamed::Pose(pose) | Streamed::LocalPose(pose) | Streamed::Aboard(_, pose) => {
                Change::Pose {
                    steps: ((pose.position - base.pose()?.position) / STEP).round().as_ivec3(),
                    turn: pack_turn(pose.rotation, TURN_BITS) as u32,
                }
            }
        };
        Some(Self { id, epoch, change })
    }

    pub fn applied_to(self, base: Streamed) -> Option<Streamed> {
        let value = match (base.pose(), self.change) {
            (Some(from), Change::Pose { steps, turn }) => base.with_pose(Pose::new(
                from.position + steps.as_vec3() * STEP,
                unpack_turn(turn.into(), TURN_BITS),
            )),
            (None, Change::Number(bits)) if matches!(base, Streamed::Tilt(_)) => Streamed::Tilt(
                Vec2::new(f32::from((bits >> 16) as i16), f32::from(bits as i16)) * TILT_STEP,
            ),
            (None, Change::Number(bits)) => Streamed::Number(f32::from_bits(bits)),
            _ => return None,
        };
        Some(value).filter(|value| value.is_valid())
    }

    /// The move's size in a snapshot, after the target with the id `previous`.
    pub fn bits(self, previous: TargetId) -> u32 {
        let coordinates = WIDTHS.get(self.code()).map_or(0, |width| 3 * width);
        2 * gap(previous, self.id).ilog2() + 1 + 2 + 4 + coordinates + 32
    }

    fn code(self) -> usize {
        let Change::Pose { steps, .. } = self.change else { return WIDTHS.len() };
        let largest =
            steps.to_array().into_iter().map(|step| if step < 0 { !step } else { step }).max();
        let needed = 33 - largest.unwrap_or_default().leading_zeros();
        WIDTHS.partition_point(|&width| width < needed)
    }
}

/// At least 1 for ids in ascending order, which start above 0.
fn gap(previous: TargetId, id: TargetId) -> u32 {
    id.0.wrapping_sub(previous.0).max(1)
}

/// Up to 255 packed moves, in ascending order of their ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moves<'a>(&'a [u8]);

impl<'a> Moves<'a> {
    pub fn pack(moves: &[Move], buffer: &'a mut Vec<u8>) -> Self {
        buffer.clear();
        buffer.reserve(MAX_PACKET_BYTES);
        let written = write(moves, &mut BitWriter::endian(&mut *buffer, BigEndian));
        debug_assert!(written.is_ok(), "every value has been given the bits that it needs");
        Self(buffer)
    }

    pub fn is_well_formed(self) -> bool {
        !self.0.is_empty() && self.read().all(|entry| entry.is_ok())
    }

    pub fn iter(self) -> impl Iterator<Item = Move> {
        self.read().map_while(Result::ok)
    }

    fn read(self) -> impl Iterator<Item = io::Result<Move>> {
        let (mut bits, mut id) = (BitReader::endian(self.0, BigEndian), TargetId(0));
        (0..bits.read::<8, u8>().unwrap_or_default()).map(move |_| {
            let length = bits.read_unary::<1>()?;
            let lead = 1u32.checked_shl(length).ok_or(io::ErrorKind::InvalidData)?;
            id.0 = id.0.wrapping_add(lead | bits.read_var::<u32>(length)?);
            let epoch = Epoch(bits.read::<2, u8>()?);
            let change = match WIDTHS.get(usize::from(bits.read::<4, u8>()?)) {
                Some(&width) => {
                    let mut step = || bits.read_signed_var(width);
                    Change::Pose {
                        steps: IVec3::new(step()?, step()?, step()?),
                        turn: bits.read::<32, u32>()?,
                    }
                }
                None => Change::Number(bits.read::<32, u32>()?),
            };
            Ok(Move { id, epoch, change })
        })
    }
}

fn write(moves: &[Move], bits: &mut impl BitWrite) -> io::Result<()> {
    bits.write::<8, u64>(moves.len() as u64)?;
    let mut previous = TargetId(0);
    for &entry in moves {
        // Elias gamma: the next id costs one bit.
        let (gap, code) = (gap(previous, entry.id), entry.code());
        let header = u64::from(gap) << 6 | u64::from(entry.epoch.0) << 4 | code as u64;
        bits.write_var(gap.ilog2(), 0u32)?;
        bits.write_var(gap.ilog2() + 7, header)?;
        match entry.change {
            Change::Pose { steps, turn } => {
                // In as few writes as they fit, for each costs more than its bits.
                let width = WIDTHS[code];
                let [x, y, z] =
                    steps.to_array().map(|step| u64::from(step as u32) & ((1 << width) - 1));
                bits.write_var(2 * width, x << width | y)?;
                bits.write_var(width + 32, z << 32 | u64::from(turn))?;
            }
            Change::Number(number) => bits.write::<32, u32>(number)?,
        }
        previous = entry.id;
    }
    bits.byte_align()
}
