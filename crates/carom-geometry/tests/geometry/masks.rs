use std::collections::BTreeSet;
use std::f32::consts::FRAC_PI_2;

use carom_geometry::{Aabb, Circle, Error, Image, Mask, PixelRect, Placement, Ray, Rot, Vec2, vec2};
use proptest::prelude::*;

use crate::common::*;

fn square_of([x, y]: [u32; 2]) -> Aabb {
    PixelRect::new(x, y, 1, 1).bounds()
}

fn corners(square: Aabb) -> [Vec2; 4] {
    [square.min, vec2(square.max.x, square.min.y), square.max, vec2(square.min.x, square.max.y)]
}

/// The pixels of `a` that a pixel of `b` reaches more than `depth` into, along all four of their axes.
fn brute_overlap(a: &Mask, b: &Mask, place: impl Fn(Vec2) -> Vec2, depth: f32) -> BTreeSet<[u32; 2]> {
    let mut found = BTreeSet::new();
    for theirs in b.pixels().map(|pixel| corners(square_of(pixel)).map(&place)) {
        let near = Aabb::around(theirs).grown(1.0);
        let axes =
            [Vec2::X, Vec2::Y, (theirs[1] - theirs[0]).perp(), (theirs[3] - theirs[0]).perp()].map(Vec2::normalize);
        for y in near.min.y as u32..=near.max.y as u32 {
            for x in (near.min.x as u32..=near.max.x as u32).filter(|&x| a.get(x, y)) {
                let shadow =
                    |points: [Vec2; 4], axis: Vec2| Aabb::around(points.map(|point| Vec2::splat(point.dot(axis))));
                let ours = corners(square_of([x, y]));
                if axes.iter().all(|&axis| shadow(ours, axis).grown(-depth).overlaps(shadow(theirs, axis))) {
                    found.insert([x, y]);
                }
            }
        }
    }
    found
}

/// The groups of `pixels` that `steps` join.
fn flood(mut pixels: BTreeSet<[i32; 2]>, steps: &[[i32; 2]]) -> Vec<BTreeSet<[i32; 2]>> {
    let mut groups = Vec::new();
    while let Some(first) = pixels.pop_first() {
        let (mut group, mut open) = (BTreeSet::new(), vec![first]);
        while let Some([x, y]) = open.pop() {
            group.insert([x, y]);
            let around = steps.iter().flat_map(|[dx, dy]| [[x + dx, y + dy], [x - dx, y - dy]]);
            open.extend(around.filter(|pixel| pixels.remove(pixel)));
        }
        groups.push(group);
    }
    groups.sort();
    groups
}

#[test]
fn an_atlas_frame_is_read_at_the_threshold() {
    let alpha = [9, 9, 9, 9, 127, 128, 9, 255, 0];
    let rgba: Vec<u8> = alpha.iter().flat_map(|&alpha| [255, 255, 255, alpha]).collect();
    for image in [Image::alpha(&alpha, 3, 3), Image::rgba(&rgba, 3, 3)] {
        assert_eq!(Mask::new(image.frame([1, 1, 2, 2]), 128), Ok(drawn(".#/#.")));
        assert_eq!(Mask::new(image, 1).unwrap().count(), 8);
    }
}

#[test]
fn bad_images_name_their_cause() {
    let error = |image| Mask::new(image, 128).unwrap_err();
    assert_eq!(error(Image::rgba(&[0; 4], 2, 2)), Error::ByteCount { expected: 16, found: 4 });
    assert_eq!(error(Image::alpha(&[], 0, 7)), Error::MaskSize { width: 0, height: 7 });
    assert_eq!(error(Image::alpha(&[0; 16_385], 16_385, 1)), Error::MaskSize { width: 16_385, height: 1 });
    for frame in [[1, 0, 2, 2], [u32::MAX, 0, 2, 2]] {
        assert_eq!(error(Image::alpha(&[0; 4], 2, 2).frame(frame)), Error::FrameOutside { frame, width: 2, height: 2 });
    }
}

