use std::rc::Rc;

use godot::prelude::*;

use super::InteractionQuery;
use crate::engine::script::{Override, typed};
use crate::engine::setters::{ANY_NUMBER, set_checked};
use crate::engine::weak::WeakGd;

/// Rates the targets in a hand's cone. Extend it and override [method _score].
///
/// The hand adds up its [member InteractorNode.scorers], and focuses the target with the most.
///
/// It is not replicated, and counts only on the peer that controls the hand.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct InteractionScorer {
    /// What its score is multiplied by.
    #[export(range = (-10.0, 10.0, 0.01, or_less, or_greater))]
    #[var(set)]
    #[init(val = 1.0)]
    weight: f64,

    script: Rc<Override>,
}

#[godot_api]
impl InteractionScorer {
    /// Return a finite number: more is better. Asked often, where the hand is controlled.
    #[func(virtual, gd_self)]
    #[allow(unused_variables)]
    fn score(this: Gd<Self>, query: Gd<InteractionQuery>) -> f64 {
        0.0
    }

    #[func]
    fn set_weight(&mut self, value: f64) {
        set_checked!(self.weight = value, ANY_NUMBER);
    }

    pub fn weighted_score(this: &Gd<Self>, query: &Gd<InteractionQuery>) -> f64 {
        let (owner, script) = (WeakGd::new(this), this.bind().script.clone());
        let score: f64 =
            InteractionQuery::ask(query, (owner, &script, "_score"), typed).or(0.0, 0.0);
        if !score.is_finite() {
            script.complain(owner, "_score", format_args!("returned {score}, which is not finite"));
            return 0.0;
        }
        score * this.bind().weight
    }

    fn label(&self) -> &'static str {
        "InteractionScorer"
    }
}
