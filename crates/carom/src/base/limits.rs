//! The ranges of values that a world accepts. Anything past them is refused with an error that names it.
//!
//! Lengths are given in metres, and scale with [`Settings::pixels_per_meter`](crate::Settings::pixels_per_meter).

use std::ops::RangeInclusive;

/// m: the largest coordinate or size. An `f32` resolves 1 mm up to 16 km from the origin, and 6 cm at this limit.
pub const MAX_COORDINATE: f32 = 1e6;
/// m: the smallest radius, width or height.
pub const MIN_SIZE: f32 = 1e-4;
/// m: a cut drops each fragment whose thickness, taken as twice its area over its perimeter, is less than this. Such a
/// sliver cannot be seen, and is thinner than contacts can keep apart.
pub const MIN_THICKNESS: f32 = 1e-3;
/// m/s: the greatest speed along either axis. A body that would go faster is held to it.
pub const MAX_SPEED: f32 = 2000.0;
/// rad/s: the greatest spin, which is that of a 1 cm ball rolling at 50 m/s. A body that would go faster is held to it.
pub const MAX_SPIN: f32 = 1e5;
/// m/s²: the strongest gravity, which reaches the speed limit in one step.
pub const MAX_ACCELERATION: f32 = 1e5;
/// kg/m²: the greatest density, at which the inertia of the largest body still fits an `f32`.
pub const MAX_DENSITY: f32 = 1e9;
/// kg: a mass that a body is given, within which products of masses and of their inverses fit an `f32`.
pub const MASS: RangeInclusive<f32> = 1e-9..=1e18;
/// kg·m²: an inertia that a body is given: those masses at a millimetre and at a kilometre.
pub const INERTIA: RangeInclusive<f32> = 1e-15..=1e24;
/// The greatest friction, damping, gravity scale, scale or spring rate, far past the point where more makes no difference.
pub const MAX_FACTOR: f32 = 1e6;
/// The greatest restitution, at which a ball that drops 20 cm rebounds at 20 m/s.
pub const MAX_RESTITUTION: f32 = 10.0;
/// m³/s²: the strongest attraction, which gives the Earth's gravity at 100 km.
pub const MAX_ATTRACTION: f32 = 1e11;
/// Steps in a second.
pub const HZ: RangeInclusive<f32> = 1.0..=10_000.0;
/// Units in a metre, within which squares of lengths stay well inside the range of an `f32`.
pub const PIXELS_PER_METER: RangeInclusive<f32> = 1e-3..=1e4;
/// The most points in one chain or polygon, holes included: a hundred times a detailed coastline.
pub const MAX_POINTS: usize = 1_000_000;
/// The most corners in the staircase around a sprite's solid pixels: those of a cave that fills the largest image, or of
/// noise 1,600 pixels square.
pub const MAX_CORNERS: usize = 2_000_000;
/// In cells: how far a tile's shapes may reach from the middle of its own. A picture of a tree takes about ten.
pub const MAX_TILE_REACH: u32 = 64;
/// The most materials in a tile map's legend. Each becomes a shape, which setting a tile must look at.
pub const MAX_TILE_MATERIALS: usize = 4096;
/// The most cells in a tile map, times its materials. Each material has a mask, and these then take 200 MB.
pub const MAX_TILE_CELLS: usize = 1 << 30;
/// The most runs of whole cells, and parts of other cells, in a tile map: those of noise 4,000 cells square.
pub const MAX_TILE_PIECES: usize = 4_000_000;
/// The most bodies in a world, and likewise joints, ignored pairs and entries in a script. So many bodies take seconds to step.
pub const MAX_ITEMS: usize = 1_000_000;
/// The most convex parts that adding a body may bring a world to. Each takes up to a kilobyte.
pub const MAX_PARTS: usize = 2_000_000;
/// How deep arrays and objects may nest in a body's data: as deep as the reader of a save goes.
pub const MAX_NESTING: usize = 127;
/// The size of a gear's or a pulley's ratio, within which both bodies still count in an `f32`.
pub const RATIO: RangeInclusive<f32> = 1e-3..=1e3;

/// How many times its usual work the solver for heavy loads may do in a step.
pub const SOLVER_BUDGET: RangeInclusive<f32> = 0.0..=1e4;

/// The greatest stiffness of a spring, in the world's units: far past what a sub-step can tell from rigid.
pub const MAX_STIFFNESS: f32 = 1e20;
