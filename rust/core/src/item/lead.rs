//! How far a client shows an item ahead of its stream, and why.

use glam::Vec3;

/// Places are on the item's ground.
#[derive(Clone, Copy, Debug)]
pub enum Cause {
    /// `recent` is how far the hand has lately moved its goal.
    Hand {
        goal: Vec3,
        recent: Vec3,
    },
    /// The item slides on to `goal` at `speed`, and waits there for the stream.
    Push {
        goal: Vec3,
        direction: Vec3,
        speed: f32,
        most: f32,
        slowing: f32,
        until: f64,
    },
    Over,
}

#[derive(Clone, Copy, Debug)]
pub struct Lead {
    pub cause: Cause,
    /// The point of the item that is led, in its own axes. Of a ragdoll, in those of the `bone`.
    pub point: Vec3,
    pub bone: usize,
    /// How far that point is ahead of the stream.
    pub offset: Vec3,
}
