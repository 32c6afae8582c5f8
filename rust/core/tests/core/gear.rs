//! The rules of docks, bows, spears, strikes, impacts and damage.

use interaction_core::gear::bow::{BowConfig, BowState, Draw, string_pose};
use interaction_core::gear::damage::{DestructibleConfig, DestructibleState};
use interaction_core::gear::dock::{DockConfig, DockError, DockFacts, DockState};
use interaction_core::gear::episodes::Episodes;
use interaction_core::gear::impact::{
    Approach, BodyId, BodySample, Collision, CollisionTracker, ImpactConfig, ImpactState, impulse,
};
use interaction_core::gear::inventory::Pile;
use interaction_core::gear::spear::{
    Contact, SpearConfig, SpearState, aligning_spin, is_embedded, rebound,
};
use interaction_core::gear::strike::{
    EdgeHit, EdgeQuery, HandTiming, StrikeConfig, StrikeState, Swing, edge_points,
};
use interaction_core::glam::{Mat3, Quat, Vec3};
use interaction_core::math::{BodyState, Pose, Velocity};
use interaction_core::scene::TargetId;
use proptest::prelude::*;

use crate::generate::{pose, seeded, vector};

const BOW: BowConfig = BowConfig {
    nock_radius: 0.18,
    maximum_draw: 0.55,
    maximum_lateral_offset: 0.35,
    minimum_shot_fraction: 0.1,
    full_draw_speed: 22.0,
    draw_exponent: 1.0,
};
const DESTRUCTIBLE: DestructibleConfig =
    DestructibleConfig { damage_per_impulse: 1.0, minimum_impact_damage: 5.0 };
const DOCK: DockConfig = DockConfig {
    capture_while_held: false,
    capture_radius: 0.12,
    alignment_tolerance: 35f32.to_radians(),
    snap_time: 0.1,
    return_on_drop: false,
    broadcast_events: false,
    capture_by_aim: false,
};
const IMPACT: ImpactConfig = ImpactConfig {
    has_sound: false,
    hit_sound_minimum_impulse: 1.5,
    hit_sound_cooldown: 0.15,
    apply_impact_damage: false,
    damage_per_impulse: 0.5,
    minimum_damage_impulse: 0.2,
};
const SPEAR: SpearConfig = SpearConfig {
    pull_out_distance: None,
    penetration_depth: 0.15,
    tip_contact_length: 0.4,
    minimum_embed_speed: 2.0,
    maximum_embed_angle: 60f32.to_radians(),
    alignment_stiffness: Some(5.0),
};
const STRIKE: StrikeConfig = StrikeConfig {
    edge: [Vec3::new(-0.05, 0.0, -0.3), Vec3::new(0.05, 0.0, -0.3)],
    edge_radius: 0.02,
    minimum_speed: 1.2,
    collision_mask: u32::MAX,
};

const TICK: f32 = 1.0 / 60.0;
const ITEM: TargetId = TargetId(1);
const OTHER_ITEM: TargetId = TargetId(2);

fn weightless(pose: Pose, linear: Vec3) -> BodyState {
    let (velocity, zero) = (Velocity { linear, angular: Vec3::ZERO }, Vec3::ZERO);
    BodyState {
        has_custom_integrator: false,
        pose,
        centre: zero,
        velocity,
        mass: 1.0,
        inverse_inertia: Mat3::IDENTITY,
        gravity: zero,
    }
}

/// A target that fills all below y = 0, and is made of two colliders.
struct Ground;

impl EdgeQuery<&'static str, u8> for Ground {
    fn overlaps(&self, edge: [Vec3; 2]) -> Vec<(u8, &'static str)> {
        if edge[0].y <= 0.0 { vec![(0, "ground"), (1, "ground")] } else { Vec::new() }
    }

    fn sweep(
        &self,
        [from, to]: [Vec3; 2],
        skip: &[u8],
    ) -> Option<(u8, Option<EdgeHit<&'static str>>)> {
        let collider = (0..2).find(|id| !skip.contains(id) && from.y.min(to.y) <= 0.0)?;
        let hit = EdgeHit {
            target: "ground",
            point: from.with_y(0.0),
            normal: Vec3::Y,
            velocity: Vec3::ZERO,
        };
        Some((collider, Some(hit)))
    }
}

