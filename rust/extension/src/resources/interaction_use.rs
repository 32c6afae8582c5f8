use super::{InteractionQuery, Parties};
use crate::engine::by_name::{ByName, InteractableNode, InteractionOption, InteractorNode};
use crate::prelude::*;

/// What a running use asks of its hub.
pub enum UseCommand {
    /// Take in what scripts have done, which may end the use.
    CatchUp,
    Finish {
        at_once: bool,
    },
    Interrupt,
}

/// Carries out a command, and says whether there still is a hub to do so.
pub type UseControl = Rc<dyn Fn(UseCommand) -> bool>;

/// One use that is running on the server, as its [InteractionAbility] sees it.
///
/// A node that has been freed reads as null.
///
/// Clients never have one, so all of its members are for the server.
#[derive(GodotClass)]
#[class(no_init)]
pub struct InteractionUse {
    /// The hand.
    #[var(get, no_set)]
    interactor: PhantomVar<ByName<InteractorNode>>,

    /// The body that the hand belongs to.
    #[var(get, no_set)]
    pawn: PhantomVar<Option<Gd<Node3D>>>,

    /// The peer that controls the hand.
    #[var(no_set)]
    peer_id: i64,

    /// What is being used.
    #[var(get, no_set)]
    target: PhantomVar<Option<Gd<Node3D>>>,

    /// The target's [InteractableNode].
    #[var(get, no_set)]
    interactable: PhantomVar<ByName<InteractableNode>>,

    /// What the ability runs on: the target or the pawn, as [member InteractionAbility.runs_on] says.
    #[var(get, no_set)]
    actor: PhantomVar<Option<Gd<Node3D>>>,

    /// The option that was chosen.
    #[var(no_set)]
    option: ByName<InteractionOption>,

    /// At first the hand's [member InteractorNode.query_data]. An ability is shared by all its uses,
    /// so this is the place for what it needs to remember about one.
    #[var]
    data: Variant,

    pub(super) parties: Parties,
    /// Until it is finished or interrupted.
    running: Option<UseControl>,
    acts_on_pawn: bool,
    /// Its ability has returned from `_start`, so finishing is no longer at once.
    pub(super) lasts: bool,
}

#[godot_api]
impl InteractionUse {
    /// Says that the ability is done, which ends the use. It does no harm once that has ended.
    /// Server only.
    #[func(gd_self)]
    pub fn finish(mut this: Gd<Self>) {
        let control =
            Self::is_running(this.clone()).then(|| this.bind_mut().running.take()).flatten();
        let at_once = !this.bind().lasts;
        control.inspect(|control| _ = control(UseCommand::Finish { at_once }));
    }

    /// False once it has been finished or interrupted. Ask after each [code]await[/code]. Server
    /// only.
    #[func(gd_self)]
    pub fn is_running(this: Gd<Self>) -> bool {
        let control = this.bind().running.clone();
        control.is_some_and(|control| control(UseCommand::CatchUp)) && this.bind().running.is_some()
    }

    #[func]
    fn get_interactor(&self) -> ByName<InteractorNode> {
        self.parties.hand()
    }

    #[func]
    fn get_pawn(&self) -> Option<Gd<Node3D>> {
        self.parties.pawn?.get()
    }

    #[func]
    fn get_target(&self) -> Option<Gd<Node3D>> {
        self.parties.target?.get()
    }

    #[func]
    fn get_interactable(&self) -> ByName<InteractableNode> {
        self.parties.interactable()
    }

    #[func]
    fn get_actor(&self) -> Option<Gd<Node3D>> {
        if self.acts_on_pawn { self.get_pawn() } else { self.get_target() }
    }

    pub fn begin(
        query: &InteractionQuery,
        option: Gd<Resource>,
        acts_on_pawn: bool,
        control: UseControl,
    ) -> Gd<Self> {
        Gd::from_object(Self {
            interactor: PhantomVar::default(),
            pawn: PhantomVar::default(),
            peer_id: query.peer_id,
            target: PhantomVar::default(),
            interactable: PhantomVar::default(),
            actor: PhantomVar::default(),
            option: Some(option).into(),
            data: query.data.clone(),
            parties: query.parties,
            running: Some(control),
            acts_on_pawn,
            lasts: false,
        })
    }

    /// Interrupts it, because its ability will never finish it.
    pub fn abandon(this: &Gd<Self>) {
        let running = this.bind().running.clone();
        running.inspect(|control| _ = control(UseCommand::Interrupt));
    }

    /// The hub has interrupted it. False if it had finished.
    pub fn close(&mut self) -> bool {
        self.running.take().is_some()
    }
}
