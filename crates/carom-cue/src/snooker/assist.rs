//! Help for a person at the table: where the cue ball can go, and what is worth aiming at.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::{BallSet, Colour, D_CENTER, D_RADIUS, Position, RADIUS, sight};

/// Between the rings on which a free place is looked for, in metres.
const RING_STEP: f64 = 0.002;
/// Places tried on each ring.
const RING_PLACES: u32 = 72;

impl Position {
    /// The place nearest to `wish`, within a few millimetres, where the cue ball may be put. `None` unless in hand.
    pub fn nearest_place(&self, wish: DVec2) -> Option<DVec2> {
        let offset = wish - D_CENTER;
        let start = D_CENTER + dvec2(offset.x, offset.y.min(0.0)).clamp_length_max(D_RADIUS);
        let rings = if self.in_hand() { (2.0 * D_RADIUS / RING_STEP) as u32 } else { 0 };
        let ring = |ring: u32| {
            let angles = (0..RING_PLACES).map(|place| TAU * f64::from(place) / f64::from(RING_PLACES));
            angles.map(move |angle| start + DVec2::from_angle(angle) * (RING_STEP * f64::from(ring)))
        };
        (0..rings).flat_map(ring).find(|&at| self.can_place(at))
    }

    /// Where the balls on lie: first those that can be hit full from `cue`, last those behind a ball not on, and
    /// among equals the nearest.
    pub fn targets(&self, cue: DVec2) -> Vec<DVec2> {
        let rank = |&(ball, at): &(usize, DVec2)| {
            let contact = at.move_towards(cue, 2.0 * RADIUS);
            let hidden = |except| !sight::is_clear(&self.balls, BallSet::OBJECTS - except, cue, contact);
            // Distances are not negative, so their bits are in the same order as they are.
            (hidden(self.balls_on()), hidden(BallSet::one(ball)), at.distance(cue).to_bits())
        };
        let mut targets: Vec<_> = self.balls_on().places(&self.balls).collect();
        targets.sort_by_key(rank);
        targets.into_iter().map(|(_, at)| at).collect()
    }

    /// Whether the cue ball may hit this colour first. With no nomination yet, any that could be nominated may be.
    pub fn may_hit_first(&self, colour: Colour, nominate: Option<Colour>) -> bool {
        let due = nominate.map_or(self.balls_on() | self.nominees(), BallSet::of_colour);
        // A ball on that touches the cue ball counts as hit already.
        !(due & (BallSet::of_colour(colour) | self.touching_set())).is_empty()
    }
}
