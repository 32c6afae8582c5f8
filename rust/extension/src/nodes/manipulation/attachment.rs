//! An item's place on a surface that it follows without being reparented.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::prelude::*;
use interaction_core::math::Pose;
use interaction_core::net::protocol::{MAX_TEXT_BYTES, Value};
use interaction_core::scene::TargetId;

use super::record::{EASE, SEAT, SOCKET, SURFACE};
use crate::engine::convert::{ToCore, ToEngine};
use crate::engine::weak::WeakGd;
use crate::hub::{Hub, Moment, Site};
use crate::nodes::watcher::Watcher;
use crate::world::{Socket, as_drawn};

pub struct Attachment {
    pub surface: WeakGd<Node3D>,
    pub socket: Socket,
    socket_name: StringName,
    /// The item's pose in the socket. Its position scales with the socket.
    pub seat: Pose,
    pub ease: f64,
    watcher: RefCell<Option<Watcher>>,
    /// Where the seat was in the last tick.
    last: Cell<Option<Pose>>,
}

impl Attachment {
    /// None if the surface has no such socket. An empty name is the surface itself.
    pub fn new(
        surface: &Gd<Node3D>,
        socket_name: StringName,
        seat: Pose,
        ease: f64,
    ) -> Option<Self> {
        let socket = if socket_name.is_empty() {
            Socket::at(surface)
        } else {
            Socket::find(surface, &socket_name, None)?
        };
        Some(Self {
            surface: WeakGd::new(surface),
            socket,
            socket_name,
            seat,
            ease,
            watcher: RefCell::default(),
            last: Cell::new(None),
        })
    }

    /// Moves the seat to `pose` in world space.
    pub fn keeping(mut self, pose: Pose) -> Option<Self> {
        let socket = self.socket.transform()?;
        let rotation = pose.relative_to(socket.to_core()?).rotation;
        let position = socket.basis.inverse() * (pose.position.to_engine() - socket.origin);
        self.seat = Some(Pose::new(position.to_core(), rotation)).filter(|seat| seat.is_valid())?;
        Some(self)
    }

    /// As the server has described it. None also while this peer lacks the surface.
    pub fn read(site: Site) -> Option<Self> {
        let surface = site.hub.node_at(&SURFACE.text(site)?)?;
        let ease = EASE.number(site).unwrap_or_default().into();
        Self::new(
            &surface,
            SOCKET.text(site).unwrap_or_default().as_str().into(),
            SEAT.pose(site)?,
            ease,
        )
    }

    pub fn write(site: Site, attachment: Option<&Self>) {
        let text = |text: String| {
            Some(text).filter(|text| (1..=MAX_TEXT_BYTES).contains(&text.len())).map(Value::Text)
        };
        let surface = attachment.and_then(|attachment| attachment.surface.in_tree());
        SURFACE.set(site, surface.and_then(|surface| text(site.hub.path_to(&surface))));
        SOCKET
            .set(site, attachment.and_then(|attachment| text(attachment.socket_name.to_string())));
        SEAT.set(site, attachment.map(|attachment| Value::Pose(attachment.seat)));
        EASE.set(site, attachment.map(|attachment| Value::Float(attachment.ease as f32)));
    }

    pub fn is_same_place(&self, other: &Self) -> bool {
        (self.surface, self.socket, self.seat) == (other.surface, other.socket, other.seat)
    }

    /// Whether the server still has it at this seat, perhaps on a surface that has a new path.
    pub fn is_current(&self, site: Site) -> bool {
        SEAT.pose(site) == Some(self.seat) && self.surface.in_tree().is_some()
    }

    /// In world space. None once the surface is gone.
    pub fn pose(&self, moment: Moment) -> Option<Pose> {
        let socket = self.socket.transform()?;
        let rotation = (socket.to_core()? * self.seat).rotation;
        let pose = Pose::new((socket * self.seat.position.to_engine()).to_core(), rotation);
        Some(if moment.drawn { as_drawn(&self.socket.node.in_tree()?, pose) } else { pose })
    }

    /// Call in each tick with the seat's pose. Says whether it may be moving.
    pub fn is_moving(&self, pose: Pose) -> bool {
        // Nothing tells of a bone's motion.
        self.last.replace(Some(pose)) != Some(pose) || self.socket.is_bone()
    }

    pub fn is_watched(&self) -> bool {
        self.watcher.borrow().as_ref().is_some_and(|watcher| watcher.node().is_alive())
    }

    /// Has `item` woken whenever the surface moves. Not while the tree is being changed.
    pub fn watch(&self, hub: &Rc<Hub>, item: TargetId) {
        if let Some(mut surface) = self.socket.node.in_tree() {
            let watcher = Watcher::of(&mut surface, hub, item);
            hub.add_watcher(watcher.node());
            self.watcher.replace(Some(watcher));
        }
    }
}
