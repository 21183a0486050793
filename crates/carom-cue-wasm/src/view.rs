//! What the page shows between shots.

use carom_cue::DVec2;
use carom_cue::snooker::{Action, Choice, Colour, FrameResult, Length, Phase, Ruling};
use serde::Serialize;
use tsify::Tsify;

use crate::session::{Player, Session};

/// A line in the list of the frame's shots.
#[derive(Serialize, Tsify)]
pub struct Call {
    /// An index into `players`.
    player: usize,
    ruling: Ruling,
    /// The ruling as the referee says it.
    words: String,
}

/// The state of play. Pairs are by side, and a player's side is their index modulo 2.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct View {
    players: Vec<Player>,
    practice: bool,
    length: Length,
    phase: Phase,
    /// Who is to play or choose.
    player: usize,
    /// By index. The cue ball is first, and is missing while in hand.
    balls: Vec<Option<DVec2>>,
    /// None when the player picks a colour.
    on: Option<Colour>,
    free_ball: bool,
    nominations: Vec<Colour>,
    choices: Vec<Choice>,
    snookered: bool,
    touching: bool,
    /// Whether another miss loses the frame.
    warned: bool,
    black_respotted: bool,
    can_claim: bool,
    can_swap_partners: [bool; 2],
    can_undo: bool,
    scores: [u32; 2],
    current_break: u32,
    highest_breaks: [u32; 2],
    remaining: u32,
    needs_penalty_points: bool,
    /// Strokes since a ball was potted.
    quiet_strokes: u32,
    frames_won: [u32; 2],
    aggregate: [u64; 2],
    results: Vec<FrameResult>,
    /// The side that has won the match.
    winner: Option<usize>,
    shots: Vec<Call>,
}

impl View {
    pub fn of(session: &Session) -> Self {
        let (game, frame) = (&session.game, session.game.frame());
        let position = &frame.position;
        let call = |ruling: &Ruling| Call {
            player: session.seat(ruling.player),
            ruling: ruling.clone(),
            words: ruling.to_string(),
        };
        Self {
            players: session.players.clone(),
            practice: session.is_practice(),
            length: game.setup().length,
            phase: frame.phase,
            player: session.seat(frame.player()),
            balls: position.balls.into(),
            on: position.colour_on(),
            free_ball: position.free_ball,
            nominations: position.nominations().collect(),
            choices: frame.choices().into(),
            snookered: position.is_snookered(),
            touching: position.touching().next().is_some(),
            warned: frame.is_warned(),
            black_respotted: frame.black_respotted,
            can_claim: frame.can_claim() && !session.is_practice(),
            can_swap_partners: [0, 1].map(|side| game.clone().act(Action::SwapPartners(side)).is_ok()),
            can_undo: session.can_undo(),
            scores: frame.scores,
            current_break: frame.current_break,
            highest_breaks: frame.highest_breaks,
            remaining: position.points_remaining(),
            needs_penalty_points: frame.needs_penalty_points(),
            quiet_strokes: frame.quiet_strokes,
            frames_won: game.frames_won(),
            aggregate: game.aggregate(),
            results: game.results().into(),
            winner: game.winner(),
            shots: session.shots.iter().map(|record| call(&record.ruling)).collect(),
        }
    }
}
