//! What keeps an island awake though all its bodies are slow: it is gaining speed, is driven, or is still rising out of
//! its overlaps.

use crate::Vec2;
use crate::dynamics::Stores;
use crate::dynamics::soft::preload;
use crate::joints::{Jacobian, JointState};
use crate::model::Contact;

/// In creep speeds a second: the least acceleration that counts. A ball has it on a slope of a fiftieth of a degree.
const LEAST_ACCELERATION: f32 = 2.0;

/// What moves at less than this share of the speed that it is driven at has stalled.
const STALLED: f32 = 0.01;

impl Stores<'_> {
    pub(super) fn keeps_going(&self, island: &[u32]) -> bool {
        let Self { bodies, contacts, joints, .. } = self;
        let still_for = island.iter().map(|&body| bodies.rest[body].timer).fold(f32::INFINITY, f32::min);
        let settling_time = preload::settling_time(contacts.graph.awake_len());
        let is_busy = |&body: &u32| {
            let mut touching = contacts.graph.around(body).map(|(edge, _)| contacts.graph.get(edge));
            joints.graph.around(body).any(|(edge, _)| self.is_driving(joints.graph.get(edge)))
                || touching
                    .any(|contact| self.is_conveying(contact) || still_for < settling_time && self.is_rising(contact))
        };
        bodies.is_dynamic(island[0]) && (self.is_accelerating(island, still_for) || island.iter().any(is_busy))
    }

    /// Whether the island as a whole gained momentum in the last step. What its bodies do to each other cancels.
    fn is_accelerating(&self, island: &[u32], still_for: f32) -> bool {
        let (mut momentum, mut turning, mut mass, mut sleep_speed) = (Vec2::ZERO, 0.0, 0.0, 0.0_f32);
        for &body in island {
            let (change, own) = (self.bodies.change[body], self.bodies.records[body as usize].mass);
            momentum += own * change.linear();
            (turning, mass) = (turning + own * change.angular * self.bodies.radius(body), mass + own);
            sleep_speed = sleep_speed.max(self.bodies.rest[body].sleep_speed);
        }
        let acceleration = (momentum.length() + turning.abs()) / mass * self.tuning.hz;
        // One that had lasted would have taken it past its sleep speed by now, so any more is a vibration.
        acceleration > LEAST_ACCELERATION * self.tuning.creep_speed && acceleration * still_for < 2.0 * sleep_speed
    }

    fn is_driving(&self, joint: &JointState) -> bool {
        let (link, [a, b]) = (self.joints.link(joint), joint.bodies);
        joint.drives(link).into_iter().enumerate().any(|(index, drive)| {
            let wanted = if drive.has_motor() { drive.effort.speed } else { drive.range.speed };
            let row = || joint.rows(link, &joint.start(self.bodies).still())[index].jacobian;
            let is_moving =
                || row().dot(Jacobian::of(self.bodies.velocity[a], self.bodies.velocity[b])) / wanted > STALLED;
            // A winch whose rope is slack moves nothing yet.
            wanted != 0.0 && (!drive.has_motor() && joint.free.stops == 0.0 || is_moving())
        })
    }

    fn is_conveying(&self, contact: &Contact) -> bool {
        let belt = if self.parts.special > 0 {
            self.contacts.rulings.belt_speed(self.parts, contact.parts, self.tuning).abs()
        } else {
            0.0
        };
        let moves = |&body: &u32| self.bodies.velocity[body].at_rim(self.bodies.radius(body)) > STALLED * belt;
        belt > 0.0 && contact.is_touching() && contact.bodies.iter().any(moves)
    }

    fn is_rising(&self, contact: &Contact) -> bool {
        let depth = || contact.placed(self.bodies).separation.iter().sum::<f32>() * -0.5;
        contact.warm_start.preload > 0.0 && depth() > preload::final_overlap(contact.warm_start.preload, self.tuning)
    }
}
