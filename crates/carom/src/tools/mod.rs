//! What is built on a world: cutting, queries, characters and debug drawing.

pub(crate) mod character;
#[cfg(feature = "cutting")]
pub(crate) mod cut;
pub(crate) mod debug;
pub(crate) mod query;
