//! What a character does to dynamic bodies. Its own body stops at them, since a kinematic one would crush them.
//!
//! It meets them as a body of its mass m would, without bouncing. With w the inverse mass of the other along the normal:
//!
//! ```text
//! impulse = closing speed / (1/m + w)
//! ```

use carom_geometry::real::Real;

use super::heft::Heft;
use super::surroundings::{Contact, Surroundings, carry};
use crate::model::MassData;
use crate::{Character, Surface, Vec2, World};

/// Ground bears at most this many times its own mass. The solver would let more squeeze it into what it rests on.
const MAX_LOAD: f32 = 5.0;

/// Something that took this share of a character's momentum in the last step is held fast, however light it is.
const HELD_SHARE: f32 = 0.25;

/// The share of a kick that goes sideways if the body has joints, so that a hanging chain buckles.
const SWERVE: f32 = 0.5;

/// A link that moves sideways at under this share of a swerve has not begun to buckle.
const STILL_SHARE: f32 = 0.1;

/// The inverse mass of a body at a point, along a direction.
pub(super) fn response(world: &World, body: u32, point: Vec2, direction: Vec2) -> f32 {
    let MassData { inverse_mass, inverse_inertia, .. } = world.bodies.mass[body];
    let lever = (point - world.bodies.center_pose(body).at).perp_dot(direction);
    inverse_mass + inverse_inertia * lever * lever
}

/// Strikes a body at a point. That is refused only beyond the world's limits, where the body is left as it is.
pub(super) fn strike(world: &mut World, body: u32, impulse: Vec2, point: Vec2) {
    _ = world.body_mut(world.bodies.id(body)).and_then(|mut body| body.apply_impulse_at(impulse, point));
}

impl Character {
    /// The velocity that it has from its ground. That is the ground's own, unless it is light enough to skid or to tip.
    pub(super) fn ride(&self, world: &World, ground: &Surface, heft: Heft) -> Vec2 {
        let (body, grip) = (ground.body.slot, self.grip(&world.tuning));
        let (whole, surface) = (world.bodies.velocity[body].linear(), carry(world, ground) / world.tuning.step);
        let share = self.inverse_mass() / (self.inverse_mass() + world.bodies.mass[body].inverse_mass);
        match heft {
            // A plank of a bridge rocks under each stride.
            Heft { is_debris: true, is_loose: false, .. } => whole,
            // Rubble that it runs over is mostly moving because it has been kicked.
            Heft { is_debris: true, .. } if self.walking.length() > grip => self.riding,
            Heft { is_debris: true, .. } => self.riding.move_towards(whole, grip),
            _ if heft.is_outweighed() => self.riding.move_towards(surface, share * grip),
            _ => surface,
        }
    }

    /// Pushes a surface against `normal` until that keeps up: with its momentum if it `arrives`, or else with no more
    /// than its force. Returns the speed at which the surface then gives way.
    pub(super) fn run_into(&self, world: &mut World, surface: &Surface, normal: Vec2, arrives: bool) -> f32 {
        let giving = -world.body(surface.body).map_or(Vec2::ZERO, |body| body.velocity_at(surface.point)).dot(normal);
        let response = response(world, surface.body.slot, surface.point, normal);
        let closing = -self.motion().dot(normal) - giving;
        if closing <= 0.0 || response == 0.0 {
            return giving;
        }
        let pushed = (closing / response).at_most(self.push_force * world.tuning.step);
        let impulse = pushed.at_least((closing / (self.inverse_mass() + response)).only(arrives));
        strike(world, surface.body.slot, -impulse * normal, surface.point);
        giving + impulse * response
    }

    /// Puts its weight on the ground, if that is dynamic, and its momentum too if it is `landing` against that direction.
    pub(super) fn stand_on(&self, world: &mut World, ground: &Surface, landing: Option<Vec2>) {
        let load = self.mass.at_most(MAX_LOAD * world.bodies.records[ground.body.index()].mass);
        if load == 0.0 {
            return;
        }
        if let Some(up) = landing {
            Self { mass: load, push_force: 0.0, ..*self }.run_into(world, ground, up, true);
        }
        let weight = load * world.gravity();
        _ = world.body_mut(ground.body).and_then(|mut body| body.apply_force_at(weight, ground.point));
    }

    /// Knocks debris along `direction`, if it has room to go, so that the character can follow within this step. What has
    /// none is left to be stepped over.
    pub(super) fn kick(&mut self, world: &mut World, around: &mut Surroundings, contact: &Contact, direction: Vec2) {
        let (body, step) = (around.surface(world, contact).body.slot, world.tuning.step);
        let (speed, giving) = (self.motion().dot(direction), world.bodies.velocity[body].linear().dot(direction));
        let response = world.bodies.mass[body].inverse_mass;
        let impulse = (speed - giving).at_least(0.0) / (self.inverse_mass() + response);
        let distance = step * (giving + impulse * response);

        let presses = world.touching(self.body.slot).filter(|touching| touching.other.slot == body);
        let force: f32 = presses.filter_map(|touching| touching.press).map(|press| press.force).sum();
        let is_held = force > self.push_force.at_least(HELD_SHARE * self.mass * speed / step);
        if is_held || !around.has_room(body, direction, distance) {
            return around.settle(body, None);
        }
        let center = world.bodies.center_pose(body).at;
        let side = direction.perp_dot(center - around.middle()).signum() * direction.perp();
        let swerve = SWERVE.only(world.joints.graph.degree(body) > 0);
        // A chain that hangs straight is a rigid column, and needs a step in which to buckle before it is followed.
        let is_straight = world.bodies.velocity[body].linear().dot(side).abs() < STILL_SHARE * swerve * speed
            && self.ceiling.is_none();
        strike(world, body, impulse * (direction + swerve * side), center);
        self.velocity -= impulse * self.inverse_mass() * direction;
        around.settle(body, Some((direction, distance.only(!is_straight))));
    }
}
