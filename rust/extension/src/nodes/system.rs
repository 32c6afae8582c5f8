use std::rc::Rc;

use godot::classes::TranslationServer;
use godot::prelude::*;
use interaction_core::net::host::Claims;
use interaction_core::net::protocol::{Action, DebugCommand, Phase, Rejection, ReleaseReason};
use interaction_core::scene::TargetId;

use super::argument;
use super::interactor::InteractorNode;
use crate::engine::report;
use crate::engine::weak::WeakGd;
use crate::hub::Hub;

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
pub struct InteractionSystem {
    base: Base<Object>,
}

#[godot_api]
impl InteractionSystem {
    /// A use of a target, or of the item in the hand.
    #[constant]
    const ACTION_INTERACT: i64 = Action::Interact as i64;
    /// Taking hold.
    #[constant]
    const ACTION_GRAB: i64 = Action::Grab as i64;
    /// Letting go.
    #[constant]
    const ACTION_RELEASE: i64 = Action::Release as i64;

    /// No side, as for a camera.
    #[constant]
    const HAND_ANY: i64 = 0;
    /// The left hand.
    #[constant]
    const HAND_LEFT: i64 = 1;
    /// The right hand.
    #[constant]
    const HAND_RIGHT: i64 = 2;

    /// The player let go. No other ending throws.
    #[constant]
    const RELEASE_RELEASED: i64 = ReleaseReason::Released as i64;
    /// Tracking was lost for too long, or the hand's peer fell silent.
    #[constant]
    const RELEASE_TRACKING_LOST: i64 = ReleaseReason::TrackingLost as i64;
    /// The game ended the grip, or the hand or its peer went away.
    #[constant]
    const RELEASE_CANCELLED: i64 = ReleaseReason::Cancelled as i64;
    /// The target was freed or left the tree.
    #[constant]
    const RELEASE_TARGET_INVALID: i64 = ReleaseReason::TargetInvalid as i64;
    /// The play area was recentred.
    #[constant]
    const RELEASE_RECENTERED: i64 = ReleaseReason::Recentered as i64;
    /// The item passed to another pawn.
    #[constant]
    const RELEASE_HANDED_OVER: i64 = ReleaseReason::HandedOver as i64;

    /// Accepted.
    #[constant]
    const REJECT_NONE: i64 = 0;
    /// Too soon after this hand's last accepted grab or use, or within the option's cooldown.
    #[constant]
    const REJECT_COOLDOWN: i64 = Rejection::Cooldown as i64;
    /// The server has no such target, or nothing was aimed at or held.
    #[constant]
    const REJECT_INVALID_TARGET: i64 = Rejection::InvalidTarget as i64;
    /// The hand is untracked, too far from its pawn, or hidden from its eyes.
    #[constant]
    const REJECT_INVALID_POSE: i64 = Rejection::InvalidPose as i64;
    /// The hand holds or uses something else, or the request is stale.
    #[constant]
    const REJECT_HAND_BUSY: i64 = Rejection::HandBusy as i64;
    /// Another pawn holds, reserves or uses the target.
    #[constant]
    const REJECT_CLAIMED: i64 = Rejection::Claimed as i64;
    /// The server's own search from that pose does not reach the target.
    #[constant]
    const REJECT_NOT_REACHABLE: i64 = Rejection::NotReachable as i64;
    /// Disabled, paused, filtered out, full, wrongly set up or not on offer, or a script said no.
    #[constant]
    const REJECT_UNAVAILABLE: i64 = Rejection::Unavailable as i64;
    /// The target is outside the view angle.
    #[constant]
    const REJECT_BAD_ANGLE: i64 = Rejection::BadAngle as i64;
    /// The pawn is on the wrong side of the target.
    #[constant]
    const REJECT_BAD_SIDE: i64 = Rejection::BadSide as i64;
    /// A condition of the use is not met.
    #[constant]
    const REJECT_CONDITION_FAILED: i64 = Rejection::ConditionFailed as i64;
    /// The button was not held for long enough.
    #[constant]
    const REJECT_HOLD_TOO_SHORT: i64 = Rejection::HoldTooShort as i64;
    /// The request was given up before it was decided.
    #[constant]
    const REJECT_CANCELLED: i64 = Rejection::Cancelled as i64;

