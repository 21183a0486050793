//! Joints: how they are stored, and the rows by which each kind holds its bodies.

mod check;
mod rows;
mod state;
mod ties;

pub(crate) use rows::{Jacobian, Layout, Rows};
pub(crate) use state::{Form, JointState, LOCKED, Link, NO_LIMIT};

use crate::base::ledger::{Ledger, clone_in_place};
use crate::base::slots::Generations;
use crate::model::Bodies;
use crate::model::graph::Graph;
use crate::model::tuning::Tuning;
use crate::{Error, JointId, JointSettings, Result, Vec2};

/// What the solver does not read of a joint.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    /// From each body's origin. The solver's may be elsewhere: see [`JointState::recenter`].
    pub anchors: [Vec2; 2],
    /// With every default filled in, and any axis as a unit vector in the frame of `a`.
    pub settings: JointSettings,
}

/// Every joint of a world, by edge. Body `a` of a drag joint is the empty body 0, and its anchor is the target.
#[derive(Default)]
pub(crate) struct Joints {
    pub graph: Graph<JointState>,
    /// Of each edge. The graph hands them out.
    pub generations: Generations,
    pub records: Ledger<Record>,
    /// It reaches no farther than the last edge that has had a link, so a world of hinges has none.
    pub links: Vec<Link>,
    /// The edges of gears and of joints that can break, in order. They are looked at after each step.
    pub watched: Vec<u32>,
    /// The body and the edge of each end that is not in the graph because the other is disabled, in order.
    loose_ends: Vec<[u32; 2]>,
}

clone_in_place!(Joints { graph, generations, records, links, watched, loose_ends });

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

    pub fn id(&self, edge: u32) -> JointId {
        self.generations.id(edge)
    }

    pub fn edge(&self, id: JointId) -> Result<u32> {
        self.generations.slot(id).ok_or(Error::StaleJoint)
    }

    /// How a joint lies at its bodies' poses.
    pub fn layout(&self, bodies: &Bodies, edge: u32) -> Layout<f32> {
        let state = self.graph.get(edge);
        state.layout(self.link(state), state.bodies.map(|body| bodies.center_pose(body)))
    }

    /// Where a joint holds each body, in the world.
    pub fn anchors(&self, bodies: &Bodies, edge: u32) -> [Vec2; 2] {
        let (ends, anchors) = (self.graph.get(edge).bodies, self.records[edge as usize].anchors);
        [0, 1].map(|side| bodies.origin_pose(ends[side]) * anchors[side])
    }

    /// The mean force on `b` over the last step.
    pub fn force(&self, edge: u32, tuning: &Tuning) -> Vec2 {
        let [.., x, y] = self.graph.get(edge).impulse;
        Vec2::new(x, y) / tuning.step
    }

    /// The mean torque on `b` about its anchor over the last step.
    pub fn torque(&self, bodies: &Bodies, edge: u32, tuning: &Tuning) -> f32 {
        let JointState { bodies: [_, b], anchors, drive_impulse, .. } = *self.graph.get(edge);
        let held_at = bodies.center_pose(b) * anchors[1];
        drive_impulse[3] / tuning.step + (held_at - self.anchors(bodies, edge)[1]).perp_dot(self.force(edge, tuning))
    }

    pub fn set_watched(&mut self, edge: u32, watched: bool) {
        match self.watched.binary_search(&edge) {
            Ok(index) if !watched => _ = self.watched.remove(index),
            Err(index) if watched => self.watched.insert(index, edge),
            _ => {}
        }
    }
}
