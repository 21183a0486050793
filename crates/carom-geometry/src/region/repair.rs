//! Making a region from whatever rings a user has.

use glam::Vec2;
use i_overlay::core::fill_rule::FillRule as Fill;
use i_overlay::core::overlay_rule::OverlayRule;

use super::grid::Grid;
use super::{Island, Region};
use crate::Random;
use crate::ring::{self, turn};
use crate::{Aabb, Error};

/// Pairs of edges sampled for each edge, to estimate how many pairs cross. At a million edges, the limit on crossings
/// is still 16 of the sample.
const SAMPLES_PER_EDGE: usize = 8;

/// Which points are inside rings that cross or lie within each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FillRule {
    /// Those that the rings go round more often one way than the other.
    NonZero,
    /// Those that the rings go round an odd number of times.
    EvenOdd,
}

impl Region {
    /// The largest coordinate that is accepted. Inertia grows with the fourth power of size, and must fit an `f32`.
    pub const MAX_COORDINATE: f32 = 1e9;

    /// About the most crossings that are repaired. Shuffled points have so many that repair would exhaust memory.
    pub const MAX_CROSSINGS: usize = 1_000_000;

    /// The area inside `outline` and outside all `holes`.
    ///
    /// Each ring may wind either way, and may have repeated and collinear points, which are dropped. Other points keep
    /// their coordinates. Rings may touch or cross themselves and each other: a ring encloses every point that it winds
    /// round, so a figure of eight gives two islands. Holes with no area are ignored.
    ///
    /// # Errors
    ///
    /// If a coordinate is not finite or too large, no area is left, or the rings are hopelessly tangled.
    pub fn new(outline: &[Vec2], holes: &[Vec<Vec2>]) -> Result<Self, Error> {
        check_points(outline)?;
        holes.iter().try_for_each(|hole| check_points(hole))?;
        let tidied = turning_left(outline);
        if tidied.len() < 3 {
            return Err(if has_three_distinct(outline) { Error::NoArea } else { Error::TooFewPoints });
        }
        if holes.is_empty() && ring::is_convex(&tidied) {
            return Ok(Self { islands: vec![Island { outline: tidied, holes: Vec::new() }] });
        }
        let holes: Vec<_> = holes.iter().map(|hole| turning_left(hole)).filter(|hole| hole.len() >= 3).collect();
        let rings = || holes.iter().chain([&tidied]);
        let edges: Vec<_> = rings().flat_map(|ring| ring::edges(ring)).collect();
        check_crossings(edges.len(), |i| edges[i])?;
        let grid = Grid::over(Aabb::around(rings().flatten().copied()));
        let region =
            grid.overlay([&tidied[..]], holes.iter().map(Vec::as_slice), OverlayRule::Difference, Fill::NonZero);
        if region.is_empty() { Err(Error::NoArea) } else { Ok(region) }
    }

    /// The area that `rings` enclose together, as a drawing program fills a path. It may be empty.
    ///
    /// ```
    /// use carom_geometry::{FillRule, Region, vec2};
    /// let square = |half: f32| vec![vec2(-half, -half), vec2(half, -half), vec2(half, half), vec2(-half, half)];
    /// let rings = [square(2.0), square(1.0)];
    /// assert_eq!(Region::filled(&rings, FillRule::EvenOdd)?.area(), 12.0);
    /// assert_eq!(Region::filled(&rings, FillRule::NonZero)?.area(), 16.0);
    /// # Ok::<(), carom_geometry::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a coordinate is not finite or too large, or the rings are hopelessly tangled.
    pub fn filled(rings: &[Vec<Vec2>], rule: FillRule) -> Result<Self, Error> {
        rings.iter().try_for_each(|ring| check_points(ring))?;
        let rings = || rings.iter().map(Vec::as_slice).filter(|ring| ring.len() >= 3);
        let edges: Vec<_> = rings().flat_map(ring::edges).collect();
        check_crossings(edges.len(), |i| edges[i])?;
        let fill = match rule {
            FillRule::NonZero => Fill::NonZero,
            FillRule::EvenOdd => Fill::EvenOdd,
        };
        Ok(Grid::over(Aabb::around(rings().flatten().copied())).overlay(rings(), [], OverlayRule::Subject, fill))
    }

    /// The region whose [`rings`](Self::rings) these were, point for point, so that a stored region gives the same
    /// parts again. Nothing is repaired: for other rings, use [`new`](Self::new).
    ///
    /// # Errors
    ///
    /// If a coordinate is not finite or too large, a ring has no area, or the first ring is a hole.
    pub fn from_rings(rings: impl IntoIterator<Item = Vec<Vec2>>) -> Result<Self, Error> {
        let mut islands: Vec<Island> = Vec::new();
        for ring in rings {
            check_points(&ring)?;
            match (ring::area(&ring), islands.last_mut()) {
                (area, _) if area > 0.0 => islands.push(Island { outline: ring, holes: Vec::new() }),
                (area, Some(island)) if area < 0.0 => island.holes.push(ring),
                _ => return Err(Error::NoArea),
            }
        }
        Ok(Self { islands })
    }
}

pub(super) fn check_points(points: &[Vec2]) -> Result<(), Error> {
    match points.iter().find(|point| !point.abs().cmple(Vec2::splat(Region::MAX_COORDINATE)).all()) {
        None => Ok(()),
        Some(point) if point.is_finite() => Err(Error::TooFar),
        Some(_) => Err(Error::NotFinite),
    }
}

pub(super) fn check_crossings(count: usize, edge: impl Fn(usize) -> (Vec2, Vec2)) -> Result<(), Error> {
    let pairs = 0.5 * count as f64 * count as f64;
    if pairs <= Region::MAX_CROSSINGS as f64 {
        return Ok(());
    }
    let mut random = Random::new(0);
    let samples = SAMPLES_PER_EDGE * count;
    let crossing = (0..samples).filter(|_| {
        let ((a, b), (c, d)) = (edge(random.below(count)), edge(random.below(count)));
        turn(a, b, c) * turn(a, b, d) < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0
    });
    let estimate = pairs * crossing.count() as f64 / samples as f64;
    if estimate > Region::MAX_CROSSINGS as f64 { Err(Error::Tangled) } else { Ok(()) }
}

fn turning_left(ring: &[Vec2]) -> Vec<Vec2> {
    let mut ring = ring.to_vec();
    ring::tidy(&mut ring);
    if ring::area(&ring) < 0.0 {
        ring.reverse();
    }
    ring
}

fn has_three_distinct(points: &[Vec2]) -> bool {
    let mut others = points.iter().filter(|&point| *point != points[0]);
    others.next().is_some_and(|second| others.any(|point| point != second))
}
