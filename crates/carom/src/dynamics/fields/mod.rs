//! Fields: sensors that accelerate, lift and drag the dynamic bodies in them.
//!
//! For one step, a field adds to its bodies' gravity and damping, so the solver, the impact pass and sleep need know
//! nothing of it. It is measured where each body will be halfway through the step. That makes the step a
//! drift-kick-drift leapfrog, which is symplectic: orbits close, and a zone gives back what it took.
//!
//! A field asks the broad phase for its bodies, unless it holds so many that it has a [`Roster`](crate::model::roster)
//! and takes them a block at a time. Either way, only those that straddle its edge need a manifold.

mod liquid;
mod pull;
mod source;

use std::cell::OnceCell;
use std::mem::take;

use super::Stores;
use crate::Field;
use crate::base::simd::{BUNDLE, Block, ones};
use crate::base::sort;
use crate::collision::broad::Among;
use crate::collision::{Sounding, Space};
use crate::model::overlaps::Overlaps;
use crate::model::tuning::CONTACT_MARGIN;
use crate::model::{Bodies, Motion};
use liquid::{Immersion, Pool};
use pull::Pull;
use source::{Source, field_of, reach};

/// A field is worth a roster from this many bodies up, if it also has one for each block of awake bodies.
const MIN_ROSTER: usize = 2 * BUNDLE;

/// The buffers of the fields.
#[derive(Clone, Default)]
pub(crate) struct Fields {
    /// The parts that have a field, shape by shape.
    sources: Vec<u32>,
    /// Each block with an awake body, a bit for each of those, and its kicks without fields.
    kicks: Vec<(u32, u32, Block)>,
    /// Each body that a liquid has acted on, and the damping that it had.
    dampings: Vec<(u32, Motion)>,
    /// The bodies of one field.
    found: Vec<u32>,
    pool: Pool,
    immersed: Vec<(u32, Immersion)>,
}

impl Fields {
    /// Adds the fields to the gravity and damping of the awake bodies in them, until they are [lifted](Self::lift).
    pub fn apply(&mut self, stores: &mut Stores, overlaps: &mut Overlaps) {
        if stores.parts.fields.is_empty() {
            return;
        }
        self.lift(stores.bodies);
        stores.bodies.list_blocks();
        let (bodies, parts) = (&*stores.bodies, stores.parts);
        let plain = |&block: &u32| (block, bodies.awake_bits(block as usize), bodies.kick.blocks[block as usize]);
        self.kicks.extend(bodies.blocks.iter().map(plain));
        // Half as many keep a roster as earn one, so that it is not made again and again.
        overlaps.rosters.retain(|roster| 2 * roster.len >= MIN_ROSTER.max(bodies.blocks.len()));

        let (mut sources, reach) = (take(&mut self.sources), OnceCell::new());
        let shape_of = |part: u32| (parts[part].body, parts[part].shape);
        sources.clear();
        sources.extend(parts.fields.iter().filter(|&&part| bodies.is_enabled(parts[part].body)));
        sort::by_key(&mut sources, |&part| shape_of(part));
        for shape in sources.chunk_by(|&a, &b| shape_of(a) == shape_of(b)) {
            if let Some(pull) = Pull::new(stores.space(), shape) {
                self.pull(pull, shape, stores, overlaps, &reach);
            }
        }
        sources.iter().for_each(|&part| self.immerse(stores.space(), part, &reach));
        for (body, immersion) in self.immersed.drain(..) {
            self.dampings.push((body, stores.bodies.damping[body]));
            immersion.act(stores.bodies, body, stores.tuning);
        }
        self.sources = sources;
    }

    /// Gives the bodies their own gravity and damping back. Those that have woken since have theirs already.
    pub fn lift(&mut self, bodies: &mut Bodies) {
        for &(block, awake, ref plain) in &self.kicks {
            let (is_as_it_was, kicks) =
                (bodies.awake_bits(block as usize) == awake, &mut bodies.kick.blocks[block as usize]);
            match is_as_it_was {
                true => *kicks = *plain,
                false => ones(awake).for_each(|lane| kicks.0[lane] = plain.0[lane]),
            }
        }
        self.kicks.clear();
        self.dampings.drain(..).rev().for_each(|(body, damping)| bodies.damping[body] = damping);
    }

