//! `carom mask`: what is solid in an image.

use std::path::PathBuf;

use anyhow::Result;
use carom::geometry::{PixelRect, Placement};
use serde::Serialize;

use super::DEFAULT_THRESHOLD;
use super::picture::Picture;
use super::sprite::Sprite;
use crate::{files, output};

/// Shows dark pixels against the dark background.
const SOLID_TINT: [u8; 3] = [80, 160, 255];

/// Count an image's solid pixels, islands and holes
#[derive(clap::Args)]
pub struct Args {
    /// A PNG, JPEG, WebP or GIF file
    image: PathBuf,
    /// The least alpha that is solid, from 0 to 255
    #[arg(long, value_name = "ALPHA", default_value_t = DEFAULT_THRESHOLD)]
    threshold: u8,
    /// Draw the solid pixels and the outline that a body would get
    #[arg(long, value_name = "FILE.png", value_parser = files::png_path)]
    out: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    width: u32,
    height: u32,
    solid: u32,
    islands: u32,
    holes: u32,
}

pub fn main(args: &Args) -> Result<()> {
    let sprite = Sprite::read(&args.image, args.threshold)?;
    let mask = &sprite.mask;
    let (width, height) = (mask.width(), mask.height());
    let (solid, islands, holes) = (mask.count(), mask.island_count(), mask.hole_count());
    if let Some(path) = &args.out {
        files::check_apart(path, &args.image)?;
        let mut picture = Picture::of(PixelRect::new(0, 0, width, height).bounds())?;
        picture.sprite(&sprite, Placement::default(), 1.0);
        picture.tint(mask, Placement::default(), SOLID_TINT, 0.3);
        picture.outline(&mask.trace());
        picture.save(path)?;
    }
    if args.json {
        output::json(&Report { width, height, solid, islands, holes })
    } else {
        output::line(format_args!(
            "size     {width} × {height}\nsolid    {solid}\nislands  {islands}\nholes    {holes}"
        ))
    }
}
