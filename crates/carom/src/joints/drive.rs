//! What acts on one row of a joint: a spring, a motor, and two stops that may lock it. Each is a law for the row's
//! impulse λ in a sub-step h, given its position C, and every solver takes it from here.

use bytemuck::{Pod, Zeroable};
use carom_geometry::real::Real;

use crate::base::simd::quads;
use crate::model::tuning::Tuning;
use crate::{JointSettings, Motor, Spring};

/// How far a row with no limits may move. It is never reached, yet stays finite in the solvers' arithmetic.
pub(crate) const NO_LIMIT: f32 = 1e12;

/// An impulse that nothing reaches, and that still gives a finite number when it is multiplied.
pub(crate) const UNBOUNDED: f32 = 1e30;

quads! {
    /// A spring: none if its stiffness and its frequency are both zero.
    Elastic {
        /// k, or zero if it follows from the frequency and the row's mass.
        stiffness,
        /// ω, in rad/s, or zero if it follows from the stiffness and the row's mass.
        frequency,
        /// The damping ratio ζ.
        damping,
        /// The position at which it rests.
        rest,
    }

    /// The motor's speed, and the greatest impulse that each part of a drive gives in a sub-step.
    Effort { speed, motor, spring, stops }

    /// The two stops. Together they lock the row.
    Range {
        lower,
        upper,
        /// How fast both move, as the end of a winch's rope does.
        speed,
        /// 1 if the row is locked.
        is_locked,
    }
}

/// The spring, motor and stops of a row, for one joint or for lanes of them.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C)]
pub(crate) struct Drive<R = f32> {
    pub spring: Elastic<R>,
    pub effort: Effort<R>,
    pub range: Range<R>,
}

// SAFETY: it is `repr(C)` and made of quads, which are `Pod`.
#[allow(unsafe_code)]
unsafe impl Pod for Drive {}

/// A spring over one sub-step: `λ = impulse − damper·Ċ`.
#[derive(Clone, Copy)]
pub(crate) struct SpringLaw<R> {
    pub impulse: R,
    pub damper: R,
}

/// The speeds that the stops allow in a sub-step: `least ≤ Ċ ≤ greatest`.
#[derive(Clone, Copy)]
pub(crate) struct Band<R: Real> {
    pub least: R,
    pub greatest: R,
    /// Whether the row is at or past each stop, so that its speed corrects an error.
    pub is_at: [R::Mask; 2],
}

impl Drive {
    /// Nothing acts on the row.
    pub const IDLE: Self = Self {
        spring: Elastic { stiffness: 0.0, frequency: 0.0, damping: 0.0, rest: 0.0 },
        effort: Effort { speed: 0.0, motor: 0.0, spring: UNBOUNDED, stops: UNBOUNDED },
        range: Range { lower: -NO_LIMIT, upper: NO_LIMIT, speed: 0.0, is_locked: 0.0 },
    };

    pub const fn locked_at(position: f32) -> Self {
        Self { range: Range { lower: position, upper: position, speed: 0.0, is_locked: 1.0 }, ..Self::IDLE }
    }

    /// The limits, motor and spring of a joint. Its spring rests at `rest` and its offset, and the row measures its
    /// position from `origin`.
    pub fn of(settings: &JointSettings, rest: f32, origin: f32, tuning: &Tuning) -> Self {
        let limits = settings.limits.map(|limits| limits.map(|limit| limit - origin));
        match limits {
            Some([lower, upper]) if lower == upper => Self::locked_at(lower),
            _ => Self::IDLE.within(limits).motor(settings.motor, tuning).spring(settings.spring, rest - origin),
        }
    }

    pub fn within(mut self, limits: Option<[f32; 2]>) -> Self {
        [self.range.lower, self.range.upper] = limits.unwrap_or([-NO_LIMIT, NO_LIMIT]);
        self
    }

    pub fn motor(mut self, motor: Option<Motor>, tuning: &Tuning) -> Self {
        if let Some(motor) = motor {
            (self.effort.speed, self.effort.motor) = (motor.speed, most(motor.max_torque.or(motor.max_force), tuning));
        }
        self
    }

