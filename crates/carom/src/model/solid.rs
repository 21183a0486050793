//! Checking a shape, and splitting it into convex parts.

use std::sync::OnceLock;

use carom_geometry::real::Real;
use carom_geometry::{Chunks, Convex, MassProperties, Region};

use crate::base::check;
use crate::model::parts;
use crate::model::tuning::Tuning;
use crate::scene::Trace;
use crate::{Error, Field, Geometry, Result, Shape, Sprite, Vec2, limits};

/// In limits on coordinates: a shape's core and its radius may each be at the limit, and its outline is a little wider.
const OUTLINE_REACH: f32 = 2.5;

/// A shape that has been checked and split up, in its own frame.
#[derive(Debug, Default)]
pub(crate) struct Solid {
    /// Each with the index of the chunk that it covers, or 0 if there are no chunks.
    pub convexes: Vec<(u32, Convex)>,
    /// At a density of one.
    pub mass: MassProperties,
    /// The outline, if it took work to find and the shape does not hold it.
    pub found: Found,
    /// Found when it is first asked for, which only a dynamic body does.
    half_thickness: OnceLock<HalfThickness>,
}

/// The least and the greatest half thickness among some convexes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HalfThickness {
    pub least: f32,
    pub most: f32,
}

impl HalfThickness {
    /// That of no convex at all.
    pub const NONE: Self = Self { least: f32::MAX, most: 0.0 };

    pub fn union(self, other: Self) -> Self {
        Self { least: self.least.at_most(other.least), most: self.most.at_least(other.most) }
    }
}

#[derive(Debug, Default)]
pub(crate) enum Found {
    #[default]
    Nothing,
    Polygon(Chunks),
    Sprite(Trace),
}

impl Shape {
    /// Checks all but its form, its pose and its data.
    pub(crate) fn check_material(&self, tuning: &Tuning) -> Result<()> {
        check::between("density", self.density, 0.0..=limits::MAX_DENSITY)?;
        check::between("friction", self.friction, 0.0..=limits::MAX_FACTOR)?;
        check::between("restitution", self.restitution, 0.0..=limits::MAX_RESTITUTION)?;
        check::between("rollingResistance", self.rolling_resistance, 0.0..=limits::MAX_FACTOR)?;
        check::within("conveyor", self.conveyor, tuning.max_speed)?;
        check_field(self, tuning)
    }
}

impl Solid {
    pub fn new(shape: &Shape, tuning: &Tuning) -> Result<Self> {
        tuning.check_point("at", shape.at)?;
        check::data(&shape.data)?;
        check::finite("angle", shape.angle)?;
        shape.check_material(tuning)?;
        let rounding = |radius| check::between("radius", radius, 0.0..=limits::MAX_COORDINATE * tuning.metre);
        let ends = |from, to| Ok::<_, Error>((tuning.check_point("from", from)?, tuning.check_point("to", to)?));
        let convex = match shape.geometry {
            Geometry::Circle { radius } => Convex::circle(Vec2::ZERO, tuning.check_size("radius", radius)?),
            Geometry::Rect { size, radius } => {
                Convex::rect(tuning.check_size("size", size.x)?, tuning.check_size("size", size.y)?)
                    .rounded(rounding(radius)?)
            }
            Geometry::Capsule { from, to, radius } => {
                let (from, to) = ends(from, to)?;
                Convex::capsule(from, to, tuning.check_size("radius", radius)?)
            }
            Geometry::Segment { from, to } => match ends(from, to)? {
                (from, to) if from == to => return Err(Error::invalid("to", "a segment needs two different ends")),
                (from, to) => Convex::capsule(from, to, 0.0),
            },
            Geometry::Chain { ref points, closed } => return Self::chain(points, closed, tuning),
            Geometry::Polygon { ref points, ref holes, radius } => {
                return Self::polygon(points, holes, rounding(radius)?, tuning);
            }
            Geometry::Region(ref chunks) => return Self::region(chunks, tuning),
            Geometry::Sprite(ref sprite) => return Self::sprite(sprite, tuning),
        };
        Ok(Self::convex(convex))
    }

    /// The solid of a shape that a world has accepted before, or that a cut has made of one.
    pub fn again(shape: &Shape, tuning: &Tuning) -> Self {
        shape.chunks().map_or_else(|| Self::new(shape, tuning).unwrap_or_default(), Self::chunks)
    }

    pub fn half_thickness(&self) -> HalfThickness {
        let each = self.convexes.iter().map(|(_, convex)| parts::half_thickness(convex));
        let each = each.map(|half| HalfThickness { least: half, most: half });
        *self.half_thickness.get_or_init(|| each.fold(HalfThickness::NONE, HalfThickness::union))
    }

    fn convex(convex: Convex) -> Self {
        Self { convexes: vec![(0, convex)], mass: convex.mass_properties(), ..Self::default() }
    }

