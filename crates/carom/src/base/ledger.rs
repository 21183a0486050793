//! Copying that reuses memory and skips what has not changed, for checkpoints.

use std::ops::{Deref, Index, IndexMut};
use std::sync::atomic::{AtomicU64, Ordering};

use super::growth::push_gently;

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
