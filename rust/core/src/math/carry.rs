//! Hands that each pull at one point of a body, with limited strength.
//!
//! The pulls are solved together, as impulses over one tick, so they are stable at any stiffness.
#![allow(missing_docs, reason = "hidden from the promised API")]

use glam::{Mat3, Quat, Vec3};
use smallvec::SmallVec;

use super::drive::{MAX_CLOSING_SPEED, closing_speed, turn_between};
use super::{BodyState, Bounds, Drive, Velocity};

/// Rounds of sharing the work out among the hands.
const ROUNDS: usize = 6;
/// A round that changes the velocity by less than this is the last.
const SOLVED: f32 = 1e-4;
/// Hands that are nearer than this to one point, or to one line, cannot turn a body about that.
const LEAST_LEVER: f32 = 0.1;
/// The share of its spin that a dangling body loses in a second.
const DANGLE_DAMPING: f32 = 8.0;
/// Half of the strength between what an end weighs and this multiple of that goes to raising it.
const END_MARGIN: f32 = 1.2;
/// Joints part if one bone is pulled much harder than this, in m/s².
const BONE_ACCELERATION: f32 = 60.0;
/// What a hand pulls with, for each kg of a ragdoll and each metre that it lags by.
const DRAG_STIFFNESS: f32 = 300.0;
/// The share of that lag which a hand means to close in a second.
const DRAG_RATE: f32 = 15.0;

/// One hand's wish for the point that it took.
#[derive(Clone, Copy, Debug)]
pub struct Tug {
    pub point: Vec3,
    pub goal: Vec3,
    /// The goal's own.
    pub velocity: Vec3,
}

/// What the hands' wrists do about the body's rotation.
#[derive(Clone, Copy, Debug)]
pub enum Wrist {
    Loose,
    Toward(Quat),
    /// As `Toward`, and no pull tips the body.
    Upright(Quat),
}

#[derive(Debug)]
pub struct Carried {
    /// What to give the body before physics adds gravity.
    pub velocity: Velocity,
    /// The share of each hand's strength that is in use.
    pub loads: SmallVec<[f32; 4]>,
}

/// The matrix that takes the cross product with `vector`.
fn crossing(vector: Vec3) -> Mat3 {
    Mat3::from_cols(vector.cross(Vec3::X), vector.cross(Vec3::Y), vector.cross(Vec3::Z))
}

/// The matrix that keeps what lies along a unit `axis`.
fn along(axis: Vec3) -> Mat3 {
    Mat3::from_cols(axis * axis.x, axis * axis.y, axis * axis.z)
}

/// An inverse that also exists where an axis is locked.
fn inverted(matrix: Mat3) -> Mat3 {
    let size = (matrix.x_axis.x + matrix.y_axis.y + matrix.z_axis.z).max(1e-9);
    (matrix / size + Mat3::IDENTITY * 1e-4).inverse() / size
}

/// At most `most`, of which bearing `weight` comes first.
fn bearing_first(impulse: Vec3, weight: Vec3, most: f32) -> Vec3 {
    if impulse.length() <= most {
        return impulse;
    }
    let direction = (impulse - weight).normalize_or_zero();
    let uphill = direction.dot(weight);
    let spare = uphill * uphill + most * most - weight.length_squared();
    weight + direction * (spare.max(0.0).sqrt() - uphill)
}

/// One hand while the pulls are solved.
struct Hand {
    lever: Vec3,
    goal: Vec3,
    wanted: Vec3,
    /// The impulse for each m/s of the point.
    mass: Mat3,
    impulse: Vec3,
}

