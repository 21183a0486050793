//! One-way platforms: solid only to what comes from above.

use super::broad::Among;
use super::{Manifold, Space};
use crate::model::tuning::CONTACT_MARGIN;
use crate::model::{Contacts, Pair};

/// The cosine of the steepest face of a platform that is still its top: 78°.
const STEEPEST_TOP: f32 = 0.2;

impl Space<'_> {
    #[inline]
    pub(crate) fn is_one_way(&self, [a, b]: Pair) -> bool {
        self.parts[a].one_way | self.parts[b].one_way
    }

    /// Whether a one-way part lets the other through. A part that is `held` by a contact may sink as deep as it likes,
    /// but one that is not must arrive at the top: if it is well inside, it came from below or from the side.
    pub(crate) fn lets_through(&self, contacts: &Contacts, pair: Pair, manifold: &Manifold, held: bool) -> bool {
        [(pair, *manifold), ([pair[1], pair[0]], manifold.flipped())].iter().any(|(pair, manifold)| {
            self.parts[pair[0]].one_way
                && (!self.is_on_top(*pair, manifold, held) || (!held && self.is_passing(contacts, *pair)))
        })
    }

    fn is_on_top(&self, pair: Pair, manifold: &Manifold, held: bool) -> bool {
        let is_inside =
            !held && manifold.gap() < -CONTACT_MARGIN * self.tuning.slop_for(self.parts.max_penetration(pair));
        !is_inside && manifold.normal.dot(self.tuning.up) >= STEEPEST_TOP
    }

    /// Whether another part of the body of `own` is in the one-way shape of `platform`, or against its underside. The
    /// body has then not cleared it, and must not hang from it by `own`.
    fn is_passing(&self, contacts: &Contacts, [platform, own]: Pair) -> bool {
        let (platform, body) = (&self.parts[platform], self.parts[own].body);
        let pose = self.bodies.center_pose(platform.body).relative(self.bodies.center_pose(body));
        // `own` counts as on top while it is still a margin inside, and the part under it is then as far below.
        let range = 2.0 * CONTACT_MARGIN * self.tuning.slop_for(self.parts[own].max_penetration);
        let is_in = |pair @ [ledge, part]: Pair| {
            let manifold =
                || Manifold::between(self.cpu, &self.parts[ledge].convex, &self.parts[part].convex, pose, 0.0);
            let is_platform = (self.parts[ledge].body, self.parts[ledge].shape) == (platform.body, platform.shape);
            is_platform
                .then(manifold)
                .is_some_and(|manifold| manifold.gap() < range && !self.is_on_top(pair, &manifold, contacts.has(pair)))
        };
        let mut is_passing = false;
        for &part in self.parts.of(self.bodies, body).iter().filter(|&&part| part != own && !self.parts[part].is_sensor)
        {
            let bounds = self.parts[part].convex.bounds(self.bodies.center_pose(body)).grown(range);
            self.broad.query(self.cpu, bounds, Among::All, |ledge| is_passing |= is_in([ledge, part]));
        }
        is_passing
    }
}
