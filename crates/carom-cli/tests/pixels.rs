//! `carom mask` and `carom overlap`, run as a user runs them.

use std::process::{Command, Output};

use image::{GrayAlphaImage, LumaA};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder with `ring.png`, a 5 × 5 frame with a faint dot in the middle, and `dot.png`.
fn sprites() -> TempDir {
    let folder = TempDir::new().unwrap();
    let ring =
        GrayAlphaImage::from_fn(5, 5, |x, y| LumaA([200, [9, 0, 255][x.abs_diff(2).max(y.abs_diff(2)) as usize]]));
    ring.save(folder.path().join("ring.png")).unwrap();
    GrayAlphaImage::from_pixel(1, 1, LumaA([0, 128])).save(folder.path().join("dot.png")).unwrap();
    folder
}

fn carom(folder: &TempDir, line: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_carom")).current_dir(folder).args(line.split(' ')).output().unwrap()
}

fn report(folder: &TempDir, line: &str) -> Value {
    serde_json::from_slice(&carom(folder, &format!("{line} --json")).stdout).unwrap()
}

#[test]
fn mask_counts_at_the_threshold() {
    let folder = sprites();
    assert_eq!(
        report(&folder, "mask ring.png"),
        json!({"width": 5, "height": 5, "solid": 16, "islands": 1, "holes": 1})
    );
    assert_eq!(report(&folder, "mask ring.png --threshold 1")["islands"], 2);
}

#[test]
fn overlap_takes_negative_numbers() {
    let folder = sprites();
    assert_eq!(report(&folder, "overlap ring.png dot.png --at 1,1 --scale 3,3"), json!({"hit": false, "pixels": 0}));
    let hit = report(&folder, "overlap ring.png dot.png --at -1,2 --scale -2,-1 --angle -3.1415927 --repeat 3");
    assert_eq!((&hit["pixels"], &hit["rect"]), (&json!(1), &json!([0, 2, 1, 1])));
    assert!(hit["microsPerTest"].is_f64());
}

#[test]
fn pictures_show_the_hit_in_red() {
    let folder = sprites();
    let has_red = |line: &str| {
        assert!(carom(&folder, &format!("{line} --out seen.png")).status.success());
        image::open(folder.path().join("seen.png"))
            .unwrap()
            .into_rgb8()
            .pixels()
            .any(|pixel| pixel[0] > 200 && pixel[1] < 99)
    };
    assert!(has_red("overlap ring.png dot.png"));
    assert!(!has_red("overlap ring.png dot.png --at 1e9,0") && !has_red("mask ring.png"));
}

#[test]
fn bad_input_names_its_cause() {
    let folder = sprites();
    std::fs::write(folder.path().join("text.png"), "this is only text").unwrap();
    GrayAlphaImage::new(20_000, 1).save(folder.path().join("wide.png")).unwrap();
    for (line, cause) in [
        ("mask gone.png", "gone.png"),
        ("mask text.png", "text.png: not a PNG"),
        ("mask wide.png", "16384"),
        ("mask ring.png --out ring.gif", ".png"),
        ("overlap ring.png dot.png --at nan,0", "--at"),
        ("overlap ring.png dot.png --scale 2", "two numbers"),
    ] {
        let done = carom(&folder, line);
        let message = String::from_utf8_lossy(&done.stderr);
        assert!(done.status.code() == Some(2) && message.contains(cause), "{line}: {message}");
    }
}