    pub fn spring(mut self, spring: Option<Spring>, rest: f32) -> Self {
        if let Some(Spring { hz, stiffness, damping, offset }) = spring {
            self.spring = Elastic {
                stiffness: stiffness.unwrap_or(0.0),
                frequency: std::f32::consts::TAU * hz,
                damping,
                rest: rest + offset,
            };
        }
        self
    }

    pub fn is_idle(&self) -> bool {
        !(self.has_spring() || self.has_motor() || self.has_stops())
    }
}

/// The greatest impulse in a sub-step, from the greatest force or torque if there is one.
pub(super) fn most(force: Option<f32>, tuning: &Tuning) -> f32 {
    force.map_or(UNBOUNDED, |force| (force * tuning.substep).min(UNBOUNDED))
}

impl<R: Real> Drive<R> {
    #[inline(always)]
    pub fn has_spring(&self) -> R::Mask {
        (self.spring.stiffness + self.spring.frequency).positive()
    }

    #[inline(always)]
    pub fn has_motor(&self) -> R::Mask {
        self.effort.motor.positive()
    }

    /// Padding, which is all zeros, has none.
    #[inline(always)]
    pub fn has_stops(&self) -> R::Mask {
        self.effort.stops.positive() & self.range.upper.below(self.range.upper.splat(NO_LIMIT))
    }

    #[inline(always)]
    pub fn is_locked(&self) -> R::Mask {
        self.range.is_locked.positive()
    }

    /// The spring's law, for a row of this inverse mass whose bodies have up to `degree` joints.
    ///
    /// ```text
    /// λ = −h·(k·(C − rest + θ·h·Ċ) + c·Ċ)        c = 2ζ·k/ω
    /// ```
    ///
    /// With θ = 0 this is symplectic Euler, which keeps an undamped spring's energy, but is stable only while
    /// degree·(hω)² < 4. So θ rises from 0 to 1, which is implicit Euler, as that goes from 1 to 2.
    #[inline(always)]
    pub fn spring_law(&self, position: R, inverse_mass: R, degree: R, substep: f32) -> SpringLaw<R> {
        let (Elastic { stiffness, frequency, damping, rest }, mass) = (self.spring, inverse_mass.inverse_or_zero());
        let k = R::select(stiffness.positive(), stiffness, frequency * frequency * mass);
        let c = damping * 2.0 * R::select(frequency.positive(), k * frequency.inverse_or_zero(), (k * mass).sqrt());
        let theta =
            (degree * k * inverse_mass * (substep * substep) + -1.0).at_least(k.splat(0.0)).at_most(k.splat(1.0));
        SpringLaw { impulse: k * (rest - position) * substep, damper: (c + theta * k * substep) * substep }
    }

    /// The speeds that the stops allow, `elapsed` seconds into the step. A stop that is still ahead is speculative: the
    /// row may just reach it. An error past one is corrected at `bias_rate`, in 1/s.
    #[inline(always)]
    pub fn band(&self, position: R, elapsed: f32, bias_rate: f32, substep_rate: f32) -> Band<R> {
        let Range { lower, upper, speed, .. } = self.range;
        let position = position - speed * elapsed;
        let (below, above) = (position - lower, upper - position);
        let is_at = [!below.positive() | self.is_locked(), !above.positive() | self.is_locked()];
        let (bias_rate, substep_rate) = (speed.splat(bias_rate), speed.splat(substep_rate));
        let least = speed - below * R::select(is_at[0], bias_rate, substep_rate);
        Band { least, greatest: speed + above * R::select(is_at[1], bias_rate, substep_rate), is_at }
    }

    /// How far the row is above its upper stop, or less than zero by as much as it is below its lower one.
    #[inline(always)]
    pub fn overrun(&self, position: R, elapsed: f32) -> R {
        let position = position - self.range.speed * elapsed;
        position - position.at_least(self.range.lower).at_most(self.range.upper)
    }

    /// The motor keeps to the speeds that the stops allow, or one of unlimited strength would win against them.
    #[inline(always)]
    pub fn motor_speed(&self, band: &Band<R>) -> R {
        self.effort.speed.at_least(band.least).at_most(band.greatest)
    }
}
