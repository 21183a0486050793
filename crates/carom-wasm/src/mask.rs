//! Pixel masks. A placement comes as a position, an angle, a scale and a pivot.

use carom::geometry::{Image, Mask, Placement};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::arguments::Arguments;
use crate::tape::{Put, Tape};

/// What can be asked of one mask.
#[wasm_bindgen]
pub enum MaskQuestion {
    Size,
    Count,
    Islands,
    Holes,
    Bounds,
    Contains,
    ClosestPoint,
    OverlapsCircle,
    CastRay,
    Trace,
}

/// What can be asked of two.
#[wasm_bindgen]
pub enum PairQuestion {
    Overlaps,
    Count,
    Pixels,
    Normal,
}

fn placement(arguments: &mut Arguments) -> Result<Placement> {
    Ok(Placement::new(arguments.point()?, arguments.number()?, arguments.point()?, arguments.point()?))
}

#[wasm_bindgen]
pub fn check_image_size(width: u32, height: u32) -> Result {
    Ok(Mask::check_size(width, height)?)
}

#[wasm_bindgen]
pub struct RawMask(pub(crate) Mask);

#[wasm_bindgen]
impl RawMask {
    #[wasm_bindgen(constructor)]
    pub fn new(alpha: &[u8], width: u32, height: u32, threshold: u8) -> Result<Self> {
        Ok(Self(Mask::new(Image::alpha(alpha, width, height), threshold)?))
    }

    pub fn ask(&self, question: MaskQuestion, numbers: &[f32]) -> Result<Tape> {
        let (Self(mask), a) = (self, &mut Arguments(numbers));
        Ok(match question {
            MaskQuestion::Size => [mask.width(), mask.height()].tape(),
            MaskQuestion::Count => mask.count().tape(),
            MaskQuestion::Islands => mask.island_count().tape(),
            MaskQuestion::Holes => mask.hole_count().tape(),
            MaskQuestion::Bounds => mask.bounds().tape(),
            MaskQuestion::Contains => mask.contains(a.point()?).tape(),
            MaskQuestion::ClosestPoint => mask.closest_point(a.point()?, a.number()?).tape(),
            MaskQuestion::OverlapsCircle => mask.overlaps_circle(a.circle()?).tape(),
            MaskQuestion::CastRay => mask.cast_ray(a.ray()?).tape(),
            MaskQuestion::Trace => mask.trace().tape(),
        })
    }

    /// `placements` are this mask's and the other's, in one world.
    pub fn compare(&self, other: &Self, question: PairQuestion, placements: &[f32]) -> Result<Tape> {
        let (Self(mask), Self(other), a) = (self, other, &mut Arguments(placements));
        let placement = placement(a)?.relative(placement(a)?);
        Ok(match question {
            PairQuestion::Overlaps => mask.overlaps(other, placement).tape(),
            PairQuestion::Count => mask.overlap_count(other, placement).tape(),
            PairQuestion::Normal => mask.overlap_normal(other, placement).tape(),
            PairQuestion::Pixels => {
                mask.overlap(other, placement).map(|patch| (patch.rect, patch.pixels().collect::<Vec<_>>())).tape()
            }
        })
    }

    /// A byte for each pixel, row by row: 255 if it is solid, and otherwise 0.
    pub fn alpha(&self) -> Vec<u8> {
        let (width, height) = (self.0.width() as usize, self.0.height() as usize);
        let mut alpha = vec![0; width * height];
        self.0.pixels().for_each(|[x, y]| alpha[y as usize * width + x as usize] = u8::MAX);
        alpha
    }

    pub fn paint(&mut self, region: &[f32], solid: bool) -> Result<Tape> {
        let region = Arguments(region).region()?;
        Ok(if solid { self.0.fill(&region) } else { self.0.clear(&region) }.tape())
    }
}
