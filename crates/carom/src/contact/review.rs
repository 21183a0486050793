//! Finds the contacts whose manifolds can no longer be reused.

use bytemuck::cast;
use carom_geometry::real::{Real, vector};

use super::record::{Contact, Placed, frame};
use crate::World;
use crate::simd::{BUNDLE, Lanes, Quad, Window, dispatch, ones};
use crate::tuning::{CONTACT_MARGIN, REUSE_DISTANCE};

impl World {
    /// Calls `stale` with each awake contact that needs a new look, and its edge.
    pub(super) fn review_contacts(&self, mut stale: impl FnMut(&Contact, u32)) {
        let poses = self.bodies.pose.quads();
        dispatch!(self.cpu, lanes => {
            for list in self.contacts.graph.awake() {
                for (contacts, edges) in list.bundles.iter().zip(list.edges.chunks(BUNDLE)) {
                    let (mut moved, mut bouncy) = (0, 0);
                    for window in lanes.windows(edges.len()) {
                        let bits = review(window, contacts, poses);
                        (moved, bouncy) = (moved | bits.0, bouncy | bits.1);
                    }
                    // Outside a heap, any step may turn a bouncy contact into an impact.
                    for lane in ones(bouncy & !moved) {
                        moved |= u32::from(!self.is_in_heap(contacts[lane].bodies)) << lane;
                    }
                    ones(moved & ((1 << edges.len()) - 1)).for_each(|lane| stale(&contacts[lane], edges[lane]));
                }
            }
        });
    }

    /// Whether either body is heaped.
    #[inline]
    pub(crate) fn is_in_heap(&self, [a, b]: [u32; 2]) -> bool {
        self.bodies.is_heaped(a) | self.bodies.is_heaped(b)
    }
}

/// A bit for each contact that has moved too far, and one for each that has restitution.
#[inline(always)]
fn review<L: Lanes>(window: Window<L>, contacts: &[Contact; BUNDLE], poses: &[Quad]) -> (u32, u32) {
    let [_, restitution, frame, _] = window.gather(|i| cast(contacts[i].character));
    let [cos, sin, width, slop] = window.gather(|i| cast(contacts[i].reuse));
    let placed = Placed::gather(window, contacts, frame, poses);
    let twist = (placed.turn - vector(cos, sin)).length() * width;
    let shift = placed.slide.only(frame.above(window.splat(frame::ROUND))) + twist;
    let near = placed.separation[0].at_most(placed.separation[1]).below(slop * CONTACT_MARGIN);
    (window.bits(!(near & shift.below(slop * REUSE_DISTANCE))), window.bits(restitution.positive()))
}
