//! The operations that are timed, and what they are done to.

use bench_protocol::operations::Call;
use carom::{Body, Scene, Shape, Sprite, Vec2, vec2};
use serde_json::{Value, json};

use crate::scenes::{Random, falling, floating, grid, ground, heap, loose, polar};

/// Makes a trial of some size.
type Maker = fn(u32) -> Trial;

/// What each trial's size counts, its small and its large size, and its maker.
pub const TRIALS: [(&str, [u32; 2], Maker); 8] = [
    ("added", [100, 100_000], bare_floor),
    ("bodies", [100, 100_000], stack),
    ("shapes", [100, 10_000], compound),
    ("points", [1000, 100_000], terrain),
    ("corners", [100, 10_000], asteroid),
    ("px", [256, 4096], caves),
    ("falling", [100, 10_000], film),
    ("balls", [2, 200], shot),
];

/// Calls in an operation that is too quick to time once: queries, and cuts, which must leave a small world whole enough.
const QUERIES: u32 = 2000;
const CUTS: u32 = 20;

/// Inputs of one size, and the operations on them.
#[derive(Default)]
pub struct Trial {
    pub scene: Scene,
    /// RGBA, and the side.
    pub image: Option<(Vec<u8>, u32)>,
    pub shot: Option<Value>,
    pub operations: Vec<Operation>,
}

pub struct Operation {
    pub name: &'static str,
    /// What its time is divided by.
    pub items: u32,
    /// For Rust and JavaScript.
    calls: Vec<Call<Body>>,
    /// The arguments of a `carom` command that does it.
    pub command: Option<&'static str>,
}

impl Trial {
    pub fn of(scene: Scene, operations: impl Into<Vec<Operation>>) -> Self {
        Self { scene, operations: operations.into(), ..Self::default() }
    }

    /// The operations that are made of calls, by name.
    pub fn called(&self) -> impl Iterator<Item = (String, &[Call<Body>])> {
        let called = self.operations.iter().filter(|operation| !operation.calls.is_empty());
        called.map(|operation| (operation.name.to_owned(), &operation.calls[..]))
    }
}

impl Operation {
    fn or_by(self, command: &'static str) -> Self {
        Self { command: Some(command), ..self }
    }
}

/// Calls that count one each.
pub fn each(name: &'static str, calls: impl IntoIterator<Item = Call<Body>>) -> Operation {
    let calls: Vec<_> = calls.into_iter().collect();
    Operation { name, items: calls.len() as u32, calls, command: None }
}

/// One call that deals with many items.
fn whole(name: &'static str, items: u32, call: Call<Body>) -> Operation {
    Operation { items, ..each(name, [call]) }
}

fn command(name: &'static str, items: u32, words: &'static str) -> Operation {
    Operation { items, ..each(name, []) }.or_by(words)
}

const OPEN: &str = "run scene.json --steps 0 --json";

/// The places of `count` things a metre wide, in a square that starts at the origin.
pub fn places(count: u32) -> impl Iterator<Item = Vec2> {
    let side = (count - 1).isqrt() + 1;
    grid(side, side).take(count as usize).map(|(j, i)| vec2(i, j) + 0.5)
}

pub fn bricks(count: u32) -> impl Iterator<Item = Body> {
    let kinds = [Shape::circle(0.5), Shape::rect(1.0, 1.0)];
    places(count).zip(kinds.into_iter().cycle()).map(|(at, shape)| loose(shape, at))
}

fn bare_floor(count: u32) -> Trial {
    let floor = ground([Shape::segment(Vec2::ZERO, [count as f32, 0.0])]);
    Trial::of(floating([floor]), [each("Add a body", bricks(count).map(Call::Add))])
}

/// Circles and boxes that each touch their four neighbours.
fn stack(count: u32) -> Trial {
    let (mut random, side, centres) = (Random::new(8), count.isqrt() as f32, places(count).collect::<Vec<_>>());
    let mut order: Vec<_> = (0..count as usize).collect();
    random.shuffle(&mut order);
    let mut strokes = |count: u32, call: fn(Vec2, Vec2) -> Call<Body>| {
        let stroke = |_| call(vec2(random.between(0.0, side), random.between(0.0, side)), polar(2.0, random.angle()));
        (0..count).map(stroke).collect::<Vec<_>>()
    };
    let operations = [
        each("Remove a body", order.iter().copied().map(Call::Remove)),
        each("Move a body", order.iter().map(|&body| Call::Move(body, (centres[body] + 0.1).into()))),
        each("Cast a ray", strokes(QUERIES, |at, way| Call::Ray([at, at + way].map(Into::into)))),
        each("List what is in a box", strokes(QUERIES, |at, _| Call::Box([at, at + 2.0].map(Into::into)))),
        each(
            "Slice through a few",
            strokes(CUTS.max(count / 100), |at, way| Call::Slice([at - way, at + way].map(Into::into))),
        ),
        whole("Open a scene, a body", count, Call::Open).or_by(OPEN),
        whole("Save, a body", count, Call::Save).or_by("run scene.json --steps 1 --json --save scene.carom"),
        whole("Load a save, a body", count, Call::Load).or_by("run scene.carom --steps 0 --json"),
        Operation { items: 10 * count, ..each("Checkpoint and restore, a body", vec![Call::Rollback; 10]) },
    ];
    Trial::of(floating(bricks(count)), operations)
}

