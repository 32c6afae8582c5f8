//! Why a hand can or cannot take or use a target, worded for the game's developer.
//!
//! The verdicts come from the checks that focus and requests go through. Only the words are here.

use std::rc::Rc;

use glam::Vec3;
use godot::prelude::*;
use interaction_core::scene::{Activity, HandId, TargetId};

use super::focus::in_range;
use super::search::Search;
use super::{Choice, Deed, Hand, Hub, Objection, Target};
use crate::handle::Handle;

/// A `Result` whose error is the cause and its fix.
type Verdict<T = ()> = Result<T, String>;

fn require(condition: bool, otherwise: &str) -> Verdict {
    if condition { Ok(()) } else { Err(otherwise.into()) }
}

impl Hub {
    /// With no `node`, it is about what the hand aims at.
    pub fn explain(&self, hand: &Hand, node: Option<Gd<Node>>) -> String {
        self.try_explain(hand, node).unwrap_or_else(|cause| cause)
    }

    /// A node's path from the multiplayer root, in quotes.
    pub(super) fn name_of(&self, node: Handle<Node3D>) -> String {
        node.in_tree()
            .map_or("A node outside the tree".into(), |node| format!("\"{}\"", self.path_to(&node)))
    }

    /// As in "held by ... and used by ...". A client does not know of reservations.
    pub(super) fn describe_claims(&self, target: TargetId) -> Option<String> {
        let (holders, user, parent) = self.session(|session| {
            (
                session.holders(target),
                session.user(target),
                session.ledger().and_then(|ledger| ledger.linked_parent(target)),
            )
        });
        let by = |verb, id: HandId| {
            let hand = self.hand(id)?;
            Some(format!("{verb} by {} of peer {}", self.name_of(hand.node), hand.controller()?.0))
        };
        let reserved = parent.and_then(|id| {
            Some(format!("reserved through {}", self.name_of(self.target(id)?.node)))
        });
        let claims = holders
            .into_iter()
            .filter_map(|id| by("held", id))
            .chain(user.and_then(|id| by("used", id)))
            .chain(reserved);
        claims.reduce(|all, one| format!("{all} and {one}"))
    }

    fn try_explain(&self, hand: &Hand, node: Option<Gd<Node>>) -> Verdict<String> {
        let search = self.ready_search(hand)?;
        let target = match node {
            Some(node) => self.named_target(node)?,
            None => self.subject(hand).and_then(|id| self.target(id)).ok_or_else(|| {
                if search.is_hand_in_sight(None) {
                    search.explain_emptiness()
                } else {
                    search.explain_hiding()
                }
            })?,
        };
        if !search.is_hand_in_sight(Some(&target)) {
            return Err(search.explain_hiding());
        }
        let name = self.name_of(target.node);
        let mut lines = Vec::new();
        if target.offers(Deed::Grab { at: Vec3::ZERO }) {
            lines.push(match self.judge_grab(&search, hand, &target) {
                Ok(()) => format!("{name} can be taken."),
                Err(cause) => format!("{name} cannot be taken. {cause}"),
            });
        }
        if target.offers(Deed::Use) {
            match self.judge_use(&search, hand, &target) {
                Ok(options) => {
                    lines.extend(options.into_iter().map(|(id, verdict)| match verdict {
                        Ok(()) => format!("{name} can be used with the option \"{id}\"."),
                        Err(cause) => {
                            format!("{name} cannot be used with the option \"{id}\". {cause}")
                        }
                    }))
                }
                Err(cause) => lines.push(format!("{name} cannot be used. {cause}")),
            }
        }
        Ok(lines.join("\n"))
    }

    fn named_target(&self, node: Gd<Node>) -> Verdict<Rc<Target>> {
        let name = node.get_name();
        require(node.is_inside_tree(), &format!("\"{name}\" is not in the tree. Add it."))?;
        self.target_of(node).ok_or_else(|| {
            format!("\"{name}\" belongs to no target. Add a ManipulationNode or an InteractableNode under it.")
        })
    }

