//! Pool with the real simulator: the table, calls, matches and the computer. `pool_bench` measures its strength.

use std::f64::consts::FRAC_PI_2;

use carom_cue::opponent::Opponent;
use carom_cue::pool::{Action, Group, Length, Match, Setup, Stage, Stroke};
use carom_cue::{Ball, Error, Simulator, Strike};
use serde_json::json;

use super::*;

fn game_with(position: Position) -> Match {
    Match::from_frame(Setup::default(), Frame::new(position)).unwrap()
}

fn position(game: Game, balls: &[(usize, [f64; 2])]) -> Position {
    let mut layout = [None; 16];
    balls.iter().for_each(|&(ball, at)| layout[ball] = Some(at.into()));
    Position::new(game, layout)
}

fn stroke(speed: f64, aim: f64) -> Action {
    Action::Stroke(Stroke { strike: Strike::new(speed, aim), place: None, nominate: None })
}

/// The width, in metres, of the lines along `direction` on which a rolling ball drops into the pocket at `mouth`.
fn opening(mouth: DVec2, direction: DVec2) -> f64 {
    let drops = |&millimetres: &i32| {
        let from = mouth - 0.4 * direction + direction.perp() * (f64::from(millimetres) / 1e3);
        let shot = Simulator::pool().roll(&[Ball::rolling(from, 0.5 * direction, R)]).unwrap();
        shot.ball_at(0, 2.0).potted
    };
    (-80..=80).filter(drops).count() as f64 / 1e3
}

#[test]
fn a_pocket_takes_about_its_mouth_less_a_ball() {
    for (mouth, direction, inches) in [([0.0, 0.0], [-1.0, -1.0], 4.5), ([0.0, 1.27], [-1.0, 0.0], 5.0)] {
        let opening = opening(mouth.into(), DVec2::from(direction).normalize());
        crate::assert_near(opening, inches * 0.0254 - 2.0 * R, 0.015);
    }
}

#[test]
fn a_ball_along_the_cushion_passes_the_side_pocket_and_drops_in_the_corner() {
    let shot = Simulator::pool().roll(&[Ball::rolling([R, 0.8], [0.0, 0.8], R)]).unwrap();
    assert_eq!(shot.events().last().unwrap().kind, EventKind::Pot { ball: 0, pocket: 4 });
}

#[test]
fn an_obvious_shot_is_called_by_its_aim() {
    let mut game =
        game_with(position(Game::Eight, &[(CUE, [0.6, 1.27]), (3, [0.3, 1.27]), (8, [1.0, 2.0]), (9, [1.0, 0.4])]));
    let ruling = game.act(stroke(0.6, 2.0 * FRAC_PI_2)).unwrap().unwrap().ruling;
    assert_eq!((ruling.call, ruling.group), (Some(Call::Pot { ball: 3, pocket: 5 }), Some(Group::Solids)));
}

#[test]
fn a_ball_sent_at_a_cushion_is_not_called_and_the_eight_needs_a_call() {
    let at_the_foot = |ball| {
        let balls = [(CUE, [0.635, 1.0]), (8, [1.0, 0.3]), (ball, [0.635, 1.5])];
        game_with(Position { group: Some(Group::Solids), ..position(Game::Eight, &balls) }).act(stroke(1.0, FRAC_PI_2))
    };
    assert_eq!(at_the_foot(3).unwrap().unwrap().ruling.call, None);
    assert_eq!(at_the_foot(8).unwrap_err(), Error::NominationNeeded);
}

#[test]
fn a_real_frozen_ball_is_seen() {
    let foul = |gap: f64| {
        let mut game = game_with(position(Game::Nine, &[(CUE, [0.635, 2.3]), (9, [0.635, 2.54 - R - gap])]));
        game.act(stroke(0.25, FRAC_PI_2)).unwrap().unwrap().ruling.foul
    };
    assert_eq!((foul(0.0), foul(0.01)), (Some(Offence::NoCushion), None));
}

#[test]
fn pool_has_no_aggregate_and_no_claim() {
    assert!(Match::new(Game::Nine, Setup { length: Length::Aggregate(2), ..Setup::default() }).is_err());
    assert!(Match::new(Game::Nine, Setup::default()).unwrap().act(Action::Claim).is_err());
}

#[test]
fn any_ball_but_the_last_can_be_arranged() {
    let mut game = Match::new(Game::Nine, Setup { breaker: Some(0), ..Setup::default() }).unwrap();
    let before = game.clone();
    for (ball, at) in [(9, None), (10, Some(dvec2(0.3, 0.3))), (16, None), (2, Some(FOOT_SPOT)), (2, Some(DVec2::NAN))]
    {
        assert!(game.arrange(ball, at).is_err() && game == before, "{ball} at {at:?}");
    }
    game.arrange(1, None).unwrap();
    assert!(game.frame().position.stage == Stage::Play && game.frame().position.lie().balls_on().eq([2]));
}

#[test]
fn a_damaged_save_is_refused_with_the_cause() {
    let damage = [
        ("/frame/fouls/1", json!(3), "three fouls"),
        ("/frame/position/balls/9", json!(null), "missing"),
        ("/frame/position/balls/12", json!([0.3, 0.3]), "above the 9"),
        ("/frame/position/group", json!("solids"), "groups"),
        ("/frame/opener", json!(4), "order of play"),
    ];
    for (field, value, cause) in damage {
        let mut save = serde_json::to_value(Match::new(Game::Nine, Setup::default()).unwrap()).unwrap();
        *save.pointer_mut(field).unwrap() = value;
        let message = serde_json::from_value::<Match>(save).unwrap_err().to_string();
        assert!(message.contains(cause), "{field}: {message}");
    }
}

#[test]
fn the_computer_pushes_out_of_a_bad_snooker() {
    let wall = (0..3).map(|k| (2 + k, (dvec2(0.635, 0.4) + 0.062 * DVec2::from_angle(0.55 + k as f64)).into()));
    let balls: Vec<_> = wall.chain([(CUE, [0.635, 0.4]), (1, [0.635, 1.9]), (9, [0.3, 2.2])]).collect();
    let game = game_with(Position { stage: Stage::MayPushOut, ..position(Game::Nine, &balls) });
    let Action::Stroke(stroke) = Opponent::new(4).unwrap().decide(&game).action else { panic!("it did not play") };
    assert_eq!(stroke.nominate, Some(Call::PushOut));
}

#[test]
fn a_higher_level_wins_a_match_that_is_saved_and_reopened_after_every_action() {
    for kind in [Game::Eight, Game::Nine] {
        let setup = Setup { length: Length::FirstTo(2), four_handed: true, ..Setup::default() };
        let mut game = Match::new(kind, setup).unwrap();
        while game.winner().is_none() {
            assert!(game.frame().strokes < 200, "the rack does not end");
            game.act(Opponent::new([5, 1][game.frame().side()]).unwrap().decide(&game).action).unwrap();
            assert_eq!(serde_json::from_str::<Match>(&serde_json::to_string(&game).unwrap()).unwrap(), game);
        }
        assert_eq!(game.frames_won(), [2, 0]);
    }
}
