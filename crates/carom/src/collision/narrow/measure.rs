//! Makes manifolds for a bundle of pairs at once, one pair to a lane.

use bytemuck::{Zeroable, cast};
use carom_geometry::nearest::Nearest;
use carom_geometry::real::{Real, Vector};

use super::batch::PairBatch;
use super::judge::Verdicts;
use super::{Examiner, Router};
use crate::base::simd::{BUNDLE, Column, Lanes, Window, dispatch};
use crate::collision::manifold::{MANIFOLD_WORDS, Manifold, WideManifold};
use crate::model::parts::Gauge;
use crate::model::tuning::FACE_TOLERANCE;

/// rad: how far a pair may turn between two looks at it. Over this, corners stray from straight lines by 3%.
const TURN_BETWEEN_LOOKS: f32 = 0.25;

/// How the pair in each lane is predicted to move. Speeds are in distance per step, and times in steps.
pub(crate) struct Approach<R> {
    /// From `a` toward `b`, in the world's axes.
    pub normal: Vector<R>,
    /// The least separation.
    pub gap: R,
    /// How fast each point closes along the normal.
    pub closing: [R; 2],
    /// How long until a point would touch, or the pair has turned so far that it needs another look.
    pub wait: R,
    /// The most that any point of one core moves against the other.
    pub speed: R,
    /// The most by which the gap can close.
    pub reach: R,
    /// Of each side.
    pub max_penetrations: [R; 2],
    pub slop: R,
    pub restitution: R,
}

/// What is found for a batch.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Findings {
    pub manifolds: [Column; MANIFOLD_WORDS],
    /// When to look again.
    pub next: Column,
}

impl Findings {
    #[inline(always)]
    pub fn manifold(&self, lane: usize) -> Manifold {
        let mut words = [0.0; MANIFOLD_WORDS];
        words.iter_mut().zip(&self.manifolds).for_each(|(word, column)| *word = column[lane % BUNDLE]);
        cast(words)
    }

    #[inline]
    pub fn set_manifold(&mut self, lane: usize, manifold: Manifold) {
        let words: [f32; MANIFOLD_WORDS] = cast(manifold);
        words.iter().zip(&mut self.manifolds).for_each(|(&word, column)| column[lane % BUNDLE] = word);
    }
}

/// One side of the pair in each lane, at its job's time.
struct Side<R> {
    center: Vector<R>,
    rot: Vector<R>,
    shift: Vector<R>,
    turn: R,
    radius: R,
    max_penetration: R,
    swing: R,
    restitution: R,
}

impl<R: Router> Examiner<'_, R> {
    /// Makes a manifold for each pair of a batch, and judges it.
    pub(super) fn measure(&self, batch: &PairBatch, is_last_look: bool, findings: &mut Findings) -> Verdicts {
        let mut verdicts = Verdicts::default();
        dispatch!(self.space.cpu, lanes => {
            for window in lanes.windows(batch.jobs.len()) {
                let (a, b) = (self.side(window, batch, 0), self.side(window, batch, 1));
                let (offset, turn) = ((b.center - a.center).unturned(a.rot), b.rot.unturned(a.rot));
                let slop = self.space.tuning.slop_for(a.max_penetration.at_most(b.max_penetration));
                // A sliding body's own face is tilted a little, and as the normal would steer it into the ground.
                let is_ground = b.max_penetration.equals(window.splat(f32::INFINITY));
                let nearest = batch.nearest(window, [offset, turn], slop * FACE_TOLERANCE, is_ground);
                let manifold = WideManifold::new(&nearest, offset, turn, [a.radius, b.radius]);
                window.store_all(&mut findings.manifolds, &manifold.to_words());
                let approach = approach(&nearest, offset, [&a, &b], slop);
                window.store(&mut findings.next, window.load(&batch.times) + approach.wait);
                self.judge(window, batch, &approach, is_last_look, &mut verdicts);
            }
        });
        verdicts
    }

    #[inline(always)]
    fn side<L: Lanes>(&self, window: Window<L>, batch: &PairBatch, side: usize) -> Side<L::F> {
        let pose = self.space.bodies.pose.gather(window, &batch.bodies[side]);
        let predicted = self.space.bodies.predicted.gather(window, &batch.bodies[side]);
        let Gauge { radius, max_penetration, swing, restitution } =
            window.fields(&batch.parts[side], |part| part.gauge());
        let (center, rot, shift, turn) = (pose.at(), pose.rot(), predicted.xy(), predicted.angular);
        let mut side = Side { center, rot, shift, turn, radius, max_penetration, swing, restitution };
        if !batch.is_first_look() {
            let time = window.load(&batch.times);
            (side.center, side.rot) = (center + shift * time, rot.turned(Vector::from_angle(turn * time)));
        }
        side
    }
}

#[inline(always)]
fn approach<R: Real>(nearest: &Nearest<R>, offset: Vector<R>, [a, b]: [&Side<R>; 2], slop: R) -> Approach<R> {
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
    let swung = turn_a * a.swing + turn_b * b.swing;
    Approach {
        normal: normal.turned(a.rot),
        gap: nearest.gap[0].at_most(nearest.gap[1]) - (a.radius + b.radius),
        closing,
        wait,
        speed: shift.length() + swung,
        reach: (-shift.dot(normal)).at_least(slop.splat(0.0)) + swung,
        max_penetrations: [a.max_penetration, b.max_penetration],
        slop,
        restitution: a.restitution.at_least(b.restitution),
    }
}
