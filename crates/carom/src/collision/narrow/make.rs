//! Turns the manifolds of pairs that touch into contacts.

use bytemuck::{Zeroable, cast};
use carom_geometry::real::{Real, Vector};

use super::batch::{Job, PairBatch};
use super::judge::Verdicts;
use super::measure::Findings;
use super::{Examiner, Router};
use crate::base::mix;
use crate::base::simd::{BUNDLE, Column, Lanes, Scalar, Window, dispatch, ones};
use crate::collision::Space;
use crate::collision::manifold::{Manifold, WideManifold};
use crate::model::parts::{Finish, Gauge, Part};
use crate::model::tuning::{CONTACT_MARGIN, FACE_TOLERANCE, Tuning};
use crate::model::{Contact, Material, Normal, Pair, Reuse, WarmStart, frame, key};

/// Up to this many contacts of a batch are quicker to make one at a time.
const FEW: u32 = 2;

/// What a manifold gives of a [`Contact`], in each lane.
struct WideContact<R> {
    anchors: [[Vector<R>; 2]; 2],
    normal: Normal<R>,
    reuse: Reuse<R>,
    material: Material<R>,
}

impl<R: Router> Examiner<'_, R> {
    /// Fills in a contact for each pair that touches, unless a seam hides it or a one-way part lets it through, and
    /// returns a bit for each. Adds to `unguarded` the fast bodies whose manifolds a seam changed or hid.
    #[inline]
    pub(super) fn make_contacts(
        &self,
        batch: &PairBatch,
        verdicts: Verdicts,
        findings: &mut Findings,
        contacts: &mut [Contact; BUNDLE],
        unguarded: &mut Vec<u32>,
    ) -> u32 {
        let (mut made, mut reusable) = (verdicts.touches, Column([batch.is_first_look().into(); BUNDLE]));
        for lane in ones(made & batch.irregular) {
            let (job, mut manifold) = (&batch.jobs[lane], findings.manifold(lane));
            let mut mended = self.space.mend_seams(job.parts, &mut manifold);
            // In a hollow of a loose body, each of two parts can hide the other. A point that bears a load is real.
            let bears_load = || batch.contacts[lane].warm_start.first + batch.contacts[lane].warm_start.second > 0.0;
            if mended.is_none() && batch.parts.iter().all(|side| side[lane].is_dynamic()) && bears_load() {
                (manifold, mended) = (findings.manifold(lane), Some(true));
            }
            if mended != Some(false) {
                findings.set_manifold(lane, manifold);
                reusable[lane] = 0.0;
                let is_fast = |&body: &u32| verdicts.fast >> lane & 1 == 1 && self.space.bodies.is_dynamic(body);
                unguarded.extend(batch.bodies_of(lane).into_iter().filter(is_fast));
            }
            made ^= u32::from(mended.is_none() || self.passes_one_way(job, &manifold)) << lane;
        }
        if made.count_ones() <= FEW {
            ones(made).for_each(|lane| self.make(Window::new(Scalar, lane), batch, findings, &reusable, contacts));
        } else {
            dispatch!(self.space.cpu, lanes => {
                for window in lanes.windows(BUNDLE).filter(|window| made & window.all() != 0) {
                    self.make(window, batch, findings, &reusable, contacts);
                }
            });
        }
        for lane in ones(made) {
            contacts[lane].rolling = batch.contacts[lane].rolling;
            self.space.set_parts(
                &mut contacts[lane],
                batch.jobs[lane].parts,
                [batch.parts[0][lane], batch.parts[1][lane]],
            );
        }
        made
    }

    #[inline]
    fn passes_one_way(&self, job: &Job, manifold: &Manifold) -> bool {
        self.space.is_one_way(job.parts)
            && self.space.lets_through(self.contacts, job.parts, manifold, job.existing.is_some())
    }

    #[inline(always)]
    fn make<L: Lanes>(
        &self,
        window: Window<L>,
        batch: &PairBatch,
        findings: &Findings,
        reusable: &Column,
        contacts: &mut [Contact; BUNDLE],
    ) {
        let mut manifold = WideManifold::load(window, &findings.manifolds);
        if !batch.is_first_look() {
            self.rewind(window, batch, &mut manifold);
        }
        let [a, b] = &batch.parts;
        let gauges = [window.fields(a, |part| part.gauge()), window.fields(b, |part| part.gauge())];
        let finishes = [window.fields(a, |part| part.finish()), window.fields(b, |part| part.finish())];
        let mut new = WideContact::new(&manifold, gauges, finishes, window.load(reusable), self.space.tuning);
        let warm_start = new.inherit(window, &batch.contacts);
        for (point, [a, b]) in new.anchors.into_iter().enumerate() {
            window.scatter([a.x, a.y, b.x, b.y], |lane, quad| contacts[lane].anchors[point] = cast(quad));
        }
        window.scatter(new.normal.into(), |lane, quad| contacts[lane].normal = cast(quad));
        window.scatter(new.reuse.into(), |lane, quad| contacts[lane].reuse = cast(quad));
        window.scatter(new.material.into(), |lane, quad| contacts[lane].material = cast(quad));
        window.scatter(warm_start.into(), |lane, quad| contacts[lane].warm_start = cast(quad));
    }

    /// Makes speculative manifolds: restates those from later in the step for the present poses. The normal and the
    /// levers stay as they will be, and the separation gains the distance that turning is predicted to close.
    #[inline(always)]
    fn rewind<L: Lanes>(&self, window: Window<L>, batch: &PairBatch, manifold: &mut WideManifold<L::F>) {
        let bodies = self.space.bodies;
        let mut rots = [manifold.turn; 2];
        // The normal is kept in the frame of `a`, which therefore comes last.
        for (side, normal) in [(1, manifold.normal.unturned(manifold.turn)), (0, manifold.normal)] {
            let angle = bodies.predicted.gather(window, &batch.bodies[side]).angular * window.load(&batch.times);
            let turn = Vector::from_angle(angle);
            for anchors in &mut manifold.anchors {
                anchors[side] = (anchors[side] - normal * (angle * anchors[side].cross(normal))).turned(turn);
            }
            (manifold.normal, rots[side]) =
                (normal.turned(turn), bodies.pose.gather(window, &batch.bodies[side]).rot());
        }
        (manifold.turn, manifold.frame) = (rots[1].unturned(rots[0]), window.splat(frame::FACE_OF_A));
    }
}

