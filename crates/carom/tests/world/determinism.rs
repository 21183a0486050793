//! The same bits on every path.

use carom::{Events, Simd, World};

use crate::common::*;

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
