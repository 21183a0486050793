//! A region that is kept in small pieces, so that a small change to it is a small job.

use std::ops::Index;
use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::Region;
use crate::{Aabb, MassProperties, sort};

/// A filled area, as connected chunks of few points each that lie against each other and do not overlap.
///
/// A chunk that grows past [`MAX_POINTS`](Self::MAX_POINTS) is divided along a level or upright line, so the chunks are
/// small where there is detail and large where there is none. Clones share the chunks that neither has replaced.
///
/// ```
/// use carom_geometry::{Chunks, Convex, Region};
/// let wheel = Region::new(&Convex::circle([0.0, 0.0], 1.0).outline_within(1e-5), &[])?;
/// let chunks = Chunks::from(wheel.clone());
/// assert!(chunks.len() > 4);
/// assert!((chunks.merged().area() - wheel.area()).abs() < 1e-5);
/// # Ok::<(), carom_geometry::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Chunks(Arc<Vec<Arc<Region>>>);

impl Chunks {
    /// The most points in a chunk, unless no line makes it simpler. Most bodies are then one chunk, and a boolean on
    /// one takes some tens of microseconds.
    pub const MAX_POINTS: usize = 128;

    /// The number of chunks.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The chunks, in order.
    pub fn iter(&self) -> std::slice::Iter<'_, Arc<Region>> {
        self.0.iter()
    }

    /// Adds a region that overlaps none of the chunks, as one or more chunks at the end.
    pub fn push(&mut self, region: Arc<Region>) {
        let chunks = Arc::make_mut(&mut self.0);
        if region.islands.len() == 1 && region.point_count() <= Self::MAX_POINTS {
            return chunks.push(region);
        }
        let mut waiting = Arc::unwrap_or_clone(region).into_pieces();
        while let Some(piece) = waiting.pop() {
            match divide(&piece) {
                Some(smaller) => waiting.extend(smaller),
                None => chunks.push(Arc::new(piece)),
            }
        }
    }

    /// Removes a chunk. The last one takes its index.
    ///
    /// # Panics
    ///
    /// If there is no such chunk.
    pub fn swap_remove(&mut self, index: usize) -> Arc<Region> {
        Arc::make_mut(&mut self.0).swap_remove(index)
    }

    /// The whole area as one region, without the borders between chunks.
    pub fn merged(&self) -> Region {
        match &self.0[..] {
            [only] => Region::clone(only),
            chunks => Region::union_all(chunks.iter().map(Arc::as_ref)),
        }
    }

    /// The tightest box around all chunks.
    pub fn bounds(&self) -> Aabb {
        self.iter().map(|chunk| chunk.bounds()).fold(Aabb::EMPTY, Aabb::union)
    }

    /// The mass properties of all chunks together.
    pub fn mass_properties(&self) -> MassProperties {
        MassProperties::of_rings(self.iter().flat_map(|chunk| chunk.rings()))
    }
}

impl From<Region> for Chunks {
    fn from(region: Region) -> Self {
        let mut chunks = Self::default();
        chunks.push(Arc::new(region));
        chunks
    }
}

impl FromIterator<Region> for Chunks {
    /// Takes the chunks as they are, so that stored chunks come back the same.
    fn from_iter<I: IntoIterator<Item = Region>>(chunks: I) -> Self {
        Self(Arc::new(chunks.into_iter().map(Arc::new).collect()))
    }
}

impl Index<usize> for Chunks {
    type Output = Arc<Region>;

    fn index(&self, index: usize) -> &Arc<Region> {
        &self.0[index]
    }
}

impl PartialEq for Chunks {
    fn eq(&self, other: &Self) -> bool {
        let are_equal = |(a, b): (&Arc<Region>, &Arc<Region>)| Arc::ptr_eq(a, b) || a == b;
        Arc::ptr_eq(&self.0, &other.0) || (self.len() == other.len() && self.iter().zip(other.iter()).all(are_equal))
    }
}

/// Simpler pieces of an island that has too many points, along the line that adds the fewest.
fn divide(island: &Region) -> Option<Vec<Region>> {
    let count = island.point_count();
    if count <= Chunks::MAX_POINTS {
        return None;
    }
    let (bounds, around) = (island.bounds(), island.surroundings());
    let longer = bounds.size().max_position();
    let mut lines = [longer, 1 - longer].map(|axis| (axis, middle_line(island, axis)));
    sort::by_key(&mut lines, |&(axis, at)| island.edges().filter(|(a, b)| (a[axis] < at) != (b[axis] < at)).count());
    lines.into_iter().find_map(|(axis, at)| {
        let (mut from, mut to): (Vec2, Vec2) = (around.min, around.max);
        (from[axis], to[axis]) = (at, at);
        let pieces = island.split(&[from, to]).ok()?;
        pieces.iter().all(|piece| piece.point_count() < count).then_some(pieces)
    })
}

/// A coordinate with about half the points on each side. It is clear of them all, and as round a number as can be, so
/// that no later rounding moves a point off the line.
fn middle_line(island: &Region, axis: usize) -> f32 {
    let mut places: Vec<f32> = island.rings().flatten().map(|point| point[axis]).collect();
    sort::by(&mut places, f32::total_cmp);
    let third = places.len() / 3;
    let gaps = places[third..places.len() - third].windows(2).map(|pair| DVec2::new(pair[0].into(), pair[1].into()));
    let widest = gaps.max_by(|a, b| (a.y - a.x).total_cmp(&(b.y - b.x))).unwrap_or_default();
    let step = libm::ldexp(0.25, libm::frexp(widest.y - widest.x).1);
    (libm::round(widest.x.midpoint(widest.y) / step) * step) as f32
}
