use godot::classes::notify::Node3DNotification;
use interaction_core::gear::inventory::{MAX_SLOTS, SlotView};
use interaction_core::tags::Filter;

use super::component::{ComponentNode, at_target, component_class, on_server};
use crate::editor::cautions;
use crate::engine::argument;
use crate::engine::convert::strings;
use crate::engine::setters::{Between, NOT_NEGATIVE, check};
use crate::engine::slots::Slots;
use crate::explain::setup;
use crate::gear::inventory::{Config, InventoryRecord, total_mass};
use crate::prelude::*;
use crate::records::{Target, TargetRef};

component_class! {
    /// Keeps items in numbered slots: a player's pockets, a chest, a backpack or a pouch.
    ///
    /// A stowed item is still its own node, in its own place in the tree, and its scripts keep
    /// running. On every peer it is hidden and out of physics, and it goes where this node goes.
    ///
    /// It never takes a handle, a jointed body, or an item that carries it.
    ///
    /// The server decides what is in it. Its properties are not replicated: give every peer the same.
    pub struct InteractionInventory: InventoryRecord {
        /// How many slots it has. They are numbered from 0.
        #[export(range = (1.0, 256.0, 1.0))]
        slot_count: i64 = 4 => set_slot_count(Between(1.0, MAX_SLOTS as f64)),

        /// Tags that an item must all have. [code]Ammo[/code] also matches [code]Ammo.Pistol[/code].
        #[export]
        required_tags: PackedStringArray => set_required_tags,

        /// Tags that rule an item out.
        #[export]
        blocked_tags: PackedStringArray => set_blocked_tags,

        /// Above 0, the most that [method get_total_mass] may come to.
        #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "kg"))]
        maximum_mass: f64 => set_maximum_mass(NOT_NEGATIVE),

        /// Items that start in it, in this order, wherever the scene has them. They return here when
        /// they are reset.
        #[export]
        initial_items: Slots<Node3D> => set_initial_items,

        /// Whether its items fall out where it was when it is freed, as with a player who leaves.
        /// Off, the server frees them too.
        #[export]
        drop_on_exit: bool = true => set_drop_on_exit,

        /// Above 0 it is a backpack or a pouch. A near hand that lets go within this distance stows its
        /// item, and an empty one that grabs there gets the last item stowed. One that a pawn wears or
        /// holds serves only that pawn.
        #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
        capture_radius: f64 => set_capture_radius(NOT_NEGATIVE) then Self::sync_later,

        /// Where [method InteractionSystem.load_state] adds a player's belongings. With none: the
        /// pawn's parent.
        #[export]
        #[var(get, set)]
        item_parent: PhantomVar<Option<Gd<Node>>>,

        parent_of_items: Option<WeakGd<Node>>,
    }

    impl InteractionInventory {
        /// [method get_item] has changed for [param slot]. Fires on every peer.
        #[signal]
        fn slot_changed(slot: i64, item: Gd<Node3D>);

        /// Return false to refuse an item. Asked by the player's peer and the server.
        #[func(virtual, gd_self, rename = _can_store)]
        fn script_can_store(this: Gd<Self>, target: Gd<Node3D>) -> bool {
            true
        }

        #[func]
        fn get_item_parent(&self) -> Option<Gd<Node>> {
            self.parent_of_items?.get()
        }

        #[func]
        fn set_item_parent(&mut self, parent: Option<Gd<Node>>) {
            self.parent_of_items = parent.as_ref().map(WeakGd::new);
            self.push_config();
        }
    }
}

impl ComponentNode for InteractionInventory {
    fn prepare_record(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => self.push_config(),
            Node3DNotification::EXIT_TREE => _ = self.record.note_pose(),
            _ => {}
        }
    }

    fn warnings(&self) -> PackedStringArray {
        let items = self.initial_items.filled();
        let stray = items.iter().find(|node| !setup::is_item(node)).map(|node| {
            format!(
                "\"{}\" of its initial_items is no item. Choose the parent of a ManipulationNode.",
                node.get_name()
            )
        });
        let excess = (items.len() as i64 > self.slot_count)
            .then(|| "It has more initial_items than slots. Raise slot_count.".into());
        let [required, blocked] =
            [&self.required_tags, &self.blocked_tags].map(cautions::about_tags);
        setup::warnings_with(&self.base(), None, [stray, excess, required, blocked])
    }

    fn push_config(&self) {
        let [required, blocked] =
            [&self.required_tags, &self.blocked_tags].map(|tags| strings(tags).collect());
        self.record.config.replace(Config {
            slot_count: self.slot_count as usize,
            filter: Rc::new(Filter::new(required, blocked)),
            maximum_mass: self.maximum_mass as f32,
            initial_items: self.initial_items.clone(),
            drop_on_exit: self.drop_on_exit,
            capture_radius: self.capture_radius as f32,
            item_parent: self.parent_of_items,
        });
    }
}

