//! Matches, with the real simulator behind the referee.

use std::f64::consts::{FRAC_PI_2, PI};

use carom_cue::opponent::Opponent;
use carom_cue::snooker::{
    Action, CUE, Choice, Colour, Frame, Length, Match, Offence, On, Phase, Position, Setup, Stroke,
};
use carom_cue::{Error, Strike, dvec2};
use serde_json::json;

use crate::R;

fn from_layout(on: On, balls: &[(usize, [f64; 2])]) -> Match {
    let mut layout = std::array::from_fn(|ball| Colour::of(ball).spot());
    balls.iter().for_each(|&(ball, at)| layout[ball] = Some(at.into()));
    Match::from_frame(Setup::default(), Frame::new(Position { on, ..Position::new(layout) })).unwrap()
}

fn stroke(speed: f64, aim: f64) -> Stroke {
    Stroke { strike: Strike::new(speed, aim), place: None, nominate: None }
}

fn started(length: Length) -> Match {
    Match::new(Setup { length, breaker: Some(0), ..Setup::default() }).unwrap()
}

#[test]
fn the_aim_nominates_when_it_is_plain_and_otherwise_the_player_is_asked() {
    let mut game = from_layout(On::Colour, &[(CUE, [0.889, 1.5])]);
    let before = game.clone();
    assert_eq!(game.act(Action::Stroke(stroke(0.5, 0.0))).unwrap_err(), Error::NominationNeeded);
    assert_eq!(game, before);
    let played = game.act(Action::Stroke(stroke(0.5, FRAC_PI_2))).unwrap().unwrap();
    assert_eq!((played.stroke.nominate, played.ruling.foul), (Some(Colour::Blue), None));
    assert_eq!(played.from.simulate(&played.stroke).unwrap().events(), played.shot.events());
}

#[test]
fn with_side_the_nomination_is_the_colour_that_the_cue_ball_meets() {
    // The cue points half a millimetre inside the brown's edge, and squirt takes the ball past it.
    let balls = [(CUE, [0.5, 0.5]), (3, [0.5 - 2.0 * R + 0.0005, 1.0]), (4, [0.53, 1.5]), (2, [1.5, 0.3])];
    for (side, colour) in [(0.0, Colour::Brown), (0.5, Colour::Blue)] {
        let stroke = Stroke { strike: Strike { side, ..Strike::new(1.5, FRAC_PI_2) }, ..stroke(0.0, 0.0) };
        let ruling = from_layout(On::Colour, &balls).act(Action::Stroke(stroke)).unwrap().unwrap().ruling;
        assert_eq!((ruling.on, ruling.first_hit), (Some(colour), vec![colour]));
    }
}

#[test]
fn real_pushes_and_split_hits_are_seen() {
    let offence = |balls: &[_], aim| {
        let played = from_layout(On::Red, balls).act(Action::Stroke(stroke(0.6, aim))).unwrap().unwrap();
        played.ruling.foul.map(|foul| foul.offence)
    };
    let touching = [(CUE, [1.3, 1.5]), (7, [1.3 + 2.0 * R, 1.5])];
    assert_eq!(offence(&touching, 1.0), Some(Offence::Push(Colour::Red)));
    assert_eq!(offence(&touching, PI), None);
    assert_eq!(offence(&touching, FRAC_PI_2), None, "along the tangent");
    let split = [(CUE, [1.25, 1.5]), (7, [1.25 - 0.03, 2.0]), (5, [1.25 + 0.03, 2.0])];
    assert_eq!(offence(&split, FRAC_PI_2), Some(Offence::SplitHit(Colour::Pink)));
    assert_eq!(offence(&split, FRAC_PI_2 + 0.004), None);
}

#[test]
fn a_refused_action_changes_nothing() {
    let mut game = started(Length::FirstTo(1));
    let before = game.clone();
    let from = |x, y| Stroke { place: Some(dvec2(x, y)), ..stroke(1.0, 1.0) };
    let strokes = [
        stroke(1.0, 1.0),
        from(1.0, 0.75),
        from(0.5, 0.7),
        from(0.889 + 2.0 * R, 0.737),
        from(f64::NAN, 0.7),
        Stroke { nominate: Some(Colour::Blue), ..from(1.0, 0.7) },
        Stroke { strike: Strike::new(9.0, 1.0), ..from(1.0, 0.7) },
        Stroke { strike: Strike { top: 0.6, ..Strike::new(1.0, 1.0) }, ..from(1.0, 0.7) },
    ];
    let others =
        [Action::Choose(Choice::Pass), Action::Concede(2), Action::Claim, Action::SwapPartners(0), Action::NextFrame];
    for action in strokes.map(Action::Stroke).into_iter().chain(others) {
        assert!(game.act(action).is_err(), "{action:?}");
        assert_eq!(game, before);
    }
}

