//! Queries, against a search of every part and against what each promises.

use carom::geometry::{Convex, Manifold};
use carom::{Aabb, Body, BodyId, BodyRef, Filter, Overlap, Pose, Ray, Shape, Simd, Vec2, World, vec2};

use crate::common::*;

fn point(dice: &mut Dice, range: f32) -> Vec2 {
    vec2(dice.between(-range, range), dice.between(-range, range))
}

fn any_shape(dice: &mut Dice) -> Shape {
    let (size, thickness) = (dice.between(0.1, 1.5), dice.between(0.05, 0.5));
    let shape = match dice.between(0.0, 8.0) as u32 {
        0 => Shape::circle(thickness),
        1 => Shape::rect(size, thickness),
        2 => Shape::rounded_rect(size, thickness, 0.1),
        3 => Shape::capsule([0.0, 0.0], [size, 0.0], thickness),
        4 => Shape::segment([0.0, 0.0], [size, thickness]),
        5 => regular_polygon(7, size),
        6 => Shape::chain([[0.0, 0.0], [size, thickness], [size, -size]]),
        _ => Shape::polygon([[0.0, 0.0], [size, -size], [0.3 * size, 0.0], [size, size]]),
    };
    shape.angle(dice.between(-3.0, 3.0))
}

/// Fixed, sleeping and flying bodies, after enough steps and removals to leave the trees in an untidy shape.
fn jumble(seed: u64) -> World {
    let (mut world, mut dice) = (world(0.0), Dice(seed));
    for index in 0..420 {
        let flying = Body::dynamic().velocity(point(&mut dice, 30.0)).spin(dice.between(-20.0, 20.0));
        let body = [Body::fixed(), Body::dynamic().asleep(true), flying][index % 3].clone();
        let body = body.at(point(&mut dice, 30.0)).angle(dice.between(-3.0, 3.0)).with(any_shape(&mut dice));
        let id = world.add(body.with(any_shape(&mut dice).at(point(&mut dice, 1.0)).restitution(0.5))).unwrap();
        if index % 7 == 0 {
            world.remove(id).unwrap();
        }
        if index % 60 == 59 {
            world.step();
        }
    }
    world
}

fn parts(world: &World) -> Vec<(Overlap, Convex)> {
    let of_body = |body: BodyRef<'_>| {
        let index = |shape: &Shape| body.shapes().iter().position(|own| std::ptr::eq(own, shape)).unwrap();
        body.parts()
            .map(|(shape, convex)| (Overlap { body: body.id(), shape: index(shape) }, convex))
            .collect::<Vec<_>>()
    };
    world.bodies().flat_map(of_body).collect()
}

fn convexes(shape: &Shape) -> Vec<Convex> {
    let mut world = World::new();
    world.add(Body::fixed().with(shape.clone())).unwrap();
    parts(&world).into_iter().map(|part| part.1).collect()
}

fn gap(part: &Convex, own: &[Convex], shift: Vec2) -> f32 {
    let gaps = own.iter().map(|own| Manifold::between(part, Pose::IDENTITY, own, Pose::new(shift, 0.0)).separation());
    gaps.fold(f32::INFINITY, f32::min)
}

/// Checks that `found` is in order, and holds every shape that clearly overlaps and none that is clearly apart.
#[track_caller]
fn check_overlaps(found: &[Overlap], parts: &[(Overlap, Convex)], gap: impl Fn(&Convex) -> f32) {
    assert!(found.is_sorted_by(|a, b| a < b));
    for shape in parts.chunk_by(|a, b| a.0 == b.0) {
        let least = shape.iter().map(|part| gap(&part.1)).fold(f32::INFINITY, f32::min);
        assert!(least.abs() < 1e-4 || found.contains(&shape[0].0) == (least < 0.0), "{shape:?} is {least} away");
    }
}

