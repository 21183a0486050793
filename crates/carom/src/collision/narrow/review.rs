//! Finds the contacts whose manifolds can no longer be reused.

use carom_geometry::real::{Real, vector};

use super::{Examiner, Router};
use crate::base::simd::{BUNDLE, Lanes, PREFETCH_DISTANCE, Window, dispatch, ones, prefetch};
use crate::model::graph::ConstraintIndex;
use crate::model::tuning::{CONTACT_MARGIN, REUSE_DISTANCE};
use crate::model::{Contact, Material, Placed, Reuse, Transform, frame};

impl<R: Router> Examiner<'_, R> {
    /// Calls `stale` with each awake contact that needs a new look.
    pub(super) fn review_contacts(&self, mut stale: impl FnMut(&Contact, ConstraintIndex)) {
        dispatch!(self.space.cpu, lanes => {
            for (colour, list) in self.contacts.graph.awake().iter().enumerate() {
                for ((contacts, claim), first) in list.bundles.iter().zip(list.claims()).zip((0..).step_by(BUNDLE)) {
                    if let Some(coming) = list.bundles.get(first / BUNDLE + PREFETCH_DISTANCE).filter(|_| self.space.broad.is_large()) {
                        prefetch(coming);
                    }
                    let (len, mut moved, mut bouncy) = (BUNDLE.min(list.len() - first), 0, 0);
                    for window in lanes.windows(len) {
                        let poses = [self.space.bodies.pose.gather(window, claim.places(0)), self.space.bodies.pose.gather(window, claim.places(1))];
                        let bits = review(window, contacts, poses);
                        (moved, bouncy) = (moved | bits.0, bouncy | bits.1);
                    }
                    for lane in ones(bouncy & !moved) {
                        moved |= u32::from(self.router.may_take(contacts[lane].bodies)) << lane;
                    }
                    ones(moved & ((1 << len) - 1)).for_each(|lane| stale(&contacts[lane], ConstraintIndex::new(colour, first + lane)));
                }
            }
        });
    }
}

/// A bit for each contact that has moved too far, and one for each that has restitution.
#[inline(always)]
fn review<L: Lanes>(window: Window<L>, contacts: &[Contact; BUNDLE], poses: [Transform<L::F>; 2]) -> (u32, u32) {
    let Material { restitution, frame, .. } = window.fields(contacts, |it| it.material);
    let Reuse { cos, sin, width, slop } = window.fields(contacts, |it| it.reuse);
    let placed = Placed::gather(window, contacts, frame, poses);
    let twist = (placed.turn - vector(cos, sin)).length() * width;
    let shift = placed.slide.only(frame.above(window.splat(frame::ROUND))) + twist;
    let near = placed.separation[0].at_most(placed.separation[1]).below(slop * CONTACT_MARGIN);
    (window.bits(!(near & shift.below(slop * REUSE_DISTANCE))), window.bits(restitution.positive()))
}
