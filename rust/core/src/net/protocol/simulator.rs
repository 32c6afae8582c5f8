//! A bad link, for developers to try their games on.

use std::collections::VecDeque;

use super::Channel;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conditions {
    /// Added to the round trip.
    pub lag: f64,
    /// Up to this much is added each way.
    pub jitter: f64,
    /// The share of packets that get lost.
    pub loss: f64,
}

/// One way of a link. Unreliable packets get lost and overtake each other. A reliable one that
/// is lost comes a round trip later, and holds up those behind it.
#[derive(Debug)]
pub struct DelayLine<T> {
    /// Earliest first.
    in_flight: VecDeque<(f64, T)>,
    last_reliable: f64,
}

impl<T> Default for DelayLine<T> {
    fn default() -> Self {
        Self { in_flight: VecDeque::new(), last_reliable: 0.0 }
    }
}

impl<T> DelayLine<T> {
    /// `dice` are two random numbers from 0 to 1.
    pub fn push(&mut self, item: T, channel: Channel, now: f64, link: Conditions, dice: [f64; 2]) {
        let (mut due, lost) = (now + link.lag / 2.0 + link.jitter * dice[0], dice[1] < link.loss);
        if channel == Channel::Reliable {
            due = (due + if lost { link.lag } else { 0.0 }).max(self.last_reliable);
            self.last_reliable = due;
        } else if lost {
            return;
        }
        let place = self.in_flight.partition_point(|&(earlier, _)| earlier <= due);
        self.in_flight.insert(place, (due, item));
    }

    pub fn pop(&mut self, now: f64) -> Option<T> {
        self.in_flight.pop_front_if(|(due, _)| *due <= now + 1e-6).map(|(_, packet)| packet)
    }
}
