//! The bodies of a bundle of constraints, as the colouring knows them.

use bytemuck::Zeroable;

use crate::base::simd::Places;

/// Where a bundle's bodies are, and which of them it may write.
///
/// Only the graph makes these, from the same flags that it colours by. So within a colour, but for the two that spill,
/// a body that one claim may write is in no other claim, and is in that one once.
#[derive(Clone, Copy, Zeroable)]
pub(crate) struct Claim {
    places: [Places; 2],
    writable: [u32; 2],
}

impl Claim {
    pub(super) fn set(&mut self, item: usize, bodies: [u32; 2], dynamic: [bool; 2]) {
        for side in 0..2 {
            self.places[side].set(item, bodies[side]);
            self.writable[side] = self.writable[side] & !(1 << item) | u32::from(dynamic[side]) << item;
        }
    }

    #[inline(always)]
    pub fn places(&self, side: usize) -> &Places {
        &self.places[side]
    }

    /// A bit for each item whose body on this side is dynamic.
    #[inline(always)]
    pub fn writable(&self, side: usize) -> u32 {
        self.writable[side]
    }
}
