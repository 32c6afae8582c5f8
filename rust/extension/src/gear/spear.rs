//! A `SpearNode`'s record. The server steps the flight, and every peer shows what it sticks in.

use std::mem::replace;

use godot::classes::RigidBody3D;
use interaction_core::gear::spear::{Contact, SpearConfig, SpearState, Step, is_embedded};
use interaction_core::math::BodyState;
use interaction_core::net::protocol::Value;

use super::impact::notify_other_body;
use super::record::{GearRecord, can_process, mechanism_methods};
use super::stab::{Blade, Stab};
pub use super::stab::{Stuck, told as stuck_while_held};
use crate::explain::setup::{self, Need, Problem};
use crate::items::ItemRef;
use crate::items::ManipulationRecord;
use crate::prelude::*;
use crate::records::field::Field;
use crate::records::signals::{Argument, emit};
use crate::records::{Component, Moment, Notice, TargetRef};
use crate::world::{
    Impact, Obstruction, Probe, bounce_of, first_blow, guard_centre, impulse_between, is_live,
    mass_of, obstruction, pose_of, push, state_of,
};

/// Set while the item is attached because it is stuck, and not because it is docked.
const EMBEDDED: Field = Field("embedded");

#[derive(Default)]
pub struct State {
    rules: SpearState,
    /// What `embedded_changed` last reported.
    shown: Option<WeakGd<Node3D>>,
    probe: Option<Rc<Probe>>,
    /// None until it has been held with `embed_while_held`.
    stab: Option<Rc<Stab>>,
}

pub type SpearRecord = GearRecord<SpearConfig, State>;

pub fn problem(node: &Gd<Node3D>) -> Option<Problem> {
    setup::unmet(node, &[Need::RigidBody, Need::Manipulation])
}

/// What it sticks in, held or not, as the server has it.
pub fn embedded_in(cx: TargetRef) -> Option<WeakGd<Node3D>> {
    lodged_in(cx).or_else(|| Some(stuck_while_held(cx)?.surface))
}

fn lodged_in(cx: TargetRef) -> Option<WeakGd<Node3D>> {
    EMBEDDED.get(cx).and(ManipulationRecord::of(cx.target)?.surface())
}

fn contact(Obstruction { surface, velocity, travel, .. }: Obstruction) -> Contact {
    Contact { point: surface.point, normal: surface.normal, velocity, travel }
}

/// Physics never sees a hit that the spear has stopped short of, so both bodies are told here.
fn notify_hit(cx: TargetRef, body: &Gd<RigidBody3D>, met: Obstruction, impulse: f32) {
    let Obstruction { rid, collider, surface, .. } = met;
    let impact = Impact { rid, collider, impulse, position: surface.point, shared: false };
    cx.notify(&Notice::Hit(impact));
    notify_other_body(cx, body, impact);
}

impl SpearRecord {
    pub fn launch(&self, cx: TargetRef, linear: Vec3) -> Result<(), String> {
        let usable = self.node().get().is_some_and(|node| problem(&node).is_none());
        let item = ManipulationRecord::of(cx.target).filter(|_| usable);
        let item = item.ok_or("the parent must be a RigidBody3D with a ManipulationNode")?;
        item.launch(cx, Velocity { linear, angular: Vec3::ZERO })
            .map_err(|refusal| refusal.to_string())?;
        self.take_off(cx);
        Ok(())
    }

    /// The spear sticks in what it is attached to.
    pub fn note_embedded(&self, cx: TargetRef) {
        EMBEDDED.set(cx, Some(Value::Bool(true)));
        self.state.borrow_mut().rules.has_landed = true;
    }

    /// On the server: has a held blade stick again, as a save has it.
    pub fn restore_stuck(&self, cx: TargetRef, stuck: Stuck) {
        self.with_stab(cx, |stab, blade| stab.set(blade, Some(stuck), 0.0));
        self.sync(cx);
    }