/// The speeds of the strikes of an edge that is at each of `heights` for a tick.
fn strikes_at(heights: impl Iterator<Item = (f32, u8)>) -> Vec<f32> {
    let (mut state, mut speeds) = (StrikeState::default(), Vec::new());
    for (tick, (height, teleports)) in heights.enumerate() {
        let now = tick as f64 * f64::from(TICK);
        if let Some(stroke) = state.record(now, Pose::at(Vec3::Y * height), teleports) {
            let strikes = state.strikes(STRIKE, stroke, false, now, &Ground);
            speeds.extend(strikes.into_iter().map(|(_, speed)| speed));
        }
    }
    speeds
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_dock_captures_what_is_near_and_aligned(dock in pose(20.0), offset in vector(0.12), angle in 0.0..1.2f32) {
        let config = DOCK;
        prop_assume!((offset.length() - 0.12).abs() > 1e-3 && (angle - config.alignment_tolerance).abs() > 1e-3);
        let item = dock * Pose::new(offset, Quat::from_rotation_x(angle));
        match DockState::default().check(config, DockFacts { locked: false, running: true, missing_group: None, dock, item, is_aimed_at: false }) {
            Err(DockError::TooFar { .. }) => prop_assert!(offset.length() > 0.12),
            Err(DockError::Misaligned { .. }) => prop_assert!(offset.length() < 0.12 && angle > config.alignment_tolerance),
            result => prop_assert!(result.is_ok() && offset.length() < 0.12 && angle < config.alignment_tolerance),
        }
    }

    #[test]
    fn a_shot_leaves_along_the_guide_at_the_speed_of_its_draw(bow in pose(20.0), guide in vector(0.5), pull in -0.3..0.9f32, aside in 0.0..0.5f32, draw_exponent in 0.3..3.0f32) {
        prop_assume!(guide.length() > 0.05 && (aside - 0.35).abs() > 0.01);
        let (config, string) = (BowConfig { draw_exponent, ..BOW }, bow * string_pose(Vec3::ZERO, guide).unwrap());
        let draw = Draw { config, string, tail: Vec3::Z * 0.3 };
        let tail = bow * (guide.normalize() * -pull + guide.normalize().any_orthonormal_vector() * aside);
        let arrow = Pose::at(tail - draw.tail);
        let fraction = draw.fraction(arrow);
        prop_assert!((fraction - (pull / 0.55).clamp(0.0, 1.0)).abs() < 1e-4);
        prop_assert!(pull < 0.0 || draw.stays_nocked(arrow) == (aside < 0.35));
        let wanted = bow.rotation * guide.normalize() * 22.0 * fraction.powf(draw_exponent);
        prop_assert_eq!(draw.shot(arrow).map(|(_, shot)| shot.abs_diff_eq(wanted, 0.01)), (fraction >= 0.1 && aside < 0.35).then_some(true));
    }

    #[test]
    fn a_tip_sinks_to_its_depth_if_it_is_steep_and_fast(wall in pose(20.0), angle in 0.0..1.5f32, gap in -0.02..0.02f32, speed in 0.1..30.0f32) {
        let config = SPEAR;
        prop_assume!((angle - config.maximum_embed_angle).abs() > 0.01);
        let entry = wall * Pose::new(Vec3::ZERO, Quat::from_rotation_y(angle));
        let tip = entry * Pose::at(Vec3::Z * gap);
        let (step, _) = SpearState::default().begin_step(weightless(tip, tip.forward() * speed), Vec3::ZERO, TICK);
        let contact = Contact { point: wall.position, normal: -wall.forward(), velocity: Vec3::ZERO, travel: Vec3::ZERO };
        let is_exact = |sunk: Pose| sunk.position.abs_diff_eq(entry * (Vec3::NEG_Z * 0.15), 1e-3);
        prop_assert_eq!(step.embedded_pose(config, tip, contact).map(is_exact), (speed >= 2.0 && angle < config.maximum_embed_angle).then_some(true));
    }

    #[test]
    fn a_swing_strikes_once_if_it_is_fast_enough(speed in 0.3..12.0f32) {
        prop_assume!((speed - 1.2).abs() > 0.01);
        let speeds = strikes_at((0..40).map(|tick| ((9.5 - tick as f32) * speed * TICK, 0)));
        prop_assert_eq!(speeds.len(), usize::from(speed > 1.2));
        prop_assert!(speeds.iter().all(|struck| (struck - speed).abs() < 0.01));
    }

    #[test]
    fn a_spear_turns_into_its_arc_and_stays_there(start in pose(1.0), speed in 8.0..25.0f32) {
        let (gravity, mut velocity, mut spear) = (Vec3::NEG_Y * 9.8, Vec3::new(speed, 6.0, 0.0), start.rotation);
        for _ in 0..80 {
            let spin = aligning_spin(spear * Vec3::NEG_Z, velocity, gravity, 5.0, TICK).unwrap();
            spear = (Quat::from_scaled_axis(spin * TICK).normalize() * spear).normalize();
            velocity += gravity * TICK;
        }
        prop_assert!((spear * Vec3::NEG_Z).angle_between(velocity) < 1f32.to_radians());
    }

    #[test]
    fn a_bounce_leaves_the_wall_and_gains_no_speed(velocity in vector(25.0), bounce in -1.0..2.0f32) {
        let after = rebound(velocity.with_z(-velocity.z.abs() - 0.1), Vec3::Z, bounce);
        prop_assert!(after.z > 0.0 && after.length() <= velocity.length() + 0.1);
    }

    #[test]
    fn an_edge_reads_its_speed_at_any_rate_of_poses(hinge in pose(5.0), rate in 20..144, spin in 1.0..9.0f32, first in 0..5) {
        let (edge, mut swing) = (Vec3::NEG_Z * 0.8, Swing::default());
        for tick in 0..30 {
            // Each tick sees the newest pose, which for a slow rate is the one that it saw before.
            let time = (f64::from(first + tick) / 60.0 * f64::from(rate)).floor() / f64::from(rate);
            let pose = hinge * Pose::new(Vec3::ZERO, Quat::from_rotation_y(spin * time as f32));
            if let Some(stroke) = swing.record(time, pose) {
                let wanted = pose.rotation * Vec3::NEG_X * spin * 0.8;
                prop_assert!(stroke.velocity(edge, 1.0).distance(wanted) < 0.03 * wanted.length());
            }
        }
    }

    #[test]
    fn the_points_of_an_edge_leave_no_gap(ends in prop::array::uniform2(vector(0.5)), radius in 0.02..0.1f32) {
        let points: Vec<_> = edge_points(ends, radius).collect();
        prop_assert!(points[0] == ends[0] && points[points.len() - 1].abs_diff_eq(ends[1], 1e-6));
        prop_assert!(points.windows(2).all(|pair| pair[0].distance(pair[1]) <= 2.0 * radius + 1e-5));
    }
}

