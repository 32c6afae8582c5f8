//! Which targets a save of some root is about, and what has become of each since its scene was loaded.

use godot::classes::PhysicsBody3D;
use interaction_core::save::{is_belonging, is_scene_path};
use interaction_core::{FastMap, FastSet};

use super::paths::{Names, is_outside};
use crate::engine::settings;
use crate::gear::dock::DockRecord;
use crate::gear::inventory::{InventoryRecord, contents};
use crate::hands::poses::describe;
use crate::hub::{apply_events, introduce_early, note_first_path};
use crate::items::{ManipulationRecord, carrying_hand, pawn_with};
use crate::prelude::*;
use crate::records::{Hub, Target, TargetRef};
use crate::world::{ancestors, is_doomed, subtree};

#[derive(Clone, PartialEq)]
pub enum Origin {
    /// A scene has it, or the game makes it by itself. A save has only what differs.
    Placed,
    /// An instance of this file that the game has added, which a save can add again.
    Spawned(String),
    /// Built in code. A save cannot add it again, but can tell that it was not there.
    Built,
}

pub struct Member {
    /// Its path in the save: for one that was placed, where its scene has it.
    pub key: String,
    /// Its path now.
    pub path: String,
    pub target: Rc<Target>,
    pub origin: Origin,
    /// A pawn outside the root has it, and so has it among its own belongings.
    pub is_carried_off: bool,
}

/// A placed target that is no longer under the root.
pub struct Lost {
    pub key: String,
    pub id: TargetId,
    /// The outermost scene that it was placed in, and its path there.
    pub level: WeakGd<Node>,
    pub path_in_level: String,
}

pub struct Survey {
    pub names: Names,
    /// In order of their keys.
    pub members: Vec<Member>,
    pub lost: Vec<Lost>,
}

/// Takes in now what scripts have added or queued to be freed in this frame.
pub fn settle(hub: &Hub) {
    introduce_early(hub);
    hub.hands().iter().for_each(|hand| describe(hub, hand, &settings::current().limits));
    for target in &hub.targets() {
        if target.node.cast::<Node>().get().is_some_and(is_doomed) {
            note_first_path(hub, target);
        }
        let cx = TargetRef { hub, target };
        target.component::<DockRecord>().inspect(|dock| dock.begin(cx));
        target.component::<InventoryRecord>().inspect(|inventory| inventory.begin(cx));
    }
    apply_events(hub);
}

/// Whether the nodes in and around `root` are all in the tree, and not half way in or out.
pub fn is_whole(root: &Gd<Node>) -> bool {
    // The last child is the last to enter, and the first to leave.
    let has_all = |node: Gd<Node>| {
        node.get_child_count() == 0 || node.get_child(-1).is_some_and(|last| last.is_inside_tree())
    };
    ancestors(root.clone()).chain(subtree(root.clone())).all(has_all)
}

pub fn is_pawn(hub: &Hub, root: &Gd<Node>) -> bool {
    hub.hands()
        .iter()
        .any(|hand| hand.interactor.pawn().is_some_and(|pawn| pawn.up::<Node>() == *root))
}

pub fn scene_of(node: &Gd<Node>) -> Option<String> {
    Some(node.get_scene_file_path().to_string()).filter(|file| is_scene_path(file))
}

fn contains(above: &Gd<Node>, node: &Gd<Node>) -> bool {
    above == node || above.is_ancestor_of(node)
}

