//! What a kernel may read and write of the bodies' tables, while other threads work on them too.
//!
//! A kernel gets the tables only as an [`Access`] to its own bundle's bodies, or as the [`Blocks`] of its own share. It
//! cannot make either without `unsafe`, so it cannot race.
#![allow(unsafe_code)]

use carom_geometry::real::Real;

use crate::base::simd::{Block, Lanes, Quads, Table, Window};
use crate::model::graph::Claim;
use crate::model::{Bodies, MassData, Motion, Transform};

/// The bodies' tables, shared between the solver's threads.
pub(super) struct Tables<'a> {
    pose: &'a Quads<Transform>,
    mass: &'a Quads<MassData>,
    start: &'a Quads<Motion>,
    kick: &'a Quads<Motion>,
    damping: &'a Quads<Motion>,
    any_locked: bool,
    velocity: Table<'a>,
    travel: Table<'a>,
    unconstrained: Table<'a>,
    stride: Table<'a>,
}

/// One block of each table that integration uses.
pub(super) struct Blocks<'a> {
    pub kick: &'a Block,
    pub damping: &'a Block,
    pub velocity: &'a mut Block,
    pub travel: &'a mut Block,
    /// The velocity in this sub-step before any constraint acted.
    pub unconstrained: &'a mut Block,
    /// How far each body moved in this sub-step.
    pub stride: &'a mut Block,
}

/// A table of motions that a constraint reads.
#[derive(Clone, Copy)]
pub(super) enum Read {
    /// The velocity at the start of the step.
    Start,
    /// What gravity and forces add to it in a sub-step.
    Kick,
    Velocity,
    /// How far the body has moved in this step.
    Travel,
    /// How far it moved in this sub-step.
    Stride,
}

/// The bodies of one bundle of constraints.
#[derive(Clone, Copy)]
pub(super) struct Access<'a> {
    tables: &'a Tables<'a>,
    claim: &'a Claim,
}

impl<'a> Tables<'a> {
    /// Also gives the blocks that have an awake body.
    pub fn of(bodies: &'a mut Bodies) -> (Self, &'a [u32]) {
        let Bodies {
            pose, mass, start, kick, damping, velocity, travel, predicted, change, blocks, any_locked, ..
        } = bodies;
        // These two have served their turn, and are filled again before they are next read.
        let (unconstrained, stride) = (predicted.table(), change.table());
        (
            Self {
                pose,
                mass,
                start,
                kick,
                damping,
                any_locked: *any_locked,
                velocity: velocity.table(),
                travel: travel.table(),
                unconstrained,
                stride,
            },
            blocks,
        )
    }

    /// # Safety
    /// While the result lives, nothing else uses this block, and no [`Access`] is used.
    #[inline(always)]
    pub unsafe fn blocks(&self, block: u32) -> Blocks<'a> {
        // SAFETY: the caller has the block to itself.
        let own = |table: Table<'a>| unsafe { table.block(block) };
        let (kick, damping) = (&self.kick.blocks[block as usize], &self.damping.blocks[block as usize]);
        let (velocity, travel) = (own(self.velocity), own(self.travel));
        Blocks { kick, damping, velocity, travel, unconstrained: own(self.unconstrained), stride: own(self.stride) }
    }

    /// # Safety
    /// While the result lives, other threads use only other claims of the same colour, which must not be one that spills.
    #[inline(always)]
    pub unsafe fn access(&'a self, claim: &'a Claim) -> Access<'a> {
        Access { tables: self, claim }
    }
}

impl Access<'_> {
    #[inline(always)]
    pub fn poses<L: Lanes>(self, window: Window<L>) -> [Transform<L::F>; 2] {
        [self.tables.pose.gather(window, self.claim.places(0)), self.tables.pose.gather(window, self.claim.places(1))]
    }

    #[inline(always)]
    pub fn mass<L: Lanes>(self, window: Window<L>, side: usize) -> MassData<L::F> {
        self.tables.mass.gather(window, self.claim.places(side))
    }

    #[inline(always)]
    pub fn motion<L: Lanes>(self, window: Window<L>, read: Read, side: usize) -> Motion<L::F> {
        let table = match read {
            Read::Start => return self.tables.start.gather(window, self.claim.places(side)),
            Read::Kick => return self.tables.kick.gather(window, self.claim.places(side)),
            Read::Velocity => self.tables.velocity,
            Read::Travel => self.tables.travel,
            Read::Stride => self.tables.stride,
        };
        // SAFETY: other threads write only the dynamic bodies of other claims of this colour, and none is in this one.
        unsafe { table.gather(window, self.claim.places(side)) }.into()
    }

    /// Writes the velocities on one side of the items in `which`, where their bodies are dynamic.
    #[inline(always)]
    pub fn set_velocity<L: Lanes>(self, window: Window<L>, side: usize, mut velocity: Motion<L::F>, which: u32) {
        if self.tables.any_locked {
            // The kernels take such a body to give way more than it does, which only slows their convergence.
            let kept = self.tables.damping.gather(window, self.claim.places(side));
            (velocity.x, velocity.y) = (velocity.x.only(kept.x.positive()), velocity.y.only(kept.y.positive()));
        }
        let which = which & self.claim.writable(side);
        // SAFETY: no other claim of this colour has these bodies.
        unsafe { self.tables.velocity.scatter(window, self.claim.places(side), velocity.into(), which) }
    }
}
