//! What a run of Godot printed, and what that means. Godot exits with 0 after script errors, Rust
//! panics and leaks, so its exit code alone proves little.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::process::{self, Ending};
use crate::tally::Tally;

pub struct Log {
    lines: Vec<String>,
    ending: Ending,
}

impl Log {
    /// Runs Godot silently.
    pub fn capture(command: Command, limit: Duration) -> Result<Self> {
        Self::record(command, limit, |_| {})
    }

    /// Runs Godot, and prints each of its lines after `prefix`.
    pub fn follow(command: Command, limit: Duration, prefix: &str) -> Result<Self> {
        Self::record(command, limit, |line| println!("{prefix}{line}"))
    }

    /// As [`follow`](Self::follow), without the engine's errors and warnings.
    ///
    /// Tests provoke hundreds on purpose, and the runner quotes the others with the test that failed.
    pub fn follow_tests(command: Command, limit: Duration, prefix: &str) -> Result<Self> {
        Self::record(command, limit, |line| {
            if !is_engine_report(line) {
                println!("{prefix}{line}");
            }
        })
    }

    fn record(command: Command, limit: Duration, show: impl Fn(&str)) -> Result<Self> {
        let mut lines = Vec::new();
        let ending = process::watch(command, limit, |line| {
            let line = without_colors(&line);
            if !line.is_empty() && !is_progress(&line) {
                show(&line);
                lines.push(line);
            }
        })?;
        Ok(Self { lines, ending })
    }

    /// Leaves out the lines that mention any of `texts`.
    pub fn without(mut self, texts: &[&str]) -> Self {
        self.lines.retain(|line| !texts.iter().any(|text| line.contains(text)));
        self
    }

    pub fn print(&self) {
        self.lines.iter().for_each(|line| println!("{line}"));
    }

    pub fn print_ending(&self) {
        const LINES: usize = 40;
        self.lines[self.lines.len().saturating_sub(LINES)..]
            .iter()
            .for_each(|line| println!("{line}"));
    }

    /// Prints each error with the indented lines that say where it happened.
    pub fn print_errors(&self) {
        let entries = self.lines.chunk_by(|_, next| next.starts_with(char::is_whitespace));
        entries.filter(|entry| is_error(&entry[0])).flatten().for_each(|line| println!("{line}"));
    }

    /// Each failed test or check, with the lines that say what went wrong. The tours indent their
    /// checks by two spaces, and the test runner its reasons by more.
    pub fn failures(&self) -> Vec<String> {
        let entries = self.lines.chunk_by(|_, next| next.starts_with("    "));
        let failed = entries.filter(|entry| entry[0].trim_start().starts_with("FAIL "));
        failed.flatten().cloned().collect()
    }

    /// The counts of the closing line.
    pub fn tally(&self) -> Option<Tally> {
        self.lines.iter().rev().find_map(|line| Tally::from_closing_line(line))
    }

    pub fn mentions(&self, text: &str) -> bool {
        self.lines.iter().any(|line| line.contains(text))
    }

    pub fn errors(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(String::as_str).filter(|line| is_error(line))
    }

    /// Godot may give up with its own exit code of 1, as long as it ends by itself.
    pub fn check_no_crash(&self) -> Result<()> {
        self.forbid(is_crash, "it crashed")?;
        match self.ending {
            Ending::Exited(status) if status.code() == Some(1) => Ok(()),
            ending => ending.check(),
        }
    }

    pub fn check_no_panic(&self) -> Result<()> {
        self.forbid(is_panic, "Rust panicked")
    }

    pub fn check_ending(&self) -> Result<()> {
        self.ending.check()
    }

    pub fn check_no_errors(&self) -> Result<()> {
        self.forbid(is_error, "it logged an error")
    }

    /// Checks for what a test runner cannot notice itself. Failed tests are left to the tally.
    pub fn check_test_run(&self) -> Result<()> {
        self.forbid(is_crash, "it crashed")?;
        self.check_no_panic()?;
        self.forbid(is_leak, "it leaked")?;
        // A runner exits with a failure code when a test failed, and when it found none.
        let explains_code = self.tally().is_some_and(|t| t.failed > 0 || t.is_empty());
        let has_code = matches!(self.ending, Ending::Exited(status) if status.code().is_some());
        if !(has_code && explains_code) {
            self.check_ending()?;
        }
        self.tally().map(drop).context("it ended without a line `N passed, N failed`")
    }

    /// Checks a run in which nothing at all should go wrong.
    pub fn check_flawless_run(&self) -> Result<()> {
        self.check_test_run()?;
        self.check_no_errors()?;
        ensure!(self.tally() != Some(Tally::default()), "it checked nothing");
        Ok(())
    }

    /// As [`check_flawless_run`](Self::check_flawless_run), and no check may have failed.
    pub fn check_success(&self) -> Result<()> {
        self.check_flawless_run()?;
        ensure!(self.tally().is_some_and(|tally| tally.failed == 0), "a check failed");
        Ok(())
    }

    fn forbid(&self, is_bad: fn(&str) -> bool, what: &str) -> Result<()> {
        match self.lines.iter().find(|line| is_bad(line)) {
            Some(line) => bail!("{what}: {line}"),
            None => Ok(()),
        }
    }
}

