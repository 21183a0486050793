//! Adding and removing bodies.

use carom_geometry::Convex;
use carom_geometry::real::Real;

use super::Record;
use crate::part::{self, Part, Solid};
use crate::tuning::Tuning;
use crate::{Aabb, Body, BodyId, BodyType, Error, Pose, Result, Shape, Vec2, World, check, limits};

/// kg: anything lighter counts as having no mass, since products of inverse masses would overflow.
const MIN_MASS: f64 = 1e-12;

/// A body may sink half of its thinnest part's half thickness into another: its centre then stays well outside.
const GIVE_SHARE: f32 = 0.5;

/// Parts thinner than this share of the body's thickest are slivers of a decomposition, and do not lessen its give.
const SLIVER_SHARE: f32 = 0.125;

/// 1/s: a tiny body sleeps only below this many of its radii a second, since it can be seen to move at lower speeds.
const SLEEP_RADII: f32 = 2.0;

/// Area, mass, centre of mass and inertia about it.
struct Mass {
    area: f32,
    mass: f32,
    center: Vec2,
    inertia: f32,
}

impl Mass {
    fn of(body: &Body, solids: &[Solid], tuning: &Tuning) -> Self {
        let area = solids.iter().map(|solid| solid.mass.area).sum();
        if body.body_type != BodyType::Dynamic {
            return Self { area, mass: 0.0, center: Vec2::ZERO, inertia: 0.0 };
        }
        let shares = || {
            body.shapes.iter().zip(solids).map(|(shape, Solid { mass, .. })| {
                let density = f64::from(shape.density.only(!shape.sensor)) / f64::from(tuning.metre * tuning.metre);
                (
                    density * f64::from(mass.area),
                    (shape.pose() * mass.center).as_dvec2(),
                    density * f64::from(mass.inertia),
                )
            })
        };
        let mass: f64 = shares().map(|share| share.0).sum();
        if mass < MIN_MASS {
            return Self { area, ..Self::of_weightless(body, solids) };
        }
        let center =
            shares().map(|(share, center, _)| share / mass * center).reduce(|sum, term| sum + term).unwrap_or_default();
        let inertia: f64 = shares().map(|(mass, own, inertia)| inertia + mass * own.distance_squared(center)).sum();
        Self { area, mass: mass as f32, center: center.as_vec2(), inertia: inertia as f32 }
    }

    /// One kilogram, spread over the box around the shapes.
    fn of_weightless(body: &Body, solids: &[Solid]) -> Self {
        let shapes = body.shapes.iter().zip(solids);
        let boxes = shapes.flat_map(|(shape, solid)| solid.convexes.iter().map(|convex| convex.bounds(shape.pose())));
        let bounds = boxes.reduce(Aabb::union).unwrap_or(Aabb::new(Vec2::ZERO, Vec2::ZERO));
        Self { area: 0.0, mass: 1.0, center: bounds.center(), inertia: bounds.size().length_squared() / 12.0 }
    }
}

impl Shape {
    pub(crate) fn pose(&self) -> Pose {
        Pose::new(self.at, self.angle)
    }
}

impl Body {
    /// Checks every value, and splits up the shapes.
    pub(crate) fn check(&self, tuning: &Tuning) -> Result<Vec<Solid>> {
        tuning.check_point("at", self.at)?;
        check::finite("angle", self.angle)?;
        tuning.check_velocity("velocity", self.velocity)?;
        check::within("spin", self.spin, limits::MAX_SPIN)?;
        check::between("linearDamping", self.linear_damping, 0.0..=limits::MAX_FACTOR)?;
        check::between("angularDamping", self.angular_damping, 0.0..=limits::MAX_FACTOR)?;
        check::within("gravityScale", self.gravity_scale, limits::MAX_FACTOR)?;
        check::not_negative("sleepSpeed", self.sleep_speed.unwrap_or(0.0))?;
        let solid =
            |(index, shape)| Solid::new(shape, tuning).map_err(|error| error.within(format_args!("shapes[{index}]")));
        self.shapes.iter().enumerate().map(solid).collect()
    }
}

/// The convex parts of a body about its centre of mass, each with the index of its shape.
fn centered_parts(shapes: &[Shape], solids: &[Solid], center: Vec2) -> Vec<(u32, Convex)> {
    let placed = shapes.iter().zip(solids).zip(0..).flat_map(|((shape, solid), index)| {
        let pose = Pose { at: shape.at - center, ..shape.pose() };
        solid.convexes.iter().map(move |convex| (index, convex.placed(pose).tidied()))
    });
    placed.collect()
}

fn give_of(parts: &[(u32, Convex)], tuning: &Tuning) -> f32 {
    let thicknesses = parts.iter().map(|(_, convex)| part::half_thickness(convex));
    let (least, most) =
        thicknesses.fold((f32::MAX, 0.0), |(least, most), next| (next.at_most(least), next.at_least(most)));
    (GIVE_SHARE * least.at_least(SLIVER_SHARE * most)).at_least(tuning.min_give)
}

