//! A race between candidate strokes: all are tried once, and each round gives the best few more trials.

use super::candidates::Candidates;
use super::prospects::{comfort, worth};
use super::skill::{Skill, Slip};
use crate::run::Run;
use crate::snooker::{CUE, Frame, Position, Stroke, layout_of};
use crate::{Random, Simulator};

/// For each round: one in how many candidates go into it, and how many trials each has had by its end.
const ROUNDS: [(usize, usize); 5] = [(1, 1), (5, 5), (15, 13), (45, 33), (135, 65)];
/// What winning the frame is worth, in points.
const FRAME: f64 = 50.0;
/// What laying a snooker is worth, in points.
const SNOOKER: f64 = 3.0;
/// A pot worth this share of the stake is better than any safety could be.
const GOOD_ENOUGH: f64 = 0.15;
/// After this many strokes without a pot it is half as careful, so that no frame ends in stalemate.
const PATIENCE: f64 = 16.0;
/// However low the level, so many escapes are tried: few lines out of a snooker hit anything.
const LEAST_ESCAPES: usize = 150;

/// A stroke, and its mean value so far in points.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub stroke: Stroke,
    pub value: f64,
}

pub(super) struct Search {
    skill: &'static Skill,
    random: Random,
    /// Every candidate meets the same errors, so that none wins by luck. The first is no error at all.
    slips: Vec<Slip>,
    simulations: u32,
}

impl Search {
    pub fn new(skill: &'static Skill, mut random: Random) -> Self {
        let pairs = (0..ROUNDS[ROUNDS.len() - 1].1 / 2)
            .map(|_| Slip::draw(&mut random))
            .flat_map(|slip| [slip, slip.opposite()]);
        let slips = std::iter::once(Slip::default()).chain(pairs).collect();
        Self { skill, random, slips, simulations: 0 }
    }

    pub fn simulations(&self) -> u32 {
        self.simulations
    }

    /// The best stroke found for whoever is at the table.
    pub fn best(&mut self, frame: &Frame) -> Plan {
        let Skill { breadth, stake, .. } = *self.skill;
        let pots = Candidates::new(&frame.position, self.skill, &mut self.random).pots(breadth);
        let pot = self.race(frame, pots);
        if let Some(pot) = pot.filter(|pot| pot.value > SNOOKER.max(GOOD_ENOUGH * stake)) {
            return pot;
        }
        let count = if frame.position.is_snookered() { LEAST_ESCAPES.max(2 * breadth) } else { breadth };
        let mut candidates = Candidates::new(&frame.position, self.skill, &mut self.random);
        let safeties = (0..count).map(|_| candidates.safety()).collect();
        let safety = self.race(frame, safeties).expect("there is always a safety to try");
        pot.filter(|pot| pot.value > safety.value).unwrap_or(safety)
    }

    fn race(&mut self, frame: &Frame, strokes: Vec<Stroke>) -> Option<Plan> {
        let mut plans: Vec<_> = strokes.into_iter().map(|stroke| Plan { stroke, value: 0.0 }).collect();
        let (entrants, mut done) = (plans.len(), 0);
        for (one_in, trials) in ROUNDS {
            plans.truncate(entrants.div_ceil(one_in));
            for plan in &mut plans {
                let play = |&slip| self.try_out(frame, &self.skill.execute(plan.stroke, slip));
                let total: f64 = self.slips[done..trials].iter().map(play).sum();
                plan.value = (plan.value * done as f64 + total) / trials as f64;
            }
            self.simulations += (plans.len() * (trials - done)) as u32;
            plans.sort_by(|a, b| b.value.total_cmp(&a.value));
            done = trials;
            if plans.len() <= 1 && trials > 1 {
                break;
            }
        }
        plans.first().copied()
    }

    /// What one stroke turns out to be worth to the striker, in points.
    fn try_out(&self, frame: &Frame, stroke: &Stroke) -> f64 {
        let mut run = Run::new(Simulator::snooker(), &frame.position.ball_states(stroke.place));
        run.strike(CUE, &stroke.strike);
        if run.finish().is_err() {
            return -FRAME;
        }
        let verdict = frame.position.judge(stroke.nominate, run.events(), &layout_of(run.balls()));
        let gain = f64::from(verdict.points) - verdict.foul.map_or(0.0, |foul| f64::from(foul.penalty));
        let lead = frame.lead() as f64 + gain;
        if verdict.missed && frame.is_warned() {
            -FRAME
        } else if frame.is_on_last_black() && gain != 0.0 {
            gain + FRAME * lead.clamp(-1.0, 1.0)
        } else if verdict.points > 0 {
            gain + worth(&verdict.next, self.skill)
        } else if verdict.foul.is_some() {
            // The other side has the choice, so a foul never leaves them in trouble. And a miss that leaves nothing
            // is only replayed: it must never look better than an honest attempt.
            gain - if verdict.missed {
                self.skill.stake
            } else {
                worth(&verdict.next, self.skill).max(0.4 * self.skill.stake)
            }
        } else {
            self.value_of_leaving(frame, &verdict.next)
        }
    }

    fn value_of_leaving(&self, frame: &Frame, left: &Position) -> f64 {
        let idle = f64::from(frame.quiet_strokes) / PATIENCE;
        let urgency = if frame.lead() < 0 && frame.needs_penalty_points() { 4.0 } else { 1.0 };
        let stake = self.skill.stake;
        let trouble =
            if left.is_snookered() { SNOOKER.min(GOOD_ENOUGH * stake) * urgency } else { -comfort(left) * stake };
        (trouble - worth(left, self.skill)) / (1.0 + idle * idle)
    }
}
