//! What an `InteractorNode` keeps for the hub: its properties as plain data, and what it has shown.

use std::cell::{Cell, Ref, RefCell};

use godot::classes::Area3D;
use interaction_core::hand::HandConfig;
use interaction_core::net::protocol::Refusal;
use interaction_core::scene::{HandFacts, Limits, PawnId, PeerId};
use interaction_core::tags::Filter;

use super::pawn::PawnLookup;
use crate::engine::script::Override;
use crate::engine::slots::Slots;
use crate::prelude::*;
use crate::resources::{InteractionOption, InteractionScorer, Look};
use crate::world::pose_of;
use crate::world::{Space, activity};

/// The properties that are no plain data.
#[derive(Default)]
pub struct HandExtras {
    pub filter: Rc<Filter>,
    pub triggers: Slots<Area3D>,
    pub scorers: Slots<InteractionScorer>,
    pub view_scene: Option<Gd<PackedScene>>,
    pub query_data: Variant,
    pub stow_inventory: Option<WeakGd<Node3D>>,
}

/// What a view is made from.
#[derive(Clone, PartialEq)]
pub struct ViewPlan {
    pub target: WeakGd<Node3D>,
    pub parent: WeakGd<Node3D>,
    pub scene: Gd<PackedScene>,
}

/// What the node's signals last reported, and its getters give.
#[derive(Default)]
pub struct Shown {
    /// The options of the focus.
    pub options: Vec<Gd<InteractionOption>>,
    /// How they looked. A script may gather new resources each time.
    pub looks: Vec<Look>,
    /// The next options are those of a new focus.
    pub refocused: bool,
    /// Of the answer that was last emitted.
    pub refusal: Option<Refusal>,
    pub nearby: Vec<WeakGd<Node3D>>,
    /// Each with whether it is visible.
    pub planned_views: Vec<(ViewPlan, bool)>,
    pub views: Vec<(ViewPlan, WeakGd<Node>)>,
}

pub struct InteractorRecord {
    pub node: WeakGd<Node3D>,
    pub tracked: Cell<bool>,
    pub lookup: RefCell<PawnLookup>,
    pub shown: RefCell<Shown>,
    pub filter_options: Override,
    pub move_pawn: Override,
    /// As the node has them, and at the world scale of its play area.
    properties: RefCell<([HandConfig; 2], HandExtras)>,
}

impl InteractorRecord {
    pub fn new(node: WeakGd<Node3D>) -> Self {
        let (lookup, shown, filter_options, move_pawn, properties) = Default::default();
        let tracked = Cell::new(true);
        Self { node, tracked, lookup, shown, filter_options, move_pawn, properties }
    }

    pub fn configure(&self, config: HandConfig, extras: HandExtras) {
        let scaled = self.config().world_scale.map_or(config, |scale| config.scaled(scale));
        self.properties.replace(([config, scaled], extras));
        self.forget_facts();
    }

    /// The node has been paused, disabled, moved or changed in some other way.
    pub fn forget_facts(&self) {
        self.lookup.borrow_mut().facts = None;
    }

    #[inline(always)]
    pub fn config(&self) -> HandConfig {
        self.properties.borrow().0[1]
    }

    /// Drop it before a script can run.
    pub fn extras(&self) -> Ref<'_, HandExtras> {
        Ref::map(self.properties.borrow(), |(_, extras)| extras)
    }

    /// `limits` are the project's, which the node may override. None once the node has been freed.
    #[inline]
    pub fn facts(&self, limits: &Limits) -> Option<HandFacts> {
        let lookup = &mut *self.lookup.borrow_mut();
        // Godot does not announce a change of authority.
        let authority = lookup.hand.as_ref().map(|node| node.get_multiplayer_authority());
        if let Some((_, _, facts)) =
            lookup.facts.as_ref().filter(|known| Some(known.0) == authority && known.1 == *limits)
        {
            return Some(*facts);
        }
        let node = self.node.get()?;
        let (authority, activity) = (node.get_multiplayer_authority(), activity(&node));
        let pawn =
            PawnId(lookup.with_pawn(Gd::instance_id_unchecked).unwrap_or(self.node.id()).to_i64());
        {
            let [authored, scaled] = &mut self.properties.borrow_mut().0;
            *scaled = lookup.play_area().map_or(*authored, |_| authored.scaled(limits.world_scale));
        }
        let facts =
            self.config().facts(PeerId(authority), pawn, activity, self.tracked.get(), *limits);
        lookup.facts = lookup.is_pawn_above().then_some((authority, *limits, facts));
        Some(facts)
    }

    pub fn pawn(&self) -> Option<Gd<Node3D>> {
        self.lookup.borrow_mut().with_pawn(Gd::clone)
    }

    /// None outside the tree.
    pub fn transform(&self) -> Option<Transform3D> {
        Some(self.lookup.borrow().hand.as_ref()?.get_global_transform())
    }

    /// None outside the tree, or with a transform that is flat or not finite.
    pub fn pawn_pose(&self) -> Option<Pose> {
        self.lookup.borrow_mut().pawn_pose()
    }

    /// What the hand moves in: its play area, or else its pawn.
    pub fn base(&self) -> Option<Gd<Node3D>> {
        let area = self.lookup.borrow_mut().play_area().cloned();
        area.or_else(|| self.pawn())
    }

    /// As [`pawn_pose`](Self::pawn_pose), for the [`base`](Self::base).
    pub fn base_pose(&self) -> Option<Pose> {
        let lookup = &mut *self.lookup.borrow_mut();
        match lookup.play_area() {
            Some(area) => pose_of(area),
            None => lookup.pawn_pose(),
        }
    }

    /// None if the hand has none apart from itself.
    pub fn eyes(&self) -> Option<Gd<Node3D>> {
        self.lookup.borrow_mut().eyes(self.config().follow_camera)
    }

    /// See [`PawnLookup::may_be_hidden`].
    pub fn may_be_hidden(&self) -> bool {
        self.lookup.borrow_mut().may_be_hidden(self.config().follow_camera)
    }

    /// The world that the hand is in, if that can be asked now.
    pub fn space(&self) -> Option<Space> {
        let lookup = &mut *self.lookup.borrow_mut();
        let hand = lookup.hand.as_ref().filter(|_| Space::is_open())?;
        lookup.space = lookup.space.or_else(|| Space::of(hand));
        lookup.space
    }
}
