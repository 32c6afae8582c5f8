//! Gathers a target's options, and checks each for a hand.

use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;
use std::mem::{self, Discriminant};

use godot::prelude::*;
use interaction_core::math::Pose;
use interaction_core::net::protocol::{Refusal, Rejection};
use interaction_core::usage::Offer;

use super::InteractableNode;
use super::fixture::Fixture;
use crate::engine::casts::Cast;
use crate::engine::convert::ToCore;
use crate::hub::{Choice, Outlook, Usable, UseContext};

use crate::engine::report;
use crate::engine::script::{Outcome, Override, objects};
use crate::resources::{
    InteractionAbility, InteractionCondition, InteractionOption, InteractionQuery,
};
use crate::world::pose_of;

const MAX_OPTIONS: usize = 64;

type Options = Vec<Gd<InteractionOption>>;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Problem {
    #[error(
        "Two of its options have the id \"{0}\", so the second is left out. Give each its own."
    )]
    Duplicate(String),
    #[error("It has more than {MAX_OPTIONS} options, and the rest are left out.")]
    TooMany,
    #[error(
        "The approach_point of its option \"{0}\" names no Node3D. The path starts at this node."
    )]
    NoApproachPoint(String),
}

#[derive(Default)]
pub struct Catalogue {
    plain: OnceCell<Gd<InteractionOption>>,
    /// What the script last gathered, so that an id can be looked up without asking it.
    gathered: RefCell<Options>,
    gather: Override,
    reported: RefCell<Vec<Discriminant<Problem>>>,
}

/// Drops the options that cannot be told apart or are too many, and says so.
fn weed(options: &mut Options) -> Option<Problem> {
    let mut problem = (options.len() > MAX_OPTIONS).then_some(Problem::TooMany);
    options.truncate(MAX_OPTIONS);
    let mut ids = HashSet::new();
    options.retain(|option| {
        let duplicate = ids.replace(option.bind().key());
        let is_new = duplicate.is_none();
        problem = problem.take().or(duplicate.map(Problem::Duplicate));
        is_new
    });
    problem
}

fn approach_node(node: &Node3D, option: &InteractionOption) -> Option<Gd<Node3D>> {
    node.get_node_or_null(&option.approach_point)?.try_cast().ok()
}

/// What is wrong with the listed options.
pub fn problem(node: &InteractableNode) -> Option<Problem> {
    let mut options = node.options.filled();
    let is_lost = |option: &&Gd<InteractionOption>| {
        !option.bind().approach_point.is_empty()
            && approach_node(&node.base(), &option.bind()).is_none()
    };
    weed(&mut options)
        .or_else(|| Some(Problem::NoApproachPoint(options.iter().find(is_lost)?.bind().key())))
}

fn require(condition: bool, otherwise: Rejection) -> Result<(), Rejection> {
    if condition { Ok(()) } else { Err(otherwise) }
}

impl Fixture {
    fn listed(&self) -> Options {
        self.node.read(|node: &InteractableNode| node.options.filled()).unwrap_or_default()
    }

    fn plain(&self) -> Gd<InteractionOption> {
        self.catalogue
            .plain
            .get_or_init(|| InteractionOption::plain(InteractionOption::PLAIN_USE))
            .clone()
    }

    fn gather(&self, query: &Gd<InteractionQuery>) -> Options {
        let mut options = self.listed();
        match InteractionQuery::ask(
            query,
            (self.node, &self.catalogue.gather, "_gather_options"),
            objects,
        ) {
            Outcome::Answer(mut gathered) => {
                gathered.truncate(MAX_OPTIONS + 1);
                options.extend_from_slice(&gathered);
                self.catalogue.gathered.replace(gathered);
            }
            Outcome::Absent if options.is_empty() => options.push(self.plain()),
            Outcome::Absent | Outcome::Failed => {}
        }
        weed(&mut options).into_iter().for_each(|problem| self.report(problem));
        options
    }

    fn report(&self, problem: Problem) {
        let kind = mem::discriminant(&problem);
        if !self.catalogue.reported.borrow().contains(&kind) {
            self.catalogue.reported.borrow_mut().push(kind);
            self.node.get().iter().for_each(|node| report::error(node, &problem));
        }
    }

    /// One that this peer has never gathered has nothing but its id.
    pub(super) fn find_option(&self, id: &str) -> Gd<InteractionOption> {
        let mut known = self.listed().into_iter().chain(self.catalogue.gathered.borrow().clone());
        known.find(|option| option.bind().key() == id).unwrap_or_else(|| {
            if id == InteractionOption::PLAIN_USE {
                self.plain()
            } else {
                InteractionOption::plain(id)
            }
        })
    }