#[test]
fn rays_agree_with_trying_every_part() {
    for seed in 0..3 {
        let (world, mut dice) = (jumble(seed), Dice(seed + 100));
        let parts = parts(&world);
        for round in 0..300 {
            let direction = [dice.direction(), Vec2::X, Vec2::NEG_Y][round % 3];
            let ray = Ray { limit: [f32::INFINITY, 20.0][round % 2], ..Ray::new(point(&mut dice, 35.0), direction) };
            let mut wanted: Vec<_> = parts.iter().filter_map(|(own, part)| Some((*own, part.cast_ray(ray)?))).collect();
            wanted.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.t.total_cmp(&b.1.t)));
            wanted.dedup_by_key(|hit| hit.0);

            let all = world.query().cast_ray_all(ray).unwrap();
            assert!(all.len() == wanted.len() && all.is_sorted_by_key(|hit| hit.t));
            for (own, wanted) in wanted {
                let hit = all.iter().find(|hit| (hit.body, hit.shape) == (own.body, own.shape)).unwrap();
                near("t", hit.t, wanted.t, 2e-3);
                near("point", hit.point, wanted.point, 2e-3);
                near("normal", hit.normal, wanted.normal, 2e-2);
            }
            assert_eq!(world.query().cast_ray(ray).unwrap(), all.first().copied());
        }
    }
}

#[test]
fn a_cast_shape_stops_touching_and_overlaps_nothing_on_the_way() {
    let (world, mut dice) = (jumble(5), Dice(6));
    let (parts, mut hits) = (parts(&world), 0);
    for _ in 0..400 {
        let (shape, shift) = (any_shape(&mut dice).at(point(&mut dice, 30.0)), point(&mut dice, 6.0));
        let (own, hit) = (convexes(&shape), world.query().cast_shape(&shape, shift).unwrap());
        let close: Vec<_> = parts.iter().filter(|part| part.1.distance(shape.at) < 12.0).collect();
        let clearance = |t: f32| close.iter().map(|part| gap(&part.1, &own, t * shift)).fold(f32::INFINITY, f32::min);
        assert_eq!(hit, world.query().cast_shape_all(&shape, shift).unwrap().first().copied());
        if hit.is_some_and(|hit| hit.normal == Vec2::ZERO) {
            assert!(clearance(0.0) < 0.0);
            continue;
        }
        let end = hit.map_or(1.0, |hit| hit.t);
        assert!((0..=20).all(|sample| clearance(end * sample as f32 / 20.0) > -1e-3), "{shape:?} by {shift}: {hit:?}");
        if let Some(hit) = hit {
            near("gap", clearance(end), 0.0, 1e-3);
            assert!(close.iter().any(|part| part.0.body == hit.body && part.1.distance(hit.point) < 1e-3));
            assert!(own.iter().any(|own| own.distance(hit.point - end * shift) < 1e-3), "{shape:?}: {hit:?}");
            assert!(hit.normal.is_normalized() && hit.normal.dot(shift) < 0.0);
            hits += 1;
        }
    }
    assert!(hits > 50);
}

#[test]
fn overlaps_and_closest_points_agree_with_trying_every_part() {
    let (world, mut dice) = (jumble(7), Dice(8));
    let (parts, query) = (parts(&world), world.query());
    for _ in 0..200 {
        let at = point(&mut dice, 32.0);
        check_overlaps(&query.at_point(at).unwrap(), &parts, |part| part.signed_distance(at));

        let size = vec2(dice.between(0.01, 12.0), dice.between(0.01, 3.0));
        let found = query.in_box(Aabb::new(at - 0.5 * size, at + 0.5 * size)).unwrap();
        check_overlaps(&found, &parts, |part| gap(part, &[Convex::rect(size.x, size.y)], at));

        let shape = any_shape(&mut dice).at(at);
        let (found, own) = (query.overlapping(&shape).unwrap(), convexes(&shape));
        check_overlaps(&found, &parts, |part| gap(part, &own, Vec2::ZERO));
        assert_eq!(query.overlaps(&shape).unwrap(), !found.is_empty());

        let distance = parts.iter().map(|part| part.1.distance(at)).fold(f32::INFINITY, f32::min);
        let closest = query.closest_point(at, f32::INFINITY).unwrap().unwrap();
        near("distance", closest.distance, distance, 1e-4);
        near("point", closest.point.distance(at), distance, 1e-4);
        assert_eq!(query.closest_point(at, 0.5).unwrap(), Some(closest).filter(|closest| closest.distance <= 0.5));
    }
}

