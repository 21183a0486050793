use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::error::{Result, check_range, require};
use crate::{Ball, Physics};

/// How the cue meets a ball.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Strike {
    /// Of the cue, in m/s. A snooker ball struck in the centre leaves 1.37 times as fast.
    pub speed: f64,
    /// The cue's direction in radians, from +x toward +y.
    pub aim: f64,
    /// How far the butt is raised, in radians. With `side`, it makes the ball swerve.
    #[serde(default)]
    pub elevation: f64,
    /// The tip's offset to the left, in ball radii.
    #[serde(default)]
    pub side: f64,
    /// The tip's offset upward, in ball radii. At 0.4 the ball rolls at once.
    #[serde(default)]
    pub top: f64,
    /// In kg.
    #[serde(default = "cue_mass")]
    pub cue_mass: f64,
    /// The mass in kg that the shaft's end shows to a sideways push. More of it gives more squirt.
    #[serde(default = "end_mass")]
    pub end_mass: f64,
}

/// An ordinary snooker cue, in kg.
fn cue_mass() -> f64 {
    0.5
}

/// A thin ash shaft, in kg.
fn end_mass() -> f64 {
    0.005
}

impl Strike {
    /// A level strike through the centre with an ordinary cue.
    pub fn new(speed: f64, aim: f64) -> Self {
        Self { speed, aim, elevation: 0.0, side: 0.0, top: 0.0, cue_mass: cue_mass(), end_mass: end_mass() }
    }

    /// The unit vector along the aim.
    pub fn direction(&self) -> DVec2 {
        DVec2::from_angle(self.aim)
    }

    /// The tip's distance from the centre, in ball radii.
    pub fn offset(&self) -> f64 {
        (self.side * self.side + self.top * self.top).sqrt()
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_range("speed", self.speed, 0.0..=50.0)?;
        check_range("aim", self.aim, -1e6..=1e6)?;
        check_range("elevation", self.elevation, 0.0..=FRAC_PI_2)?;
        check_range("cueMass", self.cue_mass, 0.001..=1000.0)?;
        check_range("endMass", self.end_mass, 0.0..=1000.0)?;
        require(self.offset() < 1.0, "side and top put the tip outside the ball")
    }

    /// The state in which a ball resting at `at` leaves the tip.
    pub(crate) fn launch(&self, at: DVec2, physics: &Physics) -> Ball {
        let forward = self.direction();
        let (sin, cos) = libm::sincos(self.elevation);
        let axis = (forward * cos).extend(-sin);
        let offset: DVec3 = self.side * forward.perp().extend(0.0) + self.top * (forward * sin).extend(cos);
        let inertia = 1.0 + physics.mass / self.cue_mass + 2.5 * offset.length_squared();
        let speed = (1.0 + physics.tip_restitution) * self.speed / inertia;
        Ball {
            velocity: self.squirt(physics).rotate(forward) * (speed * cos),
            spin: offset.cross(axis) * (2.5 * speed / physics.radius),
            ..Ball::at(at)
        }
    }

    /// The turn away from the side that is struck, as a unit vector.
    pub(crate) fn squirt(&self, physics: &Physics) -> DVec2 {
        let depth_squared = 1.0 - self.side * self.side;
        let inertia = 1.0 + physics.mass / self.end_mass.abs() + 2.5 * depth_squared;
        DVec2::new(1.0, -2.5 * self.side * depth_squared.sqrt() / inertia).normalize()
    }
}
