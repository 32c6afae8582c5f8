//! Makes each target as a save has it, once all of them are in the tree.

use interaction_core::FastSet;
use interaction_core::gear::inventory::SlotView;
use interaction_core::item::{Contact, Grip, Grips, mounting, saving};
use interaction_core::net::protocol::ReleaseReason;
use interaction_core::rules::GripPolicy;
use interaction_core::save::{
    Save, SavedAttachment, SavedContact, SavedHold, SavedSlot, SavedTarget,
};
use interaction_core::usage::{Cooldown, Tally};

use super::describe::is_item_changed;
use super::paths::Names;
use super::survey::{Member, Origin, Survey};
use crate::gear::button::ButtonRecord;
use crate::gear::destructible::DestructibleRecord;
use crate::gear::dock::DockRecord;
use crate::gear::spear::SpearRecord;
use crate::gear::spear::Stuck;
use crate::hands::inventories::InventoryRef;
use crate::hub::{apply_events, interrupt_lasting_use};
use crate::items::{GrabTargetRecord, ManipulationRecord, attach};
use crate::prelude::*;
use crate::records::{Hub, TargetRef};
use crate::uses::options::find_option;
use crate::uses::record::interactable;
use crate::world::pose_of;

/// How far above its pawn's origin a belonging falls from, if the pawn has no place for it.
const FALL_HEIGHT: f32 = 1.0;

/// An item that is not as the save has it.
struct Item<'a> {
    cx: TargetRef<'a>,
    record: Rc<ManipulationRecord>,
    saved: &'a SavedTarget,
}

pub fn restore_targets(hub: &Hub, survey: &Survey, save: &Save, skipped: &mut Vec<String>) {
    let (names, as_authored) = (&survey.names, SavedTarget::default());
    // What a player has carried off stays theirs, unless the save has it in the level.
    let is_left_alone = |member: &Member| {
        let is_gone = member.origin != Origin::Placed || save.has_lost(&member.key);
        member.is_carried_off && is_gone && !save.targets.contains_key(&member.key)
    };
    let mut items = Vec::new();
    for member in survey.members.iter().filter(|member| !is_left_alone(member)) {
        let (cx, saved) = (
            TargetRef { hub, target: &member.target },
            save.targets.get(&member.key).unwrap_or(&as_authored),
        );

        interrupt_lasting_use(cx);
        restore_properties(cx, saved);
        match ManipulationRecord::of(cx.target) {
            Some(record) if saved.item.is_some() || is_item_changed(cx, names) => {
                items.push(Item { cx, record, saved })
            }
            Some(_) => {}
            None => {
                _ = saved
                    .transform()
                    .zip(cx.target.node.get())
                    .map(|(to, mut node)| node.set_transform(to.to_engine()))
            }
        }
    }
    let found: FastSet<_> = survey.members.iter().map(|member| &member.key).collect();
    skipped.extend(save.targets.keys().filter(|key| !found.contains(key)).cloned());
    restore_items(hub, names, &items, skipped);
    survey.members.iter().for_each(|member| hub.sync_later(member.target.id));
    apply_events(hub);
}

fn restore_properties(cx: TargetRef, saved: &SavedTarget) {
    let target = cx.target;
    target.component::<DestructibleRecord>().inspect(|record| record.health.restore(saved.health));
    target.component::<DockRecord>().inspect(|record| record.locked.restore(saved.locked));
    target.component::<ButtonRecord>().inspect(|record| record.latched.restore(saved.down));
    target
        .component::<GrabTargetRecord>()
        .inspect(|it| it.holders.grab_enabled.restore(saved.grab_enabled));
    ManipulationRecord::of(target)
        .inspect(|record| record.holders.grab_enabled.restore(saved.grab_enabled));
    let Some(record) = interactable(target) else { return };
    record.enabled.restore(saved.enabled);
    record.state.restore(saved.state.as_ref().map(StringName::from));
    let values = saved.values().ok().flatten().unwrap_or_else(|| record.values.authored());
    if record.values.read(|now| *now != values) {
        record.values.edit(|now| *now = values);
    }
    let mut tally = Tally::default();
    for (id, uses) in &saved.uses {
        tally.set_uses(id, uses.count, find_option(&record, id).bind().use_limit());
        tally.cool(id, Cooldown { seconds: uses.cooldown.into(), is_rapid: false });
    }
    record.inner(|inner| {
        inner.tally = tally;
        inner.running.iter_mut().for_each(|running| running.is_overruled = true);
    });
}

