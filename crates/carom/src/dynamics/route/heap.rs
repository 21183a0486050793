//! Heaps: bodies that are left to the solver, bounces and all, since impacts one at a time would never end.
//!
//! A body is *in a heap* when two or more others press on it, not all of them fixed. In free fall nothing presses, so
//! under gravity it is enough that three dynamic bodies touch it. A rack of balls on a table has no gravity, and a ball
//! of a cradle has two neighbours, so those stay exact.

use super::is_walled;
use crate::base::simd::ones;
use crate::dynamics::soft::Solved;
use crate::model::parts::Parts;
use crate::model::tuning::Tuning;
use crate::model::{Bodies, Contacts, Pair, Support};
use crate::{BodyType, Vec2};

/// Dynamic neighbours that make a falling body one of a pack.
const PACK: u8 = 3;

/// In maximum penetrations: the radius from which a body is slender, as a plank five times as long as it is thick is.
const SLENDER: f32 = 10.0;

/// Notes what pressed on each awake body, and what only touched it.
pub(crate) fn count_support(bodies: &mut Bodies, contacts: &Contacts, solved: &Solved, tuning: &Tuning) {
    bodies.clear_support();
    for (_, contacts, row) in solved.bundles(contacts) {
        for [a, b] in ones(row.outcome.loaded).map(|lane| contacts[lane].bodies) {
            let body_type = bodies.body_type(a);
            bodies.support[b as usize].add_presser(a, body_type != BodyType::Fixed);
            // Slot 0 is no body, so what is not dynamic stays unsupported.
            bodies.support[a as usize].add_presser(if body_type == BodyType::Dynamic { b } else { 0 }, true);
        }
        let idle = if tuning.gravity == Vec2::ZERO { 0 } else { row.outcome.touching & !row.outcome.loaded };
        for [a, b] in ones(idle).map(|lane| contacts[lane].bodies) {
            if bodies.is_dynamic(a) {
                bodies.support[a as usize].add_neighbour(b);
                bodies.support[b as usize].add_neighbour(a);
            }
        }
    }
}

impl Support {
    #[inline(always)]
    fn add_presser(&mut self, presser: u32, is_mover: bool) {
        self.is_shared |= (self.presser != 0) & (self.presser != presser);
        (self.presser, self.by_mover) = (presser, self.by_mover | is_mover);
    }

    /// A body that touches it in several places counts once, unless another comes between.
    #[inline(always)]
    fn add_neighbour(&mut self, neighbour: u32) {
        self.beside = self.beside.saturating_add((self.neighbour != neighbour).into());
        self.neighbour = neighbour;
    }
}

/// Whether a body was in a heap when supports were last counted.
#[inline]
pub(crate) fn is_heaped(bodies: &Bodies, body: u32) -> bool {
    let Support { is_shared, by_mover, beside, .. } = bodies.support[body as usize];
    (is_shared & by_mover) | (beside >= PACK)
}

/// Leaves a body to the solver in the next step.
pub(crate) fn mark_heaped(bodies: &mut Bodies, body: u32) {
    bodies.support[body as usize] = Support { is_shared: true, by_mover: true, ..Support::default() };
}

/// Whether either body is in a heap.
#[inline]
pub(crate) fn is_in_heap(bodies: &Bodies, [a, b]: [u32; 2]) -> bool {
    is_heaped(bodies, a) | is_heaped(bodies, b)
}

/// Whether a pair is inside a heap, where the solver holds it and nobody could see one body slip past the other.
/// Sweeping it would start an avalanche of impacts. Two slender bodies are swept all the same: crossed, they would stay so.
#[inline]
pub(crate) fn is_left_to_heap(bodies: &Bodies, parts: &Parts, pair: Pair) -> bool {
    let ([a, b], is_slender) =
        (parts.bodies(pair), |body| bodies.radius(body) > SLENDER * bodies.max_penetration(body));
    is_heaped(bodies, a) && is_heaped(bodies, b) && !(is_slender(a) && is_slender(b)) && !is_walled(bodies, parts, pair)
}
