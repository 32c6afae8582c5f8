//! What a hand can do to the item that it holds without asking: it travels with the hand's pose.

use glam::Quat;
use interaction_core::math::Adjustment;

use super::node::InteractorNode;
use crate::engine::report;
use crate::engine::setters::{ANY_NUMBER, Between, FiniteVector, check};
use crate::prelude::*;
use crate::requests::adjust;

impl InteractorNode {
    fn adjust(this: &Gd<Self>, change: impl FnOnce(Adjustment, Pose) -> Adjustment) {
        Self::with_hand(this, |hub, hand| adjust(hub, hand, change));
    }
}

#[godot_api(secondary)]
impl InteractorNode {
    /// Call this where the hand is controlled when the pawn jumps or snap-turns. The grip is kept,
    /// a physics item comes along, and the jump does not count toward a throw.
    #[func(gd_self)]
    fn notify_teleported(this: Gd<Self>) {
        Self::with_hand(&this, |_, hand| {
            hand.state(|state| {
                state.motion.note_teleport();
                // The pawn may be on other ground now.
                (state.ground.looked, state.ground.next_look) = (None, 0);
            })
        });
    }

    /// Moves what this hand alone holds [param distance] metres away along the palm's -Z, between
    /// 0.3 m and [member trace_distance]. On a handle it moves the point that the handle follows.
    /// Works where the hand is controlled.
    #[func(gd_self)]
    fn push_held(this: Gd<Self>, distance: f64) {
        if check(this.upcast_ref(), "the distance of push_held()", ANY_NUMBER, distance) {
            let push = Vec3::NEG_Z * distance as f32;
            Self::adjust(&this, |held, _| Adjustment { shift: held.shift + push, ..held });
        }
    }

    /// As [method push_held], by [param offset] in world space. An item goes at most 1 m sideways.
    /// Works where the hand is controlled.
    #[func(gd_self)]
    fn move_held(this: Gd<Self>, offset: Vector3) {
        if check(this.upcast_ref(), "the offset of move_held()", FiniteVector, offset) {
            Self::adjust(&this, |held, palm| Adjustment {
                shift: held.shift + palm.rotation.conjugate() * offset.to_core(),
                ..held
            });
        }
    }

    /// Turns what this hand alone holds about its origin, by [param angle] radians around
    /// [param axis] in world space. A rotary handle follows a turn around its own axis. Works where
    /// the hand is controlled.
    #[func(gd_self)]
    fn turn_held(this: Gd<Self>, axis: Vector3, angle: f64) {
        let Some(direction) = axis.to_core().try_normalize().filter(|axis| axis.is_normalized())
        else {
            let label = report::label(this.upcast_ref());
            return report::refused(label, "the axis of turn_held()", "finite and not zero", axis);
        };
        if check(this.upcast_ref(), "the angle of turn_held()", ANY_NUMBER, angle) {
            Self::adjust(&this, |held, palm| {
                let local_axis = (palm.rotation.conjugate() * direction).normalize();
                let turn = Quat::from_axis_angle(local_axis, angle as f32);
                Adjustment { turn: (turn * held.turn).normalize(), ..held }
            });
        }
    }

    /// Scales what this hand alone holds, if [member ManipulationProfile.allow_scaling] is on.
    /// Works where the hand is controlled.
    #[func(gd_self)]
    fn scale_held(this: Gd<Self>, factor: f64) {
        if check(this.upcast_ref(), "the factor of scale_held()", Between(0.001, 1000.0), factor) {
            Self::adjust(&this, |held, _| Adjustment { zoom: held.zoom * factor as f32, ..held });
        }
    }
}
