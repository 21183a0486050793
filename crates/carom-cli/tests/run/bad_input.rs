use std::fs::File;

use crate::{Folder, drop_scene};

#[test]
fn a_bad_scene_is_named_with_its_cause() {
    let folder = Folder::new();
    let deep = format!(r#"{{"bodies": [{{"data": {}"#, "[".repeat(100_000));
    for (text, cause) in [
        (r#"{"bodies": [{"shapes": [{"type": "circle", "radius": -1}]}]}"#, "bodies[0].shapes[0].radius"),
        (r#"{"bodies": [{"velocty": [1, 0]}]}"#, "velocty"),
        (r#"{"bodies": [{"velocity": [1e30, 0]}]}"#, "velocity"),
        (r#"{"script": [{"step": 3, "remove": "nobody"}]}"#, "nobody"),
        (r#"{"version": 999}"#, "version"),
        ("{\"bodies\": [\n{,}]}", "line 2"),
        (r#"{"bodies": [{"name": "球", "spin": NaN}]}"#, "NaN"),
        ("// My scene\r\n{}", "// My scene"),
        (&deep, "recursion limit"),
        ("", "the file is empty"),
    ] {
        folder.write("bad.json", text);
        folder.refuses("run bad.json", &["bad.json", cause]);
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    let folder = Folder::new();
    folder.refuses("run missing.json", &["missing.json"]);
    folder.write("latin1.json", b"{\"bodies\": [\n{\"name\": \"caf\xe9\"}]}");
    folder.refuses("run latin1.json", &["latin1.json", "line 2", "UTF-8"]);
    File::create(folder.path("huge.json")).unwrap().set_len(257 << 20).unwrap();
    folder.refuses("run huge.json", &["huge.json", "256 MiB"]);
}

#[test]
fn bad_arguments_are_refused_before_a_long_run() {
    let folder = Folder::with(&drop_scene());
    for (args, cause) in [
        ("--out movie.mp4", ".gif or .png"),
        ("--out nowhere/end.png", "no folder nowhere"),
        ("--json --every 0", "--every"),
        ("--every 5", "--json"),
        ("--threads 0", "--threads"),
        ("--simd mmx", "mmx"),
        ("--simd simd128", "simd128"),
    ] {
        folder.refuses(&format!("run scene.json --steps 1000000000000 {args}"), &[cause]);
    }
    folder.refuses("run scene.json --steps -1", &["--steps"]);
}
