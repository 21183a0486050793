//! What is kept of a body for its user, and for cutting it.

use std::sync::Arc;

use carom_geometry::Chunks;
use serde_json::Value;

use crate::rollback::clone_in_place;
use crate::{Aabb, Shape, Vec2};

/// What a step does not read of a body.
#[derive(Debug, Default)]
pub(crate) struct Record {
    pub name: Option<Box<str>>,
    /// Shared with its pieces and its checkpoints.
    pub data: Option<Arc<Value>>,
    pub shapes: Box<[Shape]>,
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
    pub lock_rotation: bool,
    /// As it was asked for.
    pub sleep_speed: Option<f32>,
    pub gravity_scale: f32,
    /// Linear and angular, in 1/s.
    pub damping: [f32; 2],
    /// What has been applied for the next step.
    pub force: Vec2,
    pub torque: f32,
    /// Whether it is kinematic and has been sent to a place, where it stops after the next step.
    pub arrives: bool,
    /// The neighbours in the order of adding. Slot 0 closes the ring.
    pub previous: u32,
    pub next: u32,
}

clone_in_place!(Record {
    name,
    data,
    shapes,
    polygons,
    ancestor,
    parts,
    local_center,
    area,
    mass,
    inertia,
    lock_rotation,
    sleep_speed,
    gravity_scale,
    damping,
    force,
    torque,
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

/// For each shape, the checked outline if it is a polygon of more than one part, so that a cut need not repair it again.
#[derive(Clone, Debug)]
pub(crate) struct Polygons(pub Vec<Option<Chunks>>);

/// What all pieces know of the body that they came from.
#[derive(Clone, Debug)]
pub(crate) struct Ancestor {
    pub name: Option<Box<str>>,
    /// The box around its shapes in its own frame, over which a texture is laid.
    pub bounds: Aabb,
}
