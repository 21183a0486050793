//! What each tile of a tile map is made of.

use std::collections::BTreeMap;
use std::sync::Arc;

use carom_geometry::{Convex, Region};

use crate::base::check;
use crate::{Error, Geometry, Pose, Result, Shape, Vec2, limits, vec2};

/// In cells: how far the outline of a round shape may stray from it. A ball that fills its cell gets 32 edges.
const ROUNDNESS: f32 = 0.0025;

/// In cells: a shape that reaches no farther than this into a cell does so by rounding.
const ROUNDING: f32 = 1e-4;

/// The shapes of each tile of a [tile map](crate::Sprite::tile_rows), by the tile's symbol.
///
/// A tile's shapes lie about the middle of its cell, in the map's axes, and are measured in cells. They may reach into
/// other cells. Each has its own material, filter, name and data. A tile that is not listed fills its cell, and is of
/// the map's material.
///
/// ```
/// use carom::{Legend, Shape};
/// let legend = Legend::new([
///     ('/', vec![Shape::polygon([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5]])]),
///     ('i', vec![Shape::rect(1.0, 1.0).friction(0.0)]),
///     ('-', vec![Shape::rect(1.0, 0.25).at([0.0, 0.375]).one_way(true)]),
/// ])?;
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Legend {
    /// In the order of their symbols.
    tiles: Arc<[Tile]>,
    /// How many cells from its own the farthest piece of a tile lies.
    reach: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tile {
    pub symbol: char,
    pub shapes: Vec<Shape>,
    /// What the shapes cover together.
    pub pieces: Vec<Piece>,
}

/// What a tile covers of one cell.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Piece {
    /// From the tile's own cell to this one, in the map's axes.
    pub offset: [i32; 2],
    /// About the middle of this cell. `None` if it is all of it.
    pub area: Option<Region>,
}

/// The pieces of a tile that fills its cell.
const WHOLE: &[Piece] = &[Piece { offset: [0, 0], area: None }];

impl Legend {
    /// The symbol of an empty cell. In rows, a space and a zero are empty too.
    pub const EMPTY: char = '.';
    /// The symbol of a tile that fills its cell, unless it is listed as something else.
    pub const SOLID: char = '#';

    /// A legend of these tiles. Of two with the same symbol, the later counts.
    ///
    /// # Errors
    /// If a symbol is one of those for an empty cell, or a shape has no area or reaches past
    /// [`MAX_TILE_REACH`](limits::MAX_TILE_REACH).
    pub fn new(tiles: impl IntoIterator<Item = (char, Vec<Shape>)>) -> Result<Self> {
        let tile = |(symbol, shapes)| Tile::new(symbol, shapes).map_err(|error| error.within("legend"));
        let tiles: Arc<[Tile]> = BTreeMap::from_iter(tiles).into_iter().map(tile).collect::<Result<_>>()?;
        let offsets = tiles.iter().flat_map(|tile| &tile.pieces).flat_map(|piece| piece.offset);
        Ok(Self { reach: offsets.map(i32::unsigned_abs).max().unwrap_or(0), tiles })
    }

    pub(crate) fn is_blank(symbol: char) -> bool {
        matches!(symbol, Self::EMPTY | ' ' | '0')
    }

    pub(crate) fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub(crate) fn reach(&self) -> u32 {
        self.reach
    }

    pub(crate) fn get(&self, symbol: char) -> Option<&Tile> {
        self.tiles.binary_search_by_key(&symbol, |tile| tile.symbol).ok().map(|index| &self.tiles[index])
    }

    pub(crate) fn pieces(&self, symbol: char) -> &[Piece] {
        self.get(symbol).map_or(WHOLE, |tile| &tile.pieces)
    }
}

impl Tile {
    fn new(symbol: char, shapes: Vec<Shape>) -> Result<Self> {
        if Legend::is_blank(symbol) {
            return Err(Error::invalid(&symbol.to_string(), "this symbol stands for an empty cell"));
        }
        let area = |(index, shape)| area_of(shape).map_err(|error| error.within(format_args!("{symbol}[{index}]")));
        let areas = shapes.iter().enumerate().map(area).collect::<Result<Vec<_>>>()?;
        Ok(Self { symbol, pieces: pieces_of(&Region::union_all(&areas)), shapes })
    }
}

fn area_of(shape: &Shape) -> Result<Region> {
    let most = limits::MAX_TILE_REACH as f32;
    check::vector("at", shape.at, most)?;
    check::finite("angle", shape.angle)?;
    let area = match shape.geometry {
        Geometry::Sprite(_) => return Err(Error::invalid("type", "a tile cannot hold a sprite or a tile map")),
        Geometry::Rect { size, .. } if size.min_element() <= 0.0 => Region::default(),
        ref geometry => match geometry.convex() {
            Some(convex) => Region::new(&convex.outline_within(ROUNDNESS), &[]).unwrap_or_default(),
            None => geometry.outline(),
        },
    };
    let area = area.placed(shape.pose());
    match area.bounds() {
        _ if area.is_empty() => Err(Error::invalid("type", "a tile's shape must have an area")),
        bounds if bounds.min.abs().max(bounds.max.abs()).max_element() > most => {
            Err(Error::invalid("type", format!("a tile's shape is measured in cells, and may reach {most} of them")))
        }
        _ => Ok(area),
    }
}

/// An area, cut up along the borders of cells.
fn pieces_of(area: &Region) -> Vec<Piece> {
    if area.is_empty() {
        return Vec::new();
    }
    let (cell, bounds) = (Region::from(&Convex::rect(1.0, 1.0)), area.bounds().grown(-ROUNDING));
    let [columns, rows] = [0, 1].map(|axis| bounds.min[axis].round() as i32..=bounds.max[axis].round() as i32);
    let piece = |offset @ [x, y]: [i32; 2]| {
        let part = cell.intersect(&area.placed(Pose::new(-vec2(x as f32, y as f32), 0.0)));
        let is_real = !part.is_empty() && part.bounds().size().cmpgt(Vec2::splat(ROUNDING)).all();
        is_real.then(|| Piece { offset, area: (part.area() < 1.0 - ROUNDING).then_some(part) })
    };
    rows.flat_map(|y| columns.clone().map(move |x| [x, y])).filter_map(piece).collect()
}
