use std::rc::Rc;

use godot::prelude::*;

use super::{InteractionQuery, InteractionUse};
use crate::engine::script::{Outcome, Override, typed};
use crate::engine::setters::{OneOf, set_checked};
use crate::engine::weak::WeakGd;

/// What an [InteractionOption] does on the server, for as long as that takes.
///
/// Extend it, override [method _start], and call [method InteractionUse.finish] when it is done.
/// With no [method _start] it lasts until the player interrupts it, if the option allows that.
///
/// It is not replicated: give every peer the same one.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct InteractionAbility {
    /// Which node is [member InteractionUse.actor]: one of the [code]RUNS_ON_[/code] constants.
    #[export(enum = (Target, Instigator))]
    #[var(set)]
    pub(super) runs_on: i64,

    can_activate_script: Rc<Override>,
    start_script: Rc<Override>,
}

#[godot_api]
impl InteractionAbility {
    /// It acts on the target, as a door opens.
    #[constant]
    const RUNS_ON_TARGET: i64 = 0;
    /// It acts on the pawn, as an apple heals.
    #[constant]
    pub const RUNS_ON_INSTIGATOR: i64 = 1;

    /// Return false to take the option off offer. Asked often, by the player's peer and the server.
    #[func(virtual, gd_self)]
    #[allow(unused_variables)]
    fn can_activate(this: Gd<Self>, query: Gd<InteractionQuery>) -> bool {
        true
    }

    /// Called on the server as acting begins. It may [code]await[/code]. To remove the target, call
    /// [method Node.queue_free].
    #[func(virtual, gd_self)]
    #[allow(unused_variables)]
    fn start(this: Gd<Self>, active_use: Gd<InteractionUse>) {}

    /// Called on the server if a started use ends before [method InteractionUse.finish].
    #[func(virtual, gd_self)]
    #[allow(unused_variables)]
    fn interrupt(this: Gd<Self>, active_use: Gd<InteractionUse>) {}

    #[func]
    fn set_runs_on(&mut self, value: i64) {
        set_checked!(self.runs_on = value, OneOf(2, "RUNS_ON_"));
    }

    pub fn is_ready(this: &Gd<Self>, query: &Gd<InteractionQuery>) -> bool {
        let script = this.bind().can_activate_script.clone();
        InteractionQuery::ask(query, (WeakGd::new(this), &script, "_can_activate"), typed)
            .or(true, false)
    }

    pub fn run(this: &Gd<Self>, mut running: Gd<InteractionUse>, interruptible: bool) {
        let (owner, script) = (WeakGd::new(this), this.bind().start_script.clone());
        let parties = running.bind().parties;
        let start = || Override::call(owner, "_start", vslice![running]);
        match parties.guard((owner, &script, "_start"), start) {
            Outcome::Absent if !interruptible => InteractionUse::finish(running.clone()),
            Outcome::Failed => InteractionUse::abandon(&running),
            Outcome::Absent | Outcome::Answer(()) => {}
        }
        running.bind_mut().lasts = true;
    }

    pub fn stop(this: &Gd<Self>, running: &Gd<InteractionUse>) {
        Override::call(WeakGd::new(this), "_interrupt", vslice![running.clone()]);
    }

    fn label(&self) -> &'static str {
        "InteractionAbility"
    }
}
