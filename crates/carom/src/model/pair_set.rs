//! Which pairs of parts have a contact.
//!
//! The broad phase asks this of every pair that it finds, and cannot predict the answer. So each part lists its first
//! few partners in a row that is searched without a branch, and only the rest go in a hash set.

use rustc_hash::FxHashSet;

use super::key;
use crate::base::growth::resize_gently;
use crate::base::ledger::clone_in_place;
use crate::model::Pair;

/// Partners in a part's row. A pair needs a place in only one of its two rows, and bodies in a heap touch about six.
const PLACES: usize = 7;

const EMPTY: u32 = u32::MAX;

/// A part's partners, and then `EMPTY` less the number of its pairs in the hash set. That is no part's number, so the
/// whole row can be searched at once.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Row([u32; PLACES + 1]);

const EMPTY_ROW: Row = Row([EMPTY; PLACES + 1]);

/// A set of unordered pairs of parts.
#[derive(Default)]
pub(crate) struct PairSet {
    rows: Vec<Row>,
    spill: FxHashSet<u64>,
}

clone_in_place!(PairSet { rows, spill });

impl PairSet {
    #[inline(always)]
    pub fn contains(&self, pair @ [a, b]: Pair) -> bool {
        let [row_a, row_b] = [a, b].map(|part| self.rows.get(part as usize).unwrap_or(&EMPTY_ROW));
        let places = row_a.0.iter().zip(&row_b.0);
        let is_listed = places.fold(false, |found, (&of_a, &of_b)| found | (of_a == b) | (of_b == a));
        is_listed | (row_a.0[PLACES].max(row_b.0[PLACES]) != EMPTY && self.has_spilled(pair))
    }

    #[cold]
    fn has_spilled(&self, pair: Pair) -> bool {
        self.spill.contains(&key(pair))
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.rows.iter().flat_map(|row| &row.0[..PLACES]).filter(|&&partner| partner != EMPTY).count()
            + self.spill.len()
    }

    /// Adds a pair that is not in the set.
    pub fn insert(&mut self, pair @ [a, b]: Pair) {
        let needed = a.max(b) as usize + 1;
        if self.rows.len() < needed {
            resize_gently(&mut self.rows, needed, EMPTY_ROW);
        }
        if !self.replace(a, EMPTY, b) && !self.replace(b, EMPTY, a) {
            self.spill.insert(key(pair));
            pair.iter().for_each(|&part| self.rows[part as usize].0[PLACES] -= 1);
        }
    }

    /// Removes a pair that is in the set.
    pub fn remove(&mut self, pair @ [a, b]: Pair) {
        if !self.replace(a, b, EMPTY) && !self.replace(b, a, EMPTY) {
            self.spill.remove(&key(pair));
            pair.iter().for_each(|&part| self.rows[part as usize].0[PLACES] += 1);
        }
    }

    /// Replaces one `old` in the row of `part`. Returns false if there is none.
    fn replace(&mut self, part: u32, old: u32, new: u32) -> bool {
        let place = self.rows[part as usize].0[..PLACES].iter_mut().find(|partner| **partner == old);
        place.map(|place| *place = new).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::mix;

    #[test]
    fn it_agrees_with_a_plain_set_as_rows_fill_and_empty() {
        let (mut set, mut plain) = (PairSet::default(), FxHashSet::default());
        for round in 0..20_000 {
            let pair = [0, 1].map(|side| (mix(round, side) % 40) as u32);
            assert_eq!(set.contains(pair), plain.contains(&key(pair)));
            if plain.remove(&key(pair)) {
                set.remove(pair);
            } else if pair[0] != pair[1] {
                plain.insert(key(pair));
                set.insert(pair);
            }
        }
        assert!(!set.spill.is_empty());
    }
}
