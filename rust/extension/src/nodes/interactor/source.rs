//! An `InteractorNode`'s part in the hub.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::Area3D;
use godot::prelude::*;
use interaction_core::math::Pose;
use interaction_core::net::protocol::Refusal;
use interaction_core::scene::{Activity, HandFacts, HandId, Limits, PawnId, PeerId};
use interaction_core::tags::Filter;

use super::InteractorNode;
use super::conduct::Conduct;
use super::pawn::Lineage;
use super::using::{self, Offered};
use super::views::Views;
use crate::engine::casts::Cast;
use crate::engine::convert::{ToEngine, strings};
use crate::engine::script::{Outcome, Override, objects, typed};
use crate::engine::settings;
use crate::engine::weak::WeakGd;
use crate::hub::{Hand, HandNotice, HandSettings, Hub, Interactor, Seat, Target, UseContext};
use crate::memo::Memo;
use crate::nodes::signals::{Argument, emit};
use crate::resources::{InteractionOption, InteractionQuery, InteractionScorer, Parties};
use crate::world::{Space, activity, walk};

pub struct Source {
    pub lineage: Lineage,
    pub tracked: Cell<bool>,
    /// Until the node enters another world.
    pub space: Cell<Option<Space>>,
    pub offered: Offered,
    pub views: Rc<Views>,
    /// Of the answer that was last emitted.
    pub refusal: Rc<RefCell<Option<Refusal>>>,
    settings: Memo<Option<HandSettings>>,
    conduct: Memo<Option<Conduct>>,
    filter_options: Override,
    move_pawn: Override,
    node: WeakGd<Node3D>,
    seat: Seat<HandId>,
}

impl Source {
    pub fn new(node: WeakGd<Node3D>) -> Self {
        Self {
            lineage: Lineage::default(),
            tracked: Cell::new(true),
            space: Cell::default(),
            offered: Offered::default(),
            views: Rc::default(),
            refusal: Rc::default(),
            settings: Memo::default(),
            conduct: Memo::default(),
            filter_options: Override::default(),
            move_pawn: Override::default(),
            node,
            seat: Seat::default(),
        }
    }

    fn conduct(&self) -> Option<Conduct> {
        self.conduct.get(|| self.node.read(InteractorNode::conduct))
    }

    /// Brings the hub up to date with the node, and returns the hand as the hub has it.
    pub fn refresh(&self) -> Option<(Rc<Hub>, Rc<Hand>)> {
        let (hub, id) = self.seat.current()?;
        let hand = hub.hand(id)?;
        hub.describe_hand(&hand, settings::limits());
        hub.apply_events();
        Some((hub, hand))
    }
}

impl Interactor for Source {
    fn node(&self) -> WeakGd<Node3D> {
        self.node
    }

    fn seat(&self) -> &Seat<HandId> {
        &self.seat
    }

    fn facts(&self, limits: Limits) -> Option<HandFacts> {
        let conduct = self.conduct()?;
        let read = |node: &Gd<Node3D>| {
            (
                node.get_multiplayer_authority(),
                if node.can_process() { Activity::Running } else { activity(node.up()) },
            )
        };
        let outside = || {
            Some((self.node.get()?.get_multiplayer_authority(), activity(self.node.cast().get()?)))
        };
        let (authority, activity) = self.lineage.hand.read(read).or_else(outside)?;
        Some(HandFacts {
            controller: conduct.controller.unwrap_or(PeerId(authority)),
            pawn: PawnId(self.lineage.pawn_id(self.node).unwrap_or(self.node.id()).to_i64()),
            activity: if conduct.active { activity } else { Activity::Disabled },
            limits: conduct.limits(limits),
            tracked: self.tracked.get(),
            tracking_grace: conduct.tracking_grace,
        })
    }

    fn settings(&self) -> Option<HandSettings> {
        self.settings.get(|| self.node.read(InteractorNode::settings))
    }

    fn filter(&self) -> Option<Filter> {
        if !self.conduct()?.filters {
            return Some(Filter::default());
        }
        self.node.read(|node: &InteractorNode| {
            Filter::new(
                strings(&node.required_tags).collect(),
                strings(&node.blocked_tags).collect(),
            )
            .with_groups(strings(&node.required_groups))
        })
    }

