//! Adding, changing and removing the shapes of live bodies, and the events of shapes.

use std::f32::consts::PI;

use carom::geometry::Mask;
use carom::*;
use serde_json::json;

use crate::common::*;

fn shape_of(world: &World, body: BodyId, index: usize) -> ShapeId {
    world.body(body).unwrap().shape_ids()[index]
}

#[test]
fn a_shape_grows_in_place_and_keeps_its_joints_and_its_touch() {
    let mut world = level();
    let (fruit, hook) =
        (put(&mut world, Shape::circle(0.5), [0.0, 0.5], Vec2::ZERO), world.add(Body::fixed().at([0.0, 5.0])).unwrap());
    let rope = world.add_joint(Joint::rope(hook, fruit, [0.0, 5.0], [0.0, 0.5])).unwrap();
    run(&mut world, 90);
    let skin = shape_of(&world, fruit, 0);
    for step in 1..=30 {
        world.shape_mut(skin).unwrap().set_geometry(Geometry::Circle { radius: 0.5 + step as f32 / 60.0 }).unwrap();
        assert_eq!(world.shape(skin).unwrap().contacts().count(), 1);
        world.step();
        assert!(world.events().shape_ends().is_empty() && world.events().shape_begins().is_empty());
    }
    run(&mut world, 120);
    near("height", at(&world, fruit).y, 1.0, 0.01);
    near("mass", world.body(fruit).unwrap().mass(), PI, 1e-3);
    assert!(world.joint(rope).is_ok());
}

#[test]
fn nothing_bursts_apart_when_a_shape_doubles_in_a_heap() {
    let mut world = world(10.0);
    world.add(room(6.0, 1.0)).unwrap();
    let place = |index: usize| {
        vec2((index % 10) as f32 * 0.58 - 2.6 + (index / 10 % 2) as f32 * 0.05, (index / 10) as f32 * 0.6 - 2.6)
    };
    let fruit: Vec<_> = (0..40).map(|index| put(&mut world, Shape::circle(0.28), place(index), Vec2::ZERO)).collect();
    run(&mut world, 240);
    world.body_mut(fruit[14]).unwrap().scale([2.0, 2.0]).unwrap();
    for _ in 0..240 {
        world.step();
        assert!(world.bodies().all(|body| body.velocity().length() < 4.0 && body.at().y <= 0.0));
    }
    let others = fruit.iter().filter(|&&other| other != fruit[14]);
    assert!(others.into_iter().all(|&other| at(&world, other).distance(at(&world, fruit[14])) > 0.8));
}

#[test]
fn shapes_come_and_go_and_the_others_keep_their_handles_and_order() {
    let mut world = level();
    let body = world.add(Body::dynamic().at([0.0, 1.5]).lock_rotation(true).with(Shape::rect(1.0, 1.0))).unwrap();
    let added =
        [Shape::rect(1.0, 1.0).at([0.0, -1.0]), Shape::circle(0.2).at([0.0, 0.7]), Shape::circle(0.1).name("eye")];
    let [legs, hat, eye] = added.map(|shape| world.body_mut(body).unwrap().add_shape(shape).unwrap());
    let top = shape_of(&world, body, 0);
    run(&mut world, 90);
    near("standing", at(&world, body).y, 1.5, 0.01);
    world.remove_shape(legs).unwrap();
    run(&mut world, 90);
    near("crouching", at(&world, body).y, 0.5, 0.01);
    assert_eq!(world.body(body).unwrap().shape_ids(), [top, hat, eye]);
    assert_eq!((world.body(body).unwrap().find_shape("eye"), world.shape(eye).unwrap().index()), (Some(eye), 2));
    assert_eq!(world.query().at_point([0.0, 1.3]).unwrap(), [Overlap { body, shape: 1 }]);
    assert_eq!(world.remove_shape(legs), Err(Error::StaleShape));
    world.remove(body).unwrap();
    assert!(world.shape(hat).is_err());
}

