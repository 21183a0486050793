//! The solver's arithmetic for contacts.
//!
//! Normals and moment arms are held still through a step, so a point's separation follows from the bodies' motion by a
//! dot product. Both points lie on one tangent, so one friction row serves them.

use bytemuck::{Zeroable, cast};
use carom_geometry::real::{Real, Vector, vector};

use super::ends::{Ends, Movers, note};
use super::surface::SpecialSurfaces;
use super::{Context, Pass, Row};
use crate::base::simd::{BUNDLE, Column, Lanes, Window};
use crate::model::graph::is_anchored;
use crate::model::tuning::{Softness, Tuning};
use crate::model::{Contact, Material, Placed, WarmStart};

/// In slops: a contact that has begun ends only this far apart, so that a resting body does not flicker.
const RELEASE_DISTANCE: f32 = 2.0;

/// Rounds in which a bounce settles between two points, so that a flat landing stays flat.
const BOUNCE_ROUNDS: usize = 4;

/// Two points that act more alike than this are not told apart, which would magnify rounding error.
const MIN_INDEPENDENCE: f32 = 1e-3;

/// One direction in which a contact pushes.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
struct Axis {
    /// The moment arms of `a` and of `b`.
    arms: [Column; 2],
    mass: Column,
    /// In this sub-step.
    impulse: Column,
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub(crate) struct Point {
    axis: Axis,
    separation: Column,
    /// The impulse of the whole step.
    pub load: Column,
    /// The closing speed at the start of the step.
    pub closing: Column,
}

/// A bit for each contact of a bundle that the rest of the step must look at.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub(crate) struct Outcome {
    /// It began or ended.
    pub changed: u32,
    /// It closed fast enough to report, and was stopped.
    pub hit: u32,
    /// It carried load.
    pub loaded: u32,
    /// It overlaps by more than the least maximum penetration.
    pub sunk: u32,
}

/// A bundle of contacts.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub(crate) struct ContactRow {
    ends: Ends,
    normal: [Column; 2],
    pub points: [Point; 2],
    tangent: Axis,
    friction: Column,
    surface: SpecialSurfaces,
    /// A bit for each contact with two points. Bundles of circles skip the second.
    two: u32,
    /// A bit for each contact with restitution that closes fast enough to bounce.
    bouncing: u32,
    pub outcome: Outcome,
}

impl Row for ContactRow {
    type Item = Contact;

    #[inline(always)]
    fn run<L: Lanes>(
        &mut self,
        pass: Pass,
        window: Window<L>,
        contacts: &mut [Contact; BUNDLE],
        colour: usize,
        context: &Context,
    ) {
        match pass {
            Pass::Prepare => self.prepare(window, contacts, context),
            Pass::Push => self.push(
                window,
                if is_anchored(colour) { context.tuning.anchored } else { context.tuning.contact },
                context,
            ),
            Pass::Relax => self.relax(window, context),
            Pass::Bounce if self.bouncing & window.all() != 0 => self.bounce(window, contacts, context),
            Pass::Store => self.store(window, contacts, context),
            _ => {}
        }
    }
}

impl Axis {
    /// Fills in the axis, and applies the turning part of `impulse`.
    #[inline(always)]
    fn prepare<L: Lanes>(
        &mut self,
        window: Window<L>,
        arms: Vector<L::F>,
        mass: L::F,
        impulse: L::F,
        movers: &mut Movers<L::F>,
    ) {
        window.store_vector(&mut self.arms, arms);
        window.store(&mut self.mass, mass);
        window.store(&mut self.impulse, impulse);
        movers.twist(arms.x * impulse, arms.y * impulse);
    }

    /// Sets the impulse and applies the turning part of its change, which is returned. The caller applies the rest, for
    /// all axes at once.
    #[inline(always)]
    fn set_impulse<L: Lanes>(&mut self, window: Window<L>, impulse: L::F, movers: &mut Movers<L::F>) -> L::F {
        let (arms, change) = (window.load_vector(&self.arms), impulse - window.load(&self.impulse));
        window.store(&mut self.impulse, impulse);
        movers.twist(arms.x * change, arms.y * change);
        change
    }
}

/// The impulse that a point would take if it were alone and could pull, and how that falls as the point parts faster.
#[derive(Clone, Copy)]
struct Unclamped<R> {
    impulse: R,
    mass: R,
}