    /// The checks on one option, in the order of their reasons. `shared` checks the target's conditions.
    fn check(
        &self,
        option: &Gd<InteractionOption>,
        encounter: &UseContext,
        query: &Gd<InteractionQuery>,
        shared: impl FnOnce() -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let own = option.bind();
        require(own.allow_while_holding || !encounter.is_hand_full(), Rejection::HandBusy)?;
        require(
            own.required_state.is_empty() || own.required_state == self.state.get(),
            Rejection::Unavailable,
        )?;
        let tallied = self.tally.borrow().check(&own.key(), own.use_limit());
        let (ability, sides, conditions) =
            (own.ability.clone(), own.sides(), own.conditions.filled());
        // The scripts may change the option.
        drop(own);

        require(
            ability.is_none_or(|ability| InteractionAbility::is_ready(&ability, query)),
            Rejection::Unavailable,
        )?;
        tallied?;
        require(encounter.in_view, Rejection::BadAngle)?;
        let stand =
            encounter.footing.and_then(|footing| Some((footing, pose_of(&*self.node.in_tree()?)?)));
        require(
            stand.is_none_or(|((user, slack), front)| sides.admit(front, user, slack)),
            Rejection::BadSide,
        )?;
        shared()?;
        InteractionCondition::check(&conditions, query)
    }

    fn check_conditions(&self, query: &Gd<InteractionQuery>, usable: bool) -> Result<(), Refusal> {
        let conditions = self.node.read(|node: &InteractableNode| {
            let mut conditions = node.visible_conditions.filled();
            conditions
                .extend(usable.then(|| node.usable_conditions.filled()).into_iter().flatten());
            conditions
        });
        InteractionCondition::check(&conditions.unwrap_or_default(), query)
    }
}

impl Usable for Fixture {
    fn outlook(&self) -> Option<Outlook> {
        let point = self.node.in_tree()?.get_global_position().to_core();
        let set = |value: f64| (value >= 0.0).then_some(value as f32);
        let outlook = self.node.read(|node: &InteractableNode| Outlook {
            enabled: self.enabled.get(),
            point,
            max_distance: set(node.max_distance),
            view_angle: set(node.interaction_angle),
            priority: node.priority,
        });
        outlook.filter(|_| Pose::at(point).is_valid())
    }

    fn is_visible(&self, encounter: &UseContext) -> bool {
        self.node.read(|node: &InteractableNode| node.visible_conditions.is_empty()) == Some(true)
            || self.check_conditions(&InteractionQuery::about(encounter), false).is_ok()
    }

    fn choices(&self, encounter: &UseContext) -> Vec<Choice> {
        let (query, shared) = (InteractionQuery::about(encounter), OnceCell::new());
        let use_time =
            encounter.hand.interactor.settings().map_or(0.0, |settings| settings.use_time);
        let choice = |option: Gd<InteractionOption>| {
            let shared = || shared.get_or_init(|| self.check_conditions(&query, true)).clone();
            let refusal = self.check(&option, encounter, &query, shared).err();
            let offer = Offer { option: option.bind().key(), terms: option.bind().terms(use_time) };
            Choice { option: option.upcast(), offer, refusal }
        };
        self.gather(&query).into_iter().map(choice).collect()
    }

    fn serves_full_hand(&self, encounter: &UseContext, id: &str) -> bool {
        self.gather(&InteractionQuery::about(encounter)).iter().any(|option| {
            option.bind().allow_while_holding && (id.is_empty() || option.bind().key() == id)
        })
    }

    fn explain(
        &self,
        encounter: &UseContext,
        option: &Gd<Resource>,
        rejection: Rejection,
    ) -> String {
        option
            .as_a()
            .map(|option| self.explain_refusal(encounter, &option, rejection))
            .unwrap_or_default()
    }

    fn option(&self, id: &str) -> Gd<Resource> {
        self.find_option(id).upcast()
    }

    fn approach_point(&self, option: &Gd<Resource>) -> Option<Pose> {
        let option = option.clone().try_cast::<InteractionOption>().ok()?;
        let node = self.node.in_tree().filter(|_| !option.bind().approach_point.is_empty())?;
        let point = approach_node(&node, &option.bind());
        if point.is_none() {
            self.report(Problem::NoApproachPoint(option.bind().key()));
        }
        pose_of(&*point?)
    }
}
