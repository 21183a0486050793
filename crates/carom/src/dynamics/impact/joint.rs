//! How joints take part in an impact. Whatever is rigid holds, and springs are too slow to matter.

use std::ops::Range;

use carom_geometry::real::Real;

use super::Pass;
use super::rows::{Role, Rows};
use crate::Vec2;
use crate::joints::{Decoupled, InverseMasses, Jacobian, UNBOUNDED};
use crate::model::Motion;

/// rad: a hinge this near to a limit is held by it in an impact. For a length, the slop serves.
const AT_LIMIT: f32 = 0.01;

const RIGID: Role = Role::Joint { most: f32::INFINITY };

/// A joint's part in an impact.
#[derive(Clone)]
pub(super) struct Jolt {
    edge: u32,
    rows: Range<usize>,
    /// From the centre of `b` to its anchor.
    lever: Vec2,
}

impl Pass<'_, '_> {
    pub(super) fn add_joint_rows(&self, system: &mut Rows, edge: u32, time: f32) -> Option<Jolt> {
        let (bodies, tuning, joint) = (&*self.stores.bodies, self.stores.tuning, self.stores.joints.graph.get(edge));
        let link = self.stores.joints.link(joint);
        let drives = joint.drives(link);
        if drives.iter().all(|drive| !drive.has_motor() && !drive.has_stops()) {
            return None;
        }
        let members = joint.bodies.map(|body| self.member(system, body, time));
        let [a, b] = members.map(|member| system.members[member].path).map(|path| Motion::new(path.offset, path.angle));
        let layout = joint.start(bodies).moved(Jacobian::of(a, b));
        let (rows, first) = (joint.rows(link, &layout), system.rows.len());
        let locked = [drives[0].is_locked(), drives[1].is_locked()];
        let decoupled = Decoupled::new(rows.map(|row| row.jacobian), locked, InverseMasses::of(bodies, joint.bodies));
        let motors =
            [(joint.held.first, link.most_held), (joint.held.second, link.most_held), (joint.free.motor, UNBOUNDED)];
        for (index, (drive, jacobian)) in drives.into_iter().zip(decoupled.rows).enumerate() {
            // A motor with strength to spare keeps its speed, as far as its strength for one step goes.
            let (impulse, most) = (motors[index].0, drive.effort.motor.min(motors[index].1));
            if impulse.abs() < most {
                system.add_motor(members, jacobian, most * tuning.substeps as f32);
            }
            let near = if joint.link == 0 { AT_LIMIT } else { tuning.slop };
            let (position, range) = (rows[index].position - drive.range.speed * time, drive.range);
            if drive.is_locked() {
                system.add_joint(members, jacobian, RIGID, 0.0);
            } else if drive.effort.stops == UNBOUNDED {
                let stops = [(1.0, position - range.lower), (-1.0, range.upper - position)];
                for (sign, _) in stops.into_iter().filter(|&(_, room)| room < near) {
                    system.add_joint(members, jacobian * sign, Role::Contact { restitution: 0.0 }, sign * range.speed);
                }
            }
        }
        Some(Jolt { edge, rows: first..system.rows.len(), lever: layout.levers[1].into() })
    }

    /// Adds what a joint passed on in an impact to its load in this step.
    pub(super) fn load_joint(&mut self, system: &Rows, jolt: Jolt) {
        let joint = self.stores.joints.graph.get_mut(jolt.edge);
        // A bare pin passes on no torque, and the solver would not clear the rounding error.
        let can_twist = joint.link != 0 || jolt.rows.len() > 2;
        for (linear, angular) in system.rows[jolt.rows].iter().map(|row| row.on_second()) {
            joint.held.load_x += linear.x;
            joint.held.load_y += linear.y;
            joint.free.twist += (angular - jolt.lever.perp_dot(linear)).only(can_twist);
        }
    }
}
