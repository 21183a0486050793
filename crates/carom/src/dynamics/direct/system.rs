//! The velocities of an island after one sub-step, as a convex problem in `f64`:
//!
//! ```text
//! M (v − v*) = Σ Jᵀλ        λ = clamp(λ₀ − D (J v − t), lower, upper)
//! ```
//!
//! A rigid row is one whose D is vast. With the *active set* known, which is the rows that are not at a bound, that is
//! the linear system (M + Σ D JᵀJ) v = …, however many rows are redundant. The set seldom changes between sub-steps, so
//! a semi-smooth Newton step or two finds it. Where that fails, the [interior-point method](super::interior) takes over.

use glam::DVec3;

use super::cholesky::{Cholesky, Entry};
use super::interior::Interior;

/// Newton steps before the interior-point method takes over. More would only go round in a cycle.
const NEWTON_STEPS: usize = 4;

/// In tolerances: Newton steps whose error has grown to this are going astray.
const HOPELESS: f64 = 1e5;

/// How often a solve is repeated because its slip has changed.
const SLIP_ROUNDS: usize = 6;

/// In tolerances: a contact that slips more slowly counts as stuck.
const STUCK: f64 = 5.0;

/// In tolerances: a change of slip that is worth solving again for.
const SLIP_CHANGE: f64 = 20.0;

/// Whether a row's impulse is at one of its bounds.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Bound {
    #[default]
    Neither,
    Lower,
    Upper,
}

/// One row. Angular rows are scaled by a length, so that every speed is in the same unit.
#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    /// Members of the island, or the ground, for a body that is not dynamic.
    pub bodies: [u32; 2],
    pub entry: Entry,
    pub jacobian: [DVec3; 2],
    /// The part of its speed that does not follow from the members' velocities.
    pub offset: f64,
    /// t, but for the next two.
    pub target: f64,
    /// The speed at which it corrects its error.
    pub recovery: f64,
    /// That error, for a joint, in its own unit.
    pub error: f32,
    /// See [`System::cones`].
    pub lift: f64,
    /// λ₀.
    pub bias: f64,
    /// D.
    pub gain: f64,
    pub lower: f64,
    pub upper: f64,
    /// J M⁻¹ Jᵀ.
    pub inverse_mass: f64,
    pub impulse: f64,
    pub bound: Bound,
    /// What it has in the matrix that was last factored.
    pub weight: f64,
}

impl Row {
    #[inline]
    pub fn along(&self, motions: &[DVec3]) -> f64 {
        self.jacobian[0].dot(motions[self.bodies[0] as usize]) + self.jacobian[1].dot(motions[self.bodies[1] as usize])
    }

    #[inline]
    pub fn push(&self, impulse: f64, momenta: &mut [DVec3]) {
        momenta[self.bodies[0] as usize] += self.jacobian[0] * impulse;
        momenta[self.bodies[1] as usize] += self.jacobian[1] * impulse;
    }

    /// J v − t.
    #[inline]
    pub fn excess(&self, velocities: &[DVec3]) -> f64 {
        self.along(velocities) + self.offset - (self.target + self.recovery - self.lift)
    }

    /// Its impulse, if its bound is the right one.
    #[inline]
    fn assumed(&self, velocities: &[DVec3]) -> f64 {
        match self.bound {
            Bound::Neither => self.bias - self.gain * self.excess(velocities),
            Bound::Lower => self.lower,
            Bound::Upper => self.upper,
        }
    }

    /// Takes the impulse and the bound that these velocities call for. Returns by what speed its bound was wrong.
    #[inline]
    fn review(&mut self, velocities: &[DVec3]) -> f64 {
        let wanted = self.bias - self.gain * self.excess(velocities);
        let (impulse, inward) = match self.bound {
            Bound::Neither => {
                (self.impulse, self.bound) =
                    (wanted.max(self.lower).min(self.upper), Bound::of(wanted, self.lower, self.upper));
                return (wanted - self.impulse).abs() * self.inverse_mass;
            }
            Bound::Lower => (self.lower, wanted - self.lower),
            Bound::Upper => (self.upper, self.upper - wanted),
        };
        self.impulse = impulse;
        if inward <= 0.0 || self.lower >= self.upper {
            return 0.0;
        }
        self.bound = Bound::Neither;
        inward * self.inverse_mass / (1.0 + self.gain * self.inverse_mass)
    }
}

impl Bound {
    pub fn of(impulse: f64, lower: f64, upper: f64) -> Self {
        match impulse {
            _ if impulse <= lower => Self::Lower,
            _ if impulse >= upper => Self::Upper,
            _ => Self::Neither,
        }
    }
}

/// The solve would take more operations than it may, or has no finite answer.
pub(super) struct GaveUp;

/// The bodies and rows of an island. Each table of bodies ends with the ground, which stays still.
#[derive(Clone, Default)]
pub(super) struct System {
    /// The diagonal of M.
    pub masses: Vec<DVec3>,
    /// v*.
    pub free: Vec<DVec3>,
    pub velocities: Vec<DVec3>,
    pub rows: Vec<Row>,
    /// The first of each pair of rows along n ± μ·tangent, the edges of a contact point's friction cone.
    ///
    /// Such a pair keeps the problem convex (Anitescu, 2006), but would make a sliding body rise at μ·|slip|. Taking
    /// that *lift* off the target, with the latest slip, restores Coulomb's law (de Saxcé and Feng, 1998).
    pub cones: Vec<u32>,
    pub matrix: Cholesky,
    /// Whether `matrix` is factored for the present masses and Jacobians.
    pub is_factored: bool,
    /// Whether the interior-point method has been needed in this step.
    pub is_hard: bool,
    /// The speed by which no row may be wrong.
    pub tolerance: f64,
    /// Operations that are left: block products, or as long on rows.
    pub budget: i64,
    /// Those of them that are kept for the sub-steps to come.
    pub reserve: i64,
    /// The right-hand side, and then the change of velocity.
    pub step: Vec<DVec3>,
    pub interior: Vec<Interior>,
}

