//! What the two kinds of node that can be held have in common.

use std::cell::RefCell;

use godot::prelude::*;

use super::interactor::InteractorNode;
use super::setup::at_site;
use super::synced::Synced;
use crate::engine::weak::WeakGd;
use crate::hub::{Component, Site};

pub fn hands_of(component: &dyn Component) -> Array<Gd<InteractorNode>> {
    let holders = at_site(component, |site| site.holders());
    InteractorNode::array(holders.iter().flatten().map(|hand| hand.node))
}

pub struct Holders {
    pub grab_enabled: Synced<bool>,
    /// What `hands_changed` last reported.
    shown: RefCell<Vec<WeakGd<Node3D>>>,
}

impl Default for Holders {
    fn default() -> Self {
        Self { grab_enabled: Synced::new("grab_enabled", true), shown: RefCell::default() }
    }
}

impl Holders {
    pub fn sync(&self, component: &dyn Component, site: Site) {
        self.grab_enabled.sync(site);
        if !self.grab_enabled.get() {
            site.cancel_grips();
        }
        if site.target.is_greeted() {
            self.show(component, site, site.holders().iter().map(|hand| hand.node).collect());
        }
    }

    pub fn leave(&self, component: &dyn Component, site: Site) {
        self.show(component, site, Vec::new());
    }

    fn show(&self, component: &dyn Component, site: Site, hands: Vec<WeakGd<Node3D>>) {
        if self.shown.replace(hands.clone()) != hands {
            site.hub.emit(component.node(), "hands_changed", || {
                vec![InteractorNode::array(hands).to_variant()]
            });
        }
    }
}
