//! The servo, or motor joint: it drives `b` against `a` with bounded force and torque, at a velocity or, with a spring,
//! to a pose. At no velocity it is friction seen from above.
//!
//! ```text
//! held   C = d − target, along the axes of a, with |λ| ≤ h·max_force
//! free   C = θ_b − θ_a − reference, with |λ| ≤ h·max_torque
//! ```

use carom_geometry::real::Real;

use super::{Context, Kind, Measure, Params, Placement, Setup, Traits};
use crate::base::check;
use crate::joints::drive::most;
use crate::joints::{Drive, Layout, Rows};
use crate::limits::MAX_SPIN;
use crate::model::tuning::Tuning;
use crate::{Error, JointKind, JointSettings, Motor, Result, Spring, Vec2};

pub(super) struct Servo {
    pub target: Option<Vec2>,
    pub velocity: Vec2,
    pub spin: f32,
    pub max_force: Option<f32>,
    pub max_torque: Option<f32>,
}

impl Kind for Servo {
    fn traits(&self) -> Traits {
        Traits { reference_angle: true, limits: false, motor: false, ..Traits::driven(Measure::Angle) }
    }

    fn check(&self, settings: &JointSettings, tuning: &Tuning) -> Result<()> {
        tuning.check_point("target", self.target.unwrap_or_default())?;
        tuning.check_velocity("velocity", self.velocity)?;
        check::within("spin", self.spin, MAX_SPIN)?;
        check::not_negative("maxForce", self.max_force.unwrap_or(0.0))?;
        check::not_negative("maxTorque", self.max_torque.unwrap_or(0.0))?;
        match settings.spring {
            Some(_) if self.velocity != Vec2::ZERO || self.spin != 0.0 => Err(Error::invalid(
                "spring",
                "drives a servo to a pose, so it cannot have a `velocity` or a `spin` too",
            )),
            _ => Ok(()),
        }
    }

    fn placed(&self, Placement { pose, anchors: [on_a, on_b], .. }: &Placement) -> JointKind {
        let &Self { target, velocity, spin, max_force, max_torque } = self;
        let target = target.or(Some(pose.rot.inverse() * (*on_b - *on_a)));
        JointKind::Servo { target, velocity, spin, max_force, max_torque }
    }

    fn setup(&self, settings: &JointSettings, &Context { tuning, .. }: &Context) -> Setup {
        let drive = |rest: f32, speed: f32, strength: Option<f32>| match settings.spring {
            Some(spring) => {
                let mut drive = Drive::IDLE.spring(Some(Spring { offset: 0.0, ..spring }), rest);
                drive.effort.spring = most(strength, tuning);
                drive
            }
            None => Drive::IDLE.motor(Some(Motor::turning(speed, strength)), tuning),
        };
        let (target, velocity) = (self.target.unwrap_or_default(), self.velocity);
        let drives = [
            drive(target.x, velocity.x, None),
            drive(target.y, velocity.y, None),
            drive(0.0, self.spin, self.max_torque),
        ];
        let angle = settings.reference_angle.unwrap_or(0.0) + rest_angle(settings);
        Setup { angle, ..Setup::link([], drives).holding_at_most(most(self.max_force, tuning)) }
    }

    fn position(&self, settings: &JointSettings, layout: &Layout<f32>) -> Option<f32> {
        Some(rest_angle(settings) + layout.angle)
    }
}

/// The row measures its angle from here, so that the spring turns it the shorter way.
fn rest_angle(settings: &JointSettings) -> f32 {
    settings.spring.map_or(0.0, |spring| spring.offset)
}

#[inline(always)]
pub(super) fn rows<R: Real>(layout: &Layout<R>, _: Params<R>) -> Rows<R> {
    [layout.axis_row(layout.rot), layout.axis_row(layout.rot.perp()), layout.angle_row()]
}
