//! The soft step's arithmetic for every joint but pins. One kernel serves them all, side by side in a bundle: they
//! differ only in their rows, and a window works out the rows of only those kinds that it has.

use bytemuck::{Zeroable, cast};
use carom_geometry::real::{Real, Vector, vector};

use super::access::{Access, Read};
use super::drive::DriveRow;
use super::ends::{Ends, note};
use super::pin::is_pin;
use super::{Context, Kernel, Pass, Stage};
use crate::base::simd::{BUNDLE, Column, Lanes, Window, ones};
use crate::joints::kinds::{Params, Tag};
use crate::joints::{
    Decoupled, FreeImpulses, HeldImpulses, InverseMasses, Jacobian, JointState, Layout, Link, Row, Rows, Start,
};

/// A bundle of links. The lanes of pins work on nonsense and write nothing.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub(super) struct LinkRow {
    ends: Ends,
    /// A bit for each item that is a link.
    links: u32,
    /// A bit for each [`Tag`] among them.
    tags: u32,
    /// A bit for each link that ended the step past its tolerance.
    pub strained: u32,
    tag: Column,
    start: [Column; Start::<f32>::WORDS],
    params: Params<Column>,
    /// From the centre of `b` to its anchor.
    lever: [Column; 2],
    /// By how much repeating the last sub-step's impulses along the old rows falls short.
    owed: [Column; 6],
    /// The sums of the sub-steps' impulses on `b`: along x and y, and about its anchor.
    load: [Column; 3],
    most_held: Column,
    rows: [OneRow; 3],
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
struct OneRow {
    jacobian: [Column; 6],
    /// See [`Row::bend`].
    bend: Column,
    drive: DriveRow,
}

impl Kernel for LinkRow {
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
            _ if self.links & window.all() == 0 => {}
            Pass::Follow => self.follow(window, bodies, context),
            Pass::WarmStart | Pass::Push | Pass::Relax => {
                let movers = self.ends.gather(window, bodies, Read::Velocity);
                let (mut velocity, masses) = (movers.motion(), movers.masses());
                if stage.pass != Pass::Relax {
                    velocity = velocity + Jacobian::from_words(window.load_all(&self.owed)).effect(masses);
                }
                if stage.pass == Pass::WarmStart {
                    window.store_all(&mut self.owed, &[window.splat(0.0); 6]);
                } else {
                    velocity = self.solve(window, velocity, masses, stage, context);
                }
                movers.with(velocity).scatter(window, bodies, self.links);
                if stage.pass == Pass::Relax {
                    self.add_load(window);
                }
            }
            Pass::Store => self.store(window, joints, context),
            _ => {}
        }
    }
}

impl LinkRow {
    /// Leaves the rows at zero, so that following the bodies makes all of the last step's impulse owed.
    #[inline(always)]
    fn prepare<L: Lanes>(
        &mut self,
        window: Window<L>,
        joints: &[JointState; BUNDLE],
        bodies: Access,
        context: &Context,
    ) {
        let (form, zero) = (window.fields(joints, |it| it.form), window.splat(0.0));
        note(&mut self.links, window, !is_pin(&form));
        self.tags = joints.iter().filter(|joint| joint.link != 0).fold(0, |tags, joint| tags | 1 << joint.tag() as u32);
        self.strained = 0;
        if self.links & window.all() == 0 {
            return;
        }
        self.ends.prepare(window, bodies);
        let links = joints
            .each_ref()
            .map(|joint| context.links.get((joint.link as usize).wrapping_sub(1)).unwrap_or(&Link::PIN));
        let anchors = window.gather_vectors(|item| cast(joints[item].anchors));
        window.store_all(
            &mut self.start,
            &Start::new(bodies.poses(window), anchors, vector(form.cos, form.sin)).to_words(),
        );
        window.store(&mut self.tag, form.tag);
        for (half, columns) in self.params.chunks_mut(4).enumerate() {
            window.store_all(columns, &window.gather_from(&links, |link| cast::<_, [_; 2]>(link.params)[half]));
        }
        window.store(&mut self.most_held, window.each(|item| links[item].most_held));
        window.store_all(&mut self.load, &[zero; 3]);

        let (held, free) = (window.fields(joints, |it| it.held), window.fields(joints, |it| it.free));
        for (index, row) in self.rows.iter_mut().enumerate() {
            let drives = std::array::from_fn(|item| joints[item].drives(links[item])[index]);
            row.drive.prepare(window, &drives, joints, context);
            window.store_all(&mut row.jacobian, &[zero; 6]);
            match [held.first, held.second].get(index) {
                Some(&impulse) => row.set_held(window, impulse),
                None => window.store_all(&mut row.drive.impulses, &[free.spring, free.motor, free.stops]),
            }
        }
    }

