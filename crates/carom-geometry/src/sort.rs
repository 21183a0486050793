//! Stable sorting that takes little code.
//!
//! The standard sort is compiled anew for each type and order, at some kilobytes each. In WebAssembly, which is
//! downloaded, all callers here share one. A stable sort has only one result, so it is the same on every platform.

use std::cmp::Ordering;

/// Up to this many items are sorted by insertion, which allocates nothing.
const MAX_INSERTED: usize = 12;

/// Sorts `items`, and keeps equal ones in their order.
pub fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if cfg!(target_family = "wasm") { sort_shared(&mut Sorting { items, compare }) } else { items.sort_by(compare) }
}

/// Sorts `items` by a key that is cheap to find, and keeps equal ones in their order.
pub fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

/// Sorts `items` in their own order.
pub fn ascending<T: Ord>(items: &mut [T]) {
    by(items, T::cmp);
}

/// All that a sort needs to know of a list.
trait List {
    fn len(&self) -> usize;
    fn compare(&self, a: usize, b: usize) -> Ordering;
    fn swap(&mut self, a: usize, b: usize);
}

struct Sorting<'a, T, F> {
    items: &'a mut [T],
    compare: F,
}

impl<T, F: Fn(&T, &T) -> Ordering> List for Sorting<'_, T, F> {
    fn len(&self) -> usize {
        self.items.len()
    }

    fn compare(&self, a: usize, b: usize) -> Ordering {
        (self.compare)(&self.items[a], &self.items[b])
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.items.swap(a, b);
    }
}

#[inline(never)]
fn sort_shared(list: &mut dyn List) {
    let len = list.len();
    if len <= MAX_INSERTED {
        for mut index in 1..len {
            while index > 0 && list.compare(index - 1, index).is_gt() {
                list.swap(index - 1, index);
                index -= 1;
            }
        }
        return;
    }
    let mut sources: Vec<_> = (0..len).collect();
    sources.sort_by(|&a, &b| list.compare(a, b));
    // Each cycle of the permutation is walked once, and marked as done on the way.
    for start in 0..len {
        let mut index = start;
        loop {
            let source = std::mem::replace(&mut sources[index], index);
            if source == start {
                break;
            }
            list.swap(index, source);
            index = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn the_shared_sort_agrees_with_the_standard_one() {
        let mut random = Random::new(1);
        for len in 0..200 {
            let mut items: Vec<_> = (0..len).map(|place| (random.below(20), place)).collect();
            let mut wanted = items.clone();
            wanted.sort_by_key(|item| item.0);
            sort_shared(&mut Sorting {
                items: &mut items,
                compare: |a: &(usize, i32), b: &(usize, i32)| a.0.cmp(&b.0),
            });
            assert_eq!(items, wanted);
        }
    }
}
