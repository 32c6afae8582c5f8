/// How much of something may be spent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate {
    pub per_second: f64,
    pub burst: f64,
}

/// A token bucket, which starts full.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    spent: f64,
    time: f64,
}

impl Allowance {
    pub fn left(&mut self, rate: Rate, now: f64) -> f64 {
        self.spent = (self.spent - (now - self.time) * rate.per_second).clamp(0.0, rate.burst);
        self.time = now;
        rate.burst - self.spent
    }

    /// Spends all of `amount`, or nothing.
    pub fn spend(&mut self, amount: f64, rate: Rate, now: f64) -> bool {
        let affordable = amount <= self.left(rate, now);
        if affordable {
            self.spent += amount;
        }
        affordable
    }
}
