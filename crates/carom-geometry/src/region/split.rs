//! Cutting a region along a path.

use glam::Vec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::string::slice::IntSlice;

use super::grid::Grid;
use super::repair::{check_crossings, check_points};
use super::weld::weld;
use super::{Island, Region, straight};
use crate::{Aabb, Convex, Error, Intersection, Segment, ring, sort};

impl Region {
    /// The connected pieces that are left by a cut of no width along `path`.
    ///
    /// A stretch of the path that separates nothing, such as one that stops inside, leaves no mark. A path that misses
    /// gives the region's islands. A loop cuts out what it encloses.
    ///
    /// ```
    /// use carom_geometry::{Convex, Region, vec2};
    /// let pieces = Region::from(&Convex::rect(4.0, 2.0)).split(&[vec2(1.0, -9.0), vec2(1.0, 9.0)])?;
    /// assert_eq!(pieces.iter().map(Region::area).collect::<Vec<_>>(), [2.0, 6.0]);
    /// # Ok::<(), carom_geometry::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a coordinate is not finite or too large, or the path is hopelessly tangled.
    pub fn split(&self, path: &[Vec2]) -> Result<Vec<Self>, Error> {
        self.split_within(path, 0.0)
    }

    /// As [`split`](Self::split), for a path that is known only to within `error`, as after a change of frame. Where it
    /// passes a corner by less, it goes through it.
    ///
    /// # Errors
    ///
    /// As for [`split`](Self::split).
    pub fn split_within(&self, path: &[Vec2], error: f32) -> Result<Vec<Self>, Error> {
        check_path(path)?;
        let (mut pieces, rounding) = (Vec::new(), self.rounding());
        let tolerance = rounding.max(error);
        for island in &self.islands {
            let straight =
                if let &[from, to] = path { straight::split(island, Segment { from, to }, tolerance) } else { None };
            pieces.extend(straight.unwrap_or_else(|| split_on_grid(island, path, tolerance)));
        }
        Ok(Self { islands: pieces }.shaved(rounding).into_pieces())
    }

    /// The connected pieces that are left by a blade that removes a strip along `path`, with square ends and round
    /// bends. A blade that stops inside leaves a slit. One too thin for `f32` here acts as in [`split`](Self::split).
    ///
    /// # Errors
    ///
    /// As for [`split`](Self::split), and if `width` is negative or not finite.
    pub fn split_wide(&self, path: &[Vec2], width: f32) -> Result<Vec<Self>, Error> {
        check_width(width)?;
        if self.is_empty() || width <= 2.0 * self.rounding() {
            return self.split(path);
        }
        Ok(self.subtract(&Self::strip(path, width, self.surroundings())?).into_pieces())
    }

    /// What the blade of [`split_wide`](Self::split_wide) removes. Only the part of it in `bounds` is made, and a
    /// little more, so that a long path costs no precision.
    ///
    /// # Errors
    ///
    /// As for [`split_wide`](Self::split_wide).
    pub fn strip(path: &[Vec2], width: f32, bounds: Aabb) -> Result<Self, Error> {
        check_width(width)?;
        check_path(path)?;
        let rings = stroke(&straightened(path, BEND_TOLERANCE * 0.5 * width), 0.5 * width, bounds.grown(width));
        let edges: Vec<_> = rings.iter().flat_map(|ring| ring::edges(ring)).collect();
        check_crossings(edges.len(), |i| edges[i])?;
        Ok(Self::enclosed_by(&rings))
    }

