use godot::classes::notify::Node3DNotification;
use godot::classes::{Engine, ISkeletonModifier3D, Skeleton3D, SkeletonModifier3D};
use interaction_core::search::Side;

use super::grip_point::GripPoint;
use super::interactor::InteractorNode;
use crate::engine::setters::{NOT_NEGATIVE, Properties, class};
use crate::engine::{argument, report};
use crate::posing::{self, Bones, Nodes, RigProblem, ShownHand};
use crate::prelude::*;
use crate::resources::InteractionHandPose;
use crate::world::ancestors;

/// After the hub has placed the held items.
const PRIORITY: i32 = 1001;

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("It must be a child of a Skeleton3D.")]
    NoSkeleton,
    #[error("It has no hand to show. Put the skeleton under an InteractorNode, or set interactor.")]
    NoHand,
    #[error(
        "Its hand_model must be the skeleton or a node above that, and must not have the InteractorNode under it."
    )]
    WrongModel,
    #[error(transparent)]
    Rig(#[from] RigProblem),
}

#[derive(Default)]
pub enum State {
    /// It is set up in its next frame, when the game has had its chance to build the rig.
    #[default]
    New,
    Showing(Box<ShownHand>),
    /// It has said why, and waits for a change.
    Broken,
}

class! {
    /// Puts a rigged hand on what an [InteractorNode] holds, and bends its fingers.
    ///
    /// Add it to a [Skeleton3D] with the bone names of [SkeletonProfileHumanoid]: a hand alone or a
    /// whole body, of any proportions and bone axes. It moves only the hand's bone and the fingers. Of
    /// two hands it takes the one that [member InteractorNode.hand] names.
    ///
    /// An empty hand has the fingers of [method InteractorNode.get_finger_pose]. One that holds
    /// something has the [member GripPoint.hand_pose]. With none, the palm lies on the item's collision
    /// shapes and the fingers close until they touch those.
    ///
    /// It runs on every peer, and sends nothing. Its properties are not replicated. With the
    /// skeleton's [member Skeleton3D.modifier_callback_mode_process] on Manual, it advances the
    /// skeleton only when the pose changes. A script that extends this class may override any callback
    /// but [method SkeletonModifier3D._process_modification_with_delta].
    #[derive(GodotClass)]
    #[class(init, tool, base = SkeletonModifier3D)]
    pub struct InteractionHandModifier: Base<SkeletonModifier3D> {
        /// The hand to show. With none, the nearest one above. Set it on every peer.
        #[export]
        #[var(get, set)]
        interactor: PhantomVar<Option<Gd<InteractorNode>>>,

        /// For a model of a hand alone: its root, which may be the skeleton. That node is then put on the
        /// palm, with whatever is attached to it. Its scale becomes [member XROrigin3D.world_scale], and
        /// stays mirrored if it is. It is hidden while the hand is empty and not tracked. Leave this
        /// empty for a whole body. Set it on every peer.
        #[export]
        #[var(get, set)]
        hand_model: PhantomVar<Option<Gd<Node3D>>>,

        /// How thick a fingertip is, from its bone to its skin, in the skeleton's units. The rest of the
        /// hand is in proportion. At 0 it is an eighth of the distance from the index finger's knuckle to
        /// the little finger's. Set it on every peer.
        #[export(range = (0.0, 0.03, 0.0001, or_greater, suffix = "m"))]
        fingertip_radius: f64 => set_fingertip_radius(NOT_NEGATIVE) then Self::start_over,

        chosen_hand: Option<WeakGd<InteractorNode>>,
        chosen_model: Option<WeakGd<Node3D>>,
        state: State,
    }

    impl InteractionHandModifier {
        #[func]
        fn get_interactor(&self) -> Option<Gd<InteractorNode>> {
            self.chosen_hand?.get()
        }

        #[func]
        fn set_interactor(&mut self, hand: Option<Gd<InteractorNode>>) {
            self.chosen_hand = hand.as_ref().map(WeakGd::new);
            self.start_over();
        }

        #[func]
        fn get_hand_model(&self) -> Option<Gd<Node3D>> {
            self.chosen_model?.get()
        }

        #[func]
        fn set_hand_model(&mut self, model: Option<Gd<Node3D>>) {
            self.chosen_model = model.as_ref().map(WeakGd::new);
            self.start_over();
        }
    }
}

#[godot_api]
impl ISkeletonModifier3D for InteractionHandModifier {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::INTERNAL_PROCESS => self.draw_frame(),
            Node3DNotification::ENTER_TREE => self.enter_tree_now(),
            _ => {}
        }
    }

    fn process_modification_with_delta(&mut self, _delta: f64) {
        if let State::Showing(shown) = &self.state
            && !shown.pose_bones()
        {
            self.state = State::New;
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        // A hand's own scene has no InteractorNode, and Godot itself warns of a missing skeleton.
        let problem = self.skeleton().and_then(|skeleton| {
            let wrong_model = || self.check_model(&skeleton).err();
            self.read_bones(&skeleton).err().map(Problem::from).or_else(wrong_model)
        });
        problem.iter().map(|problem| GString::from(&problem.to_string())).collect()
    }
}

impl Properties for InteractionHandModifier {
    fn label(&self) -> String {
        report::label(&self.base())
    }
}

