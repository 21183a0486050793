//! Where a step's time goes, and how much there is to simulate.

use std::time::{Duration, Instant};

use crate::World;

/// The wall time of each phase of the last step. All zero unless [`World::set_profiling`] is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// Forecasting motion and finding near pairs.
    pub pairs: Duration,
    /// Making and updating contacts.
    pub contacts: Duration,
    /// Solving contacts and joints.
    pub solve: Duration,
    /// Sweeping and resolving impacts.
    pub impacts: Duration,
    /// Moving the bodies, events and sleep.
    pub finish: Duration,
    /// Running the scene's script.
    pub script: Duration,
}

impl Profile {
    /// The phases of the simulation with their names, in order. The script is not among them.
    pub fn phases(&self) -> impl Iterator<Item = (&'static str, Duration)> + use<> {
        let Self { pairs, contacts, solve, impacts, finish, .. } = *self;
        [("pairs", pairs), ("contacts", contacts), ("solve", solve), ("impacts", impacts), ("finish", finish)]
            .into_iter()
    }
}

/// How much a world holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Bodies of every type.
    pub bodies: usize,
    /// Dynamic and kinematic bodies that are not asleep.
    pub awake_bodies: usize,
    /// The convex parts of all shapes.
    pub parts: usize,
    /// Joints.
    pub joints: usize,
    /// Pairs of parts that touch or nearly touch.
    pub contacts: usize,
}

/// Times one phase after another.
pub(crate) struct Stopwatch(Option<Instant>);

impl Stopwatch {
    pub fn start(running: bool) -> Self {
        // Bare WebAssembly has no clock.
        Self((running && !cfg!(all(target_family = "wasm", target_os = "unknown"))).then(Instant::now))
    }

    /// The time since the last lap.
    pub fn lap(&mut self) -> Duration {
        let Some(last) = &mut self.0 else { return Duration::ZERO };
        let now = Instant::now();
        now - std::mem::replace(last, now)
    }
}

impl World {
    /// Sets whether steps are timed. By default they are not.
    pub fn set_profiling(&mut self, profiling: bool) {
        self.profiling = profiling;
    }

    /// The wall time of each phase of the last step.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// How much the world holds.
    pub fn counts(&self) -> Counts {
        Counts {
            bodies: self.bodies.len(),
            awake_bodies: self.bodies.awake_slots().count(),
            parts: self.parts.len(),
            joints: self.joints.graph.len(),
            contacts: self.contacts.graph.len(),
        }
    }
}
