//! The description of a character.

use serde::{Deserialize, Serialize};

/// How a body walks as a character. What is left out takes its default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase", expecting = "an object of character settings")]
pub struct CharacterSettings {
    /// How strongly gravity pulls it. By default 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gravity_scale: Option<f32>,
    /// The steepest ground that it stands on, in radians. By default 50°, and at most 85°.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_slope: Option<f32>,
    /// The highest step that it walks up. By default a fifth of its height.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step_height: Option<f32>,
    /// The deepest drop that it walks down without leaving the ground. By default a fifth of its height.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snap_distance: Option<f32>,
    /// The mass with which it meets dynamic bodies and joints, in kg. By default from its shape's area and density.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mass: Option<f32>,
    /// The most force with which it pushes or pulls. By default 20 m/s² times its mass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub push_force: Option<f32>,
    /// How much blows, blasts and impulses move it: from 0, the default, to 1 for all that its mass allows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub knockback: Option<f32>,
}
