//! Objects whose `type` decides which fields they take.
//!
//! Serde's tagged and flattened enums buffer their input, and so lose the line and the path of a fault. These objects
//! are read as plain structs with every field optional, and sorted out afterwards.

use serde::de::Visitor;
use serde::{Deserialize, Deserializer, Serialize};

/// Declares a flat object with a `type` and fields that may be left out.
macro_rules! flat_object {
    ($name:ident, $expecting:literal, $tag:ty { $($field:ident: $type:ty),* $(,)? }) => {
        #[derive(Clone, Serialize, Deserialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        #[serde(deny_unknown_fields, rename_all = "camelCase", expecting = $expecting)]
        pub(super) struct $name {
            r#type: $tag,
            $(#[serde(skip_serializing_if = "Option::is_none")] $field: Option<$type>,)*
        }

        impl $name {
            fn of(r#type: $tag) -> Self {
                Self { r#type, $($field: None,)* }
            }

            /// Fails on any field that has not been taken, since it means nothing to this type.
            fn finish(self) -> Result<(), String> {
                let left = [$((stringify!($field), self.$field.is_some())),*].into_iter().find(|field| field.1);
                left.map_or(Ok(()), |(field, _)| Err(super::flat::misfit(field, self.r#type)))
            }
        }
    };
}
pub(super) use flat_object;

/// A struct that is read from an object alone. Serde would also take a list of its fields, with as much code again.
pub(super) struct Object<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        T::deserialize(Object(reader)).map(Self)
    }
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Object<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_map(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

/// The complaint about a field, given by its name in Rust, that means nothing to a type.
pub(super) fn misfit(field: &str, tag: impl Serialize) -> String {
    let mut words = field.trim_start_matches("r#").split('_');
    let first = words.next().unwrap_or_default().to_owned();
    let name = words.fold(first, |name, word| name + &word[..1].to_ascii_uppercase() + &word[1..]);
    format!("field `{name}` does not belong to type {}", serde_json::to_string(&tag).unwrap_or_default())
}

/// Takes a field that this type cannot do without.
pub(super) fn need<T>(field: &mut Option<T>, name: &str) -> Result<T, String> {
    field.take().ok_or_else(|| format!("missing field `{name}`"))
}

/// A value to write, unless it is the default.
pub(super) fn unless<T: PartialEq>(default: T, value: T) -> Option<T> {
    (value != default).then_some(value)
}