#[test]
fn an_edited_body_weighs_what_a_new_one_does_and_each_point_keeps_its_velocity() {
    let mut world = world(0.0);
    let body = Body::dynamic().at([3.0, 1.0]).angle(0.7).spin(2.0).with(Shape::rect(1.0, 2.0));
    let body = world.add(body).unwrap();
    let ell = Shape::polygon([[0.0, 0.0], [2.0, 0.0], [2.0, 1.0], [1.0, 1.0], [1.0, 2.0], [0.0, 2.0]]);
    let arm = world.body_mut(body).unwrap().add_shape(Shape::circle(0.3)).unwrap();
    world.shape_mut(arm).unwrap().set(ell.at([1.0, 0.0]).angle(0.3)).unwrap();
    world.shape_mut(arm).unwrap().set_density(4.0).unwrap();
    let copy = world.add(world.body(body).unwrap().describe()).unwrap();
    let [edited, new] = [body, copy].map(|id| world.body(id).unwrap());
    let weight = |body: BodyRef| (body.mass(), body.inertia(), body.local_center(), body.area());
    assert_eq!(weight(edited), weight(new));
    near("mass", edited.mass(), 14.0, 1e-4);
    near("origin", edited.at(), [3.0, 1.0], 1e-5);
    near("velocity of the origin", edited.velocity_at([3.0, 1.0]), Vec2::ZERO, 1e-5);
}

#[test]
fn materials_filters_and_sensors_take_effect_on_sleepers() {
    type Edit = fn(&mut ShapeMut) -> Result<()>;
    let edits: [Edit; 5] = [
        |slope| slope.set_friction(0.0),
        |slope| slope.set_sensor(true),
        |slope| slope.set_filter(Filter { collides_with: 0, ..Filter::default() }),
        |slope| slope.update(|slope| slope.conveyor = -3.0),
        |slope| slope.update(|slope| slope.at.y -= 2.0),
    ];
    for edit in edits {
        let mut world = world(10.0);
        let slope = world.add(Body::fixed().angle(0.3).with(Shape::rect(40.0, 1.0).at([0.0, -1.0]))).unwrap();
        let block = world.add(Body::dynamic().angle(0.3).with(Shape::rect(1.0, 1.0))).unwrap();
        run(&mut world, 90);
        let id = shape_of(&world, slope, 0);
        let mut shape = world.shape_mut(id).unwrap();
        shape.update(|slope| slope.name = Some("slope".into())).and(shape.set_friction(0.6)).unwrap();
        assert!(all_asleep(&world), "neither a name nor the same friction wakes anything");
        edit(&mut world.shape_mut(id).unwrap()).unwrap();
        run(&mut world, 60);
        assert!(at(&world, block).length() > 1.0);
    }
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut world = level();
    let body = put(&mut world, Shape::circle(0.5), [0.0, 0.5], Vec2::ZERO);
    run(&mut world, 90);
    let (id, before) = (shape_of(&world, body, 0), world.save());
    let mut shape = world.shape_mut(id).unwrap();
    let mut refusals = vec![
        (shape.set_friction(-1.0), "friction"),
        (shape.set_geometry(Geometry::Circle { radius: f32::NAN }), "radius"),
        (shape.set(Shape::circle(0.5).name("new").density(-1.0)), "density"),
    ];
    let mut body = world.body_mut(body).unwrap();
    refusals.extend([
        (body.add_shape(Shape::rect(0.0, 1.0)).map(drop), "size"),
        (body.scale([0.0, 1.0]), "scale"),
        (body.scale([1e-5, 1e-5]), "shapes[0].radius"),
        (body.set_mass(0.0), "mass"),
        (body.set_inertia(f32::INFINITY), "inertia"),
    ]);
    refusals.into_iter().for_each(|(done, cause)| assert!(done.unwrap_err().to_string().starts_with(cause), "{cause}"));
    assert!(world.save() == before);
}

#[test]
fn a_foot_sensor_is_told_of_a_landing_while_its_body_touches_a_wall_of_the_same_level() {
    let mut world = world(10.0);
    let ground = Body::fixed().with(Shape::rect(9.0, 1.0).at([0.0, -0.5])).with(Shape::rect(1.0, 9.0).at([-0.8, 4.0]));
    let ground = world.add(ground).unwrap();
    let body =
        Body::dynamic().at([0.0, 2.0]).lock_rotation(true).with(Shape::rect(0.6, 1.0).at([0.0, 0.5]).friction(0.0));
    let body = world.add(body.with(Shape::rect(0.4, 0.1).sensor(true))).unwrap();
    let (foot, mut landings, mut begins, mut hits) = (shape_of(&world, body, 1), Vec::new(), 0, Vec::new());
    for _ in 0..90 {
        world.body_mut(body).unwrap().apply_force([-5.0, 0.0]).unwrap();
        world.step();
        landings.extend(world.events().shape_begins().iter().filter_map(|touch| touch.other(foot)));
        begins += world.events().begins().len();
        hits.extend(world.events().hits().iter().map(|hit| (hit.shape_a, hit.shape_b)));
    }
    assert_eq!((landings, begins), (vec![(ground, shape_of(&world, ground, 0))], 1));
    assert_eq!(hits.last(), Some(&(shape_of(&world, ground, 0), shape_of(&world, body, 0))));
    world.remove_shape(foot).unwrap();
    world.step();
    assert_eq!(world.events().shape_ends().iter().map(|touch| touch.shape_b).collect::<Vec<_>>(), [foot]);
    assert!(world.events().ends().is_empty());
}

