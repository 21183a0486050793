//! The soft step's arithmetic for pins: hinges and welds. They are most joints, and have a shorter way than other links.
//!
//! ```text
//! C = p_b − p_a
//! Ċ = v_b + ω_b × r_b − v_a − ω_a × r_a
//! K = (1/m_a + 1/m_b)·I + r_a⊥ r_a⊥ᵀ / I_a + r_b⊥ r_b⊥ᵀ / I_b
//! ```
//!
//! The angle is solved as it would move with the pin holding, so a motor, spring or limit meets the inertia about the
//! pin. Solving the two in turn would hardly move a small weight on a long lever.

use bytemuck::{Zeroable, cast};
use carom_geometry::real::{Real, Vector, vector};

use super::access::{Access, Read};
use super::drive::DriveRow;
use super::ends::{Ends, Movers, note};
use super::{Context, Kernel, Pass, Stage};
use crate::base::simd::{BUNDLE, Column, Lanes, Window};
use crate::joints::kinds::Tag;
use crate::joints::{Form, FreeImpulses, HeldImpulses, JointState};
use crate::model::tuning::ANGLE_TOLERANCE;

/// A bundle of pins. The lanes of other kinds work on nonsense and write to no body.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub(super) struct PinRow {
    ends: Ends,
    /// From each centre of mass to its anchor, in the world's axes.
    levers: [[Column; 2]; 2],
    /// C.
    error: [Column; 2],
    impulse: [Column; 2],
    /// For each body, the torque by which repeating the last sub-step's impulse at its old lever falls short.
    owed: [Column; 2],
    /// The sum of the impulses of the sub-steps so far.
    load: [Column; 2],
    /// A bit for each item that is a pin.
    pins: u32,
    /// A bit for each with a spring, a motor or limits. Bundles of plain hinges skip the rest of the row.
    driven: u32,
    /// A bit for each that ended the step past its tolerance.
    pub strained: u32,
    angle: DriveRow,
    /// The sum of the angular impulses.
    twist: Column,
}

impl Kernel for PinRow {
    type Item = JointState;

    #[inline(always)]
    fn run<L: Lanes>(
        &mut self,
        stage: Stage,
        window: Window<L>,
        joints: &mut [JointState; BUNDLE],
        bodies: Access,
        context: &Context,
    ) {
        match stage.pass {
            Pass::Prepare => self.prepare(window, joints, bodies, context),
            _ if self.pins & window.all() == 0 => {}
            Pass::Push | Pass::Relax => {
                let mut movers = self.ends.gather(window, bodies, Read::Velocity);
                if stage.pass == Pass::Push {
                    movers.twist(window.load(&self.owed[0]), window.load(&self.owed[1]));
                } else {
                    self.follow(window, bodies);
                }
                self.solve(window, &mut movers, stage, context);
                movers.scatter(window, bodies, self.pins);
            }
            Pass::Store => self.store(window, joints, context),
            _ => {}
        }
    }
}

/// Where a joint is a pin.
#[inline(always)]
pub(super) fn is_pin<R: Real>(form: &Form<R>) -> R::Mask {
    form.tag.equals(form.tag.splat(Tag::Hinge.number())) | form.tag.equals(form.tag.splat(Tag::Weld.number()))
}

/// The rotation by a sub-step's angle: exact to an `f32` up to 0.1 rad, and of unit length at any angle.
#[inline(always)]
fn small_turn<R: Real>(angle: R) -> Vector<R> {
    let tangent = angle * (angle * angle * (1.0 / 24.0) + 0.5);
    let sin = (tangent + tangent) / (tangent * tangent + 1.0);
    vector(-(sin * tangent) + 1.0, sin)
}

impl PinRow {
    #[inline(always)]
    fn is_driven<L: Lanes>(&self, window: Window<L>) -> bool {
        self.driven & window.all() != 0
    }

    #[inline(always)]
    fn prepare<L: Lanes>(
        &mut self,
        window: Window<L>,
        joints: &[JointState; BUNDLE],
        bodies: Access,
        context: &Context,
    ) {
        let form = window.fields(joints, |it| it.form);
        note(&mut self.pins, window, is_pin(&form));
        note(&mut self.driven, window, is_pin(&form) & form.is_driven.positive());
        self.strained = 0;
        if self.pins & window.all() == 0 {
            return;
        }
        self.ends.prepare(window, bodies);
        let ([a, b], [anchor_a, anchor_b]) =
            (bodies.poses(window), window.gather_vectors(|item| cast(joints[item].anchors)));
        let (lever_a, lever_b) = (anchor_a.turned(a.rot()), anchor_b.turned(b.rot()));
        let (held, zero) = (window.fields(joints, |it| it.held), window.splat(0.0));
        let impulse = vector(held.first, held.second);
        window.store_vector(&mut self.levers[0], lever_a);
        window.store_vector(&mut self.levers[1], lever_b);
        window.store_vector(&mut self.error, (b.at() - a.at()) + (lever_b - lever_a));
        window.store_vector(&mut self.impulse, impulse);
        window.store_all(&mut self.owed, &[zero; 2]);
        window.store_all(&mut self.load, &[zero; 2]);
        let mut movers = self.ends.gather(window, bodies, Read::Velocity);
        movers.push(impulse);
        movers.twist(lever_a.cross(impulse), lever_b.cross(impulse));
        if self.is_driven(window) {
            let FreeImpulses { spring, motor, stops, .. } = window.fields(joints, |it| it.free);
            self.angle.prepare(window, &joints.each_ref().map(|joint| &joint.drive), joints, context);
            window.store_all(&mut self.angle.impulses, &[spring, motor, stops]);
            window.store(
                &mut self.angle.position,
                b.rot().unturned(a.rot()).unturned(vector(form.cos, form.sin)).angle(),
            );
            window.store(&mut self.twist, zero);
            movers.twist(spring + motor + stops, spring + motor + stops);
        }
        movers.scatter(window, bodies, self.pins);
    }

