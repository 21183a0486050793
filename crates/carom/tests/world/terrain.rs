//! Carving large fixed bodies.

use std::sync::Arc;

use carom::geometry::{Chunks, Convex, Region};
use carom::{Body, BodyId, BodyType, Carve, Geometry, Shape, Simd, Slice, World, vec2};

use crate::common::*;

/// Rolling ground, 200 m wide and about 10 m deep, whose surface has a point every 5 cm.
fn hills(body: Body) -> (World, BodyId) {
    let surface = (0..=4000).map(|index| 0.05 * index as f32).map(|x| vec2(x, 0.5 * (0.7 * x).sin()));
    let mut world = world(10.0);
    let ground = world.add(body.with(Shape::polygon(surface.chain([vec2(200.0, -10.0), vec2(0.0, -10.0)])))).unwrap();
    (world, ground)
}

fn chunks(world: &World, body: BodyId) -> Chunks {
    let Geometry::Region(chunks) = &world.body(body).unwrap().shapes()[0].geometry else { panic!("not a region") };
    chunks.clone()
}

#[test]
fn craters_match_one_boolean_and_replace_only_the_chunks_near_them() {
    let ((mut world, ground), mut dice) = (hills(Body::fixed()), Dice(1));
    let (whole, mut craters) = (world.body(ground).unwrap().outline(), Vec::new());
    for count in 0..600 {
        let corners = regular_polygon(12, 0.4).at([dice.between(0.0, 60.0), dice.between(-6.0, 0.5)]);
        craters.push(corners.geometry.outline().placed(corners.pose()));
        let before = (count > 10).then(|| chunks(&world, ground));
        world.carve(corners).unwrap();
        if let Some(before) = before {
            let after = chunks(&world, ground);
            let replaced = before.iter().filter(|old| !after.iter().any(|new| Arc::ptr_eq(old, new)));
            assert!(replaced.map(|chunk| chunk.point_count()).sum::<usize>() <= 4 * Chunks::MAX_POINTS);
        }
    }
    let (wanted, body) = (whole.subtract(&Region::union_all(&craters)), world.body(ground).unwrap());
    assert_eq!(world.bodies().count(), 1);
    near("area", body.area(), wanted.area(), 0.01);
    near(
        "area of the parts",
        body.parts().map(|(_, part)| part.mass_properties().area).sum::<f32>(),
        wanted.area(),
        0.2,
    );
    near("perimeter, without seams", body.outline().perimeter(), wanted.perimeter(), 0.5);
}

#[test]
fn an_island_falls_when_its_last_link_goes() {
    for body in [Body::fixed(), Body::kinematic()] {
        let (mut world, ground) = hills(body);
        let whole = world.body(ground).unwrap().area();
        let mut dig = |width, height, at: [f32; 2]| {
            world.carve(Carve::new(Shape::rect(width, height).at(at)).release(true)).unwrap().remove(0)
        };
        let mut cuts = vec![dig(1.0, 8.0, [20.0, -1.0]), dig(1.0, 8.0, [80.0, -1.0])];
        cuts.extend((0..30).map(|step| dig(2.5, 1.0, [21.0 + 2.0 * step as f32, -4.5])));
        assert_eq!(cuts.iter().filter(|cut| cut.pieces.len() > 1).count(), 1);
        let island = world.body(cuts[31].pieces[1]).unwrap();
        assert_eq!(island.body_type(), BodyType::Dynamic);
        near("island", island.area(), 59.0 * 4.0, 1.5);
        let removed: f32 = cuts.iter().map(|cut| cut.removed_area).sum();
        near("all", world.body(ground).unwrap().area() + island.area() + removed, whole, 0.01);
        run(&mut world, 90);
        near("fall", at(&world, cuts[31].pieces[1]), [0.0, -1.0], 0.02);
    }
}

#[test]
fn a_slice_parts_a_terrain_across_its_chunks() {
    let (mut world, ground) = hills(Body::fixed());
    let slice = |to: f32| Slice::along([[-1.0, -8.0], [to, -8.0]]).types([BodyType::Fixed]);
    assert_eq!(world.slice(slice(150.0)).unwrap(), []);
    let cut = world.slice(slice(201.0)).unwrap().remove(0);
    assert_eq!((cut.pieces.len(), cut.pieces[0], cut.crossings.len()), (2, ground, 1));
    near("lower piece", world.body(cut.pieces[1]).unwrap().area(), 400.0, 0.01);
}

#[test]
fn carving_whole_shapes_away_leaves_the_others_as_they_were() {
    let mut world = world(10.0);
    let tile = |index: u8| Shape::rect(1.0, 1.0).at([f32::from(index), 0.0]).friction(f32::from(index));
    let row = world.add((0..10).map(tile).fold(Body::fixed(), Body::with)).unwrap();
    world.carve(Shape::rect(3.0, 2.0).at([2.5, 0.0])).unwrap();
    let row = world.body(row).unwrap();
    assert_eq!((row.shapes().len(), row.area()), (8, 7.0));
    let is_own = |(shape, part): (&Shape, Convex)| part.mass_properties().center.x.round() == shape.friction;
    assert!(row.parts().all(is_own));
}

#[test]
fn a_ball_rolls_over_the_seams_between_chunks() {
    let mut world = world(10.0);
    world.add(floor()).unwrap();
    (0..150).for_each(|index| _ = world.carve(Shape::circle(0.2).at([0.5 * index as f32, -1.0])).unwrap());
    let ball = put(&mut world, Shape::circle(0.3).friction(0.0), [0.0, 0.3], [10.0, 0.0]);
    run(&mut world, 400);
    near("velocity", velocity(&world, ball), [10.0, 0.0], 0.01);
}

#[test]
fn cuts_in_a_running_world_do_not_depend_on_the_instruction_set() {
    let hash = |simd| {
        let ((mut world, _), mut dice) = (hills(Body::fixed()), Dice(2));
        world.set_simd(simd).ok()?;
        (0..40).for_each(|index| {
            _ = put(&mut world, regular_polygon(7, 0.5), [5.0 + 0.5 * index as f32, 2.0 + (index % 3) as f32], [0.0; 2])
        });
        for _ in 0..60 {
            let at = vec2(dice.between(5.0, 25.0), dice.between(-3.0, 0.5));
            world.carve(Carve::new(Shape::circle(0.7).at(at)).release(true)).unwrap();
            world.slice([at, at + 4.0 * dice.direction()]).unwrap();
            run(&mut world, 3);
        }
        Some(world.hash())
    };
    let hashes: Vec<_> = [Simd::Sse2, Simd::Avx2, Simd::Avx512, Simd::Neon].into_iter().filter_map(hash).collect();
    assert!(hashes.iter().all(|&hash| hash == hashes[0]) && !hashes.is_empty(), "{hashes:?}");
}
