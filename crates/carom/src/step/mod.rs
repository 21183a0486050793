//! The step, as a pipeline of phases, and what drives it: the clock and a scene's script.
//!
//! ```text
//! forces → predict → pairs → narrow phase → hook → solve → route → impacts → integrate → report → sleep
//! ```
//!
//! Each phase borrows the stores that it needs, takes what the phases before it returned, and owns its buffers.

pub(crate) mod clock;
mod rehearsal;
mod script;

use crate::base::float_mode;
use crate::collision::broad::PairFilter;
use crate::collision::sensing::update_overlaps;
use crate::dynamics::impact::Reporting;
use crate::dynamics::pre_solve::Hook;
use crate::dynamics::report::Touches;
use crate::dynamics::route::{self, PairRouter};
use crate::dynamics::soft::Problem;
use crate::dynamics::{Stores, outcome, touch};
use crate::world::Phases;
use crate::world::profile::Stopwatch;
use crate::{PreSolve, World};

impl World {
    /// Advances the world by one step, of 1/[`Settings::hz`](crate::Settings::hz) seconds, and runs the script entries
    /// that are then due.
    pub fn step(&mut self) {
        self.step_hooked(&mut |_| {});
    }

    /// Takes a [step](Self::step), and lets `hook` cancel or change each contact of a shape that has
    /// [`pre_solve`](crate::Shape::pre_solve) set, before anything acts on it.
    ///
    /// The hook is asked at most once a step about each pair of convex parts that touches or is about to, unless both
    /// are asleep. It is called on this thread, in an order that is the same for any number of threads. If it panics,
    /// the world is left within the step, and must be [restored](Self::restore) or dropped.
    ///
    /// ```
    /// use carom::{Body, Shape, World};
    ///
    /// let mut world = World::new();
    /// world.add(Body::fixed().with(Shape::rect(4.0, 0.1).pre_solve(true)))?;
    /// let stone = world.add(Body::dynamic().at([0.0, 9.0]).with(Shape::circle(0.2)))?;
    /// let mut is_broken = false;
    /// for _ in 0..120 {
    ///     world.step_with(|contact| {
    ///         is_broken |= contact.speed() > 10.0;
    ///         if is_broken {
    ///             contact.cancel();
    ///         }
    ///     });
    /// }
    /// assert!(world.body(stone)?.at().y < -9.0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn step_with(&mut self, mut hook: impl FnMut(&mut PreSolve)) {
        self.step_hooked(&mut hook);
    }

    fn step_hooked(&mut self, hook: Hook) {
        let mut watch = Stopwatch::start(self.profiling);
        float_mode::standard(|| {
            self.follow_teleports();
            self.move_characters();
            self.simulate(&mut watch, hook);
            self.finish_characters();
            self.run_script();
        });
        self.profile.script = watch.lap();
    }

    fn simulate(&mut self, watch: &mut Stopwatch, hook: Hook) {
        let Self { bodies, parts, contacts, joints, overlaps, broad, log, tuning, profile, .. } = self;
        let Phases {
            fields,
            near,
            tidying,
            narrow,
            touching,
            solver,
            direct,
            strays,
            routes,
            impacts,
            present,
            islands,
        } = &mut self.phases;
        let (cpu, workers, step, were_edits) = (self.cpu, self.threads.workers(), self.steps, !log.changes.is_empty());
        log.start_step();
        let stores = &mut Stores { bodies, parts, contacts, joints, broad, tuning, cpu };
        stores.stir_fields();
        stores.bodies.start_forces(tuning);
        fields.apply(stores, overlaps);
        let Stores { bodies, contacts, joints, broad, .. } = stores;
        bodies.predict(cpu, tuning);
        broad.find_pairs(cpu, bodies, PairFilter { parts, joints, contacts, overlaps }, step, near);
        profile.pairs = watch.lap();

        contacts.graph.tidy(step, tidying);
        let (space, contacts) = stores.space_and_contacts();
        let detected = narrow.detect(space, contacts, near, &PairRouter(space), workers);
        stores.vet_fresh_contacts(detected, hook);
        touching.apply(detected, stores, log);
        stores.apply_rulings(log, hook);
        strays.clear();
        if stores.bodies.any_woke {
            fields.apply(stores, overlaps);
            stores.bodies.predict(cpu, tuning);
            strays.extend(route::falling_from_rest(stores.bodies, tuning));
        }
        profile.contacts = watch.lap();

        let Stores { bodies, contacts, joints, .. } = stores;
        let problem = &mut Problem { bodies, parts, contacts, joints, tuning, cpu };
        direct.resume(problem);
        let mut solved = solver.solve(problem, workers);
        direct.solve(problem, &mut solved, step);
        bodies.survey(cpu, tuning, solved.has_constraints, strays);
        outcome::report(&solved, bodies, parts, contacts, log);
        profile.solve = watch.lap();

        let mut sensed = std::mem::take(&mut detected.sensed);
        let sweeps = routes.plan(stores.space(), stores.contacts, detected, &solved, strays);
        // Heaps matter only to what may bounce or is swept.
        if parts.bouncy + sweeps.pairs.len() + sweeps.candidates.len() > 0 {
            route::count_support(stores.bodies, stores.contacts, &solved, tuning);
        }
        let landed = impacts.resolve(sweeps, stores, Reporting { overlaps, log, sensed: &mut sensed }, hook, workers);
        profile.impacts = watch.lap();

        stores.follow_joints();
        let any_at_rest = stores.bodies.advance(cpu, tuning);
        fields.lift(stores.bodies);
        stores.contacts.rulings.clear();
        stores.break_joints(log);
        stores.bodies.clear_forces();
        self.steps += 1;
        touch::keep_landings(landed, stores, log);
        update_overlaps(stores.space(), &mut sensed, overlaps, log);
        sensed.drain(..).for_each(|pair| stores.broad.renew_sensed(pair, parts));
        detected.sensed = sensed;
        Touches { bodies: stores.bodies, parts, contacts: stores.contacts, overlaps }.report(log, were_edits, present);
        if any_at_rest && self.settings.sleep {
            islands.put_to_sleep(stores, self.steps);
        }
        profile.finish = watch.lap();
    }
}

#[cfg(all(test, any(target_arch = "x86_64", target_arch = "aarch64")))]
mod tests {
    use crate::base::float_mode;
    use crate::{Body, Settings, Shape, World};

    #[test]
    fn flush_to_zero_and_rounding_left_by_a_host_change_nothing() {
        let mut world = World::with_settings(Settings::default().gravity([0.0, 0.0]).sleep(false)).unwrap();
        world.add(Body::dynamic().velocity([1.0, 0.3]).linear_damping(60.0).with(Shape::circle(0.5))).unwrap();
        let mut hosted = world.clone();
        for _ in 0..150 {
            world.step();
            float_mode::unusual(|| hosted.step());
            assert_eq!(hosted.hash(), world.hash());
        }
        assert!(world.bodies().all(|body| body.velocity().x.is_subnormal()));
    }
}
