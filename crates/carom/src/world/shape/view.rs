//! Reading a shape.

use carom_geometry::Convex;

use crate::model::ShapePlace;
use crate::{Aabb, BodyRef, Pose, Result, Shape, ShapeId, Touching, World};

/// A shape of a world, to read. It derefs to its [`Shape`], for the fields.
#[derive(Clone, Copy)]
#[doc(alias = "Collider", alias = "Fixture")]
pub struct ShapeRef<'w> {
    pub(super) world: &'w World,
    pub(super) place: ShapePlace,
}

impl World {
    /// The shape with this handle.
    ///
    /// # Errors
    /// If the handle is stale.
    #[doc(alias = "collider", alias = "fixture")]
    pub fn shape(&self, id: ShapeId) -> Result<ShapeRef<'_>> {
        Ok(ShapeRef { world: self, place: self.bodies.shapes.place(id)? })
    }

    /// One more than the greatest [`ShapeId::index`] so far: the length of an array that they index.
    pub fn shape_index_limit(&self) -> usize {
        self.bodies.shapes.handles.limit()
    }
}

impl<'w> ShapeRef<'w> {
    /// Its handle.
    pub fn id(self) -> ShapeId {
        self.body().shape_ids()[self.place.index]
    }

    /// The body that it is part of.
    pub fn body(self) -> BodyRef<'w> {
        BodyRef { world: self.world, slot: self.place.body }
    }

    /// Its index among its body's [shapes](BodyRef::shapes), which changes when another is removed.
    pub fn index(self) -> usize {
        self.place.index
    }

    /// Its fields, for as long as the world is borrowed.
    pub fn get(self) -> &'w Shape {
        self.world.bodies.shape(self.place)
    }

    /// Where its origin is in the world, and how it is turned there.
    pub fn world_pose(self) -> Pose {
        self.body().pose() * self.pose()
    }

    /// The convex parts through which it collides, in world coordinates.
    pub fn parts(self) -> impl Iterator<Item = Convex> + 'w {
        let pose = self.world.bodies.center_pose(self.place.body);
        let parts = self.world.parts_of_shapes(self.place.body, self.place.index..self.place.index + 1);
        parts.into_iter().map(move |part| self.world.parts[part].convex.placed(pose))
    }

    /// The tightest box around it in the world, or its origin if it is an empty tile map.
    #[doc(alias = "aabb")]
    pub fn bounds(self) -> Aabb {
        let boxes = self.parts().map(|convex| convex.bounds(Pose::IDENTITY));
        boxes.reduce(Aabb::union).unwrap_or_else(|| Aabb::around([self.world_pose().at]))
    }

    /// The area that it fills.
    pub fn area(self) -> f32 {
        let parts = self.world.parts_of_shapes(self.place.body, self.place.index..self.place.index + 1);
        self.world.area_of(&parts) as f32
    }

    /// What it touches now, or overlaps where one is a sensor: those of its body's [contacts](BodyRef::contacts).
    #[doc(alias = "overlaps")]
    pub fn contacts(self) -> impl Iterator<Item = Touching> + 'w {
        self.body().contacts().filter(move |touching| touching.shape == self.place.index)
    }
}

impl std::ops::Deref for ShapeRef<'_> {
    type Target = Shape;

    fn deref(&self) -> &Shape {
        self.get()
    }
}

impl std::fmt::Debug for ShapeRef<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut shape = formatter.debug_struct("ShapeRef");
        shape.field("id", &self.id()).field("body", &self.body().id()).field("shape", self.get()).finish()
    }
}
