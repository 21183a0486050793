//! Keeping the masks of sprites in step with their outlines.
//!
//! An outline is cut like any other, and is never traced again, so a cut keeps its area and is as straight as the
//! blade. Each pixel then goes where its centre went.

use std::sync::Arc;

use carom_geometry::{Chunks, Mask, Patch, PixelRect, Placement};

use super::plan::{Fragment, Plan};
use crate::PixelChange;
use crate::scene::{Pixels, Trace};
use crate::{Pose, Shape, Sprite, World};

impl Sprite {
    /// Takes the shape's frame to the mask's pixel coordinates.
    fn to_mask(&self) -> Placement {
        self.mask_placement(Pose::IDENTITY).unwrap_or_default().inverse()
    }

    pub(super) fn with_outline(&self, chunks: Chunks) -> Self {
        Self { trace: self.trace.as_ref().map(|trace| Trace { chunks, scale: trace.scale }), ..self.clone() }
    }
}

impl Pixels {
    fn in_image(&self, rect: PixelRect) -> PixelRect {
        PixelRect { x: self.corner[0] + rect.x, y: self.corner[1] + rect.y, ..rect }
    }
}

fn note(changes: &mut Vec<PixelChange>, shape: u32, rect: PixelRect) {
    match changes.iter_mut().find(|change| change.shape == shape as usize) {
        Some(change) => change.rect = change.rect.union(rect),
        None => changes.push(PixelChange { shape: shape as usize, rect }),
    }
}

impl World {
    /// The pixels of a shape that is a sprite, to change, and the way to their coordinates from the shape's frame.
    fn pixels_mut(&mut self, slot: u32, shape: u32) -> Option<(&mut Pixels, Placement)> {
        let sprite = self.bodies.records[slot as usize].shapes[shape as usize].as_sprite_mut()?;
        let to_mask = sprite.to_mask();
        Some((sprite.pixels.as_mut()?, to_mask))
    }

    /// Clears the pixels that the tool removes, and those of slivers.
    pub(super) fn erase_pixels(&mut self, plan: &Plan) -> Vec<PixelChange> {
        let slivers = plan.replaced.iter().flat_map(|old| old.slivers.iter().map(|sliver| (old.id.shape, sliver)));
        let mut changes = Vec::new();
        for (shape, area) in plan.erased.iter().map(|(shape, area)| (*shape, area)).chain(slivers) {
            if let Some((pixels, to_mask)) = self.pixels_mut(plan.slot, shape)
                && let Some(rect) = Arc::make_mut(&mut pixels.mask).clear(&area.placed_by(to_mask))
            {
                note(&mut changes, shape, pixels.in_image(rect));
            }
        }
        changes
    }

    /// If `piece` is a sprite, takes the pixels of its fragments from the body and makes them its only ones.
    pub(super) fn move_pixels(
        &mut self,
        plan: &Plan,
        fragments: &[Fragment],
        piece: &mut Shape,
        changes: &mut Vec<PixelChange>,
    ) {
        let Some(sprite) = piece.as_sprite_mut() else { return };
        // Letting go of the parent's mask first saves copying it.
        let (shape, reach) = (fragments[0].source.shape, 2.0 * Mask::FRINGE * sprite.cell_size().max_element());
        let tiles = sprite.tiles_of(fragments);
        sprite.pixels = None;
        let Some((pixels, to_mask)) = self.pixels_mut(plan.slot, shape) else { return };
        let others = plan.fragments.iter().filter(|other| other.source.shape == shape);
        let others: Vec<_> = others.map(|other| (&other.region, other.region.bounds())).collect();
        let take = |Fragment { region, .. }: &Fragment| {
            let around = region.bounds().grown(reach);
            let near = others.iter().filter(|(other, bounds)| !Arc::ptr_eq(other, region) && bounds.overlaps(around));
            let near = near.map(|(other, _)| other.placed_by(to_mask)).collect();
            Arc::make_mut(&mut pixels.mask).take_nearest(&region.placed_by(to_mask), &near)
        };
        let taken = match tiles {
            Some(cells) => pixels.take(&cells),
            None => Patch::union_all(&fragments.iter().filter_map(take).collect::<Vec<_>>()),
        };
        if let Some(patch) = &taken {
            note(changes, shape, pixels.in_image(patch.rect));
        }
        // A piece can be too thin to hold the centre of any pixel.
        let Patch { rect, mask } = taken.unwrap_or_else(|| Patch {
            rect: PixelRect::new(0, 0, 1, 1),
            mask: Mask::from_fn(1, 1, |_, _| false).expect("one pixel is a valid size"),
        });
        let PixelRect { x, y, .. } = pixels.in_image(rect);
        sprite.pixels = Some(Pixels { mask: Arc::new(mask), corner: [x, y], ..*pixels });
    }
}
