//! Opens the levels that people draw in Tiled, LDtk and SVG editors as [`Scene`]s for Carom.
//!
//! ```no_run
//! use carom_levels::Options;
//!
//! let scene = carom_levels::open("levels/cave.tmx", &Options::default().solid("Ground"))?;
//! let world = carom::World::from_scene(&scene)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The scene is in the level's own pixels, with y down. No picture of the level is needed.
//!
//! | File | What becomes a body by default | With [`Options::solid`] |
//! |---|---|---|
//! | Tiled | Tiles with collision shapes or a true `collides`, and objects with a `bodyType` | All on those layers |
//! | LDtk | Entities with a `bodyType` | The cells or entities of those layers |
//! | SVG | Each filled shape as a solid, and each stroke with no fill as a chain | Those in these groups |
//!
//! A layer of tiles is one body. Custom properties that are named as fields of a scene, such as `friction`, set those
//! fields, and all of them are in the `data` of the body or shape.

mod choice;
mod draft;
mod error;
mod figure;
mod files;
mod format;
mod grid;
mod ldtk;
pub mod limits;
mod properties;
mod svg;
mod tiled;

use std::io;
use std::path::Path;

use carom::Scene;
use serde::Deserialize;

pub use error::{Error, Result};
pub use format::Format;

use error::InFile;
use files::Files;

/// What to make of a level. As JSON, its fields are in camel case and may be left out.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Options {
    /// The only layers that become bodies, each as `LAYER`, or as `LAYER=VALUE,…` for a part of it. A value is the name
    /// or number of an LDtk IntGrid value, an LDtk entity's name, or the class, name or ID of a Tiled tile or object.
    pub solid: Vec<String>,
    /// The only levels or worlds of an LDtk project that become bodies, by name. By default all do.
    pub levels: Vec<String>,
    /// How many pixels make a metre. By default a tile is a metre high, and an SVG has 50 pixels to a metre.
    pub pixels_per_meter: Option<f32>,
}

impl Options {
    /// Adds a [solid](field@Self::solid) layer.
    #[must_use]
    pub fn solid(mut self, layer: impl Into<String>) -> Self {
        self.solid.push(layer.into());
        self
    }

    /// Adds one of the [`levels`](Self::levels).
    #[must_use]
    pub fn level(mut self, level: impl Into<String>) -> Self {
        self.levels.push(level.into());
        self
    }

    /// Sets how many pixels make a metre.
    #[must_use]
    pub fn pixels_per_meter(self, pixels: f32) -> Self {
        Self { pixels_per_meter: Some(pixels), ..self }
    }
}

/// The scene of the level in a file. The tilesets, templates and levels that it refers to are read from beside it.
///
/// # Errors
/// If a file is missing, broken or past a [limit](limits), the options name something that the level does not have, or
/// nothing in it becomes a body.
pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Scene> {
    let path = path.as_ref().to_string_lossy();
    let bytes = read_file(&path).map_err(|cause| Error::Read { path: path.to_string(), cause })?;
    convert(&path, &bytes, options, read_file)
}

/// The scene of a level whose bytes you have, and whose other files come from `read`.
///
/// `read` is given each path joined to the folder of `path`, with forward slashes. It is asked for all the files that
/// are known to be needed before one that it lacks is reported. So a host that loads in the background can note what is
/// asked for, fetch all that at once and call again, three times at the most.
///
/// ```
/// let picture = r#"<svg xmlns="http://www.w3.org/2000/svg"><rect id="floor" y="90" width="200" height="10"/></svg>"#;
/// let no_files = |_: &str| Err(std::io::ErrorKind::NotFound.into());
/// let scene = carom_levels::convert("room.svg", picture.as_bytes(), &Default::default(), no_files)?;
/// assert_eq!(scene.bodies[0].name.as_deref(), Some("floor"));
/// # Ok::<(), carom_levels::Error>(())
/// ```
///
/// # Errors
/// As for [`open`].
pub fn convert(
    path: &str,
    bytes: &[u8],
    options: &Options,
    mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
) -> Result<Scene> {
    let mut files = Files::new(&mut read);
    let text = files.admit(bytes).in_file(path)?;
    let unknown = "this is not a Tiled map, an LDtk project or an SVG picture";
    let mut scene = match Format::of(path, bytes).ok_or(unknown).in_file(path)? {
        Format::Ldtk => ldtk::convert(path, &text, options, &mut files),
        _ if !options.levels.is_empty() => Err("only an LDtk project has levels to choose from").in_file(path),
        Format::Tiled => tiled::convert(path, &text, options, &mut files),
        Format::Svg => svg::convert(&text, options).in_file(path),
    }?;
    scene.world.pixels_per_meter = options.pixels_per_meter.unwrap_or(scene.world.pixels_per_meter);
    Ok(scene)
}

/// Reads a file from the disk, as [`open`] does.
///
/// # Errors
/// If it cannot be read, is larger than [`limits::MAX_BYTES`], or is a pipe or a device, which might never end.
pub fn read_file(path: &str) -> io::Result<Vec<u8>> {
    match std::fs::metadata(path)? {
        about if !about.is_file() => Err(io::Error::other("this is not a file")),
        about if about.len() > limits::MAX_BYTES as u64 => Err(io::Error::other(files::too_large())),
        _ => std::fs::read(path),
    }
}
