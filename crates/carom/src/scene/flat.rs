//! Objects whose `type` decides which fields they take.
//!
//! Serde's tagged and flattened enums buffer their input, and so lose the line and the path of a fault. These objects
//! are read as plain structs with every field optional, and sorted out afterwards.

/// Declares a flat object with a `type` and fields that may be left out.
macro_rules! flat_object {
    ($name:ident, $expecting:literal, $tag:ty { $($field:ident: $type:ty),* $(,)? }) => {
        #[derive(Clone, Serialize, Deserialize)]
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
                if true $(&& self.$field.is_none())* {
                    return Ok(());
                }
                let left = serde_json::to_value(self).map_err(|error| error.to_string())?;
                let field = left.as_object().and_then(|fields| fields.keys().find(|&key| key != "type"));
                Err(format!("field `{}` does not belong to type {}", field.map_or("", String::as_str), left["type"]))
            }
        }
    };
}
pub(super) use flat_object;

/// Takes a field that this type cannot do without.
pub(super) fn need<T>(field: &mut Option<T>, name: &str) -> Result<T, String> {
    field.take().ok_or_else(|| format!("missing field `{name}`"))
}

/// A value to write, unless it is the default.
pub(super) fn unless<T: PartialEq>(default: T, value: T) -> Option<T> {
    (value != default).then_some(value)
}
