//! The stock way for a pawn to get to an approach point.

use godot::classes::PhysicsBody3D;
use interaction_core::usage::stride;

use super::pose_of;
use crate::prelude::*;

const ARRIVED: f32 = 0.01;
/// A pawn that is stopped this near has arrived too: a seat is solid, and a body is wide.
const ARRIVED_IF_BLOCKED: f32 = 0.1;
const MAX_SLIDES: usize = 3;

/// Moves `pawn` up to `length` toward `goal`, sliding along what it meets. True on arrival.
pub fn walk(mut pawn: Gd<Node3D>, goal: Pose, length: f32) -> bool {
    let Some(start) = pose_of(&pawn) else { return false };
    let (step, turn) = stride(start, goal, length);
    let mut blocked = false;
    match pawn.clone().try_cast::<PhysicsBody3D>() {
        Ok(mut body) => {
            let mut motion = step.to_engine();
            for _ in 0..MAX_SLIDES {
                let Some(collision) = body.move_and_collide(motion) else { break };
                let normal = collision.get_normal();
                blocked |= normal.y < 0.5;
                motion = collision.get_remainder() - normal * collision.get_remainder().dot(normal);
            }
        }
        Err(_) => pawn.global_translate(step.to_engine()),
    }
    pawn.global_rotate(Vector3::UP, turn);
    let left = pose_of(&pawn).map(|end| (goal.position - end.position).with_y(0.0).length());
    left.is_some_and(|left| left <= if blocked { ARRIVED_IF_BLOCKED } else { ARRIVED })
}
