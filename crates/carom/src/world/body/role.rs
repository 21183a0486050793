//! Changing the part that a body plays: its type, whether it is enabled, and whether it sleeps.

use super::BodyMut;
use crate::model::{Load, Motion, Support};
use crate::{BodyType, Error, Result, Vec2, World};

impl BodyMut<'_> {
    /// Changes what moves it. It keeps its pose and its joints, and unless it becomes fixed, its motion.
    #[doc(alias = "set_body_type", alias = "set_static")]
    pub fn set_type(&mut self, body_type: BodyType) {
        if body_type == self.get().body_type() {
            return;
        }
        let (origin, center, slot) = (self.get().pose(), self.get().center(), self.slot);
        let world = &mut *self.world;
        let motion = world.withdraw(slot);
        world.remove_parts(slot);
        world.bodies.status[slot as usize].body_type = body_type;
        world.keep_solids(slot);
        world.embody_shapes(slot, origin);
        world.enter(slot, motion.at_lever(world.bodies.center_pose(slot).at - center));
    }

    /// Takes it out of contacts, queries, cuts and time, or puts it back. Meanwhile its joints hold nothing, and it
    /// keeps its pose and its velocity, which can be changed like all else of it.
    #[doc(alias = "disable", alias = "enable", alias = "set_active")]
    pub fn set_enabled(&mut self, enabled: bool) {
        if enabled != self.get().is_enabled() {
            let motion = self.world.withdraw(self.slot);
            self.world.bodies.status[self.slot as usize].is_disabled = !enabled;
            self.world.enter(self.slot, motion);
        }
    }

    /// Puts a dynamic body to sleep now, and so to rest, with all that it touches or is joined to.
    ///
    /// It fails if the body is not dynamic, the world's bodies may not sleep, or a kinematic body is moving them.
    #[doc(alias = "set_awake")]
    pub fn sleep(&mut self) -> Result<()> {
        let Self { world, slot } = self;
        if !world.bodies.is_dynamic(*slot) || !world.settings.sleep {
            return Err(Error::invalid("body", "only a dynamic body can be put to sleep, in a world that allows it"));
        }
        if world.bodies.is_awake(*slot) {
            world.island_of(*slot)?.into_iter().for_each(|body| world.stores().set_awake(body, false));
        }
        Ok(())
    }
}

impl World {
    /// Refuses a disabled body, for calls that need it to be in space and time.
    pub(crate) fn need_enabled(&self, slot: u32) -> Result<u32> {
        if self.bodies.is_enabled(slot) { Ok(slot) } else { Err(Error::invalid("body", "it is disabled")) }
    }

    /// Parts a body from all that it touches and stops it, and returns the velocity that it had.
    fn withdraw(&mut self, slot: u32) -> Motion {
        self.stores().wake(slot);
        self.stores().wake_near(slot);
        self.remove_contacts_of(slot);
        let (motion, record) = (self.bodies.motion(slot), &mut self.bodies.records[slot as usize]);
        (record.force, record.torque, record.kept_motion) = (Vec2::ZERO, 0.0, Motion::ZERO);
        record.load = Load::default();
        // A move to a pose is called off.
        let motion = if std::mem::take(&mut record.arrives) { Motion::ZERO } else { motion };
        if self.bodies.has_travelled(slot) {
            self.log.events.placed.push(self.bodies.id(slot));
        }
        self.bodies.set_running(slot, false);
        self.bodies.support[slot as usize] = Support::default();
        motion
    }

    /// Lets a body that was withdrawn take the part that its status now gives it.
    fn enter(&mut self, slot: u32, motion: Motion) {
        if self.bodies.body_type(slot) != BodyType::Fixed {
            self.bodies.set_running(slot, self.bodies.is_enabled(slot));
            let spin = if self.bodies.records[slot as usize].lock_rotation { 0.0 } else { motion.angular };
            self.bodies.set_velocity(slot, motion.linear(), spin, &self.tuning);
        }
        self.bodies.update_kick(slot, &self.tuning);
        self.broad.place_body(&self.bodies, &self.parts, slot);
        self.rework_joints(slot);
        self.announce(slot);
    }

    /// Wakes the sleepers that would not otherwise notice a body that has appeared. One that can move wakes those that
    /// it touches.
    pub(super) fn announce(&mut self, slot: u32) {
        let has_field = || self.bodies.records[slot as usize].shapes.iter().any(|shape| shape.field.is_some());
        if self.bodies.body_type(slot) == BodyType::Fixed || has_field() {
            self.stores().wake_near(slot);
        }
    }

    /// The dynamic bodies that contacts and joints tie to one, itself among them.
    fn island_of(&self, slot: u32) -> Result<Vec<u32>> {
        let (mut island, mut seen) = (vec![slot], rustc_hash::FxHashSet::from_iter([slot]));
        let mut next = 0;
        while let Some(&body) = island.get(next) {
            for (_, other) in self.contacts.graph.around(body).chain(self.joints.graph.around(body)) {
                if self.bodies.is_dynamic(other) {
                    island.extend(seen.insert(other).then_some(other));
                } else if self.bodies.velocity[other] != Motion::ZERO {
                    return Err(Error::invalid("body", "it cannot sleep while a kinematic body moves it"));
                }
            }
            next += 1;
        }
        Ok(island)
    }
}
