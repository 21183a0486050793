//! The calls that edit shapes, and what bodies are.

use super::calls::{Game, text};
use crate::*;

/// More shapes on a body would make the test slow, and no harder.
const MAX_SHAPES: usize = 6;

impl Game {
    /// A shape's handle, which now and then is stale.
    fn any_shape(&mut self) -> ShapeId {
        let (body, stale) = (self.any_body().0, ShapeId { slot: self.dice.below(99) as u32, generation: 1 });
        let ids = self.world.body(body).map_or(&[][..], BodyRef::shape_ids);
        if ids.is_empty() { stale } else { self.dice.pick(ids) }
    }

    pub fn add_shape(&mut self) -> Result<String> {
        let (id, _) = self.any_body();
        let mut body = self.world.body_mut(id)?;
        match body.get().shapes().len() < MAX_SHAPES {
            true => body.add_shape(self.dice.shape()).map(text),
            false => self.remove_shape(),
        }
    }

    pub fn remove_shape(&mut self) -> Result<String> {
        let id = self.any_shape();
        self.world.remove_shape(id).map(text)
    }

    pub fn change_shape(&mut self) -> Result<String> {
        let id = self.any_shape();
        let (mut shape, dice) = (self.world.shape_mut(id)?, &mut self.dice);
        match dice.below(13) {
            0 => shape.set(dice.shape())?,
            1 => shape.set(dice.shape().with_geometry(shape.get().geometry.clone()))?,
            2 | 3 => shape.set_geometry(dice.plain_shape().geometry)?,
            4 => shape.update(|shape| (shape.at, shape.angle) = (dice.vector(0.5), dice.angle()))?,
            5 => shape.update(|shape| (shape.one_way, shape.conveyor) = (dice.chance(0.3), dice.length(-1.0, 1.0)))?,
            6 => shape.set_density(dice.sometimes(0.8, 0.0, 20.0))?,
            7 => shape.set_friction(dice.number(-0.2, 2.0))?,
            8 => shape.set_restitution(dice.number(-0.2, 1.0))?,
            9 => shape.set_sensor(dice.chance(0.5))?,
            10 => shape.set_filter(dice.filter())?,
            11 => shape.set(shape.get().with_fields(&serde_json::json!({ "radius": dice.length(0.0, 1.0) }))?)?,
            _ => {
                shape.set_name(dice.name().as_str());
                shape.set_user_data(dice.bits());
                shape.set_data(dice.bits())?;
            }
        }
        let shape = shape.get();
        let labels = (&shape.name, &shape.data, shape.user_data, shape.body().find_shape(&dice.name()));
        Ok(text((shape.index(), shape.bounds(), shape.area(), shape.contacts().count(), labels)))
    }

    pub fn change_role(&mut self) -> Result<String> {
        let (id, _) = self.any_body();
        let (mut body, dice) = (self.world.body_mut(id)?, &mut self.dice);
        match dice.below(7) {
            0..3 => body.set_type(dice.pick(&[BodyType::Dynamic, BodyType::Fixed, BodyType::Kinematic])),
            3..6 => body.set_enabled(!body.get().is_enabled() || dice.chance(0.6)),
            _ => body.sleep()?,
        }
        Ok(text((body.get().velocity(), body.get().joints().collect::<Vec<_>>())))
    }

    pub fn change_mass(&mut self) -> Result<String> {
        let (id, _) = self.any_body();
        let (mut body, dice) = (self.world.body_mut(id)?, &mut self.dice);
        let is_given = dice.chance(0.8);
        match dice.below(4) {
            0 => body.set_mass(is_given.then(|| dice.number(0.0, 50.0)))?,
            1 => body.set_center_of_mass(is_given.then(|| dice.vector(0.5)))?,
            2 => body.set_inertia(is_given.then(|| dice.metre * dice.length(0.0, 9.0)))?,
            _ if is_given => body.set_lock_axes([body.get().lock_rotation(), !body.get().lock_axes()[1]]),
            _ => body.set_lock_rotation(!body.get().lock_rotation()),
        }
        Ok(text((body.get().mass(), body.get().local_center(), body.get().kinetic_energy())))
    }

    pub fn scale(&mut self) -> Result<String> {
        let ((id, _), size) = (self.any_body(), self.dice.number(0.5, 1.5));
        let stretch = if self.dice.chance(0.3) { self.dice.number(0.5, 1.5) } else { size };
        let signs = self.dice.pick(&[[1.0, 1.0], [1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]]);
        self.world.body_mut(id)?.scale(Vec2::from(signs) * vec2(size, stretch)).map(text)
    }

    pub fn change_settings(&mut self) -> Result<String> {
        let (settings, dice) = (*self.world.settings(), &mut self.dice);
        let done = match dice.below(3) {
            0 => self.world.set_hz(dice.pick(&[0.0, 30.0, 60.0, 144.0])),
            1 => self.world.set_settings(settings.sleep(dice.chance(0.8)).hit_speed(dice.length(0.0, 2.0))),
            _ => self.world.set_settings(settings.y_axis(YAxis::Up)),
        };
        done.map(text)
    }
}
