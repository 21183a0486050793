//! What is stored of a contact, and where that puts it in the world.

use bytemuck::{Pod, Zeroable, cast};
use carom_geometry::real::{Real, Vector, vector};

use crate::Vec2;
use crate::body::Bodies;
use crate::broad::Pair;
use crate::simd::{BUNDLE, Lanes, Window};

/// How a contact's normal follows its bodies. These are floats so that SIMD lanes can compare them.
pub(crate) mod frame {
    /// Between two circles: along the line of their centres, which is exact however they move.
    pub const ROUND: f32 = 0.0;
    /// Between two rounded corners: along the line between them.
    pub const CORNER: f32 = 1.0;
    /// It turns with body `a`.
    pub const FACE_OF_A: f32 = 2.0;
    /// It turns with body `b`.
    pub const FACE_OF_B: f32 = 3.0;
}

/// A manifold in its bodies' own frames, so that it stays true while they move a little, and what the solver
/// remembers of it. It is laid out in quads, for lanes to gather.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Contact {
    /// For each of the two points, where it is on each body's core, from that body's centre of mass. A single point is
    /// given twice.
    pub anchors: [[Vec2; 2]; 2],
    pub surface: Surface,
    pub reuse: Reuse,
    pub character: Character,
    pub memory: Memory,
    /// The second is always dynamic.
    pub bodies: [u32; 2],
    pub parts: Pair,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Surface {
    /// From `a` toward `b`, in the frame of `b` if it is a face of `b`, and of `a` otherwise.
    pub normal: Vec2,
    /// How far each part's surface is outside its core.
    pub radii: [f32; 2],
}

/// What tells whether the manifold is still good.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Reuse {
    /// The rotation of `b` as seen from `a`, when the manifold was made.
    pub turn: Vec2,
    /// The width of the smaller core: the lever on which turning changes the manifold.
    pub width: f32,
    /// The pair's slop, or zero if the manifold is good for one step only.
    pub slop: f32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Character {
    pub friction: f32,
    pub restitution: f32,
    /// One of [`frame`].
    pub frame: f32,
    /// 1 between the contact's `begin` and its `end`.
    pub touching: f32,
}

/// What the last step left.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Memory {
    /// The impulse at each point in the last sub-step, from which the solver starts.
    pub normal: [f32; 2],
    pub friction: f32,
    pub rolling: f32,
}

impl Contact {
    pub fn is_touching(&self) -> bool {
        self.character.touching != 0.0
    }

    pub fn point_count(&self) -> usize {
        1 + usize::from(self.anchors[0] != self.anchors[1])
    }

    /// Where the contact is at its bodies' poses.
    #[inline]
    pub fn placed(&self, bodies: &Bodies) -> Placed<f32> {
        Placed::new(
            cast(self.anchors),
            cast(self.surface),
            self.character.frame,
            [bodies.pose[self.bodies[0]], bodies.pose[self.bodies[1]]],
        )
    }
}

/// A contact at given poses, in the world's axes.
#[derive(Clone, Copy)]
pub(crate) struct Placed<R> {
    /// From `a` toward `b`.
    pub normal: Vector<R>,
    /// For each point, from each body's centre of mass to its surface.
    pub levers: [[Vector<R>; 2]; 2],
    /// At each point: negative in an overlap.
    pub separation: [R; 2],
    /// How far the cores have slid past each other since the manifold was made.
    pub slide: R,
    /// The rotation of `b` as seen from `a`.
    pub turn: Vector<R>,
}

impl<R: Real> Placed<R> {
    #[inline(always)]
    pub fn new(anchors: [[R; 4]; 2], [x, y, radius_a, radius_b]: [R; 4], frame: R, [a, b]: [[R; 4]; 2]) -> Self {
        let (rot_a, rot_b, offset) = (vector(a[2], a[3]), vector(b[2], b[3]), vector(b[0] - a[0], b[1] - a[1]));
        let (mut levers, mut gaps) = ([[offset; 2]; 2], [offset; 2]);
        for (point, [ax, ay, bx, by]) in anchors.into_iter().enumerate() {
            levers[point] = [vector(ax, ay).turned(rot_a), vector(bx, by).turned(rot_b)];
            gaps[point] = offset + (levers[point][1] - levers[point][0]);
        }
        let stored = vector(x, y).turned(Vector::select(frame.equals(frame.splat(frame::FACE_OF_B)), rot_b, rot_a));
        let distance = gaps[0].length();
        let follows_gap = frame.below(frame.splat(frame::FACE_OF_A)) & distance.positive();
        let normal = Vector::select(follows_gap, gaps[0] * (frame.splat(1.0) / distance), stored);
        let mut separation = [distance; 2];
        for point in 0..2 {
            separation[point] = normal.dot(gaps[point]) - (radius_a + radius_b);
            levers[point] = [levers[point][0] + normal * radius_a, levers[point][1] - normal * radius_b];
        }
        Self { normal, levers, separation, slide: stored.cross(gaps[0]).abs(), turn: rot_b.unturned(rot_a) }
    }

    /// A window of a bundle of contacts, whose frames are `frame`.
    #[inline(always)]
    pub fn gather<L: Lanes<F = R>>(
        window: Window<L>,
        contacts: &[Contact; BUNDLE],
        frame: R,
        poses: [[R; 4]; 2],
    ) -> Self {
        let anchors = [
            window.gather_from(contacts, |it| cast(it.anchors[0])),
            window.gather_from(contacts, |it| cast(it.anchors[1])),
        ];
        Self::new(anchors, window.gather_from(contacts, |it| cast(it.surface)), frame, poses)
    }
}
