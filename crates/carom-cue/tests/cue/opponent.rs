//! The computer player. Its strength over many frames is measured by the `snooker_bench` example.

use carom_cue::opponent::Opponent;
use carom_cue::snooker::{Action, CUE, Choice, Colour, Frame, Length, Match, Phase, Position, Ruling, Setup};

const RED: usize = 7;

fn frame_with(balls: &[(usize, [f64; 2])]) -> Frame {
    let mut layout = std::array::from_fn(|ball| Colour::of(ball).spot());
    balls.iter().for_each(|&(ball, at)| layout[ball] = Some(at.into()));
    Frame::new(Position::new(layout))
}

fn decide(level: u8, frame: &Frame, seed: u32) -> (Match, Action) {
    let game = Match::from_frame(Setup { seed, ..Setup::default() }, frame.clone()).unwrap();
    let action = Opponent::new(level).unwrap().decide(&game).action;
    (game, action)
}

/// In how many of ten tries the computer's stroke satisfies `good`.
fn successes(level: u8, frame: &Frame, good: impl Fn(&Ruling, &Frame) -> bool) -> usize {
    let succeeds = |&seed: &u32| {
        let (mut game, action) = decide(level, frame, seed);
        let played = game.act(action).unwrap().unwrap();
        good(&played.ruling, game.frame())
    };
    (0..10).filter(succeeds).count()
}

fn play(levels: [u8; 2], setup: Setup, mut between: impl FnMut(&mut Match)) -> Match {
    let mut game = Match::new(setup).unwrap();
    while game.winner().is_none() {
        assert!(game.frame().strokes < 1000, "the frame does not end");
        let action = Opponent::new(levels[game.frame().side()]).unwrap().decide(&game).action;
        game.act(action).unwrap();
        between(&mut game);
    }
    game
}

#[test]
fn it_pots_a_red_from_the_table_or_from_hand() {
    for frame in [frame_with(&[(CUE, [1.1, 2.7]), (RED, [1.45, 3.2])]), frame_with(&[(RED, [0.3, 1.5])])] {
        assert!(successes(5, &frame, |ruling, _| ruling.points == 1) >= 9);
    }
}

#[test]
fn it_escapes_from_a_snooker() {
    let frame = frame_with(&[(CUE, [0.889, 0.67]), (RED, [0.889, 2.2])]);
    assert!(frame.position.is_snookered());
    assert!(successes(4, &frame, |ruling, _| ruling.foul.is_none()) >= 8);
}

#[test]
fn it_plays_away_from_a_touching_ball() {
    let frame = frame_with(&[(CUE, [1.3, 2.0]), (RED, [1.3, 2.0525])]);
    assert_eq!(successes(3, &frame, |ruling, _| ruling.foul.is_none()), 10);
}

#[test]
fn it_takes_a_free_ball() {
    let mut frame = frame_with(&[(CUE, [0.7, 3.15]), (RED, [1.1, 2.15])]);
    frame.position.free_ball = true;
    assert!(successes(4, &frame, |ruling, _| ruling.free_ball.is_some() && ruling.points == 1) >= 7);
}

#[test]
fn its_break_off_is_safe() {
    let frame = Match::new(Setup { breaker: Some(0), ..Setup::default() }).unwrap().frame().clone();
    let nothing_on = |ruling: &Ruling, next: &Frame| {
        let (mut game, reply) = decide(3, next, 0);
        ruling.foul.is_none() && game.act(reply).unwrap().is_some_and(|played| played.ruling.points == 0)
    };
    assert!(successes(4, &frame, nothing_on) >= 8);
}

#[test]
fn after_a_foul_it_takes_a_pot_and_passes_a_snooker() {
    let after_foul = |balls: &[_]| decide(4, &Frame { phase: Phase::Foul, ..frame_with(balls) }, 0).1;
    assert_eq!(after_foul(&[(CUE, [1.1, 2.7]), (RED, [1.45, 3.2])]), Action::Choose(Choice::Play));
    assert_eq!(after_foul(&[(CUE, [0.889, 0.683]), (RED, [1.0, 2.2])]), Action::Choose(Choice::Pass));
}

#[test]
fn it_concedes_only_a_hopeless_frame() {
    let behind = |points| decide(1, &Frame { scores: [0, points], ..frame_with(&[(CUE, [1.1, 2.7])]) }, 0).1;
    assert!(matches!(behind(35), Action::Stroke(_)));
    assert_eq!(behind(60), Action::Concede(0));
}

#[test]
fn a_higher_level_wins_and_builds_breaks() {
    let game = play([5, 2], Setup { length: Length::FirstTo(2), ..Setup::default() }, |_| {});
    assert_eq!(game.frames_won(), [2, 0]);
    assert!(game.results().iter().any(|result| result.highest_breaks[0] >= 40));
}

#[test]
fn a_match_saved_and_reopened_after_every_action_plays_the_same() {
    let setup = Setup { length: Length::Aggregate(2), four_handed: true, breaker: None, seed: 3 };
    let reopen = |game: &mut Match| *game = serde_json::from_str(&serde_json::to_string(game).unwrap()).unwrap();
    assert_eq!(play([1, 1], setup, reopen), play([1, 1], setup, |_| {}));
}

/// Every position of a whole frame goes into the hash, so a platform that differs in one bit fails here.
/// A change to the physics or to the player changes it too, and the new value is then right.
#[test]
fn a_frame_has_the_same_bits_everywhere() {
    let mut hash = 0u64;
    play([2, 3], Setup::default(), |game| {
        for coordinate in game.frame().position.balls.iter().flatten().flat_map(|at| at.to_array()) {
            hash = (hash.rotate_left(5) ^ coordinate.to_bits()).wrapping_mul(0x0100_0000_01b3);
        }
    });
    assert_eq!(hash, 0x67d5_cdf7_1fac_aaa9, "{hash:#x}");
}
