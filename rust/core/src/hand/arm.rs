//! How a hand that the eyes cannot see has got where it is.
//!
//! The hand's own peer keeps its [`Trail`], and finds a [`Route`] along that. A route is only a
//! hint: whoever checks the hand tests each of its legs against their own world.

use std::collections::VecDeque;
use std::mem;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::math::Pose;

/// How far past the last place in sight a hand may go. This and the other lengths grow with its world scale.
pub const MAX_HIDDEN_LENGTH: f32 = 1.0;
const MAX_BENDS: usize = 3;
/// The least and the most distance between two new points of a trail.
const SPACING: [f32; 2] = [0.02, 0.1];
/// Points that are farther than this from the hand can be part of no route.
const RADIUS: f32 = 1.5 * MAX_HIDDEN_LENGTH;
const MAX_POINTS: usize = 64;
/// How long the way may be that has not been checked.
const MAX_UNCHECKED: f32 = 0.3;
/// A route is taken along whenever the eyes have moved this far.
const STEP: f32 = 0.2;
/// How far into sight a route starts if it can, so that a peer whose pawn lags sees that place too.
const SIGHT_MARGIN: f32 = 0.15;
/// Each leg is tested this far past both ends, or a bend on a wall's very face could hide the wall.
const OVERLAP: f32 = 0.002;

/// Says whether nothing solid lies on a line.
pub type IsClear<'a> = &'a dyn Fn([Vec3; 2]) -> bool;

/// Where an arm bends between the eyes and the hand, the bend in sight first. The last may repeat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Route([Vec3; MAX_BENDS]);

fn overlapping([from, to]: [Vec3; 2]) -> [Vec3; 2] {
    let past = (to - from).normalize_or_zero() * OVERLAP;
    [from - past, to + past]
}

impl Route {
    pub fn moved(self, by: Pose) -> Self {
        Self(self.0.map(|bend| by * bend))
    }

    /// Whether no bend is farther than `distance` from the origin.
    pub fn is_within(self, distance: f32) -> bool {
        self.0.iter().all(|bend| bend.length() <= distance)
    }

    /// Whether it leads from `eyes` to `hand`, and is short enough.
    pub fn is_open(self, eyes: Vec3, hand: Vec3, scale: f32, is_clear: IsClear) -> bool {
        let [first, second, third] = self.0;
        let hidden = [[first, second], [second, third], [third, hand]];
        hidden.iter().map(|[from, to]| from.distance(*to)).sum::<f32>()
            <= (MAX_HIDDEN_LENGTH + 1e-3) * scale
            && [[eyes, first]].into_iter().chain(hidden).map(overlapping).all(is_clear)
    }
}

/// The way that a hand has come, oldest point first. It stops short of what the hand has entered.
#[derive(Clone, Debug, Default)]
pub struct Trail {
    points: VecDeque<Vec3>,
    /// The places since then. Most hands stay in sight, and these then never need a query.
    unchecked: Vec<Vec3>,
    /// Where the eyes were a step ago and the route from there, if the hand was hidden.
    last_step: Option<(Vec3, Route)>,
    /// None is 1.
    pub world_scale: Option<f32>,
}

impl Trail {
    fn scale(&self) -> f32 {
        self.world_scale.unwrap_or(1.0)
    }

    /// The ground that the hand has come over has moved `by` this much.
    pub fn carry(&mut self, by: Pose) {
        self.points.iter_mut().chain(&mut self.unchecked).for_each(|point| *point = by * *point);
        self.last_step = self.last_step.map(|(eyes, route)| (by * eyes, route.moved(by)));
    }

    /// Notes where the hand is. Says whether it is time to [`check`](Self::check).
    pub fn note(&mut self, hand: Vec3) -> bool {
        let last = self.unchecked.last().or(self.points.back());
        if last.is_some_and(|last| last.distance(hand) < SPACING[0] * self.scale()) {
            return false;
        }
        self.unchecked.push(hand);
        let legs = self.unchecked.windows(2).map(|leg| leg[0].distance(leg[1]));
        legs.sum::<f32>() >= MAX_UNCHECKED * self.scale()
    }

