//! What is drawn in an editor, and the shapes that it makes wherever it is put.

use carom::geometry::{Convex, FillRule, Region};
use carom::{Shape, Vec2};
use glam::{DAffine2, DVec2, dvec2};

use crate::error::Problem;
use crate::limits::MAX_COORDINATE;

/// Pixels: how far a straight edge may stray from the curve that it stands for.
pub(crate) const TOLERANCE: f64 = 0.1;

/// Pixels: anything narrower has no area to speak of. It is a line, or a point.
const THINNEST: f64 = 0.05;

/// A drawn thing in its own frame. One that has a size fills the box from the origin to that corner.
#[derive(Clone, Debug)]
pub(crate) enum Figure {
    Point,
    Rect(DVec2),
    Ellipse(DVec2),
    Capsule(DVec2),
    Polygon(Vec<DVec2>),
    Polyline(Vec<DVec2>),
}

/// The points of a figure once it is placed.
pub(crate) enum Outline {
    Ring(Vec<Vec2>),
    Line(Vec<Vec2>),
}

impl Figure {
    /// Its shapes under a transform: one of its own kind where that is exact, and otherwise polygons or a chain.
    pub fn shapes(&self, place: DAffine2) -> Result<Vec<Shape>, Problem> {
        Ok(match self.outline(place)? {
            Outline::Line(points) => chain(points, false).into_iter().collect(),
            Outline::Ring(ring) => match self.primitive(place) {
                Some(shape) => vec![shape],
                None => polygons(&fill(&[ring], FillRule::EvenOdd)?),
            },
        })
    }

    fn primitive(&self, place: DAffine2) -> Option<Shape> {
        let (Self::Rect(size) | Self::Ellipse(size) | Self::Capsule(size)) = *self else { return None };
        let (across, down) = (size.x * place.matrix2.x_axis, size.y * place.matrix2.y_axis);
        let (center, sides) = (place.transform_point2(0.5 * size), dvec2(across.length(), down.length()));
        let is_slanted = across.dot(down).abs() > TOLERANCE * sides.min_element();
        let is_stretched = (sides - size.abs() * sides.max_element() / size.abs().max_element()).length() > TOLERANCE;
        let shape = match self {
            _ if is_slanted => None,
            Self::Rect(_) if across.x == 0.0 => Some(Shape::rect(sides.y as f32, sides.x as f32)),
            Self::Rect(_) => {
                let turn = carom::math::atan2((across.y * across.x.signum()) as f32, across.x.abs() as f32);
                Some(Shape::rect(sides.x as f32, sides.y as f32).angle(turn))
            }
            Self::Capsule(_) if is_stretched => None,
            _ if (sides.x - sides.y).abs() < TOLERANCE => Some(Shape::circle(0.25 * sides.element_sum() as f32)),
            Self::Capsule(_) => {
                let radius = 0.5 * sides.min_element();
                let end = (0.5 - radius / sides.max_element()) * if sides.x > sides.y { across } else { down };
                Some(Shape::capsule(-end.as_vec2(), end.as_vec2(), radius as f32))
            }
            _ => None,
        };
        shape.map(|shape| shape.at(center.as_vec2()))
    }

    pub fn outline(&self, place: DAffine2) -> Result<Outline, Problem> {
        let zoom = place.matrix2.x_axis.length().max(place.matrix2.y_axis.length());
        let points = match *self {
            Self::Point => Vec::new(),
            Self::Rect(size) => vec![DVec2::ZERO, size * DVec2::X, size, size * DVec2::Y],
            Self::Ellipse(size) => round(size, DVec2::splat(size.abs().max_element()), zoom),
            Self::Capsule(size) => round(size, size.abs(), zoom),
            Self::Polygon(ref points) | Self::Polyline(ref points) => points.clone(),
        };
        let mut points: Vec<_> =
            points.into_iter().map(|at| point(place.transform_point2(at))).collect::<Result<_, _>>()?;
        points.dedup();
        Ok(match self {
            Self::Polyline(_) => Outline::Line(points),
            _ => ends_if_flat(&points).map_or(Outline::Ring(points), Outline::Line),
        })
    }
}

/// The outline of a capsule that fills a box of `sides`, stretched to fill one of `size`.
fn round(size: DVec2, sides: DVec2, zoom: f64) -> Vec<DVec2> {
    let sides = sides.clamp(DVec2::splat(THINNEST), DVec2::splat(MAX_COORDINATE));
    let radius = 0.5 * sides.min_element();
    let end = (0.5 * sides - radius).as_vec2();
    let ring = Convex::capsule(-end, end, radius as f32).outline_within((TOLERANCE / zoom) as f32);
    ring.into_iter().map(|point| (point.as_dvec2() / sides + 0.5) * size).collect()
}

/// The two ends of points that all lie on one line.
pub(crate) fn ends_if_flat(points: &[Vec2]) -> Option<Vec<Vec2>> {
    let farthest = |from: Vec2| points.iter().copied().max_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
    let Some(from) = points.first().copied().and_then(farthest) else { return Some(Vec::new()) };
    let to = farthest(from)?;
    let along = (to - from).normalize_or_zero();
    points.iter().all(|&point| f64::from(along.perp_dot(point - from).abs()) < THINNEST).then(|| vec![from, to])
}

/// A point of the level, if it is within the limit.
pub(crate) fn point(point: DVec2) -> Result<Vec2, Problem> {
    match point.abs().cmple(DVec2::splat(MAX_COORDINATE)).all() {
        true => Ok(point.as_vec2()),
        false => Err(format!("it reaches {:e}, {:e}, but the limit is ±{MAX_COORDINATE} pixels", point.x, point.y)),
    }
}

pub(crate) fn fill(rings: &[Vec<Vec2>], rule: FillRule) -> Result<Region, Problem> {
    Region::filled(rings, rule).map_err(|error| error.to_string())
}

/// A polygon for each island, but for those that rounding has left with no area, which a world would refuse.
pub(crate) fn polygons(region: &Region) -> Vec<Shape> {
    let islands = region.islands().filter(|(outline, holes)| Region::new(outline, holes).is_ok());
    islands.map(|(outline, holes)| Shape::polygon_with_holes(outline.to_vec(), holes.to_vec())).collect()
}

/// A chain through the points, if they are not all the same. One that ends where it began is a loop.
pub(crate) fn chain(mut points: Vec<Vec2>, is_closed: bool) -> Option<Shape> {
    points.dedup();
    let returns = points.len() > 2 && points.first() == points.last();
    points.truncate(points.len() - usize::from(returns));
    match points.len() {
        0 | 1 => None,
        3.. if is_closed || returns => Some(Shape::closed_chain(points)),
        _ => Some(Shape::chain(points)),
    }
}
