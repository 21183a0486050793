//! Loads that joints and stacks should hold, and what that costs.

use anyhow::Result;
use bench_protocol::plan::Change;
use bench_protocol::{Effort, Job, State};
use carom::{Pose, Scene, Vec2};

use super::{Lab, percent_off, worst};
use crate::Options;
use crate::engine::Engine;
use crate::lower::lower;
use crate::scenes::loads::{self, JAR_BALL};
use crate::tables::{self, number, row};
use crate::timing::keep_least;

/// Steps in a run: eight seconds.
const STEPS: u64 = 480;

/// Steps between the frames that are judged.
const EVERY: u64 = 3;

/// What Box2D is given in turn, until its error is as small as Carom's.
const SUB_STEPS: [u16; 5] = [4, 8, 16, 32, 64];

type Film = [Vec<State>];

/// A scene, and its error over a whole run.
pub struct Load {
    pub title: &'static str,
    pub figure: &'static str,
    pub limit: f32,
    build: fn() -> Scene,
    error: fn(&Scene, &Film) -> f32,
}

const fn load(title: &'static str, build: fn() -> Scene, (figure, error): Measure, limit: f32) -> Load {
    Load { title, figure, limit, build, error }
}

/// A figure's name and unit, and how it is found.
type Measure = (&'static str, fn(&Scene, &Film) -> f32);

const STRETCH: Measure = ("sum of joint gaps, mm", stretch);
const SAG: Measure = ("sag, mm", |_, film| worst(film.iter().map(|frame| sag(&film[0], frame))));
const FINAL_SAG: Measure = ("final sag, mm", |_, film| sag(&film[0], &film[film.len() - 1]));
const OVERLAP: Measure = ("final overlap, % of radius", final_overlap);
const SPIN: Measure = ("spin, %", |_, film| percent_off(watched(&film[film.len() - 1]).spin, watched(&film[0]).spin));
const TIP_SPEED: Measure = ("speed, %", |_, film| percent_off(fastest(film), 1.25));
const UNREST: Measure = ("speed after 4 s, m/s", |_, film| fastest(&film[film.len() / 2..]));

pub const LOADS: &[Load] = &[
    load("A chain of 25 m swings 1,000 links' weight", loads::chain, STRETCH, 250.0),
    load("A bridge of 15 m carries 200 planks' weight", loads::bridge, STRETCH, 150.0),
    load("A truss of 16 m carries 10 t", loads::truss, SAG, 10.0),
    load("A cart of 200 kg drives on wheels of 1 kg", loads::cart, SAG, 5.0),
    load("A welded arm of 10 m holds out 100 kg", loads::arm, SAG, 50.0),
    load("A wrecking ball goes through 105 boxes", loads::wrecking_ball, STRETCH, 50.0),
    load("A box carries 1,000 times its mass", loads::heavy_box, SAG, 10.0),
    load("A tower of 20 small boxes is kept awake", loads::tower, SAG, 10.0),
    load("A pyramid has 60 rows", loads::pyramid, FINAL_SAG, 60.0),
    load("A jar has 150 small balls", loads::jar, OVERLAP, 5.0),
    load("Four blades are welded to a small hub", loads::windmill, TIP_SPEED, 12.0),
    load("A hinged rod whirls at 100 rad/s", loads::whirling_rod, SPIN, 5.0),
    load("Three hinges cannot all hold", loads::impossible_linkage, UNREST, 0.1),
];

fn watched(frame: &[State]) -> &State {
    &frame[frame.len() - 1]
}

fn sag(first: &[State], frame: &[State]) -> f32 {
    1e3 * (watched(first).at[1] - watched(frame).at[1]).abs()
}

fn fastest(film: &Film) -> f32 {
    worst(film.iter().flatten().map(|body| Vec2::from(body.velocity).length()))
}

fn final_overlap(_: &Scene, film: &Film) -> f32 {
    let balls: Vec<Vec2> = film[film.len() - 1][1..].iter().map(|ball| ball.at.into()).collect();
    let pairs = (0..balls.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    100.0 * worst(pairs.map(|(a, b)| 2.0 - balls[a].distance(balls[b]) / JAR_BALL))
}

fn stretch(scene: &Scene, film: &Film) -> f32 {
    let plan = lower(scene).expect("the peers take every load");
    let anchors = plan.script.iter().filter_map(|(_, change)| {
        let Change::AddHinge(hinge) = change else { return None };
        Some((hinge.bodies, hinge.frames(hinge.bodies.map(|body| (film[0][body].at, film[0][body].angle)))))
    });
    let anchors: Vec<_> = anchors.collect();
    let place = |body: &State, at| Pose::new(body.at, body.angle) * Vec2::from(at);
    let gaps = |frame: &Vec<State>| {
        anchors
            .iter()
            .map(|&([a, b], [(on_a, _), (on_b, _)])| place(&frame[a], on_a).distance(place(&frame[b], on_b)))
            .sum()
    };
    1e3 * worst(film.iter().map(gaps))
}

/// What one engine's run of a load came to. Times are in milliseconds a step.
struct Cost {
    error: f32,
    mean: f64,
    slowest: f64,
}

impl Load {
    pub(super) fn error(&self, lab: &Lab) -> Result<f32> {
        let scene = (self.build)();
        Ok((self.error)(&scene, &lab.film(&scene, STEPS, EVERY)?))
    }

    /// Each step counts with its least time in any run.
    fn cost(&self, engine: Engine, effort: Effort, options: &Options) -> Result<Cost> {
        let (scene, simd) = ((self.build)(), options.simd.clone());
        let input =
            engine.input(&Job { steps: STEPS, every: STEPS, threads: 1, simd, effort, ..Job::default() }, &scene)?;
        let mut times = engine.run(&input, &scene)?.step_times;
        for _ in 1..options.repeat.get() {
            keep_least(&mut times, &engine.run(&input, &scene)?.step_times);
        }
        Ok(Cost {
            error: self.error(&Lab::new(engine, effort, options))?,
            mean: f64::from(times.iter().sum::<f32>()) / times.len() as f64,
            slowest: worst(times).into(),
        })
    }

    /// The fewest sub-steps with which Box2D's error is no greater, or else the most.
    fn matching_effort(&self, error: f32, options: &Options) -> Result<Effort> {
        let mut effort = Effort::default();
        for sub_steps in SUB_STEPS {
            effort.sub_steps = sub_steps;
            if self.error(&Lab::new(Engine::Box2D, effort, options))? <= error {
                break;
            }
        }
        Ok(effort)
    }
}

/// Prints Carom's time on each load, beside Box2D's for the same error.
pub fn print_costs(options: &Options) -> Result<()> {
    let header = ["Carom's error", "ms", "Slowest", "Box2D's sub-steps", "Error", "ms", "Box2D ÷ Carom"];
    let mut rows = vec![row("Load", header.map(String::from))];
    for load in LOADS {
        let own = load.cost(Engine::Carom, Effort::default(), options)?;
        let effort = load.matching_effort(own.error, options)?;
        let peer = load.cost(Engine::Box2D, effort, options)?;
        let before = [own.error.into(), own.mean, own.slowest].map(number).into_iter();
        let after = [peer.error.into(), peer.mean, peer.mean / own.mean].map(number);
        rows.push(row(load.title, before.chain([effort.sub_steps.to_string()]).chain(after)));
    }
    tables::print("## The cost of holding a load", &rows);
    Ok(())
}
