//! What a hand can do to the item that it holds without asking: it travels with the hand's pose.

use glam::{Quat, Vec3};
use godot::prelude::*;
use interaction_core::math::{Adjustment, Pose};

use super::InteractorNode;
use crate::engine::convert::ToCore;
use crate::engine::report;
use crate::engine::setters::{ANY_NUMBER, Between, Finite, Rule};

impl InteractorNode {
    fn adjust(this: &Gd<Self>, change: impl FnOnce(Adjustment, Pose) -> Adjustment) {
        Self::with_hand(this, |hub, hand| hub.adjust(hand, change));
    }

    fn accepts(this: &Gd<Self>, argument: &str, rule: Between, value: f64) -> bool {
        let accepted = rule.accepts(&value);
        if !accepted {
            report::refused(report::label(this.upcast_ref()), argument, rule, value);
        }
        accepted
    }
}

#[godot_api(secondary)]
impl InteractorNode {
    /// Call this where the hand is controlled when the pawn jumps or snap-turns. The grip is kept,
    /// a physics item comes along, and the jump does not count toward a throw.
    #[func(gd_self)]
    fn notify_teleported(this: Gd<Self>) {
        Self::with_hand(&this, |_, hand| hand.gesture.teleported());
    }

    /// Moves what this hand alone holds [param distance] metres away along the palm's -Z, between
    /// 0.3 m and [member trace_distance]. On a handle it moves the point that the handle follows.
    /// Works where the hand is controlled.
    #[func(gd_self)]
    fn push_held(this: Gd<Self>, distance: f64) {
        if Self::accepts(&this, "the distance of push_held()", ANY_NUMBER, distance) {
            Self::adjust(&this, |held, _| Adjustment {
                shift: held.shift + Vec3::NEG_Z * distance as f32,
                ..held
            });
        }
    }

    /// As [method push_held], by [param offset] in world space. An item goes at most 1 m sideways.
    /// Works where the hand is controlled.
    #[func(gd_self)]
    fn move_held(this: Gd<Self>, offset: Vector3) {
        if !Finite.accepts(&offset) {
            return report::refused(
                report::label(this.upcast_ref()),
                "the offset of move_held()",
                "finite",
                offset,
            );
        }
        Self::adjust(&this, |held, palm| Adjustment {
            shift: held.shift + palm.rotation.conjugate() * offset.to_core(),
            ..held
        });
    }

    /// Turns what this hand alone holds about its origin, by [param angle] radians around
    /// [param axis] in world space. A rotary handle follows a turn around its own axis. Works where
    /// the hand is controlled.
    #[func(gd_self)]
    fn turn_held(this: Gd<Self>, axis: Vector3, angle: f64) {
        let Some(direction) = axis.to_core().try_normalize().filter(|axis| axis.is_normalized())
        else {
            return report::refused(
                report::label(this.upcast_ref()),
                "the axis of turn_held()",
                "finite and not zero",
                axis,
            );
        };
        if Self::accepts(&this, "the angle of turn_held()", ANY_NUMBER, angle) {
            Self::adjust(&this, |held, palm| {
                let turn = Quat::from_axis_angle(
                    (palm.rotation.conjugate() * direction).normalize(),
                    angle as f32,
                );
                Adjustment { turn: (turn * held.turn).normalize(), ..held }
            });
        }
    }

    /// Scales what this hand alone holds, if [member ManipulationProfile.allow_scaling] is on.
    /// Works where the hand is controlled.
    #[func(gd_self)]
    fn scale_held(this: Gd<Self>, factor: f64) {
        if Self::accepts(&this, "the factor of scale_held()", Between(0.001, 1000.0), factor) {
            Self::adjust(&this, |held, _| Adjustment { zoom: held.zoom * factor as f32, ..held });
        }
    }
}
