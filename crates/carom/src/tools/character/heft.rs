//! How a character sizes up a body.

use carom_geometry::Convex;

use crate::world::character::STEP_SHARE;
use crate::{Character, Pose, World};

/// How a body compares with a character.
#[derive(Clone, Copy)]
pub(super) struct Heft {
    /// Whether it is dynamic, and lighter than the character.
    pub is_light: bool,
    /// Whether it is light, and no more than knee high in radius.
    pub is_debris: bool,
    /// Whether it has no joints.
    pub is_loose: bool,
}

impl Heft {
    /// `own` is the character's shape.
    pub fn of(world: &World, body: u32, character: &Character, own: &Convex) -> Self {
        let is_light = world.bodies.mass[body].inverse_mass > character.inverse_mass();
        Self {
            is_light,
            is_debris: is_light && world.bodies.radius(body) <= knee(own),
            is_loose: world.joints.graph.degree(body) == 0,
        }
    }

    /// Whether the character can push it about.
    pub fn is_outweighed(self) -> bool {
        self.is_light && self.is_loose
    }
}

/// About the height of the knee of a character of this shape, whichever way is up.
pub(super) fn knee(own: &Convex) -> f32 {
    STEP_SHARE * own.bounds(Pose::IDENTITY).size().max_element()
}
