//! All that the hub knows about the nodes that it serves.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use glam::Vec3;
use godot::classes::Area3D;
use godot::prelude::*;
use interaction_core::event::{Grasp, Progress, Throw};
use interaction_core::ledger::Capacity;
use interaction_core::math::{Adjustment, Pose, Velocity};
use interaction_core::net::protocol::{Action, Refusal, ReleaseReason, Stamp, Streamed, Value};
use interaction_core::scene::{HandFacts, HandId, Limits, TargetId};
use interaction_core::search::Side;
use interaction_core::tags::{Filter, Tags};
use interaction_core::usage::Step;

use super::{Blocker, Hand, Hub, Target, Tracked, Usable, UseContext};
use crate::engine::casts::Cast;
use crate::engine::weak::WeakGd;
use crate::world::{Impact, Space};

/// Where a node is registered, if anywhere.
pub struct Seat<Id>(RefCell<Option<(Weak<Hub>, Id)>>);

impl<Id> Default for Seat<Id> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<Id: Copy> Seat<Id> {
    pub fn get(&self) -> Option<(Rc<Hub>, Id)> {
        self.0.borrow().as_ref().and_then(|(hub, id)| Some((hub.upgrade()?, *id)))
    }

    /// As [`get`](Self::get), once the hub has caught up. For calls that come from scripts.
    pub fn current(&self) -> Option<(Rc<Hub>, Id)> {
        self.get()?.0.catch_up();
        self.get()
    }

    pub(super) fn set(&self, seat: Option<(&Rc<Hub>, Id)>) {
        self.0.replace(seat.map(|(hub, id)| (Rc::downgrade(hub), id)));
    }
}

/// A target together with its hub.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub hub: &'a Hub,
    pub target: &'a Target,
}

/// When something is being placed, on the session's clock.
#[derive(Clone, Copy)]
pub struct Moment {
    pub time: f64,
    /// A drawn frame, not a physics tick.
    pub drawn: bool,
}

impl Moment {
    /// For asking where hands are as last known, with no interpolation of any kind.
    pub const LATEST: Self = Self { time: f64::INFINITY, drawn: false };
}

/// What a hand might do to a target.
#[derive(Clone, Copy, PartialEq)]
pub enum Attempt {
    /// Reaching with this point: the palm of a near hand, or where a ray hits.
    Grab {
        at: Vec3,
    },
    Use,
}

/// Something that has happened to a target.
pub enum Notice<'a> {
    GripStarted {
        hand: HandId,
        first: bool,
    },
    GripEnded {
        hand: HandId,
        last: bool,
        reason: ReleaseReason,
        velocity: Velocity,
    },
    Used {
        hand: HandId,
    },
    UseStarted {
        hand: HandId,
        option: &'a str,
    },
    UseStepped(Step),
    /// A target that is reserved through this one has lost its last hand.
    LinkedGripEnded {
        item: &'a Target,
    },
    /// A collision that another component has measured, and that physics may never see.
    Hit(Impact),
    /// The server's copy of a component has broadcast an event.
    Announced {
        name: &'a str,
        arguments: &'a [Value],
    },
    Focus {
        hand: WeakGd<Node3D>,
        started: bool,
    },
    /// An item has been attached to the target's own node, or has left it.
    Rider {
        item: &'a Target,
        attached: bool,
    },
    /// A free item that belongs on the target asks to be taken back, after a reset or a drop.
    ReturnRequested {
        item: &'a Target,
        reset: bool,
    },
}

/// A node that gives its parent a behaviour. Only `add_tags` and `allows` may ask scripts.
pub trait Component {
    fn node(&self) -> WeakGd<Node3D>;

    fn seat(&self) -> &Seat<TargetId>;

    /// The node that it makes a target of.
    fn target_node(&self) -> Option<Gd<Node3D>> {
        self.node().get()?.get_parent()?.as_a()
    }