/// Every item is freed before any is given its place, so that none finds that taken.
fn restore_items(hub: &Hub, names: &Names, items: &[Item], skipped: &mut Vec<String>) {
    for item in items {
        item.cx.cancel_grips();
        hub.session(|session| session.take_slot_from(item.cx.target.id));
    }
    apply_events(hub);
    items.iter().for_each(|item| item.set_free(names));
    let listed = || items.iter().filter_map(|item| Some((item, item.saved.item.as_ref()?)));
    // Before the stowing, as nothing can be attached to what is put away.
    for (item, attached) in
        listed().filter_map(|(item, saved)| Some((item, saved.attached.as_ref()?)))
    {
        skipped.extend(item.attach(names, attached).is_none().then(|| attached.surface.clone()));
    }
    let mut slotted: Vec<_> =
        listed().filter_map(|(item, saved)| Some((item, saved.slot.as_ref()?))).collect();
    slotted.sort_by_key(|(_, slot)| slot.order);
    for (item, slot) in slotted {
        skipped.extend(item.stow(names, slot).is_none().then(|| slot.inventory.clone()));
    }
    apply_events(hub);
    for (item, held) in listed().filter_map(|(item, saved)| Some((item, saved.held.as_ref()?))) {
        item.give(names, held, skipped);
    }
    for (item, stuck) in listed().filter_map(|(item, saved)| Some((item, saved.stuck.as_ref()?))) {
        skipped.extend(item.stick(names, stuck).is_none().then(|| stuck.surface.clone()));
    }
    items.iter().for_each(|item| item.finish(names));
}

