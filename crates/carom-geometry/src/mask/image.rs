//! Reading a mask from an image's bytes.

use std::ops::Range;

use super::bits::{Bits, WORD};
use super::{Mask, PixelRect};
use crate::Error;

/// Borrowed pixels, row by row from the top, with no padding.
#[derive(Clone, Copy, Debug)]
pub struct Image<'a> {
    bytes: &'a [u8],
    /// The part of the image that the bytes cover.
    held: PixelRect,
    size: [u32; 2],
    has_color: bool,
    frame: PixelRect,
}

impl<'a> Image<'a> {
    /// Four bytes for each pixel, of which the last is alpha.
    pub fn rgba(bytes: &'a [u8], width: u32, height: u32) -> Self {
        Self { has_color: true, ..Self::alpha(bytes, width, height) }
    }

    /// One byte of alpha for each pixel.
    pub fn alpha(bytes: &'a [u8], width: u32, height: u32) -> Self {
        let whole = PixelRect::new(0, 0, width, height);
        Self { bytes, held: whole, size: [width, height], has_color: false, frame: whole }
    }

    /// The same pixels as a frame, with its `corner` here, of a larger image whose other pixels are not at hand.
    pub fn part_of(self, size: [u32; 2], corner: [u32; 2]) -> Self {
        let held = PixelRect::new(corner[0], corner[1], self.held.width, self.held.height);
        Self { held, size, frame: held, ..self }
    }

    /// Only one frame of an atlas, as `[x, y, width, height]`.
    pub fn frame(self, frame: impl Into<PixelRect>) -> Self {
        Self { frame: frame.into(), ..self }
    }

    /// The width and height of the whole image.
    pub fn size(self) -> [u32; 2] {
        self.size
    }

    /// The part of it that is read: its [`frame`](Self::frame), or all of it.
    pub fn rect(self) -> PixelRect {
        self.frame
    }

    fn pack<const CHANNELS: usize>(self, threshold: u8) -> Result<Bits, Error> {
        let Self { bytes, held, size: [width, height], frame, .. } = self;
        let expected = (u64::from(held.width) * u64::from(held.height)).saturating_mul(CHANNELS as u64);
        if bytes.len() as u64 != expected {
            return Err(Error::ByteCount { expected, found: bytes.len() });
        }
        Mask::check_size(frame.width, frame.height)?;
        if frame.intersect(held) != Some(frame) {
            return Err(Error::FrameOutside { frame: frame.into(), width, height });
        }
        let (pixels, _) = bytes.as_chunks::<CHANNELS>();
        let mut bits = Bits::new(frame.width, frame.height);
        let (left, top) = ((frame.x - held.x) as usize, (frame.y - held.y) as usize);
        for (y, row) in (0..frame.height).zip(pixels.chunks(held.width as usize).skip(top)) {
            for (strip, chunk) in (0..).zip(row[left..][..frame.width as usize].chunks(WORD as usize)) {
                let push = |word: u64, pixel: &[u8; CHANNELS]| word << 1 | u64::from(pixel[CHANNELS - 1] >= threshold);
                *bits.word_mut(strip, y) = chunk.iter().rfold(0, push);
            }
        }
        Ok(bits)
    }
}

impl Mask {
    /// The most pixels along a side: the largest texture that graphics cards commonly take.
    pub const MAX_SIDE: u32 = 16_384;

    /// The pixels whose alpha is at or above `threshold`, for which 128 is usual.
    ///
    /// # Errors
    ///
    /// If the number of bytes does not match the size, the frame reaches outside the image, or a side of the frame is
    /// zero or above [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn new(image: Image, threshold: u8) -> Result<Self, Error> {
        let bits = if image.has_color { image.pack::<4>(threshold) } else { image.pack::<1>(threshold) };
        bits.map(Self::from_bits)
    }

    /// The pixels for whose x and y `is_solid` is true. It is asked row by row.
    ///
    /// # Errors
    ///
    /// If a side is zero or above [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn from_fn(width: u32, height: u32, mut is_solid: impl FnMut(u32, u32) -> bool) -> Result<Self, Error> {
        Self::check_size(width, height)?;
        let mut bits = Bits::new(width, height);
        for y in 0..height {
            for x in 0..width {
                *bits.word_mut(x / WORD, y) |= u64::from(is_solid(x, y)) << (x % WORD);
            }
        }
        Ok(Self::from_bits(bits))
    }

    /// The mask whose [`runs`](Self::runs) these are. What lies outside it is left out.
    ///
    /// # Errors
    ///
    /// If a side is zero or above [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn from_runs(
        width: u32,
        height: u32,
        runs: impl IntoIterator<Item = (Range<u32>, u32)>,
    ) -> Result<Self, Error> {
        Self::check_size(width, height)?;
        let mut mask = Self::from_bits(Bits::new(width, height));
        mask.set_runs(runs, true);
        Ok(mask)
    }

    /// Whether a mask can have this size, so that an image can be refused before it is decoded.
    ///
    /// # Errors
    ///
    /// If a side is zero or above [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn check_size(width: u32, height: u32) -> Result<(), Error> {
        let fits = [width, height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side));
        if fits { Ok(()) } else { Err(Error::MaskSize { width, height }) }
    }
}
