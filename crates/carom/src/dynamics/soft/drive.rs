//! The spring, motor and limits on the free row of any joint.

use bytemuck::{Zeroable, cast};
use carom_geometry::real::Real;

use super::{Context, Pass};
use crate::base::simd::{BUNDLE, Column, Lanes, Window};
use crate::joints::{JointState, LOCKED};
use crate::model::tuning::Softness;

/// The free rows of a bundle of joints.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub(super) struct DriveRow {
    /// From the middle of the range.
    pub position: Column,
    /// As in [`JointState::range`].
    stretch: Column,
    reach: Column,
    /// As in [`JointState::drive`].
    drive: [Column; 4],
    /// That of the spring, the motor and the limits.
    impulses: [Column; 3],
}

impl Context<'_> {
    /// How a pass holds what is rigid.
    #[inline(always)]
    pub(super) fn joint_softness(&self, pass: Pass) -> Softness {
        if pass == Pass::Push { self.tuning.joint } else { Softness { bias_rate: 0.0, mass_scale: 1.0 } }
    }
}

impl DriveRow {
    #[inline(always)]
    pub fn prepare<L: Lanes>(&mut self, window: Window<L>, joints: &[JointState; BUNDLE]) {
        let [.., stretch, reach] = window.gather(|item| cast(joints[item].range));
        window.store(&mut self.stretch, stretch);
        window.store(&mut self.reach, reach);
        window.store_all(&mut self.drive, &window.gather(|item| cast(joints[item].drive)));
        window.store_all(&mut self.impulses, &window.gather(|item| joints[item].drive_impulse));
    }

    /// Where the row has a true spring.
    #[inline(always)]
    pub fn is_sprung<L: Lanes>(&self, window: Window<L>) -> <L::F as Real>::Mask {
        let mass_scale = window.load(&self.drive[3]);
        mass_scale.positive() & !mass_scale.equals(window.splat(LOCKED))
    }

    /// The sum of the row's impulses.
    #[inline(always)]
    pub fn impulse<L: Lanes>(&self, window: Window<L>) -> L::F {
        let [spring, motor, limit] = window.load_all(&self.impulses);
        spring + motor + limit
    }

    /// Finds the row's impulses, given the speed that it has and the inverse mass that they meet. Returns their sum.
    #[inline(always)]
    pub fn solve<L: Lanes>(
        &mut self,
        window: Window<L>,
        mut speed: L::F,
        inverse_mass: L::F,
        pass: Pass,
        context: &Context,
    ) -> L::F {
        let (mass, rigid) = (inverse_mass.inverse_or_zero(), context.joint_softness(pass));
        let (position, reach) = (window.load(&self.position), window.load(&self.reach));
        let [motor_speed, most, rate, mass_scale] = window.load_all(&self.drive);
        let before = window.load_all(&self.impulses);

        // A true spring acts once in a sub-step. Acting again on where that led would damp it.
        let is_locked = mass_scale.equals(window.splat(LOCKED));
        let spring = if pass == Pass::Push {
            let rate = L::F::select(is_locked, window.splat(rigid.bias_rate), rate);
            let mass_scale = L::F::select(is_locked, window.splat(rigid.mass_scale), mass_scale);
            mass_scale * (before[0] - mass * (speed + rate * (position + window.load(&self.stretch))))
        } else {
            before[0] - (mass * speed).only(is_locked)
        };
        speed += (spring - before[0]) * inverse_mass;

        // A motor keeps to the speeds that the limits allow, or one of unlimited strength would win against them.
        let lower = Stop::new(reach + position, rigid, context.tuning.substep_rate);
        let upper = Stop::new(reach - position, rigid, context.tuning.substep_rate);
        let wanted = motor_speed.at_least(-lower.speed).at_most(upper.speed);
        let motor = (before[1] - mass * (speed - wanted)).at_most(most).at_least(-most);
        speed += (motor - before[1]) * inverse_mass;

        let holding = before[2] - mass * speed;
        let limit = lower.impulse(holding, mass) - upper.impulse(-holding, mass);
        window.store_all(&mut self.impulses, &[spring, motor, limit]);
        spring + motor + limit
    }

    /// What [`JointState::drive_impulse`] is to hold. Adding zero turns -0 into 0.
    #[inline(always)]
    pub fn finish<L: Lanes>(&self, window: Window<L>, twist: L::F) -> [L::F; 4] {
        let [spring, motor, limit] = window.load_all(&self.impulses);
        [spring + 0.0, motor + 0.0, limit + 0.0, twist + 0.0]
    }
}

/// One limit of a row.
struct Stop<R> {
    /// How fast the row may go toward it.
    speed: R,
    mass_scale: R,
}

impl<R: Real> Stop<R> {
    #[inline(always)]
    fn new(room: R, rigid: Softness, substep_rate: f32) -> Self {
        let rate = R::select(room.positive(), room.splat(substep_rate), room.splat(rigid.bias_rate));
        Self {
            speed: room * rate,
            mass_scale: R::select(room.positive(), room.splat(1.0), room.splat(rigid.mass_scale)),
        }
    }

    /// Its impulse, given the one that would hold the row still.
    #[inline(always)]
    fn impulse(&self, holding: R, mass: R) -> R {
        ((holding - mass * self.speed) * self.mass_scale).at_least(mass.splat(0.0))
    }
}
