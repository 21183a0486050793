//! The parts around a character, and casts among them.
//!
//! Places are relative to where the character starts, so that they are as precise far from the origin as near it.
//! Platforms are taken as they will be after the next step, which is when the character arrives.

mod debris;
mod obstacle;

use std::ops::ControlFlow;

use carom_geometry::real::Real;
use carom_geometry::{Convex, Manifold};

use super::walk::Way;
use crate::tools::query::contact_point;
use crate::{Character, Pose, Ray, Rot, Surface, Vec2, World};
use obstacle::Obstacle;

/// In slops: an overlap this shallow is a touch. It is a quarter of a millimetre.
const TOUCH: f32 = 0.05;

/// A touch is at most this share of a character's size.
const TOUCH_SHARE: f32 = 0.002;

/// A touch is at least this share of a character's coordinates, which is their rounding error.
const ROUNDING: f32 = 2.0 * f32::EPSILON;

/// In touches: the height of the bumps that a character does not notice, and how deep it may be in a one-way platform
/// that still holds it. It is 5 mm.
const CLEARANCE: f32 = 20.0;

/// In touches: a gap or a ledge this narrow is none.
const HAIR: f32 = 3.0;

/// Where a character meets an obstacle.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    /// Its index in the surroundings.
    pub obstacle: usize,
    /// Where the character then is.
    pub at: Vec2,
    pub normal: Vec2,
}

/// Which obstacles a cast heeds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Heed {
    All,
    Fixed,
    TwoWay,
    Dynamic,
}

pub(super) struct Surroundings {
    /// The character, about its origin.
    pub own: Convex,
    /// Where that origin starts in the world.
    pub origin: Vec2,
    touch: f32,
    /// In the order of their parts.
    obstacles: Vec<Obstacle>,
}

/// How far the ground takes whatever stands on it in the next step.
pub(super) fn carry(world: &World, ground: &Surface) -> Vec2 {
    let (slot, step) = (ground.body.slot, world.tuning.step);
    let (velocity, lever) = (world.bodies.velocity[slot], ground.point - world.bodies.center_pose(slot).at);
    let belt = world.bodies.records[slot as usize].shapes.get(ground.shape).map_or(0.0, |shape| shape.conveyor);
    step * (velocity.linear() - belt * world.tuning.up.y * ground.normal.perp())
        + (Rot::new(step * velocity.angular) * lever - lever)
}

impl Surroundings {
    /// What the character whose solid part is `part` may meet within `range`.
    pub fn new(
        world: &World,
        (part, own): (u32, Convex),
        character: &Character,
        ground: Option<Surface>,
        range: f32,
    ) -> Self {
        let tag = world.parts.tags[part as usize];
        let (origin, size) = (world.bodies.center_pose(tag.body).at, own.bounds(Pose::IDENTITY).size().max_element());
        let touch =
            (TOUCH * world.tuning.slop).at_most(TOUCH_SHARE * size).at_least(ROUNDING * origin.abs().max_element());
        // Half its size allows for platforms that come toward it, and for looking beyond a step.
        let bounds = own.bounds(Pose { at: origin, rot: Rot::IDENTITY }).grown(range + 0.5 * size);
        let query = world.query().colliding_with(tag.filter).without(world.bodies.id(tag.body));
        let mut parts = Vec::new();
        let _ = query.each_part(
            bounds,
            true,
            |convex, frame| convex.bounds(frame).overlaps(bounds),
            |part| {
                parts.push(part);
                ControlFlow::Continue(())
            },
        );
        parts.retain(|&part| {
            let other = world.parts[part].body;
            !world.joints.stop_collision(tag.body, other) && !world.parts.ignored.has(tag.body, other)
        });
        parts.sort_unstable();
        let mut surroundings = Self { own, origin, touch, obstacles: Vec::new() };
        let ground = ground.map_or(0, |ground| ground.body.slot);
        surroundings.obstacles =
            parts.into_iter().map(|part| surroundings.obstacle(world, part, character, ground)).collect();
        surroundings
    }

    /// The solver takes a body straight to the end of its way. If that cuts the corner of a step which it would then
    /// collide with, this is the leg that must be leapt: up before going over, or over before going down. A dynamic body
    /// leaps both, since the solver would catch it on the very corner.
    pub fn leap(&self, &Way { at: end, has_stepped, .. }: &Way, up: Vec2, is_dynamic: bool) -> Vec2 {
        let ((direction, distance), rise) = (end.normalize_and_length(), end.dot(up));
        let heed = if is_dynamic { Heed::All } else { Heed::Dynamic };
        let hit = || self.cast(Vec2::ZERO, direction, distance, heed);
        let cuts = rise.abs() > self.hair() && hit().is_some_and(|hit| hit.at.distance(end) > self.berth());
        match cuts {
            _ if is_dynamic && (cuts || has_stepped) => end,
            true if rise > 0.0 => rise * up,
            true => end - rise * up,
            false => Vec2::ZERO,
        }
    }

    /// The gap that is kept from a dynamic body. If the character touched one as it arrived, the solver would pass its
    /// speed on with unlimited force.
    fn berth(&self) -> f32 {
        0.5 * self.clearance()
    }

    pub fn clearance(&self) -> f32 {
        CLEARANCE * self.touch
    }

    pub fn hair(&self) -> f32 {
        HAIR * self.touch
    }

