//! Tile maps with a legend, and terrain that grows.

use carom::geometry::{Mask, Region};
use carom::math::Random;
use carom::*;
use serde_json::json;

use crate::common::{at, near, put, run, velocity, world};

fn legend() -> Legend {
    let slope = |side: f32| Shape::polygon([[-0.5, -0.5], [0.5, -0.5], [0.5 * side, 0.5]]);
    Legend::new([
        ('/', vec![slope(1.0)]),
        ('\\', vec![slope(-1.0)]),
        ('i', vec![Shape::rect(1.0, 1.0).friction(0.0)]),
        ('-', vec![Shape::rect(1.0, 0.25).at([0.0, 0.375]).one_way(true)]),
        ('^', vec![Shape::rect(1.0, 0.5).at([0.0, -0.25]), Shape::rect(0.5, 0.5).at([0.0, 0.25]).sensor(true)]),
        ('O', vec![Shape::circle(0.9).at([0.3, 0.4])]),
        ('~', vec![]),
    ])
    .unwrap()
}

/// A map of cells a metre square, whose bottom left corner is at the body's origin.
fn map(rows: &[impl AsRef<str>]) -> Shape {
    let size = vec2(rows[0].as_ref().len() as f32, rows.len() as f32);
    Shape::sprite(Sprite::tile_rows(rows, [1.0, 1.0], legend()).unwrap()).at(0.5 * size)
}

fn level(rows: &[impl AsRef<str>]) -> (World, BodyId) {
    let mut world = world(10.0);
    let id = world.add(Body::fixed().name("level").with(map(rows))).unwrap();
    (world, id)
}

fn rows_of(world: &World, id: BodyId, [width, height]: [u32; 2]) -> Vec<String> {
    let body = world.body(id).unwrap();
    (0..height).map(|y| (0..width).map(|x| body.tile(x, y).unwrap_or('.')).collect()).collect()
}

fn area(world: &World, id: BodyId) -> f32 {
    world.body(id).unwrap().area()
}

#[test]
fn tiles_have_their_own_forms_and_materials() {
    let (mut world, id) = level(&["..--....", "........", "iiii####"]);
    near("area", area(&world, id), 8.5, 1e-6);
    let [on_ice, on_rock] = [0.5, 4.5].map(|x| put(&mut world, Shape::rect(0.4, 0.4), [x, 1.2], [1.0, 0.0]));
    let jumper = put(&mut world, Shape::circle(0.2), [3.5, 1.5], [0.0, 7.0]);
    run(&mut world, 90);
    near("on ice", velocity(&world, on_ice), [1.0, 0.0], 1e-3);
    near("on rock", velocity(&world, on_rock), [0.0, 0.0], 1e-3);
    near("through the ledge and onto it", at(&world, jumper), [3.5, 3.2], 0.01);
}

#[test]
fn a_box_slides_down_a_slope_of_tiles_as_down_one_polygon() {
    let rows: Vec<_> = (0..12).map(|y| format!("{:.<12}", "#".repeat(y) + "\\")).collect();
    for shape in [Shape::rect(0.6, 0.6), Shape::circle(0.3)] {
        let (mut world, _) = level(&rows);
        let start = vec2(1.0, 11.0) + 0.3 * vec2(1.0, 1.0).normalize();
        let body = world.add(Body::dynamic().at(start).angle(-45_f32.to_radians()).with(shape.friction(0.0))).unwrap();
        run(&mut world, 108);
        near("velocity", velocity(&world, body), [9.0, -9.0], 0.02);
    }
}

#[test]
fn nothing_catches_where_materials_meet() {
    let (mut world, _) = level(&["#ii--#i-#--ii#--#i#-"]);
    let body = put(&mut world, Shape::rect(0.5, 0.5).friction(0.0), [0.5, 1.25], [6.0, 0.0]);
    run(&mut world, 180);
    near("velocity", velocity(&world, body), [6.0, 0.0], 0.01);
}

#[test]
fn a_character_runs_over_hills_of_tiles() {
    let rows = ["...../#\\............", "..../###\\..../\\.....", "#ii#################"];
    for (shape, speed) in [(Shape::rect(0.6, 1.6), 3.0), (Shape::capsule([0.0, -0.5], [0.0, 0.5], 0.3), 9.0)] {
        let (mut world, _) = level(&rows);
        let body = world.add(Body::kinematic().at([1.0, 1.81]).with(shape)).unwrap();
        let mut hero = Character::new(&world, body).unwrap();
        while at(&world, body).x < 19.0 {
            let before = at(&world, body).x;
            hero.velocity.x = speed;
            hero.update(&mut world).unwrap();
            world.step();
            assert!(at(&world, body).x - before > 0.45 * speed / 60.0, "caught at {before}");
        }
    }
}

