//! Checkpoints: copies of a world's state, to go back to in place.
//!
//! A checkpoint copies the broad phase too, so restoring leaves no work for the next step. Most of the state is flat
//! arrays. What owns memory elsewhere, or seldom changes, is kept in a ledger and copied only where it differs.

use crate::World;

/// A world as it was at one moment. It lives in memory; for a file, see [`World::save`].
///
/// ```
/// # use carom::{Body, Shape, World};
/// let mut world = World::new();
/// let ball = world.add(Body::dynamic().with(Shape::circle(0.5)))?;
/// let mut checkpoint = world.checkpoint();
/// world.step();
/// world.remove(ball)?;
/// world.restore(&checkpoint);
/// assert_eq!(world.body(ball)?.at().y, 0.0);
/// world.step();
/// world.checkpoint_into(&mut checkpoint); // in the same memory
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Checkpoint(Box<World>);

impl Checkpoint {
    /// How many steps the world had taken.
    pub fn steps(&self) -> u64 {
        self.0.steps
    }
}

impl World {
    /// Copies all that is simulated, with the last step's events and what is left of the script.
    #[doc(alias = "snapshot")]
    pub fn checkpoint(&self) -> Checkpoint {
        let mut checkpoint = Checkpoint::default();
        self.checkpoint_into(&mut checkpoint);
        checkpoint
    }

    /// Overwrites a checkpoint, which is faster than making one. It allocates only for what the world has gained.
    pub fn checkpoint_into(&self, checkpoint: &mut Checkpoint) {
        checkpoint.0.copy_from(self);
    }

    /// Goes back to a checkpoint, of this world or another. The same calls then give the same bits, events and handles
    /// as they did the first time.
    ///
    /// Every handle means what it meant at the checkpoint. One that was given out since then is stale until it is given
    /// out again, perhaps for another body if the calls differ. The threads and the instruction set stay as they are.
    #[doc(alias = "rollback")]
    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        self.copy_from(&checkpoint.0);
    }

    /// Becomes an exact copy of another world, as by [restoring](Self::restore) a checkpoint of it.
    pub fn copy_from(&mut self, source: &Self) {
        let Self {
            settings,
            steps,
            random,
            bodies,
            parts,
            contacts,
            joints,
            overlaps,
            log,
            script,
            tuning,
            broad,
            // These hold nothing between steps, or change no result.
            phases: _,
            simd: _,
            cpu: _,
            threads: _,
            profiling: _,
            profile: _,
        } = source;
        self.settings.clone_from(settings);
        self.steps.clone_from(steps);
        self.random.clone_from(random);
        self.bodies.clone_from(bodies);
        self.parts.clone_from(parts);
        self.contacts.clone_from(contacts);
        self.joints.clone_from(joints);
        self.overlaps.clone_from(overlaps);
        self.log.clone_from(log);
        self.script.clone_from(script);
        self.tuning.clone_from(tuning);
        self.broad.clone_from(broad);
    }
}
