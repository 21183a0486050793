//! Applied forces, which a game works out once a step from the poses at its start.
//!
//! Held through the step, such a force acts on average half a step late, and one that depends on position then adds
//! energy without end. Given as one impulse at the start, it makes the step a leapfrog, which is symplectic (Hairer,
//! Lubich and Wanner, "Geometric Numerical Integration"). But an impulse cannot balance gravity or static friction, which
//! act all through the step: a hovering body would climb, and a leaning crate would creep. So a force F is split:
//!
//! ```text
//! v ← v + Δt·(F − S)/m    at the start of the step
//! v ← v + h·S/m           in each sub-step h, with gravity
//! ```
//!
//! The step gains Δt·F/m whatever S is, and stays symplectic while S is constant. S is the *steady* part: along each
//! axis, the force that the body had when it was last at rest or in balance.

use carom_geometry::real::Real;

use crate::Vec2;
use crate::limits::MAX_SPIN;
use crate::model::tuning::Tuning;
use crate::model::{Bodies, Load, MassData, Motion};

/// A force is in balance when neither it nor the velocity changes by this share of what it adds in a step. A swing
/// passes through balance too, but its force is then changing fast.
const BALANCE: f32 = 1e-3;

impl Bodies {
    /// Splits each applied force, and gives its body the part that is not steady.
    pub fn start_forces(&mut self, tuning: &Tuning) {
        self.forced.sort_unstable();
        self.forced.dedup();
        for index in 0..self.forced.len() {
            let slot = self.forced[index];
            let load = self.next_load(slot, tuning);
            self.records[slot as usize].load = load;
            self.update_kick(slot, tuning);
            if load != Load::default() {
                let (velocity, sudden) = (self.velocity[slot], load.sudden());
                self.set_velocity(slot, velocity.linear() + sudden.linear(), velocity.angular + sudden.angular, tuning);
            }
        }
    }

    fn next_load(&self, slot: u32, tuning: &Tuning) -> Load {
        let (record, MassData { inverse_mass, inverse_inertia, radius, .. }) =
            (&self.records[slot as usize], self.mass[slot]);
        // More than takes a body from one speed limit to the other makes no difference, and could overflow.
        let gain = |acceleration: f32, limit: f32| (tuning.step * acceleration).clamp(-2.0 * limit, 2.0 * limit);
        let [x, y] = (inverse_mass * record.force).to_array().map(|linear| gain(linear, tuning.max_speed));
        let whole = [x, y, gain(inverse_inertia * record.torque, MAX_SPIN)];
        if whole == [0.0; 3] || !self.is_awake(slot) {
            return Load::default();
        }
        let [velocity, change]: [[f32; 4]; 2] = [self.velocity[slot].into(), self.change[slot].into()];
        let steady = std::array::from_fn(|axis| {
            let speed = [1.0, 1.0, radius][axis] * velocity[axis].abs().at_least(change[axis].abs());
            let unrest = change[axis].abs().at_least((whole[axis] - record.load.whole[axis]).abs());
            let is_steady = speed < tuning.creep_speed || unrest < BALANCE * whole[axis].abs();
            if is_steady { whole[axis] } else { record.load.steady[axis] }
        });
        Load { whole, steady }
    }

    /// Forces, and moves to a place, last for one step. A body stays listed until a step in which it has no force.
    pub fn clear_forces(&mut self) {
        let Self { forced, records, velocity, change, .. } = self;
        forced.retain(|&slot| {
            let record = &mut records[slot as usize];
            (record.force, record.torque) = (Vec2::ZERO, 0.0);
            if std::mem::take(&mut record.arrives) {
                velocity[slot] = Motion::ZERO;
            }
            let (gradual, sudden) = (change[slot], record.load.sudden());
            change[slot] = Motion::new(gradual.linear() + sudden.linear(), gradual.angular + sudden.angular);
            record.load != Load::default()
        });
    }
}
