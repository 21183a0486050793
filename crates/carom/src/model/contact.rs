//! What is stored of a contact, and where that puts it in the world.

use bytemuck::{Pod, Zeroable, cast};
use carom_geometry::real::{Real, Vector, vector};

use super::tuning::{CONTACT_MARGIN, Tuning};
use super::{Bodies, Motion, Pair, Transform};
use crate::Vec2;
use crate::base::simd::{BUNDLE, Lanes, Window, quads, vectors};

/// A body that is this many times as heavy as another keeps its spin through a step, whatever the other does to it.
const CARRIER_MASS: f32 = 2.0;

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

/// A manifold in its bodies' own frames, so that it stays true while they move a little, and the impulses
/// that warm start it. It is laid out in quads, for lanes to gather.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Contact {
    /// For each of the two points, where it is on each body's core, from that body's centre of mass. A single point is
    /// given twice.
    pub anchors: [[Vec2; 2]; 2],
    pub normal: Normal,
    pub reuse: Reuse,
    pub material: Material,
    pub warm_start: WarmStart,
    /// The angular impulse against rolling in the last sub-step.
    pub rolling: f32,
    /// The second is always dynamic.
    pub bodies: [u32; 2],
    pub parts: Pair,
}

quads! {
    /// A contact's normal, from `a` toward `b`: in the frame of `b` if it is a face of `b`, and of `a` otherwise.
    Normal {
        x,
        y,
        /// How far each part's surface is outside its core.
        radius_a,
        radius_b,
    }

    /// What tells whether the manifold is still good.
    Reuse {
        /// The rotation of `b` as seen from `a`, when the manifold was made.
        cos,
        sin,
        /// The width of the smaller core: the lever on which turning changes the manifold.
        width,
        /// The pair's slop, or zero if the manifold is good for one step only.
        slop,
    }

    /// The two shapes' materials, mixed, or what the pre-solve hook has made of that.
    Material {
        friction,
        restitution,
        /// One of [`frame`].
        frame,
        /// Above zero between the contact's `begin` and its `end`, and rising as its preload wears out.
        age,
    }

    /// The impulses of the last sub-step, from which the solver starts.
    WarmStart {
        /// Along the normal, at each point.
        first,
        second,
        tangent,
        /// How much of its spring's compression the contact has taken out of the overlap.
        preload,
    }
}

impl Contact {
    pub fn is_touching(&self) -> bool {
        self.material.age > 0.0
    }

    /// Has the next step make its manifold and mix its materials again.
    pub fn outdate(&mut self) {
        self.reuse.slop = 0.0;
    }

    /// Follows a body whose centre of mass has moved by `shift` in its own frame.
    pub fn recenter(&mut self, body: u32, shift: Vec2) {
        let side = usize::from(self.bodies[1] == body);
        self.anchors.iter_mut().for_each(|point| point[side] -= shift);
    }

    pub fn scale_impulses(&mut self, share: f32) {
        self.warm_start = <[f32; 4]>::from(self.warm_start).map(|impulse| share * impulse).into();
    }

    pub fn point_count(&self) -> usize {
        1 + usize::from(self.anchors[0] != self.anchors[1])
    }

    /// Where the contact is at its bodies' poses.
    #[inline]
    pub fn placed(&self, bodies: &Bodies) -> Placed<f32> {
        Placed::new(
            self.anchors.map(|point| point.map(Into::into)),
            self.normal,
            self.material.frame,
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
    pub fn new(anchors: [[Vector<R>; 2]; 2], normal: Normal<R>, frame: R, [a, b]: [Transform<R>; 2]) -> Self {
        let Normal { x, y, radius_a, radius_b } = normal;
        let (rot_a, rot_b, offset) = (a.rot(), b.rot(), b.at() - a.at());
        let (mut levers, mut gaps) = ([[offset; 2]; 2], [offset; 2]);
        for (point, [on_a, on_b]) in anchors.into_iter().enumerate() {
            levers[point] = [on_a.turned(rot_a), on_b.turned(rot_b)];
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

    /// How fast, on average over a step, a contact closes because its normal turns with the heavier body: as cargo is
    /// thrown against the wall of a drum. The solvers hold normals still, and would let it sink by that much.
    ///
    /// With ρ from the centre of `a` to that of `b`, the separation n·ρ gains q·t², where q = ω (n⊥·ρ̇) − ½ω² (n·ρ).
    /// It is counted only where it closes a contact that touches, and up to a radian a step, past which that series fails.
    #[inline(always)]
    pub fn bend(&self, frame: R, velocities: [Motion<R>; 2], inverse_masses: [R; 2], tuning: &Tuning) -> R {
        let ([a, b], [[on_a, on_b], [other, _]]) = (velocities, self.levers);
        let is_flat = frame.above(frame.splat(frame::CORNER)) & (other - on_a).dot(other - on_a).positive();
        let carries = |side: usize, face: f32| {
            (inverse_masses[side] * CARRIER_MASS).below(inverse_masses[1 - side])
                & (is_flat | frame.equals(frame.splat(face)))
        };
        let spin = a.angular.only(carries(0, frame::FACE_OF_A)) + b.angular.only(carries(1, frame::FACE_OF_B));
        let bend =
            spin * (self.normal.cross(b.xy() - a.xy()) - spin * self.normal.dot(on_a - on_b) * 0.5) * tuning.step;
        let touches = self.separation[0].at_most(self.separation[1]).below(frame.splat(CONTACT_MARGIN * tuning.slop));
        let is_gentle = spin.abs().below(frame.splat(tuning.hz));
        bend.only(touches & is_gentle & bend.below(frame.splat(-tuning.load_speed)))
    }

    /// A window of a bundle of contacts, whose frames are `frame`.
    #[inline(always)]
    pub fn gather<L: Lanes<F = R>>(
        window: Window<L>,
        contacts: &[Contact; BUNDLE],
        frame: R,
        poses: [Transform<R>; 2],
    ) -> Self {
        let anchors = [
            vectors(window.gather_from(contacts, |it| cast(it.anchors[0]))),
            vectors(window.gather_from(contacts, |it| cast(it.anchors[1]))),
        ];
        Self::new(anchors, window.fields(contacts, |it| it.normal), frame, poses)
    }
}