    /// The rows of each lane's kind.
    #[inline(always)]
    fn rows_at<L: Lanes>(&self, window: Window<L>, layout: &Layout<L::F>) -> Rows<L::F> {
        let mut rows = [layout.absent(); 3];
        for tag in ones(self.tags).map(|tag| Tag::ALL[tag]) {
            let is_own = window.load(&self.tag).equals(window.splat(tag.number()));
            if window.bits(is_own) != 0 {
                for (row, own) in rows.iter_mut().zip(tag.rows(layout, window.load_all(&self.params))) {
                    let position = L::F::select(is_own, own.position, row.position);
                    *row = Row { jacobian: Jacobian::select(is_own, own.jacobian, row.jacobian), position };
                }
            }
        }
        rows
    }

    /// Jᵀλ, over all the rows.
    #[inline(always)]
    fn whole_impulse<L: Lanes>(&self, window: Window<L>) -> Jacobian<L::F> {
        let [first, second, free] = &self.rows;
        first.impulse(window) + second.impulse(window) + free.impulse(window)
    }

    /// Works out the rows where the bodies have got to, and how they bend in the next sub-step.
    #[inline(always)]
    fn follow<L: Lanes>(&mut self, window: Window<L>, bodies: Access, context: &Context) {
        let travel = self.ends.gather(window, bodies, Read::Travel).motion();
        let (start, before) = (Start::from_words(window.load_all(&self.start)), self.whole_impulse(window));
        // The velocity may hold a warm start that is yet to be balanced, so the next motion is taken from the last.
        let velocity = self.ends.gather(window, bodies, Read::Stride).motion()
            * window.splat(context.tuning.substep_rate)
            + self.ends.gather(window, bodies, Read::Kick).motion();
        let layout = start.moved(travel);
        let rows = self.rows_at(window, &layout);
        let next = self.rows_at(window, &start.moved(travel + velocity * window.splat(context.tuning.substep)));
        for ((stored, row), next) in self.rows.iter_mut().zip(rows).zip(next) {
            window.store_all(&mut stored.jacobian, &row.jacobian.to_words());
            window.store(&mut stored.drive.position, row.position);
            window.store(&mut stored.bend, row.bend(next.position, velocity, context.tuning.substep_rate));
        }
        let owed = self.whole_impulse(window) - before;
        window.store_all(&mut self.owed, &owed.to_words());
        window.store_vector(&mut self.lever, layout.levers[1]);
    }

    /// Solves the rows in turn, each as it would move with the locked rows before it holding. Returns the new velocity.
    #[inline(always)]
    fn solve<L: Lanes>(
        &mut self,
        window: Window<L>,
        mut velocity: Jacobian<L::F>,
        masses: InverseMasses<L::F>,
        stage: Stage,
        context: &Context,
    ) -> Jacobian<L::F> {
        let [first, second, free] = &mut self.rows;
        let jacobians = [first.jacobian(window), second.jacobian(window), free.jacobian(window)];
        if !first.drive.is_used(window) && !second.drive.is_used(window) {
            return free.solve(window, jacobians[2], velocity, masses, stage, context);
        }
        let locked = [first.drive.drive(window).is_locked(), second.drive.drive(window).is_locked()];
        let decoupled = Decoupled::new(jacobians, locked, masses);
        let carried = decoupled.carried(second.drive.impulse(window), free.drive.impulse(window));
        let before = vector(first.drive.impulse(window) + carried[0], second.drive.impulse(window) + carried[1]);
        let mut trial = velocity;
        for (row, index, impulse) in [(&mut *first, 0, before.x), (&mut *second, 1, before.y)] {
            row.set_held(window, impulse);
            trial = row.solve(window, decoupled.rows[index], trial, masses, stage, context);
        }
        // A bound on the held rows together is a disc, onto which their impulse is projected. Only that is applied,
        // since adding a far greater one and taking it back would round the velocity.
        let held = vector(first.drive.impulse(window), second.drive.impulse(window));
        let (most, length) = (window.load(&self.most_held), held.length());
        let bounded = Vector::select(length.above(most), held * (most / length), held);
        velocity = velocity
            + (decoupled.rows[0] * (bounded.x - before.x) + decoupled.rows[1] * (bounded.y - before.y)).effect(masses);
        velocity = free.solve(window, decoupled.rows[2], velocity, masses, stage, context);

        let third = free.drive.impulse(window);
        let along_second = bounded.y - decoupled.carried(bounded.y, third)[1];
        second.set_held(window, along_second);
        first.set_held(window, bounded.x - decoupled.carried(along_second, third)[0]);
        velocity
    }

