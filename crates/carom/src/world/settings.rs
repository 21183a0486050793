//! Reading and changing a world's settings.

use crate::model::Motion;
use crate::model::tuning::Tuning;
use crate::{Error, Result, Settings, Vec2, World};

impl World {
    /// The world's settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Gravity, in units/s².
    pub fn gravity(&self) -> Vec2 {
        self.tuning.gravity
    }

    /// Changes gravity, and wakes every body if it was otherwise.
    ///
    /// # Errors
    /// If it is not finite or is past the [limit](crate::limits::MAX_ACCELERATION).
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2>) -> Result<()> {
        self.set_settings(self.settings.gravity(gravity))
    }

    /// Changes the steps in a second. Velocities stay as they are, so more steps at the same pace make slow motion.
    ///
    /// # Errors
    /// If it is past the [limits](crate::limits::HZ).
    #[doc(alias = "set_timestep", alias = "dt")]
    pub fn set_hz(&mut self, hz: f32) -> Result<()> {
        self.set_settings(self.settings.hz(hz))
    }

    /// Changes any settings but the unit and the direction of y. Other gravity wakes every body, as does forbidding
    /// sleep.
    ///
    /// # Errors
    /// If one of those two differs, or a setting is not finite or is past a [limit](crate::limits).
    pub fn set_settings(&mut self, settings: Settings) -> Result<()> {
        let tuning = Tuning::new(&settings)?;
        let fixed = |name| Err(Error::invalid(name, "cannot be changed once a world is made"));
        if settings.pixels_per_meter != self.settings.pixels_per_meter {
            return fixed("pixelsPerMeter");
        } else if settings.y_axis != self.settings.y_axis {
            return fixed("yAxis");
        }
        let before = std::mem::replace(&mut self.tuning, tuning);
        let (wakes, keeps_time) = (self.tuning.gravity != before.gravity, self.tuning.hz == before.hz);
        let forbids_sleep = std::mem::replace(&mut self.settings, settings).sleep && !settings.sleep;
        if wakes || forbids_sleep || !keeps_time {
            for body in self.bodies.slots().collect::<Vec<_>>() {
                if forbids_sleep || (wakes && self.bodies.is_dynamic(body)) {
                    self.stores().wake(body);
                }
                self.bodies.update_kick(body, &self.tuning);
            }
        }
        if !keeps_time {
            self.retime(&before);
        }
        Ok(())
    }

    /// Restates what was measured in the steps and sub-steps of `before`.
    fn retime(&mut self, before: &Tuning) {
        let (longer, tuning) = (self.tuning.step / before.step, &self.tuning);
        for body in self.bodies.awake_slots().collect::<Vec<_>>() {
            let (change, velocity) = (self.bodies.change[body], self.bodies.velocity[body]);
            self.bodies.change[body] = Motion::new(longer * change.linear(), longer * change.angular);
            if self.bodies.records[body as usize].arrives {
                self.bodies.set_velocity(body, velocity.linear() / longer, velocity.angular / longer, tuning);
            }
        }
        let share = tuning.substep / before.substep;
        for edge in self.contacts.graph.iter().map(|(edge, _)| edge).collect::<Vec<_>>() {
            self.contacts.graph.get_mut(edge).scale_impulses(share);
        }
        self.bodies.slots().collect::<Vec<_>>().into_iter().for_each(|body| self.rework_joints(body));
    }
}
