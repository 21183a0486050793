//! Adding an area to a body, as a carve takes one away.

use carom_geometry::{Mask, PixelRect, Region};

use super::plan::in_body;
use super::stamp_of;
use crate::model::tuning::Tuning;
use crate::scene::tiles::Run;
use crate::{Cut, Error, Fill, Legend, PixelChange, Pose, Result, Shape, Sprite, World};

impl Fill {
    /// Returns what it adds, in its shape's frame.
    pub(crate) fn check(&self, tuning: &Tuning) -> Result<Region> {
        stamp_of(&self.shape, tuning, "fill")
    }
}

impl World {
    /// Adds to a body all that a shape covers, and wakes what is near. Returns `None` if the body had it all.
    ///
    /// The area joins the first of the body's shapes that it touches, or else its first solid one, and takes that
    /// shape's material. A sprite gains the pixels of its frame that are covered. A tile map gets a
    /// [tile](Fill::tile) in each empty cell whose centre is covered. The body stays one body.
    ///
    /// The change is reported as a [`Cut`], here and among the events, whose `removed_area` is negative.
    ///
    /// ```
    /// use carom::{Body, Fill, Shape, World};
    /// let mut world = World::new();
    /// let ground = world.add(Body::fixed().with(Shape::rect(10.0, 2.0)))?;
    /// world.fill(Fill::new(ground, Shape::rect(2.0, 2.0).at([3.0, 1.0])))?;
    /// assert_eq!(world.body(ground)?.area(), 22.0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the shape is invalid or has no area, the body is gone, is disabled or has no solid shape, or there is no
    /// such tile.
    pub fn fill(&mut self, fill: Fill) -> Result<Option<Cut>> {
        let (region, slot) = (fill.check(&self.tuning)?, self.need_enabled(self.slot_of("body", &fill.body)?)?);
        let region = region.placed(self.bodies.origin_pose(slot).relative(fill.shape.pose()));
        let (index, others) = self.shape_to_grow(slot, &region)?;
        let body = self.body(self.bodies.id(slot))?;
        let (id, area, shape) = (body.id(), body.area(), &body.shapes()[index as usize]);
        let into_shape = shape.pose().relative(Pose::IDENTITY);
        let (added, pixels) = if body.tile_maps().any(|map| map.0 == index) {
            let cells = empty_cells(body.tile_maps().map(|(_, map)| map).collect(), &region.placed(into_shape));
            let pixels = self.put_tiles(slot, &cells, fill.tile.unwrap_or(Legend::SOLID))?;
            (self.body(id)?.area() - area, pixels)
        } else if fill.tile.is_some() {
            return Err(Error::invalid("tile", "the shape that is to grow is not a tile map"));
        } else {
            self.grow(slot, index, &region.subtract(&others).placed(into_shape))
        };
        let (pieces, removed_area) = (vec![id], -added);
        let (crossings, broken_joints) = Default::default();
        let cut = Cut { body: id, pieces, crossings, removed_area, dropped_mass: 0.0, broken_joints, pixels };
        let cut = (added > 0.0 || !cut.pixels.is_empty()).then_some(cut);
        self.log.cuts.extend(cut.clone());
        Ok(cut)
    }

    /// The index of the shape that is to gain an area of the body's frame, and what the body has of that area already.
    fn shape_to_grow(&self, slot: u32, area: &Region) -> Result<(u32, Region)> {
        let (record, maps) = (&self.bodies.records[slot as usize], self.body(self.bodies.id(slot))?.tile_maps());
        // Only the first tile map can be set.
        let can_grow = |index: &u32| match &record.shapes[*index as usize] {
            shape if shape.as_sprite().is_some_and(Sprite::is_tile_map) => maps.clone().any(|map| map.0 == *index),
            shape => shape.is_matter(),
        };
        let near = self.chunks_near(slot, area.bounds()).into_iter().map(|id| (id, &record.shapes[id.shape as usize]));
        let solid = near.filter(|(_, shape)| Shape::is_matter(shape));
        let chunks = solid.map(|(id, shape)| (id.shape, in_body(&record.chunk(id), shape)));
        let touched: Vec<_> = chunks.filter(|(_, chunk)| chunk.touches(area, self.tuning.slop)).collect();
        let index = touched.iter().map(|chunk| chunk.0).chain(0..record.shapes.len() as u32).find(can_grow);
        let index = index.ok_or_else(|| Error::invalid("body", "it has no solid shape to fill"))?;
        Ok((index, Region::union_all(touched.iter().filter(|chunk| chunk.0 != index).map(|chunk| &*chunk.1))))
    }

    /// Adds an area in its own frame to a shape that is no tile map. Returns how much was new, and the pixels.
    fn grow(&mut self, slot: u32, index: u32, area: &Region) -> (f32, Vec<PixelChange>) {
        let record = &self.bodies.records[slot as usize];
        let near = self.chunks_near(slot, area.placed(record.shapes[index as usize].pose()).bounds());
        let own = near.into_iter().filter(|id| id.shape == index);
        let added = own.fold(area.clone(), |left, id| left.subtract(&record.chunk(id))).area();
        if added <= 0.0 {
            return (0.0, Vec::new());
        }
        self.remember_ancestor(slot);
        self.repaint(slot, index, area, area.clone());
        let sprite = self.bodies.records[slot as usize].shapes[index as usize].as_sprite_mut();
        let rect = sprite.and_then(|sprite| {
            let cells = cells_in(sprite, area);
            sprite.pixels.as_mut()?.set(&cells, true)
        });
        (added, rect.into_iter().map(|rect| PixelChange { shape: index as usize, rect }).collect())
    }
}

/// The cells of a sprite's frame whose centres are in an area, solid or not.
fn cells_in(sprite: &Sprite, area: &Region) -> Vec<Run> {
    let Some((pixels, placement)) = sprite.pixels.as_ref().zip(sprite.image_placement(Pose::IDENTITY)) else {
        return Vec::new();
    };
    let image = PixelRect::new(0, 0, pixels.image_size[0], pixels.image_size[1]);
    let frame = sprite.frame.and_then(|frame| frame.intersect(image)).unwrap_or(image);
    let runs = Mask::runs_within(&area.placed_by(placement.inverse()), frame);
    runs.into_iter().filter(|(columns, _)| !columns.is_empty()).collect()
}

/// The cells whose centres are in an area, and in which none of these maps has a tile.
fn empty_cells(maps: Vec<&Sprite>, area: &Region) -> Vec<Run> {
    let cells = cells_in(maps[0], area).into_iter().flat_map(|(columns, y)| columns.map(move |x| (x..x + 1, y)));
    let mut runs: Vec<Run> = cells.filter(|(x, y)| maps.iter().all(|map| map.tile(x.start, *y).is_none())).collect();
    runs.dedup_by(|(next, next_y), (columns, y)| {
        let goes_on = (next.start, *next_y) == (columns.end, *y);
        columns.end += u32::from(goes_on);
        goes_on
    });
    runs
}
