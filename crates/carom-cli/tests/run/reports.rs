use std::f64::consts::PI;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::{Folder, ball, drop_scene};

fn assert_near(got: &Value, want: f64) {
    assert!((got.as_f64().unwrap() - want).abs() < 1e-3, "got {got}, want {want}");
}

#[test]
fn a_line_holds_the_state_of_each_body() {
    let folder = Folder::with(&drop_scene());
    let [line] = &folder.lines("run scene.json --steps 30")[..] else { panic!("wanted one line") };
    assert_eq!(line["step"], 30);
    assert_eq!(line["hash"].as_str().unwrap().len(), 16);
    assert!(line["msPerStep"].as_f64().unwrap() > 0.0 && line["msScript"].is_number() && line.get("events").is_none());
    let (floor, ball) = (&line["bodies"][0], &line["bodies"][1]);
    assert_eq!(
        [&floor["type"], &ball["type"], &ball["name"], &ball["data"]["color"]],
        ["fixed", "dynamic", "ball", "red"]
    );
    assert_near(&ball["velocity"][1], -5.0);
    assert_near(&ball["mass"], PI / 4.0);
    assert_near(&ball["inertia"], PI / 32.0);
    assert_eq!(folder.names(), ["scene.json"], "--json draws nothing unless asked");
}

#[test]
fn each_step_is_printed_once_and_after_its_script() {
    let folder =
        Folder::with(&json!({"script": [{"step": 0, "add": ball([0.0, 0.0], 1.0)}, {"step": 4, "remove": "ball"}]}));
    let printed = |args: &str| -> Vec<_> {
        let lines = folder.lines(&format!("run scene.json {args}"));
        lines.iter().map(|line| (line["step"].as_u64().unwrap(), line["bodies"].as_array().unwrap().len())).collect()
    };
    assert_eq!(printed("--steps 4 --every 2"), [(0, 1), (2, 1), (4, 0)]);
    assert_eq!(printed("--steps 5 --every 3"), [(0, 1), (3, 1), (5, 0)]);
    assert_eq!(printed("--steps 0 --every 1"), [(0, 1)]);
}

#[test]
fn a_default_run_lasts_while_there_is_something_to_see() {
    let last_step = |scene: Value| Folder::with(&scene).lines("run scene.json")[0]["step"].as_u64().unwrap();
    assert_eq!(last_step(json!({"bodies": [ball([0.0, 0.0], 1.0)]})), 600);
    assert_eq!(last_step(json!({"script": [{"step": 900, "add": ball([0.0, 0.0], 1.0)}]})), 1020);
    assert!((38..150).contains(&last_step(drop_scene())), "it ends once the ball is asleep");
}

#[test]
fn events_come_once_and_name_a_removed_body() {
    let mut scene = drop_scene();
    scene["script"] = json!([{"step": 100, "remove": "ball"}]);
    let lines = Folder::with(&scene).lines("run scene.json --steps 120 --every 20 --events");
    let events: Vec<_> = lines.iter().flat_map(|line| line["events"].as_array().unwrap()).collect();
    assert_eq!(events.iter().map(|event| &event["type"]).collect::<Vec<_>>(), ["begin", "hit", "end"]);
    let floor = &lines[0]["bodies"][0]["id"];
    assert!(floor.is_u64() && events.iter().all(|event| event["a"] == *floor && event["b"] == "ball"));
    assert!((events[1]["speed"].as_f64().unwrap() - 40f64.sqrt()).abs() < 0.2);
}

#[test]
fn shapes_with_names_have_events_of_their_own() {
    let mut scene = drop_scene();
    scene["bodies"][1]["shapes"][0]["name"] = json!("skin");
    scene["script"] = json!([
        {"step": 100, "removeShape": {"body": "ball", "shape": "skin"}},
        {"step": 110, "set": {"body": "ball", "enabled": false}},
    ]);
    let line = &Folder::with(&scene).lines("run scene.json --steps 120 --events")[0];
    let told: Vec<_> = line["events"].as_array().unwrap().iter().map(|it| json!([it["type"], it["shapeB"]])).collect();
    let wanted = json!([["begin", null], ["shapeBegin", "skin"], ["hit", "skin"], ["shapeEnd", "skin"], ["end", null]]);
    assert_eq!((json!(told), &line["bodies"][1]["enabled"]), (wanted, &json!(false)));
}

#[test]
fn threads_and_pictures_leave_the_result_alone() {
    let folder = Folder::new();
    let hash = |args: &str| folder.lines(&format!("run --steps 90 {args}"))[0]["hash"].clone();
    assert_eq!(hash("--threads 1"), hash("--threads 7 --out end.png"));
}

#[test]
fn a_closed_pipe_is_no_error_and_loses_no_picture() {
    let folder = Folder::new();
    for args in ["run --json --every 1 --steps 100000000", "run --json --every 1 --steps 200 --out end.png"] {
        let mut child = folder.command(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
    assert_eq!(folder.names(), ["end.png"]);
}
