//! What holds for a whole world.

use serde::{Deserialize, Serialize};

use crate::Vec2;

/// Which way y grows on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum YAxis {
    /// As in mathematics.
    #[default]
    Up,
    /// As on a canvas.
    Down,
}

/// Gravity, step rate and units.
///
/// Every length that goes into or comes out of a world is in the world's unit: metres, or pixels when
/// `pixels_per_meter` is set. Density stays in kg/m².
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase", expecting = "an object of world settings")]
#[doc(alias = "WorldDef", alias = "IntegrationParameters")]
pub struct Settings {
    /// In units/s². By default 9.81 m/s² down the screen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gravity: Option<Vec2>,
    /// Steps in a second. By default 60.
    #[doc(alias = "timestep", alias = "dt")]
    pub hz: f32,
    /// Whether bodies at rest stop being simulated until something disturbs them. By default they do.
    pub sleep: bool,
    /// How many of the world's units make a metre. By default 1.
    #[doc(alias = "length_unit")]
    pub pixels_per_meter: f32,
    /// Which way y grows on the screen.
    pub y_axis: YAxis,
    /// The closing speed above which a contact is reported as a hit, in units/s. By default 0.1 m/s.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hit_speed: Option<f32>,
    /// How much work a step may spend on holding heavy loads rigidly, as a multiple of the default: 1, which is about
    /// 3 ms on a desktop core. Raise it for very large structures. At 0, all joints and contacts are slightly soft.
    pub solver_budget: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            gravity: None,
            hz: 60.0,
            sleep: true,
            pixels_per_meter: 1.0,
            y_axis: YAxis::Up,
            hit_speed: None,
            solver_budget: 1.0,
        }
    }
}

impl Settings {
    /// Sets gravity, in units/s².
    #[must_use]
    pub fn gravity(self, gravity: impl Into<Vec2>) -> Self {
        Self { gravity: Some(gravity.into()), ..self }
    }

    setters! {
        /// Sets the steps in a second.
        hz: f32,
        /// Sets whether bodies may sleep.
        sleep: bool,
        /// Makes the world's unit a pixel, of which this many make a metre.
        pixels_per_meter: f32,
        /// Sets which way y grows on the screen.
        y_axis: YAxis,
        /// Sets the closing speed above which a contact is reported as a hit.
        hit_speed: f32,
        /// Sets how much work a step may spend on holding heavy loads rigidly.
        solver_budget: f32,
    }
}
