//! Making the convex parts of a body from its shapes.

use carom_geometry::Convex;
use carom_geometry::real::Real;

use crate::model::parts::{Home, Part};
use crate::model::solid::Solid;
use crate::model::{ChunkId, MassData, Record};
use crate::{BodyType, Pose, World};

/// 1/s: a tiny body sleeps only below this many of its radii a second, since it can be seen to move at lower speeds.
const SLEEP_RADII: f32 = 2.0;

/// A convex that is to be a part.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    /// The chunk that it covers.
    pub chunk: ChunkId,
    /// Which convex of its shape's [`Solid`] it is.
    pub source: u32,
    /// About the body's centre of mass.
    pub convex: Convex,
}

impl Piece {
    /// Those of the shape at `index` in a record.
    pub fn all_of(record: &Record, index: usize, solid: &Solid) -> impl Iterator<Item = Self> {
        let pose = centered_pose(record, index);
        (0..solid.convexes.len() as u32).map(move |source| Self::new(index, solid, source, pose))
    }

    /// One of them.
    pub fn of(record: &Record, index: usize, solid: &Solid, source: u32) -> Self {
        Self::new(index, solid, source, centered_pose(record, index))
    }

    fn new(index: usize, solid: &Solid, source: u32, pose: Pose) -> Self {
        let (chunk, convex) = &solid.convexes[source as usize];
        Self { chunk: ChunkId { shape: index as u32, chunk: *chunk }, source, convex: convex.placed(pose).tidied() }
    }
}

/// The pose of a shape about its body's centre of mass.
fn centered_pose(record: &Record, index: usize) -> Pose {
    let shape = &record.shapes[index];
    Pose { at: shape.at - record.local_center, ..shape.pose() }
}

impl World {
    /// Adds to a body's parts. They are not yet in the broad phase.
    pub(super) fn add_parts(&mut self, slot: u32, pieces: Vec<Piece>) {
        let parts = &mut self.bodies.records[slot as usize].parts;
        let (first, count) = (parts.len(), parts.len() + pieces.len());
        if first == 0 {
            parts.reserve_exact(count);
        }
        pieces.into_iter().for_each(|piece| _ = self.add_part(slot, piece, count));
        let parts = std::mem::take(&mut self.bodies.records[slot as usize].parts);
        self.widen(slot, &parts[first..]);
        self.bodies.status[slot as usize].has_one_part = count == 1;
        self.bodies.records[slot as usize].parts = parts;
    }

    /// Adds one of the `count` parts that a body is to have, and returns its number.
    pub(crate) fn add_part(&mut self, slot: u32, piece: Piece, count: usize) -> u32 {
        let place = self.bodies.records[slot as usize].parts.len() as u32;
        let part = self.insert_part(slot, piece, place, count);
        self.bodies.records[slot as usize].parts.push(part);
        part
    }

    /// Makes a part again under the same number, which it returns, for a body that is to have `count` parts.
    pub(crate) fn replace_part(&mut self, part: u32, piece: Piece, count: usize) -> u32 {
        let (slot, place) = (self.parts[part].body, self.parts.homes[part as usize].place);
        // The number that was given up last is the first to be used again.
        self.parts.remove(part);
        self.insert_part(slot, piece, place, count)
    }

    /// Makes a part again with the convex that it has, and all else as its shape and its body now have it.
    pub(crate) fn restate_part(&mut self, part: u32) {
        let (Part { body, convex, .. }, source) = (self.parts[part].clone(), self.parts.homes[part as usize].source);
        let piece = Piece { chunk: self.chunk_of(part), source, convex };
        self.replace_part(part, piece, self.bodies.records[body as usize].parts.len());
    }

    fn insert_part(&mut self, slot: u32, Piece { chunk, source, convex }: Piece, place: u32, count: usize) -> u32 {
        let (record, index) = (&self.bodies.records[slot as usize], chunk.shape as usize);
        let (shape, max_penetration) = (&record.shapes[index], self.bodies.max_penetration(slot));
        let has_seams = match self.bodies.body_type(slot) {
            BodyType::Dynamic => count > 1,
            // Later chunks may join those of a kinematic body without its parts being made again.
            BodyType::Kinematic => count > 1 || shape.chunks().is_some(),
            BodyType::Fixed => true,
        };
        let part = Part::new(convex, slot, (chunk.shape, record.shape_ids[index], shape), max_penetration, has_seams);
        self.parts.insert(part, shape.filter, Home { chunk: chunk.chunk, source, place }, &self.tuning)
    }

    pub(crate) fn remove_part(&mut self, slot: u32, part: u32) {
        let (parts, place) = (&mut self.bodies.records[slot as usize].parts, self.parts.homes[part as usize].place);
        parts.swap_remove(place as usize);
        if let Some(&moved) = parts.get(place as usize) {
            self.parts.homes[moved as usize].place = place;
        }
        self.broad.remove(part);
        self.parts.remove(part);
    }

    pub(super) fn remove_parts(&mut self, slot: u32) {
        for part in self.bodies.records[slot as usize].parts.drain(..) {
            self.broad.remove(part);
            self.parts.remove(part);
        }
    }

    /// Brings a body's size up to date after some parts have changed. Unless it is dynamic, that is only a bound, which
    /// follows from the `changed` ones alone.
    pub(crate) fn measure(&mut self, slot: u32, changed: &[u32]) {
        let parts = std::mem::take(&mut self.bodies.records[slot as usize].parts);
        let is_exact = self.bodies.is_dynamic(slot) || changed.len() == parts.len();
        if is_exact {
            self.bodies.mass[slot] = MassData { core_radius: 0.0, radius: 0.0, ..self.bodies.mass[slot] };
        }
        self.widen(slot, if is_exact { &parts } else { changed });
        self.bodies.status[slot as usize].has_one_part = parts.len() == 1;
        self.bodies.records[slot as usize].parts = parts;
    }

    /// Makes a body's radii take in these parts, and sets the speed below which it sleeps.
    fn widen(&mut self, slot: u32, parts: &[u32]) {
        let MassData { mut core_radius, mut radius, .. } = self.bodies.mass[slot];
        for part in parts.iter().map(|&part| &self.parts[part]) {
            (core_radius, radius) = (part.swing.at_least(core_radius), (part.swing + part.radius).at_least(radius));
        }
        let visible = if radius > 0.0 { SLEEP_RADII * radius } else { f32::INFINITY };
        let wanted = self.bodies.records[slot as usize].sleep_speed;
        self.bodies.rest[slot].sleep_speed = match self.bodies.is_dynamic(slot) {
            true => wanted.unwrap_or(self.tuning.sleep_speed.at_most(visible)),
            // Sleep would take a kinematic body's velocity away.
            false => f32::MIN_POSITIVE,
        };
        // A body with no extent still counts as moving while it spins.
        let radius = radius.at_least(self.tuning.min_penetration);
        self.bodies.mass[slot] = MassData { core_radius, radius, ..self.bodies.mass[slot] };
    }
}
