//! How the computer values pool: from −1 for a rack that is lost to 1 for a rack that is won.
//!
//! A level's `stake` is the chance that it gives itself of getting on each further ball and potting it.

use std::f64::consts::PI;
use std::sync::LazyLock;

use glam::{DVec2, dvec2};

use super::candidates::{Candidates, point_at};
use super::mouths::{self, Mouth};
use super::prospects::{chances, is_free, pots};
use super::skill::{LEVELS, Skill};
use super::tactics::{Tactics, care};
use crate::pool::{Action, CUE, Call, Choice, Frame, Game, Group, HEAD_STRING, Phase, Position, Stage, Stroke};
use crate::rules::{BallSet, Lie, MAX_CUE_SPEED, layout_of};
use crate::{Ball, Event, Simulator, Strike};

/// What a sure pot is worth even if the rack cannot be run from it: it keeps the table.
const INITIATIVE: f64 = 0.3;
/// What it is worth to be snookered, and to have a ball in sight but no pot.
const STUCK: (f64, f64) = (-0.25, -0.03);
/// A ball with no way to a pocket has this share of a free ball's chance of being potted in its turn.
const BLOCKED: f64 = 0.7;
/// What each foul in a row is worth to the other side in nine-ball, beyond the ball in hand.
const FOUL: f64 = 0.1;
/// A lead of so many balls in eight-ball is one that it will not give up to a re-rack.
const CLEAR_LEAD: u32 = 2;

impl Tactics for Frame {
    const SKILLS: &'static [Skill; LEVELS] = &[
        Skill { aim: 0.0130, pace: 0.18, spin: 0.15, breadth: 20, stake: 0.45 },
        Skill { aim: 0.0070, pace: 0.14, spin: 0.30, breadth: 50, stake: 0.65 },
        Skill { aim: 0.0040, pace: 0.11, spin: 0.40, breadth: 120, stake: 0.8 },
        Skill { aim: 0.0023, pace: 0.08, spin: 0.47, breadth: 300, stake: 0.9 },
        Skill { aim: 0.0010, pace: 0.04, spin: 0.47, breadth: 800, stake: 0.96 },
    ];
    const WIN: f64 = 1.0;

    fn mouths() -> &'static [Mouth] {
        static MOUTHS: LazyLock<Vec<Mouth>> = LazyLock::new(|| mouths::measure(Simulator::pool()));
        &MOUTHS
    }

    fn good_enough(skill: &Skill) -> f64 {
        -STUCK.0 * skill.stake
    }

    fn formality(&self) -> Option<Action> {
        (self.phase == Phase::Toss).then_some(Action::Choose(Choice::Play))
    }

    fn is_well_ahead(&self, side: usize) -> bool {
        let left = |side| self.group(side).map_or(0, |group| (self.position.objects() & group.balls()).size());
        left(side) + CLEAR_LEAD <= left(1 - side) || self.fouls[side] < self.fouls[1 - side]
    }

    fn nominate(&self, ball: usize, pocket: Option<usize>) -> Option<Call> {
        self.position.needs_call().then(|| pocket.map_or(Call::Safety, |pocket| Call::Pot { ball, pocket }))
    }

    fn attacks(&self, candidates: &mut Candidates<Self>) -> Vec<Stroke> {
        if self.position.stage != Stage::Break {
            return candidates.pots();
        }
        // A break takes several times as long to simulate as a pot.
        (0..candidates.skill.breadth / 4).map(|_| a_break(candidates)).collect()
    }

    fn defences(&self, candidates: &mut Candidates<Self>) -> Vec<Stroke> {
        let push_outs = match self.position.stage {
            Stage::Break => return Vec::new(),
            Stage::MayPushOut => candidates.skill.breadth / 4,
            Stage::Kitchen | Stage::Play => 0,
        };
        let mut strokes = candidates.safeties(is_snookered(&self.position.lie()));
        strokes.extend((0..push_outs).map(|_| a_push_out(candidates)));
        strokes
    }

    fn value(&self, stroke: &Stroke, events: &[Event], rest: impl Iterator<Item = Ball>, skill: &Skill) -> f64 {
        let verdict = self.position.judge(stroke, events, &layout_of(rest));
        let mut next = self.clone();
        next.advance(&verdict, stroke.nominate);
        match next.phase {
            Phase::Over { winner, .. } if winner == self.side() => Self::WIN,
            Phase::Over { .. } | Phase::IllegalBreak => -Self::WIN,
            // The other side takes the table if it is good, and otherwise hands it back.
            Phase::PushedOut => -worth(&next.position, skill).abs(),
            // The weaker the player, the more a pot is its own reward.
            _ if next.side() == self.side() => {
                let reward = 0.5 * (1.0 - skill.stake);
                reward + (1.0 - reward) * worth(&next.position, skill)
            }
            _ if verdict.foul.is_some() => {
                -worth(&next.position, skill).max(INITIATIVE) - FOUL * f64::from(next.fouls[self.side()])
            }
            _ => -worth(&next.position, skill) * skill.stake * care(self.quiet_strokes),
        }
    }
}