    fn chunks(chunks: &Chunks) -> Self {
        let mut convexes = Vec::new();
        for (chunk, index) in chunks.iter().zip(0..) {
            convexes.extend(chunk.convex_parts().into_iter().map(|convex| (index, convex)));
        }
        Self { convexes, mass: chunks.mass_properties(), ..Self::default() }
    }

    fn chain(points: &[Vec2], closed: bool, tuning: &Tuning) -> Result<Self> {
        check_points(points, &[], tuning)?;
        let ends = points.iter().cycle().skip(1).take(points.len().saturating_sub(usize::from(!closed)));
        let links = points.iter().zip(ends).filter(|(from, to)| from != to);
        let convexes: Vec<_> = links.map(|(&from, &to)| (0, Convex::capsule(from, to, 0.0))).collect();
        let (_, first) =
            convexes.first().ok_or_else(|| Error::invalid("points", "a chain needs two different points"))?;
        Ok(Self { mass: first.mass_properties(), convexes, ..Self::default() })
    }

    fn polygon(points: &[Vec2], holes: &[Vec<Vec2>], radius: f32, tuning: &Tuning) -> Result<Self> {
        check_points(points, holes, tuning)?;
        let region =
            Region::new(points, holes).map_err(|error| Error::invalid("points", format!("not a polygon: {error}")))?;
        let chunks = Chunks::from(region);
        let solid = Self::chunks(&chunks);
        match solid.convexes[..] {
            [_] if radius == 0.0 && chunks.len() == 1 => Ok(solid),
            _ if radius == 0.0 => Ok(Self { found: Found::Polygon(chunks), ..solid }),
            [(_, convex)] => Ok(Self::convex(convex.rounded(radius))),
            _ => Err(Error::invalid("radius", "only a convex polygon of at most 8 corners can be rounded")),
        }
    }

    fn region(chunks: &Chunks, tuning: &Tuning) -> Result<Self> {
        if chunks.is_empty() || chunks.iter().any(|chunk| chunk.islands().len() != 1) {
            return Err(Error::invalid("chunks", "a region needs at least one chunk, and each must be one island"));
        }
        check_outline("chunks", chunks, tuning)?;
        Ok(Self::chunks(chunks))
    }

    fn sprite(sprite: &Sprite, tuning: &Tuning) -> Result<Self> {
        let field = if sprite.is_tile_map() { "cellSize" } else { "pixelSize" };
        let side = sprite.mask().map_or(1, |(_, rect)| rect.width.max(rect.height));
        for size in sprite.cell_size().to_array() {
            check::between(
                field,
                tuning.check_size(field, size)?,
                0.0..=limits::MAX_COORDINATE * tuning.metre / side as f32,
            )?;
        }
        let trace = sprite.traced(tuning.up)?;
        let solid = Self::chunks(&trace.chunks);
        Ok(Self { found: Found::Sprite(trace), ..solid })
    }
}

fn check_field(shape: &Shape, tuning: &Tuning) -> Result<()> {
    let metre = tuning.metre;
    match shape.field {
        None => Ok(()),
        Some(_) if !shape.sensor => Err(Error::invalid("field", "only a sensor can have one: set `sensor` too")),
        Some(Field::Liquid { density, drag, flow }) => {
            check::between("field.density", density, 0.0..=limits::MAX_DENSITY)?;
            check::between("field.drag", drag, 0.0..=limits::MAX_FACTOR)?;
            tuning.check_velocity("field.flow", flow).map(drop)
        }
        Some(Field::Attraction { strength }) => {
            check::within("field.strength", strength, limits::MAX_ATTRACTION * metre * metre * metre).map(drop)
        }
        Some(Field::Acceleration { vector }) => {
            check::vector("field.vector", vector, limits::MAX_ACCELERATION * metre).map(drop)
        }
    }
}

/// Checks an outline that a cut may have made, and so holds it to no count of points.
pub(crate) fn check_outline(field: &str, chunks: &Chunks, tuning: &Tuning) -> Result<()> {
    let limit = OUTLINE_REACH * limits::MAX_COORDINATE * tuning.metre;
    let mut points = chunks.iter().flat_map(|chunk| chunk.rings().flatten());
    points.try_for_each(|&point| check::vector(field, point, limit).map(drop))
}

fn check_points(points: &[Vec2], holes: &[Vec<Vec2>], tuning: &Tuning) -> Result<()> {
    check::count("points", points.len() + holes.iter().map(Vec::len).sum::<usize>(), "points", limits::MAX_POINTS)?;
    points.iter().try_for_each(|&point| tuning.check_point("points", point).map(drop))?;
    holes.iter().flatten().try_for_each(|&point| tuning.check_point("holes", point).map(drop))
}
