//! Asks the pre-solve hook about an impact, at its true time and pose.

use super::Pass;
use super::queue::Event;
use crate::dynamics::pre_solve::{Encounter, Hook};
use crate::model::Motion;

impl Pass<'_, '_> {
    /// Whether the hook lets a pair pass through each other in this step.
    #[inline]
    pub(super) fn is_cancelled(&mut self, event: &Event, hook: Hook) -> bool {
        self.stores.parts.is_hooked(event.pair) && {
            let encounter = self.encounter(event);
            self.stores.rule(&encounter, hook).is_none()
        }
    }

    #[inline(never)]
    fn encounter(&self, &Event { pair, time, .. }: &Event) -> Encounter {
        let tracks = self.tracks(pair, time);
        let mut manifold = self.sweep(pair, tracks.each_ref()).manifold();
        self.stores.space().mend_seams(pair, &mut manifold);
        let paths = self.stores.parts.bodies(pair).map(|body| self.path(body, time));
        let centers = tracks.map(|track| track.start.at + track.path.offset);
        let (normal, nearer) = (tracks[0].rot() * manifold.normal, manifold.separation[1] < manifold.separation[0]);
        let lever = tracks[1].rot() * manifold.anchors[usize::from(nearer)][1] - manifold.radii[1] * normal;
        let velocities = paths.map(|path| Motion::new(path.velocity, path.spin));
        Encounter { pair, centers, velocities, point: centers[1] + lever, normal, separation: manifold.gap() }
    }
}
