//! A `SpearNode`'s part in the hub. The server looks a step ahead, and so meets a wall before physics.

use std::cell::{Cell, OnceCell};

use glam::Vec3;
use godot::classes::RigidBody3D;
use godot::prelude::*;
use interaction_core::math::{BodyState, Pose, Velocity, rebound, weathervane};
use interaction_core::net::protocol::Value;
use interaction_core::scene::TargetId;

use super::SpearNode;
use crate::engine::convert::ToEngine;
use crate::engine::weak::WeakGd;
use crate::hub::{Component, Moment, Notice, Seat, Site, Target};
use crate::nodes::field::Field;
use crate::nodes::impact::tell_victim;
use crate::nodes::manipulation::Manipulable;
use crate::nodes::setup::{self, Checked, Need, Problem};
use crate::nodes::signals::{Argument, emit};
use crate::world::{
    Impact, Obstruction, Probe, bounce_of, first_blow, guard_centre, impulse_between, is_live,
    mass_of, obstruction, pose_of, push, state_of,
};

/// The item's attachment is the spear's doing, and not a dock's.
const EMBEDDED: Field = Field("embedded");
/// Physics can be trusted with a shorter step than this.
const SAFE_STEP: f32 = 0.01;
/// A slower touch is a graze, and a slower hit is left to physics, which lets a shaft tip over.
const GRAZE_SPEED: f32 = 0.6;
const BOUNCE_SPEED: f32 = 3.0;
/// How much farther than its step the tip looks, for a target that comes to meet it.
const FORESIGHT: f32 = 0.1;

pub struct Flight {
    node: WeakGd<Node3D>,
    seat: Seat<TargetId>,
    /// It has hit nothing since it was let go.
    airborne: Cell<bool>,
    /// Its velocity once the step that stops it at a wall is over, and where that step ends.
    bounce: Cell<Option<(Vec3, Vec3)>>,
    /// What `embedded_changed` last reported.
    shown: Cell<Option<WeakGd<Node3D>>>,
    probe: OnceCell<Probe>,
    checked: Checked,
}

pub fn problem(node: &Gd<Node3D>) -> Option<Problem> {
    setup::unmet(node, &[Need::RigidBody, Need::Manipulation])
}

pub fn embedded_in(site: Site) -> Option<WeakGd<Node3D>> {
    EMBEDDED.get(site).and(Manipulable::of(site.target)?.surface())
}

fn is_spear(target: &Target) -> bool {
    target.components().iter().any(|part| part.node().cast::<SpearNode>().get().is_some())
}

/// One tick of a live body.
struct Step<'a> {
    site: Site<'a>,
    body: Gd<RigidBody3D>,
    state: BodyState,
    seconds: f32,
    /// With the gravity that the engine will add.
    velocity: Vec3,
}

impl Step<'_> {
    fn tell_of(&self, met: Obstruction, impulse: f32) {
        let impact = Impact {
            rid: met.rid,
            collider: met.collider,
            impulse,
            position: met.surface.point,
            shared: false,
        };
        self.site.notify(&Notice::Hit(impact));
        tell_victim(self.site, &self.body, impact);
    }

    fn closing_speed(&self, met: Obstruction) -> f32 {
        (met.velocity - self.velocity).dot(met.surface.normal)
    }

    /// An end that rests on the floor while the rest falls is no blow.
    fn is_hard(&self, met: Obstruction) -> bool {
        let lever = met.surface.point - met.travel - self.state.pose * self.state.centre;
        let turning = self.state.velocity.angular.cross(lever).dot(met.surface.normal);
        self.closing_speed(met) - turning.max(0.0) >= BOUNCE_SPEED
    }
}

impl Flight {
    pub fn new(node: WeakGd<Node3D>) -> Self {
        Self {
            node,
            seat: Seat::default(),
            airborne: Cell::new(true),
            bounce: Cell::default(),
            shown: Cell::default(),
            probe: OnceCell::new(),
            checked: Checked::default(),
        }
    }

