use std::io::Cursor;

use carom::{Aabb, Vec2, vec2};
use serde_json::{Value, json};

use crate::{Folder, ball, drop_scene, slab};

const RED: [u8; 3] = [0xf2, 0x62, 0x6b];
const MIST: [u8; 3] = [0x86, 0x96, 0xb8];
const STONE: [u8; 3] = [0x3d, 0x4a, 0x66];

#[derive(Clone, PartialEq)]
struct Picture {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    fn size(&self) -> Vec2 {
        vec2(self.width as f32, (self.pixels.len() / self.width) as f32)
    }

    /// The box around the pixels of one colour.
    fn find(&self, colour: [u8; 3]) -> Aabb {
        let indices = (0..self.pixels.len()).filter(|&index| self.pixels[index] == colour);
        Aabb::around(indices.map(|index| vec2((index % self.width) as f32, (index / self.width) as f32)))
    }

    /// The red ball, which must be round, easy to see and clear of the edges.
    fn ball(&self) -> Aabb {
        let (ball, inner) = (self.find(RED), Aabb::new(Vec2::ZERO, self.size()).grown(-10.0));
        let size = ball.size();
        assert!(size.x > 15.0 && (size.x - size.y).abs() <= 2.0 && inner.contains(ball), "{ball:?} in {inner:?}");
        ball
    }
}

/// The frames as a viewer shows them, and how long they last in hundredths of a second.
fn play(bytes: &[u8]) -> (Vec<Picture>, u16) {
    let mut decoder = gif::Decoder::new(bytes).unwrap();
    let (width, palette) = (usize::from(decoder.width()), decoder.global_palette().unwrap().to_vec());
    let mut screen = Picture { width, pixels: vec![[0; 3]; width * usize::from(decoder.height())] };
    let (mut pictures, mut duration) = (Vec::new(), 0);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, frame_width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (i, &index) in frame.buffer.iter().enumerate().filter(|&(_, &index)| Some(index) != frame.transparent) {
            screen.pixels[(top + i / frame_width) * width + left + i % frame_width] =
                palette.as_chunks().0[usize::from(index)];
        }
        pictures.push(screen.clone());
        duration += frame.delay;
    }
    (pictures, duration)
}

fn film(scene: &Value, steps: u64) -> (Vec<Picture>, u16) {
    let folder = Folder::with(scene);
    folder.run(&format!("run scene.json --steps {steps}"));
    play(&folder.read("scene.gif"))
}

fn still(scene: &Value, steps: u64) -> Picture {
    still_in(&Folder::with(scene), steps)
}

fn still_in(folder: &Folder, steps: u64) -> Picture {
    folder.run(&format!("run scene.json --steps {steps} --out end.png"));
    let mut decoder = png::Decoder::new(Cursor::new(folder.read("end.png")));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    Picture { width, pixels: bytes.as_chunks().0.to_vec() }
}

#[test]
fn with_no_arguments_the_showcase_is_summed_up_and_drawn() {
    let folder = Folder::new();
    let summary = folder.run("");
    assert!(summary.contains("600 steps") && summary.contains("showcase.gif"), "{summary}");
    let (pictures, duration) = play(&folder.read("showcase.gif"));
    assert_eq!((pictures.len(), duration), (301, 1100), "ten seconds in real time, and one to hold the end");
}

#[test]
fn a_long_run_is_sped_up() {
    let spinner = json!({"type": "kinematic", "spin": 1, "shapes": [{"type": "rect", "size": [1, 1]}]});
    let folder = Folder::with(&json!({"bodies": [spinner]}));
    folder.run("run scene.json --steps 6000");
    let bytes = folder.read("scene.gif");
    let delays: Vec<_> = gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(|frame| frame.unwrap().delay).collect();
    assert_eq!((delays.len(), delays.iter().sum()), (601, 2100u16));
}

#[test]
fn changes_add_up_to_the_last_frame() {
    // Too many bodies for trails, which only a still has.
    let balls = (0..30)
        .map(|i| json!({"at": [0.3 * i as f32 - 4.5, 1 + i % 4], "shapes": [{"type": "circle", "radius": 0.14}]}));
    let scene = json!({"bodies": balls.chain([slab([0.0, -0.5], [10.0, 1.0])]).collect::<Vec<_>>()});
    assert!(film(&scene, 75).0.pop().unwrap() == still(&scene, 75));
}

#[test]
fn a_huge_floor_is_cropped() {
    let picture = still(&json!({"bodies": [slab([0.0, -500.0], [5000.0, 1000.0]), ball([0.0, 4.0], 0.5)]}), 120);
    let (ball, floor) = (picture.ball(), picture.find(STONE));
    assert!((floor.min.y - ball.max.y).abs() <= 4.0 && floor.size().x == picture.size().x - 1.0);
}

