//! The area that the tiles of a map cover.
//!
//! No outline is traced. Whole cells are merged into rectangles, along rows first so that a floor is one edge, and each
//! other cell is a chunk of its own. Where these lie against each other, the narrow phase hides the seams.

use carom_geometry::{Placement, Region};

use super::{Run, Tiles};
use crate::base::sort;
use crate::{Aabb, Pose, Vec2, vec2};

/// A row and a column, which may be outside the map.
type Cell = [i32; 2];

/// Whole cells side by side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Bar {
    y: i32,
    start: i32,
    end: i32,
}

/// A map's tiles, and where its cells lie in the shape's frame.
#[derive(Clone, Copy)]
pub(crate) struct Layout<'a> {
    pub tiles: &'a Tiles,
    /// The step from a cell to the next, across and down.
    pub scale: Vec2,
    /// The point of the grid that is at the origin.
    pub pivot: Vec2,
}

/// What some tiles cover, cell by cell. Tiles that reach out of their cells may cover one several times.
#[derive(Default)]
struct Cover<'a> {
    bars: Vec<Bar>,
    parts: Vec<(Cell, &'a Region)>,
}

impl<'a> Layout<'a> {
    /// What the tiles in these cells cover, in connected pieces that do not overlap.
    pub fn area(self, cells: impl Iterator<Item = Run>) -> Vec<Region> {
        let Cover { bars, mut parts } = self.cover(cells);
        let bars = joined(bars);
        parts.retain(|&([y, x], _)| {
            let before = &bars[..bars.partition_point(|bar| (bar.y, bar.start) <= (y, x))];
            before.last().is_none_or(|bar| bar.y != y || bar.end <= x)
        });
        sort::by_key(&mut parts, |&(cell, _)| cell);
        let of_cell = |parts: &[(Cell, &Region)]| match parts {
            [(cell, only)] => only.placed_by(self.placement(*cell)),
            _ => Region::union_all(parts.iter().map(|part| part.1)).placed_by(self.placement(parts[0].0)),
        };
        let others = parts.chunk_by(|a, b| a.0 == b.0).map(of_cell).flat_map(Region::into_pieces);
        self.rectangles(bars).chain(others).filter(|piece| !piece.is_empty()).collect()
    }

    /// These cells, and all that their tiles reach into.
    pub fn footprint(self, cells: &[Run]) -> Region {
        let Cover { bars, parts } = self.cover(cells.iter().cloned());
        let own =
            cells.iter().map(|(columns, y)| Bar { y: *y as i32, start: columns.start as i32, end: columns.end as i32 });
        let reached = parts.into_iter().map(|([y, x], _)| Bar { y, start: x, end: x + 1 });
        Region::union_all(&self.rectangles(joined(own.chain(bars).chain(reached).collect())).collect::<Vec<_>>())
    }

    /// How far a tile may reach from the middle of its cell, along each axis.
    pub fn margin(self) -> Vec2 {
        (self.tiles.legend.reach() as f32 + 0.5) * self.scale.abs()
    }

    /// An area that holds the middle of each cell whose tile may reach into a box.
    pub fn around(self, bounds: Aabb) -> Region {
        rectangle(Aabb::new(bounds.min - self.margin(), bounds.max + self.margin()))
    }

    /// How many runs and parts the tiles in these cells come to, which the cost of their area follows.
    pub fn count(self, cells: impl Iterator<Item = Run>) -> usize {
        let of_run = |((columns, _), symbol): (Run, char)| {
            let pieces = self.tiles.legend.pieces(symbol).iter();
            pieces.map(|piece| piece.area.as_ref().map_or(1, |area| area.islands().len() * columns.len())).sum()
        };
        cells.flat_map(|run| self.tiles.symbols.split(run)).map(of_run).fold(0, usize::saturating_add)
    }

    /// A point that the tile in a cell surely covers.
    pub fn point_in(self, x: u32, y: u32) -> Option<Vec2> {
        let pieces = self.tiles.legend.pieces(self.tiles.symbols.at(x, y));
        let piece = pieces.iter().min_by_key(|piece| piece.offset != [0, 0])?;
        let first = piece.area.as_ref().and_then(|area| area.triangles().first().copied());
        let point = first.map_or(Vec2::ZERO, |corners| corners.into_iter().sum::<Vec2>() / 3.0);
        Some(self.placement(self.shifted([y as i32, x as i32], piece.offset)) * point)
    }

    fn cover(self, cells: impl Iterator<Item = Run>) -> Cover<'a> {
        let mut cover = Cover::default();
        for ((columns, y), symbol) in cells.flat_map(|run| self.tiles.symbols.split(run)) {
            for piece in self.tiles.legend.pieces(symbol) {
                let [y, start] = self.shifted([y as i32, columns.start as i32], piece.offset);
                let end = start + columns.len() as i32;
                match &piece.area {
                    None => cover.bars.push(Bar { y, start, end }),
                    Some(area) => cover.parts.extend((start..end).map(|x| ([y, x], area))),
                }
            }
        }
        cover
    }

    /// The cell that lies at an offset in the shape's axes from another.
    fn shifted(self, [y, x]: Cell, [across, along_y]: [i32; 2]) -> Cell {
        [y + if self.scale.y < 0.0 { -along_y } else { along_y }, x + across]
    }

    /// From a legend's units about the middle of a cell. It is exact but for its last rounding, so neighbours meet.
    fn placement(self, [y, x]: Cell) -> Placement {
        // Rows may run against the y axis, which tiles keep to. A mirrored map mirrors its tiles too.
        let (middle, flip) = (vec2(x as f32, y as f32) + 0.5, vec2(1.0, self.scale.y.signum()));
        Placement::from_pose(Pose::IDENTITY, self.scale * flip, (self.pivot - middle) * flip)
    }

    /// Stacks the bars that have the same ends.
    fn rectangles(self, mut bars: Vec<Bar>) -> impl Iterator<Item = Region> {
        sort::by_key(&mut bars, |bar| (bar.start, bar.end));
        let placement = Placement::from_pose(Pose::IDENTITY, self.scale, self.pivot);
        let of_stack = |stack: &[Bar]| {
            let Bar { y, start, end } = stack[0];
            let corners =
                [[start, y], [end, y + stack.len() as i32]].map(|[x, y]| placement * vec2(x as f32, y as f32));
            rectangle(Aabb::around(corners))
        };
        let stacks = bars.chunk_by(|a, b| (a.start, a.end, a.y + 1) == (b.start, b.end, b.y));
        stacks.map(of_stack).collect::<Vec<_>>().into_iter()
    }
}

fn rectangle(bounds: Aabb) -> Region {
    Region::from_rings([bounds.corners().into()]).unwrap_or_default()
}

/// In reading order, with those that meet or overlap made one.
fn joined(mut bars: Vec<Bar>) -> Vec<Bar> {
    sort::ascending(&mut bars);
    bars.dedup_by(|next, bar| {
        let meets = next.y == bar.y && next.start <= bar.end;
        bar.end = if meets { bar.end.max(next.end) } else { bar.end };
        meets
    });
    bars
}