#[test]
fn answers_do_not_depend_on_the_trees_or_the_instruction_set() {
    // Tiles that overlap, so that most answers are ties.
    let (mut world, mut dice) = (world(0.0), Dice(1));
    let place = |index: usize| vec2((index % 20) as f32, (index / 20 % 20) as f32) * 2.0;
    let add = |index| world.add(Body::fixed().at(place(index)).with(Shape::rect(1.0, 1.0))).unwrap();
    let tiles: Vec<BodyId> = (0..1200).map(add).collect();
    let answers = |world: &World| {
        let ask = |index: usize| {
            let (query, from) = (world.query(), place(index) + 1.0);
            let ray = query.cast_ray(Ray::new(from, [1.0, (index % 3) as f32])).unwrap();
            let cast = query.cast_shape(&Shape::circle(0.6).at(from), [3.0, 0.0]).unwrap();
            (ray, cast, query.closest_point(from, 9.0).unwrap(), query.in_box(Aabb::new(from, from + 2.0)).unwrap())
        };
        (0..400).map(ask).collect::<Vec<_>>()
    };
    let before = answers(&world);
    for simd in Simd::available() {
        world.set_simd(simd).unwrap();
        world.step();
        for _ in 0..300 {
            let index = dice.between(0.0, 1199.0) as usize;
            world.body_mut(tiles[index]).unwrap().set_at(place(index)).unwrap();
        }
        assert!(answers(&world) == before, "{simd}");
    }
}

#[test]
fn changes_are_seen_without_a_step() {
    let mut world = world(10.0);
    let seen =
        |world: &World, x: f32| world.query().cast_ray(Ray::new([x, 9.0], [0.0, -1.0])).unwrap().map(|hit| hit.body);
    for body in [Body::fixed(), Body::kinematic(), Body::dynamic(), Body::dynamic().asleep(true)] {
        assert_eq!(seen(&world, 0.0), None);
        let id = world.add(body.with(Shape::circle(1.0))).unwrap();
        assert_eq!(seen(&world, 0.0), Some(id));
        world.body_mut(id).unwrap().set_at([50.0, 0.0]).unwrap();
        assert_eq!((seen(&world, 0.0), seen(&world, 50.0)), (None, Some(id)));
        world.remove(id).unwrap();
        assert_eq!(seen(&world, 50.0), None);
    }
}

#[test]
fn cuts_are_seen_without_a_step() {
    let mut world = world(10.0);
    let blocks = [0.0, 5.0].map(|x| Shape::rect(2.0, 2.0).at([x, 0.0]));
    let body = world.add(blocks.into_iter().fold(Body::fixed(), Body::with)).unwrap();
    world.carve(Shape::rect(5.0, 5.0)).unwrap();
    assert_eq!(world.query().in_box(Aabb::new([-9.0; 2], [9.0; 2])).unwrap(), [Overlap { body, shape: 0 }]);
    world.carve(Shape::rect(1.0, 1.0).at([4.0, 0.0])).unwrap();
    near("the dent", world.query().cast_ray(Ray::new([0.0, 0.0], [1.0, 0.0])).unwrap().unwrap().t, 4.5, 1e-4);

    put(&mut world, Shape::circle(1.0), [0.0, 0.0], [0.0, 0.0]);
    let pieces = world.slice([[0.5, -2.0], [0.5, 2.0]]).unwrap().remove(0).pieces;
    assert!([0.0, 0.8].map(|x| world.query().at_point([x, 0.0]).unwrap()[0].body).iter().eq(&pieces));
}

