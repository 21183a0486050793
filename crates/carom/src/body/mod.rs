//! Bodies: a record for what rarely changes, and tables for what every step reads.

mod between;
mod build;
mod copy;
mod edit;
mod mass;
mod motion;
mod outline;
mod pixels;
mod record;
mod reshape;
mod view;

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

pub use edit::BodyMut;
pub(crate) use motion::{accelerate, speed_limits};
pub use outline::Mesh;
pub use pixels::Pixel;
pub(crate) use record::{Ancestor, Record};
pub(crate) use reshape::ChunkId;
pub use view::BodyRef;

use crate::rollback::Ledger;
use crate::room::push_gently;
use crate::simd::{BUNDLE, Quad, Quads, ones};
use crate::tuning::Tuning;
use crate::{BodyId, BodyType, Error, Pose, Result, Rot, Vec2, vec2};

/// The little that is asked of a body by its slot alone.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Status {
    /// Odd while the slot is in use.
    generation: u32,
    pub body_type: BodyType,
    pub has_one_part: bool,
}

/// What held a body up in the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Support {
    /// How many contacts carried load.
    pub loaded: u8,
    /// Whether one of them was with a body that can move.
    pub by_mover: bool,
}

impl Support {
    pub const HEAPED: Self = Self { loaded: 2, by_mover: true };

    /// A heaped body is left to the solver, bounces and all: impacts one at a time would never end in a heap.
    #[inline]
    pub fn is_heaped(self) -> bool {
        self.loaded >= 2 && self.by_mover
    }
}

/// Every body of a world, by slot. Slot 0 is an empty, fixed body that padding refers to.
///
/// A *motion* is a quad of x, y, angle and a spare. All motions of a body that is not awake are zero, so the step can
/// work on whole blocks without asking which of their bodies are awake.
#[derive(Default)]
pub(crate) struct Bodies {
    pub records: Ledger<Record>,
    pub status: Vec<Status>,
    /// In whole blocks.
    pub support: Vec<Support>,
    free: Vec<u32>,
    /// The slots of the bodies with names, by the hashes of those.
    names: HashTable<u32>,
    /// A bit for each awake body of each block.
    awake: Vec<u16>,
    /// The blocks with an awake body, as of the last forecast.
    pub blocks: Vec<u32>,
    /// Whether a body has woken since then.
    pub any_woke: bool,
    /// Bodies with a force or torque to clear, or that arrive, after the step.
    pub forced: Vec<u32>,

    /// The centre of mass, and the cosine and sine of the angle.
    pub pose: Quads,
    /// Inverse mass, inverse inertia, and the distances from the centre of the farthest core vertex and surface point.
    pub mass: Quads,
    /// Seconds spent slow enough to sleep, that speed, and the body's give.
    pub rest: Quads,
    /// What is left of each component of the velocity after a sub-step's damping.
    pub damping: Quads,
    /// Motion: the velocity.
    pub velocity: Quads,
    /// Motion: what gravity and forces add to the velocity in a sub-step.
    pub drive: Quads,
    /// Motion: how the velocity changed in the last step, impacts apart. The solver borrows the room.
    pub change: Quads,
    /// Motion: the velocity at the start of this step.
    pub start: Quads,
    /// Motion: how far the body would go in this step if nothing touched it. The solver borrows the room.
    pub forecast: Quads,
    /// Motion: how far it does go. The spare is 1 if nothing touched it.
    pub travel: Quads,
}

fn name_hash(name: &str) -> u64 {
    FxBuildHasher.hash_one(name)
}

/// The linear part of a motion.
#[inline(always)]
pub(crate) fn linear(motion: Quad) -> Vec2 {
    vec2(motion[0], motion[1])
}

/// A motion from its parts.
#[inline(always)]
pub(crate) fn motion(linear: Vec2, angular: f32) -> Quad {
    [linear.x, linear.y, angular, 0.0]
}

impl Bodies {
    pub fn new() -> Self {
        let mut bodies = Self::default();
        bodies.add_slot();
        bodies.status[0].body_type = BodyType::Fixed;
        bodies
    }

    fn motions(&mut self) -> [&mut Quads; 6] {
        let Self { velocity, drive, change, start, forecast, travel, .. } = self;
        [velocity, drive, change, start, forecast, travel]
    }

    fn add_slot(&mut self) -> u32 {
        let slot = self.records.len();
        if slot.is_multiple_of(BUNDLE) {
            self.awake.push(0);
            self.support.extend([Support::default(); BUNDLE]);
            self.pose.add_block([0.0, 0.0, 1.0, 0.0]);
            for table in [&mut self.mass, &mut self.rest, &mut self.damping] {
                table.add_block([0.0; 4]);
            }
            self.motions().into_iter().for_each(|table| table.add_block([0.0; 4]));
        }
        self.records.put(slot, Record::default());
        push_gently(&mut self.status, Status::default());
        slot as u32
    }

