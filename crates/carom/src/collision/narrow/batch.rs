//! Up to a bundle of pairs, lined up one to a lane for the narrow phase's kernels.

use bytemuck::Zeroable;
use carom_geometry::Convex;
use carom_geometry::nearest::{Core, Nearest};
use carom_geometry::real::{Real, Vector, vector};

use crate::base::simd::{BUNDLE, Column, Lanes, Places, Quad, Window, vectors};
use crate::model::graph::ConstraintIndex;
use crate::model::parts::{Part, Parts};
use crate::model::{Contact, Contacts, Pair};

/// A pair to look at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Job {
    /// As [`Parts::ordered`](crate::model::parts::Parts::ordered) has them.
    pub parts: Pair,
    /// Where its contact is, if it has one.
    pub existing: Option<ConstraintIndex>,
    /// The share of the step's predicted motion after which to look.
    pub time: f32,
}

/// Jobs of one class cost about the same, and share a bundle.
pub(super) const CLASSES: usize = 5;

/// The class of a pair from its vertex counts, the greater first: circles, a circle and more, and cores of which none, one or both
/// are large.
#[inline]
pub(super) fn class(counts: [u8; 2]) -> usize {
    usize::from(counts[0] > 1)
        + usize::from(counts[1] > 1)
        + usize::from((counts[1] > 1) & (counts[0] > 4))
        + usize::from(counts[1] > 4)
}

/// Stands in for the contact of a pair that had none: it has no impulses, and does not touch.
static NO_CONTACT: Contact = bytemuck::zeroed();

/// Jobs of one class, which are all at their first look or all at a later one. Empty lanes repeat the last job.
pub(crate) struct PairBatch<'a> {
    pub jobs: &'a [Job],
    pub parts: [[&'a Part; BUNDLE]; 2],
    pub bodies: [Places; 2],
    /// The contact that each had before this step.
    pub contacts: [&'a Contact; BUNDLE],
    pub times: Column,
    /// The most vertices on each side.
    counts: [usize; 2],
    /// A bit for each pair with a seam or a one-way part.
    pub irregular: u32,
    /// A bit for each pair that had a contact.
    pub had_contact: u32,
}

impl<'a> PairBatch<'a> {
    #[inline(always)]
    pub fn new(all_parts: &'a Parts, all_contacts: &'a Contacts, jobs: &'a [Job]) -> Self {
        let job = |lane: usize| &jobs[lane.min(jobs.len() - 1)];
        let (mut parts, mut contacts) = ([[&all_parts[jobs[0].parts[0]]; BUNDLE]; 2], [&NO_CONTACT; BUNDLE]);
        let (mut times, mut bodies) = (Column::zeroed(), [[0; BUNDLE]; 2]);
        let (mut most_a, mut most_b, mut irregular, mut had_contact) = (1, 1, 0, 0);
        for lane in 0..BUNDLE {
            let Job { parts: [a, b], existing, time } = *job(lane);
            let (a, b) = (&all_parts[a], &all_parts[b]);
            (parts[0][lane], parts[1][lane], bodies[0][lane], bodies[1][lane], times[lane]) =
                (a, b, a.body, b.body, time);
            (most_a, most_b) = (a.corners.max(most_a), b.corners.max(most_b));
            irregular |= u32::from(a.is_irregular() | b.is_irregular()) << lane;
            if let Some(existing) = existing {
                contacts[lane] = all_contacts.graph.at(existing);
                had_contact |= 1 << lane;
            }
        }
        let bodies = [Places::new(|lane| bodies[0][lane]), Places::new(|lane| bodies[1][lane])];
        Self { jobs, parts, bodies, contacts, times, counts: [most_a.into(), most_b.into()], irregular, had_contact }
    }

    #[inline(always)]
    pub fn is_first_look(&self) -> bool {
        self.times[0] == 0.0
    }

    #[inline(always)]
    pub fn bodies_of(&self, lane: usize) -> [u32; 2] {
        [self.parts[0][lane % BUNDLE].body, self.parts[1][lane % BUNDLE].body]
    }

    /// Where the cores are nearest, with `b` at this offset and turn in the frame of `a`.
    #[inline(always)]
    pub fn nearest<L: Lanes>(
        &self,
        window: Window<L>,
        [offset, turn]: [Vector<L::F>; 2],
        tolerance: L::F,
        prefer_b: <L::F as Real>::Mask,
    ) -> Nearest<L::F> {
        if self.counts[0] == 1 {
            return Nearest::points(
                self.two_vertices(window, 0, 0)[0],
                self.two_vertices(window, 1, 0)[0].turned(turn) + offset,
            );
        }
        let a = self.core(window, 0);
        if self.counts[1] == 1 {
            return Nearest::core_and_point(&a, self.two_vertices(window, 1, 0)[0].turned(turn) + offset);
        }
        let mut b = self.core(window, 1);
        b.place(offset, turn);
        Nearest::cores(&a, &b, tolerance, prefer_b)
    }

    #[inline(always)]
    fn core<L: Lanes>(&self, window: Window<L>, side: usize) -> Core<L::F> {
        let mut vertices = [vector(window.splat(0.0), window.splat(0.0)); Convex::MAX_VERTICES];
        for quad in 0..self.counts[side].min(Convex::MAX_VERTICES).div_ceil(2) {
            [vertices[2 * quad], vertices[2 * quad + 1]] = self.two_vertices(window, side, quad);
        }
        Core::new(vertices, self.counts[side])
    }

    /// The vertices in one quad of each lane's part.
    #[inline(always)]
    fn two_vertices<L: Lanes>(&self, window: Window<L>, side: usize, quad: usize) -> [Vector<L::F>; 2] {
        let quads = |part: &&Part| bytemuck::cast_ref::<_, [Quad; 4]>(part.convex.padded_vertices())[quad];
        vectors(window.gather_from(&self.parts[side], quads))
    }
}
