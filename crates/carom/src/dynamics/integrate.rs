//! Integration: what a step does to every awake body by itself, a block at a time.
//!
//! Each sub-step h is a semi-implicit Euler step: `v ← v / (1 + h·damping) + h·F/m`, and then `x ← x + h·v`.

use bytemuck::Zeroable;
use carom_geometry::real::{Real, Vector};

use super::route::{STRAYING, Stray};
use crate::base::simd::{BUNDLE, Block, Column, Cpu, Lanes, Window, dispatch, ones};
use crate::limits::MAX_SPIN;
use crate::model::tuning::{TIME_TO_SLEEP, Tuning};
use crate::model::{Bodies, Motion, Transform};

/// rad: turning more than this in a step brings corners round that no contact was made for.
const FORESEEN_TURN: f32 = 0.5;

/// s: the time constant of a slow body's mean velocity. It is long against a tremor.
const MEAN_TIME: f32 = 0.5 * TIME_TO_SLEEP;

/// 1 − e⁻²: the share of a steady velocity that the mean has reached by the time that a body could sleep.
const REACHED: f32 = 0.865;

/// In sleep speeds: the fastest that a body may tremble and still fall asleep.
const TREMOR: f32 = 3.0;

/// The limit of each component of a velocity.
#[inline(always)]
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
pub(crate) fn accelerate(velocity: Block, damping: Block, kick: Block, limits: Block) -> Block {
    let kick = kick.zip(damping, |gain, kept| gain.only(kept.positive()));
    limit(velocity.zip(damping, |speed, kept| speed * kept).zip(kick, |speed, gain| speed + gain), limits)
}

impl Bodies {
    /// How far a block's bodies would go if nothing touched them, and the velocity that they would end with. This is
    /// the solver's arithmetic, to the bit.
    #[inline(always)]
    fn coast(&self, block: usize, limits: Block, tuning: &Tuning) -> (Block, Block) {
        let (mut travel, mut velocity) = (Block::zeroed(), self.start.blocks[block]);
        for _ in 0..tuning.substeps {
            velocity = accelerate(velocity, self.damping.blocks[block], self.kick.blocks[block], limits);
            travel = travel.zip(velocity, |travel, speed| travel + speed * tuning.substep);
        }
        (travel, velocity)
    }

    /// Works out where each awake body would go if nothing touched it.
    pub fn predict(&mut self, cpu: Cpu, tuning: &Tuning) {
        self.list_blocks();
        let limits = speed_limits(tuning);
        dispatch!(cpu, _lanes => {
            for block in self.blocks.iter().map(|&block| block as usize) {
                self.start.blocks[block] = self.velocity.blocks[block];
                self.predicted.blocks[block] = self.coast(block, limits, tuning).0;
                self.travel.blocks[block] = Block::zeroed();
            }
        });
    }

