//! The subcommands that look at images: `carom mask` and `carom overlap`.

pub mod mask;
pub mod overlap;
mod picture;
mod sprite;

pub use sprite::read_image;

/// Alpha of at least half counts as solid, which puts the boundary in the middle of an anti-aliased edge.
const DEFAULT_THRESHOLD: u8 = carom::Sprite::THRESHOLD;
