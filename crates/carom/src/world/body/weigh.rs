//! Giving a body its mass, and following a change of that.

use std::ops::Range;
use std::sync::Arc;

use carom_geometry::real::Real;

use super::{BodyMut, Piece};
use crate::model::mass::{GivenMass, Mass, Weighing};
use crate::model::solid::{HalfThickness, Solid};
use crate::model::{MassData, Record};
use crate::{Result, Vec2, World};

/// A body may sink half of its thinnest part's half thickness into another: its centre then stays well outside.
const PENETRATION_SHARE: f32 = 0.5;

/// Parts thinner than this share of the body's thickest are slivers of a decomposition, and do not lessen its maximum penetration.
const SLIVER_SHARE: f32 = 0.125;

impl BodyMut<'_> {
    /// Gives it a mass in kg, whatever its shapes weigh, or with `None` lets them decide again. Its inertia changes in
    /// proportion, unless that is given too. Like the next two, it lasts through changes of shape and type.
    #[doc(alias = "set_mass_data", alias = "set_additional_mass")]
    pub fn set_mass(&mut self, mass: impl Into<Option<f32>>) -> Result<()> {
        self.give(GivenMass { mass: mass.into(), ..self.get().record().given })
    }

    /// Puts its centre of mass at a point of its own frame, or with `None` where its shapes have it. Every point of
    /// the body keeps its place and its velocity.
    #[doc(alias = "set_center_of_gravity")]
    pub fn set_center_of_mass(&mut self, center: impl Into<Option<Vec2>>) -> Result<()> {
        self.give(GivenMass { center: center.into(), ..self.get().record().given })
    }

    /// Gives it a moment of inertia about its centre of mass, or with `None` lets its shapes and its mass decide again.
    #[doc(alias = "set_moment")]
    pub fn set_inertia(&mut self, inertia: impl Into<Option<f32>>) -> Result<()> {
        self.give(GivenMass { inertia: inertia.into(), ..self.get().record().given })
    }

    /// Sets whether it never turns. Locking it stops its spin.
    #[doc(alias = "set_fixed_rotation", alias = "lock_rotations")]
    pub fn set_lock_rotation(&mut self, lock: bool) {
        if lock != self.get().lock_rotation() {
            self.world.bodies.records[self.slot as usize].lock_rotation = lock;
            self.set_motion(self.get().velocity(), self.get().spin().only(!lock));
            self.world.set_inverse_mass(self.slot);
            self.world.rework_joints(self.slot);
        }
    }

    fn give(&mut self, given: GivenMass) -> Result<()> {
        if given.check(&self.world.tuning)? != self.get().record().given {
            self.world.bodies.records[self.slot as usize].given = given;
            match self.get().record().weighing.as_deref() {
                Some(&weighing) => self.world.follow_mass(self.slot, weighing, 0..0),
                None => self.world.reweigh(self.slot),
            }
        }
        Ok(())
    }
}

