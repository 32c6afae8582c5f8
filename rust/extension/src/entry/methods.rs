//! Answers the bindings' lookups of methods, also for those that this engine was built without.

use std::cell::Cell;
use std::sync::OnceLock;

use super::probe::{self, Bind, Name, Probe};

pub type LookUp = unsafe extern "C" fn(Name, Name, i64) -> Bind;

static ENGINES: OnceLock<LookUp> = OnceLock::new();

thread_local! {
    /// The engine to ask, and what to hand out for a method that it lacks.
    static ANSWERS: Cell<Option<(Probe, Bind)>> = const { Cell::new(None) };
}

pub fn in_front_of(engines: LookUp) -> LookUp {
    ENGINES.get_or_init(|| engines);
    look_up
}

/// Lets the bindings load on an engine that lacks some methods.
///
/// The addon calls none of those once [`needs`](super::needs) is content. Should it do so all the
/// same, it reaches a real method that ignores its object and arguments, and gets a default value.
pub fn answer_with(engine: Probe, load: impl FnOnce()) {
    // SAFETY: a probe shows that the interface is loaded.
    let stand_in = unsafe { probe::bind("Node", "print_orphan_nodes", 3_218_959_716) };
    ANSWERS.set(Some((engine, stand_in)));
    load();
}

unsafe extern "C" fn look_up(class: Name, method: Name, hash: i64) -> Bind {
    // SAFETY: both are `StringName`s, and the call is passed on as it came.
    unsafe {
        let pass_on = || ENGINES.wait()(class, method, hash);
        match ANSWERS.get() {
            Some((engine, stand_in)) if !engine.has_method(class, method) => {
                // A newer engine keeps a removed method for old extensions, and does not list it.
                let kept = engine.has_class_named(class).then(|| engine.quietly(pass_on));
                kept.filter(|bind| !bind.is_null()).unwrap_or(stand_in)
            }
            _ => pass_on(),
        }
    }
}
