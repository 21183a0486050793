//! Sharing out a mask's pixels among the pieces of its outline.

use glam::{Vec2, uvec2};

use super::bits::Bits;
use super::{Mask, Patch, PixelRect};
use crate::{Convex, Pose, Region, Rot};

impl Mask {
    /// How far outside its [`trace`](Self::trace) a pixel's centre can lie, in pixels, with room to spare.
    pub const FRINGE: f32 = 2.0;

    /// Takes out the pixels that belong to `own`: those whose centres are in it, and those of its
    /// [fringe](Self::FRINGE) that are no nearer to `others`.
    pub fn take_nearest(&mut self, own: &Region, others: &Region) -> Option<Patch> {
        let around = own.bounds().grown(Self::FRINGE);
        let window = Convex::rect(around.size().x, around.size().y).placed(shift(around.center()));
        let Patch { rect, mut mask } = self.part_in(&Region::from(&window))?;
        let [own, others] = [own, others].map(|region| region.placed(shift(-rect.bounds().min)));
        mask.clear(&others);
        let mut taken = mask.bits().clone();
        mask.clear(&own);
        for [x, y] in mask.pixels() {
            let center = uvec2(x, y).as_vec2() + 0.5;
            let distance = own.signed_distance(center);
            if distance > Self::FRINGE || others.signed_distance(center) < distance {
                taken.put(x..x + 1, y, false);
            }
        }
        let patch = Patch::from_window(&taken, rect.x, rect.y)?;
        patch.paint(&mut self.any[0], [0, 0], false);
        self.refresh(patch.rect);
        Some(patch)
    }
}

impl Patch {
    /// The pixels that are in any of `patches`, which come from one mask.
    pub fn union_all(patches: &[Self]) -> Option<Self> {
        let rect = patches.iter().map(|patch| patch.rect).reduce(PixelRect::union)?;
        let mut bits = Bits::new(rect.width, rect.height);
        patches.iter().for_each(|patch| patch.paint(&mut bits, [rect.x, rect.y], true));
        Some(Self { rect, mask: Mask::from_bits(bits) })
    }

    /// Sets or clears its pixels in a grid whose first pixel is at `corner`.
    fn paint(&self, bits: &mut Bits, corner: [u32; 2], solid: bool) {
        let (left, top) = (self.rect.x - corner[0], self.rect.y - corner[1]);
        for y in 0..self.rect.height {
            for run in self.mask.bits().runs(y) {
                bits.put(left + run.start..left + run.end, top + y, solid);
            }
        }
    }
}

fn shift(at: Vec2) -> Pose {
    Pose { at, rot: Rot::IDENTITY }
}
