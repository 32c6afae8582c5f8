//! One client's share of the streams, within its budget.

use std::cmp::Reverse;

use glam::Vec3;

use super::stream_entry::{Content, ROUND, StreamHeader};
use crate::net::protocol::{
    Allowance, MAX_PACKET_BYTES, Move, Moves, Packer, Rate, Sink, Stamp, ToClient,
};
use crate::scene::{PeerId, TargetId};

/// What a snapshot may hold, leaving room for its header.
const SNAPSHOT_BITS: u32 = 8 * (MAX_PACKET_BYTES as u32 - 20);
const HEADER_BYTES: f32 = 10.0;

/// At this distance from a client's pawn a stream is sent half as often as beside it.
const NEAR: f32 = 4.0;
/// The priority of a client's own item, relative to an item beside its pawn.
const OWN_WEIGHT: f32 = 10.0;

/// Lists that all viewers take turns with, so that serving one allocates nothing.
#[derive(Debug, Default)]
pub struct ScratchBuffers {
    /// Each stream's urgency as float bits, which sort like the float, above its index.
    chosen: Vec<Reverse<u64>>,
    moves: Vec<Move>,
    packed: Vec<u8>,
}

fn index_of(&Reverse(choice): &Reverse<u64>) -> usize {
    choice as u32 as usize
}

#[derive(Debug)]
pub struct Viewer {
    pub pawn: Option<Vec3>,
    peer: PeerId,
    allowance: Allowance,
    rate: Rate,
    /// The flush in which each stream was last sent, and when that was.
    sent: Vec<(u64, f64)>,
    last_snapshot: Option<f64>,
    /// A viewer short of budget gets a full packet every round, not a small one every tick.
    waits_until: f64,
}

impl Viewer {
    pub fn new(peer: PeerId) -> Self {
        Self {
            pawn: None,
            peer,
            allowance: Allowance::default(),
            rate: Rate { per_second: 0.0, burst: 0.0 },
            sent: Vec::new(),
            last_snapshot: None,
            waits_until: 0.0,
        }
    }

    pub fn swap_remove(&mut self, index: usize, count: usize) {
        self.sent.resize(count, Default::default());
        self.sent.swap_remove(index);
    }

    /// Picks what to send in this flush, and says whether there is anything.
    pub fn choose(
        &mut self,
        headers: &[StreamHeader],
        per_second: f64,
        (flush, now): (u64, f64),
        ScratchBuffers { chosen, .. }: &mut ScratchBuffers,
    ) -> bool {
        if now < self.waits_until {
            return false;
        }
        self.rate = Rate { per_second, burst: (2.0 * ROUND * per_second).max(200.0) };
        self.sent.resize(headers.len(), Default::default());
        chosen.clear();
        chosen.reserve(headers.len());
        let mut owed = 0.0;
        for (index, (header, &(sent_in, sent_at))) in headers.iter().zip(&self.sent).enumerate() {
            if header.since > sent_in && !(header.is_hand && header.owner == self.peer) {
                let urgency = (now - sent_at) as f32 * self.weight(header);
                chosen.push(Reverse(u64::from(urgency.to_bits()) << 32 | index as u64));
                owed += header.bytes;
            }
        }
        let left = self.allowance.left(self.rate, now) as f32 - HEADER_BYTES;
        if owed > left.max(0.0) {
            self.waits_until = now + ROUND - 1e-6;
            // In a sparser snapshot, each id takes about a byte more.
            owed += chosen.len() as f32;
            // Keeping the share that should fit takes two or three rounds, and no sorting.
            while owed > left && !chosen.is_empty() {
                let kept = ((chosen.len() as f32 * left / owed) as usize).min(chosen.len() - 1);
                chosen.select_nth_unstable(kept);
                chosen.truncate(kept);
                owed = chosen.iter().map(|choice| headers[index_of(choice)].bytes + 1.0).sum();
            }
        }
        chosen.iter().for_each(|choice| self.sent[index_of(choice)] = (flush, now));
        !chosen.is_empty()
    }

    /// Above zero, so that waiting makes anything urgent in the end.
    fn weight(&self, header: &StreamHeader) -> f32 {
        match self.pawn {
            _ if header.owner == self.peer => OWN_WEIGHT,
            Some(pawn) => NEAR / (NEAR + pawn.distance(header.place)),
            None => 1.0,
        }
    }

    /// Sends what has been chosen.
    pub fn send(
        &mut self,
        contents: &[Content],
        now: f64,
        ScratchBuffers { chosen, moves, packed }: &mut ScratchBuffers,
        packer: &mut Packer,
        send: &mut impl Sink,
    ) {
        let chosen = || chosen.iter().map(|choice| &contents[index_of(choice)]);
        moves.clear();
        moves.reserve(contents.len());
        moves.extend(chosen().filter_map(|content| match content {
            Content::Target { change, .. } => *change,
            Content::Hand { .. } => None,
        }));
        moves.sort_unstable_by_key(|change| change.id);

        let mut bytes = 0;
        let send = &mut |packet: &[u8]| {
            bytes += packet.len();
            send(packet);
        };
        let continues = self.last_snapshot.is_some_and(|last| now - last < 1.9 * ROUND);
        let mut rest = &moves[..];
        while let Some(batch) =
            rest.split_off(..first_batch(rest)).filter(|batch| !batch.is_empty())
        {
            let moves = Moves::pack(batch, packed);
            packer.push(&ToClient::Snapshot { stamp: Stamp::at(now), continues, moves }, send);
            self.last_snapshot = Some(now);
        }
        for content in chosen() {
            if let Content::Hand { poses, .. } = content {
                packer.push_encoded(poses, send);
            }
        }
        packer.finish(send);
        let left = self.allowance.left(self.rate, now);
        self.allowance.spend((bytes as f64).min(left), self.rate, now);
    }
}

/// How many of the moves fit one snapshot.
fn first_batch(moves: &[Move]) -> usize {
    let (mut previous, mut bits) = (TargetId(0), 0);
    let fitting = moves.iter().take_while(|change| {
        bits += change.bits(previous);
        previous = change.id;
        bits <= SNAPSHOT_BITS
    });
    fitting.count()
}