#[test]
fn every_body_is_found_where_a_violent_step_left_it() {
    let (mut world, mut dice) = (world(10.0), Dice(3));
    world.add(room(8.0, 1.0)).unwrap();
    for index in 0..60 {
        let shape = if index % 2 == 0 { elastic(Shape::circle(0.1)) } else { Shape::rect(0.6, 0.1).restitution(0.7) };
        put(&mut world, shape, point(&mut dice, 3.5), point(&mut dice, 200.0));
    }
    for _ in 0..60 {
        world.step();
        for (own, part) in parts(&world) {
            for &corner in part.vertices() {
                assert!(world.query().in_box(Aabb::new(corner, corner).grown(1e-4)).unwrap().contains(&own));
            }
        }
    }
}

#[test]
fn filters_choose_what_is_found() {
    let mut world = world(0.0);
    let shapes = [Shape::circle(1.0), Shape::circle(1.0).layers(2).collides_with(4), Shape::circle(1.0).layers(6)];
    let ids =
        [0, 1, 2].map(|i| world.add(Body::fixed().at([3.0 * i as f32, 0.0]).data(i).with(shapes[i].clone())).unwrap());
    let check = |query: carom::Query, wanted: &[BodyId]| {
        let (ray, probe) = (Ray::new([-5.0, 0.0], [1.0, 0.0]), Shape::circle(0.1).at([-5.0, 0.0]));
        let first = wanted.first().copied();
        assert_eq!(query.cast_ray(ray).unwrap().map(|hit| hit.body), first);
        assert_eq!(query.cast_shape(&probe, [20.0, 0.0]).unwrap().map(|hit| hit.body), first);
        assert_eq!(query.closest_point(ray.origin, 99.0).unwrap().map(|hit| hit.body), first);
        assert!(query.cast_ray_all(ray).unwrap().iter().map(|hit| &hit.body).eq(wanted));
        assert!(query.in_box(Aabb::new([-9.0; 2], [9.0; 2])).unwrap().iter().map(|hit| &hit.body).eq(wanted));
        assert_eq!(query.overlaps(&Shape::circle(20.0)).unwrap(), first.is_some());
    };
    check(world.query(), &ids);
    check(world.query().layers(2), &ids[1..]);
    check(world.query().layers(8), &[]);
    check(world.query().without(ids[0]), &ids[1..]);
    check(world.query().colliding_with(Filter::default()), &[ids[0], ids[2]]);
    check(world.query().matching(&|body, shape| body.data() != 0 && shape.filter.layers != 2), &ids[2..]);
}

#[test]
fn sensors_are_found_only_when_asked_for() {
    let mut world = world(0.0);
    let body = world.add(Body::fixed().with(Shape::circle(1.0)).with(Shape::circle(2.0).sensor(true))).unwrap();
    let ray = Ray::new([-5.0, 0.0], [1.0, 0.0]);
    assert_eq!(world.query().cast_ray(ray).unwrap().unwrap().t, 4.0);
    assert_eq!(world.query().sensors(true).cast_ray(ray).unwrap().unwrap().t, 3.0);
    assert_eq!(world.query().at_point([1.5, 0.0]).unwrap(), []);
    assert_eq!(world.query().sensors(true).at_point([1.5, 0.0]).unwrap(), [Overlap { body, shape: 1 }]);
}

