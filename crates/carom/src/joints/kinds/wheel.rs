//! The wheel: `b` turns freely or by a motor, and rides on a spring along an axis u of `a`, the chassis.
//!
//! ```text
//! held   C = u⊥·d = 0
//! held   Ċ = ω_b − ω_a, for the motor
//! free   C = u·d
//! ```
//!
//! The spring's frequency ω is that at which the chassis bounces. Each of its n wheels carries 1/n of its mass m, so
//! k = ω²·m/n.

use carom_geometry::real::{Real, vector};

use super::{Context, Kind, Measure, Params, Placement, Setup, Traits, check_axis};
use crate::joints::{Drive, Layout, Rows};
use crate::model::tuning::Tuning;
use crate::{JointKind, JointSettings, Result, Spring, Vec2};

/// Firm: a chassis sags by a centimetre.
const SUSPENSION: Spring = Spring::new(5.0, 0.7);

pub(super) struct Wheel {
    pub axis: Vec2,
}

impl Kind for Wheel {
    fn traits(&self) -> Traits {
        Traits { default_spring: Some(SUSPENSION), ..Traits::driven(Measure::Travel) }
    }

    fn check(&self, _: &JointSettings, tuning: &Tuning) -> Result<()> {
        check_axis(self.axis, tuning)
    }

    fn placed(&self, placement: &Placement) -> JointKind {
        JointKind::Wheel { axis: placement.axis(self.axis) }
    }

    fn setup(&self, settings: &JointSettings, context: &Context) -> Setup {
        let mut suspension = Drive::of(&JointSettings { motor: None, ..*settings }, 0.0, 0.0, context.tuning);
        // Under a chassis that cannot move, it is the wheel itself that bounces at that frequency.
        let inverse_mass = context.masses.linear.x;
        let sprung = if inverse_mass > 0.0 { 1.0 / (inverse_mass * (context.siblings)() as f32) } else { 0.0 };
        let spring = &mut suspension.spring;
        if spring.frequency > 0.0 {
            spring.stiffness = spring.frequency * spring.frequency * sprung;
        } else {
            spring.frequency = (spring.stiffness * sprung.inverse_or_zero()).sqrt();
        }
        let axle = Drive::IDLE.motor(settings.motor, context.tuning);
        Setup::link(self.axis.into(), [Drive::locked_at(0.0), axle, suspension])
    }
}

#[inline(always)]
pub(super) fn rows<R: Real>(layout: &Layout<R>, [x, y, ..]: Params<R>) -> Rows<R> {
    let axis = vector(x, y).turned(layout.rot);
    [layout.axis_row(axis.perp()), layout.angle_row(), layout.axis_row(axis)]
}
