//! The faces of a convex shape, of which Godot keeps only the points.

use glam::{DVec3, Vec3};

use super::mesh::Face;

/// A point that is less far above a face, in metres, lies in it.
const FLAT: f64 = 1e-6;

/// Empty for points with no volume.
pub(super) fn hull_of(points: &[Vec3]) -> Vec<Face> {
    // Single precision would fold the many faces that lie in one plane.
    let points: Vec<_> =
        points.iter().filter(|it| it.is_finite()).map(|it| it.as_dvec3()).collect();
    let height = |[a, b, c]: [usize; 3], point: DVec3| {
        let normal = (points[b] - points[a]).cross(points[c] - points[a]);
        normal.normalize_or_zero().dot(point - points[a])
    };
    let Some([a, b, c, d]) = widest_tetrahedron(&points) else { return Vec::new() };
    let [b, c] = if height([a, b, c], points[d]) > 0.0 { [c, b] } else { [b, c] };
    let mut faces = vec![[a, b, c], [a, d, b], [b, d, c], [c, d, a]];
    for (index, &point) in points.iter().enumerate() {
        let seen = faces.extract_if(.., |face| height(*face, point) > FLAT);
        let edges: Vec<_> = seen.flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
        let horizon = edges.iter().filter(|&&(from, to)| !edges.contains(&(to, from)));
        faces.extend(horizon.map(|&(from, to)| [from, to, index]));
        // No sound hull has more, and a folded one could double with each point.
        if faces.len() > 4 * points.len() {
            return Vec::new();
        }
    }
    faces.into_iter().map(|face| face.map(|corner| points[corner].as_vec3())).collect()
}

fn widest_tetrahedron(points: &[DVec3]) -> Option<[usize; 4]> {
    let first = *points.first()?;
    let farthest = |measure: &dyn Fn(DVec3) -> f64| {
        let measured = points.iter().map(|&point| measure(point - first)).enumerate();
        let (index, distance) = measured.max_by(|a, b| a.1.total_cmp(&b.1))?;
        (distance > FLAT).then_some(index)
    };
    let second = farthest(&DVec3::length)?;
    let line = (points[second] - first).try_normalize()?;
    let third = farthest(&|way| way.cross(line).length())?;
    let normal = line.cross(points[third] - first).try_normalize()?;
    Some([0, second, third, farthest(&|way| way.dot(normal).abs())?])
}