    /// None for a spear that has nothing to do with sticking while held.
    fn with_stab<R>(&self, cx: TargetRef, action: impl FnOnce(&Stab, &Blade) -> R) -> Option<R> {
        let config = *self.config.borrow();
        (config.pull_out_distance.is_some() || self.state.borrow().stab.is_some()).then_some(())?;
        let stab = self.state.borrow_mut().stab.get_or_insert_default().clone();
        let tip = self
            .node()
            .get()
            .map(|node| node.get_transform())
            .and_then(ToCore::to_core)
            .unwrap_or_default();
        Some(action(&stab, &Blade { item: ItemRef::of(cx)?, tip, config }))
    }

    /// A blade that sticks stays there when it is let go.
    fn let_go(&self, cx: TargetRef) {
        let is_left = !cx.is_held() && !cx.hub.read(|session| session.is_stowed(cx.target.id));
        let stays = self.with_stab(cx, |stab, blade| {
            let (surface, pose) = stab.let_go(blade).filter(|_| is_left)?;
            blade
                .item
                .record
                .lodge_in(cx, &surface, pose)
                .then(|| blade.item.record.set_piercing(cx, true))
        });
        match stays.flatten() {
            Some(()) => self.note_embedded(cx),
            None => self.take_off(cx),
        }
    }

    fn take_off(&self, cx: TargetRef) {
        self.state.borrow_mut().rules = SpearState::default();
        self.sync(cx);
    }

    fn fly(&self, cx: TargetRef, mut body: Gd<RigidBody3D>) -> Option<()> {
        let (state, seconds) =
            (state_of(&body.up())?, body.get_physics_process_delta_time() as f32);
        // It flies over its ground, whose own velocity is taken out here and added again at the end.
        let carried =
            ManipulationRecord::of(cx.target)?.frame().velocity_at(state.pose.position).linear;
        let state = BodyState {
            velocity: Velocity { linear: state.velocity.linear - carried, ..state.velocity },
            ..state
        };
        let over_ground = |met: Obstruction| Obstruction {
            velocity: met.velocity - if met.velocity == Vec3::ZERO { Vec3::ZERO } else { carried },
            ..met
        };
        let (mut step, bounced) = self.state.borrow_mut().rules.begin_step(state, carried, seconds);
        bounced
            .into_iter()
            .for_each(|velocity| body.set_linear_velocity((velocity + carried).to_engine()));
        let tip = state.pose * pose_of(&*self.node().in_tree()?)?.relative_to(cx.target.pose()?);
        let mut touched = false;
        if let Some(ahead) = step.lookahead() {
            let met = first_blow(&body, state.pose, ahead, |met| {
                touched = true;
                step.is_blow(contact(over_ground(met)))
            })
            .map(over_ground);
            if met.is_some_and(|met| self.embed(cx, &body, &step, tip, met).is_some()) {
                return Some(());
            }
            self.bounce(cx, &body, &mut step, met);
        } else if !self.state.borrow().rules.has_landed {
            touched = obstruction(&body, state.pose, step.toward_ground()).is_some();
        }
        if let Some(velocity) = step.braked_velocity() {
            body.set_linear_velocity((velocity + carried).to_engine());
        }
        let spin =
            self.state.borrow_mut().rules.end_step(*self.config.borrow(), &step, tip, touched)?;
        body.set_angular_velocity(spin.to_engine());
        Some(())
    }

    fn embed(
        &self,
        cx: TargetRef,
        body: &Gd<RigidBody3D>,
        step: &Step,
        tip: Pose,
        met: Obstruction,
    ) -> Option<()> {
        let pose = step.embedded_pose(*self.config.borrow(), tip, contact(met))?;
        // A body with no node cannot be ridden on, so it has to stay where it is.
        let has_node = met.collider.is_some_and(WeakGd::is_a::<Node3D>);
        let surface =
            cx.hub.node_for(met.collider).filter(|_| has_node || mass_of(met.rid).is_infinite())?;
        let other = cx.hub.any_target_of(surface.clone().upcast());
        if other.is_some_and(|other| other.component::<Self>().is_some()) {
            return None;
        }
        // Attaching freezes the body, which then has no mass to work the impulse out from.
        let relative = step.velocity - met.velocity;
        let impulse = impulse_between([body.get_rid(), met.rid], relative.length(), true);
        ManipulationRecord::of(cx.target)?.lodge_in(cx, &surface, pose).then_some(())?;
        self.note_embedded(cx);
        if let Some(impulse) = impulse {
            push(met.rid, relative.normalize() * impulse, met.surface.point);
            notify_hit(cx, body, met, impulse);
        }
        Some(())
    }

