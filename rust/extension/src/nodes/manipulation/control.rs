//! A `ManipulationNode`'s methods for moving its item from code.

use std::fmt::Display;

use glam::Vec2;
use glam::{EulerRot, Quat};
use interaction_core::item::following;
use interaction_core::item::mounting::{self, MountError};
use interaction_core::item::{Item, handles};
use interaction_core::math::Constraint;

use super::node::ManipulationNode;
use crate::engine::report;
use crate::engine::setters::{ANY_NUMBER, Finite, FiniteVector, Rule, check};
use crate::items::{ManipulationRecord, attach, show_state};
use crate::nodes::component::{HasRecord, at_target, on_server};
use crate::prelude::*;
use crate::records::TargetRef;

impl ManipulationNode {
    /// Runs a server-only method, and reports why it could not be done.
    fn command<E: Display>(
        this: &Gd<Self>,
        method: &str,
        action: impl FnOnce(&ManipulationRecord, TargetRef) -> Result<(), E>,
    ) -> bool {
        on_server(this, method, |record, cx| {
            let outcome = action(record, cx);
            show_state(record, cx);
            if let (Err(cause), Some(node)) = (&outcome, record.registration.node.get()) {
                report::error(&node, format_args!("{method}: {cause}. Nothing was changed."));
            }
            outcome.is_ok()
        })
    }

    fn inspect<R>(this: &Gd<Self>, question: impl FnOnce(&Item) -> R) -> R {
        let record = this.bind().record();
        at_target(this, |_, _| ());
        record.item(question)
    }
}

#[godot_api(secondary)]
impl ManipulationNode {
    /// A handle's travel, in metres or radians. Works on every peer.
    #[func(gd_self)]
    fn get_handle_value(this: Gd<Self>) -> f64 {
        Self::inspect(&this, Item::travel)
    }

    /// Moves a handle to [param value], within its limits. A hand on it goes on from there. Server only.
    #[func(gd_self)]
    fn set_handle_value(this: Gd<Self>, value: f64) {
        Self::command(&this, "set_handle_value()", |record, cx| {
            if record.profile(|profile| profile.constraint.is_none()) {
                return Err("the profile has no constraint, so the item is no handle");
            } else if !ANY_NUMBER.accepts(&value) {
                return Err("the value must be finite");
            }
            record.step(cx, |step| handles::set_value(step, value));
            Ok(())
        });
    }

    /// How a joystick is tilted, up to a length of 1. For one that stands along +Y, x is toward its +X and y
    /// toward its -Z. Its [method get_handle_value] is the angle. Works on every peer.
    #[func(gd_self)]
    fn get_stick_value(this: Gd<Self>) -> Vector2 {
        let record = this.bind().record();
        at_target(&this, |_, _| ());
        let value = record.stick();
        Vector2::new(value.x, value.y)
    }

    /// Tilts a joystick to [param value], up to a length of 1. A hand on it goes on from there. Server only.
    #[func(gd_self)]
    fn set_stick_value(this: Gd<Self>, value: Vector2) {
        Self::command(&this, "set_stick_value()", |record, cx| {
            if record.profile(|profile| profile.constraint != Some(Constraint::Joystick)) {
                return Err("the profile's constraint is not CONSTRAINT_JOYSTICK");
            } else if !value.length().is_finite() {
                return Err("the value must be finite");
            }
            record.step(cx, |step| handles::set_stick(step, Vec2::new(value.x, value.y)));
            Ok(())
        });
    }

    /// How fast the item's centre moves through the world, in metres a second, whatever moves it.
    /// For a ragdoll it is the first bone's. Works on every peer.
    #[func(gd_self)]
    fn get_linear_velocity(this: Gd<Self>) -> Vector3 {
        at_target(&this, ManipulationRecord::velocity)
            .flatten()
            .unwrap_or_default()
            .linear
            .to_engine()
    }

    /// As [method get_linear_velocity], for its spin in radians a second. Works on every peer.
    #[func(gd_self)]
    fn get_angular_velocity(this: Gd<Self>) -> Vector3 {
        at_target(&this, ManipulationRecord::velocity)
            .flatten()
            .unwrap_or_default()
            .angular
            .to_engine()
    }

