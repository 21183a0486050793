use carom_cue::Strike;
use carom_cue::rules::{Action, ActionOf, Length, Setup, Stroke};
use carom_cue::{pool, snooker};
use serde_json::{Value, json};

use crate::aiming::address;
use crate::games::Shown;
use crate::save::{AnySession, each_game};
use crate::session::{Player, Session};
use crate::view::view;

fn people(count: usize) -> Vec<Player> {
    vec![Player { name: "Player".into(), level: None }; count]
}

fn setup(seed: u32) -> Setup {
    Setup { breaker: Some(0), seed, length: Length::FirstTo(2), ..Setup::default() }
}

fn snooker(players: usize, seed: u32) -> Session<snooker::Frame> {
    Session::new(people(players), setup(seed), snooker::Match::new).unwrap()
}

fn short<F: Shown>(session: &Session<F>) -> ActionOf<F> {
    Action::Stroke(Stroke { strike: Strike::new(0.1, 1.5), ..address(session.game.frame()) })
}

fn reloaded(session: Session<snooker::Frame>) -> Session<snooker::Frame> {
    match AnySession::load(&AnySession::Snooker(session.into()).save().unwrap()).unwrap() {
        AnySession::Snooker(session) => *session,
        AnySession::Pool(_) => panic!("it came back as pool"),
    }
}

fn shown<F: Shown>(session: &Session<F>) -> Value {
    serde_json::to_value(view(session)).unwrap()
}

#[test]
fn the_cue_is_laid_for_a_fair_break() {
    for seed in 0..50 {
        let mut session = snooker(2, seed);
        session.act(Action::Stroke(address(session.game.frame()))).unwrap();
        assert_eq!(session.shots[0].ruling.foul, None, "seed {seed}");
    }
    for game in [pool::Game::Eight, pool::Game::Nine] {
        let is_fair = |&seed: &u32| {
            let mut session = Session::new(people(2), setup(seed), |setup| pool::Match::new(game, setup)).unwrap();
            session.act(Action::Stroke(address(session.game.frame()))).unwrap();
            shown(&session)["shots"][0]["foul"] == false
        };
        assert!((0..50).filter(is_fair).count() >= 45, "a hard break scratches only now and then");
    }
}

#[test]
fn practice_asks_nothing_after_a_foul_and_can_undo_after_a_reload() {
    let mut practice = snooker(1, 0);
    let start = practice.game.clone();
    practice.act(short(&practice)).unwrap();
    assert_eq!(practice.game.frame().phase, snooker::Phase::Play);
    let mut practice = reloaded(practice);
    practice.undo().unwrap();
    assert_eq!(practice.game, start);
    assert!(practice.undo().is_err());
}

#[test]
fn a_match_takes_no_stroke_back_and_moves_no_ball() {
    let mut singles = snooker(2, 0);
    singles.act(short(&singles)).unwrap();
    assert!(singles.undo().is_err() && singles.arrange(7, None).is_err());
    assert_eq!(singles.shots.len(), 1);
}

#[test]
fn the_breaks_of_a_frame_are_kept_and_agree_with_the_referee() {
    let mut session = snooker(2, 0);
    while session.game.results().is_empty() {
        session.act(carom_cue::opponent::Opponent::new(3).unwrap().decide(&session.game).action).unwrap();
    }
    session.act(Action::NextFrame).unwrap();
    let session = reloaded(session);
    let highest = session.breaks[0].each_ref().map(|breaks| breaks.iter().copied().max().unwrap());
    assert!(session.breaks[0].iter().all(|breaks| breaks.len() > 1));
    assert_eq!(highest, session.game.results()[0].highest_breaks);
}

#[test]
fn a_bad_save_is_refused_in_a_players_words() {
    let text = AnySession::Snooker(snooker(2, 0).into()).save().unwrap();
    let with = |field: &str, value: Value| {
        let mut bad: Value = serde_json::from_str(&text).unwrap();
        *bad.pointer_mut(field).unwrap() = value;
        bad.to_string()
    };
    for (bad, cause) in [
        (" \n".into(), "it is empty"),
        ("<html>".into(), "not a saved match"),
        ("{}".into(), "not a saved match"),
        (text[..300].into(), "cut short"),
        (text.replacen(':', ";", 1), "garbled on line 1"),
        (with("/version", 3.into()), "newer release"),
        (with("/players", json!([])), "number of players"),
        (with("/players/1/level", 9.into()), "level must be from 1 to 5"),
        (with("/players/0/name", "x".repeat(41).into()), "name is longer"),
        (with("/match/frame/turn", 4.into()), "order of play"),
        (with("/match/frame/position/balls/3", "here".into()), "wrong in the places of the balls"),
        (with("/game", "pool".into()), "wrong in the places of the balls"),
    ] {
        let error = AnySession::load(&bad).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

// Players hold saves like this one: never regenerate it.
#[test]
fn a_version_2_save_of_pool_opens_whole() {
    let text = include_str!("../../../web/tests/snooker/save-v2.json");
    let session = AnySession::load(text).unwrap();
    assert_eq!(session.save().unwrap().parse::<Value>().unwrap(), text.parse::<Value>().unwrap());
    let view = each_game!(&session, session => shown(session));
    assert_eq!((&view["framesWon"], &view["rules"]["groups"]), (&json!([0, 1]), &json!(["stripes", "solids"])));
}