    /// The hand's search, unless something is wrong with the hand itself.
    fn ready_search<'a>(&'a self, hand: &'a Hand) -> Verdict<Search<'a>> {
        let (local, tracked, informed) = self.session(|session| {
            (session.is_local(hand.id), session.is_tracked(hand.id), session.is_informed())
        });
        if let Some(peer) = hand.controller().filter(|_| !local) {
            return Err(format!(
                "The hand is controlled by peer {}, not by this one. Check its controller_peer and multiplayer authority.",
                peer.0
            ));
        }
        require(
            informed,
            "The server has not greeted this peer. Wait, or check that it runs the same version of the addon.",
        )?;
        require(
            hand.activity() != Activity::Disabled,
            "The hand is off. Check its active and process_mode.",
        )?;
        require(
            hand.activity() != Activity::Paused,
            "The hand is paused. Unpause the tree, or change its process_mode.",
        )?;
        require(tracked, "The hand has lost tracking. See set_tracking_valid().")?;
        self.aim(hand);
        let posture = hand.posture().ok_or("The hand, its eyes or its pawn has a transform that is flat or not finite. Check their scale.")?;
        require(
            in_range(hand, posture),
            "The hand or its eyes is farther from the pawn than max_origin_distance. Check the hand's pawn, or raise the limit.",
        )?;
        Ok(Search::new(self, hand, posture)
            .ok_or("Physics is busy on its own thread. Call explain() from _physics_process().")?)
    }

    fn judge_claims(&self, hand: &Hand, target: &Target, grab: bool) -> Verdict {
        require(target.is_running() && target.is_present(), &Objection::NotRunning.to_string())?;
        let (held, used) =
            self.session(|session| (session.held_by(hand.id), session.use_of(hand.id)));
        if let Some(used) = used.and_then(|(id, _)| self.target(id)) {
            return Err(format!(
                "The hand is busy using {}. Wait, or call cancel_use().",
                self.name_of(used.node)
            ));
        }
        match held.and_then(|id| self.target(id)) {
            Some(held) if held.id == target.id => {
                Err("This hand holds it, so a use goes to its ManipulationNode's used signal."
                    .into())
            }
            Some(held) if grab => {
                Err(format!("The hand holds {}. Let go first.", self.name_of(held.node)))
            }
            _ if self.is_free_for(hand, target, grab) => Ok(()),
            _ => Err(format!(
                "It is {}. Wait until it is free{}.",
                self.describe_claims(target.id).unwrap_or_default(),
                if grab { ", or check its profile's sharing and maximum_hands" } else { "" }
            )),
        }
    }

    fn judge_grab(&self, search: &Search, hand: &Hand, target: &Rc<Target>) -> Verdict {
        self.judge_claims(hand, target, true)?;
        let anywhere = Deed::Grab { at: Vec3::ZERO };
        let found = search.reach_to_grab(target).filter(|found| {
            search.is_in_range(found, anywhere, 0.0) && search.is_in_view(target, anywhere, 0.0)
        });
        let at = found.ok_or_else(|| search.explain_miss(target, anywhere))?.point;
        target.consider(hand, Deed::Grab { at }).map_err(|objection| objection.to_string())
    }

    /// The verdict on each option, by its id.
    fn judge_use(
        &self,
        search: &Search,
        hand: &Hand,
        target: &Rc<Target>,
    ) -> Verdict<Vec<(String, Verdict)>> {
        self.judge_claims(hand, target, false)?;
        let found = search
            .reach_to_use(target, 0.0)
            .ok_or_else(|| search.explain_miss(target, Deed::Use))?;
        target.consider(hand, Deed::Use).map_err(|objection| objection.to_string())?;
        let encounter = search.encounter(&found, 0.0);
        let judge = |Choice { option, offer, refusal }| {
            let explain = |rejection| {
                target.with_usable(|usable| usable.explain(&encounter, &option, rejection))
            };
            (
                offer.option,
                refusal.and_then(|refusal| explain(refusal.rejection)).map_or(Ok(()), Err),
            )
        };
        let verdicts: Vec<_> = encounter.choices().into_iter().map(judge).collect();
        require(!verdicts.is_empty(), "It has no options, and its _gather_options() gave none.")?;
        Ok(verdicts)
    }
}
