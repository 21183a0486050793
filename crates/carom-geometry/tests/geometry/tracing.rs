use carom_geometry::{Mask, PixelRect, Ray, Region, Rot, Vec2, vec2};
use proptest::prelude::*;

use crate::common::*;

/// Each vertex is near the boundary of the pixels, and each pixel near the part of the region that matches it.
#[track_caller]
fn assert_close(mask: &Mask, region: &Region, tolerance: f32) {
    for (from, to) in region.edges() {
        for point in [from, from.midpoint(to)] {
            assert!(mask.closest_point(point, tolerance).is_some(), "{point} is far from any pixel");
        }
    }
    for (x, y) in (0..mask.height()).flat_map(|y| (0..mask.width()).map(move |x| (x, y))) {
        let center = vec2(x as f32, y as f32) + 0.5;
        if region.contains(center) != mask.get(x, y) {
            assert_near(region.signed_distance(center), 0.0, tolerance - 0.5);
        }
    }
}

#[test]
fn blocky_shapes_are_traced_exactly() {
    for rows in ["#", "#####", "#./.#", "###/#.#/###", "####/#.../####", "##../##../####/####"] {
        let (mask, region) = (drawn(rows), drawn(rows).trace());
        assert_eq!(region.area(), mask.count() as f32, "{rows}");
        assert!(region.edges().all(|(from, to)| from == from.round() && from.cmpeq(to).any()), "{rows}: {region:?}");
    }
    assert!(drawn("../..").trace().is_empty());
}

#[test]
fn a_slope_is_one_edge() {
    for degrees in 1..40 {
        let up = Rot::new((degrees as f32).to_radians()) * Vec2::NEG_Y;
        let region = sampled(256, 256, |point| up.dot(point - 128.0) < 0.0).trace();
        for x in (8..250).step_by(8) {
            let hit = region.cast_ray(Ray::new([x as f32, -1.0], Vec2::Y)).unwrap();
            assert_at(hit.normal, up, 0.003);
        }
    }
}

#[test]
fn a_thin_diagonal_line_is_one_bar() {
    for run in [1, 2, 5] {
        let region = Mask::from_fn(60, 60, |x, y| x / run == y).unwrap().trace();
        assert_near(region.area(), 60.0, 0.1);
        assert_eq!(region.rings().count(), 1);
        assert!(region.convex_parts().len() <= 3, "{region:?}");
    }
}

#[test]
fn a_vertex_does_not_slide_so_far_that_its_corner_is_lost() {
    let (starts, ends) =
        ([24, 22, 0, 4, 7, 11, 14, 17, 21, 24, 28, 31], [27, 28, 29, 29, 30, 31, 31, 32, 32, 33, 33, 34]);
    let mask = Mask::from_fn(44, 12, |x, y| (starts[y as usize]..ends[y as usize]).contains(&x)).unwrap();
    assert_close(&mask, &mask.trace(), 1.1);
}

#[test]
fn a_disc_is_round() {
    for radius in [3.0, 8.0, 20.0, 64.0, 200.0] {
        let center = Vec2::splat(radius + 1.3);
        let mask = sampled(410, 410, |point| point.distance(center) < radius);
        let region = mask.trace();
        assert_near(region.area(), mask.count() as f32, 0.1);
        assert!(region.rings().flatten().count() as f32 <= 5.0 * radius.sqrt() + 2.0, "{radius}: {region:?}");
        for (from, to) in region.edges() {
            assert_near(from.distance(center), radius, 0.8);
            assert_near(from.midpoint(to).distance(center), radius, 0.8);
        }
    }
}

#[test]
fn chunks_join_without_a_ledge() {
    let hills = sampled(2048, 128, |point| point.y > 64.0 + 40.0 * (Rot::new(point.x / 50.0) * Vec2::X).y);
    let chunks: Vec<_> = (0..64).map(|i| hills.trace_rect([32 * i, 0, 32, 128])).collect();
    for (i, pair) in (1..).zip(chunks.windows(2)) {
        let down_the_seam = Ray::new([32.0 * i as f32, 0.0], Vec2::Y);
        assert_eq!(pair[0].cast_ray(down_the_seam).unwrap().point, pair[1].cast_ray(down_the_seam).unwrap().point);
    }
    let whole = Region::union_all(&chunks);
    assert_eq!(whole.rings().count(), 1);
    assert_near(whole.area() / hills.count() as f32, 1.0, 1e-3);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn an_outline_stays_near_its_mask_and_keeps_its_area(mask in any_mask(70, 40)) {
        let region = mask.trace();
        assert_close(&mask, &region, 1.2);
        assert_near(region.area(), mask.count() as f32, 0.5 + 0.01 * mask.count() as f32);
    }

    #[test]
    fn chunks_do_not_overlap_and_stay_near_their_mask(mask in any_mask(70, 40), size in 8..30u32) {
        let corners = (0..40).step_by(size as usize).flat_map(|y| (0..70).step_by(size as usize).map(move |x| (x, y)));
        let mut chunks = Vec::new();
        for rect in corners.map(|(x, y)| PixelRect::new(x, y, size, size)) {
            chunks.push(mask.trace_rect(rect));
        }
        let whole = Region::union_all(&chunks);
        assert_near(chunks.iter().map(Region::area).sum(), whole.area(), 0.01);
        assert_close(&mask, &whole, 1.2);
        assert_near(whole.area(), mask.count() as f32, 2.0 + 0.03 * mask.count() as f32);
    }
}
