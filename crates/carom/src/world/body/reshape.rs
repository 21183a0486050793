//! Replacing some chunks of a body's shapes with others.
//!
//! The parts of a fixed or kinematic body are stored about its origin, so only those of the chunks in question change.
//! They are found through the broad phase, and nothing here costs more for a larger terrain. A dynamic body's centre of
//! mass moves, and all its parts are made again.

use std::sync::Arc;

use carom_geometry::{Chunks, Convex, Region};

use super::Piece;
use crate::base::sort;
use crate::collision::broad::Among;
use crate::model::{ChunkId, ShapePlace, Support};
use crate::{Aabb, BodyType, Geometry, Pose, Shape, Sprite, World};

impl Shape {
    /// Its chunks, to change. A shape that has none is replaced by a region whose one chunk is empty.
    fn chunks_mut(&mut self) -> &mut Chunks {
        if self.chunks().is_none() {
            self.geometry = Geometry::Region(std::iter::once(Region::default()).collect());
        }
        match &mut self.geometry {
            Geometry::Region(chunks) => chunks,
            Geometry::Sprite(sprite) => &mut sprite.trace.as_mut().expect("it has chunks").chunks,
            _ => unreachable!("it has chunks"),
        }
    }

    /// Whether nothing is left of it. A tile map may be filled again.
    fn is_spent(&self) -> bool {
        self.chunks().is_some_and(Chunks::is_empty) && !self.as_sprite().is_some_and(Sprite::is_tile_map)
    }
}

/// The box around a box that has been moved by `pose`.
fn placed_box(bounds: Aabb, pose: Pose) -> Aabb {
    Aabb::around(bounds.corners().map(|corner| pose * corner))
}

impl World {
    pub(crate) fn chunk_of(&self, part: u32) -> ChunkId {
        ChunkId { shape: self.parts[part].shape, chunk: self.parts.homes[part as usize].chunk }
    }

    /// Visits the parts that may reach into a box of the world, each with a box that surely holds it, in any order.
    pub(crate) fn parts_in(&self, bounds: Aabb, mut visit: impl FnMut(u32, Aabb)) {
        let room = self.tuning.slop + 4.0 * f32::EPSILON * bounds.min.abs().max(bounds.max.abs()).max_element();
        self.broad.query(self.cpu, bounds.grown(room), Among::All, |index| {
            let part = &self.parts[index];
            let tight = part.convex.bounds(self.bodies.center_pose(part.body));
            if tight.overlaps(bounds.grown(room)) {
                visit(index, tight.grown(room));
            }
        });
    }

    /// The chunks of a body that may reach into a box in its own frame, in order.
    pub(crate) fn chunks_near(&self, slot: u32, bounds: Aabb) -> Vec<ChunkId> {
        let mut found = Vec::new();
        self.parts_in(placed_box(bounds, self.bodies.origin_pose(slot)), |part, _| {
            found.extend((self.parts[part].body == slot).then(|| self.chunk_of(part)));
        });
        sort::ascending(&mut found);
        found.dedup();
        found
    }

    /// Removes chunks from a body and adds others, each with the index of its shape, and wakes what is near. Shapes of
    /// which nothing is left are removed. Every point of the body keeps its velocity, but joints are not told.
    pub(crate) fn reshape(&mut self, slot: u32, mut removed: Vec<ChunkId>, added: Vec<(u32, Arc<Region>)>) {
        self.bodies.records[slot as usize].absorb_polygons();
        self.bodies.records[slot as usize].solids = None;
        // From the last, so that a chunk or a shape which fills a gap is never one that has yet to go.
        sort::by(&mut removed, |a, b| b.cmp(a));
        if self.bodies.is_dynamic(slot) {
            self.rebuild(slot, &removed, added);
        } else {
            self.patch(slot, &removed, added);
        }
    }

    fn rebuild(&mut self, slot: u32, removed: &[ChunkId], added: Vec<(u32, Arc<Region>)>) {
        let (center, origin) = (self.bodies.center_pose(slot).at, self.bodies.origin_pose(slot));
        let motion = self.bodies.velocity[slot];
        self.stores().wake(slot);
        self.wake_within(Aabb::around([center]).grown(self.bodies.radius(slot)), false);
        self.remove_contacts_of(slot);
        self.remove_parts(slot);

        let shapes = &mut self.bodies.records[slot as usize].shapes;
        removed.iter().for_each(|id| _ = shapes[id.shape as usize].chunks_mut().swap_remove(id.chunk as usize));
        added.into_iter().for_each(|(shape, region)| shapes[shape as usize].chunks_mut().push(region));
        for place in (0..shapes.len()).rev().map(|index| ShapePlace { body: slot, index }) {
            if self.bodies.shape(place).is_spent() {
                self.bodies.remove_shape(place);
            }
        }

        self.embody_shapes(slot, origin);
        self.bodies.support[slot as usize] = Support::default();
        let motion = motion.at_lever(self.bodies.center_pose(slot).at - center);
        self.bodies.set_velocity(slot, motion.linear(), motion.angular, &self.tuning);
    }

