//! A shape as files write it.

use carom_geometry::{Mask, Region};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::flat::{Object, flat_object, need, unless};
use crate::{Field, Filter, Geometry, Mix, Shape, Sprite, Vec2};

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
enum ShapeType {
    Circle,
    Rect,
    Capsule,
    Segment,
    Chain,
    Polygon,
    Region,
    Sprite,
    Tiles,
}

flat_object!(ShapeFields, "a shape object", ShapeType {
    size: Vec2,
    from: Vec2,
    to: Vec2,
    points: Vec<Vec2>,
    holes: Vec<Vec<Vec2>>,
    r#loop: bool,
    chunks: Vec<Vec<Vec<Vec2>>>,
    image: String,
    frame: [u32; 4],
    threshold: u8,
    pixel_size: f32,
    mirrored: bool,
    rows: Vec<String>,
    cell_size: f32,
    radius: f32,
    at: Vec2,
    angle: f32,
    density: f32,
    friction: f32,
    restitution: f32,
    friction_mix: Mix,
    restitution_mix: Mix,
    rolling_resistance: f32,
    conveyor: f32,
    sensor: bool,
    one_way: bool,
    pre_solve: bool,
    field: Field,
    layers: u32,
    collides_with: u32,
    group: i32,
    name: String,
    data: Value,
    user_data: u64,
});

/// The fields that make up a shape's [`Geometry`].
pub(super) const FORM_FIELDS: &[&str] = &[
    "type",
    "size",
    "from",
    "to",
    "points",
    "holes",
    "loop",
    "chunks",
    "image",
    "frame",
    "threshold",
    "pixelSize",
    "mirrored",
    "rows",
    "cellSize",
    "radius",
];

impl ShapeFields {
    fn take_geometry(&mut self) -> Result<Geometry, String> {
        Ok(match self.r#type {
            ShapeType::Circle => Geometry::Circle { radius: need(&mut self.radius, "radius")? },
            ShapeType::Rect => {
                Geometry::Rect { size: need(&mut self.size, "size")?, radius: self.radius.take().unwrap_or(0.0) }
            }
            ShapeType::Capsule => Geometry::Capsule {
                from: need(&mut self.from, "from")?,
                to: need(&mut self.to, "to")?,
                radius: need(&mut self.radius, "radius")?,
            },
            ShapeType::Segment => {
                Geometry::Segment { from: need(&mut self.from, "from")?, to: need(&mut self.to, "to")? }
            }
            ShapeType::Chain => Geometry::Chain {
                points: need(&mut self.points, "points")?,
                closed: self.r#loop.take().unwrap_or(false),
            },
            ShapeType::Polygon => Geometry::Polygon {
                points: need(&mut self.points, "points")?,
                holes: self.holes.take().unwrap_or_default(),
                radius: self.radius.take().unwrap_or(0.0),
            },
            ShapeType::Region => {
                let chunks = need(&mut self.chunks, "chunks")?.into_iter().map(Region::from_rings);
                Geometry::Region(chunks.collect::<Result<_, _>>().map_err(|error| format!("`chunks`: {error}"))?)
            }
            ShapeType::Sprite => Geometry::Sprite(Box::new(self.take_sprite()?)),
            ShapeType::Tiles => {
                let cells = read_rows(&need(&mut self.rows, "rows")?)?;
                Geometry::Sprite(Box::new(Sprite::tiles(cells, self.cell_size.take().unwrap_or(1.0))))
            }
        })
    }

    fn take_sprite(&mut self) -> Result<Sprite, String> {
        let sprite = match self.rows.take_if(|_| self.image.is_none()) {
            Some(rows) => Sprite::from(read_rows(&rows)?),
            None => Sprite {
                frame: self.frame.take().map(Into::into),
                threshold: self.threshold.take().unwrap_or(Sprite::THRESHOLD),
                ..Sprite::named(need(&mut self.image, "image")?)
            },
        };
        Ok(sprite.pixel_size(self.pixel_size.take().unwrap_or(1.0)))
    }

    fn from_sprite(sprite: &Sprite) -> Self {
        let (size, rows) = (unless(1.0, sprite.pixel_size), || sprite.mask().map(|(mask, _)| write_rows(mask)));
        match &sprite.image {
            _ if sprite.is_tile_map => Self { rows: rows(), cell_size: size, ..Self::of(ShapeType::Tiles) },
            None => Self { rows: rows(), pixel_size: size, ..Self::of(ShapeType::Sprite) },
            Some(image) => Self {
                image: Some(image.clone()),
                frame: sprite.frame.map(Into::into),
                threshold: unless(Sprite::THRESHOLD, sprite.threshold),
                pixel_size: size,
                ..Self::of(ShapeType::Sprite)
            },
        }
    }

    fn from_geometry(geometry: Geometry) -> Self {
        match geometry {
            Geometry::Circle { radius } => Self { radius: Some(radius), ..Self::of(ShapeType::Circle) },
            Geometry::Rect { size, radius } => {
                Self { size: Some(size), radius: unless(0.0, radius), ..Self::of(ShapeType::Rect) }
            }
            Geometry::Capsule { from, to, radius } => {
                Self { from: Some(from), to: Some(to), radius: Some(radius), ..Self::of(ShapeType::Capsule) }
            }
            Geometry::Segment { from, to } => Self { from: Some(from), to: Some(to), ..Self::of(ShapeType::Segment) },
            Geometry::Chain { points, closed } => {
                Self { points: Some(points), r#loop: unless(false, closed), ..Self::of(ShapeType::Chain) }
            }
            Geometry::Polygon { points, holes, radius } => Self {
                points: Some(points),
                holes: unless(Vec::new(), holes),
                radius: unless(0.0, radius),
                ..Self::of(ShapeType::Polygon)
            },
            Geometry::Region(chunks) => {
                let chunks = chunks.iter().map(|chunk| chunk.rings().map(<[Vec2]>::to_vec).collect());
                Self { chunks: Some(chunks.collect()), ..Self::of(ShapeType::Region) }
            }
            Geometry::Sprite(sprite) => Self { mirrored: unless(false, sprite.mirrored), ..Self::from_sprite(&sprite) },
        }
    }
}

