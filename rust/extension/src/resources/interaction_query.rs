use crate::engine::by_name::{ByName, InteractableNode, InteractorNode};
use crate::engine::script::{Outcome, Override};
use crate::prelude::*;

/// Who wants to use what. A script may keep this for longer than any of them exists.
#[derive(Clone, Copy, Default)]
pub struct Parties {
    pub hand: Option<WeakGd<Node3D>>,
    pub pawn: Option<WeakGd<Node3D>>,
    pub target: Option<WeakGd<Node3D>>,
    pub interactable: Option<WeakGd<Node3D>>,
}

impl Parties {
    pub fn of_target(target: WeakGd<Node3D>) -> Self {
        Self { target: Some(target), ..Self::default() }
    }

    pub fn hand(self) -> ByName<InteractorNode> {
        self.hand.and_then(WeakGd::get).into()
    }

    pub fn interactable(self) -> ByName<InteractableNode> {
        self.interactable.and_then(WeakGd::get).into()
    }

    /// Runs `call`, which calls `method` of `owner`, and fails it if it frees the target.
    pub fn guard<O: GodotClass, T>(
        self,
        (owner, script, method): (WeakGd<O>, &Override, &str),
        call: impl FnOnce() -> Outcome<T>,
    ) -> Outcome<T> {
        let is_there = || self.target.is_none_or(WeakGd::is_alive);
        if !is_there() {
            return Outcome::Failed;
        }
        let outcome = call();
        if is_there() {
            return outcome;
        }
        script.complain(owner, method, "freed its target. Call queue_free() instead of free()");
        Outcome::Failed
    }
}

/// A hand before a target: what conditions, scorers and abilities are asked about.
///
/// They are asked many times a second, where the hand is controlled and on the server. A node that
/// has been freed reads as null.
#[derive(GodotClass, Default)]
#[class(init)]
pub struct InteractionQuery {
    /// The hand.
    #[var(get, no_set)]
    interactor: PhantomVar<ByName<InteractorNode>>,

    /// The body that the hand belongs to.
    #[var(get, no_set)]
    pawn: PhantomVar<Option<Gd<Node3D>>>,

    /// The peer that controls the hand.
    #[var(no_set)]
    pub(super) peer_id: i64,

    /// What the hand wants to use.
    #[var(get, no_set)]
    target: PhantomVar<Option<Gd<Node3D>>>,

    /// The target's [InteractableNode]. Null when a scorer is asked about something that can only
    /// be taken.
    #[var(get, no_set)]
    interactable: PhantomVar<ByName<InteractableNode>>,

    /// From the hand to the target's collider, in metres.
    #[var(no_set)]
    distance: f32,

    /// Between the way that the hand points and the target, in radians.
    #[var(no_set)]
    angle: f32,

    /// The hand's [member InteractorNode.query_data].
    #[var]
    pub(super) data: Variant,

    pub(super) parties: Parties,
}

#[godot_api]
impl InteractionQuery {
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
}

impl InteractionQuery {
    pub fn create(
        parties: Parties,
        peer_id: i64,
        data: Variant,
        distance: f32,
        angle: f32,
    ) -> Gd<Self> {
        Gd::from_object(Self { parties, peer_id, data, distance, angle, ..Self::default() })
    }

    /// Puts the query to a script's `method`.
    pub fn ask<O: GodotClass, T>(
        this: &Gd<Self>,
        (owner, script, method): (WeakGd<O>, &Override, &str),
        convert: impl FnOnce(&Variant) -> Option<T>,
    ) -> Outcome<T> {
        let parties = this.bind().parties;
        let subject = [parties.hand, parties.target].map(|node| node.map(WeakGd::id));
        parties.guard((owner, script, method), || {
            script.consult(owner, method, subject, vslice![this.clone()], convert)
        })
    }
}
