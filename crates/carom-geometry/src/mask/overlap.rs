//! What two masks share.

use std::ops::ControlFlow;

use glam::{DMat2, DVec2, IVec2, Vec2, ivec2, uvec2};

use super::bits::{Bits, WORD};
use super::placement::half_extent;
use super::{Mask, Patch, PixelRect, Placement, shifted, turned};

/// Pixels that reach this little into each other, in pixels of the first mask, only touch. It absorbs the rounding of
/// positions such as 0.1 + 0.9.
pub(super) const TOUCH: f64 = 1.0 / 65536.0;

/// Half of the eight nudges, in pixels, from which a normal is found. They are long enough to see a slope and not its
/// steps, and whole, so that the count does not change where no boundary is near.
const NUDGES: [IVec2; 4] = [ivec2(3, 0), ivec2(2, 2), ivec2(0, 3), ivec2(-2, 2)];

/// Receives the shared pixels, a word at a time and in no useful order. No pixel comes twice.
pub(super) trait Sink {
    /// Whether the first pixel ends the search.
    const STOPS: bool = false;

    fn take(&mut self, strip: u32, y: u32, word: u64);
}

struct First;

impl Sink for First {
    const STOPS: bool = true;

    fn take(&mut self, _: u32, _: u32, _: u64) {}
}

impl<F: FnMut(u32, u32, u64)> Sink for F {
    fn take(&mut self, strip: u32, y: u32, word: u64) {
        self(strip, y, word);
    }
}

impl Mask {
    /// Whether a solid pixel shares area with a solid pixel of `other`, which lies at `placement` in this mask's pixels.
    pub fn overlaps(&self, other: &Self, placement: Placement) -> bool {
        self.find_shared(other, placement, &mut First).is_break()
    }

    /// How many of this mask's solid pixels share area with a solid pixel of `other`.
    pub fn overlap_count(&self, other: &Self, placement: Placement) -> u32 {
        let mut count = 0;
        let _ = self.find_shared(other, placement, &mut |_, _, word: u64| count += word.count_ones());
        count
    }

    /// Those of this mask's solid pixels that share area with a solid pixel of `other`, and the rectangle round them.
    pub fn overlap(&self, other: &Self, placement: Placement) -> Option<Patch> {
        let reach = self.reach_of(other, placement)?;
        let first_strip = reach.x / WORD;
        let mut window = Bits::new(reach.columns().end - first_strip * WORD, reach.height);
        let mut record = |strip: u32, y: u32, word: u64| *window.word_mut(strip - first_strip, y - reach.y) |= word;
        let _ = self.find_shared(other, placement, &mut record);
        Patch::from_window(&window, first_strip * WORD, reach.y)
    }

    /// The unit vector along which moving `other` shrinks the overlap fastest, or `None` if there is no overlap.
    ///
    /// It follows the slope of a surface, not the steps of its pixels. Where no way out is better than its opposite, it
    /// points up the image.
    pub fn overlap_normal(&self, other: &Self, placement: Placement) -> Option<Vec2> {
        let count_after = |nudge: IVec2| {
            let mut nudged = placement;
            nudged.0.translation += nudge.as_dvec2();
            f64::from(self.overlap_count(other, nudged))
        };
        let relief = |nudge: IVec2| (count_after(-nudge) - count_after(nudge)) * nudge.as_dvec2().normalize();
        // A buried mask is nudged further and further, until a boundary makes a difference.
        let mut stretches = (0..=self.top_level().max(other.top_level())).map(|level| 1 << level);
        let normal =
            |stretch: i32| NUDGES.into_iter().map(|nudge| relief(stretch * nudge)).sum::<DVec2>().try_normalize();
        self.overlaps(other, placement)
            .then(|| stretches.find_map(normal).map_or(Vec2::NEG_Y, |normal| normal.as_vec2()))
    }

    /// A rectangle of this mask that holds all that `other` can cover.
    fn reach_of(&self, other: &Self, placement: Placement) -> Option<PixelRect> {
        let size = uvec2(other.width(), other.height()).as_dvec2();
        let center = placement.0.transform_point2(0.5 * size);
        let half = half_extent(placement.0.matrix2 * DMat2::from_diagonal(size)) + 1.0;
        let (low, high) = ((center - half).as_uvec2(), (center + half).as_uvec2());
        PixelRect::spanning(low.x..high.x, low.y..high.y).intersect(self.bits().rect())
    }

    fn find_shared(&self, other: &Self, placement: Placement, sink: &mut impl Sink) -> ControlFlow<()> {
        /// A matrix this close to the identity moves no pixel of the largest mask by a tenth of [`TOUCH`].
        const UNTURNED: f64 = 0.05 * TOUCH / Mask::MAX_SIDE as f64;
        if placement.0.matrix2.abs_diff_eq(DMat2::IDENTITY, UNTURNED) {
            return shifted::find_shared(self, other, placement.0.translation, sink);
        }
        match self.reach_of(other, placement) {
            Some(reach) => turned::find_shared(self, other, placement.0, reach, sink),
            None => ControlFlow::Continue(()),
        }
    }
}
