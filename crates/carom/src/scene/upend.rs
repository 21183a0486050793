//! Restating a body for a world whose y grows the other way.

use crate::{Body, Field, Geometry, Legend, Result, Shape, Sprite, Vec2, vec2};

const FLIP: Vec2 = vec2(1.0, -1.0);

impl Body {
    /// The body that looks and moves on screen as this one does, in a world of the other [`YAxis`](crate::YAxis). It
    /// takes a level, whose y grows downward, into an engine whose y grows upward.
    ///
    /// ```
    /// use carom::{Body, Legend, Shape, Sprite, World};
    /// // With y down, this ledge is at the top of its cell, and the cell is below the origin.
    /// let legend = Legend::new([('-', vec![Shape::rect(1.0, 0.5).at([0.0, -0.25])])])?;
    /// let ledge = Body::fixed().at([0.0, 3.0]).with(Shape::sprite(Sprite::tile_rows(&["-"], [1.0, 1.0], legend)?));
    /// let mut world = World::new();
    /// let ledge = world.add(ledge.with_other_y_axis()?)?;
    /// let bounds = world.body(ledge)?.bounds();
    /// assert_eq!([bounds.min.y, bounds.max.y], [-3.0, -2.5]);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a tile's shape is so small that rounding leaves it no area.
    pub fn with_other_y_axis(self) -> Result<Self> {
        Ok(Self {
            at: FLIP * self.at,
            angle: -self.angle,
            velocity: FLIP * self.velocity,
            spin: -self.spin,
            center_of_mass: self.center_of_mass.map(|center| FLIP * center),
            shapes: upend_all(&self.shapes)?,
            ..self
        })
    }
}

fn upend_all(shapes: &[Shape]) -> Result<Vec<Shape>> {
    shapes.iter().map(upend_shape).collect()
}

/// Conveyors, one-way sides and the rows of images are given as they are on screen, and so stay.
fn upend_shape(shape: &Shape) -> Result<Shape> {
    let geometry = match shape.as_sprite() {
        Some(sprite) => Geometry::Sprite(Box::new(upend_sprite(sprite.clone())?)),
        None => Shape::new(shape.geometry.clone()).scaled(FLIP)?.geometry,
    };
    let field = shape.field.map(upend_field);
    Ok(Shape { at: FLIP * shape.at, angle: -shape.angle, field, ..shape.with_geometry(geometry) })
}

fn upend_sprite(mut sprite: Sprite) -> Result<Sprite> {
    if let Some(tiles) = &mut sprite.tiles {
        let upended = tiles.legend.tiles().iter().map(|tile| Ok((tile.symbol, upend_all(&tile.shapes)?)));
        tiles.legend = Legend::new(upended.collect::<Result<Vec<_>>>()?)?;
    }
    Ok(sprite)
}

fn upend_field(field: Field) -> Field {
    match field {
        Field::Liquid { density, drag, flow } => Field::Liquid { density, drag, flow: FLIP * flow },
        Field::Acceleration { vector } => Field::Acceleration { vector: FLIP * vector },
        Field::Attraction { .. } => field,
    }
}
