//! Reading a body.

use carom_geometry::Convex;
use serde_json::Value;

use crate::model::Record;
use crate::{Aabb, BodyId, BodyType, Pose, Result, Shape, Touching, Vec2, World};

/// A body of a world, to read. Lengths are in the world's unit.
#[derive(Clone, Copy)]
pub struct BodyRef<'w> {
    pub(super) world: &'w World,
    pub(super) slot: u32,
}

impl World {
    /// The body with this handle.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn body(&self, id: BodyId) -> Result<BodyRef<'_>> {
        Ok(BodyRef { world: self, slot: self.bodies.slot(id)? })
    }

    /// Every body, in the order they were added.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.bodies.slots().map(|slot| BodyRef { world: self, slot })
    }

    /// The handle of the body with this name.
    pub fn find(&self, name: &str) -> Option<BodyId> {
        self.bodies.find(name).map(|slot| self.bodies.id(slot))
    }
}

impl<'w> BodyRef<'w> {
    pub(crate) fn record(self) -> &'w Record {
        &self.world.bodies.records[self.slot as usize]
    }

    /// Its handle.
    pub fn id(self) -> BodyId {
        self.world.bodies.id(self.slot)
    }

    /// Its name, if it was given one.
    pub fn name(self) -> Option<&'w str> {
        self.record().name.as_deref()
    }

    /// If it has been cut or is a piece: the name of its first ancestor, if that had one.
    pub fn origin(self) -> Option<&'w str> {
        self.record().ancestor.as_ref()?.name.as_deref()
    }

    /// What was attached to it.
    pub fn data(self) -> &'w Value {
        self.record().data()
    }

    /// What moves it.
    pub fn body_type(self) -> BodyType {
        self.world.bodies.body_type(self.slot)
    }

    /// Where its origin is and how it is turned.
    pub fn pose(self) -> Pose {
        self.world.bodies.origin_pose(self.slot)
    }

    /// Where its origin is.
    pub fn at(self) -> Vec2 {
        self.pose().at
    }

    /// Its angle in radians, from -π to π.
    pub fn angle(self) -> f32 {
        self.world.bodies.center_pose(self.slot).rot.angle()
    }

    /// Where its centre of mass is. For a fixed or kinematic body, that is its origin.
    pub fn center(self) -> Vec2 {
        self.world.bodies.center_pose(self.slot).at
    }

    /// The velocity of its centre of mass.
    pub fn velocity(self) -> Vec2 {
        self.world.bodies.velocity[self.slot].linear()
    }

    /// Its spin, in radians a second.
    pub fn spin(self) -> f32 {
        self.world.bodies.velocity[self.slot].angular
    }

    /// The velocity of the point of it that is at `point` in the world.
    pub fn velocity_at(self, point: impl Into<Vec2>) -> Vec2 {
        self.velocity() + self.spin() * (point.into() - self.center()).perp()
    }

    /// Its mass in kg, or zero unless it is dynamic.
    pub fn mass(self) -> f32 {
        self.record().mass
    }

    /// Its moment of inertia about its centre of mass, or zero unless it is dynamic.
    pub fn inertia(self) -> f32 {
        self.record().inertia
    }

    /// The sum of the areas of its shapes.
    pub fn area(self) -> f32 {
        self.record().area as f32
    }

    /// Whether it is asleep. A fixed body never is.
    pub fn is_asleep(self) -> bool {
        self.body_type() != BodyType::Fixed && !self.world.bodies.is_awake(self.slot)
    }

    /// Its shapes, as they were given or as cuts have left them.
    pub fn shapes(self) -> &'w [Shape] {
        &self.record().shapes
    }

    /// The convex parts through which it collides, in world coordinates, each with the shape that it belongs to.
    pub fn parts(self) -> impl Iterator<Item = (&'w Shape, Convex)> {
        let pose = self.world.bodies.center_pose(self.slot);
        let parts = self.record().parts.iter().map(move |&part| &self.world.parts[part]);
        parts.map(move |part| (&self.shapes()[part.shape as usize], part.convex.placed(pose)))
    }

    /// What it touches now: an entry for each pair of convex parts, so one body can be listed more than once.
    pub fn contacts(self) -> impl Iterator<Item = Touching> + 'w {
        self.world.touching(self.slot)
    }

    /// The tightest box around its shapes, or its origin if it has none.
    pub fn bounds(self) -> Aabb {
        let pose = self.world.bodies.center_pose(self.slot);
        let boxes = self.record().parts.iter().map(|&part| self.world.parts[part].convex.bounds(pose));
        boxes.reduce(Aabb::union).unwrap_or_else(|| Aabb::around([self.at()]))
    }
}

impl std::fmt::Debug for BodyRef<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut body = formatter.debug_struct("BodyRef");
        body.field("id", &self.id()).field("name", &self.name()).field("at", &self.at()).field("angle", &self.angle());
        body.field("velocity", &self.velocity()).field("spin", &self.spin()).finish_non_exhaustive()
    }
}
