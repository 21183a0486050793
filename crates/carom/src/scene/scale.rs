//! Stretching and mirroring a shape.

use std::f32::consts::PI;

use carom_geometry::Chunks;

use crate::{Error, Geometry, Pose, Result, Rot, Shape, Sprite, Vec2, vec2};

impl Shape {
    /// The same shape, stretched about its body's origin by a factor along each of the body's axes. A negative one
    /// mirrors it, and its conveyor.
    ///
    /// It stays the kind of shape that it is if the factors are of one size. Otherwise so do a rect that lies along the
    /// axes, a polygon and a line, while anything else becomes its [outline](Geometry::outline).
    ///
    /// # Errors
    /// If it is a sprite or a tile map and the factors differ in size, since pixels are square.
    pub fn scaled(&self, scale: impl Into<Vec2>) -> Result<Self> {
        let scale = scale.into();
        let (is_even, sense) = (scale.x.abs() == scale.y.abs(), (scale.x * scale.y).signum());
        let (geometry, angle) = match &self.geometry {
            Geometry::Sprite(_) if !is_even => {
                return Err(Error::invalid("scale", "a sprite or a tile map needs factors of one size"));
            }
            // Upside down is mirrored and turned half way round.
            Geometry::Sprite(sprite) => {
                let sprite = sprite.scaled(scale.y.abs(), sense < 0.0);
                (Geometry::Sprite(Box::new(sprite)), sense * self.angle + if scale.y < 0.0 { PI } else { 0.0 })
            }
            // An even scale S passes through a turn: S·R(θ) = R(±θ)·S.
            other if is_even || self.angle == 0.0 => (other.stretched(Rot::IDENTITY, scale), sense * self.angle + 0.0),
            other => (other.stretched(Rot::new(self.angle), scale), 0.0),
        };
        Ok(Self { at: scale * self.at, angle, conveyor: sense * self.conveyor + 0.0, ..self.with_geometry(geometry) })
    }
}

impl Geometry {
    /// Turned, and then scaled.
    fn stretched(&self, rot: Rot, scale: Vec2) -> Self {
        let (is_even, size) = (scale.x.abs() == scale.y.abs(), scale.x.abs());
        let place = |point: &Vec2| scale * (rot * *point);
        let place_all = |points: &[Vec2]| points.iter().map(place).collect();
        match self {
            Self::Circle { radius } if is_even => Self::Circle { radius: size * radius },
            Self::Rect { size: sides, radius } if is_even || (*radius == 0.0 && rot == Rot::IDENTITY) => {
                Self::Rect { size: scale.abs() * *sides, radius: size * radius }
            }
            Self::Capsule { from, to, radius } if is_even => {
                Self::Capsule { from: place(from), to: place(to), radius: size * radius }
            }
            Self::Segment { from, to } => Self::Segment { from: place(from), to: place(to) },
            Self::Chain { points, closed } => Self::Chain { points: place_all(points), closed: *closed },
            Self::Polygon { points, holes, radius } if is_even || *radius == 0.0 => Self::Polygon {
                points: place_all(points),
                holes: holes.iter().map(|hole| place_all(hole)).collect(),
                radius: size * radius,
            },
            Self::Region(chunks) => Self::Region(stretched(chunks, rot, scale)),
            convex => {
                let points = convex.outline().rings().flatten().map(place).collect();
                Self::Polygon { points, holes: Vec::new(), radius: 0.0 }
            }
        }
    }
}

fn stretched(chunks: &Chunks, rot: Rot, scale: Vec2) -> Chunks {
    chunks.iter().map(|chunk| chunk.placed(Pose { at: Vec2::ZERO, rot }).scaled(scale)).collect()
}

impl Sprite {
    /// Its outline is scaled rather than traced again, which would forget how it was cut.
    fn scaled(&self, size: f32, mirrors: bool) -> Self {
        let (mut sprite, flip) = (self.clone(), vec2(if mirrors { -1.0 } else { 1.0 }, 1.0));
        (sprite.pixel_size, sprite.mirrored) = (size * self.pixel_size, self.mirrored != mirrors);
        let cell_size = sprite.cell_size();
        if let Some(trace) = &mut sprite.trace {
            (trace.chunks, trace.scale) =
                (stretched(&trace.chunks, Rot::IDENTITY, size * flip), cell_size.copysign(flip * trace.scale));
        }
        sprite
    }
}
