//! How hard a pawn pushes what it walks into.

use glam::Vec3;

/// A surface that faces up or down more than this is stood on or under, and not pushed.
const STEEPEST: f32 = 0.8;
/// No push is faster than this, wherever a client says that its pawn is going.
const FASTEST: f32 = 8.0;
/// A body that a pawn reaches into is pushed out at this many m/s for each metre.
const EXPULSION: f32 = 8.0;
const FASTEST_EXPULSION: f32 = 0.7;
/// The time over which a pawn's velocity is smoothed. The server's copy moves in jumps.
const SMOOTHING: f32 = 0.08;
/// A pawn that is slower than this stands still, and one that is faster than that has been put there.
const WALKING: [f32; 2] = [0.02, 30.0];
/// The speed that a slow push builds up to while the body does not give way.
const FIRMEST: f32 = 2.0;
/// How much of that is lost in a second without a touch.
const EASING: f32 = 4.0;

/// Which way a pawn pushes a surface that faces along `normal`.
pub fn direction(normal: Vec3) -> Option<Vec3> {
    (-normal).with_y(0.0).try_normalize().filter(|_| normal.y.abs() < STEEPEST)
}

/// The impulse of one tick on a body that is `lacking` so much of the pawn's speed.
pub fn impulse(lacking: f32, mass: f32, force: f32, seconds: f32) -> f32 {
    (lacking * mass).min(force * seconds).max(0.0)
}

/// What a pawn has lost of its speed, since it began to press against a body.
///
/// `move_and_slide()` stops a pawn at each touch. One that accelerates then has only a tick's worth of
/// speed, which friction takes from the body at once.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pressure(f32);

impl Pressure {
    /// How fast to push a body that the pawn meets at `speed`.
    pub fn build(&mut self, speed: f32) -> f32 {
        self.0 = (self.0 + speed).min(FIRMEST);
        speed.max(self.0)
    }

    /// Call in a tick with no touch. Its length is asked for only while there is pressure left.
    pub fn ease(&mut self, seconds: impl FnOnce() -> f32) {
        if self.0 > 0.0 {
            self.0 = (self.0 - EASING * seconds()).max(0.0);
        }
    }
}

/// How the server's copy of a client's pawn moves over its ground.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gait {
    place: Option<Vec3>,
    velocity: Vec3,
}

impl Gait {
    /// Says whether the pawn is moving.
    pub fn note(&mut self, place: Vec3, seconds: f32) -> bool {
        let velocity =
            self.place.replace(place).map_or(Vec3::INFINITY, |before| (place - before) / seconds);
        let walked = if velocity.length() < WALKING[1] { velocity } else { Vec3::ZERO };
        self.velocity = self.velocity.lerp(walked, seconds / (seconds + SMOOTHING));
        self.velocity.length().max(velocity.length()) > WALKING[0]
    }

    /// How fast to push a body that the pawn reaches `depth` into.
    pub fn speed_into(&self, direction: Vec3, depth: f32) -> f32 {
        (self.velocity.dot(direction).max(0.0) + (depth * EXPULSION).min(FASTEST_EXPULSION))
            .min(FASTEST)
    }
}
