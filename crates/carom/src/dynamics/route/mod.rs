//! Routing: whether a pair is the solver's or the impact pass's, and which bodies get continuous collision detection.
//!
//! | A pair that | Goes to |
//! |---|---|
//! | Has a body in a [heap](heap) | The solver, which gives restitution above 1 m/s |
//! | Would rebound by more than two steps of whatever presses it together | The impact pass |
//! | Is a body in free flight, or a rolling ball, and something immovable, closing at over 1 m/s | The impact pass |
//! | Is anything else | The solver, as a speculative contact if it is still apart |
//!
//! The solver's contacts were made for the predicted motion. A body for which they may not be enough is a *CCD
//! candidate*, and the impact pass sweeps it against all its neighbours:
//!
//! | A body that | Because |
//! |---|---|
//! | Strayed from its prediction by more than its maximum penetration, or at all if it may bounce | It may meet what it has no contact with |
//! | Has sunk into something immovable by more than its maximum penetration | It is being crushed |
//! | Is fast, and had its first touch hidden by a seam | It has no contact for what comes next |

mod heap;
mod pairs;

pub(crate) use heap::{count_support, is_heaped, is_in_heap, is_left_to_heap, mark_heaped};
pub(crate) use pairs::PairRouter;

use crate::base::simd::ones;
use crate::collision::Space;
use crate::collision::narrow::Detected;
use crate::dynamics::soft::Solved;
use crate::model::graph::is_anchored;
use crate::model::parts::{Part, Parts};
use crate::model::tuning::{CONTACT_MARGIN, Tuning};
use crate::model::{Bodies, Contacts, Motion, Pair};

/// In slops: a body that ends farther than this from its prediction has left its swept bounds, which have as much to
/// spare.
pub(crate) const STRAYING: f32 = 0.5 * CONTACT_MARGIN;

/// In maximum penetrations: two dynamic bodies that overlap by more were put there, and are left to the solver.
const BURIED_DEPTH: f32 = 3.0;

/// A body of several parts may have another inside it from this many times that one's radius up.
const CONTAINER_SIZE: f32 = 1.5;

/// A body that left its swept bounds.
#[derive(Clone, Copy)]
pub(crate) struct Stray {
    pub body: u32,
    /// How far it is from its prediction.
    pub error: f32,
}

/// What the impact pass is to look at.
pub(crate) struct Sweeps<'a> {
    /// Pairs that are expected to bounce or to land.
    pub pairs: &'a [Pair],
    /// Bodies whose swept bounds no longer hold them.
    pub strays: &'a [Stray],
    /// The CCD candidates, in order.
    pub candidates: &'a [u32],
}

/// The buffers of routing.
#[derive(Clone, Default)]
pub(crate) struct Routes {
    candidates: Vec<u32>,
}

impl Routes {
    /// Picks the CCD candidates, once the solver has run.
    pub fn plan<'a>(
        &'a mut self,
        space: Space,
        contacts: &Contacts,
        detected: &'a Detected,
        solved: &Solved,
        strays: &'a [Stray],
    ) -> Sweeps<'a> {
        let Space { bodies, parts, .. } = space;
        self.candidates.clone_from(&detected.unguarded);
        for (colour, contacts, outcome) in solved.bundles(contacts) {
            for lane in ones(if is_anchored(colour) { outcome.outcome.sunk } else { 0 }) {
                let body = contacts[lane].bodies[1];
                self.candidates.extend((outcome.gap(lane) < -bodies.max_penetration(body)).then_some(body));
            }
        }
        for &Stray { body, error } in strays {
            let may_bounce = parts.bouncy > 0 && !is_heaped(bodies, body);
            if bodies.is_dynamic(body) && (may_bounce || error > bodies.max_penetration(body)) {
                self.candidates.push(body);
            }
        }
        self.candidates.sort_unstable();
        self.candidates.dedup();
        Sweeps { pairs: &detected.impacts, strays, candidates: &self.candidates }
    }
}

/// The bodies that are predicted to go far from a standstill. Those that woke in this step were given their bounds as
/// sleepers, so they stray even by following their prediction.
pub(crate) fn falling_from_rest<'a>(bodies: &'a Bodies, tuning: &'a Tuning) -> impl Iterator<Item = Stray> + 'a {
    let resting = bodies.awake_slots().filter(|&body| bodies.start[body] == Motion::ZERO);
    let falls = resting.map(|body| Stray { body, error: bodies.predicted[body].linear().length() });
    falls.filter(|&Stray { body, error }| error > tuning.slop_for(bodies.max_penetration(body)) * STRAYING)
}

/// Whether the impact pass may let a pair bounce.
#[inline]
pub(crate) fn can_bounce(bodies: &Bodies, parts: &Parts, pair: Pair) -> bool {
    parts.bouncy > 0 && !is_in_heap(bodies, parts.bodies(pair)) && parts.may_bounce(pair)
}

/// Whether one part of a pair is a wall to the other, which must never get through: it is immovable, or one of several
/// in a body that is large enough to hold the other.
#[inline]
pub(crate) fn is_walled(bodies: &Bodies, parts: &Parts, [a, b]: Pair) -> bool {
    let holds = |own: &Part, other: &Part| {
        own.has_seams && bodies.radius(own.body) > CONTAINER_SIZE * bodies.radius(other.body)
    };
    let (a, b) = (&parts[a], &parts[b]);
    !(a.is_dynamic() && b.is_dynamic()) || holds(a, b) || holds(b, a)
}

/// See [`BURIED_DEPTH`]. `gap` is asked for only if neither part is a wall.
#[inline]
pub(crate) fn is_buried(bodies: &Bodies, parts: &Parts, pair: Pair, gap: impl FnOnce() -> f32) -> bool {
    !is_walled(bodies, parts, pair) && gap() < -BURIED_DEPTH * parts.max_penetration(pair)
}
