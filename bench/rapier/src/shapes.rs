//! Times a slice that is glued together from `i_overlay`, `i_triangle` and Rapier, and pixel tests with parry's voxels.

use bench_protocol::calls::{Timing, time};
use bench_protocol::plan::Point;
use bench_protocol::shapes::{self, SLICE_ROW, SPRITE_SIZES, Slicing};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::slice::FloatSlice;
use i_triangle::float::triangulatable::Triangulatable;
use rapier2d::parry::math::IVector;
use rapier2d::parry::query::intersection_test;
use rapier2d::parry::shape::Voxels;
use rapier2d::prelude::*;

pub fn timings() -> Vec<Timing> {
    let cases = shapes::slicings();
    let prepare = || {
        let mut world = PhysicsWorld::new();
        let mut add = |case: &Slicing| {
            let body = RigidBodyBuilder::dynamic().pose(Pose::new(case.at.into(), case.angle));
            world.insert(body, collider(std::slice::from_ref(&case.outline))).0
        };
        let bodies: Vec<_> = cases.iter().map(&mut add).collect();
        (world, bodies)
    };
    let mut timings =
        vec![time(SLICE_ROW, &cases, prepare, |(world, bodies), case| slice(world, bodies[case.index], case))];
    for (size, turned) in SPRITE_SIZES.into_iter().flat_map(|size| [(size, true), (size, false)]) {
        let solid =
            (0..size * size).map(|index| (index % size, index / size)).filter(|&(x, y)| shapes::is_solid(size, x, y));
        let cells: Vec<_> = solid.map(|(x, y)| IVector::new(x as i32, y as i32) - size as i32 / 2).collect();
        let voxels = Voxels::new(Vector::ONE, &cells);
        let test = |(): &mut (), &(at, angle): &(Point, f32)| {
            let hit = intersection_test(&Pose::IDENTITY, &voxels, &Pose::new(at.into(), angle), &voxels);
            usize::from(hit.expect("parry tests voxels against voxels").intersecting)
        };
        timings.push(time(shapes::mask_row(size, turned), &shapes::poses(size, turned), || (), test));
    }
    timings
}

fn collider(rings: &[Vec<Point>]) -> ColliderBuilder {
    let polygons = rings.triangulate().into_delaunay().to_convex_polygons().into_iter();
    let parts =
        polygons.filter_map(|polygon| SharedShape::convex_polyline(polygon.into_iter().map(Into::into).collect()));
    ColliderBuilder::compound(parts.map(|part| (Pose::IDENTITY, part)).collect())
}

/// It is told which body the blade meets, and leaves Rapier's broad phase to the next step.
fn slice(world: &mut PhysicsWorld, handle: RigidBodyHandle, case: &Slicing) -> usize {
    let old = world.remove_body(handle).expect("it exists");
    let blade: [Point; 2] = case.blade.map(|end| old.position().inverse_transform_point(end.into()).into());
    let pieces = case.outline.slice_by(&blade, FillRule::NonZero);
    for piece in &pieces {
        let body = RigidBodyBuilder::dynamic().pose(*old.position()).angvel(old.angvel());
        let (handle, _) = world.insert(body, collider(piece));
        let body = &mut world.bodies[handle];
        body.set_linvel(old.velocity_at_point(body.center_of_mass()), true);
    }
    pieces.len()
}
