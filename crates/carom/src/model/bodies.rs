//! Bodies: a record for what rarely changes, and tables for what every step reads.

use std::hash::BuildHasher;

use carom_geometry::real::Real;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::shapes::Shapes;
use super::tuning::Tuning;
use super::{MassData, Motion, Record, Rest, Transform};
use crate::base::growth::push_gently;
use crate::base::ledger::{Ledger, clone_in_place};
use crate::base::simd::{BUNDLE, Quads, ones};
use crate::base::slots::Slots;
use crate::limits::MAX_SPIN;
use crate::{BodyId, BodyType, Error, Pose, Result, Rot, Vec2, vec2};

/// The little that is asked of a body by its slot alone.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Status {
    pub body_type: BodyType,
    pub has_one_part: bool,
    /// A disabled body is never awake, and its parts are not in the broad phase.
    pub is_disabled: bool,
}

/// What pressed on a body, in the last step in which anything might bounce or was swept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Support {
    /// One of the bodies that did, or zero.
    pub presser: u32,
    /// Whether another did too.
    pub is_shared: bool,
    /// Whether any of them can move.
    pub by_mover: bool,
    /// How many dynamic bodies touched it without pressing, in a world with gravity.
    pub beside: u8,
    /// The last of those, or zero.
    pub neighbour: u32,
}

/// Where a body changed its path within the last step. They are numbered from 1.
#[derive(Clone, Copy)]
pub(crate) struct Waypoint {
    /// Seconds into the step.
    pub time: f32,
    /// From its pose at the start of the step.
    pub offset: Vec2,
    pub angle: f32,
    /// The number of the body's waypoint before this one, or zero.
    pub previous: u32,
}

/// Every body of a world, by slot. Slot 0 is an empty, fixed body that padding refers to.
///
/// All motions of a body that is not awake are zero, so the step can
/// work on whole blocks without asking which of their bodies are awake.
#[derive(Default)]
pub(crate) struct Bodies {
    pub records: Ledger<Record>,
    pub status: Vec<Status>,
    /// In whole blocks.
    pub support: Vec<Support>,
    pub handles: Slots,
    pub shapes: Shapes,
    /// The slots of the bodies with names, by the hashes of those.
    names: HashTable<u32>,
    /// A bit for each awake body of each block.
    awake: Vec<u16>,
    /// The blocks with an awake body, as of the last prediction.
    pub blocks: Vec<u32>,
    /// Whether a body has woken since then.
    pub any_woke: bool,
    /// False only if no awake body has a [strain](Rest::strain) above zero.
    any_strained: bool,
    /// False only if no body is locked along an axis.
    pub any_locked: bool,
    /// Bodies that have a force or torque, had one in the last step, or arrive. Some may be listed twice.
    pub forced: Vec<u32>,
    /// Each time since the last report that a body woke (true) or fell asleep.
    pub stirrings: Vec<(BodyId, bool)>,
    /// The bodies that are characters, in order.
    pub characters: Vec<u32>,

    pub pose: Quads<Transform>,
    pub mass: Quads<MassData>,
    pub rest: Quads<Rest>,
    /// The share of each component of the velocity that a sub-step's damping leaves: none along an axis that is locked.
    pub damping: Quads<Motion>,
    pub velocity: Quads<Motion>,
    /// What gravity and steady forces add to the velocity in a sub-step.
    pub kick: Quads<Motion>,
    /// How the velocity changed in the last step, impacts apart. The solver borrows the room.
    pub change: Quads<Motion>,
    /// The velocity, averaged over the last few steps, of a body that is nearly slow enough to sleep.
    pub mean: Quads<Motion>,
    /// The velocity at the start of this step.
    pub start: Quads<Motion>,
    /// The predicted displacement: how far the body would go in this step if nothing touched it. The solver borrows
    /// the room.
    pub predicted: Quads<Motion>,
    /// How far it does go.
    pub travel: Quads<Motion>,
    /// By way of these, if it took an impact.
    pub waypoints: Vec<Waypoint>,
}

