//! A shape as files write it.

use std::collections::BTreeMap;

use carom_geometry::Region;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::flat::{Object, flat_object, need, unless};
use crate::{Field, Filter, Geometry, Legend, Mix, Shape, Sprite, Vec2};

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

/// The side of a cell, or its width and height.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(untagged, expecting = "expected a number, or a width and a height")]
enum CellSize {
    Square(f32),
    Oblong(Vec2),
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
    cell_size: CellSize,
    legend: BTreeMap<String, Vec<ShapeFields>>,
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
    "legend",
    "radius",
];

impl ShapeFields {
    fn take_geometry(&mut self, material: &Shape) -> Result<Geometry, String> {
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
            ShapeType::Tiles => Geometry::Sprite(Box::new(self.take_tiles(material)?)),
        })
    }

    fn take_sprite(&mut self) -> Result<Sprite, String> {
        let sprite = match self.rows.take_if(|_| self.image.is_none()) {
            Some(rows) => Sprite { tiles: None, ..read_rows(&rows, Vec2::ONE, Legend::default())? },
            None => Sprite {
                frame: self.frame.take().map(Into::into),
                threshold: self.threshold.take().unwrap_or(Sprite::THRESHOLD),
                ..Sprite::named(need(&mut self.image, "image")?)
            },
        };
        Ok(sprite.pixel_size(self.pixel_size.take().unwrap_or(1.0)))
    }

    /// What a tile's shape leaves out, apart from its form and place, is as the map has it.
    fn take_tiles(&mut self, material: &Shape) -> Result<Sprite, String> {
        let (mut tiles, base) = (Vec::new(), material.material());
        for (key, shapes) in self.legend.take().unwrap_or_default() {
            let symbol = key.parse().map_err(|_| format!("`legend`: the key {key:?} is not one character"))?;
            let shapes: Result<_, _> = shapes.into_iter().map(|fields| fields.into_shape(&base)).collect();
            tiles.push((symbol, shapes.map_err(|error| format!("`legend.{key}`: {error}"))?));
        }
        let cell_size = match self.cell_size.take().unwrap_or(CellSize::Square(1.0)) {
            CellSize::Square(side) => Vec2::splat(side),
            CellSize::Oblong(size) => size,
        };
        read_rows(&need(&mut self.rows, "rows")?, cell_size, Legend::new(tiles).map_err(|error| error.to_string())?)
    }

    fn from_tiles(map: &Sprite, legend: &Legend, material: &Shape) -> Self {
        let base = material.material();
        // In a world, a map's tiles are all of its own material, whatever that has become.
        let fields = |shape: &Shape| match map.trace {
            Some(_) => Self::from_shape(shape.clone(), Some(&shape.material())),
            None => Self::from_shape(shape.clone(), Some(&base)),
        };
        let tiles = legend.tiles().iter().map(|tile| (tile.symbol.into(), tile.shapes.iter().map(fields).collect()));
        let size = map.cell_size();
        Self {
            rows: write_rows(map),
            cell_size: unless(
                CellSize::Square(1.0),
                if size.x == size.y { CellSize::Square(size.x) } else { CellSize::Oblong(size) },
            ),
            legend: Some(tiles.collect()).filter(|tiles: &BTreeMap<_, _>| !tiles.is_empty()),
            ..Self::of(ShapeType::Tiles)
        }
    }

    fn from_sprite(sprite: &Sprite, material: &Shape) -> Self {
        let size = unless(1.0, sprite.pixel_size);
        match (&sprite.tiles, &sprite.image) {
            (Some(tiles), _) => Self::from_tiles(sprite, &tiles.legend, material),
            (None, None) => Self { rows: write_rows(sprite), pixel_size: size, ..Self::of(ShapeType::Sprite) },
            (None, Some(image)) => Self {
                image: Some(image.clone()),
                frame: sprite.frame.map(Into::into),
                threshold: unless(Sprite::THRESHOLD, sprite.threshold),
                pixel_size: size,
                ..Self::of(ShapeType::Sprite)
            },
        }
    }

    fn from_geometry(geometry: Geometry, material: &Shape) -> Self {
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
            Geometry::Sprite(sprite) => {
                Self { mirrored: unless(false, sprite.mirrored), ..Self::from_sprite(&sprite, material) }
            }
        }
    }
}

fn read_rows(rows: &[String], cell_size: Vec2, legend: Legend) -> Result<Sprite, String> {
    Sprite::tile_rows(rows, cell_size, legend).map_err(|error| error.to_string())
}

