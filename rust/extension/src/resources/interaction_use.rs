use std::rc::{Rc, Weak};

use godot::prelude::*;
use interaction_core::scene::HandId;

use super::{InteractionAbility, InteractionOption, InteractionQuery, Parties};
use crate::hub::Hub;
use crate::nodes::{InteractableNode, InteractorNode};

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
    interactor: PhantomVar<Option<Gd<InteractorNode>>>,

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
    interactable: PhantomVar<Option<Gd<InteractableNode>>>,

    /// What the ability runs on: the target or the pawn, as [member InteractionAbility.runs_on] says.
    #[var(get, no_set)]
    actor: PhantomVar<Option<Gd<Node3D>>>,

    /// The option that was chosen.
    #[var(no_set)]
    option: Option<Gd<InteractionOption>>,

    /// At first the hand's [member InteractorNode.query_data]. An ability is shared by all its uses,
    /// so this is the place for what it needs to remember about one.
    #[var]
    data: Variant,

    pub(super) parties: Parties,
    /// Until it is finished or interrupted.
    running: Option<(Weak<Hub>, HandId)>,
    /// Its ability has returned from `_start`, so finishing is no longer at once.
    pub(super) lasts: bool,
}

#[godot_api]
impl InteractionUse {
    /// Says that the ability is done, which ends the use. It does no harm once that has ended.
    /// Server only.
    #[func(gd_self)]
    pub fn finish(mut this: Gd<Self>) {
        if let Some((hub, hand)) = Self::stop(&mut this) {
            let at_once = !this.bind().lasts;
            hub.session(|session| session.finish_use(hand, at_once));
            hub.apply_events();
        }
    }

    /// False once it has been finished or interrupted. Ask after each [code]await[/code]. Server
    /// only.
    #[func(gd_self)]
    pub fn is_running(this: Gd<Self>) -> bool {
        let hub = this.bind().running.as_ref().and_then(|(hub, _)| hub.upgrade());
        hub.inspect(|hub| hub.catch_up()).is_some() && this.bind().running.is_some()
    }

    #[func]
    fn get_interactor(&self) -> Option<Gd<InteractorNode>> {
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
    fn get_interactable(&self) -> Option<Gd<InteractableNode>> {
        self.parties.interactable()
    }

    #[func]
    fn get_actor(&self) -> Option<Gd<Node3D>> {
        let ability = self.option.as_ref().and_then(|option| option.bind().ability.clone());
        if ability
            .is_some_and(|ability| ability.bind().runs_on == InteractionAbility::RUNS_ON_INSTIGATOR)
        {
            self.get_pawn()
        } else {
            self.get_target()
        }
    }

    pub fn begin(
        query: &InteractionQuery,
        option: Gd<InteractionOption>,
        hub: &Rc<Hub>,
        hand: HandId,
    ) -> Gd<Self> {
        Gd::from_object(Self {
            interactor: PhantomVar::default(),
            pawn: PhantomVar::default(),
            peer_id: query.peer_id,
            target: PhantomVar::default(),
            interactable: PhantomVar::default(),
            actor: PhantomVar::default(),
            option: Some(option),
            data: query.data.clone(),
            parties: query.parties,
            running: Some((Rc::downgrade(hub), hand)),
            lasts: false,
        })
    }

    /// Interrupts it, because its ability will never finish it.
    pub fn abandon(this: &Gd<Self>) {
        let running = this.bind().running.clone();
        if let Some((hub, hand)) = running.and_then(|(hub, hand)| Some((hub.upgrade()?, hand))) {
            hub.session(|session| session.cancel_use(hand));
        }
    }

    /// The hub has interrupted it. False if it had finished.
    pub fn close(&mut self) -> bool {
        self.running.take().is_some()
    }

    fn stop(this: &mut Gd<Self>) -> Option<(Rc<Hub>, HandId)> {
        let (hub, hand) =
            Self::is_running(this.clone()).then(|| this.bind_mut().running.take())??;
        Some((hub.upgrade()?, hand))
    }
}