    /// A shorter move is rounding error.
    pub fn least_move(&self) -> f32 {
        0.25 * self.touch
    }

    /// The first obstacle within `distance` along a unit vector, or a hair beyond.
    pub fn cast(&self, from: Vec2, direction: Vec2, distance: f32, heed: Heed) -> Option<Contact> {
        let ray = Ray { origin: from, direction, limit: distance + self.hair() };
        let heeds = |obstacle: &Obstacle| match heed {
            Heed::All => true,
            Heed::Fixed => obstacle.is_fixed,
            Heed::TwoWay => obstacle.solid_side.is_none(),
            Heed::Dynamic => obstacle.is_dynamic,
        };
        let ends = [from, ray.at(ray.limit)].map(|at| self.own.bounds(Pose { at, rot: Rot::IDENTITY }));
        let swept = ends[0].union(ends[1]).grown(self.hair());
        let is_in_way = |obstacle: &Obstacle| obstacle.bounds.overlaps(swept) && heeds(obstacle);
        let heeded = (0..self.obstacles.len()).filter(|&index| is_in_way(&self.obstacles[index]));
        heeded.filter_map(|index| self.meet(index, ray)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, contact)| contact)
    }

    /// A contact, and a number that is least for the first. Of obstacles that are touched already, that is the deepest:
    /// a shallower one may only be the corner of the next tile.
    fn meet(&self, index: usize, ray: Ray) -> Option<(f32, Contact)> {
        let obstacle = &self.obstacles[index];
        let hit = obstacle.convex.cast_convex(&self.own, Rot::IDENTITY, ray, self.touch)?;
        let (mut contact, mut order) = (Contact { obstacle: index, at: hit.point, normal: hit.normal }, hit.t);
        if hit.t == 0.0 {
            let manifold = self.manifold(&contact);
            order = manifold.separation();
            if hit.normal == Vec2::ZERO {
                // The character is in it already, and may go any way but deeper.
                let goes_deeper = manifold.normal.dot(ray.direction) * ray.limit < -self.touch;
                let holds = obstacle.solid_side.is_none() || manifold.separation() > -self.clearance();
                contact.normal = Some(manifold.normal).filter(|_| goes_deeper && holds)?;
            }
        }
        if let Some(side) = obstacle.solid_side.filter(|_| !obstacle.is_solid_along(contact.normal)) {
            // The foot of a one-way ramp is met edge on, and its solid side is only a hair higher.
            let raised = Ray { origin: ray.origin + self.hair() * side, limit: ray.limit + self.clearance(), ..ray };
            contact.normal = obstacle.convex.cast_convex(&self.own, Rot::IDENTITY, raised, self.touch)?.normal;
        }
        obstacle.is_solid_along(contact.normal).then_some((order, contact))
    }

    /// `contact`, met along `direction`, with the normal that is there a hair to the side. Where the tiles of a slope
    /// meet, a sharp corner of the character would otherwise find a ledge as wide as a touch.
    pub fn past_seam(&self, contact: Contact, direction: Vec2) -> Contact {
        let middle = contact.at + self.own.bounds(Pose::IDENTITY).center();
        let aside = (middle - self.point(&contact)).reject_from_normalized(direction).normalize_or_zero();
        let origin = contact.at + self.hair() * (aside - direction);
        let beside = self.meet(contact.obstacle, Ray { origin, direction, limit: 2.0 * self.clearance() });
        beside.map_or(contact, |(_, beside)| Contact { normal: beside.normal, ..contact })
    }

    /// The obstacle that the character is deepest in, of those that it is moved out of, and how deep.
    pub fn deepest(&self, at: Vec2, is_ground: impl Fn(Vec2) -> bool) -> Option<(f32, Contact)> {
        let bounds = self.own.bounds(Pose { at, rot: Rot::IDENTITY });
        let near = |(_, obstacle): &(usize, &Obstacle)| obstacle.expels && obstacle.bounds.overlaps(bounds);
        let overlaps = self.obstacles.iter().enumerate().filter(near).filter_map(|(index, obstacle)| {
            let contact = Contact { obstacle: index, at, normal: Vec2::ZERO };
            let manifold = self.manifold(&contact);
            let is_in = -manifold.separation() > self.least_move() && obstacle.is_solid_along(manifold.normal);
            let is_in = is_in && (!obstacle.only_lifts || is_ground(manifold.normal));
            is_in.then_some((-manifold.separation(), Contact { normal: manifold.normal, ..contact }))
        });
        overlaps.max_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn manifold(&self, contact: &Contact) -> Manifold {
        let pose = Pose { at: contact.at, rot: Rot::IDENTITY };
        Manifold::between(&self.obstacles[contact.obstacle].convex, Pose::IDENTITY, &self.own, pose)
    }

    pub fn point(&self, contact: &Contact) -> Vec2 {
        contact_point(&self.manifold(contact), self.clearance())
    }

    pub fn is_fixed(&self, contact: &Contact) -> bool {
        self.obstacles[contact.obstacle].is_fixed
    }

    pub fn bears(&self, contact: &Contact) -> bool {
        self.obstacles[contact.obstacle].bears
    }

    pub fn surface(&self, world: &World, contact: &Contact) -> Surface {
        let part = &world.parts[self.obstacles[contact.obstacle].part];
        let (body, point) = (world.bodies.id(part.body), self.origin + self.point(contact));
        Surface { body, shape: part.shape as usize, point, normal: contact.normal }
    }
}
