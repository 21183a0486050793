//! Straight lines with two ends.

use glam::Vec2;

use crate::ring::turn;
use crate::{Aabb, Intersection, Line};

/// The points between two ends, which are part of it and may be equal.
///
/// ```
/// use carom_geometry::{Intersection, Segment, vec2};
/// let floor = Segment::new([0.0, 0.0], [4.0, 0.0]);
/// assert_eq!(floor.closest_point([7.0, 4.0]), vec2(4.0, 0.0));
/// assert_eq!(floor.intersect(Segment::new([1.0, 0.0], [1.0, 2.0])), Intersection::Point(vec2(1.0, 0.0)));
/// let shared = Segment::new([3.0, 0.0], [4.0, 0.0]);
/// assert_eq!(floor.intersect(Segment::new([9.0, 0.0], [3.0, 0.0])), Intersection::Overlap(shared));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// The first end.
    pub from: Vec2,
    /// The second end.
    pub to: Vec2,
}

impl Segment {
    /// The segment between two points.
    pub fn new(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self { from: from.into(), to: to.into() }
    }

    /// The endless line that the segment is part of.
    pub fn line(self) -> Line {
        Line { from: self.from, to: self.to }
    }

    /// The distance between the ends.
    pub fn length(self) -> f32 {
        self.line().span().length() as f32
    }

    /// The tightest box around the segment.
    pub fn bounds(self) -> Aabb {
        Aabb { min: self.from.min(self.to), max: self.from.max(self.to) }
    }

    /// The point of the segment that is closest to `point`.
    pub fn closest_point(self, point: impl Into<Vec2>) -> Vec2 {
        self.line().at(self.line().fraction(point.into()).clamp(0.0, 1.0)).as_vec2()
    }

    /// How far `point` is from the segment.
    pub fn distance(self, point: impl Into<Vec2>) -> f32 {
        let point = point.into();
        self.line().at(self.line().fraction(point).clamp(0.0, 1.0)).distance(point.as_dvec2()) as f32
    }

    /// The shortest way from this segment to `other`. It has no length if they meet.
    pub fn shortest_link(self, other: Self) -> Self {
        match self.intersect(other) {
            Intersection::Point(point) | Intersection::Overlap(Self { from: point, .. }) => Self::new(point, point),
            Intersection::None => {
                let [a, b] = [self.from, self.to].map(|end| Self::new(end, other.closest_point(end)));
                let [c, d] = [other.from, other.to].map(|end| Self::new(self.closest_point(end), end));
                [b, c, d].into_iter().fold(a, |best, link| if link.length() < best.length() { link } else { best })
            }
        }
    }

    /// What the segments share. An end that touches is returned exactly, and an overlap runs the way `self` does.
    pub fn intersect(self, other: Self) -> Intersection<Self> {
        if !self.bounds().overlaps(other.bounds()) {
            return Intersection::None;
        }
        let [from, to] = [self.from, self.to].map(|end| turn(other.from, other.to, end));
        let [other_from, other_to] = [other.from, other.to].map(|end| turn(self.from, self.to, end));
        if !(from * to <= 0.0 && other_from * other_to <= 0.0) {
            return Intersection::None;
        }
        if from == to || other_from == other_to {
            return self.intersect_collinear(other);
        }
        let ends = [(from, self.from), (to, self.to), (other_from, other.from), (other_to, other.to)];
        let touching = ends.into_iter().find(|&(side, _)| side == 0.0);
        Intersection::Point(touching.map_or_else(|| self.line().at(from / (from - to)).as_vec2(), |(_, end)| end))
    }

    /// On one line, each coordinate of an end is the nearest that `other` has to offer.
    fn intersect_collinear(self, other: Self) -> Intersection<Self> {
        let bounds = other.bounds();
        let [from, to] = [self.from, self.to].map(|end| end.max(bounds.min).min(bounds.max));
        if from == to { Intersection::Point(from) } else { Intersection::Overlap(Self { from, to }) }
    }

    /// The part of the segment that lies in a box.
    pub fn clipped(self, bounds: Aabb) -> Option<Self> {
        let line = self.line();
        let (enter, leave, _) = crate::ray::through_box(self.from.as_dvec2(), line.span(), bounds);
        let end = |fraction: f64| line.at(fraction).as_vec2().max(bounds.min).min(bounds.max);
        (enter.max(0.0) <= leave.min(1.0)).then(|| Self {
            from: if enter > 0.0 { end(enter) } else { self.from },
            to: if leave < 1.0 { end(leave) } else { self.to },
        })
    }
}