impl Item<'_> {
    fn set_free(&self, names: &Names) {
        let Self { cx, record, saved, .. } = self;
        record
            .body()
            .filter(|own| !own.body.is_awake())
            .inspect(|own| _ = own.body.wake_neighbours());
        record
            .home
            .restore(Some(saved.item.as_ref().and_then(|item| Some(Box::new(item.home?.into())))));
        record.step(*cx, |step| {
            let untouched = saving::untouched(step);
            saving::restore(step, saved.transform(), saved.item.as_ref().unwrap_or(&untouched));
        });
        if let Some(ragdoll) = record.body().and_then(|own| own.ragdoll()) {
            match saved.item.as_ref().and_then(|item| item.bones.as_ref()) {
                Some(bones) => _ = ragdoll.restore(bones),
                None => ragdoll.reset(),
            }
        }
        let pawn = names
            .root
            .cast::<Node3D>()
            .in_tree()
            .filter(|_| names.is_belonging(cx.target.node.id()));
        if let Some((pawn, own)) = pawn.and_then(|pawn| pose_of(&pawn)).zip(record.body()) {
            own.body.teleport(Pose::at(Vec3::Y * FALL_HEIGHT) * pawn);
        }
        cx.sync();
    }

    fn find_surface(&self, names: &Names, attached: &SavedAttachment) -> Option<Gd<Node3D>> {
        // Scenery that has no node goes by one of the hub's, which is made when it is first asked for.
        let scenery = || {
            attached
                .embedded
                .then(|| self.cx.hub.node_for(None))?
                .map(|it| it.up())
                .filter(|it| names.path_of(it).as_ref() == Some(&attached.surface))
        };
        names.find(&attached.surface).or_else(scenery)?.as_a()
    }

    /// A blade whose hand is not there stays in what it was stuck in.
    fn stick(&self, names: &Names, saved: &SavedAttachment) -> Option<()> {
        if !self.cx.is_held() {
            return self.attach(names, saved);
        }
        let stuck = Stuck {
            surface: WeakGd::new(&self.find_surface(names, saved)?),
            entry: saved.seat.into(),
        };
        self.cx.target.component::<SpearRecord>().map(|spear| spear.restore_stuck(self.cx, stuck))
    }

    fn attach(&self, names: &Names, attached: &SavedAttachment) -> Option<()> {
        let surface = self.find_surface(names, attached)?;
        let dock = self.cx.hub.target_at(surface.instance_id());
        let is_taken = dock.is_some_and(|dock| {
            dock.component::<DockRecord>()
                .is_some_and(|it| it.occupant(self.cx.with(&dock)).is_some())
        });
        (!is_taken).then_some(())?;
        attach(
            &self.record,
            self.cx,
            &surface,
            attached.socket.clone(),
            Some(attached.seat.into()),
        )
        .ok()?;
        self.cx
            .target
            .component::<SpearRecord>()
            .filter(|_| attached.embedded)
            .inspect(|spear| spear.note_embedded(self.cx));
        Some(())
    }

    /// A slot that the inventory no longer has, or that is taken, gives way to a free one.
    fn stow(&self, names: &Names, saved: &SavedSlot) -> Option<()> {
        let (hub, id) = (self.cx.hub, self.cx.target.id);
        let inventory =
            InventoryRef::of(hub.target_at(names.find(&saved.inventory)?.instance_id())?)?;
        inventory.record.check_possible(self.cx.with(&inventory.target), self.cx.target).ok()?;
        let rules = inventory.rules(hub);
        hub.session(|session| {
            let slot = rules
                .slot_for(session, id, Some(saved.index))
                .or_else(|_| rules.slot_for(session, id, None));
            slot.map(|slot| session.stow(id, slot)).ok()
        })
    }

    fn give(&self, names: &Names, held: &SavedHold, skipped: &mut Vec<String>) {
        let (Self { cx, record, .. }, mut grips) = (self, Grips::default());
        for saved in &held.grips {
            let hand = names
                .find(&saved.hand)
                .and_then(|node| Hub::of_hand(node.instance_id()))
                .map(|(_, hand)| hand);
            let hand = hand.filter(|hand| !record.is_handle() && !cx.hub.carries(cx.target, hand));
            // The hand may have taken something that is no part of the save.
            hand.iter().for_each(|hand| {
                cx.hub.session(|session| session.cancel_grip(hand.id, ReleaseReason::Cancelled))
            });
            let given = hand.filter(|hand| {
                cx.hub.session(|session| {
                    let own = session.slot_of(cx.target.id).map(|slot| slot.inventory);
                    session.give(
                        cx.target.id,
                        hand.id,
                        GripPolicy { hands_over: false, swaps: false, ..cx.target.grip_policy() },
                        own,
                    )
                })
            });
            match given {
                Some(hand) => grips.push(Grip {
                    hand: hand.id,
                    offset: saved.offset.into(),
                    point: saved.point,
                    seat: saved.seat.map(Into::into),
                    contact: saved.contact.map(|SavedContact { taken, bone }| Contact {
                        point: taken.position,
                        bone,
                        start: Pose::from(taken).rotation,
                    }),
                }),
                None => skipped.push(saved.hand.clone()),
            }
        }
        apply_events(cx.hub);
        (grips.scale, grips.by_points) = (held.scale, held.by_points);
        record.step(*cx, |step| saving::restore_grips(step, grips));
    }

    fn finish(&self, names: &Names) {
        let Self { cx, record, saved, .. } = self;
        let Some(item) = &saved.item else {
            // As the scene has it, it may begin in a dock or an inventory.
            record.edit(|item| item.bound_for = item.home_dock.map(|dock| (dock, true)));
            record.step(*cx, mounting::ask_to_return);
            return;
        };
        let dock = item.returns_to.as_ref().and_then(|path| names.find(path));
        dock.inspect(|dock| record.send_back_to(WeakGd::new(dock).cast()));
        if let Some(transform) =
            saved.transform().filter(|_| !record.is_free(*cx) && !record.is_handle())
        {
            record.step(*cx, |step| saving::keep_at(step, transform));
        }
    }
}