    /// How much hands have scaled the item. 1 is as authored. Works on every peer.
    #[func(gd_self)]
    fn get_scale_factor(this: Gd<Self>) -> f32 {
        Self::inspect(&this, Item::scale)
    }

    /// Whether the item is put away in an [InteractionInventory]. One that is equipped is not. Works on
    /// every peer.
    #[func(gd_self)]
    fn is_stowed(this: Gd<Self>) -> bool {
        at_target(&this, |record, _| record.is_stowed()) == Some(true)
    }

    /// Kicks the held item by [param offset] in metres and the Euler angles [param rotation] in radians, both
    /// in its own axes. It comes back within [member ManipulationProfile.recoil_time]. Works on every peer, and
    /// only for that peer: call it in [signal InteractableNode.use_shown].
    #[func(gd_self)]
    fn apply_recoil(this: Gd<Self>, offset: Vector3, rotation: Vector3) {
        let is_fit = |name, value| check(this.upcast_ref(), name, FiniteVector, value);
        if is_fit("the offset of apply_recoil()", offset)
            && is_fit("the rotation of apply_recoil()", rotation)
        {
            let kick = Pose::new(
                offset.to_core(),
                Quat::from_euler(EulerRot::YXZ, rotation.y, rotation.x, rotation.z),
            );
            at_target(&this, |record, cx| {
                record.step(cx, |step| following::apply_recoil(step, kick))
            });
        }
    }

    /// Whether an external driver moves the item. Works on every peer.
    #[func(gd_self)]
    fn is_externally_driven(this: Gd<Self>) -> bool {
        Self::inspect(&this, Item::is_driven)
    }

    /// Hands the item's motion to the node [param driver], which calls [method set_external_pose].
    /// Hands keep their grips. Null, or the driver leaving the tree, ends it. Server only.
    #[func(gd_self)]
    fn set_external_driver(this: Gd<Self>, driver: Variant) {
        Self::command(&this, "set_external_driver()", |record, cx| {
            let node = driver.try_to::<Gd<Node>>().ok().filter(|node| node.is_inside_tree());
            if node.is_none() && !driver.is_nil() {
                return Err("the driver must be a node in the tree, or null");
            } else if node.is_some() && record.is_stowed() {
                return Err("the item is stowed");
            }
            let driver = node.map(|node| WeakGd::new(&node).node_id());
            record.step(cx, |step| mounting::set_driver(step, driver));
            Ok(())
        });
    }

    /// Places an item that has an external driver, in world space. Its scale is kept. Server only.
    #[func(gd_self)]
    fn set_external_pose(this: Gd<Self>, transform: Transform3D) {
        Self::command(&this, "set_external_pose()", |record, _| {
            let pose = transform.to_core().filter(|_| Finite.accepts(&transform));
            let pose = pose.ok_or("the transform must be finite, with no scale of zero")?;
            let driven = record.body().filter(|_| record.item(Item::is_driven));
            driven.map(|own| own.body.place(pose)).ok_or("the item has no external driver")
        });
    }

    /// Whether the item rides on a surface or in a [Dock]. Works on every peer.
    #[func(gd_self)]
    fn is_attached(this: Gd<Self>) -> bool {
        Self::inspect(&this, |item| item.mount().is_some())
    }

    /// Makes an item that nobody holds ride on the [Node3D] [param parent] from where it is, or on
    /// the bone or node [param socket] under that. Grabbing or moving it takes it off. Server only.
    #[func(gd_self)]
    fn attach_to_surface(
        this: Gd<Self>,
        parent: Variant,
        #[opt(default = "")] socket: StringName,
    ) -> bool {
        Self::command(&this, "attach_to_surface()", |record, cx| {
            attach(
                record,
                cx,
                &parent.try_to().or(Err(MountError::NoSurface))?,
                socket.to_string(),
                None,
            )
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
        Self::command(&this, "set_free_simulation()", |record, cx| {
            if !Finite.accepts(&linear) || !Finite.accepts(&angular) {
                return Err("the velocities must be finite".to_owned());
            }
            let velocity = Velocity { linear: linear.to_core(), angular: angular.to_core() };
            let outcome = record.step(cx, |step| mounting::set_free(step, simulate, velocity));
            outcome.unwrap_or(Ok(())).map_err(|error| error.to_string())
        });
    }
}
