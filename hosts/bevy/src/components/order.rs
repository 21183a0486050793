//! The order in which entities reach the engine.

use std::sync::atomic::{AtomicU64, Ordering};

use bevy_ecs::prelude::*;

/// Sorts bodies, colliders and joints by when they were spawned.
///
/// The engine's result depends on the order of its calls. Neither an `Entity` nor a query's order will do for that,
/// since both differ between two machines, and after a rollback. Only the comparison of two numbers has a meaning.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[component(clone_behavior = Ignore)]
pub(crate) struct SpawnOrder(u64);

impl SpawnOrder {
    pub fn next() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }
}
