//! Finds the contacts whose manifolds can no longer be reused.

use bytemuck::cast;
use carom_geometry::real::{Real, vector};

use super::record::{Contact, Placed, frame};
use crate::World;
use crate::ahead::BUNDLES_AHEAD;
use crate::graph::Seat;
use crate::simd::{BUNDLE, Lanes, Places, Window, dispatch, ones, prefetch};
use crate::tuning::{CONTACT_MARGIN, REUSE_DISTANCE};

impl World {
    /// Calls `stale` with each awake contact that needs a new look.
    pub(super) fn review_contacts(&self, mut stale: impl FnMut(&Contact, Seat)) {
        dispatch!(self.cpu, lanes => {
            for (colour, list) in self.contacts.graph.awake().iter().enumerate() {
                for (contacts, first) in list.bundles.iter().zip((0..).step_by(BUNDLE)) {
                    if let Some(coming) = list.bundles.get(first / BUNDLE + BUNDLES_AHEAD).filter(|_| self.broad.is_large()) {
                        prefetch(coming);
                    }
                    let (len, mut moved, mut bouncy) = (BUNDLE.min(list.len() - first), 0, 0);
                    let bodies = [Places::new(|lane| contacts[lane].bodies[0]), Places::new(|lane| contacts[lane].bodies[1])];
                    for window in lanes.windows(len) {
                        let poses = [self.bodies.pose.gather(window, &bodies[0]), self.bodies.pose.gather(window, &bodies[1])];
                        let bits = review(window, contacts, poses);
                        (moved, bouncy) = (moved | bits.0, bouncy | bits.1);
                    }
                    // Outside a heap, any step may turn a bouncy contact into an impact.
                    for lane in ones(bouncy & !moved) {
                        moved |= u32::from(!self.is_in_heap(contacts[lane].bodies)) << lane;
                    }
                    ones(moved & ((1 << len) - 1)).for_each(|lane| stale(&contacts[lane], Seat::new(colour, first + lane)));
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
fn review<L: Lanes>(window: Window<L>, contacts: &[Contact; BUNDLE], poses: [[L::F; 4]; 2]) -> (u32, u32) {
    let [_, restitution, frame, _] = window.gather_from(contacts, |it| cast(it.character));
    let [cos, sin, width, slop] = window.gather_from(contacts, |it| cast(it.reuse));
    let placed = Placed::gather(window, contacts, frame, poses);
    let twist = (placed.turn - vector(cos, sin)).length() * width;
    let shift = placed.slide.only(frame.above(window.splat(frame::ROUND))) + twist;
    let near = placed.separation[0].at_most(placed.separation[1]).below(slop * CONTACT_MARGIN);
    (window.bits(!(near & shift.below(slop * REUSE_DISTANCE))), window.bits(restitution.positive()))
}
