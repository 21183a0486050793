//! The bodies that have moved, for hosts that keep transforms of their own.

use crate::base::simd::BUNDLE;
use crate::{BodyRef, World};

impl World {
    /// Each body that moved in the last step, or was teleported since the step before, once. The cost follows the
    /// number that are awake, however many are not.
    ///
    /// ```
    /// use carom::{Body, Shape, World};
    /// let mut world = World::new();
    /// world.add(Body::fixed().with(Shape::rect(20.0, 1.0)))?;
    /// let ball = world.add(Body::dynamic().at([0.0, 5.0]).with(Shape::circle(0.5)))?;
    /// world.step();
    /// assert!(world.moved().map(|body| body.id()).eq([ball]));
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[doc(alias = "active_bodies", alias = "body_events", alias = "move_events")]
    pub fn moved(&self) -> impl Iterator<Item = BodyRef<'_>> {
        let (bodies, events) = (&self.bodies, &self.log.events);
        let slots = bodies.blocks.iter().flat_map(|&block| block * BUNDLE as u32..(block + 1) * BUNDLE as u32);
        // Falling asleep and being teleported both wipe out a body's travel.
        let others = [events.slept(), &events.placed, &self.log.placed].into_iter().flatten();
        let others = others.filter_map(|&id| bodies.slot(id).ok());
        let mut others: Vec<_> = others.filter(|&slot| !bodies.has_travelled(slot)).collect();
        others.sort_unstable();
        others.dedup();
        let travelled = slots.filter(|&slot| bodies.has_travelled(slot));
        travelled.chain(others).map(|slot| BodyRef { world: self, slot })
    }
}
