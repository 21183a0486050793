//! The solver's arithmetic for every joint but hinges and welds. One kernel serves them all, side by side in a bundle:
//! they differ only in their rows, which [`Layout::rows`] gives.

use bytemuck::{Zeroable, cast};
use carom_geometry::real::{Real, Vector, vector};

use super::drive::DriveRow;
use super::ends::{Ends, Movers};
use super::{Context, Pass, Row};
use crate::base::simd::{BUNDLE, Column, Lanes, Window};
use crate::joints::{Form, Jacobian, JointState, Layout, Rows};

/// The share of a row's inverse mass that is left to it however much the rows before it take: about the rounding error
/// of that subtraction. Leaving too much only slows the solver, while leaving too little would overshoot.
const LEAST_LEFT: f32 = 2e-6;

/// A bundle of links. The lanes of hinges and welds work on nonsense and write nothing.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub(super) struct LinkRow {
    ends: Ends,
    /// A bit for each item that is a link.
    linked: u32,
    /// The [`Layout`] at the start of the step.
    start: [Column; 13],
    /// As in [`Link`](crate::joints::Link).
    form: [Column; 4],
    hold: [Column; 4],
    /// The held rows, and the free one.
    rows: [[Column; 6]; 3],
    errors: [Column; 2],
    impulse: [Column; 2],
    drive: DriveRow,
    /// By how much repeating the last sub-step's impulses along the old rows falls short.
    owed: [Column; 6],
    /// The sums of the sub-steps' impulses on `b`: along x and y, and about its anchor.
    load: [Column; 3],
}

/// A bit for each link in the window.
#[inline(always)]
pub(super) fn linked<L: Lanes>(window: Window<L>, joints: &[JointState; BUNDLE]) -> u32 {
    (window.first()..window.first() + L::WIDTH).fold(0, |bits, item| bits | u32::from(joints[item].link != 0) << item)
}

impl Row for LinkRow {
    type Item = JointState;

    #[inline(always)]
    fn run<L: Lanes>(
        &mut self,
        pass: Pass,
        window: Window<L>,
        joints: &mut [JointState; BUNDLE],
        _: usize,
        context: &Context,
    ) {
        if pass == Pass::Prepare {
            self.linked = self.linked & !window.all() | linked(window, joints);
            self.ends.prepare(window, |item| joints[item].bodies, context);
            self.ends.skip(!self.linked);
        }
        match pass {
            _ if self.linked & window.all() == 0 => {}
            Pass::Prepare => self.prepare(window, joints, context),
            Pass::Push => {
                let movers = self.ends.gather(window, context.velocity);
                let velocity = movers.velocity() + movers.effect(load(window, &self.owed));
                self.solve(window, movers, velocity, pass, context);
            }
            Pass::Relax => {
                let (movers, lever) = (self.ends.gather(window, context.velocity), self.follow(window, context));
                self.solve(window, movers, movers.velocity(), pass, context);
                let impulse = self.whole_impulse(window);
                window.add(&mut self.load[0], impulse.b.x);
                window.add(&mut self.load[1], impulse.b.y);
                window.add(&mut self.load[2], impulse.torque(lever));
            }
            Pass::Store => self.store(window, joints),
            _ => {}
        }
    }
}

impl LinkRow {
    #[inline(always)]
    fn prepare<L: Lanes>(&mut self, window: Window<L>, joints: &[JointState; BUNDLE], context: &Context) {
        let link = |item: usize| &context.links[joints[item].link.saturating_sub(1) as usize];
        let poses = self.ends.placements(window, context);
        let anchors = window.gather_vectors(|item| cast(joints[item].anchors));
        let [turn, _] = window.gather_vectors(|item| cast(joints[item].range));
        let layout = Layout::new(poses, anchors, window.gather_vectors(|item| cast(link(item).points)), turn);
        let (form, zero) = (window.gather(|item| cast(link(item).form)), window.splat(0.0));
        window.store_all(&mut self.start, &flatten(layout));
        window.store_all(&mut self.form, &form);
        window.store_all(&mut self.hold, &window.gather(|item| cast(link(item).hold)));
        window.store_all(&mut self.impulse, &window.gather(|item| joints[item].impulse));
        window.store_all(&mut self.owed, &[zero; 6]);
        window.store_all(&mut self.load, &[zero; 3]);
        self.drive.prepare(window, joints);
        self.set_rows(window, layout.rows(form));
        let movers = self.ends.gather(window, context.velocity);
        let velocity = movers.velocity() + movers.effect(self.whole_impulse(window));
        self.ends.scatter(window, context.velocity, movers.with(velocity));
    }

