//! One bounce at a time.

use std::f32::consts::{FRAC_PI_2, PI};

use anyhow::Result;
use bench_protocol::State;
use carom::{Body, Scene, Shape, Vec2, vec2};

use super::{Case, Lab, in_lane, percent_off, velocity_error, worst, worst_trial};
use crate::scenes::{GRAVITY, elastic, falling, floating, ground, loose, polar};

const VELOCITY: &str = "velocity, % of speed";

pub const CASES: &[Case] = &[
    Case { title: "A dropped ball rises to e² of its height", figure: "height, %", limit: 1.0, run: drop_height },
    Case { title: "An elastic ball bounces 50 times", figure: "height, %", limit: 1.0, run: fifty_bounces },
    Case { title: "A box that lands flat rises again", figure: "height, %", limit: 1.0, run: flat_landing_height },
    Case { title: "A box that lands flat stays flat", figure: "spin, rad/s", limit: 0.01, run: flat_landing_spin },
    Case { title: "A ball meets a slope at any angle", figure: VELOCITY, limit: 0.5, run: slope },
    Case { title: "Balls of 1 cm to 100 m, to 400 m/s, 30 to 240 Hz", figure: VELOCITY, limit: 0.5, run: scales },
    Case { title: "A ball clips the end of a segment", figure: VELOCITY, limit: 0.5, run: segment_end },
    Case { title: "A ball clips the corner of a box", figure: VELOCITY, limit: 0.5, run: box_corner },
    Case { title: "Balls of unequal mass collide", figure: "velocity, m/s", limit: 0.03, run: unequal_masses },
    Case {
        title: "A half-ball hit at 10 m/s leaves at 30°",
        figure: "hits missed or 0.1° off, of 60",
        limit: 0.0,
        run: half_ball,
    },
    Case { title: "A ball rolls off the end of a slope", figure: VELOCITY, limit: 2.0, run: roll_off },
];

fn floor() -> Body {
    ground([Shape::rect(200.0, 2.0).at([0.0, -1.0])])
}

/// The height of the top of each bounce of a body whose origin is `rest` above its underside. A body that never
/// bounces gives one top, of no height.
fn tops(frames: &[Vec<State>], body: usize, rest: f32) -> Vec<f32> {
    let heights: Vec<f32> = frames.iter().map(|frame| frame[body].at[1] - rest).collect();
    let tops: Vec<f32> = heights.windows(3).filter(|h| h[0] < h[1] && h[1] >= h[2]).map(|h| h[1]).collect();
    if tops.is_empty() { vec![0.0] } else { tops }
}

fn reflect(velocity: Vec2, normal: Vec2, restitution: f32) -> Vec2 {
    velocity - (1.0 + restitution) * velocity.dot(normal) * normal
}

fn drop_height(lab: &mut Lab) -> Result<f32> {
    let drops = [0.5, 0.8, 1.0].repeat(5).into_iter().map(|e| (e, lab.random.between(1.5, 4.0))).collect::<Vec<_>>();
    let ball =
        |(i, &(e, height)): (usize, &(f32, f32))| loose(Shape::circle(0.25).restitution(e), [i as f32, height + 0.25]);
    let frames = lab.film(&falling(drops.iter().enumerate().map(ball).chain([floor()])), 150, 1)?;
    Ok(worst(drops.iter().enumerate().map(|(i, (e, height))| percent_off(tops(&frames, i, 0.25)[0], e * e * height))))
}

fn fifty_bounces(lab: &mut Lab) -> Result<f32> {
    let height = lab.random.between(2.0, 3.0);
    let frames = lab.film(&falling([loose(elastic(Shape::circle(0.5)), [0.0, height + 0.5]), floor()]), 4800, 1)?;
    Ok(worst(tops(&frames, 0, 0.5).into_iter().map(|top| percent_off(top, height))))
}

/// A box falls 2 m onto a post that is narrower than it.
fn flat_landing(lab: &Lab) -> Result<Vec<Vec<State>>> {
    let post = ground([Shape::rect(0.6, 2.0).at([0.0, -1.0])]);
    lab.film(&falling([loose(elastic(Shape::rect(1.0, 1.0)), [0.0, 2.5]), post]), 100, 1)
}

fn flat_landing_height(lab: &mut Lab) -> Result<f32> {
    Ok(percent_off(tops(&flat_landing(lab)?, 0, 0.5)[0], 2.0))
}

fn flat_landing_spin(lab: &mut Lab) -> Result<f32> {
    Ok(worst(flat_landing(lab)?.iter().map(|frame| frame[0].spin.abs())))
}

/// Throws a ball at a segment, with a random tilt, heading, restitution and time of contact.
fn rebound(lab: &mut Lab, radius: f32, speed: f32, hz: f32) -> Result<f32> {
    let (tilt, restitution) = (lab.random.between(-PI, PI), lab.random.between(0.3, 1.0));
    let (normal, velocity) = (polar(1.0, tilt + FRAC_PI_2), polar(speed, tilt - lab.random.between(0.5, 2.6)));
    let start = radius * normal - velocity * lab.random.between(0.1, 0.3);
    let ball = loose(Shape::circle(radius).restitution(restitution).friction(0.0), start).velocity(velocity);
    let scene = floating([ball, ground([Shape::segment([-50.0, 0.0], [50.0, 0.0])]).angle(tilt)]);
    let end = lab.end(&Scene { world: scene.world.hz(hz), ..scene }, (0.6 * hz) as u64)?;
    Ok(velocity_error(&end[0], reflect(velocity, normal, restitution), speed))
}

