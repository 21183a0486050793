//! Questions about a world. Each takes a choice of shapes: see [`Engine::query`].

use carom::{Aabb, CastHit, Closest, Overlap, Query};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::arguments::Arguments;
use crate::body::body_id;
use crate::shape::shape_id;
use crate::tape::{Put, Tape, fields};
use crate::world::Engine;

fields! {
    CastHit { body, shape, t, point, normal }
    Overlap { body, shape }
    Closest { body, shape, point, distance }
}

impl Engine {
    /// `choice` is empty, or else whether to see sensors, whether layers count, the layers, a body to leave out, and
    /// perhaps a body to keep to, and then perhaps a shape of that.
    fn query(&self, choice: &[u32]) -> Query<'_> {
        let &[sensors, has_layers, layers, index, generation, ref only @ ..] = choice else {
            return self.world.query();
        };
        let query = self.world.query().sensors(sensors != 0).without(body_id(index, generation));
        let query = if has_layers != 0 { query.layers(layers) } else { query };
        match *only {
            [index, generation] => query.only(body_id(index, generation)),
            [_, _, index, generation] => query.only_shape(shape_id(index, generation)),
            _ => query,
        }
    }
}

#[wasm_bindgen]
impl Engine {
    pub fn cast_ray(&self, choice: &[u32], along: &[f32], all: bool) -> Result<Tape> {
        let (query, ray) = (self.query(choice), Arguments(along).ray()?);
        Ok(if all { query.cast_ray_all(ray)?.tape() } else { query.cast_ray(ray)?.tape() })
    }

    pub fn cast_shape(&self, choice: &[u32], shape: &str, x: f32, y: f32, all: bool) -> Result<Tape> {
        let (query, shape) = (self.query(choice), self.read_shape(shape)?);
        Ok(if all { query.cast_shape_all(&shape, [x, y])?.tape() } else { query.cast_shape(&shape, [x, y])?.tape() })
    }

    pub fn at_point(&self, choice: &[u32], x: f32, y: f32) -> Result<Tape> {
        Ok(self.query(choice).at_point([x, y])?.tape())
    }

    pub fn in_box(&self, choice: &[u32], min_x: f32, min_y: f32, max_x: f32, max_y: f32) -> Result<Tape> {
        Ok(self.query(choice).in_box(Aabb::new([min_x, min_y], [max_x, max_y]))?.tape())
    }

    pub fn overlapping(&self, choice: &[u32], shape: &str) -> Result<Tape> {
        Ok(self.query(choice).overlapping(&self.read_shape(shape)?)?.tape())
    }

    pub fn closest_point(&self, choice: &[u32], x: f32, y: f32, range: f32) -> Result<Tape> {
        Ok(self.query(choice).closest_point([x, y], range)?.tape())
    }
}
