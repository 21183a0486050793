//! The same bits on every path.

use std::sync::{Arc, Mutex};

use carom::{Events, Job, Simd, World};

use crate::common::*;
use crate::joints_under_load::any_joint;

fn history(mut world: World, steps: usize) -> (u64, Vec<Events>) {
    let events = (0..steps).map(|_| {
        world.step();
        world.events().clone()
    });
    let events = events.collect();
    (world.hash(), events)
}

#[test]
fn every_instruction_set_gives_the_same_state_and_events() {
    let world = mixed_heap(300, 1);
    let wanted = history(world.clone(), 200);
    for simd in Simd::available() {
        let mut world = world.clone();
        world.set_simd(simd).unwrap();
        assert!(history(world, 200) == wanted, "{simd}");
    }
    assert_ne!(history(mixed_heap(300, 2), 200).0, wanted.0);
}

#[test]
fn threads_give_the_same_state_and_events() {
    let mut world = mixed_heap(2500, 3);
    run(&mut world, 260);
    assert!(world.counts().contacts > 5000, "too small to be shared between threads");
    let wanted = history(world.clone(), 20);
    for threads in [2, 7] {
        let mut world = world.clone();
        world.set_threads(threads);
        assert!(history(world, 20) == wanted, "{threads} threads");
    }
}

#[test]
fn threads_give_the_same_impacts() {
    let (mut world, mut random) = (world(0.0), Dice(4));
    world.add(room(30.0, 1.0)).unwrap();
    for index in 0..1600 {
        let at = [(index % 40) as f32 * 0.7 - 13.7, (index / 40) as f32 * 0.7 - 13.7];
        put(&mut world, elastic(regular_polygon(3 + index % 4, 0.3)), at, 9.0 * random.direction());
    }
    let wanted = history(world.clone(), 20);
    assert!(wanted.1[19].hits().len() > 200, "too few to be shared between threads");
    world.set_threads(2);
    assert!(history(world, 20) == wanted);
}

/// Enough bodies, joined in pairs in every way, to be shared between threads.
fn jointed_crowd() -> World {
    let mut world = mixed_heap(2500, 3);
    run(&mut world, 200);
    let bodies: Vec<_> = world.bodies().filter(|body| body.mass() > 0.0).map(|body| (body.id(), body.at())).collect();
    for (index, pair) in bodies.chunks_exact(2).enumerate() {
        world.add_joint(any_joint(index, [pair[0].0, pair[1].0], [pair[0].1, pair[1].1])).unwrap();
    }
    world
}

#[test]
fn an_executor_gives_the_same_bits_whether_its_jobs_run_at_once_in_place_late_or_never() {
    let world = jointed_crowd();
    let (wanted, late) = (history(world.clone(), 12), Arc::new(Mutex::new(Vec::new())));
    let with = |executor: Box<dyn Fn(Job) + Send + Sync>| {
        let mut world = world.clone();
        world.set_executor(6, executor);
        history(world, 12)
    };
    assert!(with(Box::new(|job| drop(std::thread::spawn(|| job.run())))) == wanted);
    assert!(with(Box::new(Job::run)) == wanted);
    let queue = late.clone();
    assert!(with(Box::new(move |job| queue.lock().unwrap().push(job))) == wanted);
    let jobs = std::mem::take(&mut *late.lock().unwrap());
    assert!(!jobs.is_empty(), "too small to be shared between threads");
    std::thread::spawn(|| jobs.into_iter().for_each(Job::run)).join().unwrap();
}
