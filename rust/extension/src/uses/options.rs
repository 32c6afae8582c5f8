//! Gathers a target's options, and checks each for a hand. Whatever takes a context asks scripts.

use std::collections::HashSet;
use std::mem;

use interaction_core::net::protocol::{Refusal, Rejection, require};
use interaction_core::shared_values::ValueError;
use interaction_core::usage::{Offer, pick};

use super::context::{UseContext, check_attempt};
use super::record::{InteractableRecord, interactable};
use crate::engine::report;
use crate::engine::script::{Outcome, objects};
use crate::prelude::*;
use crate::records::{Attempt, Target};
use crate::resources::{
    InteractionAbility, InteractionCondition, InteractionOption, InteractionQuery, Parties,
};
use crate::world::pose_of;

const MAX_OPTIONS: usize = 64;

type Options = Vec<Gd<InteractionOption>>;
/// An option that is on offer, with its terms.
pub type Offered = (Gd<InteractionOption>, Offer);

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum OptionError {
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
    #[error("The values of its option \"{0}\" cannot be applied: {1}.")]
    Values(String, ValueError),
}

/// An option, whether it is on offer or not.
pub struct Choice {
    pub option: Gd<InteractionOption>,
    pub offer: Offer,
    pub refusal: Option<Refusal>,
}

/// Drops the options that cannot be told apart or are too many, and says so.
fn weed(options: &mut Options) -> Option<OptionError> {
    let mut problem = (options.len() > MAX_OPTIONS).then_some(OptionError::TooMany);
    options.truncate(MAX_OPTIONS);
    let (mut ids, is_alone) = (HashSet::new(), options.len() < 2);
    options.retain(|option| {
        let duplicate = (!is_alone).then(|| ids.replace(option.bind().key())).flatten();
        let is_new = duplicate.is_none();
        problem = problem.take().or(duplicate.map(OptionError::Duplicate));
        is_new
    });
    problem
}

fn approach_node(node: &Node3D, option: &InteractionOption) -> Option<Gd<Node3D>> {
    node.get_node_or_null(&option.approach_point)?.try_cast().ok()
}

/// What is wrong with the options that an `InteractableNode` lists.
pub fn problem(node: &Node3D, mut options: Options) -> Option<OptionError> {
    let is_lost = |option: &&Gd<InteractionOption>| {
        !option.bind().approach_point.is_empty() && approach_node(node, &option.bind()).is_none()
    };
    weed(&mut options)
        .or_else(|| Some(OptionError::NoApproachPoint(options.iter().find(is_lost)?.bind().key())))
}

/// Reports each kind of problem once.
pub fn report(record: &InteractableRecord, problem: OptionError) {
    let kind = match problem {
        OptionError::Duplicate(_) => 0,
        OptionError::TooMany => 1,
        OptionError::NoApproachPoint(_) => 2,
        OptionError::Values(..) => 3,
    };
    if !record.inner(|inner| mem::replace(&mut inner.reported[kind], true)) {
        record.registration.node.get().iter().for_each(|node| report::error(node, &problem));
    }
}

fn plain(record: &InteractableRecord) -> Gd<InteractionOption> {
    let make = || InteractionOption::plain(InteractionOption::PLAIN_USE);
    record.inner(|inner| inner.plain_option.get_or_insert_with(make).clone())
}

fn gather(record: &InteractableRecord, query: &Gd<InteractionQuery>) -> Options {
    let mut options = record.config().options.filled();
    let question = (record.registration.node, &record.gather_options, "_gather_options");
    match InteractionQuery::ask(query, question, objects) {
        Outcome::Answer(mut gathered) => {
            gathered.truncate(MAX_OPTIONS + 1);
            options.extend_from_slice(&gathered);
            record.inner(|inner| mem::replace(&mut inner.gathered, gathered));
        }
        Outcome::Absent if options.is_empty() => options.push(plain(record)),
        Outcome::Absent | Outcome::Failed => {}
    }
    weed(&mut options).into_iter().for_each(|problem| report(record, problem));
    options
}

/// The option with this id, as last seen. One that this peer has never gathered has nothing but its id.
pub fn find_option(record: &InteractableRecord, id: &str) -> Gd<InteractionOption> {
    let listed = record.config().options.filled();
    let mut known = listed.into_iter().chain(record.inner(|inner| inner.gathered.clone()));
    known.find(|option| option.bind().key() == id).unwrap_or_else(|| match id {
        InteractionOption::PLAIN_USE => plain(record),
        _ => InteractionOption::plain(id),
    })
}

pub fn approach_point(target: &Target, option: &Gd<InteractionOption>) -> Option<Pose> {
    let record = interactable(target)?;
    let node =
        record.registration.node.in_tree().filter(|_| !option.bind().approach_point.is_empty())?;
    let point = approach_node(&node, &option.bind());
    if point.is_none() {
        report(&record, OptionError::NoApproachPoint(option.bind().key()));
    }
    pose_of(&*point?)
}

/// The checks on one option, in the order of their reasons. `shared` checks the target's conditions.
fn check(
    record: &InteractableRecord,
    option: &Gd<InteractionOption>,
    context: &UseContext,
    query: &Gd<InteractionQuery>,
    shared: impl FnOnce() -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    let own = option.bind();
    require(
        own.for_holder || suits_full_hand(&own, context) || !context.is_hand_full(),
        Rejection::HandBusy,
    )?;
    let state_fits = own.required_state.is_empty() || own.required_state == record.state.get();
    require(state_fits, Rejection::Unavailable)?;
    let tallied = record.inner(|inner| {
        inner.tally.check(&own.key(), own.use_limit()).and(inner.own_tally.check(&own.key(), 0))
    });
    let (ability, sides, conditions) = (own.ability.clone(), own.sides(), own.conditions.filled());
    // The scripts may change the option.
    drop(own);
    let is_ready = ability.is_none_or(|ability| InteractionAbility::is_ready(&ability, query));
    require(is_ready, Rejection::Unavailable)?;
    tallied?;
    require(context.in_view, Rejection::BadAngle)?;
    let on_good_side = context.footing.is_none_or(|(user, slack)| {
        let front = record.registration.node.in_tree().and_then(|node| pose_of(&node));
        front.is_none_or(|front| sides.admit(front, user, slack))
    });
    require(on_good_side, Rejection::BadSide)?;
    shared()?;
    InteractionCondition::check(&conditions, query)
}