#[godot_api(secondary)]
impl InteractionHandModifier {
    /// Where each of the skeleton's bones would be, in world space, with the hand on the [GripPoint]
    /// [param point]. The rig is mirrored if that makes it a [param left] hand, or a right one. Empty if the
    /// point has no anchor. Works on every peer, and in the editor.
    #[func]
    fn preview_grip(&self, point: Variant, left: bool) -> Array<Transform3D> {
        let found = self.prepare("preview_grip", &point);
        found
            .and_then(|(bones, skeleton, point)| {
                posing::preview_grip(&bones, &skeleton, &point, left)
            })
            .unwrap_or_default()
    }

    /// Fits the hand to the collision shapes at the [GripPoint] [param point], and changes nothing.
    /// [code]hand_pose[/code] is the [InteractionHandPose], and [code]anchor[/code] the [Transform3D] in
    /// world space where the point must be for it. Empty with no shape in reach. Works on every peer, and
    /// in the editor.
    #[func]
    fn fit_grip(&self, point: Variant) -> VarDictionary {
        let found = self.prepare("fit_grip", &point);
        let fitted = found.and_then(|(bones, _, point)| posing::fit_grip(&bones, &point));
        fitted.map_or_else(VarDictionary::new, |(fingers, anchor)| {
            vdict! { "hand_pose" => &InteractionHandPose::of(fingers), "anchor" => anchor.to_engine() }
        })
    }
}

impl InteractionHandModifier {
    fn enter_tree_now(&mut self) {
        self.state = State::New;
        if Engine::singleton().is_editor_hint() {
            return;
        }
        let mut base = self.base_mut();
        base.set_process_internal(true);
        if base.get_process_priority() == 0 {
            base.set_process_priority(PRIORITY);
        }
    }

    fn start_over(&mut self) {
        self.state = State::New;
        self.base_mut().update_configuration_warnings();
    }

    fn draw_frame(&mut self) {
        let (is_active, delta) = {
            let base = self.base();
            (base.is_active(), base.get_process_delta_time() as f32)
        };
        if !is_active {
            return;
        }
        // Moving the model notifies this node, if its script has asked for that.
        let mut state = std::mem::take(&mut self.state);
        if matches!(state, State::New) {
            let made = self.set_up().inspect_err(|problem| report::error(&self.base(), problem));
            state = made.map_or(State::Broken, |shown| State::Showing(Box::new(shown)));
        }
        if let State::Showing(shown) = &mut state {
            let _released = self.base_mut();
            shown.update(delta);
        }
        self.state = state;
    }

    fn set_up(&self) -> Result<ShownHand, Problem> {
        let skeleton = self.skeleton().ok_or(Problem::NoSkeleton)?;
        let bones = self.read_bones(&skeleton)?;
        let hand: Gd<Node3D> = self.hand().ok_or(Problem::NoHand)?.upcast();
        let model = self.check_model(&skeleton)?;
        let nodes = Nodes {
            hand: WeakGd::new(&hand),
            skeleton: WeakGd::new(&skeleton),
            model: model.as_ref().map(WeakGd::new),
            model_rides: model.and_then(|it| it.get_parent_node_3d()) == Some(hand),
        };
        Ok(ShownHand::new(bones, nodes))
    }

    /// Not `get_skeleton()`, which knows of none outside the tree.
    fn skeleton(&self) -> Option<Gd<Skeleton3D>> {
        self.base().get_parent()?.as_a()
    }

    fn hand(&self) -> Option<Gd<InteractorNode>> {
        match self.chosen_hand {
            Some(chosen) => chosen.get(),
            None => ancestors(self.base().get_parent()?).find_map(|node| node.as_a()),
        }
    }

    fn read_bones(&self, skeleton: &Skeleton3D) -> Result<Bones, RigProblem> {
        let side = self.hand().map(|hand| Side::from_number(hand.bind().hand));
        Bones::read(skeleton, side == Some(Side::Left), self.fingertip_radius)
    }

    fn check_model(&self, skeleton: &Gd<Skeleton3D>) -> Result<Option<Gd<Node3D>>, Problem> {
        let Some(model) = self.get_hand_model() else { return Ok(None) };
        let carries = |node: Gd<Node>| ancestors(node).any(|above| above == model.up());
        let is_sound =
            carries(skeleton.up()) && !self.hand().is_some_and(|hand| carries(hand.upcast()));
        if is_sound { Ok(Some(model)) } else { Err(Problem::WrongModel) }
    }

    /// What a `method` about a grip point needs. Whatever is wrong is reported.
    fn prepare(
        &self,
        method: &str,
        point: &Variant,
    ) -> Option<(Bones, Gd<Skeleton3D>, Gd<GripPoint>)> {
        let node = argument::node(method, point);
        let Some(point) =
            node.and_then(|node| node.as_a::<GripPoint>()).filter(|it| it.is_inside_tree())
        else {
            report::error(
                &self.base(),
                format_args!("{method}() needs a GripPoint that is in the tree."),
            );
            return None;
        };
        let read = || {
            let skeleton = self.skeleton().ok_or(Problem::NoSkeleton)?;
            Ok((self.read_bones(&skeleton)?, skeleton, point))
        };
        read().inspect_err(|problem: &Problem| report::error(&self.base(), problem)).ok()
    }
}
