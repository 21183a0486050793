//! Ball against cushion, after Mathavan, Jackson and Parkin (2010).
//!
//! The nose is above the ball's centre, so it presses the ball into the cloth, and the ball slips on both while the
//! directions of slip turn. The impact is integrated over the nose's normal impulse, until the cushion has given back
//! `e²` of the work that compressed it.
//!
//! The paper takes thousands of equal steps. Here friction acts along the slip at the middle of a step, a slip that
//! can be stopped within a step is stopped exactly, and steps are short only where friction is changing. A few dozen
//! then do as well.

use glam::{DVec2, DVec3, dvec2, dvec3};

use crate::error::{Result, require};
use crate::{Ball, Physics};

/// The most by which the change in friction over one step may alter the velocity, as a fraction of the closing speed.
const TOLERANCE: f64 = 3e-4;
/// The longest step, as a fraction of the closing speed. A whole impact takes a little over twice that speed.
const LONGEST_STEP: f64 = 0.25;
/// The least rate at which normal impulse may turn a ball round. It bounds the number of steps.
const LEAST_RESPONSE: f64 = 0.05;

/// The slope of the line from a ball's centre up to the cushion's nose.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nose {
    sin: f64,
    cos: f64,
}

/// A ball's motion with x along the cushion and y out of it. Spin is multiplied by the radius, so all is in m/s.
#[derive(Clone, Copy, Default)]
struct Motion {
    velocity: DVec2,
    spin: DVec3,
}

impl Nose {
    pub fn new(height: f64, physics: &Physics) -> Result<Self> {
        let sin = height / physics.radius - 1.0;
        let cos = (1.0 - sin * sin).sqrt();
        let (nose, cloth) = (physics.cushion_friction, physics.slide_friction);
        let response = cos - nose * sin.abs() - cloth * (sin + nose * cos).max(0.0);
        require(
            response >= LEAST_RESPONSE,
            "balls would wedge under the cushion: lower noseHeight, cushionFriction or slideFriction",
        )?;
        Ok(Self { sin, cos })
    }

    /// Bounces a ball off a cushion whose `normal` points into the table, at `least_rebound` m/s or more.
    /// Returns the speed at which it was closing.
    pub fn bounce(&self, ball: &mut Ball, normal: DVec2, least_rebound: f64, physics: &Physics) -> f64 {
        let (to_world, to_local) = (dvec2(normal.y, -normal.x), dvec2(normal.y, normal.x));
        let turn = |by: DVec2, spin: DVec3| by.rotate(spin.truncate()).extend(spin.z);
        let mut motion =
            Motion { velocity: to_local.rotate(ball.velocity), spin: turn(to_local, ball.spin) * physics.radius };
        let closing = (-motion.velocity.y).max(0.0);
        let speed = closing.max(least_rebound);
        if speed > 0.0 {
            // A rebound raised to the least allowed must feel the friction that goes with it.
            motion.velocity.y = -speed;
            motion = self.integrate(motion, TOLERANCE, physics);
        }
        motion.velocity.y = motion.velocity.y.max(least_rebound);
        ball.velocity = to_world.rotate(motion.velocity);
        ball.spin = turn(to_world, motion.spin) / physics.radius;
        closing
    }

    fn integrate(&self, motion: Motion, tolerance: f64, physics: &Physics) -> Motion {
        let speed = -motion.velocity.y;
        let (tolerance, longest) = (tolerance * speed, LONGEST_STEP * speed);
        let restitution = physics.cushion_restitution_at(speed);
        // A step of almost no length finds the friction that the first real one starts from.
        let start = Impact { nose: *self, motion, on_nose: DVec2::ZERO, on_cloth: DVec2::ZERO, physics };
        let mut impact = start.advanced(speed * 1e-9);
        let mut step = 0.25 * longest;
        // Work that the cushion still owes, in units that leave out the constant slope of the nose.
        let mut owed = 0.0;
        loop {
            let (before, response) = (impact.motion.velocity.y, impact.response());
            let after = before + step * response;
            // The step is cut short where compression ends, and where the work is paid.
            let (last, impulse) = match before < 0.0 {
                true if after >= 0.0 => (true, -before / response),
                false if (before + after) * step >= 2.0 * owed => {
                    (true, ((before * before + 2.0 * response * owed).sqrt() - before) / response)
                }
                _ => (false, step),
            };
            let next = if impulse > 0.0 { impact.advanced(impulse) } else { impact };

            let error = impulse
                * ((next.on_nose - impact.on_nose).abs() + (next.on_cloth - impact.on_cloth).abs()).max_element();
            if error > 2.0 * tolerance {
                step = 0.4 * impulse;
                continue;
            } else if error < 0.25 * tolerance {
                step = longest.min(2.0 * step);
            }

            impact = next;
            let work = 0.5 * (before + impact.motion.velocity.y) * impulse;
            if before >= 0.0 && (last || work >= owed) {
                return impact.motion;
            }
            owed -= if before < 0.0 { restitution * restitution * work } else { work };
            if last {
                // Friction may have changed within the step; compression is over all the same.
                impact.motion.velocity.y = impact.motion.velocity.y.max(0.0);
            }
        }
    }
}

