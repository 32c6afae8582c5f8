use godot::classes::{PhysicsBody3D, TranslationServer};
use godot::global::Error;
use interaction_core::net::host::Claims;
use interaction_core::net::protocol::{Action, DebugCommand, Phase, Rejection, ReleaseReason};
use interaction_core::save::is_transform;

use super::interactor::InteractorNode;
use crate::engine::convert::affine;
use crate::engine::setters::class;
use crate::engine::{argument, report};
use crate::hub::{catch_up, emit_signals, hub_of, request_debug, reset_all};
use crate::items::pawn_with;
use crate::prelude::*;
use crate::records::{Hub, TargetRef};
use crate::saving;

class! {
    /// The addon's constants, and the server's record of who holds, reserves or uses what.
    ///
    /// It is a singleton, and needs no node or autoload: call
    /// [code]InteractionSystem.is_claimed(crate)[/code] from any script.
    ///
    /// A node argument also says which [MultiplayerAPI] is meant, where a process has several.
    ///
    /// Each method says on which peer it works. One that is for the server only logs an error on a
    /// client, and does nothing.
    #[derive(GodotClass)]
    #[class(init, singleton)]
    pub struct InteractionSystem: Base<Object> {}

    constants {
        /// A use of a target, or of the item in the hand.
        ACTION_INTERACT = Action::Interact,
        /// Taking hold.
        ACTION_GRAB = Action::Grab,
        /// Letting go.
        ACTION_RELEASE = Action::Release,
        /// Putting the held item away.
        ACTION_STOW = Action::Stow,
        /// Taking an item out of the hand's inventory.
        ACTION_EQUIP = Action::Equip,
        /// Putting the held item down at a transform.
        ACTION_PLACE = Action::Place,

        /// No side, as for a camera.
        HAND_ANY = 0,
        /// The left hand.
        HAND_LEFT = 1,
        /// The right hand.
        HAND_RIGHT = 2,

        /// The player let go. No other ending throws.
        RELEASE_RELEASED = ReleaseReason::Released,
        /// Tracking was lost for too long, or the hand's peer fell silent.
        RELEASE_TRACKING_LOST = ReleaseReason::TrackingLost,
        /// The game ended the grip, or the hand or its peer went away.
        RELEASE_CANCELLED = ReleaseReason::Cancelled,
        /// The target was freed or left the tree.
        RELEASE_TARGET_INVALID = ReleaseReason::TargetInvalid,
        /// The play area was recentred.
        RELEASE_RECENTERED = ReleaseReason::Recentered,
        /// The item passed to another pawn.
        RELEASE_HANDED_OVER = ReleaseReason::HandedOver,
        /// The item was put into an [InteractionInventory].
        RELEASE_STOWED = ReleaseReason::Stowed,

        /// Accepted.
        REJECT_NONE = 0,
        /// Too soon after this hand's last accepted grab or use, or within the option's cooldown.
        REJECT_COOLDOWN = Rejection::Cooldown,
        /// The server has no such target, or nothing was aimed at or held.
        REJECT_INVALID_TARGET = Rejection::InvalidTarget,
        /// The hand is untracked, too far from its pawn, or hidden from its eyes.
        REJECT_INVALID_POSE = Rejection::InvalidPose,
        /// The hand holds or uses something else, or the request is stale.
        REJECT_HAND_BUSY = Rejection::HandBusy,
        /// Another pawn holds, reserves or uses the target, or it is stowed.
        REJECT_CLAIMED = Rejection::Claimed,
        /// The server's own search from that pose does not reach the target.
        REJECT_NOT_REACHABLE = Rejection::NotReachable,
        /// Disabled, paused, filtered out, full, wrongly set up or not on offer, or a script said no.
        REJECT_UNAVAILABLE = Rejection::Unavailable,
        /// The target is outside the view angle.
        REJECT_BAD_ANGLE = Rejection::BadAngle,
        /// The pawn is on the wrong side of the target.
        REJECT_BAD_SIDE = Rejection::BadSide,
        /// A condition of the use is not met.
        REJECT_CONDITION_FAILED = Rejection::ConditionFailed,
        /// The button was not held for long enough.
        REJECT_HOLD_TOO_SHORT = Rejection::HoldTooShort,
        /// The request was given up before it was decided.
        REJECT_CANCELLED = Rejection::Cancelled,
        /// The inventory has no such slot free, or the item would make it too heavy.
        REJECT_NO_ROOM = Rejection::NoRoom,

        /// No use is under way.
        PHASE_NONE = 0,
        /// The button is being held.
        PHASE_HOLDING = Phase::Holding,
        /// The server has yet to answer.
        PHASE_PENDING = Phase::Pending,
        /// The pawn is on its way to the target.
        PHASE_MOVING = Phase::Moving,
        /// The use is running.
        PHASE_ACTING = Phase::Acting,
        /// The use is finishing.
        PHASE_ENDING = Phase::Ending,
    }
}

