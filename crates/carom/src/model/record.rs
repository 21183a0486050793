//! What is kept of a body for its user, and for cutting it.

use std::sync::Arc;

use carom_geometry::{Chunks, Region};
use serde_json::Value;

use super::mass::{GivenMass, Weighing};
use super::solid::{Found, Solid};
use super::{Motion, Walker};
use crate::base::ledger::clone_in_place;
use crate::{Aabb, Geometry, Shape, ShapeId, Vec2};

/// What a step does not read of a body.
#[derive(Debug, Default)]
pub(crate) struct Record {
    pub name: Option<Box<str>>,
    /// Shared with its pieces and its checkpoints.
    pub data: Option<Arc<Value>>,
    pub user_data: u64,
    pub shapes: Vec<Shape>,
    pub shape_ids: Vec<ShapeId>,
    /// Those of its shapes, from when an edit needs them until it is cut. They only save time.
    pub solids: Option<Vec<Arc<Solid>>>,
    /// Likewise what followed from them, if it is dynamic.
    pub weighing: Option<Box<Weighing>>,
    pub polygons: Option<Box<Polygons>>,
    /// What it was before its first cut, once it has had one.
    pub ancestor: Option<Arc<Ancestor>>,
    pub parts: Vec<u32>,
    /// The centre of mass, from the origin.
    pub local_center: Vec2,
    /// In f64, since every crater changes it.
    pub area: f64,
    pub mass: f32,
    pub inertia: f32,
    pub given: GivenMass,
    /// Its velocity while it is disabled.
    pub kept_motion: Motion,
    pub lock_rotation: bool,
    /// Along x, and along y.
    pub lock_axes: [bool; 2],
    /// As it was asked for.
    pub sleep_speed: Option<f32>,
    pub gravity_scale: f32,
    /// Linear and angular, in 1/s.
    pub damping: [f32; 2],
    /// What has been applied for the next step.
    pub force: Vec2,
    pub torque: f32,
    pub load: Load,
    /// If it is a character.
    pub walker: Option<Box<Walker>>,
    /// Whether it is kinematic and has been sent to a place, where it stops after the next step.
    pub arrives: bool,
    /// The neighbours in the order of adding. Slot 0 closes the ring.
    pub previous: u32,
    pub next: u32,
}

clone_in_place!(Record {
    name,
    data,
    user_data,
    shapes,
    shape_ids,
    solids,
    weighing,
    polygons,
    ancestor,
    parts,
    local_center,
    area,
    mass,
    inertia,
    given,
    kept_motion,
    lock_rotation,
    lock_axes,
    sleep_speed,
    gravity_scale,
    damping,
    force,
    torque,
    load,
    walker,
    arrives,
    previous,
    next
});

impl Record {
    pub fn data(&self) -> &Value {
        self.data.as_deref().unwrap_or(&Value::Null)
    }

    pub fn set_data(&mut self, data: Value) {
        self.data = (!data.is_null()).then(|| Arc::new(data));
    }
}

/// What applied forces add to a body's velocity and spin in the step under way, or added in the last.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Load {
    pub whole: [f32; 3],
    /// The part that is spread over the step.
    pub steady: [f32; 3],
}

impl Load {
    /// The part that comes at the start of the step.
    pub fn sudden(&self) -> Motion {
        let [x, y, angular] = std::array::from_fn(|axis| self.whole[axis] - self.steady[axis]);
        Motion::new(Vec2::new(x, y), angular)
    }
}

/// For each shape, the checked outline if it is a polygon of more than one part, so that a cut need not repair it again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Polygons(pub Vec<Option<Chunks>>);

/// What all pieces know of the body that they came from.
#[derive(Clone, Debug)]
pub(crate) struct Ancestor {
    pub name: Option<Box<str>>,
    /// The box around its shapes in its own frame, over which a texture is laid.
    pub bounds: Aabb,
}

/// Names a chunk within a body. A shape that has no chunks counts as its own chunk 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ChunkId {
    pub shape: u32,
    pub chunk: u32,
}

impl Record {
    /// Takes the outline that was found when a shape was checked, in place of any that it had.
    pub fn keep_outline(&mut self, index: usize, solid: &mut Solid) {
        if let Some(outline) = self.polygons.as_mut().and_then(|polygons| polygons.0.get_mut(index)) {
            *outline = None;
        }
        match (std::mem::take(&mut solid.found), self.shapes[index].as_sprite_mut()) {
            (Found::Polygon(chunks), _) => {
                let outlines = &mut self.polygons.get_or_insert_default().0;
                outlines.resize(self.shapes.len(), None);
                outlines[index] = Some(chunks);
            }
            (Found::Sprite(trace), Some(sprite)) => sprite.trace = Some(trace),
            _ => {}
        }
    }

    /// Drops the outline and the solid of a shape that has been removed.
    pub fn forget_outline(&mut self, index: usize) {
        self.polygons.iter_mut().filter(|all| index < all.0.len()).for_each(|all| _ = all.0.remove(index));
        self.solids.iter_mut().for_each(|solids| _ = solids.remove(index));
    }

    /// If solids are kept, puts these in place of those from `first` onward, or after the last.
    pub fn replace_solids(&mut self, first: usize, new: &[Arc<Solid>]) {
        if let Some(solids) = &mut self.solids {
            solids.splice(first..solids.len().min(first + new.len()), new.iter().cloned());
        }
    }

    pub fn kept_solids(&self) -> impl Iterator<Item = &Solid> + Clone {
        self.solids.as_deref().unwrap_or_default().iter().map(Arc::as_ref)
    }

    pub fn chunks(&self, shape: u32) -> Option<&Chunks> {
        self.shapes[shape as usize].chunks().or_else(|| self.polygons.as_ref()?.0.get(shape as usize)?.as_ref())
    }

    /// A chunk, in its shape's frame.
    pub fn chunk(&self, ChunkId { shape, chunk }: ChunkId) -> Arc<Region> {
        match self.chunks(shape) {
            Some(chunks) => chunks[chunk as usize].clone(),
            None => Arc::new(self.shapes[shape as usize].geometry.outline()),
        }
    }

    /// Every chunk, in order.
    pub fn chunk_ids(&self) -> impl Iterator<Item = ChunkId> {
        (0..self.shapes.len() as u32).flat_map(|shape| self.chunks_of(shape))
    }

    pub fn chunks_of(&self, shape: u32) -> impl Iterator<Item = ChunkId> + use<> {
        (0..self.chunks(shape).map_or(1, Chunks::len) as u32).map(move |chunk| ChunkId { shape, chunk })
    }

    /// Turns the polygons that have outlines on the side into regions, so that shapes may come and go.
    pub fn absorb_polygons(&mut self) {
        for (shape, chunks) in
            self.shapes.iter_mut().zip(self.polygons.take().into_iter().flat_map(|polygons| polygons.0))
        {
            if let Some(chunks) = chunks {
                shape.geometry = Geometry::Region(chunks);
            }
        }
    }
}