    /// Takes in the sub-step's motion.
    #[inline(always)]
    fn follow<L: Lanes>(&mut self, window: Window<L>, bodies: Access) {
        let stride = self.ends.gather(window, bodies, Read::Stride);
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
    fn solve<L: Lanes>(&mut self, window: Window<L>, movers: &mut Movers<L::F>, stage: Stage, context: &Context) {
        let (lever_a, lever_b) = (window.load_vector(&self.levers[0]), window.load_vector(&self.levers[1]));
        let (Movers { a, b }, softness) = (*movers, context.joint_softness(stage.pass));
        let mass = PinMass::new(movers, [lever_a, lever_b]);
        let parting = movers.relative() + (lever_b * b.angular - lever_a * a.angular).perp();
        let (before, mass_scale) = (window.load_vector(&self.impulse), window.splat(softness.mass_scale));
        let mut excess = mass.impulse_for(parting);
        if stage.pass == Pass::Push {
            // The spins are taken with the pin holding. Until then, a warm start can give a small body any spin.
            let (spin_a, spin_b) = (a.angular + mass.turns[0].cross(excess), b.angular - mass.turns[1].cross(excess));
            let bend = lever_a * inward(spin_a, context) - lever_b * inward(spin_b, context);
            excess =
                excess + mass.impulse_for(bend + window.load_vector(&self.error) * window.splat(softness.bias_rate));
        }
        let mut impulse = (before - excess) * mass_scale;
        if self.is_driven(window) {
            // A unit of torque parts the anchors at `coupling`, and it takes `reaction` to hold them together.
            let coupling = (mass.turns[0] + mass.turns[1]).perp();
            let (reaction, old) = (mass.impulse_for(coupling), self.angle.impulse(window));
            // That part of the pin's impulse belongs to the angle's row, and does not leak with the rest.
            impulse = impulse - reaction * (old - old * mass_scale);
            let spin = b.angular - a.angular + coupling.dot(impulse - before);
            let new = self.angle.solve(window, spin, mass.inverse_inertia(movers), stage, context);
            impulse = impulse - reaction * (new - old);
            movers.twist(new - old, new - old);
            if stage.pass == Pass::Relax {
                window.add(&mut self.twist, new);
            }
        }
        window.store_vector(&mut self.impulse, impulse);
        movers.push(impulse - before);
        movers.twist(lever_a.cross(impulse - before), lever_b.cross(impulse - before));
        if stage.pass == Pass::Relax {
            window.add(&mut self.load[0], impulse.x);
            window.add(&mut self.load[1], impulse.y);
        }
    }

    #[inline(always)]
    fn store<L: Lanes>(&mut self, window: Window<L>, joints: &mut [JointState; BUNDLE], context: &Context) {
        // Adding zero turns -0 into 0. Which of them a lane ends with can depend on its neighbours in the bundle.
        let ([x, y], [load_x, load_y]) = (window.load_all(&self.impulse), window.load_all(&self.load));
        let held = HeldImpulses { first: x + 0.0, second: y + 0.0, load_x: load_x + 0.0, load_y: load_y + 0.0 };
        window.scatter(held.into(), |item, quad| joints[item].held = cast(quad));
        let mut strained = window.load_vector(&self.error).length().above(window.splat(context.tuning.joint_tolerance));
        if self.is_driven(window) {
            let ([spring, motor, stops], twist) = (window.load_all(&self.angle.impulses), window.load(&self.twist));
            let free =
                FreeImpulses { spring: spring + 0.0, motor: motor + 0.0, stops: stops + 0.0, twist: twist + 0.0 };
            window.scatter(free.into(), |item, quad| joints[item].free = cast(quad));
            strained = strained | self.angle.error(window, context).above(window.splat(ANGLE_TOLERANCE));
        }
        note(&mut self.strained, window, strained);
        self.strained &= self.pins;
    }
}

/// The [bend](crate::joints::Row::bend) of the end of a lever, as a share of the lever: h·ω²/2, for up to a radian.
#[inline(always)]
fn inward<R: Real>(spin: R, context: &Context) -> R {
    (spin * spin * (0.5 * context.tuning.substep)).at_most(spin.splat(0.5 * context.tuning.substep_rate))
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
