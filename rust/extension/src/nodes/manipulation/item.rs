//! The one writer of an item's pose: it chooses what moves the item, and hands the body to that.
//!
//! The movers are in `grips.rs`, `mounting.rs`, `working.rs`, `replication.rs` and `prediction.rs`.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::{CharacterBody3D, PhysicalBone3D, PhysicsBody3D, RigidBody3D};
use godot::prelude::*;
use interaction_core::math::{Blend, Pose, Steering};
use interaction_core::net::protocol::Value;
use interaction_core::profile::Profile;

use super::carry::Carry;
use super::grips::Grips;
use super::manipulable::Manipulable;
use super::mounting::{Mount, Mounting};
use super::origin::Origin;
use super::prediction::Foresight;
use super::pull::Pull;
use super::record::FROZEN;
use super::travel::Travel;
use crate::engine::casts::Cast;
use crate::engine::weak::WeakGd;
use crate::hub::{Moment, Site, Target};
use crate::world::{Body, Exceptions, bodies_of_pawn, mass_of, neighbours, subtree};

/// What moves the item on this peer.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Writer {
    /// Physics and the game, on the server.
    Engine,
    /// The hands, exactly.
    Hands,
    /// The hands through physics, on the server.
    Pull,
    /// An external driver, on the server.
    Driver,
    /// A mechanism, on every peer.
    Guide,
    Surface,
    Travel,
    /// The server's stream, on a client.
    Server,
    /// A client's own throw, until that stream has caught up.
    Flight,
}

#[derive(Clone, Copy)]
enum Ease {
    /// Starts with the next placing, from wherever the item is then.
    Next(f64),
    Running(Blend),
}

pub struct Item {
    pub body: Body,
    pub origin: Origin,
    pub travel: Travel,
    pub(super) grips: Grips,
    pub(super) mounting: Mounting,
    pub(super) foresight: Foresight,
    pub(super) writer: Cell<Writer>,
    pub(super) pull: RefCell<Option<Rc<Pull>>>,
    /// Game seconds until a released body is frozen.
    pub(super) freeze_in: Cell<Option<f64>>,
    ease: Cell<Ease>,
    pub(super) exceptions: Exceptions,
    /// Other peers cannot know its pose without being told.
    pub(super) strayed: Cell<bool>,
    /// Physics or the game has moved it since the tick before.
    pub(super) stirred: Cell<bool>,
    /// It has been updated since its writer was last chosen.
    followed: Cell<bool>,
    /// This client has shown the server's state before, so that a change is seen to happen.
    informed: Cell<bool>,
}

impl Item {
    pub fn new(target: &Target) -> Self {
        Self {
            body: Body::new(target.node),
            origin: Origin::new(target.node),
            travel: Travel::new(target.node),
            grips: Grips::default(),
            mounting: Mounting::default(),
            foresight: Foresight::default(),
            writer: Cell::new(Writer::Engine),
            pull: RefCell::default(),
            freeze_in: Cell::default(),
            ease: Cell::new(Ease::Running(Blend::default())),
            exceptions: Exceptions::default(),
            strayed: Cell::new(false),
            stirred: Cell::new(false),
            followed: Cell::new(false),
            informed: Cell::new(false),
        }
    }

    pub(super) fn steering(&self, handling: &Profile) -> Steering {
        handling.steering(if handling.allow_scaling { self.body.authored_scale() } else { 1.0 })
    }

    pub(super) fn pull(&self) -> Option<Rc<Pull>> {
        self.pull.borrow().clone()
    }

    /// Of the items that are its children, handles are its parts and grow with it. Others do not.
    pub(super) fn resize(&self, site: Site, size: f32) {
        self.body.resize(size, |child, ratio| {
            let part =
                site.hub.target_at(child.instance_id()).and_then(|target| Manipulable::of(&target));
            let Some((item, part)) = part.and_then(|part| Some((part.item()?, part))) else {
                return true;
            };
            let is_handle = part.handling().constraint.is_some();
            if is_handle {
                item.travel.rescale(ratio);
                item.origin.rescale(ratio);
            }
            is_handle
        });
    }

    /// Ends the grips, the driving and the attachment first.
    pub fn reset(&self, site: Site, home: Pose, handling: &Profile) {
        self.body.wake_neighbours();
        self.set_mount(site, Mount::Loose);
        self.mounting.send_home();
        self.freeze_in.set(None);
        // This also seizes it, so that no engine reads the jump as motion.
        self.body.set_frozen(self.origin.began_frozen().unwrap_or_else(|| self.body.is_frozen()));
        self.resize(site, 1.0);
        self.body.place(home);
        self.travel.restart();
        self.commit(site, handling);
        // If its seat is taken, it asks again in the tick, when the rest have been reset too.
        self.ask_to_return(site);
    }