    /// Compares what the solver did with the prediction, and lists the bodies that strayed out of their swept
    /// bounds. Unless it `was_solved`, every body follows its prediction.
    pub fn survey(&mut self, cpu: Cpu, tuning: &Tuning, was_solved: bool, strays: &mut Vec<Stray>) {
        let limits = speed_limits(tuning);
        dispatch!(cpu, lanes => {
            for index in 0..self.blocks.len() {
                let block = self.blocks[index] as usize;
                let (predicted, coasting) = self.coast(block, limits, tuning);
                if !was_solved {
                    (self.travel.blocks[block], self.velocity.blocks[block]) = (predicted, coasting);
                }
                let velocity = limit(self.velocity.blocks[block], limits);
                self.velocity.blocks[block] = velocity;
                self.change.blocks[block] = velocity.zip(self.start.blocks[block], |end, start| end - start);
                let pushed = velocity.zip(coasting, |end, coasting| end - coasting);
                for window in lanes.windows(BUNDLE) {
                    self.survey_window(window, block, [&predicted, &pushed], tuning, strays);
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
        [predicted, pushed]: [&Block; 2],
        tuning: &Tuning,
        strays: &mut Vec<Stray>,
    ) {
        let (pushed, predicted) = (Motion::from(pushed.load(window)), Motion::from(predicted.load(window)));
        let (solved, change, zero) =
            (self.travel.load(window, block), self.change.load(window, block), window.splat(0.0));
        let free = pushed.x.equals(zero) & pushed.y.equals(zero) & pushed.angular.equals(zero);
        let free = free
            & solved.x.equals(predicted.x)
            & solved.y.equals(predicted.y)
            & solved.angular.equals(predicted.angular);
        // Sub-steps move at the speed that each ends with. Taking half a sub-step's gain off makes the exact parabola.
        let half = 0.5 * tuning.substep;
        let travel = Motion {
            x: solved.x - (change.x * half).only(free),
            y: solved.y - (change.y * half).only(free),
            angular: solved.angular - (change.angular * half).only(free),
            path: window.splat(1.0).only(free),
        };
        self.travel.store(window, block, travel);

        let unforeseen = (travel.angular - predicted.angular).abs().at_least(travel.angular.abs() + -FORESEEN_TURN);
        let error = (travel.xy() - predicted.xy()).length() + self.mass.load(window, block).core_radius * unforeseen;
        let strayed =
            window.bits(error.above(tuning.slop_for(self.rest.load(window, block).max_penetration) * STRAYING));
        if strayed != 0 {
            let mut errors = Column::zeroed();
            window.store(&mut errors, error);
            let stray = |lane| Stray { body: (block * BUNDLE + window.slot(lane)) as u32, error: errors[lane] };
            strays.extend(ones(strayed).map(stray));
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
                    any_ready = any_ready || ones(ready).any(|lane| self.is_lane_awake(block, window.slot(lane)));
                }
            }
        });
        any_ready
    }

    #[inline(always)]
    fn move_window<L: Lanes>(&mut self, window: Window<L>, block: usize) {
        let (pose, travel) = (self.pose.load(window, block), self.travel.load(window, block));
        let turned = pose.rot().turned(Vector::from_angle(travel.angular));
        // One Newton step toward unit length keeps rounding error from adding up.
        let turned = turned * (turned.dot(turned) * -0.5 + 1.5);
        let rot = Vector::select(travel.angular.abs().positive(), turned, pose.rot());
        self.pose.store(
            window,
            block,
            Transform { x: pose.x + travel.x, y: pose.y + travel.y, cos: rot.x, sin: rot.y },
        );
    }

    /// Returns a bit for each body that has been slow for long enough.
    ///
    /// A shard that is wedged in a heap trembles for ever and goes nowhere, so it is the mean velocity that counts. Being
    /// pushed out of an overlap moves a body without giving it speed, and counts for half, so that heaps sleep.
    #[inline(always)]
    fn time_window<L: Lanes>(&mut self, window: Window<L>, block: usize, tuning: &Tuning) -> u32 {
        let (radius, mut rest) = (self.mass.load(window, block).radius, self.rest.load(window, block));
        let (velocity, travel, share) =
            (self.velocity.load(window, block), self.travel.load(window, block), (tuning.step / MEAN_TIME).min(1.0));
        let follow = |mean: L::F, speed: L::F, travel: L::F| mean + ((speed + travel * tuning.hz) * 0.5 - mean) * share;
        let Motion { x, y, angular, path } = self.mean.load(window, block);
        let (x, y, angular) = (
            follow(x, velocity.x, travel.x),
            follow(y, velocity.y, travel.y),
            follow(angular, velocity.angular, travel.angular),
        );
        let (is_tremor, speed) =
            (velocity.at_rim(radius).below(rest.sleep_speed * TREMOR), Motion { x, y, angular, path }.at_rim(radius));
        // A mean that fades for ever would end among the subnormal numbers, which some processors are slow with.
        let is_kept = is_tremor & speed.above(rest.sleep_speed * f32::EPSILON);
        self.mean.store(
            window,
            block,
            Motion { x: x.only(is_kept), y: y.only(is_kept), angular: angular.only(is_kept), path },
        );
        rest.timer = (rest.timer + tuning.step).only(is_tremor & speed.below(rest.sleep_speed * REACHED));
        rest.strain += window.splat(1.0).only((-rest.strain).positive());
        self.rest.store(window, block, rest);
        window.bits(rest.timer.above(window.splat(TIME_TO_SLEEP)))
    }
}