#[test]
fn a_body_that_falls_for_ever_is_let_go() {
    let mut scene = drop_scene();
    scene["bodies"]
        .as_array_mut()
        .unwrap()
        .push(json!({"at": [6, 2], "shapes": [{"type": "circle", "radius": 0.5}], "data": {"color": "blue"}}));
    still(&scene, 600).ball();
    let (alone, _) = film(&json!({"bodies": [ball([0.0, 0.0], 0.5)]}), 600);
    assert!(alone[0].ball().max.y < alone[30].ball().min.y, "with nothing else to see, it is followed for a while");
}

#[test]
fn down_is_down_in_any_units() {
    let pixels = json!({
        "world": {"pixelsPerMeter": 50, "yAxis": "down", "gravity": [0, 500]},
        "bodies": [slab([400.0, 525.0], [500.0, 50.0]), ball([400.0, 375.0], 25.0)],
    });
    let [metres, pixels] = [drop_scene(), pixels].map(|scene| still(&scene, 120));
    assert!(pixels.ball().max.y <= pixels.find(STONE).min.y);
    assert!(metres.ball().center().distance(pixels.ball().center()) <= 1.0);
}

#[test]
fn a_ball_shows_its_spin() {
    let mut scene = json!({"world": {"gravity": [0, 0]}, "bodies": [ball([0.0, 0.0], 1.0)]});
    assert_eq!(film(&scene, 10).0.len(), 1, "frames that are the same are merged");
    scene["bodies"][0]["spin"] = json!(3);
    assert_eq!(film(&scene, 10).0.len(), 6);
}

#[test]
fn a_pendulum_hangs_from_a_rod() {
    let picture = still(
        &json!({
            "bodies": [{"name": "hook", "type": "fixed"}, ball([0.0, -3.0], 0.2)],
            "joints": [{"type": "hinge", "a": "hook", "b": "ball", "at": [0, 0]}],
        }),
        10,
    );
    let (ball, rod) = (picture.ball(), picture.find(MIST));
    assert!(rod.min.y > 10.0 && rod.size().y > 6.0 * ball.size().y, "{rod:?}");
}

#[test]
fn a_scene_with_little_in_it_still_has_a_picture() {
    let line = json!({"type": "fixed", "shapes": [{"type": "segment", "from": [0, 0], "to": [5, 0]}]});
    for scene in [json!({}), json!({"bodies": [{}]}), json!({"bodies": [line]})] {
        assert!(film(&scene, 3).0[0].size().min_element() >= 360.0);
    }
}

#[test]
fn each_piece_of_a_sprite_is_drawn_with_its_own_part_of_the_image() {
    let (lime, plum) = ([0x84, 0xe4, 0x1c], [0x9c, 0x14, 0x8c]);
    let sprite = json!({"type": "sprite", "image": "flag.png", "pixelSize": 0.1});
    let slice = json!({"step": 0, "slice": {"path": [[-9, 0], [9, 0]], "push": 1}});
    let folder =
        Folder::with(&json!({"world": {"gravity": [0, 0]}, "bodies": [{"shapes": [sprite]}], "script": [slice]}));
    let flag = image::RgbImage::from_fn(40, 20, |_, y| image::Rgb(if y < 10 { lime } else { plum }));
    flag.save(folder.path("flag.png")).unwrap();
    let picture = still_in(&folder, 30);
    let [top, bottom] = [lime, plum].map(|colour| picture.find(colour));
    // Each half is 4 m by 1 m, and they are 1 m apart.
    let metre = top.size().x / 4.0;
    for length in [top.size().y, bottom.size().y, bottom.min.y - top.max.y] {
        assert!((length - metre).abs() < 4.0, "{top:?} and {bottom:?}");
    }
}

#[test]
fn a_terrain_shows_its_crater_and_no_seams_between_its_chunks() {
    let rim: Vec<_> =
        (0..1000).map(|index| 5.0 * Vec2::from_angle(index as f32 * std::f32::consts::TAU / 1000.0)).collect();
    let planet = json!({"type": "fixed", "shapes": [{"type": "polygon", "points": rim}]});
    let crater = json!({"step": 4, "carve": {"shape": {"type": "circle", "radius": 1, "at": [5, 0]}}});
    let (pictures, _) = film(&json!({"bodies": [planet], "script": [crater]}), 8);
    let (disc, after) = (pictures[0].find(STONE), pictures.last().unwrap());
    for (index, &pixel) in after.pixels.iter().enumerate() {
        let at =
            (vec2((index % after.width) as f32, (index / after.width) as f32) - disc.center()) * 10.0 / disc.size();
        let from_crater = at.distance(vec2(5.0, 0.0));
        if at.length() < 4.9 && (from_crater - 1.0).abs() > 0.1 {
            assert_eq!(pixel == STONE, from_crater > 1.0, "at {at}");
        }
    }
}
