//! The solver's arithmetic for contacts.
//!
//! Normals and moment arms are held still through a step, so a point's separation follows from the bodies' motion by a
//! dot product. Both points lie on one tangent, so one friction row serves them.
//!
//! ```text
//! C = n·(p_b − p_a) ≥ 0        Ċ = n·(v_b − v_a) + ω_b (r_b × n) − ω_a (r_a × n)        λ ≥ 0,  |λ_t| ≤ μ·Σλ
//! ```
//!
//! A spring sags under a steady load, so each has a [preload](super::preload).

use bytemuck::{Zeroable, cast};
use carom_geometry::real::{Real, Vector, vector};

use super::access::{Access, Read};
use super::ends::{Ends, Movers, note};
use super::preload::{self, Preload};
use super::surface::SpecialSurfaces;
use super::{Context, Kernel, Pass, Stage};
use crate::base::simd::{BUNDLE, Column, Lanes, Scalar, Window, ones};
use crate::model::graph::is_anchored;
use crate::model::tuning::{Softness, Tuning, UNEVEN_MASSES};
use crate::model::{Contact, Material, Motion, Placed, WarmStart};
use crate::vec2;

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
    /// It touches.
    pub touching: u32,
    /// It carried load.
    pub loaded: u32,
    /// It overlaps by more than the least maximum penetration.
    pub sunk: u32,
    /// Its spring is compressed by more than a joint's tolerance.
    pub strained: u32,
    /// One of its bodies is many times as heavy as the other.
    pub uneven: u32,
}

/// What another solver found for one point.
#[derive(Clone, Copy, Default)]
pub(crate) struct PointResult {
    /// In the last sub-step.
    pub impulse: f32,
    /// Over the whole step.
    pub load: f32,
    pub separation: f32,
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
    /// By how much the points' separations are understated.
    preload: Column,
    /// See [`Placed::bend`].
    bend: Column,

    surface: SpecialSurfaces,
    /// A bit for each contact with two points. Bundles of circles skip the second.
    two: u32,
    /// A bit for each contact with restitution that closes fast enough to bounce.
    bouncing: u32,
    /// A bit for each contact with a bend.
    bent: u32,
    pub outcome: Outcome,
}

impl Kernel for ContactRow {
    type Item = Contact;

