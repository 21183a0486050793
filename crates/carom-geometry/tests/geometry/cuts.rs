use carom_geometry::{Convex, Error, Mask, Pose, Region, Vec2, vec2};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::common::*;

fn sorted_areas(pieces: &[Region]) -> Vec<f32> {
    let mut areas: Vec<_> = pieces.iter().map(|piece| (piece.area() * 1e3).round() / 1e3).collect();
    areas.sort_by(f32::total_cmp);
    areas
}

/// Checks a cut as given, backward, and with a repeated point, which takes it through the general method.
#[track_caller]
fn assert_split(region: &Region, path: &[(i32, i32)], want: &[f32]) {
    let path = points(path);
    for path in [path.clone(), path.iter().rev().copied().collect(), [&path[..1], &path].concat()] {
        assert_eq!(sorted_areas(&region.split(&path).unwrap()), want, "along {path:?}");
    }
}

#[track_caller]
fn assert_partition(region: &Region, pieces: &[Region]) {
    let whole = region.mass_properties();
    let (mut area, mut moment) = (0.0, Vec2::ZERO);
    for piece in pieces {
        assert_eq!(piece.islands().len(), 1);
        assert_covered(piece);
        area += piece.area();
        moment += piece.area() * piece.mass_properties().center;
    }
    assert_near(area, whole.area, 1e-4);
    assert_at(moment, whole.area * whole.center, 3e-4);
}

fn notched() -> Region {
    polygon(&[(0, 0), (4, 0), (4, 4), (2, 2), (0, 4)])
}

fn cup() -> Region {
    polygon(&[(0, 0), (6, 0), (6, 6), (4, 6), (4, 2), (2, 2), (2, 6), (0, 6)])
}

#[test]
fn cuts_through_vertices_and_along_edges() {
    let block = Region::new(&square(0, 4), &[]).unwrap();
    assert_split(&block, &[(-1, -1), (5, 5)], &[8.0, 8.0]);
    assert_split(&block, &[(0, 0), (4, 4)], &[8.0, 8.0]);
    assert_split(&block, &[(-1, 2), (0, 0), (2, 2), (2, 5)], &[6.0, 10.0]);
    assert_split(&block, &[(-9, 0), (9, 0)], &[16.0]);
    assert_split(&block, &[(-1, 1), (1, -1)], &[16.0]);
    assert_split(&block, &[(-1_000_000, 1), (1_000_000, 1)], &[4.0, 12.0]);
    assert_split(&block, &[(1, 1), (2, 1), (2, 2), (1, 2), (1, 1)], &[1.0, 15.0]);
    assert_split(&notched(), &[(-9, 2), (9, 2)], &[2.0, 2.0, 8.0]);
    assert_split(&cup(), &[(-9, 2), (9, 2)], &[8.0, 8.0, 12.0]);
    assert_split(&cup(), &[(-9, 4), (3, 4)], &[4.0, 24.0]);
    assert_split(&cup(), &[(-9, 4), (5, 4)], &[4.0, 24.0]);
}

#[test]
fn holes_are_cut_or_follow_their_piece() {
    let frame = Region::new(&square(0, 8), &[square(2, 6)]).unwrap();
    assert_split(&frame, &[(-9, 4), (9, 4)], &[24.0, 24.0]);
    assert_split(&frame, &[(-9, 1), (9, 1)], &[8.0, 40.0]);
    assert_split(&frame, &[(-9, 2), (9, 2)], &[16.0, 32.0]);
    assert_eq!(frame.split(&points(&[(-9, 4), (4, 4)])).unwrap(), std::slice::from_ref(&frame));
    // The last leg runs from outside to the hole and separates nothing, so the hole stays closed.
    let pieces = frame.split(&points(&[(9, 1), (-1, 1), (-1, 4), (4, 4)])).unwrap();
    assert_eq!(pieces.iter().flat_map(Region::rings).count(), 3);
}

