//! Hard use: random sequences of public calls, with an [audit](World::audit) after each.
//!
//! A twin of the world is given the same calls, on every core, and must give the same answers and bits. Every so often it is replaced
//! by a clone of the original, by a checkpoint of it or by its save.

mod audit;
mod calls;
mod dice;
mod edits;
mod found;
#[cfg(target_os = "linux")]
mod pairs;
mod soak;

use std::panic::{AssertUnwindSafe, catch_unwind};

use audit::Touches;
use calls::{CALLS, Call, Game};
use dice::Dice;

use crate::{Checkpoint, World};

const CALLS_IN_A_GAME: usize = 400;

/// Steps that are now and then taken in a row, which is enough for bodies to fall asleep.
const PAUSE: usize = 50;

struct Trial {
    game: Game,
    twin: Game,
    /// It is used again and again, since only what differs is copied into it.
    checkpoint: Checkpoint,
    touches: Touches,
    /// What has been done, for the report of a failure.
    history: Vec<&'static str>,
}

impl Trial {
    fn new(game: Game) -> Self {
        let twin = game.clone();
        Self { game, twin, checkpoint: Checkpoint::default(), touches: Touches::default(), history: Vec::new() }
    }

    fn play(&mut self, mut dice: Dice, count: usize) {
        let calls: Vec<_> = CALLS.iter().flat_map(|&(name, odds, call)| vec![(name, call); odds]).collect();
        for _ in 0..count {
            let (name, call) = dice.pick(&calls);
            self.make(name, call);
            match dice.below(150) {
                0 => (0..PAUSE).for_each(|_| self.make("step", Game::step)),
                1 | 2 => self.replace_twin("clone", |trial| trial.twin.world = trial.game.world.clone()),
                3..6 => self.replace_twin("rollback", Self::roll_twin_back),
                6..9 => {
                    self.replace_twin("load", |trial| trial.twin.world = World::load(&trial.game.world.save()).unwrap())
                }
                _ => {}
            }
        }
    }

    fn make(&mut self, name: &'static str, call: Call) {
        self.history.push(name);
        let (hash, steps) = (self.game.world.hash(), self.game.world.steps());
        let answer = call(&mut self.game).map_err(|error| error.to_string());
        let world = &self.game.world;
        world.audit();
        assert!(answer.is_ok() || world.hash() == hash, "a refused call changed the world: {answer:?}");
        if world.steps() > steps {
            self.touches.follow(world);
        }
        self.twin.world.set_threads(usize::MAX);
        assert_eq!(call(&mut self.twin).map_err(|error| error.to_string()), answer, "the twin answers otherwise");
        assert_eq!(self.twin.world.hash(), world.hash(), "the twin has parted from the world");
    }

    fn replace_twin(&mut self, name: &'static str, replace: fn(&mut Self)) {
        self.history.push(name);
        replace(self);
        self.twin.world.audit();
        assert_eq!(self.twin.world.hash(), self.game.world.hash(), "the copy differs");
    }

    /// Lets the twin go its own way, and brings it back.
    fn roll_twin_back(&mut self) {
        self.game.world.checkpoint_into(&mut self.checkpoint);
        let kept = self.twin.clone();
        CALLS.iter().for_each(|(.., call)| _ = call(&mut self.twin));
        self.twin.world.restore(&self.checkpoint);
        self.twin = Game { world: std::mem::take(&mut self.twin.world), ..kept };
    }
}

/// Plays every game, so that one run shows all the faults.
fn play_all(seeds: impl IntoIterator<Item = u64>) {
    let fails = |&seed: &u64| {
        let mut trial = Trial::new(Game::new(seed));
        let failed = catch_unwind(AssertUnwindSafe(|| trial.play(Dice::new(!seed), CALLS_IN_A_GAME))).is_err();
        if failed {
            let (count, last) = (trial.history.len(), trial.history.rchunks(6).next());
            eprintln!("seed {seed} failed in call {count}, the last of {last:?}");
        }
        failed
    };
    let failures: Vec<_> = seeds.into_iter().filter(fails).collect();
    assert!(failures.is_empty(), "these seeds failed: {failures:?}");
}

#[test]
fn any_calls_leave_a_sound_world_that_its_copies_follow() {
    play_all(0..20);
}

#[test]
fn so_they_do_in_a_crowd_that_is_worth_threads() {
    Trial::new(Game::new(1).with_crowd()).play(Dice::new(1), CALLS_IN_A_GAME / 2);
}

/// `SEEDS=100..2000 cargo test --release -p carom --lib many_more -- --ignored`
#[test]
#[ignore = "takes minutes"]
fn many_more_calls_do_too() {
    let seeds = std::env::var("SEEDS").unwrap_or("20..1000".into());
    let (first, end) = seeds.split_once("..").expect("SEEDS is a range, such as 100..2000");
    play_all(first.parse().unwrap()..end.parse().unwrap());
}
