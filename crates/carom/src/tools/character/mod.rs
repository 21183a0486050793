//! A character that walks, rather than being pushed about by forces.
//!
//! It is a kinematic body, so sensors, queries and drawing treat it like any other. Before each step, it works out with
//! shape casts where it can get to, and its body is sent there.

mod push;
mod surroundings;
mod walk;

use std::f32::consts::PI;

use carom_geometry::Convex;
use carom_geometry::real::Real;

use crate::base::check;
use crate::model::Motion;
use crate::{BodyId, BodyType, Error, Pose, Result, Vec2, World, limits};
use surroundings::{Contact, Surroundings};
use walk::{Gait, Walk};

/// rad: the default steepest ground. It is 50°, so that the common 45° ramp is not on the edge.
const MAX_SLOPE: f32 = 50.0 * PI / 180.0;

/// rad: the most that the steepest ground may be set to, 85°. A step forward is then eleven times as far up.
const SLOPE_LIMIT: f32 = 85.0 * PI / 180.0;

/// The default step height and snap distance, as a share of a character's height: 36 cm for a person, about a knee.
const STEP_SHARE: f32 = 0.2;

/// m/s²: the default pushing force for each kilogram. It slides three times the character's mass at default friction.
const PUSH_ACCELERATION: f32 = 20.0;

/// Something that a character stands on or has run into.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// Its body.
    pub body: BodyId,
    /// The index of the shape among the body's [shapes](crate::BodyRef::shapes).
    pub shape: usize,
    /// Where the character touches it.
    pub point: Vec2,
    /// The unit vector out of it there.
    pub normal: Vec2,
}

/// Moves a kinematic body as the hero of a platform game moves: up slopes and steps, with moving platforms, and through
/// one-way ones. "Up" is against the world's gravity. In a world with none, it slides along whatever it meets.
///
/// ```
/// use carom::{Body, Character, Shape, World};
///
/// let mut world = World::new();
/// world.add(Body::fixed().at([0.0, -1.0]).with(Shape::rect(40.0, 2.0)))?;
/// let body = world.add(Body::kinematic().at([0.0, 3.0]).with(Shape::capsule([0.0, 0.3], [0.0, 1.5], 0.3)))?;
/// let mut hero = Character::new(&world, body)?;
/// for _ in 0..120 {
///     hero.velocity.x = 4.0;
///     hero.update(&mut world)?;
///     world.step();
/// }
/// assert!(hero.ground().is_some() && world.body(body)?.at().abs_diff_eq([8.0, 0.0].into(), 1e-3));
/// # Ok::<(), carom::Error>(())
/// ```
///
/// It is a plain value that the world knows nothing of. To roll a game back, keep a copy of it with the world's state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Character {
    /// How it means to move, apart from any platform's motion. Set it to run and to jump. [`update`](Self::update) adds
    /// gravity, and takes away what the surroundings stop.
    pub velocity: Vec2,
    /// How strongly gravity pulls it. By default 1.
    pub gravity_scale: f32,
    /// The steepest ground that it stands on, in radians. By default 50°, and at most 85°.
    pub max_slope: f32,
    /// The highest step that it walks up. By default a fifth of its height.
    pub step_height: f32,
    /// The deepest drop that it walks down without leaving the ground. By default a fifth of its height.
    pub snap_distance: f32,
    /// The mass whose weight it puts on dynamic ground, in kg. By default from its shape's area and density.
    pub mass: f32,
    /// The most force with which it pushes dynamic bodies. By default 20 m/s² times the default mass.
    pub push_force: f32,

    body: BodyId,
    ground: Option<Surface>,
    wall: Option<Surface>,
    ceiling: Option<Surface>,
    /// The sideways velocity of the ground that it last left, which it keeps until it lands.
    drift: Vec2,
    is_dropping: bool,
    is_crushed: bool,
}

