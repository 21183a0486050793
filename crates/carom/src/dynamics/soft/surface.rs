//! Conveyors and rolling resistance. A world that has neither never touches these columns.

use bytemuck::Zeroable;
use carom_geometry::real::Real;

use super::ends::Movers;
use crate::base::simd::{BUNDLE, Column, Lanes, Window};
use crate::model::parts::Parts;
use crate::model::tuning::Tuning;
use crate::model::{Contact, Rulings};

/// What special surfaces add to a bundle of contacts.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub(super) struct SpecialSurfaces {
    /// See [`Rulings::belt_speed`].
    pub belt_speed: Column,
    /// See [`Parts::rolling_arm`].
    rolling_arm: Column,
    /// The angular impulse against rolling, in this sub-step.
    pub rolling: Column,
}

impl SpecialSurfaces {
    #[inline(always)]
    pub fn prepare<L: Lanes>(
        &mut self,
        window: Window<L>,
        contacts: &[Contact; BUNDLE],
        parts: &Parts,
        rulings: &Rulings,
        tuning: &Tuning,
    ) {
        for (item, contact) in contacts.iter().enumerate().skip(window.first()).take(L::WIDTH) {
            // Padding names part 0, which it must not take after. Two points do not roll.
            let is_real = contact.bodies[1] != 0;
            self.belt_speed[item] = rulings.belt_speed(parts, contact.parts, tuning).only(is_real);
            self.rolling_arm[item] = parts.rolling_arm(contact.parts).only(is_real && contact.point_count() == 1);
            self.rolling[item] = contact.rolling;
        }
    }

    /// Stops the bodies turning against each other, as far as the normal impulse `pressure` allows.
    #[inline(always)]
    pub fn resist_rolling<L: Lanes>(&mut self, window: Window<L>, pressure: L::F, movers: &mut Movers<L::F>) {
        let (before, limit) = (window.load(&self.rolling), pressure * window.load(&self.rolling_arm));
        let inertia = (movers.a.inverse_inertia + movers.b.inverse_inertia).inverse_or_zero();
        let impulse = (before - inertia * (movers.b.angular - movers.a.angular)).at_most(limit).at_least(-limit);
        window.store(&mut self.rolling, impulse);
        movers.twist(impulse - before, impulse - before);
    }
}