    fn pawn(&self) -> Option<Gd<Node3D>> {
        self.lineage.pawn(self.node)
    }

    fn pose(&self) -> Option<Pose> {
        self.lineage.hand.pose(|| self.node.in_tree())
    }

    fn pawn_pose(&self) -> Option<Pose> {
        self.lineage.carrier.pose(|| self.pawn())
    }

    fn space(&self) -> Option<Space> {
        Space::is_open().then_some(())?;
        let known = self.lineage.hand.read(|_| self.space.get()).flatten();
        self.space.set(known.or_else(|| Space::of(&*self.node.in_tree()?)));
        self.space.get()
    }

    fn eyes(&self) -> Option<Gd<Node3D>> {
        let third_person = self.settings()?.follow_camera;
        self.lineage.eyes(self.node, third_person)
    }

    fn triggers(&self) -> Vec<Gd<Area3D>> {
        self.node.read(|node: &InteractorNode| node.triggers.filled()).unwrap_or_default()
    }

    fn score(&self, encounter: &UseContext) -> Option<f64> {
        let scorers = self.node.read(|node: &InteractorNode| node.scorers.filled())?;
        let query = (!scorers.is_empty()).then(|| InteractionQuery::about(encounter))?;
        Some(scorers.iter().map(|scorer| InteractionScorer::weighted_score(scorer, &query)).sum())
    }

    fn filter_options(
        &self,
        target: &Target,
        options: &[Gd<Resource>],
    ) -> Option<Vec<Gd<Resource>>> {
        let arguments = vslice![target.node.get()?, using::typed_options(options)];
        let (script, method) = (&self.filter_options, "_filter_options");
        let ask = || {
            script.consult(
                self.node,
                method,
                [None, Some(target.node.id())],
                arguments,
                objects::<InteractionOption>,
            )
        };
        match Parties::of_target(target.node).guard((self.node, script, method), ask) {
            Outcome::Absent => None,
            Outcome::Failed => Some(Vec::new()),
            Outcome::Answer(kept) => Some(kept.into_iter().map(Gd::upcast).collect()),
        }
    }

    fn move_pawn(&self, goal: Pose, seconds: f64) -> bool {
        match self.move_pawn.consult(
            self.node,
            "_move_pawn",
            [None; 2],
            vslice![goal.to_engine(), seconds],
            typed,
        ) {
            Outcome::Absent => {
                let step = self.node.read(|node: &InteractorNode| node.approach_speed * seconds);
                self.pawn().zip(step).is_some_and(|(pawn, step)| walk(pawn, goal, step as f32))
            }
            outcome => outcome.or(false, false),
        }
    }

    fn notice(&self, hub: &Hub, notice: HandNotice) {
        let (name, arguments) = match notice {
            HandNotice::Focus { previous, current } => {
                emit(
                    hub,
                    self.node,
                    "focus_changed",
                    vec![Argument::Node(previous), Argument::Node(current)],
                );
                return self.offered.refocus(hub, self.node, current.is_some());
            }
            HandNotice::Options(options) => return self.offered.show(hub, self.node, &options),
            HandNotice::Tracking(tracked) => {
                let has_scene = self.conduct().is_some_and(|conduct| conduct.has_view_scene);
                return self.views.show(hub, self.node, has_scene, tracked);
            }
            HandNotice::Progressed { target, option, progress } => {
                using::signal(target, option, progress)
            }
            HandNotice::Held(target) => ("held_target_changed", vec![Argument::Node(target)]),
            HandNotice::Answered { target, action, refusal } => {
                let reason = refusal.as_ref().map_or(0, |refusal| refusal.rejection as i64);
                let latest = self.refusal.clone();
                hub.later(move || drop(latest.replace(refusal)));
                let verdict = [
                    Argument::plain(action as i64),
                    Argument::plain(reason == 0),
                    Argument::plain(reason),
                ];
                ("action_completed", [Argument::Node(target)].into_iter().chain(verdict).collect())
            }
        };
        emit(hub, self.node, name, arguments);
    }
}
