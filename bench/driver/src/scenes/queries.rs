//! Scenes that are asked many queries after each step.

use std::f32::consts::TAU;

use bench_protocol::questions::{Batch, Kind};
use carom::{Action, Body, Scene, ScriptEntry, Shape, Vec2, vec2};

use super::{Random, falling, grid, ground, loose};

const SEED: u64 = 1234;

/// Metres: the side of the boxes that are asked about.
const BOX: f32 = 10.0;

fn batch(kind: Kind, layers: Option<u32>, paths: &[[Vec2; 2]]) -> Batch {
    let points =
        |&[from, to]: &[Vec2; 2]| if kind == Kind::Box { [from - BOX / 2.0, from + BOX / 2.0] } else { [from, to] };
    Batch { kind, layers, points: paths.iter().map(|path| points(path).map(Into::into)).collect() }
}

/// The side of the square that `queries` fills, in metres.
const FIELD: u32 = 500;

/// Planks strewn over the field, and the generator as they leave it.
fn planks() -> (Vec<Body>, Random) {
    let (mut planks, mut random) = (Vec::new(), Random::new(SEED));
    for (y, x) in grid(FIELD, FIELD) {
        let [fill, ratio, half, turn, category] = [(0.0, 1.0), (1.0, 5.0), (0.05, 0.25), (0.0, 1.0), (0.0, 2.999)]
            .map(|(low, high)| random.between(low, high));
        if fill <= 0.1 && !((190.0..=250.0).contains(&x) && (140.0..=210.0).contains(&y)) {
            let size = 2.0 * half * if turn > 0.5 { vec2(ratio, 1.0) } else { vec2(1.0, ratio) };
            planks.push(ground([Shape::rect(size.x, size.y).layers(1 << category as u32)]).at([x, y]));
        }
    }
    (planks, random)
}

pub fn queries() -> Scene {
    let floor = ground([Shape::segment([190.0, 150.0], [250.0, 150.0])]);
    let sensors = (0..8).map(|i| ground([Shape::rect(4.0, 4.0).sensor(true)]).at([200.0 + 4.0 * i as f32, 152.0]));
    let boxes = grid(50, 40).map(|(j, i)| loose(Shape::rect(0.5, 0.5), [200.0 + 0.55 * i, 151.0 + 0.55 * j]));
    // It would turn back at x = 230, which it does not reach in the scene's 200 steps.
    let paddle = Body::kinematic().at([195.0, 151.2]).velocity([5.0, 0.0]).with(Shape::rect(2.0, 2.0));
    falling(planks().0.into_iter().chain([floor]).chain(sensors).chain(boxes).chain([paddle]))
}

pub fn queries_rounds() -> Vec<Vec<Batch>> {
    let mut random = planks().1;
    let mut point = || vec2(random.between(0.0, FIELD as f32), random.between(0.0, FIELD as f32));
    let paths: Vec<_> = (0..1000).map(|_| [point(), point()]).collect();
    let batches = |layers| [Kind::Ray, Kind::Circle(0.1), Kind::Box].map(|kind| batch(kind, layers, &paths));
    vec![[None, Some(1)].into_iter().flat_map(batches).collect()]
}

pub const TILE_STEPS: u64 = 300;

/// Ground bodies at any one time, and the columns of tiles in each.
const CHUNKS: u64 = 2400;
const COLUMNS: u64 = 10;

/// Metres: the length of one hill.
const PERIOD: f32 = 40.0;

fn chunk_start(chunk: u64) -> f32 {
    (chunk * COLUMNS) as f32 - (CHUNKS * COLUMNS / 2) as f32
}

fn chunk(index: u64) -> Body {
    let column = |column: u64| {
        let height = 12.0 + (4.0 * (TAU * (chunk_start(index) + column as f32) / PERIOD).cos()).round();
        (0..height as u32).map(move |row| Shape::rounded_rect(0.8, 0.8, 0.1).at([column as f32, row as f32]))
    };
    ground((0..COLUMNS).flat_map(column)).at([chunk_start(index), 0.0]).name(index.to_string())
}

pub fn tile_world() -> Scene {
    let block = |hill: u32| {
        let first = vec2(chunk_start(0) + PERIOD * (hill as f32 + 0.5) - 3.0, 10.0);
        grid(10, 5).map(move |(i, j)| loose(Shape::rect(0.6, 0.4), first + vec2(0.6 * i, 0.5 * j)))
    };
    let mut scene = falling((0..CHUNKS).map(chunk).chain((120..600).step_by(12).flat_map(block)));
    for step in 0..TILE_STEPS {
        let actions = [Action::Remove(step.to_string()), Action::Add(chunk(CHUNKS + step))];
        scene.script.extend(actions.map(|action| ScriptEntry { step: step + 1, action }));
    }
    scene
}

pub fn tile_world_rounds() -> Vec<Vec<Batch>> {
    let round = |step: u64| {
        let mut random = Random::new(SEED + 7919 * step);
        let mut path = |_| {
            let from = vec2(random.between(chunk_start(step), chunk_start(CHUNKS + step)), random.between(-2.0, 18.0));
            [from, from + super::polar(25.0, random.angle())]
        };
        [Kind::Ray, Kind::Box].map(|kind| batch(kind, None, &(0..500).map(&mut path).collect::<Vec<_>>())).into()
    };
    (1..=TILE_STEPS).map(round).collect()
}
