//! The solver's arithmetic for hinges and welds: a pin, and a free row on the angle.
//!
//! The angle is solved as it would move with the pin holding, so a motor, spring or limit meets the inertia about the
//! pin. Solving the two in turn would hardly move a small weight on a long lever.

use bytemuck::{Zeroable, cast};
use carom_geometry::real::{Real, Vector, vector};

use super::drive::DriveRow;
use super::ends::{Ends, Movers, note};
use super::link::linked;
use super::{Context, Pass, Row};
use crate::base::simd::{BUNDLE, Column, Lanes, Window};
use crate::joints::{JointState, NO_LIMIT};

/// A bundle of hinges and welds. The lanes of other kinds work on nonsense and write to no body.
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
    /// The sum of the impulses of the sub-steps so far.
    load: [Column; 2],
    /// A bit for each hinge with a spring, a motor or limits. Bundles of plain hinges skip the rest of the row.
    driven: u32,
    angle: DriveRow,
    /// The sum of the angular impulses.
    twist: Column,
}

impl Row for HingeRow {
    type Item = JointState;

    #[inline(always)]
    fn run<L: Lanes>(
        &mut self,
        pass: Pass,
        window: Window<L>,
        hinges: &mut [JointState; BUNDLE],
        _: usize,
        context: &Context,
    ) {
        match pass {
            Pass::Prepare => self.prepare(window, hinges, context),
            _ if self.ends.is_idle(window) => {}
            Pass::Push | Pass::Relax => {
                let mut movers = self.ends.gather(window, context.velocity);
                if pass == Pass::Push {
                    movers.twist(window.load(&self.owed[0]), window.load(&self.owed[1]));
                } else {
                    self.follow(window, context);
                }
                self.solve(window, &mut movers, pass, context);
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
    fn prepare<L: Lanes>(&mut self, window: Window<L>, hinges: &[JointState; BUNDLE], context: &Context) {
        self.ends.prepare(window, |item| hinges[item].bodies, context);
        if !context.links.is_empty() {
            self.ends.skip(linked(window, hinges));
        }
        let [[at_a, rot_a], [at_b, rot_b]] = self.ends.placements(window, context);
        let [anchor_a, anchor_b] = window.gather_vectors(|item| cast(hinges[item].anchors));
        let (lever_a, lever_b) = (anchor_a.turned(rot_a), anchor_b.turned(rot_b));
        let ([impulse, _], zero) = (window.gather_vectors(|item| hinges[item].impulse), window.splat(0.0));
        window.store_vector(&mut self.levers[0], lever_a);
        window.store_vector(&mut self.levers[1], lever_b);
        window.store_vector(&mut self.error, (at_b - at_a) + (lever_b - lever_a));
        window.store_vector(&mut self.impulse, impulse);
        window.store_all(&mut self.owed, &[zero; 2]);
        window.store_all(&mut self.load, &[zero; 2]);
        let mut movers = self.ends.gather(window, context.velocity);
        movers.push(impulse);
        movers.twist(lever_a.cross(impulse), lever_b.cross(impulse));

        let [cos, sin, _, reach] = window.gather_from(hinges, |it| cast(it.range));
        let [_, motor, _, spring] = window.gather_from(hinges, |it| cast(it.drive));
        let is_limited = reach.positive() & reach.below(window.splat(NO_LIMIT));
        note(&mut self.driven, window, is_limited | motor.positive() | spring.positive());
        if self.is_driven(window) {
            self.angle.prepare(window, hinges);
            window.store(&mut self.angle.position, rot_b.unturned(rot_a).unturned(vector(cos, sin)).angle());
            window.store(&mut self.twist, zero);
            let torque = self.angle.impulse(window);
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
        let impulse = window.load_vector(&self.impulse);
        // Paying this now, rather than with the next push, would damp every pendulum.
        window.store_all(&mut self.owed, &[swung_a.cross(impulse), swung_b.cross(impulse)]);
        if self.is_driven(window) {
            window.add(&mut self.angle.position, stride.b.angular - stride.a.angular);
        }
    }

    /// Solves both directions of the pin at once, since a long lever couples them strongly.
    #[inline(always)]
    fn solve<L: Lanes>(&mut self, window: Window<L>, movers: &mut Movers<L::F>, pass: Pass, context: &Context) {
        let (lever_a, lever_b) = (window.load_vector(&self.levers[0]), window.load_vector(&self.levers[1]));
        let (Movers { a, b }, softness) = (*movers, context.joint_softness(pass));
        let mass = PinMass::new(movers, [lever_a, lever_b]);
        let parting = movers.relative() + (lever_b * b.angular - lever_a * a.angular).perp();
        let excess = match pass {
            Pass::Push => {
                mass.impulse_for(parting + window.load_vector(&self.error) * window.splat(softness.bias_rate))
            }
            _ => mass.impulse_for(parting),
        };
        let (before, mass_scale) = (window.load_vector(&self.impulse), window.splat(softness.mass_scale));
        let mut impulse = (before - excess) * mass_scale;
        if self.is_driven(window) {
            // A unit of torque parts the anchors at `coupling`, and it takes `reaction` to hold them together.
            let coupling = (mass.turns[0] + mass.turns[1]).perp();
            // A spring counts on all of that, so that it swings the bodies about the pin at its own rate. A rigid row
            // counts on as much as the soft pin gives, and on none between two dynamic bodies: with more, a light link
            // that carries a heavy one starts to shake.
            let (is_sprung, is_anchored) =
                (self.angle.is_sprung(window), !(a.inverse_mass * b.inverse_mass).positive());
            let share = L::F::select(is_sprung, window.splat(1.0), mass_scale.only(is_anchored));
            let (reaction, old) = (mass.impulse_for(coupling) * share, self.angle.impulse(window));
            // The part of the pin's impulse that is a spring's does not leak with the rest.
            impulse = impulse - reaction * (old - old * mass_scale).only(is_sprung);
            let spin = b.angular - a.angular + coupling.dot(impulse - before);
            let inverse_inertia =
                share * mass.inverse_inertia(movers) + (-share + 1.0) * (a.inverse_inertia + b.inverse_inertia);
            let new = self.angle.solve(window, spin, inverse_inertia, pass, context);
            impulse = impulse - reaction * (new - old);
            movers.twist(new - old, new - old);
            if pass == Pass::Relax {
                window.add(&mut self.twist, new);
            }
        }
        window.store_vector(&mut self.impulse, impulse);
        movers.push(impulse - before);
        movers.twist(lever_a.cross(impulse - before), lever_b.cross(impulse - before));
        if pass == Pass::Relax {
            window.add(&mut self.load[0], impulse.x);
            window.add(&mut self.load[1], impulse.y);
        }
    }

    #[inline(always)]
    fn store<L: Lanes>(&self, window: Window<L>, hinges: &mut [JointState; BUNDLE]) {
        // Adding zero turns -0 into 0. Which of them a lane ends with can depend on its neighbours in the bundle.
        let ([x, y], [load_x, load_y]) = (window.load_all(&self.impulse), window.load_all(&self.load));
        window.scatter([x + 0.0, y + 0.0, load_x + 0.0, load_y + 0.0], |item, quad| hinges[item].impulse = quad);
        if self.is_driven(window) {
            let impulses = self.angle.finish(window, window.load(&self.twist));
            window.scatter(impulses, |item, quad| hinges[item].drive_impulse = quad);
        }
    }
}

/// The mass that an impulse on a pin meets. It is written with sums alone: the usual inverse of a matrix subtracts
/// products that, for a small body on a long lever, are equal to within rounding.
struct PinMass<R> {
    inverse_mass: R,
    levers: [Vector<R>; 2],
    /// Each lever over its body's inertia.
    turns: [Vector<R>; 2],
    /// One over the determinant.
    scale: R,
}

impl<R: Real> PinMass<R> {
    #[inline(always)]
    fn new(Movers { a, b }: &Movers<R>, levers: [Vector<R>; 2]) -> Self {
        let (inverse_mass, turns) =
            (a.inverse_mass + b.inverse_mass, [levers[0] * a.inverse_inertia, levers[1] * b.inverse_inertia]);
        let (across, sine) =
            (inverse_mass + (turns[0].dot(levers[0]) + turns[1].dot(levers[1])), levers[0].cross(levers[1]));
        let determinant = inverse_mass * across + (a.inverse_inertia * sine) * (b.inverse_inertia * sine);
        Self { inverse_mass, levers, turns, scale: determinant.inverse_or_zero() }
    }

    /// The impulse that parts the anchors at this speed.
    #[inline(always)]
    fn impulse_for(&self, speed: Vector<R>) -> Vector<R> {
        let along = self.turns[0] * self.levers[0].dot(speed) + self.turns[1] * self.levers[1].dot(speed);
        (speed * self.inverse_mass + along) * self.scale
    }

    /// The inverse inertia that a torque between the bodies meets while the pin holds.
    #[inline(always)]
    fn inverse_inertia(&self, Movers { a, b }: &Movers<R>) -> R {
        let between = self.levers[0] - self.levers[1];
        let sum = self.inverse_mass * (a.inverse_inertia + b.inverse_inertia)
            + a.inverse_inertia * between.dot(between) * b.inverse_inertia;
        sum * (self.inverse_mass * self.scale)
    }
}