/// The target's own conditions, which all of its options share.
pub fn check_conditions(
    record: &InteractableRecord,
    query: &Gd<InteractionQuery>,
) -> Result<(), Refusal> {
    let mut conditions = record.config().visible_conditions.filled();
    conditions.extend(record.config().usable_conditions.filled());
    InteractionCondition::check(&conditions, query)
}

/// Whether the target's conditions for a marker are met.
pub fn is_visible(context: &UseContext) -> bool {
    let Some(record) = interactable(context.cx.target) else { return true };
    let conditions = record.config().visible_conditions.filled();
    conditions.is_empty() || InteractionCondition::check(&conditions, &context.query()).is_ok()
}

fn suits_full_hand(option: &InteractionOption, context: &UseContext) -> bool {
    !option.for_holder && (option.allow_while_holding || context.hand.config().uses_while_holding)
}

/// Whether the hand holds the target, and that has options for its holder.
pub fn is_tool(context: &UseContext) -> bool {
    let record = interactable(context.cx.target).filter(|_| context.holds_target());
    record.is_some_and(|record| {
        gather(&record, &context.query()).iter().any(|option| option.bind().for_holder)
    })
}

/// Whether the option `id`, or any if that is empty, is for a hand that holds something.
pub fn serves_full_hand(context: &UseContext, id: &str) -> bool {
    let options = interactable(context.cx.target).map(|record| gather(&record, &context.query()));
    options.iter().flatten().any(|option| {
        suits_full_hand(&option.bind(), context) && (id.is_empty() || option.bind().key() == id)
    })
}

/// Every option for the target's holder, or every other, with those that the hand's own filter has kept first.
pub fn choices(context: &UseContext) -> Vec<Choice> {
    let target = context.cx.target;
    let record =
        check_attempt(target, context.hand, Attempt::Use).ok().and_then(|()| interactable(target));
    let Some(record) = record else { return Vec::new() };
    let (query, use_time, mut verdict) = (context.query(), context.hand.config().use_time, None);
    let check_shared = || check_conditions(&record, &query);
    let choice = |option: Gd<InteractionOption>| {
        let shared = || verdict.get_or_insert_with(check_shared).clone();
        let refusal = check(&record, &option, context, &query, shared).err();
        let offer = Offer { option: option.bind().key(), terms: option.bind().terms(use_time) };
        Choice { option, offer, refusal }
    };
    let is_for_hand =
        |option: &Gd<InteractionOption>| option.bind().for_holder == context.holds_target();
    let mut choices: Vec<_> =
        gather(&record, &query).into_iter().filter(is_for_hand).map(choice).collect();
    if let Some(kept) = filter_by_hand(context, on_offer(&choices)) {
        let place = |choice: &Choice| kept.iter().position(|option| *option == choice.option);
        for choice in choices.iter_mut().filter(|choice| place(choice).is_none()) {
            choice.refusal.get_or_insert(Rejection::Unavailable.into());
        }
        choices.sort_by_key(|choice| place(choice).unwrap_or(usize::MAX));
    }
    // The scripts have had their chance to free the target.
    if target.is_present() { choices } else { Vec::new() }
}

/// Those of `options` that the hand's script wants, in its own order. None is all.
fn filter_by_hand(context: &UseContext, options: Options) -> Option<Options> {
    let (hand, target) = (&context.hand.interactor, context.cx.target.node);
    (!options.is_empty() && hand.node.get()?.get_script().is_some()).then_some(())?;
    let (script, method) = (&hand.filter_options, "_filter_options");
    let arguments = vslice![target.get()?, options.into_iter().collect::<Array<_>>()];
    let ask = || script.consult(hand.node, method, [None, Some(target.id())], arguments, objects);
    match Parties::of_target(target).guard((hand.node, script, method), ask) {
        Outcome::Absent => None,
        Outcome::Failed => Some(Vec::new()),
        Outcome::Answer(kept) => Some(kept),
    }
}

pub fn on_offer(choices: &[Choice]) -> Options {
    let offered = choices.iter().filter(|choice| choice.refusal.is_none());
    offered.map(|choice| choice.option.clone()).collect()
}

/// The option with the id `wanted`. If that is empty, all but those with a button of their own.
pub fn candidates(context: &UseContext, wanted: &str) -> Vec<Choice> {
    let is_meant = |choice: &Choice| match wanted {
        "" => !choice.offer.terms.for_holder || choice.option.bind().holder_action.is_empty(),
        _ => choice.offer.option == wanted,
    };
    choices(context).into_iter().filter(is_meant).collect()
}

/// The option with the id `wanted`, or the first on offer if that is empty.
pub fn choose(context: &UseContext, wanted: &str) -> Result<Offered, Refusal> {
    let choices = candidates(context, wanted);
    let entries =
        choices.iter().map(|choice| (&*choice.offer.option, choice.refusal.as_ref(), choice));
    pick(entries, wanted).map(|choice| (choice.option.clone(), choice.offer.clone()))
}
