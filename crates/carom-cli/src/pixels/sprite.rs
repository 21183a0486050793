//! Reading an image.

use std::path::Path;

use anyhow::Result;
use carom::geometry::{Image, Mask};
use carom_picture::{RgbaImage, decode};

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