    /// Takes a slot for a body that is not yet awake.
    fn insert(&mut self, record: Record, body_type: BodyType) -> u32 {
        let slot = self.free.pop().unwrap_or_else(|| self.add_slot());
        if let Some(name) = &record.name {
            let hash_of = |&slot: &u32| name_hash(self.records[slot as usize].name.as_deref().unwrap_or_default());
            self.names.insert_unique(name_hash(name), slot, hash_of);
        }
        let last = std::mem::replace(&mut self.records[0].previous, slot);
        self.records[last as usize].next = slot;
        self.records[slot as usize] = Record { previous: last, next: 0, ..record };
        let generation = self.status[slot as usize].generation + 1;
        self.status[slot as usize] = Status { generation, body_type, has_one_part: false };
        self.support[slot as usize] = Support::default();
        slot
    }

    fn remove(&mut self, slot: u32) {
        self.set_awake(slot, false);
        let record = std::mem::take(&mut self.records[slot as usize]);
        self.records[record.previous as usize].next = record.next;
        self.records[record.next as usize].previous = record.previous;
        if let Some(Ok(entry)) = record.name.map(|name| self.names.find_entry(name_hash(&name), |&other| other == slot))
        {
            entry.remove();
        }
        let generation = &mut self.status[slot as usize].generation;
        *generation = generation.wrapping_add(1);
        // A slot that has used up its generations is retired, so that no handle ever comes back to life.
        if *generation != 0 {
            self.free.push(slot);
        }
    }

    pub fn len(&self) -> usize {
        self.records.len() - self.free.len() - 1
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
        BodyId { slot, generation: self.status[slot as usize].generation }
    }

    pub fn slot(&self, id: BodyId) -> Result<u32> {
        let current = self.status.get(id.index()).is_some_and(|status| status.generation == id.generation);
        if current && id.generation % 2 == 1 { Ok(id.slot) } else { Err(Error::StaleBody) }
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.names.find(name_hash(name), |&slot| self.records[slot as usize].name.as_deref() == Some(name)).copied()
    }

    #[inline]
    pub fn is_awake(&self, slot: u32) -> bool {
        self.awake[slot as usize / BUNDLE] >> (slot as usize % BUNDLE) & 1 == 1
    }

    /// Sets the body's bit, and brings it to rest if it is not awake.
    pub fn set_awake(&mut self, slot: u32, awake: bool) {
        let (bits, bit) = (&mut self.awake[slot as usize / BUNDLE], 1 << (slot as usize % BUNDLE));
        *bits = if awake { *bits | bit } else { *bits & !bit };
        self.rest[slot][0] = 0.0;
        self.any_woke |= awake;
        if !awake {
            self.motions().into_iter().for_each(|table| table[slot] = [0.0; 4]);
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

    #[inline]
    pub fn is_heaped(&self, slot: u32) -> bool {
        self.support[slot as usize].is_heaped()
    }

    /// The pose of the body's axes at its centre of mass.
    #[inline]
    pub fn center_pose(&self, slot: u32) -> Pose {
        let [x, y, cos, sin] = self.pose[slot];
        Pose { at: vec2(x, y), rot: Rot { cos, sin } }
    }

    /// The pose of the body's origin.
    pub fn origin_pose(&self, slot: u32) -> Pose {
        let Pose { at, rot } = self.center_pose(slot);
        Pose { at: at - rot * self.records[slot as usize].local_center, rot }
    }

    pub fn set_origin_pose(&mut self, slot: u32, origin: Pose) {
        let center = origin * self.records[slot as usize].local_center;
        self.pose[slot] = [center.x, center.y, origin.rot.cos, origin.rot.sin];
    }

    /// How deep the body may sink into another before that counts as passing through.
    #[inline]
    pub fn give(&self, slot: u32) -> f32 {
        self.rest[slot][2]
    }

    /// The distance from the centre of mass to the farthest point of the body.
    #[inline]
    pub fn radius(&self, slot: u32) -> f32 {
        self.mass[slot][3]
    }

    /// Brings `drive` and `damping` up to date with the body's record.
    pub fn update_drive(&mut self, slot: u32, tuning: &Tuning) {
        if !self.is_dynamic(slot) {
            return self.damping[slot] = [1.0; 4];
        }
        let record = &self.records[slot as usize];
        let [linear, angular] = record.damping.map(|rate| 1.0 / (1.0 + tuning.substep * rate));
        self.damping[slot] = [linear, linear, angular, 1.0];
        if self.is_awake(slot) {
            let [per_mass, per_inertia, ..] = self.mass[slot];
            let acceleration = record.gravity_scale * tuning.gravity + per_mass * record.force;
            self.drive[slot] = motion(tuning.substep * acceleration, tuning.substep * per_inertia * record.torque);
        }
    }
}
