//! Times cuts and mask tests: `cargo run --release -p carom-geometry --example timings`.

use std::f32::consts::TAU;
use std::hint::black_box;
use std::time::Instant;

use carom_geometry::{Convex, Error, Mask, Placement, Region, Rot, Vec2, vec2};

/// Different inputs in each round: too many for the branch predictor to learn.
const CASES: usize = 500;

/// The quickest round is reported, since other programs can only slow one down.
const ROUNDS: usize = 15;

fn main() -> Result<(), Error> {
    cuts()?;
    for side in [32, 128, 512] {
        overlaps(side)?;
    }
    terrain()
}

fn time<T>(what: &str, mut run: impl FnMut(usize) -> T) {
    let mut round = |round: usize| {
        let start = Instant::now();
        (0..CASES).for_each(|case| drop(black_box(run(round * CASES + case))));
        start.elapsed().as_secs_f64()
    };
    let best = (0..ROUNDS).map(&mut round).fold(f64::INFINITY, f64::min);
    println!("{what:<48} {:9.3} µs", 1e6 * best / CASES as f64);
}

/// Points spread evenly over a rectangle about the origin.
fn scatter(width: f32, height: f32) -> impl Iterator<Item = Vec2> {
    Region::from(&Convex::rect(width, height)).random_points(1)
}

/// A ring of 64 points with three to nine lobes and a rough edge.
fn blob(index: usize, noise: &mut impl Iterator<Item = Vec2>) -> Vec<Vec2> {
    let point = |(k, noise): (usize, Vec2)| {
        let angle = TAU * k as f32 / 64.0;
        Rot::new(angle) * vec2(1.05 + 0.3 * Rot::new((3 + index % 7) as f32 * angle).sin + 0.1 * noise.x, 0.0)
    };
    (0..64).zip(noise).map(point).collect()
}

fn cuts() -> Result<(), Error> {
    let mut noise = scatter(1.0, 1.0);
    let outlines: Vec<_> = (0..CASES).map(|index| blob(index, &mut noise)).collect();
    let bodies = outlines.iter().map(|outline| Region::new(outline, &[])).collect::<Result<Vec<_>, _>>()?;
    let blades: Vec<_> = noise.take(CASES).map(|at| [-5.0, 5.0].map(|t| at + t * at.perp().normalize())).collect();
    let cut = |case: usize, width: f32| {
        for piece in bodies[case % CASES].split_wide(&blades[case % CASES], width)? {
            black_box((piece.mass_properties(), piece.convex_parts()));
        }
        Ok::<_, Error>(())
    };
    let hexagon: Vec<_> = (0..6).map(|k| Rot::new(k as f32) * Vec2::X).collect();
    time("hexagon: new, parts", |_| Region::new(black_box(&hexagon), &[]).map(|region| region.convex_parts()));
    time("64 points: new", |case| Region::new(&outlines[case % CASES], &[]));
    time("64 points: straight cut, mass, parts", |case| cut(case, 0.0));
    time("64 points: wide cut, mass, parts", |case| cut(case, 0.05));
    time("64 points: fracture in 12", |case| bodies[case % CASES].fracture(12, case as u64, None));
    Ok(())
}

/// Two five-armed sprites whose images overlap, so that none is ruled out by its box alone.
fn overlaps(side: u32) -> Result<(), Error> {
    let half = 0.5 * side as f32;
    let outline = Region::new(&blob(2, &mut scatter(0.0625, 1.0)), &[])?.scaled([half / 1.4; 2]);
    let sprite = Mask::from_fn(side, side, |x, y| outline.contains(vec2(x as f32, y as f32) + (0.5 - half)))?;
    let places: Vec<_> = scatter(4.0 * half, 4.0 * half).take(CASES).collect();
    let test = |at: Vec2, angle: f32| sprite.overlaps(&sprite, Placement::new(at + half, angle, Vec2::ONE, [half; 2]));
    let shifted = |at: Vec2| sprite.overlaps(&sprite, Placement::at(at));
    time(&format!("{side} px: overlap at whole pixels"), |case| shifted(places[case % CASES].as_ivec2().as_vec2()));
    time(&format!("{side} px: overlap between pixels"), |case| shifted(places[case % CASES]));
    time(&format!("{side} px: overlap, turned"), |case| test(places[case % CASES], (case % CASES) as f32));
    Ok(())
}

fn terrain() -> Result<(), Error> {
    const CHUNK: u32 = 128;
    let mut ground = Mask::from_fn(4096, 2048, |x, y| y as f32 > 300.0 + 200.0 * Rot::new(x as f32 / 150.0).sin)?;
    let centers: Vec<_> = scatter(4000.0, 1500.0).take(ROUNDS * CASES).map(|at| at + vec2(2048.0, 1250.0)).collect();
    time("terrain: crater of radius 20, trace, parts", |case| {
        let changed = ground.clear(&Region::from(&Convex::circle(centers[case], 20.0)))?;
        let chunks = |pixels: std::ops::Range<u32>| pixels.start.saturating_sub(1) / CHUNK..=pixels.end / CHUNK;
        for (x, y) in chunks(changed.rows()).flat_map(|y| chunks(changed.columns()).map(move |x| (x, y))) {
            black_box(ground.trace_rect([x * CHUNK, y * CHUNK, CHUNK, CHUNK]).convex_parts());
        }
        Some(())
    });
    Ok(())
}
