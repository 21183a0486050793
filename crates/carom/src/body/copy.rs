//! Copying bodies for checkpoints, and their handles for saves.

use super::{Bodies, Record};
use crate::BodyId;

impl Clone for Bodies {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        macro_rules! copy {
            ($($field:ident),*) => {
                let Self { names: _, $($field),* } = source;
                $(self.$field.clone_from($field);)*
            };
        }
        self.copy_names(source);
        copy!(
            records, status, free, awake, blocks, any_woke, forced, pose, mass, rest, damping, velocity, drive, change,
            start, forecast, coast, travel
        );
    }
}

impl Bodies {
    /// Brings the index of names to that of `source`, by the records that differ: copying it would allocate every name.
    fn copy_names(&mut self, source: &Self) {
        fn renamed<'a>(ours: &'a [Record], theirs: &[Record], slot: usize) -> Option<&'a str> {
            ours[slot]
                .name
                .as_deref()
                .filter(|&name| theirs.get(slot).is_none_or(|other| other.name.as_deref() != Some(name)))
        }
        for name in
            self.records.unlike(&source.records).filter_map(|slot| renamed(&self.records, &source.records, slot))
        {
            self.names.remove(name);
        }
        for slot in source.records.unlike(&self.records) {
            self.names.extend(renamed(&source.records, &self.records, slot).map(|name| (name.into(), slot as u32)));
        }
    }

    pub fn is_live(&self, slot: u32) -> bool {
        self.status.get(slot as usize).is_some_and(|status| status.generation % 2 == 1)
    }

    /// The slots with no body, each with its last generation. The last is the next to be used.
    pub fn vacancies(&self) -> Vec<BodyId> {
        let retired = (1..self.records.len() as u32).filter(|&slot| self.id(slot).generation == 0);
        retired.chain(self.free.iter().copied()).map(|slot| self.id(slot)).collect()
    }

    /// No bodies yet. Those that are added get the handles of `coming`, and then the others are left. Together they have
    /// each slot from 1 once.
    pub fn with_vacancies(vacancies: &[BodyId], coming: &[BodyId]) -> Self {
        let mut bodies = Self::new();
        (0..vacancies.len() + coming.len()).for_each(|_| _ = bodies.add_slot());
        vacancies.iter().for_each(|id| bodies.status[id.index()].generation = id.generation);
        coming.iter().for_each(|id| bodies.status[id.index()].generation = id.generation - 1);
        let usable = vacancies.iter().filter(|id| id.generation != 0);
        bodies.free = usable.chain(coming.iter().rev()).map(|id| id.slot).collect();
        bodies
    }
}
