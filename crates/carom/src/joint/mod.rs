//! Joints: what users see of them, and how they are stored. The solver has their arithmetic.

mod follow;
mod hinge;
mod view;

pub(crate) use follow::JointEnd;
pub(crate) use hinge::{HingeState, NO_LIMIT};
pub use view::{JointMut, JointRef};

use crate::graph::Graph;
use crate::tuning::Tuning;
use crate::{Anchor, BodyKey, Error, Hinge, Joint, JointId, JointKind, Result, Vec2, World};

/// What the solver does not read of a joint.
#[derive(Clone, Debug, Default)]
struct Record {
    /// Odd while the edge is in use.
    generation: u32,
    /// With its reference angle filled in.
    hinge: Hinge,
}

/// Every joint of a world, by edge.
#[derive(Clone, Default)]
pub(crate) struct Joints {
    pub graph: Graph<HingeState>,
    records: Vec<Record>,
}

impl Joints {
    /// Whether a joint keeps two bodies from colliding.
    #[inline]
    pub fn stop_collision(&self, a: u32, b: u32) -> bool {
        self.graph.degree(a) > 0 && self.graph.degree(b) > 0 && self.graph.between(a, b).any(|joint| joint.collide == 0)
    }

    fn edge(&self, id: JointId) -> Result<u32> {
        let current = self.records.get(id.index()).is_some_and(|record| record.generation == id.generation);
        if current && id.generation % 2 == 1 { Ok(id.slot) } else { Err(Error::StaleJoint) }
    }
}

impl Joint {
    /// Checks every value but the bodies.
    pub(crate) fn check(&self, tuning: &Tuning) -> Result<()> {
        for (anchor, local_name) in [(self.anchor_a, "localA"), (self.anchor_b, "localB")] {
            match anchor {
                Anchor::World(point) => tuning.check_point("at", point)?,
                Anchor::Local(point) => tuning.check_point(local_name, point)?,
            };
        }
        let JointKind::Hinge(hinge) = &self.kind;
        hinge.check()
    }
}

impl World {
    /// Adds a joint, wakes its bodies and returns its handle.
    ///
    /// # Errors
    /// If a body does not exist, both are the same, or a value is not finite or is past a [limit](crate::limits).
    pub fn add_joint(&mut self, joint: Joint) -> Result<JointId> {
        joint.check(&self.tuning)?;
        let bodies @ [a, b] = [self.slot_of("a", &joint.a)?, self.slot_of("b", &joint.b)?];
        if a == b {
            return Err(Error::invalid("b", "a joint needs two different bodies"));
        }
        let JointKind::Hinge(mut hinge) = joint.kind;
        let [rot_a, rot_b] = bodies.map(|body| self.bodies.center_pose(body).rot);
        hinge.reference_angle.get_or_insert_with(|| (rot_a.inverse() * rot_b).angle());
        let anchors = [self.anchor_on(a, joint.anchor_a), self.anchor_on(b, joint.anchor_b)];
        let mut state = HingeState::new(bodies, anchors, joint.collide);
        state.configure(&hinge, &self.tuning);

        // Before the first step, bodies that were asked to be asleep stay so.
        if self.steps > 0 || bodies.iter().any(|&body| self.bodies.is_awake(body)) {
            bodies.iter().for_each(|&body| self.wake_dynamic(body));
        }
        if !joint.collide {
            self.remove_contacts_between(a, b);
            self.renew_pairs(bodies);
        }
        let dynamic = bodies.map(|body| self.bodies.is_dynamic(body));
        let edge = self.joints.graph.insert(state, bodies, dynamic);
        self.joints.graph.set_awake(edge, (0..2).any(|side| dynamic[side] && self.bodies.is_awake(bodies[side])));
        if self.joints.records.len() <= edge as usize {
            self.joints.records.push(Record::default());
        }
        let record = &mut self.joints.records[edge as usize];
        *record = Record { generation: record.generation.wrapping_add(1), hinge };
        Ok(JointId { slot: edge, generation: record.generation })
    }

    /// Removes a joint and wakes its bodies.
    ///
    /// # Errors
    /// If the handle is stale, as it is once either body has been removed.
    pub fn remove_joint(&mut self, id: JointId) -> Result<()> {
        self.remove_joint_at(self.joints.edge(id)?);
        Ok(())
    }

    pub(crate) fn remove_joints_of(&mut self, body: u32) {
        while let Some((edge, _)) = { self.joints.graph.around(body).next() } {
            self.remove_joint_at(edge);
        }
    }

    fn remove_joint_at(&mut self, edge: u32) {
        let bodies = self.joints.graph.remove(edge).bodies;
        let generation = &mut self.joints.records[edge as usize].generation;
        *generation = generation.wrapping_add(1);
        bodies.iter().for_each(|&body| self.wake_dynamic(body));
        self.renew_pairs(bodies);
    }

    /// Has the pairs between two bodies filtered again, by renewing whichever has fewer parts.
    fn renew_pairs(&mut self, bodies: [u32; 2]) {
        let [a, b] = bodies.map(|body| &self.bodies.records[body as usize].parts);
        if a.len() < b.len() { a } else { b }.iter().for_each(|&part| self.broad.renew(part));
    }

    /// An anchor, from the body's centre of mass.
    fn anchor_on(&self, body: u32, anchor: Anchor) -> Vec2 {
        match anchor {
            Anchor::World(point) => self.bodies.center_pose(body).to_local(point),
            Anchor::Local(point) => point - self.bodies.records[body as usize].local_center,
        }
    }

    pub(crate) fn slot_of(&self, field: &str, key: &BodyKey) -> Result<u32> {
        match key {
            BodyKey::Id(id) => self.bodies.slot(*id),
            BodyKey::Name(name) => self.bodies.find(name).ok_or_else(|| Error::no_body(field, name)),
        }
    }
}
