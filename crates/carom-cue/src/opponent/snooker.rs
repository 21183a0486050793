//! How the computer values snooker: in points.

use std::sync::LazyLock;

use glam::dvec2;

use super::candidates::Candidates;
use super::mouths::{self, Mouth};
use super::prospects::{chances, is_free, pots};
use super::skill::{LEVELS, Skill};
use super::tactics::{Tactics, care};
use crate::rules::{BallSet, Lie};
use crate::snooker::{
    Action, CUE, Choice, Colour, D_CENTER, D_RADIUS, Frame, On, Phase, Position, REDS, Stroke, layout_of,
};
use crate::{Ball, Event, Simulator};

/// It concedes when it needs more penalty points than this: four snookers.
const HOPELESS: i64 = 16;
/// What laying a snooker is worth, in points.
const SNOOKER: f64 = 3.0;
/// A pot worth this share of the stake is better than any safety could be.
const GOOD_ENOUGH: f64 = 0.15;
/// A lead of more points than a red and a black is one that it will not give up to a re-rack.
const CLEAR_LEAD: u32 = 8;

impl Tactics for Frame {
    const SKILLS: &'static [Skill; LEVELS] = &[
        Skill { aim: 0.0070, pace: 0.14, spin: 0.15, breadth: 20, stake: 2.0 },
        Skill { aim: 0.0036, pace: 0.10, spin: 0.30, breadth: 50, stake: 6.0 },
        Skill { aim: 0.0023, pace: 0.08, spin: 0.40, breadth: 120, stake: 12.0 },
        Skill { aim: 0.0015, pace: 0.06, spin: 0.47, breadth: 300, stake: 20.0 },
        Skill { aim: 0.0009, pace: 0.04, spin: 0.47, breadth: 800, stake: 30.0 },
    ];
    const WIN: f64 = 50.0;

    fn mouths() -> &'static [Mouth] {
        static MOUTHS: LazyLock<Vec<Mouth>> = LazyLock::new(|| mouths::measure(Simulator::snooker()));
        &MOUTHS
    }

    fn good_enough(skill: &Skill) -> f64 {
        SNOOKER.max(GOOD_ENOUGH * skill.stake)
    }

    fn formality(&self) -> Option<Action> {
        // A foul on the last black ends the frame, so no snooker can help there.
        let obtainable = if self.is_on_last_black() { 0 } else { HOPELESS };
        let hopeless = self.lead() < 0 && self.frames_to_come() == 0 && self.penalty_points_needed() > obtainable;
        match self.phase {
            Phase::Toss => Some(Action::Choose(Choice::Play)),
            _ if self.current_break > 0 => None,
            _ if hopeless => Some(Action::Concede(self.side())),
            _ => self.can_claim().then_some(Action::Claim),
        }
    }

    fn is_well_ahead(&self, side: usize) -> bool {
        self.scores[side] > self.scores[1 - side] + CLEAR_LEAD
    }

    fn targets(&self) -> Lie<'_> {
        let lie = self.position.lie();
        Lie { on: lie.on | self.position.nominees(), ..lie }
    }

    fn nominate(&self, ball: usize, _: Option<usize>) -> Option<Colour> {
        Some(Colour::of(ball))
    }

    fn defences(&self, candidates: &mut Candidates<Self>) -> Vec<Stroke> {
        candidates.safeties(self.position.is_snookered())
    }

    fn value(&self, stroke: &Stroke, events: &[Event], rest: impl Iterator<Item = Ball>, skill: &Skill) -> f64 {
        let verdict = self.position.judge(stroke.nominate, events, &layout_of(rest));
        let gain = f64::from(verdict.points) - verdict.foul.map_or(0.0, |foul| f64::from(foul.penalty));
        if verdict.missed && self.is_warned() {
            -Self::WIN
        } else if self.is_on_last_black() && gain != 0.0 {
            let decides = if self.frames_to_come() == 0 { Self::WIN } else { 0.0 };
            gain + decides * (self.lead() as f64 + gain).clamp(-1.0, 1.0)
        } else if verdict.points > 0 {
            gain + worth(&verdict.next, skill)
        } else if verdict.foul.is_some() {
            // The other side has the choice, so a foul never leaves them in trouble. And a miss that leaves nothing
            // is only replayed: it must never look better than an honest attempt.
            gain - if verdict.missed { skill.stake } else { worth(&verdict.next, skill).max(0.4 * skill.stake) }
        } else {
            value_of_leaving(self, &verdict.next, skill)
        }
    }
}

fn value_of_leaving(frame: &Frame, left: &Position, skill: &Skill) -> f64 {
    let urgency = if frame.lead() < 0 && frame.needs_penalty_points() { 4.0 } else { 1.0 };
    let snooker = SNOOKER.min(GOOD_ENOUGH * skill.stake) * urgency;
    let trouble = if left.is_snookered() { snooker } else { -comfort(left) * skill.stake };
    (trouble - worth(left, skill)) * care(frame.quiet_strokes)
}

/// The points that the striker may expect from this turn.
fn worth(position: &Position, skill: &Skill) -> f64 {
    let lie = position.lie();
    // The higher colours score more, and keep the cue ball near the reds.
    let rank = |ball| if position.on == On::Colour { 0.79 + 0.03 * f64::from(Colour::of(ball).value()) } else { 1.0 };
    let chances_from = |cue| chances(pots(&lie, Frame::mouths(), cue, skill).map(|pot| pot.ease * rank(pot.ball)));
    let chances = match position.balls[CUE] {
        Some(cue) => chances_from(cue),
        None => [-1.0, 0.0, 1.0]
            .map(|side| chances_from(D_CENTER + dvec2(0.8 * side, -0.2) * D_RADIUS))
            .into_iter()
            .fold(0.0, f64::max),
    };
    chances * skill.stake.min(f64::from(position.points_remaining()) + 7.0) * openness(&lie)
}

/// The share of the stake that comes of being near a ball on, even with no pot in sight: plants, doubles and an easy
/// safety all lie that way. It is what sends the cue ball back to baulk.
fn comfort(position: &Position) -> f64 {
    let cue = position.balls[CUE].unwrap_or(D_CENTER);
    let nearest =
        position.balls_on().places(&position.balls).map(|(_, at)| at.distance_squared(cue)).fold(f64::MAX, f64::min);
    0.3 / (1.0 + nearest)
}

/// How far a break can go before it needs balls moved, from 0.7 to 1. It makes opening the pack worth some risk.
fn openness(lie: &Lie) -> f64 {
    /// So many free reds give time to free more.
    const PLENTY: usize = 4;
    let reds = || REDS.places(lie.balls);
    let wanted = reds().count().min(PLENTY);
    let free = reds().filter(|&red| is_free(lie, Frame::mouths(), red, BallSet::NONE));
    1.0 - 0.3 * (wanted - free.take(wanted).count()) as f64 / PLENTY as f64
}