/// However a map came to have its tiles, each material covers what it does in a new map of them.
#[test]
fn a_map_that_is_changed_is_as_one_that_was_made_so() {
    const SYMBOLS: [char; 9] = ['.', '.', '#', '/', '\\', 'i', '-', '^', 'O'];
    for seed in 0..30 {
        let mut random = Random::new(seed);
        let mut cells = [[0; 7]; 6].map(|row| row.map(|_| SYMBOLS[random.below(SYMBOLS.len())]));
        let text = |cells: &[[char; 7]; 6]| cells.iter().map(String::from_iter).collect::<Vec<_>>();
        let (mut world, id) = level(&text(&cells));
        for _ in 0..25 {
            let (x, y, tile) = (random.below(7), random.below(6), SYMBOLS[random.below(SYMBOLS.len())]);
            let tool = Shape::circle(1.2).at([x as f32 + 0.5, 5.5 - y as f32]);
            let covered = cells.iter_mut().enumerate().flat_map(|(row, cells)| {
                let is_covered = move |&(column, _): &(usize, _)| column.abs_diff(x) + row.abs_diff(y) <= 1;
                cells.iter_mut().enumerate().filter(is_covered).map(|(_, cell)| cell)
            });
            match random.below(5) {
                0 if !world.carve(tool.clone()).unwrap().is_empty() => covered.for_each(|cell| *cell = '.'),
                1 => {
                    covered.filter(|cell| **cell == '.').for_each(|cell| *cell = tile);
                    world.fill(Fill::new(id, tool).tile(tile)).unwrap();
                }
                2 => world = World::load(&world.save()).unwrap(),
                _ => {
                    world.body_mut(id).unwrap().put_tile(x as u32, y as u32, tile).unwrap();
                    cells[y][x] = tile;
                }
            }
            assert_eq!(rows_of(&world, id, [7, 6]), text(&cells), "seed {seed}");
        }
        let (fresh, fresh_id) = level(&text(&cells));
        for (old, new) in world.body(id).unwrap().shapes().iter().zip(fresh.body(fresh_id).unwrap().shapes()) {
            let [old, new] = [old, new].map(|shape| shape.geometry.outline());
            near(format!("seed {seed}"), old.subtract(&new).area() + new.subtract(&old).area(), 0.0, 1e-4);
        }
        near("area", area(&world, id), area(&fresh, fresh_id), 1e-3);
    }
}

#[test]
fn a_piece_takes_its_tiles_along() {
    let (mut world, id) = level(&["###i-\\", "##...."]);
    let cuts = world.carve(Carve::new(Shape::circle(0.3).at([2.5, 1.5])).release(true)).unwrap();
    let pieces: Vec<_> = cuts[0].pieces.iter().map(|&piece| rows_of(&world, piece, [6, 2])).collect();
    assert_eq!(pieces, [["##....", "##...."], ["...i-\\", "......"]]);
    let piece = cuts[0].pieces[1];
    world.body_mut(piece).unwrap().put_tile(3, 1, 'i').unwrap();
    near("masses", vec2(area(&world, id), world.body(piece).unwrap().mass()), [4.0, 2.75], 1e-5);
}

#[test]
fn a_map_can_be_added_to_a_body_scaled_and_mirrored() {
    let mut world = world(10.0);
    let id = world.add(Body::fixed()).unwrap();
    let oblong = Sprite::tile_rows(&["/i."], [0.7, 0.3], legend()).unwrap();
    world.body_mut(id).unwrap().add_shape(Shape::sprite(oblong)).unwrap();
    world.body_mut(id).unwrap().scale([-1.3, 1.3]).unwrap();
    let mut world = World::load(&world.save()).unwrap();
    world.body_mut(id).unwrap().put_tile(2, 0, '/').unwrap();
    let outline = world.body(id).unwrap().outline();
    // Both slopes now rise to the left.
    let solid = [1.2, 0.6, -0.6, -1.2].map(|x| outline.contains([x, 0.0]));
    assert_eq!((solid, rows_of(&world, id, [3, 1])), ([false, true, false, true], vec!["/i/".to_owned()]));
    assert!(world.body(id).unwrap().shapes().iter().any(|shape| shape.friction == 0.0));
}

