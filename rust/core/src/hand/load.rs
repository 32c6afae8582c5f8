//! How hard a hand is working, smoothed, and when that is worth telling.

/// The time in which the smoothed load follows most of a change.
const SMOOTHING: f64 = 0.25;
/// A change of at least so much is told after at least so long.
const NEWS: [(f32, f64); 2] = [(0.15, 0.15), (0.03, 0.5)];

#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    smoothed: f32,
    noted_at: f64,
    told: f32,
    told_at: f64,
}

impl Load {
    /// Takes in this tick's load. Returns the one to tell, if it is time.
    pub fn note(&mut self, load: f32, now: f64) -> Option<f32> {
        let seconds = (now - std::mem::replace(&mut self.noted_at, now)).min(SMOOTHING / 10.0);
        self.smoothed += (load - self.smoothed) * (seconds / SMOOTHING) as f32;
        let (change, waited) = ((self.smoothed - self.told).abs(), now - self.told_at);
        NEWS.iter().any(|&(least, wait)| change >= least && waited >= wait).then(|| {
            (self.told, self.told_at) = (self.smoothed, now);
            self.told
        })
    }
}
