//! Nothing should pass through anything.

use anyhow::Result;
use bench_protocol::State;
use carom::{Body, Joint, Scene, Shape, Vec2};

use super::{Case, Lab, in_lane, percent_off, velocity_error, worst};
use crate::scenes::{elastic, floating, ground, loose, polar, walls};

pub const CASES: &[Case] = &[
    Case {
        title: "A ball at 300 m/s between 2 cm walls",
        figure: "speed, %; 100 if it gets out",
        limit: 1.0,
        run: thin_walls,
    },
    Case { title: "Small bodies meet at 200 m/s", figure: "pairs that cross, of 45", limit: 0.0, run: head_on },
    Case { title: "A paddle at 120 m/s hits a ball", figure: "velocity, %", limit: 1.0, run: fast_paddle },
    Case { title: "A paddle spins at 30 rad/s", figure: "balls missed, of 20", limit: 0.0, run: spinning_paddle },
    Case { title: "A motor swings a flipper", figure: "balls missed, of 10", limit: 0.0, run: flipper },
    Case { title: "A bullet or piston drives a body at a wall", figure: "bodies that get out", limit: 0.0, run: crush },
];

/// Metres across the room that the cases play in.
const ROOM: f32 = 10.0;

fn gets_out(frames: &[Vec<State>], body: usize) -> bool {
    !frames.iter().all(|frame| Vec2::from(frame[body].at).abs().max_element() < ROOM / 2.0)
}

fn speed(body: &State) -> f32 {
    Vec2::from(body.velocity).length()
}

fn thin_walls(lab: &mut Lab) -> Result<f32> {
    let ball = loose(elastic(Shape::circle(0.05)), Vec2::ZERO).velocity(polar(300.0, lab.random.between(0.2, 1.3)));
    let frames = lab.film(&floating([ball, ground(walls(ROOM, 0.02))]), 3000, 10)?;
    Ok(if gets_out(&frames, 0) {
        100.0
    } else {
        worst(frames.iter().map(|frame| percent_off(speed(&frame[0]), 300.0)))
    })
}

fn head_on(lab: &mut Lab) -> Result<f32> {
    let mut crossed = 0;
    for shape in [Shape::circle(0.05), elastic(Shape::circle(0.05)), Shape::rect(0.1, 0.1)] {
        let scene = floating((0..15).flat_map(|lane| [(lane, -1.0), (lane, 1.0)]).map(|(lane, side)| {
            loose(in_lane(shape.clone(), lane), [side * lab.random.between(3.0, 5.0), 0.0])
                .velocity([-100.0 * side, 0.0])
        }));
        crossed += lab.end(&scene, 10)?.chunks(2).filter(|pair| pair[0].at[0] >= pair[1].at[0]).count();
    }
    Ok(crossed as f32)
}

fn fast_paddle(lab: &mut Lab) -> Result<f32> {
    let paddle = Body::kinematic().at([lab.random.between(-5.0, -3.0), 0.0]).velocity([120.0, 0.0]);
    let ball = loose(Shape::circle(0.1).restitution(0.5), Vec2::ZERO);
    Ok(velocity_error(&lab.end(&floating([ball, paddle.with(Shape::rect(0.1, 2.0))]), 10)?[0], [180.0, 0.0], 180.0))
}

/// A blade 1 m long, from the origin along +x.
fn blade() -> Shape {
    Shape::rect(1.0, 0.04).at([0.5, 0.0]).density(50.0).layers(u32::MAX)
}

/// A ball 0.8 m out that a blade hits at 30 rad/s leaves at about 24 m/s. One that is this slow was only brushed.
const STRUCK_SPEED: f32 = 10.0;

fn spinning_paddle(lab: &mut Lab) -> Result<f32> {
    let ball = |lane| loose(in_lane(Shape::circle(0.03), lane), polar(0.8, lab.random.between(0.2, 3.0)));
    let scene = floating((0..20).map(ball).chain([Body::kinematic().spin(30.0).with(blade())]));
    Ok(lab.end(&scene, 10)?[..20].iter().filter(|ball| speed(ball) < STRUCK_SPEED).count() as f32)
}

fn flipper(lab: &mut Lab) -> Result<f32> {
    let ball = |lane| loose(in_lane(Shape::circle(0.03), lane), polar(0.8, lab.random.between(0.1, 0.3)));
    let parts = [Body::fixed().name("table"), Body::dynamic().name("flipper").with(blade())];
    let pivot = Joint::hinge("table", "flipper", Vec2::ZERO).limits(0.0, 1.0).motor(30.0, 1e4);
    let scene = Scene { joints: vec![pivot], ..floating((0..10).map(ball).chain(parts)) };
    Ok(lab.end(&scene, 20)?[..10].iter().filter(|ball| ball.velocity[1] < STRUCK_SPEED).count() as f32)
}

fn crush(lab: &mut Lab) -> Result<f32> {
    let room = ground(walls(ROOM, 0.05));
    let bullet = loose(Shape::circle(0.05).density(20.0), [lab.random.between(-4.0, -1.0), 0.0]).velocity([200.0, 0.0]);
    let shot = lab.film(&floating([bullet, loose(Shape::rect(0.2, 0.2), [4.9, 0.0]), room.clone()]), 145, 1)?;
    let piston = Body::kinematic().at([2.0, 0.0]).velocity([1.0, 0.0]).with(Shape::rect(1.0, 4.0));
    let pressed = lab.film(&floating([loose(elastic(Shape::circle(0.25)), [4.0, 0.0]), piston, room]), 145, 1)?;
    Ok([gets_out(&shot, 0), gets_out(&shot, 1), gets_out(&pressed, 0)].into_iter().map(f32::from).sum())
}
