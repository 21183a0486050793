//! Sharing out among a body's pieces the mass that it was given.

use crate::World;
use crate::model::mass::{GivenMass, Mass};

/// What a body was given, and what its shapes weighed before it was cut.
pub(super) struct Endowment {
    given: GivenMass,
    own: Mass,
}

impl Endowment {
    /// The mass that the body had for each kilogram of its shapes.
    pub fn ratio(&self) -> f32 {
        self.own.with(self.given).mass / self.own.mass
    }
}

impl World {
    /// `None` for a body whose shapes alone decide, as they then do for its pieces.
    pub(super) fn endowment(&mut self, slot: u32) -> Option<Endowment> {
        let given = self.bodies.records[slot as usize].given;
        (given != GivenMass::default()).then(|| Endowment { given, own: self.mass_of_shapes(slot) })
    }

    /// Each piece's mass and inertia stand to those of its shapes as the whole's did. A centre of mass is kept only by
    /// a body that stays in one piece, since it might lie outside any of several.
    pub(super) fn share_out(&mut self, Endowment { given, own: whole }: Endowment, pieces: &[u32]) {
        let unless_given = |own: Mass, mass| own.with(GivenMass { mass, ..GivenMass::default() }).inertia;
        for &piece in pieces {
            let own = self.mass_of_shapes(piece);
            let share = match (whole.is_weightless, own.is_weightless) {
                (true, _) => (own.area / whole.area) as f32,
                (false, true) => 0.0,
                (false, false) => own.mass / whole.mass,
            };
            let mass = given.mass.filter(|_| share > 0.0).map(|mass| share * mass);
            let inertia = given.inertia.map(|all| all * (unless_given(own, mass) / unless_given(whole, given.mass)));
            let center = given.center.filter(|_| pieces.len() == 1);
            self.bodies.records[piece as usize].given = GivenMass { mass, center, inertia }.clamped(&self.tuning);
            self.reweigh(piece);
        }
    }
}
