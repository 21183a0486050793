//! Pictures of a run. A [`Film`] records poses; then `framing` chooses the view, `painter` the look, and `canvas`
//! fills the pixels.

mod animation;
mod canvas;
mod figure;
mod film;
mod framing;
mod painter;
mod palette;
mod texture;

use anyhow::Result;

pub use film::Film;
pub use texture::Images;

use painter::Painter;

/// The whole film, as an animated GIF.
pub fn gif(film: &Film) -> Result<Vec<u8>> {
    animation::encode(film)
}

/// The end of the film, as a PNG.
pub fn png(film: &Film) -> Result<Vec<u8>> {
    let painter = Painter::new(film);
    let canvas = painter.still();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, canvas.width as u32, canvas.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(painter.palette.bytes());
    // Filters predict from differences, which mean nothing between palette indices.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.pixels)?;
    writer.finish()?;
    Ok(bytes)
}
