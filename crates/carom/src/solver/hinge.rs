//! The solver's arithmetic for hinges: a spring, a motor and two limits on the angle, then the pin.

use bytemuck::{Zeroable, cast};
use carom_geometry::real::{Real, Vector, vector};

use super::ends::{Ends, Movers, note};
use super::{Context, Pass, Row};
use crate::joint::{HingeState, NO_LIMIT};
use crate::simd::{BUNDLE, Column, Lanes, Window};
use crate::tuning::Softness;

/// What relaxing uses in place of a spring.
const RIGID: Softness = Softness { rate: 0.0, grip: 1.0 };

/// A bundle of hinges.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub(super) struct HingeRow {
    ends: Ends,
    /// From each centre of mass to its anchor, in the world's axes.
    levers: [[Column; 2]; 2],
    /// From the anchor of `a` to that of `b`.
    error: [Column; 2],
    impulse: [Column; 2],
    /// For each body, the torque by which repeating the last sub-step's impulse at its old lever falls short.
    owed: [Column; 2],
    /// A bit for each hinge with a spring, a motor or limits. Bundles of plain hinges skip the rest of the row.
    driven: u32,
    /// From the middle of the range.
    angle: Column,
    middle: Column,
    reach: Column,
    /// As in [`HingeState::drive`].
    drive: [Column; 4],
    /// As in [`HingeState::angular_impulses`].
    angular_impulses: [Column; 4],
}

impl Row for HingeRow {
    type Item = HingeState;

    #[inline(always)]
    fn run<L: Lanes>(
        &mut self,
        pass: Pass,
        window: Window<L>,
        hinges: &mut [HingeState; BUNDLE],
        _: usize,
        context: &Context,
    ) {
        match pass {
            Pass::Prepare => self.prepare(window, hinges, context),
            Pass::Push | Pass::Relax => {
                let mut movers = self.ends.gather(window, context.velocity);
                if pass == Pass::Relax {
                    self.follow(window, context);
                } else {
                    movers.twist(window.load(&self.owed[0]), window.load(&self.owed[1]));
                }
                let softness = if pass == Pass::Push { context.tuning.joint } else { RIGID };
                if self.is_driven(window) {
                    self.solve_angle(window, &mut movers, softness, context.tuning.substep);
                }
                self.solve_pin(window, &mut movers, softness);
                self.ends.scatter(window, context.velocity, movers);
            }
            Pass::Store => self.store(window, hinges),
            _ => {}
        }
    }
}

/// The rotation by a sub-step's angle: exact to an `f32` up to 0.1 rad, and of unit length at any angle.
#[inline(always)]
fn small_turn<R: Real>(angle: R) -> Vector<R> {
    let tangent = angle * (angle * angle * (1.0 / 24.0) + 0.5);
    let sin = (tangent + tangent) / (tangent * tangent + 1.0);
    vector(-(sin * tangent) + 1.0, sin)
}

impl HingeRow {
    #[inline(always)]
    fn is_driven<L: Lanes>(&self, window: Window<L>) -> bool {
        self.driven & window.all() != 0
    }

    #[inline(always)]
    fn prepare<L: Lanes>(&mut self, window: Window<L>, hinges: &[HingeState; BUNDLE], context: &Context) {
        self.ends.prepare(window, |item| hinges[item].bodies, context);
        let [at_a, rot_a] = window.gather_vectors(|item| context.pose[hinges[item].bodies[0] as usize]);
        let [at_b, rot_b] = window.gather_vectors(|item| context.pose[hinges[item].bodies[1] as usize]);
        let [anchor_a, anchor_b] = window.gather_vectors(|item| cast(hinges[item].anchors));
        let (lever_a, lever_b) = (anchor_a.turned(rot_a), anchor_b.turned(rot_b));
        let [impulse, _] = window.gather_vectors(|item| hinges[item].impulse);
        window.store_vector(&mut self.levers[0], lever_a);
        window.store_vector(&mut self.levers[1], lever_b);
        window.store_vector(&mut self.error, (at_b - at_a) + (lever_b - lever_a));
        window.store_vector(&mut self.impulse, impulse);
        window.store_vector(&mut self.owed, vector(window.splat(0.0), window.splat(0.0)));
        let mut movers = self.ends.gather(window, context.velocity);
        movers.push(impulse);
        movers.twist(lever_a.cross(impulse), lever_b.cross(impulse));

        let [cos, sin, middle, reach] = window.gather(|item| cast(hinges[item].range));
        let drive = window.gather(|item| cast(hinges[item].drive));
        let is_limited = reach.below(window.splat(NO_LIMIT)) & movers.b.per_mass.at_least(movers.a.per_mass).positive();
        note(&mut self.driven, window, is_limited | drive[1].positive() | drive[3].positive());
        if self.is_driven(window) {
            window.store(&mut self.angle, rot_b.unturned(rot_a).unturned(vector(cos, sin)).angle());
            window.store(&mut self.middle, middle);
            window.store(&mut self.reach, reach);
            let impulses @ [spring, motor, lower, upper] = window.gather(|item| hinges[item].angular_impulses);
            for index in 0..4 {
                window.store(&mut self.drive[index], drive[index]);
                window.store(&mut self.angular_impulses[index], impulses[index]);
            }
            let torque = (spring + motor) + (lower - upper);
            movers.twist(torque, torque);
        }
        self.ends.scatter(window, context.velocity, movers);
    }

