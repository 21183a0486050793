//! Slicing, carving, fracture and explosions, against closed forms.

use std::f32::consts::PI;

use carom::{
    Blade, Body, BodyId, BodyType, Carve, Explosion, Fracture, Joint, Pose, Scene, Shape, Slice, Vec2, World, vec2,
};

use crate::common::*;

fn square() -> Shape {
    Shape::rect(4.0, 4.0).at([2.0, 2.0])
}

fn ring() -> Shape {
    let square = |low: f32, high: f32| [[low, low], [high, low], [high, high], [low, high]];
    Shape::polygon_with_holes(square(0.0, 4.0), [square(1.0, 3.0)])
}

fn level(y: f32) -> [[f32; 2]; 2] {
    [[-9.0, y], [9.0, y]]
}

fn alone(shapes: impl IntoIterator<Item = Shape>) -> (World, BodyId) {
    let mut world = world(0.0);
    let body = world.add(shapes.into_iter().fold(Body::dynamic(), Body::with)).unwrap();
    (world, body)
}

#[track_caller]
fn assert_areas(world: &World, wanted: &[f32]) {
    let mut areas: Vec<_> = world.bodies().map(|body| body.area()).collect();
    areas.sort_by(f32::total_cmp);
    assert_eq!(areas.len(), wanted.len(), "areas {areas:?}, wanted {wanted:?}");
    areas.iter().zip(wanted).for_each(|(&got, &wanted)| near("area", got, wanted, 2e-3));
}

#[track_caller]
fn assert_slice(shapes: impl IntoIterator<Item = Shape>, slice: impl Into<Slice>, wanted: &[f32]) {
    let (mut world, _) = alone(shapes);
    world.slice(slice).unwrap();
    assert_areas(&world, wanted);
}

#[test]
fn every_kind_of_shape_is_sliced() {
    let cup = Shape::polygon([[0., 0.], [3., 0.], [3., 3.], [2., 3.], [2., 1.], [1., 1.], [1., 3.], [0., 3.]]);
    assert_slice([square()], [[-1.0, -1.0], [5.0, 5.0]], &[8.0, 8.0]);
    assert_slice([square()], [[-1.0, 2.0], [0.0, 0.0], [2.0, 2.0], [2.0, 5.0]], &[6.0, 10.0]);
    assert_slice([square()], level(0.0), &[16.0]);
    assert_slice([cup], level(1.0), &[2.0, 2.0, 3.0]);
    assert_slice([ring()], level(2.0), &[6.0, 6.0]);
    assert_slice([Shape::circle(1.0)], level(0.0), &[PI / 2.0; 2]);
    assert_slice([Shape::capsule([-1.0, 0.0], [1.0, 0.0], 1.0)], level(0.0), &[2.0 + PI / 2.0; 2]);
    assert_slice([regular_polygon(2000, 1.0)], level(0.0), &[PI / 2.0; 2]);
}

#[test]
fn a_very_long_blade_is_as_precise_as_a_short_one() {
    let mut world = world(0.0);
    world.add(Body::dynamic().angle(0.7).with(Shape::rect(4.0, 4.0).angle(-0.7))).unwrap();
    world.slice([[-1e6, 1.0], [1e6, 1.0]]).unwrap();
    assert_areas(&world, &[4.0, 12.0]);
}

#[test]
fn a_cut_through_corners_leaves_no_thread_wherever_the_body_is() {
    let notched = Shape::polygon([[0., 0.], [4., 0.], [4., 4.], [2., 2.], [0., 4.]]);
    let cases: [(_, &[[f32; 2]], &[f32]); 3] = [
        (notched.clone(), &[[-1.0, 2.0], [5.0, 2.0]], &[2.0, 2.0, 8.0]),
        (notched, &[[-1.0, 2.0], [3.0, 2.0], [5.0, 2.0]], &[2.0, 2.0, 8.0]),
        (ring(), &[[-1.0, 3.0], [3.0, -1.0]], &[2.0, 10.0]),
    ];
    for (shape, path, wanted) in cases {
        for place in (0..100).map(|place| place as f32) {
            let (mut world, pose) = (world(0.0), Pose::new([1.3 * place, -0.7 * place], place));
            world.add(Body::dynamic().at(pose.at).angle(place).with(shape.clone())).unwrap();
            world.slice(Slice::along(path.iter().map(|&point| pose * Vec2::from(point)))).unwrap();
            assert_areas(&world, wanted);
        }
    }
}