    #[inline(always)]
    fn is<L: Lanes>(&self, window: Window<L>, kind: f32) -> <L::F as Real>::Mask {
        window.load(&self.form[0]).equals(window.splat(kind))
    }

    #[inline(always)]
    fn set_rows<L: Lanes>(&mut self, window: Window<L>, rows: Rows<L::F>) {
        store(window, &mut self.rows[0], rows.held[0]);
        store(window, &mut self.rows[1], rows.held[1]);
        store(window, &mut self.rows[2], rows.free);
        window.store_vector(&mut self.errors, rows.errors);
        window.store(&mut self.drive.position, rows.position);
    }

    #[inline(always)]
    fn whole_impulse<L: Lanes>(&self, window: Window<L>) -> Jacobian<L::F> {
        let ([first, second, free], held) = (&self.rows, window.load_vector(&self.impulse));
        load(window, first) * held.x + load(window, second) * held.y + load(window, free) * self.drive.impulse(window)
    }

    /// Takes in the step's motion so far. Returns the lever of `b`.
    #[inline(always)]
    fn follow<L: Lanes>(&mut self, window: Window<L>, context: &Context) -> Vector<L::F> {
        let travel = self.ends.gather(window, context.travel).velocity();
        let layout = unflatten(window.load_all(&self.start)).moved(travel);
        let (mut rows, before) = (layout.rows(window.load_all(&self.form)), self.whole_impulse(window));
        let slip = (rows.free + load(window, &self.rows[2])).dot(self.ends.gather(window, context.stride).velocity());
        let slipped = window.load(&self.drive.position) + slip * 0.5;
        rows.position = L::F::select(self.is(window, Form::GEAR), slipped, rows.position);
        self.set_rows(window, rows);
        let owed = self.whole_impulse(window) - before;
        store(window, &mut self.owed, owed);
        layout.levers[1]
    }

    /// Solves the three rows at once: each as it would move with those before it holding.
    #[inline(always)]
    fn solve<L: Lanes>(
        &mut self,
        window: Window<L>,
        movers: Movers<L::F>,
        velocity: Jacobian<L::F>,
        pass: Pass,
        context: &Context,
    ) {
        let [first, second, free] =
            [load(window, &self.rows[0]), load(window, &self.rows[1]), load(window, &self.rows[2])];
        let effects = [movers.effect(first), movers.effect(second), movers.effect(free)];
        let (is_wheel, is_drag) = (self.is(window, Form::WHEEL), self.is(window, Form::DRAG));
        let ([motor_speed, most, rate, mass_scale], rigid) =
            (window.load_all(&self.hold), context.joint_softness(pass));
        let rate = L::F::select(is_drag, rate, window.splat(rigid.bias_rate));
        let mass_scale = L::F::select(is_drag, mass_scale, window.splat(rigid.mass_scale));

        // A wheel's first row is not held, but driven by its motor.
        let (before, per_first) = (window.load_vector(&self.impulse), first.dot(effects[0]));
        let wanted = before.x - (first.dot(velocity) - motor_speed) * per_first.inverse_or_zero();
        let motor = (wanted.at_most(most).at_least(-most) - before.x).only(is_wheel);
        let velocity = velocity + effects[0] * motor;

        let mass = HeldMass::new(per_first.only(!is_wheel), first.dot(effects[1]), second.dot(effects[1]));
        let speeds = vector(first.dot(velocity), second.dot(velocity));
        let excess = mass.impulse_for(speeds + window.load_vector(&self.errors) * rate);
        // As for a hinge, it takes `reaction` to hold these rows against a unit of impulse on the free one.
        let coupling = vector(free.dot(effects[0]).only(!is_wheel), free.dot(effects[1]));
        let (reaction, old) = (mass.impulse_for(coupling), self.drive.impulse(window));
        let held = (before - excess) * mass_scale - reaction * (old - old * mass_scale);
        let inverse_mass = left_of(free.dot(effects[2]), coupling.dot(reaction));
        let new =
            self.drive.solve(window, free.dot(velocity) + coupling.dot(held - before), inverse_mass, pass, context);
        let held = held - reaction * (new - old);

        // A drag joint is a spring, which acts once in a sub-step.
        let pull = if pass == Pass::Push { held * (most / held.length()).at_most(window.splat(1.0)) } else { before };
        let change = Vector::select(is_drag, pull, held) - before;
        let change = vector(change.x.only(!is_wheel), change.y);
        window.store_vector(&mut self.impulse, vector(before.x + change.x + motor, before.y + change.y));
        let velocity = velocity + effects[0] * change.x + effects[1] * change.y + effects[2] * (new - old);
        self.ends.scatter(window, context.velocity, movers.with(velocity));
    }

