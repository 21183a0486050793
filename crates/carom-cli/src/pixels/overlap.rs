//! `carom overlap`: where two images collide.

use std::fmt;
use std::hint::black_box;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::Result;
use carom::geometry::{Aabb, Mask, Patch, Placement, Region, Vec2, vec2};
use serde::Serialize;

use super::DEFAULT_THRESHOLD;
use super::picture::Picture;
use super::sprite::Sprite;
use crate::stopwatch::mean_micros;
use crate::{files, output};

const HIT_TINT: [u8; 3] = [255, 40, 90];

/// Test two images for overlap, exactly, at any position, angle and scale
///
/// A stays put, with y down. A point p of B moves to at + rotate(angle) · (scale ⊙ (p − pivot)).
#[derive(clap::Args)]
pub struct Args {
    /// The image that stays put
    a: PathBuf,
    /// The image that is placed on it
    b: PathBuf,
    /// Where B's pivot goes, in A's pixels
    #[arg(long, value_name = "X,Y", default_value = "0,0", value_parser = pair, allow_hyphen_values = true)]
    at: Vec2,
    /// How far B is turned about its pivot, in radians, from +x toward +y
    #[arg(long, value_name = "RAD", default_value = "0", value_parser = number, allow_hyphen_values = true)]
    angle: f32,
    /// How B is stretched; a negative factor flips it
    #[arg(long, value_name = "SX,SY", default_value = "1,1", value_parser = pair, allow_hyphen_values = true)]
    scale: Vec2,
    /// The point that B turns about, in its own pixels
    #[arg(long, value_name = "X,Y", default_value = "0,0", value_parser = pair, allow_hyphen_values = true)]
    pivot: Vec2,
    /// The least alpha that is solid, from 0 to 255
    #[arg(long, value_name = "ALPHA", default_value_t = DEFAULT_THRESHOLD)]
    threshold: u8,
    /// Time the yes-or-no test over this many runs
    #[arg(long, value_name = "N")]
    repeat: Option<NonZeroU32>,
    /// Draw both images, with A's pixels that are hit in red
    #[arg(long, value_name = "FILE.png", value_parser = files::png_path)]
    out: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report {
    hit: bool,
    pixels: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    rect: Option<[u32; 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    normal: Option<Vec2>,
    #[serde(skip_serializing_if = "Option::is_none")]
    micros_per_test: Option<f64>,
}

pub fn main(args: &Args) -> Result<()> {
    let (a, b) = (Sprite::read(&args.a, args.threshold)?, Sprite::read(&args.b, args.threshold)?);
    let place = || Placement::new(args.at, black_box(args.angle), args.scale, args.pivot);
    let test = || black_box(&a.mask).overlaps(&b.mask, black_box(place()));
    let shared = a.mask.overlap(&b.mask, place());
    let report = Report {
        hit: test(),
        pixels: shared.as_ref().map_or(0, Patch::count),
        rect: shared.as_ref().map(|patch| patch.rect.into()),
        normal: a.mask.overlap_normal(&b.mask, place()),
        micros_per_test: args.repeat.map(|runs| mean_micros(runs, test)),
    };
    if let Some(path) = &args.out {
        [&args.a, &args.b].into_iter().try_for_each(|image| files::check_apart(path, image))?;
        draw(&a, &b, place(), shared.as_ref(), path)?;
    }
    if args.json { output::json(&report) } else { output::line(report) }
}

fn draw(a: &Sprite, b: &Sprite, placement: Placement, shared: Option<&Patch>, path: &Path) -> Result<()> {
    let corners = |mask: &Mask| Aabb::new(Vec2::ZERO, [mask.width() as f32, mask.height() as f32]).corners();
    let both = Aabb::around(corners(&b.mask).map(|corner| placement * corner).into_iter().chain(corners(&a.mask)));
    let mut picture = Picture::of(both)?;
    picture.sprite(a, Placement::default(), 1.0);
    picture.sprite(b, placement, 0.75);
    if let Some(patch) = shared {
        picture.tint(&patch.mask, Placement::at(patch.rect.bounds().min), HIT_TINT, 0.8);
    }
    picture.save(path)
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "hit     {}\npixels  {}", if self.hit { "yes" } else { "no" }, self.pixels)?;
        if let (Some([x, y, width, height]), Some(normal)) = (self.rect, self.normal) {
            write!(f, "\nrect    {width} × {height} at {x}, {y}\nnormal  {:.3}, {:.3}", normal.x, normal.y)?;
        }
        self.micros_per_test.map_or(Ok(()), |micros| write!(f, "\ntime    {micros:.3} µs a test"))
    }
}

fn number(text: &str) -> Result<f32, String> {
    let limit = Region::MAX_COORDINATE;
    let number = text.trim().parse().ok().filter(|number: &f32| number.abs() <= limit);
    number.ok_or_else(|| format!("expected a number within ±{limit:e}"))
}

fn pair(text: &str) -> Result<Vec2, String> {
    let (x, y) = text.split_once(',').ok_or("expected two numbers with a comma between")?;
    Ok(vec2(number(x)?, number(y)?))
}
