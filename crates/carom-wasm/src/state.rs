//! Checkpoints and saves.

use carom::{Checkpoint, World};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::world::Engine;

#[wasm_bindgen]
#[derive(Default)]
pub struct RawCheckpoint {
    world: Checkpoint,
}

#[wasm_bindgen]
impl RawCheckpoint {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }
}

#[wasm_bindgen]
impl Engine {
    pub fn checkpoint_into(&self, checkpoint: &mut RawCheckpoint) {
        self.world.checkpoint_into(&mut checkpoint.world);
    }

    pub fn restore(&mut self, checkpoint: &RawCheckpoint) {
        self.world.restore(&checkpoint.world);
    }

    pub fn save(&self) -> Vec<u8> {
        self.world.save()
    }

    pub fn load(&mut self, bytes: &[u8]) -> Result {
        self.world = World::load(bytes)?;
        Ok(())
    }
}
