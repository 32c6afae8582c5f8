//! Running other programs.

use std::io::{self, BufRead, BufReader, PipeReader};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

/// How long to wait for more output before looking whether the program has ended.
const POLL: Duration = Duration::from_millis(100);

/// Runs a program on our terminal, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| could_not_start(command))?;
    ensure!(status.success(), "{} failed ({status})", command.get_program().display());
    Ok(())
}

/// Runs a program and returns its standard output.
pub fn read(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| could_not_start(command))?;
    if !output.status.success() {
        let (program, status) = (command.get_program().display(), output.status);
        let message =
            format!("{program} failed ({status})\n{}", String::from_utf8_lossy(&output.stderr));
        bail!("{}", message.trim_end());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut(Duration),
}

impl Ending {
    pub fn check(self) -> Result<()> {
        match self {
            Self::Exited(status) if status.success() => Ok(()),
            Self::Exited(status) => bail!("it ended with {status}"),
            Self::TimedOut(limit) => bail!("it was stopped after {} s", limit.as_secs()),
        }
    }
}

/// Runs a program for at most `limit`, handing over each line of both its outputs as it comes.
pub fn watch(
    mut command: Command,
    limit: Duration,
    mut on_line: impl FnMut(String),
) -> Result<Ending> {
    let (reader, writer) = io::pipe()?;
    command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    let mut child = command.spawn().with_context(|| could_not_start(&command))?;
    // The pipe only closes once our own copies of its writing end are gone.
    drop(command);

    let lines = lines_of(reader);
    let started = Instant::now();
    let ending = loop {
        if let Some(status) = child.try_wait()? {
            break Ending::Exited(status);
        }
        if started.elapsed() > limit {
            child.kill()?;
            child.wait()?;
            break Ending::TimedOut(limit);
        }
        match lines.recv_timeout(POLL) {
            Ok(line) => on_line(line),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => thread::sleep(POLL),
        }
    };

    // A process that the program left behind may hold the pipe open for ever.
    let give_up = Instant::now() + Duration::from_secs(2);
    while let Ok(line) = lines.recv_timeout(give_up.saturating_duration_since(Instant::now())) {
        on_line(line);
    }
    Ok(ending)
}

fn lines_of(pipe: PipeReader) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(pipe)
            .split(b'\n')
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(String::from_utf8_lossy(&line).trim_end().to_owned()))
    });
    receiver
}

fn could_not_start(command: &Command) -> String {
    format!("could not start {}", command.get_program().display())
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use super::*;

    fn watch_script(script: &str, limit: Duration) -> (Ending, Vec<String>) {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        let mut lines = Vec::new();
        (watch(command, limit, |line| lines.push(line)).unwrap(), lines)
    }

    #[test]
    fn both_outputs_arrive_in_order() {
        let script = r"echo one; echo two >&2; printf 'three\r\n'; exit 3";
        let (ending, lines) = watch_script(script, Duration::from_secs(30));
        assert_eq!(lines, ["one", "two", "three"]);
        assert!(matches!(ending, Ending::Exited(status) if status.code() == Some(3)));
    }

    #[test]
    fn a_hung_program_is_stopped() {
        let limit = Duration::from_millis(200);
        assert_eq!(watch_script("exec sleep 30", limit).0, Ending::TimedOut(limit));
    }
}
