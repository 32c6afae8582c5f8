//! Writes down what differs from the scene.

use std::collections::{BTreeMap, BTreeSet};

use interaction_core::item::{Item, ItemState, saving};
use interaction_core::math::Adjustment;
use interaction_core::save::{self, *};

use super::paths::{Names, is_outside};
use super::plain::to_variant;
use super::survey::{Member, Origin, Survey, carried_in, is_pawn, is_whole, scene_of, settle};
use crate::engine::convert::affine;
use crate::gear::button::ButtonRecord;
use crate::gear::destructible::DestructibleRecord;
use crate::gear::dock::DockRecord;
use crate::gear::spear::embedded_in;
use crate::gear::spear::{Stuck, stuck_while_held};
use crate::hands::palms::latest_palm;
use crate::items::{GrabTargetRecord, ManipulationRecord, pawn_with};
use crate::prelude::*;
use crate::records::{Hub, TargetRef};
use crate::uses::record::interactable;

pub fn save(hub: &Hub, root: Gd<Node>) -> VarDictionary {
    if !is_whole(&root) {
        godot_error!(
            "InteractionSystem.save_state(): nodes in or around the root are entering or leaving the tree, so they cannot be saved. Save before you remove the level or quit, and not in _exit_tree()."
        );
        return VarDictionary::new();
    }
    let weak = WeakGd::new(&root);
    settle(hub);
    let Some(root) = weak.in_tree() else { return VarDictionary::new() };
    let Survey { names, members, lost } = Survey::of(hub, &root);
    let (carried_off, present): (Vec<_>, Vec<_>) =
        members.iter().partition(|member| member.is_carried_off);
    let placed = carried_off.into_iter().filter(|member| member.origin == Origin::Placed);
    let gone: BTreeSet<_> =
        lost.into_iter().map(|lost| lost.key).chain(placed.map(|it| it.key.clone())).collect();
    let described = present.into_iter().map(|member| (member, describe(hub, &names, member)));
    let differs = |(member, saved): &(&Member, SavedTarget)| {
        member.origin != Origin::Placed || *saved != SavedTarget::default()
    };
    let targets: BTreeMap<_, _> =
        described.filter(differs).map(|(member, saved)| (member.key.clone(), saved)).collect();
    if let Some(node) = carried_in(hub, &root).iter().find(|node| {
        scene_of(node).is_none() && names.path_of(node).is_some_and(|it| is_outside(&it))
    }) {
        godot_warn!(
            "InteractionSystem.save_state(): \"{}\" is no instance of a scene file, so it cannot be among a player's belongings. Save it as a scene of its own.",
            node.get_path()
        );
    }
    let mut save = Save { targets, gone, of_player: is_pawn(hub, &root) };
    save.leave_out_lost_parts();
    if let Err(error) = check(&save) {
        godot_error!("InteractionSystem.save_state(): this save will not load. {error}");
    }
    to_variant(&save::write(&save)).to()
}

fn describe(hub: &Hub, names: &Names, member: &Member) -> SavedTarget {
    let cx = TargetRef { hub, target: &member.target };
    // What is made anew from its scene file lacks what the level or a script had set on it.
    let whole = member.origin != Origin::Placed || is_belonging(&member.key);
    let mut saved = SavedTarget {
        scene: if let Origin::Spawned(scene) = &member.origin { Some(scene.clone()) } else { None },
        moved_to: (member.path != member.key).then(|| member.path.clone()),
        health: cx
            .target
            .component::<DestructibleRecord>()
            .and_then(|record| record.health.saved(whole)),
        locked: cx.target.component::<DockRecord>().and_then(|record| record.locked.saved(whole)),
        down: cx.target.component::<ButtonRecord>().and_then(|record| record.latched.saved(whole)),
        grab_enabled: cx
            .target
            .component::<GrabTargetRecord>()
            .and_then(|it| it.holders.grab_enabled.saved(whole)),
        ..SavedTarget::default()
    };
    describe_interactable(cx, whole, &mut saved);
    let has_place = member.origin != Origin::Placed || saved.moved_to.is_some();
    if describe_item(cx, names, whole, has_place, &mut saved).is_none() && has_place {
        saved.transform =
            cx.target.alive().map(|node| affine(node.get_transform()).to_cols_array());
    }
    // A belonging is wherever its player is, and what is scaled to nothing comes back as its scene has it.
    saved.transform =
        saved.transform.filter(|&it| is_transform(it) && !names.is_belonging(cx.target.node.id()));
    saved
}

fn describe_interactable(cx: TargetRef, whole: bool, saved: &mut SavedTarget) {
    let Some(record) = interactable(cx.target) else { return };
    (saved.enabled, saved.state) =
        (record.enabled.saved(whole), record.state.saved(whole).map(|it| it.to_string()));
    let authored = record.values.authored();
    record.values.read(|values| (whole || *values != authored).then(|| saved.set_values(values)));
    record.inner(|inner| {
        let used =
            inner.tally.entries().filter(|&(_, count, cooldown)| count > 0 || cooldown > 0.0);
        saved.uses = used
            .map(|(id, count, cooldown)| {
                (id.into(), SavedUses { count, cooldown: seconds_left(cooldown) })
            })
            .collect();
    });
}

/// Whether the item is anywhere else than where its scene has it, or something has hold of it.
pub fn is_item_changed(cx: TargetRef, names: &Names) -> bool {
    let mut saved = SavedTarget::default();
    describe_item(cx, names, false, false, &mut saved);
    let is_taken = |item: &Item| item.grips().is_some() || !item.record().state.is_loose();
    saved.item.is_some()
        || ManipulationRecord::of(cx.target).is_some_and(|record| record.item(is_taken))
}

