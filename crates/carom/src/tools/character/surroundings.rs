//! The parts around a character, and casts among them.
//!
//! Places are relative to where the character starts, so that they are as precise far from the origin as near it.
//! Platforms are taken as they will be after the next step, which is when the character arrives.

use std::ops::ControlFlow;

use carom_geometry::real::Real;
use carom_geometry::{Convex, Manifold};

use super::heft::Heft;
use crate::tools::query::contact_point;
use crate::{Aabb, BodyType, Character, Pose, Ray, Rot, Surface, Vec2, World};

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

/// The cosine of the widest angle between a one-way platform's solid side and a normal that it has: 75°.
const ONE_WAY_COSINE: f32 = 0.26;

/// The cosine of the angle within which a surface faces debris squarely enough to stop it: 72°.
const IN_THE_WAY: f32 = 0.3;

/// A body that gives way at under this share of a character's speed is stuck, and may be stepped onto.
const GIVING_SHARE: f32 = 0.5;

struct Obstacle {
    convex: Convex,
    bounds: Aabb,
    part: u32,
    body: u32,
    is_fixed: bool,
    is_dynamic: bool,
    /// For a one-way platform, the side that is solid.
    solid_side: Option<Vec2>,
    /// Whether the character is moved out of it. The solver moves a dynamic body out of the character instead.
    expels: bool,
    /// Whether it expels only where it is ground, and so upward.
    only_lifts: bool,
    /// Whether the character may step up onto it. It first tries to push a loose body that is lighter than itself.
    bears: bool,
    /// Whether it has no joints.
    is_loose: bool,
    /// Whether it is light and small, and has yet to be kicked.
    is_debris: bool,
}

impl Obstacle {
    fn is_solid_along(&self, normal: Vec2) -> bool {
        self.solid_side.is_none_or(|side| side.dot(normal) > ONE_WAY_COSINE)
    }
}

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

/// The pose of a body about its centre after the next step, as seen from `origin`, if it keeps its velocity.
fn foreseen(world: &World, slot: u32, origin: Vec2) -> Pose {
    let (Pose { at, rot }, velocity, step) =
        (world.bodies.center_pose(slot), world.bodies.velocity[slot], world.tuning.step);
    Pose { at: at - origin + step * velocity.linear(), rot: Rot::new(step * velocity.angular) * rot }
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

    fn obstacle(&self, world: &World, index: u32, character: &Character, ground: u32) -> Obstacle {
        let part = &world.parts[index];
        let (body_type, pose) = (world.bodies.body_type(part.body), world.bodies.center_pose(part.body));
        let now = Pose { at: pose.at - self.origin, ..pose };
        let is_platform = body_type == BodyType::Kinematic || part.body == ground;
        let convex = part.convex.rounded(part.convex.radius() + self.berth().only(part.is_dynamic()));
        let heft = Heft::of(world, part.body, character, &self.own);
        // Debris underfoot can lift a character, as on a lift, but cannot throw it aside by skidding or spinning.
        let only_lifts = heft.is_debris && heft.is_loose;
        let then = if is_platform { foreseen(world, part.body, self.origin) } else { now };
        let lifted = || now.at + (then.at - now.at).project_onto_normalized(world.gravity().normalize_or(Vec2::Y));
        let convex = convex.placed(if only_lifts { Pose { at: lifted(), ..now } } else { then });
        let is_stuck = character.wall.is_some_and(|wall| {
            let [own, its] =
                [character.motion(), world.bodies.velocity[part.body].linear()].map(|it| -it.dot(wall.normal));
            wall.body.slot == part.body && its < GIVING_SHARE * own
        });
        let mut obstacle = Obstacle {
            convex,
            bounds: convex.bounds(Pose::IDENTITY),
            part: index,
            body: part.body,
            is_fixed: body_type == BodyType::Fixed,
            is_dynamic: part.is_dynamic(),
            solid_side: part.one_way.then(|| pose.rot * world.tuning.up),
            expels: is_platform || body_type == BodyType::Fixed,
            bears: !heft.is_outweighed() || is_stuck || part.body == ground,
            only_lifts,
            is_loose: heft.is_loose,
            is_debris: heft.is_debris && part.body != ground,
        };
        if part.one_way {
            let start = Manifold::between(&part.convex, now, &self.own, Pose::IDENTITY);
            obstacle.expels &= start.separation() > -self.clearance() && obstacle.is_solid_along(start.normal);
        }
        obstacle
    }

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

    /// The solver takes a body straight to `end`. If that cuts the corner of a step which it would then collide with,
    /// this is the leg that must be leapt: up before going over, or over before going down.
    pub fn leap(&self, end: Vec2, up: Vec2, is_dynamic: bool) -> Vec2 {
        let ((direction, distance), rise) = (end.normalize_and_length(), end.dot(up));
        let heed = if is_dynamic { Heed::All } else { Heed::Dynamic };
        let cuts =
            || self.cast(Vec2::ZERO, direction, distance, heed).is_some_and(|hit| hit.at.distance(end) > self.berth());
        match rise.abs() > self.hair() && cuts() {
            // The solver would catch a dynamic body on the very corner.
            true if is_dynamic => end,
            true if rise > 0.0 => rise * up,
            true => end - rise * up,
            false => Vec2::ZERO,
        }
    }

    /// The middle of the character, in the world.
    pub fn middle(&self) -> Vec2 {
        self.origin + self.own.bounds(Pose::IDENTITY).center()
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

    pub fn is_loose(&self, contact: &Contact) -> bool {
        self.obstacles[contact.obstacle].is_loose
    }

    pub fn is_debris(&self, contact: &Contact) -> bool {
        self.obstacles[contact.obstacle].is_debris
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
