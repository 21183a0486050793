//! The world, and its step.

use crate::body::Bodies;
use crate::broad::BroadPhase;
use crate::contact::{Contacts, NarrowPhase};
use crate::events::Log;
use crate::impact::Impacts;
use crate::joint::Joints;
use crate::math::Random;
use crate::part::Parts;
use crate::profile::Stopwatch;
use crate::script::Script;
use crate::sensor::Sensors;
use crate::simd::Cpu;
use crate::sleep::Islands;
use crate::solver::Solver;
use crate::threads::MAX_THREADS;
use crate::tuning::Tuning;
use crate::{Profile, Result, Settings, Simd, Vec2};

/// Bodies and joints, and the time that passes for them. A clone goes on exactly as the original does.
#[derive(Clone)]
pub struct World {
    // What is simulated.
    pub(crate) settings: Settings,
    pub(crate) steps: u64,
    pub(crate) random: Random,
    pub(crate) bodies: Bodies,
    pub(crate) parts: Parts,
    pub(crate) contacts: Contacts,
    pub(crate) joints: Joints,
    pub(crate) sensors: Sensors,
    pub(crate) log: Log,
    pub(crate) script: Script,

    // What follows from that.
    pub(crate) tuning: Tuning,
    pub(crate) broad: BroadPhase,

    // Buffers, kept so that a steady step allocates nothing.
    pub(crate) narrow: NarrowPhase,
    pub(crate) solver: Solver,
    pub(crate) impacts: Impacts,
    pub(crate) islands: Islands,

    // How it runs, which changes no result.
    pub(crate) simd: Simd,
    pub(crate) cpu: Cpu,
    pub(crate) threads: usize,
    pub(crate) profiling: bool,
    pub(crate) profile: Profile,
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut world = formatter.debug_struct("World");
        world.field("settings", &self.settings).field("steps", &self.steps).field("counts", &self.counts());
        world.finish_non_exhaustive()
    }
}

impl World {
    /// An empty world in metres, with y up, the Earth's gravity and 60 steps a second.
    pub fn new() -> Self {
        Self::with_settings(Settings::default()).expect("the default settings are valid")
    }

    /// An empty world.
    ///
    /// ```
    /// use carom::{Settings, World, YAxis};
    /// let world = World::with_settings(Settings::default().pixels_per_meter(100.0).y_axis(YAxis::Down))?;
    /// assert_eq!(world.gravity().round().to_array(), [0.0, 981.0]);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a setting is not finite or is past a [limit](crate::limits).
    pub fn with_settings(settings: Settings) -> Result<Self> {
        let (simd, cpu) = Cpu::best();
        Ok(Self {
            tuning: Tuning::new(&settings)?,
            settings,
            steps: 0,
            random: Random::new(0),
            bodies: Bodies::new(),
            parts: Parts::default(),
            contacts: Contacts::default(),
            joints: Joints::default(),
            sensors: Sensors::default(),
            log: Log::default(),
            script: Script::default(),
            broad: BroadPhase::default(),
            narrow: NarrowPhase::default(),
            solver: Solver::default(),
            impacts: Impacts::default(),
            islands: Islands::default(),
            simd,
            cpu,
            threads: 1,
            profiling: false,
            profile: Profile::default(),
        })
    }

    /// Advances the world by one step, of 1/[`Settings::hz`] seconds, and runs the script entries that are then due.
    pub fn step(&mut self) {
        let mut watch = Stopwatch::start(self.profiling);
        let mut narrow = std::mem::take(&mut self.narrow);
        let were_edits = !self.log.changes.is_empty();
        self.log.start_step();
        self.bodies.make_forecast(self.cpu, &self.tuning);
        self.find_pairs(&mut narrow.near);
        self.profile.pairs = watch.lap();

        self.update_contacts(&mut narrow);
        self.narrow = narrow;
        self.profile.contacts = watch.lap();

        self.solve();
        self.read_outcomes();
        self.profile.solve = watch.lap();

        self.resolve_impacts();
        self.profile.impacts = watch.lap();

        let any_at_rest = self.bodies.advance(self.cpu, &self.tuning);
        self.finish_joints();
        self.bodies.clear_forces(&self.tuning);
        self.steps += 1;
        self.keep_landings();
        self.update_sensors();
        self.report_touches(were_edits);
        if any_at_rest {
            self.sleep_islands();
        }
        self.profile.finish = watch.lap();

        self.run_script();
        self.profile.script = watch.lap();
    }

    /// How many steps have been taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The world's settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Gravity, in units/s².
    pub fn gravity(&self) -> Vec2 {
        self.tuning.gravity
    }

    /// Changes gravity and wakes every body.
    ///
    /// # Errors
    /// If it is not finite or is past the [limit](crate::limits::MAX_ACCELERATION).
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2>) -> Result<()> {
        let settings = self.settings.gravity(gravity);
        (self.tuning, self.settings) = (Tuning::new(&settings)?, settings);
        for body in self.bodies.slots().collect::<Vec<_>>() {
            self.wake_dynamic(body);
            self.bodies.update_drive(body, &self.tuning);
        }
        Ok(())
    }

    /// Lets large worlds use up to this many threads of rayon's pool, and no more than there are cores. The default is
    /// one. Results do not depend on it, and one is used whenever that is found to be quicker.
    pub fn set_threads(&mut self, threads: usize) {
        let cores =
            if cfg!(feature = "threads") { std::thread::available_parallelism().map_or(1, usize::from) } else { 1 };
        self.threads = threads.clamp(1, cores.min(MAX_THREADS));
    }

    /// The instruction set in use: by default the fastest that the processor has.
    pub fn simd(&self) -> Simd {
        self.simd
    }

    /// Chooses the instruction set. Results do not depend on it.
    ///
    /// # Errors
    /// If the processor does not have it.
    pub fn set_simd(&mut self, simd: Simd) -> Result<()> {
        (self.cpu, self.simd) = (Cpu::with(simd)?, simd);
        Ok(())
    }
}