#[test]
fn a_jump_is_no_stroke() {
    let mut swing = Swing::default();
    swing.record(0.0, Pose::IDENTITY);
    assert!(swing.record(0.016, Pose::at(Vec3::X * 5.0)).is_none());
}

#[test]
fn a_teleport_into_a_target_is_no_strike() {
    assert_eq!(strikes_at([(0.5, 0), (-0.1, 0)].into_iter()).len(), 1);
    assert_eq!(strikes_at([(0.5, 0), (-0.1, 1)].into_iter()).len(), 0);
}

#[test]
fn a_second_swing_strikes_again() {
    let heights = [0.5, -0.1].into_iter().chain((1..12).map(|tick| tick as f32 * 0.1));
    assert_eq!(strikes_at(heights.chain([0.6, 0.1, -0.4]).map(|height| (height, 0))).len(), 2);
}

#[test]
fn hands_are_steady_only_a_while_after_tracking_returns() {
    let mut timing = HandTiming::default();
    let steady = [(true, 0.0), (false, 1.0), (true, 1.1), (true, 1.3)];
    assert_eq!(
        steady.map(|(tracked, now)| timing.is_steady(tracked, now)),
        [true, false, false, true]
    );
}

#[test]
fn a_hover_belongs_to_the_first_item_until_it_is_not_renewed() {
    let (config, mut dock) = (DOCK, DockState::default());
    assert!(!dock.may_hover(config, ITEM, false));
    assert!(dock.set_hovering(Some(ITEM)) && !dock.expire_hover());
    assert!(dock.may_hover(config, ITEM, true) && !dock.may_hover(config, OTHER_ITEM, true));
    assert!(dock.expire_hover() && !dock.needs_ticks());
}

