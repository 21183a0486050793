//! Joints: what users see of them, and how they are stored. The solver has their arithmetic.

mod check;
mod finish;
mod follow;
mod rows;
mod runaway;
mod state;
mod view;

use bytemuck::Zeroable;

pub(crate) use follow::JointEnd;
pub(crate) use rows::{Freedoms, Layout, Rows};
pub(crate) use state::{Form, JointState, LOCKED, Link, NO_LIMIT};
pub use view::{JointMut, JointRef};

use crate::graph::Graph;
use crate::rollback::{Ledger, clone_in_place};
use crate::{Anchor, BodyKey, Error, Joint, JointId, JointKind, JointSettings, Result, Vec2, World};

/// m/s²: by default a drag joint can accelerate its body this much: enough to keep up with a pointer, but not to crush
/// the body into a wall.
const DRAG_ACCELERATION: f32 = 981.0;

/// What the solver does not read of a joint.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    /// Odd while the edge is in use.
    pub generation: u32,
    /// From each body's origin. The solver's may be elsewhere: see [`JointState::recenter`].
    pub anchors: [Vec2; 2],
    /// With every default filled in, and any axis as a unit vector in the frame of `a`.
    pub settings: JointSettings,
}

/// Every joint of a world, by edge. Body `a` of a drag joint is the empty body 0, and its anchor is the target.
#[derive(Default)]
pub(crate) struct Joints {
    pub graph: Graph<JointState>,
    pub records: Ledger<Record>,
    /// It reaches no farther than the last edge that has had a link, so a world of hinges has none.
    pub links: Vec<Link>,
    /// The edges of gears and of joints that can break, in order. They are looked at after each step.
    pub watched: Vec<u32>,
}

clone_in_place!(Joints { graph, records, links, watched });

impl Joints {
    /// Whether a joint keeps two bodies from colliding.
    pub fn stop_collision(&self, a: u32, b: u32) -> bool {
        self.graph.between(a, b).any(|joint| joint.collide == 0)
    }

    /// Whether two bodies each have a joint.
    #[inline(always)]
    pub fn are_on_both(&self, a: u32, b: u32) -> bool {
        self.graph.degree(a).min(self.graph.degree(b)) > 0
    }

    pub fn link(&self, joint: &JointState) -> Option<&Link> {
        self.links.get((joint.link as usize).wrapping_sub(1))
    }

    fn id(&self, edge: u32) -> JointId {
        JointId { slot: edge, generation: self.records[edge as usize].generation }
    }

    fn edge(&self, id: JointId) -> Result<u32> {
        let current = self.records.get(id.index()).is_some_and(|record| record.generation == id.generation);
        if current && id.generation % 2 == 1 { Ok(id.slot) } else { Err(Error::StaleJoint) }
    }

    fn set_watched(&mut self, edge: u32, watched: bool) {
        match self.watched.binary_search(&edge) {
            Ok(index) if !watched => _ = self.watched.remove(index),
            Err(index) if watched => self.watched.insert(index, edge),
            _ => {}
        }
    }
}

impl World {
    /// Adds a joint, wakes its bodies and returns its handle.
    ///
    /// # Errors
    /// If a body does not exist, both are the same, a setting does not belong to the kind, or a value is not finite or
    /// is past a [limit](crate::limits).
    pub fn add_joint(&mut self, joint: Joint) -> Result<JointId> {
        crate::check::count("joint", self.joints.graph.len() + 1, "joints", crate::limits::MAX_ITEMS)?;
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
        let generation = self.joints.records.get(edge as usize).map_or(1, |record| record.generation.wrapping_add(1));
        self.joints.records.put(edge as usize, Record { generation, anchors, settings });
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
            self.renew_pairs(bodies);
        }
        let dynamic = bodies.map(|body| self.bodies.is_dynamic(body));
        let edge = self.joints.graph.insert(state, bodies, dynamic);
        self.joints.graph.set_awake(edge, (0..2).any(|side| dynamic[side] && self.bodies.is_awake(bodies[side])));
        edge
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
        state.recenter(settings.kind, state.bodies.map(|body| self.bodies.mass[body][0]));
        let can_break = settings.break_force.or(settings.break_torque).is_some();
        self.joints.set_watched(edge, can_break || matches!(settings.kind, JointKind::Gear { .. }));
    }

    fn joint_layout(&self, edge: u32) -> Layout<f32> {
        let state = self.joints.graph.get(edge);
        state.layout(self.joints.link(state), state.bodies.map(|body| self.bodies.center_pose(body)))
    }

    /// Removes a joint and wakes its bodies.
    ///
    /// # Errors
    /// If the handle is stale, as it is once the joint has broken or either body has been removed.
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
        self.joints.set_watched(edge, false);
        bodies.iter().for_each(|&body| self.wake_dynamic(body));
        self.renew_pairs(bodies);
    }

    /// Has the pairs between two bodies filtered again, by renewing whichever has fewer parts.
    fn renew_pairs(&mut self, bodies: [u32; 2]) {
        let [a, b] = bodies.map(|body| &self.bodies.records[body as usize].parts);
        if a.len() < b.len() { a } else { b }.iter().for_each(|&part| self.broad.renew(part));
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
