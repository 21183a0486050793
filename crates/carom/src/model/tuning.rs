//! The numbers that decide how the simulation feels, in a world's own units.

use std::f32::consts::TAU;

use carom_geometry::real::Real;

use crate::base::check;
use crate::{Result, Settings, Vec2, YAxis, limits, vec2};

/// m/s²: the Earth's.
const GRAVITY: f32 = 9.81;
/// Hz: the solver takes sub-steps at least this often, whatever the step rate, so that stacks are equally stiff.
const SUBSTEP_RATE: f32 = 240.0;
/// Hz: contacts are springs this stiff. Above an eighth of the sub-step rate, stacks jitter.
const CONTACT_HZ: f32 = 30.0;
/// Hz: a fixed or kinematic body cannot be set shaking, so contacts with one can be stiffer, and win in a crush.
const ANCHORED_HZ: f32 = 60.0;
/// Damping ratio: so far above 1 that pushing an overlap apart never looks like a bounce.
const CONTACT_DAMPING: f32 = 10.0;
/// Hz: a quarter of the sub-step rate is as stiff as a joint can be without ringing.
const JOINT_HZ: f32 = 60.0;
/// Damping ratio: enough that neither a stretched chain nor a heavy body on a light one goes on shaking.
const JOINT_DAMPING: f32 = 2.0;
/// m: a gap or overlap this small counts as touching. It cannot be seen, yet is far above rounding error.
const SLOP: f32 = 0.005;
/// m/s: overlapping bodies are parted no faster, so that they never burst apart.
const PUSH_SPEED: f32 = 3.0;
/// m/s: bodies in a heap bounce only when they meet faster, so that heaps settle.
const HEAP_BOUNCE_SPEED: f32 = 1.0;
/// m/s: slower approaches and rebounds are rounding error, or too slow to see.
const CREEP_SPEED: f32 = 0.001;
/// m/s: a contact carries load when it changes a body's speed by this much in a step: 6% of what gravity does.
const LOAD_SPEED: f32 = 0.01;
/// m/s: contacts that close more slowly make no sound worth playing.
const HIT_SPEED: f32 = 0.1;
/// m/s: under a millimetre a frame, which looks like rest.
const SLEEP_SPEED: f32 = 0.05;
/// m: the most by which a broad-phase box is loose. Looser boxes are renewed less often but make more pairs.
const LOOSENESS: f32 = 0.05;
/// m: the least depth by which a body may sink into another. It stands in for the thickness of segments.
const MIN_PENETRATION: f32 = 0.001;

/// m: a joint that gapes by less does so unseen, even in a chain of dozens.
const JOINT_TOLERANCE: f32 = 0.001;
/// m: an overlap that is worked off no further. Even a hundred in a stack are hard to see.
const REST_DEPTH: f32 = 0.0005;

/// rad: a joint that bends by less does so unseen, even in an arm of dozens.
pub(crate) const ANGLE_TOLERANCE: f32 = 0.001;
/// From this ratio of masses up, the soft step passes a load from one body to the other too slowly.
pub(crate) const UNEVEN_MASSES: f32 = 32.0;
/// In slops: shapes nearer than this keep a contact, so that it is ready when they are pushed together.
pub(crate) const CONTACT_MARGIN: f32 = 4.0;
/// In slops: a manifold is reused until its shapes have slid or turned this far against each other.
pub(crate) const REUSE_DISTANCE: f32 = 2.0;
/// In slops: distances that differ by less count as equal when a manifold chooses its face.
pub(crate) const FACE_TOLERANCE: f32 = 0.1;
/// s: how long a whole island must stay slow before it sleeps: longer than the pause at the end of a swing.
pub(crate) const TIME_TO_SLEEP: f32 = 0.5;

/// A soft constraint (Catto, "Soft Constraints", GDC 2011): a spring and damper, integrated implicitly over a sub-step h.
///
/// ```text
/// bias_rate  = ω / (2ζ + hω)
/// mass_scale = hω(2ζ + hω) / (1 + hω(2ζ + hω))
/// λ ← mass_scale · (λ − m (Ċ + bias_rate · C))
/// ```
#[derive(Clone, Copy, Debug)]
pub(crate) struct Softness<R = f32> {
    /// Turns an error into the speed at which it is corrected, in 1/s.
    pub bias_rate: R,
    /// The share of the rigid impulse that is applied. The rest is the share of the impulse so far that leaks away.
    pub mass_scale: R,
}

impl Softness {
    pub fn new(hz: f32, damping: f32, substep: f32) -> Self {
        let omega = TAU * hz;
        let resistance = 2.0 * damping + substep * omega;
        let stiffness = substep * omega * resistance;
        Self { bias_rate: omega * resistance.inverse_or_zero(), mass_scale: stiffness / (1.0 + stiffness) }
    }

