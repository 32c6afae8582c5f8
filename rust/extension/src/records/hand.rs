//! A registered hand: where it is, and what it is doing.

use std::cell::RefCell;

use interaction_core::hand::{
    HandConfig, HandMotion, HandSample, Pace, Palm, PoseSchedule, Route, Trail,
};
use interaction_core::scene::{Activity, HandFacts, PeerId};
use interaction_core::search::Found;
use interaction_core::session::Posture;

use super::grounds::HandGround;
use super::interactor::InteractorRecord;
use crate::engine::{clock, settings};
use crate::prelude::*;
use crate::resources::InteractionOption;
use crate::world::{PlacedNode, Probe, body_centre, pose_of};

/// What the latest press was meant for. A gathered option may be gone when its use starts.
#[derive(Clone)]
pub struct Chosen {
    pub target: TargetId,
    pub id: String,
    pub option: Gd<InteractionOption>,
}

/// The server's notes on a use.
#[derive(Clone)]
pub struct Granted {
    pub id: String,
    pub option: Gd<InteractionOption>,
    pub bearing: (f32, f32),
    /// How far from its approach point the pawn was.
    pub start_distance: Option<f32>,
}

#[derive(Default)]
pub struct HandState {
    pub facts: Option<HandFacts>,
    pub motion: HandMotion,
    pub ground: HandGround,
    /// The hand's transform when it was last read, and the sample of that.
    sample: Option<(Transform3D, HandSample)>,
    /// The palm of this peer's hand, for as long as a pass is placing items.
    pub palm: Option<Palm>,
    pub poses: PoseSchedule,
    /// Where in its pawn an `InteractionHandBody` has stopped the hand, and in which tick.
    pub stopped: Option<(Vec3, u64)>,
    /// The one that was last sent.
    pub route: Option<Route>,

    pub focus: Option<(TargetId, WeakGd<Node3D>)>,
    /// How the last search met the focus.
    pub contact: Option<Found>,
    pub focus_pace: Pace,
    /// When a grab or a use was last accepted.
    pub last_action: Option<f64>,
    /// What `held_target_changed` last reported.
    pub shown_held: Option<TargetId>,

    // The session knows options by their ids. These are the resources that go with them.
    pub chosen: Option<Chosen>,
    pub hold_option: Option<Gd<InteractionOption>>,
    pub use_option: Option<Gd<InteractionOption>>,
    pub granted: Option<Granted>,
    /// The distance and the angle of the use that the server last checked.
    pub bearing: (f32, f32),
    pub review_pace: Pace,

    /// The node is being turned after a camera.
    pub is_aiming: bool,
    /// How far ahead of the hand the camera's view last met something.
    pub aim_distance: Option<f32>,
    /// The node is being moved to another peer's poses.
    pub is_following: bool,
}

pub struct Hand {
    pub id: HandId,
    pub node: WeakGd<Node3D>,
    pub interactor: Rc<InteractorRecord>,
    pub probe: Probe,
    pub placer: PlacedNode,
    pub trail: RefCell<Trail>,
    state: RefCell<HandState>,
}

impl Hand {
    pub fn new(id: HandId, interactor: Rc<InteractorRecord>, node: Gd<Node3D>) -> Self {
        let (placer, (probe, trail, state)) = (PlacedNode::new(node), Default::default());
        Self { id, node: interactor.node, interactor, probe, placer, trail, state }
    }

    /// Runs `action` on the hand's state. It must not change the engine or call a script.
    #[inline]
    pub fn state<R>(&self, action: impl FnOnce(&mut HandState) -> R) -> R {
        action(&mut self.state.borrow_mut())
    }

    #[inline(always)]
    pub fn config(&self) -> HandConfig {
        self.interactor.config()
    }

    #[inline(always)]
    pub fn facts(&self) -> Option<HandFacts> {
        self.state.borrow().facts
    }

    pub fn focus(&self) -> Option<TargetId> {
        self.state.borrow().focus.map(|(id, _)| id)
    }

    pub fn controller(&self) -> Option<PeerId> {
        Some(self.facts()?.controller)
    }

    pub fn activity(&self) -> Activity {
        self.facts().map_or(Activity::Disabled, |facts| facts.activity)
    }

    pub fn shares_pawn_with(&self, other: &Self) -> bool {
        self.facts().map(|facts| facts.pawn) == other.facts().map(|facts| facts.pawn)
    }

    /// Whether the ground under the pawn moves by more in a tick than a search may be off.
    ///
    /// Colliders and nodes then agree only in a physics tick, once the game has moved the pawn.
    #[inline]
    pub fn is_on_fast_ground(&self) -> bool {
        self.state.borrow().ground.fast_until > clock::tick()
    }

    pub fn pawn_pose(&self) -> Option<Pose> {
        self.interactor.pawn_pose()
    }

    /// Where the hand and its base are. The base is read only if the hand has moved.
    ///
    /// None outside the tree, or with a transform that is flat or not finite.
    pub fn sample(&self) -> Option<HandSample> {
        let state = &mut *self.state.borrow_mut();
        let transform = self.interactor.transform();
        if state.sample.as_ref().map(|(known, _)| known) != transform.as_ref() {
            let read = || {
                Some(HandSample {
                    hand: transform?.to_core()?,
                    base: self.interactor.base_pose()?,
                    world_scale: self.config().world_scale,
                })
            };
            state.sample = transform.zip(read());
        }
        state.sample.map(|(_, sample)| sample)
    }

    /// None outside the tree, or with a transform that is flat or not finite.
    pub fn posture(&self) -> Option<Posture> {
        let pawn = self.pawn_pose()?;
        let pose = self.interactor.transform()?.to_core()?.relative_to(pawn);
        let in_pawn = |eyes: Gd<Node3D>| Some(pose_of(&eyes)?.relative_to(pawn));
        let eyes = self.interactor.eyes().map_or(Some(pose), in_pawn)?;
        Some(Posture {
            pawn,
            eyes: eyes.position,
            hand: self.state.borrow().motion.at(pose),
            route: None,
            pinch: self.state.borrow().motion.pinch,
        })
    }

    /// What a game moves the pawn in, and so what its peers agree on: its parent.
    pub fn pawn_frame(&self) -> Pose {
        let parent = self.interactor.pawn().and_then(|pawn| pawn.get_parent_node_3d());
        parent.and_then(|parent| pose_of(&parent)).unwrap_or_default()
    }

    /// Whether the server would find the hand and the eyes near enough to the pawn.
    pub fn is_in_range(&self, posture: Posture) -> bool {
        self.facts().is_some_and(|facts| posture.span() <= facts.limits.max_origin_distance)
    }

    /// Where the player stands. A pawn with no body, such as a play area, says little about that.
    ///
    /// A client is believed only within the tolerance, or it could claim to be behind a door.
    pub fn footing(&self, posture: Posture) -> Option<Vec3> {
        let has_body = body_centre(&self.interactor.pawn()?).is_some();
        let stand = |pawn: Pose| if has_body { pawn.position } else { pawn * posture.eyes };
        let tolerance = settings::current().distance_tolerance;
        Some(stand(self.pawn_pose()?).move_towards(stand(posture.pawn), tolerance))
    }
}
