//! Pictures of Carom's worlds, as the `carom` command and the Python package draw them.
//!
//! ```
//! use carom::{Body, Shape, World};
//! use carom_picture::{Film, Images};
//!
//! let mut world = World::new();
//! world.add(Body::dynamic().with(Shape::circle(0.5)))?;
//! let film = Film::snapshot(&world, 1.0, Images::default());
//! let png = film.still(film.view()).png()?;
//! # Ok::<(), anyhow::Error>(())
//! ```
//!
//! A [`Film`] records poses; then `framing` chooses the [`View`], `painter` the look, and `canvas` fills the pixels.

mod animation;
mod canvas;
mod figure;
mod film;
mod framing;
mod images;
mod painter;
mod palette;
mod picture;
mod texture;
mod view;

pub use film::Film;
pub use image::RgbaImage;
pub use images::{Images, decode};
pub use picture::Picture;
pub use view::View;
