//! A fresh manifold between two parts.

use bytemuck::{Pod, Zeroable, cast};
use carom_geometry::Convex;
use carom_geometry::nearest::Nearest;
use carom_geometry::real::{Real, Vector};

use super::record::frame;
use crate::simd::{Cpu, dispatch};
use crate::{Pose, Rot, Vec2};

/// Where parts `a` and `b` are nearest.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Meeting {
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

/// The numbers of a [`Meeting`].
pub(super) type MeetingQuads<R> = [[R; 4]; 5];

/// A [`Meeting`] in each lane.
#[inline(always)]
pub(super) fn describe<R: Real>(
    nearest: &Nearest<R>,
    offset: Vector<R>,
    turn: Vector<R>,
    radii: [R; 2],
) -> MeetingQuads<R> {
    let Nearest { normal, on_a, on_b, gap, .. } = *nearest;
    let (first, second) = ((on_b[0] - offset).unturned(turn), (on_b[1] - offset).unturned(turn));
    let rim = radii[0] + radii[1];
    let frame = R::select(nearest.face_of_b, rim.splat(frame::FACE_OF_B), rim.splat(frame::CORNER));
    let frame = R::select(nearest.face_of_a, rim.splat(frame::FACE_OF_A), frame);
    [
        [on_a[0].x, on_a[0].y, first.x, first.y],
        [on_a[1].x, on_a[1].y, second.x, second.y],
        [offset.x, offset.y, turn.x, turn.y],
        [normal.x, normal.y, gap[0] - rim, gap[1] - rim],
        [radii[0], radii[1], frame, rim.splat(1.0).only(nearest.two)],
    ]
}

impl Meeting {
    /// Between two shapes, where `b` is at `pose` in the frame of `a`.
    pub fn between(cpu: Cpu, a: &Convex, b: &Convex, pose: Pose, tolerance: f32) -> Self {
        dispatch!(cpu, _lanes => {
            let nearest = Nearest::shapes(a, b, pose, tolerance);
            cast(describe(&nearest, pose.at.into(), pose.rot.into(), [a.radius(), b.radius()]))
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
