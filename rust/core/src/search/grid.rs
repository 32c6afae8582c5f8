use std::hash::Hash;

use glam::{IVec3, Vec3};
use smallvec::SmallVec;

use crate::FastMap;

/// The edge of a cell. A sphere that is wider than this is kept outside the cells.
const CELL: f32 = 1.0;

/// Spheres, indexed so that asking which contain a point does not depend on how many there are.
#[derive(Debug)]
pub struct Grid<Id> {
    spheres: FastMap<Id, (Vec3, f32)>,
    /// The key `None` holds the wide spheres.
    cells: FastMap<Option<IVec3>, SmallVec<[Id; 2]>>,
}

impl<Id> Default for Grid<Id> {
    fn default() -> Self {
        Self { spheres: FastMap::default(), cells: FastMap::default() }
    }
}

fn cell_of(point: Vec3) -> IVec3 {
    (point / CELL).floor().as_ivec3()
}

fn cells_of((centre, radius): (Vec3, f32)) -> SmallVec<[Option<IVec3>; 8]> {
    if 2.0 * radius > CELL {
        return [None].into_iter().collect();
    }
    cells_around((centre, radius)).map(Some).collect()
}

fn cells_around((centre, radius): (Vec3, f32)) -> impl Iterator<Item = IVec3> {
    let (low, high) = (cell_of(centre - radius), cell_of(centre + radius));
    (low.x..=high.x).flat_map(move |x| {
        (low.y..=high.y).flat_map(move |y| (low.z..=high.z).map(move |z| IVec3::new(x, y, z)))
    })
}

impl<Id: Copy + Ord + Hash> Grid<Id> {
    pub fn is_empty(&self) -> bool {
        self.spheres.is_empty()
    }

    /// Adds, moves or removes a sphere, given as centre and radius. Says whether that changed anything.
    pub fn set(&mut self, id: Id, sphere: Option<(Vec3, f32)>) -> bool {
        if self.spheres.get(&id) == sphere.as_ref() {
            return false;
        }
        for cell in self.spheres.remove(&id).into_iter().flat_map(cells_of) {
            let others = self.cells.entry(cell).or_default();
            others.retain(|other| *other != id);
            if others.is_empty() {
                self.cells.remove(&cell);
            }
        }
        for cell in sphere.into_iter().flat_map(cells_of) {
            self.cells.entry(cell).or_default().push(id);
        }
        self.spheres.extend(sphere.map(|sphere| (id, sphere)));
        true
    }

    /// The spheres that reach into another, in no order.
    pub fn touching(&self, (centre, radius): (Vec3, f32)) -> SmallVec<[Id; 2]> {
        let touches = |id: &Id| {
            self.spheres.get(id).is_some_and(|(other, its)| other.distance(centre) <= radius + its)
        };
        if (2.0 * radius / CELL + 2.0).powi(3) >= self.spheres.len() as f32 {
            return self.spheres.keys().copied().filter(touches).collect();
        }
        let cells = cells_around((centre, radius)).map(Some).chain([None]);
        let mut found: SmallVec<_> = cells
            .filter_map(|cell| self.cells.get(&cell))
            .flatten()
            .copied()
            .filter(touches)
            .collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The spheres that contain `point`, the one with the nearest centre first.
    pub fn containing(&self, point: Vec3) -> SmallVec<[Id; 2]> {
        let cells = [Some(cell_of(point)), None];
        let near = cells.into_iter().filter_map(|cell| self.cells.get(&cell)).flatten();
        let measure = |&id: &Id| {
            let (centre, radius) = self.spheres.get(&id)?;
            Some((centre.distance(point), id)).filter(|(distance, _)| distance <= radius)
        };
        let mut found: SmallVec<[(f32, Id); 2]> = near.filter_map(measure).collect();
        found.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        found.into_iter().map(|(_, id)| id).collect()
    }
}
