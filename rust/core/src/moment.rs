//! The time at which something is placed.

/// A time on the session's clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub time: f64,
    /// A drawn frame, not a physics tick.
    pub drawn: bool,
}

impl Moment {
    /// For asking where hands are as last known, with no interpolation of any kind.
    pub const LATEST: Self = Self::tick(f64::INFINITY);

    pub const fn tick(time: f64) -> Self {
        Self { time, drawn: false }
    }
}
