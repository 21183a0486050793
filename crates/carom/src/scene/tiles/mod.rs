//! Tile maps.
//!
//! A map is a sprite whose mask says which cells have a tile. Cuts work on that mask and on the outline, as for any
//! sprite, and know nothing of which tiles those are.

mod layout;
mod legend;

use std::ops::Range;
use std::sync::Arc;

use carom_geometry::{Mask, Patch, PixelRect, Region};

pub(crate) use layout::Layout;
pub use legend::Legend;
pub(crate) use legend::Tile;

use crate::{Error, Pose, Result, Sprite, Vec2, vec2};

/// Cells side by side: their columns and their row.
pub(crate) type Run = (Range<u32>, u32);

/// What a tile map has that another sprite does not.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tiles {
    pub legend: Legend,
    pub symbols: Symbols,
    /// A cell's height over its width.
    pub aspect: f32,
}

/// The symbol in each cell, as the places in reading order at which it changes. Only those of cells that are in the mask
/// mean anything, so a map of one kind of tile stores next to nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Symbols(pub Arc<Vec<(u32, char)>>);

impl Default for Tiles {
    fn default() -> Self {
        Self { legend: Legend::default(), symbols: Symbols::default(), aspect: 1.0 }
    }
}

/// The runs of a mask that lies at `rect`.
pub(crate) fn runs_of(mask: &Mask, rect: PixelRect) -> impl Iterator<Item = Run> {
    mask.runs().map(move |(columns, y)| (rect.x + columns.start..rect.x + columns.end, rect.y + y))
}

/// The same runs, counted from the corner of `rect`.
pub(crate) fn counted_from(rect: PixelRect, runs: impl Iterator<Item = Run>) -> impl Iterator<Item = Run> {
    runs.map(move |(columns, y)| (columns.start - rect.x..columns.end - rect.x, y - rect.y))
}

pub(crate) fn bounds_of(runs: &[Run]) -> Option<PixelRect> {
    let rect = |(columns, y): &Run| PixelRect::new(columns.start, *y, columns.end - columns.start, 1);
    runs.iter().map(rect).reduce(PixelRect::union)
}

fn place(x: u32, y: u32) -> u32 {
    y * Mask::MAX_SIDE + x
}

impl Symbols {
    /// How many changes come at or before a place.
    fn count_to(&self, place: u32) -> usize {
        self.0.partition_point(|&(start, _)| start <= place)
    }

    /// The symbol after so many changes.
    fn after(&self, count: usize) -> char {
        count.checked_sub(1).map_or(Legend::SOLID, |last| self.0[last].1)
    }

    pub fn at(&self, x: u32, y: u32) -> char {
        self.after(self.count_to(place(x, y)))
    }

    /// A run, in parts that each have one symbol.
    pub fn split(&self, (columns, y): Run) -> impl Iterator<Item = (Run, char)> {
        let (mut start, mut count) = (columns.start, self.count_to(place(columns.start, y)));
        std::iter::from_fn(move || {
            let end = self.0.get(count).map_or(columns.end, |&(next, _)| (next - place(0, y)).min(columns.end));
            let part = (start < end).then(|| ((start..end, y), self.after(count)));
            (start, count) = (end, count + 1);
            part
        })
    }

    /// Sets a cell that comes after all that have been set.
    fn push(&mut self, x: u32, y: u32, symbol: char) {
        if self.after(self.0.len()) != symbol {
            Arc::make_mut(&mut self.0).push((place(x, y), symbol));
        }
    }

    pub fn set(&mut self, (columns, y): Run, symbol: char) {
        let (start, end) = (place(columns.start, y), place(columns.end, y));
        let (first, last) = (self.0.partition_point(|change| change.0 < start), self.count_to(end));
        let (before, after) = (self.after(first), self.after(last));
        let changes = [(before != symbol).then_some((start, symbol)), (after != symbol).then_some((end, after))];
        Arc::make_mut(&mut self.0).splice(first..last, changes.into_iter().flatten());
    }
}

/// The cells of one map, gathered in reading order.
#[derive(Default)]
pub(crate) struct Cells {
    runs: Vec<Run>,
    symbols: Symbols,
}

impl Cells {
    pub fn push(&mut self, (columns, y): Run, symbol: char) {
        self.symbols.push(columns.start, y, symbol);
        self.runs.push((columns, y));
    }

    pub fn into_map(self, [width, height]: [u32; 2], legend: Legend, aspect: f32) -> Result<Sprite> {
        let mask = Mask::from_runs(width, height, self.runs).map_err(|error| Error::invalid("rows", error))?;
        Ok(Sprite { tiles: Some(Tiles { legend, symbols: self.symbols, aspect }), ..mask.into() })
    }
}

