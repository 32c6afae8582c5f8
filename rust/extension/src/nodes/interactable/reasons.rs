//! Why an option is not on offer, worded for the game's developer.

use godot::prelude::*;
use interaction_core::net::protocol::Rejection;

use super::InteractableNode;
use super::fixture::Fixture;
use crate::engine::report;
use crate::hub::UseContext;
use crate::resources::{
    InteractionAbility, InteractionCondition, InteractionOption, InteractionQuery,
};

impl Fixture {
    pub(super) fn explain_refusal(
        &self,
        encounter: &UseContext,
        option: &Gd<InteractionOption>,
        rejection: Rejection,
    ) -> String {
        let query = InteractionQuery::about(encounter);
        match rejection {
            Rejection::HandBusy => "The hand holds something. Let go, or turn on the option's allow_while_holding.".into(),
            Rejection::Cooldown => format!("It was used within its cooldown of {} s. Wait.", option.bind().cooldown),
            Rejection::BadAngle => format!(
                "The InteractableNode is {:.0}° off where the hand points. Turn toward it, or widen interaction_angle.",
                encounter.angle.to_degrees()
            ),
            Rejection::BadSide => "The player is on the wrong side. Go round, or change the option's side_from and side_to, which count from the InteractableNode's -Z.".into(),
            Rejection::ConditionFailed => self.name_condition(option, &query),
            _ => self.explain_absence(option, &query),
        }
    }

    fn name_condition(
        &self,
        option: &Gd<InteractionOption>,
        query: &Gd<InteractionQuery>,
    ) -> String {
        let shared = self.node.read(|node: &InteractableNode| {
            [node.visible_conditions.filled(), node.usable_conditions.filled()]
        });
        let lists =
            shared.unwrap_or_default().into_iter().chain([option.bind().conditions.filled()]);
        let places = ["visible_conditions", "usable_conditions", "the option's conditions"];
        let mut conditions = lists
            .zip(places)
            .flat_map(|(list, place)| list.into_iter().map(move |condition| (condition, place)));
        let failure = conditions.find_map(|(condition, place)| {
            let text = InteractionCondition::check(std::slice::from_ref(&condition), query)
                .err()?
                .text()
                .to_owned();
            let quote = if text.is_empty() { text } else { format!(" (\"{text}\")") };
            Some(format!(
                "{} in {place} is not met{quote}. Meet it, or remove it.",
                report::resource_label(&condition.upcast())
            ))
        });
        failure.unwrap_or_else(|| "A condition was not met a moment ago, and is now.".into())
    }

    fn explain_absence(
        &self,
        option: &Gd<InteractionOption>,
        query: &Gd<InteractionQuery>,
    ) -> String {
        let own = option.bind();
        let (state, required, ability) =
            (self.state.get(), own.required_state.clone(), own.ability.clone());
        let is_used_up =
            self.tally.borrow().check(&own.key(), own.use_limit()) == Err(Rejection::Unavailable);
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
}
