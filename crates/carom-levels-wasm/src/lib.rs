//! `carom-levels` for `web/package/src/levels.ts`, which is its only caller.

use std::collections::BTreeMap;
use std::io::ErrorKind;

use carom_levels::{Format, Options};
use wasm_bindgen::prelude::*;

/// A level whose files arrive one round after another.
#[wasm_bindgen]
pub struct Conversion {
    path: String,
    options: Options,
    files: BTreeMap<String, Vec<u8>>,
    wanted: Vec<String>,
}

#[wasm_bindgen]
impl Conversion {
    /// Starts on the level at `path`, with options as JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(path: String, options: &str) -> Result<Self, JsError> {
        let options = serde_json::from_str(options).map_err(|error| JsError::new(&format!("options: {error}")))?;
        Ok(Self { wanted: vec![path.clone()], path, options, files: BTreeMap::new() })
    }

    /// The paths of the files that are needed next.
    pub fn take_wanted(&mut self) -> Vec<String> {
        std::mem::take(&mut self.wanted)
    }

    /// Hands over one of those files.
    pub fn give(&mut self, path: String, bytes: Vec<u8>) {
        self.files.insert(path, bytes);
    }

    /// The scene as JSON, or nothing if more files are wanted.
    pub fn attempt(&mut self) -> Result<Option<String>, JsError> {
        let Some(level) = self.files.get(&self.path) else { return Ok(None) };
        let scene = carom_levels::convert(&self.path, level, &self.options, |path| {
            let bytes = self.files.get(path).cloned();
            self.wanted.extend(bytes.is_none().then(|| path.to_owned()));
            bytes.ok_or(ErrorKind::NotFound.into())
        });
        match scene {
            Err(carom_levels::Error::Read { .. }) => Ok(None),
            scene => Ok(Some(serde_json::to_string(&scene?)?)),
        }
    }
}

/// Whether a file is a level, by its name or by what it holds.
#[wasm_bindgen]
pub fn is_level(path: &str, bytes: &[u8]) -> bool {
    Format::of(path, bytes).is_some()
}