    pub fn launch(&self, site: Site, linear: Vec3) -> Result<(), String> {
        let usable = self.node.get().is_some_and(|node| problem(&node).is_none());
        let item = Manipulable::of(site.target)
            .filter(|_| usable)
            .ok_or("the parent must be a RigidBody3D with a ManipulationNode")?;
        item.launch(site, Velocity { linear, angular: Vec3::ZERO })
            .map_err(|refusal| refusal.to_string())?;
        self.take_off(site);
        Ok(())
    }

    fn take_off(&self, site: Site) {
        self.airborne.set(true);
        self.bounce.set(None);
        self.sync(site);
    }

    fn fly(&self, site: Site, mut body: Gd<RigidBody3D>) -> Option<()> {
        let (state, seconds) = (state_of(&body)?, body.get_physics_process_delta_time() as f32);
        // The game may have moved it since.
        let bounce =
            self.bounce.take().filter(|(_, end)| end.distance(state.pose.position) < FORESIGHT);
        bounce.iter().for_each(|(velocity, _)| body.set_linear_velocity(velocity.to_engine()));
        let own = bounce.map_or(state.velocity.linear, |(velocity, _)| velocity);
        let velocity = own + state.gravity * seconds;
        let tip = state.pose * pose_of(&*self.node.in_tree()?)?.relative_to(site.target.pose()?);
        let mut step = Step { site, body, state, seconds, velocity };

        let touches = Cell::new(false);
        let is_blow = |met| {
            touches.set(true);
            step.closing_speed(met) >= GRAZE_SPEED
        };
        if own.length() * seconds >= SAFE_STEP {
            let ahead = velocity * seconds + velocity.normalize_or_zero() * FORESIGHT;
            let met = first_blow(&step.body, state.pose, ahead, is_blow);
            if met.is_some_and(|met| self.embed(&step, tip, met).is_some()) {
                return Some(());
            }
            self.bounce_off(&mut step, met);
        } else if self.airborne.get() {
            touches.set(
                obstruction(
                    &step.body,
                    state.pose,
                    state.gravity.normalize_or(Vec3::NEG_Y) * SAFE_STEP,
                )
                .is_some(),
            );
        }
        self.airborne.set(self.airborne.get() && !touches.get() && self.bounce.get().is_none());
        let stiffness = self.node.read(|node: &SpearNode| {
            node.align_to_velocity.then_some(node.alignment_stiffness as f32)
        })?;
        let spin = weathervane(
            tip.forward(),
            velocity,
            state.gravity,
            stiffness.filter(|_| self.airborne.get())?,
            seconds,
        )?;
        step.body.set_angular_velocity(Some(spin).filter(|spin| spin.is_finite())?.to_engine());
        Some(())
    }

    fn embed(&self, step: &Step, tip: Pose, met: Obstruction) -> Option<()> {
        let (site, relative) = (step.site, step.velocity - met.velocity);
        let sunk = self.node.read(SpearNode::barb)?.sink(
            Pose::at(met.travel) * tip,
            relative,
            met.surface,
        )?;
        let surface = met.collider?.cast::<Node3D>().in_tree()?;
        if site.hub.any_target_of(surface.clone().upcast()).is_some_and(|target| is_spear(&target))
        {
            return None;
        }
        // While it still has its mass.
        let impulse = impulse_between([step.body.get_rid(), met.rid], relative.length(), true);
        let pose = Pose::at(met.travel + sunk) * step.state.pose;
        Manipulable::of(site.target)?.lodge_in(site, &surface, pose).then_some(())?;
        EMBEDDED.set(site, Some(Value::Bool(true)));
        self.airborne.set(false);
        if let Some(impulse) = impulse {
            push(met.rid, relative.normalize() * impulse, met.surface.point);
            step.tell_of(met, impulse);
        }
        Some(())
    }

