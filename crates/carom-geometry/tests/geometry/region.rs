use carom_geometry::{Error, Region, Vec2, vec2};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::*;

#[test]
fn winding_repeats_and_collinear_points_do_not_matter() {
    let plain = points(&[(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)]);
    let reversed = plain.iter().rev().copied().collect();
    let padded = points(&[(1, 0), (1, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2), (0, 1), (0, 0), (1, 0)]);
    for outline in [plain, reversed, padded] {
        let region = Region::new(&outline, &[]).unwrap();
        let mass = region.mass_properties();
        assert_eq!((mass.area, region.rings().flatten().count(), region.convex_parts().len()), (3.0, 6, 2));
        assert_at(mass.center, Vec2::splat(5.0 / 6.0), 1e-6);
        assert_near(mass.inertia, 11.0 / 6.0, 1e-6);
    }
}

#[test]
fn bad_outlines_name_their_cause() {
    let error = |outline: &[Vec2]| Region::new(outline, &[]).unwrap_err();
    assert_eq!(error(&[]), Error::TooFewPoints);
    assert_eq!(error(&points(&[(0, 0), (1, 1), (0, 0), (1, 1)])), Error::TooFewPoints);
    assert_eq!(error(&points(&[(0, 0), (1, 1), (2, 2)])), Error::NoArea);
    assert_eq!(error(&[Vec2::ZERO, Vec2::X, vec2(f32::NAN, 1.0)]), Error::NotFinite);
    assert_eq!(error(&[Vec2::ZERO, Vec2::X, vec2(1e30, 1.0)]), Error::TooFar);
    assert_eq!(Region::new(&square(1, 2), &[square(0, 3)]), Err(Error::NoArea));
    assert_eq!(Region::new(&square(1, 2), &[vec![Vec2::INFINITY]]), Err(Error::NotFinite));
    let circle = star(&[1.0; 20_011]);
    let shuffled: Vec<_> = (0..circle.len()).map(|i| circle[i * 7919 % circle.len()]).collect();
    assert_eq!(error(&shuffled), Error::Tangled);
}

#[test]
fn crossing_rings_are_repaired() {
    let bow_tie = polygon(&[(0, 0), (2, 2), (2, 0), (0, 2)]);
    assert_eq!((bow_tie.area(), bow_tie.islands().len()), (2.0, 2));
    let bitten = Region::new(&square(0, 4), &[square(3, 5), square(1, 2), square(1, 2)]).unwrap();
    assert_eq!((bitten.area(), bitten.rings().count()), (14.0, 2));
    let pentagon = star(&[1.0; 5]);
    let pentagram = Region::new(&[0, 2, 4, 1, 3].map(|i| pentagon[i]), &[]).unwrap();
    assert_eq!(pentagram.rings().flatten().count(), 10);
}

#[test]
fn the_boundary_counts_as_inside() {
    let frame = Region::new(&square(0, 4), &[square(1, 3)]).unwrap();
    assert!(points(&[(0, 0), (4, 2), (2, 4), (1, 1), (2, 3)]).iter().all(|&point| frame.contains(point)));
    assert!(!points(&[(2, 2), (5, 0), (-1, 4), (-1, 1)]).iter().any(|&point| frame.contains(point)));
    assert!(!frame.contains(Vec2::NAN));
}

#[test]
fn round_outlines_give_few_fat_parts() {
    for count in (3..100).chain([240, 1000]) {
        let parts = Region::new(&star(&vec![1.0; count]), &[]).unwrap().convex_parts();
        assert!(parts.len() <= if count <= 8 { 1 } else { count / 4 + 1 }, "{count}-gon: {} parts", parts.len());
        for part in parts {
            // A square scores 6, and a rectangle five times as long as wide 2.3.
            let mass = part.mass_properties();
            assert!(mass.area * mass.area / mass.inertia > 2.3, "{count}-gon: {part:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn valid_outlines_keep_their_points(radii in vec(0.01..4.0f32, 5..60)) {
        let outline = star(&radii);
        let region = Region::new(&outline, &[]).unwrap();
        prop_assert!(region.rings().flatten().all(|point| outline.contains(point)));
    }

    #[test]
    fn parts_cover_each_point_once(region in any_region(), probes in vec(any_point(4.0), 20)) {
        assert_covered(&region);
        let parts: Vec<_> = region.convex_parts().iter().map(Region::from).collect();
        for probe in probes {
            let covering = parts.iter().filter(|part| part.contains(probe)).count();
            prop_assert_eq!(covering, usize::from(region.contains(probe)));
        }
    }

    #[test]
    fn a_mirrored_and_moved_region_keeps_its_area(region in any_region(), pose in any_pose()) {
        let moved = region.scaled([-2.0, 0.5]).placed(pose);
        assert_near(moved.area(), region.area(), 1e-4);
        assert_covered(&moved);
    }
}