#[godot_api(secondary)]
impl InteractionSystem {
    /// A sentence for the player about a [code]REJECT_[/code] reason, translated if the project
    /// has a translation for it. Empty for [constant REJECT_NONE]. Works on every peer.
    #[func]
    fn describe_rejection(&self, reason: i64) -> GString {
        let sentence = Rejection::describe(reason);
        if sentence.is_none() && reason != Self::REJECT_NONE {
            godot_error!(
                "InteractionSystem.describe_rejection(): {reason} is not one of the REJECT_ constants."
            );
        }
        let translate = |text| GString::from(&TranslationServer::singleton().translate(text));
        sentence.map(translate).unwrap_or_default()
    }

    /// Whether any component of [param target] has [param tag], or a tag below it. Works on every peer.
    #[func(gd_self)]
    fn has_tag(_this: Gd<Self>, target: Variant, tag: GString) -> bool {
        let target =
            argument::node("has_tag", &target).and_then(|node| hub_of(&node)?.target_of(node));
        target.is_some_and(|target| target.tags().has(&tag.to_string()))
    }

    /// Whether [param target] is held, reserved, used or stowed. Server only.
    #[func]
    fn is_claimed(&self, target: Variant) -> bool {
        Asked::about("is_claimed", target).is_some_and(|asked| asked.ledger(Claims::is_claimed))
    }

    /// The hands on [param target], primary first. Server only.
    #[func]
    fn find_hands(&self, target: Variant) -> Array<Gd<InteractorNode>> {
        Asked::about("find_hands", target).map(|asked| asked.hands()).unwrap_or_default()
    }

    /// The primary hand on [param target], or null. Server only.
    #[func]
    fn find_claimant(&self, target: Variant) -> Option<Gd<InteractorNode>> {
        Asked::about("find_claimant", target)?.hands().get(0)
    }

    /// The pawn that holds, reserves or uses [param target], or has it in an inventory, or null. Server only.
    #[func]
    fn find_owning_pawn(&self, target: Variant) -> Option<Gd<Node3D>> {
        let asked = Asked::about("find_owning_pawn", target)?;
        match asked.ledger(Claims::owner) {
            Some(pawn) => WeakGd::from_raw(pawn.0)?.get(),
            None if asked.ledger(Claims::is_claimed) => {
                pawn_with(&asked.hub, asked.hub.target(asked.target)?.node.cast().get()?)
            }
            None => None,
        }
    }

    /// The target that [param target] is reserved through, or null. Server only.
    #[func]
    fn find_linked_parent(&self, target: Variant) -> Option<Gd<Node3D>> {
        let asked = Asked::about("find_linked_parent", target)?;
        asked.hub.target(asked.ledger(Claims::linked_parent)?)?.node.get()
    }

    /// Every held, reserved, used or stowed target. Server only.
    #[func]
    fn get_claimed_targets(&self, any_node: Variant) -> Array<Gd<Node3D>> {
        let Some(hub) = server_hub("get_claimed_targets", &any_node) else { return Array::new() };
        let claimed: Vec<_> = hub.session(|session| {
            session.ledger().into_iter().flat_map(Claims::claimed_targets).collect()
        });
        claimed.into_iter().filter_map(|id| hub.target(id)?.node.get()).collect()
    }

    /// Keeps other pawns from [param target] for as long as [param parent] stays with its pawn.
    /// False if nobody has the parent, another has the target, or it would form a cycle. Server only.
    #[func]
    fn reserve_linked(&self, target: Variant, parent: Variant) -> bool {
        link("reserve_linked", target, parent).is_some_and(|(hub, [target, parent])| {
            hub.session(|session| session.reserve(target, parent).is_ok())
        })
    }

    /// Ends a reservation made by [method reserve_linked]. False if there was none. Server only.
    #[func]
    fn release_linked(&self, target: Variant, parent: Variant) -> bool {
        link("release_linked", target, parent).is_some_and(|(hub, [target, parent])| {
            hub.session(|session| session.unreserve(target, parent))
        })
    }

    /// Calls [method ManipulationNode.reset_manipulation] on every item, and interrupts the uses that
    /// are running. It leaves [member InteractableNode.state] and the counts of uses alone. Server only.
    #[func]
    fn reset_all(&self, any_node: Variant) {
        let Some(hub) = server_hub("reset_all", &any_node) else { return };
        reset_all(&hub);
        emit_signals(&hub);
    }

    /// Puts a ship or a lift at [param global_transform] at once, as after [method load_state]. Setting
    /// its transform would have physics sweep it there in one step, and fling what it meets.
    ///
    /// [param ground] is a [PhysicsBody3D]. What lies on it is not moved. Call it on the peer that moves
    /// the ground.
    #[func(gd_self)]
    fn teleport_ground(_this: Gd<Self>, ground: Variant, global_transform: Transform3D) {
        let body = ground.try_to::<Gd<PhysicsBody3D>>().ok().filter(|body| body.is_inside_tree());
        match body {
            None => godot_error!("teleport_ground() takes a PhysicsBody3D that is in the tree."),
            Some(_) if !is_transform(affine(global_transform).to_cols_array()) => {
                godot_error!("teleport_ground() takes a finite transform, with no scale of zero.")
            }
            Some(body) => crate::ground::teleport(body, global_transform),
        }
    }

