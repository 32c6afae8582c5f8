//! Calls a script's override of a virtual method.
//!
//! The `godot` crate's own dispatch panics when a script returns the wrong type.
#![expect(clippy::too_many_arguments, reason = "the logger's signature is Godot's")]

use std::cell::{Cell, OnceCell, RefCell};
use std::fmt::Display;
use std::mem;

use godot::classes::logger::ErrorType;
use godot::classes::{Engine, ILogger, Os, ScriptBacktrace};
use godot::meta::error::CallError;
use godot::prelude::*;

use crate::engine::{WeakGd, report};

/// How long a question that ran into a script error is not asked again. Focus asks many times a
/// second, and each time would log the error.
const REST_SECONDS: u64 = 3;

thread_local! {
    static ERRORS: Cell<u64> = const { Cell::new(0) };
    static WATCH: RefCell<Option<Gd<InteractionErrorWatch>>> = const { RefCell::new(None) };
}

/// A call that a script error cut short returns like any other. Only the log tells them apart.
#[derive(GodotClass)]
#[class(init, internal, base = Logger)]
struct InteractionErrorWatch {}

#[godot_api]
impl ILogger for InteractionErrorWatch {
    // Any thread may log, so this must not borrow the object.
    #[func(gd_self)]
    fn log_error(
        _this: Gd<Self>,
        _function: GString,
        _file: GString,
        _line: i32,
        _code: GString,
        _rationale: GString,
        _editor_notify: bool,
        error_type: i32,
        _backtraces: Array<Gd<ScriptBacktrace>>,
    ) {
        ERRORS.set(ERRORS.get() + u64::from(error_type == ErrorType::SCRIPT.ord()));
    }
}

pub fn watch_errors() {
    if !Engine::singleton().is_editor_hint() {
        let watch = InteractionErrorWatch::new_gd();
        Os::singleton().add_logger(&watch);
        WATCH.set(Some(watch));
    }
}

pub fn stop_watching_errors() {
    WATCH.take().iter().for_each(|watch| Os::singleton().remove_logger(watch));
}

/// How many script errors this thread has logged. A release export logs few.
pub fn errors() -> u64 {
    ERRORS.get()
}

pub enum Outcome<T> {
    /// There is no override, or it is already running.
    Absent,
    Failed,
    Answer(T),
}

impl<T> Outcome<T> {
    pub fn or(self, absent: T, failed: T) -> T {
        match self {
            Self::Absent => absent,
            Self::Failed => failed,
            Self::Answer(answer) => answer,
        }
    }
}

/// An answer as a `T`. Null is what a script returns when it forgets to.
pub fn typed<T: FromGodot>(answer: &Variant) -> Option<T> {
    answer.try_to_relaxed().ok().filter(|_| !answer.is_nil())
}

/// An array of `T`, typed or not, without its empty slots.
pub fn objects<T: GodotClass>(answer: &Variant) -> Option<Vec<Gd<T>>> {
    let array = answer.try_to::<AnyArray>().ok()?;
    array.iter_shared().filter(Variant::booleanize).map(|slot| slot.try_to().ok()).collect()
}

type Returned = Result<Variant, CallError>;

/// One virtual method of one object.
#[derive(Default)]
pub struct Override {
    /// Allocated once a script has been found to override the method, which few do.
    state: OnceCell<Box<RefCell<OverrideState>>>,
}

#[derive(Default)]
struct OverrideState {
    running: bool,
    reported: bool,
    /// Each subject that the override has failed on, and the physics frame when that rest ends.
    resting: Vec<(Subject, u64)>,
}

/// The hand and the target of a question. One player's bad luck must not lock out the others.
pub type Subject = [Option<InstanceId>; 2];

impl Override {
    fn state<R>(&self, change: impl FnOnce(&mut OverrideState) -> R) -> R {
        change(&mut self.state.get_or_init(Box::default).borrow_mut())
    }

