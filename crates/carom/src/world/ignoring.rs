//! Pairs of bodies that pass through each other.

use crate::base::check;
use crate::{BodyId, Error, Result, World, limits};

impl World {
    /// Has two bodies ignore each other, or cease to: they neither collide nor sense each other, and no field of one acts
    /// on the other. A touch that this rules out ends with the next step. The pieces of a cut body ignore what it did.
    ///
    /// ```
    /// # use carom::{Body, Shape, World};
    /// let mut world = World::new();
    /// let archer = world.add(Body::kinematic().with(Shape::circle(0.5)))?;
    /// let arrow = world.add(Body::dynamic().velocity([30.0, 0.0]).with(Shape::rect(0.6, 0.02)))?;
    /// world.set_ignored(archer, arrow, true)?;
    /// assert!(world.is_ignored(arrow, archer)?);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a handle is stale, both are the same, or the world has as many such pairs as it [may](limits::MAX_ITEMS).
    #[doc(alias = "filter joint", alias = "collision exception")]
    pub fn set_ignored(&mut self, a: BodyId, b: BodyId, is_ignored: bool) -> Result<()> {
        let bodies @ [a, b] = [self.bodies.slot(a)?, self.bodies.slot(b)?];
        if a == b {
            return Err(Error::ignores_itself());
        }
        if self.parts.ignored.has(a, b) == is_ignored {
            return Ok(());
        }
        if is_ignored {
            check::count("ignore", self.parts.ignored.len() + 1, "ignored pairs", limits::MAX_ITEMS)?;
        }
        // Before the first step, bodies that were asked to be asleep stay so.
        if self.steps > 0 {
            bodies.iter().for_each(|&body| self.stores().wake(body));
        }
        self.parts.ignored.set(a, b, is_ignored);
        self.remove_contacts_between(a, b);
        self.stores().renew_pairs(bodies);
        Ok(())
    }

    /// Whether two bodies [ignore](Self::set_ignored) each other.
    ///
    /// # Errors
    /// If a handle is stale.
    pub fn is_ignored(&self, a: BodyId, b: BodyId) -> Result<bool> {
        Ok(self.parts.ignored.has(self.bodies.slot(a)?, self.bodies.slot(b)?))
    }

    /// Every pair of bodies that ignore each other.
    pub fn ignored(&self) -> impl ExactSizeIterator<Item = [BodyId; 2]> {
        self.parts.ignored.sorted().into_iter().map(|pair| pair.map(|body| self.bodies.id(body)))
    }
}
