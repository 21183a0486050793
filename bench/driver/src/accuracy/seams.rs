//! A flat floor should be flat, whatever it is made of.

use anyhow::Result;
use carom::{Body, Shape, Vec2};

use super::{Case, Lab, worst, worst_trial};
use crate::scenes::{falling, ground, loose};

const VELOCITY: &str = "velocity, m/s";

pub const CASES: &[Case] = &[
    Case { title: "A box and a ball slide over 200 separate tiles", figure: VELOCITY, limit: 0.02, run: tiles },
    Case { title: "A box and a ball slide over 200 shapes of one body", figure: VELOCITY, limit: 0.02, run: compound },
    Case { title: "A real step of 5 cm stops a box", figure: "place, mm", limit: 50.0, run: real_step },
];

fn tile(x: f32, top: f32) -> Body {
    ground([Shape::rect(1.0, 1.0)]).at([x, top - 0.5])
}

/// Slides things without friction along a floor whose top is at y = 0, for 20 s.
fn slide(lab: &mut Lab, floor: &[Body]) -> Result<f32> {
    worst_trial([Shape::rect(0.5, 0.5), Shape::circle(0.25)], |shape| {
        let velocity = lab.random.between(4.0, 9.0) * Vec2::X;
        let slider = loose(shape.friction(0.0), [0.0, 0.25]).velocity(velocity);
        let frames = lab.film(&falling([slider].into_iter().chain(floor.to_vec())), 1200, 60)?;
        Ok(worst(frames.iter().map(|frame| velocity.distance(frame[0].velocity.into()))))
    })
}

fn tiles(lab: &mut Lab) -> Result<f32> {
    slide(lab, &(0..200).map(|k| tile(k as f32, 0.0)).collect::<Vec<_>>())
}

/// Each stretch of the floor is a shape of one body.
fn compound(lab: &mut Lab) -> Result<f32> {
    slide(lab, &[ground((0..200).map(|k| Shape::rect(1.0, 1.0).at([k as f32, -0.5])))])
}

fn real_step(lab: &mut Lab) -> Result<f32> {
    let slider = loose(Shape::rect(0.5, 0.5).friction(0.0), [0.0, 0.25]).velocity([3.0, 0.0]).lock_rotation(true);
    let floor = (0..10).map(|k| tile(k as f32, if k < 5 { 0.0 } else { 0.05 }));
    Ok(1e3 * Vec2::new(4.25, 0.25).distance(lab.end(&falling([slider].into_iter().chain(floor)), 180)?[0].at.into()))
}
