//! What follows from the contacts as the solver left them: events, heaps, and bodies that are being crushed.

use carom_geometry::real::Real;

use super::Contact;
use crate::body::{Bodies, Support, linear};
use crate::events::Log;
use crate::graph::is_anchored;
use crate::simd::{BUNDLE, ones};
use crate::solver::ContactRow;
use crate::{BodyType, Vec2, World};

impl World {
    pub(crate) fn read_outcomes(&mut self) {
        let Self { bodies, log, .. } = self;
        // Heaps matter only to what can bounce.
        let counts_support = self.parts.bouncy > 0;
        if counts_support {
            bodies.clear_support();
        }
        let mut rows = self.solver.contacts.iter();
        for (colour, list) in self.contacts.graph.awake_mut().iter_mut().enumerate() {
            for (contacts, row) in list.bundles.iter_mut().zip(&mut rows) {
                for lane in ones(row.outcome.changed) {
                    let contact = &mut contacts[lane % BUNDLE];
                    contact.character.touching = 1.0 - contact.character.touching;
                    log.note_touch(bodies, contact.bodies, if contact.is_touching() { 1 } else { -1 });
                }
                ones(row.outcome.hit)
                    .for_each(|lane| note_hit(log, bodies, &contacts[lane % BUNDLE], row, lane % BUNDLE));
                if counts_support {
                    ones(row.outcome.loaded).for_each(|lane| note_support(bodies, contacts[lane % BUNDLE].bodies));
                }
                if is_anchored(colour) {
                    let sunk =
                        ones(row.outcome.sunk).map(|lane| (contacts[lane % BUNDLE].bodies[1], row.gap(lane % BUNDLE)));
                    self.impacts
                        .suspects
                        .extend(sunk.filter(|&(body, gap)| gap < -bodies.give(body)).map(|(body, _)| body));
                }
            }
        }
    }
}

fn note_hit(log: &mut Log, bodies: &Bodies, contact: &Contact, row: &ContactRow, lane: usize) {
    let loads = row.points.each_ref().map(|point| point.load[lane]);
    let speeds = [0, 1].map(|index| row.points[index].closing[lane].only(loads[index] > 0.0));
    let (placed, b) = (contact.placed(bodies), contact.bodies[1]);
    let impulse = loads[0] + loads[1];
    let lever = Vec2::from(placed.levers[0][1]).lerp(placed.levers[1][1].into(), loads[1] / impulse);
    let point = bodies.center_pose(b).at + linear(bodies.travel[b]) + lever;
    log.note_hit(bodies, contact.bodies, [point, placed.normal.into()], speeds[0].at_least(speeds[1]), impulse);
}

#[inline]
fn note_support(bodies: &mut Bodies, [a, b]: [u32; 2]) {
    let by_mover = bodies.body_type(a) != BodyType::Fixed;
    let is_dynamic = bodies.is_dynamic(a);
    for (body, counts) in [(a, is_dynamic), (b, true)] {
        let support = &mut bodies.support[body as usize];
        *support =
            Support { loaded: support.loaded.saturating_add(counts.into()), by_mover: support.by_mover | by_mover };
    }
}