impl Point {
    /// `parting` is how fast the bodies' centres part along the normal.
    #[inline(always)]
    fn push<L: Lanes>(
        &self,
        window: Window<L>,
        parting: L::F,
        movers: &Movers<L::F>,
        spring: Softness,
        tuning: &Tuning,
    ) -> Unclamped<L::F> {
        let (separation, mass) = (window.load(&self.separation), window.load(&self.axis.mass));
        let recovery = (separation * (spring.bias_rate * spring.mass_scale)).at_least(window.splat(-tuning.push_speed));
        let bias = L::F::select(separation.positive(), separation * tuning.substep_rate, recovery);
        let mass_scale = L::F::select(separation.positive(), window.splat(1.0), window.splat(spring.mass_scale));
        let speed = parting + movers.turning(window.load_vector(&self.axis.arms));
        Unclamped {
            impulse: (mass_scale * window.load(&self.axis.impulse) - mass * bias) - mass_scale * mass * speed,
            mass: mass_scale * mass,
        }
    }

    /// Takes how far the centres parted along the normal in the sub-step and how fast they part, and the same of the
    /// whole bodies.
    #[inline(always)]
    fn relax<L: Lanes>(
        &mut self,
        window: Window<L>,
        [parted, parting]: [L::F; 2],
        [stride, movers]: [&Movers<L::F>; 2],
        tuning: &Tuning,
    ) -> Unclamped<L::F> {
        let (arms, mass) = (window.load_vector(&self.axis.arms), window.load(&self.axis.mass));
        let separation = window.load(&self.separation) + (parted + stride.turning(arms));
        window.store(&mut self.separation, separation);
        let allowed = separation.at_least(window.splat(0.0)) * tuning.substep_rate;
        Unclamped { impulse: window.load(&self.axis.impulse) - mass * (parting + movers.turning(arms) + allowed), mass }
    }

    /// Adds the sub-step's impulse to the load, and returns it.
    #[inline(always)]
    fn add_load<L: Lanes>(&mut self, window: Window<L>) -> L::F {
        let impulse = window.load(&self.axis.impulse);
        let load = window.load(&self.load) + impulse;
        window.store(&mut self.load, load);
        impulse
    }
}

impl ContactRow {
    /// The least separation of a contact at the end of the step.
    pub fn gap(&self, item: usize) -> f32 {
        let points = &self.points[..1 + (self.two >> item & 1) as usize];
        points.iter().map(|point| point.separation[item]).fold(f32::INFINITY, f32::at_most)
    }

    #[inline(always)]
    fn has_two<L: Lanes>(&self, window: Window<L>) -> bool {
        self.two & window.all() != 0
    }

    #[inline(always)]
    fn prepare<L: Lanes>(&mut self, window: Window<L>, contacts: &[Contact; BUNDLE], context: &Context) {
        self.ends.prepare(window, |item| contacts[item].bodies, context);
        let Material { friction, restitution, frame, .. } = window.fields(contacts, |it| it.material);
        let WarmStart { first, second, tangent: sideways, rolling } = window.fields(contacts, |it| it.warm_start);
        let Placed { normal, levers, separation, .. } =
            Placed::gather(window, contacts, frame, self.ends.poses(window, context));
        let (start, mut movers) = (self.ends.gather(window, context.start), self.ends.gather(window, context.velocity));

        let (apart_on_a, apart_on_b) = (levers[1][0] - levers[0][0], levers[1][1] - levers[0][1]);
        let two = (apart_on_a.dot(apart_on_a) + apart_on_b.dot(apart_on_b)).positive();
        let second = second.only(two);
        let mut fastest = window.splat(0.0);
        for (index, point) in self.points.iter_mut().enumerate() {
            let arms = vector(levers[index][0].cross(normal), levers[index][1].cross(normal));
            let mass = if index == 0 { movers.mass_along(arms) } else { movers.mass_along(arms).only(two) };
            point.axis.prepare(window, arms, mass, [first, second][index], &mut movers);
            let closing = -(start.relative().dot(normal) + start.turning(arms));
            fastest = fastest.at_least(closing);
            window.store(&mut point.separation, separation[index]);
            window.store(&mut point.load, window.splat(0.0));
            window.store(&mut point.closing, closing);
        }
        let nearer = separation[1].below(separation[0]);
        let lever_a = Vector::select(nearer, levers[1][0], levers[0][0]);
        let arms = vector(lever_a.dot(normal), Vector::select(nearer, levers[1][1], levers[0][1]).dot(normal));
        self.tangent.prepare(window, arms, movers.mass_along(arms), sideways, &mut movers);
        window.store_vector(&mut self.normal, normal);
        window.store(&mut self.friction, friction);
        note(&mut self.two, window, two);
        note(
            &mut self.bouncing,
            window,
            restitution.positive() & fastest.above(window.splat(context.tuning.heap_bounce_speed)),
        );

        if let Some(parts) = context.special_parts {
            self.surface.prepare(window, contacts, parts, context.rulings, context.tuning);
            window.store(&mut self.surface.rolling, rolling);
            movers.twist(rolling, rolling);
        }
        movers.push(normal * (first + second) + normal.perp() * sideways);
        self.ends.scatter(window, context.velocity, movers);
    }

