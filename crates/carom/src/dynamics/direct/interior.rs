//! Mehrotra's predictor-corrector interior-point method (1992), for a sub-step whose active set is hard to guess.
//!
//! Each bound of a row gets a slack s, the speed by which the row departs from its law, and the method follows
//!
//! ```text
//! J v − t + (λ − λ₀)/D = s_lower − s_upper        s_lower·(λ − lower) = s_upper·(upper − λ) = μ → 0
//! ```
//!
//! An iteration factors the matrix of a Newton step, with each row weighted by 1/(1/D + Σ s/gap).

use super::system::{Bound, GaveUp, Row, System};
use crate::joints::UNBOUNDED;

/// Between 5 and 13 are usual.
const MAX_ITERATIONS: usize = 25;

/// Iterations in which the slip is still brought up to date. After them it stands, so that the rest can converge.
const SLIP_ITERATIONS: usize = 15;

/// In tolerances: the least slack from which a bound starts. An impact starts them from its own speed.
const FIRST_SLACK: f64 = 100.0;

/// In tolerances: the error at which it stops. The next sub-step's Newton step takes out the rest.
const CONVERGED: f64 = 5.0;

/// In tolerances: an answer that is cut short, but no worse than this, is still better than the soft step's.
const USABLE: f64 = 1000.0;

/// The share of the way to the nearest bound that an iteration goes.
const TO_BOUNDARY: f64 = 0.99;

/// What the method keeps for one row. Arrays are for the lower bound and then the upper.
#[derive(Clone, Copy, Default)]
pub(super) struct Interior {
    /// Zero for a bound that the row does not have.
    slacks: [f64; 2],
    /// One over the distance of the impulse from each bound, or zero.
    closeness: [f64; 2],
    /// How far the row is from its law.
    residual: f64,
    /// The change that is wanted in each product of slack and gap.
    wanted: [f64; 2],
    /// The change of the impulse, and of the slacks.
    change: f64,
    slack_changes: [f64; 2],
}

/// The distance of a row's impulse from each bound.
fn gaps(row: &Row) -> [f64; 2] {
    [row.impulse - row.lower, row.upper - row.impulse]
}

/// Whether a row's impulse is known without solving for it.
fn is_given(row: &Row) -> bool {
    row.gain == 0.0 || row.lower >= row.upper || row.inverse_mass == 0.0
}

impl Interior {
    /// Moves a row's impulse inside its bounds, to where each product of slack and gap is about `slack`² × `mass`.
    fn start(row: &mut Row, excess: f64, slack: f64, mass: f64) -> Self {
        row.impulse = row.bias.max(row.lower).min(row.upper);
        if is_given(row) {
            return Self::default();
        }
        let is_bounded = [row.lower, row.upper].map(|bound| bound.abs() < f64::from(UNBOUNDED).sqrt());
        let slacks = [slack + excess.max(0.0), slack - excess.min(0.0)];
        let product = slack * slack * mass.max(row.inverse_mass.recip());
        let [below, above] = slacks.map(|slack| (product / slack).min(0.25 * (row.upper - row.lower)));
        row.impulse = row.impulse.max(row.lower + below).min(row.upper - above);
        Self { slacks: [0, 1].map(|side| if is_bounded[side] { slacks[side] } else { 0.0 }), ..Self::default() }
    }

    /// Sets up the predictor. Returns the row's error, as a speed.
    fn prepare(&mut self, row: &Row, excess: f64) -> f64 {
        if is_given(row) {
            return 0.0;
        }
        let (gaps, [lower, upper]) = (gaps(row), self.slacks);
        self.residual = excess + (row.impulse - row.bias) / row.gain - lower + upper;
        self.closeness = [0, 1].map(|side| if self.slacks[side] > 0.0 { gaps[side].recip() } else { 0.0 });
        self.wanted = [0, 1].map(|side| -self.slacks[side] * gaps[side]);
        let unsettled = lower.min(gaps[0] * row.inverse_mass).max(upper.min(gaps[1] * row.inverse_mass));
        self.residual.abs().max(unsettled)
    }

    fn weight(&self, row: &Row) -> f64 {
        let barrier = self.slacks[0] * self.closeness[0] + self.slacks[1] * self.closeness[1];
        if is_given(row) { 0.0 } else { row.gain / (1.0 + row.gain * barrier) }
    }

    /// The change of the impulse if the row's speed changes by `speed`.
    fn change_for(&self, row: &Row, speed: f64) -> f64 {
        row.weight * (self.wanted[0] * self.closeness[0] - self.wanted[1] * self.closeness[1] - self.residual - speed)
    }