#[test]
fn a_checkpoint_brings_tiles_back() {
    let (mut world, id) = level(&["/i-"]);
    let (checkpoint, hash) = (world.checkpoint(), world.hash());
    world.body_mut(id).unwrap().put_tile(0, 0, '\\').unwrap();
    world.carve(Shape::circle(0.2).at([1.5, 0.5])).unwrap();
    assert_eq!(rows_of(&world, id, [3, 1]), ["\\.-"]);
    world.restore(&checkpoint);
    assert_eq!((rows_of(&world, id, [3, 1]), world.hash()), (vec!["/i-".to_owned()], hash));
}

#[test]
fn a_dynamic_map_that_is_carved_away_is_removed_and_a_fixed_one_can_be_filled_again() {
    let (mut world, fixed) = level(&["#i"]);
    let falling = world.add(Body::dynamic().at([0.0, 3.0]).with(map(&["/i^"]))).unwrap();
    let cuts = world.carve(Shape::circle(9.0)).unwrap();
    assert_eq!(cuts.iter().map(|cut| &cut.pieces[..]).collect::<Vec<_>>(), [&[fixed][..], &[]]);
    assert_eq!((world.body(falling).err(), area(&world, fixed)), (Some(Error::StaleBody), 0.0));
    world.fill(Fill::new(fixed, Shape::circle(9.0))).unwrap();
    assert_eq!(rows_of(&world, fixed, [2, 1]), ["##"]);
}

fn scene_of(shape: serde_json::Value) -> Result<Scene> {
    Scene::from_json(&json!({"version": 1.0, "bodies": [{"type": "fixed", "shapes": [shape]}]}).to_string())
}

#[test]
fn in_a_file_a_tile_takes_from_its_map_what_it_leaves_out() {
    let legend =
        json!({"h": [{"type": "rect", "size": [1, 0.5]}], "r": [{"type": "rect", "size": [1, 1], "friction": 0.6}]});
    let shape =
        json!({"type": "tiles", "rows": ["hrX"], "cellSize": [2, 3], "friction": 0.1, "layers": 4, "legend": legend});
    let scene = scene_of(shape).unwrap();
    assert_eq!(Scene::from_json(&serde_json::to_string(&scene).unwrap()).unwrap(), scene);
    let world = World::from_scene(&scene).unwrap();
    let shapes = world.bodies().next().unwrap().shapes();
    let facts = shapes.iter().map(|shape| (shape.friction, shape.filter.layers, shape.geometry.outline().area()));
    assert_eq!(facts.collect::<Vec<_>>(), [(0.1, 4, 9.0), (0.6, 4, 6.0)]);
    assert_eq!(
        shapes.iter().map(|shape| json!(shape)["rows"].clone()).collect::<Vec<_>>(),
        [json!(["h.#"]), json!([".r."])]
    );
}

#[test]
fn a_faulty_legend_or_tile_is_named() {
    for (legend, words) in [
        (json!({"ab": []}), "\"ab\" is not one character"),
        (json!({"0": []}), "empty cell"),
        (
            json!({"a": [{"type": "segment", "from": [0, 0], "to": [1, 0]}]}),
            "legend.a[0].type: a tile's shape must have an area",
        ),
        (json!({"a": [{"type": "circle", "radius": -1}]}), "must have an area"),
        (json!({"a": [{"type": "circle", "radius": 100}]}), "measured in cells"),
        (json!({"a": [{"type": "tiles", "rows": ["#"]}]}), "cannot hold"),
        (json!({"a": [{"type": "circle", "radius": 0.5, "friction": -1}]}), "shapes[0].legend.a[0].friction"),
    ] {
        let scene = scene_of(json!({"type": "tiles", "rows": ["a"], "legend": legend}));
        let message = scene.and_then(|scene| World::from_scene(&scene)).err().unwrap().to_string();
        assert!(message.contains(words), "{message}");
    }
    let (mut world, id) = level(&["#"]);
    assert!(world.body_mut(id).unwrap().put_tile(0, 0, 'x').unwrap_err().to_string().contains("no `x`"));
    world.body_mut(id).unwrap().put_tile(0, 0, '~').unwrap();
    assert_eq!(area(&world, id), 0.0);
}

