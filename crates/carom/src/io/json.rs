//! Reads scene files.

use serde_json::Value;

use crate::scene::check_version;
use crate::{Error, Result, Scene};

impl Scene {
    /// Reads a scene's JSON. Its values are checked when a world is made from it.
    // So that the reader is compiled by the crate that calls it: the npm package's is optimised for size.
    #[inline]
    pub fn from_json(text: &str) -> Result<Self> {
        // Serde would read a list as the fields in their order.
        if text.trim_start().starts_with('[') {
            return Err(Error::Parse("expected a scene object, such as {\"bodies\": [...]}, not a list".to_owned()));
        }
        let mut reader = serde_json::Deserializer::from_str(text);
        let scene: Self = serde_path_to_error::deserialize(&mut reader).map_err(|error| explain(text, &error))?;
        reader.end().map_err(|error| Error::Parse(error.to_string()))?;
        check_version(scene.version)?;
        Ok(scene)
    }
}

/// A newer scene is likely to have fields that this version lacks, and then its version is the cause to name.
fn explain(text: &str, error: &serde_path_to_error::Error<serde_json::Error>) -> Error {
    /// In bytes: as a `Value`, a longer text could take gigabytes.
    const LONGEST: usize = 8 << 20;
    let scene: Option<Value> = (text.len() <= LONGEST).then(|| serde_json::from_str(text).ok()).flatten();
    let version = scene.and_then(|scene| scene.get("version")?.as_u64());
    let newer = version.and_then(|version| check_version(version.try_into().ok()?).err());
    let at_top = matches!(error.path().iter().next_back(), None | Some(serde_path_to_error::Segment::Unknown));
    newer.unwrap_or_else(|| Error::Parse(if at_top { error.inner().to_string() } else { error.to_string() }))
}
