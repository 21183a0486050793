//! Copying bodies for checkpoints, and their handles for saves.

use super::Bodies;
use crate::BodyId;
use crate::rollback::clone_in_place;

clone_in_place!(Bodies {
    records,
    status,
    support,
    free,
    names,
    awake,
    blocks,
    any_woke,
    forced,
    pose,
    mass,
    rest,
    damping,
    velocity,
    drive,
    change,
    start,
    forecast,
    travel
});

impl Bodies {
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
