//! A granted use, from its first step to its last.

use smallvec::{SmallVec, smallvec};

use super::{Interruption, Terms};
use crate::net::protocol::Phase;

/// What a change to an [`ActiveUse`] has set off. Each happens once at most, and `Ended` always.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Acting,
    Interrupted,
    Ended { interrupted: bool },
}

type Steps = SmallVec<[Step; 2]>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    /// Walking, with so many seconds left to arrive.
    Moving { time_left: f64, act: Act },
    /// In place, with the action running.
    Acting,
    /// Lasts a whole tick, so that every peer can show the ending.
    Ending { interrupted: bool, shown: bool },
    /// `Ended` has been reported.
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    Waiting,
    Running,
    Done,
}

#[derive(Clone, Copy, Debug)]
pub struct ActiveUse {
    pub interruption: Interruption,
    stage: Stage,
    lasted: bool,
}

impl ActiveUse {
    pub fn begin(terms: Terms, approach_timeout: f64) -> (Self, Steps) {
        let acts = !terms.approaches || terms.act_while_moving;
        let act = if acts { Act::Running } else { Act::Waiting };
        let stage = match terms.approaches {
            true => Stage::Moving { time_left: approach_timeout, act },
            false => Stage::Acting,
        };
        let steps = acts.then_some(Step::Acting).into_iter().collect();
        (Self { interruption: terms.interruption, stage, lasted: false }, steps)
    }

    pub fn phase(&self) -> Option<Phase> {
        match self.stage {
            Stage::Moving { .. } => Some(Phase::Moving),
            Stage::Acting => Some(Phase::Acting),
            Stage::Ending { .. } => Some(Phase::Ending),
            Stage::Over => None,
        }
    }

    pub fn is_under_way(&self) -> bool {
        matches!(self.stage, Stage::Moving { .. } | Stage::Acting)
    }

    /// Whether the use has outlasted the tick in which it began.
    pub fn has_lasted(&self) -> bool {
        self.lasted
    }

    /// Whether the use's action has yet to begin.
    pub fn is_waiting(&self) -> bool {
        matches!(self.stage, Stage::Moving { act: Act::Waiting, .. })
    }

    pub fn arrive(&mut self) -> Steps {
        let Stage::Moving { act, .. } = self.stage else { return Steps::new() };
        self.stage = Stage::Acting;
        match act {
            Act::Waiting => smallvec![Step::Acting],
            Act::Running => Steps::new(),
            Act::Done => self.finish(false),
        }
    }

    /// The use's action is done. An instant use has no ending to show.
    pub fn finish(&mut self, at_once: bool) -> Steps {
        match &mut self.stage {
            Stage::Moving { act: act @ Act::Running, .. } => *act = Act::Done,
            Stage::Acting => {
                self.stage = Stage::Ending { interrupted: false, shown: false };
                if at_once {
                    return self.end();
                }
            }
            _ => {}
        }
        Steps::new()
    }

    pub fn interrupt(&mut self) -> Steps {
        if !self.is_under_way() {
            return Steps::new();
        }
        self.stage = Stage::Ending { interrupted: true, shown: false };
        smallvec![Step::Interrupted]
    }

    /// Ends the use now, interrupted unless it had finished.
    pub fn end(&mut self) -> Steps {
        let mut steps = self.interrupt();
        if let Stage::Ending { interrupted, .. } = self.stage {
            self.stage = Stage::Over;
            steps.push(Step::Ended { interrupted });
        }
        steps
    }

    /// A tick is over, in which the pawn had `seconds` to walk.
    pub fn tick(&mut self, seconds: f64) -> Steps {
        self.lasted = true;
        match &mut self.stage {
            Stage::Moving { time_left, .. } if *time_left < seconds => return self.interrupt(),
            Stage::Moving { time_left, .. } => *time_left -= seconds,
            Stage::Ending { shown: true, .. } => return self.end(),
            Stage::Ending { shown, .. } => *shown = true,
            Stage::Acting | Stage::Over => {}
        }
        Steps::new()
    }
}