    fn bounce(
        &self,
        cx: TargetRef,
        body: &Gd<RigidBody3D>,
        step: &mut Step,
        met: Option<Obstruction>,
    ) {
        let own = body.get_rid();
        if let Some(met) = met.filter(|&met| step.bounces(contact(met))) {
            let recoil = step.bounce_off(contact(met), mass_of(met.rid), bounce_of(own));
            push(met.rid, recoil, met.surface.point);
            let impulse = impulse_between([own, met.rid], step.closing_speed(contact(met)), false);
            impulse.into_iter().for_each(|impulse| notify_hit(cx, body, met, impulse));
        }
        // Now and then both engines' sweeps miss a thin wall. A ray does not.
        let probe = self.state.borrow_mut().probe.get_or_insert_default().clone();
        let wall = guard_centre(&probe, &body.up(), &step.body, step.allowed, step.seconds);
        if let Some((allowed, normal)) = wall.filter(|&(allowed, _)| allowed != step.allowed) {
            step.stop_at_wall(allowed, normal, bounce_of(own));
        }
    }

    fn show(&self, cx: TargetRef, surface: Option<WeakGd<Node3D>>) {
        if replace(&mut self.state.borrow_mut().shown, surface) != surface {
            let item = ManipulationRecord::of(cx.target);
            item.iter().for_each(|item| item.set_piercing(cx, surface.is_some()));
            emit(cx.hub, self.node(), "embedded_changed", vec![Argument::Node(surface)]);
        }
    }
}

impl Component for SpearRecord {
    mechanism_methods!(problem);

    fn leave(&self, cx: TargetRef) {
        self.with_stab(cx, |stab, blade| stab.stuck().map(|_| stab.set(blade, None, 0.0)));
        if !cx.has_left_with_parent() {
            self.state.borrow_mut().rules = SpearState::default();
            self.show(cx, None);
        }
    }

    fn sync(&self, cx: TargetRef) {
        if cx.hub.is_server() {
            let surface = ManipulationRecord::of(cx.target).and_then(|item| item.surface());
            let shown = self.state.borrow().shown;
            let embedded = is_embedded(surface, shown, EMBEDDED.get(cx).is_some());
            EMBEDDED.set(cx, embedded.then_some(Value::Bool(true)));
        }
        if cx.target.is_ready() {
            self.show(cx, embedded_in(cx));
        }
    }

    fn follow_up(&self, cx: TargetRef, moment: Moment) -> bool {
        let body =
            cx.target.node.cast().in_tree().filter(|body| cx.hub.is_server() && is_live(body));
        let flies = body.is_some() && cx.holders().is_empty();

        if let Some(body) = body.filter(|_| flies && !moment.drawn && can_process(self)) {
            self.fly(cx, body);
        }
        if !moment.drawn && can_process(self) {
            let lodged_in = lodged_in(cx).filter(|_| !cx.hub.is_server());
            self.with_stab(cx, |stab, blade| stab.tick(blade, lodged_in, moment));
        }
        self.sync(cx);
        flies
    }

    fn notice(&self, cx: TargetRef, notice: &Notice) {
        match notice {
            Notice::GripEnded { last: true, .. } => self.let_go(cx),
            Notice::GripStarted { .. } => {
                let surface = self.state.borrow().shown.filter(|_| EMBEDDED.get(cx).is_some());
                surface.and_then(|surface| {
                    self.with_stab(cx, |stab, blade| stab.take_hold(blade, surface))
                });
                self.sync(cx);
            }
            _ => {}
        }
    }
}