    #[inline(always)]
    fn add_load<L: Lanes>(&mut self, window: Window<L>) {
        let impulse = self.whole_impulse(window);
        window.add(&mut self.load[0], impulse.b.x);
        window.add(&mut self.load[1], impulse.b.y);
        window.add(&mut self.load[2], impulse.torque(window.load_vector(&self.lever)));
    }

    /// It runs after the pins' kernel has stored nonsense in these lanes. Adding zero turns -0 into 0.
    #[inline(always)]
    fn store<L: Lanes>(&mut self, window: Window<L>, joints: &mut [JointState; BUNDLE], context: &Context) {
        let ([first, second, free], [x, y, twist]) = (&self.rows, window.load_all(&self.load));
        let [spring, motor, stops] = window.load_all(&free.drive.impulses);
        let (along_first, along_second) = (first.drive.impulse(window), second.drive.impulse(window));
        let held =
            HeldImpulses { first: along_first + 0.0, second: along_second + 0.0, load_x: x + 0.0, load_y: y + 0.0 };
        let driven = FreeImpulses { spring: spring + 0.0, motor: motor + 0.0, stops: stops + 0.0, twist: twist + 0.0 };
        let mut quads = [[[0.0; 4]; 2]; BUNDLE];
        window.scatter(held.into(), |item, quad| quads[item][0] = quad);
        window.scatter(driven.into(), |item, quad| quads[item][1] = quad);
        for item in ones(self.links & window.all()) {
            (joints[item].held, joints[item].free) = (cast(quads[item][0]), cast(quads[item][1]));
        }
        let strain = first
            .strain(window, context)
            .at_least(second.strain(window, context))
            .at_least(free.strain(window, context));
        note(&mut self.strained, window, strain.above(window.splat(1.0)));
        self.strained &= self.links;
    }
}

impl OneRow {
    #[inline(always)]
    fn jacobian<L: Lanes>(&self, window: Window<L>) -> Jacobian<L::F> {
        Jacobian::from_words(window.load_all(&self.jacobian))
    }

    #[inline(always)]
    fn impulse<L: Lanes>(&self, window: Window<L>) -> Jacobian<L::F> {
        self.jacobian(window) * self.drive.impulse(window)
    }

    /// Its error, in tolerances.
    #[inline(always)]
    fn strain<L: Lanes>(&self, window: Window<L>, context: &Context) -> L::F {
        self.drive.error(window, context) / self.jacobian(window).tolerance(context.tuning)
    }

    /// Gives a held row's impulse to whichever part of its drive it has.
    #[inline(always)]
    fn set_held<L: Lanes>(&mut self, window: Window<L>, impulse: L::F) {
        let drive = self.drive.drive(window);
        let impulses =
            [impulse.only(drive.has_spring()), impulse.only(drive.has_motor()), impulse.only(drive.has_stops())];
        window.store_all(&mut self.drive.impulses, &impulses);
    }

    /// Changes the row's impulse, which acts `along` a decoupled row. Returns the new velocity.
    #[inline(always)]
    fn solve<L: Lanes>(
        &mut self,
        window: Window<L>,
        along: Jacobian<L::F>,
        velocity: Jacobian<L::F>,
        masses: InverseMasses<L::F>,
        stage: Stage,
        context: &Context,
    ) -> Jacobian<L::F> {
        let (effect, before) = (along.effect(masses), self.drive.impulse(window));
        let bend = if stage.pass == Pass::Push { window.load(&self.bend) } else { window.splat(0.0) };
        let speed = self.jacobian(window).dot(velocity) + bend;
        velocity + effect * (self.drive.solve(window, speed, along.dot(effect), stage, context) - before)
    }
}
