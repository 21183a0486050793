//! A session of any game, and the file that it is saved as.

use carom_cue::rules::{Match, Referee, Saved, Setup};
use carom_cue::{pool, snooker};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::error::Category;
use tsify::Tsify;

use crate::games::Shown;
use crate::session::{Breaks, Player, Record, Session};

/// The format of a save. Version 1 is snooker, without `game` and `breaks`.
const VERSION: u32 = 2;

#[derive(Serialize)]
#[serde(tag = "game", rename_all = "camelCase")]
pub enum AnySession {
    Snooker(Box<Session<snooker::Frame>>),
    Pool(Box<Session<pool::Frame>>),
}

/// Evaluates an expression with a name for the session of whichever game it is.
macro_rules! each_game {
    ($any:expr, $session:ident => $body:expr) => {
        match $any {
            $crate::save::AnySession::Snooker($session) => $body,
            $crate::save::AnySession::Pool($session) => $body,
        }
    };
}
pub(crate) use each_game;

/// A game that can be started.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum GameName {
    Snooker,
    Eight,
    Nine,
}

/// What a new game starts from.
#[derive(Deserialize, Tsify)]
pub struct Lineup {
    pub game: GameName,
    /// One for practice, two for singles, or four with the sides alternating.
    pub players: Vec<Player>,
    /// The number of players decides `fourHanded`. Practice uses only the seed.
    pub setup: Setup,
}

/// Why a file does not open, in words for a player.
#[derive(Debug, thiserror::Error)]
pub enum Damage {
    #[error("it is empty")]
    Empty,
    #[error("it is not a saved match")]
    Foreign,
    #[error("it is cut short")]
    CutShort,
    #[error("its text is garbled on line {0}")]
    Garbled(usize),
    #[error("it was saved by a newer release (version {0}), and this one reads up to version {VERSION}")]
    Newer(u32),
    #[error("something is missing or wrong in {0}")]
    Part(&'static str),
    #[error("it holds an impossible game, since {0}")]
    Impossible(#[from] carom_cue::Error),
}

impl AnySession {
    pub fn new(Lineup { game, players, setup }: Lineup) -> carom_cue::Result<Self> {
        let game = match game {
            GameName::Snooker => return Ok(Self::Snooker(Session::new(players, setup, snooker::Match::new)?.into())),
            GameName::Eight => pool::Game::Eight,
            GameName::Nine => pool::Game::Nine,
        };
        Ok(Self::Pool(Session::new(players, setup, |setup| pool::Match::new(game, setup))?.into()))
    }

    pub fn save(&self) -> serde_json::Result<String> {
        #[derive(Serialize)]
        struct File<'a> {
            version: u32,
            #[serde(flatten)]
            session: &'a AnySession,
        }
        serde_json::to_string(&File { version: VERSION, session: self })
    }

    pub fn load(text: &str) -> Result<Self, Damage> {
        #[derive(Deserialize)]
        struct Header {
            version: Option<u32>,
            game: Option<String>,
        }
        match text.trim_start().chars().next() {
            None => return Err(Damage::Empty),
            Some('{') => {}
            Some(_) => return Err(Damage::Foreign),
        }
        let Header { version, game } = serde_json::from_str(text).map_err(|error| match error.classify() {
            Category::Eof => Damage::CutShort,
            Category::Syntax | Category::Io => Damage::Garbled(error.line()),
            Category::Data => Damage::Foreign,
        })?;
        match (version, game.as_deref()) {
            (Some(version), _) if version > VERSION => Err(Damage::Newer(version)),
            (Some(1), None) | (Some(2), Some("snooker")) => Ok(Self::Snooker(read(text)?.into())),
            (Some(2), Some("pool")) => Ok(Self::Pool(read(text)?.into())),
            _ => Err(Damage::Foreign),
        }
    }
}

/// A session as it was read, before it is checked.
#[derive(Deserialize)]
#[serde(bound = "")]
struct Stored<F: Referee> {
    players: Vec<Player>,
    #[serde(rename = "match")]
    game: Saved<F>,
    shots: Vec<Record<F>>,
    breaks: Option<Vec<Breaks>>,
}

fn read<F: Shown>(text: &str) -> Result<Session<F>, Damage> {
    let Stored { players, game, shots, breaks } = parse(text)?;
    let game = Match::<F>::try_from(game)?;
    // Of the earlier frames, version 1 kept only each side's highest break.
    let earlier = game.results().len().saturating_sub(game.frame().result().is_some().into());
    let highest = game.results()[..earlier].iter().map(|result| result.highest_breaks.map(|points| vec![points]));
    let breaks = breaks.filter(|breaks| breaks.len() == earlier).unwrap_or_else(|| highest.collect());
    Ok(Session { players, game, shots, breaks }.checked()?)
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Damage> {
    const PARTS: [(&str, &str); 7] = [
        ("players", "the players"),
        ("match.frame.position", "the places of the balls"),
        ("match.frame", "the state of the frame"),
        ("match.results", "the earlier frames"),
        ("match", "the match"),
        ("shots", "the list of shots"),
        ("breaks", "the list of breaks"),
    ];
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text)).map_err(|error| {
        let path = error.path().to_string();
        Damage::Part(PARTS.iter().find(|(start, _)| path.starts_with(start)).map_or("the file", |(_, part)| part))
    })
}