#[test]
fn a_fill_undoes_a_carve_and_bears_weight() {
    let mask = Mask::from_fn(80, 20, |_, _| true).unwrap();
    let notched = Shape::polygon([[-4.0, -1.0], [0.0, -0.9], [4.0, -1.0], [4.0, 1.0], [-4.0, 1.0]]);
    for ground in [Shape::rect(8.0, 2.0), notched, Shape::sprite(Sprite::from(mask).pixel_size(0.1))] {
        let mut world = world(10.0);
        let id = world.add(Body::fixed().at([5.0, -1.0]).with(ground)).unwrap();
        let pixels = |world: &World| world.body(id).unwrap().masks().map(|(mask, _)| mask.count()).sum::<u32>();
        let (whole, count, hole) = (area(&world, id), pixels(&world), Shape::rect(2.0, 1.0).at([6.0, -0.5]));
        world.carve(hole.clone()).unwrap();
        near("added", world.fill(Fill::new(id, hole.clone())).unwrap().unwrap().removed_area, -2.0, 1e-4);
        assert_eq!((world.fill(Fill::new(id, hole)).unwrap(), pixels(&world)), (None, count));
        near("area", area(&world, id), whole, 1e-4);
        let slider = put(&mut world, Shape::rect(0.5, 0.5).friction(0.0), [2.0, 0.25], [6.0, 0.0]);
        run(&mut world, 60);
        near("slider", at(&world, slider), [8.0, 0.25], 0.01);
    }
}

#[test]
fn a_dynamic_body_gains_the_mass_once_and_keeps_its_joint() {
    let mut world = world(0.0);
    let post = world.add(Body::fixed()).unwrap();
    let body = Body::dynamic().with(Shape::rect(2.0, 2.0).density(3.0)).with(Shape::rect(2.0, 2.0).at([2.0, 0.0]));
    let id = world.add(body).unwrap();
    world.add_joint(Joint::hinge(post, id, [0.0, 0.0])).unwrap();
    world.fill(Fill::new(id, Shape::rect(2.0, 2.0).at([1.0, 1.0]))).unwrap();
    world.fill(Fill::new(id, Shape::rect(1.0, 1.0).at([9.0, 9.0]))).unwrap();
    near("mass", world.body(id).unwrap().mass(), 16.0 + 6.0 + 3.0, 1e-4);
    run(&mut world, 10);
    near("origin", at(&world, id), [0.0, 0.0], 1e-4);
    assert!(world.fill(Fill::new(post, Shape::circle(1.0))).unwrap_err().to_string().contains("no solid shape"));
    assert!(
        world.fill(Fill::new(id, Shape::circle(1.0)).tile('#')).unwrap_err().to_string().contains("not a tile map")
    );
}

#[test]
fn a_script_fills_and_the_step_reports_it() {
    let fill = json!({"body": "level", "shape": {"type": "rect", "size": [9, 0.5], "at": [0, 1.5]}, "tile": "i"});
    let script = vec![serde_json::from_value(json!({"step": 2, "fill": fill})).unwrap()];
    let bodies = vec![Body::fixed().name("level").with(map(&["./.", "###"]))];
    let mut world =
        World::load(&World::from_scene(&Scene { bodies, script, ..Scene::default() }).unwrap().save()).unwrap();
    run(&mut world, 2);
    assert_eq!(rows_of(&world, world.find("level").unwrap(), [3, 2]), ["i/i", "###"]);
    assert_eq!(world.events().cuts().iter().map(|cut| cut.removed_area).collect::<Vec<_>>(), [-2.0]);
}

#[test]
fn a_map_with_y_down_has_its_legend_in_the_same_axes() {
    let mut world = World::with_settings(Settings::default().y_axis(YAxis::Down)).unwrap();
    let tall = Legend::new([('T', vec![Shape::rect(1.0, 2.0).at([0.0, -0.5])])]).unwrap();
    let map = Sprite::tile_rows(&["T.", ".#"], [4.0, 2.0], tall).unwrap();
    let body = world.add(Body::fixed().with(Shape::sprite(map))).and_then(|id| world.body(id)).unwrap();
    let outline: Region = body.outline();
    assert_eq!((outline.area(), outline.bounds()), (24.0, Aabb::new([-4.0, -4.0], [4.0, 2.0])));
    assert!(body.pixels_overlap_circle([2.0, 2.9], 1.0) && !body.pixels_overlap_circle([2.0, 3.1], 1.0));
}