#[test]
fn a_wide_blade_removes_a_strip() {
    let block = Region::new(&square(0, 4), &[]).unwrap();
    let areas = |path: &[(i32, i32)], width| sorted_areas(&block.split_wide(&points(path), width).unwrap());
    assert_eq!(areas(&[(-9, 2), (9, 2)], 0.2), [7.6, 7.6]);
    assert_eq!(areas(&[(-9, 2), (2, 2)], 0.2), [15.6]);
    assert_eq!(areas(&[(-9, 2), (2, 2), (2, 9)], 0.2), [3.61, 11.592]);
    assert_eq!(areas(&[(-9_000_000, -9_000_000), (9_000_000, 9_000_000)], 0.02_f32.sqrt()), [7.605, 7.605]);
    assert_eq!(areas(&[(-9, 2), (9, 2)], 1e-9), [8.0, 8.0]);
    assert_eq!(areas(&[(-9, 2), (9, 2)], 1e6), []);
}

#[test]
fn bad_blades_are_refused() {
    assert_eq!(cup().split(&[Vec2::ZERO, Vec2::NAN]), Err(Error::NotFinite));
    assert_eq!(cup().split_wide(&[Vec2::ZERO, Vec2::X], -1.0), Err(Error::NegativeWidth));
    assert_eq!(cup().split_wide(&[Vec2::ZERO, Vec2::X], f32::NAN), Err(Error::NotFinite));
    assert_eq!(cup().fracture(0, 1, None), Err(Error::CellCount(0)));
    assert_eq!(cup().split(&[]), Ok(vec![cup()]));
}

#[test]
fn entries_and_exits_come_in_order() {
    let found = |path: &[(i32, i32)]| cup().entries_and_exits(&points(path)).concat();
    assert_eq!(found(&[(9, 4), (1, 4), (1, -9)]), points(&[(6, 4), (4, 4), (2, 4), (1, 0)]));
    assert_eq!(found(&[(-9, 2), (5, 2)]), points(&[(0, 2), (2, 2), (4, 2), (5, 2)]));
}

#[test]
fn a_huge_cutter_costs_no_precision() {
    let half_plane = Region::from(&Convex::rect(2e7, 2e7).placed(Pose::new([1e7, 0.0], 0.0)));
    let rest = Region::from(&Convex::rect(0.01, 0.01)).subtract(&half_plane);
    assert_near(rest.area(), 5e-5, 1e-10);
}

#[test]
fn regions_touch_across_a_gap_or_by_containment() {
    let block = |low, high| Region::new(&square(low, high), &[]).unwrap();
    assert!(block(0, 9).touches(&block(3, 4), 0.0) && block(3, 4).touches(&block(0, 9), 0.0));
    assert!(block(0, 1).touches(&block(2, 3), 1.5) && !block(0, 1).touches(&block(2, 3), 1.4));
}

