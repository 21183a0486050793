//! Adding, changing and removing joints.

mod follow;
mod view;

use bytemuck::Zeroable;

pub(crate) use follow::JointEnd;
pub use view::{JointMut, JointRef};

use crate::joints::{JointState, Joints, Link, Record};
use crate::{Anchor, BodyKey, Error, Joint, JointId, JointKind, JointSettings, Result, Vec2, World};

/// m/s²: by default a drag joint can accelerate its body this much: enough to keep up with a pointer, but not to crush
/// the body into a wall.
const DRAG_ACCELERATION: f32 = 981.0;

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
        Ok(self.joints.id(edge))
    }

    /// A joint's settings, with what it left out taken from how its bodies lie.
    fn as_placed(&self, joint: &Joint, bodies: [u32; 2], anchors: [Vec2; 2]) -> JointSettings {
        let (mut settings, poses) = (joint.settings, bodies.map(|body| self.bodies.origin_pose(body)));
        let [on_a, on_b] = [0, 1].map(|side| poses[side] * anchors[side]);
        if matches!(settings.kind, JointKind::Hinge | JointKind::Weld | JointKind::Slider { .. }) {
            settings.reference_angle.get_or_insert_with(|| (poses[0].rot.inverse() * poses[1].rot).angle());
        }
        match &mut settings.kind {
            JointKind::Slider { axis } | JointKind::Wheel { axis } => {
                let is_local = matches!(joint.anchor_a, Anchor::Local(_));
                *axis = if is_local { axis.normalize() } else { poses[0].rot.inverse() * axis.normalize() };
            }
            JointKind::Distance { length } | JointKind::Rope { length } | JointKind::Spring { length } => {
                length.get_or_insert(on_a.distance(on_b));
            }
            JointKind::Pulley { over, ratio, length } => {
                length.get_or_insert(over[0].distance(on_a) + *ratio * over[1].distance(on_b));
            }
            JointKind::Drag { target, max_force } => {
                let mass = self.bodies.records[bodies[1] as usize].mass;
                target.get_or_insert(on_b);
                max_force.get_or_insert(mass * DRAG_ACCELERATION * self.tuning.metre);
            }
            JointKind::Hinge | JointKind::Weld | JointKind::Gear { .. } => {}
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
        let settings = self.joints.records[edge as usize].settings;
        if !matches!(settings.kind, JointKind::Hinge | JointKind::Weld) {
            let [on_a, on_b] = JointRef { world: self, edge }.anchors();
            let Joints { graph, links, .. } = &mut self.joints;
            links.resize(links.len().max(edge as usize + 1), Link::zeroed());
            links[edge as usize] = Link { points: [Vec2::X, on_b - on_a], ..Link::zeroed() };
            graph.get_mut(edge).link = edge + 1;
        }
        self.configure_joint(edge, settings);
    }

    fn configure_joint(&mut self, edge: u32, settings: JointSettings) {
        let Joints { graph, records, links, .. } = &mut self.joints;
        let (state, record) = (graph.get_mut(edge), &mut records[edge as usize]);
        record.settings = settings;
        if let JointKind::Drag { target: Some(target), .. } = settings.kind {
            record.anchors[0] = target;
        }
        let [a, b] = state.bodies.map(|body| &self.bodies.records[body as usize]);
        state.anchors = [record.anchors[0] - a.local_center, record.anchors[1] - b.local_center];
        state.configure(links.get_mut((state.link as usize).wrapping_sub(1)), &settings, &self.tuning);
        state.recenter(settings.kind, state.bodies.map(|body| self.bodies.mass[body].inverse_mass));
        let can_break = settings.break_force.or(settings.break_torque).is_some();
        let holds = state.bodies.iter().all(|&body| self.bodies.is_enabled(body));
        self.joints.set_watched(edge, holds && (can_break || matches!(settings.kind, JointKind::Gear { .. })));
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
