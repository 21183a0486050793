//! Dynamics: how bodies move under gravity, contacts, joints and impacts, and when they sleep.

pub(crate) mod direct;
pub(crate) mod fields;
mod forces;
pub(crate) mod impact;
pub(crate) mod integrate;
mod joints;
pub(crate) mod outcome;
pub(crate) mod pre_solve;
pub(crate) mod report;
pub(crate) mod route;
pub(crate) mod sleep;
pub(crate) mod soft;
pub(crate) mod touch;

use crate::base::simd::Cpu;
use crate::collision::Space;
use crate::collision::broad::BroadPhase;
use crate::joints::Joints;
use crate::model::parts::Parts;
use crate::model::tuning::Tuning;
use crate::model::{Bodies, Contacts};

/// The stores that change together when a body wakes or sleeps. A phase that can wake one borrows these.
pub(crate) struct Stores<'a> {
    pub bodies: &'a mut Bodies,
    pub parts: &'a Parts,
    pub contacts: &'a mut Contacts,
    pub joints: &'a mut Joints,
    pub broad: &'a mut BroadPhase,
    pub tuning: &'a Tuning,
    pub cpu: Cpu,
}

impl Stores<'_> {
    #[inline(always)]
    pub fn space(&self) -> Space<'_> {
        let Self { bodies, parts, joints, broad, tuning, cpu, .. } = self;
        Space { bodies, parts, joints, broad, tuning, cpu: *cpu }
    }

    /// The same, with the contacts to change.
    pub fn space_and_contacts(&mut self) -> (Space<'_>, &mut Contacts) {
        let Self { bodies, parts, contacts, joints, broad, tuning, cpu } = self;
        (Space { bodies, parts, joints, broad, tuning, cpu: *cpu }, contacts)
    }
}
