//! One-way platforms: solid only to what comes from above.

use super::Meeting;
use crate::World;
use crate::broad::Pair;
use crate::tuning::CONTACT_MARGIN;

/// The cosine of the steepest face of a platform that is still its top: 78°.
const STEEPEST_TOP: f32 = 0.2;

impl World {
    #[inline]
    pub(crate) fn is_one_way(&self, [a, b]: Pair) -> bool {
        self.parts[a].one_way | self.parts[b].one_way
    }

    /// Whether a one-way part lets the other through. A part that is `held` by a contact may sink as deep as it likes,
    /// but one that is not must arrive at the top: if it is well inside, it came from below or from the side.
    pub(crate) fn lets_through(&self, pair: Pair, meeting: &Meeting, held: bool) -> bool {
        let is_inside = !held && meeting.gap() < -CONTACT_MARGIN * self.tuning.slop_for(self.parts.give(pair));
        let normals = [meeting.normal, meeting.pose().rot.inverse() * -meeting.normal];
        (0..2).any(|side| {
            self.parts[pair[side]].one_way && (is_inside || normals[side].dot(self.tuning.up) < STEEPEST_TOP)
        })
    }
}
