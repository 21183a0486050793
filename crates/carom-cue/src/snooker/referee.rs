//! A frame of snooker in its match.

use glam::DVec2;

use super::{
    Aggregate, Choice, Colour, Ending, Frame, FrameResult, Length, Match, On, Phase, Position, Ruling, Setup, Stroke,
    layout_of,
};
use crate::error::{Error, Result, require};
use crate::rules::{Lie, Referee, check_counts, order};
use crate::{Random, Shot};

impl Match {
    /// Racks the balls for the first frame.
    pub fn new(setup: Setup) -> Result<Self> {
        let phase = if setup.breaker.is_some() { Phase::Play } else { Phase::Toss };
        let frames_left = if let Length::Aggregate(frames) = setup.length { Some(frames) } else { None };
        Self::begin(setup, |order, opener, random| Frame { phase, ..racked(order, opener, frames_left, random) })
    }
}

/// A new frame. On aggregate it has `frames_left`, and with none left it is only a black.
fn racked(order: [usize; 4], opener: usize, frames_left: Option<u32>, random: &mut Random) -> Frame {
    let black_toss = frames_left.is_none().then(|| random.below(2));
    let mut frame = Frame { order, turn: opener, opener, black_toss, ..Frame::new(Position::racked(random)) };
    if frames_left == Some(0) {
        frame.toss_for_black(random.below(2));
    }
    frame
}

impl Referee for Frame {
    type Position = Position;
    type Nomination = Colour;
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
        let Self { phase: Phase::Over { winner, ending }, mut scores, highest_breaks, .. } = *self else { return None };
        if let (Some(_), Some(winner), Ending::Conceded | Ending::ThreeMisses) = (self.aggregate, winner, ending) {
            // Otherwise the side ahead on aggregate could gain by giving a frame away.
            scores[winner] += Position::new(self.position.balls).points_remaining();
        }
        Some(FrameResult { winner, ending, scores, highest_breaks })
    }

    fn nomination(&self, stroke: &Stroke, shot: &Shot) -> Result<Option<Colour>> {
        let position = &self.position;
        let Some(colour) = stroke.nominate.or_else(|| position.nominated_by(shot)) else {
            return if position.on == On::Colour { Err(Error::NominationNeeded) } else { Ok(None) };
        };
        let possible = position.colour_on() == Some(colour) || position.nominations().any(|other| other == colour);
        require(possible, "that ball cannot be nominated now")?;
        Ok(Some(colour))
    }

    fn may_hit_first(&self, ball: usize, nomination: Option<Colour>) -> bool {
        self.position.may_hit_first(Colour::of(ball), nomination)
    }

    fn rule_on(&mut self, stroke: &Stroke, shot: &Shot) -> Result<Ruling> {
        self.rule(stroke, shot.events(), &layout_of(shot.rest()))
    }

    fn answer(&mut self, choice: Choice, _: &mut Random) -> Result<()> {
        self.choose(choice)
    }

    fn concede(&mut self, side: usize) -> Result<()> {
        self.concede(side)
    }

    fn claim(&mut self) -> Result<()> {
        self.claim()
    }

    fn swap_partners(&mut self, side: usize) -> Result<()> {
        self.swap_partners(side)
    }

    fn rerack(&mut self, random: &mut Random) {
        match (self.black_respotted, self.black_opener) {
            (true, _) => self.respot_black(self.turn, self.phase),
            (false, Some(opener)) => self.respot_black(opener, Phase::Play),
            (false, None) => *self = racked(self.order, self.opener, self.aggregate.map(|all| all.frames_left), random),
        }
    }

    fn next_frame(&mut self, random: &mut Random) {
        let frames_left = self.aggregate.map(|_| self.frames_to_come());
        *self = racked(self.order, order::after(self.opener), frames_left, random);
    }

    fn arrange(&mut self, ball: usize, at: Option<DVec2>) {
        self.position.balls[ball] = at;
        if self.position.on != On::Colour {
            self.position = Position::new(self.position.balls);
        }
        (self.before_miss, self.misses) = (None, 0);
    }

    fn follow(&mut self, length: Length, earlier: &[FrameResult]) -> Result<()> {
        self.aggregate = match length {
            Length::FirstTo(_) => None,
            Length::Aggregate(frames) => Some(Aggregate {
                points: FrameResult::total(earlier),
                frames_left: frames.saturating_sub(earlier.len() as u32),
            }),
        };
        Ok(())
    }

    /// Version 1 forgot a re-spotted black once it was played at. Level scores at the black are taken for one, since a
    /// re-rack then cancels nothing.
    fn migrate(&mut self, version: u32) {
        if version == 1 && self.is_on_last_black() && self.scores[0] == self.scores[1] {
            self.black_opener = Some(self.turn);
        }
    }

    fn check(&self) -> Result<()> {
        self.position.check()?;
        self.before_miss.iter().try_for_each(Position::check)?;
        let has_ball_on = |position: &Position| position.balls[Colour::Black.index()].is_some();
        require(
            (self.is_over() || has_ball_on(&self.position)) && self.before_miss.iter().all(has_ball_on),
            "the black is missing",
        )?;
        order::check(&self.order, &[self.turn, self.opener, self.black_opener.unwrap_or_default()])?;
        let winner = if let Phase::Over { winner, .. } = self.phase { winner } else { None };
        winner.into_iter().chain(self.black_toss).try_for_each(order::check_side)?;
        require(self.misses < 3, "three misses would have ended the frame")?;
        check_counts(&[self.scores, self.highest_breaks, [self.current_break, self.strokes], [self.quiet_strokes, 0]])
    }
}
