//! Joints: how they are stored, and the rows by which each kind holds its bodies.
//!
//! A joint is described once, as up to three [`Row`]s with a [`Drive`] on each. The soft step, the direct solver and
//! the impact pass all take those, and know nothing of [`kinds`].

mod check;
mod drive;
mod jacobian;
pub(crate) mod kinds;
mod rows;
mod state;
mod ties;

use bytemuck::Zeroable;

pub(crate) use drive::{Drive, NO_LIMIT, SpringLaw, UNBOUNDED};
pub(crate) use jacobian::{Decoupled, InverseMasses, Jacobian};
pub(crate) use rows::{Layout, Row, Rows, Start};
pub(crate) use state::{Form, FreeImpulses, HeldImpulses, JointState, Link};

use crate::base::ledger::{Ledger, clone_in_place};
use crate::base::slots::Generations;
use crate::model::Bodies;
use crate::model::graph::Graph;
use crate::model::tuning::Tuning;
use crate::{BodyId, Error, JointId, JointKind, JointSettings, Pose, Result, Vec2};
use kinds::{Context, Tag, ask};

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
    /// The edges of the joints that are looked at after each step, in order: those that can break, and those whose kinds ask.
    pub watched: Vec<u32>,
    /// The jointed bodies that were teleported since the last step, each with the pose that its origin had.
    pub teleports: Vec<(BodyId, Pose)>,
    /// The body and the edge of each end that is not in the graph because the other is disabled, in order.
    loose_ends: Vec<[u32; 2]>,
}

clone_in_place!(Joints { graph, generations, records, links, watched, teleports, loose_ends });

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

    #[inline]
    pub fn link(&self, joint: &JointState) -> &Link {
        self.links.get((joint.link as usize).wrapping_sub(1)).unwrap_or(&Link::PIN)
    }

    /// Works out all that follows from a joint's record and from its bodies' masses.
    pub fn configure(&mut self, edge: u32, bodies: &Bodies, tuning: &Tuning) {
        self.configure_among(edge, bodies, tuning, None);
    }

    /// The same, given the count of its siblings if that is known.
    fn configure_among(&mut self, edge: u32, bodies: &Bodies, tuning: &Tuning, siblings: Option<usize>) {
        let Record { mut anchors, settings, .. } = self.records[edge as usize];
        if let JointKind::Drag { target: Some(target), .. } = settings.kind {
            (anchors[0], self.records[edge as usize].anchors[0]) = (target, target);
        }
        let (mut state, tag) = (*self.graph.get(edge), Tag::of(settings.kind));
        state.anchors = [0, 1].map(|side| anchors[side] - bodies.records[state.bodies[side] as usize].local_center);
        let context = Context {
            tuning,
            masses: InverseMasses::of(bodies, state.bodies),
            layout: state.start(bodies).still(),
            previous: (state.link != 0).then(|| self.link(&state).params),
            siblings: &|| {
                siblings
                    .unwrap_or_else(|| 1 + self.siblings(state.bodies[0], tag).filter(|&other| other != edge).count())
            },
        };
        let setup = ask(settings.kind, |kind| kind.setup(&settings, &context));
        state.configure(tag, &setup);
        setup.center.into_iter().for_each(|side| state.recenter(side));
        if let Some(link) = setup.link {
            self.links.resize(self.links.len().max(edge as usize + 1), Link::zeroed());
            (self.links[edge as usize], state.link) = (link, edge + 1);
        }
        *self.graph.get_mut(edge) = state;
        let holds = state.bodies.iter().all(|&body| bodies.is_enabled(body));
        self.set_watched(edge, holds && (setup.is_watched || settings.break_force.or(settings.break_torque).is_some()));
    }

    /// The joints of one kind whose first body is `a`.
    fn siblings(&self, a: u32, tag: Tag) -> impl Iterator<Item = u32> {
        let is_sibling = move |joint: &JointState| joint.bodies[0] == a && joint.tag() == tag;
        self.graph.around(a).map(|(edge, _)| edge).filter(move |&edge| is_sibling(self.graph.get(edge)))
    }

    /// Shares a chassis among its wheels again, if `joint` is one that it has gained or lost.
    pub fn share_chassis(&mut self, joint: &JointState, bodies: &Bodies, tuning: &Tuning) {
        if joint.tag() == Tag::Wheel && bodies.is_dynamic(joint.bodies[0]) {
            let wheels: Vec<_> = self.siblings(joint.bodies[0], Tag::Wheel).collect();
            wheels.iter().for_each(|&wheel| self.configure_among(wheel, bodies, tuning, Some(wheels.len())));
        }
    }

    pub fn id(&self, edge: u32) -> JointId {
        self.generations.id(edge)
    }

    pub fn edge(&self, id: JointId) -> Result<u32> {
        self.generations.slot(id).ok_or(Error::StaleJoint)
    }

    /// How a joint lies at its bodies' poses.
    pub fn layout(&self, bodies: &Bodies, edge: u32) -> Layout<f32> {
        self.graph.get(edge).start(bodies).still()
    }

    /// Where a joint holds each body, in the world.
    pub fn anchors(&self, bodies: &Bodies, edge: u32) -> [Vec2; 2] {
        let (ends, anchors) = (self.graph.get(edge).bodies, self.records[edge as usize].anchors);
        [0, 1].map(|side| bodies.origin_pose(ends[side]) * anchors[side])
    }

    /// The mean force on `b` over the last step.
    pub fn force(&self, edge: u32, tuning: &Tuning) -> Vec2 {
        let HeldImpulses { load_x, load_y, .. } = self.graph.get(edge).held;
        Vec2::new(load_x, load_y) / tuning.step
    }

    /// The mean torque on `b` about its anchor over the last step.
    pub fn torque(&self, bodies: &Bodies, edge: u32, tuning: &Tuning) -> f32 {
        let JointState { bodies: [_, b], anchors, free, .. } = *self.graph.get(edge);
        let held_at = bodies.center_pose(b) * anchors[1];
        free.twist / tuning.step + (held_at - self.anchors(bodies, edge)[1]).perp_dot(self.force(edge, tuning))
    }

    pub fn set_watched(&mut self, edge: u32, watched: bool) {
        match self.watched.binary_search(&edge) {
            Ok(index) if !watched => _ = self.watched.remove(index),
            Err(index) if watched => self.watched.insert(index, edge),
            _ => {}
        }
    }
}