#[test]
fn the_break_alternates_from_the_toss_until_the_match_is_won() {
    let mut game = Match::new(Setup { length: Length::FirstTo(2), ..Setup::default() }).unwrap();
    let loser = 1 - game.frame().side();
    assert_eq!(game.frame().phase, Phase::Toss);
    game.act(Action::Choose(Choice::Pass)).unwrap();
    for (frame, conceder) in [0, 1, 0].into_iter().enumerate() {
        assert_eq!((game.frame().side(), game.winner()), ((loser + frame) % 2, None));
        game.act(Action::Concede(conceder)).unwrap();
        assert_eq!(game.act(Action::NextFrame).is_ok(), frame < 2);
    }
    assert_eq!((game.frames_won(), game.winner()), ([1, 2], Some(1)));
}

#[test]
fn a_rerack_cancels_the_scores_and_the_same_player_breaks() {
    let mut game = started(Length::FirstTo(1));
    game.act(Action::Stroke(Stroke { place: Some(dvec2(1.0, 0.7)), ..stroke(0.1, 1.0) })).unwrap();
    assert_eq!((game.frame().scores, game.frame().player()), ([0, 4], 1));
    game.act(Action::Rerack).unwrap();
    assert_eq!((game.frame().scores, game.frame().player(), game.results().len()), ([0, 0], 0, 0));
}

/// Player 0 is at the last black of a frame with these scores, after frames with those.
fn at_the_black(length: Length, earlier: &[[u32; 2]], scores: [u32; 2]) -> Match {
    let mut balls = [None; 22];
    (balls[CUE], balls[6]) = (Some(dvec2(0.5, 2.9)), Colour::Black.spot());
    let frame = Frame { scores, ..Frame::new(Position::new(balls)) };
    let mut save =
        serde_json::to_value(Match::from_frame(Setup { length, ..Setup::default() }, frame).unwrap()).unwrap();
    let result = |scores| json!({ "winner": 1, "ending": "lastBlack", "scores": scores, "highestBreaks": [0, 0] });
    save["results"] = earlier.iter().map(result).collect();
    serde_json::from_value(save).unwrap()
}

#[test]
fn on_aggregate_a_frame_is_claimed_only_when_the_black_cannot_change_the_match() {
    let after = |earlier: &[_], scores| at_the_black(Length::Aggregate(2), earlier, scores);
    for mut open in [after(&[], [60, 20]), after(&[[20, 63]], [60, 20]), after(&[[20, 53]], [60, 20])] {
        assert!(matches!(Opponent::new(1).unwrap().decide(&open).action, Action::Stroke(_)));
        assert!(open.act(Action::Claim).is_err());
    }
    let mut safe = after(&[[70, 20]], [20, 60]);
    safe.act(Action::Claim).unwrap();
    assert_eq!((safe.winner(), safe.results()[1].winner), (Some(0), Some(1)));
}

#[test]
fn on_aggregate_penalty_points_go_by_the_whole_match() {
    let needed =
        |earlier: &[_], scores| at_the_black(Length::Aggregate(2), earlier, scores).frame().needs_penalty_points();
    assert!(!needed(&[], [0, 100]), "there is a frame to come");
    assert!(!needed(&[[60, 20]], [20, 60]));
    assert!(needed(&[[20, 60]], [40, 40]));
}

#[test]
fn a_rerack_at_a_respotted_black_spots_only_the_black() {
    let mut game = at_the_black(Length::FirstTo(1), &[], [57, 50]);
    game.act(Action::Stroke(stroke(0.1, 0.0))).unwrap();
    game.act(Action::Choose(Choice::Pass)).unwrap();
    let start = game.frame().clone();
    let safety = Stroke { place: Some(dvec2(0.889, 0.7)), ..stroke(0.8, FRAC_PI_2) };
    assert_eq!(game.act(Action::Stroke(safety)).unwrap().unwrap().ruling.foul, None);
    game.act(Action::Rerack).unwrap();
    let frame = game.frame();
    assert_eq!((frame.position, frame.scores, frame.player()), (start.position, [57, 57], start.player()));
}

