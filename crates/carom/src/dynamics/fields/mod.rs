//! Fields: sensors that accelerate, lift and drag the dynamic bodies in them.
//!
//! For one step, a field adds to its bodies' gravity and damping, so the solver, the impact pass and sleep need know
//! nothing of it. It is measured where each body will be halfway through the step. That makes the step a
//! drift-kick-drift leapfrog, which is symplectic: orbits close, and a zone gives back what it took.
//!
//! Each field asks the broad phase for its bodies, and only those that straddle its edge need a manifold.

mod liquid;

use carom_geometry::real::Real;

use super::Stores;
use crate::base::growth::resize_gently;
use crate::base::sort;
use crate::collision::Space;
use crate::collision::broad::Among;
use crate::limits::MAX_ACCELERATION;
use crate::model::tuning::{CONTACT_MARGIN, Tuning};
use crate::model::{Bodies, Motion};
use crate::{Aabb, Field, Pose, Rot, Vec2};
use liquid::{Immersion, Pool};

/// The buffers of the fields.
#[derive(Clone, Default)]
pub(crate) struct Fields {
    /// The parts that have a field, shape by shape, with liquids last.
    sources: Vec<u32>,
    felt: Vec<Felt>,
    /// For each body, one more than its index in `felt`, or zero.
    places: Vec<u32>,
    pool: Pool,
    /// The bodies in one liquid, and what it does to each.
    immersed: Vec<(u32, Immersion)>,
}

/// What the fields do to one body.
#[derive(Clone, Copy)]
struct Felt {
    body: u32,
    /// The source that last acted on it, so that none acts twice on a body of several parts.
    source: u32,
    /// From attraction and acceleration.
    pull: Vec2,
    /// What it has without fields.
    kick: Motion,
    damping: Motion,
}

/// A part with a field, halfway through the step.
struct Source {
    part: u32,
    pose: Pose,
}

/// Where a body will be halfway through the step, if it keeps its velocity.
#[inline]
fn midway(bodies: &Bodies, body: u32, tuning: &Tuning) -> Pose {
    let (Pose { at, rot }, velocity, half) = (bodies.center_pose(body), bodies.velocity[body], 0.5 * tuning.step);
    let turns = (velocity.angular != 0.0) & (bodies.mass[body].core_radius > 0.0);
    Pose { at: at + half * velocity.linear(), rot: if turns { Rot::new(half * velocity.angular) * rot } else { rot } }
}

fn field_of(space: Space, part: u32) -> Field {
    let tag = space.parts.tags[part as usize];
    space.bodies.records[tag.body as usize].shapes[tag.shape as usize].field.expect("a source has a field")
}

impl Fields {
    /// Adds the fields to the gravity and damping of the awake bodies in them, until they are [lifted](Self::lift).
    pub fn apply(&mut self, stores: &mut Stores) {
        if stores.parts.fields.is_empty() {
            return;
        }
        self.lift(stores.bodies);
        resize_gently(&mut self.places, stores.bodies.records.len(), 0);
        let (space, mut sources) = (stores.space(), std::mem::take(&mut self.sources));
        let shape_of = |part: u32| (space.parts[part].body, space.parts[part].shape);
        let is_liquid = |space: Space, part: u32| matches!(field_of(space, part), Field::Liquid { .. });
        sources.clone_from(&space.parts.fields);
        sort::by_key(&mut sources, |&part| (is_liquid(space, part), shape_of(part)));
        let (dry, liquids) = sources.split_at(sources.partition_point(|&part| !is_liquid(space, part)));

        let reach = reach(space);
        dry.chunk_by(|&a, &b| shape_of(a) == shape_of(b)).for_each(|shape| self.pull(space, shape, reach));
        for felt in &self.felt {
            let kick = felt.kick.linear() + stores.tuning.substep * felt.pull;
            stores.bodies.kick[felt.body] = Motion::new(kick, felt.kick.angular);
        }
        for &part in liquids {
            self.immerse(stores.space(), part, reach);
            self.immersed.drain(..).for_each(|(body, immersion)| immersion.act(stores.bodies, body, stores.tuning));
        }
        self.sources = sources;
    }

    /// Gives the bodies their own gravity and damping back.
    pub fn lift(&mut self, bodies: &mut Bodies) {
        for Felt { body, kick, damping, .. } in self.felt.drain(..) {
            (bodies.kick[body], bodies.damping[body], self.places[body as usize]) = (kick, damping, 0);
        }
    }

    /// Adds the acceleration that one shape gives, whose parts are `shape`.
    fn pull(&mut self, space: Space, shape: &[u32], reach: f32) {
        let (field, most) = (field_of(space, shape[0]), MAX_ACCELERATION * space.tuning.metre);
        let pose = midway(space.bodies, space.parts[shape[0]].body, space.tuning);
        let center = if let Field::Attraction { .. } = field { pose * centroid(space, shape) } else { pose.at };
        let acceleration = |body: u32, at: Vec2| match field {
            // Within its own radius of the centre, a body is pulled as it would be inside a ball of that size.
            Field::Attraction { strength } => {
                let range = at.distance(center).at_least(space.bodies.radius(body));
                (strength / (range * range)).at_most(most).at_least(-most) / range * (center - at)
            }
            Field::Acceleration { vector } => vector,
            Field::Liquid { .. } => Vec2::ZERO,
        };
        for &part in shape {
            Source { part, pose }.each_inside(space, Among::Awake, reach, |body, at| {
                if let Some(felt) = feel(&mut self.felt, &mut self.places, space.bodies, body, shape[0]) {
                    felt.pull += acceleration(body, at);
                }
            });
        }
    }

