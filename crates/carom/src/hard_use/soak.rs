//! A game that never ends must not grow.

use std::collections::VecDeque;

use super::dice::Dice;
use crate::{Body, BodyId, BodyRef, BodyType, Carve, Fracture, Joint, Shape, Vec2, World, vec2};

/// The oldest bodies are removed to keep to this many.
const BODIES: usize = 8;

/// Steps between one piece of ground and the next, in which it is carved a few times.
const GROUND_LIFE: u64 = 1000;

/// Throws a body up, or cuts or joins one. What the world refuses is skipped.
fn act(world: &mut World, dice: &mut Dice, alive: &VecDeque<BodyId>) {
    let any = |dice: &mut Dice| alive.get(dice.below(BODIES)).and_then(|&id| world.body(id).ok());
    let [first, second] = [any(dice), any(dice)].map(|body| body.map(|body| (body.id(), body.center())));
    match (dice.below(8), first, second) {
        (0, Some((_, at)), _) => _ = world.slice([at - Vec2::ONE, at + Vec2::ONE]),
        (1, Some((id, _)), _) => _ = world.fracture(Fracture::new(id, 3).seed(dice.bits())),
        (2, ..) => _ = world.carve(Carve::new(Shape::circle(0.3).at([dice.length(-9.0, 9.0), 0.0]))),
        (3, Some((a, on_a)), Some((b, on_b))) => _ = world.add_joint(Joint::rope(a, b, on_a, on_b)),
        _ => {
            let body = Body::dynamic().at(vec2(dice.length(-9.0, 9.0), 2.0)).velocity(dice.vector(5.0));
            _ = world.add(body.name(dice.bits().to_string()).with(dice.plain_shape().restitution(0.4)));
        }
    }
}

/// The memory that the process holds, in kB.
fn resident() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
    line.trim_end_matches("kB").trim().parse().unwrap()
}

/// `cargo test --release -p carom --lib a_million -- --ignored --nocapture`
#[test]
#[ignore = "takes minutes, and needs the process to itself"]
fn a_million_steps_of_spawning_cutting_and_removing_leave_memory_flat() {
    const STEPS: u64 = 1_000_000;
    let (mut world, mut dice, mut ground) = (World::new(), Dice::new(1), None);
    let (mut readings, mut removed, mut cuts) = (Vec::new(), 0, 0);
    for step in 0..STEPS {
        if step % GROUND_LIFE == 0 {
            let new = world.add(Body::fixed().at([0.0, -2.0]).with(Shape::rect(24.0, 4.0))).unwrap();
            ground.replace(new).into_iter().for_each(|old| world.remove(old).unwrap());
        }
        if step % 10 == 0 {
            let is_loose = |body: &BodyRef| body.body_type() == BodyType::Dynamic || Some(body.id()) != ground;
            let mut alive: VecDeque<_> = world.bodies().filter(is_loose).map(BodyRef::id).collect();
            while alive.len() > BODIES {
                world.remove(alive.pop_front().unwrap()).unwrap();
                removed += 1;
            }
            act(&mut world, &mut dice, &alive);
        }
        world.step();
        cuts += world.events().cuts().len();
        if (step + 1) % (STEPS / 10) == 0 {
            world.audit();
            readings.push(resident());
            println!("step {}: {} kB, {cuts} cuts, {removed} bodies removed", step + 1, resident());
        }
    }
    // Buffers keep the size of the busiest moment so far. A leak of two bytes a step would be more than this.
    assert!(readings[9] <= readings[4] + 512, "{readings:?} kB");
}
