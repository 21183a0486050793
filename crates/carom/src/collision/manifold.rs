//! A fresh manifold between two parts.

use bytemuck::{Pod, Zeroable, cast};
use carom_geometry::Convex;
use carom_geometry::nearest::Nearest;
use carom_geometry::real::{Real, Vector, vector};

use crate::base::simd::{Column, Cpu, Lanes, Window, dispatch};
use crate::model::frame;
use crate::{Pose, Rot, Vec2};

/// Where parts `a` and `b` are nearest.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Manifold {
    /// For each of the two points, where it is on each core, in that body's frame.
    pub anchors: [[Vec2; 2]; 2],
    /// The centre of mass of `b`, in the frame of `a`.
    pub offset: Vec2,
    /// The rotation of `b` as seen from `a`.
    pub turn: Vec2,
    /// From `a` toward `b`, in the frame of `a`.
    pub normal: Vec2,
    /// Between the surfaces at each point: negative in an overlap.
    pub separation: [f32; 2],
    /// How far each part's surface is outside its core.
    pub radii: [f32; 2],
    /// [`frame::CORNER`], [`frame::FACE_OF_A`] or [`frame::FACE_OF_B`].
    pub frame: f32,
    /// 1 if the second point differs from the first.
    pub two: f32,
}

/// The numbers in a [`Manifold`].
pub(super) const MANIFOLD_WORDS: usize = size_of::<Manifold>() / size_of::<f32>();

/// A [`Manifold`] in each lane.
#[derive(Clone, Copy)]
pub(super) struct WideManifold<R> {
    pub anchors: [[Vector<R>; 2]; 2],
    pub offset: Vector<R>,
    pub turn: Vector<R>,
    pub normal: Vector<R>,
    pub separation: [R; 2],
    pub radii: [R; 2],
    pub frame: R,
    pub two: R,
}

impl<R: Real> WideManifold<R> {
    #[inline(always)]
    pub fn new(nearest: &Nearest<R>, offset: Vector<R>, turn: Vector<R>, radii: [R; 2]) -> Self {
        let Nearest { normal, on_a, on_b, gap, .. } = *nearest;
        let anchors = [[on_a[0], (on_b[0] - offset).unturned(turn)], [on_a[1], (on_b[1] - offset).unturned(turn)]];
        let rim = radii[0] + radii[1];
        let frame = R::select(nearest.face_of_b, rim.splat(frame::FACE_OF_B), rim.splat(frame::CORNER));
        let frame = R::select(nearest.face_of_a, rim.splat(frame::FACE_OF_A), frame);
        let (separation, two) = ([gap[0] - rim, gap[1] - rim], rim.splat(1.0).only(nearest.two));
        Self { anchors, offset, turn, normal, separation, radii, frame, two }
    }

    /// Its numbers, in the order of a [`Manifold`]'s.
    #[inline(always)]
    #[rustfmt::skip]
    pub fn to_words(self) -> [R; MANIFOLD_WORDS] {
        let Self { anchors: [[a0, b0], [a1, b1]], offset, turn, normal, separation: [gap0, gap1], radii, frame, two } = self;
        [
            a0.x, a0.y, b0.x, b0.y, a1.x, a1.y, b1.x, b1.y, offset.x, offset.y, turn.x, turn.y, normal.x, normal.y,
            gap0, gap1, radii[0], radii[1], frame, two,
        ]
    }

    #[inline(always)]
    pub fn from_words(words: [R; MANIFOLD_WORDS]) -> Self {
        let [.., gap0, gap1, radius_a, radius_b, frame, two] = words;
        let at = |index: usize| vector(words[2 * index], words[2 * index + 1]);
        let (anchors, separation, radii) = ([[at(0), at(1)], [at(2), at(3)]], [gap0, gap1], [radius_a, radius_b]);
        Self { anchors, offset: at(4), turn: at(5), normal: at(6), separation, radii, frame, two }
    }

    #[inline(always)]
    pub fn load<L: Lanes<F = R>>(window: Window<L>, columns: &[Column; MANIFOLD_WORDS]) -> Self {
        Self::from_words(window.load_all(columns))
    }
}

impl Manifold {
    /// Between two shapes, where `b` is at `pose` in the frame of `a`.
    pub fn between(cpu: Cpu, a: &Convex, b: &Convex, pose: Pose, tolerance: f32) -> Self {
        dispatch!(cpu, _lanes => {
            let nearest = Nearest::shapes(a, b, pose, tolerance);
            cast(WideManifold::new(&nearest, pose.at.into(), pose.rot.into(), [a.radius(), b.radius()]).to_words())
        })
    }

    /// The pose of `b` in the frame of `a`.
    #[inline]
    pub fn pose(&self) -> Pose {
        Pose { at: self.offset, rot: Rot { cos: self.turn.x, sin: self.turn.y } }
    }

    pub fn point_count(&self) -> usize {
        1 + self.two as usize
    }

    /// The least separation.
    #[inline]
    pub fn gap(&self) -> f32 {
        self.separation[0].at_most(self.separation[1])
    }

    /// Whether the normal is that of a face of `b`.
    pub fn is_face_of_b(&self) -> bool {
        self.frame == frame::FACE_OF_B
    }

    /// A point on the surface of `a`, in its frame.
    #[inline]
    pub fn on_a(&self, point: usize) -> Vec2 {
        self.anchors[point][0] + self.radii[0] * self.normal
    }

    /// The same, with `a` and `b` exchanged.
    #[inline]
    pub fn flipped(&self) -> Self {
        let back = self.pose().rot.inverse();
        Self {
            anchors: [[self.anchors[0][1], self.anchors[0][0]], [self.anchors[1][1], self.anchors[1][0]]],
            offset: back * -self.offset,
            turn: Vec2::new(back.cos, back.sin),
            normal: back * -self.normal,
            radii: [self.radii[1], self.radii[0]],
            frame: if self.frame == frame::CORNER {
                self.frame
            } else {
                frame::FACE_OF_A + frame::FACE_OF_B - self.frame
            },
            ..*self
        }
    }
}
