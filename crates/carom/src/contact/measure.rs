//! Makes manifolds for a bundle of pairs at once, one pair to a lane.

use bytemuck::{Pod, Zeroable, cast};
use carom_geometry::Convex;
use carom_geometry::nearest::{Core, Nearest};
use carom_geometry::real::{Real, Vector, vector};

use super::meeting::{Meeting, describe};
use crate::World;
use crate::broad::Pair;
use crate::part::Part;
use crate::simd::{BUNDLE, Column, Lanes, Places, Quad, Window, dispatch};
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
    /// The least separation.
    pub gap: f32,
    /// How fast each point closes along the normal.
    pub closing: [f32; 2],
    /// How long until a point would touch, or the pair has turned so far that it needs another look.
    pub wait: f32,
    /// The most that any point of one core moves against the other.
    pub speed: f32,
    /// The most by which the gap can close.
    pub reach: f32,
    /// The pair's slop.
    pub slop: f32,
    pub restitution: f32,
}

const MEETING_COLUMNS: usize = size_of::<Meeting>() / size_of::<f32>();
const APPROACH_COLUMNS: usize = size_of::<Approach>() / size_of::<f32>();

/// What is found for a bundle of jobs. It stays in columns, since most pairs need only a glance at their approach.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Findings {
    meetings: [Column; MEETING_COLUMNS],
    approaches: [Column; APPROACH_COLUMNS],
}

impl Findings {
    #[inline(always)]
    pub fn meeting(&self, lane: usize) -> Meeting {
        cast(row(&self.meetings, lane))
    }

    #[inline(always)]
    pub fn approach(&self, lane: usize) -> Approach {
        cast(row(&self.approaches, lane))
    }
}

#[inline(always)]
fn row<const N: usize>(columns: &[Column; N], lane: usize) -> [f32; N] {
    let mut row = [0.0; N];
    for (value, column) in row.iter_mut().zip(columns) {
        *value = column[lane % BUNDLE];
    }
    row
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
    restitution: R,
}

impl World {
    /// Measures up to a bundle of jobs of one class.
    pub(super) fn measure(&self, jobs: &[Job], findings: &mut Findings) {
        // Empty lanes repeat the last job.
        let job = |lane: usize| &jobs[lane.min(jobs.len() - 1)];
        let (mut parts, mut counts, mut times) =
            ([[&self.parts[job(0).parts[0]]; BUNDLE]; 2], [1; 2], Column::zeroed());
        for lane in 0..BUNDLE {
            times[lane] = job(lane).time;
            for (side, part) in job(lane).parts.into_iter().enumerate() {
                parts[side][lane] = &self.parts[part];
                counts[side] = counts[side].max(parts[side][lane].convex.vertices().len());
            }
        }
        dispatch!(self.cpu, lanes => {
            let places = [Places::new(|lane| parts[0][lane].body), Places::new(|lane| parts[1][lane].body)];
            for window in lanes.windows(jobs.len()) {
                let time = window.load(&times);
                let (a, b) = (self.side(window, &parts[0], &places[0], time), self.side(window, &parts[1], &places[1], time));
                let (offset, turn) = ((b.center - a.center).unturned(a.rot), b.rot.unturned(a.rot));
                let slop = self.tuning.slop_for(a.give.at_most(b.give));
                // A sliding body's own face is tilted a little, and as the normal would steer it into the ground.
                let is_ground = b.give.equals(window.splat(f32::INFINITY));
                let nearest = nearest(window, &parts, counts, [offset, turn], slop * FACE_TOLERANCE, is_ground);
                let meeting = describe(&nearest, offset, turn, [a.radius, b.radius]);
                for (column, &value) in findings.meetings.iter_mut().zip(meeting.as_flattened()) {
                    window.store(column, value);
                }
                for (column, value) in findings.approaches.iter_mut().zip(approach(&nearest, offset, [&a, &b], slop)) {
                    window.store(column, value);
                }
            }
        });
    }

    #[inline(always)]
    fn side<L: Lanes>(&self, window: Window<L>, parts: &[&Part; BUNDLE], places: &Places, time: L::F) -> Side<L::F> {
        let [at_x, at_y, cos, sin] = self.bodies.pose.gather(window, places);
        let [x, y, turn, _] = self.bodies.forecast.gather(window, places);
        let [radius, give, swing, restitution] = window.gather(|lane| parts[lane].gauge());
        let (center, rot, shift) = (vector(at_x, at_y), vector(cos, sin), vector(x, y));
        let mut side = Side { center, rot, shift, turn, radius, give, swing, restitution };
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
    prefer_b: <L::F as Real>::Mask,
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
    Nearest::cores(&a, &b, tolerance, prefer_b)
}

/// An [`Approach`] in each lane.
#[inline(always)]
fn approach<R: Real>(nearest: &Nearest<R>, offset: Vector<R>, [a, b]: [&Side<R>; 2], slop: R) -> [R; APPROACH_COLUMNS] {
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
    let (gap, swung) =
        (nearest.gap[0].at_most(nearest.gap[1]) - (a.radius + b.radius), turn_a * a.swing + turn_b * b.swing);
    let reach = (-shift.dot(normal)).at_least(gap.splat(0.0)) + swung;
    [gap, closing[0], closing[1], wait, shift.length() + swung, reach, slop, a.restitution.at_least(b.restitution)]
}
