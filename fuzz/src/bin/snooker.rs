//! Opens a saved snooker game, shows it, replays it and plays on.
#![no_main]

use carom_cue::opponent::Opponent;
use carom_cue::snooker::Action;
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};

// The game's crate can be built only as a wasm module.
#[allow(dead_code)]
#[path = "../../../crates/carom-cue-wasm/src"]
mod game {
    pub mod aiming;
    pub mod session;
    pub mod view;
}
use game::session::{self, Session};
use game::{aiming, view};

fuzz_target!(|bytes: &[u8]| -> Corpus {
    let Ok(mut session) = Session::load(&String::from_utf8_lossy(bytes)) else { return Corpus::Reject };
    view::View::of(&session);
    if let Some(record) = session.shots.last() {
        _ = record.from.simulate(&record.stroke);
    }
    let (position, stroke) = (session.game.frame().position, aiming::address(session.game.frame()));
    _ = aiming::Guide::new(&position, &stroke, false);
    // The computer takes as long as hundreds of strokes.
    let computer = bytes.len().is_multiple_of(64).then(|| Opponent::new(1).unwrap().decide(&session.game).action);
    let ending = [Action::Claim, Action::SwapPartners(0), Action::Concede(0), Action::NextFrame];
    for action in computer.into_iter().chain([Action::Stroke(stroke)]).chain(ending) {
        if session.act(action).is_ok() {
            view::View::of(&session);
            Session::load(&serde_json::to_string(&session).unwrap()).expect("a game's own save opens");
        }
        if matches!(action, Action::Stroke(_)) {
            _ = session.undo();
        }
    }
    Corpus::Keep
});

fuzz_mutator!(|bytes: &mut [u8], size: usize, max_size: usize, seed: u32| {
    carom_fuzz::json::mutate(bytes, size, max_size, seed)
});
