//! Reading an image.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result};
use carom::geometry::{Image, Mask};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

use crate::files::{self, InFile};

/// An image, and which of its pixels are solid.
pub struct Sprite {
    pub image: RgbaImage,
    pub mask: Mask,
}

impl Sprite {
    pub fn read(path: &Path, threshold: u8) -> Result<Self> {
        let image = read_image(path)?;
        let mask = Mask::new(Image::rgba(&image, image.width(), image.height()), threshold).in_file(path)?;
        Ok(Self { image, mask })
    }
}

pub fn read_image(path: &Path) -> Result<RgbaImage> {
    decode(&files::read_bytes(path)?).in_file(path)
}

/// The image as a browser shows it: the first frame of an animation, turned as its EXIF orientation says.
fn decode(bytes: &[u8]) -> Result<RgbaImage> {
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
