use serde_json::json;

use crate::{Folder, drop_scene};

#[test]
fn a_scene_reads_the_same_however_an_editor_saved_it() {
    let mut scene = drop_scene();
    scene["bodies"][1]["name"] = json!("bóng 球 🎱");
    let folder = Folder::with(&scene);
    let clean = folder.lines("run scene.json --steps 20").remove(0);
    let text = format!("\u{feff}{scene:#}\n").replace('\n', "\r\n");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    for bytes in [text.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        folder.write("cảnh.json", bytes);
        assert_eq!(folder.lines("run cảnh.json --steps 20")[0]["bodies"], clean["bodies"]);
    }
}

#[test]
fn the_default_picture_replaces_only_its_own_kind() {
    let folder = Folder::with(&drop_scene());
    folder.run("run scene.json --steps 10");
    let first = folder.read("scene.gif");
    folder.run("run scene.json --steps 20");
    assert_eq!(folder.names(), ["scene.gif", "scene.json"]);
    assert_ne!(folder.read("scene.gif"), first);

    let mut retouched = first;
    retouched[20] ^= 1;
    folder.run("run scene.json --steps 10 --out scene.gif");
    for theirs in [folder.read("scene.gif"), retouched, b"mine".to_vec()] {
        folder.write("scene.gif", &theirs);
        assert!(folder.run("run scene.json --steps 20").contains("scene-2.gif"));
        assert_eq!(folder.read("scene.gif"), theirs);
        assert_eq!(folder.names(), ["scene-2.gif", "scene.gif", "scene.json"]);
    }
}

#[test]
fn a_named_picture_is_replaced_and_is_an_ordinary_file() {
    let folder = Folder::with(&drop_scene());
    folder.write("End.PNG", "old");
    folder.run("run scene.json --steps 1 --out End.PNG");
    assert!(folder.read("End.PNG").starts_with(b"\x89PNG"));
    let permissions = |name| folder.path(name).metadata().unwrap().permissions();
    assert_eq!(permissions("End.PNG"), permissions("scene.json"));
}

#[test]
fn a_picture_never_replaces_an_image_that_it_shows() {
    let folder = Folder::with(&json!({"bodies": [{"shapes": [{"type": "sprite", "image": "ship.png"}]}]}));
    image::RgbaImage::from_pixel(4, 4, [9, 9, 9, 255].into()).save(folder.path("ship.png")).unwrap();
    let ship = folder.read("ship.png");
    for command in ["run scene.json", "mask ship.png", "overlap ship.png ship.png"] {
        folder.refuses(&format!("{command} --out ./ship.png"), &["ship.png", "drawn from"]);
        assert_eq!(folder.read("ship.png"), ship);
    }
}

#[cfg(unix)]
#[test]
fn a_private_save_stays_private() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::with(&drop_scene());
    folder.write("mine.carom", "");
    std::fs::set_permissions(folder.path("mine.carom"), PermissionsExt::from_mode(0o600)).unwrap();
    folder.lines("run scene.json --steps 1 --save mine.carom");
    assert_eq!(folder.path("mine.carom").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[cfg(unix)]
#[test]
fn a_save_goes_through_a_pipe_and_leaves_it_a_pipe() {
    let folder = Folder::with(&drop_scene());
    let pipe = folder.path("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(|| std::fs::read(pipe).unwrap());
    folder.lines("run scene.json --steps 3 --save pipe");
    assert!(!folder.path("pipe").is_file());
    assert_eq!(carom::World::load(&reader.join().unwrap()).unwrap().steps(), 3);
}