impl World {
    /// Adds a body and returns its handle.
    ///
    /// # Errors
    /// If a value is not finite or is past a [limit](crate::limits), a shape is degenerate or the name is taken.
    pub fn add(&mut self, body: Body) -> Result<BodyId> {
        let solids = body.check(&self.tuning)?;
        if let Some(name) = body.name.as_deref().filter(|&name| self.bodies.find(name).is_some()) {
            return Err(Error::name_taken(name));
        }
        let Mass { area, mass, center, inertia } = Mass::of(&body, &solids, &self.tuning);
        check::finite("inertia", inertia)?;
        let parts = centered_parts(&body.shapes, &solids, center);
        let Body { name, data, shapes, gravity_scale, body_type, .. } = body;
        let record = Record {
            name: name.map(Into::into),
            data,
            shapes: shapes.into(),
            local_center: center,
            area,
            mass,
            inertia,
            gravity_scale,
            damping: [body.linear_damping, body.angular_damping],
            ..Record::default()
        };
        let slot = self.bodies.insert(record, body_type);
        self.bodies.set_origin_pose(slot, Pose::new(body.at, body.angle));
        self.add_parts(slot, parts, body.lock_rotation);
        self.set_sleep_speed(slot, body.sleep_speed);

        let awake = body_type != BodyType::Fixed && !(body.asleep && self.settings.sleep);
        self.bodies.set_awake(slot, awake);
        self.bodies.update_drive(slot, &self.tuning);
        if awake {
            self.bodies.set_velocity(
                slot,
                body.velocity,
                if body.lock_rotation { 0.0 } else { body.spin },
                &self.tuning,
            );
        }
        self.place_parts(slot);
        // Before the first step, bodies that were asked to be asleep stay so whatever is built around them.
        if body_type == BodyType::Fixed && self.steps > 0 {
            self.wake_near(slot);
        }
        Ok(self.bodies.id(slot))
    }

    /// Gives a body its parts, and the entries in the tables that follow from them.
    fn add_parts(&mut self, slot: u32, parts: Vec<(u32, Convex)>, lock_rotation: bool) {
        let give = if self.bodies.is_dynamic(slot) { give_of(&parts, &self.tuning) } else { f32::INFINITY };
        let has_seams = parts.len() > 1 || self.bodies.body_type(slot) == BodyType::Fixed;
        let record = &mut self.bodies.records[slot as usize];
        let (mut swing, mut radius) = (0.0, 0.0);
        let insert = |(shape, convex): (u32, Convex)| {
            let shape = (shape, &record.shapes[shape as usize]);
            let part = self.parts.insert(Part::new(convex, slot, shape, give, has_seams), shape.1.filter, &self.tuning);
            let own = self.parts.extents[part as usize].swing();
            (swing, radius) = (own.at_least(swing), (own + convex.radius()).at_least(radius));
            part
        };
        record.parts = parts.into_iter().map(insert).collect();
        let turns = !lock_rotation && record.inertia >= f32::MIN_POSITIVE;
        let per_inertia = if turns { 1.0 / record.inertia } else { 0.0 };
        self.bodies.mass[slot] = [record.mass.inverse_or_zero(), per_inertia, swing, radius];
        self.bodies.rest[slot] = [0.0, 0.0, give, 0.0];
        self.bodies.status[slot as usize].has_one_part = record.parts.len() == 1;
    }

    fn set_sleep_speed(&mut self, slot: u32, wanted: Option<f32>) {
        let radius = self.bodies.radius(slot);
        let visible = if radius > 0.0 { SLEEP_RADII * radius } else { f32::INFINITY };
        self.bodies.rest[slot][1] = match self.bodies.body_type(slot) {
            // Sleep would take a kinematic body's velocity away.
            BodyType::Kinematic => f32::MIN_POSITIVE,
            _ => wanted.unwrap_or(self.tuning.sleep_speed.at_most(visible)),
        };
        // A body with no extent still counts as moving while it spins.
        self.bodies.mass[slot][3] = radius.at_least(self.tuning.min_give);
    }

    /// Enters a body's parts in the broad phase as they are now.
    pub(crate) fn place_parts(&mut self, slot: u32) {
        let (pose, awake) = (self.bodies.center_pose(slot), self.bodies.is_awake(slot));
        for &part in &self.bodies.records[slot as usize].parts {
            self.broad.place(part, self.parts.extents[part as usize].reach(pose, Vec2::ZERO, 0.0), awake);
        }
    }

    /// Removes a body and its joints, and wakes whatever rested on it. Its `end` events come with the next step.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn remove(&mut self, id: BodyId) -> Result<()> {
        let slot = self.bodies.slot(id)?;
        self.wake_near(slot);
        self.remove_contacts_of(slot);
        self.remove_joints_of(slot);
        for &part in &self.bodies.records[slot as usize].parts {
            self.broad.remove(part);
            self.parts.remove(part);
        }
        self.bodies.remove(slot);
        Ok(())
    }
}
