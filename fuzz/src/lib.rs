//! What the fuzz targets share.

pub mod json;

use carom::World;

/// More would slow the fuzzer down, and reach no new code.
const MAX_PARTS: usize = 1500;

/// Whether the world is still small enough to go on with.
pub fn is_small(world: &World) -> bool {
    world.bodies().map(|body| body.parts().count()).sum::<usize>() <= MAX_PARTS
}

/// Takes some steps. The world must stay finite, and its save must open.
pub fn exercise(world: &mut World, steps: usize) {
    for _ in 0..steps {
        assert_finite(world);
        if !is_small(world) {
            return;
        }
        world.step();
    }
    assert_finite(world);
    World::load(&world.save()).expect("a world's own save opens");
}

fn assert_finite(world: &World) {
    for body in world.bodies() {
        let vectors = [body.at(), body.center(), body.velocity()].map(|vector| vector.to_array());
        let numbers = [body.angle(), body.spin(), body.mass(), body.inertia()];
        let is_finite = vectors.as_flattened().iter().chain(&numbers).all(|number| number.is_finite());
        assert!(is_finite, "{:?} is not finite after {} steps: {vectors:?} {numbers:?}", body.id(), world.steps());
    }
}
