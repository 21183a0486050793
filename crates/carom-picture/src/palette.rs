//! The colours of every picture. Pictures are painted straight in palette indices, so nothing is quantised or dithered
//! afterwards, flat areas stay flat and files stay small.

use std::array::from_fn;
use std::sync::OnceLock;

use crate::Images;

/// A colour to paint with. Its number is its index in the palette.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    Night,
    Grid,
    Stone,
    Mist,
    White,
    Red,
    Orange,
    Yellow,
    Green,
    Blue,
    Violet,
}

/// The sRGB of each [`Ink`].
const INKS: [[u8; 3]; 11] = [
    [0x14, 0x1a, 0x29],
    [0x1b, 0x23, 0x35],
    [0x3d, 0x4a, 0x66],
    [0x86, 0x96, 0xb8],
    [0xf1, 0xed, 0xe4],
    [0xf2, 0x62, 0x6b],
    [0xf9, 0x9b, 0x55],
    [0xfa, 0xd4, 0x6b],
    [0x56, 0xd1, 0xa8],
    [0x55, 0xac, 0xf0],
    [0xa5, 0x8b, 0xf2],
];

impl Ink {
    /// The inks of moving bodies, in the order of the rainbow.
    pub const HUES: [Self; 6] = [Self::Red, Self::Orange, Self::Yellow, Self::Green, Self::Blue, Self::Violet];

    /// The ink that a scene asks for by name.
    pub fn named(name: &str) -> Option<Self> {
        let hue = ["red", "orange", "yellow", "green", "blue", "violet"].iter().position(|&hue| hue == name);
        hue.map(|index| Self::HUES[index]).or((name == "white").then_some(Self::White))
    }
}

/// Steps from clear to opaque. More are hard to tell apart along an edge, and make files larger.
pub const LEVELS: usize = 8;

/// The index that no colour has, which a GIF frame uses for "as before".
pub const TRANSPARENT: u8 = u8::MAX;

/// What painting with one ink does: `[level][index beneath]` is the new index.
pub type Blend = [[u8; 256]; LEVELS + 1];

/// Its tables are filled as they are needed, since filling them whole takes longer than painting most pictures.
pub struct Palette {
    colours: Vec<[u8; 3]>,
    blends: [OnceLock<Blend>; INKS.len()],
    /// The index for each [`bin`] of colours, if there are images to draw.
    by_bin: Vec<OnceLock<u8>>,
}

impl Palette {
    /// The inks, every level of each over the background, and every other level of each over each other. The
    /// rest of the indices go to the colours of `images`.
    pub fn new(images: &Images) -> Self {
        let mut colours = INKS.to_vec();
        for (index, &under) in INKS.iter().enumerate().filter(|&(index, _)| index != Ink::Grid as usize) {
            let stride = if index == Ink::Night as usize { 1 } else { 2 };
            for &over in &INKS[(index + 1).max(Ink::Stone as usize)..] {
                colours.extend((stride..LEVELS).step_by(stride).map(|level| mix(under, over, level)));
            }
        }
        let mut by_bin = Vec::new();
        if images.iter().len() > 0 {
            add_image_colours(&mut colours, images);
            by_bin.resize(BINS, OnceLock::new());
        }
        Self { colours, blends: Default::default(), by_bin }
    }

    /// The index for an image's colour, painted at `level` over the index `under`.
    pub fn blend_colour(&self, colour: [u8; 3], level: usize, under: u8) -> u8 {
        let bin = bin(mix(self.colours[usize::from(under)], colour, level));
        *self.by_bin[bin].get_or_init(|| nearest(&self.colours, middle_of(bin)))
    }

    pub fn blend(&self, ink: Ink) -> &Blend {
        let index = |level, under: usize| {
            self.colours.get(under).map_or(0, |&under| nearest(&self.colours, mix(under, INKS[ink as usize], level)))
        };
        self.blends[ink as usize].get_or_init(|| from_fn(|level| from_fn(|under| index(level, under))))
    }

    /// All 256 entries as RGB.
    pub fn entries(&self) -> [[u8; 3]; 256] {
        from_fn(|index| self.colours.get(index).copied().unwrap_or_default())
    }
}

/// Colours are sorted into bins by the top five bits of each channel.
const BINS: usize = 1 << 15;

fn bin(colour: [u8; 3]) -> usize {
    colour.iter().fold(0, |bin, &channel| bin << 5 | usize::from(channel >> 3))
}

fn middle_of(bin: usize) -> [u8; 3] {
    [10, 5, 0].map(|shift| ((bin >> shift) as u8) << 3 | 4)
}

/// Fills the palette, each time with the colour whose pixels are worst off. Pixel art keeps its exact colours.
fn add_image_colours(colours: &mut Vec<[u8; 3]>, images: &Images) {
    let mut bins = vec![([0; 3], 0u64); BINS];
    for &image::Rgba([red, green, blue, alpha]) in images.iter().flat_map(|(_, image)| image.pixels()) {
        let (colour, weight) = &mut bins[bin([red, green, blue])];
        if alpha > 0 {
            (*colour, *weight) = ([red, green, blue], *weight + u64::from(alpha));
        }
    }
    // By the root of its area, so that a large terrain leaves some colours for small sprites.
    let used = bins.into_iter().filter(|&(_, weight)| weight > 0).map(|(colour, weight)| (colour, weight.isqrt()));
    let miss = |colour| error(colours[usize::from(nearest(colours, colour))], colour);
    let mut wanted: Vec<_> = used.map(|(colour, weight)| (colour, weight, miss(colour))).collect();
    while colours.len() < usize::from(TRANSPARENT) {
        let worst = wanted.iter().max_by_key(|&&(_, weight, miss)| weight * u64::from(miss));
        let Some(&(added, _, 1..)) = worst else { break };
        colours.push(added);
        wanted.iter_mut().for_each(|(colour, _, miss)| *miss = error(added, *colour).min(*miss));
    }
}

fn mix(under: [u8; 3], over: [u8; 3], level: usize) -> [u8; 3] {
    from_fn(|c| ((usize::from(under[c]) * (LEVELS - level) + usize::from(over[c]) * level) / LEVELS) as u8)
}

fn error(colour: [u8; 3], wanted: [u8; 3]) -> u32 {
    /// Roughly how much the eye minds an error in red, green and blue.
    const WEIGHTS: [u32; 3] = [3, 4, 2];
    (0..3).map(|c| WEIGHTS[c] * u32::from(colour[c].abs_diff(wanted[c])).pow(2)).sum()
}

fn nearest(colours: &[[u8; 3]], wanted: [u8; 3]) -> u8 {
    (0..colours.len()).min_by_key(|&index| error(colours[index], wanted)).unwrap_or(0) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clear_paint_changes_nothing_and_opaque_paint_gives_the_ink() {
        let palette = Palette::new(&Images::default());
        assert!(palette.colours.len() <= usize::from(TRANSPARENT));
        for ink in Ink::HUES {
            for (under, colour) in palette.colours.iter().enumerate() {
                assert_eq!(palette.colours[usize::from(palette.blend(ink)[0][under])], *colour);
                assert_eq!(palette.blend(ink)[LEVELS][under], ink as u8);
            }
        }
    }
}
