//! Ball against ball, after Alciatore: restitution along the line of centres, and friction across it that throws the
//! object ball off that line.

use glam::{DVec2, DVec3};

use crate::{Ball, Physics};

/// Resolves an impact between two touching balls, which part at `least_rebound` m/s or more.
pub(crate) fn collide(a: &mut Ball, b: &mut Ball, least_rebound: f64, physics: &Physics) {
    let (normal, closing) = ((b.at - a.at).normalize(), closing_speed(a, b));
    let push = 0.5 * (closing + (physics.ball_restitution * closing).max(least_rebound));
    rub(a, b, normal, push, physics).apply(a, b);
    a.velocity -= normal * push;
    b.velocity += normal * push;
}

/// In m/s, or zero if the balls are parting.
pub(crate) fn closing_speed(a: &Ball, b: &Ball) -> f64 {
    (a.velocity - b.velocity).dot((b.at - a.at).normalize()).max(0.0)
}

/// What friction does to the first of two balls. The second gets the same spin and the opposite velocity.
pub(crate) struct Rub {
    velocity: DVec2,
    spin: DVec3,
}

/// The friction that goes with a `push` along the `normal` from `a` to `b`.
pub(crate) fn rub(a: &Ball, b: &Ball, normal: DVec2, push: f64, physics: &Physics) -> Rub {
    let axis = normal.extend(0.0);
    let across = (a.velocity - b.velocity).reject_from_normalized(normal);
    let slip = across.extend(0.0) + physics.radius * (a.spin + b.spin).cross(axis);
    let slip_speed = slip.length();
    // An impulse of a seventh of the slip stops it, and friction can do no more than that.
    let grip = physics.ball_friction_at(slip_speed) * push;
    let friction = slip * if 7.0 * grip < slip_speed { -grip / slip_speed } else { -1.0 / 7.0 };
    Rub { velocity: friction.truncate(), spin: axis.cross(friction) * (2.5 / physics.radius) }
}

impl Rub {
    pub fn scaled(self, share: f64) -> Self {
        Self { velocity: self.velocity * share, spin: self.spin * share }
    }

    pub fn apply(self, a: &mut Ball, b: &mut Ball) {
        a.velocity += self.velocity;
        b.velocity -= self.velocity;
        a.spin += self.spin;
        b.spin += self.spin;
    }
}
