//! Why a hand can or cannot take or use a target, worded for the game's developer.
//!
//! The verdicts come from the checks that focus and requests go through. Only the words are here.

use std::rc::Rc;

use glam::Vec3;
use godot::prelude::*;
use interaction_core::scene::{Activity, HandId, TargetId};
use interaction_core::usage::{Offer, Terms};

use super::focus::in_range;
use super::search::Search;
use super::{Attempt, Blocker, Choice, Hand, Hub, Site, Target};
use crate::engine::weak::WeakGd;
use crate::world::subtree;

/// The docks within this distance of a held item say whether they would take it.
const SENSOR_RANGE: f32 = 0.5;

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
    pub(super) fn name_of(&self, node: WeakGd<Node3D>) -> String {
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
        let held = self.session(|session| session.held_by(hand.id)).and_then(|id| self.target(id));
        let sensor = node.as_ref().and_then(|node| self.target_at(node.instance_id()));
        if let Some(sensor) = sensor.filter(|sensor| sensor.is_sensor()) {
            let held =
                held.ok_or("The hand holds nothing that could be put there. Take an item first.")?;
            return Ok(self.explain_sensor(&sensor, &held).unwrap_or_default());
        }
        let holding = held.as_ref().map(|held| self.explain_holding(held));
        let target = match node {
            Some(node) => self.named_target(node)?,
            None => match &holding {
                Some(holding) => self
                    .subject(hand)
                    .and_then(|id| self.target(id))
                    .ok_or_else(|| holding.clone())?,
                None => self.aimed_target(&search, hand)?,
            },
        };
        if let Some(holding) = holding.filter(|_| held.is_some_and(|held| held.id == target.id)) {
            return Ok(holding);
        }
        if !search.is_hand_in_sight(Some(&target)) {
            return Err(search.explain_hiding());
        }
        Ok(self.list_verdicts(&search, hand, &target).join("\n"))
    }

    fn explain_holding(&self, held: &Target) -> String {
        let is_near = |sensor: &&Rc<Target>| {
            let poses = sensor.pose().zip(held.pose());
            poses.is_some_and(|(a, b)| a.position.distance(b.position) < SENSOR_RANGE)
        };
        let targets = self.targets();
        let sensors = targets.iter().filter(|target| target.is_sensor()).filter(is_near);
        let name = self.name_of(held.node);
        let first = format!("The hand holds {name}. A use emits that item's used signal.");
        let verdicts = sensors.filter_map(|sensor| self.explain_sensor(sensor, held));
        verdicts.fold(first, |all, one| format!("{all}\n{one}"))
    }

    fn explain_sensor(&self, sensor: &Target, item: &Target) -> Option<String> {
        let site = Site { hub: self, target: sensor };
        let verdict =
            sensor.components().iter().find_map(|part| part.explain_sensing(site, item))?;
        Some(format!("{} {verdict}", self.name_of(sensor.node)))
    }

    /// A line for the grab and one for each option. What the target is not made for comes last.
    fn list_verdicts(&self, search: &Search, hand: &Hand, target: &Rc<Target>) -> Vec<String> {
        let name = self.name_of(target.node);
        let (grabbable, usable) =
            (target.offers(Attempt::Grab { at: Vec3::ZERO }), target.offers(Attempt::Use));
        let mut lines = Vec::new();
        if grabbable {
            lines.push(match self.judge_grab(search, hand, target) {
                Ok(()) => format!("{name} can be taken."),
                Err(cause) => format!("{name} cannot be taken. {cause}"),
            });
        }
        match usable.then(|| self.judge_use(search, hand, target)) {
            Some(Ok(options)) => lines.extend(options.into_iter().map(|(offer, verdict)| {
                let Offer { option, terms: Terms { use_time, .. } } = offer;
                match verdict {
                    Ok(()) if use_time > 0.0 => format!(
                        "{name} can be used with the option \"{option}\", after a hold of {use_time:.2} s."
                    ),
                    Ok(()) => format!("{name} can be used with the option \"{option}\"."),
                    Err(cause) => {
                        format!("{name} cannot be used with the option \"{option}\". {cause}")
                    }
                }
            })),
            Some(Err(cause)) => lines.push(format!("{name} cannot be used. {cause}")),
            None => lines.push("It has no InteractableNode, so it has no use of its own.".into()),
        }
        if !grabbable {
            lines.push("It has no ManipulationNode, so it cannot be taken.".into());
        }
        lines
    }

    fn aimed_target(&self, search: &Search, hand: &Hand) -> Verdict<Rc<Target>> {
        let subject = self.subject(hand).and_then(|id| self.target(id));
        subject.or_else(|| search.suspect()).ok_or_else(|| {
            if search.is_hand_in_sight(None) {
                search.explain_emptiness()
            } else {
                search.explain_hiding()
            }
        })
    }

    fn named_target(&self, node: Gd<Node>) -> Verdict<Rc<Target>> {
        let name = node.get_name();
        require(node.is_inside_tree(), &format!("\"{name}\" is not in the tree. Add it."))?;
        self.target_of(node.clone()).ok_or_else(|| {
            match subtree::<Node>(node).find_map(|below| self.target_of(below)) {
                Some(below) => format!(
                    "\"{name}\" is no target, but {} under it is. Name that one.",
                    self.name_of(below.node)
                ),
                None => format!("\"{name}\" belongs to no target. Add a ManipulationNode or an InteractableNode under it."),
            }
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
        if !in_range(hand, posture) {
            return Err(format!(
                "The hand or its eyes is {:.2} m from its pawn, {}, which is more than max_origin_distance. Check the hand's pawn, or raise the limit.",
                posture.span(),
                hand.interactor
                    .pawn()
                    .map_or_else(String::new, |pawn| self.name_of(WeakGd::new(&pawn)))
            ));
        }
        Ok(Search::new(self, hand, posture)
            .ok_or("Physics is busy on its own thread. Call explain() from _physics_process().")?)
    }

    fn judge_claims(&self, hand: &Hand, target: &Target, grab: bool) -> Verdict {
        require(target.is_running() && target.is_present(), &Blocker::NotRunning.to_string())?;
        let (held, used) =
            self.session(|session| (session.held_by(hand.id), session.use_of(hand.id)));
        if let Some(used) = used.and_then(|(id, _)| self.target(id)) {
            return Err(format!(
                "The hand is busy using {}. Wait, or call cancel_use().",
                self.name_of(used.node)
            ));
        }
        match held.and_then(|id| self.target(id)) {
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
        let anywhere = Attempt::Grab { at: Vec3::ZERO };
        let found = search.reach_to_grab(target).filter(|found| {
            search.is_in_range(found, anywhere, 0.0) && search.is_in_view(target, anywhere, 0.0)
        });
        let at = found.ok_or_else(|| search.explain_miss(target, anywhere))?.point;
        target.consider(hand, Attempt::Grab { at }).map_err(|objection| objection.to_string())?;
        self.judge_pace(hand)
    }

    fn judge_pace(&self, hand: &Hand) -> Verdict {
        let interval = hand.facts.get().map_or(0.0, |facts| facts.limits.min_action_interval);
        require(
            self.session(|session| session.now()) - hand.last_granted.get() >= interval,
            &format!(
                "The hand last acted within its min_action_interval of {interval:.2} s. Wait."
            ),
        )
    }

    /// The verdict on each option.
    fn judge_use(
        &self,
        search: &Search,
        hand: &Hand,
        target: &Rc<Target>,
    ) -> Verdict<Vec<(Offer, Verdict)>> {
        self.judge_claims(hand, target, false)?;
        let found = search
            .reach_to_use(target, 0.0)
            .ok_or_else(|| search.explain_miss(target, Attempt::Use))?;
        target.consider(hand, Attempt::Use).map_err(|objection| objection.to_string())?;
        let encounter = search.encounter(&found, 0.0);
        let judge = |Choice { option, offer, refusal }| {
            let explain = |rejection| {
                target.with_usable(|usable| usable.explain(&encounter, &option, rejection))
            };
            let cause = refusal.and_then(|refusal| explain(refusal.rejection));
            (offer, cause.map_or_else(|| self.judge_pace(hand), Err))
        };
        let verdicts: Vec<_> = encounter.choices().into_iter().map(judge).collect();
        require(!verdicts.is_empty(), "It has no options, and its _gather_options() gave none.")?;
        Ok(verdicts)
    }
}