impl Character {
    /// A character that moves `body`, which must be kinematic and have one convex shape, sensors apart. It collides with
    /// whatever that shape's filter accepts.
    ///
    /// # Errors
    /// If the handle is stale or the body is not of that kind.
    pub fn new(world: &World, body: BodyId) -> Result<Self> {
        let (part, convex) = solid_part(world, body)?;
        let up = (-world.gravity()).normalize_or(world.tuning.up);
        let step_height = STEP_SHARE * (reach(&convex, up) + reach(&convex, -up));
        let (density, metre) =
            (world.body(body)?.shapes()[world.parts[part].shape as usize].density, world.tuning.metre);
        let mass = density * convex.mass_properties().area / (metre * metre);
        Ok(Self {
            velocity: Vec2::ZERO,
            gravity_scale: 1.0,
            max_slope: MAX_SLOPE,
            step_height,
            snap_distance: step_height,
            mass,
            push_force: PUSH_ACCELERATION * metre * mass,
            body,
            ground: None,
            wall: None,
            ceiling: None,
            drift: Vec2::ZERO,
            is_dropping: false,
            is_crushed: false,
        })
    }

    /// The body that it moves.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// What it stands on, as of the last update.
    pub fn ground(&self) -> Option<Surface> {
        self.ground
    }

    /// What stopped it going sideways in the last update, or, without gravity, the last thing that it met.
    pub fn wall(&self) -> Option<Surface> {
        self.wall
    }

    /// What stopped it rising in the last update.
    pub fn ceiling(&self) -> Option<Surface> {
        self.ceiling
    }

    /// Whether the last update found no room for it, as between a moving platform and a wall.
    pub fn is_crushed(&self) -> bool {
        self.is_crushed
    }

    /// Has it fall, in the next update, through the one-way platform that it stands on. On other ground it does nothing.
    pub fn drop_through(&mut self) {
        self.is_dropping = true;
    }

    /// Sends its body as far as it can go in the next step. Call it once before each step, after platforms have been
    /// given their motion for that step.
    ///
    /// # Errors
    /// If its body is gone, or a field is negative, not finite or past a [limit](crate::limits).
    pub fn update(&mut self, world: &mut World) -> Result<()> {
        self.check(world)?;
        let own = solid_part(world, self.body)?;
        let (step, gravity) = (world.tuning.step, self.gravity_scale * world.gravity());
        let gait = Gait::new(self, (-world.gravity()).normalize_or_zero());
        let stood_on = self.ground.filter(|ground| self.is_still_on(world, &own.1, ground));
        let carried = stood_on.map_or(Vec2::ZERO, |ground| surroundings::carry(world, &ground));
        let shift = step * (self.velocity + self.drift + 0.5 * step * gravity);
        let surroundings = Surroundings::new(world, own, self.mass, stood_on, carried.length() + gait.range(shift));

        let mut walk = Walk::new(&surroundings, gait);
        walk.ride(carried);
        if gait.up == Vec2::ZERO {
            walk.glide(shift);
        } else {
            // Rounding leaves a little of a sideways velocity along a slanted "up".
            let stays_down = self.velocity.dot(gait.up) <= world.tuning.creep_speed && self.gravity_scale >= 0.0;
            walk.travel(shift, stood_on.filter(|_| stays_down).map(|ground| ground.point + carried), self.is_dropping);
        }

        let surface = |contact: Option<Contact>| contact.map(|contact| surroundings.surface(world, &contact));
        [self.ground, self.wall, self.ceiling] = [walk.ground, walk.wall, walk.ceiling].map(surface);
        (self.is_dropping, self.is_crushed) = (false, walk.is_crushed);
        self.velocity += step * gravity;
        self.react(world, gait.up, stood_on.map(|_| carried / step))?;
        // Standing quite still lets the character, and whatever leans on it, fall asleep.
        if walk.at.length() > surroundings.least_move() || world.bodies.velocity[self.body.slot] != Motion::ZERO {
            world.body_mut(self.body)?.move_by(walk.at, 0.0);
        }
        Ok(())
    }