    /// Whether hands can point at its target, so that the colliders under that belong to it.
    fn is_tangible(&self) -> bool {
        true
    }

    /// It has been registered. The target's scripts may not be ready yet.
    fn enter(&self, _site: Site) {}

    /// The first tick or frame since `enter`.
    fn arrive(&self, _site: Site) {}

    /// It is no longer registered, and must leave the target as it found it.
    fn leave(&self, _site: Site) {}

    /// Makes the node and the session agree, in whichever direction this peer's role says.
    fn sync(&self, _site: Site) {}

    /// Runs in every tick and frame while the target is awake. True keeps it so.
    fn update(&self, _site: Site, _moment: Moment) -> bool {
        false
    }

    /// As `update`, once every awake item has been placed. In a tick, physics steps next.
    fn follow_up(&self, _site: Site, _moment: Moment) -> bool {
        false
    }

    fn notice(&self, site: Site, notice: &Notice);

    /// An awake item is within the target's sensor in this tick. True keeps it from farther sensors.
    fn sense(&self, _site: Site, _item: &Target) -> bool {
        false
    }

    /// For developers: what the sensor would do with an item that is let go now, and why.
    fn explain_sensing(&self, _site: Site, _item: &Target) -> Option<String> {
        None
    }

    /// Whether the items that are attached to the target cannot be taken.
    fn holds_riders_fast(&self) -> bool {
        false
    }

    fn add_tags(&self, _tags: &mut Tags) {}

    /// A deed needs one component that offers it...
    fn offers(&self, _deed: Attempt) -> bool {
        false
    }

    /// ...and all of them to allow it.
    fn allows(&self, _hand: &Hand, _deed: Attempt) -> Result<(), Blocker> {
        Ok(())
    }

    fn grabbable(&self) -> Option<&dyn Grabbable> {
        None
    }

    fn usable(&self) -> Option<&dyn Usable> {
        None
    }
}

/// The one component of a target that hands take hold of.
pub trait Grabbable {
    fn capacity(&self) -> Capacity;

    fn is_enabled(&self) -> bool;

    /// Whether another pawn may take it from the hands that hold it.
    fn hands_over(&self) -> bool {
        false
    }

    /// On a client: the hand is asking for it, and is to be shown with it until the answer.
    fn foresee_grip(&self, _site: Site, _hand: &Hand, _grasp: Grasp) {}

    /// The same for letting go.
    fn foresee_release(&self, _site: Site, _hand: &Hand, _throw: Throw) {}

    /// On a client: when the server had it where it is shown, if it moves.
    fn seen_at(&self, _site: Site) -> Option<Stamp> {
        None
    }

    /// On the server: where one of its own streamed values puts it.
    fn pose_from(&self, _streamed: Streamed) -> Option<Pose> {
        None
    }

    /// The last word on a grab, with the hand already in the ledger. It may ask a script.
    fn accepts_grip(&self, _hand: &Hand) -> bool {
        true
    }

    /// The last word on a use by a hand that holds it. It may ask a script.
    fn accepts_use(&self, _hand: &Hand) -> bool {
        true
    }

    fn begin_grip(&self, _site: Site, _hand: &Hand, _grasp: Grasp) {}

    /// Returns the velocity that the item leaves with.
    fn end_grip(&self, site: Site, hand: HandId, throw: Option<Throw>) -> Velocity;

    fn reset(&self, _site: Site) {}

    /// As much of an adjustment as it allows its one hand. None if it cannot be adjusted.
    fn limit_adjustment(&self, _site: Site, _wanted: Adjustment) -> Option<Adjustment> {
        None
    }

    /// Whether its hands alone have placed it, and do so now.
    fn is_in_hands(&self) -> bool {
        false
    }

    /// The node that it rides on in place of its parent.
    fn carrier(&self) -> Option<WeakGd<Node3D>> {
        None
    }