#[test]
fn shapes_that_touch_stay_together_but_not_across_the_blade() {
    let ball = |x: f32| Shape::circle(0.5).at([x, 0.0]).angle(0.05);
    let block = |x: f32| Shape::rect(1.0, 1.0).at([x, 0.0]);
    let upright = |x: f32| [[x, -2.0], [x, 2.0]];
    assert_slice([block(-1.5), Shape::rect(2.0, 0.2), block(1.5)], upright(0.5), &[1.1, 1.3]);
    assert_slice([ball(0.0), ball(1.0), ball(2.0)], upright(2.0), &[PI / 8.0, 5.0 * PI / 8.0]);
    assert_slice([block(0.0), block(1.0), block(2.0)], upright(0.5), &[1.0, 2.0]);
    assert_slice([block(0.0), block(0.5)], level(0.0), &[1.0, 1.0]);
    assert_slice([block(0.0), block(1.0)], [[-2.0, 0.0], [1.0, 0.0]], &[2.0]);
}

#[test]
fn a_blade_that_stops_inside_changes_nothing_unless_it_is_wide() {
    let (mut world, _) = alone([square(), Shape::circle(1.0).at([9.0, 0.0])]);
    let before = world.hash();
    assert_eq!(world.slice([[-1.0, 2.0], [2.0, 2.0]]).unwrap(), []);
    assert_eq!(world.hash(), before);
    assert_slice([ring()], Slice::along([[-1.0, 2.0], [2.0, 2.0]]).width(0.2), &[11.8]);
    assert_slice([square()], Slice::along(level(2.0)).width(0.2), &[7.6, 7.6]);
}

#[test]
fn pieces_keep_what_the_body_was() {
    let mut world = world(0.0);
    let shape = Shape::rect(4.0, 2.0).density(3.0).friction(0.1).layers(4);
    let bar = Body::dynamic().name("bar").at([7.0, 1.0]).velocity([1.0, 0.0]).spin(2.0).data(5).with(shape);
    let bar = world.add(bar).unwrap();
    let cut = world.slice([[8.0, -5.0], [8.0, 5.0]]).unwrap().remove(0);
    assert_eq!((cut.body, cut.pieces[0], &cut.crossings[..]), (bar, bar, &[[vec2(8.0, 0.0), vec2(8.0, 2.0)]][..]));
    for (&piece, (name, x, mass)) in cut.pieces.iter().zip([(Some("bar"), -0.5, 18.0), (None, 1.5, 6.0)]) {
        let piece = world.body(piece).unwrap();
        assert_eq!((piece.name(), piece.origin(), piece.data().as_i64()), (name, Some("bar"), Some(5)));
        assert_eq!((piece.at(), piece.mass(), piece.spin()), (vec2(7.0, 1.0), mass, 2.0));
        assert_eq!((piece.shapes()[0].friction, piece.shapes()[0].filter.layers), (0.1, 4));
        near("velocity", piece.velocity(), [1.0, 2.0 * x], 1e-5);
        let mesh = piece.mesh();
        assert_eq!(mesh.indices.len(), 6);
        for (vertex, &uv) in mesh.vertices.iter().zip(&mesh.uvs) {
            near("texture", uv, [0.5 + vertex.x / 4.0, 0.5 - vertex.y / 2.0], 1e-6);
        }
    }
    assert_eq!(world.events().cuts(), []);
    world.step();
    assert_eq!(world.events().cuts(), [cut]);
}