    /// Leaves the body as it would be with no `ManipulationNode`.
    pub fn abandon(&self, site: Site, handling: &Profile) {
        self.forget_foresight();
        let was_carried = self.grips.carry.take().is_some() || self.attachment().is_some();
        self.set_mount(site, Mount::Loose);
        self.travel.release();
        self.pull.take().iter().for_each(|pull| pull.body.restore());
        if was_carried && handling.constraint.is_none() {
            self.body.set_frozen(!handling.simulate_on_release);
        }
        self.body.let_go();
        self.writer.set(Writer::Engine);
        self.exceptions.clear();
    }

    pub fn sync(&self, site: Site, handling: &Profile) {
        if site.hub.is_server() {
            self.informed.set(false);
            self.adopt_grips(site, handling);
            self.adopt_mount(site);
        } else if site.hub.session(|session| session.is_informed()) {
            self.read(site, handling);
        }
        self.settle(site, handling);
        let informed = site.hub.session(|session| !session.is_host() && session.is_informed());
        if informed && !self.informed.replace(true) {
            self.ease_over(0.0);
        }
    }

    /// After a change on the server: makes the body follow it, and tells the clients at once.
    pub(super) fn commit(&self, site: Site, handling: &Profile) {
        self.settle(site, handling);
        FROZEN.set(site, Some(Value::Bool(self.body.is_frozen())));
        self.publish_now(site);
    }

    /// Hands the body to whatever moves it now, and describes that to the clients.
    pub(super) fn settle(&self, site: Site, handling: &Profile) {
        let writer = self.choose_writer(site, handling);
        let before = self.writer.replace(writer);
        self.followed.set(false);
        if writer != Writer::Pull {
            self.pull.take().iter().for_each(|pull| pull.body.restore());
        }
        match writer {
            Writer::Engine | Writer::Pull => self.body.let_go(),
            _ => self.body.seize(),
        }
        if writer == Writer::Pull && self.pull().is_none() {
            self.pull.replace(Pull::start(&self.body).map(Rc::new));
        }
        let jumps = match (before, writer) {
            (Writer::Engine, _)
            | (_, Writer::Engine | Writer::Pull | Writer::Driver | Writer::Flight) => false,
            (Writer::Travel, _) | (_, Writer::Travel) | (Writer::Driver, Writer::Guide) => false,
            // The server has chosen how these begin.
            (Writer::Surface | Writer::Pull, Writer::Hands) | (_, Writer::Surface)
                if site.hub.is_server() =>
            {
                false
            }
            (_, Writer::Surface) => !matches!(self.ease.get(), Ease::Next(_)),
            _ => before != writer,
        };
        if jumps {
            self.ease_over(handling.blend_time);
        }
        if handling.constraint.is_none() {
            self.travel.restart();
        }
        self.join_carriers(site);
        if site.hub.is_server() {
            self.describe(site, handling);
        }
        site.hub.wake(site.target.id);
    }

    fn choose_writer(&self, site: Site, handling: &Profile) -> Writer {
        let on_server = |writer| if site.hub.is_server() { writer } else { Writer::Server };
        match (&*self.mounting.mount.borrow(), self.grips.carry.get()) {
            (&Mount::Driven(driver), _)
                if self
                    .mounting
                    .guide
                    .get()
                    .is_some_and(|guide| driver.is_none_or(|driver| driver == guide)) =>
            {
                Writer::Guide
            }
            (Mount::Driven(_), _) => on_server(Writer::Driver),
            (Mount::Attached(_), _) if !self.foresight.is_waiting() => Writer::Surface,
            _ if handling.constraint.is_some() => Writer::Travel,
            (_, Some(_)) if handling.physics && !self.is_predicted_for_owner(site, handling) => {
                on_server(Writer::Pull)
            }
            (_, Some(_)) => Writer::Hands,
            (_, None) if self.foresight.is_flying() => Writer::Flight,
            (_, None) => on_server(Writer::Engine),
        }
    }

