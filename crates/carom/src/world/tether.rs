//! Joints on a character. A joint cannot move a kinematic body, so the body is dynamic for as long as it has any. The
//! character still plans each step, gravity included, and takes in afterwards what the solver made of that.

use carom_geometry::real::Real;

use crate::model::{Tether, Walker};
use crate::{BodyMut, BodyType, Character, Vec2, World};

impl World {
    /// Makes a character's body dynamic, of its mass, if it has joints, and kinematic again if it has none.
    pub(crate) fn fit_tether(&mut self, character: &Character) {
        let slot = character.body.slot;
        if self.joints.graph.degree(slot) == 0 {
            return self.untether(slot);
        }
        let record = &self.bodies.records[slot as usize];
        let (gravity_scale, lock_rotation, mass) = (record.gravity_scale, record.lock_rotation, record.given.mass);
        if let Some(walker) = self.bodies.walker_mut(slot) {
            walker.tether.get_or_insert(Tether { planned: Vec2::ZERO, gravity_scale, lock_rotation, mass });
        }
        let mass = character.mass.at_least(Walker::LEAST_MASS);
        self.recast(slot, BodyType::Dynamic, 0.0, true, Some(mass));
    }

    pub(crate) fn untether(&mut self, slot: u32) {
        if let Some(Tether { gravity_scale, lock_rotation, mass, .. }) =
            self.bodies.walker(slot).and_then(|walker| walker.tether)
        {
            self.recast(slot, BodyType::Kinematic, gravity_scale, lock_rotation, mass);
            BodyMut { world: self, slot }.set_motion(Vec2::ZERO, 0.0);
            self.bodies.walker_mut(slot).into_iter().for_each(|walker| walker.tether = None);
        }
    }

    fn recast(&mut self, slot: u32, body_type: BodyType, gravity_scale: f32, lock_rotation: bool, mass: Option<f32>) {
        let mut body = BodyMut { world: self, slot };
        if body.get().record().gravity_scale != gravity_scale {
            body.change_kick(|record| record.gravity_scale = gravity_scale);
        }
        body.set_lock_rotation(lock_rotation);
        // A mass that no body may have leaves it with that of its shapes.
        _ = body.set_mass(mass);
        body.set_type(body_type);
    }
}