fn item_in(record: &InventoryRecord, cx: TargetRef, slot: i64) -> Option<Rc<Target>> {
    let slot = record.rules(cx).slot(slot.try_into().ok()?);
    cx.hub.target(cx.hub.read(|session| session.item_in(slot))?)
}

#[godot_api(secondary)]
impl InteractionInventory {
    /// The item that has [param slot], stowed or equipped, or null. Works on every peer.
    #[func(gd_self)]
    fn get_item(this: Gd<Self>, slot: i64) -> Option<Gd<Node3D>> {
        at_target(&this, |record, cx| item_in(record, cx, slot)?.node.get())?
    }

    /// The slot that [param target] has here, or -1. Works on every peer.
    #[func(gd_self)]
    fn find_slot(this: Gd<Self>, target: Variant) -> i64 {
        let node = argument::node("find_slot", &target);
        let find = |_: &_, cx: TargetRef| {
            let item = cx.hub.target_of(node?)?;
            cx.hub
                .read(|session| session.slot_of(item.id))
                .filter(|slot| slot.inventory == cx.target.id)
        };
        at_target(&this, find).flatten().map_or(-1, |slot| slot.index.into())
    }

    /// The sum of the items' [member RigidBody3D.mass], in kilograms. Works on every peer.
    #[func(gd_self)]
    fn get_total_mass(this: Gd<Self>) -> f32 {
        at_target(&this, |_, cx| total_mass(cx)).unwrap_or_default()
    }

    /// Whether [method store] would succeed, as far as this peer can tell. Works on every peer.
    #[func(gd_self)]
    fn can_store(this: Gd<Self>, target: Variant, #[opt(default = -1)] slot: i64) -> bool {
        let (node, slot) =
            (argument::node("can_store", &target), Self::wanted_slot(&this, "can_store", slot));
        let check = |record: &InventoryRecord, cx: TargetRef| {
            record.check_room(cx, &*cx.hub.target_of(node?)?, slot?).ok()
        };
        at_target(&this, check).flatten().is_some()
    }

    /// Puts [param target] away in [param slot], or with -1 in the first free one, and says whether it
    /// did. It takes the item from anywhere: the floor, a hand, a dock or another inventory. Server only.
    #[func(gd_self)]
    fn store(this: Gd<Self>, target: Variant, #[opt(default = -1)] slot: i64) -> bool {
        let (node, slot) =
            (argument::node("store", &target), Self::wanted_slot(&this, "store", slot));
        on_server(&this, "store()", |record, cx| {
            record.store(cx, &*cx.hub.target_of(node?)?, slot?).ok()
        })
        .is_some()
    }

    /// Lets the item in [param slot] fall out at this node, or on top of the body that this node is
    /// inside of, and says whether there was one. An equipped item is dropped. Server only.
    #[func(gd_self)]
    fn eject(this: Gd<Self>, slot: i64) -> bool {
        let eject = |record: &InventoryRecord, cx: TargetRef| {
            let item = item_in(record, cx, slot)?;
            cx.with(&item).cancel_grips();
            record.eject(cx, &[item]);
            Some(())
        };
        on_server(&this, "eject()", eject).is_some()
    }

    /// None if there is no such slot, which is reported. The inner None is any slot.
    fn wanted_slot(this: &Gd<Self>, method: &str, slot: i64) -> Option<Option<u8>> {
        let range = Between(-1.0, (this.bind().slot_count - 1) as f64);
        check(this.upcast_ref(), &format!("the slot of {method}()"), range, slot)
            .then(|| slot.try_into().ok())
    }
}