#[test]
fn shards_are_seeded_and_smaller_near_the_impact() {
    let pane = Region::from(&Convex::rect(8.0, 2.0));
    let shatter = |seed| pane.fracture(60, seed, Some(vec2(3.0, 0.0))).unwrap();
    assert!(shatter(1) == shatter(1) && shatter(1) != shatter(2));
    assert!(shatter(1).iter().filter(|shard| shard.mass_properties().center.x > 2.0).count() > 30);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_path_keeps_all_the_mass(region in any_region(), path in vec(prop_oneof![any_point(6.0), lattice_point()], 2..5)) {
        assert_partition(&region, &region.split(&path).unwrap());
    }

    #[test]
    fn both_methods_agree_on_a_straight_cut(region in any_region(), from in lattice_point(), to in lattice_point()) {
        let (from, to) = (from.lerp(to, -2.0), from.lerp(to, 2.0));
        let areas = |path: &[Vec2]| {
            let mut areas: Vec<_> = region.split(path).unwrap().iter().map(Region::area).collect();
            areas.sort_by(f32::total_cmp);
            areas
        };
        let (direct, general) = (areas(&[from, to]), areas(&[from, from, to]));
        // They may differ where the blade passes a vertex, or ends on an edge, within rounding.
        let blade = carom_geometry::Line::new(from, to);
        let vertex_gaps = region.rings().flatten().map(|&point| blade.signed_distance(point));
        let mut gaps = vertex_gaps.chain([from, to].map(|end| region.signed_distance(end)));
        if gaps.all(|gap| !(1e-12..1e-4).contains(&gap.abs())) {
            let [direct, general] = [direct, general].map(|areas| areas.into_iter().filter(|&area| area > 1e-4));
            for (direct, general) in direct.rev().zip(general.rev()) {
                assert_near(direct, general, 1e-4);
            }
        }
    }

    #[test]
    fn repeated_cuts_through_vertices_keep_all_the_mass(
        region in any_region(), pose in any_pose(), blades in vec(any::<[Index; 2]>(), 1..6),
    ) {
        let region = region.placed(pose);
        let mut pieces = region.clone().into_pieces();
        for ends in blades {
            let corners: Vec<_> = pieces.iter().flat_map(Region::rings).flatten().copied().collect();
            let [a, b] = ends.map(|end| *end.get(&corners));
            pieces = pieces.iter().flat_map(|piece| piece.split(&[a.lerp(b, -3.0), a.lerp(b, 4.0)]).unwrap()).collect();
        }
        assert_partition(&region, &pieces);
    }

    #[test]
    fn a_turned_notch_never_hangs_by_a_thread(pose in any_pose()) {
        let pieces = notched().placed(pose).split(&[pose * vec2(-1.0, 2.0), pose * vec2(5.0, 2.0)]).unwrap();
        prop_assert_eq!(sorted_areas(&pieces), [2.0, 2.0, 8.0]);
    }

    #[test]
    fn a_turned_cut_through_corners_gives_the_pieces_of_the_exact_one(
        cells in vec(any::<bool>(), 36), path in vec(lattice_point(), 2..5), pose in any_pose(),
    ) {
        let tiles = Mask::from_fn(6, 6, |x, y| cells[(6 * y + x) as usize] || (x + y) % 3 == 0 || x % 5 == 0).unwrap();
        let region = tiles.trace_squares().placed(Pose::new([-3.0, -3.0], 0.0));
        let turned: Vec<_> = path.iter().map(|&point| pose * point).collect();
        let [exact, turned] = [region.split(&path), region.placed(pose).split(&turned)].map(|pieces| {
            let mut areas: Vec<_> = pieces.unwrap().iter().map(Region::area).filter(|&area| area > 1e-4).collect();
            areas.sort_by(f32::total_cmp);
            areas
        });
        prop_assert_eq!(exact.len(), turned.len(), "{:?} and {:?}", exact, turned);
        exact.into_iter().zip(turned).for_each(|(exact, turned)| assert_near(turned, exact, 1e-4));
    }

    #[test]
    fn booleans_agree_with_containment(a in any_region(), b in any_region(), probes in vec(any_point(4.0), 10)) {
        let (either, both, rest) = (a.union(&b), a.intersect(&b), a.subtract(&b));
        assert_near(either.area() + both.area(), a.area() + b.area(), 1e-4);
        assert_near(rest.area() + both.area(), a.area(), 1e-4);
        assert_covered(&rest);
        prop_assert!(both.is_empty() || a.touches(&b, 1e-5));
        for probe in probes {
            let (in_a, in_b) = (a.contains(probe), b.contains(probe));
            let got = [&either, &both, &rest].map(|region| region.contains(probe));
            prop_assert_eq!(got, [in_a || in_b, in_a && in_b, in_a && !in_b]);
        }
    }

    #[test]
    fn shattering_keeps_all_the_mass(region in any_region(), cells in 1..20usize, seed: u64, sites in vec(lattice_point(), 1..9)) {
        assert_partition(&region, &region.fracture(cells, seed, None).unwrap());
        assert_partition(&region, &region.voronoi(&sites).unwrap());
    }

    #[test]
    fn stored_rings_give_the_same_region(region in any_region()) {
        prop_assert_eq!(Region::from_rings(region.rings().map(<[Vec2]>::to_vec)), Ok(region));
    }
}
