//! From a staircase to a polygon.
//!
//! The staircase is divided into the longest stretches that a straight line could have drawn. Each gets the line that
//! fits it best, and the polygon's vertices are where those lines meet. Last, the vertices all move out or in a little,
//! to give the polygon the staircase's area.

use glam::{DVec2, IVec2, Vec2};

use crate::{Aabb, ring};

/// A loop of up to this many pixel sides is too small to stand for anything but itself.
const MAX_EXACT_PERIMETER: i32 = 12;

/// A side of this many pixels, at which the outline turns back, is a true flat, such as a sprite stands on.
const MIN_FLAT: i32 = 4;

/// How far a vertex may lie from the corner that it stands for, in pixels, unless it only slides along the outline.
const MAX_OVERSHOOT: f64 = 0.75;

/// The share of an edge that a vertex may slide along: under half, so that its two ends never meet.
const MAX_SLIDE: f64 = 0.45;

/// A vertex that slides cuts off its corner by as much as the two lines are apart there. This is the most, in pixels.
const MAX_SHORTCUT: f64 = 1.0;

/// A loop whose polygon misses its area by more than this share is too blocky to smooth.
const MAX_AREA_ERROR: f64 = 0.01;

/// The same for a loop on a seam. It is looser, since the cure puts slight kinks in a slope.
const MAX_SEAM_AREA_ERROR: f64 = 0.03;

/// Lines that pass this close to each other, in pixels, can share a vertex without meeting.
const MAX_MISMATCH: f64 = 0.75;

/// The same at a seam, where the vertex cannot give way. An even slope passes within half a pixel of it.
const MAX_SEAM_MISMATCH: f64 = 0.5;

/// The longest ramp from a line to a seam, in pixels.
const MAX_SEAM_RAMP: f64 = 3.0;

/// How far a vertex may move in each of two rounds to put the area right, in pixels.
const MAX_AREA_STEP: f64 = 0.15;

/// A straight part of the staircase, with the solid on its left.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub from: IVec2,
    pub direction: IVec2,
    pub length: i32,
}

/// The borders that a chunk shares with others.
pub(super) trait Seams {
    /// The box that they make, which is open where there is none.
    fn bounds(&self) -> Aabb;

    /// Whether `side` runs along one.
    fn holds(&self, side: Side) -> bool;

    /// Where the chunks on both sides put the vertex for `corner`, at which a side that runs `onward` along a seam ends.
    fn meeting_point(&self, corner: IVec2, onward: IVec2, inward: IVec2) -> DVec2;
}

/// One pixel's worth of a side.
#[derive(Clone, Copy)]
struct Step {
    from: IVec2,
    direction: IVec2,
    /// Whether an edge must start here.
    starts_edge: bool,
}

/// The line that stands for a stretch of steps.
#[derive(Clone, Copy)]
struct Edge {
    start: IVec2,
    point: DVec2,
    direction: DVec2,
    length: f64,
    /// Whether it is one side of the staircase, and so should stay as it is.
    is_exact: bool,
    is_seam: bool,
}

struct Vertex {
    at: DVec2,
    /// The one line along which it may move: zero if it is fixed, and `None` if it is free.
    rail: Option<DVec2>,
}

/// The polygon for a closed staircase.
pub(super) fn smooth(sides: &[Side], seams: &impl Seams) -> Vec<Vec2> {
    let staircase: Vec<_> = sides.iter().map(|side| side.from.as_vec2()).collect();
    let is_whole = !sides.iter().any(|&side| seams.holds(side));
    if is_whole && sides.iter().map(|side| side.length).sum::<i32>() <= MAX_EXACT_PERIMETER {
        return staircase;
    }
    let steps = steps(sides, seams);
    let (mut edges, mut rest) = (Vec::new(), &steps[..]);
    while !rest.is_empty() {
        let (stretch, after) = rest.split_at(straight_length(rest));
        edges.push(Edge::fit(stretch, seams));
        rest = after;
    }
    let area = ring::area(&staircase);
    let polygon = |seam_mismatch: f64| {
        let mut vertices = Vec::with_capacity(edges.len());
        for (i, &edge) in edges.iter().enumerate() {
            match edges[ring::before(i, edges.len())] {
                last if last.is_seam || edge.is_seam => add_seam_joint(last, edge, seams, seam_mismatch, &mut vertices),
                last => add_joint(last, edge, &mut vertices),
            }
        }
        with_area(&vertices, area, seams.bounds())
    };
    let smoothest = polygon(MAX_SEAM_MISMATCH);
    match (ring::area(&smoothest) / area - 1.0).abs() {
        error if is_whole && error > MAX_AREA_ERROR => staircase,
        // A thin feature between seams has no vertex that may move, until each end has a ramp.
        error if error > MAX_SEAM_AREA_ERROR => polygon(0.0),
        _ => smoothest,
    }
}

