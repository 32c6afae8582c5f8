#![allow(missing_docs, reason = "hidden from the promised API")]

use std::collections::VecDeque;

use glam::Vec3;

/// A value that can be shown between two samples.
pub trait Lerp: Copy {
    fn lerp(self, other: Self, fraction: f32) -> Self;
}

impl Lerp for Vec3 {
    fn lerp(self, other: Self, fraction: f32) -> Self {
        self + (other - self) * fraction
    }
}

/// A gap longer than this is a rest, not a run of lost packets.
pub const LONGEST_GAP: f64 = 0.25;

/// The recent time-stamped samples of something that another peer moves.
#[derive(Clone, Debug)]
pub struct Track<T> {
    samples: VecDeque<(f64, T)>,
    /// Samples from before this time belong to a motion that has ended.
    floor: f64,
    /// Playback never shows a time before this one.
    earliest_shown: f64,
}

impl<T> Default for Track<T> {
    fn default() -> Self {
        Self { samples: VecDeque::new(), floor: 0.0, earliest_shown: 0.0 }
    }
}

impl<T: Lerp> Track<T> {
    /// One less than its buffer holds, as a sample is added before the oldest is dropped.
    const CAPACITY: usize = 31;
    /// How long before its first sample a motion is taken to have started.
    const LEAD_IN: f64 = 1.0 / 30.0;

    /// Adds a sample. They may come in any order.
    pub fn record(&mut self, time: f64, value: T) {
        if time < self.floor {
            return;
        }
        let is_newest = self.samples.back().is_none_or(|&(last, _)| last < time);
        let index = if is_newest {
            self.samples.len()
        } else {
            self.samples.partition_point(|&(earlier, _)| earlier < time)
        };
        match self.samples.get_mut(index) {
            None => self.samples.push_back((time, value)),
            Some(sample) if sample.0 == time => sample.1 = value,
            _ => self.samples.insert(index, (time, value)),
        }
        if self.samples.len() > Self::CAPACITY {
            self.samples.pop_front();
        }
    }

    /// Forgets everything before `time`, including samples that are still on their way.
    pub fn restart(&mut self, time: f64) {
        self.floor = time;
        self.samples.retain(|&(sampled, _)| sampled >= time);
    }

    /// When the current motion began.
    pub fn start(&self) -> f64 {
        self.floor
    }

    /// Makes playback jump to `time` and wait there for the playhead.
    pub fn skip_to(&mut self, time: f64) {
        self.earliest_shown = time;
    }

    /// The value at `time`. It stands still before the first sample and after the last.
    pub fn at(&self, time: f64) -> Option<T> {
        let time = time.max(self.earliest_shown);
        // Playback is near the newest sample, and a binary search would touch cold memory.
        let previous = self.samples.iter().rposition(|&(sampled, _)| sampled <= time);
        let next = previous.map_or(0, |index| index + 1);
        let &(start, from) = self.samples.get(next.saturating_sub(1))?;
        let Some(&(end, to)) = self.samples.get(next).filter(|_| next > 0) else {
            return Some(from);
        };
        let start = if end - start > LONGEST_GAP { end - Self::LEAD_IN } else { start };
        Some(from.lerp(to, ((time - start) / (end - start)).max(0.0) as f32))
    }

    /// The time of what [`at`](Self::at) shows, which is an earlier one while it stands still for
    /// lack of samples.
    pub fn shown_time(&self, time: f64) -> Option<f64> {
        let (time, newest) = (time.max(self.earliest_shown), self.samples.back()?.0);
        let has_begun = self.samples.iter().rev().any(|&(sampled, _)| sampled <= time);
        Some(if has_begun { time.min(newest) } else { self.samples.front()?.0 })
    }

    /// Whether there is motion left to play after `time`.
    pub fn continues_after(&self, time: f64) -> bool {
        self.samples.back().is_some_and(|&(last, _)| last > time)
    }
}

/// Relates another peer's clock to ours, latency included and jitter smoothed out.
#[derive(Clone, Copy, Debug, Default)]
pub struct RemoteClock {
    /// Our time when a message arrives, less their time when they sent it.
    offset: Option<f64>,
}

impl RemoteClock {
    const SMOOTHING: f64 = 0.05;
    /// A larger change is a stall or a restart, and is followed at once.
    const JUMP: f64 = 0.5;

    pub fn observe(&mut self, theirs: f64, ours: f64) {
        let seen = ours - theirs;
        let near = self.offset.filter(|offset| (seen - offset).abs() < Self::JUMP);
        self.offset = Some(near.map_or(seen, |offset| offset + (seen - offset) * Self::SMOOTHING));
    }

    pub fn to_ours(self, theirs: f64) -> f64 {
        theirs + self.offset.unwrap_or_default()
    }

    pub fn to_theirs(self, ours: f64) -> f64 {
        ours - self.offset.unwrap_or_default()
    }
}
