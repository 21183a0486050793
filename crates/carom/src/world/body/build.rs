//! Adding and removing bodies.

use carom_geometry::Convex;
use carom_geometry::real::Real;

use crate::base::check;
use crate::model::mass::Mass;
use crate::model::parts::{self, Home, Part};
use crate::model::solid::Solid;
use crate::model::tuning::Tuning;
use crate::model::{ChunkId, MassData, Record, Rest};
use crate::{Body, BodyId, BodyType, Error, Pose, Result, Shape, Vec2, World, limits};

/// A body may sink half of its thinnest part's half thickness into another: its centre then stays well outside.
const PENETRATION_SHARE: f32 = 0.5;

/// Parts thinner than this share of the body's thickest are slivers of a decomposition, and do not lessen its maximum penetration.
const SLIVER_SHARE: f32 = 0.125;

/// 1/s: a tiny body sleeps only below this many of its radii a second, since it can be seen to move at lower speeds.
const SLEEP_RADII: f32 = 2.0;

impl Body {
    /// Checks every value, and splits up the shapes. Their parts are added to a count of `parts`, up to `max_parts`.
    pub(crate) fn check(&self, tuning: &Tuning, mut parts: usize, max_parts: usize) -> Result<Vec<Solid>> {
        tuning.check_point("at", self.at)?;
        check::data(&self.data)?;
        check::finite("angle", self.angle)?;
        tuning.check_velocity("velocity", self.velocity)?;
        check::within("spin", self.spin, limits::MAX_SPIN)?;
        check::between("linearDamping", self.linear_damping, 0.0..=limits::MAX_FACTOR)?;
        check::between("angularDamping", self.angular_damping, 0.0..=limits::MAX_FACTOR)?;
        check::within("gravityScale", self.gravity_scale, limits::MAX_FACTOR)?;
        check::not_negative("sleepSpeed", self.sleep_speed.unwrap_or(0.0))?;
        let solid = |(index, shape)| {
            let solid = Solid::new(shape, tuning).map_err(|error| error.within(format_args!("shapes[{index}]")))?;
            parts += solid.convexes.len();
            check::count("shapes", parts, "convex parts", max_parts).map(|()| solid)
        };
        self.shapes.iter().enumerate().map(solid).collect()
    }
}

/// The convex parts of a body about its centre of mass, each with the chunk that it covers.
fn centered_parts(shapes: &[Shape], solids: &[Solid], center: Vec2) -> Vec<(ChunkId, Convex)> {
    let mut parts = Vec::with_capacity(solids.iter().map(|solid| solid.convexes.len()).sum());
    for ((shape, solid), index) in shapes.iter().zip(solids).zip(0..) {
        let pose = Pose { at: shape.at - center, ..shape.pose() };
        let place =
            |&(chunk, ref convex): &(u32, Convex)| (ChunkId { shape: index, chunk }, convex.placed(pose).tidied());
        parts.extend(solid.convexes.iter().map(place));
    }
    parts
}

fn max_penetration_of(parts: &[(ChunkId, Convex)], tuning: &Tuning) -> f32 {
    let thicknesses = parts.iter().map(|(_, convex)| parts::half_thickness(convex));
    let (least, most) =
        thicknesses.fold((f32::MAX, 0.0), |(least, most), next| (next.at_most(least), next.at_least(most)));
    (PENETRATION_SHARE * least.at_least(SLIVER_SHARE * most)).at_least(tuning.min_penetration)
}

impl World {
    /// Adds a body and returns its handle.
    ///
    /// # Errors
    /// If a value is not finite or is past a [limit](crate::limits), a shape is degenerate or the name is taken.
    pub fn add(&mut self, body: Body) -> Result<BodyId> {
        self.add_within(body, limits::MAX_PARTS)
    }

    pub(crate) fn add_within(&mut self, body: Body, max_parts: usize) -> Result<BodyId> {
        check::count("body", self.bodies.len() + 1, "bodies", limits::MAX_ITEMS)?;
        let solids = body.check(&self.tuning, self.parts.len(), max_parts)?;
        if let Some(name) = body.name.as_deref().filter(|&name| self.bodies.find(name).is_some()) {
            return Err(Error::name_taken(name));
        }
        let mass = Mass::of(body.body_type, &body.shapes, &solids, &self.tuning);
        check::finite("inertia", mass.inertia)?;
        let Body { name, data, shapes, gravity_scale, body_type, lock_rotation, sleep_speed, .. } = body;
        let mut record = Record {
            name: name.map(Into::into),
            shapes: shapes.into(),
            lock_rotation,
            sleep_speed,
            gravity_scale,
            damping: [body.linear_damping, body.angular_damping],
            ..Record::default()
        };
        record.set_data(data);
        let slot = self.bodies.insert(record, body_type);
        let awake = body_type != BodyType::Fixed && !(body.asleep && self.settings.sleep);
        self.bodies.set_awake(slot, awake);
        self.embody(slot, Pose::new(body.at, body.angle), &solids, mass);
        self.bodies.records[slot as usize].keep_outlines(solids);
        if awake {
            self.bodies.set_velocity(slot, body.velocity, if lock_rotation { 0.0 } else { body.spin }, &self.tuning);
        }
        // Before the first step, bodies that were asked to be asleep stay so whatever is built around them.
        if body_type == BodyType::Fixed && self.steps > 0 {
            self.stores().wake_near(slot);
        }
        Ok(self.bodies.id(slot))
    }

