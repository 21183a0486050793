//! Makes manifolds for a bundle of pairs at once, one pair to a lane.

use bytemuck::{Zeroable, cast};
use carom_geometry::nearest::Nearest;
use carom_geometry::real::{Real, Vector, vector};

use super::judge::Verdicts;
use super::lineup::Lineup;
use super::meeting::{Meeting, MeetingQuads, describe};
use crate::World;
use crate::simd::{BUNDLE, Column, Lanes, Window, dispatch};
use crate::tuning::FACE_TOLERANCE;

/// rad: how far a pair may turn between two looks at it. Over this, corners stray from straight lines by 3%.
const TURN_BETWEEN_LOOKS: f32 = 0.25;

/// How the pair in each lane is forecast to move. Speeds are in distance per step, and times in steps.
pub(super) struct Approach<R> {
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
    pub gives: [R; 2],
    pub slop: R,
    pub restitution: R,
}

/// What is found for a lineup.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Findings {
    pub meetings: MeetingQuads<Column>,
    /// When to look again.
    pub next: Column,
}

impl Findings {
    #[inline(always)]
    pub fn meeting(&self, lane: usize) -> Meeting {
        let mut meeting = MeetingQuads::<f32>::default();
        for (value, column) in meeting.as_flattened_mut().iter_mut().zip(self.meetings.as_flattened()) {
            *value = column[lane % BUNDLE];
        }
        cast(meeting)
    }

    #[inline]
    pub fn set_meeting(&mut self, lane: usize, meeting: Meeting) {
        let meeting: MeetingQuads<f32> = cast(meeting);
        for (&value, column) in meeting.as_flattened().iter().zip(self.meetings.as_flattened_mut()) {
            column[lane % BUNDLE] = value;
        }
    }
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
    /// Makes a manifold for each pair of a lineup, and judges it.
    pub(super) fn measure(&self, lineup: &Lineup, is_last_look: bool, findings: &mut Findings) -> Verdicts {
        let mut verdicts = Verdicts::default();
        dispatch!(self.cpu, lanes => {
            for window in lanes.windows(lineup.jobs.len()) {
                let (a, b) = (self.side(window, lineup, 0), self.side(window, lineup, 1));
                let (offset, turn) = ((b.center - a.center).unturned(a.rot), b.rot.unturned(a.rot));
                let slop = self.tuning.slop_for(a.give.at_most(b.give));
                // A sliding body's own face is tilted a little, and as the normal would steer it into the ground.
                let is_ground = b.give.equals(window.splat(f32::INFINITY));
                let nearest = lineup.nearest(window, [offset, turn], slop * FACE_TOLERANCE, is_ground);
                let meeting = describe(&nearest, offset, turn, [a.radius, b.radius]);
                window.store_all(findings.meetings.as_flattened_mut(), meeting.as_flattened());
                let approach = approach(&nearest, offset, [&a, &b], slop);
                window.store(&mut findings.next, window.load(&lineup.times) + approach.wait);
                self.judge(window, lineup, &approach, is_last_look, &mut verdicts);
            }
        });
        verdicts
    }

    #[inline(always)]
    fn side<L: Lanes>(&self, window: Window<L>, lineup: &Lineup, side: usize) -> Side<L::F> {
        let [at_x, at_y, cos, sin] = self.bodies.pose.gather(window, &lineup.bodies[side]);
        let [x, y, turn, _] = self.bodies.forecast.gather(window, &lineup.bodies[side]);
        let [radius, give, swing, restitution] = window.gather_from(&lineup.parts[side], |part| part.gauge());
        let (center, rot, shift) = (vector(at_x, at_y), vector(cos, sin), vector(x, y));
        let mut side = Side { center, rot, shift, turn, radius, give, swing, restitution };
        if !lineup.is_first_look() {
            let time = window.load(&lineup.times);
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
        gives: [a.give, b.give],
        slop,
        restitution: a.restitution.at_least(b.restitution),
    }
}