    /// The stretches of `path` that lie inside, in order, each as the point where it enters or starts and the point
    /// where it leaves or ends. Running along the boundary is not inside.
    pub fn entries_and_exits(&self, path: &[Vec2]) -> Vec<[Vec2; 2]> {
        let mut stretches: Vec<[Vec2; 2]> = Vec::new();
        let (mut stops, mut was_inside) = (Vec::new(), false);
        for leg in legs(path) {
            stops.clear();
            stops.extend([leg.from, leg.to]);
            for (from, to) in self.edges() {
                match Segment::new(from, to).intersect(leg) {
                    Intersection::None => {}
                    Intersection::Point(point) => stops.push(point),
                    Intersection::Overlap(shared) => stops.extend([shared.from, shared.to]),
                }
            }
            sort::by(&mut stops, |&a, &b| leg.line().fraction(a).total_cmp(&leg.line().fraction(b)));
            stops.dedup();
            for pair in stops.windows(2) {
                let middle = pair[0].midpoint(pair[1]);
                let is_inside = self.rings().map(|ring| ring::winding(ring, middle)).sum::<Option<i32>>() > Some(0);
                match stretches.last_mut() {
                    Some(stretch) if is_inside && was_inside => stretch[1] = pair[1],
                    _ if is_inside => stretches.push([pair[0], pair[1]]),
                    _ => {}
                }
                was_inside = is_inside;
            }
        }
        stretches
    }
}

fn check_width(width: f32) -> Result<(), Error> {
    check_points(&[Vec2::splat(width)])?;
    if width < 0.0 { Err(Error::NegativeWidth) } else { Ok(()) }
}

fn check_path(path: &[Vec2]) -> Result<(), Error> {
    check_points(path)?;
    check_crossings(path.len().saturating_sub(1), |i| (path[i], path[i + 1]))
}

fn legs(path: &[Vec2]) -> impl Iterator<Item = Segment> {
    path.windows(2).filter(|ends| ends[0] != ends[1]).map(|ends| Segment::new(ends[0], ends[1]))
}

fn split_on_grid(island: &Island, path: &[Vec2], tolerance: f32) -> Vec<Island> {
    let bounds = island.bounds();
    let mut grid = Grid::over(bounds);
    // Cropping rounds a leg's ends, which could move it off a vertex, so only those beyond the grid are cropped.
    let crop = |leg: Segment| match grid.reach().contains(leg.bounds()) {
        true => Some(leg),
        false => leg.clipped(bounds.grown(bounds.size().max_element())),
    };
    let near = legs(path).filter(|leg| leg.bounds().overlaps(bounds.grown(tolerance)));
    let legs: Vec<_> = near.filter_map(crop).collect();
    if legs.is_empty() {
        return vec![island.clone()];
    }
    let [rings, legs] = weld(island, &legs, tolerance).map(|paths| grid.snap(paths.iter().map(Vec::as_slice)));
    let pieces = rings.slice_by_paths(&legs, FillRule::Positive);
    if pieces.len() < 2 {
        return vec![island.clone()];
    }
    // Filling each piece again closes the slits of no width that the path left in it.
    let healed: Vec<_> = pieces.iter().flat_map(|piece| Grid::fill(piece)).collect();
    grid.into_region(&healed).islands
}

/// The same path to within `tolerance`. A pointer gives many points to a blade's width, and their bends would all cross.
fn straightened(path: &[Vec2], tolerance: f32) -> Vec<Vec2> {
    let mut kept = path[..path.len().min(1)].to_vec();
    let mut waiting = vec![path];
    while let Some(run) = waiting.pop() {
        let &[from, ref between @ .., to] = run else { continue };
        let is_near = |&point: &Vec2| Segment { from, to }.closest_point(point).distance(point) <= tolerance;
        if between.iter().all(is_near) {
            kept.push(to);
        } else {
            waiting.extend([&run[run.len() / 2..], &run[..=run.len() / 2]]);
        }
    }
    kept
}

/// Rings around what lies within `radius` of the part of `path` that is in `bounds`, but not beyond its ends.
fn stroke(path: &[Vec2], radius: f32, bounds: Aabb) -> Vec<Vec<Vec2>> {
    let mut rings = Vec::new();
    for (index, whole) in legs(path).enumerate() {
        let Some(leg) = whole.clipped(bounds) else { continue };
        let left = radius * whole.line().normal();
        rings.push(vec![leg.from - left, leg.to - left, leg.to + left, leg.from + left]);
        if index > 0 && leg.from == whole.from {
            rings.push(Convex::circle(leg.from, radius).outline_within(BEND_TOLERANCE * radius));
        }
    }
    rings
}

/// How far a bend of a wide cut may stray from a circle, as a share of its radius. Finer bends only add parts.
const BEND_TOLERANCE: f32 = 0.03;
