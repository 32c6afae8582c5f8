//! Where a hand is as far as its item is concerned, and how it has been moving.

use std::cell::{Cell, RefCell};

use godot::classes::Engine;
use godot::prelude::*;
use interaction_core::math::{Adjustment, HandHistory, Pose, Velocity};
use interaction_core::net::protocol::HandPose;

use super::tick::tick_length;
use super::{Hand, Hub, Moment, Site};
use crate::engine::casts::Cast;
use crate::world::{ancestors, drawn_pose, interpolates, is_simulated};

/// A palm in world space.
#[derive(Clone, Copy)]
pub struct Palm {
    pub pose: Pose,
    pub adjustment: Adjustment,
    /// Changes with each teleport.
    pub teleports: u8,
}

/// What the controlling peer knows about a hand beyond its transform.
#[derive(Default)]
pub struct Gesture {
    adjustment: Cell<Option<Adjustment>>,
    teleports: Cell<u8>,
    history: RefCell<HandHistory>,
    /// The pawn and the hand as last read for the history, and the palm in that pawn.
    seen: Cell<Option<([Pose; 2], Pose)>>,
    /// Whether the pawn, and the hand in it, are out of physics' hands.
    unsimulated: Cell<Option<[bool; 2]>>,
}

impl Gesture {
    pub fn stance(&self, pose: Pose) -> HandPose {
        HandPose {
            pose,
            adjustment: self.adjustment.get(),
            teleports: self.teleports.get(),
            let_go: false,
        }
    }

    pub fn forget_adjustment(&self) {
        self.adjustment.set(None);
    }

    pub fn teleported(&self) {
        self.teleports.set(self.teleports.get().wrapping_add(1));
        self.forget_motion();
    }

    fn forget_motion(&self) {
        if self.seen.take().is_some() {
            self.history.take();
            self.unsimulated.take();
        }
    }
}

impl Hand {
    /// Its pawn in the world, and its palm in that.
    fn read_palm(&self) -> Option<(Pose, Pose)> {
        let poses = [self.pawn_pose()?, self.interactor.pose()?];
        let palm = match self.gesture.seen.get() {
            Some((seen, palm)) if seen == poses => palm,
            _ => poses[1].relative_to(poses[0]) * self.interactor.settings()?.palm_offset,
        };
        self.gesture.seen.set(Some((poses, palm)));
        Some((poses[0], palm))
    }

    /// Whether it or its pawn has moved since it was last observed. True if it is not being observed.
    pub(super) fn has_moved(&self) -> bool {
        self.gesture
            .seen
            .get()
            .is_none_or(|(seen, _)| [self.pawn_pose(), self.interactor.pose()] != seen.map(Some))
    }

    /// `after` says whether a frame or a tick has just ended, if either has.
    fn observe(&self, time: f64, after: Option<bool>) -> Option<()> {
        let (pawn, palm) = self.read_palm()?;
        self.gesture.history.borrow_mut().observe(time, pawn, palm, after);
        Some(())
    }

    /// Before the ticks of a frame, when input has moved it. So has physics, if it is on a body.
    pub(super) fn anticipate(&self) -> Option<()> {
        (self.gesture.seen.get().is_some() && self.has_moved()).then_some(())?;
        let unsimulated = self.gesture.unsimulated.get().or_else(|| {
            let pawn: Gd<Node> = self.interactor.pawn()?.up();
            let mut within = ancestors(self.node.cast().get()?).take_while(|node| *node != pawn);
            Some([!ancestors(pawn.clone()).any(is_simulated), !within.any(is_simulated)])
        });
        self.gesture.unsimulated.set(unsimulated);
        let (pawn, palm) = self.read_palm()?;
        self.gesture.history.borrow_mut().anticipate(pawn, palm, unsimulated?);
        Some(())
    }
}

impl Hub {
    /// The palm as it is shown: another peer's is a little behind what is known of it.
    pub fn palm(&self, hand: &Hand, moment: Moment) -> Option<Palm> {
        let drawn = moment.drawn && interpolates();
        let told = self.session(|session| {
            session.last_good_pose(hand.id).or_else(|| session.remote_pose(hand.id, moment.time))
        });
        let stance = match told {
            Some(stance) if drawn => {
                HandPose { pose: drawn_pose(&hand.interactor.pawn()?)? * stance.pose, ..stance }
            }
            Some(stance) => HandPose { pose: hand.pawn_pose()? * stance.pose, ..stance },
            None if drawn => hand.gesture.stance(drawn_pose(&hand.node.in_tree()?)?),
            None => hand.gesture.stance(hand.interactor.pose()?),
        };
        let pose = stance.pose * hand.interactor.settings()?.palm_offset;
        Some(Palm {
            pose,
            adjustment: stance.adjustment.unwrap_or_default(),
            teleports: stance.teleports,
        })
    }

    /// The palm for a physics tick to chase: it moves evenly, whatever the frame rate.
    pub fn steady_palm(&self, hand: &Hand, moment: Moment) -> Option<Palm> {
        let palm = self.palm(hand, moment)?;
        let stranded = self.session(|session| session.last_good_pose(hand.id).is_some());
        let steady = hand
            .gesture
            .history
            .borrow()
            .steady_palm(moment.time, tick_length())
            .filter(|_| !stranded);
        Some(
            steady
                .zip(hand.pawn_pose())
                .map_or(palm, |(steady, pawn)| Palm { pose: pawn * steady, ..palm }),
        )
    }

    /// The palm as last known, with no interpolation of any kind.
    pub fn latest_palm(&self, hand: &Hand) -> Option<Palm> {
        self.palm(hand, Moment::LATEST)
    }

    /// Follows the hands that may throw.
    pub(super) fn observe_hands(&self, moment: Moment) {
        for hand in self.hands().iter() {
            let holds = self.session(|session| {
                session.requested_by(hand.id).is_some()
                    && session.is_local(hand.id)
                    && session.is_tracked(hand.id)
            });
            if holds {
                hand.observe(moment.time, Some(moment.drawn));
            } else {
                hand.gesture.forget_motion();
            }
        }
    }

    /// The palm's velocity for a throw that lets go now.
    pub fn throw_velocity(&self, hand: &Hand) -> Velocity {
        if self.is_between_frames() {
            hand.anticipate();
        }
        hand.observe(self.moment().time, None);
        let Velocity { linear, angular } = hand.gesture.history.borrow().velocity();
        // The history runs on real time, and the item will fly in the game's.
        let pace = (Engine::singleton().get_time_scale() as f32).max(0.01);
        Velocity { linear: linear / pace, angular: angular / pace }
    }

    /// Changes how a hand of this peer holds its item, as far as the item allows.
    pub fn adjust(
        &self,
        hand: &Hand,
        change: impl FnOnce(Adjustment, Pose) -> Adjustment,
    ) -> Option<()> {
        let held =
            self.session(|session| session.held_by(hand.id).filter(|_| session.is_local(hand.id)))?;
        let target = self.target(held).filter(|target| target.is_running())?;
        let wanted =
            change(hand.gesture.adjustment.get().unwrap_or_default(), self.latest_palm(hand)?.pose);
        let site = Site { hub: self, target: &target };
        let allowed = target.with_grabbable(|item| item.limit_adjustment(site, wanted))??;
        hand.gesture.adjustment.set(Some(Some(allowed).filter(|allowed| allowed.is_valid())?));
        Some(())
    }
}
