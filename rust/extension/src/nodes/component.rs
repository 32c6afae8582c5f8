//! What every component node does to join its parent, and to reach its hub from a script's call.

use godot::classes::Engine;
use godot::classes::notify::Node3DNotification;
use godot::obj::WithBaseField;
use godot::register::info::PropertyInfo;

use crate::editor::freshness::{self, Warner};
use crate::engine::report;
use crate::engine::script::defer;
use crate::engine::setters::Properties;
use crate::explain::setup::{Problem, placement_problem};
use crate::hub::{self, apply_events, catch_up, catch_up_with_nodes, emit_signals};
use crate::prelude::*;
use crate::records::synced::{Replicable, Synced};
use crate::records::{Component, Member, TargetRef, all_hubs};

/// A [`class!`](crate::engine::setters::class) for a component, whose record's type follows its
/// name. This adds the fields `record` and `base`, and hands the engine's calls to [`ComponentNode`].
macro_rules! component_class {
    ($(#[$($help:tt)*])* pub struct $class:ident: $record:ty { $($field:tt)* } $($api:tt)*) => {
        $crate::engine::setters::class! {
            $(#[$($help)*])*
            #[derive(GodotClass)]
            #[class(init, tool, base = Node3D)]
            pub struct $class: Base<Node3D> {
                $($field)*
                record: std::rc::Rc<$record> =
                    <$record>::new($crate::engine::weak::WeakGd::new(&base.to_init_gd())).into(),
            }

            $($api)*
        }

        impl $crate::nodes::component::HasRecord for $class {
            type Record = $record;

            fn record(&self) -> std::rc::Rc<$record> {
                self.record.clone()
            }
        }

        #[godot_api]
        impl INode3D for $class {
            fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
                self.hide_unused_fields(property);
            }

            fn on_notification(&mut self, what: godot::classes::notify::Node3DNotification) {
                $crate::nodes::component::on_notification(self, what);
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.warnings()
            }
        }
    };
}

pub(super) use component_class;

pub trait HasRecord: Warner + WithBaseField<Base = Node3D> {
    type Record: Component;

    fn record(&self) -> Rc<Self::Record>;
}

/// The node of a component. It owns the properties, and its record does the work.
pub trait ComponentNode: HasRecord {
    fn hide_unused_fields(&self, _property: &mut PropertyInfo) {}

    fn warnings(&self) -> PackedStringArray;

    /// Gives the record its copy of the properties.
    fn push_config(&self);

    /// Readies the record, before the hub hears of a notification.
    fn prepare_record(&mut self, what: Node3DNotification) {
        // No setter runs for a default, nor for what a script appends to an array.
        if what == Node3DNotification::ENTER_TREE {
            self.push_config();
        }
    }

    fn sync_later(&self) {
        if let Some((hub, target)) = self.record().registration().get() {
            hub.sync_later(target);
        }
    }

    /// The setter of a replicated property.
    fn assign<T: Replicable>(&mut self, property: fn(&Self::Record) -> &Synced<T>, value: T) {
        let record = self.record();
        let _released = self.base_mut();
        assign(&*record, property(&record), value);
    }
}

impl<T: ComponentNode> Properties for T {
    fn label(&self) -> String {
        report::label(&self.base())
    }

    fn push_config(&self) {
        ComponentNode::push_config(self);
    }
}

/// Keeps a component registered and its target awake.
pub fn on_notification<T: ComponentNode>(node: &mut T, what: Node3DNotification) {
    use Node3DNotification as N;
    node.prepare_record(what);
    let component: Rc<dyn Component> = node.record();
    freshness::notice::<T>(what, || component.node());
    let registration = || component.registration().get();
    match what {
        N::TRANSFORM_CHANGED => registration().into_iter().for_each(|(hub, id)| hub.wake(id)),
        N::DISABLED => node.sync_later(),
        N::ENTER_TREE | N::EXIT_TREE if Engine::singleton().is_editor_hint() => {}
        N::ENTER_TREE => {
            let _released = node.base_mut();
            enter(component, true);
        }
        N::PATH_RENAMED if registration().is_some() => {
            let _released = node.base_mut();
            hub::enter(&Member::Component(component));
        }
        N::EXIT_TREE => hub::exit(Member::Component(component)),
        N::PARENTED => {
            component.registration().note_first_parent(|| node.base().get_parent()?.get_parent())
        }
        N::PREDELETE => match component.registration().first_parent() {
            Some(parent) => hub::missing::note_freed(&node.base(), parent),
            None => hub::note_freed_aside(component.node().id()),
        },
        _ => {}
    }
}

fn enter(component: Rc<dyn Component>, patient: bool) {
    let Some(node) = component.in_tree() else { return };
    // A rival would have made the parent a target already.
    let is_first = |parent: Gd<Node3D>| {
        all_hubs().iter().all(|hub| hub.target_at(parent.instance_id_unchecked()).is_none())
    };
    let is_well_placed =
        component.is_own_target() || node.get_parent_node_3d().is_some_and(is_first);
    let member = Member::Component(component.clone());
    let Some(problem) = (!is_well_placed).then(|| placement_problem(&node)).flatten() else {
        return hub::enter(&member);
    };
    hub::evict(&member);
    if problem == Problem::Duplicate && patient {
        // The game may be replacing a component, and be about to free the old one.
        defer(move || enter(component.clone(), false));
    } else {
        report::error(&node, problem);
    }
}

/// As [`with_target`] for a command, which must also go by the present connection.
fn command<R>(component: &dyn Component, action: impl FnOnce(TargetRef) -> R) -> Option<R> {
    catch_up(&component.registration().get()?.0);
    with_target(component, action)
}

/// Runs `action` at the component's target, if it has one, once the hub has caught up.
fn with_target<R>(component: &dyn Component, action: impl FnOnce(TargetRef) -> R) -> Option<R> {
    catch_up_with_nodes(&component.registration().get()?.0);
    let (hub, id) = component.registration().get()?;
    Some(action(TargetRef { hub: &hub, target: &*hub.target(id)? }))
}

/// Answers a script's question from the node's record. None while the node has no target.
pub fn at_target<T: HasRecord, R>(
    this: &Gd<T>,
    question: impl FnOnce(&T::Record, TargetRef) -> R,
) -> Option<R> {
    let record = this.bind().record();
    with_target(&*record, |cx| question(&record, cx))
}

/// Runs a server-only method and emits what it raised, or reports why it cannot run.
pub fn on_server<T: HasRecord, R: Default>(
    this: &Gd<T>,
    method: &str,
    action: impl FnOnce(&T::Record, TargetRef) -> R,
) -> R {
    let record = this.bind().record();
    let ran = command(&*record, |cx| {
        cx.hub.is_server().then(|| action(&record, cx)).inspect(|_| emit_signals(cx.hub))
    });
    let needs = "needs the node to be in the tree, under a Node3D. Nothing was changed.";
    match (&ran, record.node().get()) {
        (Some(None), Some(node)) => report::server_only(&node, method),
        (None, Some(node)) => report::error(&node, format_args!("{method} {needs}")),
        _ => {}
    }
    ran.flatten().unwrap_or_default()
}

/// Call with the node's borrow released.
fn assign<T: Replicable>(component: &dyn Component, property: &Synced<T>, value: T) {
    if value != property.get() {
        change_shared(component, property.name(), |is_authored| {
            if is_authored { property.set_authored(value) } else { property.set(value) }
        });
    }
}

/// Changes something that is replicated, if this peer may. `change` is told whether a scene is being loaded.
pub fn change_shared(component: &dyn Component, member: &str, change: impl FnOnce(bool)) {
    let Some(node) = component.node().get() else { return };
    // A scene sets a node's properties before it sets the node's owner.
    let is_loading = !node.is_inside_tree() && node.get_owner().is_none();
    if is_loading && component.registration().get().is_none() {
        change(true);
    } else if command(component, |cx| cx.target.is_ready() && !cx.hub.is_server()) == Some(true) {
        // Up to then it is accepted: a `_ready` that sets it runs on every peer.
        report::server_only(&node, member);
    } else {
        change(false);
        with_target(component, |cx| {
            cx.sync();
            apply_events(cx.hub);
        });
    }
}