    #[inline(always)]
    fn run<L: Lanes>(
        &mut self,
        stage: Stage,
        window: Window<L>,
        contacts: &mut [Contact; BUNDLE],
        bodies: Access,
        context: &Context,
    ) {
        match stage.pass {
            Pass::Prepare => self.prepare(window, contacts, bodies, context),
            Pass::Push => self.push(
                window,
                if is_anchored(stage.colour) { context.tuning.anchored } else { context.tuning.contact },
                bodies,
                context,
            ),
            Pass::Relax => self.relax(window, bodies, context),
            Pass::Bounce if self.bouncing & window.all() != 0 => self.bounce(window, contacts, bodies, context),
            Pass::Store => {
                self.store(window, contacts, context.special_parts.is_some(), context.preload_rate, context.tuning)
            }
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
        self.preload[item] - self.compression(item)
    }

    /// How far a contact's spring is compressed then: its overlap and its preload.
    pub fn compression(&self, item: usize) -> f32 {
        let points = &self.points[..1 + (self.two >> item & 1) as usize];
        -points.iter().map(|point| point.separation[item]).fold(f32::INFINITY, f32::at_most)
    }

    /// A contact's impulse over the whole step on its first or its second body. Friction is taken to have had the share
    /// of the load that it had in the last sub-step.
    pub fn impulse_on(&self, item: usize, side: usize) -> Motion {
        let ([first, second], normal) = (&self.points, vec2(self.normal[0][item], self.normal[1][item]));
        let load = first.load[item] + second.load[item];
        let friction = load
            * (self.tangent.impulse[item] * (first.axis.impulse[item] + second.axis.impulse[item]).inverse_or_zero());
        let moments = [(&first.axis, first.load[item]), (&second.axis, second.load[item]), (&self.tangent, friction)];
        let (sign, turning) =
            ([-1.0, 1.0][side], moments.iter().map(|(axis, load)| axis.arms[side][item] * load).sum::<f32>());
        Motion::new(sign * (load * normal + friction * normal.perp()), sign * turning)
    }

    /// A speed along the normal, or the distance that it covers in `time`, with the bend added.
    #[inline(always)]
    fn with_bend<L: Lanes>(&self, window: Window<L>, straight: L::F, time: f32) -> L::F {
        if self.bent & window.all() == 0 { straight } else { straight + window.load(&self.bend) * time }
    }

    #[inline(always)]
    fn has_two<L: Lanes>(&self, window: Window<L>) -> bool {
        self.two & window.all() != 0
    }

    #[inline(always)]
    fn prepare<L: Lanes>(
        &mut self,
        window: Window<L>,
        contacts: &[Contact; BUNDLE],
        bodies: Access,
        context: &Context,
    ) {
        self.ends.prepare(window, bodies);
        self.outcome = Outcome::zeroed();
        let Material { friction, restitution, frame, .. } = window.fields(contacts, |it| it.material);
        let WarmStart { first, second, tangent: sideways, preload } = window.fields(contacts, |it| it.warm_start);
        let placed @ Placed { normal, levers, separation, .. } =
            Placed::gather(window, contacts, frame, bodies.poses(window));
        let (start, mut movers) =
            (self.ends.gather(window, bodies, Read::Start), self.ends.gather(window, bodies, Read::Velocity));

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
            window.store(&mut point.separation, separation[index] - preload);
            window.store(&mut point.load, window.splat(0.0));
            window.store(&mut point.closing, closing);
        }
        let nearer = separation[1].below(separation[0]);
        let lever_a = Vector::select(nearer, levers[1][0], levers[0][0]);
        let arms = vector(lever_a.dot(normal), Vector::select(nearer, levers[1][1], levers[0][1]).dot(normal));
        self.tangent.prepare(window, arms, movers.mass_along(arms), sideways, &mut movers);
        window.store_vector(&mut self.normal, normal);
        window.store(&mut self.friction, friction);
        window.store(&mut self.preload, preload);
        let bend = placed.bend(frame, start.motions(), [start.a.inverse_mass, start.b.inverse_mass], context.tuning);
        window.store(&mut self.bend, bend);
        note(&mut self.bent, window, (-bend).positive());
        note(&mut self.two, window, two);
        note(
            &mut self.bouncing,
            window,
            restitution.positive() & fastest.above(window.splat(context.tuning.heap_bounce_speed)),
        );

        if let Some(parts) = context.special_parts {
            self.surface.prepare(window, contacts, parts, context.rulings, context.tuning);
            let rolling = window.load(&self.surface.rolling);
            movers.twist(rolling, rolling);
        }
        movers.push(normal * (first + second) + normal.perp() * sideways);
        movers.scatter(window, bodies, u32::MAX);
    }

    /// Stops each point from closing by more than its gap, and pushes overlaps apart through a spring.
    #[inline(always)]
    fn push<L: Lanes>(&mut self, window: Window<L>, spring: Softness, bodies: Access, context: &Context) {
        let (mut movers, normal) = (self.ends.gather(window, bodies, Read::Velocity), window.load_vector(&self.normal));
        let parting = self.with_bend(window, movers.relative().dot(normal), 1.0);
        let first = self.points[0].push(window, parting, &movers, spring, context.tuning);
        let pushed = if self.has_two(window) {
            let second = self.points[1].push(window, parting, &movers, spring, context.tuning);
            self.apply_both(window, [first, second], &mut movers)
        } else {
            self.points[0].axis.set_impulse(window, first.impulse.at_least(window.splat(0.0)), &mut movers)
        };
        movers.push(normal * pushed);
        movers.scatter(window, bodies, u32::MAX);
    }

