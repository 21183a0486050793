//! One part near a character, as the character is to treat it.

use carom_geometry::real::Real;
use carom_geometry::{Convex, Manifold};

use super::Surroundings;
use crate::tools::character::heft::Heft;
use crate::{Aabb, BodyType, Character, Pose, Rot, Vec2, World};

/// The cosine of the widest angle between a one-way platform's solid side and a normal that it has: 75°.
const ONE_WAY_COSINE: f32 = 0.26;

/// A body that gives way at under this share of a character's speed is stuck, and may be stepped onto.
const GIVING_SHARE: f32 = 0.5;

pub(super) struct Obstacle {
    pub convex: Convex,
    pub bounds: Aabb,
    pub part: u32,
    pub body: u32,
    pub is_fixed: bool,
    pub is_dynamic: bool,
    /// For a one-way platform, the side that is solid.
    pub solid_side: Option<Vec2>,
    /// Whether the character is moved out of it. The solver moves a dynamic body out of the character instead.
    pub expels: bool,
    /// Whether it expels only where it is ground, and so upward.
    pub only_lifts: bool,
    /// Whether the character may step up onto it. It first tries to push a loose body that is lighter than itself.
    pub bears: bool,
    /// Whether it has no joints.
    pub is_loose: bool,
    /// Whether it is light and small, and has yet to be kicked.
    pub is_debris: bool,
}

impl Obstacle {
    pub fn is_solid_along(&self, normal: Vec2) -> bool {
        self.solid_side.is_none_or(|side| side.dot(normal) > ONE_WAY_COSINE)
    }
}

/// The pose of a body about its centre after the next step, as seen from `origin`, if it keeps its velocity.
fn foreseen(world: &World, slot: u32, origin: Vec2) -> Pose {
    let (Pose { at, rot }, velocity, step) =
        (world.bodies.center_pose(slot), world.bodies.velocity[slot], world.tuning.step);
    Pose { at: at - origin + step * velocity.linear(), rot: Rot::new(step * velocity.angular) * rot }
}

impl Surroundings {
    /// `ground` is the body that the character stands on, or 0.
    pub(super) fn obstacle(&self, world: &World, index: u32, character: &Character, ground: u32) -> Obstacle {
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
}
