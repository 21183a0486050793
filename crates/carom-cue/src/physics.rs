use serde::{Deserialize, Serialize};

use crate::error::{Result, check_range};

/// The constants of the balls, cloth, cushions and tip. The defaults are those of a snooker table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Physics {
    /// Of every ball, in metres.
    pub radius: f64,
    /// Of every ball, in kg. Only the cue feels it.
    pub mass: f64,
    /// In m/s².
    pub gravity: f64,
    /// Between the cloth and a sliding ball.
    pub slide_friction: f64,
    /// A rolling ball's deceleration, as a fraction of gravity.
    pub roll_friction: f64,
    /// How fast the cloth takes away side spin, in rad/s².
    pub spin_deceleration: f64,
    /// Between two balls.
    pub ball_restitution: f64,
    /// `[a, b, c]`: friction between two balls is `a + b·exp(−c·slip)`, with slip in m/s.
    pub ball_friction: [f64; 3],
    /// A constant, or `None` for restitution that falls with speed as a real cushion's does.
    pub cushion_restitution: Option<f64>,
    /// Between a ball and a cushion.
    pub cushion_friction: f64,
    /// Between the tip and a ball.
    pub tip_restitution: f64,
}

impl Physics {
    /// A snooker ball on match cloth.
    pub const SNOOKER: Self = Self {
        radius: 0.02625,
        mass: 0.1406,
        gravity: 9.81,
        slide_friction: 0.212,
        roll_friction: 0.0128,
        spin_deceleration: 10.0,
        ball_restitution: 0.94,
        ball_friction: [0.009951, 0.108, 1.088],
        cushion_restitution: None,
        cushion_friction: 0.14,
        tip_restitution: 0.75,
    };

    /// A 2¼-inch pool ball on worsted cloth, which has no nap and so is faster.
    pub const POOL: Self = Self {
        radius: 0.028575,
        mass: 0.17,
        slide_friction: 0.2,
        roll_friction: 0.01,
        ball_restitution: 0.95,
        ..Self::SNOOKER
    };

    /// Cushion restitution at a normal speed in m/s.
    pub(crate) fn cushion_restitution_at(&self, speed: f64) -> f64 {
        // The line fits measured rebounds up to 3.5 m/s. The lower bound keeps a harder hit rebounding faster.
        self.cushion_restitution.unwrap_or((1.05 - 0.055 * speed).clamp(0.6, 0.98))
    }

    /// Friction between two balls whose surfaces slip at this speed in m/s.
    pub(crate) fn ball_friction_at(&self, slip: f64) -> f64 {
        let [least, extra, decay] = self.ball_friction;
        least + extra * libm::exp(-decay * slip)
    }

    /// The lower bounds on gravity and on the cloth's drag are what makes every shot end.
    pub(crate) fn check(&self) -> Result<()> {
        check_range("radius", self.radius, 0.005..=1.0)?;
        check_range("mass", self.mass, 0.001..=1000.0)?;
        check_range("gravity", self.gravity, 0.1..=100.0)?;
        check_range("slideFriction", self.slide_friction, 0.001..=1.0)?;
        check_range("rollFriction", self.roll_friction, 0.0001..=1.0)?;
        check_range("spinDeceleration", self.spin_deceleration, 0.01..=1e6)?;
        check_range("ballRestitution", self.ball_restitution, 0.0..=1.0)?;
        check_range("ballFriction[0]", self.ball_friction[0], 0.0..=1.0)?;
        check_range("ballFriction[1]", self.ball_friction[1], 0.0..=1.0)?;
        check_range("ballFriction[2]", self.ball_friction[2], 0.0..=1000.0)?;
        check_range("cushionRestitution", self.cushion_restitution_at(0.0), 0.0..=1.0)?;
        check_range("cushionFriction", self.cushion_friction, 0.0..=1.0)?;
        check_range("tipRestitution", self.tip_restitution, 0.0..=1.0)
    }
}

impl Default for Physics {
    fn default() -> Self {
        Self::SNOOKER
    }
}
