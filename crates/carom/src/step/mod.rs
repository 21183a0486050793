//! The step, as a pipeline of phases, and what drives it: the clock and a scene's script.
//!
//! ```text
//! predict → pairs → narrow phase → solve → route → impacts → integrate → report → sleep
//! ```
//!
//! Each phase borrows the stores that it needs, takes what the phases before it returned, and owns its buffers.

pub(crate) mod clock;
mod script;

use crate::World;
use crate::base::float_mode;
use crate::collision::broad::PairFilter;
use crate::collision::sensing::update_overlaps;
use crate::dynamics::impact::Reporting;
use crate::dynamics::report::Touches;
use crate::dynamics::route::{self, PairRouter};
use crate::dynamics::soft::Problem;
use crate::dynamics::{Stores, outcome, touch};
use crate::world::Phases;
use crate::world::profile::Stopwatch;

impl World {
    /// Advances the world by one step, of 1/[`Settings::hz`](crate::Settings::hz) seconds, and runs the script entries
    /// that are then due.
    pub fn step(&mut self) {
        let mut watch = Stopwatch::start(self.profiling);
        float_mode::standard(|| {
            self.simulate(&mut watch);
            self.run_script();
        });
        self.profile.script = watch.lap();
    }

    fn simulate(&mut self, watch: &mut Stopwatch) {
        let Self { bodies, parts, contacts, joints, overlaps, broad, log, tuning, profile, .. } = self;
        let Phases { near, tidying, narrow, touching, solver, strays, routes, impacts, islands } = &mut self.phases;
        let (cpu, threads, step, were_edits) = (self.cpu, self.threads, self.steps, !log.changes.is_empty());
        log.start_step();
        bodies.start_forces(tuning);
        bodies.predict(cpu, tuning);
        broad.find_pairs(cpu, bodies, PairFilter { parts, joints, contacts }, step, near);
        profile.pairs = watch.lap();

        contacts.graph.tidy(step, tidying);
        let stores = &mut Stores { bodies, parts, contacts, joints, broad, tuning, cpu };
        let (space, contacts) = stores.space_and_contacts();
        let detected = narrow.detect(space, contacts, near, &PairRouter(space), threads);
        touching.apply(detected, stores, log);
        strays.clear();
        if stores.bodies.any_woke {
            stores.bodies.predict(cpu, tuning);
            strays.extend(route::falling_from_rest(stores.bodies, tuning));
        }
        profile.contacts = watch.lap();

        let Stores { bodies, contacts, joints, .. } = stores;
        let solved = solver.solve(Problem { bodies, parts, contacts, joints, tuning, cpu }, threads);
        bodies.survey(cpu, tuning, solved.has_constraints, strays);
        outcome::report(&solved, bodies, contacts, log);
        route::count_support(bodies, parts, contacts, &solved);
        profile.solve = watch.lap();

        let mut sensed = std::mem::take(&mut detected.sensed);
        let sweeps = routes.plan(stores.space(), stores.contacts, detected, &solved, strays);
        let landed = impacts.resolve(sweeps, stores, Reporting { overlaps, log, sensed: &mut sensed }, threads);
        profile.impacts = watch.lap();

        let any_at_rest = stores.bodies.advance(cpu, tuning);
        stores.finish_joints(log);
        stores.bodies.clear_forces();
        self.steps += 1;
        touch::keep_landings(landed, stores, log);
        update_overlaps(stores.space(), &mut sensed, overlaps, log);
        detected.sensed = sensed;
        Touches { bodies: stores.bodies, parts, contacts: stores.contacts, overlaps }.report(log, were_edits);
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
