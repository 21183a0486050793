//! Closed loops of points, whose last point joins the first.

use glam::Vec2;

/// Twice the signed area of a triangle: positive when `a`, `b`, `c` turn left.
///
/// In f64 the differences and products of f32 coordinates of like size are exact, and so is the sign.
#[inline]
pub(crate) fn turn(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    let a = a.as_dvec2();
    (b.as_dvec2() - a).perp_dot(c.as_dvec2() - a)
}

/// Each edge as its start and end. Edge `i` starts at point `i`.
#[inline]
pub(crate) fn edges(ring: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> + Clone {
    (0..ring.len()).map(|i| (ring[i], ring[after(i, ring.len())]))
}

/// The index after `i` on a ring of `count` points.
#[inline]
pub(crate) fn after(i: usize, count: usize) -> usize {
    if i + 1 == count { 0 } else { i + 1 }
}

/// The index before `i` on a ring of `count` points.
#[inline]
pub(crate) fn before(i: usize, count: usize) -> usize {
    if i == 0 { count - 1 } else { i - 1 }
}

/// How the ring turns at point `i`.
#[inline]
pub(crate) fn turn_at(ring: &[Vec2], i: usize) -> f64 {
    turn(ring[before(i, ring.len())], ring[i], ring[after(i, ring.len())])
}

/// The enclosed area: positive when the ring turns left.
pub(crate) fn area(ring: &[Vec2]) -> f64 {
    0.5 * ring.windows(2).map(|edge| turn(ring[0], edge[0], edge[1])).sum::<f64>()
}

/// Whether the ring turns left at every point and goes round once.
pub(crate) fn is_convex(ring: &[Vec2]) -> bool {
    let count = ring.len();
    let below = |a: Vec2, b: Vec2| (a.y, a.x) < (b.y, b.x);
    let is_lowest = |&i: &usize| below(ring[i], ring[before(i, count)]) && below(ring[i], ring[after(i, count)]);
    count >= 3 && (0..count).all(|i| turn_at(ring, i) > 0.0) && (0..count).filter(is_lowest).count() == 1
}

/// Removes repeated points, points on a straight edge and spikes with no width. Fewer than three may remain.
pub(crate) fn tidy(ring: &mut Vec<Vec2>) {
    remove_middles(ring, |a, b, c| turn(a, b, c) == 0.0);
}

/// Removes spikes and cracks that are thinner than `width`, and points that close to the next. Gentle bends stay, since
/// a curve is made of many.
pub(crate) fn shave(ring: &mut Vec<Vec2>, width: f32) {
    remove_middles(ring, |a, b, c| {
        let (arriving, leaving, turn) = ((b - a).length_squared(), (c - b).length_squared(), turn(a, b, c));
        let is_thin = turn * turn <= f64::from(width * width) * f64::from(arriving.max(leaving));
        is_thin && (turn == 0.0 || (b - a).dot(c - b) < 0.0 || leaving <= width * width)
    });
}

/// Removes the middle one of three points in a row for as long as any `is_idle`.
fn remove_middles(ring: &mut Vec<Vec2>, is_idle: impl Fn(Vec2, Vec2, Vec2) -> bool) {
    let mut end = 0;
    for i in 0..ring.len() {
        let point = ring[i];
        while end >= 2 && is_idle(ring[end - 2], ring[end - 1], point) {
            end -= 1;
        }
        ring[end] = point;
        end += 1;
    }
    let mut start = 0;
    while end - start >= 3 {
        if is_idle(ring[end - 2], ring[end - 1], ring[start]) {
            end -= 1;
        } else if is_idle(ring[end - 1], ring[start], ring[start + 1]) {
            start += 1;
        } else {
            break;
        }
    }
    ring.truncate(end);
    ring.drain(..start);
}

/// How many times the ring goes round `point`, leftward, or `None` if the point is on it.
pub(crate) fn winding(ring: &[Vec2], point: Vec2) -> Option<i32> {
    let mut winding = 0;
    for (a, b) in edges(ring) {
        if (a.y < point.y && b.y < point.y) || (a.y > point.y && b.y > point.y) {
            continue;
        }
        let side = turn(a, b, point);
        if side == 0.0 && (a.x <= point.x || b.x <= point.x) && (a.x >= point.x || b.x >= point.x) {
            return None;
        }
        winding += i32::from(b.y > point.y && side > 0.0) - i32::from(a.y > point.y && side < 0.0);
    }
    Some(winding)
}