    /// Calls the override, if there is one, and ignores what it returns.
    pub fn call<O>(owner: WeakGd<O>, method: &str, arguments: &[Variant]) -> Outcome<()> {
        Self::default().consult(owner, method, Subject::default(), arguments, |_| Some(()))
    }

    /// The script's answer. `default` if there is no override, and `failed` if it is no `T`.
    pub fn ask<O, T: FromGodot>(
        &self,
        owner: WeakGd<O>,
        method: &str,
        arguments: &[Variant],
        default: T,
        failed: T,
    ) -> T {
        let Some(answer) = self.invoke(owner, method, arguments) else { return default };
        self.read(owner, method, answer, typed).or(default, failed)
    }

    /// Asks a question that is answered with yes if there is no override. The error is its name.
    pub fn approves<O>(
        &self,
        owner: WeakGd<O>,
        method: &'static str,
        arguments: &[Variant],
    ) -> Result<(), &'static str> {
        self.ask(owner, method, arguments, true, false).then_some(()).ok_or(method)
    }

    /// As [`ask`](Self::ask), and a script error also fails it, for a while.
    pub fn consult<O, T>(
        &self,
        owner: WeakGd<O>,
        method: &str,
        subject: Subject,
        arguments: &[Variant],
        convert: impl FnOnce(&Variant) -> Option<T>,
    ) -> Outcome<T> {
        let (engine, errors_before) = (Engine::singleton(), errors());
        let is_resting =
            self.state.get().map(|state| state.borrow_mut()).is_some_and(|mut state| {
                state.resting.retain(|&(_, until)| engine.get_physics_frames() < until);
                state.resting.iter().any(|&(resting, _)| resting == subject)
            });
        if is_resting {
            return Outcome::Failed;
        }
        let Some(answer) = self.invoke(owner, method, arguments) else { return Outcome::Absent };
        if errors() == errors_before {
            return self.read(owner, method, answer, convert);
        }
        let rest = REST_SECONDS * engine.get_physics_ticks_per_second() as u64;
        self.state(|state| state.resting.push((subject, engine.get_physics_frames() + rest)));
        Outcome::Failed
    }

    /// An override that asks the same question again finds it absent, and so cannot recurse.
    fn invoke<O>(&self, owner: WeakGd<O>, method: &str, arguments: &[Variant]) -> Option<Returned> {
        let scripted = owner.cast::<Object>().get();
        let mut scripted =
            scripted.filter(|object| object.get_script().is_some() && object.has_method(method))?;
        if self.state(|state| mem::replace(&mut state.running, true)) {
            return None;
        }
        let answer = scripted.try_call(method, arguments);
        self.state(|state| state.running = false);
        Some(answer)
    }

    fn read<O, T>(
        &self,
        owner: WeakGd<O>,
        method: &str,
        answer: Returned,
        convert: impl FnOnce(&Variant) -> Option<T>,
    ) -> Outcome<T> {
        let problem = match answer {
            Ok(answer) => match convert(&answer) {
                Some(answer) => return Outcome::Answer(answer),
                None => format!(
                    "returned {:?}, which is not the type that it must return",
                    answer.get_type()
                ),
            },
            Err(error) => format!("could not be called: {}", error.message(false)),
        };
        self.complain(owner, method, problem);
        Outcome::Failed
    }

    /// Reports the first thing that the override does wrong.
    pub fn complain<O>(&self, owner: WeakGd<O>, method: &str, problem: impl Display) {
        if !self.state(|state| mem::replace(&mut state.reported, true)) {
            let label = owner.cast().get().map(|owner| report::object_label(&owner));
            godot_error!("{}: {method}() {problem}.", label.as_deref().unwrap_or("A freed node"));
        }
    }
}

/// Runs `action` at the end of the frame. The crate's `run_deferred_gd` panics if its node has been freed by then.
pub fn defer(mut action: impl FnMut() + 'static) {
    Callable::from_fn("deferred", move |_| action()).call_deferred(&[]);
}
