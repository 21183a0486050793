//! `carom convert`, and `carom run` on levels.

use std::fs;

use crate::Folder;
use crate::scenes::checkout;

/// A folder with the example levels in `levels/`, but not their pictures.
fn with_levels() -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("levels")).unwrap();
    for name in ["hills.tmx", "hills.tsx", "keep.ldtk", "bowl.svg"] {
        fs::copy(checkout("scenes/levels").join(name), folder.path("levels").join(name)).unwrap();
    }
    folder
}

#[test]
fn a_level_runs_as_its_scene_does_and_keeps_its_bodies() {
    let folder = with_levels();
    for level in ["hills.tmx", "keep.ldtk --solid Walls=stone --solid Things", "bowl.svg"] {
        assert_eq!(folder.run(&format!("convert levels/{level} --out scene.json")), "");
        assert_eq!(folder.run(&format!("convert levels/{level}")).as_bytes(), folder.read("scene.json"));
        let [start, end] = &folder.lines(&format!("run levels/{level} --steps 300 --every 300"))[..] else { panic!() };
        assert_eq!(end["hash"], folder.lines("run scene.json --steps 300")[0]["hash"], "{level}");
        assert_ne!(start["bodies"], end["bodies"], "{level}");
        assert!(
            end["bodies"].as_array().unwrap().iter().all(|body| body["center"][1].as_f64().unwrap() < 400.0),
            "{level}"
        );
    }
}

#[test]
fn a_slip_is_named_and_costs_no_file() {
    let folder = with_levels();
    folder.refuses("convert levels/hills.tmx --out levels/hills.tsx", &["hills.tsx", "not replaced"]);
    folder.refuses("run levels/hills.tmx --solid Walls", &["hills.tmx", "`Walls`", "`Ground`"]);
    folder.refuses("run levels/keep.ldtk --level Cellar", &["`Cellar`", "`Hall`"]);
    folder.refuses("run levels/bowl.svg --pixels-per-meter 0", &["pixelsPerMeter"]);
    folder.write("scene.json", "{}");
    folder.refuses("run scene.json --solid Ground", &["not a level", "--solid"]);
    folder
        .write("a.svg", r#"<svg xmlns="http://www.w3.org/2000/svg"><circle id="sun" r="9" data-friction="-1"/></svg>"#);
    folder.refuses("convert a.svg", &["a.svg", "sun", "friction"]);
    fs::remove_file(folder.path("levels/hills.tsx")).unwrap();
    folder.refuses("convert levels/hills.tmx", &["levels/hills.tsx"]);
}
