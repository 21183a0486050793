//! A body's type, motion and mass.

use bevy_derive::{Deref, DerefMut};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use carom::BodyType;

use super::SpawnOrder;

/// Makes an entity a body, whose shape is its own [`Collider`](crate::Collider) and those of its descendants.
///
/// Its `Transform` follows the simulation, and writing to that teleports it. The scale applies to its colliders.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_carom::prelude::*;
/// fn spawn_hammer(mut commands: Commands) {
///     let head = (Collider::rectangle(0.4, 0.2), ColliderDensity(8.0), Transform::from_xyz(0.0, 0.5, 0.0));
///     commands.spawn((RigidBody::Dynamic, Collider::capsule(0.05, 1.0), AngularVelocity(6.0), children![head]));
/// }
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform, LinearVelocity, AngularVelocity, SpawnOrder = SpawnOrder::next())]
pub enum RigidBody {
    /// Gravity, forces, contacts and joints move it.
    #[default]
    Dynamic,
    /// It never moves by itself.
    #[doc(alias = "Fixed")]
    Static,
    /// It keeps the velocity that it is given, whatever is in its way.
    Kinematic,
}

impl From<RigidBody> for BodyType {
    fn from(body: RigidBody) -> Self {
        match body {
            RigidBody::Dynamic => Self::Dynamic,
            RigidBody::Static => Self::Fixed,
            RigidBody::Kinematic => Self::Kinematic,
        }
    }
}

impl From<BodyType> for RigidBody {
    fn from(body: BodyType) -> Self {
        match body {
            BodyType::Dynamic => Self::Dynamic,
            BodyType::Fixed => Self::Static,
            BodyType::Kinematic => Self::Kinematic,
        }
    }
}

/// Takes a body out of contacts, queries, cuts and time. It keeps its velocity, and its joints hold nothing meanwhile.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
pub struct RigidBodyDisabled;

/// The velocity of a body's centre of mass, in units a second. Each step writes it, and so may the game.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[doc(alias = "Velocity")]
pub struct LinearVelocity(pub Vec2);

/// A body's spin, anticlockwise in radians a second. Each step writes it, and so may the game.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct AngularVelocity(pub f32);

/// The rate at which a body's velocity decays, in 1/s.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct LinearDamping(pub f32);

/// The rate at which a body's spin decays, in 1/s.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct AngularDamping(pub f32);

/// How strongly [`Gravity`](crate::Gravity) pulls a body or a character. Without this, 1.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct GravityScale(pub f32);

impl Default for GravityScale {
    fn default() -> Self {
        Self(1.0)
    }
}

/// The mass of a body or a character in kg, in place of what its colliders weigh. A cut shares it among the pieces.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct Mass(pub f32);

/// A body's moment of inertia about its centre of mass, in kg·units². Without this, it follows the colliders and the
/// mass.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct AngularInertia(pub f32);

/// A body's centre of mass, in place of that of its colliders. It is along the body's own axes, and is not scaled.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct CenterOfMass(pub Vec2);

/// The ways in which a body may not move.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct LockedAxes {
    /// Whether it is held still along the world's x axis.
    pub x: bool,
    /// The same along y.
    pub y: bool,
    /// Whether it never turns.
    pub rotation: bool,
}

impl LockedAxes {
    /// It slides, but does not turn.
    pub const ROTATION_LOCKED: Self = Self::new().lock_rotation();
    /// It turns, but stays where it is.
    pub const TRANSLATION_LOCKED: Self = Self::new().lock_translation_x().lock_translation_y();
    /// It does neither.
    pub const ALL_LOCKED: Self = Self::TRANSLATION_LOCKED.lock_rotation();

    /// No locks.
    pub const fn new() -> Self {
        Self { x: false, y: false, rotation: false }
    }

    /// Holds it still along x.
    pub const fn lock_translation_x(self) -> Self {
        Self { x: true, ..self }
    }

    /// Holds it still along y.
    pub const fn lock_translation_y(self) -> Self {
        Self { y: true, ..self }
    }

    /// Stops it turning.
    pub const fn lock_rotation(self) -> Self {
        Self { rotation: true, ..self }
    }
}

/// Is on a body for as long as it sleeps. Insert it to put a body to sleep with all that it touches, or remove it to
/// wake it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
pub struct Sleeping;

/// Keeps a body awake.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
pub struct SleepingDisabled;