fn name_hash(name: &str) -> u64 {
    FxBuildHasher.hash_one(name)
}

impl Bodies {
    pub fn new() -> Self {
        Self::with_handles(Slots::default())
    }

    /// No bodies yet, and room for each slot of `handles`.
    pub fn with_handles(handles: Slots) -> Self {
        let mut bodies = Self { handles, ..Self::default() };
        (0..bodies.handles.limit()).for_each(|_| bodies.add_slot());
        bodies.status[0].body_type = BodyType::Fixed;
        bodies
    }

    fn motions(&mut self) -> [&mut Quads<Motion>; 7] {
        let Self { velocity, kick, change, mean, start, predicted, travel, .. } = self;
        [velocity, kick, change, mean, start, predicted, travel]
    }

    fn add_slot(&mut self) {
        let slot = self.records.len();
        if slot.is_multiple_of(BUNDLE) {
            self.awake.push(0);
            self.support.extend([Support::default(); BUNDLE]);
            self.pose.add_block(Transform { cos: 1.0, ..Transform::default() });
            self.mass.add_block(MassData::default());
            self.rest.add_block(Rest::default());
            self.damping.add_block(Motion::ZERO);
            self.motions().into_iter().for_each(|table| table.add_block(Motion::ZERO));
        }
        self.records.put(slot, Record::default());
        push_gently(&mut self.status, Status::default());
    }

    /// Takes a slot for a body that is not yet awake.
    pub fn insert(&mut self, mut record: Record, body_type: BodyType) -> u32 {
        let slot = self.handles.take();
        if slot as usize == self.records.len() {
            self.add_slot();
        }
        let name = record.name.take();
        let last = std::mem::replace(&mut self.records[0].previous, slot);
        self.records[last as usize].next = slot;
        let shape_ids = (0..record.shapes.len()).map(|index| self.shapes.insert(slot, index)).collect();
        self.records[slot as usize] = Record { shape_ids, previous: last, next: 0, ..record };
        self.status[slot as usize] = Status { body_type, ..Status::default() };
        self.support[slot as usize] = Support::default();
        self.set_name(slot, name);
        slot
    }

    /// Gives a body a name that no other has, or none.
    pub fn set_name(&mut self, slot: u32, name: Option<Box<str>>) {
        let old = self.records[slot as usize].name.as_deref();
        if let Some(Ok(entry)) = old.map(|old| self.names.find_entry(name_hash(old), |&other| other == slot)) {
            entry.remove();
        }
        if let Some(name) = &name {
            let hash_of = |&slot: &u32| name_hash(self.records[slot as usize].name.as_deref().unwrap_or_default());
            self.names.insert_unique(name_hash(name), slot, hash_of);
        }
        self.records[slot as usize].name = name;
    }

    pub fn remove(&mut self, slot: u32) {
        self.set_running(slot, false);
        self.set_name(slot, None);
        self.set_walker(slot, None);
        let record = std::mem::take(&mut self.records[slot as usize]);
        record.shape_ids.iter().for_each(|id| self.shapes.handles.give_up(id.slot));
        self.records[record.previous as usize].next = record.next;
        self.records[record.next as usize].previous = record.previous;
        self.handles.give_up(slot);
    }

    pub fn len(&self) -> usize {
        self.handles.len()
    }

    /// The slots in use, in the order their bodies were added.
    pub fn slots(&self) -> impl Iterator<Item = u32> {
        let next = |&slot: &u32| Some(self.records[slot as usize].next).filter(|&next| next != 0);
        std::iter::successors(next(&0), next)
    }

    /// The slots of the awake bodies, lowest first.
    pub fn awake_slots(&self) -> impl Iterator<Item = u32> {
        let blocks = self.awake.iter().zip((0..).step_by(BUNDLE));
        blocks.flat_map(|(&bits, first)| ones(bits.into()).map(move |lane| first + lane as u32))
    }

