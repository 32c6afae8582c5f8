use super::{InteractionQuery, InteractionUse};
use crate::engine::script::{Outcome, Override, typed};
use crate::engine::setters::{OneOf, Properties, class};
use crate::prelude::*;

class! {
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
        runs_on: i64 => set_runs_on(OneOf(2, "RUNS_ON_")),

        can_activate_script: Rc<Override>,
        start_script: Rc<Override>,
    }

    constants {
        /// It acts on the target, as a door opens.
        RUNS_ON_TARGET = 0,
        /// It acts on the pawn, as an apple heals.
        RUNS_ON_INSTIGATOR = 1,
    }

    impl InteractionAbility {
        /// Return false to take the option off offer. Asked often, by the player's peer and the server.
        #[func(virtual, gd_self)]
        fn can_activate(this: Gd<Self>, query: Gd<InteractionQuery>) -> bool {
            true
        }

        /// Called on the server as acting begins. It may [code]await[/code]. To remove the target, call
        /// [method Node.queue_free].
        #[func(virtual, gd_self)]
        fn start(this: Gd<Self>, active_use: Gd<InteractionUse>) {}

        /// Called on the server if a started use ends before [method InteractionUse.finish].
        #[func(virtual, gd_self)]
        fn interrupt(this: Gd<Self>, active_use: Gd<InteractionUse>) {}
    }
}

impl Properties for InteractionAbility {
    fn label(&self) -> String {
        "InteractionAbility".into()
    }
}

impl InteractionAbility {
    pub fn acts_on_pawn(&self) -> bool {
        self.runs_on == Self::RUNS_ON_INSTIGATOR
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
}
