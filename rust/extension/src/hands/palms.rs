//! Reads where a hand is as far as its item is concerned, and follows how it moves.

use godot::classes::Engine;
use interaction_core::hand::Palm;
use interaction_core::net::protocol::HandPose;
use interaction_core::session::Posture;

use super::footing::note_ground_pose;
use crate::engine::clock::tick_length;
use crate::prelude::*;
use crate::records::{Hand, Hub, Moment};
use crate::world::{ancestors, drawn_pose, interpolates, is_simulated};

/// The palm as it is shown: another peer's is a little behind what is known of it.
pub fn palm(hub: &Hub, hand: &Hand, moment: Moment) -> Option<Palm> {
    let drawn = moment.drawn && interpolates();
    if let Some(palm) = hand.state(|state| state.palm).filter(|_| !drawn) {
        return Some(palm);
    }
    let told = hub.read(|session| {
        session.last_good_pose(hand.id).or_else(|| session.remote_pose(hand.id, moment.time))
    });
    let pose = match told {
        Some(told) if drawn => {
            HandPose { pose: drawn_pose(&hand.interactor.pawn()?)? * told.pose, ..told }
        }
        Some(told) => HandPose { pose: hand.pawn_pose()? * told.pose, ..told },
        None => {
            let pose = if drawn { drawn_pose(&hand.node.in_tree()?)? } else { hand.sample()?.hand };
            hand.state(|state| state.motion.at(pose))
        }
    };
    Some(Palm::of(pose, hand.config().palm_offset))
}

/// The palm as last known, with no interpolation of any kind.
pub fn latest_palm(hub: &Hub, hand: &Hand) -> Option<Palm> {
    palm(hub, hand, Moment::LATEST)
}

/// The palm for a physics tick to chase: it moves evenly, whatever the frame rate.
pub fn steady_palm(hub: &Hub, hand: &Hand, moment: Moment) -> Option<Palm> {
    let palm = palm(hub, hand, moment)?;
    let is_refused = hub.read(|session| session.last_good_pose(hand.id).is_some());
    let steady = hand.state(|state| state.motion.steady_palm(moment.time, tick_length()));
    let steady =
        steady.filter(|_| !is_refused).and_then(|pose| Some(hand.interactor.base_pose()? * pose));
    Some(Palm { pose: steady.unwrap_or(palm.pose), ..palm })
}

/// With another peer's hand as last known, and not as shown.
pub fn latest_posture(hub: &Hub, hand: &Hand) -> Option<Posture> {
    let remote = hub.read(|session| session.remote_pose(hand.id, Moment::LATEST.time));
    hand.posture().map(|posture| Posture { hand: remote.unwrap_or(posture.hand), ..posture })
}

/// Reads each hand that may throw, once for a whole pass. [`end_pass`] must follow.
pub fn sample_all(hub: &Hub, hands: &[Rc<Hand>], moment: Moment) {
    for hand in hands {
        let id = hand.id;
        if !hub.read(|session| {
            session.requested_by(id).is_some() && session.is_local(id) && session.is_tracked(id)
        }) {
            hand.state(|state| state.motion.forget_history());
        } else if let Some(sample) = hand.sample() {
            note_ground_pose(hand);
            let offset = hand.config().palm_offset;
            let is_refused = hub.read(|session| session.last_good_pose(id).is_some());
            hand.state(|state| {
                state.motion.observe(moment.time, sample, offset, Some(moment.drawn));
                state.palm = (!is_refused).then(|| Palm::of(state.motion.at(sample.hand), offset));
            });
        }
    }
}

pub fn end_pass(hands: &[Rc<Hand>]) {
    hands.iter().for_each(|hand| hand.state(|state| state.palm = None));
}

/// Whether the hand has moved since it was last sampled for a pass. True if it was not.
pub fn has_moved(hand: &Hand) -> bool {
    hand.state(|state| state.motion.last_seen()).is_none_or(|seen| Some(seen) != hand.sample())
}

/// Before the ticks of a frame, when input has moved the hand.
pub fn anticipate(hand: &Hand) {
    let Some(sample) = hand.state(|state| state.motion.last_seen()).and_then(|_| hand.sample())
    else {
        return;
    };
    note_ground_pose(hand);
    let unsimulated = || {
        let base: Gd<Node> = hand.interactor.base()?.up();
        let mut within = ancestors(hand.node.cast().get()?).take_while(|node| *node != base);
        Some([!ancestors(base.clone()).any(is_simulated), !within.any(is_simulated)])
    };
    hand.state(|state| state.motion.anticipate(sample, hand.config().palm_offset, unsimulated));
}

/// The palm's velocity over its ground, for a throw that lets go now.
pub fn throw_velocity(hub: &Hub, hand: &Hand) -> Velocity {
    if hub.is_between_frames() {
        anticipate(hand);
    }
    note_ground_pose(hand);
    let (sample, offset, now) = (hand.sample(), hand.config().palm_offset, hub.moment().time);
    hand.state(|state| {
        sample.into_iter().for_each(|sample| state.motion.observe(now, sample, offset, None));
        state.motion.throw_velocity(Engine::singleton().get_time_scale() as f32)
    })
}
