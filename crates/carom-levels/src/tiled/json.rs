//! The fields that Tiled's JSON writes in more than one way.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use super::model::{Cells, Tile};
use crate::properties::Properties;

impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        // An untagged enum would first copy every number into 32 bytes.
        struct ListOrText;

        impl<'de> Visitor<'de> for ListOrText {
            type Value = Cells;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a list of tiles, or base64")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Cells, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(list)).map(Cells::Plain)
            }

            fn visit_str<E>(self, text: &str) -> Result<Cells, E> {
                Ok(Cells::Base64(text.to_owned()))
            }
        }
        reader.deserialize_any(ListOrText)
    }
}

/// A list of names and values, or before version 1.2 an object.
pub(super) fn properties<'de, D: Deserializer<'de>>(reader: D) -> Result<Properties, D::Error> {
    let named = |mut property: Value| {
        let name = property["name"].as_str().ok_or_else(|| D::Error::missing_field("name"))?.to_owned();
        Ok((name, value_of(&mut property)))
    };
    Ok(Properties(match Value::deserialize(reader)? {
        Value::Array(list) => list.into_iter().map(named).collect::<Result<_, _>>()?,
        Value::Object(values) => values.into_iter().collect(),
        _ => Vec::new(),
    }))
}

/// The value of a property, or of an item in a list.
fn value_of(property: &mut Value) -> Value {
    match property.get_mut("value") {
        Some(Value::Array(items)) => items.iter_mut().map(value_of).collect(),
        value => value.map(Value::take).unwrap_or_default(),
    }
}

/// A list of tiles, or before version 1.2 an object with their IDs for keys.
pub(super) fn by_id<'de, D: Deserializer<'de>>(reader: D) -> Result<Vec<Tile>, D::Error> {
    struct ListOrObject;

    impl<'de> Visitor<'de> for ListOrObject {
        type Value = Vec<Tile>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("a list of tiles")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Vec<Tile>, A::Error> {
            Vec::deserialize(SeqAccessDeserializer::new(list))
        }

        fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Vec<Tile>, A::Error> {
            let tiles = BTreeMap::<u32, Tile>::deserialize(MapAccessDeserializer::new(object))?;
            Ok(tiles.into_iter().map(|(id, tile)| Tile { id, ..tile }).collect())
        }
    }
    reader.deserialize_any(ListOrObject)
}

/// Tiles that have only properties, from an object with their IDs for keys.
pub(super) fn tile_properties<'de, D: Deserializer<'de>>(reader: D) -> Result<Vec<Tile>, D::Error> {
    let tile = |(id, values): (u32, Map<_, _>)| Tile {
        id,
        properties: Properties(values.into_iter().collect()),
        ..Tile::default()
    };
    Ok(BTreeMap::deserialize(reader)?.into_iter().map(tile).collect())
}
