//! Turns the manifolds of pairs that touch into contacts.

use bytemuck::{Zeroable, cast, cast_mut};
use carom_geometry::real::{Real, Vector, vector};

use super::judge::Verdicts;
use super::lineup::{Job, Lineup};
use super::measure::Findings;
use super::meeting::MeetingQuads;
use super::record::{Contact, frame};
use super::{Meeting, key};
use crate::World;
use crate::hash::mix;
use crate::part::Part;
use crate::simd::{BUNDLE, Column, Lanes, Quad, Scalar, Window, dispatch, ones};
use crate::tuning::{CONTACT_MARGIN, FACE_TOLERANCE, Tuning};

/// Up to this many contacts of a lineup are quicker to make one at a time.
const FEW: u32 = 2;

/// The numbers of a [`Contact`], as far as its character.
type ContactQuads<R> = [[R; 4]; 5];

impl World {
    /// Fills in a contact for each pair that touches, unless a seam hides it or a one-way part lets it through, and
    /// returns a bit for each. Adds to `suspects` the bodies that those may fail to stop.
    #[inline]
    pub(super) fn make_contacts(
        &self,
        lineup: &Lineup,
        verdicts: Verdicts,
        findings: &mut Findings,
        contacts: &mut [Contact; BUNDLE],
        suspects: &mut Vec<u32>,
    ) -> u32 {
        let (mut made, mut reusable) = (verdicts.touches, Column([lineup.is_first_look().into(); BUNDLE]));
        for lane in ones(made & lineup.irregular) {
            let (job, mut meeting) = (&lineup.jobs[lane], findings.meeting(lane));
            let mended = self.mend_seams(job.parts, &mut meeting);
            if mended != Some(false) {
                findings.set_meeting(lane, meeting);
                reusable[lane] = 0.0;
                // A seam hides the first touch, but maybe not what comes after it in the same step.
                let is_suspect = |&body: &u32| verdicts.fast >> lane & 1 == 1 && self.bodies.is_dynamic(body);
                suspects.extend(lineup.bodies_of(lane).into_iter().filter(is_suspect));
            }
            made ^= u32::from(mended.is_none() || self.passes_one_way(job, &meeting)) << lane;
        }
        if made.count_ones() <= FEW {
            ones(made).for_each(|lane| self.make(Window::new(Scalar, lane), lineup, findings, &reusable, contacts));
        } else {
            dispatch!(self.cpu, lanes => {
                for window in lanes.windows(BUNDLE).filter(|window| made & window.all() != 0) {
                    self.make(window, lineup, findings, &reusable, contacts);
                }
            });
        }
        for lane in ones(made) {
            label(&mut contacts[lane], lineup.jobs[lane].parts, [lineup.parts[0][lane], lineup.parts[1][lane]]);
        }
        made
    }

    #[inline]
    fn passes_one_way(&self, job: &Job, meeting: &Meeting) -> bool {
        self.is_one_way(job.parts) && self.lets_through(job.parts, meeting, job.seat.is_some())
    }

    #[inline(always)]
    fn make<L: Lanes>(
        &self,
        window: Window<L>,
        lineup: &Lineup,
        findings: &Findings,
        reusable: &Column,
        contacts: &mut [Contact; BUNDLE],
    ) {
        let mut meeting = [[window.splat(0.0); 4]; 5];
        for (quad, columns) in meeting.iter_mut().zip(&findings.meetings) {
            *quad = window.load_all(columns);
        }
        if !lineup.is_first_look() {
            self.rewind(window, lineup, &mut meeting);
        }
        let [a, b] = &lineup.parts;
        let gauges = [window.gather_from(a, |part| part.gauge()), window.gather_from(b, |part| part.gauge())];
        let finishes = [window.gather_from(a, |part| part.finish()), window.gather_from(b, |part| part.finish())];
        let mut quads = contact_from(&meeting, gauges, finishes, window.load(reusable), &self.tuning);
        let memory = inherit(window, &lineup.contacts, &mut quads);
        for (index, quad) in quads.into_iter().enumerate() {
            window.scatter(quad, |lane, quad| cast_mut::<_, [Quad; 7]>(&mut contacts[lane])[index] = quad);
        }
        window.scatter(memory, |lane, quad| contacts[lane].memory = cast(quad));
    }

    /// Restates manifolds from later in the step for the present poses. The normal and levers stay as they will be,
    /// and the separation gains the distance that turning is forecast to close.
    #[inline(always)]
    fn rewind<L: Lanes>(&self, window: Window<L>, lineup: &Lineup, meeting: &mut MeetingQuads<L::F>) {
        let [first, second, [.., cos, sin], [x, y, ..], [.., frame, _]] = meeting;
        let mut rots = [vector(*cos, *sin); 2];
        for (side, normal) in [(1, vector(*x, *y).unturned(rots[0])), (0, vector(*x, *y))] {
            let angle = self.bodies.forecast.gather(window, &lineup.bodies[side])[2] * window.load(&lineup.times);
            let (turn, [.., cos, sin]) =
                (Vector::from_angle(angle), self.bodies.pose.gather(window, &lineup.bodies[side]));
            for anchors in [&mut *first, &mut *second] {
                let anchor = vector(anchors[2 * side], anchors[2 * side + 1]);
                let anchor = (anchor - normal * (angle * anchor.cross(normal))).turned(turn);
                (anchors[2 * side], anchors[2 * side + 1]) = (anchor.x, anchor.y);
            }
            // That of `a` comes last.
            (Vector { x: *x, y: *y }, rots[side]) = (normal.turned(turn), vector(cos, sin));
        }
        Vector { x: *cos, y: *sin } = rots[1].unturned(rots[0]);
        *frame = window.splat(frame::FACE_OF_A);
    }