    /// Has the item updated with what it rides on, and keeps it from shoving that or any holder.
    pub(super) fn join_carriers(&self, site: Site) {
        let Some(node) = self.body.node.get() else { return };
        let rides = matches!(self.writer.get(), Writer::Surface | Writer::Travel);
        let carriers = site.hub.carriers(node.up()).take(if rides { usize::MAX } else { 1 });
        let mut bodies: Vec<Gd<PhysicsBody3D>> = Vec::new();
        for carrier in carriers {
            let target = site.hub.target_at(carrier.instance_id());
            if let Some(target) = target.as_ref().filter(|_| self.attachment().is_some()) {
                target.add_rider(site.target.id);
            }
            // A held item exempts the bodies under it by itself.
            let holders = target
                .filter(|_| !carrier.is_ancestor_of(&node))
                .map(|target| Site { target: &target, ..site }.holders());
            let pawns = holders.iter().flatten().filter_map(|hand| hand.interactor.pawn());
            bodies.extend(pawns.flat_map(|pawn| bodies_of_pawn(&pawn, &node)));
            let movable = carrier.is_a::<RigidBody3D>()
                || carrier.is_a::<CharacterBody3D>()
                || carrier.is_a::<PhysicalBone3D>();
            bodies.extend(carrier.as_a().filter(|body: &Gd<PhysicsBody3D>| {
                movable && body.instance_id() != node.instance_id()
            }));
        }
        // A client's own hand has it before the server has said so.
        let carry = self.grips.carry.get().filter(|_| self.foresight.is_waiting());
        let pawns = carry
            .iter()
            .flat_map(Carry::hands)
            .filter_map(|&hand| site.hub.hand(hand)?.interactor.pawn());
        bodies.extend(pawns.flat_map(|pawn| bodies_of_pawn(&pawn, &node)));
        if self.mounting.piercing.get() {
            bodies.extend(neighbours(&node).filter(|body| mass_of(body.get_rid()).is_finite()));
        }
        let guide = self.mounting.guide.get().and_then(WeakGd::get);
        bodies.extend(guide.and_then(|guide| guide.get_parent()).into_iter().flat_map(subtree));
        self.exceptions.set_holders(&node, bodies);
    }

    /// Whether it has to be updated again.
    pub fn update(&self, site: Site, moment: Moment, handling: &Profile) -> bool {
        self.check_foresight(site, moment, handling);
        if !moment.drawn {
            self.exceptions.tick();
            self.check_grips(site, handling);
            self.check_mount(site, handling);
            // A profile can be edited without its node hearing of it.
            if self.choose_writer(site, handling) != self.writer.get() {
                self.settle(site, handling);
            }
        }
        self.followed.set(true);
        let busy = match self.writer.get() {
            Writer::Hands => self.follow_hands(site, moment, handling),
            Writer::Surface => self.follow_surface(site, moment),
            Writer::Travel => self.follow_travel(site, moment, handling),
            Writer::Server => self.follow_server(site, moment, handling),
            Writer::Flight => self.follow_flight(site, moment),
            Writer::Guide => true,
            // The rest is the tick's work.
            _ if moment.drawn => true,
            Writer::Pull => self.follow_by_force(site, moment, handling),
            Writer::Driver => {
                self.publish(site);
                true
            }
            Writer::Engine => {
                self.stirred.set(self.publish(site));
                self.count_down_to_freezing(site, handling)
            }
        };
        busy || self.exceptions.is_pending()
            || self.mounting.is_waiting()
            || self.foresight.is_waiting()
            || self.foresight.is_flying()
    }

    pub(super) fn is_placed_by_hands(&self) -> bool {
        self.writer.get() == Writer::Hands && self.followed.get()
    }

    pub(super) fn ease_over(&self, seconds: f64) {
        self.ease.set(Ease::Next(seconds));
    }

    pub(super) fn is_easing(&self, moment: Moment) -> bool {
        self.writer.get() == Writer::Hands
            && !matches!(self.ease.get(), Ease::Running(blend) if blend.is_over(moment.time))
    }

    /// Places the seized body at `goal`, or on its way there. Says whether it is still on its way.
    pub(super) fn show(&self, goal: Pose, moment: Moment) -> bool {
        let blend = match self.ease.get() {
            Ease::Next(seconds) => {
                Blend::new(self.body.pose().unwrap_or(goal), goal, moment.time, seconds as f32)
            }
            Ease::Running(blend) => blend,
        };
        self.ease.set(Ease::Running(blend));
        // A script may have unfrozen it, which matters only before physics steps.
        if !(moment.drawn && self.body.is_seized()) {
            self.body.seize();
        }
        let pose = blend.apply(goal, moment.time);
        // The server's poses are the real ones; a hand's or a surface's are as drawn.
        self.body.show(
            pose,
            moment.drawn && !matches!(self.writer.get(), Writer::Server | Writer::Flight),
        );
        !blend.is_over(moment.time)
    }

    /// How much of the game's own time this tick takes.
    pub(super) fn game_seconds(&self, site: Site) -> f64 {
        self.body
            .node
            .get()
            .filter(|_| site.target.is_running())
            .map_or(0.0, |node| node.get_physics_process_delta_time())
    }

    fn count_down_to_freezing(&self, site: Site, handling: &Profile) -> bool {
        let Some(left) = self.freeze_in.get().map(|left| left - self.game_seconds(site)) else {
            return false;
        };
        self.freeze_in.set(Some(left).filter(|&left| left > 0.0));
        if left <= 0.0 {
            self.body.set_frozen(true);
            self.commit(site, handling);
        }
        true
    }
}
