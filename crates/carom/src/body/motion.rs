//! What a step does to every awake body by itself, a block at a time.

use bytemuck::Zeroable;
use carom_geometry::real::{Real, Vector, vector};

use super::Bodies;
use crate::limits::MAX_SPIN;
use crate::simd::{BUNDLE, Block, Cpu, Lanes, Window, dispatch, ones};
use crate::tuning::{CONTACT_MARGIN, TIME_TO_SLEEP, Tuning};
use crate::{Vec2, body};

/// rad: turning more than this in a step brings corners round that no contact was made for.
const FORESEEN_TURN: f32 = 0.5;

/// In slops: a body that ends farther than this from its forecast has left its reach, which has as much to spare.
const STRAYING: f32 = 0.5 * CONTACT_MARGIN;

/// The limit of each component of a velocity.
pub(crate) fn speed_limits(tuning: &Tuning) -> Block {
    Block([[tuning.max_speed, tuning.max_speed, MAX_SPIN, 0.0]; BUNDLE])
}

#[inline(always)]
fn limit(velocity: Block, limits: Block) -> Block {
    // Adding zero turns -0 into 0. Which of them a lane ends with can depend on its neighbours in a bundle.
    velocity.zip(limits, |speed, limit| speed.at_most(limit).at_least(-limit) + 0.0)
}

/// A velocity after one sub-step of damping, gravity and forces.
#[inline(always)]
pub(crate) fn accelerate(velocity: Block, damping: Block, drive: Block, limits: Block) -> Block {
    limit(velocity.zip(damping, |speed, kept| speed * kept).zip(drive, |speed, gain| speed + gain), limits)
}

impl Bodies {
    fn list_blocks(&mut self) {
        self.blocks.clear();
        self.blocks.extend(self.awake.iter().zip(0..).filter(|(bits, _)| **bits != 0).map(|(_, block)| block));
        self.any_woke = false;
    }

    /// How far a block's bodies would go if nothing touched them, and the velocity that they would end with. This is
    /// the solver's arithmetic, to the bit.
    #[inline(always)]
    fn coast(&self, block: usize, limits: Block, tuning: &Tuning) -> (Block, Block) {
        let (mut travel, mut velocity) = (Block::zeroed(), self.start.blocks[block]);
        for _ in 0..tuning.substeps {
            velocity = accelerate(velocity, self.damping.blocks[block], self.drive.blocks[block], limits);
            travel = travel.zip(velocity, |travel, speed| travel + speed * tuning.substep);
        }
        (travel, velocity)
    }

    /// Works out where each awake body would go if nothing touched it.
    pub fn make_forecast(&mut self, cpu: Cpu, tuning: &Tuning) {
        self.list_blocks();
        let limits = speed_limits(tuning);
        dispatch!(cpu, _lanes => {
            for block in self.blocks.iter().map(|&block| block as usize) {
                self.start.blocks[block] = self.velocity.blocks[block];
                self.forecast.blocks[block] = self.coast(block, limits, tuning).0;
                self.travel.blocks[block] = Block::zeroed();
            }
        });
    }

    /// The bodies that are forecast to go far from a standstill, each with how far. Those that woke in this step were
    /// given their reach as sleepers, so they stray from it even by following their forecast.
    pub fn falling_from_rest(&self, tuning: &Tuning) -> impl Iterator<Item = (u32, f32)> {
        let resting = self.awake_slots().filter(|&slot| self.start[slot] == [0.0; 4]);
        let falls = resting.map(|slot| (slot, body::linear(self.forecast[slot]).length()));
        falls.filter(|&(slot, fall)| fall > tuning.slop_for(self.give(slot)) * STRAYING)
    }

    /// Compares what the solver did with the forecast. Lists the bodies that strayed out of their reach, each with
    /// how far. Unless it `was_solved`, every body follows its forecast.
    pub fn survey(&mut self, cpu: Cpu, tuning: &Tuning, was_solved: bool, strays: &mut Vec<(u32, f32)>) {
        let limits = speed_limits(tuning);
        dispatch!(cpu, lanes => {
            for index in 0..self.blocks.len() {
                let block = self.blocks[index] as usize;
                let (forecast, coasting) = self.coast(block, limits, tuning);
                if !was_solved {
                    (self.travel.blocks[block], self.velocity.blocks[block]) = (forecast, coasting);
                }
                let velocity = limit(self.velocity.blocks[block], limits);
                self.velocity.blocks[block] = velocity;
                self.change.blocks[block] = velocity.zip(self.start.blocks[block], |end, start| end - start);
                let pushed = velocity.zip(coasting, |end, coasting| end - coasting);
                for window in lanes.windows(BUNDLE) {
                    self.survey_window(window, block, [&forecast, &pushed], tuning, strays);
                }
            }
        });
    }

