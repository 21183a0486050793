//! The character controller.

use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;

use super::RigidBody;

/// Moves a kinematic body as the hero of a platform game moves: up slopes and steps, with moving platforms, and through
/// one-way ones. The body must have one convex collider, sensors apart.
///
/// Its [`LinearVelocity`](crate::LinearVelocity) is how it means to move, apart from any platform: set that to run and
/// to jump. Each step adds gravity and takes away what is stopped. [`GravityScale`](crate::GravityScale) and
/// [`Mass`](crate::Mass) apply to it, and [`CharacterContacts`] says what it touches.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_carom::prelude::*;
/// fn control(keys: Res<ButtonInput<KeyCode>>, hero: Single<(&mut LinearVelocity, &CharacterContacts)>) {
///     let (mut velocity, contacts) = hero.into_inner();
///     velocity.x = if keys.pressed(KeyCode::ArrowRight) { 5.0 } else { 0.0 };
///     if keys.pressed(KeyCode::Space) && contacts.is_grounded() {
///         velocity.y = 6.0;
///     }
/// }
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(RigidBody::Kinematic, CharacterContacts)]
#[doc(alias = "KinematicCharacterController", alias = "MoveAndSlide")]
pub struct CharacterController {
    /// The steepest ground that it stands on, in radians. By default 50°, and at most 85°.
    pub max_slope: Option<f32>,
    /// The highest step that it walks up. By default a fifth of its height.
    pub step_height: Option<f32>,
    /// The deepest drop that it walks down without leaving the ground. By default a fifth of its height.
    pub snap_distance: Option<f32>,
    /// The most force with which it pushes or pulls. By default 20 m/s² times its mass.
    pub push_force: Option<f32>,
    /// How much blows, blasts and impulses move it: from 0 to 1, for all that its mass allows.
    pub knockback: f32,
    /// While this is set, it falls through any [`OneWay`](crate::OneWay) platform that it stands on.
    pub drop_through: bool,
}

/// What a [`CharacterController`] met in the last step.
#[derive(Component, Reflect, MapEntities, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[component(map_entities)]
#[non_exhaustive]
pub struct CharacterContacts {
    /// What it stands on.
    #[entities]
    pub ground: Option<Surface>,
    /// What stopped it going sideways.
    #[entities]
    pub wall: Option<Surface>,
    /// What stopped it rising.
    #[entities]
    pub ceiling: Option<Surface>,
    /// Whether there was no room for it, as between a moving platform and a wall.
    pub is_crushed: bool,
}

impl CharacterContacts {
    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }
}

/// Something that a character stands on or has run into.
#[derive(Reflect, MapEntities, Clone, Copy, Debug, PartialEq)]
#[reflect(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// Its collider.
    #[entities]
    pub entity: Entity,
    /// Where the character touches it.
    pub point: Vec2,
    /// The unit vector out of it there.
    pub normal: Vec2,
}