#[test]
fn pieces_are_drawn_and_driven_as_the_whole_was() {
    let mut world = world(0.0);
    let bar = world.add(Body::dynamic().velocity([6.0, 0.0]).spin(0.5).with(Shape::rect(4.0, 1.0))).unwrap();
    world.step();
    world.body_mut(bar).unwrap().apply_force([0.0, 240.0]).unwrap();
    let drawn = world.body(bar).unwrap().pose_between(0.25).at;
    let pieces = world.slice([[1.0, -5.0], [1.0, 5.0]]).unwrap().remove(0).pieces;
    world.bodies().for_each(|piece| near("drawn", piece.pose_between(0.25).at, drawn, 1e-4));
    let before = velocity(&world, pieces[1]);
    world.step();
    near("gain", velocity(&world, pieces[1]) - before, [0.0, 1.0], 0.02);
}

#[test]
fn filters_choose_what_is_cut() {
    let mut world = world(0.0);
    let bodies = [Body::dynamic(), Body::dynamic(), Body::fixed()].into_iter().zip([1, 2, 4]);
    let ids: Vec<_> = bodies.map(|(body, layers)| world.add(body.with(square().layers(layers))).unwrap()).collect();
    let cut = |slice: Slice| world.clone().slice(slice).unwrap().iter().map(|cut| cut.body).collect::<Vec<_>>();
    assert_eq!(cut(Slice::along(level(1.0))), ids[..2]);
    assert_eq!(cut(Slice::along(level(1.0)).layers(2)), ids[1..2]);
    assert_eq!(cut(Slice::along(level(1.0)).body(ids[0])), ids[..1]);
    assert_eq!(cut(Slice::along(level(1.0)).types([BodyType::Fixed])), ids[2..]);
}

#[test]
fn sensors_and_lines_are_not_cut_but_follow_a_piece() {
    let (mut world, _) =
        alone([square(), Shape::circle(0.4).at([2.0, 3.5]).sensor(true), Shape::segment([0., -1.], [4., -1.])]);
    let pieces = world.slice(level(3.0)).unwrap().remove(0).pieces;
    let extras: Vec<_> = pieces.iter().map(|&piece| world.body(piece).unwrap().shapes()[1].sensor).collect();
    assert_eq!(extras, [false, true]);
}

#[test]
fn joints_follow_the_piece_that_holds_their_anchor() {
    let mut world = world(10.0);
    let hook = world.add(Body::fixed()).unwrap();
    let bar = world.add(Body::dynamic().at([0.0, -2.0]).with(Shape::rect(0.5, 4.0))).unwrap();
    let hinge = world.add_joint(Joint::hinge(hook, bar, [0.0, -0.2])).unwrap();
    run(&mut world, 10);
    let stub = world.slice(level(-1.0)).unwrap()[0].pieces[1];
    run(&mut world, 60);
    assert_eq!(world.joint(hinge).unwrap().bodies(), [hook, stub]);
    near("hanging piece", world.body(stub).unwrap().center(), [0.0, -0.5], 0.01);
    near("falling piece", velocity(&world, bar), [0.0, -10.0], 0.01);
    assert_eq!(world.carve(Shape::circle(0.1).at([0.0, -0.2])).unwrap()[0].broken_joints, [hinge]);
    assert!(world.joint(hinge).is_err());
}

#[test]
fn what_rested_on_a_cut_body_wakes() {
    let mut world = world(10.0);
    world.add(floor()).unwrap();
    let [near_crate, far_crate] = [0.0, 50.0].map(|x| put(&mut world, Shape::rect(1.0, 1.0), [x, 0.5], [0.0; 2]));
    run(&mut world, 120);
    assert!(all_asleep(&world));
    world.carve(Shape::rect(3.0, 1.0).at([0.0, -0.5])).unwrap();
    run(&mut world, 120);
    near("in the pit", at(&world, near_crate), [0.0, -0.5], 0.02);
    near("far off", at(&world, far_crate), [50.0, 0.5], 0.02);
}

