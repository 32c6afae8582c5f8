//! Counts of tests, and the lines that state them.

use std::fmt;
use std::ops::AddAssign;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub passed: u32,
    pub failed: u32,
}

impl Tally {
    /// Reads `3 passed, 1 failed`, which closes a run in Godot.
    pub fn from_closing_line(line: &str) -> Option<Self> {
        let (passed, failed) = line.strip_suffix(" failed")?.split_once(" passed, ")?;
        Some(Self { passed: passed.parse().ok()?, failed: failed.parse().ok()? })
    }

    /// Reads `test result: ok. 3 passed; 0 failed; …`, which closes each of Cargo's test programs.
    pub fn from_cargo_line(line: &str) -> Option<Self> {
        let (_, counts) = line.strip_prefix("test result: ")?.split_once(". ")?;
        let (passed, rest) = counts.split_once(" passed; ")?;
        let (failed, _) = rest.split_once(" failed")?;
        Some(Self { passed: passed.parse().ok()?, failed: failed.parse().ok()? })
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.passed += other.passed;
        self.failed += other.failed;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} passed, {} failed", self.passed, self.failed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TALLY: Tally = Tally { passed: 12, failed: 1 };

    #[test]
    fn a_closing_line_stands_alone() {
        assert_eq!(Tally::from_closing_line("12 passed, 1 failed"), Some(TALLY));
        assert_eq!(Tally::from_closing_line("client: 12 passed, 1 failed"), None);
    }

    #[test]
    fn cargo_results_are_read() {
        let line = "test result: FAILED. 12 passed; 1 failed; 0 ignored; finished in 0.01s";
        assert_eq!(Tally::from_cargo_line(line), Some(TALLY));
    }
}
