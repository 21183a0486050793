//! Energy over many bounces.

use anyhow::Result;
use bench_protocol::State;
use carom::{Body, Shape, Vec2, vec2};

use super::{Case, Lab, percent_off, worst, worst_trial};
use crate::scenes::{GRAVITY, elastic, falling, floating, grid, ground, loose, polar, walls};

pub const CASES: &[Case] = &[
    Case { title: "200 elastic balls, after 60 s", figure: "energy, %", limit: 1.0, run: gas },
    Case { title: "Spinning elastic boxes and capsules, after 20 s", figure: "energy, %", limit: 1.0, run: spinners },
    Case { title: "A bouncy heap never gains energy", figure: "rise, % of a 1 m lift", limit: 1.0, run: heap_gain },
    Case { title: "A bouncy heap comes to rest", figure: "awake after 40 s, of 90", limit: 0.0, run: heap_rest },
];

/// The energy of all but the first body, which is the room.
fn energy(frame: &[State], gravity: f32) -> f32 {
    let each = |body: &State| {
        let per_kg = 0.5 * Vec2::from(body.velocity).length_squared() + gravity * body.center[1];
        body.mass * per_kg + 0.5 * body.inertia * body.spin * body.spin
    };
    frame[1..].iter().map(each).sum()
}

fn energy_change(lab: &Lab, bodies: Vec<Body>, steps: u64) -> Result<f32> {
    let room = ground(walls(14.0, 2.0).map(elastic));
    let frames = lab.film(&floating([room].into_iter().chain(bodies)), steps, steps)?;
    Ok(percent_off(energy(&frames[1], 0.0), energy(&frames[0], 0.0)))
}

fn gas(lab: &mut Lab) -> Result<f32> {
    worst_trial([2.0, 20.0], |speed| {
        let ball = |(j, i): (f32, f32)| {
            loose(elastic(Shape::circle(0.25)), [0.7 * i - 6.65, 1.4 * j - 6.3])
                .velocity(polar(speed, lab.random.angle()))
        };
        let balls = grid(10, 20).map(ball).collect();
        energy_change(lab, balls, 3600)
    })
}

fn spinners(lab: &mut Lab) -> Result<f32> {
    worst_trial([Shape::rect(0.8, 0.4), Shape::capsule([-0.3, 0.0], [0.3, 0.0], 0.15)], |shape| {
        let body = |(j, i)| {
            let body = loose(elastic(shape.clone()), 2.0 * vec2(i, j) - 5.0).angle(lab.random.angle());
            body.velocity(polar(5.0, lab.random.angle())).spin(lab.random.between(-8.0, 8.0))
        };
        let bodies = grid(6, 6).map(body).collect();
        energy_change(lab, bodies, 1200)
    })
}

fn heap(lab: &mut Lab) -> Result<Vec<Vec<State>>> {
    let ball = |(j, i): (f32, f32)| {
        let at = [0.58 * i - 2.7 + lab.random.between(0.0, 0.05), 0.6 * j - 2.5];
        loose(Shape::circle(0.25).restitution(0.8), at).angular_damping(1.0)
    };
    let scene = falling([ground(walls(6.0, 1.0))].into_iter().chain(grid(9, 10).map(ball)));
    lab.film(&scene, 2400, 20)
}

fn heap_gain(lab: &mut Lab) -> Result<f32> {
    let frames = heap(lab)?;
    let weight: f32 = frames[0][1..].iter().map(|ball| GRAVITY * ball.mass).sum();
    Ok(worst(frames.windows(2).map(|pair| 100.0 * (energy(&pair[1], GRAVITY) - energy(&pair[0], GRAVITY)) / weight)))
}

fn heap_rest(lab: &mut Lab) -> Result<f32> {
    Ok(heap(lab)?.last().into_iter().flat_map(|frame| &frame[1..]).filter(|ball| !ball.asleep).count() as f32)
}