#[test]
fn an_undocked_item_is_left_alone_until_it_leaves_or_is_grabbed_or_reset() {
    let (config, mut dock) = (DOCK, DockState::default());
    for (distance, held, captures) in [(0.1, false, false), (0.2, false, true), (0.1, true, true)] {
        dock.undocked(config, ITEM, 0, false);
        dock.update_spared(config, Some(distance), held);
        assert_eq!(dock.may_capture(ITEM, 0), captures);
        assert!(dock.may_capture(ITEM, 1) && dock.may_capture(OTHER_ITEM, 0));
    }
}

#[test]
fn a_dropped_item_returns_only_to_an_open_holster_and_a_reset_one_to_any_dock() {
    let (shelf, mut dock) = (DOCK, DockState::default());
    let holster = DockConfig { return_on_drop: true, ..shelf };
    assert!(dock.undocked(holster, ITEM, 0, true) && !dock.undocked(shelf, ITEM, 0, true));
    assert_eq!(
        [false, true].map(|locked| dock.return_time(holster, locked, false)),
        [Some(0.1), None]
    );
    assert_eq!([false, true].map(|reset| dock.return_time(shelf, false, reset)), [None, Some(0.0)]);
}

#[test]
fn a_draw_signals_its_ends_but_not_rounding() {
    let mut bow = BowState::default();
    let fractions = [0.99995, 0.99996, 1.0, 1.0];
    assert_eq!(fractions.map(|fraction| bow.set_fraction(fraction)), [true, false, true, false]);
}

#[test]
fn a_spear_stops_at_a_wall_and_turns_back_in_the_next_step_unless_it_was_moved() {
    let (mut spear, travel) = (SpearState::default(), Vec3::NEG_Z * 0.1);
    let (mut step, _) =
        spear.begin_step(weightless(Pose::IDENTITY, Vec3::NEG_Z * 12.0), Vec3::ZERO, TICK);
    let wall = Contact { point: travel, normal: Vec3::Z, velocity: Vec3::ZERO, travel };
    assert!(step.bounces(wall));
    step.bounce_off(wall, f32::INFINITY, 0.5);
    assert_eq!(step.braked_velocity(), Some(travel / TICK));
    assert_eq!(spear.end_step(SPEAR, &step, Pose::IDENTITY, false), None);
    let next = |at| { spear }.begin_step(weightless(Pose::at(at), Vec3::ZERO), Vec3::ZERO, TICK).1;
    assert_eq!([travel, Vec3::X].map(next), [Some(Vec3::Z * 6.0), None]);
}

#[test]
fn a_spear_that_is_attached_elsewhere_is_no_longer_embedded() {
    assert!(
        is_embedded(Some("wall"), None, true) && is_embedded(Some("wall"), Some("wall"), false)
    );
    assert!(
        !is_embedded(Some("dock"), Some("wall"), true) && !is_embedded(Some("dock"), None, false)
    );
}

