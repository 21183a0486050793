//! The images that sprites name: decoding them, giving sprites their pixels, and keeping them to draw with.

use std::collections::{BTreeMap, HashMap};
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};

use anyhow::{Context, Result};
use carom::Sprite;
use carom::geometry::{Image, Mask};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

use crate::palette::Palette;

/// Images, by the names that sprites give them. A clone shares their pixels.
#[derive(Clone, Default)]
pub struct Images {
    by_name: BTreeMap<String, Arc<RgbaImage>>,
    /// Kept from one picture to the next, since choosing it takes longer than painting most.
    palette: Arc<OnceLock<Arc<Palette>>>,
}

impl Images {
    /// Where the image with this name is. A scene that was written on Windows may have backslashes between its folders.
    pub fn path_of(name: &str, scene_path: &Path) -> PathBuf {
        scene_path.with_file_name(name.replace('\\', "/"))
    }

    /// The image with this name.
    pub fn get(&self, name: &str) -> Option<&Arc<RgbaImage>> {
        self.by_name.get(name)
    }

    /// Each name with its image, in the order of the names.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Arc<RgbaImage>)> {
        self.by_name.iter().map(|(name, image)| (name.as_str(), image))
    }

    /// Adds an image, in place of any with that name.
    pub fn insert(&mut self, name: String, image: Arc<RgbaImage>) {
        if self.get(&name).is_none_or(|old| *old != image) {
            self.by_name.insert(name, image);
            self.palette = Arc::default();
        }
    }

    /// Gives each sprite its pixels. An image that is not here yet is fetched once, and sprites that are alike share a
    /// mask.
    ///
    /// # Errors
    /// If `fetch` fails, or a sprite refuses its image.
    pub fn load<'a>(
        &mut self,
        sprites: impl IntoIterator<Item = &'a mut Sprite>,
        mut fetch: impl FnMut(&str) -> Result<RgbaImage>,
    ) -> Result<()> {
        let mut loaded = HashMap::<_, Sprite>::new();
        for sprite in sprites {
            let Some(name) = sprite.image.clone() else { continue };
            let key = (name.clone(), sprite.frame.map(<[u32; 4]>::from), sprite.threshold);
            if let Some(alike) = loaded.get(&key) {
                *sprite = alike.clone().pixel_size(sprite.pixel_size).mirrored(sprite.mirrored);
                continue;
            }
            if !self.by_name.contains_key(&name) {
                self.insert(name.clone(), Arc::new(fetch(&name)?));
            }
            let image = &self.by_name[&name];
            sprite.load(Image::rgba(image, image.width(), image.height())).context(name)?;
            loaded.insert(key, sprite.clone());
        }
        Ok(())
    }

    pub(crate) fn palette(&self) -> Arc<Palette> {
        static PLAIN: LazyLock<Arc<Palette>> = LazyLock::new(|| Arc::new(Palette::new(&Images::default())));
        if self.by_name.is_empty() {
            return PLAIN.clone();
        }
        self.palette.get_or_init(|| Arc::new(Palette::new(self))).clone()
    }
}

/// The image as a browser shows it: the first frame of an animation, turned as its EXIF orientation says.
///
/// # Errors
/// If it is not a PNG, JPEG, WebP or GIF, is damaged, or is too large for a sprite.
pub fn decode(bytes: &[u8]) -> Result<RgbaImage> {
    let format = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled);
    let format = format.context("not a PNG, JPEG, WebP or GIF image")?;
    let damaged = || format!("the {} image is damaged", format!("{format:?}").to_uppercase());
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().with_context(damaged)?;
    let (width, height) = decoder.dimensions();
    Mask::check_size(width, height)?;
    // Chromium pays no heed to the orientation of a WebP.
    let orientation = decoder.orientation().ok().filter(|_| format != ImageFormat::WebP);
    let mut image = DynamicImage::from_decoder(decoder).with_context(damaged)?;
    image.apply_orientation(orientation.unwrap_or(Orientation::NoTransforms));
    Ok(image.into_rgba8())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sprites_that_share_a_mask_keep_their_own_size_and_facing() {
        let mut sprites = [Sprite::named("a").mirrored(true), Sprite::named("a").pixel_size(2.0)];
        Images::default().load(&mut sprites, |_| Ok(RgbaImage::new(4, 4))).unwrap();
        assert_eq!(sprites.map(|sprite| (sprite.mirrored, sprite.pixel_size)), [(true, 1.0), (false, 2.0)]);
    }
}
