//! A last defence for islands that the direct solver has no room for.
//!
//! A great pull on the long lever of a light body is a spring too stiff for a sub-step. Its swing grows until the speed
//! limits hold it, and the warm starts around it then wind up without bound.

use bytemuck::Zeroable;

use super::Problem;
use crate::base::simd::{BUNDLE, dispatch};
use crate::dynamics::integrate::speed_limits;
use crate::model::Motion;

/// A body has run away at this many times a speed limit. One that is honestly held to a limit stays well below it.
const RUNAWAY: f32 = 2.0;

impl Problem<'_> {
    /// Stops each body that joints have flung far past the speed limits, and has its constraints start from nothing.
    pub(crate) fn stop_runaways(&mut self) {
        if self.joints.graph.awake_len() == 0 {
            return;
        }
        for body in self.find_runaways() {
            (self.bodies.velocity[body], self.bodies.travel[body]) = (Motion::ZERO, Motion::ZERO);
            for (edge, _) in self.joints.graph.around(body).collect::<Vec<_>>() {
                self.joints.graph.get_mut(edge).unload();
            }
            for (edge, _) in self.contacts.graph.around(body).collect::<Vec<_>>() {
                self.contacts.graph.get_mut(edge).warm_start = Zeroable::zeroed();
            }
        }
    }

    fn find_runaways(&self) -> Vec<u32> {
        let (limits, mut found) = (speed_limits(self.tuning), Vec::new());
        dispatch!(self.cpu, _lanes => {
            for &block in &self.bodies.blocks {
                let velocity = &self.bodies.velocity.blocks[block as usize].0;
                if !are_tame(velocity.as_flattened(), limits.0.as_flattened()) {
                    let slots = (block * BUNDLE as u32..).zip(velocity);
                    found.extend(slots.filter(|(_, own)| !are_tame(*own, &limits.0[0])).map(|(slot, _)| slot));
                }
            }
        });
        // Friction alone can spin a tiny ball as fast, and the limits see to that.
        found.retain(|&body| {
            self.is_near_joint(body)
                || <[f32; 4]>::from(self.bodies.velocity[body]).iter().any(|speed| !speed.is_finite())
        });
        found
    }

    fn is_near_joint(&self, body: u32) -> bool {
        let touched =
            self.contacts.graph.around(body).map(|(_, other)| other).filter(|&other| self.bodies.is_dynamic(other));
        touched.chain([body]).any(|body| self.joints.graph.degree(body) > 0)
    }
}

/// False for NaN.
#[inline(always)]
fn are_tame(speeds: &[f32], limits: &[f32]) -> bool {
    speeds.iter().zip(limits).fold(true, |all, (speed, limit)| all & (speed.abs() <= RUNAWAY * limit))
}
