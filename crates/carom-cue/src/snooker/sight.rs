//! What a ball can reach in a straight line. Cushions are ignored: by the rules they never snooker.

use std::f64::consts::PI;

use glam::{DVec2, dvec2};

use super::spots::{TOUCHING, is_vacant};
use super::{BallSet, D_CENTER, D_RADIUS, Layout, RADIUS, in_the_d};

/// Between the centres of two balls in contact.
const REACH: f64 = 2.0 * RADIUS;

/// The members of `among` that a ball would hit on its way from `from` to `to`.
pub(crate) fn obstacles(
    layout: &Layout,
    among: BallSet,
    from: DVec2,
    to: DVec2,
) -> impl Iterator<Item = (usize, DVec2)> {
    let (way, length_squared) = (to - from, from.distance_squared(to));
    among.places(layout).filter(move |&(_, at)| {
        let (along, across) = (way.dot(at - from), way.perp_dot(at - from));
        across * across < REACH * REACH * length_squared
            && along > 0.0
            && (along < length_squared || at.distance_squared(to) < REACH * REACH)
    })
}

pub(crate) fn is_clear(layout: &Layout, among: BallSet, from: DVec2, to: DVec2) -> bool {
    obstacles(layout, among, from, to).next().is_none()
}

/// The first object ball on the line from `from` along the unit vector `direction`.
pub(super) fn first_in_line(layout: &Layout, from: DVec2, direction: DVec2) -> Option<usize> {
    let distance = |at: DVec2| {
        let (along, across) = (direction.dot(at - from), direction.perp_dot(at - from));
        along - (REACH * REACH - across * across).abs().sqrt()
    };
    let beyond_the_table = from + direction * 5.0;
    let in_line = obstacles(layout, BallSet::OBJECTS, from, beyond_the_table);
    in_line.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1))).map(|(ball, _)| ball)
}

/// Where the cue ball is as it grazes each edge of `target`.
pub(crate) fn edges(cue: DVec2, target: DVec2) -> [DVec2; 2] {
    let back = cue - target;
    let cos_squared = (REACH * REACH / back.length_squared()).min(1.0);
    let (middle, half) = (target + back * cos_squared, back.perp() * (cos_squared * (1.0 - cos_squared)).sqrt());
    [middle + half, middle - half]
}

/// The ball not on, nearest the cue ball, that hides either edge of `target`.
fn hider(layout: &Layout, on: BallSet, cue: DVec2, target: DVec2) -> Option<usize> {
    if cue.distance_squared(target) <= TOUCHING * TOUCHING {
        return None;
    }
    let hiders = edges(cue, target).into_iter().flat_map(|edge| obstacles(layout, BallSet::OBJECTS - on, cue, edge));
    hiders.min_by(|a, b| a.1.distance_squared(cue).total_cmp(&b.1.distance_squared(cue))).map(|(ball, _)| ball)
}

/// Whether no ball on can be hit on both edges.
pub(crate) fn is_snookered(layout: &Layout, on: BallSet, cue: DVec2) -> bool {
    on.places(layout).all(|(_, target)| hider(layout, on, cue, target).is_some())
}

/// Whether `ball` is the nearest obstacle to every ball on.
pub(super) fn is_snookered_by(layout: &Layout, on: BallSet, cue: DVec2, ball: usize) -> bool {
    on.places(layout).all(|(_, target)| hider(layout, on, cue, target) == Some(ball))
}

/// Whether the cue ball would be snookered wherever it was put in the D.
///
/// A clear view stays clear nearer the ball, so if there is one it reaches the edge of the D, which is tried every
/// millimetre. The coarse grid inside is for a ball on that lies in the D itself.
pub(super) fn is_snookered_in_hand(layout: &Layout, on: BallSet) -> bool {
    let fractions = |count: u32| (0..=count).map(move |step| f64::from(step) / f64::from(count));
    let line = fractions(584).map(|t| dvec2(2.0 * t - 1.0, 0.0));
    let arc = fractions(918).map(|t| DVec2::from_angle(-PI * t));
    let inside = fractions(40).flat_map(|x| fractions(20).map(move |y| dvec2(2.0 * x - 1.0, -y)));
    let places = line.chain(arc).chain(inside).map(|unit| D_CENTER + unit * D_RADIUS);
    places.filter(|&at| in_the_d(at) && is_vacant(layout, at)).all(|at| is_snookered(layout, on, at))
}

/// Whether some ball on can be hit full in the face.
pub(super) fn sees_full_ball(layout: &Layout, on: BallSet, cue: DVec2) -> bool {
    on.places(layout).any(|(_, target)| is_clear(layout, BallSet::OBJECTS - on, cue, target.move_towards(cue, REACH)))
}