/// A dot, a space or a zero is an empty cell, as is what a short row leaves out. Any other character is a solid one.
fn read_rows(rows: &[String]) -> Result<Mask, String> {
    let count = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
    let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    let mut cells = rows.iter().flat_map(|row| row.chars().chain(std::iter::repeat('.')).take(width));
    Mask::from_fn(count(width), count(rows.len()), |_, _| !matches!(cells.next(), Some('.' | ' ' | '0')))
        .map_err(|error| format!("`rows`: {error}"))
}

fn write_rows(mask: &Mask) -> Vec<String> {
    let row = |y| (0..mask.width()).map(|x| if mask.get(x, y) { '#' } else { '.' }).collect();
    (0..mask.height()).map(row).collect()
}

impl TryFrom<Object<ShapeFields>> for Shape {
    type Error = String;

    fn try_from(Object(mut fields): Object<ShapeFields>) -> Result<Self, String> {
        let mut plain = Self::new(fields.take_geometry()?);
        if let Some(sprite) = plain.as_sprite_mut() {
            sprite.mirrored = fields.mirrored.take().unwrap_or(false);
        }
        let shape = Self {
            at: fields.at.take().unwrap_or(plain.at),
            angle: fields.angle.take().unwrap_or(plain.angle),
            density: fields.density.take().unwrap_or(plain.density),
            friction: fields.friction.take().unwrap_or(plain.friction),
            restitution: fields.restitution.take().unwrap_or(plain.restitution),
            friction_mix: fields.friction_mix.take(),
            restitution_mix: fields.restitution_mix.take(),
            rolling_resistance: fields.rolling_resistance.take().unwrap_or(plain.rolling_resistance),
            conveyor: fields.conveyor.take().unwrap_or(plain.conveyor),
            sensor: fields.sensor.take().unwrap_or(plain.sensor),
            one_way: fields.one_way.take().unwrap_or(plain.one_way),
            pre_solve: fields.pre_solve.take().unwrap_or(plain.pre_solve),
            field: fields.field.take(),
            filter: Filter {
                layers: fields.layers.take().unwrap_or(plain.filter.layers),
                collides_with: fields.collides_with.take().unwrap_or(plain.filter.collides_with),
                group: fields.group.take().unwrap_or(plain.filter.group),
            },
            name: fields.name.take(),
            data: fields.data.take().unwrap_or_default(),
            user_data: fields.user_data.take().unwrap_or(plain.user_data),
            ..plain
        };
        fields.finish().map(|()| shape)
    }
}

impl From<Shape> for ShapeFields {
    fn from(shape: Shape) -> Self {
        let plain = Shape::circle(1.0);
        Self {
            at: unless(plain.at, shape.at),
            angle: unless(plain.angle, shape.angle),
            density: unless(plain.density, shape.density),
            friction: unless(plain.friction, shape.friction),
            restitution: unless(plain.restitution, shape.restitution),
            friction_mix: shape.friction_mix,
            restitution_mix: shape.restitution_mix,
            rolling_resistance: unless(plain.rolling_resistance, shape.rolling_resistance),
            conveyor: unless(plain.conveyor, shape.conveyor),
            sensor: unless(plain.sensor, shape.sensor),
            one_way: unless(plain.one_way, shape.one_way),
            pre_solve: unless(plain.pre_solve, shape.pre_solve),
            field: shape.field,
            layers: unless(plain.filter.layers, shape.filter.layers),
            collides_with: unless(plain.filter.collides_with, shape.filter.collides_with),
            group: unless(plain.filter.group, shape.filter.group),
            name: shape.name,
            data: (!shape.data.is_null()).then_some(shape.data),
            user_data: unless(plain.user_data, shape.user_data),
            ..Self::from_geometry(shape.geometry)
        }
    }
}