    /// Takes in the change of the row's speed. Returns one over the longest step that stays inside its bounds.
    fn follow(&mut self, row: &Row, speed: f64) -> f64 {
        self.change = self.change_for(row, speed);
        let mut crowding = 0.0;
        for (side, change) in
            [self.change, -self.change].into_iter().enumerate().filter(|&(side, _)| self.slacks[side] > 0.0)
        {
            self.slack_changes[side] = (self.wanted[side] - self.slacks[side] * change) * self.closeness[side];
            crowding =
                f64::max(crowding, (-change * self.closeness[side]).max(-self.slack_changes[side] / self.slacks[side]));
        }
        crowding
    }

    /// The sum of the products of slack and gap after a step of this length.
    fn products(&self, row: &Row, length: f64) -> f64 {
        let (gaps, moved) = (gaps(row), length * self.change);
        let slacks = [0, 1].map(|side| self.slacks[side] + length * self.slack_changes[side]);
        slacks[0] * (gaps[0] + moved) + slacks[1] * (gaps[1] - moved)
    }
}

impl System {
    pub(super) fn interior_point(&mut self) -> Result<(), GaveUp> {
        let mut states = std::mem::take(&mut self.interior);
        states.clear();
        let fastest =
            self.rows.iter().filter(|row| !is_given(row) && row.lower == 0.0).map(|row| -row.excess(&self.velocities));
        let slack = fastest.fold(FIRST_SLACK * self.tolerance, f64::max);
        let mass = self.masses[..self.masses.len() - 1].iter().map(|mass| mass.x).sum::<f64>()
            / (self.masses.len() - 1) as f64;
        states.extend(self.rows.iter_mut().map(|row| Interior::start(row, row.excess(&self.velocities), slack, mass)));
        self.is_hard = true;
        let error = self.follow_central_path(&mut states);
        for (row, state) in self.rows.iter_mut().zip(&states) {
            let [lower, upper] = [0, 1].map(|side| state.slacks[side] > gaps(row)[side] * row.inverse_mass);
            row.impulse = if lower {
                row.lower
            } else if upper {
                row.upper
            } else {
                row.impulse
            };
            row.bound = Bound::of(row.impulse, row.lower, row.upper);
        }
        self.interior = states;
        if error? <= USABLE * self.tolerance { Ok(()) } else { Err(GaveUp) }
    }

    /// Returns the error that is left.
    fn follow_central_path(&mut self, states: &mut [Interior]) -> Result<f64, GaveUp> {
        let bounds = states.iter().flat_map(|state| state.slacks).filter(|&slack| slack > 0.0).count().max(1) as f64;
        // What is out of balance shrinks by the share of each step that is taken.
        let (mut imbalance, mut error) = (FIRST_SLACK * self.tolerance, f64::INFINITY);
        for iteration in 0..MAX_ITERATIONS {
            if (1..SLIP_ITERATIONS).contains(&iteration) {
                self.update_lifts();
            }
            let errors =
                states.iter_mut().zip(&self.rows).map(|(state, row)| state.prepare(row, row.excess(&self.velocities)));
            error = errors.fold(imbalance, f64::max);
            let spare =
                self.budget - self.reserve - 2 * (self.matrix.factor_cost() as i64 + 4 * self.rows.len() as i64);
            if error <= CONVERGED * self.tolerance || spare < 0 && error <= USABLE * self.tolerance {
                break;
            }
            self.spend(2 * self.rows.len() as u64)?;
            self.factor(|row, index| states[index].weight(row))?;
            let length = self.direction(states)?.min(1.0);
            let mean = |length| {
                states.iter().zip(&self.rows).map(|(state, row)| state.products(row, length)).sum::<f64>() / bounds
            };
            let (now, progress) = (mean(0.0), mean(length) / mean(0.0).max(f64::MIN_POSITIVE));
            for state in states.iter_mut() {
                let curving = [state.change * state.slack_changes[0], -state.change * state.slack_changes[1]];
                state.wanted =
                    [0, 1].map(|side| state.wanted[side] + progress * progress * progress * now - curving[side]);
            }
            let length = (TO_BOUNDARY * self.direction(states)?).min(1.0);
            self.advance(states, length);
            imbalance *= 1.0 - length;
        }
        Ok(error)
    }

    /// Finds the direction that the states want. Returns how far along it they stay inside their bounds.
    fn direction(&mut self, states: &mut [Interior]) -> Result<f64, GaveUp> {
        self.find_step(|row, index, _| row.impulse + states[index].change_for(row, 0.0))?;
        let crowding = states.iter_mut().zip(&self.rows).map(|(state, row)| state.follow(row, row.along(&self.step)));
        Ok(crowding.fold(0.0, f64::max).recip())
    }

    fn advance(&mut self, states: &mut [Interior], length: f64) {
        self.velocities.iter_mut().zip(&self.step).for_each(|(velocity, &step)| *velocity += length * step);
        for (row, state) in self.rows.iter_mut().zip(states) {
            row.impulse += length * state.change;
            state.slacks = [0, 1].map(|side| state.slacks[side] + length * state.slack_changes[side]);
        }
    }
}
