//! A handle: a part that turns or slides in its parent's frame.

use std::cell::Cell;

use glam::Vec3;
use godot::prelude::*;
use interaction_core::event::Grasp;
use interaction_core::math::{Handle as Mechanism, HandleGrip, Pose};
use interaction_core::net::protocol::{Streamed, Value};
use interaction_core::session::Playback;

use super::record::{REST, TRAVEL};
use crate::engine::convert::{ToCore, ToEngine, scale_of, scaled};
use crate::engine::weak::WeakGd;
use crate::hub::Site;
use crate::sparse::Sparse;

/// The least radius at which a ray works a wheel.
const RAY_LEVER: f32 = 0.05;
/// A client's own value that is this near the server's is right.
const AGREEMENT: f64 = 1e-4;

#[derive(Clone, Copy)]
struct Hold {
    /// What the hand reached with, in the handle's own axes as they were then.
    point: Vec3,
    grip: HandleGrip,
    teleports: Option<u8>,
}

pub struct Travel {
    node: WeakGd<Node3D>,
    value: Cell<f64>,
    /// The travel when `has_moved` was last asked.
    noted: Cell<f64>,
    /// The node's transform as its scene gave it.
    authored: Cell<Transform3D>,
    /// Its transform at zero travel.
    rest: Cell<Transform3D>,
    /// The transform that it was last given, and for which travel. None while it is at `rest`.
    written: Sparse<(Transform3D, f64)>,
    hold: Sparse<Hold>,
}

fn parent_transform(node: &Gd<Node3D>) -> Transform3D {
    node.get_parent_node_3d().map_or(Transform3D::IDENTITY, |parent| parent.get_global_transform())
}

/// A local transform, moved by `motion` in its own axes and in world metres.
///
/// It never goes through world space, so it is as precise far from the origin as near it.
fn travelled(node: &Gd<Node3D>, local: Transform3D, motion: Pose) -> Option<Transform3D> {
    let (pose, unit) = (local.to_core()?, scale_of(parent_transform(node)).abs());
    let turn = Pose::new(
        Vec3::ZERO,
        (pose.rotation * motion.rotation * pose.rotation.conjugate()).normalize(),
    );
    let shift = pose.rotation * motion.position / unit * handedness(local);
    Some(Transform3D::new(turn.to_engine().basis * local.basis, local.origin + shift.to_engine()))
        .filter(Transform3D::is_finite)
}

/// The pose of a mirrored transform has all of its axes reversed.
fn handedness(transform: Transform3D) -> f32 {
    transform.basis.determinant().signum()
}

fn is_same(a: Transform3D, b: Transform3D) -> bool {
    a.to_core().zip(b.to_core()).is_some_and(|(a, b)| a.is_near(b, 1e-4, 1e-4))
        && scale_of(a).abs_diff_eq(scale_of(b), 1e-4)
}

impl Travel {
    pub fn new(node: WeakGd<Node3D>) -> Self {
        let authored = node.get().map_or(Transform3D::IDENTITY, |node| node.get_transform());
        Self {
            node,
            value: Cell::new(0.0),
            noted: Cell::new(0.0),
            authored: Cell::new(authored),
            rest: Cell::new(authored),
            written: Sparse::default(),
            hold: Sparse::default(),
        }
    }

    pub fn value(&self) -> f64 {
        self.value.get()
    }

    pub fn set_value(&self, value: f64) {
        self.value.set(value);
        self.hold.set(self.hold.get().map(|hold| Hold { grip: HandleGrip::default(), ..hold }));
    }

    /// Takes the node's present transform as zero travel.
    pub fn restart(&self) {
        self.written.set(None);
        self.value.set(0.0);
    }

    pub fn has_moved(&self) -> bool {
        self.noted.replace(self.value()) != self.value()
    }

    /// The node is about to be scaled about its parent's origin.
    pub fn rescale(&self, ratio: f32) {
        let grow = |transform: Transform3D| transform.scaled(Vector3::splat(ratio));
        self.authored.set(grow(self.authored.get()));
        self.rest.set(grow(self.rest.get()));
        self.written.set(self.written.get().map(|(written, value)| (grow(written), value)));
    }

    pub fn is_held(&self) -> bool {
        self.hold.get().is_some()
    }

    pub fn grasp(&self, mechanism: &Mechanism, pose: Pose, grasp: Grasp) {
        let lever = if grasp.point == grasp.palm.position { 0.0 } else { RAY_LEVER };
        let point =
            mechanism.with_leverage(Pose::at(grasp.point).relative_to(pose).position, lever);
        self.hold.set(Some(Hold { point, grip: HandleGrip::default(), teleports: None }));
    }

    pub fn release(&self) {
        self.hold.set(None);
    }

    /// On the server, where game code or a driver that has moved the part has moved its rest too.
    pub fn find_rest(&self, site: Site, mechanism: &Mechanism) -> Option<()> {
        let node = self.node.in_tree()?;
        let local = node.get_transform();
        match self.written.get() {
            Some((written, _)) if is_same(written, local) => return Some(()),
            Some((_, value)) => {
                self.rest.set(travelled(&node, local, mechanism.pose(value).inverse())?)
            }
            None => self.rest.set(local),
        }
        self.publish_rest(site);
        Some(())
    }

    pub fn publish_rest(&self, site: Site) {
        let known = site.target.is_placed() && is_same(self.rest.get(), self.authored.get());
        REST.set(site, self.rest.get().to_core().filter(|_| !known).map(Value::Pose));
    }

    /// Follows the hand, which would have the part at `carried` if that were free.
    pub fn follow(&self, mechanism: &Mechanism, carried: Pose, teleports: u8) -> Option<()> {
        let mut hold = self.hold.get()?;
        if hold.teleports.replace(teleports) != Some(teleports) {
            hold.grip = HandleGrip::default();
        }
        let rest = parent_transform(&self.node.in_tree()?) * self.rest.get();
        let point = (carried.relative_to(rest.to_core()?) * hold.point) * handedness(rest);
        self.value.set(hold.grip.follow(mechanism, self.value(), point));
        self.hold.set(Some(hold));
        Some(())
    }

    pub fn publish(&self, site: Site) {
        let (id, place) = (site.target.id, site.target.pose().unwrap_or_default().position);
        site.hub.session(|session| {
            if self.value() != 0.0 || session.is_streamed(id) {
                session.stream(id, Streamed::Number(self.value() as f32), place);
            }
        });
    }

    /// On a client.
    pub fn follow_server(&self, site: Site, streamed: Option<Playback>) {
        let value = match streamed.map(|playback| playback.value) {
            Some(Streamed::Number(value)) => value.into(),
            Some(_) => TRAVEL.number(site).map_or(self.value(), f64::from),
            None => 0.0,
        };
        // A hand that is past a limit must not be made to forget that.
        if !self.is_held() || (value - self.value()).abs() > AGREEMENT {
            self.set_value(value);
        }
        let scale = self.written.get().map_or(self.authored.get(), |(written, _)| written);
        self.rest
            .set(REST.pose(site).map_or(self.authored.get(), |rest| scaled(rest, scale_of(scale))));
    }

    pub fn place(&self, mechanism: &Mechanism) -> Option<()> {
        let mut node = self.node.in_tree()?;
        self.value.set(mechanism.clamp(self.value()));
        let transform = travelled(&node, self.rest.get(), mechanism.pose(self.value()))?;
        self.written.set(Some((transform, self.value())));
        if node.get_transform() != transform {
            node.set_transform(transform);
        }
        Some(())
    }
}
