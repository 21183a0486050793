//! Sleep: an island of bodies that touch or are joined stops being simulated once all of them have been slow for a while,
//! unless something [keeps it going](unrest).
//!
//! Islands are not kept up to date. They are found every few steps, and only if some body is ready to sleep. Waking
//! needs none: it spreads along the contacts and joints, which sleeping bodies keep.

mod unrest;

use super::Stores;
use crate::base::growth::resize_gently;
use crate::base::sort;
use crate::collision::broad::Among;
use crate::model::Motion;
use crate::model::tuning::TIME_TO_SLEEP;
use crate::{BodyType, Vec2};

/// Islands are looked for once in this many steps, which adds little to the wait for sleep and hides their cost.
const STEPS_BETWEEN_SEARCHES: u64 = 8;

/// Slot 0 holds no body, so it can stand for the one island of everything that must stay awake.
const RESTLESS: u32 = 0;

/// The buffers for finding islands.
#[derive(Clone, Default)]
pub(crate) struct Islands {
    /// A forest in which each awake body leads to the lowest slot of its island.
    parents: Vec<u32>,
    /// The root and the slot of each body whose island is ready.
    ready: Vec<(u32, u32)>,
    island: Vec<u32>,
}

impl Islands {
    /// Puts to sleep every island whose bodies are all ready.
    pub fn put_to_sleep(&mut self, stores: &mut Stores, step: u64) {
        if !step.is_multiple_of(STEPS_BETWEEN_SEARCHES) {
            return;
        }
        let Stores { bodies, contacts, joints, .. } = &*stores;
        resize_gently(&mut self.parents, bodies.records.len(), RESTLESS);
        let is_ready = |body: u32| bodies.rest[body].timer > TIME_TO_SLEEP;
        bodies
            .awake_slots()
            .for_each(|body| self.parents[body as usize] = if is_ready(body) { body } else { RESTLESS });
        let contacts = contacts.graph.awake().iter().flat_map(|list| list.items()).map(|contact| contact.bodies);
        let joints = joints.graph.awake().iter().flat_map(|list| list.items()).map(|joint| joint.bodies);
        // A kinematic body keeps its neighbours awake while it moves, but does not tie them together.
        let ties = |body: u32| bodies.is_dynamic(body) || (bodies.is_awake(body) && !is_ready(body));
        contacts.chain(joints).filter(|&[a, b]| ties(a) && ties(b)).for_each(|[a, b]| self.unite(a, b));

        let mut ready = std::mem::take(&mut self.ready);
        ready.extend(bodies.awake_slots().map(|body| (self.root(body), body)).filter(|&(root, _)| root != RESTLESS));
        sort::ascending(&mut ready);
        for island in ready.chunk_by(|a, b| a.0 == b.0) {
            self.island.clear();
            self.island.extend(island.iter().map(|&(_, body)| body));
            if !stores.keeps_going(&self.island) {
                self.island.iter().for_each(|&body| stores.set_awake(body, false));
            }
        }
        ready.clear();
        self.ready = ready;
    }

    #[inline]
    fn root(&mut self, mut body: u32) -> u32 {
        while self.parents[body as usize] != body {
            let grandparent = self.parents[self.parents[body as usize] as usize];
            self.parents[body as usize] = grandparent;
            body = grandparent;
        }
        body
    }

    #[inline]
    fn unite(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
    }
}

impl Stores<'_> {
    /// Wakes a body, and everything that rests on it or is joined to it. A fixed body passes that on to nothing.
    pub(crate) fn wake(&mut self, body: u32) {
        self.bodies.rest[body].timer = 0.0;
        let is_awake = self.bodies.is_awake(body);
        match self.bodies.body_type(body) {
            BodyType::Fixed => return,
            _ if !self.bodies.is_enabled(body) => return,
            BodyType::Dynamic if is_awake => return,
            // A kinematic body that stands still can be awake among sleepers.
            BodyType::Kinematic if is_awake && self.bodies.velocity[body] != Motion::ZERO => return,
            _ if !is_awake => self.set_awake(body, true),
            _ => {}
        }
        let mut waiting = Vec::new();
        self.list_neighbours(body, &mut waiting);
        while let Some(body) = waiting.pop() {
            if !self.bodies.is_awake(body) {
                self.set_awake(body, true);
                self.list_neighbours(body, &mut waiting);
            }
        }
    }

    pub(crate) fn wake_dynamic(&mut self, body: u32) {
        if self.bodies.is_dynamic(body) {
            self.wake(body);
        }
    }

    /// Wakes the sleepers around a body's parts, which have no contacts yet if they were added asleep, and those that
    /// are joined to it.
    pub(crate) fn wake_near(&mut self, body: u32) {
        if !self.bodies.is_enabled(body) {
            return;
        }
        let mut near = Vec::new();
        let pose = self.bodies.center_pose(body);
        let is_sleeper = |other: u32| {
            other != body && self.bodies.body_type(other) != BodyType::Fixed && !self.bodies.is_awake(other)
        };
        for &part in &self.bodies.records[body as usize].parts {
            let bounds = self.parts.extents[part as usize].swept_bounds(pose, Vec2::ZERO, 0.0).aabb();
            self.broad.query(self.cpu, bounds, Among::Still, |other| {
                let its_body = self.parts.tags[other as usize].body;
                let matters = self.bodies.is_dynamic(its_body) || self.parts.has_sensor([part, other]);
                if matters && is_sleeper(its_body) && self.broad.bounds[other as usize].aabb().overlaps(bounds) {
                    near.push(its_body);
                }
            });
        }
        near.extend(self.joints.graph.around(body).map(|(_, other)| other).filter(|&other| is_sleeper(other)));
        near.sort_unstable();
        near.into_iter().for_each(|other| self.wake(other));
    }

    /// Wakes a dynamic body if it sleeps. One that is awake keeps its timer.
    #[inline]
    pub fn wake_sleeper(&mut self, body: u32) {
        if !self.bodies.is_awake(body) && self.bodies.is_dynamic(body) {
            self.wake(body);
        }
    }

    fn list_neighbours(&self, body: u32, waiting: &mut Vec<u32>) {
        let neighbours = self.contacts.graph.around(body).chain(self.joints.graph.around(body)).map(|(_, other)| other);
        waiting.extend(neighbours.filter(|&other| self.bodies.is_dynamic(other) && !self.bodies.is_awake(other)));
    }

    pub(crate) fn set_awake(&mut self, body: u32, awake: bool) {
        self.bodies.set_awake(body, awake);
        self.bodies.update_kick(body, self.tuning);
        self.broad.place_body(self.bodies, self.parts, body);
        if self.bodies.is_dynamic(body) {
            self.contacts.graph.set_awake_around(body, awake);
            self.joints.graph.set_awake_around(body, awake);
        }
    }
}
