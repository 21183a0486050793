//! What the page shows between shots.

use carom_cue::DVec2;
use carom_cue::rules::{Action, FrameResult, Length, Zone};
use serde::Serialize;
use tsify::Tsify;

use crate::games::{Rules, Shown, Summary};
use crate::session::{Breaks, Player, Session};

/// A line in the list of the frame's shots.
#[derive(Serialize, Tsify)]
pub struct ShotLine {
    /// Its `player` is an index into `players`.
    #[serde(flatten)]
    summary: Summary,
    /// The ruling as the referee says it.
    words: String,
}

/// The state of play. Pairs are by side, and a player's side is their index modulo 2.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(rename = "ViewOf")]
pub struct View<E> {
    rules: Rules,
    players: Vec<Player>,
    practice: bool,
    length: Length,
    /// Who is to play or choose.
    player: usize,
    /// The players in their order of play, from that one.
    order: Vec<usize>,
    /// By index. The cue ball is first, and is missing while in hand.
    balls: Vec<Option<DVec2>>,
    /// Where the cue ball may be put, if it is in hand.
    zone: Option<Zone>,
    can_swap_partners: [bool; 2],
    can_undo: bool,
    /// Whether the computer, if it is playing, would agree to one.
    agrees_to_rerack: bool,
    frames_won: [u32; 2],
    aggregate: [u64; 2],
    /// The finished frames, this one too if it is over.
    results: Vec<FrameResult<E>>,
    /// For every frame up to this one.
    #[tsify(type = "[number[], number[]][]")]
    breaks: Vec<Breaks>,
    /// The side that has won the match.
    winner: Option<usize>,
    shots: Vec<ShotLine>,
    /// Whether the last of them still describes the frame.
    ruling_stands: bool,
}

pub fn view<F: Shown>(session: &Session<F>) -> View<F::Ending> {
    let (game, frame) = (&session.game, session.game.frame());
    let lie = F::lie(frame.position());
    let line = |ruling| {
        let summary = F::summary(ruling);
        ShotLine { summary: Summary { player: session.seat(summary.player), ..summary }, words: ruling.to_string() }
    };
    let order: Vec<_> = frame.players()[..session.players.len()].iter().map(|&player| session.seat(player)).collect();
    View {
        rules: frame.rules(),
        players: session.players.clone(),
        practice: session.is_practice(),
        length: game.setup().length,
        player: order[0],
        order,
        balls: lie.balls[..frame.names().len()].into(),
        zone: lie.in_hand().then_some(lie.zone),
        can_swap_partners: [0, 1].map(|side| game.clone().act(Action::SwapPartners(side)).is_ok()),
        can_undo: session.can_undo(),
        agrees_to_rerack: session.agrees_to_rerack(),
        frames_won: game.frames_won(),
        aggregate: game.aggregate(),
        results: game.results().into(),
        breaks: session.breaks.iter().cloned().chain([session.breaks_of_this_frame()]).collect(),
        winner: game.winner(),
        shots: session.shots.iter().map(|record| line(&record.ruling)).collect(),
        // In practice a choice is made at once, and the player has still to hear why there was one.
        ruling_stands: session.shots.last().is_some_and(|last| session.is_practice() || frame.stands(&last.ruling)),
    }
}
