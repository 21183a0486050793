//! Impacts that pass from body to body.

use anyhow::Result;
use carom::{Body, Joint, Scene, Shape, vec2};

use super::{Case, Lab, velocity_error, worst, worst_trial};
use crate::scenes::{elastic, falling, floating, ground, loose, polar};

const VELOCITY: &str = "velocity, % of striker's";

pub const CASES: &[Case] = &[
    Case { title: "A Newton's cradle, added in any order", figure: VELOCITY, limit: 1.0, run: floating_cradle },
    Case { title: "A Newton's cradle on the ground", figure: VELOCITY, limit: 1.0, run: grounded_cradle },
    Case { title: "A Newton's cradle on hinges", figure: "swing, mm", limit: 30.0, run: hanging_cradle },
    Case { title: "A slow ball hits a sleeping one", figure: VELOCITY, limit: 1.0, run: sleeper },
];

/// A striker meets four balls in a row. The last should leave with its speed, and the rest should stop.
fn cradle(lab: &mut Lab, stage: fn(Vec<Body>) -> Scene) -> Result<f32> {
    worst_trial([0.5, 2.0, 5.0].into_iter().flat_map(|speed| [(speed, 1.0), (speed, 1.01)]), |(speed, pitch)| {
        let ball = |x: f32| loose(elastic(Shape::circle(0.5)), [x, 0.5]);
        let mut balls: Vec<Body> =
            (0..4).map(|k| ball(k as f32 * pitch)).chain([ball(-1.5).velocity([speed, 0.0])]).collect();
        lab.random.shuffle(&mut balls);
        let mut end = lab.end(&stage(balls), 240)?[..5].to_vec();
        end.sort_by(|a, b| a.at[0].total_cmp(&b.at[0]));
        Ok(worst(
            end.iter().zip([0.0, 0.0, 0.0, 0.0, speed]).map(|(ball, want)| velocity_error(ball, [want, 0.0], speed)),
        ))
    })
}

fn floating_cradle(lab: &mut Lab) -> Result<f32> {
    cradle(lab, floating)
}

fn grounded_cradle(lab: &mut Lab) -> Result<f32> {
    cradle(lab, |balls| falling(balls.into_iter().chain([ground([Shape::rect(100.0, 2.0).at([0.0, -1.0])])])))
}

/// While the last ball is out, it should reach as far as the first was drawn back, and the others should hang still.
fn hanging_cradle(lab: &mut Lab) -> Result<f32> {
    let (length, swing) = (2.0, lab.random.between(0.4, 0.6));
    let (mut scene, pivot) = (falling([]), |k: usize| vec2(0.5 * k as f32, 0.0));
    for k in 0..5 {
        let cord = polar(length, if k == 0 { -swing } else { 0.0 }).perp();
        scene.bodies.push(loose(elastic(Shape::circle(0.25)), pivot(k) - cord).name(k.to_string()));
        scene.joints.push(Joint::hinge("beam", k.to_string(), pivot(k)));
    }
    scene.bodies.push(Body::fixed().name("beam"));
    let frames = lab.film(&scene, 115, 1)?;
    let reach = |k: usize| worst(frames[55..].iter().map(|frame| (frame[k].at[0] - pivot(k).x).abs()));
    Ok(1e3 * worst((0..4).map(reach).chain([(reach(4) - length * swing.sin()).abs()])))
}

fn sleeper(lab: &mut Lab) -> Result<f32> {
    let (ball, speed) = (|x| loose(elastic(Shape::circle(0.0286)), [x, 0.0]), 0.3);
    let end = lab.end(&floating([ball(-0.5).velocity([speed, 0.0]), ball(0.0).asleep(true)]), 120)?;
    Ok(worst([velocity_error(&end[0], [0.0, 0.0], speed), velocity_error(&end[1], [speed, 0.0], speed)]))
}