    /// Stops each point from closing by more than its gap, and pushes overlaps apart through a spring.
    #[inline(always)]
    fn push<L: Lanes>(&mut self, window: Window<L>, spring: Softness, context: &Context) {
        let (mut movers, normal) = (self.ends.gather(window, context.velocity), window.load_vector(&self.normal));
        let parting = movers.relative().dot(normal);
        let first = self.points[0].push(window, parting, &movers, spring, context.tuning);
        let pushed = if self.has_two(window) {
            let second = self.points[1].push(window, parting, &movers, spring, context.tuning);
            self.apply_both(window, [first, second], &mut movers)
        } else {
            self.points[0].axis.set_impulse(window, first.impulse.at_least(window.splat(0.0)), &mut movers)
        };
        movers.push(normal * pushed);
        self.ends.scatter(window, context.velocity, movers);
    }

    /// Takes in the sub-step's motion, removes the speed that pushing left, and applies friction.
    #[inline(always)]
    fn relax<L: Lanes>(&mut self, window: Window<L>, context: &Context) {
        let (stride, mut movers) =
            (self.ends.gather(window, context.stride), self.ends.gather(window, context.velocity));
        let (normal, relative) = (window.load_vector(&self.normal), movers.relative());
        let (parted, parting) = (stride.relative().dot(normal), relative.dot(normal));
        let first = self.points[0].relax(window, [parted, parting], [&stride, &movers], context.tuning);
        let (pushed, pressure) = if self.has_two(window) {
            let second = self.points[1].relax(window, [parted, parting], [&stride, &movers], context.tuning);
            let pushed = self.apply_both(window, [first, second], &mut movers);
            (pushed, self.points[0].add_load(window) + self.points[1].add_load(window))
        } else {
            let pushed =
                self.points[0].axis.set_impulse(window, first.impulse.at_least(window.splat(0.0)), &mut movers);
            (pushed, self.points[0].add_load(window))
        };
        let (axis, limit) = (&mut self.tangent, pressure * window.load(&self.friction));
        let mut slip = normal.cross(relative);
        if context.special_parts.is_some() {
            self.surface.resist_rolling(window, pressure, &mut movers);
            slip += window.load(&self.surface.belt_speed);
        }
        slip += movers.turning(window.load_vector(&axis.arms));
        let impulse = (window.load(&axis.impulse) - window.load(&axis.mass) * slip).at_most(limit).at_least(-limit);
        let dragged = axis.set_impulse(window, impulse, &mut movers);
        movers.push(normal * pushed + normal.perp() * dragged);
        self.ends.scatter(window, context.velocity, movers);
    }

