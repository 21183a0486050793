//! Functions and random numbers that give the same bits on every machine, for game code that must replay exactly.
//!
//! Addition, multiplication, division and `sqrt` do so already. The standard library's trigonometry does not: it calls
//! the platform's, whose last digit differs between systems.
//!
//! ```
//! use carom::math;
//! let mut world = carom::World::new();
//! let aim = world.random().between(-0.1, 0.1);
//! let velocity = 20.0 * carom::vec2(math::cos(aim), math::sin(aim));
//! assert!((math::atan2(velocity.y, velocity.x) - aim).abs() < 1e-6);
//! ```

pub use carom_geometry::Random;

/// The sine of an angle in radians.
pub fn sin(angle: f32) -> f32 {
    crate::Rot::new(angle).sin
}

/// The cosine of an angle in radians.
pub fn cos(angle: f32) -> f32 {
    crate::Rot::new(angle).cos
}

/// The angle from +x to the point (`x`, `y`), from -π to π.
pub fn atan2(y: f32, x: f32) -> f32 {
    crate::Rot { cos: x, sin: y }.angle()
}
