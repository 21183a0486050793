//! Buoyancy and drag. With A the area of a body that is under, c its centroid and J its second moment, both about the
//! centre of mass:
//!
//! ```text
//! F = −ρ·A·g        τ = c × F        (Archimedes)
//! v̇ = −drag·(ρ·A/m)·(v − flow)       ω̇ = −drag·(ρ·J/I)·(ω − the pool's)
//! ```
//!
//! Drag is integrated implicitly, as damping is, so no amount of it is unstable.

use carom_geometry::real::Real;
use carom_geometry::{Convex, MassProperties};

use super::source::{Source, midway};
use crate::collision::Space;
use crate::limits::MAX_ACCELERATION;
use crate::model::tuning::Tuning;
use crate::model::{Bodies, MassData, Motion};
use crate::{Pose, Vec2};

/// In radii: how closely the polygon that stands for a rounded part follows it. That is 32 sides for a disc.
const ROUNDING_ERROR: f32 = 0.005;

/// In its own weights: the least buoyancy that weakening leaves a body that is wholly under.
const RESERVE: f32 = 2.0;

/// One convex part of a liquid.
#[derive(Clone, Default)]
pub(super) struct Pool {
    /// The outward normal of each side in the sensor's frame, and how far out it is.
    sides: Vec<(Vec2, f32)>,
    /// In kg/unit².
    density: f32,
    drag: f32,
    flow: Vec2,
    /// The outline that is being clipped, and room for the next.
    rings: [Vec<Vec2>; 2],
}

/// What a liquid does to a body.
#[derive(Clone, Copy)]
pub(super) struct Immersion {
    acceleration: Motion,
    /// Linear and angular, in 1/s.
    drag: [f32; 2],
    /// What drag brings the body's velocity to.
    flow: Motion,
}

impl Pool {
    pub fn fill(&mut self, space: Space, source: &Source, density: f32, drag: f32, flow: Vec2) {
        let ring = space.parts[source.part].convex.outline_within(space.tuning.slop);
        let side = |(&from, &to): (&Vec2, &Vec2)| {
            let normal = (from - to).perp().normalize_or_zero();
            (normal, normal.dot(from))
        };
        self.sides.clear();
        self.sides.extend(ring.iter().zip(ring.iter().cycle().skip(1)).map(side));
        (self.density, self.drag, self.flow) = (density / (space.tuning.metre * space.tuning.metre), drag, flow);
    }

    /// What it does to a body that falls at `gravity`, if any of that is under.
    pub fn immersion(&mut self, space: Space, source: &Source, body: u32, gravity: Vec2) -> Option<Immersion> {
        let Space { bodies, parts, tuning, .. } = space;
        let pose = midway(bodies, body, tuning);
        let (mut area, mut moment, mut second_moment) = (0.0, Vec2::ZERO, 0.0);
        for &part in parts.of(bodies, body).iter().filter(|&&part| source.acts_on(space, part)) {
            let under = self.under(&parts[part].convex, source.pose.relative(pose), bodies.radius(body));
            area += under.area;
            moment += under.area * (source.pose.rot * under.center);
            second_moment += under.inertia + under.area * under.center.length_squared();
        }
        if area <= 0.0 {
            return None;
        }
        let MassData { inverse_mass, inverse_inertia, radius, .. } = bodies.mass[body];
        let [linear, angular] = [inverse_mass, inverse_inertia].map(|inverse| self.density * inverse);
        // A very light body would bob at a frequency ω that a step cannot follow, with ω² up to this. Its buoyancy is
        // weakened until ω·Δt = 1, but never so far that it sinks. It then floats g·Δt² too deep at most.
        let stiffness = gravity.length() * linear * 2.0 * radius;
        let afloat = RESERVE / (linear * bodies.records[body as usize].area as f32);
        let (softening, displaced) = ((tuning.hz * tuning.hz / stiffness).at_least(afloat).at_most(1.0), linear * area);
        let carrier = bodies.velocity[parts[source.part].body];
        let carried = carrier.linear() + carrier.angular * (pose.at - source.pose.at).perp();
        Some(Immersion {
            acceleration: Motion::new(
                (-softening * displaced * gravity).clamp_length_max(MAX_ACCELERATION * tuning.metre),
                -softening * angular * moment.perp_dot(gravity),
            ),
            drag: [self.drag * displaced, self.drag * angular * second_moment.at_least(0.0)],
            flow: Motion::new(self.flow + carried, carrier.angular),
        })
    }

    /// How much of a part is under, from its body's centre of mass and in the sensor's axes. The body is at `pose` in the
    /// sensor's frame, and reaches no farther than `radius`.
    fn under(&mut self, convex: &Convex, pose: Pose, radius: f32) -> MassProperties {
        let depths = self.sides.iter().map(|&(normal, offset)| (normal, offset - normal.dot(pose.at)));
        if depths.clone().any(|(_, depth)| depth <= -radius) {
            return MassProperties::default();
        }
        let mut crossing = depths.filter(|&(_, depth)| depth < radius).peekable();
        let convex = convex.placed(Pose { at: Vec2::ZERO, ..pose });
        if crossing.peek().is_none() {
            return convex.mass_properties();
        }
        let [ring, next] = &mut self.rings;
        *ring = convex.outline_within(ROUNDING_ERROR * convex.radius());
        for (normal, depth) in crossing {
            clip(ring, normal, depth, next);
            std::mem::swap(ring, next);
        }
        MassProperties::of_ring(ring)
    }
}

/// Leaves in `kept` the part of a convex ring where `normal`·p ≤ `offset` (Sutherland and Hodgman, 1974).
fn clip(ring: &[Vec2], normal: Vec2, offset: f32, kept: &mut Vec<Vec2>) {
    kept.clear();
    for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        let [start, end] = [from, to].map(|point| normal.dot(point) - offset);
        kept.extend((start <= 0.0).then_some(from));
        kept.extend(((start <= 0.0) != (end <= 0.0)).then(|| from.lerp(to, start / (start - end))));
    }
}

impl Immersion {
    pub fn act(self, bodies: &mut Bodies, body: u32, tuning: &Tuning) {
        let Self { acceleration, drag, flow } = self;
        let [linear, angular] = drag.map(|rate| 1.0 / (1.0 + tuning.substep * rate));
        let (kick, damping) = (bodies.kick[body], bodies.damping[body]);
        bodies.damping[body] =
            Motion { x: linear * damping.x, y: linear * damping.y, angular: angular * damping.angular, ..damping };
        bodies.kick[body] = Motion::new(
            kick.linear() + tuning.substep * acceleration.linear() + (1.0 - linear) * flow.linear(),
            kick.angular + tuning.substep * acceleration.angular + (1.0 - angular) * flow.angular,
        );
    }
}
