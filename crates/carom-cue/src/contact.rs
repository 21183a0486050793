//! When a moving ball first touches something.

use glam::DVec2;

use crate::Cushion;
use crate::quartic::Quartic;

/// Things closer than this touch, in metres. It is far above the rounding of a position, and far below what shows.
const SKIN: f64 = 1e-9;
/// A normal speed below this, in m/s, is rounding: the ball runs along what it touches.
const CREEP: f64 = 1e-9;
/// How far each piece of cushion reaches past its ends, in metres, so that no ball finds a crack between two.
const LAP: f64 = 1e-7;

/// A point under constant acceleration.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Path {
    pub at: DVec2,
    pub velocity: DVec2,
    pub acceleration: DVec2,
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    min: DVec2,
    max: DVec2,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    pub fn around(a: DVec2, b: DVec2, margin: f64) -> Self {
        Self { min: a.min(b) - (margin + LAP), max: a.max(b) + (margin + LAP) }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn meets(&self, other: &Self) -> bool {
        (self.min.x <= other.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.x <= self.max.x)
            & (other.min.y <= self.max.y)
    }
}

impl Path {
    fn point(&self, t: f64) -> DVec2 {
        self.at + (self.velocity + self.acceleration * (0.5 * t)) * t
    }

    pub fn after(&self, t: f64) -> Self {
        Self { at: self.point(t), velocity: self.velocity + self.acceleration * t, acceleration: self.acceleration }
    }

    pub fn relative_to(&self, other: &Self) -> Self {
        let acceleration = self.acceleration - other.acceleration;
        Self { at: self.at - other.at, velocity: self.velocity - other.velocity, acceleration }
    }

    /// A box that holds a ball of this radius for so long. A parabola stays within its Bézier control points.
    pub fn bounds(&self, duration: f64, radius: f64) -> Bounds {
        let control = self.at + self.velocity * (0.5 * duration);
        Bounds::around(self.at, self.point(duration), radius).union(Bounds::around(control, control, radius))
    }

    /// How long until the point comes within `distance` of `center`, if it does by `horizon`.
    pub fn time_to_circle(&self, center: DVec2, distance: f64, horizon: f64) -> Option<f64> {
        first_touch(self.gap_to_circle(center, distance), horizon, |_| true)
    }

    /// The difference of squared distances, scaled so that near contact it is the gap in metres.
    fn gap_to_circle(&self, center: DVec2, distance: f64) -> Quartic {
        let (c, b, a) = (self.at - center, self.velocity, self.acceleration);
        let terms = [c.dot(c) - distance * distance, 2.0 * b.dot(c), b.dot(b) + a.dot(c), a.dot(b), 0.25 * a.dot(a)];
        let scale = 0.5 / distance;
        Quartic(terms.map(|term| term * scale))
    }
}

/// The first time at which `gap` closes where the obstacle is `solid`.
///
/// Contact at the start is decided by the state, never by discarding small roots: that would let a ball that rests
/// against a cushion pass through it.
fn first_touch(mut gap: Quartic, horizon: f64, solid: impl Fn(f64) -> bool) -> Option<f64> {
    let [distance, opening, ..] = gap.0;
    if distance <= SKIN && solid(0.0) {
        if opening < -CREEP {
            return Some(0.0);
        }
        // Any overlap is rounding, so the surface is taken to be here. A ball that runs along it may sink by the
        // skin, which tells one that is pressed in from one that is not.
        gap.0[0] = if opening > CREEP { distance.max(0.0) } else { SKIN };
    }
    gap.first_fall(horizon, solid)
}

/// A piece of cushion moved out by a ball's radius, so that it stops the ball's centre.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    shape: Shape,
    /// The face is solid to this depth, in metres, and no further: another part of the table may lie behind it.
    depth: f64,
    /// Of the cushion itself.
    pub bounds: Bounds,
}

#[derive(Clone, Copy, Debug)]
enum Shape {
    Line { from: DVec2, along: DVec2, length: f64 },
    Arc { center: DVec2, radius: f64, first: DVec2, last: DVec2 },
}

impl Face {
    pub fn new(cushion: &Cushion, ball_radius: f64) -> Self {
        let (shape, bounds) = match *cushion {
            Cushion::Line { from, to } => {
                let (along, length) = (to - from).normalize_and_length();
                (Shape::Line { from: from + along.perp() * ball_radius, along, length }, Bounds::around(from, to, 0.0))
            }
            Cushion::Arc { center, radius, start, sweep } => {
                let (first, last) = (DVec2::from_angle(start), DVec2::from_angle(start + sweep));
                let bulge = radius * (1.0 - libm::cos(sweep / 2.0));
                let bounds = Bounds::around(center + first * radius, center + last * radius, bulge);
                (Shape::Arc { center, radius: radius + ball_radius, first, last }, bounds)
            }
        };
        Self { shape, depth: 2.0 * ball_radius, bounds }
    }

    pub fn is_straight(&self) -> bool {
        matches!(self.shape, Shape::Line { .. })
    }

    /// The unit vector from the face toward a ball at `at`.
    pub fn normal(&self, at: DVec2) -> DVec2 {
        match self.shape {
            Shape::Line { along, .. } => along.perp(),
            Shape::Arc { center, .. } => (at - center).normalize(),
        }
    }

    /// How deep a ball at `at` is in the cushion. Not positive if it is clear.
    pub fn overlap(&self, at: DVec2) -> f64 {
        let overlap = match self.shape {
            Shape::Line { from, along, .. } => (at - from).perp_dot(along),
            Shape::Arc { center, radius, .. } => radius - at.distance(center),
        };
        if overlap <= self.depth && self.spans(at) { overlap } else { 0.0 }
    }

    fn spans(&self, at: DVec2) -> bool {
        match self.shape {
            Shape::Line { from, along, length } => (-LAP..=length + LAP).contains(&(at - from).dot(along)),
            Shape::Arc { center, first, last, .. } => {
                first.perp_dot(at - center) >= -LAP && (at - center).perp_dot(last) >= -LAP
            }
        }
    }

    /// How long until a ball on `path` touches the face, if it does by `horizon`.
    pub fn time_to_touch(&self, path: &Path, horizon: f64) -> Option<f64> {
        let gap = match self.shape {
            Shape::Line { from, along, .. } => {
                let [c0, c1, c2] = [path.at - from, path.velocity, 0.5 * path.acceleration].map(|v| along.perp_dot(v));
                Quartic([c0, c1, c2, 0.0, 0.0])
            }
            Shape::Arc { center, radius, .. } => path.gap_to_circle(center, radius),
        };
        let behind = gap.0[0] < -0.25 * self.depth;
        first_touch(gap, horizon, |t| !(behind && t == 0.0) && self.spans(path.point(t)))
    }
}
