//! Endless lines.

use glam::{DVec2, Vec2};

use crate::ring::turn;

/// The endless line through two points, directed from the first to the second.
///
/// If the points are equal there is no line: every point is then [`Side::On`] it and projects to `from`.
///
/// ```
/// use carom_geometry::{Intersection, Line, Side, vec2};
/// let wall = Line::new([2.0, 0.0], [2.0, 1.0]);
/// assert_eq!(wall.side([0.0, 5.0]), Side::Left);
/// assert_eq!(wall.reflect([0.0, 5.0]), vec2(4.0, 5.0));
/// assert_eq!(wall.intersect(Line::new([0.0, 0.0], [1.0, 3.0])), Intersection::Point(vec2(2.0, 6.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    /// A point on the line.
    pub from: Vec2,
    /// A point further along it.
    pub to: Vec2,
}

/// Where a point lies, looking along a line with y up. With y down, left and right change places on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The side that +y is on for a line along +x.
    Left,
    /// Exactly on the line.
    On,
    /// The side that -y is on for a line along +x.
    Right,
}

/// What two lines, or two segments, have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intersection<T> {
    /// Nothing.
    None,
    /// One point, where they cross or touch.
    Point(Vec2),
    /// A whole line or segment.
    Overlap(T),
}

impl Line {
    /// The line through two points.
    pub fn new(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self { from: from.into(), to: to.into() }
    }

    /// Which side `point` is on, with no tolerance.
    pub fn side(self, point: impl Into<Vec2>) -> Side {
        match turn(self.from, self.to, point.into()) {
            turn if turn > 0.0 => Side::Left,
            turn if turn < 0.0 => Side::Right,
            _ => Side::On,
        }
    }

    /// How far `point` is to the left: negative on the right.
    pub fn signed_distance(self, point: impl Into<Vec2>) -> f32 {
        self.span().normalize_or_zero().perp_dot(point.into().as_dvec2() - self.from.as_dvec2()) as f32
    }

    /// The unit vector that points to the left.
    pub fn normal(self) -> Vec2 {
        self.span().normalize_or_zero().perp().as_vec2()
    }

    /// The point of the line that is closest to `point`.
    pub fn project(self, point: impl Into<Vec2>) -> Vec2 {
        self.at(self.fraction(point.into())).as_vec2()
    }

    /// The mirror image of `point`. For a velocity, see [`bounce`](crate::bounce).
    pub fn reflect(self, point: impl Into<Vec2>) -> Vec2 {
        let point = point.into();
        (2.0 * self.at(self.fraction(point)) - point.as_dvec2()).as_vec2()
    }

    /// Where the lines cross: nowhere if they are parallel, and everywhere if they are the same.
    pub fn intersect(self, other: Self) -> Intersection<Self> {
        let (slant, offset) = (self.span().perp_dot(other.span()), turn(other.from, other.to, self.from));
        if slant != 0.0 {
            let point = self.at(offset / slant).as_vec2();
            if point.is_finite() { Intersection::Point(point) } else { Intersection::None }
        } else if offset == 0.0 && self.side(other.from) == Side::On {
            Intersection::Overlap(self)
        } else {
            Intersection::None
        }
    }

    pub(crate) fn span(self) -> DVec2 {
        self.to.as_dvec2() - self.from.as_dvec2()
    }

    /// The point that is `fraction` of the way from `from` to `to`.
    pub(crate) fn at(self, fraction: f64) -> DVec2 {
        self.from.as_dvec2() + fraction * self.span()
    }

    /// The inverse of [`at`](Self::at), for the projection of `point`.
    pub(crate) fn fraction(self, point: Vec2) -> f64 {
        let span = self.span();
        if span == DVec2::ZERO { 0.0 } else { span.dot(point.as_dvec2() - self.from.as_dvec2()) / span.dot(span) }
    }
}
