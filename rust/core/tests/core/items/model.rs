//! What an item needs of an engine: a body in an empty room with no gravity, hands and surfaces.

use interaction_core::glam::{Affine3, Mat3, Quat, Vec3};
use interaction_core::hand::{HandConfig, Palm};
use interaction_core::item::{
    Anchor, AxisLocks, Effect, Effects, FreeFall, Freedom, GripPointSample, GroundName, Item,
    Jointing, Mover, Overlap, Step, Support, World, mounting, update,
};
use interaction_core::math::{BodyState, Bounds, Frame, Pose, Velocity, pose_of, scaled};
use interaction_core::moment::Moment;
use interaction_core::net::protocol::{ReleaseReason, Streamed};
use interaction_core::profile::Profile;
use interaction_core::scene::{HandId, NodeId, TargetId};
use interaction_core::search::GripPointRule;
use interaction_core::search::Symmetry;
use interaction_core::session::Session;

use crate::matches::rig::TICK;

pub const SURFACES: [&str; 2] = ["Wall", "Cart"];
const GROUND: usize = 1;
pub const SCRIPT: NodeId = NodeId(10);
pub const MECHANISM: NodeId = NodeId(11);
/// Where the mechanism has whatever it drives.
const GUIDED: Pose = Pose::at(Vec3::NEG_Z);
const PARENT: Pose = Pose::new(Vec3::X, Quat::from_xyzw(0.0, 0.6, 0.0, 0.8));
const GRIP_POINTS: [(NodeId, Vec3); 2] = [(NodeId(20), Vec3::ZERO), (NodeId(21), Vec3::Z)];
/// Enough to stop any throw within a second.
const DAMPING: f32 = 12.0;

pub fn anchor(surface: usize) -> Anchor {
    let node = NodeId(surface as i64);
    Anchor { surface: node, node, bone: None }
}

/// One peer's scene, without its items.
#[derive(Clone)]
pub struct Level {
    /// Every pawn is at the origin. A pose counts only for a hand that this peer controls.
    pub hands: Vec<(HandId, Pose)>,
    /// None once freed.
    pub surfaces: [Option<Pose>; 2],
    pub has_script: bool,
    /// Everything is on the cart.
    pub is_aboard: bool,
}

