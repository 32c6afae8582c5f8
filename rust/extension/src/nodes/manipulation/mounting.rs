//! An item that something other than a hand moves: a surface, or an external driver.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::prelude::*;
use interaction_core::math::{Pose, Velocity};
use interaction_core::net::protocol::MAX_TEXT_BYTES;
use interaction_core::profile::Profile;

use super::attachment::Attachment;
use super::item::Item;
use super::record::{DRIVEN, SEAT};
use crate::engine::casts::Cast;
use crate::engine::convert::ToCore;
use crate::engine::weak::WeakGd;
use crate::hub::{Hub, Moment, Notice, Site};
use crate::sparse::Sparse;

/// Game code that moves an attached item by more than this has taken it off its surface.
const MOVED: f32 = 0.001;

#[derive(Clone, Default)]
pub enum Mount {
    #[default]
    Loose,
    /// Only the server knows the driver.
    Driven(Option<WeakGd<Node>>),
    Attached(Rc<Attachment>),
}

/// Why an item cannot be mounted or set free.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Refusal {
    #[error("the item is held")]
    Held,
    #[error("the item is a handle")]
    Handle,
    #[error("the surface must be a Node3D in the tree, with a finite transform")]
    NoSurface,
    #[error("the surface has no bone or Node3D with the socket's name")]
    NoSocket,
    #[error("the surface is a part of the item, or rides on it")]
    Cycle,
    #[error(
        "the surface's path and the socket's name must each be at most {MAX_TEXT_BYTES} bytes long"
    )]
    TooLong,
}

#[derive(Default)]
pub struct Mounting {
    pub mount: RefCell<Mount>,
    pub piercing: Cell<bool>,
    /// The driver, if that is a mechanism which runs on this peer too.
    pub guide: Cell<Option<WeakGd<Node>>>,
    /// The target that it is seated on after a reset.
    pub home_seat: Cell<Option<WeakGd<Node3D>>>,
    pub resets: Cell<u32>,
    /// The target that it asks to be taken back by, once it is free, and whether that is for a reset.
    pub bound_for: Cell<Option<(WeakGd<Node3D>, bool)>>,
    /// The item's local and global transform as its surface left them.
    placed: Sparse<[Transform3D; 2]>,
    /// The server has it on a surface that this client lacks so far.
    lacks_surface: Cell<bool>,
}

impl Mounting {
    pub fn send_home(&self) {
        self.resets.set(self.resets.get().wrapping_add(1));
        self.bound_for.set(self.home_seat.get().map(|seat| (seat, true)));
    }

    pub fn is_waiting(&self) -> bool {
        self.lacks_surface.get()
    }
}

impl Item {
    pub fn attachment(&self) -> Option<Rc<Attachment>> {
        if let Mount::Attached(attachment) = &*self.mounting.mount.borrow() {
            Some(attachment.clone())
        } else {
            None
        }
    }

    pub fn is_driven(&self) -> bool {
        matches!(*self.mounting.mount.borrow(), Mount::Driven(_))
    }

    pub fn driver(&self) -> Option<WeakGd<Node>> {
        if let Mount::Driven(driver) = *self.mounting.mount.borrow() { driver } else { None }
    }

    /// Tells the surface that it leaves and the one that it comes to.
    pub(super) fn set_mount(&self, site: Site, mount: Mount) {
        let before = self.attachment();
        // The old mount is dropped outside the borrow.
        let _old = self.mounting.mount.replace(mount);
        self.mounting.placed.set(None);
        for (attachment, attached) in [(before, false), (self.attachment(), true)] {
            if let Some(surface) =
                attachment.and_then(|attachment| site.hub.target_at(attachment.surface.id()))
            {
                Site { target: &surface, ..site }
                    .notify(&Notice::Rider { item: site.target, attached });
            }
        }
    }

    /// Asks the target that it is bound for to take it back.
    pub fn ask_to_return(&self, site: Site) {
        if let Some((seat, reset)) = self.mounting.bound_for.get()
            && let Some(seat) = site.hub.target_at(seat.id())
        {
            Site { target: &seat, ..site }
                .notify(&Notice::ReturnRequested { item: site.target, reset });
        }
    }

    pub fn check_rideable(
        &self,
        site: Site,
        surface: &Gd<Node3D>,
        handling: &Profile,
    ) -> Result<(), Refusal> {
        if handling.constraint.is_some() {
            Err(Refusal::Handle)
        } else if !surface.is_inside_tree() {
            Err(Refusal::NoSurface)
        } else if site
            .hub
            .carriers(surface.up())
            .any(|node| node.instance_id() == self.body.node.id())
        {
            Err(Refusal::Cycle)
        } else if site.hub.path_to(surface).len() > MAX_TEXT_BYTES {
            Err(Refusal::TooLong)
        } else {
            Ok(())
        }
    }

    /// Attaches it where it is.
    pub fn attach(
        &self,
        site: Site,
        surface: &Gd<Node3D>,
        socket: StringName,
        handling: &Profile,
    ) -> Result<(), Refusal> {
        self.check_rideable(site, surface, handling)?;
        if self.grips.carry.get().is_some() {
            return Err(Refusal::Held);
        } else if socket.to_string().len() > MAX_TEXT_BYTES {
            return Err(Refusal::TooLong);
        }
        let attachment =
            Attachment::new(surface, socket, Pose::IDENTITY, 0.0).ok_or(Refusal::NoSocket)?;
        // A socket may be found under the surface, and so in the item itself.
        attachment
            .socket
            .node
            .get()
            .map_or(Ok(()), |node| self.check_rideable(site, &node, handling))?;
        self.ride(
            site,
            self.body.pose().and_then(|pose| attachment.keeping(pose)).ok_or(Refusal::NoSurface)?,
            handling,
        );
        Ok(())
    }

