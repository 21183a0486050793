use serde_json::json;

use crate::Folder;

#[test]
fn pieces_name_their_origin_and_cuts_are_events() {
    let bar = json!({"name": "bar", "shapes": [{"type": "rect", "size": [4, 2]}]});
    let slice = |step, x| json!({"step": step, "slice": {"path": [[x, -5], [x, 5]]}});
    let folder =
        Folder::with(&json!({"world": {"gravity": [0, 0]}, "bodies": [bar], "script": [slice(0, 1.0), slice(2, 1.5)]}));
    let end = folder.lines("run scene.json --steps 3 --events").remove(0);
    let bodies = end["bodies"].as_array().unwrap();
    assert!(bodies.len() == 3 && bodies.iter().all(|body| body["origin"] == "bar"));
    let cuts: Vec<_> = end["events"].as_array().unwrap().iter().filter(|event| event["type"] == "cut").collect();
    assert_eq!((&cuts[0]["step"], &cuts[0]["pieces"]), (&json!(0), &json!(["bar", bodies[1]["id"]])));
    assert_eq!(cuts[0]["crossings"], json!([[[1.0, -1.0], [1.0, 1.0]]]));
    assert_eq!((cuts.len(), &cuts[1]["step"], &cuts[1]["body"]), (2, &json!(2), &bodies[1]["id"]));
}

#[test]
fn an_image_that_makes_no_sprite_is_refused_by_name() {
    let sprite = json!({"type": "sprite", "image": "ghost.png", "frame": [0, 0, 4, 4]});
    let folder = Folder::with(&json!({"bodies": [{"shapes": [sprite]}]}));
    folder.refuses("run scene.json", &["scene.json", "ghost.png"]);
    for (side, cause) in [(4, "no solid pixel"), (2, "frame")] {
        image::RgbaImage::new(side, side).save(folder.path("ghost.png")).unwrap();
        folder.refuses("run scene.json", &["ghost.png", cause]);
    }
}
