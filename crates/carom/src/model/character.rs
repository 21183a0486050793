//! What is stored of a character. `tools::character` moves it.

use super::Bodies;
use crate::{BodyId, Vec2};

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
/// world.set_character(Character::new(&world, body)?)?;
/// for _ in 0..120 {
///     let mut hero = world.character(body)?;
///     hero.velocity.x = 4.0;
///     world.set_character(hero)?;
///     world.step();
/// }
/// assert!(world.character(body)?.ground().is_some() && world.body(body)?.at().abs_diff_eq([8.0, 0.0].into(), 1e-3));
/// # Ok::<(), carom::Error>(())
/// ```
///
/// Once it is [given to the world](crate::World::set_character), each step moves it, and checkpoints and saves hold it.
/// A game may instead keep the value itself, and [`update`](Self::update) it before each step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Character {
    /// How it means to move, apart from any platform's motion. Set it to run and to jump. Each move adds gravity, and
    /// takes away what the surroundings stop.
    pub velocity: Vec2,
    /// The sideways velocity that blows and joints have given it, which adds to `velocity`. On the ground it dies away.
    pub knock: Vec2,
    /// How strongly gravity pulls it. By default 1.
    pub gravity_scale: f32,
    /// The steepest ground that it stands on, in radians. By default 50°, and at most 85°.
    pub max_slope: f32,
    /// The highest step that it walks up. By default a fifth of its height.
    pub step_height: f32,
    /// The deepest drop that it walks down without leaving the ground. By default a fifth of its height.
    pub snap_distance: f32,
    /// The mass with which it meets dynamic bodies and joints, in kg. By default from its shape's area and density.
    pub mass: f32,
    /// The most force with which it pushes or pulls. By default 20 m/s² times the mass that it was made with.
    pub push_force: f32,
    /// How much blows, blasts and impulses move it: from 0, the default, to 1 for all that its mass allows.
    pub knockback: f32,

    pub(crate) body: BodyId,
    pub(crate) ground: Option<Surface>,
    pub(crate) wall: Option<Surface>,
    pub(crate) ceiling: Option<Surface>,
    /// The sideways velocity of the ground that it last left, which it keeps until it lands.
    pub(crate) drift: Vec2,
    /// The velocity that it had from its ground in its last move.
    pub(crate) riding: Vec2,
    /// The sideways part of `velocity` after its last move.
    pub(crate) walking: Vec2,
    pub(crate) is_dropping: bool,
    pub(crate) is_crushed: bool,
}

impl Character {
    /// The body that it moves.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// What it stands on, as of its last move.
    pub fn ground(&self) -> Option<Surface> {
        self.ground
    }

    /// What stopped it going sideways in its last move, or, without gravity, the last thing that it met.
    pub fn wall(&self) -> Option<Surface> {
        self.wall
    }

    /// What stopped it rising in its last move.
    pub fn ceiling(&self) -> Option<Surface> {
        self.ceiling
    }

    /// Whether its last move found no room for it, as between a moving platform and a wall.
    pub fn is_crushed(&self) -> bool {
        self.is_crushed
    }

    /// Has it fall, in its next move, through the one-way platform that it stands on. On other ground it does nothing.
    pub fn drop_through(&mut self) {
        self.is_dropping = true;
    }

    pub(crate) fn inverse_mass(&self) -> f32 {
        1.0 / self.mass.max(Walker::LEAST_MASS)
    }

    /// Its velocity, less that of the ground that it stands on.
    pub(crate) fn motion(&self) -> Vec2 {
        self.velocity + self.knock + self.drift
    }
}

/// What a world knows of a body that is a character.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walker {
    /// If the game keeps it, a copy from its last update.
    pub character: Character,
    /// Whether steps move it, or the game does.
    pub is_stepped: bool,
    /// The velocity that it has been given since its last move.
    pub blow: Vec2,
    /// How far its body has been moved ahead of the next step.
    pub leap: Vec2,
    pub tether: Option<Tether>,
}

/// A character with joints, whose body is dynamic for as long as it has any.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tether {
    /// The velocity with which the body was sent into the last step. The joints did the rest.
    pub planned: Vec2,
    /// What the body had before.
    pub gravity_scale: f32,
    pub lock_rotation: bool,
    pub mass: Option<f32>,
}

impl Walker {
    /// kg: a character with no mass counts as this light, since impulses are divided by it.
    pub const LEAST_MASS: f32 = 1e-6;

    /// The velocity that it gains from each unit of impulse.
    pub fn inverse_mass(&self) -> f32 {
        self.character.knockback * self.character.inverse_mass()
    }
}

impl Bodies {
    pub fn walker(&self, slot: u32) -> Option<&Walker> {
        self.records[slot as usize].walker.as_deref()
    }

    pub fn walker_mut(&mut self, slot: u32) -> Option<&mut Walker> {
        self.records[slot as usize].walker.as_deref_mut()
    }

    pub fn set_walker(&mut self, slot: u32, walker: Option<Walker>) {
        match (self.walker_mut(slot), walker) {
            (Some(old), Some(new)) => return *old = new,
            (None, Some(_)) => self.characters.insert(self.characters.partition_point(|&other| other < slot), slot),
            (Some(_), None) => self.characters.retain(|&other| other != slot),
            (None, None) => {}
        }
        self.records[slot as usize].walker = walker.map(Box::new);
    }
}
