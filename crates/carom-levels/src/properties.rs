//! Custom properties, and the fields of a scene that they set.
//!
//! Editors spell names in their own ways (`oneWay`, `OneWay`, `one_way`, `data-one-way`), and some have only text for
//! values, so both are read loosely.

use carom::{Body, BodyType, Settings, Shape, Vec2};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::error::Problem;

/// Fields whose names games also use for things of their own, such as `group: "guards"`. A value that does not fit is
/// taken for one of those, and is only data.
const EVERYDAY_WORDS: [&str; 9] =
    ["asleep", "conveyor", "field", "gravity", "group", "layers", "sleep", "spin", "velocity"];

/// Values by name, those that were set nearest to the thing last.
#[derive(Clone, Debug, Default)]
pub(crate) struct Properties(pub Vec<(String, Value)>);

/// A vector, as a list or as a Tiled class.
#[derive(Deserialize)]
struct Vector {
    #[serde(default)]
    x: f32,
    #[serde(default)]
    y: f32,
}

/// Sets each field from the property of the same name, if there is one.
macro_rules! set_fields {
    ($properties:expr, $target:expr, $($field:ident),*) => {
        $($target.$field = $properties.get(stringify!($field))?.unwrap_or($target.$field);)*
    };
}

impl Properties {
    /// These, and then those of something within, which count for more.
    pub fn and(&self, inner: &Self) -> Self {
        Self(self.0.iter().chain(&inner.0).cloned().collect())
    }

    pub fn without(&self, field: &str) -> Self {
        Self(self.0.iter().filter(|(name, _)| !is_same_name(name, field)).cloned().collect())
    }

    /// The value of the property that is named as `field`. One that is left empty has none.
    pub fn get<T: DeserializeOwned>(&self, field: &str) -> Result<Option<T>, Problem> {
        let found = self.0.iter().rfind(|(name, value)| is_same_name(name, field) && !value.is_null() && value != "");
        let Some((name, value)) = found else { return Ok(None) };
        let from_text = || serde_json::from_str(&as_json(value.as_str()?)).ok();
        match T::deserialize(value).or_else(|error| from_text().ok_or(error)) {
            Ok(value) => Ok(Some(value)),
            Err(_) if EVERYDAY_WORDS.contains(&field) => Ok(None),
            Err(error) => Err(format!("property `{name}`: {error}")),
        }
    }

    fn vector(&self, field: &str) -> Result<Option<Vec2>, Problem> {
        Ok(self.get(field)?.map(|Vector { x, y }| Vec2::new(x, y)))
    }

    /// Whether a property is there and is true. Any other value is the game's own affair.
    pub fn is_true(&self, field: &str) -> bool {
        self.get(field) == Ok(Some(true))
    }

    pub fn body_type(&self) -> Result<Option<BodyType>, Problem> {
        let read = |name: String| match name.trim().to_ascii_lowercase().as_str() {
            "static" | "fixed" => Ok(BodyType::Fixed),
            "dynamic" => Ok(BodyType::Dynamic),
            "kinematic" => Ok(BodyType::Kinematic),
            _ => Err(format!("property `bodyType` must be static, fixed, dynamic or kinematic, not `{name}`")),
        };
        self.get("bodyType")?.map(read).transpose()
    }

    /// A body with no shapes yet, which is fixed unless these say otherwise.
    pub fn body(&self) -> Result<Body, Problem> {
        let mut body = Body { body_type: self.body_type()?.unwrap_or(BodyType::Fixed), ..Body::default() };
        set_fields!(self, body, spin, linear_damping, angular_damping, gravity_scale, lock_rotation, asleep);
        body.velocity = self.vector("velocity")?.unwrap_or_default();
        body.sleep_speed = self.get("sleepSpeed")?;
        Ok(body)
    }

    /// The shapes with the material and filter that these give them.
    pub fn dress(&self, mut shapes: Vec<Shape>) -> Result<Vec<Shape>, Problem> {
        for shape in &mut shapes {
            set_fields!(self, shape, density, friction, restitution, rolling_resistance, conveyor, sensor, one_way);
            set_fields!(self, shape, friction_mix, restitution_mix, pre_solve, field);
            set_fields!(self, shape.filter, layers, collides_with, group);
        }
        Ok(shapes)
    }

    /// The settings of a world in which `metre` pixels make a metre, unless these say otherwise.
    pub fn world(&self, metre: f32) -> Result<Settings, Problem> {
        let mut world = Settings { gravity: self.vector("gravity")?, ..Settings::default() }.pixels_per_meter(metre);
        set_fields!(self, world, pixels_per_meter, hz, sleep);
        world.hit_speed = self.get("hitSpeed")?;
        Ok(world)
    }

    /// The `data` of a body or a shape: what the editor knows of it, and these under `properties`. What is empty is left
    /// out.
    pub fn data<const N: usize>(&self, facts: [(&str, Value); N]) -> Value {
        let properties = if self.0.is_empty() { Value::Null } else { self.to_json() };
        let facts = facts.into_iter().chain([("properties", properties)]);
        let data: Map<_, _> = facts
            .filter(|(_, value)| !value.is_null() && value != "")
            .map(|(key, value)| (key.into(), value))
            .collect();
        if data.is_empty() { Value::Null } else { data.into() }
    }

    pub fn to_json(&self) -> Value {
        Value::Object(self.0.iter().cloned().collect())
    }
}

fn is_same_name(a: &str, b: &str) -> bool {
    let [a, b] =
        [a, b].map(|name| name.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase()));
    a.eq(b)
}

/// Text as a person types it for a value, such as `True`, `.5` or `0, 9.8`.
fn as_json(text: &str) -> String {
    match text.trim().parse::<f64>() {
        Ok(number) => number.to_string(),
        Err(_) if text.contains(['[', '{']) => text.to_owned(),
        Err(_) if text.contains(',') => format!("[{text}]"),
        Err(_) => text.to_ascii_lowercase(),
    }
}