impl Sprite {
    /// A tile map from rows of symbols, from the top of the screen down. `.`, a space and `0` are empty, as is what a
    /// short row leaves out. Any other symbol is what the legend says, or else fills its cell.
    ///
    /// When its body is added to a world, the map keeps the tiles that are of its own material. Each other material
    /// becomes one more tile map, after the body's shapes. Shapes are of one material if they differ only in form and
    /// place.
    ///
    /// ```
    /// use carom::{Body, Legend, Shape, Sprite, World};
    /// let legend = Legend::new([('i', vec![Shape::rect(1.0, 1.0).friction(0.0)])])?;
    /// let map = Sprite::tile_rows(&["#..#", "#ii#"], [0.5, 0.5], legend)?;
    /// let mut world = World::new();
    /// let level = world.add(Body::fixed().with(Shape::sprite(map)))?;
    /// assert_eq!(world.body(level)?.tile(1, 1), Some('i'));
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there are no cells, or a side is past [`Mask::MAX_SIDE`].
    pub fn tile_rows(rows: &[impl AsRef<str>], cell_size: impl Into<Vec2>, legend: Legend) -> Result<Self> {
        let width = rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0);
        let size @ [width, height] = [width, rows.len()].map(|count| u32::try_from(count).unwrap_or(u32::MAX));
        Mask::check_size(width, height).map_err(|error| Error::invalid("rows", error))?;
        let (mut cells, mut symbols) = (Cells::default(), Vec::new());
        for (row, y) in rows.iter().zip(0..) {
            symbols.splice(.., row.as_ref().chars());
            let mut end = 0;
            for same in symbols.chunk_by(char::eq) {
                let start = end;
                end += same.len() as u32;
                match legend.get(same[0]) {
                    Some(tile) if !tile.shapes.is_empty() => cells.push((start..end, y), tile.symbol),
                    None if !Legend::is_blank(same[0]) => cells.push((start..end, y), Legend::SOLID),
                    _ => {}
                }
            }
        }
        let cell_size = cell_size.into();
        Ok(cells.into_map(size, legend, cell_size.y / cell_size.x)?.pixel_size(cell_size.x))
    }

    /// The width and height of a pixel or a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.pixel_size * vec2(1.0, self.tiles.as_ref().map_or(1.0, |tiles| tiles.aspect))
    }

    /// The symbol of the tile in a cell, or [`Legend::SOLID`] for a solid pixel. `None` if nothing is there.
    pub fn tile(&self, x: u32, y: u32) -> Option<char> {
        let (mask, rect) = self.mask()?;
        let symbol = || self.tiles.as_ref().map_or(Legend::SOLID, |tiles| tiles.symbols.at(x, y));
        mask.get(x.wrapping_sub(rect.x), y.wrapping_sub(rect.y)).then(symbol)
    }

    /// The cells that have a tile. A piece of a map numbers its cells as the whole did.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> {
        self.mask().into_iter().flat_map(|(mask, rect)| runs_of(mask, rect))
    }

    /// Those of them whose centres are in one area of the shape's frame, and not in another.
    pub(crate) fn runs_in(&self, area: &Region, except: &Region) -> Vec<Run> {
        let runs = || {
            let ((mask, own), to_mask) = (self.mask()?, self.mask_placement(Pose::IDENTITY)?.inverse());
            let Patch { rect, mut mask } = mask.part_in(&area.placed_by(to_mask))?;
            mask.set_runs(counted_from(rect, Mask::runs_within(&except.placed_by(to_mask), rect).into_iter()), false);
            Some(runs_of(&mask, PixelRect { x: own.x + rect.x, y: own.y + rect.y, ..rect }).collect())
        };
        runs().unwrap_or_default()
    }

    /// What its tiles cover of an area of the shape's frame, without those whose cells' centres are in `except`.
    pub(crate) fn tiles_within(&self, area: &Region, except: &Region) -> Region {
        let Some(layout) = self.layout().filter(|_| !area.is_empty()) else { return Region::default() };
        let near = self.runs_in(&layout.around(area.bounds()), except);
        Region::union_all(&layout.area(near.into_iter())).intersect(area)
    }

    pub(crate) fn has_legend(&self) -> bool {
        self.tiles.as_ref().is_some_and(|tiles| !tiles.legend.tiles().is_empty())
    }

    /// Where its tiles lie, if it is a tile map in a world.
    pub(crate) fn layout(&self) -> Option<Layout<'_>> {
        Some(Layout {
            tiles: self.tiles.as_ref()?,
            scale: self.trace.as_ref()?.scale,
            pivot: self.pixels.as_ref()?.pivot,
        })
    }
}