    fn patch(&mut self, slot: u32, removed: &[ChunkId], added: Vec<(u32, Arc<Region>)>) {
        let mut parts: Vec<_> = removed.iter().flat_map(|&id| self.parts_of_chunk(slot, id)).collect();
        parts.sort_unstable();
        self.remove_contacts_on(slot, &parts);
        let mut disturbed = Aabb::EMPTY;
        for part in parts {
            disturbed = disturbed.union(self.parts[part].convex.bounds(self.bodies.center_pose(slot)));
            self.remove_part(slot, part);
        }
        removed.iter().for_each(|&id| self.remove_chunk(slot, id));
        for (shape, region) in added {
            disturbed = disturbed.union(self.add_chunk(slot, shape, region));
        }
        for run in removed.chunk_by(|a, b| a.shape == b.shape) {
            self.remove_shape_if_spent(slot, run[0].shape);
        }
        self.bodies.status[slot as usize].has_one_part = self.bodies.records[slot as usize].parts.len() == 1;
        self.wake_within(disturbed, false);
    }

    fn parts_of_chunk(&self, slot: u32, id: ChunkId) -> Vec<u32> {
        let record = &self.bodies.records[slot as usize];
        let (shape, chunk) = (&record.shapes[id.shape as usize], record.chunk(id));
        // A line has no outline by which to look for its parts.
        if chunk.is_empty() {
            return record.parts.iter().copied().filter(|&part| self.chunk_of(part) == id).collect();
        }
        let (bounds, mut parts) =
            (placed_box(chunk.bounds(), self.bodies.origin_pose(slot) * shape.pose()), Vec::new());
        self.broad.query(self.cpu, bounds.grown(self.tuning.slop), Among::All, |part| {
            parts.extend((self.parts.tags[part as usize].body == slot && self.chunk_of(part) == id).then_some(part));
        });
        parts
    }

    /// Removes a chunk whose parts are gone.
    fn remove_chunk(&mut self, slot: u32, id: ChunkId) {
        let record = &self.bodies.records[slot as usize];
        let (area, last) = (record.chunk(id).precise_area(), record.chunks(id.shape).map_or(1, Chunks::len) as u32 - 1);
        if last != id.chunk {
            for part in self.parts_of_chunk(slot, ChunkId { chunk: last, ..id }) {
                self.parts.homes[part as usize].chunk = id.chunk;
            }
        }
        let record = &mut self.bodies.records[slot as usize];
        record.shapes[id.shape as usize].chunks_mut().swap_remove(id.chunk as usize);
        record.area = (record.area - area).max(0.0);
    }

    /// Returns the box around what was added, in the world.
    fn add_chunk(&mut self, slot: u32, shape: u32, region: Arc<Region>) -> Aabb {
        let pose = self.bodies.center_pose(slot);
        let record = &mut self.bodies.records[slot as usize];
        let (shape_pose, first_part) = (record.shapes[shape as usize].pose(), record.parts.len());
        let bounds = placed_box(region.bounds(), pose * shape_pose);
        record.area += region.precise_area();
        let chunks = record.shapes[shape as usize].chunks_mut();
        let (first_chunk, mut parts) = (chunks.len(), Vec::new());
        chunks.push(region);
        for (region, chunk) in chunks.iter().zip(0..chunks.len() as u32).skip(first_chunk) {
            let chunk = ChunkId { shape, chunk };
            let place = |convex: &Convex| Piece { chunk, source: 0, convex: convex.placed(shape_pose).tidied() };
            parts.extend(region.convex_parts().iter().map(place));
        }
        self.add_parts(slot, parts);
        for &part in &self.bodies.records[slot as usize].parts[first_part..] {
            self.broad.place_part(&self.bodies, &self.parts, part);
        }
        bounds
    }

    fn remove_shape_if_spent(&mut self, slot: u32, shape: u32) {
        let record = &self.bodies.records[slot as usize];
        if !record.shapes[shape as usize].is_spent() {
            return;
        }
        let last = record.chunks_of(record.shapes.len() as u32 - 1);
        for part in last.flat_map(|id| self.parts_of_chunk(slot, id)).collect::<Vec<_>>() {
            self.parts.set_shape(part, shape);
        }
        self.bodies.swap_remove_shape(ShapePlace { body: slot, index: shape as usize });
    }

    /// Wakes the sleepers that reach into a box, which have no contacts to be woken by if they were added asleep.
    /// Kinematic ones matter only to a sensor: one of their own, or one that the box `senses` with.
    pub(crate) fn wake_within(&mut self, bounds: Aabb, senses: bool) {
        let (bounds, mut sleepers) = (bounds.grown(self.tuning.slop), Vec::new());
        self.broad.query(self.cpu, bounds, Among::Still, |part| {
            let tag = &self.parts.tags[part as usize];
            let is_sensed = || (senses || tag.sensor) && self.bodies.body_type(tag.body) == BodyType::Kinematic;
            if (tag.dynamic || is_sensed()) && self.broad.bounds[part as usize].aabb().overlaps(bounds) {
                sleepers.push(tag.body);
            }
        });
        sleepers.sort_unstable();
        sleepers.into_iter().for_each(|body| self.stores().wake(body));
    }
}
