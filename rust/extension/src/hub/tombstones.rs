//! The server's record of the placed targets that it has freed, which clients must free too.

use std::mem;

use interaction_core::net::protocol::Tombstone;
use interaction_core::scene::Paths;
use interaction_core::session::Session;

use crate::prelude::*;
use crate::records::tombstones::{Losses, SceneLosses};
use crate::records::{Hub, Target};
use crate::world::is_doomed;

/// How many of the scenes that are out of the tree are looked at in a tick.
const LOOKS_PER_TICK: usize = 4;

/// Follows up on a target that is no longer registered.
pub fn on_removed(hub: &Hub, target: &Target, paths: Paths) -> Option<()> {
    let is_gone = |node: WeakGd<Node>| node.get().is_none_or(is_doomed);
    (hub.is_server() && target.is_placed() && is_gone(target.node.cast())).then_some(())?;
    let owners = target.state(|state| state.owners.clone());
    let gone = owners.iter().take_while(|&&owner| is_gone(owner)).count();
    let tombstone = Tombstone { paths, scenes: u8::try_from(gone).ok()?, is_freed: true };
    add(hub, &owners[gone..], target.id, tombstone)
}

/// `scenes` are the one that the target was placed in, and those around that.
pub fn add(hub: &Hub, scenes: &[WeakGd<Node>], id: TargetId, tombstone: Tombstone) -> Option<()> {
    let is_told = edit_losses(hub, scenes, |scene| {
        scene.tombstones.push((id, tombstone));
        scene.is_told
    })?;
    is_told.then(|| hub.session(|session| session.add_tombstone(id, tombstone)))
}

/// Edits what the first of `scenes` has lost, and watches that scene from now on.
pub fn edit_losses<R>(
    hub: &Hub,
    scenes: &[WeakGd<Node>],
    edit: impl FnOnce(&mut SceneLosses) -> R,
) -> Option<R> {
    let (mut scene, level) =
        (scenes.first()?.get()?, *scenes.iter().rfind(|scene| scene.is_alive())?);
    let (id, Losses { scenes, moved, .. }) =
        (scene.instance_id(), &mut hub.registry.borrow_mut().losses);
    let losses = scenes.entry(id).or_insert_with(|| {
        moved.borrow_mut().push(id);
        let moved = Rc::downgrade(moved);
        let note = move |_: &[&Variant]| _ = moved.upgrade().map(|it| it.borrow_mut().push(id));
        let note = Callable::from_fn("note_scene_moved", note);
        scene.connect("tree_entered", &note);
        scene.connect("tree_exiting", &note);
        let (tombstones, absent, is_told, is_away) = Default::default();
        SceneLosses {
            tombstones,
            absent,
            level,
            is_in_tree: scene.is_inside_tree(),
            is_told,
            is_away,
        }
    });
    losses.is_told |= losses.tombstones.is_empty() && level.in_tree().is_some();
    Some(edit(losses))
}

/// Follows the scenes that have come, gone or ended. Returns the absent nodes of those that are back.
pub fn update(hub: &Hub) -> Vec<InstanceId> {
    let Losses { scenes, moved, away, .. } = &mut hub.registry.borrow_mut().losses;
    let turn: Vec<_> = away.drain(..away.len().min(LOOKS_PER_TICK)).collect();
    for id in &turn {
        scenes.get_mut(id).into_iter().for_each(|losses| losses.is_away = false);
    }
    let mut absent = Vec::new();
    for id in moved.take().into_iter().chain(turn) {
        let (scene, Some(losses)) = (WeakGd::<Node>::from_id(id), scenes.get_mut(&id)) else {
            continue;
        };
        let was_in_tree = mem::replace(&mut losses.is_in_tree, scene.in_tree().is_some());
        let is_back = losses.is_in_tree && !was_in_tree;
        // The tombstones of a scene that has left with its level would hit the next level's targets.
        let stands = losses.is_in_tree || (scene.is_alive() && losses.level.in_tree().is_some());
        hub.session(|session| tell(session, losses, stands, is_back));
        absent.extend(losses.absent.iter().filter(|_| is_back));
        if !scene.is_alive() {
            scenes.remove(&id);
        } else if !losses.is_in_tree && !mem::replace(&mut losses.is_away, true) {
            away.push_back(id);
        }
    }
    absent
}

fn tell(session: &mut Session, losses: &mut SceneLosses, stands: bool, is_back: bool) {
    let was_told = mem::replace(&mut losses.is_told, stands);
    if was_told && !stands {
        losses.tombstones.iter().for_each(|&(id, _)| session.forget_target(id));
    } else if (stands && !was_told) || is_back {
        for &(id, tombstone) in &losses.tombstones {
            if !session.has_target_at(tombstone.paths.current) {
                session.add_tombstone(id, tombstone);
            }
        }
    }
}
