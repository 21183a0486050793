//! Adding regions together and taking them from each other.

use glam::{DVec2, Vec2};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;

use super::Region;
use super::grid::Grid;
use crate::{Aabb, Segment, ring};

impl Region {
    /// What is in either region.
    pub fn union(&self, other: &Self) -> Self {
        Self::union_all([self, other])
    }

    /// What is in any of `regions`.
    pub fn union_all<'a>(regions: impl IntoIterator<Item = &'a Self>) -> Self {
        let union = Self::enclosed_by(&regions.into_iter().flat_map(Self::rings).collect::<Vec<_>>());
        let rounding = union.rounding();
        union.shaved(rounding)
    }

    /// What is in this region and not in `other`.
    ///
    /// ```
    /// use carom_geometry::{Convex, Region};
    /// let plank = Region::from(&Convex::rect(6.0, 1.0));
    /// let halves = plank.subtract(&Region::from(&Convex::rect(2.0, 9.0))).into_pieces();
    /// assert_eq!(halves.iter().map(Region::area).collect::<Vec<_>>(), [2.0, 2.0]);
    /// ```
    pub fn subtract(&self, other: &Self) -> Self {
        if self.bounds().overlaps(other.bounds()) { self.clip(other, OverlayRule::Difference) } else { self.clone() }
    }

    /// What is in both regions.
    pub fn intersect(&self, other: &Self) -> Self {
        if self.bounds().overlaps(other.bounds()) { self.clip(other, OverlayRule::Intersect) } else { Self::default() }
    }

    /// Whether the regions overlap, or come within `gap` of each other.
    pub fn touches(&self, other: &Self, gap: f32) -> bool {
        let (reach, other_reach) = (self.bounds().grown(gap), other.bounds().grown(gap));
        if !reach.overlaps(other.bounds()) {
            return false;
        }
        let (edges, other_edges) = (self.edges_in(other_reach), other.edges_in(reach));
        let are_close =
            |a: Segment, b: Segment| a.bounds().grown(gap).overlaps(b.bounds()) && a.shortest_link(b).length() <= gap;
        let holds_part_of = |a: &Self, b: &Self| b.islands.iter().any(|island| a.contains(island.outline[0]));
        edges.iter().any(|&a| other_edges.iter().any(|&b| are_close(a, b)))
            || holds_part_of(self, other)
            || holds_part_of(other, self)
    }

    fn edges_in(&self, bounds: Aabb) -> Vec<Segment> {
        self.edges().map(|(from, to)| Segment { from, to }).filter(|edge| edge.bounds().overlaps(bounds)).collect()
    }

    /// The points that `rings` go round more often leftward than rightward.
    pub(crate) fn enclosed_by(rings: &[impl AsRef<[Vec2]>]) -> Self {
        let rings = || rings.iter().map(AsRef::as_ref);
        Grid::over(Aabb::around(rings().flatten().copied())).overlay(
            rings(),
            [],
            OverlayRule::Subject,
            FillRule::Positive,
        )
    }

    /// A boolean whose result lies within this region, so that it has this region's precision however large `other` is.
    fn clip(&self, other: &Self, rule: OverlayRule) -> Self {
        let grid = Grid::over(self.bounds());
        let result = if grid.reach().contains(other.bounds()) {
            grid.overlay(self.rings(), other.rings(), rule, FillRule::Positive)
        } else {
            let surroundings = self.surroundings();
            let cropped: Vec<_> = other.rings().map(|ring| crop(ring, surroundings)).collect();
            grid.overlay(self.rings(), cropped.iter().map(Vec::as_slice), rule, FillRule::Positive)
        };
        result.shaved(self.rounding())
    }

    /// A box that is well clear of the region, and well within the reach of its grid.
    pub(super) fn surroundings(&self) -> Aabb {
        let bounds = self.bounds();
        bounds.grown(bounds.size().max_element())
    }
}

/// A ring that stays in `bounds`, and winds round each point there as `ring` does.
fn crop(ring: &[Vec2], bounds: Aabb) -> Vec<Vec2> {
    let (min, max) = (bounds.min.as_dvec2(), bounds.max.as_dvec2());
    let mut ring = ring.iter().map(|point| point.as_dvec2()).collect();
    for (point, outward) in [(min, DVec2::NEG_X), (min, DVec2::NEG_Y), (max, DVec2::X), (max, DVec2::Y)] {
        keep_behind(&mut ring, point, outward);
    }
    ring.iter().map(|point| point.as_vec2().max(bounds.min).min(bounds.max)).collect()
}

/// Cuts off what lies beyond the line through `point` that faces `outward`.
pub(super) fn keep_behind(ring: &mut Vec<DVec2>, point: DVec2, outward: DVec2) {
    let height = |corner: DVec2| outward.dot(corner - point);
    if ring.iter().all(|&corner| height(corner) <= 0.0) {
        return;
    }
    let mut kept = Vec::with_capacity(ring.len() + 1);
    for (i, &a) in ring.iter().enumerate() {
        let b = ring[ring::after(i, ring.len())];
        if height(a) <= 0.0 {
            kept.push(a);
        }
        if height(a) * height(b) < 0.0 {
            kept.push(a + (b - a) * (height(a) / (height(a) - height(b))));
        }
    }
    *ring = kept;
}