/// The steps of the loop, from one that starts an edge if any does.
fn steps(sides: &[Side], seams: &impl Seams) -> Vec<Step> {
    let count = sides.len();
    let is_kept = |i: usize| {
        let [far_before, before, side, after, far_after] = [0, 1, 2, 3, 4].map(|k| sides[(i + count + k - 2) % count]);
        // The last tread of a gentle slope, before a wall or the tip of a line, is no longer than the others.
        let is_tread = |[next, riser, wall, beyond]: [Side; 4]| {
            let is_end = wall.length > 1 || beyond.direction == -side.direction;
            is_end && riser.length == 1 && next.direction == side.direction && next.length + 1 >= side.length
        };
        let ends_slope =
            is_tread([far_before, before, after, far_after]) || is_tread([far_after, after, before, far_before]);
        let is_flat = side.length >= MIN_FLAT && !ends_slope;
        let is_tip = before.length.min(after.length) >= 2;
        (before.direction == -after.direction && (is_flat || is_tip)) || seams.holds(side)
    };
    let mut steps = Vec::new();
    for (i, &Side { from, direction, length }) in sides.iter().enumerate() {
        let starts_edge = is_kept(i) || is_kept(ring::before(i, count));
        let is_corner = length.min(sides[ring::before(i, count)].length) >= 2;
        let step =
            |k: i32| Step { from: from + k * direction, direction, starts_edge: k == 0 && (starts_edge || is_corner) };
        steps.extend((0..length).map(step));
    }
    let first = steps.iter().position(|step| step.starts_edge).unwrap_or(0);
    steps.rotate_left(first);
    steps
}

/// How many of the first steps are a digital straight segment, by the test of Debled-Rennesson and Reveillès.
///
/// Plotted as (steps taken, steps that went the second way), such a segment lies in a band one unit tall. The band
/// leans on points at its top and bottom. A new point just outside it tips it about the first of those on that side.
fn straight_length(steps: &[Step]) -> usize {
    let (first_way, mut second_way) = (steps[0].direction, None);
    let (mut point, mut slope) = (IVec2::ZERO, IVec2::X);
    // The first and the last point on each rim of the band.
    let (mut top, mut bottom) = ([IVec2::ZERO; 2], [IVec2::ZERO; 2]);
    for (index, step) in steps.iter().enumerate() {
        let turns = step.direction != first_way;
        let turns_back =
            step.direction == -first_way || (turns && *second_way.get_or_insert(step.direction) != step.direction);
        if turns_back || (step.starts_edge && index > 0) {
            return index;
        }
        point += IVec2::new(1, turns.into());
        match (slope.perp_dot(point - top[0]), slope.perp_dot(bottom[0] - point)) {
            (1, _) => (top[1], bottom[0], slope) = (point, bottom[1], point - top[0]),
            (_, 1) => (bottom[1], top[0], slope) = (point, top[1], point - bottom[0]),
            (above, below) if above > 0 || below > 0 => return index,
            (above, below) => {
                top[1] = if above == 0 { point } else { top[1] };
                bottom[1] = if below == 0 { point } else { bottom[1] };
            }
        }
    }
    steps.len()
}

impl Edge {
    /// The least-squares line through the middles of `steps`.
    fn fit(steps: &[Step], seams: &impl Seams) -> Self {
        let (first, last) = (steps[0], steps[steps.len() - 1]);
        let chord = (last.from + last.direction - first.from).as_dvec2();
        let middles = || steps.iter().map(|step| step.from.as_dvec2() + 0.5 * step.direction.as_dvec2());
        let point = middles().sum::<DVec2>() / steps.len() as f64;
        let spread: DVec2 = middles().map(|middle| (middle - point) * chord.dot(middle - point)).sum();
        let is_one_side = chord.x == 0.0 || chord.y == 0.0;
        Self {
            start: first.from,
            point,
            direction: spread.normalize_or(first.direction.as_dvec2()),
            length: chord.length(),
            is_exact: is_one_side && steps.len() > 1,
            is_seam: is_one_side && seams.holds(Side { from: first.from, direction: first.direction, length: 1 }),
        }
    }