#[test]
fn an_episode_lasts_for_the_rest_of_its_swing() {
    for (motion, lasts) in [(Vec3::X, true), (Vec3::NEG_X, false)] {
        let mut episodes = Episodes::default();
        assert!(episodes.touch("log", 0.0));
        episodes.follow_through("log", Vec3::X, 0.0);
        episodes.expire(0.3, motion);
        assert_eq!(episodes.has("log"), lasts);
        episodes.expire(0.6, motion);
        assert!(episodes.touch("log", 0.6));
    }
}

#[test]
fn an_impulse_goes_by_the_reduced_mass_and_the_bounce() {
    let fixed = f32::INFINITY;
    assert_eq!(impulse(5.0, [3.0, fixed], 0.0), Some(15.0));
    assert_eq!(impulse(5.0, [2.0, 2.0], 1.0), Some(10.0));
    assert_eq!([impulse(0.2, [3.0, fixed], 0.0), impulse(5.0, [fixed; 2], 0.0)], [None; 2]);
}

#[test]
fn a_sound_needs_a_hard_impact_and_waits_for_its_cooldown() {
    let config = ImpactConfig { has_sound: true, ..IMPACT };
    let (mut state, impacts) =
        (ImpactState::default(), [(1.0, 0.0), (2.0, 0.0), (2.0, 0.1), (2.0, 0.2)]);
    assert_eq!(
        impacts.map(|(impulse, now)| state.try_sound(config, impulse, now)),
        [false, true, false, true]
    );
    let harmful = ImpactConfig { apply_impact_damage: true, ..config };
    assert_eq!(
        [config.damage(4.0), harmful.damage(0.1), harmful.damage(4.0)],
        [None, None, Some(2.0)]
    );
}

#[test]
fn a_light_touch_leaves_the_contact_to_a_hard_blow_which_counts_once() {
    let (config, mut state) = (DESTRUCTIBLE, DestructibleState::default());
    let hit = |impulse| Collision { with: BodyId(1), impulse, shared: false };
    let damages = [5.000_001, 15.0, 15.0].map(|impulse| state.damage(config, hit(impulse), 0.0));
    assert_eq!(damages, [None, Some(15.0), None]);
    assert_eq!(
        [0.0, 4.0, 15.0].map(|damage| state.health_after(10.0, damage)),
        [None, Some(6.0), Some(0.0)]
    );
    assert!(state.destroy() && !state.destroy() && state.health_after(10.0, 4.0).is_none());
}

#[test]
fn a_body_that_was_moved_or_not_watched_has_no_known_approach() {
    let sample = |tick, position, speed: f32| BodySample {
        id: BodyId(1),
        tick,
        seconds: TICK,
        position,
        velocity: Some(Vec3::X * speed),
        frozen_with_contacts: false,
    };
    let approach = |last| {
        let mut tracker = CollisionTracker::default();
        tracker.record(sample(1, Vec3::ZERO, 20.0));
        tracker.record(sample(2, Vec3::X / 3.0, 1.0));
        tracker.record(last)
    };
    assert_eq!(
        approach(sample(3, Vec3::X * 0.35, 0.0)),
        Some(Approach(Some([Vec3::X, Vec3::X * 20.0])))
    );
    assert_eq!(
        [sample(3, Vec3::Y, 0.0), sample(4, Vec3::X * 0.35, 0.0)].map(approach),
        [Some(Approach(None)); 2]
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn piled_items_lie_on_each_other_without_touching(boxes in proptest::collection::vec((vector(1.0), vector(1.0)), 1..8)) {
        let (mut pile, mut top) = (Pile { top: Vec3::ONE }, 1.0);
        for (low, high) in boxes.into_iter().map(|(a, b)| (a.min(b), a.max(b))) {
            let origin = pile.add([low, high]);
            let gap = origin.y + low.y - top;
            prop_assert!(gap > 0.0 && gap < 0.02);
            prop_assert!((origin + low.midpoint(high)).with_y(1.0).abs_diff_eq(Vec3::ONE, 1e-5));
            top = origin.y + high.y;
        }
    }
}
