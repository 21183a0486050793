//! Checks a joint's settings, and fills in their defaults.

use std::f32::consts::TAU;

use crate::base::check;
use crate::limits::{MAX_COORDINATE, MAX_FACTOR, MAX_SPIN, RATIO};
use crate::model::tuning::Tuning;
use crate::{Anchor, Error, Joint, JointKind, JointSettings, Result, Spring};

/// Slow and lively enough to look like a spring.
const SPRING: Spring = Spring::new(2.0, 0.2);
/// Firm enough to carry a car several times as heavy as its wheels.
const SUSPENSION: Spring = Spring::new(5.0, 0.7);
/// Follows a pointer closely, with hardly any overshoot.
const DRAG: Spring = Spring::new(6.0, 0.9);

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
        self.check_kind(tuning)?;
        let is_angular = matches!(self.kind, JointKind::Hinge | JointKind::Weld);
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
            check::between("spring.damping", spring.damping, 0.0..=MAX_FACTOR)?;
            check::within("spring.offset", spring.offset, farthest)?;
        }
        check::not_negative("breakForce", self.break_force.unwrap_or(0.0))?;
        check::not_negative("breakTorque", self.break_torque.unwrap_or(0.0)).map(drop)
    }

    /// Refuses the settings that mean nothing to this kind.
    fn check_fit(&self) -> Result<()> {
        use JointKind::*;
        let kind = self.kind;
        let takes_motor = matches!(kind, Hinge | Slider { .. } | Wheel { .. } | Distance { .. });
        let settings = [
            ("referenceAngle", self.reference_angle.is_some(), matches!(kind, Hinge | Weld | Slider { .. })),
            ("limits", self.limits.is_some(), takes_motor || matches!(kind, Spring { .. })),
            ("motor", self.motor.is_some(), takes_motor),
            ("motor.maxTorque", self.motor.is_some_and(|motor| motor.max_torque.is_some()), kind.turns()),
            ("motor.maxForce", self.motor.is_some_and(|motor| motor.max_force.is_some()), !kind.turns()),
            ("spring", self.spring.is_some(), !matches!(kind, Rope { .. } | Gear { .. } | Pulley { .. })),
            ("spring.offset", self.spring.is_some_and(|spring| spring.offset != 0.0), !matches!(kind, Drag { .. })),
        ];
        let misfit = settings.into_iter().find(|&(_, is_given, fits)| is_given && !fits);
        misfit.map_or(Ok(()), |(name, ..)| Err(self.misfit(name)))
    }

    pub(crate) fn misfit(&self, name: &str) -> Error {
        Error::invalid(name, format!("does not belong to a {} joint", self.kind.name()))
    }

    fn check_kind(&self, tuning: &Tuning) -> Result<()> {
        if let Some(&mut Some(length)) = { self.kind }.length_mut() {
            check::between("length", length, 0.0..=MAX_COORDINATE * tuning.metre)?;
        }
        match self.kind {
            JointKind::Slider { axis } | JointKind::Wheel { axis } => {
                let direction = tuning.check_point("axis", axis)?.try_normalize();
                direction.map(drop).ok_or_else(|| Error::invalid("axis", "must have a direction, so it cannot be zero"))
            }
            JointKind::Drag { target, max_force } => {
                tuning.check_point("target", target.unwrap_or_default())?;
                check::not_negative("maxForce", max_force.unwrap_or(0.0)).map(drop)
            }
            JointKind::Gear { ratio } => check::between("ratio", ratio.abs(), RATIO).map(drop),
            JointKind::Pulley { over, ratio, .. } => {
                tuning.check_point("overA", over[0])?;
                tuning.check_point("overB", over[1])?;
                check::between("ratio", ratio, RATIO).map(drop)
            }
            _ => Ok(()),
        }
    }

    fn check_limits(&self, [lower, upper]: [f32; 2], farthest: f32) -> Result<()> {
        let is_length = matches!(self.kind, JointKind::Distance { .. } | JointKind::Spring { .. });
        let allowed = if is_length { 0.0 } else { -farthest }..=farthest;
        let span = check::between("limits", upper, allowed.clone())? - check::between("limits", lower, allowed)?;
        let rule = match self.kind {
            _ if span < 0.0 => "the lower then the upper",
            JointKind::Hinge if span > TAU => "at most a turn apart",
            _ => return Ok(()),
        };
        Err(Error::invalid("limits", format!("must be {rule}, not [{lower}, {upper}]")))
    }

    /// Gives a spring to the kinds that cannot do without one.
    pub(crate) fn fill_spring(&mut self) {
        self.spring = self.spring.or(match self.kind {
            JointKind::Spring { .. } => Some(SPRING),
            JointKind::Wheel { .. } => Some(SUSPENSION),
            JointKind::Drag { .. } => Some(DRAG),
            _ => None,
        });
    }
}
