//! The two bodies of each constraint in a bundle.

use bytemuck::Zeroable;
use carom_geometry::real::{Real, Vector, vector};

use super::Context;
use crate::base::simd::{Column, Lanes, Places, Table, Window};
use crate::model::Transform;

/// Which bodies a bundle of constraints ties, and how readily they move.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub(super) struct Ends {
    inverse_mass: [Column; 2],
    inverse_inertia: [Column; 2],
    places: [Places; 2],
    /// For each side, a bit for each body that is dynamic.
    dynamic: [u32; 2],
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

/// Sets a window's bits in a bundle's mask. The first window clears what the last step left.
#[inline(always)]
pub(super) fn note<L: Lanes>(bits: &mut u32, window: Window<L>, mask: <L::F as Real>::Mask) {
    *bits = if window.first() == 0 { 0 } else { *bits } | window.bits(mask);
}

impl Ends {
    #[inline(always)]
    pub fn prepare<L: Lanes>(&mut self, window: Window<L>, bodies: impl Fn(usize) -> [u32; 2], context: &Context) {
        for side in 0..2 {
            if window.first() == 0 {
                self.places[side] = Places::new(|item| bodies(item)[side]);
            }
            let [inverse_mass, inverse_inertia, ..] = context.mass.gather(window, &self.places[side]);
            window.store(&mut self.inverse_mass[side], inverse_mass);
            window.store(&mut self.inverse_inertia[side], inverse_inertia);
            note(&mut self.dynamic[side], window, inverse_mass.positive());
        }
    }

    /// Leaves the bodies of these items alone from now on.
    #[inline(always)]
    pub fn skip(&mut self, items: u32) {
        self.dynamic = self.dynamic.map(|bits| bits & !items);
    }

    /// Whether the window has no body to write to.
    #[inline(always)]
    pub fn is_idle<L: Lanes>(&self, window: Window<L>) -> bool {
        (self.dynamic[0] | self.dynamic[1]) & window.all() == 0
    }

    /// The motions that `table` holds for the window's bodies.
    #[inline(always)]
    pub fn gather<L: Lanes>(&self, window: Window<L>, table: Table) -> Movers<L::F> {
        let (a, b) = (table.gather(window, &self.places[0]), table.gather(window, &self.places[1]));
        let ([mass_a, mass_b], [inertia_a, inertia_b]) = (&self.inverse_mass, &self.inverse_inertia);
        Movers {
            a: Mover {
                linear: vector(a[0], a[1]),
                angular: a[2],
                inverse_mass: window.load(mass_a),
                inverse_inertia: window.load(inertia_a),
            },
            b: Mover {
                linear: vector(b[0], b[1]),
                angular: b[2],
                inverse_mass: window.load(mass_b),
                inverse_inertia: window.load(inertia_b),
            },
        }
    }

    #[inline(always)]
    pub fn poses<L: Lanes>(&self, window: Window<L>, context: &Context) -> [Transform<L::F>; 2] {
        [context.pose.gather(window, &self.places[0]), context.pose.gather(window, &self.places[1])]
    }

    /// The same, as a centre and a rotation for each side.
    #[inline(always)]
    pub fn placements<L: Lanes>(&self, window: Window<L>, context: &Context) -> [[Vector<L::F>; 2]; 2] {
        let [a, b] = self.poses(window, context);
        [[a.at(), a.rot()], [b.at(), b.rot()]]
    }

    /// The inverse mass of the more easily moved body.
    #[inline(always)]
    pub fn lighter<L: Lanes>(&self, window: Window<L>) -> L::F {
        window.load(&self.inverse_mass[0]).at_least(window.load(&self.inverse_mass[1]))
    }

    /// Writes back the velocities of the dynamic bodies.
    #[inline(always)]
    pub fn scatter<L: Lanes>(&self, window: Window<L>, table: Table, Movers { a, b }: Movers<L::F>) {
        let zero = window.splat(0.0);
        table.scatter(window, &self.places[0], [a.linear.x, a.linear.y, a.angular, zero], self.dynamic[0]);
        table.scatter(window, &self.places[1], [b.linear.x, b.linear.y, b.angular, zero], self.dynamic[1]);
    }
}

impl<R: Real> Movers<R> {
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
