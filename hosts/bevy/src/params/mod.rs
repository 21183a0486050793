//! System parameters for queries, contacts and forces.

mod collisions;
mod forces;
mod spatial;

pub use collisions::{Collisions, Contact};
pub use forces::Forces;
pub(crate) use forces::{Pushes, apply_pushes};
pub use spatial::{CastHit, PointProjection, SpatialQuery, SpatialQueryFilter};
