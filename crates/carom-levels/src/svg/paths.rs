//! The lines and areas of a drawing, in the picture's pixels.

use carom::geometry::{FillRule, Region};
use carom::{Shape, Vec2, limits};
use glam::{DVec2, dvec2};
use kurbo::{Affine, PathEl};
use usvg::tiny_skia_path::{PathSegment, Point};
use usvg::{ClipPath, Group, Mask, MaskType, Node, Paint, Path, Transform};

use crate::error::Problem;
use crate::figure::{self, TOLERANCE};

/// In tolerances: how far a circle's edges may be from it, since it is drawn as four curves that are not quite round.
const ROUND_TOLERANCES: f64 = 1.5;

/// In limits on coordinates: the largest radius. Editors write an arc that is nearly straight with a huge one.
const FLAT_ARC: f64 = 1e6;

/// A run of points that is drawn without lifting the pen.
pub(super) struct Subpath {
    pub points: Vec<Vec2>,
    pub is_closed: bool,
}

pub(super) fn affine(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> Affine {
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}

/// Refuses path data that reaches past the limit. `usvg` would make millions of curves of such an arc.
pub(super) fn check_data(data: &str) -> Result<(), Problem> {
    use svgtypes::PathSegment::*;
    svgtypes::PathParser::from(data).map_while(Result::ok).try_for_each(|segment| {
        let farthest = match segment {
            MoveTo { x, y, .. } | LineTo { x, y, .. } | CurveTo { x, y, .. } | SmoothCurveTo { x, y, .. } => {
                dvec2(x, y)
            }
            Quadratic { x, y, .. } | SmoothQuadratic { x, y, .. } => dvec2(x, y),
            HorizontalLineTo { x, .. } => dvec2(x, 0.0),
            VerticalLineTo { y, .. } => dvec2(0.0, y),
            EllipticalArc { x, y, rx, ry, .. } => dvec2(x, y).abs().max(dvec2(rx, ry).abs() / FLAT_ARC),
            ClosePath { .. } => DVec2::ZERO,
        };
        figure::point(farthest).map(drop)
    })
}

/// A path under a transform, with its curves as straight edges.
pub(super) fn flatten(path: &Path, place: Affine) -> Result<Vec<Subpath>, Problem> {
    let point = |Point { x, y }| place * kurbo::Point::new(x.into(), y.into());
    // A curve takes more edges the larger it is, so one that is past the limit is never begun.
    path.data().points().iter().map(|&at| point(at)).try_for_each(|at| figure::point(dvec2(at.x, at.y)).map(drop))?;
    let elements = path.data().segments().map(|segment| match segment {
        PathSegment::MoveTo(to) => PathEl::MoveTo(point(to)),
        PathSegment::LineTo(to) => PathEl::LineTo(point(to)),
        PathSegment::QuadTo(control, to) => PathEl::QuadTo(point(control), point(to)),
        PathSegment::CubicTo(first, second, to) => PathEl::CurveTo(point(first), point(second), point(to)),
        PathSegment::Close => PathEl::ClosePath,
    });
    let (mut subpaths, count) = (Vec::<Subpath>::new(), std::cell::Cell::new(0));
    kurbo::flatten(elements.take_while(|_| count.get() <= limits::MAX_POINTS), TOLERANCE, |element| {
        if matches!(element, PathEl::MoveTo(_)) {
            subpaths.push(Subpath { points: Vec::new(), is_closed: false });
        }
        if let Some(last) = subpaths.last_mut() {
            last.points.extend(element.end_point().map(|end| dvec2(end.x, end.y).as_vec2()));
            last.is_closed = element == PathEl::ClosePath;
            count.set(count.get() + 1);
        }
    });
    if count.get() > limits::MAX_POINTS {
        return Err(format!("it takes more than the limit of {} points", limits::MAX_POINTS));
    }
    Ok(subpaths)
}

/// The area that a path fills, which is empty if it has no fill or one that cannot be seen.
pub(super) fn area(path: &Path, subpaths: &[Subpath]) -> Result<Region, Problem> {
    let Some(fill) = path.fill().filter(|fill| fill.opacity().get() > 0.0) else { return Ok(Region::default()) };
    let rule = if fill.rule() == usvg::FillRule::EvenOdd { FillRule::EvenOdd } else { FillRule::NonZero };
    let rings = subpaths.iter().map(|subpath| &subpath.points).filter(|points| figure::ends_if_flat(points).is_none());
    figure::fill(&rings.cloned().collect::<Vec<_>>(), rule)
}

/// The one circle that an area is, to within the tolerance, so that a ball rolls. Otherwise its polygons.
pub(super) fn solids(area: &Region) -> Vec<Shape> {
    let (center, mut rings) = (area.mass_properties().center, area.rings());
    let radius = rings.next().filter(|_| rings.next().is_none()).and_then(|ring| {
        let radius = ring.iter().map(|point| point.distance(center)).sum::<f32>() / ring.len() as f32;
        let is_on = |point: Vec2| f64::from((point.distance(center) - radius).abs()) <= TOLERANCE * ROUND_TOLERANCES;
        area.edges().all(|(from, to)| is_on(from) && is_on(from.midpoint(to))).then_some(radius)
    });
    radius.map_or_else(|| figure::polygons(area), |radius| vec![Shape::circle(radius).at(center)])
}

/// What a group's clip path and mask leave to be seen. `None` if it has neither.
pub(super) fn window(group: &Group, place: Affine) -> Result<Option<Region>, Problem> {
    let clip = group.clip_path().map(|clip| clip_area(clip, place)).transpose()?;
    Ok(both(clip, group.mask().map(|mask| mask_area(mask, place)).transpose()?))
}

/// What is in both of two areas, of which `None` is everything.
pub(super) fn both(a: Option<Region>, b: Option<Region>) -> Option<Region> {
    a.into_iter().chain(b).reduce(|a, b| a.intersect(&b))
}

fn clip_area(clip: &ClipPath, place: Affine) -> Result<Region, Problem> {
    let own = painted(clip.root(), place * affine(clip.transform()), false)?;
    Ok(both(Some(own), clip.clip_path().map(|outer| clip_area(outer, place)).transpose()?).unwrap_or_default())
}

fn mask_area(mask: &Mask, place: Affine) -> Result<Region, Problem> {
    let own = painted(mask.root(), place, mask.kind() == MaskType::Luminance)?;
    Ok(both(Some(own), mask.mask().map(|outer| mask_area(outer, place)).transpose()?).unwrap_or_default())
}

/// The area that the fills in a group cover. In a mask that goes by brightness, dark ones take away.
fn painted(group: &Group, place: Affine, dark_erases: bool) -> Result<Region, Problem> {
    let place = place * affine(group.transform());
    let mut covered = Region::default();
    for node in group.children() {
        covered = match node {
            Node::Group(inner) => covered.union(&painted(inner, place, dark_erases)?),
            Node::Path(path) if dark_erases && is_dark(path) => covered.subtract(&area(path, &flatten(path, place)?)?),
            Node::Path(path) => covered.union(&area(path, &flatten(path, place)?)?),
            _ => continue,
        };
    }
    Ok(both(Some(covered), window(group, place)?).unwrap_or_default())
}

fn is_dark(path: &Path) -> bool {
    let Some(Paint::Color(color)) = path.fill().map(usvg::Fill::paint) else { return false };
    color.red.max(color.green).max(color.blue) <= u8::MAX / 2
}
