//! Makes manifolds for a bundle of pairs at once, one pair to a lane.

use bytemuck::{Pod, Zeroable, cast, cast_mut};
use carom_geometry::Convex;
use carom_geometry::nearest::{Core, Nearest};
use carom_geometry::real::{Real, Vector, vector};

use super::meeting::{Meeting, describe};
use crate::World;
use crate::broad::Pair;
use crate::part::Part;
use crate::simd::{BUNDLE, Lanes, Quad, Window, dispatch};
use crate::tuning::FACE_TOLERANCE;

/// rad: how far a pair may turn between two looks at it. Over this, corners stray from straight lines by 3%.
const TURN_BETWEEN_LOOKS: f32 = 0.25;

/// A pair to look at.
#[derive(Clone, Copy, Debug)]
pub(super) struct Job {
    /// As [`Parts::ordered`](crate::part::Parts::ordered) has them.
    pub parts: Pair,
    /// Its contact, if it has one.
    pub edge: Option<u32>,
    /// The share of the step's forecast motion after which to look.
    pub time: f32,
}

/// Jobs of one class cost about the same, and share a bundle.
pub(super) const CLASSES: usize = 4;

/// The class of a pair from its vertex counts, the greater first: circles, a circle and more, small cores, large cores.
#[inline]
pub(super) fn class(counts: [usize; 2]) -> usize {
    usize::from(counts[0] > 1) + usize::from(counts[1] > 1) + usize::from(counts[1] > 1 && counts[0] > 4)
}

/// How a pair is forecast to move. Speeds are in distance per step, and times in steps.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Approach {
    /// How fast each point closes along the normal.
    pub closing: [f32; 2],
    /// How long until a point would touch, or the pair has turned so far that it needs another look.
    pub wait: f32,
    /// The most that any point of one core moves against the other.
    pub speed: f32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Finding {
    pub meeting: Meeting,
    pub approach: Approach,
}

/// One side of the pair in each lane, at its job's time.
struct Side<R> {
    center: Vector<R>,
    rot: Vector<R>,
    shift: Vector<R>,
    turn: R,
    radius: R,
    give: R,
    swing: R,
}

impl World {
    /// Measures up to a bundle of jobs of one class.
    pub(super) fn measure(&self, jobs: &[Job], findings: &mut [Finding; BUNDLE]) {
        // Empty lanes repeat the last job.
        let (mut job, mut parts, mut counts) =
            ([&jobs[0]; BUNDLE], [[&self.parts[jobs[0].parts[0]]; BUNDLE]; 2], [1; 2]);
        for lane in 0..BUNDLE {
            job[lane] = &jobs[lane.min(jobs.len() - 1)];
            for (side, part) in job[lane].parts.into_iter().enumerate() {
                parts[side][lane] = &self.parts[part];
                counts[side] = counts[side].max(self.parts.tags[part as usize].corners.into());
            }
        }
        dispatch!(self.cpu, lanes => {
            for window in lanes.windows(jobs.len()) {
                let sides = [self.side(window, &job, &parts[0], 0), self.side(window, &job, &parts[1], 1)];
                let [a, b] = &sides;
                let (offset, turn) = ((b.center - a.center).unturned(a.rot), b.rot.unturned(a.rot));
                let tolerance = self.tuning.slop_for(a.give.at_most(b.give)) * FACE_TOLERANCE;
                let nearest = nearest(window, &parts, counts, [offset, turn], tolerance);
                for (index, values) in describe(&nearest, offset, turn, [a.radius, b.radius]).into_iter().enumerate() {
                    window.scatter(values, |lane, quad| cast_mut::<_, [Quad; 5]>(&mut findings[lane].meeting)[index] = quad);
                }
                window.scatter(approach(&nearest, offset, &sides), |lane, quad| findings[lane].approach = cast(quad));
            }
        });
    }

    #[inline(always)]
    fn side<L: Lanes>(
        &self,
        window: Window<L>,
        jobs: &[&Job; BUNDLE],
        parts: &[&Part; BUNDLE],
        side: usize,
    ) -> Side<L::F> {
        let [center, rot] = window.gather_vectors(|lane| self.bodies.pose[parts[lane].body]);
        let [x, y, turn, _] = window.gather(|lane| self.bodies.forecast[parts[lane].body]);
        let [radius, give, swing, time] = window.gather(|lane| {
            let swing = self.parts.extents[jobs[lane].parts[side] as usize].swing();
            [parts[lane].convex.radius(), parts[lane].give, swing, jobs[lane].time]
        });
        let shift = vector(x, y);
        let mut side = Side { center, rot, shift, turn, radius, give, swing };
        if window.bits(time.positive()) != 0 {
            (side.center, side.rot) = (center + shift * time, rot.turned(Vector::from_angle(turn * time)));
        }
        side
    }
}

/// The first `count` vertices of each lane's part, or more.
#[inline(always)]
fn vertices<L: Lanes>(
    window: Window<L>,
    parts: &[&Part; BUNDLE],
    count: usize,
) -> [Vector<L::F>; Convex::MAX_VERTICES] {
    let mut vertices = [vector(window.splat(0.0), window.splat(0.0)); Convex::MAX_VERTICES];
    for quad in 0..count.min(Convex::MAX_VERTICES).div_ceil(2) {
        [vertices[2 * quad], vertices[2 * quad + 1]] = window
            .gather_vectors(|lane| bytemuck::cast_ref::<_, [Quad; 4]>(parts[lane].convex.padded_vertices())[quad]);
    }
    vertices
}

#[inline(always)]
fn nearest<L: Lanes>(
    window: Window<L>,
    parts: &[[&Part; BUNDLE]; 2],
    counts: [usize; 2],
    [offset, turn]: [Vector<L::F>; 2],
    tolerance: L::F,
) -> Nearest<L::F> {
    if counts[0] == 1 {
        let center = vertices(window, &parts[1], 1)[0].turned(turn) + offset;
        return Nearest::points(vertices(window, &parts[0], 1)[0], center);
    }
    let a = Core::new(vertices(window, &parts[0], counts[0]), counts[0]);
    if counts[1] == 1 {
        return Nearest::core_and_point(&a, vertices(window, &parts[1], 1)[0].turned(turn) + offset);
    }
    let mut b = Core::new(vertices(window, &parts[1], counts[1]), counts[1]);
    b.place(offset, turn);
    Nearest::cores(&a, &b, tolerance)
}

/// An [`Approach`] in each lane.
#[inline(always)]
fn approach<R: Real>(nearest: &Nearest<R>, offset: Vector<R>, [a, b]: &[Side<R>; 2]) -> [R; 4] {
    let (normal, shift) = (nearest.normal, (b.shift - a.shift).unturned(a.rot));
    let (turn_a, turn_b) = (a.turn.abs().only(a.swing.positive()), b.turn.abs().only(b.swing.positive()));
    let mut wait = turn_a.splat(TURN_BETWEEN_LOOKS) / (turn_a + turn_b);
    let mut closing = [wait; 2];
    for (point, closing) in closing.iter_mut().enumerate() {
        let turning =
            a.turn * nearest.on_a[point].cross(normal) - b.turn * (nearest.on_b[point] - offset).cross(normal);
        *closing = turning - shift.dot(normal);
        let touch = (nearest.gap[point] - (a.radius + b.radius)) / *closing;
        wait = R::select(closing.positive(), touch.at_most(wait), wait);
    }
    [closing[0], closing[1], wait, shift.length() + turn_a * a.swing + turn_b * b.swing]
}