#[test]
fn a_bullet_begins_and_ends_with_the_one_hurtbox_that_it_crosses() {
    let mut world = world(0.0);
    let enemy = Body::kinematic().with(Shape::rect(0.6, 1.0).sensor(true).name("chest"));
    world.add(enemy.with(Shape::circle(0.2).at([0.0, 0.8]).sensor(true).name("head"))).unwrap();
    put(&mut world, Shape::circle(0.02), [-3.0, 0.8], [100.0, 0.0]);
    let mut told = Vec::new();
    for _ in 0..9 {
        world.step();
        let touches = world.events().shape_begins().iter().chain(world.events().shape_ends());
        told.extend(touches.map(|touch| world.shape(touch.shape_a).unwrap().name.clone().unwrap()));
    }
    assert_eq!(told, ["head", "head"]);
}

fn hook() -> Shape {
    Shape::sprite(Mask::from_fn(8, 6, |x, y| x < 2 || y < 2).unwrap())
}

#[test]
fn a_scaled_body_covers_the_scaled_points() {
    let shapes = [
        Shape::circle(2.0),
        Shape::rect(3.0, 1.0),
        Shape::rounded_rect(3.0, 1.0, 0.5),
        Shape::capsule([0.0, 0.0], [2.0, 1.0], 0.7),
        Shape::polygon([[0.0, 0.0], [3.0, 0.0], [3.0, 1.0], [1.0, 1.0], [1.0, 3.0], [0.0, 3.0]]),
        Shape::region(Shape::rect(2.0, 3.0).geometry.outline()),
        hook(),
    ];
    let scales = [[2.0, 2.0], [-1.0, 1.0], [0.5, -0.5], [-3.0, -3.0], [2.0, 0.5], [-0.5, 2.0]].map(Vec2::from);
    let mut dice = Dice(4);
    for (shape, angle) in shapes.iter().flat_map(|shape| [(shape, 0.0), (shape, 0.4)]) {
        for scale in scales {
            let mut before = world(0.0);
            let body = before.add(Body::dynamic().with(shape.clone().at([1.0, 0.5]).angle(angle))).unwrap();
            let mut after = before.clone();
            let done = after.body_mut(body).unwrap().scale(scale);
            if shape.as_sprite().is_some() && scale.x.abs() != scale.y.abs() {
                assert!(done.unwrap_err().to_string().contains("factors of one size"));
                continue;
            }
            let after = World::load(&after.save()).unwrap();
            let [old, new] = [&before, &after].map(|world| world.body(body).unwrap());
            near("mass", new.mass() / old.mass(), (scale.x * scale.y).abs(), 0.01);
            near("centre", new.center(), scale * old.center(), 0.01);
            let differs = |point: &Vec2| {
                let covers = |body: BodyRef, point| (body.outline().contains(point), body.pixel_at(point));
                covers(old, *point) != covers(new, scale * *point)
            };
            let points = (0..100).map(|_| vec2(dice.between(-4.0, 5.0), dice.between(-4.0, 5.0)));
            assert_eq!(points.filter(differs).count(), 0, "{shape:?} by {scale}");
        }
    }
}

#[test]
fn scaling_takes_anchors_along() {
    let mut world = world(0.0);
    let (post, arm) =
        (world.add(Body::fixed()).unwrap(), put(&mut world, Shape::rect(2.0, 0.2), [1.0, 0.0], Vec2::ZERO));
    world.add_joint(Joint::hinge(post, arm, Vec2::ZERO)).unwrap();
    world.body_mut(arm).unwrap().scale([1.5, 1.0]).unwrap();
    run(&mut world, 60);
    near("place", at(&world, arm), [1.5, 0.0], 0.01);
}

