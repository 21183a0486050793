//! The two bodies of each constraint in a bundle.

use bytemuck::Zeroable;
use carom_geometry::real::{Real, Vector, vector};

use super::access::{Access, Read};
use crate::base::simd::{Column, Lanes, Window};
use crate::joints::{InverseMasses, Jacobian};
use crate::model::Motion;

/// How readily the bodies of a bundle of constraints move.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub(super) struct Ends {
    inverse_mass: [Column; 2],
    inverse_inertia: [Column; 2],
}

/// The motion of one body in each lane, and how impulses change it.
#[derive(Clone, Copy)]
pub(super) struct Mover<R> {
    pub linear: Vector<R>,
    pub angular: R,
    pub inverse_mass: R,
    pub inverse_inertia: R,
}

/// Bodies `a` and `b` in each lane.
#[derive(Clone, Copy)]
pub(super) struct Movers<R> {
    pub a: Mover<R>,
    pub b: Mover<R>,
}

/// Sets a window's bits in a bundle's mask.
#[inline(always)]
pub(super) fn note<L: Lanes>(bits: &mut u32, window: Window<L>, mask: <L::F as Real>::Mask) {
    *bits = *bits & !window.all() | window.bits(mask);
}

impl Ends {
    #[inline(always)]
    pub fn prepare<L: Lanes>(&mut self, window: Window<L>, bodies: Access) {
        for side in 0..2 {
            let mass = bodies.mass(window, side);
            window.store(&mut self.inverse_mass[side], mass.inverse_mass);
            window.store(&mut self.inverse_inertia[side], mass.inverse_inertia);
        }
    }

    /// The motions that a table holds for the window's bodies.
    #[inline(always)]
    pub fn gather<L: Lanes>(&self, window: Window<L>, bodies: Access, read: Read) -> Movers<L::F> {
        Movers { a: self.mover(window, bodies, read, 0), b: self.mover(window, bodies, read, 1) }
    }

    #[inline(always)]
    fn mover<L: Lanes>(&self, window: Window<L>, bodies: Access, read: Read, side: usize) -> Mover<L::F> {
        let motion = bodies.motion(window, read, side);
        let (inverse_mass, inverse_inertia) =
            (window.load(&self.inverse_mass[side]), window.load(&self.inverse_inertia[side]));
        Mover { linear: motion.xy(), angular: motion.angular, inverse_mass, inverse_inertia }
    }

    /// The inverse mass of the more easily moved body.
    #[inline(always)]
    pub fn lighter<L: Lanes>(&self, window: Window<L>) -> L::F {
        window.load(&self.inverse_mass[0]).at_least(window.load(&self.inverse_mass[1]))
    }

    /// That of the other.
    #[inline(always)]
    pub fn heavier<L: Lanes>(&self, window: Window<L>) -> L::F {
        window.load(&self.inverse_mass[0]).at_most(window.load(&self.inverse_mass[1]))
    }
}

impl<R: Real> Movers<R> {
    /// Writes back the velocities of the items in `which`.
    #[inline(always)]
    pub fn scatter<L: Lanes<F = R>>(self, window: Window<L>, bodies: Access, which: u32) {
        let [a, b] = self.motions();
        bodies.set_velocity(window, 0, a, which);
        bodies.set_velocity(window, 1, b, which);
    }

    #[inline(always)]
    pub fn motion(&self) -> Jacobian<R> {
        Jacobian { a: self.a.linear, b: self.b.linear, turn: vector(self.a.angular, self.b.angular) }
    }

    #[inline(always)]
    pub fn motions(&self) -> [Motion<R>; 2] {
        let (Self { a, b }, path) = (self, self.a.angular.splat(0.0));
        [
            Motion { x: a.linear.x, y: a.linear.y, angular: a.angular, path },
            Motion { x: b.linear.x, y: b.linear.y, angular: b.angular, path },
        ]
    }

    #[inline(always)]
    pub fn masses(&self) -> InverseMasses<R> {
        let Self { a, b } = self;
        InverseMasses {
            linear: vector(a.inverse_mass, b.inverse_mass),
            angular: vector(a.inverse_inertia, b.inverse_inertia),
        }
    }

    #[inline(always)]
    pub fn with(mut self, Jacobian { a, b, turn }: Jacobian<R>) -> Self {
        (self.a.linear, self.a.angular, self.b.linear, self.b.angular) = (a, turn.x, b, turn.y);
        self
    }

    /// How the centre of `b` moves against that of `a`.
    #[inline(always)]
    pub fn relative(&self) -> Vector<R> {
        self.b.linear - self.a.linear
    }

    /// What turning adds to the relative motion along a direction in which the bodies have these moment arms.
    #[inline(always)]
    pub fn turning(&self, arms: Vector<R>) -> R {
        self.b.angular * arms.y - self.a.angular * arms.x
    }

    /// The mass that an impulse meets along a direction in which the bodies have these moment arms.
    #[inline(always)]
    pub fn mass_along(&self, arms: Vector<R>) -> R {
        self.coupling(arms, arms).inverse_or_zero()
    }

    /// The speed that a unit impulse with the first moment arms gives a point with the second, in the same direction.
    #[inline(always)]
    pub fn coupling(&self, first: Vector<R>, second: Vector<R>) -> R {
        let Self { a, b } = self;
        a.inverse_mass
            + b.inverse_mass
            + a.inverse_inertia * first.x * second.x
            + b.inverse_inertia * first.y * second.y
    }

    /// Gives `impulse` to the centre of `b`, and takes it from that of `a`.
    #[inline(always)]
    pub fn push(&mut self, impulse: Vector<R>) {
        self.a.linear = self.a.linear - impulse * self.a.inverse_mass;
        self.b.linear = self.b.linear + impulse * self.b.inverse_mass;
    }

    /// Takes the first angular impulse from `a`, and gives the second to `b`.
    #[inline(always)]
    pub fn twist(&mut self, from_a: R, to_b: R) {
        self.a.angular -= self.a.inverse_inertia * from_a;
        self.b.angular += self.b.inverse_inertia * to_b;
    }
}
