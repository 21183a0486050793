//! Making a planned cut: new bodies, their motion and their joints.

use std::sync::Arc;

use carom_geometry::{Chunks, Region};

use super::mass::Endowment;
use super::plan::{Fragment, Plan, in_body};
use super::{Cut, Rules};
use crate::base::sort;
use crate::model::{Ancestor, Bodies, ChunkId, MassData, Motion, Record};
use crate::world::joint::JointEnd;
use crate::{BodyType, Geometry, JointId, Shape, Vec2, World};

/// How a body moved before it was cut.
#[derive(Clone, Copy)]
struct Parent {
    center: Vec2,
    velocity: Vec2,
    spin: f32,
    /// How far it went in the last step.
    travel: Motion,
    /// For the next step: what each kilogram is pushed with, and what each unit of inertia is twisted with.
    drive: (Vec2, f32),
}

impl Parent {
    fn of(bodies: &Bodies, slot: u32) -> Self {
        let (velocity, record, MassData { inverse_mass, inverse_inertia, .. }) =
            (bodies.velocity[slot], &bodies.records[slot as usize], bodies.mass[slot]);
        Self {
            center: bodies.center_pose(slot).at,
            velocity: velocity.linear(),
            spin: velocity.angular,
            travel: bodies.travel[slot],
            drive: (inverse_mass * record.force, inverse_inertia * record.torque),
        }
    }
}

impl World {
    pub(super) fn apply(&mut self, mut plan: Plan, rules: Rules) -> Cut {
        self.clear_sensor_tiles(&plan);
        let (slot, id, origin) = (plan.slot, self.bodies.id(plan.slot), self.bodies.origin_pose(plan.slot));
        let motion = Parent::of(&self.bodies, slot);
        let endowment = self.endowment(slot);
        self.remember_ancestor(slot);
        self.hand_out_lines(&mut plan);
        sort::by_key(&mut plan.fragments, |fragment| (fragment.piece, fragment.source));
        let joints: Vec<_> =
            self.joint_ends(slot).into_iter().map(|end| (end, self.holder(&plan, end.anchor))).collect();
        let dropped_mass = self.dropped_mass(&plan) * endowment.as_ref().map_or(1.0, Endowment::ratio);
        let mut pixels = self.erase_pixels(&plan);

        let body_type = if rules.release { BodyType::Dynamic } else { self.bodies.body_type(slot) };
        let mut pieces = vec![slot];
        for fragments in plan.fragments.chunk_by(|a, b| a.piece == b.piece).filter(|run| run[0].piece > 0) {
            let shapes = fragments.chunk_by(|a, b| a.source.shape == b.source.shape).map(|fragments| {
                let mut shape = shape_of(&self.bodies.records[slot as usize], fragments);
                self.move_pixels(&plan, fragments, &mut shape, &mut pixels);
                shape
            });
            let shapes = shapes.collect();
            pieces.push(self.add_piece(slot, body_type, shapes));
        }
        let leaving = plan.fragments.iter().filter(|fragment| !fragment.is_new && fragment.piece > 0);
        let removed = plan.replaced.iter().map(|replaced| replaced.id).chain(leaving.map(|fragment| fragment.source));
        let staying = plan.fragments.iter().filter(|fragment| fragment.is_new && fragment.piece == 0);
        let added = staying.map(|fragment| (fragment.source.shape, fragment.region.clone()));
        self.reshape(slot, removed.collect(), added.collect());

        // A tile map with no tiles is still a shape, but is worth keeping only where it stays put to be filled again.
        let record = &self.bodies.records[slot as usize];
        if record.shapes.is_empty() || (record.parts.is_empty() && self.bodies.is_dynamic(slot)) {
            pieces.clear();
        }
        if let Some(endowment) = endowment {
            self.share_out(endowment, &pieces);
        }
        self.set_motions(&pieces, motion, rules.push);
        let broken_joints = self.follow_pieces(slot, joints, &pieces);
        if pieces.is_empty() {
            self.remove(id).expect("the body has only just been cut");
        }
        Cut {
            body: id,
            pieces: pieces.iter().map(|&piece| self.bodies.id(piece)).collect(),
            crossings: plan.crossings.iter().map(|ends| ends.map(|point| origin * point)).collect(),
            removed_area: plan.removed_area as f32,
            dropped_mass,
            broken_joints,
            pixels,
        }
    }

    pub(super) fn remember_ancestor(&mut self, slot: u32) {
        if self.bodies.records[slot as usize].ancestor.is_none() {
            let bounds = self.local_bounds(slot);
            let record = &mut self.bodies.records[slot as usize];
            record.ancestor = Some(Arc::new(Ancestor { name: record.name.clone(), bounds }));
        }
    }

    /// Gives each shape that cannot be cut to the piece nearest to its middle.
    fn hand_out_lines(&self, plan: &mut Plan) {
        let record = &self.bodies.records[plan.slot as usize];
        if plan.piece_count == 1 || record.shapes.iter().all(Shape::is_matter) {
            return;
        }
        let mut middles = vec![(Vec2::ZERO, 0.0); record.shapes.len()];
        for part in record.parts.iter().map(|&part| &self.parts[part]) {
            let (sum, count) = &mut middles[part.shape as usize];
            (*sum, *count) = (*sum + part.convex.mass_properties().center, *count + 1.0);
        }
        let others: Vec<_> = record.chunk_ids().filter(|id| !record.shapes[id.shape as usize].is_matter()).collect();
        for chunks in others.chunk_by(|a, b| a.shape == b.shape) {
            let (sum, count) = middles[chunks[0].shape as usize];
            let piece = self.holder(plan, sum / count + record.local_center).unwrap_or(0);
            let whole = |&source| Fragment { source, region: record.chunk(source), is_new: false, cell: 0, piece };
            plan.fragments.extend(chunks.iter().map(whole));
        }
    }