    fn project(self, point: DVec2) -> DVec2 {
        self.point + self.direction * self.direction.dot(point - self.point)
    }

    fn rail(self) -> Option<DVec2> {
        self.is_exact.then_some(self.direction)
    }
}

/// Adds the one or two vertices that lead from edge `a` to edge `b`.
fn add_joint(a: Edge, b: Edge, vertices: &mut Vec<Vertex>) {
    let corner = b.start.as_dvec2();
    let rail = if a.is_exact && b.is_exact { Some(DVec2::ZERO) } else { a.rail().or(b.rail()) };
    let crossing =
        a.point + a.direction * (b.direction.perp_dot(b.point - a.point) / b.direction.perp_dot(a.direction));
    let shift = crossing - corner;
    let leaves_enough = (-shift.dot(a.direction) / a.length).max(shift.dot(b.direction) / b.length) <= MAX_SLIDE;
    let is_gentle = a.direction.dot(b.direction) > std::f64::consts::FRAC_1_SQRT_2;
    let (end, start) = (a.project(corner), b.project(corner));
    let may_slide = is_gentle && end.distance(start) <= MAX_SHORTCUT;
    if leaves_enough && (may_slide || shift.length() <= MAX_OVERSHOOT) {
        vertices.push(Vertex { at: crossing, rail });
    } else if is_gentle && end.distance(start) <= MAX_MISMATCH {
        let at = if a.is_exact || b.is_exact { corner } else { end.midpoint(start) };
        vertices.push(Vertex { at, rail });
    } else {
        // Lines that run side by side get a short ramp, and those that meet far off a blunt tip.
        let setback =
            |edge: Edge| if edge.is_exact { 0.0 } else { (edge.length / 4.0).min(if is_gentle { 1.0 } else { 0.3 }) };
        vertices.push(Vertex { at: end - setback(a) * a.direction, rail: a.rail() });
        vertices.push(Vertex { at: start + setback(b) * b.direction, rail: b.rail() });
    }
}

/// Adds the fixed vertex where a surface meets a seam, and a ramp to it if the surface's line passes wide.
fn add_seam_joint(a: Edge, b: Edge, seams: &impl Seams, max_mismatch: f64, vertices: &mut Vec<Vertex>) {
    let (arriving, leaving) = (a.direction.round().as_ivec2(), b.direction.round().as_ivec2());
    let at = match (a.is_seam, b.is_seam) {
        (true, false) => seams.meeting_point(b.start, arriving, arriving.perp()),
        (false, true) => seams.meeting_point(b.start, -leaving, leaving.perp()),
        _ => b.start.as_dvec2(),
    };
    let ramp = |edge: Edge, way: f64| {
        let setback = way * (edge.length / 3.0).min(MAX_SEAM_RAMP) * edge.direction;
        let passes_wide = !edge.is_seam && edge.project(at).distance(at) > max_mismatch;
        passes_wide.then(|| Vertex { at: edge.project(at) + setback, rail: edge.rail() })
    };
    vertices.extend([ramp(a, -1.0), Some(Vertex { at, rail: Some(DVec2::ZERO) }), ramp(b, 1.0)].into_iter().flatten());
}

/// The ring of `vertices`, after each that may has moved the same small way to bring the area to `area`.
fn with_area(vertices: &[Vertex], area: f64, bounds: Aabb) -> Vec<Vec2> {
    let clamp = |point: DVec2| point.as_vec2().max(bounds.min).min(bounds.max);
    let mut ring: Vec<_> = vertices.iter().map(|vertex| clamp(vertex.at)).collect();
    let count = ring.len();
    for _ in 0..2 {
        let growth = |(i, vertex): (usize, &Vertex)| {
            let outward = 0.5 * (ring[ring::before(i, count)] - ring[ring::after(i, count)]).as_dvec2().perp();
            vertex.rail.map_or(outward, |rail| rail * rail.dot(outward))
        };
        let gradients: Vec<_> = vertices.iter().enumerate().map(growth).collect();
        let rate: f64 = gradients.iter().map(|gradient| gradient.length()).sum();
        let step =
            if rate > 0.0 { ((area - ring::area(&ring)) / rate).clamp(-MAX_AREA_STEP, MAX_AREA_STEP) } else { 0.0 };
        for (point, gradient) in ring.iter_mut().zip(gradients) {
            *point = clamp(point.as_dvec2() + step * gradient.normalize_or_zero());
        }
    }
    ring
}