    /// Adds a body that is like `parent` but for its type and shapes, with its origin at the same pose. It is at rest.
    pub(crate) fn add_piece(&mut self, parent: u32, body_type: BodyType, shapes: Vec<Shape>) -> u32 {
        let parent_record @ &Record { lock_rotation, sleep_speed, gravity_scale, damping, .. } =
            &self.bodies.records[parent as usize];
        let record = Record {
            data: parent_record.data.clone(),
            ancestor: parent_record.ancestor.clone(),
            shapes: shapes.into(),
            lock_rotation,
            sleep_speed,
            gravity_scale,
            damping,
            ..Record::default()
        };
        let slot = self.bodies.insert(record, body_type);
        self.parts.ignored.inherit(slot, parent);
        self.bodies.set_awake(slot, body_type != BodyType::Fixed);
        self.embody_shapes(slot, self.bodies.origin_pose(parent));
        slot
    }

    /// Gives a body that has no parts all that follows from its shapes, which a world has accepted before.
    pub(super) fn embody_shapes(&mut self, slot: u32, origin: Pose) {
        let shapes = &self.bodies.records[slot as usize].shapes;
        let solids: Vec<_> = shapes.iter().map(|shape| Solid::again(shape, &self.tuning)).collect();
        let mass = Mass::of(self.bodies.body_type(slot), shapes, &solids, &self.tuning);
        self.embody(slot, origin, &solids, mass);
    }

    /// Gives a body its mass and parts, and the entries in the tables that follow from them.
    fn embody(&mut self, slot: u32, origin: Pose, solids: &[Solid], Mass { area, mass, center, inertia }: Mass) {
        let is_dynamic = self.bodies.is_dynamic(slot);
        let record = &mut self.bodies.records[slot as usize];
        (record.area, record.mass, record.local_center, record.inertia) = (area, mass, center, inertia);
        let parts = centered_parts(&record.shapes, solids, center);
        let max_penetration = if is_dynamic { max_penetration_of(&parts, &self.tuning) } else { f32::INFINITY };
        let turns = !record.lock_rotation && inertia >= f32::MIN_POSITIVE;
        self.bodies.mass[slot] = MassData {
            inverse_mass: mass.inverse_or_zero(),
            inverse_inertia: if turns { 1.0 / inertia } else { 0.0 },
            ..MassData::default()
        };
        self.bodies.rest[slot] = Rest { max_penetration, ..Rest::default() };
        self.bodies.set_origin_pose(slot, origin);
        self.add_parts(slot, parts);
        self.bodies.update_kick(slot, &self.tuning);
        self.broad.place_body(&self.bodies, &self.parts, slot);
    }

    /// Adds to a body's parts. They are not yet in the broad phase.
    pub(super) fn add_parts(&mut self, slot: u32, parts: Vec<(ChunkId, Convex)>) {
        let (max_penetration, is_fixed) =
            (self.bodies.max_penetration(slot), self.bodies.body_type(slot) == BodyType::Fixed);
        let (record, MassData { core_radius: swing, radius, .. }) =
            (&mut self.bodies.records[slot as usize], &mut self.bodies.mass[slot]);
        let has_seams = record.parts.len() + parts.len() > 1 || is_fixed;
        let first = record.parts.len() as u32;
        let insert = |((ChunkId { shape, chunk }, convex), place): ((ChunkId, Convex), u32)| {
            let shape = (shape, &record.shapes[shape as usize]);
            // Later chunks may join those of a kinematic body without its parts being made again.
            let has_seams = has_seams || (max_penetration.is_infinite() && shape.1.chunks().is_some());
            let part = Part::new(convex, slot, shape, max_penetration, has_seams);
            let part = self.parts.insert(part, shape.1.filter, Home { chunk, place }, &self.tuning);
            let own = self.parts.extents[part as usize].rim.swing;
            (*swing, *radius) = (own.at_least(*swing), (own + convex.radius()).at_least(*radius));
            part
        };
        if first == 0 {
            record.parts.reserve_exact(parts.len());
        }
        record.parts.extend(parts.into_iter().zip(first..).map(insert));
        self.bodies.status[slot as usize].has_one_part = record.parts.len() == 1;
        self.set_sleep_speed(slot);
    }

    fn set_sleep_speed(&mut self, slot: u32) {
        let wanted = self.bodies.records[slot as usize].sleep_speed;
        let radius = self.bodies.radius(slot);
        let visible = if radius > 0.0 { SLEEP_RADII * radius } else { f32::INFINITY };
        self.bodies.rest[slot].sleep_speed = match self.bodies.body_type(slot) {
            // Sleep would take a kinematic body's velocity away.
            BodyType::Kinematic => f32::MIN_POSITIVE,
            _ => wanted.unwrap_or(self.tuning.sleep_speed.at_most(visible)),
        };
        // A body with no extent still counts as moving while it spins.
        self.bodies.mass[slot].radius = radius.at_least(self.tuning.min_penetration);
    }

    /// Removes a body and its joints, and wakes whatever rested on it. Its `end` events come with the next step.
    ///
    /// # Errors
    /// If the handle is stale.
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

    pub(super) fn remove_parts(&mut self, slot: u32) {
        for part in self.bodies.records[slot as usize].parts.drain(..) {
            self.broad.remove(part);
            self.parts.remove(part);
        }
    }
}