    /// Works out what one part of a liquid does to each body in it.
    fn immerse(&mut self, space: Space, part: u32, reach: f32) {
        let Field::Liquid { density, drag, flow } = field_of(space, part) else { return };
        let source = Source { part, pose: midway(space.bodies, space.parts[part].body, space.tuning) };
        let mut is_filled = false;
        source.each_near(space, Among::Awake, reach, |_, body| {
            let Some(felt) = feel(&mut self.felt, &mut self.places, space.bodies, body, part) else { return };
            if !std::mem::replace(&mut is_filled, true) {
                self.pool.fill(space, &source, density, drag, flow);
            }
            let gravity = space.bodies.records[body as usize].gravity_scale * space.tuning.gravity + felt.pull;
            self.immersed.extend(self.pool.immersion(space, &source, body, gravity).map(|found| (body, found)));
        });
    }
}

/// What a body has felt so far, unless `source` has acted on it already.
#[inline]
fn feel<'a>(
    all: &'a mut Vec<Felt>,
    places: &mut [u32],
    bodies: &Bodies,
    body: u32,
    source: u32,
) -> Option<&'a mut Felt> {
    let place = &mut places[body as usize];
    if *place == 0 {
        all.push(Felt {
            body,
            source: !source,
            pull: Vec2::ZERO,
            kick: bodies.kick[body],
            damping: bodies.damping[body],
        });
        *place = all.len() as u32;
    }
    let felt = &mut all[*place as usize - 1];
    (std::mem::replace(&mut felt.source, source) != source).then_some(felt)
}

/// The farthest that any part is, halfway through the step, from its box in the broad phase.
fn reach(Space { bodies, tuning, .. }: Space) -> f32 {
    let speed = |body: u32| {
        let Motion { x, y, angular, .. } = bodies.velocity[body];
        x.abs() + y.abs() + angular.abs() * bodies.mass[body].core_radius
    };
    0.5 * tuning.step * bodies.awake_slots().map(speed).fold(0.0, f32::at_least) + CONTACT_MARGIN * tuning.slop
}

/// The centroid of some parts of a body, from its centre of mass. That of segments is the middle of the first.
fn centroid(space: Space, parts: &[u32]) -> Vec2 {
    let mut each = parts.iter().map(|&part| space.parts[part].convex.mass_properties());
    let first = each.next().unwrap_or_default();
    let (area, moment) = each.fold((first.area, Vec2::ZERO), |(area, moment), next| {
        (area + next.area, moment + next.area * (next.center - first.center))
    });
    first.center + moment * area.inverse_or_zero()
}

impl Source {
    fn bounds(&self, space: Space) -> Aabb {
        space.parts[self.part].convex.bounds(self.pose)
    }

    /// Whether its field acts on a part.
    #[inline]
    fn acts_on(&self, space: Space, part: u32) -> bool {
        let tag = &space.parts.tags[part as usize];
        tag.dynamic && !tag.sensor && space.parts.may_collide([self.part, part], space.joints)
    }

    /// Visits the parts that it acts on and that may be in it, each with its body, in no set order.
    #[inline]
    fn each_near(&self, space: Space, among: Among, reach: f32, mut visit: impl FnMut(u32, u32)) {
        space.broad.query(space.cpu, self.bounds(space).grown(reach), among, |part| {
            if self.acts_on(space, part) {
                visit(part, space.parts.tags[part as usize].body);
            }
        });
    }

    /// Visits the body of each part that overlaps it, with where that body's centre of mass is.
    #[inline]
    fn each_inside(&self, space: Space, among: Among, reach: f32, mut visit: impl FnMut(u32, Vec2)) {
        self.each_near(space, among, reach, |part, body| {
            let pose = midway(space.bodies, body, space.tuning);
            if space.are_overlapping([self.part, part], self.pose.relative(pose)) {
                visit(body, pose.at);
            }
        });
    }
}

impl Stores<'_> {
    /// Keeps awake the bodies in each field that moves, since what it does to them changes.
    pub fn stir_fields(&mut self) {
        let (space, mut stirred) = (self.space(), Vec::new());
        for &part in &space.parts.fields {
            let Space { bodies, parts, tuning, .. } = space;
            let owner = parts[part].body;
            if bodies.velocity[owner].at_rim(bodies.radius(owner)) > bodies.rest[owner].sleep_speed {
                let source = Source { part, pose: midway(bodies, owner, tuning) };
                // Bodies that are slow enough to sleep are still in their boxes, and no others need be found.
                source.each_inside(space, Among::All, CONTACT_MARGIN * tuning.slop, |body, _| {
                    stirred.extend((!bodies.is_awake(body) || bodies.rest[body].timer > 0.0).then_some(body));
                });
            }
        }
        sort::ascending(&mut stirred);
        stirred.into_iter().for_each(|body| self.wake(body));
    }
}
