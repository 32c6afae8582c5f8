//! An `InteractorNode`'s part in the hub.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::Area3D;
use godot::prelude::*;
use interaction_core::math::{Pose, SpeedLimits};
use interaction_core::protocol::Refusal;
use interaction_core::scene::{Activity, HandFacts, HandId, Limits, PawnId, PeerId};
use interaction_core::search::Side;
use interaction_core::tags::Filter;

use super::InteractorNode;
use super::pawn::Lineage;
use super::using::{self, Offered};
use super::views::Views;
use crate::convert::{ToCore, ToEngine, strings};
use crate::handle::Handle;
use crate::hub::{Encounter, Hand, HandNotice, HandSettings, Hub, Interactor, Reach, Seat, Target};
use crate::nodes::signals::{Argument, emit};
use crate::resources::{InteractionOption, InteractionQuery, InteractionScorer, Parties};
use crate::script::{Outcome, Override, objects, typed};
use crate::settings;
use crate::world::{activity, walk};

pub struct Source {
    pub lineage: Lineage,
    pub tracked: Cell<bool>,
    pub offered: Offered,
    pub views: Rc<Views>,
    /// Of the answer that was last emitted.
    pub refusal: Rc<RefCell<Option<Refusal>>>,
    filter_options: Override,
    move_pawn: Override,
    node: Handle<Node3D>,
    seat: Seat<HandId>,
}

impl Source {
    pub fn new(node: Handle<Node3D>) -> Self {
        Self {
            lineage: Lineage::default(),
            tracked: Cell::new(true),
            offered: Offered::default(),
            views: Rc::default(),
            refusal: Rc::default(),
            filter_options: Override::default(),
            move_pawn: Override::default(),
            node,
            seat: Seat::default(),
        }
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

impl InteractorNode {
    fn settings(&self) -> HandSettings {
        let ray =
            Reach::Ray { distance: self.trace_distance as f32, radius: self.trace_radius as f32 };
        HandSettings {
            reach: match self.search_mode {
                Self::SEARCH_NEAR => Reach::Near { radius: self.near_radius as f32 },
                Self::SEARCH_CONE => Reach::Cone { distance: self.trace_distance as f32 },
                _ => ray,
            },
            far_reach: (self.distance_grab && self.search_mode == Self::SEARCH_NEAR).then_some(ray),
            trace_distance: self.trace_distance as f32,
            view_angle: self.interaction_angle as f32,
            follow_camera: self.follow_camera,
            predicts: self.predict_grab,
            nearby_radius: self.nearby_radius as f32,
            use_time: self.use_time,
            side: Side::from_number(self.hand),
            collision_mask: self.collision_mask as u32,
            palm_offset: self.palm_offset.to_core().unwrap_or_default(),
            grab_offset: self.grab_offset.to_core(),
            focus_interval: self.focus_update_hz.recip(),
            pose_interval: self.pose_replication_hz.recip(),
        }
    }

    /// The project's limits, with this hand's overrides.
    pub(super) fn limits(&self, project: Limits) -> Limits {
        let pick = |own: f64, project: f64| if own < 0.0 { project } else { own };
        Limits {
            max_origin_distance: pick(
                self.max_origin_distance_override,
                project.max_origin_distance.into(),
            ) as f32,
            min_action_interval: pick(
                self.min_action_interval_override,
                project.min_action_interval,
            ),
            pose_timeout: pick(self.pose_timeout_override, project.pose_timeout),
            approach_timeout: project.approach_timeout,
            speed: SpeedLimits {
                linear: pick(self.max_throw_speed_override, project.speed.linear.into()) as f32,
                angular: pick(self.max_angular_speed_override, project.speed.angular.into()) as f32,
            },
        }
    }
}

impl Interactor for Source {
    fn node(&self) -> Handle<Node3D> {
        self.node
    }

    fn seat(&self) -> &Seat<HandId> {
        &self.seat
    }

    fn facts(&self, limits: Limits) -> Option<HandFacts> {
        let pawn = self.pawn().map_or(self.node.id(), |pawn| pawn.instance_id());
        self.node.read(|node: &InteractorNode| HandFacts {
            controller: PeerId(match node.controller_peer {
                0 => node.base().get_multiplayer_authority(),
                peer => peer as i32,
            }),
            pawn: PawnId(pawn.to_i64()),
            activity: if node.active {
                activity(node.to_gd().upcast())
            } else {
                Activity::Disabled
            },
            limits: node.limits(limits),
            tracked: self.tracked.get(),
            tracking_grace: node.tracking_loss_grace,
        })
    }

    fn settings(&self) -> Option<HandSettings> {
        self.node.read(InteractorNode::settings)
    }

    fn filter(&self) -> Option<Filter> {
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

    fn eyes(&self) -> Option<Gd<Node3D>> {
        let third_person = self.node.read(|node: &InteractorNode| node.follow_camera)?;
        self.lineage.eyes(self.node, third_person)
    }

    fn triggers(&self) -> Vec<Gd<Area3D>> {
        self.node.read(|node: &InteractorNode| node.triggers.filled()).unwrap_or_default()
    }

    fn score(&self, encounter: &Encounter) -> Option<f64> {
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
            HandNotice::Tracking(tracked) => return self.views.show(hub, self.node, tracked),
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