/// Replaces the hands' wishes with the nearest that a rigid body can meet. Without this, hands
/// that disagree would spend all their strength on a tug of war.
fn agree(hands: &mut [Hand], turns: Mat3) {
    let mean = |of: fn(&Hand) -> Vec3| hands.iter().map(of).sum::<Vec3>() / hands.len() as f32;
    let (middle, linear) = (mean(|hand| hand.lever), mean(|hand| hand.wanted));
    let arms = || hands.iter().map(|hand| (crossing(hand.lever - middle), hand.wanted - linear));
    let spread: Mat3 = arms().map(|(arm, _)| arm.transpose() * arm).sum();
    let moment: Vec3 = arms().map(|(arm, own)| arm * own).sum();
    // Goals that are farther apart than their points would ask for more of a turn than is needed.
    let aim = mean(|hand| hand.goal);
    let reach = |of: &dyn Fn(&Hand) -> f32| hands.iter().map(of).sum::<f32>().max(1e-6);
    let fit = reach(&|hand| hand.lever.distance(middle)) / reach(&|hand| hand.goal.distance(aim));
    let angular = inverted(turns * spread * turns) * (turns * moment) * fit.min(1.0);
    hands.iter_mut().for_each(|hand| hand.wanted = linear + angular.cross(hand.lever - middle));
}

/// The axes about which the pulls leave the rotation to the wrists.
fn wrist_axes(hands: &[Hand], wrist: Wrist) -> Mat3 {
    let arms = || hands.iter().map(|hand| hand.lever - hands[0].lever);
    let line = arms().max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
    match wrist {
        Wrist::Loose => Mat3::ZERO,
        _ if line.length() < LEAST_LEVER => Mat3::IDENTITY,
        Wrist::Upright(_) => Mat3::IDENTITY - along(Vec3::Y),
        _ if arms().all(|arm| arm.reject_from(line).length() < LEAST_LEVER) => {
            along(line.normalize())
        }
        _ => Mat3::ZERO,
    }
}

impl Drive {
    /// The share of a body's weight with which hands raise their end of it, while the far end of its
    /// `bounds` stays on the floor. Zero if they are too weak for that.
    pub fn share_of_an_end(&self, body: &BodyState, bounds: Bounds, tugs: &[Tug]) -> f32 {
        let middle = tugs.iter().map(|tug| tug.point).sum::<Vec3>() / tugs.len().max(1) as f32;
        let arm = (middle - body.pose * body.centre)
            .reject_from_normalized(body.gravity.normalize_or_zero());
        let back = body.pose.rotation.conjugate() * -arm.normalize_or_zero();
        let far = (bounds.centre - body.centre).dot(back) + bounds.half.dot(back.abs());
        let needed = far.max(1e-3) / (far.max(1e-3) + arm.length());
        let most = self.with_hands(tugs.len()).maximum_force / (body.mass * body.gravity.length());
        if needed < most { needed.midpoint(most.min(needed * END_MARGIN)).min(1.0) } else { 0.0 }
    }