#[test]
fn a_cut_body_keeps_its_shapes_handles_and_pieces_inherit_their_labels() {
    let mut world = world(0.0);
    let blade = Shape::rect(4.0, 1.0).name("blade").data(json!({ "sharp": true })).user_data(u64::MAX);
    let body = Body::dynamic().user_data(7).with(Shape::circle(0.3).at([-2.2, 0.0]).name("pommel")).with(blade);
    let body = world.add(body).unwrap();
    let [pommel, blade] = [0, 1].map(|index| shape_of(&world, body, index));
    let piece = world.slice([[-1.0, -2.0], [-1.0, 2.0]]).unwrap()[0].pieces[1];
    for world in [World::load(&world.save()).unwrap(), world] {
        assert!(world.shape(pommel).is_err());
        assert_eq!(world.body(body).unwrap().shape_ids(), [blade]);
        let piece = world.body(piece).unwrap();
        let stub = world.shape(piece.find_shape("blade").unwrap()).unwrap();
        assert_eq!((&stub.data, stub.user_data, piece.user_data()), (&json!({ "sharp": true }), u64::MAX, 7));
        assert!(piece.find_shape("pommel").is_some());
    }
}

#[test]
fn handles_serialise() {
    let mut world = world(0.0);
    let body = put(&mut world, Shape::circle(1.0), Vec2::ZERO, Vec2::ZERO);
    let handles = (body, shape_of(&world, body, 0), world.add_joint(Joint::drag(body, Vec2::ZERO)).unwrap());
    assert_eq!(serde_json::from_value::<(BodyId, ShapeId, JointId)>(json!(handles)).unwrap(), handles);
}

#[test]
fn some_fields_can_be_changed_as_a_file_gives_them() {
    let shape = Shape::rounded_rect(2.0, 1.0, 0.1).friction(0.2).name("plank");
    let changed = |fields| shape.with_fields(&fields).map_err(|error| error.to_string());
    assert_eq!(changed(json!({ "size": [3, 1], "name": null })), Ok(Shape::rounded_rect(3.0, 1.0, 0.1).friction(0.2)));
    assert_eq!(changed(json!({ "type": "circle", "radius": 1 })), Ok(Shape::circle(1.0).friction(0.2).name("plank")));
    assert!(changed(json!({ "points": [] })).unwrap_err().contains("`points` does not belong"));
    assert!(changed(json!({ "fricton": 1 })).unwrap_err().contains("unknown field `fricton`"));
    let mut image = Sprite::new(geometry::Image::alpha(&[255; 4], 2, 2), 128).unwrap();
    image.image = Some("dot.png".into());
    let larger = Shape::sprite(image.clone()).with_fields(&json!({ "pixelSize": 2 }));
    assert_eq!(larger, Ok(Shape::sprite(image.pixel_size(2.0))));
}

#[test]
fn a_ball_that_becomes_a_box_stays_on_what_it_lay_on() {
    let mut world = level();
    put(&mut world, Shape::capsule([-2.0, 0.0], [2.0, 0.0], 0.5), [0.0, 0.5], Vec2::ZERO);
    let top = put(&mut world, Shape::circle(0.5), [0.0, 1.5], Vec2::ZERO);
    run(&mut world, 20);
    world.shape_mut(shape_of(&world, top, 0)).unwrap().set(Shape::rect(1.0, 1.0)).unwrap();
    for _ in 0..20 {
        world.step();
        assert!(world.events().shape_ends().is_empty());
        near("height", at(&world, top).y, 1.5, 0.005);
    }
}

#[test]
fn a_query_can_keep_to_one_body_or_one_shape() {
    let mut world = world(0.0);
    let pair = |x: f32| Body::fixed().at([x, 0.0]).with(Shape::circle(0.5)).with(Shape::circle(1.0).sensor(true));
    let [_, middle, _] = [3.0, 6.0, 9.0].map(|x| world.add(pair(x)).unwrap());
    let hits = |query: Query| {
        query.cast_ray_all(Ray::new([0.0, 0.0], [1.0, 0.0])).unwrap().iter().map(|hit| hit.t).collect::<Vec<_>>()
    };
    let halo = shape_of(&world, middle, 1);
    assert_eq!((hits(world.query().only(middle)), hits(world.query().only_shape(halo))), (vec![5.5], vec![5.0]));
    world.remove(middle).unwrap();
    assert!(hits(world.query().only(middle)).is_empty() && hits(world.query().only_shape(halo)).is_empty());
}
