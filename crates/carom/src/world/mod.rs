//! The world: its stores, and the calls that read and change them.

pub(crate) mod body;
pub(crate) mod character;
mod hash;
mod ignoring;
pub(crate) mod joint;
mod moved;
mod parting;
pub(crate) mod profile;
pub(crate) mod rollback;
mod settings;
pub(crate) mod shape;
mod tether;
pub(crate) mod touching;

use crate::base::executor::{Executor, Threads};
use crate::base::simd::Cpu;
use crate::collision::broad::BroadPhase;
use crate::collision::narrow::NarrowPhase;
use crate::dynamics::Stores;
use crate::dynamics::direct::Direct;
use crate::dynamics::fields::Fields;
use crate::dynamics::impact::Impacts;
use crate::dynamics::route::{Routes, Stray};
use crate::dynamics::sleep::Islands;
use crate::dynamics::soft::Solver;
use crate::dynamics::touch::Touching;
use crate::joints::Joints;
use crate::math::Random;
use crate::model::events::Log;
use crate::model::overlaps::Overlaps;
use crate::model::parts::Parts;
use crate::model::tuning::Tuning;
use crate::model::{Bodies, Contacts, Pair, Script};
use crate::{Events, Profile, Result, Settings, ShapeId, Simd};

/// Bodies and joints, and the time that passes for them. A clone goes on exactly as the original does.
#[derive(Clone)]
#[doc(alias = "Space", alias = "Engine", alias = "PhysicsPipeline")]
pub struct World {
    // What is simulated.
    pub(crate) settings: Settings,
    pub(crate) steps: u64,
    pub(crate) random: Random,
    pub(crate) bodies: Bodies,
    pub(crate) parts: Parts,
    pub(crate) contacts: Contacts,
    pub(crate) joints: Joints,
    pub(crate) overlaps: Overlaps,
    pub(crate) log: Log,
    pub(crate) script: Script,

    // What follows from that.
    pub(crate) tuning: Tuning,
    pub(crate) broad: BroadPhase,

    // Buffers, kept so that a steady step allocates nothing.
    pub(crate) phases: Phases,

    // How it runs, which changes no result.
    pub(crate) simd: Simd,
    pub(crate) cpu: Cpu,
    pub(crate) threads: Threads,
    pub(crate) profiling: bool,
    pub(crate) profile: Profile,
}

/// The buffers of each phase of the step. They hold nothing from one step to the next.
#[derive(Clone, Default)]
pub(crate) struct Phases {
    pub fields: Fields,
    pub near: Vec<Pair>,
    pub tidying: Vec<u64>,
    pub narrow: NarrowPhase,
    pub touching: Touching,
    pub solver: Solver,
    pub direct: Direct,
    pub strays: Vec<Stray>,
    pub routes: Routes,
    pub impacts: Impacts,
    pub present: Vec<[ShapeId; 2]>,
    pub islands: Islands,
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
            overlaps: Overlaps::default(),
            log: Log::default(),
            script: Script::default(),
            broad: BroadPhase::default(),
            phases: Phases::default(),
            simd,
            cpu,
            threads: Threads::default(),
            profiling: false,
            profile: Profile::default(),
        })
    }

    /// How many steps have been taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// What happened in the last step.
    pub fn events(&self) -> &Events {
        &self.log.events
    }

    /// Random numbers that are part of the world's state, so that checkpoints and saves keep their place. The engine
    /// itself draws none. The seed is 0 until you assign another: `*world.random() = Random::new(seed)`.
    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    /// Lets large worlds use up to this many threads of rayon's pool, and no more than there are cores. The default is
    /// one. Results do not depend on it, and one is used whenever that is found to be quicker.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = Threads::pooled(threads);
    }

    /// Lets large worlds use up to this many threads, the stepping one included, of a pool of your own. A step never
    /// waits for a job that has not started, so a busy pool costs only its help.
    ///
    /// ```
    /// let mut world = carom::World::new();
    /// world.set_executor(4, |job: carom::Job| drop(std::thread::spawn(|| job.run())));
    /// ```
    pub fn set_executor(&mut self, threads: usize, executor: impl Executor + 'static) {
        self.threads = Threads::new(threads, std::sync::Arc::new(executor));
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

impl World {
    /// The stores that waking changes.
    pub(crate) fn stores(&mut self) -> Stores<'_> {
        let Self { bodies, parts, contacts, joints, broad, tuning, cpu, .. } = self;
        Stores { bodies, parts, contacts, joints, broad, tuning, cpu: *cpu }
    }

    pub(crate) fn wake_dynamic(&mut self, body: u32) {
        self.stores().wake_dynamic(body);
    }
}
