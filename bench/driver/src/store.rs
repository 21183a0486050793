//! Keeps each peer's last results, so that Carom can be tuned without running the peers again.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::engine::{Engine, target_folder};

/// The place of one result. It depends on all of the runner's input, so a changed scene or option finds nothing.
pub struct Slot(PathBuf);

impl Slot {
    pub fn new(engine: Engine, input: &[u8]) -> Result<Self> {
        let (folder, mut hasher) = (target_folder()?.join("results"), DefaultHasher::new());
        fs::create_dir_all(&folder)?;
        input.hash(&mut hasher);
        Ok(Self(folder.join(format!("{engine:?}-{:016x}", hasher.finish()))))
    }

    pub fn load<T: DeserializeOwned>(&self) -> Option<T> {
        postcard::from_bytes(&fs::read(&self.0).ok()?).ok()
    }

    pub fn save(&self, result: &impl Serialize) -> Result<()> {
        fs::write(&self.0, postcard::to_stdvec(result)?).with_context(|| format!("cannot write {}", self.0.display()))
    }
}
