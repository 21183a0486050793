//! Chooses what a picture shows: where the bodies went, and the scenery about them.
//!
//! Three things would shrink the action to a speck, and are left out: bodies that leave for good, a few strays from a
//! crowd, and the far ends of huge floors.

use carom::{Aabb, Vec2, vec2};

use crate::{Film, View};

/// The largest picture, in pixels: it fits a page of text.
const MAX_SIZE: Vec2 = vec2(880.0, 620.0);
/// The smallest picture, in pixels, so that a tall or flat scene does not give a ribbon.
const MIN_SIZE: Vec2 = vec2(480.0, 360.0);
/// The clear space on each side, in pixels.
const MARGIN: f32 = 28.0;
/// How far the view may stretch to take in scenery or to follow leavers, in body sizes. Bodies stay easy to see.
const STRETCH: f32 = 15.0;
/// How far it may stretch on each side for scenery or strays, as a share of the action, however small the bodies are.
const LEEWAY: f32 = 0.4;
/// The least that the view spans, in body sizes, so that one body at rest does not fill it.
const CLOSEST: f32 = 4.0;
/// One body in this many, on each side, may be a stray.
const STRAYS: usize = 50;

impl Film {
    /// A view of the action, of a size that fits a page.
    pub fn view(&self) -> View {
        let body_size = typical_size(self);
        let subject = subject(self, body_size);
        let span = subject.size().max(Vec2::splat(CLOSEST * body_size));
        let scale = ((MAX_SIZE - 2.0 * MARGIN) / span).min_element();
        let size = (span * scale + 2.0 * MARGIN).round().clamp(MIN_SIZE, MAX_SIZE);
        View { width: size.x as usize, height: size.y as usize, scale, center: subject.center(), y_axis: self.y_axis }
    }
}

/// The median size of the moving bodies, or a metre if there are none.
pub fn typical_size(film: &Film) -> f32 {
    let sizes: Vec<_> = film.figures.iter().filter(|figure| !figure.is_fixed()).map(|figure| figure.size).collect();
    if sizes.is_empty() { film.metre } else { ranked(sizes.iter().copied(), (sizes.len() - 1) / 2) }
}

/// The box that the picture must show.
fn subject(film: &Film, body_size: f32) -> Aabb {
    if film.figures.is_empty() {
        return Aabb::new(Vec2::ZERO, Vec2::ZERO);
    }
    let stage = union(film.figures.iter().map(|figure| figure.bounds(figure.entrance)));
    let ranges = ranges(film, stage, STRETCH * body_size);
    if ranges.is_empty() {
        return stage;
    }
    let action = without_strays(&ranges);
    let surroundings = action.grown((LEEWAY * action.size().max_element()).max(STRETCH * body_size));
    let scenery = film.figures.iter().filter(|figure| figure.is_fixed());
    let shapes = scenery.flat_map(|figure| figure.outlines.iter().map(|outline| outline.bounds(figure.entrance)));
    let near = shapes.filter(|shape| shape.overlaps(surroundings));
    let pins = film.frames[0].joints.iter().map(|tie| Aabb::around(tie.line.iter().copied().chain(tie.anchors)));
    union(near.map(|shape| worth_showing(shape, action, surroundings)).chain(pins)).union(action)
}

/// Where one body has been.
#[derive(Clone, Copy)]
struct Track {
    /// Up to the last time that it was not drawing away from the stage.
    settled: Aabb,
    /// Up to now.
    whole: Aabb,
    /// How far it is from the stage.
    distance: f32,
}

/// The box that each moving body ranged over, short of any last departure from the `stage` on which everything started.
/// If all bodies depart there is nothing else to see, and they are followed for `follow`.
fn ranges(film: &Film, stage: Aabb, follow: f32) -> Vec<Aabb> {
    let unseen = Track { settled: Aabb::EMPTY, whole: Aabb::EMPTY, distance: f32::INFINITY };
    let mut tracks = vec![unseen; film.figures.len()];
    for placed in film.frames.iter().flat_map(|frame| &frame.movers) {
        let (track, bounds) = (&mut tracks[placed.figure as usize], film.figure(placed).bounds(placed.pose));
        let distance = bounds.center().distance(nearest(stage, bounds.center()));
        track.whole = track.whole.union(bounds);
        if distance <= track.distance {
            track.settled = track.whole;
        }
        track.distance = distance;
    }
    tracks.retain(|track| track.whole != Aabb::EMPTY);
    let all_depart = tracks.iter().all(|track| track.whole != track.settled);
    let limit = if all_depart { stage.grown(follow) } else { stage };
    tracks.iter().map(|track| track.settled.union(clamped(track.whole, limit))).collect()
}

/// The box around `ranges`, but for any few that reach far beyond the rest.
fn without_strays(ranges: &[Aabb]) -> Aabb {
    let outermost = |side: fn(&Aabb) -> f32| ranked(ranges.iter().map(side), ranges.len() / STRAYS);
    let min = vec2(outermost(|range| range.min.x), outermost(|range| range.min.y));
    let max = -vec2(outermost(|range| -range.max.x), outermost(|range| -range.max.y));
    let limit = Aabb::new(min, max).grown(LEEWAY * (max - min).max_element());
    clamped(union(ranges.iter().copied()), limit)
}

/// Along each axis: all of a shape if it ends within the `surroundings`, or else as little as brings it into view.
fn worth_showing(shape: Aabb, action: Aabb, surroundings: Aabb) -> Aabb {
    let fits = shape.min.cmpge(surroundings.min) & shape.max.cmple(surroundings.max);
    let closest = nearest(shape, action.center());
    Aabb::new(Vec2::select(fits, shape.min, closest), Vec2::select(fits, shape.max, closest))
}

/// The value that has `rank` smaller ones before it.
fn ranked(values: impl Iterator<Item = f32>, rank: usize) -> f32 {
    *values.collect::<Vec<_>>().select_nth_unstable_by(rank, f32::total_cmp).1
}

fn union(boxes: impl Iterator<Item = Aabb>) -> Aabb {
    boxes.fold(Aabb::EMPTY, Aabb::union)
}

fn nearest(bounds: Aabb, point: Vec2) -> Vec2 {
    point.max(bounds.min).min(bounds.max)
}

fn clamped(bounds: Aabb, limit: Aabb) -> Aabb {
    Aabb::new(nearest(limit, bounds.min), nearest(limit, bounds.max))
}
