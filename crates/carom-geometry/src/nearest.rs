//! Where the cores of two convex shapes are nearest, or deepest in each other: the kernel behind every manifold.
//!
//! It has no branches, so that each SIMD lane can hold a different pair. For one pair, use [`Manifold`](crate::Manifold).

use crate::real::{Real, Vector, vector};
use crate::{Convex, Pose, Vec2};

/// The core of a [`Convex`] in each lane.
#[derive(Clone, Copy)]
pub struct Core<R> {
    vertices: [Vector<R>; Convex::MAX_VERTICES],
    /// Outward, of the edge that each vertex starts. Padding has no length and so a NaN normal, which loses every
    /// comparison.
    normals: [Vector<R>; Convex::MAX_VERTICES],
    count: usize,
}

/// One edge of a core.
#[derive(Clone, Copy)]
struct Face<R> {
    start: Vector<R>,
    end: Vector<R>,
    normal: Vector<R>,
    /// What the face was chosen by: the greatest score wins.
    score: R,
}

impl<R: Real> Face<R> {
    #[inline(always)]
    fn select(mask: R::Mask, yes: Self, no: Self) -> Self {
        Self {
            start: Vector::select(mask, yes.start, no.start),
            end: Vector::select(mask, yes.end, no.end),
            normal: Vector::select(mask, yes.normal, no.normal),
            score: R::select(mask, yes.score, no.score),
        }
    }

    #[inline(always)]
    fn or_better(self, other: Self) -> Self {
        Self::select(other.score.above(self.score), other, self)
    }
}

impl<R: Real> Core<R> {
    /// A core from [`Convex::padded_vertices`], of which the first `count`, at least two, are read.
    #[inline(always)]
    pub fn new(vertices: [Vector<R>; Convex::MAX_VERTICES], count: usize) -> Self {
        let mut core = Self { vertices, normals: vertices, count: count.min(Convex::MAX_VERTICES) };
        for (i, &start) in vertices[..core.count].iter().enumerate() {
            let edge = core.end_of(i) - start;
            let length = edge.length();
            core.normals[i] = vector(edge.y / length, -edge.x / length);
        }
        core
    }

    /// Moves the core. Its normals are turned rather than found again, which would blur those of short edges.
    #[inline(always)]
    pub fn place(&mut self, at: Vector<R>, rot: Vector<R>) {
        for i in 0..self.count {
            self.vertices[i] = self.vertices[i].turned(rot) + at;
            self.normals[i] = self.normals[i].turned(rot);
        }
    }

    #[inline(always)]
    fn end_of(&self, edge: usize) -> Vector<R> {
        self.vertices[if edge + 1 < self.count { edge + 1 } else { 0 }]
    }

    #[inline(always)]
    fn face(&self, edge: usize, score: R) -> Face<R> {
        Face { start: self.vertices[edge], end: self.end_of(edge), normal: self.normals[edge], score }
    }

    /// The face that all of `points` are farthest outside of, scored by that distance.
    #[inline(always)]
    fn separating_face(&self, points: &[Vector<R>]) -> Face<R> {
        let mut best = self.face(0, points[0].x.splat(f32::NEG_INFINITY));
        for i in 0..self.count {
            let mut least = self.normals[i].dot(points[0] - self.vertices[i]);
            for &point in &points[1..] {
                least = least.at_most(self.normals[i].dot(point - self.vertices[i]));
            }
            best = best.or_better(self.face(i, least));
        }
        best
    }

    /// The face that looks most squarely against `direction`.
    #[inline(always)]
    fn face_against(&self, direction: Vector<R>) -> Face<R> {
        let mut best = self.face(0, -self.normals[0].dot(direction));
        for i in 1..self.count {
            best = best.or_better(self.face(i, -self.normals[i].dot(direction)));
        }
        best
    }
}

/// One or two pairs of points, on cores `a` and `b`, that face each other along one normal.
#[derive(Clone, Copy)]
pub struct Nearest<R: Real> {
    /// A unit vector from `a` toward `b`.
    pub normal: Vector<R>,
    /// The points on `a`. A single point is given twice.
    pub on_a: [Vector<R>; 2],
    /// The points on `b`.
    pub on_b: [Vector<R>; 2],
    /// The distance within each pair along the normal, which is negative in an overlap.
    pub gap: [R; 2],
    /// Where the two pairs differ.
    pub two: R::Mask,
    /// Where the normal is that of a face of `a`.
    pub face_of_a: R::Mask,
    /// Where the normal is that of a face of `b`. With neither, two corners face each other.
    pub face_of_b: R::Mask,
}

impl<R: Real> Nearest<R> {
    /// Between two points. If they coincide, the normal is +y.
    #[inline(always)]
    pub fn points(a: Vector<R>, b: Vector<R>) -> Self {
        let gap = (b - a).length();
        let up = vector(gap.splat(0.0), gap.splat(1.0));
        let normal = Vector::select(gap.positive(), (b - a) * gap.inverse_or_zero(), up);
        let no = gap.below(gap);
        Self { normal, on_a: [a; 2], on_b: [b; 2], gap: [gap; 2], two: no, face_of_a: no, face_of_b: no }
    }

    /// Between a core and a point.
    #[inline(always)]
    pub fn core_and_point(a: &Core<R>, b: Vector<R>) -> Self {
        let face = a.separating_face(&[b]);
        let before = face.normal.cross(face.start - b).positive();
        let beyond = face.normal.cross(b - face.end).positive();
        let corner = Self::points(Vector::select(before, face.start, face.end), b);
        let on_a = [b - face.normal * face.score; 2];
        let flat = Self { normal: face.normal, on_a, gap: [face.score; 2], face_of_a: !corner.two, ..corner };
        Self::select(before | beyond, corner, flat)
    }