impl Space<'_> {
    /// A contact, good for one step, between parts that touch now.
    pub fn touching_contact(&self, pair: Pair) -> Option<Contact> {
        let ([a, b], slop) =
            (pair.map(|part| &self.parts[part]), self.tuning.slop_for(self.parts.max_penetration(pair)));
        let mut manifold = self.manifold(pair, FACE_TOLERANCE * slop);
        if manifold.gap() > slop {
            return None;
        }
        self.mend_seams(pair, &mut manifold)?;
        let manifold = WideManifold::from_words(cast(manifold));
        let WideContact { anchors, normal, reuse, material } =
            WideContact::new(&manifold, [a.gauge(), b.gauge()], [a.finish(), b.finish()], 0.0, self.tuning);
        let (anchors, material) =
            (anchors.map(|point| point.map(Into::into)), Material { age: f32::MIN_POSITIVE, ..material });
        let mut contact = Contact { anchors, normal, reuse, material, ..Contact::zeroed() };
        self.set_parts(&mut contact, pair, [a, b]);
        Some(contact)
    }

    /// Fills in a contact's parts and bodies, in the order that [`WideContact::new`] gave its sides, and its material
    /// if that is not the default mix.
    #[inline(always)]
    fn set_parts(&self, contact: &mut Contact, pair: Pair, [a, b]: [&Part; 2]) {
        let (first, bodies) = (usize::from(!b.is_dynamic()), [a.body, b.body]);
        (contact.parts, contact.bodies) = ([pair[first], pair[1 - first]], [bodies[first], bodies[1 - first]]);
        if a.has_rules() | b.has_rules() {
            contact.material.friction = self.parts.friction(pair);
            contact.material.restitution = self.parts.restitution(pair);
        }
        if contact.normal.x == 0.0 && contact.material.frame == frame::ROUND {
            // Circles put in one place need a direction to part in, and each pair another.
            Vector { x: contact.normal.x, y: contact.normal.y } =
                Vector::from_angle(f32::from(mix(0, key(pair)) as u8));
        }
    }
}

