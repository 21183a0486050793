//! From a world to the world section of a save, and back.

use std::sync::Arc;

use carom_geometry::Mask;

use super::codec::fault;
use super::format_2::{SavedBody, SavedJoint, SavedTouch, SavedWorld};
use crate::base::check;
use crate::base::handle::Handle;
use crate::base::slots::{Generations, Slots};
use crate::joints::{self, JointState, Joints};
use crate::limits;
use crate::model::Script;
use crate::model::events::Log;
use crate::model::graph::{Graph, is_permutation};
use crate::model::solid;
use crate::model::{Bodies, Record, Walker};
use crate::{
    Body, BodyId, BodyRef, BodyType, Character, JointId, JointKind, JointRef, Pose, Result, Shape, ShapeTouch, Vec2,
    World,
};

/// m: where a body may be in a save. One that has fallen for a year at the speed limit is still within it.
const FARTHEST: f32 = 1e11;

/// Half of what a count of steps can hold, so that it never overflows.
const MAX_STEPS: u64 = u64::MAX / 2;

/// How far the squared length of a stored rotation may be from 1: a hundred times what rounding leaves.
const ROTATION_ERROR: f32 = 1e-4;

impl SavedWorld {
    /// Each pattern in this file names every field, so that new state cannot be left out of a save unnoticed.
    pub fn of(world: &World) -> Self {
        let World {
            settings,
            steps,
            random,
            bodies,
            contacts,
            joints,
            overlaps,
            log,
            script,
            parts,
            // These follow from the above, or hold nothing between steps, or change no result.
            tuning: _,
            broad: _,
            phases: _,
            simd: _,
            cpu: _,
            threads: _,
            profiling: _,
            profile: _,
        } = world;
        let Log { changes, cuts, placed, events: _ } = log;
        let Joints { graph, generations, teleports, .. } = joints;
        let solid =
            contacts.graph.iter().filter(|(_, contact)| contact.is_touching()).map(|(_, contact)| contact.parts);
        let sensed = overlaps.graph.iter().map(|(_, overlap)| overlap.parts);
        Self {
            settings: *settings,
            steps: *steps,
            random: random.clone(),
            bodies: world.bodies().map(SavedBody::of).collect(),
            free_bodies: bodies.handles.vacancies(),
            shapes: world.bodies().flat_map(BodyRef::shape_ids).copied().collect(),
            free_shapes: bodies.shapes.handles.vacancies(),
            joints: world.joints().map(|joint| SavedJoint::of(world, joint)).collect(),
            free_joints: graph.free_edges().iter().map(|&edge| generations.id(edge)).collect(),
            ignored: parts.ignored.sorted(),
            teleports: teleports.clone(),
            touching: solid.chain(sensed).map(|pair| SavedTouch::of(ShapeTouch::of(bodies, parts, pair))).collect(),
            touch_changes: changes.clone(),
            stirrings: bodies.stirrings.clone(),
            placed: placed.clone(),
            cuts: cuts.clone(),
            script: script.remaining().to_vec(),
        }
    }

    /// A world with no contacts, and the pairs that touched.
    pub fn build(self) -> Result<(World, Vec<ShapeTouch>)> {
        let Self {
            settings,
            steps,
            random,
            bodies,
            free_bodies,
            shapes,
            free_shapes,
            joints,
            free_joints,
            teleports,
            ignored,
            touching,
            touch_changes,
            stirrings,
            placed,
            cuts,
            script,
        } = self;
        let mut world = World::with_settings(settings)?;
        let live: Vec<_> = bodies.iter().map(|body| body.id).collect();
        check_handles(&live, &free_bodies, 1)?;
        world.bodies = Bodies::with_handles(Slots::before(&live, &free_bodies));
        check_handles(&shapes, &free_shapes, 1)?;
        world.bodies.shapes.handles = Slots::before(&shapes, &free_shapes);
        for (index, body) in bodies.into_iter().enumerate() {
            body.add_to(&mut world).map_err(|error| error.within(format_args!("bodies[{index}]")))?;
        }
        add_joints(&mut world, joints, &free_joints)?;

        teleports.iter().try_for_each(|(_, pose)| check_pose(*pose, &world))?;
        world.joints.teleports = teleports;
        if !ignored.iter().all(|&pair| is_pair(pair, &world.bodies)) {
            return Err(fault("a pair that it ignores makes no sense"));
        }
        ignored.into_iter().for_each(|[a, b]| world.parts.ignored.set(a, b, true));
        let is_sound = touch_changes.iter().all(|(_, change)| (-1..=1).contains(change)) && steps <= MAX_STEPS;
        let touching: Option<_> = touching.into_iter().map(|touch| touch.among(&world.bodies)).collect();
        let touching =
            touching.filter(|_| is_sound).ok_or_else(|| fault("its record of steps and contacts makes no sense"))?;
        (world.steps, world.random, world.script) = (steps, random, Script::new(script));
        world.log = Log { changes: touch_changes, cuts, placed, ..Log::default() };
        world.bodies.stirrings = stirrings;
        Ok((world, touching))
    }
}

