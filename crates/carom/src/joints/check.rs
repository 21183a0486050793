//! Checks a joint's settings, and fills in their defaults.

use std::f32::consts::TAU;

use super::kinds::{Measure, Traits, ask};
use crate::base::check;
use crate::limits::{MAX_COORDINATE, MAX_FACTOR, MAX_SPIN, MAX_STIFFNESS};
use crate::model::tuning::Tuning;
use crate::{Anchor, Error, Joint, JointSettings, Result};

impl Joint {
    /// Checks every value but the bodies.
    pub(crate) fn check(&self, tuning: &Tuning) -> Result<()> {
        let sides = [(self.anchor_a, "anchorA", "localA"), (self.anchor_b, "anchorB", "localB")];
        for (anchor, world_name, local_name) in sides {
            match anchor {
                Anchor::World(point) if self.anchor_a == self.anchor_b => tuning.check_point("at", point)?,
                Anchor::World(point) => tuning.check_point(world_name, point)?,
                Anchor::Local(point) => tuning.check_point(local_name, point)?,
            };
        }
        self.settings.check(tuning)
    }
}

impl JointSettings {
    pub(crate) fn check(&self, tuning: &Tuning) -> Result<()> {
        self.check_fit()?;
        ask(self.kind, |kind| kind.check(self, tuning))?;
        let is_angular = self.traits().measure == Measure::Angle;
        let farthest = if is_angular { TAU } else { MAX_COORDINATE * tuning.metre };
        check::finite("referenceAngle", self.reference_angle.unwrap_or(0.0))?;
        if let Some(limits) = self.limits {
            self.check_limits(limits, farthest)?;
        }
        if let Some(motor) = self.motor {
            check::within("motor.speed", motor.speed, if self.kind.turns() { MAX_SPIN } else { tuning.max_speed })?;
            check::not_negative("motor.maxTorque", motor.max_torque.unwrap_or(0.0))?;
            check::not_negative("motor.maxForce", motor.max_force.unwrap_or(0.0))?;
        }
        if let Some(spring) = self.spring {
            check::between("spring.hz", spring.hz, 0.0..=MAX_FACTOR)?;
            check::between("spring.stiffness", spring.stiffness.unwrap_or(0.0), 0.0..=MAX_STIFFNESS)?;
            if spring.stiffness.is_some() && spring.hz != 0.0 {
                return Err(Error::invalid("spring.stiffness", "takes the place of `hz`, so give only one of them"));
            }
            check::between("spring.damping", spring.damping, 0.0..=MAX_FACTOR)?;
            check::within("spring.offset", spring.offset, farthest)?;
        }
        check::not_negative("breakForce", self.break_force.unwrap_or(0.0))?;
        check::not_negative("breakTorque", self.break_torque.unwrap_or(0.0)).map(drop)
    }

    /// The settings that its kind takes.
    pub(crate) fn traits(&self) -> Traits {
        ask(self.kind, |kind| kind.traits())
    }

    /// Refuses the settings that mean nothing to this kind.
    fn check_fit(&self) -> Result<()> {
        let (takes, turns) = (self.traits(), self.kind.turns());
        let settings = [
            ("referenceAngle", self.reference_angle.is_some(), takes.reference_angle),
            ("limits", self.limits.is_some(), takes.limits),
            ("motor", self.motor.is_some(), takes.motor),
            ("motor.maxTorque", self.motor.is_some_and(|motor| motor.max_torque.is_some()), turns),
            ("motor.maxForce", self.motor.is_some_and(|motor| motor.max_force.is_some()), !turns),
            ("spring", self.spring.is_some(), takes.spring),
            ("spring.offset", self.spring.is_some_and(|spring| spring.offset != 0.0), takes.spring_offset),
        ];
        let misfit = settings.into_iter().find(|&(_, is_given, fits)| is_given && !fits);
        misfit.map_or(Ok(()), |(name, ..)| Err(self.misfit(name)))
    }

    pub(crate) fn misfit(&self, name: &str) -> Error {
        Error::invalid(name, format!("does not belong to a {} joint", self.kind.name()))
    }

    fn check_limits(&self, [lower, upper]: [f32; 2], farthest: f32) -> Result<()> {
        let measure = self.traits().measure;
        let allowed = if measure == Measure::Length { 0.0 } else { -farthest }..=farthest;
        let span = check::between("limits", upper, allowed.clone())? - check::between("limits", lower, allowed)?;
        let rule = match measure {
            _ if span < 0.0 => "the lower then the upper",
            Measure::Angle if span > TAU => "at most a turn apart",
            _ => return Ok(()),
        };
        Err(Error::invalid("limits", format!("must be {rule}, not [{lower}, {upper}]")))
    }

    /// Gives a spring to the kinds that cannot do without one.
    pub(crate) fn fill_spring(&mut self) {
        self.spring = self.spring.or(self.traits().default_spring);
    }
}
