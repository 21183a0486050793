//! What a game puts on its entities. These hold values alone: [`sync`](crate::sync) takes them to the engine.

mod body;
mod character;
mod collider;
mod field;
mod joint;
mod material;
mod order;

use bevy_app::App;
use bevy_ecs::component::{Component, Mutable};
use bevy_reflect::GetTypeRegistration;

pub use body::*;
pub use character::*;
pub use collider::*;
pub use field::*;
pub use joint::*;
pub use material::*;
pub(crate) use order::SpawnOrder;

/// Something to do to an app for each of a list of components.
pub(crate) trait Registrar {
    fn register<C: Component<Mutability = Mutable> + Clone + GetTypeRegistration>(app: &mut App);
}

/// Registers every component that the engine follows.
pub(crate) fn register_all<R: Registrar>(app: &mut App) {
    macro_rules! register {
        ($($component:ty),+) => { $(R::register::<$component>(app);)+ };
    }
    register!(RigidBody, RigidBodyDisabled, LinearVelocity, AngularVelocity, LinearDamping, AngularDamping);
    register!(GravityScale, LockedAxes, Mass, AngularInertia, CenterOfMass, Sleeping, SleepingDisabled);
    register!(Collider, ColliderDisabled, ColliderDensity, Friction, Restitution, RollingResistance, Conveyor);
    register!(CollisionLayers, Sensor, OneWay, ForceField, Joint, JointDisabled, CharacterController);
}
