use carom_geometry::{Aabb, Circle, Convex, Ray, RayHit, Region, Segment, Vec2, vec2};
use proptest::prelude::*;

use crate::common::*;

#[test]
fn a_ray_along_a_segment_hits_its_near_end() {
    let hit = Segment::new([5.0, 0.0], [2.0, 0.0]).cast_ray(Ray::new([0.0, 0.0], [1.0, 0.0]));
    assert_eq!(hit, Some(RayHit { t: 2.0, point: vec2(2.0, 0.0), normal: Vec2::NEG_X }));
}

#[test]
fn a_small_far_circle_is_hit() {
    let hit = Circle::new([1e6, 0.0], 0.125).cast_ray(Ray::new([0.0, 0.0], [1.0, 0.0])).unwrap();
    assert_eq!((hit.t, hit.normal), (999_999.9, Vec2::NEG_X));
}

#[test]
fn rays_that_go_nowhere_hit_nothing() {
    let shape = Convex::rect(2.0, 2.0);
    let bad = [([5.0, 0.0], [0.0, 0.0]), ([f32::NAN, 0.0], [1.0, 0.0]), ([5.0, 0.0], [-1.0, f32::NAN])];
    for ray in bad.map(|(origin, direction)| Ray::new(origin, direction)) {
        assert_eq!(shape.cast_ray(ray), None);
        assert_eq!(shape.rounded(1.0).cast_ray(ray), None);
        assert_eq!(Region::from(&shape).cast_ray(ray), None);
        assert_eq!(Aabb::new([-1.0, -1.0], [1.0, 1.0]).cast_ray(ray), None);
    }
}

/// The hit is on the surface, its normal leads out, and nothing solid comes before it.
fn check_against_distance(ray: Ray, hit: Option<RayHit>, distance: impl Fn(Vec2) -> f32) {
    if distance(ray.origin) <= 0.0 {
        return assert_eq!(hit, Some(RayHit { t: 0.0, point: ray.origin, normal: Vec2::ZERO }));
    }
    let end = hit.map_or(ray.limit, |hit| hit.t);
    assert!((0..100).all(|i| distance(ray.at(end * i as f32 / 100.0)) > -1e-5));
    if let Some(hit) = hit {
        assert_near(distance(hit.point), 0.0, 1e-5);
        assert!(hit.normal.is_normalized() && hit.normal.dot(ray.direction) <= 0.0);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn rays_stop_at_the_surface_of_a_convex(shape in any_convex(), from in any_point(5.0), to in any_point(3.0)) {
        let ray = Ray::between(from, to);
        let hit = shape.cast_ray(ray);
        check_against_distance(ray, hit, |point| shape.signed_distance(point));
        if let Some(hit) = hit.filter(|hit| hit.t > 0.0) {
            assert_near(shape.distance(hit.point + hit.normal), 1.0, 1e-5);
        }
    }

    #[test]
    fn rays_stop_at_the_surface_of_a_region(region in any_region(), from in any_point(6.0), to in any_point(3.0)) {
        let ray = Ray::between(from, to);
        check_against_distance(ray, region.cast_ray(ray), |point| region.signed_distance(point));
        assert_near(region.closest_point(from).unwrap().distance(from), region.signed_distance(from).max(0.0), 1e-5);
    }

    #[test]
    fn every_kind_of_square_agrees_on_grazing_rays(from in lattice_point(), to in lattice_point()) {
        let (ray, shape) = (Ray::between(from, to), Convex::rect(4.0, 4.0));
        let t = |hit: Option<RayHit>| hit.map(|hit| hit.t);
        let want = t(Aabb::new([-2.0, -2.0], [2.0, 2.0]).cast_ray(ray));
        prop_assert_eq!((t(shape.cast_ray(ray)), t(Region::from(&shape).cast_ray(ray))), (want, want));
    }

    #[test]
    fn distance_to_a_convex_matches_its_outline(shape in any_convex(), point in any_point(4.0)) {
        assert_near(shape.closest_point(point).distance(point), shape.distance(point), 1e-5);
        assert_near(shape.distance(shape.closest_point(point)), 0.0, 1e-5);
        prop_assert_eq!(shape.contains(point), shape.signed_distance(point) <= 0.0);
        if let Ok(region) = Region::new(&shape.outline(), &[]) {
            assert_near(shape.signed_distance(point), region.signed_distance(point), 2e-3);
        }
    }
}