impl World {
    /// What follows from the solids of a body's shapes.
    pub(super) fn weigh<'a>(&self, slot: u32, solids: impl Iterator<Item = &'a Solid> + Clone) -> Weighing {
        if !self.bodies.is_dynamic(slot) {
            return Weighing { own: Mass::immovable(solids), max_penetration: f32::INFINITY };
        }
        let own = Mass::of(&self.bodies.records[slot as usize].shapes, solids.clone(), &self.tuning);
        let thickness = solids.map(Solid::half_thickness).fold(HalfThickness::NONE, HalfThickness::union);
        let depth = PENETRATION_SHARE * thickness.least.at_least(SLIVER_SHARE * thickness.most);
        Weighing { own, max_penetration: depth.at_least(self.tuning.min_penetration) }
    }

    /// Enters a weighing, and what the body was given. The pose and the parts are left about the old centre of mass.
    pub(super) fn set_mass(&mut self, slot: u32, Weighing { own, max_penetration }: Weighing) {
        let (is_dynamic, record) = (self.bodies.is_dynamic(slot), &mut self.bodies.records[slot as usize]);
        let Mass { area, mass, center, inertia, .. } = if is_dynamic { own.with(record.given) } else { own };
        (record.area, record.mass, record.local_center, record.inertia) = (area, mass, center, inertia);
        self.bodies.rest[slot].max_penetration = max_penetration;
        self.set_inverse_mass(slot);
    }

    fn set_inverse_mass(&mut self, slot: u32) {
        let Record { mass, inertia, lock_rotation, .. } = self.bodies.records[slot as usize];
        let inverse_inertia = if !lock_rotation && inertia >= f32::MIN_POSITIVE { 1.0 / inertia } else { 0.0 };
        self.bodies.mass[slot] =
            MassData { inverse_mass: mass.inverse_or_zero(), inverse_inertia, ..self.bodies.mass[slot] };
        self.bodies.update_kick(slot, &self.tuning);
    }

    /// Has a body's record keep the solids of its shapes, so that later edits need not split those up again.
    pub(crate) fn keep_solids(&mut self, slot: u32) {
        if self.bodies.records[slot as usize].solids.is_none() {
            let record = &mut self.bodies.records[slot as usize];
            let solids = record.shapes.iter().map(|shape| Arc::new(Solid::again(shape, &self.tuning)));
            record.solids = Some(solids.collect());
        }
    }

    /// What a body's shapes would weigh if it were dynamic, whatever it was given.
    pub(crate) fn mass_of_shapes(&mut self, slot: u32) -> Mass {
        self.keep_solids(slot);
        let record = &self.bodies.records[slot as usize];
        Mass::of(&record.shapes, record.kept_solids(), &self.tuning)
    }

    /// Follows a change of what a body's shapes weigh, or of what it was given. Only a dynamic one has any mass.
    pub(crate) fn reweigh(&mut self, slot: u32) {
        self.reweigh_but_for(slot, 0..0);
    }

    /// The same, but for the parts of some shapes, which are about to be replaced.
    pub(crate) fn reweigh_but_for(&mut self, slot: u32, shapes: Range<usize>) {
        if self.bodies.is_dynamic(slot) {
            self.keep_solids(slot);
            let weighing = self.weigh(slot, self.bodies.records[slot as usize].kept_solids());
            **self.bodies.records[slot as usize].weighing.get_or_insert_default() = weighing;
            self.follow_mass(slot, weighing, shapes);
        }
    }

    /// Enters a dynamic body's mass, and brings up to date what goes by it: all its parts `but_for` those of some shapes.
    fn follow_mass(&mut self, slot: u32, weighing: Weighing, but_for: Range<usize>) {
        self.stores().wake(slot);
        let Record { mass, inertia, local_center, .. } = self.bodies.records[slot as usize];
        let (origin, max_penetration) = (self.bodies.origin_pose(slot), self.bodies.max_penetration(slot));
        self.set_mass(slot, weighing);
        let new = &self.bodies.records[slot as usize];
        let (shift, share) = (new.local_center - local_center, new.mass / mass);
        let moves_otherwise = shift != Vec2::ZERO || (new.mass, new.inertia) != (mass, inertia);
        let moves_parts = shift != Vec2::ZERO || weighing.max_penetration != max_penetration;
        if shift != Vec2::ZERO {
            self.bodies.recenter(slot, origin, &self.tuning);
        }
        if moves_parts {
            self.recenter_parts(slot, but_for);
            self.measure(slot, &[]);
        }
        if moves_parts || moves_otherwise {
            // What held up a heavier body would fling this one.
            self.recenter_contacts(slot, shift, share.at_most(1.0));
        }
        if moves_otherwise {
            self.rework_joints(slot);
        }
    }

    /// Makes the parts again from their solids, as loading a save would, so that no rounding adds up.
    fn recenter_parts(&mut self, slot: u32, but_for: Range<usize>) {
        let count = self.bodies.records[slot as usize].parts.len();
        for place in 0..count {
            let record = &self.bodies.records[slot as usize];
            let part = record.parts[place];
            let (index, source) = (self.parts[part].shape as usize, self.parts.homes[part as usize].source);
            if let Some(solids) = record.solids.as_ref().filter(|_| !but_for.contains(&index)) {
                self.replace_part(part, Piece::of(record, index, &solids[index], source), count);
            }
        }
    }
}
