//! A match, who plays it, and what has happened in it.

use carom_cue::opponent::Opponent;
use carom_cue::rules::{Action, ActionOf, Match, Referee, Setup, Stroke};
use carom_cue::{DVec2, Error, Result};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::games::Shown;

/// In characters: more than a scoreboard has room for.
const LONGEST_NAME: usize = 40;

/// A person or the computer.
#[derive(Clone, Serialize, Deserialize, Tsify)]
pub struct Player {
    pub name: String,
    /// The computer's level, or none for a person.
    pub level: Option<u8>,
}

/// A stroke that has been played.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Record<F: Referee> {
    pub from: F::Position,
    pub stroke: Stroke<F::Nomination>,
    pub ruling: F::Ruling,
    /// In practice, the match that taking the stroke back returns to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    undo: Option<Match<F>>,
}

/// The breaks of one frame, by side, in the order that they were made.
pub type Breaks = [Vec<u32>; 2];

#[derive(Serialize)]
#[serde(bound = "")]
pub struct Session<F: Referee> {
    pub players: Vec<Player>,
    #[serde(rename = "match")]
    pub game: Match<F>,
    /// Of this frame, and only for show, replay and undo: the state of play never depends on simulating them again.
    pub shots: Vec<Record<F>>,
    /// Of the frames before this one.
    pub breaks: Vec<Breaks>,
}

impl<F: Shown> Session<F> {
    /// One player practises, and four play in teams. `rack` makes the match.
    pub fn new(players: Vec<Player>, setup: Setup, rack: impl FnOnce(Setup) -> Result<Match<F>>) -> Result<Self> {
        let setup = match players.len() {
            1 => Setup { length: F::PRACTICE, four_handed: false, breaker: Some(0), seed: setup.seed },
            count => Setup { four_handed: count == 4, ..setup },
        };
        Self { players, game: rack(setup)?, shots: Vec::new(), breaks: Vec::new() }.checked()
    }

    /// Whether one person plays for both sides.
    pub fn is_practice(&self) -> bool {
        self.players.len() == 1
    }

    /// The index in `players` of one of the referee's players.
    pub fn seat(&self, player: usize) -> usize {
        player % self.players.len()
    }

    pub fn act(&mut self, action: ActionOf<F>) -> Result<()> {
        if action == Action::Rerack && !self.agrees_to_rerack() {
            return Err(Error::Invalid("the computer refuses a re-rack"));
        }
        let undo = self.is_practice().then(|| self.game.clone());
        if let Some(played) = self.game.act(action)? {
            self.shots.push(Record { from: played.from, stroke: played.stroke, ruling: played.ruling, undo });
        }
        if action == Action::NextFrame {
            self.breaks.push(self.breaks_of_this_frame());
        }
        if self.game.frame().strokes() == 0 {
            self.shots.clear();
        }
        // The first choice is always to play on.
        if let (true, Some(&choice)) = (self.is_practice(), self.game.frame().choices().first()) {
            self.game.act(Action::Choose(choice))?;
        }
        Ok(())
    }

    /// Whether every computer player does. People agree among themselves.
    pub fn agrees_to_rerack(&self) -> bool {
        let computer = |player: &Player| Opponent::new(player.level?).ok();
        let mut players = self.players.iter().map(computer).enumerate();
        players.all(|(seat, computer)| computer.is_none_or(|computer| computer.accepts_rerack(&self.game, seat % 2)))
    }

    pub fn arrange(&mut self, ball: usize, at: Option<DVec2>) -> Result<()> {
        if !self.is_practice() {
            return Err(Error::Invalid("balls are placed only in practice"));
        }
        self.game.arrange(ball, at)
    }

    pub fn can_undo(&self) -> bool {
        self.shots.last().is_some_and(|record| record.undo.is_some())
    }

    pub fn undo(&mut self) -> Result<()> {
        let earlier = self.shots.pop_if(|record| record.undo.is_some()).and_then(|record| record.undo);
        self.game = earlier.ok_or(Error::Invalid("there is no stroke to take back"))?;
        Ok(())
    }

    pub fn breaks_of_this_frame(&self) -> Breaks {
        let strokes: Vec<_> = self.shots.iter().map(|record| F::summary(&record.ruling)).collect();
        let mut breaks = Breaks::default();
        for turn in strokes.split_inclusive(|stroke| !stroke.continues) {
            let points = turn.iter().map(|stroke| stroke.points).fold(0, u32::saturating_add);
            breaks[self.seat(turn[0].player) % 2].extend((points > 0).then_some(points));
        }
        breaks
    }

    pub fn checked(self) -> Result<Self> {
        let seats: &[usize] = if self.game.setup().four_handed { &[4] } else { &[1, 2] };
        if !seats.contains(&self.players.len()) {
            return Err(Error::Invalid("the number of players does not fit the match"));
        }
        if self.players.iter().any(|player| player.name.chars().count() > LONGEST_NAME) {
            return Err(Error::Invalid("a name is longer than 40 characters"));
        }
        self.players.iter().filter_map(|player| player.level).try_for_each(|level| Opponent::new(level).map(drop))?;
        Ok(self)
    }
}
