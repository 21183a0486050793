//! Which pairs of parts have a contact.
//!
//! The broad phase asks this of every pair that it finds, and cannot predict the answer. So each part lists its first
//! few partners in a row that is searched without a branch, and only the rest go in a hash set.

use rustc_hash::FxHashSet;

use super::key;
use crate::broad::Pair;
use crate::rollback::clone_in_place;

/// Partners in a part's row. A pair needs a place in only one of its two rows, and bodies in a heap touch about six.
const PLACES: usize = 7;

const EMPTY: u32 = u32::MAX;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Row {
    partners: [u32; PLACES],
    /// How many of the part's pairs are in the hash set.
    spilled: u32,
}

const EMPTY_ROW: Row = Row { partners: [EMPTY; PLACES], spilled: 0 };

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
        let places = row_a.partners.iter().zip(&row_b.partners);
        let is_listed = places.fold(false, |found, (&of_a, &of_b)| found | (of_a == b) | (of_b == a));
        is_listed | (row_a.spilled.min(row_b.spilled) > 0 && self.spill.contains(&key(pair)))
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.rows.iter().flat_map(|row| row.partners).filter(|&partner| partner != EMPTY).count() + self.spill.len()
    }

    /// Adds a pair that is not in the set.
    pub fn insert(&mut self, pair @ [a, b]: Pair) {
        let needed = a.max(b) as usize + 1;
        if self.rows.len() < needed {
            self.rows.reserve_exact(needed + needed / 8 - self.rows.len());
            self.rows.resize(self.rows.capacity(), EMPTY_ROW);
        }
        if !self.replace(a, EMPTY, b) && !self.replace(b, EMPTY, a) {
            self.spill.insert(key(pair));
            pair.iter().for_each(|&part| self.rows[part as usize].spilled += 1);
        }
    }

    /// Removes a pair that is in the set.
    pub fn remove(&mut self, pair @ [a, b]: Pair) {
        if !self.replace(a, b, EMPTY) && !self.replace(b, a, EMPTY) {
            self.spill.remove(&key(pair));
            pair.iter().for_each(|&part| self.rows[part as usize].spilled -= 1);
        }
    }

    /// Replaces one `old` in the row of `part`. Returns false if there is none.
    fn replace(&mut self, part: u32, old: u32, new: u32) -> bool {
        let place = self.rows[part as usize].partners.iter_mut().find(|partner| **partner == old);
        place.map(|place| *place = new).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::mix;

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