/// The items outside the root that the pawns under it carry, in an order that does not depend on their ids.
pub fn carried_in(hub: &Hub, root: &Gd<Node>) -> Vec<Gd<Node>> {
    let mut pawns: Vec<Gd<Node>> =
        hub.hands().iter().filter_map(|hand| Some(hand.interactor.pawn()?.up::<Node>())).collect();
    pawns.retain(|pawn| pawn.is_inside_tree() && contains(root, pawn));
    pawns.sort_by_cached_key(|pawn| GString::from(&root.get_path_to(pawn)).to_string());
    let (mut seen, mut riders) =
        (FastSet::<InstanceId>::default(), FastMap::<_, Vec<_>>::default());
    for (surface, rider) in hub.targets().into_iter().filter_map(|it| Some((it.carrier()?, it))) {
        riders.entry(surface.id()).or_default().push(rider);
    }
    let (mut carriers, mut next) =
        (Vec::from_iter(pawns.into_iter().filter(|pawn| seen.insert(pawn.instance_id()))), 0);
    while let Some(carrier) = carriers.get(next).cloned() {
        next += 1;
        let carried = subtree::<Node>(carrier).flat_map(|node| {
            carried_by(hub, &node)
                .into_iter()
                .chain(riders.remove(&node.instance_id()).unwrap_or_default())
        });
        carriers.extend(
            carried
                .filter_map(|item| item.node.cast::<Node>().in_tree())
                .filter(|item| !item.is_queued_for_deletion())
                .filter(|item| seen.insert(item.instance_id())),
        );
    }
    carriers.retain(|node| !contains(root, node));
    carriers
}

/// What a hand holds, or what an inventory has.
fn carried_by(hub: &Hub, node: &Gd<Node>) -> Vec<Rc<Target>> {
    let id = node.instance_id();
    let held = Hub::of_hand(id).and_then(|(_, hand)| Some((hub.held_by(&hand)?, hand)));
    let mut items = Vec::from_iter(held.and_then(|(item, hand)| {
        carrying_hand(TargetRef { hub, target: &item })
            .is_some_and(|it| it.id == hand.id)
            .then_some(item)
    }));
    items.extend(
        hub.target_at(id)
            .iter()
            .flat_map(|target| contents(TargetRef { hub, target }))
            .map(|(_, item)| item),
    );

    items
}

impl Survey {
    /// With the belongings that the root's pawns have now.
    pub fn of(hub: &Hub, root: &Gd<Node>) -> Self {
        let (mut names, mut count) = (Names::new(root), 0);
        let carried = carried_in(hub, root);
        let is_part =
            |node: &Gd<Node>| node.get_owner().is_some_and(|owner| carried.contains(&owner));
        for node in carried.iter().filter(|node| scene_of(node).is_some() && !is_part(node)) {
            count += 1;
            names.add_belonging(format!("@{count}"), WeakGd::new(node));
        }
        Self::with_names(hub, root, names)
    }

    pub fn with_names(hub: &Hub, root: &Gd<Node>, names: Names) -> Self {
        let above_hands = hub
            .hands()
            .iter()
            .filter_map(|hand| hand.node.cast().in_tree())
            .flat_map(ancestors)
            .map(|node| node.instance_id())
            .collect();
        let surveyor = Surveyor {
            hub,
            root,
            names: &names,
            above_hands,
            own_pawn: pawn_with(hub, root.clone()),
        };
        let mut members: Vec<_> =
            hub.targets().into_iter().filter_map(|target| surveyor.member(target)).collect();
        members.sort_by(|a, b| a.key.cmp(&b.key));
        let lost = surveyor.lost(&members);
        Self { names, members, lost }
    }
}

struct Surveyor<'a> {
    hub: &'a Hub,
    root: &'a Gd<Node>,
    names: &'a Names,
    /// The hands and all above them. A save never adds or frees a player.
    above_hands: FastSet<InstanceId>,
    own_pawn: Option<Gd<Node3D>>,
}