    #[inline]
    pub fn id(&self, slot: u32) -> BodyId {
        self.handles.id(slot)
    }

    pub fn slot(&self, id: BodyId) -> Result<u32> {
        self.handles.slot(id).ok_or(Error::StaleBody)
    }

    pub fn is_live(&self, slot: u32) -> bool {
        self.handles.is_live(slot)
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.names.find(name_hash(name), |&slot| self.records[slot as usize].name.as_deref() == Some(name)).copied()
    }

    #[inline]
    pub fn is_awake(&self, slot: u32) -> bool {
        self.awake[slot as usize / BUNDLE] >> (slot as usize % BUNDLE) & 1 == 1
    }

    /// Wakes a body that sleeps, or the reverse.
    pub fn set_awake(&mut self, slot: u32, awake: bool) {
        self.stirrings.push((self.id(slot), awake));
        self.set_running(slot, awake);
    }

    /// Sets the body's bit, with no event, and brings it to rest if it is not awake.
    pub fn set_running(&mut self, slot: u32, awake: bool) {
        let (bits, bit) = (&mut self.awake[slot as usize / BUNDLE], 1 << (slot as usize % BUNDLE));
        *bits = if awake { *bits | bit } else { *bits & !bit };
        self.rest[slot].timer = 0.0;
        self.any_woke |= awake;
        self.any_strained |= self.rest[slot].strain > 0.0;
        if !awake {
            self.motions().into_iter().for_each(|table| table[slot] = Motion::ZERO);
        }
    }

    /// Brings `blocks` up to date.
    pub fn list_blocks(&mut self) {
        self.blocks.clear();
        self.blocks.extend(self.awake.iter().zip(0..).filter(|(bits, _)| **bits != 0).map(|(_, block)| block));
        self.any_woke = false;
    }

    /// Sets a velocity, held to the limits.
    pub fn set_velocity(&mut self, slot: u32, velocity: Vec2, spin: f32, tuning: &Tuning) {
        let limit = tuning.max_speed * self.freedom(slot);
        let motion = Motion::new(velocity.min(limit).max(-limit) + 0.0, spin.at_most(MAX_SPIN).at_least(-MAX_SPIN));
        match self.is_enabled(slot) {
            true => self.velocity[slot] = motion,
            false => self.records[slot as usize].kept_motion = motion,
        }
    }

    /// A body's velocity, or the one that it keeps while it is disabled.
    pub fn motion(&self, slot: u32) -> Motion {
        if self.is_enabled(slot) { self.velocity[slot] } else { self.records[slot as usize].kept_motion }
    }

    /// Whether it went anywhere in the last step, and is still awake.
    pub fn has_travelled(&self, slot: u32) -> bool {
        let travel = self.travel[slot];
        travel.linear() != Vec2::ZERO || travel.angular != 0.0
    }

    #[inline]
    pub fn is_enabled(&self, slot: u32) -> bool {
        !self.status[slot as usize].is_disabled
    }

    /// 1 along each axis that the body can move along, and 0 along one that is locked.
    #[inline]
    pub fn freedom(&self, slot: u32) -> Vec2 {
        let is_locked = |kept: f32| self.any_locked && kept == 0.0;
        vec2((!is_locked(self.damping[slot].x)).into(), (!is_locked(self.damping[slot].y)).into())
    }

    /// A bit for each awake body of a block.
    #[inline]
    pub fn awake_bits(&self, block: usize) -> u32 {
        self.awake[block].into()
    }

    /// Whether the body in a lane of a block is awake.
    #[inline]
    pub fn is_lane_awake(&self, block: usize, lane: usize) -> bool {
        self.awake[block] >> lane & 1 == 1
    }

    pub fn set_strain(&mut self, slots: &[u32], strain: f32) {
        slots.iter().for_each(|&slot| self.rest[slot].strain = strain + 0.0);
        self.any_strained |= strain > 0.0;
    }