impl<R: Real> WideContact<R> {
    /// The sides change places where that makes the second body the dynamic one. `reusable` is 1 or 0.
    #[inline(always)]
    fn new(
        manifold: &WideManifold<R>,
        [gauge_a, gauge_b]: [Gauge<R>; 2],
        [a, b]: [Finish<R>; 2],
        reusable: R,
        tuning: &Tuning,
    ) -> Self {
        let WideManifold { anchors: [first, second], turn, normal, radii: [radius_a, radius_b], frame, .. } = *manifold;
        let flip = gauge_b.max_penetration.equals(frame.splat(f32::INFINITY));
        let slop = tuning.slop_for(gauge_a.max_penetration.at_most(gauge_b.max_penetration));
        let (face_of_a, face_of_b) = (frame.splat(frame::FACE_OF_A), frame.splat(frame::FACE_OF_B));
        let is_corner = frame.equals(frame.splat(frame::CORNER));
        let turns_with_b = frame.equals(face_of_b) | (flip & is_corner);
        let normal = Vector::select(turns_with_b, normal.unturned(turn), normal);
        let Vector { x, y } = Vector::select(flip, -normal, normal);
        // The line between two sharp corners swings about wildly, and cannot show an overlap.
        let corner = R::select((radius_a + radius_b).below(slop * CONTACT_MARGIN), face_of_a, frame);
        let corner = R::select((a.width + b.width).positive(), corner, x.splat(frame::ROUND));
        let (radius_a, radius_b) = (R::select(flip, radius_b, radius_a), R::select(flip, radius_a, radius_b));
        let sin = R::select(flip, -turn.y, turn.y);
        Self {
            anchors: [exchanged(flip, first), exchanged(flip, second)],
            normal: Normal { x, y, radius_a, radius_b },
            reuse: Reuse { cos: turn.x, sin, width: a.width.at_most(b.width), slop: slop * reusable },
            material: Material {
                friction: (a.friction * b.friction).sqrt(),
                restitution: gauge_a.restitution.at_least(gauge_b.restitution),
                frame: R::select(is_corner, corner, R::select(flip, face_of_a + face_of_b - frame, frame)),
                age: x.splat(0.0),
            },
        }
    }

    /// Carries on the touch of the contacts that these replace, and returns their impulses for the warm start. Each
    /// goes to the nearest new point.
    #[inline(always)]
    fn inherit<L: Lanes<F = R>>(&mut self, window: Window<L>, old: &[&Contact; BUNDLE]) -> WarmStart<R> {
        let before = window.fields(old, |it| it.warm_start);
        let (mut first, mut second) = (window.splat(0.0), window.splat(0.0));
        for (point, impulse) in [before.first, before.second].into_iter().enumerate() {
            let [_, on_b] = window.gather_vectors(|lane| cast(old[lane].anchors[point]));
            let ways = [self.anchors[0][1] - on_b, self.anchors[1][1] - on_b];
            let is_second = ways[1].dot(ways[1]).below(ways[0].dot(ways[0]));
            (first, second) = (first + impulse.only(!is_second), second + impulse.only(is_second));
        }
        self.material.age = window.fields(old, |it| it.material).age;
        WarmStart { first, second, ..before }
    }
}

/// A point's two anchors, with their order changed in the lanes of `flip`.
#[inline(always)]
fn exchanged<R: Real>(flip: R::Mask, [a, b]: [Vector<R>; 2]) -> [Vector<R>; 2] {
    [Vector::select(flip, b, a), Vector::select(flip, a, b)]
}
