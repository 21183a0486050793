//! Headless apps that use the plugin as a game does.

mod bad_values;
mod bodies;
mod characters;
mod common;
mod cutting;
mod determinism;
mod events;
#[cfg(feature = "gizmos")]
mod gizmos;
mod hierarchy;
mod joints;
#[cfg(feature = "levels")]
mod levels;
mod params;
mod reflection;
#[cfg(feature = "ggrs")]
mod rollback;
#[cfg(feature = "sprites")]
mod sprites;
mod time;
