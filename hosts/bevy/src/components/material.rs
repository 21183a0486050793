//! What a collider is made of, and what it meets.

use bevy_derive::{Deref, DerefMut};
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use carom::Mix;

/// How two colliders' coefficients make that of their contact. If both name a rule, the later in this list is used.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Clone, Debug, PartialEq)]
pub enum CoefficientCombine {
    /// √(a·b): the default for friction.
    GeometricMean,
    /// (a + b) / 2.
    Average,
    /// The smaller.
    Min,
    /// a·b.
    Multiply,
    /// The larger: the default for restitution.
    Max,
}

impl From<CoefficientCombine> for Mix {
    fn from(rule: CoefficientCombine) -> Self {
        match rule {
            CoefficientCombine::GeometricMean => Self::GeometricMean,
            CoefficientCombine::Average => Self::Average,
            CoefficientCombine::Min => Self::Min,
            CoefficientCombine::Multiply => Self::Multiply,
            CoefficientCombine::Max => Self::Max,
        }
    }
}

/// A collider's friction, which is otherwise 0.6. On a body, it holds for each collider that has none of its own.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct Friction {
    /// The most sideways force, over the normal force.
    pub coefficient: f32,
    /// If neither collider of a pair has one, they take the geometric mean.
    pub combine_rule: Option<CoefficientCombine>,
}

impl Friction {
    /// No friction.
    pub const ZERO: Self = Self::new(0.0);

    /// Friction with no rule of its own.
    pub const fn new(coefficient: f32) -> Self {
        Self { coefficient, combine_rule: None }
    }

    /// Sets how it mixes with another collider's.
    pub const fn with_combine_rule(self, rule: CoefficientCombine) -> Self {
        Self { combine_rule: Some(rule), ..self }
    }
}

/// How a collider bounces, which it otherwise does not. On a body, it holds for each collider that has none of its own.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Restitution {
    /// The share of closing speed that a bounce gives back. Above 1 it adds energy, as a bumper does.
    pub coefficient: f32,
    /// If neither collider of a pair has one, they take the larger.
    pub combine_rule: Option<CoefficientCombine>,
}

impl Restitution {
    /// No bounce.
    pub const ZERO: Self = Self::new(0.0);

    /// Restitution with no rule of its own.
    pub const fn new(coefficient: f32) -> Self {
        Self { coefficient, combine_rule: None }
    }

    /// Sets how it mixes with another collider's.
    pub const fn with_combine_rule(self, rule: CoefficientCombine) -> Self {
        Self { combine_rule: Some(rule), ..self }
    }
}

/// The torque that resists a collider's rolling, over the normal force times the radius. A pair takes the larger.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct RollingResistance(pub f32);

/// A collider's density in kg/m², whatever the world's unit. Without this, 1.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct ColliderDensity(pub f32);

/// The speed at which a collider's surface runs clockwise around it, so that what lies on top is carried to the right.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Conveyor(pub f32);

/// Makes a collider report overlaps and nothing else. It pushes nothing and weighs nothing.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
pub struct Sensor;

/// Makes a collider solid only to what arrives from above. That side turns with its body.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
pub struct OneWay;

/// Which colliders a collider meets. Each of a pair must be on a layer that the other's `filters` has.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[doc(alias = "CollisionGroups")]
pub struct CollisionLayers {
    /// The layers that it is on, one to a bit. By default the first.
    pub memberships: u32,
    /// The layers that it collides with. By default all.
    pub filters: u32,
}

impl CollisionLayers {
    /// On no layer, so that nothing meets it.
    pub const NONE: Self = Self::new(0, 0);

    /// On the layers of `memberships`, and colliding with those of `filters`.
    pub const fn new(memberships: u32, filters: u32) -> Self {
        Self { memberships, filters }
    }
}

impl Default for CollisionLayers {
    fn default() -> Self {
        let carom::Filter { layers, collides_with, .. } = carom::Filter::default();
        Self::new(layers, collides_with)
    }
}
