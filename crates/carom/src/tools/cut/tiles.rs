//! What a cut does to a tile map. A carve or a wide blade takes the whole tiles whose cells' centres it covers.

use carom_geometry::Region;

use super::Rules;
use super::plan::{Fragment, Plan, Tool};
use crate::base::sort;
use crate::model::ChunkId;
use crate::scene::tiles::Run;
use crate::{Aabb, Sprite, World};

impl Sprite {
    /// The area that a tile map loses to a stamp. Both are in the shape's frame.
    pub(super) fn tiles_under(&self, stamp: &Region) -> Region {
        let Some(layout) = self.layout() else { return Region::default() };
        let footprint = layout.footprint(&self.runs_in(stamp, &Region::default()));
        if layout.tiles.legend.reach() == 0 {
            footprint
        } else {
            footprint.subtract(&self.tiles_within(&footprint, stamp))
        }
    }

    /// The cells whose tiles are in some fragments, if it has a legend. Such a tile may not cover its cell's centre.
    pub(super) fn tiles_of(&self, fragments: &[Fragment]) -> Option<Vec<Run>> {
        let layout = self.layout().filter(|_| self.has_legend())?;
        let of_fragment = |Fragment { region, .. }: &Fragment| {
            let near = self.runs_in(&layout.around(region.bounds()), &Region::default());
            let cells = near.into_iter().flat_map(|(columns, y)| columns.map(move |x| (x, y)));
            let own = cells.filter(|&(x, y)| layout.point_in(x, y).is_some_and(|point| region.contains(point)));
            own.map(|(x, y)| (x..x + 1, y)).collect::<Vec<_>>()
        };
        Some(fragments.iter().flat_map(of_fragment).collect())
    }
}

impl World {
    /// The chunks that a tool strikes, and those that hold other parts of the tiles which it may take.
    pub(super) fn with_tiles_near(
        &self,
        slot: u32,
        mut struck: Vec<ChunkId>,
        tool: &Tool,
        rules: Rules,
    ) -> Vec<ChunkId> {
        let shapes = &self.bodies.records[slot as usize].shapes;
        let layout = |id: &ChunkId| shapes[id.shape as usize].as_sprite()?.layout();
        let bounds = match tool {
            _ if struck.iter().all(|id| layout(id).is_none()) => return struck,
            Tool::Stamp(stamp) => stamp.bounds(),
            Tool::Blade { path, width, .. } if *width > 0.0 => Aabb::around(path.iter().copied()).grown(*width),
            _ => return struck,
        };
        let margins = shapes.iter().filter_map(|shape| Some(shape.as_sprite()?.layout()?.margin().length()));
        let near = self.chunks_near(slot, bounds.grown(margins.fold(0.0, f32::max)));
        struck.extend(near.into_iter().filter(|id| layout(id).is_some() && rules.cuts(&shapes[id.shape as usize])));
        sort::ascending(&mut struck);
        struck.dedup();
        struck
    }

    /// Takes the sensors of the tiles that a cut removes. No cut acts on a sensor itself.
    pub(super) fn clear_sensor_tiles(&mut self, plan: &Plan) {
        let Ok(body) = self.body(self.bodies.id(plan.slot)) else { return };
        let (sensors, solids): (Vec<_>, Vec<_>) =
            body.tile_maps().partition(|map| body.shapes()[map.0 as usize].sensor);
        let sensors: Vec<_> = sensors.into_iter().map(|(index, _)| index).collect();
        let stamps = plan.erased.iter().filter(|_| !sensors.is_empty());
        let maps = stamps.filter_map(|(index, stamp)| Some((solids.iter().find(|map| map.0 == *index)?.1, stamp)));
        let cells: Vec<_> = maps.flat_map(|(map, stamp)| map.runs_in(stamp, &Region::default())).collect();
        sensors.into_iter().for_each(|index| _ = self.retile(plan.slot, index, &cells, None));
    }
}
