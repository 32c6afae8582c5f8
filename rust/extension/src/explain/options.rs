//! Why an option is not on offer, worded for the game's developer.

use interaction_core::net::protocol::Rejection;

use crate::engine::report;
use crate::prelude::*;
use crate::resources::{
    InteractionAbility, InteractionCondition, InteractionOption, InteractionQuery,
};
use crate::uses::context::UseContext;
use crate::uses::options::{Choice, choices, is_tool};
use crate::uses::record::{InteractableRecord, interactable};

/// What a use of the item in the hand would do.
pub fn explain_held_use(context: &UseContext) -> String {
    if !is_tool(context) {
        return "A use emits that item's used signal.".into();
    }
    let line = |Choice { option, offer, refusal }| match refusal
        .and_then(|refusal| explain_refusal(context, &option, refusal.rejection))
    {
        Some(cause) => format!("\nIt cannot be used with the option \"{}\". {cause}", offer.option),
        None => format!("\nIt can be used with the option \"{}\".", offer.option),
    };
    choices(context)
        .into_iter()
        .map(line)
        .fold("A use runs one of its for_holder options.".into(), |all, line| all + &line)
}

pub fn explain_refusal(
    context: &UseContext,
    option: &Gd<InteractionOption>,
    rejection: Rejection,
) -> Option<String> {
    let (query, record) = (context.query(), &*interactable(context.cx.target)?);
    Some(match rejection {
            Rejection::HandBusy => "The hand holds something. Let go, or turn on the option's allow_while_holding or the hand's use_while_holding.".into(),
            Rejection::Cooldown => format!("It was used within its cooldown of {} s. Wait.", option.bind().cooldown),
            Rejection::BadAngle => format!(
                "The InteractableNode is {:.0}° off where the hand points. Turn toward it, or widen interaction_angle.",
                context.angle.to_degrees()
            ),
            Rejection::BadSide => "The player is on the wrong side. Go round, or change the option's side_from and side_to, which count from the InteractableNode's -Z.".into(),
            Rejection::ConditionFailed => name_condition(record, option, &query),
            _ => explain_absence(record, option, &query),
})
}

fn name_condition(
    record: &InteractableRecord,
    option: &Gd<InteractionOption>,
    query: &Gd<InteractionQuery>,
) -> String {
    let shared =
        [record.config().visible_conditions.filled(), record.config().usable_conditions.filled()];
    let lists = shared.into_iter().chain([option.bind().conditions.filled()]);
    let places = ["visible_conditions", "usable_conditions", "the option's conditions"];
    let mut conditions = lists
        .zip(places)
        .flat_map(|(list, place)| list.into_iter().map(move |condition| (condition, place)));
    let failure = conditions.find_map(|(condition, place)| {
        let refusal = InteractionCondition::check(std::slice::from_ref(&condition), query).err()?;
        let (label, text) = (report::resource_label(&condition.upcast()), refusal.text());
        let quote = if text.is_empty() { String::new() } else { format!(" (\"{text}\")") };
        Some(format!("{label} in {place} is not met{quote}. Meet it, or remove it."))
    });
    failure.unwrap_or_else(|| "A condition was not met a moment ago, and is now.".into())
}

fn explain_absence(
    record: &InteractableRecord,
    option: &Gd<InteractionOption>,
    query: &Gd<InteractionQuery>,
) -> String {
    let own = option.bind();
    let (state, required, ability) =
        (record.state.get(), own.required_state.clone(), own.ability.clone());
    let is_used_up = record.inner(|inner| inner.tally.check(&own.key(), own.use_limit()))
        == Err(Rejection::Unavailable);
    drop(own);
    if !required.is_empty() && required != state {
        format!("Its required_state is \"{required}\", and the state is \"{state}\".")
    } else if ability.is_some_and(|ability| !InteractionAbility::is_ready(&ability, query)) {
        "Its ability's _can_activate() said no.".into()
    } else if is_used_up {
        "It has been used max_uses times. Call reset_uses() on the server, or raise max_uses."
            .into()
    } else {
        "The hand's _filter_options() left it out.".into()
    }
}
