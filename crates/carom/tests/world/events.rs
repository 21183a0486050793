//! Begins, ends and hits.

use std::collections::HashSet;
use std::f32::consts::PI;

use carom::{Body, Hit, Shape, World};

use crate::common::*;

/// The begins, hits and ends of the next steps.
fn collect(world: &mut World, steps: usize) -> (usize, Vec<Hit>, usize) {
    let mut all = (0, Vec::new(), 0);
    for _ in 0..steps {
        world.step();
        all.0 += world.events().begins().len();
        all.1.extend(world.events().hits());
        all.2 += world.events().ends().len();
    }
    all
}

#[test]
fn a_hit_gives_point_normal_speed_and_impulse() {
    for (restitution, ends) in [(0.5, 1), (0.0, 0)] {
        let mut world = world(0.0);
        let ground = world.add(floor()).unwrap();
        let ball = put(&mut world, Shape::circle(0.5).restitution(restitution), [2.0, 1.53], [0.0, -4.0]);
        let (begun, hits, ended) = collect(&mut world, 60);
        let [hit] = hits[..] else { panic!("{hits:?}") };
        assert_eq!((begun, hit.a, hit.b, ended), (1, ground, ball, ends));
        near("point", hit.point, [2.0, 0.0], 0.005);
        near("normal", hit.normal, [0.0, 1.0], 1e-6);
        near("speed", hit.speed, 4.0, 1e-3);
        near("impulse", hit.impulse, (1.0 + restitution) * PI, 0.01);
    }
}

#[test]
fn sliding_from_part_to_part_is_no_event() {
    let mut world = world(10.0);
    world.add(Body::fixed().with(Shape::chain((0..40).map(|x| [x as f32, 0.0])))).unwrap();
    put(&mut world, Shape::circle(0.25), [0.5, 0.25], [6.0, 0.0]);
    let (begun, hits, ended) = collect(&mut world, 240);
    assert_eq!((begun, hits.len(), ended), (1, 0, 0));
}

#[test]
fn every_begin_gets_exactly_one_end() {
    let (mut world, mut dice) = (mixed_heap(150, 4), Dice(5));
    let (mut touching, mut begun) = (HashSet::new(), 0);
    let mut ids: Vec<_> = world.bodies().map(|body| body.id()).collect();
    for step in 0.. {
        if step > 100 && step % 2 == 0 {
            let Some(id) = ids.pop() else { break };
            world.remove(id).unwrap();
        }
        if step % 9 == 0 && ids.len() > 1 {
            let moved = ids[dice.between(1.0, ids.len() as f32) as usize];
            world.body_mut(moved).unwrap().set_at(dice.direction() * 3.0).unwrap();
        }
        world.step();
        begun += world.events().begins().len();
        world.events().begins().iter().for_each(|&touch| assert!(touching.insert(touch), "begun twice"));
        world.events().ends().iter().for_each(|touch| assert!(touching.remove(touch), "ended twice"));
    }
    assert!(begun > 1000 && touching.is_empty(), "{begun} begun, {} not ended", touching.len());
}
