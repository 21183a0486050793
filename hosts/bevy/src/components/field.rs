//! Water, planets and wind.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use carom::Field;

use crate::planar::to_engine;

/// Makes a collider a sensor that acts on the dynamic bodies in it. Fields add to gravity and to each other.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub enum ForceField {
    /// Buoyancy and drag, by the area that is under.
    Liquid {
        /// In kg/m². Colliders that are less dense float.
        density: f32,
        /// In 1/s: the rate at which a floating body takes on the liquid's velocity.
        drag: f32,
        /// Its velocity apart from that of the collider, in the world's axes.
        flow: Vec2,
    },
    /// An acceleration of this strength over r², toward the collider's centroid. Below zero it repels.
    Attraction(f32),
    /// The same acceleration everywhere, in the world's axes.
    Acceleration(Vec2),
}

impl ForceField {
    /// A still liquid of this density, in which a crate settles within a few seconds.
    pub const fn liquid(density: f32) -> Self {
        Self::Liquid { density, drag: Field::DRAG, flow: Vec2::ZERO }
    }
}

impl From<ForceField> for Field {
    fn from(field: ForceField) -> Self {
        match field {
            ForceField::Liquid { density, drag, flow } => Self::Liquid { density, drag, flow: to_engine(flow) },
            ForceField::Attraction(strength) => Self::attraction(strength),
            ForceField::Acceleration(vector) => Self::acceleration(to_engine(vector)),
        }
    }
}
