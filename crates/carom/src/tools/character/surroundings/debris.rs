//! Debris among a character's surroundings: whether it has room to be kicked, and where that leaves it.

use carom_geometry::Manifold;
use carom_geometry::real::Real;

use super::{Contact, Obstacle, Surroundings};
use crate::{Pose, Ray, Rot, Vec2};

/// The cosine of the angle within which a surface faces debris squarely enough to stop it: 72°.
const IN_THE_WAY: f32 = 0.3;

impl Surroundings {
    /// Whether a body can go so far along a unit vector without meeting anything. The links of a chain move together.
    pub fn has_room(&self, body: u32, direction: Vec2, distance: f32) -> bool {
        let ray = Ray { origin: Vec2::ZERO, direction, limit: distance };
        let stops = |other: &Obstacle, own: &Obstacle| {
            let hit = other.convex.cast_convex(&own.convex, Rot::IDENTITY, ray, self.touch);
            let overlap = || Manifold::between(&other.convex, Pose::IDENTITY, &own.convex, Pose::IDENTITY).normal;
            let normal = hit.map(|hit| if hit.normal == Vec2::ZERO { overlap() } else { hit.normal });
            normal.is_some_and(|normal| normal.dot(direction) < -IN_THE_WAY && other.is_solid_along(normal))
        };
        let is_free = |own: &Obstacle| {
            let reach = own.bounds.grown(distance);
            let is_link = |other: &Obstacle| !own.is_loose && !other.is_loose && !other.expels;
            let mut others = self.obstacles.iter().filter(|other| other.body != body && other.bounds.overlaps(reach));
            others.all(|other| is_link(other) || !stops(other, own))
        };
        distance > 0.0 && self.obstacles.iter().filter(|own| own.body == body).all(is_free)
    }

    /// Has done with a piece of debris: it has been kicked so far along a unit vector, or else it bears the character.
    pub fn settle(&mut self, body: u32, kick: Option<(Vec2, f32)>) {
        // Friction takes a little off its way.
        let at = kick.map_or(Vec2::ZERO, |(direction, distance)| (distance - self.berth()).at_least(0.0) * direction);
        for obstacle in self.obstacles.iter_mut().filter(|obstacle| obstacle.body == body) {
            obstacle.convex = obstacle.convex.placed(Pose { at, rot: Rot::IDENTITY });
            obstacle.bounds = obstacle.convex.bounds(Pose::IDENTITY);
            (obstacle.is_debris, obstacle.bears) = (false, kick.is_none());
        }
    }

    /// Leaves all the debris that has not been kicked to be stepped over.
    pub fn bear_all(&mut self) {
        self.obstacles.iter_mut().for_each(|obstacle| obstacle.bears |= obstacle.is_debris);
    }

    /// The middle of the character, in the world.
    pub fn middle(&self) -> Vec2 {
        self.origin + self.own.bounds(Pose::IDENTITY).center()
    }

    pub fn is_loose(&self, contact: &Contact) -> bool {
        self.obstacles[contact.obstacle].is_loose
    }

    pub fn is_debris(&self, contact: &Contact) -> bool {
        self.obstacles[contact.obstacle].is_debris
    }
}
