use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// A ball's state at one instant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ball {
    /// The centre, in metres.
    pub at: DVec2,
    /// In m/s.
    #[serde(default)]
    pub velocity: DVec2,
    /// Angular velocity, in rad/s. `z` is side spin.
    #[serde(default)]
    pub spin: DVec3,
    /// A potted ball keeps the place where it fell, and nothing hits it.
    #[serde(default)]
    pub potted: bool,
}

impl Ball {
    /// A ball at rest.
    pub fn at(at: impl Into<DVec2>) -> Self {
        Self { at: at.into(), ..Self::default() }
    }

    /// A ball of the given radius that rolls without slipping.
    pub fn rolling(at: impl Into<DVec2>, velocity: impl Into<DVec2>, radius: f64) -> Self {
        let velocity = velocity.into();
        Self { velocity, spin: (velocity.perp() / radius).extend(0.0), ..Self::at(at) }
    }

    /// The velocity of the point that touches the cloth: zero when the ball rolls.
    pub fn slip(&self, radius: f64) -> DVec2 {
        self.velocity + radius * self.spin.truncate().perp()
    }

    /// Kinetic energy for each unit of mass, in J/kg.
    pub fn energy(&self, radius: f64) -> f64 {
        0.5 * self.velocity.length_squared() + 0.2 * radius * radius * self.spin.length_squared()
    }
}
