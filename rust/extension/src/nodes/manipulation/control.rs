//! A `ManipulationNode`'s methods for moving its item from code.

use godot::prelude::*;
use interaction_core::math::Velocity;
use interaction_core::profile::Profile;

use super::ManipulationNode;
use super::item::Item;
use super::mounting::Refusal;
use crate::engine::convert::ToCore;
use crate::engine::report;
use crate::engine::setters::{ANY_NUMBER, Finite, Rule};
use crate::engine::weak::WeakGd;
use crate::hub::{Component, Site};
use crate::nodes::setup::{at_site, on_server};

impl ManipulationNode {
    /// Runs a server-only method, and reports why it could not be done.
    fn command<E: ToString>(
        this: &Gd<Self>,
        method: &str,
        action: impl FnOnce(Site, &Item, &Profile) -> Result<(), E>,
    ) -> bool {
        let part = Self::part(this);
        on_server(&*part, method, |site| {
            let outcome = part.item().map(|item| action(site, &item, &part.handling()));
            part.show_state(site);
            if let (Some(Err(cause)), Some(node)) = (&outcome, part.node().get()) {
                report::error(
                    &node,
                    format_args!("{method}: {}. Nothing was changed.", cause.to_string()),
                );
            }
            matches!(outcome, Some(Ok(())))
        })
    }

    fn inspect<R>(this: &Gd<Self>, question: impl FnOnce(&Item) -> R) -> Option<R> {
        let part = Self::part(this);
        at_site(&*part, |_| ());
        part.item().map(|item| question(&item))
    }
}

#[godot_api(secondary)]
impl ManipulationNode {
    /// A handle's travel, in metres or radians. Works on every peer.
    #[func(gd_self)]
    fn get_handle_value(this: Gd<Self>) -> f64 {
        Self::inspect(&this, |item| item.travel.value()).unwrap_or_default()
    }

    /// Moves a handle to [param value], within its limits. A hand on it goes on from there. Server only.
    #[func(gd_self)]
    fn set_handle_value(this: Gd<Self>, value: f64) {
        Self::command(&this, "set_handle_value()", |site, item, handling| {
            let mechanism = handling
                .handle()
                .ok_or("the profile has no constraint, so the item is no handle")?;
            if !ANY_NUMBER.accepts(&value) {
                return Err("the value must be finite");
            }
            item.origin.settle(&item.body);
            item.travel.set_value(mechanism.clamp(value));
            item.commit(site, handling);
            Ok(())
        });
    }

    /// How much hands have scaled the item. 1 is as authored. Works on every peer.
    #[func(gd_self)]
    fn get_scale_factor(this: Gd<Self>) -> f32 {
        Self::inspect(&this, |item| item.body.size()).unwrap_or(1.0)
    }

    /// Whether an external driver moves the item. Works on every peer.
    #[func(gd_self)]
    fn is_externally_driven(this: Gd<Self>) -> bool {
        Self::inspect(&this, Item::is_driven).unwrap_or(false)
    }

    /// Hands the item's motion to the node [param driver], which calls [method set_external_pose].
    /// Hands keep their grips. Null, or the driver leaving the tree, ends it. Server only.
    #[func(gd_self)]
    fn set_external_driver(this: Gd<Self>, driver: Variant) {
        Self::command(&this, "set_external_driver()", |site, item, handling| {
            let node = driver.try_to::<Gd<Node>>().ok().filter(|node| node.is_inside_tree());
            if node.is_none() && !driver.is_nil() {
                return Err("the driver must be a node in the tree, or null");
            }
            item.set_driver(site, node.as_ref().map(WeakGd::new), handling);
            Ok(())
        });
    }

    /// Places an item that has an external driver, in world space. Its scale is kept. Server only.
    #[func(gd_self)]
    fn set_external_pose(this: Gd<Self>, transform: Transform3D) {
        Self::command(&this, "set_external_pose()", |_, item, _| {
            let pose = transform
                .to_core()
                .filter(|_| Finite.accepts(&transform))
                .ok_or("the transform must be finite, with no scale of zero")?;
            item.is_driven().then(|| item.body.place(pose)).ok_or("the item has no external driver")
        });
    }

    /// Whether the item rides on a surface or in a [Dock]. Works on every peer.
    #[func(gd_self)]
    fn is_attached(this: Gd<Self>) -> bool {
        Self::inspect(&this, |item| item.attachment().is_some()).unwrap_or(false)
    }

    /// Makes an item that nobody holds ride on the [Node3D] [param parent] from where it is, or on
    /// the bone or node [param socket] under that. Grabbing or moving it takes it off. Server only.
    #[func(gd_self)]
    fn attach_to_surface(
        this: Gd<Self>,
        parent: Variant,
        #[opt(default = "")] socket: StringName,
    ) -> bool {
        Self::command(&this, "attach_to_surface()", |site, item, handling| {
            item.attach(site, &parent.try_to().or(Err(Refusal::NoSurface))?, socket, handling)
        })
    }

    /// Ends the attachment and driving of an item that nobody holds, and leaves it frozen, or
    /// simulated with these velocities. Server only.
    #[func(gd_self)]
    fn set_free_simulation(
        this: Gd<Self>,
        simulate: bool,
        #[opt(default = Vector3::ZERO)] linear: Vector3,
        #[opt(default = Vector3::ZERO)] angular: Vector3,
    ) {
        Self::command(&this, "set_free_simulation()", |site, item, handling| {
            if !Finite.accepts(&linear) || !Finite.accepts(&angular) {
                return Err("the velocities must be finite".to_owned());
            }
            let velocity = Velocity { linear: linear.to_core(), angular: angular.to_core() };
            item.set_free(site, simulate, velocity, handling).map_err(|refusal| refusal.to_string())
        });
    }
}
