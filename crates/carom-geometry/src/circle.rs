//! Circles, and balls that bounce.

use glam::{DVec2, Vec2};

use crate::Segment;

/// A filled circle. Its rim counts as inside.
///
/// ```
/// use carom_geometry::{Circle, Segment, vec2};
/// let ledge = Segment::new([-9.0, 0.0], [0.0, 0.0]);
/// let touch = Circle::new([3.0, 4.0], 6.0).touch_segment(ledge).unwrap();
/// assert_eq!((touch.point, touch.normal, touch.depth), (vec2(0.0, 0.0), vec2(0.6, 0.8), 1.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    /// The middle.
    pub center: Vec2,
    /// The distance from the middle to the rim.
    pub radius: f32,
}

/// How a circle overlaps an obstacle. Moving the circle by `depth * normal` frees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// The point of the obstacle's surface that is closest to the circle's centre.
    pub point: Vec2,
    /// The unit vector out of the obstacle.
    pub normal: Vec2,
    /// How far they overlap: zero if they only touch.
    pub depth: f32,
}

impl Circle {
    /// A circle.
    pub fn new(center: impl Into<Vec2>, radius: f32) -> Self {
        Self { center: center.into(), radius }
    }

    /// Whether `point` is in the circle.
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        point.into().as_dvec2().distance(self.center.as_dvec2()) <= f64::from(self.radius)
    }

    /// How this circle overlaps a segment, ends included. A centre that is on the segment is pushed to its left.
    pub fn touch_segment(self, segment: Segment) -> Option<Touch> {
        let line = segment.line();
        let fraction = line.fraction(self.center);
        if (0.0..=1.0).contains(&fraction) && segment.from != segment.to {
            // The side gives the normal, where the way to the closest point could be nothing but rounding.
            let distance = line.signed_distance(self.center);
            let normal = if distance < 0.0 { -line.normal() } else { line.normal() };
            let depth = self.radius - distance.abs();
            return (depth >= 0.0).then(|| Touch { point: line.at(fraction).as_vec2(), normal, depth });
        }
        self.touch_circle(Self::new(if fraction > 0.0 { segment.to } else { segment.from }, 0.0))
    }

    /// How this circle overlaps another. With the same centre, it is pushed along +y.
    pub fn touch_circle(self, other: Self) -> Option<Touch> {
        let offset = self.center.as_dvec2() - other.center.as_dvec2();
        let normal = offset.normalize_or(DVec2::Y).as_vec2();
        let depth = (f64::from(self.radius) + f64::from(other.radius) - offset.length()) as f32;
        (depth >= 0.0).then(|| Touch { point: other.center + other.radius * normal, normal, depth })
    }

    /// The part of `segment` that lies in the circle.
    pub fn chord(self, segment: Segment) -> Option<Segment> {
        let line = segment.line();
        if segment.from == segment.to {
            return self.contains(segment.from).then_some(segment);
        }
        let (enter, leave) = crate::ray::through_circle(segment.from.as_dvec2(), line.span(), self)?;
        let end = |fraction: f64| line.at(fraction.clamp(0.0, 1.0)).as_vec2();
        (enter <= 1.0 && leave >= 0.0).then(|| Segment::new(end(enter), end(leave)))
    }
}

/// The velocity after a frictionless bounce off a fixed surface, whose `normal` may have any length.
///
/// A `restitution` of 1 is a mirror, and 0 leaves only the motion along the surface. A velocity that already leaves
/// the surface is unchanged, so that nothing sticks to a wall that it still overlaps.
///
/// ```
/// use carom_geometry::{bounce, vec2};
/// assert_eq!(bounce([3.0, -4.0], [0.0, 1.0], 0.5), vec2(3.0, 2.0));
/// ```
pub fn bounce(velocity: impl Into<Vec2>, normal: impl Into<Vec2>, restitution: f32) -> Vec2 {
    let (velocity, normal) = (velocity.into(), normal.into().normalize_or_zero());
    velocity - (1.0 + restitution) * velocity.dot(normal).min(0.0) * normal
}

/// A frictionless ball, for a game that moves its own.
///
/// ```
/// use carom_geometry::{Ball, vec2};
/// let mut cue = Ball { center: vec2(0.0, 0.0), radius: 1.0, velocity: vec2(3.0, 1.0), mass: 1.0 };
/// let mut red = Ball { center: vec2(2.0, 0.0), velocity: vec2(0.0, 0.0), ..cue };
/// assert_eq!(cue.collide(&mut red, 1.0), Some(3.0));
/// assert_eq!((cue.velocity, red.velocity), (vec2(0.0, 1.0), vec2(3.0, 0.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball {
    /// Where it is.
    pub center: Vec2,
    /// Its size.
    pub radius: f32,
    /// How it moves.
    pub velocity: Vec2,
    /// Above zero. An infinite mass is never deflected.
    pub mass: f32,
}

impl Ball {
    /// The space that the ball takes up.
    pub fn circle(self) -> Circle {
        Circle { center: self.center, radius: self.radius }
    }

    /// If the balls touch and are closing, changes their velocities and returns the size of the impulse.
    ///
    /// Momentum is kept. They part at `restitution` times the speed at which they met, along the line of their centres.
    pub fn collide(&mut self, other: &mut Self, restitution: f32) -> Option<f32> {
        let normal = self.circle().touch_circle(other.circle())?.normal;
        let closing = (other.velocity - self.velocity).dot(normal);
        let impulse = (1.0 + restitution) * closing / (self.mass.recip() + other.mass.recip());
        (impulse > 0.0 && impulse.is_finite()).then(|| {
            self.velocity += impulse / self.mass * normal;
            other.velocity -= impulse / other.mass * normal;
            impulse
        })
    }
}
