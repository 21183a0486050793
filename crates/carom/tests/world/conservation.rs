//! What no cut may change, over random shapes and blades.

use std::f32::consts::TAU;

use carom::{Body, Carve, Cut, Fracture, Shape, Slice, Vec2, World, vec2};

use crate::common::*;

fn blob(dice: &mut Dice, count: usize, radius: f32) -> Vec<Vec2> {
    let (lobes, phase) = (dice.between(3.0, 9.0).floor(), dice.between(0.0, 6.0));
    let angles = (0..count).map(|index| index as f32 * TAU / count as f32);
    let point =
        |angle: f32| (1.0 + 0.3 * (lobes * angle + phase).sin() + dice.between(0.0, 0.1)) * Vec2::from_angle(angle);
    angles.map(point).map(|point| radius * point).collect()
}

fn random_shapes(dice: &mut Dice, kind: u64) -> Vec<Shape> {
    let mut somewhere = |shape: Shape| shape.at(0.4 * dice.direction()).angle(dice.between(0.0, 6.0));
    match kind % 6 {
        0 => vec![Shape::polygon(blob(dice, 64, 1.0))],
        1 => vec![Shape::polygon_with_holes(blob(dice, 24, 1.5), [blob(dice, 12, 0.4)])],
        2 => vec![somewhere(Shape::rounded_rect(1.0, 0.6, 0.2))],
        3 => [Shape::circle(0.5), Shape::rect(2.0, 0.5).density(4.0), regular_polygon(5, 0.7)].map(somewhere).into(),
        4 => vec![Shape::polygon(blob(dice, 400, 2.0))],
        _ => (0..9).map(|i| Shape::rect(0.5, 0.5).at(0.5 * vec2((i % 3) as f32, (i / 3) as f32))).collect(),
    }
}

/// A path across the world's first body: anywhere, through two vertices, along an edge, or bent at a vertex.
fn random_path(world: &World, dice: &mut Dice) -> Vec<Vec2> {
    let body = world.bodies().next().unwrap();
    let edges: Vec<_> = body.outline().placed(body.pose()).edges().collect();
    let [(a, b), (c, _)] = [0, 1].map(|_| edges[dice.between(0.0, edges.len() as f32) as usize]);
    let through =
        |a: Vec2, b: Vec2| vec![a - 9.0 * (b - a).normalize_or(Vec2::X), a + 9.0 * (b - a).normalize_or(Vec2::X)];
    match dice.between(0.0, 5.0) as u32 {
        0 => through(body.center() + 0.3 * dice.direction(), body.center() + dice.direction()),
        1 => through(a, c),
        2 => through(a, b),
        3 => vec![a, c],
        _ => vec![a + 9.0 * dice.direction(), a, b, c, c + 9.0 * dice.direction()],
    }
}

/// Area, mass, momentum, and angular momentum about the origin.
fn totals(world: &World) -> (f32, f32, Vec2, f32) {
    world.bodies().fold((0.0, 0.0, Vec2::ZERO, 0.0), |sum, body| {
        let momentum = body.mass() * body.velocity();
        let angular = body.center().perp_dot(momentum) + body.inertia() * body.spin();
        (sum.0 + body.area(), sum.1 + body.mass(), sum.2 + momentum, sum.3 + angular)
    })
}

fn for_random_bodies(check: impl Fn(&mut World, &mut Dice, u64)) {
    for seed in 0..240 {
        let (mut world, mut dice) = (world(0.0), Dice(seed));
        let angle = if seed % 4 == 0 { 0.0 } else { dice.between(0.0, 6.0) };
        let body = Body::dynamic().at(dice.direction()).angle(angle).velocity(dice.direction()).spin(1.0);
        world.add(random_shapes(&mut dice, seed).into_iter().fold(body, Body::with)).unwrap();
        (0..4).for_each(|_| check(&mut world, &mut dice, seed));
        run(&mut world, 2);
        assert!(world.bodies().all(|body| body.center().is_finite()), "seed {seed}");
    }
}

/// Checks that all is conserved but what the slivers, which move at under 6 m/s within 5 m of the origin, took along.
fn assert_conserved(world: &mut World, seed: u64, cut: impl FnOnce(&mut World) -> Vec<Cut>) {
    let before = totals(world);
    let dropped: f32 = cut(world).iter().map(|cut| cut.dropped_mass).sum();
    let (after, rounding) = (totals(world), 2e-5 * before.1.max(1.0));
    near(format!("area, seed {seed}"), after.0, before.0, rounding + dropped);
    near(format!("mass, seed {seed}"), after.1 + dropped, before.1, rounding);
    near(format!("momentum, seed {seed}"), after.2, before.2, 6.0 * (rounding + dropped));
    near(format!("angular momentum, seed {seed}"), after.3, before.3, 30.0 * (rounding + dropped));
    assert!(dropped < 0.002 * before.1, "seed {seed} dropped {dropped} kg");
}

#[test]
fn slices_conserve_area_momentum_and_angular_momentum() {
    for_random_bodies(|world, dice, seed| {
        let slice = Slice::along(random_path(world, dice)).push((seed % 5 / 4) as f32);
        assert_conserved(world, seed, |world| world.slice(slice).unwrap());
    });
}

#[test]
fn fractures_conserve_area_momentum_and_angular_momentum() {
    for_random_bodies(|world, _, seed| {
        let fracture = Fracture::new(world.bodies().next().unwrap().id(), 3).seed(seed);
        assert_conserved(world, seed, |world| world.fracture(fracture).unwrap().into_iter().collect());
    });
}

#[test]
fn wide_blades_and_carves_account_for_all_that_they_take() {
    for_random_bodies(|world, dice, seed| {
        let (before, path) = (totals(world).0, random_path(world, dice));
        let mut cuts = world.slice(Slice::along(path.clone()).width(dice.between(0.0, 0.03))).unwrap();
        cuts.extend(world.carve(Carve::new(Shape::circle(0.15).at(path[1]))).unwrap());
        let (removed, dropped) =
            cuts.iter().fold((0.0, 0.0), |sum, cut| (sum.0 + cut.removed_area, sum.1 + cut.dropped_mass));
        near(format!("area, seed {seed}"), totals(world).0 + removed, before, 2e-5 * before + dropped);
    });
}

#[test]
fn pieces_do_not_burst_apart() {
    let (mut world, mut dice) = (world(0.0), Dice(3));
    world.add(Body::dynamic().with(Shape::polygon(blob(&mut dice, 200, 3.0)))).unwrap();
    for _ in 0..20 {
        let (through, along) = (dice.between(0.0, 2.0) * dice.direction(), 9.0 * dice.direction());
        world.slice([through - along, through + along]).unwrap();
    }
    let centers: Vec<_> = world.bodies().map(|piece| piece.center()).collect();
    run(&mut world, 30);
    assert!(centers.len() > 100);
    world.bodies().zip(centers).for_each(|(piece, center)| near("piece", piece.center(), center, 0.01));
}
