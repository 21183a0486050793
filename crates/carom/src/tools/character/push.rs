//! What a character does to dynamic bodies. Its own body stops at them, since a kinematic one would crush them.

use carom_geometry::real::Real;

use super::Surface;
use crate::model::MassData;
use crate::{Result, Vec2, World};

/// Ground bears at most this many times its own mass. The solver would let more squeeze it into what it rests on.
const MAX_LOAD: f32 = 5.0;

/// Pushes a surface against `normal` until it keeps up with `velocity`, with no more than `force`. Returns the speed at
/// which it then gives way.
pub(super) fn run_into(world: &mut World, surface: &Surface, normal: Vec2, velocity: Vec2, force: f32) -> Result<f32> {
    let body = world.body(surface.body)?;
    let giving = -body.velocity_at(surface.point).dot(normal);
    let (MassData { inverse_mass, inverse_inertia, .. }, lever) =
        (world.bodies.mass[surface.body.slot], (surface.point - body.center()).perp_dot(normal));
    let (response, closing) = (inverse_mass + inverse_inertia * lever * lever, -velocity.dot(normal) - giving);
    let impulse = (closing * response.inverse_or_zero()).at_most(force * world.tuning.step);
    if impulse <= 0.0 {
        return Ok(giving);
    }
    world.body_mut(surface.body)?.apply_impulse_at(-impulse * normal, surface.point)?;
    Ok(giving + impulse * response)
}

/// Puts the weight of `mass` on the ground, if that is dynamic.
pub(super) fn stand_on(world: &mut World, ground: &Surface, mass: f32) -> Result<()> {
    let load = mass.at_most(MAX_LOAD * world.body(ground.body)?.mass());
    let weight = load * world.gravity();
    if load > 0.0 { world.body_mut(ground.body)?.apply_force_at(weight, ground.point) } else { Ok(()) }
}
