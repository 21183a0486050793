//! Reports what the solver did to contacts: those that began, ended or were hit.

use carom_geometry::real::Real;

use super::soft::{ContactRow, Solved};
use crate::Vec2;
use crate::base::simd::{BUNDLE, ones};
use crate::model::events::Log;
use crate::model::parts::Parts;
use crate::model::{Bodies, Contact, Contacts};

pub(crate) fn report(solved: &Solved, bodies: &Bodies, parts: &Parts, contacts: &mut Contacts, log: &mut Log) {
    let bundles = contacts.graph.awake_mut().iter_mut().flat_map(|list| &mut list.bundles);
    for (contacts, row) in bundles.zip(&*solved.contacts) {
        for lane in ones(row.outcome.changed) {
            let contact = &mut contacts[lane % BUNDLE];
            contact.material.age = f32::MIN_POSITIVE.only(!contact.is_touching());
            log.note_touch(bodies, parts, contact.parts, if contact.is_touching() { 1 } else { -1 });
        }
        ones(row.outcome.hit)
            .for_each(|lane| note_hit(log, bodies, parts, &contacts[lane % BUNDLE], row, lane % BUNDLE));
    }
}

fn note_hit(log: &mut Log, bodies: &Bodies, parts: &Parts, contact: &Contact, row: &ContactRow, lane: usize) {
    let loads = row.points.each_ref().map(|point| point.load[lane]);
    let speeds = [0, 1].map(|index| row.points[index].closing[lane].only(loads[index] > 0.0));
    let (placed, b) = (contact.placed(bodies), contact.bodies[1]);
    let impulse = loads[0] + loads[1];
    let lever = Vec2::from(placed.levers[0][1]).lerp(placed.levers[1][1].into(), loads[1] / impulse);
    let point = bodies.center_pose(b).at + bodies.travel[b].linear() + lever;
    log.note_hit((bodies, parts), contact.parts, [point, placed.normal.into()], speeds[0].at_least(speeds[1]), impulse);
}
