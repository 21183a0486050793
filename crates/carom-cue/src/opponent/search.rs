//! A race between candidate strokes: all are tried once, and each round gives the best few more trials.

use super::candidates::Candidates;
use super::skill::{Skill, Slip};
use super::tactics::Tactics;
use crate::Random;
use crate::rules::{CUE, Stroke};
use crate::run::Run;

/// For each round: one in how many candidates go into it, and how many trials each has had by its end.
const ROUNDS: [(usize, usize); 5] = [(1, 1), (5, 5), (15, 13), (45, 33), (135, 65)];

/// A stroke, and its mean value so far.
#[derive(Clone, Copy)]
pub(super) struct Plan<N> {
    pub stroke: Stroke<N>,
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
    pub fn best<F: Tactics>(&mut self, frame: &F) -> Plan<F::Nomination> {
        let attacks = frame.attacks(&mut Candidates::new(frame, self.skill, &mut self.random));
        let attack = self.race(frame, attacks);
        if let Some(attack) = attack.filter(|attack| attack.value > F::good_enough(self.skill)) {
            return attack;
        }
        let defences = frame.defences(&mut Candidates::new(frame, self.skill, &mut self.random));
        let plans = attack.into_iter().chain(self.race(frame, defences));
        plans.max_by(|a, b| a.value.total_cmp(&b.value)).expect("there is always a stroke to try")
    }

    /// Weighs each choice by the best stroke that it leads to, taking the other side to be as good as itself.
    pub fn choose<F: Tactics>(&mut self, frame: &F) -> Option<F::Choice> {
        let side = |frame: &F| frame.players()[0] % 2;
        let worth = |&choice: &F::Choice| {
            let mut next = frame.clone();
            next.answer(choice, &mut self.random).ok()?;
            let value = self.best(&next).value;
            Some((choice, if side(&next) == side(frame) { value } else { -value }))
        };
        frame.choices().iter().filter_map(worth).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(choice, _)| choice)
    }

    fn race<F: Tactics>(&mut self, frame: &F, strokes: Vec<Stroke<F::Nomination>>) -> Option<Plan<F::Nomination>> {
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

    /// What one stroke turns out to be worth to the striker.
    fn try_out<F: Tactics>(&self, frame: &F, stroke: &Stroke<F::Nomination>) -> f64 {
        let lie = F::lie(frame.position());
        let mut run = Run::new(lie.simulator, &lie.ball_states(stroke.place));
        run.strike(CUE, &stroke.strike);
        run.finish().map_or(-F::WIN, |()| frame.value(stroke, run.events(), run.balls(), self.skill))
    }
}
