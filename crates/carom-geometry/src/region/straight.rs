//! The usual cut, a single straight stroke, in a few passes over the outline.
//!
//! Points are added where the outline crosses the blade's line. Sorted along the line, the points on it pair up into
//! chords through the inside. Chords never cross, so on a walk round the outline they nest like brackets, and each
//! closing bracket completes a piece.

use glam::Vec2;

use super::Island;
use crate::{Segment, ring, sort};

/// The pieces, or `None` to leave the cut to the general method: the line meets a hole, or rounding hides the order of
/// the crossings. A vertex within rounding of the line counts as on it, so no piece hangs by a thread.
pub(super) fn split(island: &Island, blade: Segment, rounding: f32) -> Option<Vec<Island>> {
    let tolerance = f64::from(rounding);
    let (origin, direction) = (blade.from.as_dvec2(), blade.line().span().try_normalize()?);
    let along = |point: Vec2| direction.dot(point.as_dvec2() - origin);
    let height = |point: Vec2| match direction.perp_dot(point.as_dvec2() - origin) {
        height if height.abs() <= tolerance => 0.0,
        height => height,
    };
    if island.holes.iter().any(|hole| hole.iter().any(|&point| height(point) * height(hole[0]) <= 0.0)) {
        return None;
    }
    let (outline, heights) = with_crossings(&island.outline, height);
    let mut chords = chords(&outline, &heights, along, tolerance)?;
    let reach = -tolerance..=blade.line().span().length() + tolerance;
    chords.retain(|ends| ends.iter().all(|&end| reach.contains(&along(outline[end]))));

    let rings = split_at(&outline, chords).into_iter();
    let mut pieces: Vec<_> = rings.map(|outline| Island { outline, holes: Vec::new() }).collect();
    for hole in &island.holes {
        let holds =
            |piece: &&mut Island| hole.iter().find_map(|&point| ring::winding(&piece.outline, point)) == Some(1);
        pieces.iter_mut().find(holds)?.holes.push(hole.clone());
    }
    Some(pieces)
}

/// The outline with a point wherever it crosses the line, and how far each point is to the line's left.
fn with_crossings(outline: &[Vec2], height: impl Fn(Vec2) -> f64) -> (Vec<Vec2>, Vec<f64>) {
    let (mut points, mut heights) = (Vec::with_capacity(2 * outline.len()), Vec::with_capacity(2 * outline.len()));
    let mut from_height = height(outline[0]);
    for (from, to) in ring::edges(outline) {
        let to_height = height(to);
        points.push(from);
        heights.push(from_height);
        if from_height * to_height < 0.0 {
            points.push(Segment { from, to }.line().at(from_height / (from_height - to_height)).as_vec2());
            heights.push(0.0);
        }
        from_height = to_height;
    }
    (points, heights)
}

/// The stretches of the line that run through the inside, each as two indices into `outline`, the lower first.
fn chords(outline: &[Vec2], heights: &[f64], along: impl Fn(Vec2) -> f64, tolerance: f64) -> Option<Vec<[usize; 2]>> {
    let count = outline.len();
    let mut ends = Vec::with_capacity(16);
    for i in (0..count).filter(|&i| heights[i] == 0.0) {
        let (last, next) = (ring::before(i, count), ring::after(i, count));
        let (before, after) = (heights[last], heights[next]);
        let advance = |from: usize, to: usize| along(outline[to]) - along(outline[from]);
        if after == 0.0 && (before == 0.0 || advance(i, next).abs() <= tolerance) {
            return None;
        }
        // The inside lies along the line where the outline crosses it, or has a dent on it.
        let ends_a_chord = match (before, after) {
            (0.0, _) => advance(last, i) * after < 0.0,
            (_, 0.0) => advance(i, next) * before < 0.0,
            _ => before * after < 0.0 || ring::turn_at(outline, i) < 0.0,
        };
        if ends_a_chord {
            let (closes, opens) = (before < 0.0 || after > 0.0, before > 0.0 || after < 0.0);
            ends.extend(closes.then(|| (along(outline[i]), false, i)));
            ends.extend(opens.then(|| (along(outline[i]), true, i)));
        }
    }
    sort::by(&mut ends, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let chord = |pair: &[(f64, bool, usize)]| match *pair {
        [(_, true, from), (_, false, to)] => Some([from.min(to), from.max(to)]),
        _ => None,
    };
    let mut chords: Vec<_> = ends.chunks(2).map(chord).collect::<Option<_>>()?;
    sort::by_key(&mut chords, |&[low, high]| (high, std::cmp::Reverse(low)));
    are_nested(&chords).then_some(chords)
}

/// Whether no two chords cross, given them in the order in which they close.
fn are_nested(chords: &[[usize; 2]]) -> bool {
    let mut outermost: Vec<[usize; 2]> = Vec::with_capacity(chords.len());
    chords.iter().all(|&[low, high]| {
        while outermost.pop_if(|inner| inner[0] >= low).is_some() {}
        let is_clear = outermost.last().is_none_or(|earlier| earlier[1] <= low);
        outermost.push([low, high]);
        is_clear
    })
}

fn split_at(outline: &[Vec2], chords: Vec<[usize; 2]>) -> Vec<Vec<Vec2>> {
    let mut rings = Vec::with_capacity(chords.len() + 1);
    let (mut walked, mut next) = (Vec::with_capacity(outline.len()), 0);
    for [low, high] in chords {
        walked.extend(next..=high);
        next = high + 1;
        let start = walked.partition_point(|&i| i < low);
        rings.push(walked[start..].iter().map(|&i| outline[i]).collect());
        walked.truncate(start + 1);
        walked.push(high);
    }
    rings.push(walked.into_iter().chain(next..outline.len()).map(|i| outline[i]).collect());
    rings
}
