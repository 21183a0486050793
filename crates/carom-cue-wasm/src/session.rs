//! The saved game: a match, who plays it, and the shots of the frame so far.

use carom_cue::opponent::Opponent;
use carom_cue::snooker::{Action, Choice, Length, Match, Position, Ruling, Setup, Stroke};
use carom_cue::{Error, Result};
use serde::de::Error as _;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The format of a save. Fields added later get defaults; anything else needs a new number and a conversion.
const VERSION: u32 = 1;
/// In characters: more than a scoreboard has room for.
const LONGEST_NAME: usize = 40;

/// A person or the computer.
#[derive(Clone, Serialize, Deserialize, Tsify)]
pub struct Player {
    pub name: String,
    /// The computer's level, or none for a person.
    pub level: Option<u8>,
}

/// What a new game starts from.
#[derive(Deserialize, Tsify)]
pub struct Lineup {
    /// One for practice, two for singles, or four with the sides alternating.
    pub players: Vec<Player>,
    /// The number of players decides `fourHanded`. Practice uses only the seed.
    pub setup: Setup,
}

/// A stroke that has been played.
#[derive(Serialize, Deserialize)]
pub struct Record {
    pub from: Position,
    pub stroke: Stroke,
    pub ruling: Ruling,
    /// In practice, the match that taking the stroke back returns to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    undo: Option<Match>,
}

/// Its serde form is the save.
#[derive(Serialize, Deserialize)]
pub struct Session {
    version: u32,
    pub players: Vec<Player>,
    #[serde(rename = "match")]
    pub game: Match,
    /// Only for replay and undo: the state of play never depends on simulating them again.
    pub shots: Vec<Record>,
}

impl Session {
    pub fn new(Lineup { players, setup }: Lineup) -> Result<Self> {
        let setup = match players.len() {
            // On aggregate a level frame just ends, and the two sides' scores mean nothing to one player.
            1 => Setup { length: Length::Aggregate(1), four_handed: false, breaker: Some(0), seed: setup.seed },
            count => Setup { four_handed: count == 4, ..setup },
        };
        let session = Self { version: VERSION, players, game: Match::new(setup)?, shots: Vec::new() };
        session.check()?;
        Ok(session)
    }

    pub fn load(text: &str) -> serde_json::Result<Self> {
        #[derive(Deserialize)]
        #[serde(expecting = "a saved game")]
        struct Header {
            version: u32,
        }
        let Header { version } = serde_json::from_str(text)?;
        if version != VERSION {
            let message = format!("it was saved in version {version}, and this release reads version {VERSION}");
            return Err(serde_json::Error::custom(message));
        }
        let session: Self = serde_json::from_str(text)?;
        session.check().map_err(serde_json::Error::custom)?;
        Ok(session)
    }

    /// Whether one person plays for both sides.
    pub fn is_practice(&self) -> bool {
        self.players.len() == 1
    }

    /// The index in `players` of one of the referee's players.
    pub fn seat(&self, player: usize) -> usize {
        player % self.players.len()
    }

    pub fn act(&mut self, action: Action) -> Result<()> {
        let undo = self.is_practice().then(|| self.game.clone());
        if let Some(played) = self.game.act(action)? {
            self.shots.push(Record { from: played.from, stroke: played.stroke, ruling: played.ruling, undo });
        } else if matches!(action, Action::Rerack | Action::NextFrame) {
            self.shots.clear();
        }
        if self.is_practice() && !self.game.frame().choices().is_empty() {
            self.game.act(Action::Choose(Choice::Play))?;
        }
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        self.shots.last().is_some_and(|record| record.undo.is_some())
    }

    pub fn undo(&mut self) -> Result<()> {
        let earlier = self.shots.pop_if(|record| record.undo.is_some()).and_then(|record| record.undo);
        self.game = earlier.ok_or(Error::Invalid("there is no stroke to take back"))?;
        Ok(())
    }

    fn check(&self) -> Result<()> {
        let seats: &[usize] = if self.game.setup().four_handed { &[4] } else { &[1, 2] };
        if !seats.contains(&self.players.len()) {
            return Err(Error::Invalid("the number of players does not fit the match"));
        }
        if self.players.iter().any(|player| player.name.chars().count() > LONGEST_NAME) {
            return Err(Error::Invalid("a name is longer than 40 characters"));
        }
        self.players.iter().filter_map(|player| player.level).try_for_each(|level| Opponent::new(level).map(drop))
    }
}

#[cfg(test)]
mod tests {
    use carom_cue::Strike;
    use carom_cue::snooker::Phase;

    use super::*;
    use crate::aiming::address;

    fn session(players: usize, seed: u32) -> Session {
        let players = vec![Player { name: "Player".into(), level: None }; players];
        Session::new(Lineup { players, setup: Setup { breaker: Some(0), seed, ..Setup::default() } }).unwrap()
    }

    fn play_short(session: &mut Session) {
        let stroke = Stroke { strike: Strike::new(0.1, 1.5), ..address(session.game.frame()) };
        session.act(Action::Stroke(stroke)).unwrap();
    }

    #[test]
    fn the_cue_is_laid_for_a_fair_break_off() {
        for seed in 0..50 {
            let mut session = session(2, seed);
            session.act(Action::Stroke(address(session.game.frame()))).unwrap();
            assert_eq!(session.shots[0].ruling.foul, None, "seed {seed}");
        }
    }

    #[test]
    fn practice_asks_nothing_after_a_foul_and_can_undo_after_a_reload() {
        let mut practice = session(1, 0);
        let start = practice.game.clone();
        play_short(&mut practice);
        assert_eq!(practice.game.frame().phase, Phase::Play);
        let mut reloaded = Session::load(&serde_json::to_string(&practice).unwrap()).unwrap();
        reloaded.undo().unwrap();
        assert_eq!(reloaded.game, start);
        assert!(reloaded.undo().is_err());
    }

    #[test]
    fn a_match_takes_no_stroke_back() {
        let mut singles = session(2, 0);
        play_short(&mut singles);
        assert!(singles.undo().is_err());
        assert_eq!(singles.shots.len(), 1);
    }

    #[test]
    fn a_bad_save_is_refused_with_its_cause() {
        let good = serde_json::to_value(session(2, 0)).unwrap();
        for (field, value, cause) in [
            ("/version", 2.into(), "saved in version 2"),
            ("/players", serde_json::json!([]), "number of players"),
            ("/players/1/level", 9.into(), "level must be from 1 to 5"),
            ("/players/0/name", "x".repeat(41).into(), "name is longer"),
            ("/match/frame/turn", 4.into(), "order of play"),
        ] {
            let mut bad = good.clone();
            *bad.pointer_mut(field).unwrap() = value;
            let error = Session::load(&bad.to_string()).err().unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
