//! Adding, changing and removing joints.

mod carry;
mod follow;
mod view;

use bytemuck::Zeroable;

pub(crate) use follow::JointEnd;
pub use view::{JointMut, JointRef};

use crate::joints::kinds::{Placement, ask};
use crate::joints::{JointState, Record};
use crate::{Anchor, BodyKey, Error, Joint, JointId, JointKind, JointSettings, Result, Vec2, World};

impl World {
    /// Adds a joint, wakes its bodies and returns its handle.
    ///
    /// # Errors
    /// If a body does not exist, both are the same, a setting does not belong to the kind, or a value is not finite or
    /// is past a [limit](crate::limits).
    pub fn add_joint(&mut self, joint: Joint) -> Result<JointId> {
        crate::base::check::count("joint", self.joints.graph.len() + 1, "joints", crate::limits::MAX_ITEMS)?;
        joint.check(&self.tuning)?;
        let bodies @ [a, b] = match joint.settings.kind {
            JointKind::Drag { .. } => [0, self.slot_of("body", &joint.b)?],
            _ => [self.slot_of("a", &joint.a)?, self.slot_of("b", &joint.b)?],
        };
        if a == b {
            return Err(Error::invalid("b", "a joint needs two different bodies"));
        }
        let anchors = [self.anchor_on(a, joint.anchor_a), self.anchor_on(b, joint.anchor_b)];
        let settings = self.as_placed(&joint, bodies, anchors);
        settings.check(&self.tuning)?;

        // Before the first step, bodies that were asked to be asleep stay so.
        if self.steps > 0 || bodies.iter().any(|&body| self.bodies.is_awake(body)) {
            bodies.iter().for_each(|&body| self.wake_dynamic(body));
        }
        let edge = self.attach_joint(bodies, joint.collide);
        self.joints.generations.advance(edge);
        self.joints.records.put(edge as usize, Record { anchors, settings });
        self.start_joint(edge);
        let joint = self.joints.graph.get(edge);
        if joint.drives(self.joints.link(joint)).iter().any(|drive| drive.has_stops()) {
            self.bodies.try_directly(bodies);
        }
        Ok(self.joints.id(edge))
    }

    /// A joint's settings, with what it left out taken from how its bodies lie.
    fn as_placed(&self, joint: &Joint, bodies: [u32; 2], anchors: [Vec2; 2]) -> JointSettings {
        let (mut settings, poses) = (joint.settings, bodies.map(|body| self.bodies.origin_pose(body)));
        let placement = Placement {
            pose: poses[0],
            anchors: [0, 1].map(|side| poses[side] * anchors[side]),
            is_local: matches!(joint.anchor_a, Anchor::Local(_)),
            mass: self.bodies.records[bodies[1] as usize].mass,
            tuning: &self.tuning,
        };
        settings.kind = ask(settings.kind, |kind| kind.placed(&placement));
        if settings.traits().reference_angle {
            settings.reference_angle.get_or_insert_with(|| (poses[0].rot.inverse() * poses[1].rot).angle());
        }
        settings.fill_spring();
        settings
    }

    /// Enters a joint in the graph, at the edge that was last given up.
    pub(crate) fn attach_joint(&mut self, bodies @ [a, b]: [u32; 2], collide: bool) -> u32 {
        let state = JointState { bodies, collide: collide.into(), ..JointState::zeroed() };
        if !collide {
            self.remove_contacts_between(a, b);
            self.stores().renew_pairs(bodies);
        }
        self.joints.tie(state, &self.bodies)
    }

    /// Works out all that follows from a new joint's record.
    pub(crate) fn start_joint(&mut self, edge: u32) {
        self.joints.configure(edge, &self.bodies, &self.tuning);
        self.joints.share_chassis(&{ *self.joints.graph.get(edge) }, &self.bodies, &self.tuning);
    }

    fn configure_joint(&mut self, edge: u32, settings: JointSettings) {
        self.joints.records[edge as usize].settings = settings;
        self.joints.configure(edge, &self.bodies, &self.tuning);
    }

    /// Removes a joint and wakes its bodies.
    ///
    /// # Errors
    /// If the handle is stale, as it is once the joint has broken or either body has been removed.
    pub fn remove_joint(&mut self, id: JointId) -> Result<()> {
        let edge = self.joints.edge(id)?;
        self.stores().remove_joint(edge);
        Ok(())
    }

    pub(crate) fn remove_joints_of(&mut self, body: u32) {
        while let Some(edge) = { self.joints.edges_of(body).next() } {
            self.stores().remove_joint(edge);
        }
    }

    /// An anchor, from the body's origin.
    fn anchor_on(&self, body: u32, anchor: Anchor) -> Vec2 {
        match anchor {
            Anchor::World(point) => self.bodies.origin_pose(body).to_local(point),
            Anchor::Local(point) => point,
        }
    }

    pub(crate) fn slot_of(&self, field: &str, key: &BodyKey) -> Result<u32> {
        match key {
            BodyKey::Id(id) => self.bodies.slot(*id),
            BodyKey::Name(name) => self.bodies.find(name).ok_or_else(|| Error::no_body(field, name)),
        }
    }
}