/// A fixed body of many boxes, and a dynamic one that is added beside it.
fn compound(count: u32) -> Trial {
    let body = ground(places(count).map(|at| Shape::rect(1.0, 1.0).at(at)));
    let added = Body { shapes: body.shapes.clone(), ..Body::dynamic().at([-1000.0, 0.0]) };
    let craters = places(count).step_by((count / CUTS) as usize).map(|at| Call::Crater(0.8, at.into()));
    let operations = [
        whole("Add a compound body, a shape", count, Call::Add(added)),
        whole("Move one, a shape", count, Call::Move(0, [0.1, 0.1])),
        whole("Remove one, a shape", count, Call::Remove(0)),
        each("Crater in a fixed one", craters),
    ];
    Trial::of(floating([body]), operations)
}

/// Opens a scene, and digs a crater at each of some places along the `rim` of its one body.
fn dug(body: Body, rim: &[Vec2], [open, dig]: [&'static str; 2]) -> Trial {
    let craters = rim.iter().step_by(rim.len() / CUTS as usize).map(|&at| Call::Crater(0.4, at.into()));
    Trial::of(floating([body]), [whole(open, rim.len() as u32, Call::Open).or_by(OPEN), each(dig, craters)])
}

/// A fixed polygon with a point every 10 cm along its hills.
fn terrain(count: u32) -> Trial {
    let (mut random, half) = (Random::new(9), 0.05 * count as f32);
    let hill = |x: f32| vec2(x, 5.0 * (0.13 * x).sin() + (0.9 * x).sin() + random.between(0.0, 0.05));
    let rim: Vec<_> = (0..count).map(|index| 0.1 * index as f32 - half).map(hill).collect();
    let outline = rim.iter().copied().chain([vec2(half, -30.0), vec2(-half, -30.0)]);
    dug(ground([Shape::polygon(outline)]), &rim, ["Open a terrain, a point", "Crater in it"])
}

/// A dynamic polygon with a corner every 30 cm round its rough rim.
fn asteroid(count: u32) -> Trial {
    let (mut random, turn) = (Random::new(10), std::f32::consts::TAU / count as f32);
    let rim: Vec<_> =
        (0..count).map(|index| polar(0.3 / turn + random.between(0.0, 0.3), turn * index as f32)).collect();
    dug(loose(Shape::polygon(rim.clone()), Vec2::ZERO), &rim, ["Open a dynamic rock, a corner", "Crater in that"])
}

/// An image of rock and caves, with as much detail to a pixel at any size.
fn caves(side: u32) -> Trial {
    let pixel = |(y, x): (f32, f32)| {
        let is_rock = (0.051 * x).sin() + (0.043 * y).sin() + (0.017 * (x + y)).sin() > -0.4;
        [x as u32 as u8, y as u32 as u8, 90, if is_rock { u8::MAX } else { 0 }]
    };
    let (mut random, thousands) = (Random::new(11), side * side / 1000);
    let mut place = |reach: f32| [(); 2].map(|()| random.between(-reach, reach));
    let operations = [
        whole("Mask an image, 1,000 pixels", thousands, Call::Mask([0, 0, side, side])).or_by("mask image.png --json"),
        each("Mask a frame of 32 px", places(9).map(|at| Call::Mask([32 * at.x as u32, 32 * at.y as u32, 32, 32]))),
        each("Test two masks", (0..QUERIES).map(|_| Call::Overlap(place(0.5 * side as f32), place(3.0)[0]))),
        whole("Open it as a sprite, 1,000 pixels", thousands, Call::Open).or_by(OPEN),
        command("Draw that, 1,000 pixels", thousands, "run scene.json --steps 0 --out scene.png"),
        each("Crater in the sprite", (0..CUTS).map(|_| Call::Crater(0.4, place(0.01 * side as f32)))),
    ];
    let scene = falling([ground([Shape::sprite(Sprite::named("image.png").pixel_size(0.02))])]);
    Trial { image: Some((grid(side, side).flat_map(pixel).collect(), side)), ..Trial::of(scene, operations) }
}

/// A second of a falling heap, with each kind of output.
fn film(count: u32) -> Trial {
    let run = |name, words| command(name, 60 * count, words);
    let operations = [
        run("Run, a body and step", "run scene.json --steps 60 --threads 1 --json"),
        run("Run and print every step", "run scene.json --steps 60 --threads 1 --json --every 1 --events"),
        run("Run and draw a GIF", "run scene.json --steps 60 --threads 1 --out scene.gif"),
    ];
    Trial::of(heap(count), operations)
}

/// A cue ball that is driven into a block of balls.
fn shot(count: u32) -> Trial {
    let ball = |(at, index): (Vec2, u32)| json!({ "name": index.to_string(), "at": 0.06 * at + vec2(0.86, 2.0) });
    let balls: Vec<_> =
        [json!({ "name": "cue", "at": [0.9, 0.7] })].into_iter().chain(places(count - 1).zip(0..).map(ball)).collect();
    let operations = [
        command("Play a shot, a ball", count, "shot shot.json --json"),
        command("Play and print 100 frames a second", count, "shot shot.json --json --every 0.01"),
        command("Play and draw", count, "shot shot.json --out shot.png"),
    ];
    Trial {
        shot: Some(json!({ "balls": balls, "strike": { "speed": 5, "aim": 1.57 } })),
        ..Trial::of(floating([]), operations)
    }
}