    /// Stops it at what it meets in this step, and turns it back in the next.
    fn bounce_off(&self, step: &mut Step, met: Option<Obstruction>) {
        let Step { state, seconds, velocity, .. } = *step;
        let own = step.body.get_rid();
        let (mut allowed, mut after) = (velocity, None);
        if let Some(met) = met
            .filter(|&met| met.travel.length() <= velocity.length() * seconds && step.is_hard(met))
        {
            let (relative, share) =
                (velocity - met.velocity, 1.0 / (1.0 + state.mass / mass_of(met.rid)));
            let change = (rebound(relative, met.surface.normal, bounce_of(own)) - relative) * share;
            (allowed, after) = (met.travel / seconds, Some(velocity + change));
            push(met.rid, -change * state.mass, met.surface.point);
            let impulse = impulse_between([own, met.rid], step.closing_speed(met), false);
            impulse.into_iter().for_each(|impulse| step.tell_of(met, impulse));
        }
        // Now and then both engines' sweeps miss a thin wall. A ray does not.
        let wall = guard_centre(
            self.probe.get_or_init(Probe::default),
            &step.body,
            &state,
            allowed,
            seconds,
        );
        if let Some((slowed, normal)) = wall.filter(|&(slowed, _)| slowed != allowed) {
            let is_hard = -velocity.dot(normal) >= BOUNCE_SPEED;
            (allowed, after) =
                (slowed, after.or(is_hard.then(|| rebound(velocity, normal, bounce_of(own)))));
        }
        self.bounce.set(after.map(|after| (after, state.pose.position + allowed * seconds)));
        if allowed != velocity {
            step.body.set_linear_velocity((allowed - state.gravity * seconds).to_engine());
        }
    }

    fn show(&self, site: Site, surface: Option<WeakGd<Node3D>>) {
        if self.shown.replace(surface) != surface {
            Manipulable::of(site.target)
                .iter()
                .for_each(|item| item.set_piercing(site, surface.is_some()));
            emit(site.hub, self.node, "embedded_changed", vec![Argument::Node(surface)]);
        }
    }
}

impl Component for Flight {
    fn node(&self) -> WeakGd<Node3D> {
        self.node
    }

    fn seat(&self) -> &Seat<TargetId> {
        &self.seat
    }

    fn is_tangible(&self) -> bool {
        false
    }

    fn arrive(&self, _site: Site) {
        self.checked.once(self.node, problem);
    }

    fn leave(&self, site: Site) {
        self.show(site, None);
    }

    fn sync(&self, site: Site) {
        let surface = Manipulable::of(site.target).and_then(|item| item.surface());
        let moved_on = self.shown.get().is_some_and(|shown| Some(shown) != surface);
        if site.hub.is_server() {
            // A client that has become the host has only what it showed to go by.
            let embedded = surface.is_some()
                && !moved_on
                && (EMBEDDED.get(site).is_some() || self.shown.get().is_some());
            EMBEDDED.set(site, embedded.then_some(Value::Bool(true)));
        }
        if site.target.is_greeted() {
            self.show(site, embedded_in(site));
        }
    }

    fn follow_up(&self, site: Site, moment: Moment) -> bool {
        let body =
            site.target.node.cast().in_tree().filter(|body| site.hub.is_server() && is_live(body));
        let flies = body.is_some() && site.holders().is_empty();
        let runs = !moment.drawn && self.node.in_tree().is_some_and(|node| node.can_process());
        if let Some(body) = body.filter(|_| flies && runs) {
            self.fly(site, body);
        }
        self.sync(site);
        flies
    }

    fn notice(&self, site: Site, notice: &Notice) {
        match notice {
            Notice::GripEnded { last: true, .. } => self.take_off(site),
            Notice::GripStarted { .. } => self.sync(site),
            _ => {}
        }
    }
}
