use carom_geometry::{Aabb, Ball, Circle, Intersection, Line, Segment, Side, Vec2, bounce, vec2};
use proptest::prelude::*;

use crate::common::*;

#[test]
fn lines_cross_or_are_parallel_or_the_same() {
    let upright = Line::new([1.0, 0.0], [1.0, 1.0]);
    assert_eq!(upright.intersect(Line::new([5.0, 7.0], [6.0, 7.0])), Intersection::Point(vec2(1.0, 7.0)));
    assert_eq!(upright.intersect(Line::new([2.0, 0.0], [2.0, 9.0])), Intersection::None);
    assert_eq!(upright.intersect(Line::new([1.0, 9.0], [1.0, 5.0])), Intersection::Overlap(upright));
    assert_eq!([0.0, 1.0, 2.0].map(|x| upright.side([x, 9.0])), [Side::Left, Side::On, Side::Right]);
    assert_eq!(upright.signed_distance([4.0, 9.0]), -3.0);
}

#[test]
fn segments_with_a_nan_meet_nothing() {
    let broken = Segment::new([f32::NAN, 0.0], [1.0, 0.0]);
    assert_eq!(broken.intersect(Segment::new([1.0, -1.0], [1.0, 1.0])), Intersection::None);
}

#[test]
fn a_segment_is_clipped_to_a_box_or_a_circle() {
    let level = Segment::new([-1e6, 3.0], [2.0, 3.0]);
    assert_eq!(level.clipped(Aabb::new([0.0, 0.0], [5.0, 3.0])), Some(Segment::new([0.0, 3.0], [2.0, 3.0])));
    assert_eq!(level.clipped(Aabb::new([3.0, 0.0], [5.0, 4.0])), None);
    assert_eq!(Circle::new([0.0, 0.0], 5.0).chord(level), Some(Segment::new([-4.0, 3.0], [2.0, 3.0])));
    assert_eq!(Circle::new([9.0, 3.0], 5.0).chord(level), None);
}

#[test]
fn a_circle_centred_on_a_segment_is_pushed_left() {
    let touch = Circle::new([1.0, 3.0], 2.0).touch_segment(Segment::new([0.0, 0.0], [3.0, 9.0])).unwrap();
    assert_at(touch.normal, vec2(-3.0, 1.0).normalize(), 1e-6);
    assert_near(touch.depth, 2.0, 1e-6);
}

#[test]
fn an_infinite_mass_acts_as_a_wall() {
    let mut ball = Ball { center: Vec2::Y, radius: 0.5, velocity: vec2(1.0, -2.0), mass: 3.0 };
    let mut post = Ball { center: Vec2::ZERO, radius: 0.5, velocity: Vec2::ZERO, mass: f32::INFINITY };
    assert_eq!(ball.collide(&mut post, 0.5), Some(9.0));
    assert_eq!((ball.velocity, post.velocity), (bounce([1.0, -2.0], [0.0, 7.0], 0.5), Vec2::ZERO));
    assert_eq!(ball.collide(&mut post, 0.5), None);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn segments_share_what_they_report(ends in [lattice_point(), lattice_point(), lattice_point(), lattice_point()], flat: bool) {
        let [a, b, c, d] = ends.map(|end| if flat { vec2(end.x, -2.0 * end.x) } else { end });
        let (first, second) = (Segment::new(a, b), Segment::new(c, d));
        let on_both = |point: Vec2| first.distance(point) < 1e-5 && second.distance(point) < 1e-5;
        let shared_ends: Vec<_> = [a, b, c, d].into_iter().filter(|&end| on_both(end)).collect();
        let parts = |s: Segment, p, q| s.line().signed_distance(p) * s.line().signed_distance(q) < -1e-6;
        match first.intersect(second) {
            Intersection::None => prop_assert!(shared_ends.is_empty() && !(parts(first, c, d) && parts(second, a, b))),
            Intersection::Point(point) => prop_assert!(on_both(point) && shared_ends.iter().all(|&end| end == point)),
            Intersection::Overlap(shared) => {
                prop_assert!(on_both(shared.from) && on_both(shared.to) && (shared.to - shared.from).dot(b - a) > 0.0);
                prop_assert!(shared_ends.iter().all(|&end| shared.distance(end) < 1e-5));
            }
        }
        let sampled = (0..=500).map(|i| second.distance(a.lerp(b, i as f32 / 500.0))).fold(f32::MAX, f32::min);
        assert_near(first.shortest_link(second).length(), sampled, 0.02);
    }

    #[test]
    fn a_mirror_lies_halfway(a in any_point(9.0), b in any_point(9.0), point in any_point(9.0)) {
        let line = Line::new(a, b);
        assert_at(line.reflect(point).midpoint(point), line.project(point), 1e-5);
        assert_at(line.project(point) + line.signed_distance(point) * line.normal(), point, 1e-5);
    }

    #[test]
    fn a_touch_says_how_to_get_free(a in any_point(2.0), b in any_point(2.0), center in any_point(3.0)) {
        let segment = Segment::new(a, b);
        let touch = Circle::new(center, 1.0).touch_segment(segment);
        prop_assert_eq!(touch.is_some(), segment.distance(center) <= 1.0);
        if let Some(touch) = touch {
            assert_near(segment.distance(center + touch.depth * touch.normal), 1.0, 1e-5);
            assert_at(touch.point, segment.closest_point(center), 1e-6);
        }
    }

    #[test]
    fn balls_keep_momentum_and_obey_restitution(
        at in any_point(1.0), velocity in any_point(5.0), mass in 0.1..10.0f32, restitution in 0.0..=1.0f32,
    ) {
        let mut a = Ball { center: Vec2::ZERO, radius: 1.0, velocity, mass };
        let mut b = Ball { center: at, radius: 0.5, velocity: Vec2::X, mass: 2.0 };
        let closing = (a.velocity - b.velocity).dot(at.normalize());
        prop_assert_eq!(a.collide(&mut b, restitution).is_some(), closing > 0.0);
        assert_at(mass * a.velocity + 2.0 * b.velocity, mass * velocity + 2.0 * Vec2::X, 1e-4);
        let parting = if closing > 0.0 { restitution * closing } else { -closing };
        assert_near((b.velocity - a.velocity).dot(at.normalize()), parting, 1e-5);
    }
}
