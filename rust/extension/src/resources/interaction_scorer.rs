use super::InteractionQuery;
use crate::engine::script::{Override, typed};
use crate::engine::setters::{ANY_NUMBER, Properties, class};
use crate::prelude::*;

class! {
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
        weight: f64 = 1.0 => set_weight(ANY_NUMBER),

        script: Rc<Override>,
    }

    impl InteractionScorer {
        /// Return a finite number: more is better. Asked often, where the hand is controlled.
        #[func(virtual, gd_self)]
        fn score(this: Gd<Self>, query: Gd<InteractionQuery>) -> f64 {
            0.0
        }
    }
}

impl Properties for InteractionScorer {
    fn label(&self) -> String {
        "InteractionScorer".into()
    }
}

impl InteractionScorer {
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
}
