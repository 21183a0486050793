//! Checkpoints: copies of a world's state, to go back to in place.
//!
//! A checkpoint copies the broad phase too, so restoring leaves no work for the next step. Most of the state is flat
//! arrays. What owns memory elsewhere, or seldom changes, is kept in a [`Ledger`] and copied only where it differs.

use std::ops::{Deref, Index, IndexMut};
use std::sync::atomic::{AtomicU64, Ordering};

use crate::World;
use crate::room::push_gently;

/// Implements `Clone` so that `clone_from` reuses the memory of every field, which the derived one does not.
macro_rules! clone_in_place {
    ($name:ident$(<$parameter:ident>)? { $($field:ident),* $(,)? }) => {
        impl$(<$parameter: Clone>)? Clone for $name$(<$parameter>)? {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use clone_in_place;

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
    pub fn checkpoint(&self) -> Checkpoint {
        let mut checkpoint = Checkpoint::default();
        self.checkpoint_into(&mut checkpoint);
        checkpoint
    }

    /// Overwrites a checkpoint, which is faster than making one. It allocates only for what the world has gained.
    pub fn checkpoint_into(&self, checkpoint: &mut Checkpoint) {
        checkpoint.0.copy_state(self);
    }

    /// Goes back to a checkpoint, of this world or another. The same calls then give the same bits, events and handles
    /// as they did the first time.
    ///
    /// Every handle means what it meant at the checkpoint. One that was given out since then is stale until it is given
    /// out again, perhaps for another body if the calls differ. The threads and the instruction set stay as they are.
    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        self.copy_state(&checkpoint.0);
    }

    fn copy_state(&mut self, source: &Self) {
        let Self {
            settings,
            steps,
            random,
            bodies,
            parts,
            contacts,
            joints,
            sensors,
            log,
            script,
            tuning,
            broad,
            // These hold nothing between steps, or change no result.
            narrow: _,
            solver: _,
            impacts: _,
            islands: _,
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
        self.sensors.clone_from(sensors);
        self.log.clone_from(log);
        self.script.clone_from(script);
        self.tuning.clone_from(tuning);
        self.broad.clone_from(broad);
    }
}

/// A list that knows which of its items are the same as another list's, without comparing them.
///
/// Each item has a stamp, which is new whenever it is written to and is copied along with it.
pub(crate) struct Ledger<T> {
    items: Vec<T>,
    stamps: Vec<u64>,
}

/// Stamps are unique among all worlds, since any checkpoint may be restored into any world. They reach no result.
fn new_stamp() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl<T> Default for Ledger<T> {
    fn default() -> Self {
        Self { items: Vec::new(), stamps: Vec::new() }
    }
}

impl<T: Clone> Ledger<T> {
    /// Replaces an item, or adds one just past the end.
    pub fn put(&mut self, index: usize, item: T) {
        if index < self.len() {
            return self[index] = item;
        }
        push_gently(&mut self.items, item);
        push_gently(&mut self.stamps, new_stamp());
    }
}

impl<T: Clone> Clone for Ledger<T> {
    fn clone(&self) -> Self {
        Self { items: self.items.clone(), stamps: self.stamps.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.items.truncate(source.len());
        for (index, (ours, theirs)) in self.stamps.iter().zip(&source.stamps).enumerate() {
            if ours != theirs {
                self.items[index].clone_from(&source.items[index]);
            }
        }
        self.items.extend_from_slice(&source.items[self.items.len()..]);
        self.stamps.clone_from(&source.stamps);
    }
}

impl<T> Deref for Ledger<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> Index<usize> for Ledger<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.items[index]
    }
}

impl<T> IndexMut<usize> for Ledger<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        self.stamps[index] = new_stamp();
        &mut self.items[index]
    }
}
