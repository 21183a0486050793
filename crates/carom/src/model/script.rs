//! The part of a scene's script that has yet to run.

use std::sync::Arc;

use crate::{Error, ScriptEntry};

/// What is left of a scene's script.
#[derive(Clone, Default)]
pub(crate) struct Script {
    /// Each with its index in the scene, soonest first. Checkpoints share them.
    entries: Arc<[(usize, ScriptEntry)]>,
    /// How many have run.
    pub done: usize,
    pub error: Option<Error>,
}

impl Script {
    pub fn new(entries: Vec<(usize, ScriptEntry)>) -> Self {
        Self { entries: entries.into(), done: 0, error: None }
    }

    pub fn remaining(&self) -> &[(usize, ScriptEntry)] {
        &self.entries[self.done..]
    }
}