#[test]
fn slivers_are_dropped_and_reported() {
    let (mut world, _) = alone([square().density(2.0)]);
    assert_eq!(world.slice(level(0.0005)).unwrap(), []);
    let cut = world.carve(Shape::rect(9.0, 1.0).at([2.0, 0.5005])).unwrap().remove(0);
    assert_eq!(cut.pieces.len(), 1);
    near("dropped", cut.dropped_mass, 0.004, 1e-5);
    near("removed", cut.removed_area, 4.0, 1e-4);
    let cut = world.carve(Shape::circle(9.0)).unwrap().remove(0);
    assert!(cut.pieces.is_empty() && world.body(cut.body).is_err());
}

#[test]
fn a_refused_cut_changes_nothing() {
    let (mut world, body) = alone([square()]);
    let before = world.hash();
    for (error, word) in [
        (world.slice([[0.0, f32::NAN], [9.0, 1.0]]).unwrap_err(), "path"),
        (world.slice([[0.0, 1.0]]).unwrap_err(), "two points"),
        (world.slice(Slice::along(level(1.0)).width(-1.0)).unwrap_err(), "width"),
        (world.slice(Slice::along(level(1.0)).body("ghost")).unwrap_err(), "ghost"),
        (world.carve(Shape::segment([0.0, 0.0], [9.0, 9.0])).unwrap_err(), "no area"),
        (world.carve(Carve::new(Shape::circle(1.0)).push(f32::INFINITY)).unwrap_err(), "push"),
        (world.fracture(Fracture::new(body, 0)).unwrap_err(), "pieces"),
        (world.explode(Explosion::new([0.0, 0.0], -1.0, 1.0)).unwrap_err(), "radius"),
    ] {
        assert!(error.to_string().contains(word), "{error}");
    }
    assert_eq!(world.hash(), before);
}

#[test]
fn fracture_is_seeded_and_finer_near_the_impact() {
    let shatter = |seed| {
        let (mut world, pane) = alone([Shape::rect(4.0, 2.0).at([-2.0, 0.0]), Shape::rect(4.0, 2.0).at([2.0, 0.0])]);
        world.fracture(Fracture::new(pane, 60).seed(seed).at([3.0, 0.0])).unwrap();
        world
    };
    let world = shatter(1);
    assert_eq!(world.bodies().count(), 60);
    assert!(world.bodies().filter(|piece| piece.center().x > 0.0).count() > 42);
    assert_eq!(world.hash(), shatter(1).hash());
    assert_ne!(world.hash(), shatter(2).hash());
}

#[test]
fn a_blade_cuts_a_moving_body_where_it_went_through_it() {
    let mut world = world(0.0);
    put(&mut world, Shape::rect(2.0, 2.0), [0.0, 0.0], [0.0, 6.0]);
    let (mut blade, mut cut_at) = (Blade::new(), Vec::new());
    for step in 0..12 {
        // It keeps pace with the body, half a metre above its centre.
        let tip = vec2(-1.4 + 0.3 * step as f32, 0.5 + 0.1 * step as f32);
        cut_at.extend(blade.move_to(&mut world, tip).unwrap().iter().map(|_| tip.x > 1.0 && tip.x < 1.4));
        world.step();
    }
    assert_eq!(cut_at, [true]);
    assert_areas(&world, &[1.0, 3.0]);
}