    /// Adds the places that have been noted, as far as the hand got there without entering anything.
    pub fn check(&mut self, eyes: Vec3, is_clear: IsClear) {
        let Some(&hand) = self.unchecked.last() else { return };
        let mut places = mem::take(&mut self.unchecked);
        let is_in_sight = is_clear([eyes, hand]);
        for place in places.drain(..) {
            let tip = *self.points.back().unwrap_or(&place);
            if is_in_sight || is_clear([tip, place]) {
                self.extend([tip, place], is_in_sight && place != hand, is_clear);
            } else if is_clear([eyes, place]) {
                (self.points, self.last_step) = ([place].into(), None);
            }
        }
        self.unchecked = places;
        if is_in_sight || !is_clear([*self.points.back().unwrap_or(&hand), hand]) {
            self.last_step = None;
        } else if self.last_step.is_none_or(|(then, _)| then.distance(eyes) >= STEP * self.scale())
        {
            self.last_step = self.take_along(eyes, hand, is_clear).map(|route| (eyes, route));
        }
    }

    fn extend(&mut self, [tip, place]: [Vec3; 2], may_skip: bool, is_clear: IsClear) {
        let radius = RADIUS * self.scale();
        if self.points.is_empty() {
            self.points.push_back(place);
        } else if !may_skip || tip.distance(place) >= SPACING[1] / 2.0 * self.scale() {
            self.add_leg([place.move_towards(tip, radius), place]);
        }
        while self.points.pop_front_if(|point| point.distance(place) > radius).is_some() {}
        while self.points.len() > MAX_POINTS {
            self.points.remove(self.least_needed(is_clear));
        }
    }

    fn add_leg(&mut self, [from, to]: [Vec3; 2]) {
        let steps = (from.distance(to) / (SPACING[1] * self.scale())).ceil();
        self.points.extend((1..=steps as usize).map(|step| from.lerp(to, step as f32 / steps)));
    }

    /// An arm that reaches over a wall goes along with a player who walks beside that. Returns the route.
    fn take_along(&mut self, eyes: Vec3, hand: Vec3, is_clear: IsClear) -> Option<Route> {
        let moved = self.last_step.map(|(then, route)| route.moved(Pose::at(eyes - then)));
        let Some(Route([first, second, third])) =
            moved.filter(|it| it.is_open(eyes, hand, self.scale(), is_clear))
        else {
            return self.find_route(eyes, hand, is_clear);
        };
        self.points = [first].into();
        [[first, second], [second, third], [third, hand]]
            .into_iter()
            .for_each(|leg| self.add_leg(leg));
        moved
    }

    /// The point that leaves the shortest gap, if the way across that is clear. Otherwise the oldest.
    fn least_needed(&self, is_clear: IsClear) -> usize {
        let gap = |index: usize| [self.points[index - 1], self.points[index + 1]];
        let mut inner: Vec<_> = (1..self.points.len() - 1).collect();
        inner.sort_by_key(|&index| gap(index)[0].distance(gap(index)[1]).to_bits());
        inner.into_iter().take(MAX_BENDS + 1).find(|&index| is_clear(gap(index))).unwrap_or(0)
    }

    /// Pulls the trail taut, from the hand back to where it is in sight.
    pub fn find_route(&self, eyes: Vec3, hand: Vec3, is_clear: IsClear) -> Option<Route> {
        is_clear([*self.points.back()?, hand]).then_some(())?;
        let is_open = |from, to| is_clear(overlapping([from, to]));
        let mut bends = SmallVec::<[Vec3; MAX_BENDS]>::new();
        // The last bend and the way from there to the hand, and the oldest point that sees that bend.
        let (mut corner, mut length, mut farthest) = (hand, 0.0, None::<Vec3>);
        let mut in_sight = None::<[Vec3; 2]>;
        for &point in self.points.iter().rev() {
            let reaches = |corner: Vec3, length: f32| {
                length + point.distance(corner) <= MAX_HIDDEN_LENGTH * self.scale()
                    && is_open(point, corner)
            };
            if let Some([first, start]) = &mut in_sight {
                if first.distance(point) > SIGHT_MARGIN * self.scale()
                    || !reaches(corner, length)
                    || !is_open(eyes, point)
                {
                    break;
                }
                *start = point;
                continue;
            }
            if !reaches(corner, length) {
                let bend = farthest.filter(|_| bends.len() + 1 < MAX_BENDS);
                let longer = bend.map(|bend| (bend, length + bend.distance(corner)));
                let Some(next) = longer.filter(|&(bend, length)| reaches(bend, length)) else {
                    continue;
                };
                (corner, length) = next;
                bends.insert(0, corner);
            }
            farthest = Some(point);
            in_sight = is_open(eyes, point).then_some([point; 2]);
        }
        bends.insert(0, in_sight?[1]);
        Some(Route(std::array::from_fn(|index| bends[index.min(bends.len() - 1)])))
    }
}