impl System {
    /// Finds the velocities and the impulses.
    pub fn solve(&mut self) -> Result<(), GaveUp> {
        for _ in 0..SLIP_ROUNDS {
            if !self.newton()? {
                return self.interior_point();
            }
            if self.is_hard || self.update_lifts() <= SLIP_CHANGE * self.tolerance {
                break;
            }
        }
        Ok(())
    }

    /// Returns whether it found the active set. If not, the velocities are as they were.
    fn newton(&mut self) -> Result<bool, GaveUp> {
        let mut before = f64::INFINITY;
        for _ in 0..NEWTON_STEPS {
            self.factor(|row, _| if row.bound == Bound::Neither { row.gain } else { 0.0 })?;
            self.find_step(|row, _, velocities| row.assumed(velocities))?;
            self.step.iter_mut().zip(&self.velocities).for_each(|(step, &velocity)| *step += velocity);
            let worst = self.rows.iter_mut().map(|row| row.review(&self.step)).fold(0.0, f64::max);
            if worst <= self.tolerance {
                std::mem::swap(&mut self.velocities, &mut self.step);
                return Ok(true);
            }
            if worst > std::mem::replace(&mut before, worst) && (self.is_hard || worst > HOPELESS * self.tolerance) {
                break;
            }
        }
        Ok(false)
    }

    pub fn spend(&mut self, operations: u64) -> Result<(), GaveUp> {
        self.budget -= operations as i64;
        if self.budget < 0 { Err(GaveUp) } else { Ok(()) }
    }

    /// Factors M + Σ weight·JᵀJ, unless that is what it has.
    pub fn factor(&mut self, weight: impl Fn(&Row, usize) -> f64) -> Result<(), GaveUp> {
        for (index, row) in self.rows.iter_mut().enumerate() {
            let new = weight(row, index);
            self.is_factored &= std::mem::replace(&mut row.weight, new) == new;
        }
        if !self.is_factored {
            self.spend(self.matrix.factor_cost() + self.rows.len() as u64 / 2)?;
            self.matrix.start(&self.masses);
            for row in self.rows.iter().filter(|row| row.weight > 0.0) {
                self.matrix.add(row.bodies, row.entry, row.jacobian, row.weight);
            }
            self.matrix.factor(&self.masses);
            self.is_factored = true;
        }
        Ok(())
    }

    /// Solves the factored matrix for the momentum that is out of balance when each row has this impulse.
    pub fn find_step(&mut self, impulse: impl Fn(&Row, usize, &[DVec3]) -> f64) -> Result<(), GaveUp> {
        self.spend(self.matrix.solve_cost() + self.rows.len() as u64 / 2)?;
        self.step.clear();
        let bodies = self.masses.iter().zip(&self.free).zip(&self.velocities);
        self.step.extend(bodies.map(|((&mass, &free), &velocity)| mass * (free - velocity)));
        self.rows
            .iter()
            .enumerate()
            .for_each(|(index, row)| row.push(impulse(row, index, &self.velocities), &mut self.step));
        self.matrix.solve(&mut self.step);
        if self.step.iter().all(|step| step.is_finite()) { Ok(()) } else { Err(GaveUp) }
    }

    /// Brings each cone's lift up to date with the velocities. Returns the greatest change among those that push.
    pub fn update_lifts(&mut self) -> f64 {
        let mut greatest = 0.0;
        for &first in &self.cones {
            let [left, right] = self.rows[first as usize..].first_chunk_mut().expect("a cone has two rows");
            let speeds = [&*left, &*right].map(|row| row.along(&self.velocities) + row.offset);
            let lift =
                Some(0.5 * (speeds[0] - speeds[1]).abs()).filter(|&lift| lift > STUCK * self.tolerance).unwrap_or(0.0);
            // One that is apart may have been let through by too much lift.
            if left.impulse + right.impulse > 0.0 || speeds[0].min(speeds[1]) + lift < left.target {
                greatest = f64::max(greatest, (lift - left.lift).abs());
            }
            (left.lift, right.lift) = (lift, lift);
        }
        greatest
    }

    /// Takes out of the impulses of `rows` whatever only cancels among redundant rows.
    ///
    /// The least misfit, even of rounding, strains rigid rows against each other without moving a body. What is left
    /// is the least impulses that have the same effect: those of statics, for members of equal stiffness.
    pub fn remove_self_stress(&mut self, is_locked: impl Fn(usize) -> bool) -> Result<(), GaveUp> {
        self.spend(self.matrix.solve_cost() + self.rows.len() as u64 / 2)?;
        self.factor(|row, _| if row.bound == Bound::Neither { row.gain } else { 0.0 })?;
        self.step.fill(DVec3::ZERO);
        self.rows
            .iter()
            .filter(|row| row.weight > 0.0)
            .for_each(|row| row.push(row.impulse - row.bias, &mut self.step));
        self.matrix.solve(&mut self.step);
        for (_, row) in self.rows.iter_mut().enumerate().filter(|&(index, _)| is_locked(index)) {
            row.impulse = row.gain * row.along(&self.step);
        }
        Ok(())
    }
}
