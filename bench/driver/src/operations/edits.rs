//! The table of edits: each on a small and a large body, in a small and a large world, beside Box2D.

use anyhow::Result;
use bench_protocol::operations::{Call, Edit};
use carom::{Action, Body, BodyType, Scene, ScriptEntry, Shape};

use super::trials::{Trial, bricks, each, places};
use super::{Interface, box2d, rust};
use crate::Options;
use crate::engine::{Engine, target_folder};
use crate::scenes::{floating, loose};
use crate::tables::{self, number, row};

pub const NAME: &str = "edits";

/// The shapes of the body that is edited, and the other bodies in its world.
const SIZES: [(u32, u32); 4] = [(1, 100), (1, 100_000), (500, 100), (500, 100_000)];

/// Calls in a round.
const CALLS: usize = 200;

pub fn print(options: &Options) -> Result<()> {
    let mut engines: Vec<Interface> = vec![rust];
    engines.extend(options.engines.contains(&Engine::Box2D).then_some(box2d as Interface));
    let heads = SIZES.map(|(shapes, bodies)| format!("{shapes} among {bodies}"));
    let mut rows = vec![row("Edit", ["Body".to_owned()].into_iter().chain(heads))];
    for body_type in [BodyType::Dynamic, BodyType::Fixed] {
        let (trials, mut columns) = (SIZES.map(|size| trial(body_type, size)), Vec::new());
        for (trial, (shapes, bodies)) in trials.iter().zip(SIZES) {
            let folder = target_folder()?.join(NAME).join(format!("{body_type:?}-{shapes}-{bodies}"));
            trial.write(&folder)?;
            columns.push(engines.iter().map(|time| time(trial, &folder)).collect::<Result<Vec<_>>>()?);
        }
        for name in trials[0].operations.iter().map(|operation| operation.name) {
            let cells = columns.iter().map(|times| {
                times.iter().map(|times| number(times[name] / CALLS as f64)).collect::<Vec<_>>().join(" / ")
            });
            rows.push(row(name, [format!("{body_type:?}").to_lowercase()].into_iter().chain(cells)));
        }
    }
    tables::print("## Edits, in µs of CPU time: Carom / Box2D", &rows);
    Ok(())
}

/// A body of circles, beside a block of other bodies. Each call makes a real change, to one shape after another.
fn trial(body_type: BodyType, (shapes, bodies): (u32, u32)) -> Trial {
    let circles = places(shapes).map(|at| Shape::circle(0.5).at(at)).collect();
    let body = Body { body_type, shapes: circles, ..Body::dynamic().at([-30.0, 0.0]) };
    let edits = |name, edit: fn(usize, f32) -> Edit| {
        let share = |call: usize| (call + 1) as f32 / (CALLS + 1) as f32;
        each(name, (0..CALLS).map(|call| Call::Edit(0, edit(call * 7 % shapes as usize, share(call)))))
    };
    let mut operations = vec![
        edits("Resize a shape", |shape, share| Edit::Radius(shape, 0.25 + 0.25 * share)),
        edits("Add a shape and remove it", |_, share| Edit::AddAndRemove(0.25 + 0.25 * share)),
        edits("Set a shape's friction", Edit::Friction),
        edits("Set its filter", |shape, share| Edit::Layers(shape, 2 + (1e6 * share) as u32)),
        edits("Change its type and back", |_, _| Edit::Retype),
        edits("Disable it and enable it", |_, _| Edit::Reenable),
    ];
    if body_type == BodyType::Dynamic {
        operations.push(edits("Set a shape's density", |shape, share| Edit::Density(shape, 1.0 + share)));
        operations.push(edits("Set its mass", |_, share| Edit::Mass(1.0 + share)));
    }
    // A body comes and goes, as in any game, so that no round pays for a table that has to grow.
    let visit =
        [Action::Add(loose(Shape::circle(0.5), [-60.0, 0.0]).name("visitor")), Action::Remove("visitor".into())];
    let script = visit.map(|action| ScriptEntry { step: 0, action }).into();
    Trial::of(Scene { script, ..floating([body].into_iter().chain(bricks(bodies))) }, operations)
}
