//! Reading a body.

use carom_geometry::Convex;
use serde_json::Value;

use crate::model::Record;
use crate::{Aabb, Body, BodyId, BodyType, JointId, Pose, Result, Shape, ShapeId, Touching, Vec2, World};

/// A body of a world, to read. Lengths are in the world's unit.
#[derive(Clone, Copy)]
pub struct BodyRef<'w> {
    pub(crate) world: &'w World,
    pub(crate) slot: u32,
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

    /// The number that was attached to it.
    pub fn user_data(self) -> u64 {
        self.record().user_data
    }

    /// Whether it takes part in contacts, queries and time.
    pub fn is_enabled(self) -> bool {
        self.world.bodies.is_enabled(self.slot)
    }

    /// What moves it.
    pub fn body_type(self) -> BodyType {
        self.world.bodies.body_type(self.slot)
    }

    /// Where its origin is and how it is turned.
    #[doc(alias = "transform", alias = "isometry")]
    pub fn pose(self) -> Pose {
        self.world.bodies.origin_pose(self.slot)
    }

    /// Where its origin is.
    #[doc(alias = "position", alias = "translation")]
    pub fn at(self) -> Vec2 {
        self.pose().at
    }

    /// Its angle in radians, from -π to π.
    #[doc(alias = "rotation")]
    pub fn angle(self) -> f32 {
        self.world.bodies.center_pose(self.slot).rot.angle()
    }

    /// Where its centre of mass is. For a fixed or kinematic body, that is its origin.
    #[doc(alias = "center_of_mass", alias = "world_center")]
    pub fn center(self) -> Vec2 {
        self.world.bodies.center_pose(self.slot).at
    }

    /// The same, in its own frame.
    pub fn local_center(self) -> Vec2 {
        self.record().local_center
    }

    /// The velocity of its centre of mass.
    #[doc(alias = "linear_velocity", alias = "linvel")]
    pub fn velocity(self) -> Vec2 {
        self.world.bodies.motion(self.slot).linear()
    }

    /// Its spin, in radians a second.
    #[doc(alias = "angular_velocity", alias = "angvel")]
    pub fn spin(self) -> f32 {
        self.world.bodies.motion(self.slot).angular
    }

    /// The velocity of the point of it that is at `point` in the world.
    #[doc(alias = "point_velocity")]
    pub fn velocity_at(self, point: impl Into<Vec2>) -> Vec2 {
        self.velocity() + self.spin() * (point.into() - self.center()).perp()
    }

    /// Its mass in kg, or zero unless it is dynamic.
    pub fn mass(self) -> f32 {
        self.record().mass
    }

    /// Its moment of inertia about its centre of mass, or zero unless it is dynamic.
    #[doc(alias = "moment")]
    pub fn inertia(self) -> f32 {
        self.record().inertia
    }

    /// ½ m v² + ½ I ω², in kg and the world's unit.
    pub fn kinetic_energy(self) -> f32 {
        0.5 * (self.mass() * self.velocity().length_squared() + self.inertia() * self.spin() * self.spin())
    }

    /// The sum of the forces that have been applied for the next step.
    pub fn force(self) -> Vec2 {
        self.record().force
    }

    /// The torque about its centre of mass that has been applied for the next step.
    pub fn torque(self) -> f32 {
        self.record().torque
    }

    /// Whether it never turns.
    pub fn lock_rotation(self) -> bool {
        self.record().lock_rotation
    }

    /// Whether it is held still along x, and along y.
    pub fn lock_axes(self) -> [bool; 2] {
        self.record().lock_axes
    }

    /// How strongly gravity pulls it.
    pub fn gravity_scale(self) -> f32 {
        self.record().gravity_scale
    }

    /// The rates at which its velocity and its spin decay, in 1/s.
    pub fn damping(self) -> [f32; 2] {
        self.record().damping
    }

    /// The speed below which it may fall asleep, if it was given one.
    pub fn sleep_speed(self) -> Option<f32> {
        self.record().sleep_speed
    }

    /// The sum of the areas of its shapes.
    pub fn area(self) -> f32 {
        self.record().area as f32
    }

    /// Whether it is asleep. A fixed or disabled body never is.
    #[doc(alias = "is_sleeping", alias = "is_awake")]
    pub fn is_asleep(self) -> bool {
        self.body_type() != BodyType::Fixed && self.is_enabled() && !self.world.bodies.is_awake(self.slot)
    }

    /// Its shapes, as they were given or as edits and cuts have left them.
    #[doc(alias = "colliders", alias = "fixtures")]
    pub fn shapes(self) -> &'w [Shape] {
        &self.record().shapes
    }

    /// The handles of its shapes, in the same order.
    pub fn shape_ids(self) -> &'w [ShapeId] {
        &self.record().shape_ids
    }

    /// The handle of its first shape with this name.
    pub fn find_shape(self, name: &str) -> Option<ShapeId> {
        let index = self.shapes().iter().position(|shape| shape.name.as_deref() == Some(name))?;
        Some(self.shape_ids()[index])
    }

    /// The handles of its joints, in order.
    pub fn joints(self) -> impl Iterator<Item = JointId> {
        self.world.joint_ends(self.slot).into_iter().map(|end| end.id)
    }

    /// A description of it as it is now, from which to add a copy. That needs another name, if it has one.
    #[doc(alias = "clone", alias = "to_body")]
    pub fn describe(self) -> Body {
        let (record, [linear_damping, angular_damping]) = (self.record(), self.damping());
        Body {
            name: self.name().map(Into::into),
            body_type: self.body_type(),
            at: self.at(),
            angle: self.angle(),
            velocity: self.velocity(),
            spin: self.spin(),
            linear_damping,
            angular_damping,
            gravity_scale: record.gravity_scale,
            lock_rotation: record.lock_rotation,
            lock_x: record.lock_axes[0],
            lock_y: record.lock_axes[1],
            asleep: self.is_asleep(),
            sleep_speed: record.sleep_speed,
            enabled: self.is_enabled(),
            mass: record.given.mass,
            center_of_mass: record.given.center,
            inertia: record.given.inertia,
            shapes: record.shapes.clone(),
            character: self.world.character_settings(self.slot),
            data: self.data().clone(),
            user_data: record.user_data,
        }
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
    #[doc(alias = "aabb")]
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
