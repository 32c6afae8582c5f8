//! Where the hands want an item to be.

use interaction_core::math::{Adjustment, PairGrip, Placement, Pose, Steering};
use interaction_core::net::protocol::Value;
use interaction_core::scene::HandId;

use super::record::{GRIPS, SIZE};
use crate::hub::{Hand, Hub, Palm, Site};

#[derive(Clone, Copy, PartialEq)]
pub enum Carry {
    /// `offset` is the item's pose in the palm, before the hand's adjustment.
    One {
        hand: HandId,
        offset: Pose,
        size: f32,
    },
    Two {
        hands: [HandId; 2],
        grip: PairGrip,
    },
}

impl Carry {
    /// As the server has described it.
    pub fn read(site: Site) -> Option<Self> {
        let (holders, offset) = (site.holders(), GRIPS[0].pose(site)?);
        let (hand, size) = (holders.first()?.id, SIZE.number(site).unwrap_or(1.0));
        Some(match holders.get(1).zip(GRIPS[1].pose(site)) {
            Some((second, other)) => Self::Two {
                hands: [hand, second.id],
                grip: PairGrip::from_offsets([offset, other], size),
            },
            None => Self::One { hand, offset, size },
        })
    }

    /// Describes a carry to the clients, or with none, the size that the item was left at.
    pub fn write(site: Site, carry: Option<Self>, size: f32) {
        let (offsets, size) = match carry {
            None => ([None, None], size),
            Some(Self::One { offset, size, .. }) => ([Some(offset), None], size),
            Some(Self::Two { grip, .. }) => (grip.offsets().0.map(Some), grip.offsets().1),
        };
        for (field, offset) in GRIPS.into_iter().zip(offsets) {
            field.set(site, offset.filter(|offset| offset.is_valid()).map(Value::Pose));
        }
        SIZE.set(site, (size != 1.0).then_some(Value::Float(size)));
    }

    pub fn hands(&self) -> &[HandId] {
        match self {
            Self::One { hand, .. } => std::slice::from_ref(hand),
            Self::Two { hands, .. } => hands,
        }
    }

    pub fn solve(
        &mut self,
        hub: &Hub,
        palm_of: impl Fn(&Hand) -> Option<Palm>,
        steering: Steering,
    ) -> Option<Placement> {
        let palm = |hand| palm_of(&*hub.hand(hand)?);
        match self {
            Self::One { hand, .. } => {
                let palm = palm(*hand)?;
                self.in_one_palm(hub, palm.pose, palm.adjustment, steering)
            }
            Self::Two { hands, grip } => {
                Some(grip.solve([palm(hands[0])?.pose, palm(hands[1])?.pose], steering))
            }
        }
    }

    /// Where this palm would put the item, if it is the only one.
    pub fn in_one_palm(
        &self,
        hub: &Hub,
        palm: Pose,
        adjustment: Adjustment,
        steering: Steering,
    ) -> Option<Placement> {
        let Self::One { offset, size, .. } = *self else { return None };
        let adjustment = self.limit(hub, adjustment, steering)?;
        Some(Placement {
            pose: palm * adjustment.apply(offset),
            scale: steering.scale(size, adjustment.zoom),
        })
    }

    /// As [`in_one_palm`](Self::in_one_palm) for a handle, which has limits of its own.
    pub fn unlimited(&self, palm: Pose, adjustment: Adjustment) -> Option<Pose> {
        let Self::One { offset, .. } = *self else { return None };
        Some(palm * adjustment.apply(offset))
    }

    pub fn limit(&self, hub: &Hub, wanted: Adjustment, steering: Steering) -> Option<Adjustment> {
        let Self::One { hand, offset, size } = *self else { return None };
        let reach = hub.hand(hand)?.interactor.settings()?.trace_distance;
        Some(Adjustment {
            zoom: steering.scale(size, wanted.zoom) / size,
            ..wanted.limited(offset, reach)
        })
    }

    /// With a supporting hand, which takes the item where the primary one has it by now.
    pub fn joined_by(
        self,
        hub: &Hub,
        second: HandId,
        palm: Pose,
        steering: Steering,
    ) -> Option<Self> {
        let first = self.hands()[0];
        let primary = hub.latest_palm(&*hub.hand(first)?)?;
        let item = self.in_one_palm(hub, primary.pose, primary.adjustment, steering)?;
        Some(Self::Two {
            hands: [first, second],
            grip: PairGrip::capture([primary.pose, palm], item),
        })
    }

    /// What is left when `hand` lets go. The other hand goes on from where the item is.
    pub fn without(self, hand: HandId) -> Option<Self> {
        let Self::Two { hands, grip } = self else { return None };
        let (staying, (offsets, size)) = (usize::from(hands[0] == hand), grip.latest_offsets());
        Some(Self::One { hand: hands[staying], offset: offsets[staying], size })
    }
}
