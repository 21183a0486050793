//! Adding and removing bodies.

use std::sync::Arc;

use super::Piece;
use crate::base::check;
use crate::model::mass::GivenMass;
use crate::model::solid::Solid;
use crate::model::tuning::Tuning;
use crate::model::{MassData, Record, Rest};
use crate::{Body, BodyId, BodyType, Error, Pose, Result, Shape, World, limits};

impl Body {
    fn given_mass(&self) -> GivenMass {
        GivenMass { mass: self.mass, center: self.center_of_mass, inertia: self.inertia }
    }

    /// Checks every value, parts its tile maps by material, and splits up the shapes.
    /// Their parts are added to a count of `parts`, up to `max_parts`.
    pub(crate) fn check(&mut self, tuning: &Tuning, mut parts: usize, max_parts: usize) -> Result<Vec<Solid>> {
        tuning.check_point("at", self.at)?;
        check::data(&self.data)?;
        check::finite("angle", self.angle)?;
        tuning.check_velocity("velocity", self.velocity)?;
        check::within("spin", self.spin, limits::MAX_SPIN)?;
        check::between("linearDamping", self.linear_damping, 0.0..=limits::MAX_FACTOR)?;
        check::between("angularDamping", self.angular_damping, 0.0..=limits::MAX_FACTOR)?;
        check::within("gravityScale", self.gravity_scale, limits::MAX_FACTOR)?;
        check::not_negative("sleepSpeed", self.sleep_speed.unwrap_or(0.0))?;
        self.given_mass().check(tuning)?;
        self.part_tile_maps(tuning)?;
        let solid = |(index, shape)| {
            let solid = Solid::new(shape, tuning).map_err(|error| error.within(format_args!("shapes[{index}]")))?;
            parts += solid.convexes.len();
            check::count("shapes", parts, "convex parts", max_parts).map(|()| solid)
        };
        let solids: Vec<_> = self.shapes.iter().enumerate().map(solid).collect::<Result<_>>()?;
        self.check_character(&solids, tuning).map(|()| solids)
    }
}

impl World {
    /// Adds a body and returns its handle.
    ///
    /// # Errors
    /// If a value is not finite or is past a [limit](crate::limits), a shape is degenerate or the name is taken.
    #[doc(alias = "create_body", alias = "insert_body", alias = "spawn")]
    pub fn add(&mut self, body: Body) -> Result<BodyId> {
        self.add_within(body, limits::MAX_PARTS)
    }

    pub(crate) fn add_within(&mut self, mut body: Body, max_parts: usize) -> Result<BodyId> {
        check::count("body", self.bodies.len() + 1, "bodies", limits::MAX_ITEMS)?;
        let mut solids = body.check(&self.tuning, self.parts.len(), max_parts)?;
        if let Some(name) = body.name.as_deref().filter(|&name| self.bodies.find(name).is_some()) {
            return Err(Error::name_taken(name));
        }
        let given = body.given_mass();
        let Body { name, data, user_data, mut shapes, gravity_scale, body_type, lock_rotation, sleep_speed, .. } = body;
        shapes.shrink_to_fit();
        let mut record = Record {
            name: name.map(Into::into),
            user_data,
            shapes,
            given,
            lock_rotation,
            lock_axes: [body.lock_x, body.lock_y],
            sleep_speed,
            gravity_scale,
            damping: [body.linear_damping, body.angular_damping],
            ..Record::default()
        };
        record.set_data(data);
        solids.iter_mut().enumerate().for_each(|(index, solid)| record.keep_outline(index, solid));
        let slot = self.bodies.insert(record, body_type);
        let moves = body_type != BodyType::Fixed && !(body.asleep && self.settings.sleep);
        self.bodies.status[slot as usize].is_disabled = !body.enabled;
        self.bodies.set_running(slot, moves && body.enabled);
        self.embody(slot, Pose::new(body.at, body.angle), solids.iter());
        if moves {
            self.bodies.set_velocity(slot, body.velocity, if lock_rotation { 0.0 } else { body.spin }, &self.tuning);
        }
        if let Some(settings) = body.character {
            self.add_character(slot, settings, body.velocity);
        }
        // Before the first step, bodies that were asked to be asleep stay so whatever is built around them.
        if self.steps > 0 {
            self.announce(slot);
        }
        Ok(self.bodies.id(slot))
    }

    /// Adds a body that is like `parent` but for its type and shapes, with its origin at the same pose. It is at rest.
    pub(crate) fn add_piece(&mut self, parent: u32, body_type: BodyType, shapes: Vec<Shape>) -> u32 {
        let parent_record @ &Record { user_data, lock_rotation, lock_axes, sleep_speed, gravity_scale, damping, .. } =
            &self.bodies.records[parent as usize];
        let record = Record {
            data: parent_record.data.clone(),
            ancestor: parent_record.ancestor.clone(),
            user_data,
            shapes,
            lock_rotation,
            lock_axes,
            sleep_speed,
            gravity_scale,
            damping,
            ..Record::default()
        };
        let slot = self.bodies.insert(record, body_type);
        self.parts.ignored.inherit(slot, parent);
        self.bodies.set_running(slot, body_type != BodyType::Fixed);
        self.embody_shapes(slot, self.bodies.origin_pose(parent));
        slot
    }

    /// Gives a body that has no parts all that follows from its shapes, which a world has accepted before.
    pub(super) fn embody_shapes(&mut self, slot: u32, origin: Pose) {
        let record = &self.bodies.records[slot as usize];
        let again = || record.shapes.iter().map(|shape| Arc::new(Solid::again(shape, &self.tuning))).collect();
        let solids = record.solids.clone().unwrap_or_else(again);
        self.embody(slot, origin, solids.iter().map(Arc::as_ref));
    }

    /// Gives a body its mass and parts, and the entries in the tables that follow from them.
    fn embody<'a>(&mut self, slot: u32, origin: Pose, solids: impl Iterator<Item = &'a Solid> + Clone) {
        (self.bodies.mass[slot], self.bodies.rest[slot]) = (MassData::default(), Rest::default());
        self.bodies.records[slot as usize].weighing = None;
        self.set_mass(slot, self.weigh(slot, solids.clone()));
        self.bodies.set_origin_pose(slot, origin);
        let record = &self.bodies.records[slot as usize];
        let mut pieces = Vec::with_capacity(solids.clone().map(|solid| solid.convexes.len()).sum());
        solids.enumerate().for_each(|(index, solid)| pieces.extend(Piece::all_of(record, index, solid)));
        self.add_parts(slot, pieces);
        self.broad.place_body(&self.bodies, &self.parts, slot);
    }

    /// Removes a body and its joints, and wakes whatever rested on it. Its `end` events come with the next step.
    ///
    /// # Errors
    /// If the handle is stale.
    #[doc(alias = "destroy_body", alias = "despawn")]
    pub fn remove(&mut self, id: BodyId) -> Result<()> {
        let slot = self.bodies.slot(id)?;
        self.stores().wake_near(slot);
        self.remove_contacts_of(slot);
        self.remove_joints_of(slot);
        self.remove_parts(slot);
        self.parts.ignored.forget(slot);
        self.bodies.remove(slot);
        Ok(())
    }
}
