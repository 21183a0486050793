//! How joints take part in an impact. Whatever is rigid holds, and springs are too slow to matter.

use std::ops::Range;

use carom_geometry::real::{Real, vector};

use super::Pass;
use super::rows::{Role, Rows};
use crate::Vec2;
use crate::joints::{Form, Jacobian, LOCKED};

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
        let joint = self.stores.joints.graph.get(edge);
        let link = self.stores.joints.link(joint);
        if link.is_some_and(|link| link.form.kind == Form::DRAG) {
            return None;
        }
        let members = joint.bodies.map(|body| self.member(system, body, time));
        let (a, b) = (system.members[members[0]], system.members[members[1]]);
        let poses =
            [a.path.pose(self.stores.bodies.center_pose(a.body)), b.path.pose(self.stores.bodies.center_pose(b.body))];
        let layout = joint.layout(link, poses);
        let (rows, first) = (layout.rows_of(link), system.rows.len());

        // Each row loses what it shares with those before it. Otherwise a long lever makes them converge slowly.
        let apart_from = |row: Jacobian<f32>, other: Jacobian<f32>| {
            let effect =
                other.effect(vector(a.inverse_mass, b.inverse_mass), vector(a.inverse_inertia, b.inverse_inertia));
            row - other * (row.dot(effect) * other.dot(effect).inverse_or_zero())
        };
        let axle = link.filter(|link| link.form.kind == Form::WHEEL).map(|link| link.hold.motor_impulse);
        let held = [rows.held[0], if axle.is_some() { rows.held[1] } else { apart_from(rows.held[1], rows.held[0]) }];
        let rigid = || held.into_iter().skip(axle.is_some().into()).filter(|row| row.dot(*row) > 0.0);
        rigid().for_each(|row| system.add_joint(members, row, RIGID));
        let free = rigid().fold(rows.free, apart_from);

        if joint.drive.spring_mass_scale == LOCKED {
            system.add_joint(members, free, RIGID);
        }
        // A motor with strength to spare keeps its speed, as far as its strength for one step goes.
        let motors = [
            (free, joint.drive_impulse[1], joint.drive.motor_impulse),
            (held[0], joint.impulse[0], axle.unwrap_or(0.0)),
        ];
        for (row, _, most) in motors.into_iter().filter(|&(_, impulse, most)| impulse.abs() < most) {
            system.add_motor(members, row, most * self.stores.tuning.substeps as f32);
        }
        let near = if link.is_some() { self.stores.tuning.slop } else { AT_LIMIT };
        for sign in [1.0, -1.0].into_iter().filter(|sign| joint.range.reach + sign * rows.position < near) {
            system.add_joint(members, free * sign, Role::Contact { restitution: 0.0 });
        }
        Some(Jolt { edge, rows: first..system.rows.len(), lever: layout.levers[1].into() })
    }

    /// Adds what a joint passed on in an impact to its load in this step.
    pub(super) fn load_joint(&mut self, system: &Rows, jolt: Jolt) {
        let joint = self.stores.joints.graph.get_mut(jolt.edge);
        // A bare pin passes on no torque, and the solver would not clear the rounding error.
        let can_twist = joint.link != 0 || jolt.rows.len() > 2;
        for (linear, angular) in system.rows[jolt.rows].iter().map(|row| row.on_second()) {
            joint.impulse[2] += linear.x;
            joint.impulse[3] += linear.y;
            joint.drive_impulse[3] += (angular - jolt.lever.perp_dot(linear)).only(can_twist);
        }
    }
}
