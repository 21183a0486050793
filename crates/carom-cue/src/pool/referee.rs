//! A rack of pool in its match.

use glam::DVec2;

use super::frame::FOUL_LIMIT;
use super::{
    CUE, Call, Choice, Ending, Frame, FrameResult, Game, Length, Match, Phase, Position, Ruling, Setup, Stage, Stroke,
};
use crate::error::{Result, require};
use crate::rules::{Lie, Referee, check_counts, layout_of, order};
use crate::{Random, Shot};

impl Match {
    /// Racks the balls for the first rack.
    pub fn new(game: Game, setup: Setup) -> Result<Self> {
        let phase = if setup.breaker.is_some() { Phase::Play } else { Phase::Toss };
        Self::begin(setup, |order, opener, random| Frame {
            phase,
            ..Frame::opened_by(Position::racked(game, random), order, opener)
        })
    }
}

impl Referee for Frame {
    type Position = Position;
    type Nomination = Call;
    type Choice = Choice;
    type Ruling = Ruling;
    type Ending = Ending;

    fn position(&self) -> &Position {
        &self.position
    }

    fn lie(position: &Position) -> Lie<'_> {
        position.lie()
    }

    fn players(&self) -> [usize; 4] {
        order::from(self.order, self.turn)
    }

    fn strokes(&self) -> u32 {
        self.strokes
    }

    fn choices(&self) -> &'static [Choice] {
        self.choices()
    }

    fn result(&self) -> Option<FrameResult> {
        let Self { phase: Phase::Over { winner, ending }, scores, highest_breaks, .. } = *self else { return None };
        Some(FrameResult { winner: Some(winner), ending, scores, highest_breaks })
    }

    fn nomination(&self, stroke: &Stroke, shot: &Shot) -> Result<Option<Call>> {
        self.position.call(stroke, shot)
    }

    fn may_hit_first(&self, ball: usize, call: Option<Call>) -> bool {
        call == Some(Call::PushOut) || self.position.balls_on().iter().any(|on| on == ball)
    }

    fn rule_on(&mut self, stroke: &Stroke, shot: &Shot) -> Result<Ruling> {
        self.rule(stroke, shot.events(), &layout_of(shot.rest()))
    }

    fn answer(&mut self, choice: Choice, random: &mut Random) -> Result<()> {
        self.choose(choice, random)
    }

    fn concede(&mut self, side: usize) -> Result<()> {
        order::check_side(side)?;
        self.phase = Phase::Over { winner: 1 - side, ending: Ending::Conceded };
        Ok(())
    }

    fn swap_partners(&mut self, side: usize) -> Result<()> {
        order::swap_partners(&mut self.order, side, self.strokes)
    }

    fn rerack(&mut self, random: &mut Random) {
        self.rack_for(self.opener, random);
    }

    fn next_frame(&mut self, random: &mut Random) {
        self.opener = order::after(self.opener);
        self.rerack(random);
    }

    /// A rack that has been disturbed is no longer to be broken.
    fn arrange(&mut self, ball: usize, at: Option<DVec2>) {
        self.position.balls[ball] = at;
        if ball != CUE || self.position.stage != Stage::Break {
            (self.position.stage, self.phase) = (Stage::Play, Phase::Play);
        }
        self.fouls = [0; 2];
    }

    fn follow(&mut self, length: Length, _: &[FrameResult]) -> Result<()> {
        require(matches!(length, Length::FirstTo(_)), "a match of pool is won by racks, not on aggregate")
    }

    fn check(&self) -> Result<()> {
        self.position.check()?;
        order::check(&self.order, &[self.turn, self.opener])?;
        if let Phase::Over { winner, .. } = self.phase {
            order::check_side(winner)?;
        } else {
            let last = self.position.balls[self.position.game.last_ball()];
            require(last.is_some(), "the ball that wins the rack is missing")?;
            require(self.fouls.iter().all(|&fouls| fouls < FOUL_LIMIT), "three fouls would have ended the rack")?;
        }
        let counts = [self.current_break, self.strokes];
        check_counts(&[self.scores, self.highest_breaks, self.fouls, counts, [self.quiet_strokes, 0]])
    }
}
