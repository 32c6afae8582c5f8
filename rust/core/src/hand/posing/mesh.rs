//! The signed distance to a mesh, through a tree of boxes round its faces.

use glam::Vec3;

/// Counter-clockwise from outside.
pub(super) type Face = [Vec3; 3];

const FACES_IN_A_LEAF: usize = 4;
/// Faces whose distances differ by less meet at the nearest point.
const TIE: f32 = 1e-6;

#[derive(Debug)]
pub(super) struct Mesh {
    bounds: Bounds,
    content: Content,
}

#[derive(Debug)]
enum Content {
    Faces(Vec<(Face, Vec3)>),
    Halves(Box<[Mesh; 2]>),
}

#[derive(Clone, Copy, Debug)]
struct Bounds(Vec3, Vec3);

impl Bounds {
    fn of(points: impl Iterator<Item = Vec3>) -> Self {
        let empty = Self(Vec3::INFINITY, Vec3::NEG_INFINITY);
        points.fold(empty, |Self(low, high), point| Self(low.min(point), high.max(point)))
    }

    fn distance(self, point: Vec3) -> f32 {
        (self.0 - point).max(point - self.1).max(Vec3::ZERO).length()
    }
}

struct Nearest {
    distance: f32,
    /// How far the point is above the nearest face's plane.
    height: f32,
    /// How many boxes and faces have been looked at.
    work: u32,
}

impl Mesh {
    /// Of the faces that are within `reach` of the origin. None if there are none.
    pub fn new(faces: Vec<Face>, reach: f32) -> Option<Self> {
        let near = faces
            .into_iter()
            .filter(|&face| Bounds::of(face.into_iter()).distance(Vec3::ZERO) < reach);
        let mut faces: Vec<_> = near.filter_map(|face| Some((face, normal_of(face)?))).collect();
        (!faces.is_empty()).then(|| Self::split(&mut faces))
    }

    fn split(faces: &mut [(Face, Vec3)]) -> Self {
        let bounds = Bounds::of(faces.iter().flat_map(|(face, _)| *face));
        if faces.len() <= FACES_IN_A_LEAF {
            return Self { bounds, content: Content::Faces(faces.to_vec()) };
        }
        let centre = |([a, b, c], _): &(Face, Vec3)| a + b + c;
        let Bounds(low, high) = Bounds::of(faces.iter().map(centre));
        let (axis, middle) = ((high - low).max_position(), faces.len() / 2);
        faces.select_nth_unstable_by(middle, |a, b| centre(a)[axis].total_cmp(&centre(b)[axis]));
        let (first, second) = faces.split_at_mut(middle);
        Self { bounds, content: Content::Halves(Box::new([first, second].map(Self::split))) }
    }

    /// Negative behind the nearest face. Also returns how many boxes and faces that took.
    pub fn distance(&self, point: Vec3) -> (f32, u32) {
        let mut nearest = Nearest { distance: f32::INFINITY, height: 0.0, work: 0 };
        self.search(point, &mut nearest);
        (if nearest.height < -TIE { -nearest.distance } else { nearest.distance }, nearest.work)
    }

    fn search(&self, point: Vec3, nearest: &mut Nearest) {
        match &self.content {
            Content::Halves(halves) => {
                nearest.work += 2;
                let gaps = halves.each_ref().map(|half| half.bounds.distance(point));
                for half in if gaps[0] <= gaps[1] { [0, 1] } else { [1, 0] } {
                    if gaps[half] <= nearest.distance + TIE {
                        halves[half].search(point, nearest);
                    }
                }
            }
            Content::Faces(faces) => {
                nearest.work += faces.len() as u32;
                for &(face, normal) in faces {
                    let height = normal.dot(point - face[0]);
                    if height.abs() > nearest.distance + TIE {
                        continue;
                    }
                    let distance = distance_to_face(point, face, normal, height);
                    // At an edge, the face that the point is most squarely over tells its side.
                    let wins_tie =
                        distance < nearest.distance + TIE && height.abs() > nearest.height.abs();
                    if distance < nearest.distance - TIE || wins_tie {
                        (nearest.distance, nearest.height) = (distance, height);
                    }
                }
            }
        }
    }
}

pub(super) fn normal_of([a, b, c]: Face) -> Option<Vec3> {
    (b - a).cross(c - a).try_normalize()
}

fn distance_to_face(point: Vec3, [a, b, c]: Face, normal: Vec3, height: f32) -> f32 {
    let edges = [(a, b), (b, c), (c, a)].into_iter();
    let passed = edges.filter(|&(from, to)| (to - from).cross(point - from).dot(normal) < 0.0);
    let gaps = passed.map(|(from, to)| distance_to_segment(point, from, to));
    gaps.reduce(f32::min).unwrap_or(height.abs())
}

pub(super) fn distance_to_segment(point: Vec3, from: Vec3, to: Vec3) -> f32 {
    let span = to - from;
    let along = (point - from).dot(span) / span.length_squared().max(f32::MIN_POSITIVE);
    point.distance(from + span * along.clamp(0.0, 1.0))
}