#[test]
fn casts_see_no_seams_in_a_floor() {
    // Tiles whose corners are not exact in binary, as separate bodies, and a comb that splits into many parts.
    let mut tiles = world(0.0);
    for column in -40..40 {
        tiles.add(Body::fixed().at([0.3 * column as f32 + 0.15, -0.15]).with(Shape::rect(0.3, 0.3))).unwrap();
    }
    let mut comb = world(0.0);
    let teeth = (-40..=40).map(|column| vec2(0.3 * column as f32, if column % 2 == 0 { -1.0 } else { -0.1 }));
    let top = (-40..=40).rev().map(|column| vec2(0.3 * column as f32, 1e-5 * (column % 2) as f32));
    comb.add(Body::fixed().with(Shape::polygon(teeth.chain(top)))).unwrap();

    for world in [tiles, comb] {
        for (column, lean) in (-20..20).flat_map(|column| [-1.0, 0.0, 0.3, 1.0].map(|lean| (column, lean))) {
            let (seam, shift) = (vec2(0.3 * column as f32, 0.0), vec2(lean, -1.0));
            let hit = world.query().cast_ray(Ray::new(seam - shift, shift)).unwrap().expect("no ray slips down a seam");
            near("ray", hit.t, 1.0, 1e-4);
            near("ray normal", hit.normal, Vec2::Y, 1e-2);
            let block = Shape::rect(0.2, 0.2).at(seam - shift + vec2(-0.1, 0.1));
            let hit = world.query().cast_shape(&block, 2.0 * shift).unwrap().unwrap();
            near("cast", hit.t, 0.5, 1e-4);
            near("cast normal", hit.normal, Vec2::Y, 1e-2);
        }
        for slider in [Shape::rect(1.0, 1.0), Shape::circle(0.5)] {
            assert_eq!(world.query().cast_shape(&slider.at([-9.0, 0.5]), [18.0, 0.0]).unwrap(), None);
        }
    }
}

#[test]
fn a_concave_shape_is_found_once_and_only_at_its_outline() {
    let mut world = world(0.0);
    let cup = [[0.0, 0.0], [3.0, 0.0], [3.0, 3.0], [2.0, 3.0], [2.0, 1.0], [1.0, 1.0], [1.0, 3.0], [0.0, 3.0]];
    world.add(Body::fixed().with(Shape::polygon(cup))).unwrap();
    let hits = |from: [f32; 2], direction: [f32; 2]| {
        let all = world.query().cast_ray_all(Ray::new(from, direction)).unwrap();
        all.iter().map(|hit| (hit.t, hit.normal)).collect::<Vec<_>>()
    };
    assert_eq!(hits([-1.0, 0.5], [1.0, 0.0]), [(1.0, Vec2::NEG_X)]);
    assert_eq!(hits([0.1, 0.5], [1.0, 0.0]), [(0.0, Vec2::ZERO)]);
    assert_eq!(hits([1.5, 5.0], [0.0, -1.0]), [(4.0, Vec2::Y)]);
    assert_eq!(world.query().at_point([1.0, 1.0]).unwrap().len(), 1);
    assert_eq!(world.query().in_box(Aabb::new([1.1, 1.1], [1.9, 4.0])).unwrap(), []);
}

#[test]
fn bad_input_is_refused_by_name() {
    let world = World::new();
    let (query, ball) = (world.query(), Shape::circle(1.0));
    let refusals = [
        ("origin", query.cast_ray(Ray::new([f32::NAN, 0.0], [1.0, 0.0])).err()),
        ("direction", query.cast_ray_all(Ray::new([0.0, 0.0], [f32::INFINITY, 0.0])).err()),
        ("limit", query.cast_ray(Ray { limit: -1.0, ..Ray::new([0.0, 0.0], [1.0, 0.0]) }).err()),
        ("shift", query.cast_shape(&ball, [1e30, 0.0]).err()),
        ("shape.radius", query.cast_shape_all(&Shape::circle(-1.0), [1.0, 0.0]).err()),
        ("shape.at", query.overlapping(&ball.clone().at([f32::NAN, 0.0])).err()),
        ("shape.points", query.overlaps(&Shape::polygon([[0.0, 0.0], [1.0, 1.0]])).err()),
        ("point", query.at_point([0.0, f32::NAN]).err()),
        ("max", query.in_box(Aabb::new([1.0, 1.0], [0.0, 2.0])).err()),
        ("range", query.closest_point([0.0, 0.0], f32::NAN).err()),
    ];
    for (name, error) in refusals {
        assert!(error.is_some_and(|error| error.to_string().starts_with(&format!("{name}:"))), "{name}");
    }
    assert_eq!(query.cast_ray(Ray::new([0.0, 0.0], [0.0, 0.0])), Ok(None));
    assert_eq!(query.closest_point([0.0, 0.0], f32::INFINITY), Ok(None));
}
