//! Reading scenes, levels and images from the disk.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use carom::Scene;
use carom_levels::{Format, Options};
use carom_picture::RgbaImage;
use pyo3::prelude::*;

use crate::convert::{Bytes, Writer, array};
use crate::error::Result;

pub fn read(path: &Path) -> carom_levels::Result<Vec<u8>> {
    let path = path.to_string_lossy();
    carom_levels::read_file(&path).map_err(|cause| carom_levels::Error::Read { path: path.into(), cause })
}

pub fn decode_image(path: &Path) -> anyhow::Result<RgbaImage> {
    carom_picture::decode(&read(path)?).with_context(|| path.display().to_string())
}

/// The scene in a scene file, or in a level with the default options.
pub fn read_scene(path: &Path) -> anyhow::Result<Scene> {
    let (bytes, name) = (read(path)?, path.to_string_lossy());
    if Format::of(&name, &bytes).is_some() {
        return Ok(carom_levels::convert(&name, &bytes, &Options::default(), carom_levels::read_file)?);
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        _ if carom::World::is_save(&bytes) => Err(anyhow!("{name}: this is a save, which `World.load` opens")),
        (_, encoding, true) => Err(anyhow!("{name}: this is not valid {}: save it as UTF-8", encoding.name())),
        (text, ..) => Scene::from_json(&text).context(name.into_owned()),
    }
}

/// The RGBA pixels of an image file, as the `carom` command reads them.
#[pyfunction]
pub fn read_image(py: Python<'_>, path: PathBuf) -> Result<Bytes<'_>> {
    let image = py.detach(|| decode_image(&path))?;
    let shape = [image.height() as usize, image.width() as usize, 4];
    Ok(Bytes(array(py, image.into_raw(), &shape)?))
}

#[derive(FromPyObject)]
pub enum Names {
    One(String),
    Several(Vec<String>),
}

impl Names {
    fn list(names: Option<Self>) -> Vec<String> {
        match names {
            None => Vec::new(),
            Some(Self::One(name)) => vec![name],
            Some(Self::Several(names)) => names,
        }
    }
}

/// The scene of a Tiled map, an LDtk project or an SVG picture, for `World.from_scene`.
///
/// `solid` names the only layers that become bodies, each as `"LAYER"` or `"LAYER=VALUE,…"`, and `levels` the only
/// levels of an LDtk project. The scene is in the level's own pixels, with y down.
#[pyfunction]
#[pyo3(signature = (path, *, solid = None, levels = None, pixels_per_meter = None) -> "dict[str, Any]")]
pub fn load_level(
    py: Python<'_>,
    path: PathBuf,
    solid: Option<Names>,
    levels: Option<Names>,
    pixels_per_meter: Option<f32>,
) -> Result<Bound<'_, PyAny>> {
    let mut options = Options::default();
    (options.solid, options.levels) = (Names::list(solid), Names::list(levels));
    options.pixels_per_meter = pixels_per_meter;
    Writer::new(py).write(py.detach(|| carom_levels::open(path, &options))?)
}
