//! `Body`: where it is, how it moves, and what pushes it.

use carom::Vec2;
use pyo3::prelude::*;

use super::records::Touching;
use super::{Body, Contact, Export, properties};
use crate::convert::Point;
use crate::error::Result;
use crate::world::pose_row;

properties!(Body {
    /// Where its origin is. Setting it is a teleport.
    at: Vec2 = |body| body.at(), set_at(Point) = |body, at| body.set_at(at);
    /// Radians from +x toward +y, from −π to π. Setting it is a teleport.
    angle: f32 = |body| pose_row(body.pose_between(1.0))[2], set_angle(f32) = |body, angle| body.set_angle(angle);
    /// Where its centre of mass is, in the world.
    center: Vec2 = |body| body.center();
    /// The velocity of its centre of mass.
    velocity: Vec2 = |body| body.velocity(), set_velocity(Point) = |body, velocity| body.set_velocity(velocity);
    /// Radians a second.
    spin: f32 = |body| body.spin(), set_spin(f32) = |body, spin| body.set_spin(spin);
    /// Its mass in kg, or 0 unless it is dynamic. Set it to `None` to let its shapes decide again.
    mass: f32 = |body| body.mass(), set_mass(Option<f32>) = |body, mass| body.set_mass(mass);
    /// Its moment of inertia about its centre of mass. Set it to `None` to let its shapes decide again.
    inertia: f32 = |body| body.inertia(), set_inertia(Option<f32>) = |body, inertia| body.set_inertia(inertia);
    /// Its centre of mass, in its own frame. Set it to `None` to let its shapes decide again.
    center_of_mass: Vec2 = |body| body.local_center(),
        set_center_of_mass(Option<Point>) = |body, center| body.set_center_of_mass(center.map(Vec2::from));
    /// The energy of its velocity and spin.
    kinetic_energy: f32 = |body| body.kinetic_energy();
    /// The force that has been applied for the next step.
    force: Vec2 = |body| body.force();
    /// The torque that has been applied for the next step.
    torque: f32 = |body| body.torque();
});

#[pymethods]
impl Body {
    /// Pushes it throughout the next step, at its centre of mass or `at` a point of the world.
    #[pyo3(signature = (force, at = None))]
    fn apply_force(&self, force: Point, at: Option<Point>) -> Result {
        self.edit(|body| match at {
            Some(at) => body.apply_force_at(force, at),
            None => body.apply_force(force),
        })
    }

    /// Twists it throughout the next step.
    fn apply_torque(&self, torque: f32) -> Result {
        self.edit(|body| body.apply_torque(torque))
    }

    /// Changes its momentum at once, by a blow at its centre of mass or `at` a point of the world.
    #[pyo3(signature = (impulse, at = None))]
    fn apply_impulse(&self, impulse: Point, at: Option<Point>) -> Result {
        self.edit(|body| match at {
            Some(at) => body.apply_impulse_at(impulse, at),
            None => body.apply_impulse(impulse),
        })
    }

    /// Changes its angular momentum at once.
    fn apply_angular_impulse(&self, impulse: f32) -> Result {
        self.edit(|body| body.apply_angular_impulse(impulse))
    }

    /// Takes back the forces and torques that have been applied for the next step.
    fn clear_forces(&self) -> Result {
        self.assign((), |body, ()| body.clear_forces())
    }

    /// Has a kinematic body arrive at a pose in the next step, pushing and carrying others. By default it does not turn.
    #[pyo3(signature = (at, angle = None))]
    fn move_to(&self, at: Point, angle: Option<f32>) -> Result {
        self.edit(|body| body.move_to(at, angle.unwrap_or(body.get().angle())))
    }

    /// Teleports it together with all that is joined to it. By default it does not turn.
    #[pyo3(signature = (at, angle = None))]
    fn move_assembly(&self, at: Point, angle: Option<f32>) -> Result {
        self.world.get().edit(|world| world.move_assembly(self.id, at, angle.unwrap_or(world.body(self.id)?.angle())))
    }

    /// Its origin and angle, `alpha` of the way through the last step.
    fn pose_between(&self, alpha: f32) -> Result<(Point, f32)> {
        self.read(|body| pose_row(body.pose_between(alpha))).map(|[x, y, angle]| (Point(Vec2::new(x, y)), angle))
    }

    /// Where a point of its own frame is in the world.
    fn to_world(&self, point: Point) -> Result<Point> {
        self.read(|body| Point(body.pose() * point.0))
    }

    /// Where a point of the world is in its own frame.
    fn to_local(&self, point: Point) -> Result<Point> {
        self.read(|body| Point(body.pose().to_local(point.0)))
    }

    /// The velocity that it has at a point of the world.
    fn velocity_at(&self, point: Point) -> Result<Point> {
        self.read(|body| Point(body.velocity_at(point)))
    }

    /// What it touches now, and the sensors that it overlaps.
    #[getter]
    fn contacts(&self, py: Python) -> Result<Vec<Contact>> {
        let contacts =
            self.world.get().read(|world| Ok(Touching::all(world, self.id, world.body(self.id)?.contacts())))?;
        Ok(contacts.export(self.world.bind(py)))
    }
}