/// The editor reports each step of its start and of an import, as in `[  16% ] Loading docks...`.
fn is_progress(line: &str) -> bool {
    line.starts_with("[ DONE ]") || (line.starts_with('[') && line.get(5..8) == Some("% ]"))
}

fn is_error(line: &str) -> bool {
    ["ERROR:", "SCRIPT ERROR:", "SHADER ERROR:"].iter().any(|label| line.starts_with(label))
}

/// An error or a warning, or a line that says where one happened.
fn is_engine_report(line: &str) -> bool {
    let indented = line.strip_prefix(' ').map(str::trim_start).unwrap_or_default();
    let is_place =
        ["at: ", "GDScript backtrace", "["].iter().any(|start| indented.starts_with(start));
    is_error(line) || line.starts_with("WARNING:") || is_place
}

fn is_crash(line: &str) -> bool {
    line.contains("Program crashed")
}

fn is_panic(line: &str) -> bool {
    line.contains("[panic") || (line.starts_with("thread '") && line.contains("panicked at"))
}

fn is_leak(line: &str) -> bool {
    let is_report = is_error(line) || line.starts_with("WARNING:");
    let signs = ["leaked at exit", "was leaked", "were leaked", "in use at exit", "exist at exit"];
    is_report && signs.iter().any(|sign| line.contains(sign))
}

/// The editor colors its output even when that goes to a pipe.
fn without_colors(line: &str) -> String {
    let mut pieces = line.split("\x1b[");
    let start = pieces.next().unwrap_or_default();
    let rest = pieces.map(|piece| piece.split_once('m').map_or(piece, |(_, text)| text));
    [start].into_iter().chain(rest).collect()
}

#[cfg(test)]
mod tests {
    use std::process::ExitStatus;

    use super::*;

    fn exit_code(code: u8) -> Ending {
        #[cfg(unix)]
        let status = std::os::unix::process::ExitStatusExt::from_raw(i32::from(code) << 8);
        #[cfg(windows)]
        let status = std::os::windows::process::ExitStatusExt::from_raw(u32::from(code));
        Ending::Exited(status)
    }

    fn log(text: &str, ending: Ending) -> Log {
        Log { lines: text.lines().map(without_colors).collect(), ending }
    }

    #[test]
    fn the_runners_own_lines_are_told_from_the_engines() {
        let engine = ["ERROR: Oops", "   at: connect (object.cpp:1)", "       [0] _ready (a.gd:1)"];
        let runner =
            ["FAIL  focus: it_works", "        Unexpected error: Oops", "1 passed, 1 failed"];
        assert_eq!(
            [engine, runner].map(|lines| lines.map(is_engine_report)),
            [[true; 3], [false; 3]]
        );
    }

    #[test]
    fn failures_keep_their_reasons() {
        let failures = ["FAIL  a test", "        x: 1, expected 2", "  FAIL  a step of a tour"];
        let text = format!("ok first\n{}\n  ok    last\nERROR: Oops", failures.join("\n"));
        assert_eq!(log(&text, exit_code(1)).failures(), failures);
    }

    fn complaint(text: &str, ending: Ending) -> String {
        log(text, ending).check_test_run().unwrap_err().to_string()
    }

    #[test]
    fn expected_errors_and_alarming_test_names_are_no_fault() {
        let text = "ERROR: speed is NaN\nok nothing was leaked, no panic\n2 passed, 0 failed";
        let log = log(text, Ending::Exited(ExitStatus::default()));
        log.check_test_run().unwrap();
        assert_eq!(log.tally(), Some(Tally { passed: 2, failed: 0 }));
        assert!(log.check_flawless_run().is_err());
    }

    #[test]
    fn crashes_panics_and_leaks_spoil_a_passing_run() {
        for (line, expected) in [
            ("handle_crash: Program crashed with signal 11", "it crashed"),
            ("ERROR: [panic src/hub.rs:10]  already bound", "Rust panicked"),
            ("thread '<unnamed>' (7) panicked at src/hub.rs:10:5:", "Rust panicked"),
            ("WARNING: ObjectDB instances leaked at exit (run with --verbose).", "it leaked"),
            ("\x1b[1;31mERROR:\x1b[0;91m 1 resources still in use at exit", "it leaked"),
            ("WARNING: 2 RIDs of type \"CanvasItem\" were leaked.", "it leaked"),
        ] {
            let complaint = complaint(&format!("2 passed, 0 failed\n{line}"), exit_code(0));
            assert!(complaint.starts_with(expected), "{complaint}");
        }
    }

    #[test]
    fn a_run_must_close_and_end_in_time() {
        assert!(complaint("ok first", exit_code(0)).contains("without a line"));
        let late = Ending::TimedOut(Duration::from_secs(9));
        assert_eq!(complaint("1 passed, 1 failed", late), "it was stopped after 9 s");
    }

    #[test]
    fn a_failure_code_needs_a_reason_in_the_closing_line() {
        assert!(complaint("2 passed, 0 failed", exit_code(1)).starts_with("it ended with"));
        log("1 passed, 1 failed", exit_code(1)).check_test_run().unwrap();
        log("0 passed, 0 failed", exit_code(1)).check_test_run().unwrap();
    }
}
