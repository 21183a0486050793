//! Making a blade and an outline meet exactly where they meet but for rounding.
//!
//! A blade that is aimed through a corner passes a hair to one side of it, and would leave two pieces hanging together
//! by that hair. So each is bent to go through the points of the other that are so near.

use glam::Vec2;

use super::Island;
use crate::{Aabb, Segment, ring, sort};

/// The island's rings and the blade's legs, bent through the points within `tolerance`. A leg may meet another too.
pub(super) fn weld(island: &Island, legs: &[Segment], tolerance: f32) -> [Vec<Vec<Vec2>>; 2] {
    let corners = Points::new(island.rings().flatten().copied().collect(), tolerance);
    let onto_corner = |end: Vec2| corners.near(Segment::new(end, end)).next().unwrap_or(end);
    let legs: Vec<_> = legs.iter().map(|leg| Segment::new(onto_corner(leg.from), onto_corner(leg.to))).collect();
    let ends = Points::new(legs.iter().flat_map(|leg| [leg.from, leg.to]).collect(), tolerance);
    let all = Points::new([&corners.sorted[..], &ends.sorted].concat(), tolerance);
    let bend_ring = |ring: &[Vec2]| {
        let mut bent = Vec::with_capacity(ring.len());
        ring::edges(ring).for_each(|(from, to)| ends.add_start_and_stops(Segment { from, to }, &mut bent));
        bent
    };
    let bend_leg = |&leg: &Segment| {
        let mut bent = Vec::new();
        all.add_start_and_stops(leg, &mut bent);
        bent.push(leg.to);
        bent
    };
    [island.rings().map(bend_ring).collect(), legs.iter().map(bend_leg).collect()]
}

struct Points {
    /// From left to right, so that a short segment looks at few.
    sorted: Vec<Vec2>,
    tolerance: f32,
}

impl Points {
    fn new(mut points: Vec<Vec2>, tolerance: f32) -> Self {
        sort::by(&mut points, |a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        points.dedup();
        Self { sorted: points, tolerance }
    }

    fn near(&self, segment: Segment) -> impl Iterator<Item = Vec2> {
        let bounds = segment.bounds().grown(self.tolerance);
        let first = self.sorted.partition_point(|point| point.x < bounds.min.x);
        self.sorted[first..]
            .iter()
            .copied()
            .take_while(move |point| point.x <= bounds.max.x)
            .filter(move |&point| bounds.contains(Aabb::around([point])) && segment.distance(point) <= self.tolerance)
    }

    /// Adds the start of a segment to `path`, and then the points that it passes on its way, in order.
    fn add_start_and_stops(&self, segment: Segment, path: &mut Vec<Vec2>) {
        path.push(segment.from);
        let first = path.len();
        path.extend(self.near(segment).filter(|&point| point != segment.from && point != segment.to));
        sort::by(&mut path[first..], |&a, &b| segment.line().fraction(a).total_cmp(&segment.line().fraction(b)));
    }
}
