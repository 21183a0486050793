//! A character runs through a small level in pixels: up stairs, down a slope, across a gap on a ferry, and into a crate.
//!
//! `cargo run -p carom --example platformer` prints what it stands on as it goes.

use carom::{Body, BodyId, Character, Clock, Settings, Shape, World, YAxis};

/// px/s.
const RUN_SPEED: f32 = 120.0;

/// s: frames come at a rate that has nothing to do with that of the steps.
const FRAME: f32 = 1.0 / 144.0;

/// Builds the level, with the ground at y = 400, and returns the ferry.
fn build_level(world: &mut World) -> carom::Result<BodyId> {
    let mut fixed = |name, shape| world.add(Body::fixed().name(name).with(shape));
    fixed("near bank", Shape::rect(500.0, 40.0).at([250.0, 420.0]))?;
    fixed("first stair", Shape::rect(100.0, 10.0).at([150.0, 395.0]))?;
    fixed("second stair", Shape::rect(60.0, 10.0).at([170.0, 385.0]))?;
    fixed("slope", Shape::polygon([[200.0, 380.0], [260.0, 400.0], [200.0, 400.0]]))?;
    fixed("far bank", Shape::rect(600.0, 40.0).at([1000.0, 420.0]))?;
    world.add(Body::dynamic().name("crate").at([800.0, 384.0]).with(Shape::rect(48.0, 32.0).density(0.5)))?;
    world.add(Body::kinematic().name("ferry").at([540.0, 405.0]).with(Shape::rect(80.0, 10.0).one_way(true)))
}

/// What the game does before each step: it moves the platforms first, and then the hero.
fn play(world: &mut World, hero: &mut Character, ferry: BodyId) -> carom::Result<()> {
    let (hero_x, ferry_x) = (world.body(hero.body())?.at().x, world.body(ferry)?.at().x);
    let is_aboard = hero.ground().is_some_and(|ground| ground.body == ferry) && hero_x >= ferry_x;
    let is_crossing = is_aboard && ferry_x < 660.0;
    if is_crossing {
        world.body_mut(ferry)?.move_to([ferry_x + 1.0, 405.0], 0.0)?;
    }
    hero.velocity.x = if is_crossing { 0.0 } else { RUN_SPEED };
    hero.update(world)
}

fn main() -> carom::Result<()> {
    let mut world = World::with_settings(Settings::default().pixels_per_meter(32.0).y_axis(YAxis::Down))?;
    let ferry = build_level(&mut world)?;
    let body = world.add(Body::kinematic().at([40.0, 300.0]).with(Shape::capsule([0.0, -10.0], [0.0, -46.0], 10.0)))?;
    let (mut hero, mut clock, mut last) = (Character::new(&world, body)?, Clock::new(), String::new());

    for frame in 0..(8.0 / FRAME) as u32 {
        for _ in 0..clock.advance(&world, FRAME)? {
            play(&mut world, &mut hero, ferry)?;
            world.step();
        }
        let name = |surface: Option<carom::Surface>| world.body(surface?.body).ok()?.name();
        let pushing = name(hero.wall()).map_or(String::new(), |wall| format!(", pushing the {wall}"));
        let doing = name(hero.ground()).map_or("in the air".into(), |ground| format!("on the {ground}{pushing}"));
        if doing != last {
            let at = world.body(body)?.pose_between(clock.alpha()).at;
            println!("{:4.1} s at ({:3.0}, {:3.0}): {doing}", frame as f32 * FRAME, at.x, at.y);
            last = doing;
        }
    }
    Ok(())
}
