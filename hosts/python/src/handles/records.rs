//! Events and the results of calls: the engine's own structs, read through properties.

use carom::geometry::{PixelRect, RayHit};
use carom::{BodyId, JointId, ShapeId, Touch, Vec2};
use pyo3::prelude::*;

use super::{Export, OnShape};
use crate::world::World;

/// Declares a class for each struct. A property is its field of that name or, with `()`, its method.
macro_rules! records {
    ($($(#[$doc:meta])* $name:ident($rust:ty) {
        $($(#[$field_doc:meta])* $field:ident $(($($none:tt)*))?: $type:ty,)*
    })*) => {$(
        $(#[$doc])*
        #[pyclass(frozen, module = "carom")]
        pub struct $name(Py<World>, $rust);

        impl Export for $rust {
            type Python = $name;

            fn export(&self, world: &Bound<World>) -> $name {
                $name(world.clone().unbind(), self.clone())
            }
        }

        #[pymethods]
        impl $name {
            $(
                $(#[$field_doc])*
                #[getter]
                fn $field(&self, py: Python) -> <$type as Export>::Python {
                    self.1.$field$(($($none)*))?.export(self.0.bind(py))
                }
            )*

            fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
                represent(slf.as_any(), &[$(stringify!($field)),*])
            }
        }
    )*};
}

fn represent(record: &Bound<PyAny>, names: &[&str]) -> PyResult<String> {
    let fields = names.iter().map(|&name| Ok(format!("{name}={:?}", record.getattr(name)?)));
    Ok(format!("{}({})", record.get_type().name()?, fields.collect::<PyResult<Vec<_>>>()?.join(", ")))
}

/// The engine's `Touching`, with handles for its shapes.
#[derive(Clone)]
pub struct Touching {
    shape: ShapeId,
    other: BodyId,
    other_shape: ShapeId,
    press: Option<carom::Press>,
}

impl Touching {
    /// From the contacts that `body` or one of its shapes has just listed.
    pub fn all(world: &carom::World, body: BodyId, contacts: impl Iterator<Item = carom::Touching>) -> Vec<Self> {
        let handle = |body, index| OnShape::new(world, body, index, ()).shape;
        let resolved = contacts.map(|carom::Touching { other, shape, other_shape, press, .. }| Self {
            shape: handle(body, shape),
            other,
            other_shape: handle(other, other_shape),
            press,
        });
        resolved.collect()
    }
}

records! {
    /// What happened in one step. Read begins, then hits, then ends, and each pair's events are in order.
    Events(carom::Events) {
        /// The pairs of bodies that began to touch, or to overlap where one is a sensor.
        begins(): Vec<Touch>,
        /// The contacts that closed faster than the world's `hit_speed`.
        hits(): Vec<carom::Hit>,
        /// The pairs of bodies that ceased to touch. Every begin gets one end, so either may have been removed.
        ends(): Vec<Touch>,
        /// As `begins`, for each pair of shapes.
        shape_begins(): Vec<carom::ShapeTouch>,
        /// As `ends`, for each pair of shapes.
        shape_ends(): Vec<carom::ShapeTouch>,
        /// The bodies that fell asleep.
        slept(): Vec<BodyId>,
        /// The bodies that woke.
        woke(): Vec<BodyId>,
        /// The cuts since the step before.
        cuts(): Vec<carom::Cut>,
        /// The bodies that a kinematic one is pressing into something immovable.
        crushes(): Vec<carom::Crush>,
        /// The joints that broke.
        joint_breaks(): Vec<carom::JointBreak>,
    }

    /// Two shapes that began or ceased to touch.
    ShapeTouch(carom::ShapeTouch) {
        /// One body.
        a: BodyId,
        /// The other.
        b: BodyId,
        /// The shape of `a`.
        shape_a: ShapeId,
        /// The shape of `b`.
        shape_b: ShapeId,
    }

    /// A contact that closed hard.
    Hit(carom::Hit) {
        /// One body.
        a: BodyId,
        /// The other.
        b: BodyId,
        /// The shape of `a`.
        shape_a: ShapeId,
        /// The shape of `b`.
        shape_b: ShapeId,
        /// Where they met.
        point: Vec2,
        /// A unit vector from `a` toward `b`.
        normal: Vec2,
        /// How fast they were closing.
        speed: f32,
        /// The momentum that passed: a good measure for the volume of a sound.
        impulse: f32,
    }

    /// A joint that broke, and is gone.
    JointBreak(carom::JointBreak) {
        /// The joint, to compare with those that you hold.
        joint: JointId,
        /// Its first body.
        a: BodyId,
        /// Its second body.
        b: BodyId,
        /// Where it held `b`.
        point: Vec2,
        /// The force that it put on `b` in its last step.
        force: Vec2,
        /// The torque that it put on `b` in its last step.
        torque: f32,
    }

    /// A kinematic body that passed into a dynamic one, which had no room left to give way.
    Crush(carom::Crush) {
        /// The dynamic body.
        body: BodyId,
        /// The kinematic body.
        by: BodyId,
    }

    /// What a cut did to one body.
    Cut(carom::Cut) {
        /// The body that was cut. It has been removed if nothing is left.
        body: BodyId,
        /// What is left. The first is the largest, and is `body` itself.
        pieces: Vec<BodyId>,
        /// For a slice, its points of entry and exit.
        crossings: Vec<[Vec2; 2]>,
        /// The area that a wide blade or a carve took away. For a fill it is negative.
        removed_area: f32,
        /// The mass of the slivers that were dropped.
        dropped_mass: f32,
        /// The joints that went because their anchors were cut away.
        broken_joints: Vec<JointId>,
        /// Where the body's sprites lost pixels.
        pixels: Vec<carom::PixelChange>,
    }

    /// Where a cut changed a sprite.
    PixelChange(carom::PixelChange) {
        /// The index that the sprite had among the body's shapes.
        shape: usize,
        /// The x, y, width and height of the change, in the whole image.
        rect: PixelRect,
    }

    /// Where a ray or a moving shape meets a shape of the world.
    CastHit(OnShape<carom::CastHit>) {
        /// The body that was hit.
        body: BodyId,
        /// The shape that was hit.
        shape: ShapeId,
        /// How far the cast went, in lengths of its direction or shift.
        t: f32,
        /// Where it hit.
        point: Vec2,
        /// The unit vector out of the surface, or zero if the cast started in the shape.
        normal: Vec2,
    }

    /// The point of a world's shapes that is closest to another.
    Closest(OnShape<carom::Closest>) {
        /// The body that it is on.
        body: BodyId,
        /// The shape that it is on.
        shape: ShapeId,
        /// The point. Within a shape, it is the one that was asked about.
        point: Vec2,
        /// How far apart the two are.
        distance: f32,
    }

    /// Where a body touches another, or overlaps a sensor.
    Contact(Touching) {
        /// The body's own shape.
        shape: ShapeId,
        /// The other body.
        other: BodyId,
        /// The other body's shape.
        other_shape: ShapeId,
        /// How they press on each other, unless one is a sensor.
        press: Option<carom::Press>,
    }

    /// How two solid shapes press on each other.
    Press(carom::Press) {
        /// Where they are nearest.
        point: Vec2,
        /// A unit vector along which the other body pushes this one: up, for the ground.
        normal: Vec2,
        /// How hard, at the end of the last step.
        force: f32,
    }

    /// Something that a character stands on or has run into.
    Surface(OnShape<carom::Surface>) {
        /// Its body.
        body: BodyId,
        /// Its shape.
        shape: ShapeId,
        /// Where the character touches it.
        point: Vec2,
        /// The unit vector out of it there.
        normal: Vec2,
    }

    /// A pixel of a sprite, or a cell of a tile map.
    Pixel(OnShape<carom::Pixel>) {
        /// The sprite or tile map.
        shape: ShapeId,
        /// The column in the whole image.
        x: u32,
        /// The row, from the top.
        y: u32,
        /// Whether it is solid.
        solid: bool,
    }

    /// Where a ray first meets a solid pixel.
    PixelHit(RayHit) {
        /// How far the ray went, in lengths of its direction.
        t: f32,
        /// Where it hit.
        point: Vec2,
        /// The unit vector out of the pixel, or zero if the ray started in one.
        normal: Vec2,
    }

    /// How much a world holds.
    Counts(carom::Counts) {
        /// Bodies of every type.
        bodies: usize,
        /// Dynamic and kinematic bodies that are not asleep.
        awake_bodies: usize,
        /// The convex parts of all shapes.
        parts: usize,
        /// Joints.
        joints: usize,
        /// Pairs of parts that touch or nearly touch.
        contacts: usize,
    }
}
