//! `World`, and the lock through which everything reaches the engine.

mod contents;
mod copies;
mod cuts;
mod making;
mod pictures;
mod queries;
mod settings;
mod tables;
mod time;

use std::path::Path;
use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError, TryLockResult};

use carom::Sprite;
use carom_picture::Images;
use pyo3::prelude::*;

pub use copies::Checkpoint;
pub use cuts::Blade;
pub use making::SceneLike;
pub use pictures::View;
pub use queries::Filters;
pub use tables::{Table, pose_row, poses, velocities, velocity_row};
pub use time::{Clock, STEPS_BETWEEN_SIGNALS};

use crate::convert::Textures;
use crate::error::{Error, Result, guarded};

/// Bodies and joints, and the time that passes for them.
///
/// `World()` is in metres, with y up, the Earth's gravity and 60 steps a second. Keywords change those settings:
/// `World(pixels_per_meter=50, y_axis="down")` is in a screen's pixels.
///
/// A copy or a pickle goes on exactly as the original does. A call that raises changes nothing.
#[pyclass(frozen, mapping, weakref, module = "carom")]
pub struct World(RwLock<State>);

pub struct State {
    pub engine: carom::World,
    pub images: Images,
    threads: usize,
}

impl State {
    fn new(engine: carom::World, images: Images) -> Self {
        Self { engine, images, threads: 1 }
    }

    pub fn copy(&self) -> Self {
        let mut copy = Self::new(carom::World::new(), Images::default());
        copy.copy_from(self);
        copy.set_threads(self.threads);
        copy
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.engine.copy_from(&source.engine);
        self.images.clone_from(&source.images);
    }

    fn set_threads(&mut self, threads: usize) {
        if std::mem::replace(&mut self.threads, threads) != threads {
            self.engine.set_threads(threads);
        }
    }

    /// Gives pixels to sprites that are about to enter the world.
    pub fn load<'a>(&mut self, textures: &Textures, sprites: impl IntoIterator<Item = &'a mut Sprite>) -> Result {
        textures.sweep(&mut self.images, &self.engine);
        textures.load(&mut self.images, sprites, Path::new(""))
    }
}

impl From<State> for World {
    fn from(state: State) -> Self {
        Self(RwLock::new(state))
    }
}

/// A lock is never waited for: its holder may be the step whose hook is asking.
fn taken<T>(attempt: TryLockResult<T>) -> Result<T> {
    attempt.map_err(|error| match error {
        TryLockError::WouldBlock => Error::busy(),
        TryLockError::Poisoned(_) => Error::lost(),
    })
}

impl World {
    pub fn lock_shared(&self) -> Result<RwLockReadGuard<'_, State>> {
        taken(self.0.try_read())
    }

    pub fn lock(&self) -> Result<RwLockWriteGuard<'_, State>> {
        taken(self.0.try_write())
    }

    pub fn with_state<T>(&self, read: impl FnOnce(&State) -> Result<T>) -> Result<T> {
        guarded(|| read(&*self.lock_shared()?))
    }

    pub fn with_state_mut<T>(&self, edit: impl FnOnce(&mut State) -> Result<T>) -> Result<T> {
        guarded(|| edit(&mut *self.lock()?))
    }

    pub fn read<T>(&self, read: impl FnOnce(&carom::World) -> carom::Result<T>) -> Result<T> {
        self.with_state(|state| Ok(read(&state.engine)?))
    }

    pub fn edit<T>(&self, edit: impl FnOnce(&mut carom::World) -> carom::Result<T>) -> Result<T> {
        self.with_state_mut(|state| Ok(edit(&mut state.engine)?))
    }
}