impl Surveyor<'_> {
    fn member(&self, target: Rc<Target>) -> Option<Member> {
        let node =
            target.node.cast::<Node>().in_tree().filter(|it| !self.names.is_leaving(it.clone()))?;
        let path = self.names.path_of(&node).filter(|path| !is_outside(path))?;
        let first = self.first_path(&target).filter(|_| !is_belonging(&path));
        let is_in_own_scene =
            || node.get_owner().is_some_and(|owner| self.root.is_ancestor_of(&owner));
        // What has been brought in from another level is new to this one.
        let is_new =
            !target.is_placed() || (first.as_deref().is_some_and(is_outside) && !is_in_own_scene());
        let is_ours = path != "." && !self.above_hands.contains(&node.instance_id());
        let origin = match scene_of(&node) {
            Some(scene) if self.names.is_belonging(node.instance_id()) || (is_new && is_ours) => {
                Origin::Spawned(scene)
            }
            None if is_new && is_ours && self.is_own_thing(&target, &node) => Origin::Built,
            _ => Origin::Placed,
        };
        let key = first.filter(|first| !is_outside(first)).unwrap_or_else(|| path.clone());
        let is_carried_off =
            self.names.branch_to(node).into_iter().any(|node| self.is_carried_off(node));
        Some(Member { key, path, target, origin, is_carried_off })
    }

    /// False for what a script may have built as a part of a player or of another target.
    fn is_own_thing(&self, target: &Target, node: &Gd<Node>) -> bool {
        let parent = node.get_parent();
        let is_on_pawn = || {
            parent
                .clone()
                .and_then(|it| pawn_with(self.hub, it))
                .is_some_and(|pawn| pawn.is_a::<PhysicsBody3D>() || self.root.is_ancestor_of(&pawn))
        };
        !target.is_sensor()
            && parent.clone().and_then(|parent| self.hub.any_target_of(parent)).is_none()
            && !is_on_pawn()
    }

    /// An item with no scene file could not be among belongings, and so stays in the level's save.
    fn is_carried_off(&self, node: Gd<Node>) -> bool {
        let is_item = self
            .hub
            .target_at(node.instance_id())
            .is_some_and(|it| ManipulationRecord::of(&it).is_some());
        is_item
            && pawn_with(self.hub, node.clone()).is_some_and(|pawn| self.is_stranger(pawn))
            && scene_of(&node).is_some()
    }

    fn is_stranger(&self, pawn: Gd<Node3D>) -> bool {
        !contains(self.root, &pawn.up()) && Some(pawn) != self.own_pawn
    }

    /// None unless the target has ever left the tree.
    fn first_path(&self, target: &Target) -> Option<String> {
        let level = target.state(|state| state.owners.last().copied())?;
        let Some(level) = level.in_tree() else { return Some("..".into()) };
        let registry = self.hub.registry.borrow();
        self.names.path_in(
            &level,
            registry.losses.first_paths.get(&level.instance_id())?.get(&target.id)?,
        )
    }

    fn lost(&self, members: &[Member]) -> Vec<Lost> {
        let registry = self.hub.registry.borrow();
        let mut known: FastSet<_> = members
            .iter()
            .filter(|it| it.origin == Origin::Placed)
            .map(|it| it.key.clone())
            .collect();
        let has_parent = |target: &Target| {
            target
                .node
                .get()
                .is_some_and(|node| node.get_parent().is_some() && !node.is_queued_for_deletion())
        };
        // A chunk of the level that is out of the tree for now has lost nothing.
        let shelved: FastSet<_> = registry
            .set_aside
            .values()
            .filter(|it| has_parent(&it.target))
            .map(|it| it.target.id)
            .collect();
        let mut lost = Vec::new();
        for (&level, paths) in &registry.losses.first_paths {
            let Some(node) = WeakGd::<Node>::from_id(level)
                .in_tree()
                .filter(|it| !self.names.is_leaving(it.clone()))
            else {
                continue;
            };
            // The latest first, as it has taken the place of any earlier one.
            let mut paths: Vec<_> = paths.iter().filter(|(id, _)| !shelved.contains(id)).collect();
            paths.sort_unstable_by_key(|&(&id, _)| std::cmp::Reverse(id));
            for (&id, path) in paths {
                let key = self.names.path_in(&node, path).filter(|key| {
                    !is_outside(key) && key != "." && (key.contains('/') || !is_belonging(key))
                });
                let key = key.filter(|key| known.insert(key.clone()));
                lost.extend(key.map(|key| Lost {
                    key,
                    id,
                    level: WeakGd::new(&node),
                    path_in_level: path.clone(),
                }));
            }
        }
        lost.sort_by(|a, b| a.key.cmp(&b.key));
        lost
    }
}