/// Each slot from `first` must come once, with an odd generation if and only if it is in use.
fn check_handles<Id: Handle>(live: &[Id], free: &[Id], first: u32) -> Result<()> {
    let fits =
        is_permutation(live.iter().chain(free).map(|id| id.split().0.wrapping_sub(first)), live.len() + free.len())
            && live.iter().all(|id| id.split().1 % 2 == 1)
            && free.iter().all(|id| id.split().1.is_multiple_of(2));
    if fits { Ok(()) } else { Err(fault("its handles make no sense")) }
}

fn is_pair([a, b]: [u32; 2], bodies: &Bodies) -> bool {
    a != b && bodies.is_live(a) && bodies.is_live(b)
}

impl SavedTouch {
    fn of(ShapeTouch { a, b, shape_a, shape_b }: ShapeTouch) -> Self {
        Self { bodies: [a.slot, b.slot], shapes: [shape_a.slot, shape_b.slot] }
    }

    fn among(self, bodies: &Bodies) -> Option<ShapeTouch> {
        let (Self { bodies: [a, b], shapes }, handles) = (self, &bodies.shapes.handles);
        let are_shapes = shapes == [0; 2] || shapes.iter().all(|&slot| handles.is_live(slot));
        (is_pair([a, b], bodies) && are_shapes).then(|| {
            let [shape_a, shape_b] = shapes.map(|slot| handles.id(slot));
            ShapeTouch { a: bodies.id(a.min(b)), b: bodies.id(a.max(b)), shape_a, shape_b }
        })
    }
}

impl SavedBody {
    fn of(body: BodyRef) -> Self {
        let &Record {
            ref ancestor,
            ref walker,
            force,
            torque,
            arrives,
            // This belongs to the cache.
            load: _,
            // These are in the description.
            name: _,
            data: _,
            user_data: _,
            shapes: _,
            given: _,
            kept_motion: _,
            lock_rotation: _,
            lock_axes: _,
            sleep_speed: _,
            gravity_scale: _,
            damping: _,
            // These are listed for the whole world.
            shape_ids: _,
            // These follow from the shapes, and from the order of the bodies.
            solids: _,
            weighing: _,
            polygons: _,
            parts: _,
            local_center: _,
            area: _,
            mass: _,
            inertia: _,
            previous: _,
            next: _,
        } = body.record();
        let load = (force != Vec2::ZERO || torque != 0.0).then_some((force, torque));
        Self {
            id: body.id(),
            body: Body { angle: 0.0, character: None, ..body.describe() },
            rot: body.pose().rot,
            load,
            arrives,
            ancestor: ancestor.as_deref().cloned(),
            walker: walker.as_deref().copied(),
        }
    }

    fn add_to(self, world: &mut World) -> Result<()> {
        let Self { id, mut body, rot, load, arrives, ancestor, walker } = self;
        let (metre, (force, torque)) = (world.tuning.metre, load.unwrap_or_default());
        let origin = Pose { at: body.at, rot };
        check_pose(origin, world)?;
        check::vector("force", force, f32::MAX)?;
        check::finite("torque", torque)?;
        body.shapes.iter().try_for_each(|shape| check_sprite(shape, world))?;

        // A body may have travelled to where none can be added.
        let limit = Vec2::splat(limits::MAX_COORDINATE * metre);
        body.at = body.at.clamp(-limit, limit);
        let (velocity, spin, is_kinematic) = (body.velocity, body.spin, body.body_type == BodyType::Kinematic);
        // Cuts may have taken the world past the limit on parts.
        world.add_within(body, usize::MAX)?;
        if is_kinematic && !world.body(id)?.is_asleep() {
            world.bodies.set_velocity(id.slot, velocity, spin, &world.tuning);
        }
        let record = &mut world.bodies.records[id.slot as usize];
        (record.force, record.torque, record.arrives, record.ancestor) =
            (force, torque, arrives, ancestor.map(Arc::new));
        world.bodies.forced.extend((load.is_some() || arrives).then_some(id.slot));
        walker.iter().try_for_each(|walker| check_walker(walker, id, world))?;
        world.bodies.set_walker(id.slot, walker);
        world.bodies.set_origin_pose(id.slot, origin);
        world.broad.place_body(&world.bodies, &world.parts, id.slot);
        Ok(())
    }
}

