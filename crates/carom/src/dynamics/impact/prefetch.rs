//! Prefetches what sweeps and impacts read. A large world's tables have left the cache by now.

use super::Pass;
use crate::base::simd::prefetch;
use crate::model::{Bodies, Pair};

impl Pass<'_, '_> {
    #[inline(always)]
    pub(super) fn prefetch_track(&self, part: u32) {
        let (Bodies { pose, travel, velocity, start, .. }, parts) = (&*self.stores.bodies, self.stores.parts);
        let body = parts.tags[part as usize].body;
        prefetch(&parts[part]);
        prefetch(&pose[body]);
        [travel, velocity, start].into_iter().for_each(|table| prefetch(&table[body]));
    }

    /// In a large world several impacts fall at each moment, and wait for memory together.
    #[inline]
    pub(super) fn prefetch_impact(&self, pair: Pair) {
        let (Bodies { mass, kick, damping, status, .. }, parts) = (&*self.stores.bodies, self.stores.parts);
        for (part, body) in pair.into_iter().zip(parts.bodies(pair)) {
            self.prefetch_track(part);
            prefetch(&mass[body]);
            [kick, damping].into_iter().for_each(|table| prefetch(&table[body]));
            prefetch(&status[body as usize]);
            prefetch(&parts.sole[body as usize]);
            parts.prefetch_extent(part);
            self.stores.broad.prefetch(part);
        }
    }
}