#[test]
fn a_blade_passes_through_a_hole_and_a_wide_one_leaves_a_slit() {
    let (mut world, _) = alone([ring()]);
    let mut blade = Blade::new();
    (-2..12).for_each(|step| _ = blade.move_to(&mut world, [0.45 * step as f32, 2.0]).unwrap());
    assert_areas(&world, &[6.0, 6.0]);

    let (mut world, _) = alone([square()]);
    let mut blade = Blade::like(Slice::along(level(0.0)).width(0.5));
    [-1.0, 1.0, 2.0].into_iter().for_each(|x| assert_eq!(blade.move_to(&mut world, [x, 2.0]).unwrap(), []));
    blade.lift(&mut world).unwrap();
    assert_areas(&world, &[15.0]);
}

#[test]
fn an_explosion_pushes_by_exposed_width_and_walls_shield() {
    let mut world = world(0.0);
    let facing = put(&mut world, Shape::rect(0.1, 1.0), [10.05, 0.0], [0.0; 2]);
    let edge_on = put(&mut world, Shape::rect(0.1, 1.0), [0.0, 10.5], [0.0; 2]);
    let ball = put(&mut world, Shape::circle(0.1), [0.0, -10.1], [0.0; 2]);
    let hidden = put(&mut world, Shape::circle(0.5), [-10.0, 0.0], [0.0; 2]);
    put(&mut world, Shape::circle(0.5), [15.0, 15.0], [0.0; 2]);
    world.add(Body::fixed().at([-5.0, 0.0]).with(Shape::rect(1.0, 4.0))).unwrap();
    assert_eq!(world.explode(Explosion::new([0.0, 0.0], 20.0, 2.0)).unwrap(), [facing, edge_on, ball]);
    let momentum = |id| world.body(id).unwrap().mass() * velocity(&world, id);
    near("facing", momentum(facing), [1.0, 0.0], 0.01);
    near("edge on", momentum(edge_on), [0.0, 0.1], 0.001);
    near("ball", momentum(ball), [0.0, -0.2], 0.004);
    assert_eq!(momentum(hidden), Vec2::ZERO);
}

#[test]
fn scripts_cut_and_pieces_survive_a_scene_file() {
    let text = r#"{"bodies": [{"name": "rock", "shapes": [{"type": "circle", "radius": 2}]}], "script": [
        {"step": 0, "slice": {"path": [[-5, 0.5], [5, 0.5]], "push": 1}},
        {"step": 1, "carve": {"shape": {"type": "circle", "radius": 0.2}}},
        {"step": 2, "fracture": {"body": "rock", "pieces": 3, "seed": 4}},
        {"step": 3, "explode": {"at": [0, -4], "radius": 9, "impulse": 5}}]}"#;
    let scene = Scene::from_json(text).unwrap();
    assert_eq!(Scene::from_json(&serde_json::to_string(&scene).unwrap()).unwrap(), scene);
    let mut world = World::from_scene(&scene).unwrap();
    for _ in 0..3 {
        assert_eq!(world.events().cuts().len(), 1);
        world.step();
    }
    assert_eq!(world.take_script_error(), None);
    for shape in world.bodies().flat_map(|body| body.shapes()) {
        assert_eq!(&serde_json::from_str::<Shape>(&serde_json::to_string(shape).unwrap()).unwrap(), shape);
    }
    let error = World::from_scene(&Scene::from_json(&text.replace("\"pieces\": 3", "\"pieces\": 0")).unwrap());
    assert!(error.unwrap_err().to_string().starts_with("script[2].fracture.pieces"));
}

#[test]
fn a_cut_that_names_a_fixed_body_needs_its_type() {
    let mut world = World::new();
    let pane = world.add(Body::fixed().with(Shape::rect(2.0, 2.0))).unwrap();
    assert!(world.fracture(Fracture::new(pane, 4)).unwrap_err().to_string().contains("`types`"));
    assert!(world.slice(Slice::along(level(0.2)).body(pane)).unwrap_err().to_string().contains("`types`"));
    world.fracture(Fracture::new(pane, 4).types([BodyType::Fixed]).release(true)).unwrap();
    assert_eq!(world.bodies().count(), 4);
}