    /// Whether the ground has not been removed, nor the character teleported away from it.
    fn is_still_on(&self, world: &World, own: &Convex, ground: &Surface) -> bool {
        let gap = own.distance(ground.point - world.bodies.center_pose(self.body.slot).at);
        world.body(ground.body).is_ok() && gap <= STEP_SHARE * own.bounds(Pose::IDENTITY).size().max_element()
    }

    /// Changes its velocity for what it met, and pushes back. `platform` is the velocity of the ground that it started on.
    fn react(&mut self, world: &mut World, up: Vec2, platform: Option<Vec2>) -> Result<()> {
        if let Some(wall) = self.wall {
            self.stop_at(world, &wall, wall.normal.reject_from_normalized(up).normalize_or_zero())?;
        }
        if let Some(ceiling) = self.ceiling {
            self.stop_at(world, &ceiling, -up)?;
        }
        if let Some(ground) = self.ground {
            (self.velocity, self.drift) = (self.velocity.reject_from_normalized(up), Vec2::ZERO);
            push::stand_on(world, &ground, self.mass)?;
        } else if let Some(platform) = platform {
            // Leaving a lift that goes down takes nothing from a jump.
            let rising = platform.dot(up).at_least(if self.velocity.dot(up) > 0.0 { 0.0 } else { f32::MIN });
            (self.velocity, self.drift) = (self.velocity + rising * up, platform.reject_from_normalized(up));
        }
        let limit = Vec2::splat(world.tuning.max_speed);
        self.velocity = self.velocity.min(limit).max(-limit);
        Ok(())
    }

    /// Pushes what it ran into, and then goes against `normal` no faster than that gives way.
    fn stop_at(&mut self, world: &mut World, surface: &Surface, normal: Vec2) -> Result<()> {
        let giving = push::run_into(world, surface, normal, self.velocity + self.drift, self.push_force)?;
        self.drift -= self.drift.dot(normal).at_most(0.0) * normal;
        self.velocity -= (self.velocity.dot(normal) + giving.at_least(0.0)).at_most(0.0) * normal;
        Ok(())
    }

    /// Whether [`update`](Self::update) would accept its fields.
    ///
    /// # Errors
    /// If one is negative, not finite or past a [limit](crate::limits).
    pub fn check(&self, world: &World) -> Result<()> {
        let farthest = limits::MAX_COORDINATE * world.tuning.metre;
        world.tuning.check_velocity("velocity", self.velocity)?;
        check::within("gravityScale", self.gravity_scale, limits::MAX_FACTOR)?;
        check::between("maxSlope", self.max_slope, 0.0..=SLOPE_LIMIT)?;
        check::between("stepHeight", self.step_height, 0.0..=farthest)?;
        check::between("snapDistance", self.snap_distance, 0.0..=farthest)?;
        check::not_negative("mass", self.mass)?;
        check::not_negative("pushForce", self.push_force).map(drop)
    }
}

/// The one part through which a character collides, and its form about the body's origin in the world's axes.
fn solid_part(world: &World, body: BodyId) -> Result<(u32, Convex)> {
    let slot = world.bodies.slot(body)?;
    if world.bodies.body_type(slot) != BodyType::Kinematic {
        return Err(Error::invalid("body", "a character's body must be kinematic"));
    }
    let mut solid = world.bodies.records[slot as usize].parts.iter().filter(|&&part| !world.parts[part].is_sensor);
    let (Some(&part), None) = (solid.next(), solid.next()) else {
        return Err(Error::invalid("body", "a character's body must have one convex shape, sensors apart"));
    };
    let rot = world.bodies.center_pose(slot).rot;
    Ok((part, world.parts[part].convex.placed(Pose { at: Vec2::ZERO, rot })))
}

/// How far a shape extends from its origin along a unit vector.
fn reach(convex: &Convex, direction: Vec2) -> f32 {
    convex.vertices().iter().map(|vertex| vertex.dot(direction)).fold(f32::MIN, f32::at_least) + convex.radius()
}
