//! Times those operations that Box2D has.

use bench_protocol::Engine;
use bench_protocol::calls::{Timing, time};
use bench_protocol::operations::{Call, Subject};
use bench_protocol::plan::{Body, Change, Plan};
use bench_protocol::questions::Kind;

use crate::Box2d;

pub fn timings(Subject { scene: plan, operations, .. }: &Subject<Plan, Body>) -> Vec<Timing> {
    let prepare = || {
        let mut engine = Box2d::new(plan, 1);
        plan.script.iter().for_each(|(_, change)| engine.apply(change));
        engine.step();
        engine
    };
    operations.iter().map(|(name, calls)| time(name, calls, prepare, perform)).collect()
}

fn perform(engine: &mut Box2d, call: &Call<Body>) -> usize {
    match *call {
        Call::Ray(ends) => return engine.answer(Kind::Ray, None, ends),
        Call::Box(corners) => return engine.answer(Kind::Box, None, corners),
        Call::Add(ref body) => engine.add(body),
        Call::Remove(body) => engine.apply(&Change::Remove(body)),
        Call::Move(body, at) => {
            engine.apply(&Change::Set { body, at: Some(at), angle: None, velocity: None, spin: None })
        }
        _ => unreachable!("the driver sends only what a peer has"),
    }
    1
}
