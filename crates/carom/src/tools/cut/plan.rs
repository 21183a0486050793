//! Working out what a tool makes of one body, without changing anything.

use std::sync::Arc;

use carom_geometry::{Error, Region};

use super::group::Grouping;
use crate::model::{ChunkId, Record};
use crate::{Aabb, Geometry, Pose, Shape, Vec2, World, limits};

/// What cuts, in the frame of a body or a shape.
pub(super) enum Tool {
    Blade {
        path: Vec<Vec2>,
        width: f32,
        /// How far rounding in the world's frame may have moved the path.
        error: f32,
    },
    /// Removes what it covers.
    Stamp(Region),
    /// Parts what lies in one cell from what lies in another.
    Cells(Vec<Region>),
}

/// A connected area of one shape: a chunk, or something that the tool made of one.
pub(super) struct Fragment {
    pub source: ChunkId,
    /// In its shape's frame.
    pub region: Arc<Region>,
    /// Whether the tool made it. If not, it is all of `source`.
    pub is_new: bool,
    /// The cell of a fracture that it lies in.
    pub cell: u32,
    /// The piece that it ends in. Piece 0 stays the body, and has all chunks that are not listed.
    pub piece: u32,
}

/// A chunk that the tool has divided or reduced.
pub(super) struct Replaced {
    pub id: ChunkId,
    pub region: Arc<Region>,
    pub slivers: Vec<Region>,
}

/// A cut of one body that is sure to work.
#[derive(Default)]
pub(super) struct Plan {
    pub slot: u32,
    /// In order.
    pub replaced: Vec<Replaced>,
    pub fragments: Vec<Fragment>,
    pub piece_count: u32,
    /// For each sprite, the index of its shape and what the tool removes, in the shape's frame.
    pub erased: Vec<(u32, Region)>,
    pub removed_area: f64,
    /// In the body's frame.
    pub crossings: Vec<[Vec2; 2]>,
}

impl Shape {
    /// Whether it can be cut, and holds a piece together.
    pub(super) fn is_matter(&self) -> bool {
        !self.sensor && !matches!(self.geometry, Geometry::Segment { .. } | Geometry::Chain { .. })
    }
}

/// A region of `shape`, in its body's frame.
pub(super) fn in_body(region: &Arc<Region>, shape: &Shape) -> Arc<Region> {
    if shape.at == Vec2::ZERO && shape.angle == 0.0 { region.clone() } else { Arc::new(region.placed(shape.pose())) }
}

impl Tool {
    /// The same tool for some chunks of one shape. A wide blade becomes a stamp.
    fn fitted(&self, shape: &Shape, chunks: &[(ChunkId, Arc<Region>)]) -> Result<Self, Error> {
        let into_shape = shape.pose().relative(Pose::IDENTITY);
        Ok(Self::Stamp(match self {
            Self::Blade { path, width, error } => {
                let path: Vec<_> = path.iter().map(|&point| into_shape * point).collect();
                if *width == 0.0 || chunks.iter().any(|(_, chunk)| *width <= 2.0 * chunk.rounding()) {
                    return Ok(Self::Blade { path, width: 0.0, error: *error });
                }
                let bounds = chunks.iter().map(|(_, chunk)| chunk.bounds()).fold(Aabb::EMPTY, Aabb::union);
                Region::strip(&path, *width, bounds.grown(0.5 * bounds.size().max_element()))?
            }
            Self::Stamp(region) => region.placed(into_shape),
            Self::Cells(cells) => return Ok(Self::Cells(cells.iter().map(|cell| cell.placed(into_shape)).collect())),
        }))
    }

    /// The connected areas that are left of a chunk, each with its cell.
    fn divide(&self, chunk: &Region) -> Result<Vec<(u32, Region)>, Error> {
        let in_cell = |cell, pieces: Vec<Region>| pieces.into_iter().map(move |piece| (cell, piece));
        Ok(match self {
            Self::Blade { path, error, .. } => in_cell(0, chunk.split_within(path, *error)?).collect(),
            Self::Stamp(stamp) => in_cell(0, chunk.subtract(stamp).into_pieces()).collect(),
            Self::Cells(cells) => cells
                .iter()
                .zip(0..)
                .flat_map(|(cell, index)| in_cell(index, chunk.intersect(cell).into_pieces()))
                .collect(),
        })
    }
}

