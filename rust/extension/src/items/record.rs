//! What a `ManipulationNode` keeps for the hub.

use std::cell::{Ref, RefCell};

use glam::Vec2;
use interaction_core::item::{Effects, Step, World};
use interaction_core::item::{Item, ItemState, Smoothing};
use interaction_core::math::Constraint;
use interaction_core::moment::Moment;
use interaction_core::net::host::Claims;
use interaction_core::profile::Profile;

use super::body::ItemBody;
use super::holders::Holders;
use crate::engine::script::Override;
use crate::prelude::*;
use crate::records::synced::{Property, Synced};
use crate::records::{Registration, TargetRef};
use crate::resources::SharedProfile;

/// The node's properties, as its setters last left them.
#[derive(Default)]
pub struct ManipulationConfig {
    pub profile: Option<SharedProfile>,
    pub smoothing: Smoothing,
    pub tags: PackedStringArray,
    pub broadcasts: bool,
}

#[derive(Clone, Copy, Default)]
pub struct ShownHandle {
    pub travel: f64,
    pub stick: Vec2,
}

#[derive(Default)]
pub struct NodeState {
    /// The record's own node, while that is in the tree.
    pub in_tree: Option<Gd<Node3D>>,
    /// Outlives a stay outside the tree, but not a change of parent.
    pub body: Option<Rc<ItemBody>>,
    /// What the `_changed` signals last reported.
    pub shown_handle: Option<Box<ShownHandle>>,
    pub shown_surface: Option<WeakGd<Node3D>>,
    pub shown_stowed: bool,
    /// The node tells of its moves.
    pub listens: bool,
    pub is_setup_checked: bool,
    /// The set-up had a problem when it was last looked at.
    pub is_faulty: bool,
    /// The warnings about a moving and a jointed body have had their turn.
    pub has_moved: bool,
    pub was_jointed: bool,
    /// Until the engine has shown where the game put the body.
    pub ticks_to_wait: u8,
}

pub struct ManipulationRecord {
    pub registration: Registration,
    pub holders: Holders,
    /// A home that the game has set.
    pub home: Synced<Option<Box<Pose>>>,
    pub can_begin_grip: Override,
    /// None while the item is as a new one.
    pub(super) item: RefCell<Option<Box<Item>>>,
    config: RefCell<ManipulationConfig>,
    state: RefCell<NodeState>,
}

impl ManipulationRecord {
    pub fn new(node: WeakGd<Node3D>) -> Self {
        let (holders, can_begin_grip, item, config, state) = Default::default();
        let (registration, home) =
            (Registration::of(node), Synced::new(&Property("home", || None)));
        Self { registration, holders, home, can_begin_grip, item, config, state }
    }

    pub fn is_handle(&self) -> bool {
        self.profile(|profile| profile.constraint.is_some())
    }

    /// A joystick's tilt, up to 1 long. Zero for any other item.
    pub fn stick(&self) -> Vec2 {
        let handle = self
            .profile(Profile::handle)
            .filter(|handle| handle.constraint == Constraint::Joystick);
        handle.map_or(Vec2::ZERO, |handle| {
            self.item(|item| item.heading() * handle.fraction(item.travel()) as f32)
        })
    }

    /// As the server has it.
    pub fn is_stowed(&self) -> bool {
        self.item(|item| item.record().state == ItemState::Stowed)
    }

    pub fn configure(&self, config: ManipulationConfig) {
        self.config.replace(config);
    }

    /// Drop it before a script can run.
    pub fn config(&self) -> Ref<'_, ManipulationConfig> {
        self.config.borrow()
    }

    /// `read` must not call a script.
    #[inline]
    pub fn profile<R>(&self, read: impl FnOnce(&Profile) -> R) -> R {
        let config = self.config();
        let shared = config.profile.as_ref().map(SharedProfile::read);
        read(shared.as_deref().unwrap_or(&Profile::DEFAULT))
    }

    /// Runs `action` on the node's state. It must not call into the engine.
    #[inline]
    pub fn state<R>(&self, action: impl FnOnce(&mut NodeState) -> R) -> R {
        action(&mut self.state.borrow_mut())
    }

    pub fn body(&self) -> Option<Rc<ItemBody>> {
        self.state.borrow().body.clone()
    }

    /// `read` must not call a script.
    #[inline]
    pub fn item<R>(&self, read: impl FnOnce(&Item) -> R) -> R {
        match &*self.item.borrow() {
            Some(item) => read(item),
            None => read(&Item::default()),
        }
    }

    /// For what is no transition. `change` must not call into the engine.
    #[inline]
    pub fn edit<R>(&self, change: impl FnOnce(&mut Item) -> R) -> R {
        let slot = &mut *self.item.borrow_mut();
        if let Some(item) = slot {
            return change(item);
        }
        let mut item = Item::default();
        let result = change(&mut item);
        *slot = (!item.is_as_new()).then(|| Box::new(item));
        result
    }

    /// Runs `rule` with the item and the session borrowed. The caller applies the `effects`.
    #[inline]
    pub(super) fn with_step<R>(
        &self,
        cx: TargetRef,
        world: &dyn World,
        moment: Moment,
        effects: &mut Effects,
        rule: impl FnOnce(&mut Step) -> R,
    ) -> R {
        self.edit(|item| {
            item.smoothing = self.config().smoothing;
            self.profile(|profile| {
                cx.hub.read(|session| {
                    rule(&mut Step {
                        item,
                        id: cx.target.id,
                        profile,
                        session,
                        world,
                        moment,
                        effects,
                    })
                })
            })
        })
    }

    /// Whether nothing holds, reserves, carries or drives the item. On the server.
    pub fn is_free(&self, cx: TargetRef) -> bool {
        // A use may be what docks the item.
        let is_unclaimed = |ledger: &Claims| {
            ledger.hands(cx.target.id).next().is_none()
                && ledger.linked_parent(cx.target.id).is_none()
        };
        cx.hub.read(|session| session.ledger().is_some_and(is_unclaimed))
            && self.item(|item| item.record().state.is_loose())
    }

    /// What the item is attached to.
    pub fn surface(&self) -> Option<WeakGd<Node3D>> {
        WeakGd::from_node_id(self.item(|item| Some(item.mount()?.anchor.surface))?)
    }

    /// The node has entered the tree, or with None, is leaving it. Its parent may then go at any time.
    pub fn set_in_tree(&self, node: Option<Gd<Node3D>>) {
        if let Some(own) = self.body() {
            own.body.set_present(false);
            if node.is_none() && self.item.borrow().is_some() {
                let pose = own.body.pose();
                own.change(|changes| changes.left_at = pose);
            }
            // Every node under the item is notified of this.
            if let Some(mut pulled) = own.if_changed(|changes| changes.pulled.take()).flatten() {
                pulled.set_unparented(node.is_some());
                own.change(|changes| changes.pulled = Some(pulled));
            }
        }
        self.state(|state| state.in_tree = node);
    }
}