    /// Has the field of one shape, whose parts these are, pull each body in it once.
    fn pull(
        &mut self,
        pull: Pull,
        shape: &[u32],
        stores: &mut Stores,
        overlaps: &mut Overlaps,
        known_reach: &OnceCell<f32>,
    ) {
        self.found.clear();
        if let &[part] = shape
            && let Some(roster) = overlaps.roster(part)
        {
            let source = Source::new(stores.space(), part);
            let sounding = Sounding::new(stores.space(), part, source.pose);
            pull.act_on_blocks((roster, &sounding), stores.bodies, stores.tuning, stores.cpu, &mut self.found);
            let space = stores.space();
            let is_in = |&part: &u32| source.acts_on(space, part) && source.holds(space, part);
            self.found.retain(|&body| space.parts.of(space.bodies, body).iter().any(is_in));
        } else {
            let (space, reach) = (stores.space(), *known_reach.get_or_init(|| reach(stores.space())));
            for source in shape.iter().map(|&part| Source::new(space, part)) {
                source.find(space, Among::Awake, reach, |part| source.holds(space, part), &mut self.found);
            }
            once_each(&mut self.found);
            if shape.len() == 1 && self.found.len() >= MIN_ROSTER.max(space.bodies.blocks.len()) {
                overlaps.enrol(shape[0], space.parts);
            }
        }
        self.found.iter().for_each(|&body| pull.act(stores.bodies, body, stores.tuning));
    }

    /// Works out what a part does to each body in it, if it is of a liquid.
    fn immerse(&mut self, space: Space, part: u32, known_reach: &OnceCell<f32>) {
        let Field::Liquid { density, drag, flow } = field_of(space, part) else { return };
        let source = Source::new(space, part);
        self.found.clear();
        source.find(space, Among::Awake, *known_reach.get_or_init(|| reach(space)), |_| true, &mut self.found);
        once_each(&mut self.found);
        if !self.found.is_empty() {
            self.pool.fill(space, &source, density, drag, flow);
        }
        for &body in &self.found {
            let (.., plain) = &self.kicks[self.kicks.partition_point(|kicks| kicks.0 < body / BUNDLE as u32)];
            let pulled = space.bodies.kick[body].linear() - Motion::from(plain.0[body as usize % BUNDLE]).linear();
            let own = space.bodies.records[body as usize].gravity_scale * space.tuning.gravity;
            let immersion = self.pool.immersion(space, &source, body, own + pulled * space.tuning.substep_rate);
            self.immersed.extend(immersion.map(|immersion| (body, immersion)));
        }
    }
}

fn once_each(bodies: &mut Vec<u32>) {
    sort::ascending(bodies);
    bodies.dedup();
}

impl Stores<'_> {
    /// Keeps awake the bodies in each field that moves, since what it does to them changes.
    pub fn stir_fields(&mut self) {
        let (space @ Space { bodies, parts, tuning, .. }, mut stirred) = (self.space(), Vec::new());
        let moves = |body: u32| bodies.velocity[body].at_rim(bodies.radius(body)) > bodies.rest[body].sleep_speed;
        let is_drowsy = |body: u32| !bodies.is_awake(body) || bodies.rest[body].timer > 0.0;
        for source in parts.fields.iter().filter(|&&part| moves(parts[part].body)).map(|&part| Source::new(space, part))
        {
            // Bodies that are slow enough to sleep stay in their boxes.
            let wanted = |part: u32| is_drowsy(parts.tags[part as usize].body) && source.holds(space, part);
            source.find(space, Among::All, CONTACT_MARGIN * tuning.slop, wanted, &mut stirred);
        }
        once_each(&mut stirred);
        stirred.into_iter().for_each(|body| self.wake(body));
    }
}