/// An impact in progress.
#[derive(Clone, Copy)]
struct Impact<'a> {
    nose: Nose,
    motion: Motion,
    /// Friction in the last step for each unit of normal impulse: along the cushion, and up its face.
    on_nose: DVec2,
    /// The same at the cloth.
    on_cloth: DVec2,
    physics: &'a Physics,
}

impl Impact<'_> {
    /// How fast normal impulse is turning the ball round.
    fn response(&self) -> f64 {
        self.nose.cos + self.nose.sin * self.on_nose.y + self.on_cloth.y
    }

    fn advanced(mut self, impulse: f64) -> Self {
        let Nose { sin, cos } = self.nose;
        let Motion { velocity: v, spin: w } = self.motion;

        // The table takes the vertical part of the nose's friction, so slip up the face answers to it less readily.
        let at_nose = Contact {
            slip: dvec2(v.x + sin * w.y + cos * w.z, sin * v.y - w.x),
            drift: dvec2((1.0 - 2.5 * sin) * self.on_cloth.x, sin * cos + (sin - 2.5) * self.on_cloth.y),
            mobility: dvec2(3.5, 2.5 + sin * sin),
        };
        let at_cloth = Contact {
            slip: dvec2(v.x - w.y, v.y + w.x),
            drift: dvec2((1.0 - 2.5 * sin) * self.on_nose.x, cos + (sin - 2.5) * self.on_nose.y),
            mobility: DVec2::splat(3.5),
        };
        let nose = at_nose.friction(impulse, self.physics.cushion_friction, self.on_nose);
        let load = sin - cos * nose.y;
        let cloth = if load > 0.0 {
            at_cloth.friction(impulse, self.physics.slide_friction * load, DVec2::ZERO)
        } else {
            DVec2::ZERO
        };

        (self.on_nose, self.on_cloth) = (nose, cloth);
        self.motion.velocity += dvec2(nose.x + cloth.x, self.response()) * impulse;
        self.motion.spin += dvec3(cloth.y - nose.y, sin * nose.x - cloth.x, cos * nose.x) * (2.5 * impulse);
        self
    }
}

/// A point whose `slip` changes by `drift + mobility · friction` for each unit of normal impulse.
struct Contact {
    slip: DVec2,
    drift: DVec2,
    mobility: DVec2,
}

impl Contact {
    /// Friction over a step, for each unit of its `impulse`.
    fn friction(&self, impulse: f64, limit: f64, previous: DVec2) -> DVec2 {
        let to_stop = (self.slip + self.drift * impulse) * (-1.0 / (self.mobility * impulse));
        if to_stop.length_squared() <= limit * limit {
            return to_stop;
        }
        // Friction shortens the slip without turning it, except in so far as the mobility differs by direction.
        let turning = (self.mobility - 0.5 * self.mobility.element_sum()) * previous;
        (self.slip + (self.drift + turning) * (0.5 * impulse)).normalize_or_zero() * -limit
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn coarse_steps_agree_with_fine_ones() {
        let physics = Physics::SNOOKER;
        let nose = Nose::new(0.036, &physics).unwrap();
        let mut random = Random::new(1, 0);
        let (mut worst, mut total) = (0.0f64, 0.0);
        for _ in 0..1000 {
            let mut any = || random.between(-1.5, 1.5);
            let motion = Motion { velocity: dvec2(any(), -1.0), spin: dvec3(any(), any(), any()) };
            let [coarse, fine] = [TOLERANCE, 1e-8].map(|tolerance| nose.integrate(motion, tolerance, &physics));
            let error = coarse.velocity.distance(fine.velocity).max(0.4 * coarse.spin.distance(fine.spin));
            (worst, total) = (worst.max(error), total + error);
        }
        assert!(worst < 3e-3 && total / 1000.0 < 2e-4, "worst {worst}, mean {}", total / 1000.0);
    }
}
