//! Refits the awake tree to the predicted motion of its parts.

use bytemuck::cast;
use carom_geometry::real::{Real, Vector};

use super::BroadPhase;
use super::node::Node;
use crate::base::simd::{BUNDLE, Cpu, Lanes, PREFETCH_DISTANCE, Window, dispatch, prefetch};
use crate::model::extent::{CoreBox, Corners, Rim, Shift, SweptBounds};
use crate::model::parts::Parts;
use crate::model::{Bodies, Motion, Transform};

/// Steps of further motion that a slow part's loose box makes room for.
const STEPS_AHEAD: f32 = 2.0;

/// A part that crosses its room in fewer steps than this gets a tight box. A loose one would soon be renewed anyway,
/// and would only make more pairs.
const WORTHWHILE_STEPS: f32 = 1.0;

/// A loose box is renewed once it is this many times as wide and high as a new one would be, as after a fast flight.
const SHRINK_RATIO: f32 = 1.5;

impl BroadPhase {
    /// Works out the swept bounds of every awake part, and renews the loose boxes that no longer fit.
    pub(super) fn refit(&mut self, cpu: Cpu, bodies: &Bodies, parts: &Parts) {
        dispatch!(cpu, lanes => {
            for index in 0..self.awake.nodes.len() {
                if self.is_large() {
                    self.prefetch_leaves(index, bodies, parts);
                }
                let leaf = &mut self.awake.nodes[index];
                if leaf.height > 0 || leaf.len == 0 {
                    continue;
                }
                let mut renewed = 0;
                for window in lanes.windows(leaf.len) {
                    renewed |= update_leaf(window, leaf, &mut self.bounds, bodies, parts);
                }
                if renewed != 0 {
                    self.awake.mark_lanes(index, renewed);
                    self.awake.refit(index);
                }
            }
        });
    }

    /// Fetches the nodes after `index`, the parts of nearer ones, and the bodies of the nearest.
    #[inline]
    fn prefetch_leaves(&self, index: usize, bodies: &Bodies, parts: &Parts) {
        let ahead = |stage: usize| self.awake.nodes.get(index + stage * PREFETCH_DISTANCE);
        let parts_of =
            |stage| ahead(stage).filter(|node| node.height == 0).map_or(&[][..], |leaf| &leaf.children[..leaf.len]);
        ahead(3).into_iter().for_each(prefetch);
        for &part in parts_of(2) {
            parts.prefetch_extent(part);
            prefetch(&self.bounds[part as usize]);
        }
        for body in parts_of(1).iter().map(|&part| parts.tags[part as usize].body) {
            prefetch(&bodies.pose[body]);
            prefetch(&bodies.predicted[body]);
        }
    }
}

/// Returns a bit for each part that gets a new loose box.
#[inline(always)]
fn update_leaf<L: Lanes>(
    window: Window<L>,
    leaf: &mut Node,
    bounds: &mut [SweptBounds],
    bodies: &Bodies,
    parts: &Parts,
) -> u32 {
    // Empty lanes repeat the last part.
    let (mut part, mut body) = ([0; BUNDLE], [0; BUNDLE]);
    for lane in window.first()..window.first() + L::WIDTH {
        part[lane] = leaf.children[lane.min(leaf.len - 1)] as usize;
        body[lane] = parts.tags[part[lane]].body;
    }
    let rim = Rim::from(window.gather(|lane| cast(parts.extents[part[lane]].rim)));
    let core = CoreBox::from(window.gather(|lane| cast(parts.extents[part[lane]].core)));
    let Motion { x, y, angular, .. } = window.gather(|lane| cast(bodies.predicted[body[lane]])).into();
    let pose = Transform::from(window.gather(|lane| cast(bodies.pose[body[lane]])));
    let ((start, radius), zero) = (core.turning(rim, pose.at(), pose.rot(), angular), window.splat(0.0));
    let [min, max] = start.swept(x, y);
    let is_slow = (x.abs().at_least(y.abs()) * WORTHWHILE_STEPS).below(rim.room);
    let (room, ahead) = (rim.room.only(is_slow), window.splat(STEPS_AHEAD).only(is_slow));
    let [new_min, new_max] =
        Corners::from([min.x - room, min.y - room, max.x + room, max.y + room]).swept(x * ahead, y * ahead);
    let (old_min, old_max) = (window.load_vector(&leaf.min), window.load_vector(&leaf.max));
    let (old_size, new_size) = (old_max - old_min, new_max - new_min);
    let escaped = min.x.below(old_min.x) | min.y.below(old_min.y) | max.x.above(old_max.x) | max.y.above(old_max.y);
    let baggy = (old_size.x + old_size.y).above((new_size.x + new_size.y) * SHRINK_RATIO);
    let renewed = (escaped | baggy) & !old_size.x.below(zero);
    window.store_vector(&mut leaf.min, Vector::select(renewed, new_min, old_min));
    window.store_vector(&mut leaf.max, Vector::select(renewed, new_max, old_max));
    window.scatter(start.into(), |lane, quad| bounds[part[lane]].start = cast(quad));
    window.scatter(Shift { x, y, radius, is_renewed: window.splat(1.0).only(renewed) }.into(), |lane, quad| {
        if lane < leaf.len {
            bounds[part[lane]].shift = cast(quad);
        }
    });
    window.bits(renewed)
}