#[test]
fn touching_is_not_a_hit() {
    let (bar, dot) = (drawn(&"#".repeat(65)), drawn("#"));
    let counts = [-1.0, 0.0, 63.0, 64.0, 65.0, -0.5, 63.5].map(|x| bar.overlap_count(&dot, Placement::at([x, 0.0])));
    assert_eq!(counts, [0, 1, 1, 1, 0, 1, 2]);
    assert!(!dot.overlaps(&dot, Placement::new([1.1, 0.0], 0.0, Vec2::ONE, [0.1, 0.0])));

    let tile = sampled(2048, 2048, |_| true);
    for turns in 0..8 {
        let beside = |x: f32| Placement::new([x, 1024.0], turns as f32 * FRAC_PI_2, Vec2::ONE, [1024.0; 2]);
        assert_eq!([3072.0, 3071.0].map(|x| tile.overlap_count(&tile, beside(x))), [0, 2048]);
    }
}

#[test]
fn extreme_placements_are_safe() {
    let block = sampled(100, 100, |_| true);
    let count = |at: f32, angle: f32, scale: f32| {
        let placement = Placement::new([at; 2], angle, [scale; 2], [50.0; 2]);
        let count = block.overlap(&block, placement).map_or(0, |patch| patch.count());
        assert_eq!(block.overlap_normal(&block, placement).is_some(), count > 0);
        count
    };
    assert_eq!([count(9.5, 1.0, 1e-9), count(9.5, 1.0, 1e30)], [1, 10_000]);
    for bad in [f32::NAN, f32::INFINITY] {
        assert_eq!([count(bad, 0.0, 1.0), count(bad, 1.0, 1.0), count(0.0, bad, 1.0), count(0.0, 0.0, bad)], [0; 4]);
    }
    assert_eq!([count(9.5, 1.0, 0.0), count(1e30, 0.0, 1.0), count(-1e30, 1.0, 1.0)], [0; 3]);
}

#[test]
fn the_normal_follows_the_slope_and_not_its_steps() {
    let ball = sampled(32, 32, |point| point.distance(Vec2::splat(16.0)) < 16.0);
    for degrees in (0..360).step_by(7) {
        let up = Rot::new((degrees as f32).to_radians()) * Vec2::Y;
        let ground = sampled(200, 200, |point| up.dot(point - 100.0) < 0.0);
        for (height, spin) in [(15.0, 0.0), (12.0, 1.0), (-40.0, 0.0)] {
            let placement = Placement::new(100.0 + height * up, spin, Vec2::ONE, [16.0; 2]);
            assert_at(ground.overlap_normal(&ball, placement).unwrap(), up, if height > 0.0 { 0.1 } else { 0.4 });
        }
    }
}

#[test]
fn no_ray_slips_through_a_diagonal_line() {
    let hit = drawn(".#/#.").cast_ray(Ray::new([-3.0, -3.0], [1.0, 1.0]));
    assert_eq!(hit.map(|hit| hit.point), Some(Vec2::ONE));
}