/// Hard and nearly full on the nearest ball on, from anywhere along the head string.
fn a_break(candidates: &mut Candidates<Frame>) -> Stroke {
    /// In metres: how far behind the head string the cue ball stands, and how far off centre it may meet the ball.
    const OFF: (f64, f64) = (0.01, 0.025);
    let lie = candidates.lie;
    let anywhere = candidates.cue();
    let cue = lie.nearest_place(dvec2(anywhere.x, HEAD_STRING - OFF.0)).unwrap_or(anywhere);
    let apex = lie.targets(cue)[0];
    let random = &mut *candidates.random;
    let mut strike = Strike::new(random.between(0.7, 1.0) * MAX_CUE_SPEED, 0.0);
    strike.top = random.between(-0.5, 0.5) * candidates.skill.spin;
    let point = apex + DVec2::X * random.between(-OFF.1, OFF.1);
    point_at(candidates.physics(), &mut strike, cue, point);
    candidates.stroke(strike, cue, None)
}

/// A gentle roll in any direction.
fn a_push_out(candidates: &mut Candidates<Frame>) -> Stroke {
    /// Of the cue, in m/s: from a hand's breadth to the length of the table.
    const SPEEDS: (f64, f64) = (0.15, 0.9);
    let cue = candidates.cue();
    let strike = Strike { aim: candidates.random.between(-PI, PI), ..candidates.strike(SPEEDS.0, SPEEDS.1) };
    candidates.stroke(strike, cue, Some(Call::PushOut))
}

/// Whether no ball on can be hit full. An edge is of little use where a ball must then reach a cushion.
fn is_snookered(lie: &Lie) -> bool {
    lie.balls[CUE].is_some_and(|cue| !lie.sees_full_ball(lie.on, cue))
}

/// What a position is worth to the striker: the pot in hand, and then the chance of running the rack.
fn worth(position: &Position, skill: &Skill) -> f64 {
    let lie = position.lie();
    let run_for = |group: Option<Group>| {
        let on = group.map_or(lie.on, |group| Position { group: Some(group), ..*position }.balls_on());
        let first = match position.balls[CUE] {
            Some(cue) => chances(pots(&Lie { on, ..lie }, Frame::mouths(), cue, skill).map(|pot| pot.ease)),
            None if on.places(lie.balls).any(|ball| is_free(&lie, Frame::mouths(), ball, BallSet::NONE)) => 1.0,
            None => BLOCKED,
        };
        let stuck = if first == 0.0 && is_snookered(&lie) { STUCK.0 } else { STUCK.1 };
        first * (INITIATIVE + (1.0 - INITIATIVE) * run_out(position, group, skill)) + (1.0 - first) * stuck
    };
    match (position.game, position.group) {
        (Game::Eight, None) => Group::BOTH.map(Some).map(run_for).into_iter().fold(-Frame::WIN, f64::max),
        (_, group) => run_for(group),
    }
}

/// The chance of clearing the table once the first ball is down. Balls that go earlier are in nobody's way.
fn run_out(position: &Position, group: Option<Group>, skill: &Skill) -> f64 {
    let (lie, last) = (position.lie(), position.game.last_ball());
    let own = group.map_or(position.objects(), |group| position.objects() & group.balls());
    let chance = |(ball, at)| {
        let gone = match position.game {
            Game::Nine => BallSet::range(1, ball),
            Game::Eight if ball == last => own,
            Game::Eight => BallSet::NONE,
        };
        skill.stake * if is_free(&lie, Frame::mouths(), (ball, at), gone) { 1.0 } else { BLOCKED }
    };
    (own | BallSet::one(last)).places(lie.balls).map(chance).product::<f64>() / skill.stake
}
