//! One finished picture, and the forms in which it leaves.

use anyhow::Result;

use crate::canvas::Canvas;
use crate::painter::Painter;
use crate::palette::Ink;
use crate::{Film, View};

/// A picture in at most 256 colours.
pub struct Picture(Canvas);

impl Film {
    /// The last frame over a grid, with the paths by which the bodies came there.
    pub fn still(&self, view: View) -> Picture {
        Picture(Painter::new(self, view).still())
    }

    /// The last frame alone, on the plain [background](Picture::BACKGROUND), to lay over other art.
    pub fn overlay(&self, view: View) -> Picture {
        Picture(Painter::new(self, view).overlay())
    }
}

impl Picture {
    /// The index of the background's colour.
    pub const BACKGROUND: u8 = Ink::Night as u8;

    /// Each pixel's index in the [palette](Self::palette), row by row from the top.
    pub fn indices(&self) -> &[u8] {
        &self.0.pixels
    }

    /// The red, green and blue of each index.
    pub fn palette(&self) -> [[u8; 3]; 256] {
        self.0.palette.entries()
    }

    /// The red, green and blue of each pixel, row by row from the top.
    pub fn rgb(&self) -> Vec<[u8; 3]> {
        let palette = self.palette();
        self.indices().iter().map(|&index| palette[usize::from(index)]).collect()
    }

    /// The bytes of a PNG file.
    ///
    /// # Errors
    /// If it has no pixels.
    pub fn png(&self) -> Result<Vec<u8>> {
        let (mut bytes, palette) = (Vec::new(), self.palette());
        let mut encoder = png::Encoder::new(&mut bytes, self.0.width as u32, self.0.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.as_flattened());
        // Filters predict from differences, which mean nothing between palette indices.
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.indices())?;
        writer.finish()?;
        Ok(bytes)
    }
}