    /// Visits the awake bodies whose islands are being solved directly, each with its strain.
    pub fn for_each_strained(&mut self, mut visit: impl FnMut(u32, f32)) {
        if self.any_strained {
            let strained = self.awake_slots().filter(|&slot| self.rest[slot].strain > 0.0 && self.is_dynamic(slot));
            self.any_strained = strained.map(|slot| visit(slot, self.rest[slot].strain)).count() > 0;
        }
    }

    /// Forgets what held the awake bodies up.
    pub fn clear_support(&mut self) {
        for &block in &self.blocks {
            let support = &mut self.support[block as usize * BUNDLE..][..BUNDLE];
            match self.awake[block as usize] {
                u16::MAX => support.fill(Support::default()),
                awake => ones(awake.into()).for_each(|lane| support[lane] = Support::default()),
            }
        }
    }

    #[inline]
    pub fn body_type(&self, slot: u32) -> BodyType {
        self.status[slot as usize].body_type
    }

    #[inline]
    pub fn is_dynamic(&self, slot: u32) -> bool {
        self.body_type(slot) == BodyType::Dynamic
    }

    /// Whether constraints can move it: it is dynamic and enabled.
    pub fn is_simulated(&self, slot: u32) -> bool {
        self.is_dynamic(slot) && self.is_enabled(slot)
    }

    /// The pose of the body's axes at its centre of mass.
    #[inline]
    pub fn center_pose(&self, slot: u32) -> Pose {
        let Transform { x, y, cos, sin } = self.pose[slot];
        Pose { at: vec2(x, y), rot: Rot { cos, sin } }
    }

    /// The pose of the body's origin.
    pub fn origin_pose(&self, slot: u32) -> Pose {
        let Pose { at, rot } = self.center_pose(slot);
        Pose { at: at - rot * self.records[slot as usize].local_center, rot }
    }

    pub fn set_origin_pose(&mut self, slot: u32, origin: Pose) {
        let center = origin * self.records[slot as usize].local_center;
        self.pose[slot] = Transform { x: center.x, y: center.y, cos: origin.rot.cos, sin: origin.rot.sin };
    }

    /// How deep the body may sink into another before that counts as passing through.
    #[inline]
    pub fn max_penetration(&self, slot: u32) -> f32 {
        self.rest[slot].max_penetration
    }

    /// The distance from the centre of mass to the farthest point of the body.
    #[inline]
    pub fn radius(&self, slot: u32) -> f32 {
        self.mass[slot].radius
    }

    /// Brings `kick` and `damping` up to date with the body's record.
    pub fn update_kick(&mut self, slot: u32, tuning: &Tuning) {
        if !self.is_dynamic(slot) {
            return self.damping[slot] = [1.0; 4].into();
        }
        let record = &self.records[slot as usize];
        let [linear, angular] = record.damping.map(|rate| 1.0 / (1.0 + tuning.substep * rate));
        let [x, y] = record.lock_axes.map(|is_locked| linear.only(!is_locked));
        self.damping[slot] = [x, y, angular, 1.0].into();
        self.any_locked |= record.lock_axes != [false; 2];
        if self.is_awake(slot) {
            let [x, y, angular] = record.load.steady.map(|gain| gain / tuning.substeps as f32);
            let fall = tuning.substep * (record.gravity_scale * tuning.gravity);
            self.kick[slot] = Motion::new(fall + vec2(x, y), angular);
        }
    }
}

clone_in_place!(Bodies {
    records,
    status,
    support,
    handles,
    shapes,
    names,
    awake,
    blocks,
    any_woke,
    any_strained,
    any_locked,
    forced,
    stirrings,
    characters,
    pose,
    mass,
    rest,
    damping,
    velocity,
    kick,
    change,
    mean,
    start,
    predicted,
    waypoints,
    travel
});
