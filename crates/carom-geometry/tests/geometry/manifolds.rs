//! Manifolds against brute force.

use std::f32::consts::TAU;

use carom_geometry::{Convex, Manifold, Pose, Vec2};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Circles, segments, capsules, and polygons with and without rounding.
fn convex() -> impl Strategy<Value = Convex> {
    let radius = prop_oneof![Just(0.0), 0.01_f32..0.5];
    (prop::collection::vec(0.0_f32..0.8, 1..=8), 0.1_f32..2.0, 0.1_f32..2.0, radius).prop_map(
        |(offsets, width, height, radius)| {
            let on_ellipse = |(index, offset)| {
                Vec2::from_angle((index as f32 + offset) * TAU / offsets.len() as f32) * Vec2::new(width, height)
            };
            match offsets.iter().enumerate().map(on_ellipse).collect::<Vec<_>>()[..] {
                [center] => Convex::circle(center, radius + 0.01),
                [from, to] => Convex::capsule(from, to, radius),
                ref vertices => Convex::polygon(vertices).unwrap().rounded(radius),
            }
        },
    )
}

fn pose() -> impl Strategy<Value = Pose> {
    let angle = prop_oneof![Just(0.0), 0.0..TAU];
    (-2.0_f32..2.0, -2.0_f32..2.0, angle).prop_map(|(x, y, angle)| Pose::new([x, y], angle))
}

/// The gap between two placed shapes along a direction.
fn gap_along(a: &Convex, b: &Convex, direction: Vec2) -> f32 {
    let reach = |shape: &Convex, direction: Vec2| {
        shape.vertices().iter().map(|v| direction.dot(*v)).fold(f32::MIN, f32::max) + shape.radius()
    };
    -reach(b, -direction) - reach(a, direction)
}

/// The signed distance: the best gap over the normals of all edges and the lines between all vertices.
fn signed_distance(a: &Convex, b: &Convex) -> f32 {
    let points = || a.vertices().iter().chain(b.vertices());
    let lines = points().flat_map(|&from| points().filter_map(move |&to| (to - from).try_normalize()));
    lines.flat_map(|line| [line, line.perp()]).map(|direction| gap_along(a, b, direction)).fold(f32::MIN, f32::max)
}

proptest! {
    #![proptest_config(Config { cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_normal_and_separation_are_the_best_there_are(a in convex(), b in convex(), pose_a in pose(), pose_b in pose()) {
        let manifold = Manifold::between(&a, pose_a, &b, pose_b);
        let (a, b) = (a.placed(pose_a), b.placed(pose_b));
        let wanted = signed_distance(&a, &b);
        prop_assert!((manifold.normal.length() - 1.0).abs() < 1e-5);
        prop_assert!((gap_along(&a, &b, manifold.normal) - wanted).abs() < 2e-3, "{:?} against {}", manifold, wanted);
        // In a deep overlap the deepest vertex can lie beside the face, where no contact point is made.
        let cores_are_apart = wanted + a.radius() + b.radius() > 0.0;
        prop_assert!(manifold.separation() > wanted - 2e-3);
        prop_assert!(manifold.separation() < if cores_are_apart { wanted + 2e-3 } else { 0.0 }, "{:?} against {}", manifold, wanted);
        for point in manifold.points() {
            prop_assert!((point.on_b - point.on_a).abs_diff_eq(point.separation * manifold.normal, 1e-4));
        }
    }
}