fn write_rows(sprite: &Sprite) -> Option<Vec<String>> {
    let (_, rect) = sprite.mask()?;
    let mut rows = vec![(String::new(), rect.x); rect.height as usize];
    let symbols = sprite.tiles.clone().unwrap_or_default().symbols;
    let blanks = |count: u32| std::iter::repeat_n(Legend::EMPTY, count as usize);
    for ((columns, y), symbol) in sprite.runs().flat_map(|run| symbols.split(run)) {
        let (row, end) = &mut rows[(y - rect.y) as usize];
        row.extend(blanks(columns.start - *end).chain(std::iter::repeat_n(symbol, columns.len())));
        *end = columns.end;
    }
    Some(rows.into_iter().map(|(row, end)| row + &String::from_iter(blanks(rect.columns().end - end))).collect())
}

impl ShapeFields {
    /// `plain` has the values of the fields that are left out.
    fn into_shape(mut self, plain: &Shape) -> Result<Shape, String> {
        let mut shape = Shape {
            at: self.at.take().unwrap_or(plain.at),
            angle: self.angle.take().unwrap_or(plain.angle),
            density: self.density.take().unwrap_or(plain.density),
            friction: self.friction.take().unwrap_or(plain.friction),
            restitution: self.restitution.take().unwrap_or(plain.restitution),
            friction_mix: self.friction_mix.take().or(plain.friction_mix),
            restitution_mix: self.restitution_mix.take().or(plain.restitution_mix),
            rolling_resistance: self.rolling_resistance.take().unwrap_or(plain.rolling_resistance),
            conveyor: self.conveyor.take().unwrap_or(plain.conveyor),
            sensor: self.sensor.take().unwrap_or(plain.sensor),
            one_way: self.one_way.take().unwrap_or(plain.one_way),
            pre_solve: self.pre_solve.take().unwrap_or(plain.pre_solve),
            field: self.field.take().or(plain.field),
            filter: Filter {
                layers: self.layers.take().unwrap_or(plain.filter.layers),
                collides_with: self.collides_with.take().unwrap_or(plain.filter.collides_with),
                group: self.group.take().unwrap_or(plain.filter.group),
            },
            name: self.name.take().or_else(|| plain.name.clone()),
            data: self.data.take().unwrap_or_else(|| plain.data.clone()),
            user_data: self.user_data.take().unwrap_or(plain.user_data),
            geometry: plain.geometry.clone(),
        };
        shape.geometry = self.take_geometry(&shape)?;
        if let Some(sprite) = shape.as_sprite_mut() {
            sprite.mirrored = self.mirrored.take().unwrap_or(false);
        }
        self.finish().map(|()| shape)
    }

    /// Leaves out the fields that are as in `plain`, if there is one.
    fn from_shape(mut shape: Shape, plain: Option<&Shape>) -> Self {
        let geometry = std::mem::replace(&mut shape.geometry, Geometry::Circle { radius: 1.0 });
        macro_rules! own {
            ($($field:ident).+) => {
                plain.is_none_or(|plain| plain.$($field).+ != shape.$($field).+).then_some(&shape.$($field).+).cloned()
            };
        }
        Self {
            at: own!(at),
            angle: own!(angle),
            density: own!(density),
            friction: own!(friction),
            restitution: own!(restitution),
            friction_mix: own!(friction_mix).flatten(),
            restitution_mix: own!(restitution_mix).flatten(),
            rolling_resistance: own!(rolling_resistance),
            conveyor: own!(conveyor),
            sensor: own!(sensor),
            one_way: own!(one_way),
            pre_solve: own!(pre_solve),
            field: own!(field).flatten(),
            layers: own!(filter.layers),
            collides_with: own!(filter.collides_with),
            group: own!(filter.group),
            name: own!(name).flatten(),
            data: own!(data),
            user_data: own!(user_data),
            ..Self::from_geometry(geometry, &shape)
        }
    }
}

impl Shape {
    /// Its fields as a scene file names them, for a binding to look up. Unlike serialising it, this keeps those that
    /// every shape has even when they are at their defaults. [`with_fields`](Self::with_fields) goes the other way.
    ///
    /// ```
    /// let fields = serde_json::to_value(carom::Shape::circle(0.5).fields())?;
    /// assert!(fields["radius"] == 0.5 && fields["density"] == 1.0 && fields["oneWay"] == false);
    /// # Ok::<(), serde_json::Error>(())
    /// ```
    pub fn fields(self) -> impl Serialize {
        ShapeFields::from_shape(self, None)
    }
}

impl TryFrom<Object<ShapeFields>> for Shape {
    type Error = String;

    fn try_from(Object(fields): Object<ShapeFields>) -> Result<Self, String> {
        fields.into_shape(&Self::circle(1.0))
    }
}

impl From<Shape> for ShapeFields {
    fn from(shape: Shape) -> Self {
        Self::from_shape(shape, Some(&Shape::circle(1.0)))
    }
}
