//! Why a search does not reach something, worded for the game's developer.

use interaction_core::hand::Reach;
use interaction_core::search::{Among, CONTACT_SLACK, Ray, SearchWorld};
use smallvec::SmallVec;

use super::colliders::explain_colliders;
use super::names::name_of;
use crate::prelude::*;
use crate::records::{Attempt, Target};
use crate::search::{Hit, Search};
use crate::uses::record::outlook;

/// How far past its reach a ray is followed, to see what it would meet.
const FAR: f32 = 100.0;

/// For a hand that is not in sight.
pub fn explain_hiding(search: &Search) -> String {
    let lines = [
        (search.body().map(|body| [body, search.eyes]), "the pawn's body and its eyes"),
        (Some([search.eyes, search.pose.position]), "the eyes and the hand"),
    ];
    let hidden = lines
        .into_iter()
        .find_map(|(line, ends)| Some((blocker(search, line?, Ray::Bodies, None)?, ends)));
    hidden.map_or_else(
            || "The eyes touch a collider, or too many lie between them and the hand. If the camera can touch walls, set the hand's eyes to a node at the pawn's head.".into(),
            |(hit, ends)| format!("{} is between {ends}, and the hand has not come a short way round it. Move clear of it, or check the hand's pawn, eyes, collision_mask and sight_check.", name(search, hit)),
        )
}

pub fn explain_miss(search: &Search, target: &Target, attempt: Attempt) -> String {
    if let Some(cause) = explain_colliders(search, target) {
        return cause;
    }
    let Some(far) = search.far().filter(|_| attempt != Attempt::Use) else {
        return explain_reach(search, target, attempt);
    };

    if !target.grip_policy().from_afar {
        let near = explain_reach(search, target, attempt);
        format!("{near} It cannot be taken from afar: see its profile's allow_distance_grab.")
    } else if far.meet(target.id, 0.0).is_some() {
        "It is held, so a hand must touch it to take it.".into()
    } else if on_line(&far, target).is_some() {
        explain_reach(&far, target, attempt)
    } else {
        let (near, far) =
            (explain_reach(search, target, attempt), explain_reach(&far, target, attempt));
        format!("{near} To take it from afar: {far}")
    }
}

fn explain_reach(search: &Search, target: &Target, attempt: Attempt) -> String {
    let way = match search.reach {
        Reach::Ray { radius, .. } => return explain_ray(search, target, attempt, radius),
        // It is reached, so only its angle can be wrong.
        Reach::Cone { .. } if attempt != Attempt::Use && search.meet(target.id, 0.0).is_some() => {
            None
        }
        _ => search.nearest_point(target.id).and_then(|found| {
            explain_way(search, target, attempt, found.contact, Ray::BodiesFromInside)
        }),
    };
    let fix = "Turn toward it, or widen interaction_angle.";
    way.unwrap_or_else(|| explain_angle(search, target, fix))
}

fn explain_ray(search: &Search, target: &Target, attempt: Attempt, radius: f32) -> String {
    let around = |among: Among<_>| search.world.around(search.origin(), among);
    let sweep = |among: Among<_>| search.world.sweep(line_ahead(search), radius, among);
    let swept = || {
        let met: Vec<_> = search.hits(SmallVec::new(), sweep).collect();
        let own = met.iter().position(|&hit| search.is_on(hit, target.id))?;
        match met[..own].iter().find(|&&hit| search.blocks(hit)) {
            Some(&wall) => Some(explain_blocker(search, wall)),
            None => explain_way(search, target, attempt, met[own].point, Ray::BodiesFromInside),
        }
    };
    let cause = match on_line(search, target) {
            Some(hit) => explain_way(search, target, attempt, hit.point, Ray::BodiesAndAreas),
            None if search.hits(SmallVec::new(), around).any(|hit| search.is_on(hit, target.id)) => Some(
                "The hand is inside its collider, where a ray cannot meet it. Shrink the collider, or use SEARCH_CONE.".into(),
            ),
            None => (radius > 0.0).then(swept).flatten(),
        };
    cause.unwrap_or_else(|| {
        explain_angle(search, target, "Point the hand's -Z at it, or raise trace_radius.")
    })
}

/// What keeps the hand from a point on the target, if anything.
fn explain_way(
    search: &Search,
    target: &Target,
    attempt: Attempt,
    point: Vec3,
    kind: Ray,
) -> Option<String> {
    let (found, range) = (search.found(target.id, point), search.range(target.id, attempt));
    if let Some(hit) = blocker(search, [search.origin(), point], kind, Some(target)) {
        return Some(explain_blocker(search, hit));
    }
    if search.in_triggers(0.0).is_some_and(|inside| !inside.contains(&target.id)) {
        return Some(
            "It overlaps none of the hand's triggers. Move closer, or enlarge them.".into(),
        );
    }
    let is_own_limit = attempt == Attempt::Use
        && outlook(target).is_some_and(|outlook| outlook.max_distance == Some(range));
    let limit = match search.reach {
        _ if is_own_limit => "its max_distance",
        Reach::Near { .. } => "the hand's near_radius",
        _ => "the hand's trace_distance",
    };
    let distance = found.distance;
    let fix = "Move closer, or raise that.";
    (distance > range)
        .then(|| format!("It is {distance:.2} m away, and {limit} is {range:.2} m. {fix}"))
}

fn explain_blocker(search: &Search, hit: Hit) -> String {
    let name = name(search, hit);
    format!("{name} is in the way. Move it, or take its layer out of the hand's collision_mask.")
}

fn explain_angle(search: &Search, target: &Target, fix: &str) -> String {
    let angle = search.angle_to(target.id).to_degrees();
    format!("It is {angle:.0}° off where the hand points. {fix}")
}

pub fn line_ahead(search: &Search) -> [Vec3; 2] {
    search.line_ahead(FAR)
}

/// Where the hand's line meets a target, at any distance and behind anything.
fn on_line(search: &Search, target: &Target) -> Option<Hit> {
    let mut hits = search.ray_hits(line_ahead(search), Ray::BodiesAndAreas);
    hits.find(|&hit| search.is_on(hit, target.id))
}

/// The first thing on a line that blocks, unless `goal` comes before it.
pub fn blocker(search: &Search, line: [Vec3; 2], kind: Ray, goal: Option<&Target>) -> Option<Hit> {
    let is_goal = |hit| goal.is_some_and(|goal| search.is_on(hit, goal.id));
    let short = line[1].move_towards(line[0], CONTACT_SLACK);
    let hits = search.ray_hits([line[0], short], kind);
    hits.take_while(|&hit| !is_goal(hit)).find(|&hit| search.blocks(hit))
}

pub fn name(search: &Search, hit: Hit) -> String {
    let node = hit.collider.collider;
    node.map_or("A body with no node".into(), |node| name_of(search.world.hub, node.cast()))
}
