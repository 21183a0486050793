//! A fingerprint of everything that is simulated.

use bytemuck::{Pod, cast, cast_slice};

use crate::base::mix;
use crate::dynamics::route::is_heaped;
use crate::model::Walker;
use crate::{Field, Vec2, World};

struct Hasher(u64);

impl Hasher {
    /// Takes anything made of 32-bit numbers.
    fn add(&mut self, values: &[impl Pod]) {
        let (pairs, odd) = cast_slice::<_, u32>(values).as_chunks();
        let first = odd.first().map_or(0, |&word| word.into());
        // The digest does not wait for the state, so the processor works on several at once.
        let digest =
            pairs.iter().fold(first, |digest, &[low, high]| mix(digest, u64::from(high) << 32 | u64::from(low)));
        self.0 = mix(self.0, digest);
    }

    fn add_walker(&mut self, &Walker { character: it, is_stepped, blow, tether, leap: _ }: &Walker) {
        let planned = tether.map_or(Vec2::ZERO, |tether| tether.planned);
        self.add(&[it.velocity, it.knock, it.drift, it.riding, it.walking, blow, planned]);
        self.add(&[
            it.gravity_scale,
            it.max_slope,
            it.step_height,
            it.snap_distance,
            it.mass,
            it.push_force,
            it.knockback,
        ]);
        self.add(&[is_stepped, tether.is_some(), it.is_dropping].map(u32::from));
        self.add(&[it.ground, it.wall, it.ceiling].map(|surface| surface.map_or(0, |surface| surface.body.slot)));
    }
}

impl World {
    /// A number that follows the whole simulated state. Two worlds that were built and stepped alike have the same one,
    /// on any machine, thread count and instruction set, within one release of Carom.
    pub fn hash(&self) -> u64 {
        let (mut hasher, bodies) = (Hasher(mix(self.steps, self.random.state())), &self.bodies);
        hasher.add(&[
            self.tuning.gravity.x,
            self.tuning.gravity.y,
            self.tuning.step,
            self.tuning.metre,
            self.tuning.solver_budget,
        ]);
        for slot in bodies.slots() {
            let (record, status) = (&bodies.records[slot as usize], bodies.status[slot as usize]);
            let flags = [status.body_type as u32, bodies.is_awake(slot).into(), is_heaped(bodies, slot).into()];
            hasher.add(&[[slot, bodies.id(slot).generation, record.parts.len() as u32], flags]);
            hasher.add(&[
                bodies.pose[slot],
                cast(bodies.velocity[slot]),
                cast(bodies.change[slot]),
                cast(bodies.mean[slot]),
                cast(bodies.mass[slot]),
                cast(bodies.damping[slot]),
            ]);
            let timer = if bodies.is_awake(slot) { bodies.rest[slot].timer } else { 0.0 };
            hasher.add(&[
                timer,
                bodies.rest[slot].sleep_speed,
                bodies.rest[slot].strain,
                record.gravity_scale,
                record.force.x,
                record.force.y,
                record.torque,
                f32::from(record.arrives),
            ]);
            hasher.add(&[record.load.whole, record.load.steady]);
            if status.is_disabled {
                hasher.add(&[record.kept_motion]);
            }
            record.walker.iter().for_each(|walker| hasher.add_walker(walker));
            for (mask, rect) in record.shapes.iter().filter_map(|shape| shape.as_sprite()?.mask()) {
                hasher.add(&[rect.x, rect.y, mask.count()]);
            }
            for field in record.shapes.iter().filter_map(|shape| shape.field) {
                hasher.add(&match field {
                    Field::Liquid { density, drag, flow } => [0.0, density, drag, flow.x, flow.y],
                    Field::Attraction { strength } => [1.0, strength, 0.0, 0.0, 0.0],
                    Field::Acceleration { vector } => [2.0, 0.0, 0.0, vector.x, vector.y],
                });
            }
            for &index in &record.parts {
                let (part, filter) = (&self.parts[index], self.parts.tags[index as usize].filter);
                hasher.add(part.convex.vertices());
                hasher.add(&[
                    part.convex.radius(),
                    part.friction,
                    part.restitution,
                    part.rolling_resistance,
                    part.conveyor,
                ]);
                hasher.add(&[
                    filter.layers,
                    filter.collides_with,
                    filter.group as u32,
                    part.is_sensor.into(),
                    part.one_way.into(),
                    part.pre_solve.into(),
                    part.friction_mix.map_or(u32::MAX, |rule| rule as u32),
                    part.restitution_mix.map_or(u32::MAX, |rule| rule as u32),
                ]);
            }
        }
        hasher.add(&self.parts.ignored.sorted());
        self.contacts.graph.iter().for_each(|(_, contact)| hasher.add(std::slice::from_ref(contact)));
        self.overlaps.graph.iter().for_each(|(_, overlap)| hasher.add(&overlap.parts));
        for (edge, joint) in self.joints.graph.iter() {
            let settings = &self.joints.records[edge as usize].settings;
            hasher.add(std::slice::from_ref(joint));
            hasher.add(
                self.joints.links.get((joint.link as usize).wrapping_sub(1)).map_or(&[][..], std::slice::from_ref),
            );
            hasher.add(&[settings.break_force, settings.break_torque].map(|most| most.unwrap_or(f32::INFINITY)));
        }
        hasher.0
    }
}
