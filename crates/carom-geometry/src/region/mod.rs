//! Filled areas of any shape.

mod boolean;
mod chunks;
mod grid;
mod mesh;
mod parts;
mod repair;
mod split;
mod straight;
mod voronoi;
mod weld;

use glam::Vec2;

pub use chunks::Chunks;
pub use repair::FillRule;

use crate::{Aabb, Convex, Placement, Pose, ring};

/// A filled area: any number of islands, each with any number of holes.
///
/// Rings do not cross, but for rounding, and may touch at points. Islands that share only points are separate islands.
/// The default region is empty, as is what remains when everything is cut away.
///
/// ```
/// use carom_geometry::{Region, vec2};
/// let square = |half: f32| vec![vec2(-half, -half), vec2(half, -half), vec2(half, half), vec2(-half, half)];
/// let frame = Region::new(&square(2.0), &[square(1.0)])?;
/// assert_eq!(frame.area(), 12.0);
/// assert!(!frame.contains([0.0, 0.0]));
/// assert_eq!(frame.convex_parts().len(), 4);
/// # Ok::<(), carom_geometry::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Region {
    islands: Vec<Island>,
}

/// One connected piece of a region.
#[derive(Clone, Debug, PartialEq)]
struct Island {
    /// Turns left.
    outline: Vec<Vec2>,
    /// Each turns right.
    holes: Vec<Vec<Vec2>>,
}

impl Region {
    /// Whether there is nothing in the region.
    pub fn is_empty(&self) -> bool {
        self.islands.is_empty()
    }

    /// Each island's outline, which turns left, followed by its holes, which turn right. So the filled side of every
    /// edge is its left.
    pub fn rings(&self) -> impl Iterator<Item = &[Vec2]> {
        self.islands.iter().flat_map(Island::rings)
    }

    /// Each island's outline and holes.
    pub fn islands(&self) -> impl ExactSizeIterator<Item = (&[Vec2], &[Vec<Vec2>])> {
        self.islands.iter().map(|island| (&island.outline[..], &island.holes[..]))
    }

    /// Each edge of each ring, as its start and end.
    pub fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.rings().flat_map(ring::edges)
    }

    /// One region for each island.
    pub fn into_pieces(self) -> Vec<Self> {
        self.islands.into_iter().map(|island| Self { islands: vec![island] }).collect()
    }

    /// The filled area.
    pub fn area(&self) -> f32 {
        self.precise_area() as f32
    }

    /// The filled area, precise enough to tell what a small cut took from a large region.
    pub fn precise_area(&self) -> f64 {
        self.rings().map(ring::area).fold(0.0, |sum, area| sum + area)
    }

    /// The length of all rings together.
    pub fn perimeter(&self) -> f32 {
        self.edges().map(|(from, to)| from.distance(to)).sum()
    }

    /// The number of points in all rings together.
    pub fn point_count(&self) -> usize {
        self.rings().map(<[Vec2]>::len).sum()
    }

    /// The tightest box around the region.
    pub fn bounds(&self) -> Aabb {
        self.islands.iter().map(Island::bounds).fold(Aabb::EMPTY, Aabb::union)
    }

    /// Whether `point` is in the filled area or on its boundary.
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        self.rings().map(|ring| ring::winding(ring, point)).sum::<Option<i32>>() != Some(0)
    }

    /// This region, moved from a local frame to its parent.
    pub fn placed(&self, pose: Pose) -> Self {
        self.mapped(|point| pose * point, false)
    }

    /// This region, stretched about the origin. A negative factor mirrors it.
    pub fn scaled(&self, scale: impl Into<Vec2>) -> Self {
        let scale = scale.into();
        self.mapped(|point| scale * point, (scale.x < 0.0) != (scale.y < 0.0))
    }

    /// This region, taken from a mask's pixel coordinates to where the mask is placed.
    pub fn placed_by(&self, placement: Placement) -> Self {
        self.mapped(|point| placement * point, placement.mirrors())
    }

    /// How far rounding may have moved a point of the region: a few units in the last place.
    pub fn rounding(&self) -> f32 {
        let bounds = self.bounds();
        4.0 * f32::EPSILON * bounds.min.abs().max(bounds.max.abs()).max_element()
    }

    /// Removes the hairs that a cut along an edge leaves. They could not be seen, but would collide.
    fn shaved(mut self, width: f32) -> Self {
        let shaved_area = |ring: &mut Vec<Vec2>| {
            ring::shave(ring, width);
            ring::area(ring)
        };
        self.islands.retain_mut(|island| {
            island.holes.retain_mut(|hole| shaved_area(hole) < 0.0);
            shaved_area(&mut island.outline) > 0.0
        });
        self
    }

    fn mapped(&self, map: impl Fn(Vec2) -> Vec2, mirrors: bool) -> Self {
        let map_ring = |ring: &[Vec2]| match mirrors {
            true => ring.iter().rev().map(|&point| map(point)).collect(),
            false => ring.iter().map(|&point| map(point)).collect(),
        };
        Self {
            islands: self.islands.iter().filter_map(|island| Island::tidied(island.rings().map(map_ring))).collect(),
        }
    }
}

impl From<&Convex> for Region {
    /// The area within the shape's [`outline`](Convex::outline): empty for a segment.
    fn from(shape: &Convex) -> Self {
        Self::new(&shape.outline(), &[]).unwrap_or_default()
    }
}

impl FromIterator<Self> for Region {
    /// Gathers the islands of regions that do not overlap. Unlike a union, it leaves apart those that share an edge.
    fn from_iter<I: IntoIterator<Item = Self>>(regions: I) -> Self {
        Self { islands: regions.into_iter().flat_map(|region| region.islands).collect() }
    }
}

impl Island {
    /// An island from its outline and then its holes, less the points and rings that rounding has flattened.
    fn tidied(rings: impl IntoIterator<Item = Vec<Vec2>>) -> Option<Self> {
        let mut rings = rings.into_iter().map(|mut ring| {
            ring::tidy(&mut ring);
            ring
        });
        let outline = rings
            .next()
            .filter(|outline| ring::area(outline) > 0.0 && outline.iter().all(|point| point.is_finite()))?;
        Some(Self { outline, holes: rings.filter(|hole| ring::area(hole) < 0.0).collect() })
    }

    fn rings(&self) -> impl Iterator<Item = &[Vec2]> {
        std::iter::once(&self.outline).chain(&self.holes).map(Vec::as_slice)
    }

    fn bounds(&self) -> Aabb {
        Aabb::around(self.rings().flatten().copied())
    }

    fn is_convex(&self) -> bool {
        self.holes.is_empty() && ring::is_convex(&self.outline)
    }
}
