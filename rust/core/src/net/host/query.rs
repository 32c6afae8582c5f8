//! What the host asks the engine, and the engine's answers.

use glam::Vec3;

use super::request::Request;
use crate::event::Grasp;
use crate::gear::inventory::Inventory;
use crate::math::Pose;
use crate::net::protocol::{Intent, Refusal, Rejection, Sample, Streamed};
use crate::rules::GripPolicy;
use crate::scene::Limits;
use crate::scene::{HandId, TargetId};
use crate::usage::Offer;

/// How far a client may disagree with the server about where its pawn is, seen from a target.
pub const MAX_PAWN_DRIFT: f32 = 1.0;

/// Something that the host needs to know about the world.
#[derive(Debug)]
pub struct WorldQuery {
    pub(super) kind: QueryKind,
    pub(super) plausible: bool,
    pub(super) earlier_pawn: Option<Vec3>,
    /// Where the requester was shown a target that is moving.
    pub seen: Option<Streamed>,
}

#[derive(Debug)]
pub(super) enum QueryKind {
    Sample(HandId, Sample),
    Request(Request),
    /// The request of a hold that is still open, which must stay possible.
    OpenHold(Request),
    /// The same once its time is up, with the sample that it ended on.
    CompleteHold(Request),
}

impl QueryKind {
    pub fn request(&self) -> Option<&Request> {
        match self {
            Self::Sample(..) => None,
            Self::Request(request) | Self::OpenHold(request) | Self::CompleteHold(request) => {
                Some(request)
            }
        }
    }

    pub fn sample(&self) -> (HandId, Sample) {
        match *self {
            Self::Sample(hand, sample)
            | Self::Request(Request { hand, sample, .. })
            | Self::OpenHold(Request { hand, sample, .. })
            | Self::CompleteHold(Request { hand, sample, .. }) => (hand, sample),
        }
    }
}

impl WorldQuery {
    pub fn hand(&self) -> HandId {
        self.kind.sample().0
    }

    /// The sample to test against the world. None if it has already failed on its own.
    pub fn sample(&self) -> Option<Sample> {
        self.plausible.then_some(self.kind.sample().1)
    }

    /// Whether the query is about a hold that has begun.
    pub fn is_hold(&self) -> bool {
        matches!(self.kind, QueryKind::OpenHold(_) | QueryKind::CompleteHold(_))
    }

    /// Whether the sample is an old one, so that where it points no longer counts.
    pub fn is_review(&self) -> bool {
        matches!(self.kind, QueryKind::OpenHold(_))
    }

    /// Where the pawn must be for `target` to be where the requester saw it, if that can be believed.
    ///
    /// This forgives the lag of a moving pawn, item or platform. It grants nothing new, as the hand
    /// and the eyes that follow from it must still be in range of the server's `own` pawn.
    ///
    /// Also returns the offset from `own` to where the server had the pawn then, if the request was
    /// held up and the pawn has run on.
    pub fn claimed_pawn(&self, own: Pose, target: Pose, limits: &Limits) -> Option<(Pose, Vec3)> {
        let max_span = limits.max_origin_distance;
        let &Request { pawn, sample, .. } = self.kind.request()?;
        let pawn = (pawn.is_valid() && self.plausible).then(|| target * pawn)?;
        let fits = |&origin: &Vec3| {
            let within = |point: Vec3, distance: f32| (pawn * point).distance(origin) <= distance;
            within(Vec3::ZERO, MAX_PAWN_DRIFT * limits.world_scale.max(1.0))
                && within(sample.eyes, max_span)
                && within(sample.hand.pose.position, max_span)
        };
        let earlier = self.earlier_pawn.filter(|_| !self.is_review());
        let origin = [own.position].into_iter().chain(earlier).find(fits)?;
        Some((pawn, origin - own.position))
    }

    /// What the hand asks for. None for a sample that came alone.
    pub fn intent(&self) -> Option<&Intent<TargetId>> {
        Some(&self.kind.request()?.intent)
    }
}

/// The engine's answer to a [`WorldQuery`]. The default refuses everything.
#[derive(Clone, Debug)]
pub struct WorldFacts {
    /// Nothing solid lies between the pawn and its eyes, or the eyes and the hand.
    pub in_sight: bool,
    /// The sampled palm, in world space.
    pub palm: Pose,
    /// The same, had the [claimed pawn](WorldQuery::claimed_pawn) not been believed.
    pub own_palm: Pose,
    /// What the hand reaches the target with, if it does. See [`Grasp::point`].
    pub contact: Option<Vec3>,
    /// It does so with the far reach of a near hand.
    pub is_distant: bool,
    /// The target is running and enabled, passes the filter, and no script objects.
    pub available: bool,
    pub grip_policy: GripPolicy,
    /// For a use: the target has such an option for a hand that holds something.
    pub serves_full_hand: bool,
    /// For a use: the option that was asked for, or why it is not on offer.
    pub offer: Result<Offer, Refusal>,
    /// The hand or the target is paused, so that a hold just waits.
    pub paused: bool,
    /// For a use of the item in the hand: it has options for its holder.
    pub is_tool: bool,
    /// The hand's own inventory for a switch. For a grab or a release, the pouch that the hand is in.
    pub inventory: Option<Inventory>,
    /// Whether that takes what the hand holds, given room.
    pub storable: Result<(), Rejection>,
    /// For a switch: the item in the slot, if it may be taken.
    pub equippable: Option<TargetId>,
    /// The sample's footing has been believed, and puts the pawn here.
    pub pawn_aboard: Option<Pose>,
    /// For placing: where the item would be in the world, or why it cannot go there.
    pub spot: Result<Pose, Rejection>,
    /// For a release: the dock that the hand aims at, if that would take the item.
    pub aimed_dock: Option<TargetId>,
}

impl Default for WorldFacts {
    fn default() -> Self {
        Self {
            in_sight: false,
            palm: Pose::IDENTITY,
            own_palm: Pose::IDENTITY,
            contact: None,
            is_distant: false,
            available: false,
            grip_policy: GripPolicy::ONE_HAND,
            serves_full_hand: false,
            offer: Err(Rejection::Unavailable.into()),
            paused: false,
            is_tool: false,
            inventory: None,
            storable: Err(Rejection::Unavailable),
            equippable: None,
            pawn_aboard: None,
            spot: Err(Rejection::Unavailable),
            aimed_dock: None,
        }
    }
}

/// A grab, or a use of a held item, that has passed every check. Its target has the last word.
#[derive(Debug)]
#[must_use = "the request is answered only once this is confirmed"]
pub struct Provisional {
    pub hand: HandId,
    pub target: TargetId,
    /// Some for a grab, whose hand is already in the ledger.
    pub grasp: Option<Grasp>,
    pub(super) request: Request,
}
