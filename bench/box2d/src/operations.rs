//! Times those operations that Box2D has.

use bench_protocol::Engine;
use bench_protocol::calls::{Timing, time};
use bench_protocol::operations::{Call, Edit, Subject};
use bench_protocol::plan::{Body, Change, Plan};
use bench_protocol::questions::Kind;
use boxdd_sys::ffi::*;

use crate::Box2d;

pub fn timings(Subject { scene: plan, operations, .. }: &Subject<Plan, Body>) -> Vec<Timing> {
    let prepare = || {
        let mut engine = Box2d::new(plan, 1, Default::default());
        plan.script.iter().for_each(|(_, change)| engine.apply(change));
        engine.step();
        let shapes = shapes_of(engine.id(0));
        (engine, shapes)
    };
    operations.iter().map(|(name, calls)| time(name, calls, prepare, perform)).collect()
}

/// In the order that they were made.
fn shapes_of(body: b2BodyId) -> Vec<b2ShapeId> {
    // SAFETY: the id is live, an id may be all zeros, and Box2D writes no more of them than there is room for.
    unsafe {
        let count = b2Body_GetShapeCount(body);
        let mut shapes = vec![std::mem::zeroed(); count as usize];
        b2Body_GetShapes(body, shapes.as_mut_ptr(), count);
        shapes.reverse();
        shapes
    }
}

/// `shapes` are those of the first body, which is the one that is edited.
fn perform((engine, shapes): &mut (Box2d, Vec<b2ShapeId>), call: &Call<Body>) -> usize {
    match *call {
        Call::Ray(ends) => return engine.answer(Kind::Ray, None, ends),
        Call::Box(corners) => return engine.answer(Kind::Box, None, corners),
        Call::Add(ref body) => engine.add(body),
        Call::Edit(body, change) => edit(engine.id(body), shapes, change),
        Call::Remove(body) => engine.apply(&Change::Remove(body)),
        Call::Move(body, at) => {
            engine.apply(&Change::Set { body, at: Some(at), angle: None, velocity: None, spin: None })
        }
        _ => unreachable!("the driver sends only what a peer has"),
    }
    1
}

fn edit(body: b2BodyId, shapes: &[b2ShapeId], edit: Edit) {
    // SAFETY: the ids are live and those of circles, and Box2D copies whatever it is pointed to.
    unsafe {
        match edit {
            Edit::Radius(shape, radius) => {
                b2Shape_SetCircle(shapes[shape], &b2Circle { radius, ..b2Shape_GetCircle(shapes[shape]) });
                b2Body_ApplyMassFromShapes(body);
            }
            Edit::Friction(shape, friction) => b2Shape_SetFriction(shapes[shape], friction),
            Edit::Density(shape, density) => b2Shape_SetDensity(shapes[shape], density, true),
            Edit::Layers(shape, layers) => {
                b2Shape_SetFilter(shapes[shape], b2Filter { categoryBits: layers.into(), ..b2DefaultFilter() });
            }
            Edit::AddAndRemove(radius) => {
                let circle = b2Circle { center: b2Vec2 { x: 0.0, y: 0.0 }, radius };
                b2DestroyShape(b2CreateCircleShape(body, &b2DefaultShapeDef(), &circle), true);
            }
            Edit::Retype => {
                let types = [b2BodyType_b2_kinematicBody, b2Body_GetType(body)];
                types.into_iter().for_each(|body_type| b2Body_SetType(body, body_type));
            }
            Edit::Reenable => {
                b2Body_Disable(body);
                b2Body_Enable(body);
            }
            Edit::Mass(mass) => {
                let old = b2Body_GetMassData(body);
                let inertia = old.rotationalInertia * mass / old.mass;
                b2Body_SetMassData(body, b2MassData { mass, rotationalInertia: inertia, ..old });
            }
        }
    }
}