    /// All that differs from the scene under [param root], as plain data for [JSON], [ConfigFile] or
    /// [method FileAccess.store_var]: where items are, what hands and inventories hold, states, shared
    /// values, counts, cooldowns and health, and which targets have been freed or spawned. Server only.
    ///
    /// With a pawn as [param root] it is that player's belongings. A level's save leaves out what pawns
    /// outside the level carry. In [method Node._exit_tree] it is too late: it logs an error and is empty.
    #[func(gd_self)]
    fn save_state(_this: Gd<Self>, root: Variant) -> VarDictionary {
        server_hub("save_state", &root).map(|hub| saving::save(&hub, root.to())).unwrap_or_default()
    }

    /// Makes everything under [param root] as [param data] from [method save_state] has it, for clients too.
    /// Call it in the level's [method Node._ready], or at any time after. Server only.
    ///
    /// Data that is damaged, edited or of a newer format logs one error, and changes nothing. What the
    /// level no longer has is skipped with one warning. The signals follow by the end of the frame.
    #[func(gd_self)]
    fn load_state(_this: Gd<Self>, root: Variant, data: Variant) -> Error {
        let Some(hub) = server_hub("load_state", &root) else { return Error::ERR_UNAVAILABLE };
        saving::load(&hub, root.to(), &data).map_or_else(
            |error| {
                godot_error!("InteractionSystem.load_state(): {error} Nothing was changed.");
                error.code()
            },
            |()| Error::OK,
        )
    }

    /// For debugging: asks the server for [code]&"claims"[/code], a list of who holds, reserves or uses
    /// what, or to [code]&"reset_all"[/code]. Works on every peer.
    ///
    /// [param on_answer] is called once, later, with [code]allowed: bool[/code] and
    /// [code]text: String[/code]. A client is refused unless the server has
    /// [code]interaction_system/debug/allow_remote_commands[/code] on. In a release export everyone is.
    #[func]
    fn request_debug_command(&self, any_node: Variant, command: StringName, on_answer: Callable) {
        const METHOD: &str = "request_debug_command";
        let known = [("claims", DebugCommand::Claims), ("reset_all", DebugCommand::ResetAll)];
        let Some((_, command)) = known.into_iter().find(|&(name, _)| command == name) else {
            return godot_error!(
                "InteractionSystem.{METHOD}() takes &\"claims\" or &\"reset_all\", not &\"{command}\"."
            );
        };
        if !on_answer.is_valid() {
            godot_error!("InteractionSystem.{METHOD}() needs a valid Callable for the answer.");
        } else if let Some((hub, _)) = hub_for(METHOD, &any_node) {
            request_debug(&hub, command, on_answer);
        }
    }
}

fn hub_for(method: &str, node: &Variant) -> Option<(Rc<Hub>, Gd<Node>)> {
    let Some((hub, node)) = node.try_to().ok().and_then(|node| Some((hub_of(&node)?, node))) else {
        godot_error!(
            "InteractionSystem.{method}() needs a node that is in the tree of a running game, not {node}."
        );
        return None;
    };
    catch_up(&hub);
    Some((hub, node))
}

/// The hub of `node` if that is a server's. Otherwise it reports why not.
fn server_hub(method: &str, node: &Variant) -> Option<Rc<Hub>> {
    let (hub, node) = hub_for(method, node)?;
    if !hub.is_server() {
        report::server_only(&node, &format!("InteractionSystem.{method}()"));
    }
    hub.is_server().then_some(hub)
}

/// The two ends of a reservation.
fn link(method: &str, target: Variant, parent: Variant) -> Option<(Rc<Hub>, [TargetId; 2])> {
    let hub = server_hub(method, &target)?;
    let id = |node: Variant| Some(hub.target_of(node.try_to().ok()?)?.id);
    let Some((target, parent)) = id(target).zip(id(parent)) else {
        godot_error!(
            "InteractionSystem.{method}() needs two targets: parents of a ManipulationNode or an InteractableNode."
        );
        return None;
    };
    Some((hub, [target, parent]))
}

/// A target that the server is asked about.
struct Asked {
    hub: Rc<Hub>,
    target: TargetId,
}

impl Asked {
    /// None for what nobody can have a claim on: no target, or one that is gone.
    fn about(method: &str, target: Variant) -> Option<Self> {
        let node = argument::node(method, &target).filter(|node| node.is_inside_tree())?;
        let hub = server_hub(method, &target)?;
        Some(Self { target: hub.target_of(node)?.id, hub })
    }

    fn ledger<R: Default>(&self, query: impl FnOnce(&Claims, TargetId) -> R) -> R {
        self.hub.read(|session| Some(query(session.ledger()?, self.target))).unwrap_or_default()
    }

    fn hands(&self) -> Array<Gd<InteractorNode>> {
        let Some(target) = self.hub.target(self.target) else { return Array::new() };
        InteractorNode::on_target(TargetRef { hub: &self.hub, target: &target })
    }
}
