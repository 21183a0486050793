//! The scenes that ship with the project, and those in its manual.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Folder;

pub fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

#[test]
fn every_example_moves_and_keeps_its_bodies_in_the_scene() {
    let files = |folder| fs::read_dir(checkout(folder)).unwrap().map(|entry| entry.unwrap().path());
    let folder = Folder::new();
    fs::create_dir(folder.path("images")).unwrap();
    for image in files("scenes/images") {
        fs::copy(&image, folder.path("images").join(image.file_name().unwrap())).unwrap();
    }
    for path in files("scenes").filter(|path| path.is_file()) {
        folder.write("scene.json", fs::read(&path).unwrap());
        let scene = carom::Scene::from_json(&fs::read_to_string(&path).unwrap()).unwrap();
        let [start, end] = &folder.lines("run scene.json --steps 600 --every 600")[..] else {
            panic!("wanted two lines")
        };
        assert_ne!(start["bodies"], end["bodies"], "{path:?}");
        let metres_off =
            |body: &serde_json::Value| body["at"][1].as_f64().unwrap().abs() as f32 / scene.world.pixels_per_meter;
        let bodies = end["bodies"].as_array().unwrap();
        let fallen = bodies.iter().filter(|body| metres_off(body) > 20.0).count();
        assert!(fallen <= bodies.len() / 10, "{path:?}: {fallen} bodies have fallen out");
    }
}

/// A package holds only its own folder, so the command has a copy.
#[test]
fn the_embedded_showcase_is_the_one_among_the_examples() {
    let [example, embedded] =
        ["scenes", "crates/carom-cli"].map(|folder| fs::read(checkout(folder).join("showcase.json")).unwrap());
    assert!(example == embedded, "copy scenes/showcase.json to crates/carom-cli");
}

#[test]
fn the_scenes_in_the_manual_run() {
    let page = fs::read_to_string(checkout("docs/scenes.md")).unwrap();
    let snippets: Vec<_> = page.split("```json").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    assert!(!snippets.is_empty());
    for snippet in snippets {
        let folder = Folder::new();
        folder.write("scene.json", snippet);
        assert!(folder.lines("run scene.json")[0]["step"].as_u64().unwrap() > 1);
    }
}
