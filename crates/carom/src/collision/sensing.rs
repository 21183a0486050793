//! Sensors: shapes that report what overlaps them, and push nothing.
//!
//! Overlaps are tested at the end of each step. A body that crosses a sensor within a step is caught by the impact pass.

use super::{Manifold, Sounding, Space, TOUCH_TOLERANCE};
use crate::base::simd::{BUNDLE, Lanes, dispatch, ones};
use crate::base::sort;
use crate::model::Pair;
use crate::model::events::Log;
use crate::model::overlaps::Overlaps;
use crate::model::roster::Roster;
use crate::{Pose, vec2};

impl Space<'_> {
    /// Whether the middle of the second part is in the first, with its body at `pose` in the frame of the first's. Most
    /// parts in a large sensor pass this test, and so need no manifold.
    #[inline]
    fn is_well_inside(&self, [outer, inner]: Pair, pose: Pose) -> bool {
        let core = self.parts.extents[inner as usize].core;
        self.parts[outer].contains(pose * vec2(core.x, core.y))
    }

    /// Whether a sensor and another part overlap, with the body of that at `pose` in the frame of the sensor's.
    #[inline]
    pub fn are_overlapping(&self, pair @ [sensor, part]: Pair, pose: Pose) -> bool {
        self.is_well_inside(pair, pose) || {
            let [sensor, part] = [sensor, part].map(|part| &self.parts[part]);
            sensor.convex.distance(pose.at) < self.bodies.radius(part.body)
                && Manifold::between(self.cpu, &sensor.convex, &part.convex, pose, 0.0).gap() < 0.0
        }
    }

    /// Whether a pair that overlapped may have parted.
    #[inline]
    fn may_have_parted(&self, [a, b]: Pair) -> bool {
        let pair = if self.parts.tags[a as usize].sensor { [a, b] } else { [b, a] };
        let [outer, inner] = self.parts.bodies(pair);
        (self.bodies.is_awake(outer) | self.bodies.is_awake(inner))
            && !self.is_well_inside(pair, self.bodies.center_pose(outer).relative(self.bodies.center_pose(inner)))
    }

    /// Adds to `near` the pairs of a roster that may have parted.
    fn review_roster(&self, roster: &Roster, near: &mut Vec<Pair>) {
        let (Self { bodies, parts, .. }, owner) = (*self, self.parts[roster.sensor].body);
        let sounding = Sounding::new(*self, roster.sensor, bodies.center_pose(owner));
        let stirred = if bodies.is_awake(owner) { u32::MAX } else { 0 };
        dispatch!(self.cpu, lanes => {
            for block in 0..roster.bodies.0.len() {
                let mut doubtful = roster.bodies.block(block) & (bodies.awake_bits(block) | stirred);
                for window in lanes.windows(if doubtful == 0 { 0 } else { BUNDLE }) {
                    let (pose, mass) = (bodies.pose.load_in_order(window, block), bodies.mass.load_in_order(window, block));
                    doubtful &= !sounding.classify(window, pose.at(), mass.radius)[0];
                }
                for lane in ones(doubtful) {
                    let pairs = parts.of(bodies, (block * BUNDLE + lane) as u32).iter().map(|&part| parts.ordered([roster.sensor, part]));
                    near.extend(pairs.filter(|&pair| roster.has(pair) && self.may_have_parted(pair)));
                }
            }
        });
    }
}

/// Begins and ends overlaps as the bodies now stand. Of `near`, the pairs with a sensor that may have met, it leaves
/// those that did either.
pub(crate) fn update_overlaps(space: Space, near: &mut Vec<Pair>, overlaps: &mut Overlaps, log: &mut Log) {
    let Space { bodies, parts, .. } = space;
    overlaps.rosters.iter().filter(|roster| roster.len > 0).for_each(|roster| space.review_roster(roster, near));
    if overlaps.rosters.iter().map(|roster| roster.len).sum::<usize>() < overlaps.graph.len() {
        let pairs = overlaps.graph.iter().map(|(_, overlap)| overlap.parts);
        near.extend(pairs.filter(|&pair| !overlaps.is_enrolled(pair) && space.may_have_parted(pair)));
    }
    sort::ascending(near);
    near.dedup();
    near.retain(|&pair| {
        // The same test as a sweep's, or a touch at the very end of a step would begin, end and begin again.
        let tolerance = TOUCH_TOLERANCE * space.tuning.slop_for(parts.max_penetration(pair));
        match (overlaps.edge(pair), space.manifold(pair, tolerance).gap() < 2.0 * tolerance) {
            (None, true) => overlaps.insert(pair, bodies, parts, log),
            (Some(edge), false) => overlaps.remove(edge, bodies, parts, log),
            _ => return false,
        }
        true
    });
}