    /// `pushed` is what constraints added to the velocity.
    #[inline(always)]
    fn survey_window<L: Lanes>(
        &mut self,
        window: Window<L>,
        block: usize,
        [forecast, pushed]: [&Block; 2],
        tuning: &Tuning,
        strays: &mut Vec<(u32, f32)>,
    ) {
        let (pushed, zero) = (pushed.load(window), window.splat(0.0));
        let (mut travel, forecast) = (self.travel.load(window, block), forecast.load(window));
        let mut free = pushed[0].equals(zero) & travel[0].equals(forecast[0]);
        for axis in 1..3 {
            free = free & pushed[axis].equals(zero) & travel[axis].equals(forecast[axis]);
        }
        // Sub-steps move at the speed that each ends with. Taking half a sub-step's gain off makes the exact parabola.
        let change = self.change.load(window, block);
        for axis in 0..3 {
            travel[axis] -= (change[axis] * (0.5 * tuning.substep)).only(free);
        }
        travel[3] = window.splat(1.0).only(free);
        self.travel.store(window, block, travel);

        let ([_, _, swing, _], [_, _, give, _]) = (self.mass.load(window, block), self.rest.load(window, block));
        let unforeseen = (travel[2] - forecast[2]).abs().at_least(travel[2].abs() + -FORESEEN_TURN);
        let error = vector(travel[0] - forecast[0], travel[1] - forecast[1]).length() + swing * unforeseen;
        let strayed = window.bits(error.above(tuning.slop_for(give) * STRAYING));
        if strayed != 0 {
            let mut errors = crate::simd::Column::zeroed();
            window.store(&mut errors, error);
            strays.extend(ones(strayed).map(|lane| ((block * BUNDLE + window.slot(lane)) as u32, errors[lane])));
        }
    }

    /// Moves every awake body by its travel and runs its sleep timer. Returns whether any is ready to sleep.
    pub fn advance(&mut self, cpu: Cpu, tuning: &Tuning) -> bool {
        if self.any_woke {
            self.list_blocks();
        }
        let mut any_ready = false;
        dispatch!(cpu, lanes => {
            for index in 0..self.blocks.len() {
                let block = self.blocks[index] as usize;
                for window in lanes.windows(BUNDLE) {
                    self.move_window(window, block);
                    let ready = self.time_window(window, block, tuning);
                    any_ready = any_ready || ones(ready).any(|lane| self.awake[block] >> window.slot(lane) & 1 == 1);
                }
            }
        });
        any_ready
    }

    #[inline(always)]
    fn move_window<L: Lanes>(&mut self, window: Window<L>, block: usize) {
        let ([x, y, cos, sin], travel) = (self.pose.load(window, block), self.travel.load(window, block));
        let turned = vector(cos, sin).turned(Vector::from_angle(travel[2]));
        // One Newton step toward unit length keeps rounding error from adding up.
        let turned = turned * (turned.dot(turned) * -0.5 + 1.5);
        let rot = Vector::select(travel[2].abs().positive(), turned, vector(cos, sin));
        self.pose.store(window, block, [x + travel[0], y + travel[1], rot.x, rot.y]);
    }

    /// Returns a bit for each body that has been slow for long enough.
    #[inline(always)]
    fn time_window<L: Lanes>(&mut self, window: Window<L>, block: usize, tuning: &Tuning) -> u32 {
        let (velocity, travel) = (self.velocity.load(window, block), self.travel.load(window, block));
        let ([.., radius], [timer, limit, give, spare]) =
            (self.mass.load(window, block), self.rest.load(window, block));
        let speed = vector(velocity[0], velocity[1]).length() + velocity[2].abs() * radius;
        // Being pushed out of an overlap moves a body without giving it speed. It counts for half, so that heaps sleep.
        let pushed = (vector(travel[0], travel[1]).length() + travel[2].abs() * radius) * (0.5 / tuning.step);
        let timer = (timer + tuning.step).only(speed.at_least(pushed).below(limit));
        self.rest.store(window, block, [timer, limit, give, spare]);
        window.bits(timer.above(window.splat(TIME_TO_SLEEP)))
    }

    /// Forces, and moves to a place, last for one step.
    pub fn clear_forces(&mut self, tuning: &Tuning) {
        while let Some(slot) = self.forced.pop() {
            let record = &mut self.records[slot as usize];
            (record.force, record.torque) = (Vec2::ZERO, 0.0);
            if std::mem::take(&mut record.arrives) {
                self.velocity[slot] = [0.0; 4];
            }
            self.update_drive(slot, tuning);
        }
    }

    /// Sets a velocity, held to the limits.
    pub fn set_velocity(&mut self, slot: u32, velocity: Vec2, spin: f32, tuning: &Tuning) {
        let limit = Vec2::splat(tuning.max_speed);
        self.velocity[slot] = body::motion(velocity.min(limit).max(-limit), spin.at_most(MAX_SPIN).at_least(-MAX_SPIN));
    }
}
