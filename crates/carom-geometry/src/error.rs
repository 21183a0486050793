//! What can be wrong with the input.

use crate::{Mask, Region};

/// Why a shape could not be made or cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A coordinate is NaN or infinite.
    #[error("a coordinate is not finite")]
    NotFinite,
    /// A coordinate is beyond [`Region::MAX_COORDINATE`].
    #[error("a coordinate is beyond ±{:e}", Region::MAX_COORDINATE)]
    TooFar,
    /// An outline has fewer than three distinct points.
    #[error("the outline has fewer than three distinct points")]
    TooFewPoints,
    /// The points lie on one line, or holes cover the whole outline.
    #[error("the outline encloses no area")]
    NoArea,
    /// Edges cross more than about [`Region::MAX_CROSSINGS`] times.
    #[error("edges cross more than {} times: are the points in order?", Region::MAX_CROSSINGS)]
    Tangled,
    /// A blade's width is below zero.
    #[error("the width is negative")]
    NegativeWidth,
    /// The number of Voronoi cells is zero or above [`Region::MAX_CELLS`].
    #[error("the number of pieces must be from 1 to {max}, not {0}", max = Region::MAX_CELLS)]
    CellCount(usize),
    /// A side of a mask is zero or above [`Mask::MAX_SIDE`].
    #[error("the image is {width} × {height} pixels, but each side must be from 1 to {}", Mask::MAX_SIDE)]
    MaskSize {
        /// The width in pixels.
        width: u32,
        /// The height in pixels.
        height: u32,
    },
    /// An image has too many or too few bytes for its size.
    #[error("an image of this size has {expected} bytes, not {found}")]
    ByteCount {
        /// The number that its size calls for.
        expected: u64,
        /// The number that it has.
        found: usize,
    },
    /// An atlas frame reaches outside its image.
    #[error("the frame {frame:?} reaches outside the image, which is {width} × {height} pixels")]
    FrameOutside {
        /// The frame's x, y, width and height.
        frame: [u32; 4],
        /// The image's width in pixels.
        width: u32,
        /// The image's height in pixels.
        height: u32,
    },
}
