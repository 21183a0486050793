//! Reading and setting a body's tiles.

use std::sync::Arc;

use carom_geometry::Region;

use super::{BodyMut, BodyRef};
use crate::base::check;
use crate::model::ChunkId;
use crate::scene::tiles::Run;
use crate::{Error, Legend, PixelChange, Result, Shape, Sprite, World, limits};

impl<'w> BodyRef<'w> {
    /// The symbol of the tile in a cell of its first tile map. `y` counts from the top. `None` if the cell is empty or
    /// outside the map, or if there is no map.
    pub fn tile(self, x: u32, y: u32) -> Option<char> {
        self.tile_maps().find_map(|(_, map)| map.tile(x, y))
    }

    /// Its first tile map, and those that hold the other materials of the same cells. Each has the index of its shape.
    pub(crate) fn tile_maps(self) -> impl Iterator<Item = (u32, &'w Sprite)> + Clone {
        let grid = |shape: &Shape| shape.as_sprite()?.layout().map(|it| (shape.at, shape.angle, it.scale, it.pivot));
        let first = self.shapes().iter().zip(0..).find_map(|(shape, index)| Some((index, grid(shape)?)));
        self.shapes().iter().zip(0..).filter_map(move |(shape, index)| {
            let (map, (first, first_grid)) = shape.as_sprite().zip(first)?;
            (index == first || (map.has_legend() && grid(shape) == Some(first_grid))).then_some((index, map))
        })
    }
}

impl BodyMut<'_> {
    /// Makes a cell of the body's first tile map solid or empty, and wakes what is near it. `y` counts from the top.
    /// The body stays one body, and for a fixed or kinematic one the cost does not grow with the map.
    ///
    /// # Errors
    /// If the body has no tile map, is disabled, or the cell is outside the map.
    pub fn set_tile(&mut self, x: u32, y: u32, solid: bool) -> Result<()> {
        self.put_tile(x, y, if solid { Legend::SOLID } else { Legend::EMPTY })
    }

    /// As [`set_tile`](Self::set_tile), but puts any tile of the map's [`Legend`] in the cell. `#` is a plain one, and
    /// `.` none.
    ///
    /// # Errors
    /// As for `set_tile`, and if the legend has no such tile.
    pub fn put_tile(&mut self, x: u32, y: u32, tile: char) -> Result<()> {
        self.world.need_enabled(self.slot)?;
        let pixels = self.get().tile_maps().find_map(|(_, map)| map.pixels.as_ref());
        let [width, height] = pixels.ok_or_else(|| Error::invalid("body", "it has no tile map"))?.image_size;
        for (name, place, count) in [("x", x, width), ("y", y, height)] {
            if place >= count {
                return Err(Error::invalid(name, format!("must be from 0 to {}, not {place}", count - 1)));
            }
        }
        self.world.put_tiles(self.slot, &[(x..x + 1, y)], tile).map(drop)
    }
}

impl World {
    /// Puts a tile in some cells, each of its shapes in the map of that material, and empties those cells in the others.
    pub(crate) fn put_tiles(&mut self, slot: u32, cells: &[Run], symbol: char) -> Result<Vec<PixelChange>> {
        let maps = self.body(self.bodies.id(slot))?.tile_maps();
        let entry = |map: &Sprite| map.tiles.as_ref()?.legend.get(symbol).map(|tile| tile.pieces.len());
        let mut pieces: Vec<_> = maps.map(|(index, map)| (index, entry(map))).collect();
        match &mut pieces[..] {
            all if Legend::is_blank(symbol) || all.iter().any(|(_, count)| count.is_some()) => {}
            [(_, first), ..] if symbol == Legend::SOLID => *first = Some(1),
            _ => return Err(Error::invalid("tile", format!("the map's legend has no `{symbol}`"))),
        }
        let (count, each) =
            (cells.iter().map(|run| run.0.len()).sum::<usize>(), pieces.iter().filter_map(|it| it.1).sum());
        check::count("tile", count.saturating_mul(each), "parts of tiles", limits::MAX_TILE_PIECES)?;
        let put =
            |(index, count): (u32, Option<usize>)| self.retile(slot, index, cells, (count > Some(0)).then_some(symbol));
        Ok(pieces.into_iter().filter_map(put).collect())
    }

    /// Puts a tile, or none, in some cells of one map. Returns where that changed it.
    pub(crate) fn retile(&mut self, slot: u32, index: u32, cells: &[Run], symbol: Option<char>) -> Option<PixelChange> {
        let map = self.bodies.records[slot as usize].shapes[index as usize].as_sprite_mut()?;
        if cells.iter().all(|(columns, y)| columns.clone().all(|x| map.tile(x, *y) == symbol)) {
            return None;
        }
        let before = map.layout()?.footprint(cells);
        let rect = map.pixels.as_mut()?.set(cells, symbol.is_some())?;
        if let Some((tiles, symbol)) = map.tiles.as_mut().zip(symbol) {
            cells.iter().for_each(|run| tiles.symbols.set(run.clone(), symbol));
        }
        let erased = before.union(&map.layout()?.footprint(cells));
        let drawn = map.tiles_within(&erased, &Region::default());
        self.repaint(slot, index, &erased, drawn);
        Some(PixelChange { shape: index as usize, rect })
    }

    /// Takes one area from a shape's outline, and then adds another that is within it. Both are in the shape's frame.
    pub(crate) fn repaint(&mut self, slot: u32, index: u32, erased: &Region, drawn: Region) {
        let record = &self.bodies.records[slot as usize];
        let mut near = self.chunks_near(slot, erased.placed(record.shapes[index as usize].pose()).bounds());
        near.retain(|&id| id.shape == index && record.chunk(id).touches(erased, erased.rounding()));
        if record.chunks(index).is_none() {
            // A convex shape becomes a region, however far away the change is.
            near = vec![ChunkId { shape: index, chunk: 0 }];
        }
        let mut new: Vec<_> = near.iter().map(|&id| record.chunk(id).subtract(erased)).collect();
        if !drawn.is_empty() {
            new = vec![Region::union_all(new.iter().chain([&drawn]))];
        }
        let new = new.into_iter().flat_map(Region::into_pieces).map(|piece| (index, Arc::new(piece)));
        let ends = self.joint_ends(slot);
        self.reshape(slot, near, new.collect());
        if self.bodies.is_dynamic(slot) {
            ends.into_iter().for_each(|end| self.rehome_joint(end, slot));
        }
    }
}
