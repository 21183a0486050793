//! Descriptions of worlds, bodies, shapes and joints. One set of types serves the builders and scene files.

/// Writes a builder method for each field, under the field's name.
macro_rules! setters {
    ($($(#[$doc:meta])* $field:ident: $type:ty),* $(,)?) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $field(mut self, $field: $type) -> Self {
            self.$field = $field.into();
            self
        }
    )*};
}

mod body;
mod character;
mod cut;
mod edit;
mod field;
mod flat;
mod joint;
mod joint_fields;
mod list;
mod mix;
mod outline;
mod scale;
mod script;
mod settings;
mod shape;
mod shape_fields;
mod sprite;
pub(crate) mod tiles;
mod upend;
#[cfg(feature = "json")]
mod with_fields;

use serde::{Deserialize, Serialize};

pub use body::{Body, BodyKey, BodyType};
pub use character::CharacterSettings;
pub use cut::{Carve, Explosion, Fill, Fracture, Slice};
pub use edit::{AddShape, RemoveShape, SetShape, SetWorld, ShapeKey};
pub use field::Field;
pub use joint::{Anchor, Joint, JointKind, JointSettings, Motor, Spring};
pub use mix::Mix;
pub use script::{Action, ScriptEntry, SetBody};
pub use settings::{Settings, YAxis};
pub use shape::{Filter, Geometry, Shape};
pub use sprite::Sprite;
pub(crate) use sprite::{Pixels, Trace};
pub use tiles::Legend;

use crate::{Error, Result};

/// A whole world as data: what a scene file holds.
///
/// ```
/// let scene = carom::Scene::from_json(r#"{"bodies": [{"shapes": [{"type": "circle", "radius": 0.5}]}]}"#)?;
/// assert_eq!(scene.bodies, [carom::Body::dynamic().with(carom::Shape::circle(0.5))]);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields, expecting = "a scene object")]
pub struct Scene {
    /// Where an editor finds the JSON Schema of scenes. Carom does not read it.
    #[serde(rename = "$schema", skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    /// The version of the scene format.
    #[serde(deserialize_with = "whole_number")]
    pub version: u32,
    /// Gravity, step rate and units.
    pub world: Settings,
    /// The bodies, in the order they are added.
    #[serde(deserialize_with = "list::bounded")]
    pub bodies: Vec<Body>,
    /// The joints, which refer to bodies by name.
    #[serde(deserialize_with = "list::bounded")]
    pub joints: Vec<Joint>,
    /// Pairs of bodies, by name, that pass through each other.
    #[serde(deserialize_with = "list::bounded", skip_serializing_if = "Vec::is_empty")]
    pub ignore: Vec<[String; 2]>,
    /// Changes that are made as the world runs.
    #[serde(deserialize_with = "list::bounded")]
    pub script: Vec<ScriptEntry>,
}

impl Default for Scene {
    fn default() -> Self {
        let world = Settings::default();
        Self {
            schema: None,
            version: Self::VERSION,
            world,
            bodies: Vec::new(),
            joints: Vec::new(),
            ignore: Vec::new(),
            script: Vec::new(),
        }
    }
}

impl Scene {
    /// The newest version of the scene format. Each has only added to the one before, so all are read alike.
    pub const VERSION: u32 = 2;
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Some tools write every number with a point, as `1.0`.
fn whole_number<'de, D: serde::Deserializer<'de>>(reader: D) -> Result<u32, D::Error> {
    match f64::deserialize(reader)? {
        number if f64::from(number as u32) == number => Ok(number as u32),
        _ => Err(serde::de::Error::custom("expected a whole number")),
    }
}

pub(crate) fn check_version(version: u32) -> Result<()> {
    if (1..=Scene::VERSION).contains(&version) {
        return Ok(());
    }
    Err(Error::invalid("version", format!("this Carom reads scenes of version 1 to {}, not {version}", Scene::VERSION)))
}
