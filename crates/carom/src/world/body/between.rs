//! Poses between one step and the next, for drawing.
//!
//! They are found by taking back some of the last step's travel, so no earlier pose is kept, and a wheel that turns
//! more than half way round in a step is not drawn turning backward. A body that was added or teleported has none. One
//! that bounced is taken back by way of its impacts.

use bytemuck::Zeroable;
use carom_geometry::real::{Real, Vector, vector};

use super::BodyRef;
use crate::base::simd::{BUNDLE, Column, Lanes, Window, dispatch};
use crate::model::tuning::Tuning;
use crate::model::{Bodies, Motion, Transform, Waypoint};
use crate::{Error, Pose, Result, Rot, Vec2, World};

/// The origin and rotation of a body with the share `back` of its travel undone.
#[inline(always)]
fn rewound<R: Real>(
    Transform { x, y, cos, sin }: Transform<R>,
    travel: Motion<R>,
    local_center: Vector<R>,
    back: f32,
) -> [Vector<R>; 2] {
    let rot = vector(cos, sin).unturned(Vector::from_angle(travel.angular * back));
    [vector(x - travel.x * back, y - travel.y * back) - local_center.turned(rot), rot]
}

/// The share of the last step that lies after `alpha`. NaN counts as the end of the step.
fn share_after(alpha: f32) -> f32 {
    (1.0 - alpha).at_least(0.0).at_most(1.0)
}

impl BodyRef<'_> {
    /// Where its origin was and how it was turned, `alpha` of the way through the last step: from 0, the start, to 1,
    /// which is its [pose](Self::pose). Draw it at a [`Clock`](crate::Clock)'s `alpha` for motion that is smooth at any
    /// frame rate.
    #[doc(alias = "interpolate")]
    pub fn pose_between(self, alpha: f32) -> Pose {
        let (bodies, slot) = (&self.world.bodies, self.slot);
        let local_center = bodies.records[slot as usize].local_center.into();
        let (travel, back) = bodies.to_take_back(slot, share_after(alpha), self.world.tuning.step);
        let [at, rot] = rewound(bodies.pose[slot], travel, local_center, back);
        Pose { at: at.into(), rot: rot.into() }
    }
}

impl World {
    /// One more than the greatest [`BodyId::index`](crate::BodyId::index) so far: the length of an array that they index.
    pub fn body_index_limit(&self) -> usize {
        self.bodies.records.len()
    }

    /// Writes the x, y and angle of every body's [`pose_between`](BodyRef::pose_between), from three times its
    /// [index](crate::BodyId::index) onward. What is written for an index that no body has means nothing.
    ///
    /// # Errors
    /// If `poses` is shorter than three times the [`body_index_limit`](Self::body_index_limit).
    pub fn write_poses(&self, alpha: f32, poses: &mut [f32]) -> Result<()> {
        let (given, needed, back) = (poses.len(), 3 * self.body_index_limit(), share_after(alpha));
        let too_short = || Error::invalid("poses", format!("has room for {given} numbers, and needs {needed}"));
        let (poses, _) = poses.get_mut(..needed).ok_or_else(too_short)?.as_chunks_mut::<3>();
        dispatch!(self.cpu, lanes => {
            for (block, poses) in poses.chunks_mut(BUNDLE).enumerate() {
                let mut columns = [Column::zeroed(); 3];
                for window in lanes.windows(poses.len()) {
                    self.bodies.rewind_window(window, block, back, &mut columns);
                }
                for (lane, pose) in poses.iter_mut().enumerate() {
                    *pose = [columns[0][lane], columns[1][lane], columns[2][lane]];
                }
            }
        });
        if back > 0.0 && !self.bodies.waypoints.is_empty() {
            for slot in self.bodies.awake_slots().filter(|&slot| self.bodies.travel[slot].path < 0.0) {
                let Pose { at, rot } = BodyRef { world: self, slot }.pose_between(alpha);
                poses[slot as usize] = [at.x, at.y, Vector::from(rot).angle()];
            }
        }
        Ok(())
    }
}

impl Bodies {
    /// A motion, and the share of it, that takes a body back through the share `back` of a step of this length.
    fn to_take_back(&self, slot: u32, back: f32, step: f32) -> (Motion, f32) {
        let (travel, time) = (self.travel[slot], (1.0 - back) * step);
        if travel.path >= 0.0 || back == 0.0 {
            return (travel, back);
        }
        let start = Waypoint { time: 0.0, offset: Vec2::ZERO, angle: 0.0, previous: 0 };
        let mut later =
            Waypoint { time: step, offset: travel.linear(), angle: travel.angular, previous: -travel.path as u32 };
        loop {
            let earlier = self.waypoints.get((later.previous as usize).wrapping_sub(1)).unwrap_or(&start);
            if earlier.time <= time {
                let share = (time - earlier.time) * (later.time - earlier.time).inverse_or_zero();
                let (offset, angle) =
                    (earlier.offset.lerp(later.offset, share), earlier.angle + share * (later.angle - earlier.angle));
                return (Motion::new(travel.linear() - offset, travel.angular - angle), 1.0);
            }
            later = *earlier;
        }
    }

    /// Has a piece drawn between steps as part of the body that it was cut from, whose centre travelled to `center`.
    pub fn share_travel(&mut self, piece: u32, center: Vec2, travel: Motion) {
        if self.is_awake(piece) {
            let lever = self.center_pose(piece).at - center;
            self.travel[piece] =
                Motion::new(travel.linear() + lever - Rot::new(-travel.angular) * lever, travel.angular);
        }
    }

    /// Follows a new centre of mass in the record, so that each point of the body keeps its place and its motion.
    pub fn recenter(&mut self, slot: u32, origin: Pose, tuning: &Tuning) {
        let center = self.center_pose(slot).at;
        self.set_origin_pose(slot, origin);
        let motion = self.motion(slot).at_lever(self.center_pose(slot).at - center);
        self.set_velocity(slot, motion.linear(), motion.angular, tuning);
        self.share_travel(slot, center, self.travel[slot]);
    }

    #[inline(always)]
    fn rewind_window<L: Lanes>(&self, window: Window<L>, block: usize, back: f32, [x, y, angle]: &mut [Column; 3]) {
        let mut centers = [Column::zeroed(); 2];
        for (lane, record) in (*self.records)[block * BUNDLE..].iter().enumerate().skip(window.first()).take(L::WIDTH) {
            (centers[0][lane], centers[1][lane]) = record.local_center.into();
        }
        let (pose, travel) = (&self.pose.blocks[block].0, &self.travel.blocks[block].0);
        let (pose, travel) = (window.gather_from(pose, |&quad| quad), window.gather_from(travel, |&quad| quad));
        let [at, rot] = rewound(pose.into(), travel.into(), window.load_vector(&centers), back);
        window.store(x, at.x);
        window.store(y, at.y);
        window.store(angle, rot.angle());
    }
}
