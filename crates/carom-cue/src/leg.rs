//! A ball's motion from one event to the next.

use glam::DVec2;

use crate::contact::Path;
use crate::{Ball, Physics};

/// Slip or speed below this, in m/s, is rounding residue and has no direction worth following.
const STILL: f64 = 1e-12;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Sliding,
    Rolling,
    /// Going nowhere, though perhaps still spinning on the spot.
    Resting,
}

/// A stretch of constant acceleration.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub start: f64,
    /// The state at `start`.
    pub ball: Ball,
    phase: Phase,
    duration: f64,
    acceleration: DVec2,
    /// Of the spin about horizontal axes. Side spin decays by itself, and does not bend the path.
    spin_rate: DVec2,
}

impl Leg {
    pub fn new(start: f64, ball: Ball, physics: &Physics) -> Self {
        let slip = ball.slip(physics.radius);
        if ball.potted {
            return Self::resting(start, Ball { potted: true, ..Ball::at(ball.at) });
        } else if slip.length_squared() < STILL * STILL {
            return Self::rolling(start, ball, physics);
        }
        // Friction opposes the slip, which shrinks 7/2 times as fast as the velocity changes and never turns.
        let (speed, drag) = (slip.length(), physics.slide_friction * physics.gravity);
        let acceleration = slip * (-drag / speed);
        let spin_rate = acceleration.perp() * (-2.5 / physics.radius);
        Self { start, ball, phase: Phase::Sliding, duration: speed / (3.5 * drag), acceleration, spin_rate }
    }

    fn rolling(start: f64, mut ball: Ball, physics: &Physics) -> Self {
        if ball.velocity.length_squared() < STILL * STILL {
            return Self::resting(start, ball);
        }
        let (speed, drag) = (ball.velocity.length(), physics.roll_friction * physics.gravity);
        let acceleration = ball.velocity * (-drag / speed);
        ball.spin = (ball.velocity.perp() / physics.radius).extend(ball.spin.z);
        let spin_rate = acceleration.perp() / physics.radius;
        Self { start, ball, phase: Phase::Rolling, duration: speed / drag, acceleration, spin_rate }
    }

    fn resting(start: f64, ball: Ball) -> Self {
        let still = DVec2::ZERO;
        let ball = Ball { velocity: still, spin: still.extend(ball.spin.z), ..ball };
        Self { start, ball, phase: Phase::Resting, duration: f64::INFINITY, acceleration: still, spin_rate: still }
    }

    pub fn is_moving(&self) -> bool {
        self.phase != Phase::Resting
    }

    /// When the ball starts to roll or stops. Infinite for a ball at rest.
    pub fn end(&self) -> f64 {
        self.start + self.duration
    }

    /// The leg that follows a moving one if nothing is hit.
    pub fn next(&self, physics: &Physics) -> Self {
        let ball = self.after(self.duration, physics);
        match self.phase {
            Phase::Sliding => Self::rolling(self.end(), ball, physics),
            Phase::Rolling | Phase::Resting => Self::resting(self.end(), ball),
        }
    }

    /// The centre's path, with `time` as its origin.
    pub fn path_from(&self, time: f64) -> Path {
        Path { at: self.ball.at, velocity: self.ball.velocity, acceleration: self.acceleration }
            .after(time - self.start)
    }

    pub fn ball_at(&self, time: f64, physics: &Physics) -> Ball {
        self.after(time - self.start, physics)
    }

    fn after(&self, elapsed: f64, physics: &Physics) -> Ball {
        let Ball { at, velocity, spin, potted } = self.ball;
        let Path { at, velocity, .. } = Path { at, velocity, acceleration: self.acceleration }.after(elapsed);
        let lost = physics.spin_deceleration * elapsed;
        let side = if spin.z.abs() > lost { spin.z - lost.copysign(spin.z) } else { 0.0 };
        Ball { at, velocity, spin: (spin.truncate() + self.spin_rate * elapsed).extend(side), potted }
    }
}