fn any_scale() -> impl Strategy<Value = f32> {
    prop_oneof![4 => Just(1.0), 1 => Just(-1.0), 2 => 0.05..4.0f32, 1 => -4.0..-0.05f32]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn overlap_matches_a_pixel_loop(
        a in any_mask(140, 30),
        b in any_mask(140, 30),
        at in prop_oneof![any_point(70.0), any_point(70.0).prop_map(Vec2::round)],
        turn in proptest::option::of((prop_oneof![-4.0..4.0f32, Just(FRAC_PI_2), Just(0.0)], any_scale(), any_scale())),
    ) {
        let (angle, scale) = turn.map_or((0.0, Vec2::ONE), |(angle, x, y)| (angle, vec2(x, y)));
        let (at, pivot) = (at * vec2(1.0, 0.25) + vec2(60.0, 10.0), vec2((b.width() / 2) as f32, 5.0));
        let placement = Placement::new(at, angle, scale, pivot);
        let place = |point: Vec2| at + Rot::new(angle) * (scale * (point - pivot));

        let patch = a.overlap(&b, placement);
        let found: BTreeSet<_> = patch.iter().flat_map(|patch| patch.pixels()).collect();
        prop_assert!(found.is_superset(&brute_overlap(&a, &b, place, 1e-3)));
        prop_assert!(found.is_subset(&brute_overlap(&a, &b, place, -1e-3)));
        prop_assert_eq!(a.overlaps(&b, placement), !found.is_empty());
        prop_assert_eq!(a.overlap_count(&b, placement) as usize, found.len());
        prop_assert_eq!(patch.map(|patch| patch.rect.bounds()), found.into_iter().map(square_of).reduce(Aabb::union));
    }

    #[test]
    fn points_circles_and_rays_match_a_pixel_loop(mask in any_mask(140, 30), from in any_point(80.0), to in any_point(15.0), snap: bool) {
        let [from, to] = [from + vec2(60.0, 0.0), to + 15.0].map(|point| if snap { point.round() } else { point });
        let squares = || mask.pixels().map(square_of);
        let nearest = squares().map(|square| to.clamp(square.min, square.max).distance(to)).fold(f32::INFINITY, f32::min);
        prop_assert_eq!(mask.closest_point(to, f32::INFINITY).map_or(f32::INFINITY, |point| point.distance(to)), nearest);
        prop_assert_eq!(mask.overlaps_circle(Circle::new(to, 3.0)), nearest < 3.0);
        prop_assert_eq!(mask.contains(to), squares().any(|square| square.min == to.floor()));

        let ray = Ray::between(from, to);
        let first = squares().filter_map(|square| square.cast_ray(ray)).map(|hit| hit.t).reduce(f32::min);
        prop_assert_eq!(mask.cast_ray(ray).map(|hit| hit.t), first);
    }

    #[test]
    fn islands_and_holes_match_a_flood_fill(mask in any_mask(130, 12)) {
        let signed = |pixel: [u32; 2]| pixel.map(|coordinate| coordinate as i32);
        let mut islands: Vec<BTreeSet<_>> = mask.islands().map(|island| island.pixels().map(signed).collect()).collect();
        islands.sort();
        prop_assert_eq!(mask.island_count() as usize, islands.len());
        prop_assert_eq!(islands, flood(mask.pixels().map(signed).collect(), &[[1, 0], [0, 1]]));

        let padded = (-1..=mask.height() as i32).flat_map(|y| (-1..=mask.width() as i32).map(move |x| [x, y]));
        let empty = padded.filter(|&[x, y]| !mask.get(x as u32, y as u32)).collect();
        prop_assert_eq!(mask.hole_count() as usize + 1, flood(empty, &[[1, 0], [0, 1], [1, 1], [1, -1]]).len());
    }

    #[test]
    fn edits_match_a_pixel_loop(mask in any_mask(140, 30), region in any_region(), pose in any_pose()) {
        let region = region.placed(pose).scaled([20.0, 6.0]).placed(carom_geometry::Pose::new([60.0, 12.0], 0.0));
        let (mut cleared, mut filled) = (mask.clone(), mask.clone());
        let (changed, part) = (cleared.clear(&region), mask.part_in(&region));
        filled.fill(&region);
        // Equality covers the coarse levels too. A centre on the boundary may go either way.
        let expect = |edited: &Mask, inside: bool| sampled(mask.width(), mask.height(), |point| {
            if !region.contains(point) { mask.contains(point) }
            else if edited.contains(point) != inside && region.signed_distance(point) > -1e-4 { !inside }
            else { inside }
        });
        prop_assert_eq!(&cleared, &expect(&cleared, false));
        prop_assert_eq!(&filled, &expect(&filled, true));
        let removed: Vec<_> = mask.pixels().filter(|&[x, y]| !cleared.get(x, y)).collect();
        prop_assert_eq!(part.iter().flat_map(|part| part.pixels()).collect::<Vec<_>>(), removed);
        prop_assert_eq!(changed, part.map(|part| part.rect));
    }
}
