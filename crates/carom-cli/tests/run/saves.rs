//! `--save`, and going on from a save.

use serde_json::json;

use crate::{Folder, drop_scene};

#[test]
fn a_resumed_run_ends_as_a_straight_one_does() {
    let mut scene = drop_scene();
    scene["script"] = json!([{"step": 70, "slice": {"path": [[0.1, 0.01], [0.1, 5]], "width": 0.1}}]);
    let folder = Folder::with(&scene);
    let straight = &folder.lines("run scene.json --steps 100")[0];
    folder.lines("run scene.json --steps 30 --save world");
    folder.lines("run world --steps 20 --save world");
    let resumed = &folder.lines("run world --steps 50")[0];
    assert!(["step", "hash", "bodies"].iter().all(|&field| resumed[field] == straight[field]));
    assert!(folder.run("run world").contains("world.gif"));
}

#[test]
fn a_damaged_save_is_refused_and_a_scene_is_never_saved_over() {
    let folder = Folder::with(&drop_scene());
    folder.lines("run scene.json --steps 1 --save good.carom");
    let good = folder.read("good.carom");
    folder.write("short.carom", &good[..good.len() / 2]);
    folder.refuses("run short.carom", &["short.carom", "cut short"]);
    folder.write("headless.carom", &good[1..]);
    folder.refuses("run headless.carom", &["headless.carom", "not a Carom save"]);
    folder.refuses("run scene.json --save scene.json", &["scene.json", "not a save"]);
    folder.refuses("run scene.json --save nowhere/a.carom", &["no folder"]);
}

#[test]
fn a_joint_that_breaks_is_an_event() {
    let mut scene = drop_scene();
    scene["bodies"][0]["name"] = json!("floor");
    scene["joints"] = json!([{"type": "distance", "a": "floor", "b": "ball", "breakForce": 1}]);
    let events = &Folder::with(&scene).lines("run scene.json --steps 5 --events")[0]["events"];
    assert_eq!([&events[0]["type"], &events[0]["b"], &events[1]], [&json!("jointBreak"), &json!("ball"), &json!(null)]);
}