    /// The piece that holds a point of the body's frame, or is nearest to it. `None` if the point was cut away.
    fn holder(&self, plan: &Plan, point: Vec2) -> Option<u32> {
        let shapes = &self.bodies.records[plan.slot as usize].shapes;
        let distance =
            |id: ChunkId, region: &Arc<Region>| in_body(region, &shapes[id.shape as usize]).signed_distance(point);
        let matter = plan.fragments.iter().filter(|fragment| shapes[fragment.source.shape as usize].is_matter());
        let measured = matter.map(|fragment| (distance(fragment.source, &fragment.region), fragment.piece));
        let (gap, piece) = measured.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f32::INFINITY, 0));
        if gap <= self.tuning.slop {
            return Some(piece);
        }
        let was_held = plan.replaced.iter().any(|replaced| distance(replaced.id, &replaced.region) <= self.tuning.slop);
        // The fragments of a terrain are only those around the cut, so the nearest says nothing.
        (!was_held).then_some(if self.bodies.is_dynamic(plan.slot) { piece } else { 0 })
    }

    fn dropped_mass(&self, plan: &Plan) -> f32 {
        let shapes = &self.bodies.records[plan.slot as usize].shapes;
        let masses = plan.replaced.iter().flat_map(|replaced| {
            replaced.slivers.iter().map(|sliver| shapes[replaced.id.shape as usize].density * sliver.area())
        });
        masses.fold(0.0, |sum, mass| sum + mass) / (self.tuning.metre * self.tuning.metre)
    }

    /// Gives each piece the velocity that its centre had, and its push.
    fn set_motions(&mut self, pieces: &[u32], before: Parent, push: f32) {
        let center = |piece: u32| self.bodies.center_pose(piece).at;
        let mass = |piece: u32| self.bodies.records[piece as usize].mass;
        let total: f32 = pieces.iter().map(|&piece| mass(piece)).sum();
        let mean = |of: &dyn Fn(u32) -> Vec2| pieces.iter().map(|&piece| mass(piece) / total * of(piece)).sum::<Vec2>();
        let mut pushes = vec![Vec2::ZERO; pieces.len()];
        if push > 0.0 && total > 0.0 {
            let middle = before.center + mean(&|piece| center(piece) - before.center);
            let outward = |piece| push * (center(piece) - middle).normalize_or_zero();
            // Pushes from the common centre add no angular momentum, and less their mean they add no momentum.
            let drift = mean(&outward);
            pushes = pieces.iter().map(|&piece| outward(piece) - drift).collect();
        }
        let arrives = pieces.first().is_some_and(|&body| self.bodies.records[body as usize].arrives);
        for (&piece, push) in pieces.iter().zip(pushes) {
            self.bodies.share_travel(piece, before.center, before.travel);
            match self.bodies.body_type(piece) {
                BodyType::Fixed => {}
                BodyType::Kinematic => self.carry_on(piece, before, Vec2::ZERO, arrives),
                BodyType::Dynamic => self.carry_on(piece, before, push, false),
            }
        }
    }

    /// Has a piece move, and be driven in the next step, as it would have been as part of the whole.
    fn carry_on(&mut self, piece: u32, before: Parent, push: Vec2, arrives: bool) {
        let across = (self.bodies.center_pose(piece).at - before.center).perp();
        self.bodies.set_velocity(piece, before.velocity + before.spin * across + push, before.spin, &self.tuning);
        if arrives || before.drive != (Vec2::ZERO, 0.0) {
            let (record, (linear, angular)) = (&mut self.bodies.records[piece as usize], before.drive);
            (record.force, record.torque) = (record.mass * (linear + angular * across), record.inertia * angular);
            record.arrives = arrives;
            self.bodies.forced.push(piece);
        }
    }

    /// Moves each joint to the piece that holds it. Returns those that none holds, which are removed.
    fn follow_pieces(&mut self, slot: u32, joints: Vec<(JointEnd, Option<u32>)>, pieces: &[u32]) -> Vec<JointId> {
        let mut broken = Vec::new();
        for (end, holder) in joints {
            match holder.and_then(|piece| pieces.get(piece as usize)) {
                Some(&piece) if piece == slot && !self.bodies.is_dynamic(slot) => {}
                Some(&piece) => self.rehome_joint(end, piece),
                None => broken.extend(self.remove_joint(end.id).ok().map(|()| end.id)),
            }
        }
        broken
    }
}

/// The shape that some fragments of one of a body's shapes make together. A sprite still has all its parent's pixels.
fn shape_of(record: &Record, fragments: &[Fragment]) -> Shape {
    let index = fragments[0].source.shape;
    let parent = &record.shapes[index as usize];
    if !fragments[0].is_new && record.chunks(index).is_none() {
        return parent.clone();
    }
    let mut chunks = Chunks::default();
    fragments.iter().for_each(|fragment| chunks.push(fragment.region.clone()));
    let geometry = match parent.as_sprite() {
        Some(sprite) => Geometry::Sprite(Box::new(sprite.with_outline(chunks))),
        None => Geometry::Region(chunks),
    };
    parent.with_geometry(geometry)
}