    /// It runs after the hinges' kernel has stored nonsense in these lanes.
    #[inline(always)]
    fn store<L: Lanes>(&self, window: Window<L>, joints: &mut [JointState; BUNDLE]) {
        let ([first, second], [x, y, twist]) = (window.load_all(&self.impulse), window.load_all(&self.load));
        let mut quads = [[[0.0; 4]; 2]; BUNDLE];
        window.scatter([first + 0.0, second + 0.0, x + 0.0, y + 0.0], |item, quad| quads[item][0] = quad);
        window.scatter(self.drive.finish(window, twist), |item, quad| quads[item][1] = quad);
        for item in crate::base::simd::ones(self.linked & window.all()) {
            [joints[item].impulse, joints[item].drive_impulse] = quads[item];
        }
    }
}

/// A row's inverse mass once other rows, which hold while it moves, have `taken` their part.
#[inline(always)]
fn left_of<R: Real>(inverse_mass: R, taken: R) -> R {
    (inverse_mass - taken).at_least(inverse_mass * LEAST_LEFT)
}

/// The mass that impulses on the two held rows meet. A row that is missing, or can move nothing, takes none.
struct HeldMass<R> {
    first: R,
    /// With the first holding.
    second: R,
    /// The impulse that the first needs for that, against each unit of the second.
    lean: R,
}

impl<R: Real> HeldMass<R> {
    #[inline(always)]
    fn new(per_first: R, coupling: R, per_second: R) -> Self {
        let first = per_first.inverse_or_zero();
        let lean = coupling * first;
        Self { first, second: left_of(per_second, lean * coupling).inverse_or_zero(), lean }
    }

    #[inline(always)]
    fn impulse_for(&self, speeds: Vector<R>) -> Vector<R> {
        let second = (speeds.y - self.lean * speeds.x) * self.second;
        vector(speeds.x * self.first - self.lean * second, second)
    }
}

impl<R: Real> Movers<R> {
    #[inline(always)]
    fn velocity(&self) -> Jacobian<R> {
        Jacobian { a: self.a.linear, b: self.b.linear, turn: vector(self.a.angular, self.b.angular) }
    }

    #[inline(always)]
    fn effect(&self, impulse: Jacobian<R>) -> Jacobian<R> {
        impulse.effect(
            vector(self.a.inverse_mass, self.b.inverse_mass),
            vector(self.a.inverse_inertia, self.b.inverse_inertia),
        )
    }

    #[inline(always)]
    fn with(mut self, Jacobian { a, b, turn }: Jacobian<R>) -> Self {
        (self.a.linear, self.a.angular, self.b.linear, self.b.angular) = (a, turn.x, b, turn.y);
        self
    }
}

#[inline(always)]
fn load<L: Lanes>(window: Window<L>, columns: &[Column; 6]) -> Jacobian<L::F> {
    let [ax, ay, bx, by, turn_a, turn_b] = window.load_all(columns);
    Jacobian { a: vector(ax, ay), b: vector(bx, by), turn: vector(turn_a, turn_b) }
}

#[inline(always)]
fn store<L: Lanes>(window: Window<L>, columns: &mut [Column; 6], Jacobian { a, b, turn }: Jacobian<L::F>) {
    window.store_all(columns, &[a.x, a.y, b.x, b.y, turn.x, turn.y]);
}

#[inline(always)]
fn flatten<R>(Layout { levers: [a, b], apart, axis, strands: [c, d], angle }: Layout<R>) -> [R; 13] {
    [a.x, a.y, b.x, b.y, apart.x, apart.y, axis.x, axis.y, c.x, c.y, d.x, d.y, angle]
}

#[inline(always)]
fn unflatten<R: Copy>(values: [R; 13]) -> Layout<R> {
    let pair = |index: usize| vector(values[2 * index], values[2 * index + 1]);
    Layout { levers: [pair(0), pair(1)], apart: pair(2), axis: pair(3), strands: [pair(4), pair(5)], angle: values[12] }
}
