//! Adding up the parts of a test run.

use std::fmt;

use anyhow::{Error, Result, bail, ensure};

use crate::godot::Log;
use crate::tally::Tally;

/// How many lines about its failures a part repeats under its tally.
const REPEATED_LINES: usize = 12;

pub enum Outcome {
    Ran {
        tally: Tally,
        /// What was printed about the tests that failed.
        failures: Vec<String>,
        /// What went wrong outside any test, which counts as one more failure.
        health: Result<()>,
    },
    Skipped(&'static str),
}

impl Outcome {
    pub fn new(tally: Tally, health: Result<()>) -> Self {
        Self::Ran { tally, failures: Vec::new(), health }
    }

    /// What a run of Godot comes to, with `check` as the judge of its health.
    pub fn of(log: &Log, check: fn(&Log) -> Result<()>) -> Self {
        let tally = log.tally().unwrap_or_default();
        Self::Ran { tally, failures: log.failures(), health: check(log) }
    }

    fn tally(&self) -> Tally {
        match *self {
            Self::Ran { tally, health: Ok(()), .. } => tally,
            Self::Ran { tally, .. } => Tally { failed: tally.failed + 1, ..tally },
            Self::Skipped(_) => Tally::default(),
        }
    }
}

impl From<Error> for Outcome {
    fn from(error: Error) -> Self {
        Self::new(Tally::default(), Err(error))
    }
}

#[derive(Default)]
pub struct Report {
    parts: Vec<(String, Outcome)>,
}

impl Report {
    pub fn add(&mut self, name: impl Into<String>, outcome: Outcome) {
        self.parts.push((name.into(), outcome));
    }

    pub fn check(&self, filter: Option<&str>) -> Result<()> {
        let total = self.total();
        ensure!(total.failed == 0, "tests failed");
        match filter {
            Some(text) if total.is_empty() => bail!("no test has `{text}` in its name"),
            None if total.is_empty() => bail!("no test ran"),
            _ => Ok(()),
        }
    }

    fn total(&self) -> Tally {
        let mut total = Tally::default();
        self.parts.iter().for_each(|(_, outcome)| total += outcome.tally());
        total
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut skipped = 0;
        for (name, outcome) in &self.parts {
            write!(f, "  {name:<15}")?;
            match outcome {
                Outcome::Ran { failures, health, .. } => {
                    match health {
                        Ok(()) => writeln!(f, "{}", outcome.tally())?,
                        Err(error) => writeln!(f, "{}: {error:#}", outcome.tally())?,
                    }
                    // They were printed thousands of lines ago, where a CI log may be cut off.
                    for line in failures.iter().take(REPEATED_LINES) {
                        writeln!(f, "    {line}")?;
                    }
                }
                Outcome::Skipped(why) => {
                    skipped += 1;
                    writeln!(f, "SKIPPED: {why}")?;
                }
            }
        }
        write!(f, "\n{}", self.total())?;
        if skipped > 0 {
            write!(f, ", {skipped} skipped")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use anyhow::anyhow;

    use super::*;

    const THREE: Tally = Tally { passed: 3, failed: 0 };

    fn passed(tally: Tally) -> Outcome {
        Outcome::new(tally, Ok(()))
    }

    fn report<const N: usize>(outcomes: [Outcome; N]) -> Report {
        Report { parts: outcomes.map(|outcome| ("part".to_owned(), outcome)).into() }
    }

    #[test]
    fn a_broken_run_fails_although_its_tests_passed() {
        let report = report([passed(THREE), Outcome::new(THREE, Err(anyhow!("it leaked")))]);
        assert!(report.to_string().ends_with("it leaked\n\n6 passed, 1 failed"));
        assert!(report.check(None).is_err());
    }

    #[test]
    fn a_failed_test_is_named_under_its_part() {
        let (tally, failures) = (Tally { passed: 2, failed: 1 }, vec!["FAIL  third".to_owned()]);
        let report = report([Outcome::Ran { tally, failures, health: Ok(()) }]);
        assert!(report.to_string().contains("2 passed, 1 failed\n    FAIL  third\n"));
    }

    #[test]
    fn a_skipped_suite_is_stated_and_is_no_pass() {
        let report = report([passed(THREE), Outcome::Skipped("no template")]);
        assert!(report.to_string().ends_with("no template\n\n3 passed, 0 failed, 1 skipped"));
        report.check(None).unwrap();
    }

    #[test]
    fn a_filter_must_match_somewhere() {
        let nothing = || passed(Tally::default());
        report([nothing(), passed(THREE)]).check(Some("throw")).unwrap();
        let error = report([nothing(), nothing()]).check(Some("trhow")).unwrap_err();
        assert_eq!(error.to_string(), "no test has `trhow` in its name");
    }
}