    /// No use is under way.
    #[constant]
    const PHASE_NONE: i64 = 0;
    /// The button is being held.
    #[constant]
    const PHASE_HOLDING: i64 = Phase::Holding as i64;
    /// The server has yet to answer.
    #[constant]
    const PHASE_PENDING: i64 = Phase::Pending as i64;
    /// The pawn is on its way to the target.
    #[constant]
    const PHASE_MOVING: i64 = Phase::Moving as i64;
    /// The use is running.
    #[constant]
    const PHASE_ACTING: i64 = Phase::Acting as i64;
    /// The use is finishing.
    #[constant]
    const PHASE_ENDING: i64 = Phase::Ending as i64;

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
        sentence
            .map(|text| GString::from(&TranslationServer::singleton().translate(text)))
            .unwrap_or_default()
    }

    /// Whether any component of [param target] has [param tag], or a tag below it. Works on every peer.
    #[func(gd_self)]
    fn has_tag(_this: Gd<Self>, target: Variant, tag: GString) -> bool {
        let target =
            argument::node("has_tag", &target).and_then(|node| Hub::of(&node)?.target_of(node));
        target.is_some_and(|target| target.tags().has(&tag.to_string()))
    }

    /// Whether [param target] is held, reserved or used. Server only.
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

    /// The pawn that holds, reserves or uses [param target], or null. Server only.
    #[func]
    fn find_owning_pawn(&self, target: Variant) -> Option<Gd<Node3D>> {
        let pawn = Asked::about("find_owning_pawn", target)?.ledger(Claims::owner)?;
        WeakGd::from_id(InstanceId::try_from_i64(pawn.0)?).get()
    }

    /// The target that [param target] is reserved through, or null. Server only.
    #[func]
    fn find_linked_parent(&self, target: Variant) -> Option<Gd<Node3D>> {
        let asked = Asked::about("find_linked_parent", target)?;
        asked.hub.target(asked.ledger(Claims::linked_parent)?)?.node.get()
    }

    /// Every held, reserved or used target. Server only.
    #[func]
    fn get_claimed_targets(&self, any_node: Variant) -> Array<Gd<Node3D>> {
        let Some(hub) = server_hub("get_claimed_targets", &any_node) else {
            return Array::new();
        };
        let claimed: Vec<_> = hub.session(|session| {
            session.ledger().into_iter().flat_map(Claims::claimed_targets).collect()
        });
        claimed.into_iter().filter_map(|id| hub.target(id)?.node.get()).collect()
    }

    /// Keeps other pawns from [param target] for as long as [param parent] stays with its pawn.
    /// False if nobody has the parent, another has the target, or it would form a cycle. Server only.
    #[func]
    fn reserve_linked(&self, target: Variant, parent: Variant) -> bool {
        Asked::about_link("reserve_linked", target, parent).is_some_and(
            |(Asked { hub, target }, parent)| {
                hub.session(|session| session.reserve(target, parent).is_ok())
            },
        )
    }

    /// Ends a reservation made by [method reserve_linked]. False if there was none. Server only.
    #[func]
    fn release_linked(&self, target: Variant, parent: Variant) -> bool {
        Asked::about_link("release_linked", target, parent).is_some_and(
            |(Asked { hub, target }, parent)| {
                hub.session(|session| session.unreserve(target, parent))
            },
        )
    }

    /// Calls [method ManipulationNode.reset_manipulation] on every item, and interrupts the uses that
    /// are running. It leaves [member InteractableNode.state] and the counts of uses alone. Server only.
    #[func]
    fn reset_all(&self, any_node: Variant) {
        let Some(hub) = server_hub("reset_all", &any_node) else { return };
        hub.reset_all();
        hub.tell();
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
        } else if let Some((hub, _)) = hub_of(METHOD, &any_node) {
            hub.request_debug(command, on_answer);
        }
    }
}

fn hub_of(method: &str, node: &Variant) -> Option<(Rc<Hub>, Gd<Node>)> {
    let Some((hub, node)) = node.try_to().ok().and_then(|node| Some((Hub::of(&node)?, node)))
    else {
        godot_error!(
            "InteractionSystem.{method}() needs a node that is in the tree of a running game, not {node}."
        );
        return None;
    };
    hub.catch_up();
    Some((hub, node))
}

/// The hub of `node` if that is a server's. Otherwise it reports why not.
fn server_hub(method: &str, node: &Variant) -> Option<Rc<Hub>> {
    let (hub, node) = hub_of(method, node)?;
    if !hub.is_server() {
        report::server_only(&node, &format!("InteractionSystem.{method}()"));
    }
    hub.is_server().then_some(hub)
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
        let target = hub.target_of(node)?.id;
        Some(Self { hub, target })
    }

    fn about_link(method: &str, target: Variant, parent: Variant) -> Option<(Self, TargetId)> {
        let hub = server_hub(method, &target)?;
        let id = |node: Variant| Some(hub.target_of(node.try_to().ok()?)?.id);
        let Some((target, parent)) = id(target).zip(id(parent)) else {
            godot_error!(
                "InteractionSystem.{method}() needs two targets: parents of a ManipulationNode or an InteractableNode."
            );
            return None;
        };
        Some((Self { hub, target }, parent))
    }

    fn ledger<R: Default>(&self, query: impl FnOnce(&Claims, TargetId) -> R) -> R {
        self.hub.session(|session| {
            session.ledger().map(|ledger| query(ledger, self.target)).unwrap_or_default()
        })
    }

    fn hands(&self) -> Array<Gd<InteractorNode>> {
        let holders = self.hub.session(|session| session.holders(self.target));
        InteractorNode::array(holders.into_iter().filter_map(|id| Some(self.hub.hand(id)?.node)))
    }
}
