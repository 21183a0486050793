//! How a joint lies in the world, and the rows from which each kind is put together.
//!
//! A row has a position C, which a [`Drive`](super::Drive) locks, limits or drives, and a Jacobian J with Ċ = J·v.
//! Below, p is an anchor, r the lever from a centre of mass to it, d = p_b − p_a, and ω a spin.

use carom_geometry::real::{Real, Vector, vector};

use super::Jacobian;
use crate::model::Transform;

/// How a joint lies at the start of a step.
#[derive(Clone, Copy)]
pub(crate) struct Start<R> {
    /// The centre of mass of `a`.
    pub center: Vector<R>,
    /// The rotation of `a`.
    pub rot: Vector<R>,
    /// r_a and r_b.
    pub levers: [Vector<R>; 2],
    /// d.
    pub apart: Vector<R>,
    /// That of `b` against `a`, from the joint's [`Form`](super::Form).
    pub angle: R,
}

/// How a joint lies at some moment of a step. The fields are as in [`Start`].
#[derive(Clone, Copy)]
pub(crate) struct Layout<R> {
    pub start: Start<R>,
    /// How far each body has gone since the start.
    pub travel: Jacobian<R>,
    pub rot: Vector<R>,
    pub levers: [Vector<R>; 2],
    pub apart: Vector<R>,
    pub angle: R,
}

#[derive(Clone, Copy)]
pub(crate) struct Row<R> {
    pub jacobian: Jacobian<R>,
    pub position: R,
}

/// Two *held* rows, each of which is locked or has a spring or a motor, and a *free* row, which can have all of those
/// and limits too. A locked row comes before any that is not, and a row that a kind lacks is zero.
pub(crate) type Rows<R> = [Row<R>; 3];

impl<R: Real> Start<R> {
    pub const WORDS: usize = 11;

    /// `turn` is the rotation of `b` against `a` at which the angle is zero.
    #[inline(always)]
    pub fn new([a, b]: [Transform<R>; 2], anchors: [Vector<R>; 2], turn: Vector<R>) -> Self {
        let levers @ [lever_a, lever_b] = [anchors[0].turned(a.rot()), anchors[1].turned(b.rot())];
        let (apart, angle) =
            ((b.at() - a.at()) + (lever_b - lever_a), b.rot().unturned(a.rot()).unturned(turn).angle());
        Self { center: a.at(), rot: a.rot(), levers, apart, angle }
    }

    /// The layout before the bodies have moved.
    #[inline(always)]
    pub fn still(self) -> Layout<R> {
        let Self { rot, levers, apart, angle, .. } = self;
        Layout { start: self, travel: Jacobian::turning(angle.splat(0.0), angle.splat(0.0)), rot, levers, apart, angle }
    }

    /// The layout once the bodies have moved by `travel`.
    #[inline(always)]
    pub fn moved(self, travel: Jacobian<R>) -> Layout<R> {
        self.turned(travel, [Vector::from_angle(travel.turn.x), Vector::from_angle(travel.turn.y)])
    }

    /// The same, given the rotations by which they have turned.
    #[inline(always)]
    pub fn turned(self, travel: Jacobian<R>, turns: [Vector<R>; 2]) -> Layout<R> {
        let levers = [self.levers[0].turned(turns[0]), self.levers[1].turned(turns[1])];
        let (shift_a, shift_b) = (travel.a + (levers[0] - self.levers[0]), travel.b + (levers[1] - self.levers[1]));
        let (apart, angle) = (self.apart + (shift_b - shift_a), self.angle + (travel.turn.y - travel.turn.x));
        Layout { start: self, travel, rot: self.rot.turned(turns[0]), levers, apart, angle }
    }

    #[inline(always)]
    pub fn to_words(self) -> [R; Start::<f32>::WORDS] {
        let Self { center, rot, levers: [a, b], apart, angle } = self;
        [center.x, center.y, rot.x, rot.y, a.x, a.y, b.x, b.y, apart.x, apart.y, angle]
    }

    #[inline(always)]
    pub fn from_words([x, y, cos, sin, ax, ay, bx, by, dx, dy, angle]: [R; Start::<f32>::WORDS]) -> Self {
        let levers = [vector(ax, ay), vector(bx, by)];
        Self { center: vector(x, y), rot: vector(cos, sin), levers, apart: vector(dx, dy), angle }
    }
}

impl<R: Real> Layout<R> {
    /// A row that the kind does not have.
    #[inline(always)]
    pub fn absent(&self) -> Row<R> {
        let zero = self.angle.splat(0.0);
        Row { jacobian: Jacobian::turning(zero, zero), position: zero }
    }

    /// ```text
    /// C = θ_b − θ_a        Ċ = ω_b − ω_a
    /// ```
    #[inline(always)]
    pub fn angle_row(&self) -> Row<R> {
        Row { jacobian: Jacobian::turning(self.angle.splat(-1.0), self.angle.splat(1.0)), position: self.angle }
    }

    /// Along a unit vector u of the world.
    ///
    /// ```text
    /// C = u·d              Ċ = u·(v_b − v_a) + ω_b (r_b × u) − ω_a (r_a × u)
    /// ```
    #[inline(always)]
    pub fn world_row(&self, axis: Vector<R>) -> Row<R> {
        Row { jacobian: Jacobian::pulling(axis, axis, self.levers), position: axis.dot(self.apart) }
    }

    /// Along a unit vector u that turns with `a`.
    ///
    /// ```text
    /// C = u·d              Ċ = u·(v_b − v_a) + ω_b (r_b × u) − ω_a ((r_a + d) × u)
    /// ```
    #[inline(always)]
    pub fn axis_row(&self, axis: Vector<R>) -> Row<R> {
        let levers = [self.levers[0] + self.apart, self.levers[1]];
        Row { jacobian: Jacobian::pulling(axis, axis, levers), position: axis.dot(self.apart) }
    }

    /// Along the line between the anchors, n = d/|d|, or along the x axis of `a` if they coincide.
    ///
    /// ```text
    /// C = |d|              Ċ = n·(v_b − v_a) + ω_b (r_b × n) − ω_a (r_a × n)
    /// ```
    #[inline(always)]
    pub fn length_row(&self) -> Row<R> {
        let length = self.apart.length();
        let line = Vector::select(length.positive(), self.apart * length.inverse_or_zero(), self.rot);
        Row { jacobian: Jacobian::pulling(line, line, self.levers), position: length }
    }
}

impl<R: Real> Row<R> {
    /// The row's speed, over a sub-step at `velocity`, that comes from its path curving and not from J·v.
    ///
    /// ```text
    /// bend = (C(x + h·v) − C(x)) / h − J·v
    /// ```
    ///
    /// A solver that allows for it keeps a swinging body on its arc, and so keeps its energy, as SHAKE does (Ryckaert,
    /// Ciccotti and Berendsen, 1977).
    #[inline(always)]
    pub fn bend(&self, next_position: R, velocity: Jacobian<R>, substep_rate: f32) -> R {
        (next_position - self.position) * substep_rate - self.jacobian.dot(velocity)
    }
}