    /// Takes in the sub-step's motion, removes the speed that pushing left, and applies friction.
    #[inline(always)]
    fn relax<L: Lanes>(&mut self, window: Window<L>, bodies: Access, context: &Context) {
        let (stride, mut movers) =
            (self.ends.gather(window, bodies, Read::Stride), self.ends.gather(window, bodies, Read::Velocity));
        let (normal, relative) = (window.load_vector(&self.normal), movers.relative());
        let parted = self.with_bend(window, stride.relative().dot(normal), context.tuning.substep);
        let parting = self.with_bend(window, relative.dot(normal), 1.0);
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
        movers.scatter(window, bodies, u32::MAX);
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
    fn bounce<L: Lanes>(&mut self, window: Window<L>, contacts: &[Contact; BUNDLE], bodies: Access, context: &Context) {
        let restitution = window.fields(contacts, |it| it.material).restitution;
        let (zero, normal) = (window.splat(0.0), window.load_vector(&self.normal));
        let mut movers = self.ends.gather(window, bodies, Read::Velocity);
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
        movers.scatter(window, bodies, u32::MAX);
    }

    /// Replaces what the soft step found for one contact, whose `friction` is its tangent and its rolling impulse. Its
    /// spring takes the preload that would carry the same load, so that nothing sags when the soft step takes it back.
    pub fn overrule(
        &mut self,
        item: usize,
        contacts: &mut [Contact; BUNDLE],
        points: [PointResult; 2],
        friction: [f32; 2],
        colour: usize,
        tuning: &Tuning,
    ) {
        let spring = if is_anchored(colour) { tuning.anchored } else { tuning.contact };
        let mass = self.points[0].axis.mass[item] + self.points[1].axis.mass[item];
        let preload = spring
            .compression(points[0].impulse + points[1].impulse, mass.inverse_or_zero())
            .min(preload::HANDED_OVER * tuning.slop);
        for (point, result) in self.points.iter_mut().zip(points) {
            (point.axis.impulse[item], point.load[item]) = (result.impulse, result.load);
            point.separation[item] = result.separation - preload;
        }
        [self.tangent.impulse[item], self.surface.rolling[item]] = friction;
        self.preload[item] = preload;
        self.store(Window::new(Scalar, item), contacts, true, 0.0, tuning);
    }

    #[inline(always)]
    fn store<L: Lanes>(
        &mut self,
        window: Window<L>,
        contacts: &mut [Contact; BUNDLE],
        rolls: bool,
        preload_rate: f32,
        tuning: &Tuning,
    ) {
        let [first, second] = &self.points;
        let (loads, preload) = ([window.load(&first.load), window.load(&second.load)], window.load(&self.preload));
        let (load, near) = (loads[0] + loads[1], window.load(&first.separation));
        let far = L::F::select(window.load(&second.axis.mass).positive(), window.load(&second.separation), near);
        let compression = -near.at_most(far);
        let gap = preload - compression;
        let material = window.fields(contacts, |it| it.material);
        let was_touching = material.age.positive();
        let range = L::F::select(was_touching, window.splat(RELEASE_DISTANCE * tuning.slop), window.splat(tuning.slop));
        let is_real = window.load(&first.axis.mass).positive();
        let touching = window.splat(1.0).only((load.positive() | gap.below(range)) & is_real);

        let (lighter, heavier) = (self.ends.lighter(window), self.ends.heavier(window));
        let rate = window
            .splat(preload_rate)
            .only(!(heavier.positive() & lighter.above(heavier * preload::greatest_ratio(preload_rate))));
        let pushing = L::F::select(near.at_least(far).positive(), compression, (near + far) * -0.5);
        let Preload { depth: preload, age } =
            Preload { depth: preload, age: material.age }.next(pushing, load.positive(), rate, tuning);
        if window.bits(!age.equals(material.age)) != 0 {
            window.scatter(Material { age, ..material }.into(), |item, quad| contacts[item].material = cast(quad));
        }
        // Adding zero turns -0 into 0. Which of them a lane ends with can depend on its neighbours in the bundle.
        let warm_start = WarmStart {
            first: window.load(&first.axis.impulse) + 0.0,
            second: window.load(&second.axis.impulse) + 0.0,
            tangent: window.load(&self.tangent.impulse) + 0.0,
            preload: preload + 0.0,
        };
        window.scatter(warm_start.into(), |item, quad| contacts[item].warm_start = cast(quad));
        if rolls {
            ones(window.all()).for_each(|item| contacts[item].rolling = self.surface.rolling[item] + 0.0);
        }

        let closing = window.load(&first.closing).only(loads[0].positive());
        let closing = closing.at_least(window.load(&second.closing).only(loads[1].positive()));
        let Outcome { changed, hit, touching: touches, loaded, sunk, strained, uneven } = &mut self.outcome;
        note(changed, window, !touching.equals(window.splat(1.0).only(was_touching)));
        note(touches, window, touching.positive());
        note(hit, window, closing.above(window.splat(tuning.hit_speed)));
        note(loaded, window, (load * lighter).above(window.splat(tuning.load_speed)));
        note(sunk, window, gap.below(window.splat(-tuning.min_penetration)));
        note(strained, window, compression.above(window.splat(tuning.joint_tolerance)) & load.positive());
        note(uneven, window, heavier.positive() & lighter.above(heavier * UNEVEN_MASSES));
    }
}