#[test]
fn a_version_1_match_that_is_level_at_the_black_keeps_its_scores_through_a_rerack() {
    let mut save = serde_json::to_value(at_the_black(Length::FirstTo(1), &[], [57, 57])).unwrap();
    save["version"] = json!(1);
    save["frame"].as_object_mut().unwrap().remove("blackOpener");
    let mut game: Match = serde_json::from_value(save).unwrap();
    game.act(Action::Rerack).unwrap();
    assert!(game.frame().scores == [57, 57] && game.frame().black_respotted);
}

#[test]
fn the_computer_keeps_a_clear_lead_from_a_rerack() {
    let accepts = |scores| Opponent::new(1).unwrap().accepts_rerack(&at_the_black(Length::FirstTo(1), &[], scores), 1);
    assert_eq!([[0, 40], [20, 24], [40, 0]].map(accepts), [false, true, true]);
}

#[test]
fn a_level_aggregate_is_settled_on_a_respotted_black() {
    let mut game = started(Length::Aggregate(2));
    for side in [0, 1] {
        game.act(Action::Concede(side)).unwrap();
        game.act(Action::NextFrame).unwrap();
    }
    assert!(game.aggregate() == [147, 147] && game.frame().black_respotted);
    let side = game.frame().side();
    game.act(Action::Stroke(Stroke { place: Some(dvec2(1.0, 0.7)), ..stroke(0.1, 1.0) })).unwrap();
    assert_eq!(game.winner(), Some(1 - side));
}

#[test]
fn partners_may_change_their_order_before_the_break_off() {
    let mut game = Match::new(Setup { four_handed: true, breaker: Some(0), ..Setup::default() }).unwrap();
    game.act(Action::SwapPartners(1)).unwrap();
    assert_eq!(game.frame().order, [0, 3, 2, 1]);
}

/// Users keep these files, so this one must open for ever. Never edit it: add another for a new version.
const SAVED_IN_VERSION_1: &str = include_str!("match-v1.json");

#[test]
fn a_match_saved_in_version_1_opens_and_goes_on() {
    let mut game: Match = serde_json::from_str(SAVED_IN_VERSION_1).unwrap();
    assert_eq!((game.frames_won(), game.frame().scores, game.frame().player()), ([0, 1], [4, 0], 2));
    game.act(Action::Choose(Choice::Restore)).unwrap();
    assert!(game.frame().position.in_hand() && game.frame().position.points_remaining() == 147);
}

#[test]
fn a_match_whose_counts_are_at_their_limit_still_opens_after_a_stroke() {
    let mut save = serde_json::to_value(from_layout(On::Red, &[(CUE, [0.5, 1.0]), (7, [1.2, 2.5])])).unwrap();
    for field in ["scores/0", "scores/1", "currentBreak", "strokes", "quietStrokes"] {
        *save.pointer_mut(&format!("/frame/{field}")).unwrap() = json!(1_000_000);
    }
    let mut game: Match = serde_json::from_value(save).unwrap();
    assert!(game.act(Action::Stroke(stroke(0.2, 0.0))).unwrap().unwrap().ruling.foul.is_some());
    let reopened: Match = serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap();
    assert_eq!(reopened.frame().scores, [1_000_000; 2]);
}

#[test]
fn a_damaged_save_is_refused_with_the_cause() {
    let damage = [
        ("/version", json!(3), "version 3"),
        ("/frame/turn", json!(9), "order of play"),
        ("/frame/scores/0", json!(4_000_000_000u32), "score"),
        ("/frame/position/balls/3", json!([9.0, 9.0]), "off the table"),
        ("/frame/position/balls/3", json!([0.889, 1.7845]), "overlap"),
        ("/frame/position/balls/6", json!(null), "black is missing"),
        ("/frame/beforeMiss/on", json!("lowest"), "ball on"),
        ("/setup/length", json!({ "firstTo": 0 }), "number of frames"),
    ];
    for (field, value, cause) in damage {
        let mut save: serde_json::Value = serde_json::from_str(SAVED_IN_VERSION_1).unwrap();
        *save.pointer_mut(field).unwrap() = value;
        let message = serde_json::from_value::<Match>(save).unwrap_err().to_string();
        assert!(message.contains(cause), "{field}: {message}");
    }
}