impl Plan {
    /// `None` if the tool changes nothing. `struck` lists, in order, the chunks that it may meet.
    pub fn new(
        world: &World,
        slot: u32,
        struck: impl Iterator<Item = ChunkId>,
        tool: &Tool,
        release: bool,
    ) -> Result<Option<Self>, Error> {
        let record = &world.bodies.records[slot as usize];
        let struck: Vec<_> = struck.map(|id| (id, record.chunk(id))).collect();
        let (mut plan, mut removes) = (Self { slot, piece_count: 1, ..Self::default() }, false);
        for chunks in struck.chunk_by(|a, b| a.0.shape == b.0.shape) {
            let index = chunks[0].0.shape;
            let shape = &record.shapes[index as usize];
            let mut tool = tool.fitted(shape, chunks)?;
            if let (Tool::Stamp(stamp), Some(sprite)) = (&mut tool, shape.as_sprite()) {
                plan.erased.push((index, stamp.clone()));
                if sprite.is_tile_map() {
                    *stamp = sprite.tiles_under(stamp);
                }
            }
            for (id, chunk) in chunks {
                plan.divide(*id, chunk, &tool, limits::MIN_THICKNESS * world.tuning.metre)?;
            }
            removes |=
                matches!(tool, Tool::Stamp(_)) && plan.replaced.last().is_some_and(|last| last.id.shape == index);
        }
        let is_stamp = matches!(tool, Tool::Stamp(_));
        if is_stamp && !removes {
            return Ok(None);
        }
        let may_part = !is_stamp || release || world.bodies.is_dynamic(slot);
        let has_parted = may_part && Grouping::run(world, &mut plan, tool)?;
        if !removes && !has_parted {
            return Ok(None);
        }
        if !removes {
            plan.heal();
        }
        if let Tool::Blade { path, .. } = tool {
            plan.crossings = crossings(record, &struck, path);
        }
        Ok(Some(plan))
    }

    fn divide(&mut self, id: ChunkId, chunk: &Arc<Region>, tool: &Tool, min_thickness: f32) -> Result<(), Error> {
        let left = tool.divide(chunk)?;
        let (mut is_whole, mut lost) = (left.len() == 1, 0.0);
        if let Tool::Stamp(stamp) = tool {
            lost = chunk.precise_area() - left.iter().map(|(_, region)| region.precise_area()).sum::<f64>();
            // A stamp that only touches may still move an edge by rounding.
            let reach = stamp.bounds().size().min(chunk.bounds().size()).max_element();
            is_whole &= lost <= f64::from(0.25 * chunk.rounding() * reach);
        }
        if is_whole {
            self.fragments.push(Fragment {
                source: id,
                region: chunk.clone(),
                is_new: false,
                cell: left[0].0,
                piece: 0,
            });
            return Ok(());
        }
        let mut slivers = Vec::new();
        for (cell, region) in left {
            if 2.0 * region.area() < min_thickness * region.perimeter() {
                slivers.push(region);
            } else {
                self.fragments.push(Fragment { source: id, region: Arc::new(region), is_new: true, cell, piece: 0 });
            }
        }
        self.removed_area += lost.max(0.0);
        self.replaced.push(Replaced { id, region: chunk.clone(), slivers });
        Ok(())
    }

    pub fn is_replaced(&self, id: ChunkId) -> bool {
        self.replaced.binary_search_by_key(&id, |replaced| replaced.id).is_ok()
    }

    /// Puts back the chunks whose fragments all end in one piece, as where a blade stops inside a body.
    fn heal(&mut self) {
        let mut healed = Vec::new();
        for run in self.fragments.chunk_by_mut(|a, b| a.source == b.source) {
            let Ok(index) = self.replaced.binary_search_by_key(&run[0].source, |replaced| replaced.id) else {
                continue;
            };
            // A sliver may lie across the cut, against another piece.
            if self.replaced[index].slivers.is_empty() && run.iter().all(|fragment| fragment.piece == run[0].piece) {
                (run[0].region, run[0].is_new) = (self.replaced.remove(index).region, false);
                healed.push(run[0].source);
            }
        }
        self.fragments.retain(|fragment| !fragment.is_new || !healed.contains(&fragment.source));
    }
}

fn crossings(record: &Record, struck: &[(ChunkId, Arc<Region>)], path: &[Vec2]) -> Vec<[Vec2; 2]> {
    let regions: Vec<_> = struck.iter().map(|(id, chunk)| in_body(chunk, &record.shapes[id.shape as usize])).collect();
    match &regions[..] {
        [only] => only.entries_and_exits(path),
        _ => Region::union_all(regions.iter().map(Arc::as_ref)).entries_and_exits(path),
    }
}
