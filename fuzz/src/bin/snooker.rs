//! Opens a saved game of snooker or pool, shows it, replays it and plays on.
#![no_main]

use carom_cue::opponent::Opponent;
use carom_cue::rules::Action;
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};

// The game's crate can be built only as a wasm module.
#[allow(dead_code)]
#[path = "../../../crates/carom-cue-wasm/src"]
mod game {
    pub mod aiming;
    pub mod games;
    pub mod save;
    pub mod session;
    pub mod view;
}
use game::save::{self, AnySession, each_game};
use game::{aiming, games, session, view};

fuzz_target!(|bytes: &[u8]| -> Corpus {
    let Ok(mut any) = AnySession::load(&String::from_utf8_lossy(bytes)) else { return Corpus::Reject };
    // The computer takes as long as hundreds of strokes.
    let first = usize::from(!bytes.len().is_multiple_of(64));
    for step in first..STEPS {
        each_game!(&mut any, session => play(session, step));
        AnySession::load(&any.save().unwrap()).expect("a game's own save opens");
    }
    Corpus::Keep
});

const STEPS: usize = 9;

fn play<F: games::Shown>(session: &mut session::Session<F>, step: usize) {
    view::view(session);
    if let Some(record) = session.shots.last() {
        _ = F::lie(&record.from).simulate(&record.stroke);
    }
    let stroke = aiming::address(session.game.frame());
    _ = aiming::Guide::new(session.game.frame(), &stroke, false);
    _ = match step {
        0 => session.act(Opponent::new(1).unwrap().decide(&session.game).action),
        1 => session.act(Action::Stroke(stroke)),
        2 => session.undo(),
        3 => session.arrange(1, None),
        4 => session.act(Action::Claim),
        5 => session.act(Action::SwapPartners(0)),
        6 => session.act(Action::Rerack),
        7 => session.act(Action::Concede(0)),
        _ => session.act(Action::NextFrame),
    };
}

fuzz_mutator!(|bytes: &mut [u8], size: usize, max_size: usize, seed: u32| {
    carom_fuzz::json::mutate(bytes, size, max_size, seed)
});