/// None for a target that is no item.
fn describe_item(
    cx: TargetRef,
    names: &Names,
    whole: bool,
    has_place: bool,
    saved: &mut SavedTarget,
) -> Option<()> {
    let record = ManipulationRecord::of(cx.target)?;
    saved.grab_enabled = record.holders.grab_enabled.saved(whole);
    let velocity = record.body()?.body.velocity();
    let ((transform, item), is_at_home, is_left_behind, untouched) =
        record.step(cx, |step| {
            let described = saving::describe(step, velocity)?;
            let is_at_home = saving::is_authored(step, described.0);
            let is_left_behind = saving::is_left_behind(step, described.0);
            Some((described, is_at_home, is_left_behind, saving::untouched(step)))
        })??;
    let (state, bound_for, has_seat) =
        record.item(|it| (it.record().state.clone(), it.bound_for, it.home_dock.is_some()));
    let dock = bound_for
        .filter(|&(_, is_reset)| !is_reset)
        .and_then(|(dock, _)| WeakGd::from_node_id(dock));
    let item = SavedItem {
        // A belonging's is a place in a level that the save is not about.
        home: record
            .home
            .get()
            .filter(|_| !names.is_belonging(cx.target.node.id()))
            .map(|home| (*home).into()),
        returns_to: dock.and_then(|dock| path_to(cx.hub, names, dock)),
        held: hold_of(cx, names, &state).filter(|_| !record.is_handle() && !is_left_behind),
        attached: attachment_of(cx, names, &record, &state),
        slot: slot_of(cx, names),
        stuck: stuck_while_held(cx).and_then(|Stuck { surface, entry }| {
            Some(SavedAttachment {
                surface: path_to(cx.hub, names, surface)?,
                socket: String::new(),
                seat: entry.into(),
                embedded: true,
            })
        }),
        bones: record.body()?.ragdoll().and_then(|ragdoll| ragdoll.saved()),
        ..item
    };
    let is_plain = item.held.is_none() && item.attached.is_none() && item.slot.is_none();
    if has_place || has_seat || !is_at_home || !is_plain || item != untouched {
        saved.transform =
            (has_place || !is_at_home || !is_plain).then(|| transform.to_cols_array());
        saved.item = Some(item);
    }
    Some(())
}

/// None for a node of a player outside the root, who is no part of this save.
fn path_to(hub: &Hub, names: &Names, node: WeakGd<Node3D>) -> Option<String> {
    let node = node.cast::<Node>().in_tree()?;
    let is_strangers = || {
        pawn_with(hub, node.clone())
            .zip(names.root.get())
            .is_some_and(|(pawn, root)| !pawn.is_ancestor_of(&root))
    };
    names.path_of(&node).filter(|path| !(is_outside(path) && is_strangers()))
}

fn hold_of(cx: TargetRef, names: &Names, state: &ItemState) -> Option<SavedHold> {
    let grips = state.grips()?;
    let saved = grips.as_slice().iter().filter_map(|grip| {
        let hand = cx.hub.hand(grip.hand)?;
        // What the player has done to the item with the mouse becomes part of the grip.
        let adjustment = latest_palm(cx.hub, &hand)
            .map(|palm| palm.adjustment)
            .filter(|&it| it != Adjustment::NONE);
        let offset = adjustment
            .filter(|_| grips.as_slice().len() == 1 || grips.by_points)
            .map_or(grip.offset, |it| it.apply(grip.offset));
        let contact = grip
            .contact
            .map(|it| SavedContact { taken: Pose::new(it.point, it.start).into(), bone: it.bone });
        let path = names.path_of(&hand.node.cast().in_tree()?).filter(|path| !is_outside(path))?;
        Some(SavedGrip {
            hand: path,
            offset: offset.into(),
            point: grip.point,
            seat: grip.seat.map(Into::into),
            contact,
        })
    });
    let saved: Vec<_> = saved.collect();
    let scale = if saved.len() == 1 {
        ManipulationRecord::of(cx.target)?.item(Item::scale)
    } else {
        grips.scale
    };
    (!saved.is_empty()).then_some(SavedHold { scale, grips: saved, by_points: grips.by_points })
}

fn attachment_of(
    cx: TargetRef,
    names: &Names,
    record: &ManipulationRecord,
    state: &ItemState,
) -> Option<SavedAttachment> {
    let ItemState::Attached(attachment) = state else { return None };
    Some(SavedAttachment {
        surface: path_to(cx.hub, names, record.surface()?)?,
        socket: attachment.socket.clone(),
        seat: attachment.seat.into(),
        embedded: embedded_in(cx).is_some(),
    })
}

fn slot_of(cx: TargetRef, names: &Names) -> Option<SavedSlot> {
    let (own, order) = cx.hub.read(|session| {
        let own = session.stowage(cx.target.id)?;
        let is_earlier = |&&(_, other): &&(u8, TargetId)| {
            session.stowage(other).is_some_and(|it| it.order < own.order)
        };
        Some((own.slot, session.contents(own.slot.inventory).iter().filter(is_earlier).count()))
    })?;
    let inventory = path_to(cx.hub, names, cx.hub.target(own.inventory)?.node)?;
    Some(SavedSlot { inventory, index: own.index, order: order as u8 })
}
