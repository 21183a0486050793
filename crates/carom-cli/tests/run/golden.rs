//! The hashes of the example scenes, which every machine must reproduce.
//!
//! They hold within one release. After a change that is meant to alter the simulation, or a scene, renew them with
//! `RENEW=1 cargo test -p carom-cli --test run golden`.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::Folder;
use crate::scenes::checkout;

/// A scene's file name and its hash after ten seconds or so.
fn line(scene: &Path) -> String {
    let output = Folder::new().command("run --steps 600 --json").arg(scene).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    format!("{} {}\n", scene.file_name().unwrap().display(), report["hash"].as_str().unwrap())
}

#[test]
fn the_examples_have_the_recorded_hashes() {
    let paths = fs::read_dir(checkout("scenes")).unwrap().map(|entry| entry.unwrap().path());
    let mut lines: Vec<_> = paths.filter(|path| path.is_file()).map(|path| line(&path)).collect();
    lines.sort();
    let record = checkout("crates/carom-cli/tests/run/golden.txt");
    if std::env::var_os("RENEW").is_some() {
        fs::write(&record, lines.concat()).unwrap();
    }
    let recorded = fs::read_to_string(record).unwrap();
    assert_eq!(
        lines.concat().lines().collect::<Vec<_>>(),
        recorded.lines().collect::<Vec<_>>(),
        "if the simulation was meant to change, run this test again with RENEW=1"
    );
}