impl Level {
    pub fn new(hands: impl Iterator<Item = (HandId, Pose)>) -> Self {
        Self {
            hands: hands.collect(),
            surfaces: [Some(Pose::IDENTITY); 2],
            has_script: true,
            is_aboard: false,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    pub authored: Pose,
    pub pose: Pose,
    pub scale: f32,
    pub velocity: Velocity,
    pub frozen: bool,
    pub seized: bool,
    pub pulled: bool,
}

impl Body {
    fn is_simulated(&self) -> bool {
        !self.seized && !self.frozen
    }

    fn seize(&mut self) {
        (self.seized, self.velocity) = (true, Velocity::ZERO);
    }

    fn simulate(&mut self) {
        if !self.is_simulated() || self.velocity == Velocity::ZERO {
            return;
        }
        let (Velocity { linear, angular }, seconds) = (self.velocity, TICK as f32);
        // A pull's spin dwindles until its axis cannot be normalized.
        let turn = if angular.length() > 1e-9 { angular * seconds } else { Vec3::ZERO };
        let rotation = (Quat::from_scaled_axis(turn) * self.pose.rotation).normalize();
        self.pose = Pose::new(self.pose.position + linear * seconds, rotation);
        let kept =
            if (linear.length() + angular.length()) < 1e-2 { 0.0 } else { 1.0 - DAMPING * seconds };
        if !self.pulled {
            self.velocity = Velocity { linear: linear * kept, angular: angular * kept };
        }
    }
}

/// An item with its body.
#[derive(Debug)]
pub struct Prop {
    pub id: TargetId,
    pub item: Item,
    pub profile: Profile,
    pub body: Body,
    /// The effects of the latest call, with those of its sequels.
    pub applied: Vec<Effect>,
}

impl Prop {
    pub fn new(id: TargetId, profile: Profile, pose: Pose) -> Self {
        let body = Body { authored: pose, pose, scale: 1.0, ..Body::default() };
        Self { id, item: Item::default(), profile, body, applied: Vec::new() }
    }

    /// Runs one step, and applies its effects.
    pub fn run<T>(
        &mut self,
        session: &mut Session,
        level: &Level,
        call: impl FnOnce(&mut Step) -> T,
    ) -> T {
        self.applied.clear();
        self.step(session, level, call)
    }

    fn step<T>(
        &mut self,
        session: &mut Session,
        level: &Level,
        call: impl FnOnce(&mut Step) -> T,
    ) -> T {
        let mut effects = Effects::new();
        let result = call(&mut Step {
            item: &mut self.item,
            id: self.id,
            profile: &self.profile,
            session,
            world: &View { body: &self.body, level, session },
            moment: Moment::tick(session.now()),
            effects: &mut effects,
        });
        effects.into_iter().for_each(|effect| self.apply(session, level, effect));
        result
    }

    fn apply(&mut self, session: &mut Session, level: &Level, effect: Effect) {
        self.applied.push(effect);
        let body = &mut self.body;
        match effect {
            Effect::Seize => body.seize(),
            Effect::LetGo => body.seized = false,
            Effect::SetFrozen(frozen) => {
                body.seize();
                body.frozen = frozen;
            }
            Effect::Place(pose) => body.pose = pose,
            Effect::Show { pose, .. } => {
                body.seize();
                body.pose = pose;
            }
            Effect::ShowStreamed(streamed) => {
                body.seize();
                body.pose = match streamed {
                    Streamed::Pose(pose) => pose,
                    Streamed::LocalPose(local) => PARENT * local,
                    Streamed::Aboard(_, pose) => level.surfaces[GROUND].unwrap_or_default() * pose,
                    Streamed::Number(_) | Streamed::Tilt(_) => body.pose,
                };
            }
            Effect::SetTransform(local) => body.pose = PARENT * pose_of(local).expect("a pose"),
            Effect::Teleport { by, velocity: linear } => {
                (body.pose, body.velocity) = (by * body.pose, Velocity { linear, ..Velocity::ZERO })
            }
            Effect::SetVelocity(velocity) if body.is_simulated() || body.pulled => {
                body.velocity = velocity
            }
            Effect::Resize(scale) => body.scale = scale,
            // A pulled body is live, whatever its own `freeze`.
            Effect::SetPulled(pulled) => {
                (body.pulled, body.frozen) = (pulled, body.frozen && !pulled)
            }
            Effect::Rode => mounting::note_placed(&mut self.item, &View { body, level, session }),
            Effect::CancelGrips => session.cancel_grips_on(self.id, ReleaseReason::Cancelled),
            Effect::CancelGrip(hand) => session.cancel_grip(hand, ReleaseReason::Cancelled),
            Effect::HandOver(hand) => session.cancel_grip(hand, ReleaseReason::HandedOver),
            Effect::Replicate => session.set_item_record(self.id, self.item.record()),
            Effect::Stream(value, place) => _ = session.stream(self.id, value, place),
            Effect::Resend => session.resend(self.id),
            Effect::Then(sequel) => self.step(session, level, |step| update::resume(step, sequel)),
            _ => {}
        }
    }

    /// The rest of a tick, once [`update::check`] has run.
    pub fn follow(&mut self, session: &mut Session, level: &Level) {
        self.body.simulate();
        if self.item.mover() == Mover::Mechanism {
            self.run(session, level, |step| step.show(GUIDED));
        }
        self.run(session, level, update::follow);
    }

    /// What holds on every peer, after every call.
    pub fn check_body(&self) {
        let (mover, body) = (self.item.mover(), self.body);
        assert!(self.item.record().is_well_formed() && body.pose.is_valid(), "{self:#?}");
        assert_eq!(body.seized, !matches!(mover, Mover::Engine | Mover::Pull), "{self:#?}");
        assert_eq!(body.pulled, mover == Mover::Pull, "{self:#?}");
        assert_eq!(body.scale, self.item.scale(), "{self:#?}");
    }
}

struct View<'a> {
    body: &'a Body,
    level: &'a Level,
    session: &'a Session,
}

impl World for View<'_> {
    fn is_in_tree(&self) -> bool {
        true
    }

    fn is_running(&self) -> bool {
        true
    }

    fn is_placed(&self) -> bool {
        true
    }

    fn is_rigid(&self) -> bool {
        true
    }

    fn jointing(&self) -> Jointing {
        Jointing::None
    }

    fn axis_locks(&self) -> Option<AxisLocks> {
        None
    }

    fn is_frozen(&self) -> bool {
        self.body.frozen
    }

    fn began_frozen(&self) -> bool {
        false
    }

    fn pose(&self) -> Option<Pose> {
        Some(self.body.pose)
    }

    fn frames(&self) -> Option<[Affine3; 2]> {
        let local = scaled(self.body.pose.relative_to(PARENT), Vec3::splat(self.body.scale));
        Some([local, scaled(PARENT, Vec3::ONE)])
    }

    fn authored_pose(&self) -> Option<Pose> {
        Some(self.body.authored)
    }

    fn authored_transform(&self) -> Affine3 {
        scaled(self.body.authored.relative_to(PARENT), Vec3::ONE)
    }

    fn authored_scale(&self) -> f32 {
        1.0
    }

    fn centre_of_mass(&self) -> Option<Vec3> {
        Some(Vec3::ZERO)
    }

    fn grip_points(&self) -> Vec<GripPointSample> {
        let sample = |(node, offset)| {
            let pose = self.body.pose * Pose::at(offset);
            let rule = GripPointRule {
                anchor: pose,
                radius: 2.0,
                first_hand: true,
                second_hand: true,
                ..GripPointRule::default()
            };
            let shaft = GripPointRule {
                shaft_length: 0.6,
                slides: true,
                symmetry: Symmetry::Axis,
                mirrors: true,
                ..rule
            };
            GripPointSample {
                node,
                rule: Some(if node == GRIP_POINTS[0].0 { rule } else { shaft }),
                drives: None,
            }
        };
        GRIP_POINTS.map(sample).into()
    }