    pub fn ride(&self, site: Site, attachment: Attachment, handling: &Profile) {
        let moment = Moment { drawn: false, ..site.hub.moment() };
        let pose = attachment.pose(moment);
        self.origin.settle(&self.body);
        self.body.wake_neighbours();
        self.freeze_in.set(None);
        self.mounting.bound_for.set(None);
        self.ease_over(attachment.ease);
        self.set_mount(site, Mount::Attached(Rc::new(attachment)));
        if let Some(pose) = pose {
            self.show(pose, moment);
        }
        self.commit(site, handling);
    }

    /// Takes it off its surface, to fall or stay as it would after a release.
    pub fn detach(&self, site: Site, handling: &Profile) {
        self.set_mount(site, Mount::Loose);
        self.body.set_frozen(!handling.simulate_on_release);
        self.commit(site, handling);
    }

    pub fn set_driver(&self, site: Site, driver: Option<WeakGd<Node>>, handling: &Profile) {
        if driver.is_some() || self.is_driven() {
            self.origin.settle(&self.body);
            self.set_mount(site, driver.map_or(Mount::Loose, |driver| Mount::Driven(Some(driver))));
            self.commit(site, handling);
        }
    }

    pub fn set_free(
        &self,
        site: Site,
        simulate: bool,
        velocity: Velocity,
        handling: &Profile,
    ) -> Result<(), Refusal> {
        if handling.constraint.is_some() {
            return Err(Refusal::Handle);
        } else if self.grips.carry.get().is_some() {
            return Err(Refusal::Held);
        }
        self.origin.settle(&self.body);
        self.freeze_in.set(None);
        self.mounting.bound_for.set(None);
        self.set_mount(site, Mount::Loose);
        self.body.set_frozen(!simulate);
        self.commit(site, handling);
        self.body.set_velocity(velocity);
        Ok(())
    }

    /// Ends a mount whose surface or driver has gone, or that game code has moved the item off.
    pub(super) fn check_mount(&self, site: Site, handling: &Profile) {
        let mount = self.mounting.mount.borrow().clone();
        match mount {
            Mount::Loose if !self.mounting.is_waiting() => {}
            _ if self.body.node.in_tree().is_none() => {}
            Mount::Attached(attachment)
                if site.hub.is_server() && self.has_come_off(&attachment, handling) =>
            {
                self.detach(site, handling)
            }
            Mount::Driven(Some(driver)) if driver.in_tree().is_none() => {
                self.set_driver(site, None, handling)
            }
            Mount::Attached(attachment) if attachment.socket.transform().is_none() => {
                self.read_mount(site, handling)
            }
            _ if self.mounting.is_waiting() => self.read_mount(site, handling),
            _ => {}
        }
    }

    fn has_come_off(&self, attachment: &Attachment, handling: &Profile) -> bool {
        attachment.socket.transform().is_none() || self.was_moved() || handling.constraint.is_some()
    }

    /// Its own parent moving changes only its global transform, and reparenting only its local one.
    fn was_moved(&self) -> bool {
        let differs = |(then, now): (Transform3D, Transform3D)| {
            then.to_core()
                .zip(now.to_core())
                .is_some_and(|(then, now)| !then.is_near(now, MOVED, MOVED))
        };
        self.mounting
            .placed
            .get()
            .zip(self.transforms())
            .is_some_and(|(then, now)| then.into_iter().zip(now).all(differs))
    }

    fn transforms(&self) -> Option<[Transform3D; 2]> {
        self.body.node.in_tree().map(|node| [node.get_transform(), node.get_global_transform()])
    }

    /// On a client that has become the host, and has no driver to go on with.
    pub(super) fn adopt_mount(&self, site: Site) {
        self.mounting.lacks_surface.set(false);
        if matches!(*self.mounting.mount.borrow(), Mount::Driven(None)) {
            self.set_mount(site, Mount::Loose);
        }
    }

    pub(super) fn read_mount(&self, site: Site, handling: &Profile) {
        let (current, described) = (self.attachment(), Attachment::read(site));
        match (current, described) {
            (Some(current), Some(described)) if current.is_same_place(&described) => {}
            // The server may have moved the surface to a path that it has yet to get here.
            (Some(current), None) if current.is_current(site) => {
                return self.mounting.lacks_surface.set(true);
            }
            (_, Some(described)) => {
                self.ease_over(described.ease.max(handling.blend_time));
                self.set_mount(site, Mount::Attached(Rc::new(described)));
            }
            (_, None) => {
                self.set_mount(site, DRIVEN.get(site).map_or(Mount::Loose, |_| Mount::Driven(None)))
            }
        }
        self.mounting.lacks_surface.set(SEAT.get(site).is_some() && self.attachment().is_none());
    }

    pub(super) fn follow_surface(&self, site: Site, moment: Moment) -> bool {
        let Some((attachment, pose)) = self
            .attachment()
            .and_then(|attachment| Some((attachment.clone(), attachment.pose(moment)?)))
        else {
            return true;
        };
        // The tick decides what becomes of an item that game code has moved.
        if site.hub.is_server() && self.was_moved() {
            return true;
        }
        if let Some(hub) = self
            .body
            .node
            .get()
            .filter(|_| !attachment.is_watched())
            .and_then(|node| Hub::of(&node.up()))
        {
            attachment.watch(&hub, site.target.id);
        }
        let easing = self.show(pose, moment);
        self.mounting.placed.set(self.transforms());
        let moving = moment.drawn || attachment.is_moving(pose);
        if moving && !moment.drawn {
            // What it rides on may have been picked up or put down.
            self.join_carriers(site);
        }
        moving || easing
    }
}