fn slope(lab: &mut Lab) -> Result<f32> {
    worst_trial([0.3, 4.0, 60.0].repeat(3), |speed| rebound(lab, 0.2, speed, 60.0))
}

fn scales(lab: &mut Lab) -> Result<f32> {
    let trials = [30.0, 240.0]
        .into_iter()
        .flat_map(|hz| [(0.005, 2.0, hz), (0.005, 400.0, hz), (50.0, 2.0, hz), (50.0, 400.0, hz)]);
    worst_trial(trials, |(radius, speed, hz)| rebound(lab, radius, speed, hz))
}

/// Balls fall on an obstacle that ends at the origin, each a different distance beyond its end. The last clears it.
fn clip(lab: &mut Lab, obstacle: Shape) -> Result<f32> {
    let (radius, velocity) = (0.5, vec2(0.0, -8.0));
    let offsets: Vec<f32> = (0..10).map(|_| lab.random.between(0.05, 0.45)).chain([0.53]).collect();
    let balls = offsets.iter().enumerate().map(|(lane, &x)| {
        loose(in_lane(elastic(Shape::circle(radius)), lane), [x, lab.random.between(2.0, 3.0)]).velocity(velocity)
    });
    let scene = floating(balls.chain([ground([obstacle.layers(u32::MAX)])]));
    let want =
        |x: f32| if x < radius { reflect(velocity, Vec2::from_angle((x / radius).acos()), 1.0) } else { velocity };
    Ok(worst(offsets.iter().zip(lab.end(&scene, 40)?).map(|(&x, ball)| velocity_error(&ball, want(x), 8.0))))
}

fn segment_end(lab: &mut Lab) -> Result<f32> {
    clip(lab, Shape::segment([-5.0, 0.0], [0.0, 0.0]))
}

fn box_corner(lab: &mut Lab) -> Result<f32> {
    clip(lab, Shape::rect(4.0, 2.0).at([-2.0, -1.0]))
}

/// Each pair is placed by running its contact backward in time.
fn unequal_masses(lab: &mut Lab) -> Result<f32> {
    let (mut balls, mut wanted, random) = (Vec::new(), Vec::new(), &mut lab.random);
    for lane in 0..30 {
        let (normal, time) = (polar(1.0, random.angle()), random.between(0.1, 0.2));
        let pair = [-normal, normal].map(|side| {
            let (radius, density) = (random.between(0.1, 0.6), random.between(0.5, 8.0));
            let velocity = polar(random.between(0.0, 2.5), random.angle()) - 5.0 * side;
            let shape = in_lane(elastic(Shape::circle(radius).density(density)), lane);
            balls.push(loose(shape, radius * side - time * velocity).velocity(velocity));
            (density * radius * radius, velocity)
        });
        let drift = (pair[0].0 * pair[0].1 + pair[1].0 * pair[1].1) / (pair[0].0 + pair[1].0);
        wanted.extend(pair.map(|(_, velocity)| drift + reflect(velocity - drift, normal, 1.0)));
    }
    Ok(worst(lab.end(&floating(balls), 30)?.iter().zip(wanted).map(|(ball, want)| want.distance(ball.velocity.into()))))
}

/// The striker is aimed at the edge of a snooker-sized ball, which is either still or coming to meet it.
fn half_ball(lab: &mut Lab) -> Result<f32> {
    let mut wrong = 0;
    for approach in [Vec2::ZERO, vec2(-10.0, 0.0)] {
        let scene = floating((0..30).flat_map(|lane| {
            let ball = in_lane(elastic(Shape::circle(0.026)), lane);
            let striker = loose(ball.clone(), [lab.random.between(-0.84, -0.5), 0.0]).velocity([10.0, 0.0]);
            [loose(ball, [0.0, 0.026]).velocity(approach), striker]
        }));
        let is_right = |kick: Vec2| kick.length() > 1.0 && (kick.to_angle().to_degrees() - 30.0).abs() <= 0.1;
        wrong += lab
            .end(&scene, 12)?
            .iter()
            .step_by(2)
            .filter(|ball| !is_right(Vec2::from(ball.velocity) - approach))
            .count();
    }
    Ok(wrong as f32)
}

/// A disc that rolls down a slope gains two thirds of the speed² that it would by sliding. Then it falls freely.
fn roll_off(lab: &mut Lab) -> Result<f32> {
    let (tilt, length, radius) = (lab.random.between(0.3, 0.6), 4.0, 0.2);
    let downhill = polar(1.0, -tilt);
    let ball = loose(Shape::circle(radius), radius * downhill.perp() - length * downhill);
    let slope = ground([Shape::segment(-2.0 * length * downhill, Vec2::ZERO)]);
    let acceleration = 2.0 / 3.0 * GRAVITY * tilt.sin();
    let (rolling, seconds) = ((2.0 * length / acceleration).sqrt(), 2.5);
    let want = acceleration * rolling * downhill - GRAVITY * (seconds - rolling) * Vec2::Y;
    Ok(velocity_error(&lab.end(&falling([ball, slope]), (60.0 * seconds) as u64)?[0], want, want.length()))
}