    /// It is awake in this tick, and a sensor has taken an interest or none has.
    fn note_sensing(&self, _site: Site, _sensed: bool) {}
}

#[derive(Clone, Copy)]
pub enum Reach {
    /// A radius of 0 is a plain ray.
    Ray {
        distance: f32,
        radius: f32,
    },
    Near {
        radius: f32,
    },
    /// Triggers, if the hand has any, take the place of the distance.
    Cone {
        distance: f32,
    },
}

/// How a hand searches and holds.
#[derive(Clone, Copy)]
pub struct HandSettings {
    pub reach: Reach,
    /// What a near hand takes things with when it touches none.
    pub far_reach: Option<Reach>,
    /// How far an item can be pushed, whatever the search.
    pub trace_distance: f32,
    /// The whole width of the view cone.
    pub view_angle: f32,
    pub follow_camera: bool,
    pub predicts: bool,
    pub nearby_radius: f32,
    pub use_time: f64,
    pub side: Side,
    pub collision_mask: u32,
    pub palm_offset: Pose,
    pub grab_offset: Vec3,
    pub focus_interval: f64,
    pub pose_interval: f64,
}

impl HandSettings {
    /// Whether it keeps a list of the targets around it.
    pub fn tracks(&self) -> bool {
        self.nearby_radius > 0.0 || matches!(self.reach, Reach::Cone { .. })
    }

    /// Whether a grasp was made with the far reach.
    pub fn is_distant(&self, grasp: Grasp) -> bool {
        matches!(self.reach, Reach::Near { radius } if grasp.point.distance(grasp.palm.position) > radius)
            && self.far_reach.is_some()
    }
}

/// Something that has happened to a hand.
pub enum HandNotice {
    Focus {
        previous: Option<WeakGd<Node3D>>,
        current: Option<WeakGd<Node3D>>,
    },
    Held(Option<WeakGd<Node3D>>),
    Answered {
        target: Option<WeakGd<Node3D>>,
        action: Action,
        refusal: Option<Refusal>,
    },
    /// What its focus has on offer, whether or not that has changed.
    Options(Vec<Gd<Resource>>),
    /// All that it tracks, whether or not that has changed.
    Tracking(Vec<Tracked>),
    Progressed {
        target: Option<WeakGd<Node3D>>,
        option: Option<Gd<Resource>>,
        progress: Progress,
    },
}

/// A node that searches and asks. Once it has been freed, it answers None.
pub trait Interactor {
    fn node(&self) -> WeakGd<Node3D>;

    fn seat(&self) -> &Seat<HandId>;

    /// `limits` are the project's, which the node may override.
    fn facts(&self, limits: Limits) -> Option<HandFacts>;

    fn settings(&self) -> Option<HandSettings>;

    fn filter(&self) -> Option<Filter>;

    fn pawn(&self) -> Option<Gd<Node3D>>;

    /// None outside the tree, or with a transform that is flat or not finite.
    fn pose(&self) -> Option<Pose>;

    fn pawn_pose(&self) -> Option<Pose>;

    /// The world that it is in, if that can be asked now.
    fn space(&self) -> Option<Space>;

    /// None if it has none apart from itself.
    fn eyes(&self) -> Option<Gd<Node3D>>;

    fn triggers(&self) -> Vec<Gd<Area3D>>;

    /// None if it has no scorers. Asks scripts.
    fn score(&self, encounter: &UseContext) -> Option<f64>;

    /// Those of `options` that it wants, in its own order. None is all. Asks a script.
    fn filter_options(
        &self,
        target: &Target,
        options: &[Gd<Resource>],
    ) -> Option<Vec<Gd<Resource>>>;

    /// Takes the pawn a tick's way toward `goal`, and says whether it is there. May run a script.
    fn move_pawn(&self, goal: Pose, seconds: f64) -> bool;

    fn notice(&self, hub: &Hub, notice: HandNotice);
}
