//! `carom shot`, `carom snooker` and `carom pool`, run as a user runs them.

use std::process::{Command, Output};

use serde_json::{Value, json};

fn carom(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_carom")).args(args).output().unwrap()
}

fn shot(file: &Value, flags: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pot.json");
    std::fs::write(&path, file.to_string()).unwrap();
    carom(&[&["shot", path.to_str().unwrap()], flags].concat())
}

fn lines(output: &Output) -> Vec<Value> {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

fn pot() -> Value {
    json!({
        "table": "snooker",
        "physics": {},
        "balls": [{ "name": "cue", "at": [0.8, 0.8] }, { "name": "red", "at": [0.4, 0.4] }],
        "strike": { "ball": "cue", "speed": 1.5, "aim": -2.3562, "top": -0.4 },
    })
}

#[test]
fn a_shot_reports_its_events_and_frames() {
    let report = &lines(&shot(&pot(), &["--json", "--every", "0.5", "--repeat", "2"]))[0];
    let events: Vec<_> =
        report["events"].as_array().unwrap().iter().map(|event| json!([event["type"], event["balls"]])).collect();
    assert_eq!(json!(events), json!([["strike", ["cue"]], ["ball", ["cue", "red"]], ["pot", ["red"]]]));
    assert_eq!((&report["balls"][0]["potted"], &report["balls"][1]["potted"]), (&json!(false), &json!(true)));
    let frames = report["frames"].as_array().unwrap();
    assert_eq!((&frames[1]["time"], &frames.last().unwrap()["balls"]), (&json!(0.5), &report["balls"]));
    assert!(report["microsPerShot"].is_f64());

    let again = &lines(&shot(&json!({ "balls": report["balls"] }), &["--json"]))[0];
    assert_eq!(again["balls"], report["balls"], "one shot's result can start the next");
}

#[test]
fn a_shot_is_drawn_in_the_colours_of_its_balls() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pot.png");
    let output = shot(&pot(), &["--out", path.to_str().unwrap()]);
    assert!(String::from_utf8_lossy(&output.stdout).contains("red is potted"));
    let picture = tiny_skia::Pixmap::load_png(path).unwrap();
    assert_eq!(picture.width(), 1600);
    assert!(picture.pixels().iter().filter(|pixel| pixel.red() > 200 && pixel.green() < 60).count() > 50);
}

#[test]
fn a_bad_shot_file_is_refused_with_its_name_and_the_cause() {
    let faults = [
        ("/table", json!("carom"), "\"carom\""),
        ("/table", json!({ "size": [2, 2] }), "noseHeight"),
        ("/physics", json!({ "rollFriction": 0 }), "rollFriction"),
        ("/physics", json!({ "friction": 1 }), "unknown field `friction`"),
        ("/balls/1/at", json!([0.8, 0.81]), "\"cue\" and \"red\" overlap"),
        ("/balls/1/at", json!([5, 5]), "\"red\" is off the table"),
        ("/balls/1/name", json!("cue"), "two balls are named"),
        ("/strike/ball", json!("white"), "no ball is named \"white\""),
        ("/strike/top", json!("low"), "strike: top"),
        ("/strike/top", json!("low"), "at line 1"),
    ];
    for (field, value, cause) in faults {
        let mut file = pot();
        *file.pointer_mut(field).unwrap() = value;
        let output = shot(&file, &["--json"]);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && message.contains("pot.json") && message.contains(cause),
            "{message}"
        );
    }
    for interval in ["0", "-1", "nan", "1e-9"] {
        assert_eq!(shot(&pot(), &["--json", "--every", interval]).status.code(), Some(2));
    }
}

#[test]
fn self_play_adds_up_and_replays_from_its_seed() {
    let play = || {
        let mut lines =
            lines(&carom(&["snooker", "--frames", "2", "--seed", "5", "--level", "1", "--against", "2", "--json"]));
        lines.iter_mut().for_each(|line| line["thinkMs"] = Value::Null);
        lines
    };
    let (lines, mut score, mut frames) = (play(), [0, 0], 0);
    for line in &lines {
        if let Some(player) = line["player"].as_u64() {
            score[player as usize] += line["points"].as_u64().unwrap();
            score[1 - player as usize] += line["foul"].as_u64().unwrap();
        }
        assert_eq!(line["score"], json!(score));
        if line.get("winner").is_some() {
            (score, frames) = ([0, 0], frames + 1);
        }
    }
    assert_eq!((frames, lines), (2, play()));
}

#[test]
fn a_pool_table_brings_its_own_balls_and_cloth() {
    let rolled = |physics: Value| {
        let ball = json!({ "name": "9", "at": [0.6, 0.3], "velocity": [0, 0.4], "spin": [-0.4 / 0.028575, 0, 0] });
        let report = lines(&shot(&json!({ "table": "pool", "physics": physics, "balls": [ball] }), &["--json"]));
        report[0]["balls"][0]["at"][1].as_f64().unwrap() - 0.3
    };
    let distance = |roll_friction: f64| 0.4 * 0.4 / (2.0 * roll_friction * 9.81);
    assert!((rolled(json!({})) - distance(0.01)).abs() < 1e-9);
    assert!((rolled(json!({ "rollFriction": 0.02 })) - distance(0.02)).abs() < 1e-9, "the radius is still pool's");
}

#[test]
fn each_rack_of_pool_ends_with_its_last_ball_and_the_break_alternates() {
    for (game, last) in [("eight", "8"), ("nine", "9")] {
        let lines = lines(&carom(&["pool", "--game", game, "--frames", "2", "--seed", "5", "--level", "2", "--json"]));
        let racks: Vec<_> = lines.split_inclusive(|line| line.get("winner").is_some()).collect();
        for rack in &racks {
            let [.., stroke, end] = rack else { panic!("a rack has no strokes") };
            assert!(stroke["potted"].as_array().unwrap().contains(&json!(last)), "{stroke}");
            assert_eq!(stroke["player"] == end["winner"], end["ending"] == "lastBall");
            assert_eq!(stroke["score"], end["score"]);
        }
        assert!(racks.len() == 2 && racks[0][0]["player"] != racks[1][0]["player"]);
    }
}
