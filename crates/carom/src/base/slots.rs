//! The slot map behind every kind of handle: small numbers that are used again, told apart by a generation.

use super::growth::{push_gently, resize_gently};
use super::handle::Handle;
use super::ledger::clone_in_place;

/// How often each slot has been taken or given up, so odd while it is in use.
#[derive(Default)]
pub(crate) struct Generations {
    counts: Vec<u32>,
}

clone_in_place!(Generations { counts });

impl Generations {
    /// Those of slots that are all free, such that `coming` are the handles that their slots get next.
    pub fn before<Id: Handle>(coming: &[Id], vacant: &[Id]) -> Self {
        let coming = coming.iter().map(|id| id.split()).map(|(slot, generation)| (slot, generation - 1));
        let mut generations = Self::default();
        for (slot, generation) in coming.chain(vacant.iter().map(|id| id.split())) {
            *generations.count_mut(slot) = generation;
        }
        generations
    }

    fn count_mut(&mut self, slot: u32) -> &mut u32 {
        if self.counts.len() <= slot as usize {
            resize_gently(&mut self.counts, slot as usize + 1, 0);
        }
        &mut self.counts[slot as usize]
    }

    /// Takes a slot that is free, or gives up one that is in use.
    pub fn advance(&mut self, slot: u32) {
        let count = self.count_mut(slot);
        *count = count.wrapping_add(1);
    }

    #[inline]
    pub fn id<Id: Handle>(&self, slot: u32) -> Id {
        Id::join(slot, self.counts[slot as usize])
    }

    /// The slot of a handle, unless that is stale.
    #[inline]
    pub fn slot(&self, id: impl Handle) -> Option<u32> {
        let (slot, generation) = id.split();
        (self.counts.get(slot as usize) == Some(&generation) && generation % 2 == 1).then_some(slot)
    }

    pub fn is_live(&self, slot: u32) -> bool {
        self.counts.get(slot as usize).is_some_and(|count| count % 2 == 1)
    }

    /// The slots in use, lowest first.
    pub fn live(&self) -> impl Iterator<Item = u32> {
        (0..self.counts.len() as u32).filter(|&slot| self.is_live(slot))
    }
}

/// Hands out slots from 1 upward, and the one that was given up last before any other. Slot 0 names nothing.
pub(crate) struct Slots {
    generations: Generations,
    free: Vec<u32>,
    live: usize,
}

clone_in_place!(Slots { generations, free, live });

impl Default for Slots {
    fn default() -> Self {
        Self { generations: Generations { counts: vec![0] }, free: Vec::new(), live: 0 }
    }
}

impl std::ops::Deref for Slots {
    type Target = Generations;

    #[inline]
    fn deref(&self) -> &Generations {
        &self.generations
    }
}

impl Slots {
    /// None in use yet. It hands out `coming` in order, and is then left with `vacant`. Together they have each slot once.
    pub fn before<Id: Handle>(coming: &[Id], vacant: &[Id]) -> Self {
        let usable = vacant.iter().filter(|id| id.split().1 != 0);
        let free = usable.chain(coming.iter().rev()).map(|id| id.split().0).collect();
        let mut generations = Generations::before(coming, vacant);
        generations.count_mut(0);
        Self { generations, free, live: 0 }
    }

    /// How many are in use.
    pub fn len(&self) -> usize {
        self.live
    }

    /// One more than the highest slot so far.
    pub fn limit(&self) -> usize {
        self.counts.len()
    }

    pub fn take(&mut self) -> u32 {
        let slot = self.free.pop().unwrap_or(self.limit() as u32);
        self.generations.advance(slot);
        self.live += 1;
        slot
    }

    pub fn give_up(&mut self, slot: u32) {
        self.generations.advance(slot);
        self.live -= 1;
        // A slot that has used up its generations is retired, so that no handle ever comes back to life.
        if self.counts[slot as usize] != 0 {
            push_gently(&mut self.free, slot);
        }
    }

    /// The slots that are not in use, each with its last generation. The last is the next to be taken.
    pub fn vacancies<Id: Handle>(&self) -> Vec<Id> {
        let retired = (1..self.limit() as u32).filter(|&slot| self.counts[slot as usize] == 0);
        retired.chain(self.free.iter().copied()).map(|slot| self.id(slot)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::BodyId;

    #[test]
    fn a_slot_is_retired_before_its_generation_wraps() {
        let last = BodyId { slot: 1, generation: u32::MAX };
        let mut slots = Slots::before(&[last], &[]);
        assert_eq!((slots.take(), slots.slot(last)), (1, Some(1)));
        slots.give_up(1);
        assert_eq!((slots.take(), slots.slot(last), slots.len()), (2, None, 1));
        assert_eq!(slots.vacancies::<BodyId>(), [BodyId { slot: 1, generation: 0 }]);
    }
}