fn check_walker(
    &Walker { character, blow, leap, tether, is_stepped: _ }: &Walker,
    id: BodyId,
    world: &World,
) -> Result<()> {
    let Character { body, ground, wall, ceiling, drift, riding, walking, .. } = character;
    character.check(world)?;
    let surfaces = [ground, wall, ceiling].into_iter().flatten();
    if body != id || surfaces.clone().any(|surface| !(0.0..2.0).contains(&surface.normal.length_squared())) {
        return Err(fault("a character makes no sense"));
    }
    check::within("gravityScale", tether.map_or(0.0, |tether| tether.gravity_scale), limits::MAX_FACTOR)?;
    let mut vectors =
        surfaces.map(|it| it.point).chain([drift, riding, walking, blow, leap]).chain(tether.map(|it| it.planned));
    vectors.try_for_each(|vector| check::vector("character", vector, FARTHEST * world.tuning.metre).map(drop))
}

/// Checks what the engine sets in a sprite of a world, and so takes on trust. One with no outline would be traced, and
/// many that share a mask could then take far more memory than the file.
fn check_sprite(shape: &Shape, world: &World) -> Result<()> {
    let Some(sprite) = shape.as_sprite() else { return Ok(()) };
    let (pixels, trace) =
        sprite.pixels.as_ref().zip(sprite.trace.as_ref()).ok_or_else(|| fault("a sprite is incomplete"))?;
    let size = [pixels.mask.width(), pixels.mask.height()];
    let is_inside = (0..2)
        .all(|axis| pixels.corner[axis].checked_add(size[axis]).is_some_and(|end| end <= pixels.image_size[axis]));
    let is_too_large = sprite.is_tile_map() && pixels.image_size.iter().any(|&side| side > Mask::MAX_SIDE);
    if !is_inside || is_too_large || trace.scale != sprite.pixel_step(world.tuning.up) {
        return Err(fault("a sprite's size makes no sense"));
    }
    check::vector("pivot", pixels.pivot, u32::MAX as f32)?;
    solid::check_outline("outline", &trace.chunks, &world.tuning)
}

impl SavedJoint {
    fn of(world: &World, joint: JointRef) -> Self {
        let id = joint.id();
        // The rest follows from the record, but for the impulses, which belong to the cache.
        let JointState { bodies, collide, anchors: _, form: _, drive: _, link: _, held: _, free: _ } =
            *world.joints.graph.get(id.slot);
        let joints::Record { anchors, settings } = world.joints.records[id.index()];
        Self { id, bodies, anchors, collide: collide != 0, settings }
    }

    fn add_to(self, world: &mut World) -> Result<()> {
        let Self { id, bodies: bodies @ [a, b], anchors, collide, mut settings } = self;
        let is_drag = matches!(settings.kind, JointKind::Drag { .. });
        if a == b || !world.bodies.is_live(b) || if is_drag { a != 0 } else { !world.bodies.is_live(a) } {
            return Err(fault("a joint's body is missing"));
        }
        settings.check(&world.tuning)?;
        let is_complete = match settings.kind {
            JointKind::Slider { axis } | JointKind::Wheel { axis } => axis.is_normalized(),
            JointKind::Drag { target, max_force } => target.is_some() && max_force.is_some(),
            _ => settings.kind.length_mut().is_none_or(|length| length.is_some()),
        };
        is_complete.then_some(()).ok_or_else(|| fault("a joint is incomplete"))?;
        anchors
            .iter()
            .try_for_each(|&anchor| check::vector("anchor", anchor, FARTHEST * world.tuning.metre).map(drop))?;
        let holds = bodies.iter().all(|&body| world.bodies.is_enabled(body));
        if holds && bodies.iter().any(|&body| world.bodies.is_dynamic(body) && world.bodies.is_awake(body)) {
            bodies.iter().for_each(|&body| world.wake_dynamic(body));
        }
        world.attach_joint(bodies, collide);
        world.joints.generations.advance(id.slot);
        world.joints.records[id.index()] = joints::Record { anchors, settings };
        world.start_joint(id.slot);
        Ok(())
    }
}

fn add_joints(world: &mut World, joints: Vec<SavedJoint>, free: &[JointId]) -> Result<()> {
    let live: Vec<_> = joints.iter().map(|joint| joint.id).collect();
    check_handles(&live, free, 0)?;
    world.joints.graph = Graph::with_free_edges(free.iter().chain(live.iter().rev()).map(|id| id.slot).collect());
    let unused = joints::Record { anchors: [Vec2::ZERO; 2], settings: JointKind::Hinge.into() };
    (0..joints.len() + free.len()).for_each(|edge| world.joints.records.put(edge, unused));
    world.joints.generations = Generations::before(&live, free);
    let add = |(index, joint): (usize, SavedJoint)| {
        joint.add_to(world).map_err(|error| error.within(format_args!("joints[{index}]")))
    };
    joints.into_iter().enumerate().try_for_each(add)
}

fn check_pose(Pose { at, rot }: Pose, world: &World) -> Result<()> {
    check::vector("at", at, FARTHEST * world.tuning.metre)?;
    check::between("angle", rot.cos * rot.cos + rot.sin * rot.sin, 1.0 - ROTATION_ERROR..=1.0 + ROTATION_ERROR)
        .map(drop)
}
