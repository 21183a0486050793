//! Sensors: shapes that report what overlaps them, and push nothing.
//!
//! Overlaps are tested at the end of each step. A body that crosses a sensor within a step is caught by the impact pass.

use super::{Space, TOUCH_TOLERANCE};
use crate::base::sort;
use crate::model::Pair;
use crate::model::events::Log;
use crate::model::overlaps::Overlaps;

/// Begins and ends overlaps as the bodies now stand, and uses up `near`: the pairs with a sensor that may have met.
pub(crate) fn update_overlaps(space: Space, near: &mut Vec<Pair>, overlaps: &mut Overlaps, log: &mut Log) {
    let Space { bodies, parts, .. } = space;
    let has_moved = |&pair: &Pair| parts.bodies(pair).iter().any(|&body| bodies.is_awake(body));
    near.extend(overlaps.graph.iter().map(|(_, overlap)| overlap.parts).filter(has_moved));
    sort::ascending(near);
    near.dedup();
    for pair in near.drain(..) {
        // The same test as a sweep's, or a touch at the very end of a step would begin, end and begin again.
        let tolerance = TOUCH_TOLERANCE * space.tuning.slop_for(parts.max_penetration(pair));
        match (overlaps.edge(pair), space.manifold(pair, tolerance).gap() < 2.0 * tolerance) {
            (None, true) => overlaps.insert(pair, bodies, parts, log),
            (Some(edge), false) => overlaps.remove(edge, bodies, parts, log),
            _ => {}
        }
    }
}