    fn has_anchor(&self, _: NodeId) -> bool {
        true
    }

    fn lag_of_whole(&self, _: HandId) -> Option<Pose> {
        None
    }

    fn is_tool(&self) -> bool {
        false
    }

    fn bounds(&self) -> Bounds {
        Bounds { centre: Vec3::ZERO, half: Vec3::splat(0.2) }
    }

    fn mass(&self) -> f32 {
        1.0
    }

    fn find_ground(&self, _: Support) -> Option<NodeId> {
        self.level.is_aboard.then(|| anchor(GROUND).node)
    }

    fn frame_of(&self, _: NodeId) -> Option<Frame> {
        Some(Frame { pose: self.level.surfaces[GROUND]?, velocity: Velocity::ZERO })
    }

    fn name_ground(&self, ground: NodeId) -> Option<String> {
        self.path_of(ground)
    }

    fn learn_ground(&self, name: &GroundName) -> Option<NodeId> {
        Some(self.find_anchor(&name.path, "")?.node)
    }

    fn is_limp(&self) -> bool {
        false
    }

    fn bone_pose(&self, _: usize) -> Option<Pose> {
        None
    }

    fn bone_state(&self, _: usize) -> Option<BodyState> {
        None
    }

    fn bone_nearest(&self, _: Vec3) -> Option<usize> {
        None
    }

    fn bone_obstruction(&self, _: usize, _: Pose, _: Vec3) -> Option<(Vec3, Vec3)> {
        None
    }

    fn overlaps(&self, _: Pose) -> Vec<Overlap> {
        Vec::new()
    }

    fn freedom(&self) -> Freedom {
        Freedom::Free
    }

    fn to_streamed(&self, pose: Pose, _: Option<HandId>) -> Option<Streamed> {
        Some(Streamed::Pose(pose))
    }

    fn resolve(&self, streamed: Streamed) -> Option<Pose> {
        match streamed {
            Streamed::Pose(pose) => Some(pose),
            Streamed::Aboard(_, pose) => Some(self.level.surfaces[GROUND]? * pose),
            _ => None,
        }
    }

    fn step_seconds(&self) -> f64 {
        TICK
    }

    fn time_scale(&self) -> f64 {
        1.0
    }

    fn body_state(&self) -> Option<BodyState> {
        let Body { pose, velocity, .. } = *self.body;
        let inverse_inertia = Mat3::IDENTITY * 50.0;
        Some(BodyState {
            has_custom_integrator: false,
            pose,
            centre: Vec3::ZERO,
            velocity,
            mass: 1.0,
            inverse_inertia,
            gravity: Vec3::ZERO,
        })
    }

    fn guard(&self, _: &BodyState, velocity: Vec3, _: f32) -> Vec3 {
        velocity
    }

    fn free_fall(&self) -> Option<FreeFall> {
        let state = self.body_state().map(|state| (state, Vec3::ZERO));
        Some(FreeFall { gravity: Vec3::ZERO, damping: DAMPING, state })
    }

    fn obstruction(&self, _: Pose, _: Vec3) -> Option<(Vec3, Vec3)> {
        None
    }

    fn hand_config(&self, _: HandId) -> Option<HandConfig> {
        Some(HandConfig::default())
    }

    fn palm(&self, hand: HandId, moment: Moment) -> Option<Palm> {
        let &(_, own) = self.level.hands.iter().find(|&&(id, _)| id == hand)?;
        let pose = if self.session.is_local(hand) {
            own
        } else {
            self.session.remote_pose(hand, moment.time)?.pose
        };
        Some(Palm { pose, adjustment: Default::default(), teleports: 0 })
    }

    fn steady_palm(&self, hand: HandId, moment: Moment) -> Option<Palm> {
        self.palm(hand, moment)
    }

    fn pawn_pose(&self, _: HandId) -> Option<Pose> {
        Some(Pose::IDENTITY)
    }

    fn path_of(&self, node: NodeId) -> Option<String> {
        SURFACES.get(node.0 as usize).filter(|_| self.has_node(node)).map(|&path| path.into())
    }

    fn has_node(&self, node: NodeId) -> bool {
        match node {
            SCRIPT => self.level.has_script,
            MECHANISM => true,
            _ => self.level.surfaces[node.0 as usize].is_some(),
        }
    }

    fn find_anchor(&self, surface: &str, _: &str) -> Option<Anchor> {
        SURFACES
            .iter()
            .position(|&path| path == surface)
            .map(anchor)
            .filter(|found| self.has_node(found.node))
    }

    fn anchor_transform(&self, anchor: Anchor) -> Option<Affine3> {
        Some(scaled(self.level.surfaces[anchor.node.0 as usize]?, Vec3::ONE))
    }

    fn as_drawn(&self, _: NodeId, pose: Pose) -> Pose {
        pose
    }
}