    /// Gives a contact to each pair that met in the impact pass and stayed together, so that its touch goes on.
    pub(crate) fn keep_landings(&mut self) {
        while let Some(pair) = self.impacts.landed.pop() {
            let ([a, b], slop) = (pair.map(|part| &self.parts[part]), self.tuning.slop_for(self.parts.give(pair)));
            let pose = self.bodies.center_pose(a.body).relative(self.bodies.center_pose(b.body));
            let mut meeting = Meeting::between(self.cpu, &a.convex, &b.convex, pose, FACE_TOLERANCE * slop);
            if self.contacts.has(pair) || meeting.gap() > slop || self.mend_seams(pair, &mut meeting).is_none() {
                continue;
            }
            let mut contact = Contact::zeroed();
            let quads =
                contact_from(&cast(meeting), [a.gauge(), b.gauge()], [a.finish(), b.finish()], 0.0, &self.tuning);
            cast_mut::<_, [Quad; 7]>(&mut contact)[..quads.len()].copy_from_slice(&quads);
            label(&mut contact, pair, [a, b]);
            contact.character.touching = 1.0;
            if self.add_contact(contact) {
                self.log.note_touch(&self.bodies, contact.bodies, 1);
                // That takes the pair out of the candidates.
                self.broad.renew(contact.parts[1]);
            }
        }
    }
}

/// A contact in each lane, whose second body is dynamic. `reusable` is 1 or 0.
#[inline(always)]
fn contact_from<R: Real>(
    meeting: &MeetingQuads<R>,
    [[_, give_a, _, bounce_a], [_, give_b, _, bounce_b]]: [[R; 4]; 2],
    [[width_a, friction_a, ..], [width_b, friction_b, ..]]: [[R; 4]; 2],
    reusable: R,
    tuning: &Tuning,
) -> ContactQuads<R> {
    let [first, second, [.., cos, sin], [x, y, ..], [radius_a, radius_b, frame, _]] = *meeting;
    let (flip, slop) = (give_b.equals(x.splat(f32::INFINITY)), tuning.slop_for(give_a.at_most(give_b)));
    let (face_of_a, face_of_b) = (x.splat(frame::FACE_OF_A), x.splat(frame::FACE_OF_B));
    let is_corner = frame.equals(x.splat(frame::CORNER));
    let turns_with_b = frame.equals(face_of_b) | (flip & is_corner);
    let normal = Vector::select(turns_with_b, vector(x, y).unturned(vector(cos, sin)), vector(x, y));
    let normal = Vector::select(flip, -normal, normal);
    // The line between two sharp corners swings about wildly, and cannot show an overlap.
    let corner = R::select((radius_a + radius_b).below(slop * CONTACT_MARGIN), face_of_a, frame);
    let corner = R::select((width_a + width_b).positive(), corner, x.splat(frame::ROUND));
    let frame = R::select(is_corner, corner, R::select(flip, face_of_a + face_of_b - frame, frame));
    [
        exchanged(flip, first),
        exchanged(flip, second),
        [normal.x, normal.y, R::select(flip, radius_b, radius_a), R::select(flip, radius_a, radius_b)],
        [cos, R::select(flip, -sin, sin), width_a.at_most(width_b), slop * reusable],
        [(friction_a * friction_b).sqrt(), bounce_a.at_least(bounce_b), frame, x.splat(0.0)],
    ]
}

/// A point's two anchors, with their order changed in the lanes of `flip`.
#[inline(always)]
fn exchanged<R: Real>(flip: R::Mask, [ax, ay, bx, by]: [R; 4]) -> [R; 4] {
    [R::select(flip, bx, ax), R::select(flip, by, ay), R::select(flip, ax, bx), R::select(flip, ay, by)]
}

/// Carries on the touch of the contacts that these replace, and returns their memory. Each impulse goes to the nearest
/// new point.
#[inline(always)]
fn inherit<L: Lanes>(window: Window<L>, old: &[&Contact; BUNDLE], new: &mut ContactQuads<L::F>) -> [L::F; 4] {
    let [first, second, friction, rolling] = window.gather_from(old, |it| cast(it.memory));
    let mut impulses = [window.splat(0.0); 2];
    for (point, impulse) in [first, second].into_iter().enumerate() {
        let [_, before] = window.gather_vectors(|lane| cast(old[lane].anchors[point]));
        let ways = [vector(new[0][2], new[0][3]) - before, vector(new[1][2], new[1][3]) - before];
        let is_second = ways[1].dot(ways[1]).below(ways[0].dot(ways[0]));
        impulses = [impulses[0] + impulse.only(!is_second), impulses[1] + impulse.only(is_second)];
    }
    new[4][3] = window.gather_from(old, |it| cast(it.character))[3];
    [impulses[0], impulses[1], friction, rolling]
}

/// Tells a contact whose it is.
#[inline(always)]
fn label(contact: &mut Contact, pair: [u32; 2], [a, b]: [&Part; 2]) {
    let (first, bodies) = (usize::from(!b.is_dynamic()), [a.body, b.body]);
    (contact.parts, contact.bodies) = ([pair[first], pair[1 - first]], [bodies[first], bodies[1 - first]]);
    if contact.surface.normal.x == 0.0 && contact.character.frame == frame::ROUND {
        // Circles put in one place need a direction to part in, and each pair another.
        contact.surface.normal = Vector::from_angle(f32::from(mix(0, key(pair)) as u8)).into();
    }
}