    /// One tick of pulling. The hands `bear` this share of the weight, and the floor or a joint the rest.
    pub fn carry(
        &self,
        body: &BodyState,
        tugs: &[Tug],
        wrist: Wrist,
        bear: f32,
        seconds: f32,
    ) -> Carried {
        let (count, centre) = (tugs.len().max(1) as f32, body.pose * body.centre);
        let (most, team) = (self.maximum_force * seconds, self.with_hands(tugs.len()));
        let fall = body.gravity * seconds * bear;
        let braking = (team.maximum_force / body.mass - fall.length() / seconds).max(0.5);
        let turns = if let Wrist::Upright(_) = wrist { along(Vec3::Y) } else { Mat3::IDENTITY };
        let leverage = turns * body.inverse_inertia * turns;

        let hand = |tug: &Tug| {
            let (lever, error) = (tug.point - centre, tug.goal - tug.point);
            let arm = crossing(lever);
            let closing = self
                .linear
                .closing(error, seconds)
                .clamp_length_max(closing_speed(error.length(), braking).min(MAX_CLOSING_SPEED));
            let mass = (Mat3::IDENTITY / body.mass + arm.transpose() * leverage * arm).inverse();
            Hand {
                lever,
                goal: tug.goal,
                wanted: tug.velocity + closing,
                mass,
                impulse: Vec3::ZERO,
            }
        };
        let mut hands: SmallVec<[Hand; 4]> = tugs.iter().map(hand).collect();
        let axes = wrist_axes(&hands, wrist);
        if hands.len() > 1 {
            agree(&mut hands, turns * (Mat3::IDENTITY - axes));
        }

        let Velocity { mut linear, mut angular } = body.velocity;

        let spin = match wrist {
            Wrist::Loose => angular * (1.0 - DANGLE_DAMPING * seconds).max(0.0),
            Wrist::Toward(goal) | Wrist::Upright(goal) => {
                let error = turn_between(body.pose.rotation, goal);
                let axis = error.normalize_or_zero();
                let braking = team.maximum_torque * axis.dot(body.inverse_inertia * axis).max(0.0);
                let closing = self
                    .angular
                    .closing(error, seconds)
                    .clamp_length_max(closing_speed(error.length(), braking));
                angular.lerp(closing, self.angular.response(seconds))
            }
        };
        let (weight, response) = (-fall * body.mass / count, self.linear.response(seconds));
        for hand in &mut hands {
            hand.wanted =
                (linear + (turns * angular).cross(hand.lever)).lerp(hand.wanted, response);
        }
        if let Wrist::Loose = wrist {
            angular = spin;
        }

        // The first guess, which is exact for a wrist that is strong enough, also shares the work evenly.
        let expected = turns * (angular + axes * (spin - angular));
        let start = linear + fall;
        linear = start;
        for hand in &mut hands {
            let change = hand.wanted - expected.cross(hand.lever) - start;
            hand.impulse = bearing_first(change * body.mass / count, weight, most);
            linear += hand.impulse / body.mass;
            angular += leverage * hand.lever.cross(hand.impulse);
        }
        let mobility = axes * body.inverse_inertia * axes;
        let inertia = inverted(mobility);
        let (inertia, mut twist) = (inertia * mobility * inertia, Vec3::ZERO);
        for _ in 0..ROUNDS {
            let more = axes * (inertia * (axes * (spin - angular)));
            let total = (twist + more).clamp_length_max(team.maximum_torque * seconds);
            let spun = body.inverse_inertia * (total - std::mem::replace(&mut twist, total));
            angular += spun;
            let mut change = spun.length_squared();
            for hand in &mut hands {
                let slip = hand.wanted - linear - (turns * angular).cross(hand.lever);
                let total = bearing_first(hand.impulse + hand.mass * slip, weight, most);
                let more = total - std::mem::replace(&mut hand.impulse, total);
                linear += more / body.mass;
                angular += leverage * hand.lever.cross(more);
                change += (more / body.mass).length_squared();
            }
            if change < SOLVED * SOLVED {
                break;
            }
        }
        let loads = hands.iter().map(|hand| (hand.impulse.length() / most).min(1.0)).collect();
        Carried { velocity: Velocity { linear: linear - fall, angular }, loads }
    }

    /// One hand's pull on the bone `held` of a ragdoll. It changes the bones' velocities, and returns the hand's load.
    ///
    /// What one bone cannot take without parting from the next goes to the bones that are nearest to it.
    /// Each is steered toward one velocity, as a plain force would set a light limb whirling.
    pub fn drag(&self, bones: &mut [BodyState], held: usize, tug: Tug, seconds: f32) -> f32 {
        let (error, mass) = (tug.goal - tug.point, bones.iter().map(|bone| bone.mass).sum::<f32>());
        let wanted = tug.velocity + (error * DRAG_RATE).clamp_length_max(MAX_CLOSING_SPEED);
        let needed = bones[held].mass * BONE_ACCELERATION + mass * DRAG_STIFFNESS * error.length();
        let strength = needed.min(self.maximum_force);

        let distance = |bone: &BodyState| (bone.pose * bone.centre).distance(tug.point);
        let mut order: SmallVec<[usize; 32]> = (0..bones.len()).collect();
        order.sort_by_key(|&index| (index != held, distance(&bones[index]).to_bits()));
        let mut left = strength;
        for index in order {
            let BodyState { mass, velocity, .. } = &mut bones[index];
            let most = BONE_ACCELERATION.min(left / *mass) * seconds;
            let change = (wanted - velocity.linear).clamp_length_max(most);
            velocity.linear += change;
            velocity.angular *= 1.0 - (DANGLE_DAMPING * most / BONE_ACCELERATION).min(1.0);
            left = (left - change.length() * *mass / seconds).max(0.0);
        }
        (strength - left) / self.maximum_force
    }
}
