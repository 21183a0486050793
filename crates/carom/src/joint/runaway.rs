//! A last defence against joints that cannot all hold.
//!
//! Such joints pull ever harder against each other. On the long lever of a light body that pull is a spring too stiff
//! for a sub-step, and its swing grows until it overflows and spreads NaN to all that the body touches.

use bytemuck::Zeroable;
use carom_geometry::real::Real;

use crate::World;
use crate::limits::MAX_SPIN;
use crate::simd::{BUNDLE, Lanes, dispatch, ones};

/// A body has run away at this many times a speed limit. One that is honestly held to a limit stays well below it.
const RUNAWAY: f32 = 2.0;

impl World {
    /// Stops each body that the solver has flung far past the speed limits, and has its constraints start from nothing.
    pub(crate) fn stop_runaways(&mut self) {
        if self.joints.graph.awake_len() == 0 {
            return;
        }
        for body in self.find_runaways() {
            (self.bodies.velocity[body], self.bodies.travel[body]) = ([0.0; 4], [0.0; 4]);
            for (edge, _) in self.joints.graph.around(body).collect::<Vec<_>>() {
                let joint = self.joints.graph.get_mut(edge);
                (joint.impulse, joint.drive_impulse) = ([0.0; 4], [0.0; 4]);
            }
            for (edge, _) in self.contacts.graph.around(body).collect::<Vec<_>>() {
                self.contacts.graph.get_mut(edge).memory = Zeroable::zeroed();
            }
        }
    }

    fn find_runaways(&self) -> Vec<u32> {
        let (bodies, mut found) = (&self.bodies, Vec::new());
        let limits = [self.tuning.max_speed, self.tuning.max_speed, MAX_SPIN].map(|limit| RUNAWAY * limit);
        dispatch!(self.cpu, lanes => {
            for block in bodies.blocks.iter().map(|&block| block as usize) {
                let mut wild = 0;
                for window in lanes.windows(BUNDLE) {
                    let (velocity, travel) = (bodies.velocity.load(window, block), bodies.travel.load(window, block));
                    for (axis, limit) in limits.into_iter().enumerate() {
                        // Neither holds for NaN.
                        let is_slow = velocity[axis].abs().below(window.splat(limit));
                        let is_near = travel[axis].abs().below(window.splat(limit * self.tuning.step));
                        wild |= window.bits(!(is_slow & is_near));
                    }
                }
                found.extend(ones(wild).map(|lane| (block * BUNDLE + lane) as u32));
            }
        });
        found
    }
}