    /// Solves both points together, since taking them in turn would tip a flat landing. Returns the sum of the changes.
    ///
    /// It guesses the first impulse as if both could pull, then solves the second given that, and the first given the
    /// second. That is exact whichever of them end up pushing.
    #[inline(always)]
    fn apply_both<L: Lanes>(
        &mut self,
        window: Window<L>,
        [wish, other]: [Unclamped<L::F>; 2],
        movers: &mut Movers<L::F>,
    ) -> L::F {
        let ([first, second], zero) = (&mut self.points, window.splat(0.0));
        let coupling = movers.coupling(window.load_vector(&first.axis.arms), window.load_vector(&second.axis.arms));
        let (old, other_old) = (window.load(&first.axis.impulse), window.load(&second.axis.impulse));
        let (relief, other_relief) = (wish.mass * coupling, other.mass * coupling);
        let independence = (-(relief * other_relief) + 1.0).at_least(window.splat(MIN_INDEPENDENCE));
        let guess = (((wish.impulse - old) - relief * (other.impulse - other_old)) / independence).at_least(-old);
        let other_change =
            second.axis.set_impulse(window, (other.impulse - other_relief * guess).at_least(zero), movers);
        first.axis.set_impulse(window, (wish.impulse - relief * other_change).at_least(zero), movers) + other_change
    }

    /// Gives back a share of the closing speed at each point that was stopped, but no more than that share of the
    /// impulse that stopped it: several contacts would otherwise each give back the same energy.
    #[inline(always)]
    fn bounce<L: Lanes>(&mut self, window: Window<L>, contacts: &[Contact; BUNDLE], context: &Context) {
        let restitution = window.fields(contacts, |it| it.material).restitution;
        let (zero, normal) = (window.splat(0.0), window.load_vector(&self.normal));
        let mut movers = self.ends.gather(window, context.velocity);
        let mut given = [zero; 2];
        for _ in 0..BOUNCE_ROUNDS {
            for (point, given) in self.points.iter().zip(&mut given) {
                let (closing, arms) = (window.load(&point.closing), window.load_vector(&point.axis.arms));
                let is_fast = closing.above(window.splat(context.tuning.heap_bounce_speed));
                let mass = window
                    .load(&point.axis.mass)
                    .only(is_fast & restitution.positive() & window.load(&point.load).positive());
                let shortfall = restitution * closing - (movers.relative().dot(normal) + movers.turning(arms));
                let change =
                    (mass * shortfall).at_least(-*given).at_most(restitution * window.load(&point.load) - *given);
                *given += change;
                movers.push(normal * change);
                movers.twist(arms.x * change, arms.y * change);
            }
        }
        for (point, given) in self.points.iter_mut().zip(given) {
            let load = window.load(&point.load) + given;
            window.store(&mut point.load, load);
        }
        self.ends.scatter(window, context.velocity, movers);
    }

    #[inline(always)]
    fn store<L: Lanes>(&mut self, window: Window<L>, contacts: &mut [Contact; BUNDLE], context: &Context) {
        let (tuning, [first, second]) = (context.tuning, &self.points);
        let loads = [window.load(&first.load), window.load(&second.load)];
        let load = loads[0] + loads[1];
        let gap = window.load(&first.separation);
        let gap =
            L::F::select(window.load(&second.axis.mass).positive(), gap.at_most(window.load(&second.separation)), gap);
        let was_touching = window.fields(contacts, |it| it.material).touching;
        let range = (was_touching * (RELEASE_DISTANCE - 1.0) + 1.0) * tuning.slop;
        let is_real = window.load(&first.axis.mass).positive();
        let touching = window.splat(1.0).only((load.positive() | gap.below(range)) & is_real);
        let impulses =
            [window.load(&first.axis.impulse), window.load(&second.axis.impulse), window.load(&self.tangent.impulse)];
        let rolling =
            if context.special_parts.is_some() { window.load(&self.surface.rolling) } else { window.splat(0.0) };
        // Adding zero turns -0 into 0. Which of them a lane ends with can depend on its neighbours in the bundle.
        let warm_start = [impulses[0] + 0.0, impulses[1] + 0.0, impulses[2] + 0.0, rolling + 0.0];
        window.scatter(warm_start, |item, quad| contacts[item].warm_start = cast(quad));

        let closing = window.load(&first.closing).only(loads[0].positive());
        let closing = closing.at_least(window.load(&second.closing).only(loads[1].positive()));
        let Outcome { changed, hit, loaded, sunk } = &mut self.outcome;
        note(changed, window, !touching.equals(was_touching));
        note(hit, window, closing.above(window.splat(tuning.hit_speed)));
        note(loaded, window, (load * self.ends.lighter(window)).above(window.splat(tuning.load_speed)));
        note(sunk, window, gap.below(window.splat(-tuning.min_penetration)));
    }
}