    /// Takes in the sub-step's motion.
    #[inline(always)]
    fn follow<L: Lanes>(&mut self, window: Window<L>, context: &Context) {
        let stride = self.ends.gather(window, context.stride);
        let (old_a, old_b) = (window.load_vector(&self.levers[0]), window.load_vector(&self.levers[1]));
        let (new_a, new_b) = (old_a.turned(small_turn(stride.a.angular)), old_b.turned(small_turn(stride.b.angular)));
        let (swung_a, swung_b) = (new_a - old_a, new_b - old_b);
        let error = window.load_vector(&self.error) + (stride.relative() + (swung_b - swung_a));
        window.store_vector(&mut self.levers[0], new_a);
        window.store_vector(&mut self.levers[1], new_b);
        window.store_vector(&mut self.error, error);
        // The next sub-step repeats this one's effect, and must do so at the new levers. Paying that torque now would
        // damp every pendulum.
        let impulse = window.load_vector(&self.impulse);
        window.store_vector(&mut self.owed, vector(swung_a.cross(impulse), swung_b.cross(impulse)));
        if self.is_driven(window) {
            let angle = window.load(&self.angle) + (stride.b.angular - stride.a.angular);
            window.store(&mut self.angle, angle);
        }
    }

    #[inline(always)]
    fn solve_angle<L: Lanes>(
        &mut self,
        window: Window<L>,
        movers: &mut Movers<L::F>,
        softness: Softness,
        substep: f32,
    ) {
        let per_inertia = movers.a.per_inertia + movers.b.per_inertia;
        let (inertia, zero) = (per_inertia.inverse_or_zero(), window.splat(0.0));
        let (angle, reach) = (window.load(&self.angle), window.load(&self.reach));
        let [spring, motor, lower, upper] = &mut self.angular_impulses;
        let (spin, mut torque) = (movers.b.angular - movers.a.angular, zero);

        // A spring's speed is real, and is not relaxed away.
        if softness.rate > 0.0 {
            let (rate, grip) = (window.load(&self.drive[2]), window.load(&self.drive[3]));
            let impulse = grip * (window.load(spring) - inertia * (spin + rate * (angle + window.load(&self.middle))));
            torque += replace(window, spring, impulse);
        }

        // A motor keeps to the speeds that the limits allow, or one of unlimited torque would win against them.
        let rooms = [reach + angle, reach - angle];
        let mut speeds = rooms;
        for speed in &mut speeds {
            *speed = L::F::select(speed.positive(), *speed * (1.0 / substep), *speed * softness.rate);
        }
        let (wanted, most) =
            (window.load(&self.drive[0]).at_least(-speeds[0]).at_most(speeds[1]), window.load(&self.drive[1]));
        let impulse = window.load(motor) - inertia * (spin + torque * per_inertia - wanted);
        torque += replace(window, motor, impulse.at_most(most).at_least(-most));

        for (side, (limit, sign)) in [(lower, 1.0), (upper, -1.0)].into_iter().enumerate() {
            let grip = L::F::select(rooms[side].positive(), window.splat(1.0), window.splat(softness.grip));
            let impulse = grip * (window.load(limit) - inertia * ((spin + torque * per_inertia) * sign + speeds[side]));
            torque += replace(window, limit, impulse.at_least(zero)) * sign;
        }
        movers.twist(torque, torque);
    }

    /// Solves both directions at once, which a long lever couples strongly.
    #[inline(always)]
    fn solve_pin<L: Lanes>(&mut self, window: Window<L>, movers: &mut Movers<L::F>, softness: Softness) {
        let (lever_a, lever_b) = (window.load_vector(&self.levers[0]), window.load_vector(&self.levers[1]));
        let Movers { a, b } = *movers;
        let (turn_a, turn_b, per_mass) = (lever_a * a.per_inertia, lever_b * b.per_inertia, a.per_mass + b.per_mass);
        let xx = per_mass + (turn_a.y * lever_a.y + turn_b.y * lever_b.y);
        let yy = per_mass + (turn_a.x * lever_a.x + turn_b.x * lever_b.x);
        let xy = turn_a.x * lever_a.y + turn_b.x * lever_b.y;
        let scale = (xx * yy - xy * xy).inverse_or_zero();

        let parting = movers.relative() + (lever_b * b.angular - lever_a * a.angular).perp();
        let excess = parting + window.load_vector(&self.error) * window.splat(softness.rate);
        let rigid = vector(yy * excess.x + xy * excess.y, xy * excess.x + xx * excess.y) * scale;
        let before = window.load_vector(&self.impulse);
        let impulse = (before - rigid) * window.splat(softness.grip);
        window.store_vector(&mut self.impulse, impulse);
        movers.push(impulse - before);
        movers.twist(lever_a.cross(impulse - before), lever_b.cross(impulse - before));
    }

    #[inline(always)]
    fn store<L: Lanes>(&self, window: Window<L>, hinges: &mut [HingeState; BUNDLE]) {
        // Adding zero turns -0 into 0. Which of them a lane ends with can depend on its neighbours in the bundle.
        let (impulse, zero) = (window.load_vector(&self.impulse), window.splat(0.0));
        window.scatter([impulse.x + zero, impulse.y + zero, zero, zero], |item, quad| hinges[item].impulse = quad);
        if self.is_driven(window) {
            let mut impulses = [zero; 4];
            for (impulse, column) in impulses.iter_mut().zip(&self.angular_impulses) {
                *impulse += window.load(column);
            }
            window.scatter(impulses, |item, quad| hinges[item].angular_impulses = quad);
        }
    }
}

/// Stores an impulse and returns by how much it changed.
#[inline(always)]
fn replace<L: Lanes>(window: Window<L>, column: &mut Column, impulse: L::F) -> L::F {
    let change = impulse - window.load(column);
    window.store(column, impulse);
    change
}
