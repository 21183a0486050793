//! `carom mask` and `carom overlap`, run as a user runs them.

use std::process::{Command, Output};

use image::codecs::png::PngEncoder;
use image::{DynamicImage, GrayAlphaImage, ImageEncoder, LumaA};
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
fn every_format_is_read_whatever_the_file_is_called() {
    let folder = sprites();
    let ring = DynamicImage::from(image::open(folder.path().join("ring.png")).unwrap().into_rgba8());
    // A GIF has no faint pixels, and a JPEG no clear ones.
    for (name, image, solid) in [("a.webp", &ring, 16), ("a.gif", &ring, 17), ("a.jpg", &ring.to_rgb8().into(), 25)] {
        image.save(folder.path().join(name)).unwrap();
        std::fs::rename(folder.path().join(name), folder.path().join("image.png")).unwrap();
        assert_eq!(report(&folder, "mask image.png")["solid"], solid, "{name}");
    }
}

#[test]
fn a_png_is_turned_by_its_exif_orientation() {
    let folder = sprites();
    let mut encoder = PngEncoder::new(std::fs::File::create(folder.path().join("turned.png")).unwrap());
    // One entry, tag 0x112, whose value 6 is a quarter turn clockwise.
    encoder.set_exif_metadata(b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0".into()).unwrap();
    encoder.write_image(&[0, 255, 0, 0, 0, 0], 3, 1, image::ExtendedColorType::La8).unwrap();
    assert_eq!(report(&folder, "mask turned.png")["height"], 3);
    assert_eq!(report(&folder, "overlap turned.png dot.png")["hit"], true);
    assert_eq!(report(&folder, "overlap turned.png dot.png --at 0,2")["hit"], false);
}

#[test]
fn a_scene_from_windows_finds_its_images() {
    let folder = sprites();
    let scene = json!({"bodies": [{"shapes": [{"type": "sprite", "image": "..\\dot.png"}]}]});
    std::fs::create_dir(folder.path().join("scenes")).unwrap();
    std::fs::write(folder.path().join("scenes/a.json"), scene.to_string()).unwrap();
    assert_eq!(report(&folder, "run scenes/a.json --steps 0")["bodies"][0]["area"], 1.0);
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