    /// The error at which it carries a steady impulse in each sub-step, on a row of this inverse mass.
    pub fn compression(self, impulse: f32, inverse_mass: f32) -> f32 {
        impulse * inverse_mass * (1.0 - self.mass_scale) / (self.mass_scale * self.bias_rate)
    }
}

/// The constants above and a world's settings, converted once so that nothing else ever converts units.
#[derive(Clone, Debug)]
pub(crate) struct Tuning {
    /// Units in a metre.
    pub metre: f32,
    pub gravity: Vec2,
    /// g·Δt²: how far gravity is predicted to sink a body that is in fact held up.
    pub sag: f32,
    /// The unit vector that points up the screen.
    pub up: Vec2,
    /// Steps in a second.
    pub hz: f32,
    /// Seconds in a step.
    pub step: f32,
    pub substeps: u32,
    /// Seconds in a sub-step.
    pub substep: f32,
    /// Sub-steps in a second.
    pub substep_rate: f32,
    pub contact: Softness,
    pub anchored: Softness,
    pub joint: Softness,
    /// See [`Settings::solver_budget`].
    pub solver_budget: f32,
    pub joint_tolerance: f32,
    pub rest_depth: f32,
    pub slop: f32,
    pub push_speed: f32,
    pub heap_bounce_speed: f32,
    pub creep_speed: f32,
    pub load_speed: f32,
    pub hit_speed: f32,
    pub sleep_speed: f32,
    pub max_speed: f32,
    pub looseness: f32,
    pub min_penetration: f32,
}

impl Tuning {
    pub fn new(settings: &Settings) -> Result<Self> {
        let metre = check::between("pixelsPerMeter", settings.pixels_per_meter, limits::PIXELS_PER_METER)?;
        let hz = check::between("hz", settings.hz, limits::HZ)?;
        let down = if settings.y_axis == YAxis::Down { 1.0 } else { -1.0 };
        let gravity = settings.gravity.unwrap_or(vec2(0.0, down * GRAVITY * metre));
        let substeps = (SUBSTEP_RATE / hz).ceil().max(2.0);
        let substep = 1.0 / (hz * substeps);
        Ok(Self {
            metre,
            gravity: check::vector("gravity", gravity, limits::MAX_ACCELERATION * metre)?,
            sag: gravity.length() / (hz * hz),
            up: vec2(0.0, -down),
            hz,
            step: 1.0 / hz,
            substeps: substeps as u32,
            substep,
            substep_rate: 1.0 / substep,
            contact: Softness::new(CONTACT_HZ, CONTACT_DAMPING, substep),
            anchored: Softness::new(ANCHORED_HZ, CONTACT_DAMPING, substep),
            joint: Softness::new(JOINT_HZ, JOINT_DAMPING, substep),
            solver_budget: check::between("solverBudget", settings.solver_budget, limits::SOLVER_BUDGET)?,
            joint_tolerance: JOINT_TOLERANCE * metre,
            rest_depth: REST_DEPTH * metre,
            slop: SLOP * metre,
            push_speed: PUSH_SPEED * metre,
            heap_bounce_speed: HEAP_BOUNCE_SPEED * metre,
            creep_speed: CREEP_SPEED * metre,
            load_speed: LOAD_SPEED * metre,
            hit_speed: check::not_negative("hitSpeed", settings.hit_speed.unwrap_or(HIT_SPEED * metre))?,
            sleep_speed: SLEEP_SPEED * metre,
            max_speed: limits::MAX_SPEED * metre,
            looseness: LOOSENESS * metre,
            min_penetration: MIN_PENETRATION * metre,
        })
    }

    /// The same, for a solver that takes another number of sub-steps. The soft step's springs stay as they are.
    pub fn with_substeps(&self, substeps: u32) -> Self {
        let substep = 1.0 / (self.hz * substeps as f32);
        Self { substeps, substep, substep_rate: 1.0 / substep, ..self.clone() }
    }

    /// The slop for a body that may sink `max_penetration` deep into others: tiny bodies need a smaller one.
    #[inline(always)]
    pub fn slop_for<R: Real>(&self, max_penetration: R) -> R {
        (max_penetration * 0.25).at_most(max_penetration.splat(self.slop))
    }

    pub fn check_point(&self, name: &str, point: Vec2) -> Result<Vec2> {
        check::vector(name, point, limits::MAX_COORDINATE * self.metre)
    }

    pub fn check_velocity(&self, name: &str, velocity: Vec2) -> Result<Vec2> {
        check::vector(name, velocity, self.max_speed)
    }

    pub fn check_size(&self, name: &str, size: f32) -> Result<f32> {
        check::between(name, size, limits::MIN_SIZE * self.metre..=limits::MAX_COORDINATE * self.metre)
    }
}
