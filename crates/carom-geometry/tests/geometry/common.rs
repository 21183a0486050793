//! Shapes, strategies and checks that several tests share.

use std::f32::consts::TAU;

use carom_geometry::{Convex, Image, Mask, Pose, Region, Rot, Vec2, vec2};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The same cases on every run, unless `PROPTEST_CASES` asks for more.
pub fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

#[track_caller]
pub fn assert_near(got: f32, want: f32, tolerance: f32) {
    assert!((got - want).abs() <= tolerance, "got {got}, want {want} within {tolerance}");
}

#[track_caller]
pub fn assert_at(got: Vec2, want: impl Into<Vec2>, tolerance: f32) {
    let want = want.into();
    assert!(got.distance(want) <= tolerance, "got {got}, want {want} within {tolerance}");
}

pub fn points(pairs: &[(i32, i32)]) -> Vec<Vec2> {
    pairs.iter().map(|&(x, y)| vec2(x as f32, y as f32)).collect()
}

pub fn polygon(pairs: &[(i32, i32)]) -> Region {
    Region::new(&points(pairs), &[]).unwrap()
}

pub fn square(low: i32, high: i32) -> Vec<Vec2> {
    points(&[(low, low), (high, low), (high, high), (low, high)])
}

/// A ring with one point for each radius, evenly spread round the origin.
pub fn star(radii: &[f32]) -> Vec<Vec2> {
    radii.iter().enumerate().map(|(i, &r)| Rot::new(TAU * i as f32 / radii.len() as f32) * vec2(r, 0.0)).collect()
}

pub fn any_point(reach: f32) -> impl Strategy<Value = Vec2> {
    (-reach..reach, -reach..reach).prop_map(Vec2::from)
}

/// Points so coarse that they often coincide or line up.
pub fn lattice_point() -> impl Strategy<Value = Vec2> {
    (-4..=4, -4..=4).prop_map(|(x, y)| vec2(x as f32, y as f32))
}

pub fn any_pose() -> impl Strategy<Value = Pose> {
    (any_point(2.0), 0.0..TAU).prop_map(|(at, angle)| Pose::new(at, angle))
}

pub fn any_convex() -> impl Strategy<Value = Convex> {
    (1..=8usize, 0.5..2.0f32, prop_oneof![Just(0.0), 0.1..1.0f32], any_pose()).prop_map(
        |(count, size, radius, pose)| {
            let core: Vec<_> = star(&vec![1.0; count]).iter().map(|&point| point * vec2(size, 1.0)).collect();
            let shape = Convex::polygon(&core).unwrap_or(Convex::capsule(core[0], core[count - 1], 0.0));
            shape.rounded(if count == 1 { radius + 0.1 } else { radius }).placed(pose)
        },
    )
}

/// Discs, jagged stars with and without a hole, and repaired scribbles, all within 6 of the origin.
pub fn any_region() -> impl Strategy<Value = Region> {
    let disc = (3..300usize).prop_map(|count| (star(&vec![3.0; count]), vec![]));
    let jagged = vec(1.0..4.0f32, 3..90).prop_map(|radii| (star(&radii), vec![]));
    let holed = (vec(2.5..4.0f32, 8..60), vec(0.5..2.0f32, 3..20)).prop_map(|(a, b)| (star(&a), vec![star(&b)]));
    let scribble = (vec(any_point(4.0), 3..14), vec(vec(any_point(4.0), 3..5), 0..2));
    let lattice = (vec(lattice_point(), 3..14), vec(vec(lattice_point(), 3..5), 0..3));
    prop_oneof![1 => disc, 2 => jagged, 2 => holed, 2 => scribble, 4 => lattice]
        .prop_filter_map("no area", |(outline, holes)| Region::new(&outline, &holes).ok())
}

/// The parts and the triangles each have the region's area and inertia.
#[track_caller]
pub fn assert_covered(region: &Region) {
    let whole = region.mass_properties();
    let triangles = region.triangles().iter().filter_map(|triangle| Convex::polygon(triangle)).collect();
    for parts in [region.convex_parts(), triangles] {
        let (mut area, mut inertia) = (0.0, 0.0);
        for part in parts.iter().map(Convex::mass_properties) {
            area += f64::from(part.area);
            inertia += f64::from(part.inertia + part.area * part.center.distance_squared(whole.center));
        }
        assert_near(area as f32, whole.area, 1e-5 * (1.0 + whole.area));
        assert_near(inertia as f32, whole.inertia, 1e-4 * (1.0 + whole.inertia));
    }
}

/// A mask from rows such as `#./.#`.
pub fn drawn(rows: &str) -> Mask {
    let rows: Vec<_> = rows.split('/').map(str::as_bytes).collect();
    Mask::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| rows[y as usize][x as usize] == b'#').unwrap()
}

/// The pixels whose centres pass `is_solid`.
pub fn sampled(width: u32, height: u32, is_solid: impl Fn(Vec2) -> bool) -> Mask {
    Mask::from_fn(width, height, |x, y| is_solid(vec2(x as f32, y as f32) + 0.5)).unwrap()
}

/// Noise of any density, or a region stretched to fit, which gives solid blocks and thin spikes.
pub fn any_mask(max_width: u32, max_height: u32) -> impl Strategy<Value = Mask> {
    let bytes = vec(any::<u8>(), (max_width * max_height) as usize).no_shrink();
    let sizes = || (1..=max_width, 1..=max_height);
    let noise = (sizes(), bytes, prop_oneof![any::<u8>(), Just(0), Just(250)]).prop_map(
        |((width, height), bytes, threshold)| {
            Mask::new(Image::alpha(&bytes[..(width * height) as usize], width, height), threshold).unwrap()
        },
    );
    let shape = (sizes(), any_region()).prop_map(|((width, height), region)| {
        sampled(width, height, |point| region.contains(point / vec2(width as f32, height as f32) * 7.0 - 3.5))
    });
    prop_oneof![noise, shape]
}
