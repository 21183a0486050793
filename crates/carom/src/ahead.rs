//! Fetches data into the cache a little before a step reads it.
//!
//! A large world's tables do not stay in the cache from one phase to the next, and most of its step would be spent
//! waiting for them. Nothing here changes a result.

use crate::World;
use crate::body::Bodies;
use crate::broad::{BroadPhase, Pair};
use crate::part::Parts;
use crate::simd::prefetch;

/// Awake parts: from so many up, fetching ahead saves more than it costs. They no longer fit a core's own cache.
const LARGE: usize = 3_500;

/// Bundles: working on this many takes about as long as fetching the next from memory.
pub(crate) const BUNDLES_AHEAD: usize = 2;

impl BroadPhase {
    /// Whether so many parts are awake that it pays to fetch ahead.
    #[inline]
    pub fn is_large(&self) -> bool {
        self.awake_len() > LARGE
    }
}

impl Parts {
    /// Fetches what the reach of a part follows from, but for its body.
    #[inline(always)]
    pub fn expect_extent(&self, part: u32) {
        prefetch(&self.tags[part as usize]);
        prefetch(&self.extents[part as usize]);
    }
}

impl World {
    /// Fetches what the sweep of a part reads.
    #[inline(always)]
    pub(crate) fn expect_track(&self, part: u32) {
        let (Bodies { pose, travel, velocity, start, .. }, body) = (&self.bodies, self.parts.tags[part as usize].body);
        prefetch(&self.parts[part]);
        [pose, travel, velocity, start].into_iter().for_each(|table| prefetch(&table[body]));
    }

    /// Fetches what an impact reads. In a large world several fall at each moment, and wait for memory together.
    #[inline]
    pub(crate) fn expect_impact(&self, pair: Pair) {
        for part in pair {
            let (Bodies { mass, drive, damping, status, .. }, body) =
                (&self.bodies, self.parts.tags[part as usize].body);
            self.expect_track(part);
            [mass, drive, damping].into_iter().for_each(|table| prefetch(&table[body]));
            prefetch(&status[body as usize]);
            prefetch(&self.parts.sole[body as usize]);
            self.parts.expect_extent(part);
            self.broad.expect(part);
        }
    }
}