    /// Between two cores. Distances that differ by less than `tolerance` count as equal, so that rounding does not
    /// choose a different face from one step to the next. Of two equal faces it takes that of `a`, or that of `b`
    /// in the lanes of `prefer_b`.
    #[inline(always)]
    pub fn cores(a: &Core<R>, b: &Core<R>, tolerance: R, prefer_b: R::Mask) -> Self {
        let (of_a, of_b) = (a.separating_face(&b.vertices[..b.count]), b.separating_face(&a.vertices[..a.count]));
        let flip = of_b.score.above(of_a.score + R::select(prefer_b, -tolerance, tolerance));
        let reference = Face::select(flip, of_b, of_a);
        let incident = Face::select(flip, a.face_against(of_b.normal), b.face_against(of_a.normal));
        let found = Self::faces(reference, incident, tolerance);
        Self::select(flip, found.flipped(), found)
    }

    /// Between the part of `incident` that is in front of `reference`, or between their ends if those are nearer.
    #[inline(always)]
    fn faces(reference: Face<R>, incident: Face<R>, tolerance: R) -> Self {
        let Face { start, normal, .. } = reference;
        let (zero, one) = (tolerance.splat(0.0), tolerance.splat(1.0));
        // Facing edges run in opposite directions, so the incident edge's end comes first along the reference.
        let length = normal.cross(reference.end - start);
        let (first, last) = (normal.cross(incident.end - start), normal.cross(incident.start - start));
        let per_length = (last - first).inverse_or_zero();
        let from = (-first * per_length).at_least(zero).at_most(one);
        let to = ((last - length) * per_length).at_least(zero).at_most(one);
        let edge = incident.start - incident.end;
        let on_b = [incident.end + edge * from, incident.start - edge * to];
        let gap = [normal.dot(on_b[0] - start), normal.dot(on_b[1] - start)];
        let on_a = [on_b[0] - normal * gap[0], on_b[1] - normal * gap[1]];
        let no = zero.positive();
        let flat = Self { normal, on_a, on_b, gap, two: !no, face_of_a: !no, face_of_b: no };

        let corner = Self::nearest_ends(reference, incident);
        let beside = (last.below(zero) | first.above(length)) & reference.score.above(-tolerance);
        let nearer = reference.score.positive() & corner.gap[0].below(gap[0].at_most(gap[1]) - tolerance);
        Self::select((beside | nearer) & corner.gap[0].above(tolerance), corner, flat)
    }

    #[inline(always)]
    fn nearest_ends(a: Face<R>, b: Face<R>) -> Self {
        let (mut on_a, mut on_b) = (a.start, b.start);
        let mut least = (on_b - on_a).dot(on_b - on_a);
        for (p, q) in [(a.start, b.end), (a.end, b.start), (a.end, b.end)] {
            let squared = (q - p).dot(q - p);
            let nearer = squared.below(least);
            (on_a, on_b) = (Vector::select(nearer, p, on_a), Vector::select(nearer, q, on_b));
            least = squared.at_most(least);
        }
        Self::points(on_a, on_b)
    }

    /// The same, with `a` and `b` exchanged.
    #[inline(always)]
    pub fn flipped(self) -> Self {
        let (face_of_a, face_of_b) = (self.face_of_b, self.face_of_a);
        Self { normal: -self.normal, on_a: self.on_b, on_b: self.on_a, face_of_a, face_of_b, ..self }
    }

    #[inline(always)]
    fn select(mask: R::Mask, yes: Self, no: Self) -> Self {
        let mut chosen = no;
        chosen.normal = Vector::select(mask, yes.normal, no.normal);
        for i in 0..2 {
            chosen.on_a[i] = Vector::select(mask, yes.on_a[i], no.on_a[i]);
            chosen.on_b[i] = Vector::select(mask, yes.on_b[i], no.on_b[i]);
            chosen.gap[i] = R::select(mask, yes.gap[i], no.gap[i]);
        }
        chosen.two = (mask & yes.two) | (!mask & no.two);
        chosen.face_of_a = (mask & yes.face_of_a) | (!mask & no.face_of_a);
        chosen.face_of_b = (mask & yes.face_of_b) | (!mask & no.face_of_b);
        chosen
    }
}

impl Core<f32> {
    #[inline(always)]
    fn of(shape: &Convex) -> Self {
        Self::new(shape.padded_vertices().map(Vector::from), shape.vertices().len())
    }
}

// These are quicker in a caller that may use AVX, whose blends stand in for three instructions each.
impl Nearest<f32> {
    /// Between the core of a shape and a point in its frame.
    #[cfg_attr(target_arch = "x86_64", inline(always))]
    pub fn shape_and_point(shape: &Convex, point: Vec2) -> Self {
        match *shape.vertices() {
            [center] => Self::points(center.into(), point.into()),
            _ => Self::core_and_point(&Core::of(shape), point.into()),
        }
    }

    /// Between the cores of two shapes, in the frame of `a`, where `b` is at `pose`.
    #[cfg_attr(target_arch = "x86_64", inline(always))]
    pub fn shapes(a: &Convex, b: &Convex, pose: Pose, tolerance: f32) -> Self {
        if let [center] = *b.vertices() {
            return Self::shape_and_point(a, pose * center);
        }
        let mut placed = Core::of(b);
        placed.place(pose.at.into(), pose.rot.into());
        match *a.vertices() {
            [center] => Self::core_and_point(&placed, center.into()).flipped(),
            _ => Self::cores(&Core::of(a), &placed, tolerance, false),
        }
    }
}
