//! How two parts act on each other where they touch: their materials mixed, unless the pre-solve hook ruled otherwise.

use carom_geometry::real::Real;
use rustc_hash::FxHashMap;

use super::parts::Parts;
use super::tuning::Tuning;
use super::{Pair, key};
use crate::Mix;
use crate::limits::{MAX_FACTOR, MAX_RESTITUTION};

/// How two parts act on each other where they touch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Coefficients {
    pub restitution: f32,
    pub friction: f32,
    /// The speed at which conveyors make them slip, along their normal turned toward +y from +x.
    pub belt_speed: f32,
}

impl Parts {
    #[inline]
    pub fn friction(&self, [a, b]: Pair) -> f32 {
        let rule = self[a].friction_mix.max(self[b].friction_mix).unwrap_or(Mix::GeometricMean);
        rule.of(self[a].friction, self[b].friction).at_most(MAX_FACTOR)
    }

    #[inline]
    pub fn restitution(&self, [a, b]: Pair) -> f32 {
        let rule = self[a].restitution_mix.max(self[b].restitution_mix).unwrap_or(Mix::Max);
        rule.of(self[a].restitution, self[b].restitution).at_most(MAX_RESTITUTION)
    }

    /// Whether a pair might bounce, before its rules and the hook have had their say.
    #[inline]
    pub fn may_bounce(&self, [a, b]: Pair) -> bool {
        self[a].max_restitution + self[b].max_restitution > 0.0
    }

    /// Whether the pre-solve hook is asked about a pair.
    #[inline]
    pub fn is_hooked(&self, [a, b]: Pair) -> bool {
        self.hooked > 0 && self[a].pre_solve | self[b].pre_solve
    }
}

/// What the pre-solve hook has said in this step, of each pair that it was asked about: `None` if it was cancelled.
#[derive(Clone, Default)]
pub(crate) struct Rulings(FxHashMap<u64, Option<Coefficients>>);

impl Rulings {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The ruling on a pair, which is asked for the first time that it is needed.
    pub fn get_or_ask(&mut self, pair: Pair, ask: impl FnOnce() -> Option<Coefficients>) -> Option<Coefficients> {
        *self.0.entry(key(pair)).or_insert_with(ask)
    }

    #[inline]
    fn of(&self, parts: &Parts, pair: Pair) -> Option<Coefficients> {
        if parts.is_hooked(pair) { *self.0.get(&key(pair))? } else { None }
    }

    /// The coefficients of a pair in this step.
    #[inline]
    pub fn coefficients(&self, parts: &Parts, pair: Pair, tuning: &Tuning) -> Coefficients {
        self.of(parts, pair).unwrap_or_else(|| Coefficients::mixed(parts, pair, tuning))
    }

    /// The [`Coefficients::belt_speed`] of a pair in this step.
    #[inline]
    pub fn belt_speed(&self, parts: &Parts, pair: Pair, tuning: &Tuning) -> f32 {
        self.of(parts, pair).map_or_else(|| belt_speed(parts, pair, tuning), |ruled| ruled.belt_speed)
    }
}

impl Coefficients {
    /// As the shapes alone have them.
    #[inline]
    pub fn mixed(parts: &Parts, pair: Pair, tuning: &Tuning) -> Self {
        let belt_speed = belt_speed(parts, pair, tuning);
        Self { restitution: parts.restitution(pair), friction: parts.friction(pair), belt_speed }
    }
}

#[inline]
fn belt_speed(parts: &Parts, [a, b]: Pair, tuning: &Tuning) -> f32 {
    (parts[a].conveyor + parts[b].conveyor) * tuning.up.y
}
