//! What is stored of a hinge.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};

use crate::tuning::{Softness, Tuning};
use crate::{Error, Hinge, Result, Vec2, check, limits};

/// rad: how far a hinge with no limits may turn. It is never reached, yet stays finite in the solver's arithmetic.
pub(crate) const NO_LIMIT: f32 = 1e9;

/// A hinge as the solver reads it. It is laid out in quads, for lanes to gather.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct HingeState {
    /// On each body, from its centre of mass.
    pub anchors: [Vec2; 2],
    pub range: Range,
    pub drive: Drive,
    /// In the last sub-step: that of the spring, of the motor, and of the lower and the upper limit.
    pub angular_impulses: [f32; 4],
    /// In the last sub-step: the impulse on `b` at its anchor, and two spares.
    pub impulse: [f32; 4],
    pub bodies: [u32; 2],
    /// 1 if the bodies still collide.
    pub collide: u32,
}

/// Angles are measured from the middle of the range, so that they wrap as far from the limits as can be.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Range {
    /// The rotation of `b` as seen from `a`, in the middle of the range.
    pub turn: Vec2,
    /// The hinge's angle there.
    pub middle: f32,
    /// How far it may turn each way.
    pub reach: f32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Drive {
    pub motor_speed: f32,
    /// The most that the motor gives in a sub-step: zero if there is none.
    pub motor_impulse: f32,
    pub spring_rate: f32,
    /// Zero if there is no spring.
    pub spring_grip: f32,
}

impl HingeState {
    pub fn new(bodies: [u32; 2], anchors: [Vec2; 2], collide: bool) -> Self {
        Self { anchors, bodies, collide: collide.into(), ..Self::zeroed() }
    }

    pub fn configure(&mut self, hinge: &Hinge, tuning: &Tuning) {
        let (middle, reach) =
            hinge.limits.map_or((0.0, NO_LIMIT), |[low, high]| (0.5 * (low + high), 0.5 * (high - low)));
        self.range = Range { turn: Vec2::from_angle(hinge.reference_angle.unwrap_or(0.0) + middle), middle, reach };
        let (hz, damping) = hinge.spring.map_or((0.0, 0.0), |spring| (spring.hz, spring.damping));
        let spring = Softness::new(hz, damping, tuning.substep);
        self.drive = Drive {
            motor_speed: hinge.motor.map_or(0.0, |motor| motor.speed),
            motor_impulse: hinge.motor.map_or(0.0, |motor| motor.max_torque.unwrap_or(f32::MAX) * tuning.substep),
            spring_rate: spring.rate,
            spring_grip: spring.grip,
        };
        self.angular_impulses = [0.0; 4];
    }
}

impl Hinge {
    pub(crate) fn check(&self) -> Result<()> {
        check::finite("referenceAngle", self.reference_angle.unwrap_or(0.0))?;
        if let Some([lower, upper]) = self.limits {
            let span = check::within("limits", upper, TAU)? - check::within("limits", lower, TAU)?;
            if !(0.0..=TAU).contains(&span) {
                let problem = format!("must be the lower then the upper, at most a turn apart, not [{lower}, {upper}]");
                return Err(Error::invalid("limits", problem));
            }
        }
        if let Some(motor) = self.motor {
            check::within("motor.speed", motor.speed, limits::MAX_SPIN)?;
            check::not_negative("motor.maxTorque", motor.max_torque.unwrap_or(0.0))?;
        }
        if let Some(spring) = self.spring {
            check::between("spring.hz", spring.hz, 0.0..=limits::MAX_FACTOR)?;
            check::between("spring.damping", spring.damping, 0.0..=limits::MAX_FACTOR)?;
        }
        Ok(())
    }
}
