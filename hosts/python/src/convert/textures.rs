//! The images of sprites, between `carom.Texture` and a world's own.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use carom::{Shape, Sprite};
use carom_picture::{Images, RgbaImage};
use numpy::{PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;

use super::{frozen, hinted};
use crate::error::{Error, Result};
use crate::files::decode_image;

hinted! {
    NamedImages = "Mapping[str, ImageLike]";
}

/// How the name of a `Texture` starts. Its owner can give such an image again, so a world need not keep it.
const GIVEN: &str = "pixels:";
/// A world looks for images that it no longer uses whenever their count reaches a power of two, from this one on.
const FIRST_SWEEP: usize = 32;

pub(super) fn texture_class(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static TEXTURE: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    TEXTURE.import(py, "carom.texture", "Texture")
}

/// A `carom.Texture` with these pixels.
pub fn texture_of<'py>(py: Python<'py>, image: &RgbaImage) -> Result<Bound<'py, PyAny>> {
    let pixels = frozen(py, image.to_vec(), &[image.height() as usize, image.width() as usize, 4])?;
    Ok(texture_class(py)?.call1((pixels,))?)
}

/// The `Texture` objects that a call was given, by the names that its sprites know them by.
#[derive(Default)]
pub struct Textures<'py>(pub(super) BTreeMap<String, Bound<'py, PyAny>>);

impl<'py> Textures<'py> {
    /// Adds those of an `images` argument.
    pub fn extend(&mut self, images: Option<NamedImages<'py>>) -> Result {
        let Some(NamedImages(images)) = images else { return Ok(()) };
        for item in images.call_method0("items")?.try_iter()? {
            let (name, image): (String, Bound<PyAny>) = item?.extract()?;
            self.0.insert(name, texture_class(images.py())?.call1((image,))?);
        }
        Ok(())
    }

    /// Copies those that `images` lacks into it.
    pub fn store(&self, images: &mut Images) -> Result {
        for (name, texture) in &self.0 {
            if images.get(name).is_none() {
                let pixels: PyReadonlyArray3<u8> = texture.getattr("pixels")?.extract()?;
                let bytes = pixels.as_slice().map_err(PyErr::from)?.to_vec();
                let image = RgbaImage::from_raw(pixels.shape()[1] as u32, pixels.shape()[0] as u32, bytes);
                images.insert(name.clone(), Arc::new(image.ok_or_else(|| Error::invalid(name, "is not RGBA"))?));
            }
        }
        Ok(())
    }

    /// Gives sprites their pixels. Any other image that they name is a file, found from the scene's.
    pub fn load<'a>(
        &self,
        images: &mut Images,
        sprites: impl IntoIterator<Item = &'a mut Sprite>,
        scene: &Path,
    ) -> Result {
        self.store(images)?;
        Ok(images.load(sprites, |name| decode_image(&Images::path_of(name, scene)))?)
    }

    /// Frees the textures that no body has, now and then, for a game that makes new ones without end.
    pub fn sweep(&self, images: &mut Images, world: &carom::World) {
        let count = images.iter().len();
        if self.0.is_empty() || count < FIRST_SWEEP || !count.is_power_of_two() || world.script().len() > 0 {
            return;
        }
        let sprites = world.bodies().flat_map(|body| body.shapes()).filter_map(Shape::as_sprite);
        let used: HashSet<_> = sprites.filter_map(|sprite| sprite.image.as_deref()).collect();
        for (name, image) in std::mem::take(images).iter() {
            if used.contains(name) || !name.starts_with(GIVEN) {
                images.insert(name.to_owned(), image.clone());
            }
        }
    }
}
