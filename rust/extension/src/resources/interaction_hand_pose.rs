use interaction_core::hand::Fingers;

use crate::engine::setters::{Between, Properties, class};
use crate::prelude::*;

const CURL: Between = Between(0.0, 1.0);
const SPREAD: Between = Between(-1.0, 1.0);

class! {
    /// How a hand's fingers are bent. It names no bone, so one pose fits any rig, and either hand.
    ///
    /// Give one to [member GripPoint.hand_pose]. It is not replicated: give every peer the same one.
    #[derive(GodotClass)]
    #[class(init, tool, base = Resource)]
    pub struct InteractionHandPose: Base<Resource> {
        /// How far the thumb is bent, from 0 for straight to 1 as in a fist.
        #[export_group(name = "Curl")]
        #[export(range = (0.0, 1.0, 0.01))]
        thumb_curl: f64 => set_thumb_curl(CURL) then Self::announce,
        /// How far the index finger is bent, from 0 for straight to 1 as in a fist.
        #[export(range = (0.0, 1.0, 0.01))]
        index_curl: f64 => set_index_curl(CURL) then Self::announce,
        /// How far the middle finger is bent, from 0 for straight to 1 as in a fist.
        #[export(range = (0.0, 1.0, 0.01))]
        middle_curl: f64 => set_middle_curl(CURL) then Self::announce,
        /// How far the ring finger is bent, from 0 for straight to 1 as in a fist.
        #[export(range = (0.0, 1.0, 0.01))]
        ring_curl: f64 => set_ring_curl(CURL) then Self::announce,
        /// How far the little finger is bent, from 0 for straight to 1 as in a fist.
        #[export(range = (0.0, 1.0, 0.01))]
        little_curl: f64 => set_little_curl(CURL) then Self::announce,
        /// Where the thumb is, from -1 for opposite the fingers to 1 for out to the side.
        #[export_group(name = "Spread")]
        #[export(range = (-1.0, 1.0, 0.01))]
        thumb_spread: f64 => set_thumb_spread(SPREAD) then Self::announce,
        /// How far the index finger leans toward the thumb, from -1 to 1.
        #[export(range = (-1.0, 1.0, 0.01))]
        index_spread: f64 => set_index_spread(SPREAD) then Self::announce,
        /// How far the middle finger leans toward the thumb, from -1 to 1.
        #[export(range = (-1.0, 1.0, 0.01))]
        middle_spread: f64 => set_middle_spread(SPREAD) then Self::announce,
        /// How far the ring finger leans toward the thumb, from -1 to 1.
        #[export(range = (-1.0, 1.0, 0.01))]
        ring_spread: f64 => set_ring_spread(SPREAD) then Self::announce,
        /// How far the little finger leans toward the thumb, from -1 to 1.
        #[export(range = (-1.0, 1.0, 0.01))]
        little_spread: f64 => set_little_spread(SPREAD) then Self::announce,
    }
}

impl Properties for InteractionHandPose {
    fn label(&self) -> String {
        format!("InteractionHandPose \"{}\"", self.base().get_path())
    }
}

impl InteractionHandPose {
    pub fn of(fingers: Fingers) -> Gd<Self> {
        let mut pose = Self::new_gd();
        {
            let own = &mut *pose.bind_mut();
            [own.thumb_curl, own.index_curl, own.middle_curl, own.ring_curl, own.little_curl] =
                fingers.curls.map(f64::from);
            [
                own.thumb_spread,
                own.index_spread,
                own.middle_spread,
                own.ring_spread,
                own.little_spread,
            ] = fingers.spreads.map(f64::from);
        }
        pose
    }

    pub fn fingers(&self) -> Fingers {
        let curls =
            [self.thumb_curl, self.index_curl, self.middle_curl, self.ring_curl, self.little_curl];
        let spreads = [
            self.thumb_spread,
            self.index_spread,
            self.middle_spread,
            self.ring_spread,
            self.little_spread,
        ];
        Fingers {
            curls: curls.map(|curl| curl as f32),
            spreads: spreads.map(|spread| spread as f32),
        }
    }

    fn announce(&mut self) {
        self.base_mut().emit_changed();
    }
}
