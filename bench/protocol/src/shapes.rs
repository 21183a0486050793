//! The timings of single calls: cuts, craters and pixel tests. A runner makes them when its argument is `shapes`.

use std::f32::consts::TAU;
use std::hint::black_box;
use std::io::{self, Write};

use cpu_time::ProcessTime;
use serde::{Deserialize, Serialize};

use crate::plan::Point;

/// The sides of the sprites, in pixels.
pub const SPRITE_SIZES: [u32; 3] = [32, 128, 512];

/// Rounds of each timing. The fastest counts.
const ROUNDS: usize = 5;

/// The mean time of one kind of call.
#[derive(Serialize, Deserialize)]
pub struct Timing {
    /// The row of the table.
    pub name: String,
    /// CPU time for one call, in microseconds.
    pub micros: f64,
    /// The mean of what the calls counted, such as pieces or hits, to show that the engines did the same job.
    pub count: f64,
}

/// Times `call` on each case, in a state that `prepare` makes afresh for each round.
pub fn time<State, Case>(
    name: impl Into<String>,
    cases: &[Case],
    prepare: impl Fn() -> State,
    call: impl Fn(&mut State, &Case) -> usize,
) -> Timing {
    let round = |_| {
        let (mut state, start) = (prepare(), ProcessTime::now());
        let count: usize = cases.iter().map(|case| call(&mut state, black_box(case))).sum();
        (start.elapsed(), count)
    };
    let (time, count) = (0..ROUNDS).map(round).min().unwrap_or_default();
    let calls = cases.len() as f64;
    Timing { name: name.into(), micros: 1e6 * time.as_secs_f64() / calls, count: count as f64 / calls }
}

/// Whether the driver has asked for these timings.
pub fn are_wanted() -> bool {
    std::env::args().nth(1).is_some_and(|argument| argument == "shapes")
}

/// Hands timings to the driver.
pub fn send(timings: &[Timing]) -> io::Result<()> {
    io::stdout().write_all(&postcard::to_stdvec(timings).map_err(io::Error::other)?)
}

/// Three numbers from 0 to 1 for each index, which fill the cube evenly.
pub fn spread(index: usize) -> [f32; 3] {
    [0.819_172_513_4, 0.671_043_606_7, 0.549_700_477_9].map(|step: f64| (0.5 + step * index as f64).fract() as f32)
}

/// A concave body, and the blade that cuts it.
pub struct Slicing {
    /// Its place in the list.
    pub index: usize,
    /// Where the body is.
    pub at: Point,
    /// How it is turned.
    pub angle: f32,
    /// Its 64 points, in its own frame.
    pub outline: Vec<Point>,
    /// In the world.
    pub blade: [Point; 2],
}

/// Three hundred rough blobs with three to nine lobes, 10 m apart, each with a blade that passes near its middle.
pub fn slicings() -> Vec<Slicing> {
    let slicing = |index: usize| {
        let ([phase, turn, aside], lobes) = (spread(index), (3 + index % 7) as f32);
        let point = |k: usize| {
            let angle = k as f32 * TAU / 64.0;
            let radius = 1.0 + 0.3 * (lobes * angle + TAU * phase).sin() + 0.1 * spread(k * k + index)[0];
            [radius * angle.cos(), radius * angle.sin()]
        };
        let at = [10.0 * (index % 20) as f32, 10.0 * (index / 20) as f32];
        let blade = [-3.0, 3.0].map(|x| [at[0] + x, at[1] + aside - 0.5]);
        Slicing { index, at, angle: TAU * turn, outline: (0..64).map(point).collect(), blade }
    };
    (0..300).map(slicing).collect()
}

/// Whether a pixel of the sprite is solid: a five-armed star with a round hole.
pub fn is_solid(size: u32, x: u32, y: u32) -> bool {
    let [x, y] = [x, y].map(|place| (2 * place + 1) as f32 / size as f32 - 1.0);
    (0.2..0.72 + 0.28 * (5.0 * y.atan2(x)).cos()).contains(&x.hypot(y))
}

/// Places for one sprite's centre, from the other's, each with an angle. Their boxes always overlap. Those that are
/// not `turned` are on whole pixels.
pub fn poses(size: u32, turned: bool) -> Vec<(Point, f32)> {
    let pose = |index| {
        let [x, y, turn] = spread(index);
        let at = [x, y].map(|share| (2.0 * share - 1.0) * size as f32);
        if turned { (at, TAU * turn) } else { (at.map(f32::trunc), 0.0) }
    };
    (0..1000).map(pose).collect()
}

/// The row for a pixel test.
pub fn mask_row(size: u32, turned: bool) -> String {
    format!("Masks of {size} px, {}", if turned { "turned" } else { "not turned" })
}

/// The row for a slice.
pub const SLICE_ROW: &str = "Slice a 64-point concave body";
