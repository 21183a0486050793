//! Reading a PNG.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result};
use carom::geometry::{Image, Mask};
use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, RgbaImage};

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

fn decode(bytes: &[u8]) -> Result<RgbaImage> {
    let decoder = PngDecoder::new(Cursor::new(bytes)).context("not a PNG image")?;
    let (width, height) = decoder.dimensions();
    Mask::check_size(width, height)?;
    Ok(DynamicImage::from_decoder(decoder).context("the PNG image is damaged")?.into_rgba8())
}
