//! The stores: bodies, their convex parts, the contacts and overlaps between those, and what happened to them.

mod bodies;
mod character;
mod coefficients;
mod contact;
mod contacts;
pub(crate) mod events;
pub(crate) mod extent;
pub(crate) mod graph;
mod ignored;
pub(crate) mod mass;
mod materials;
pub(crate) mod overlaps;
mod pair_set;
pub(crate) mod parts;
mod quads;
mod record;
pub(crate) mod roster;
mod script;
mod shapes;
pub(crate) mod solid;
pub(crate) mod tuning;

pub(crate) use bodies::{Bodies, Support, Waypoint};
pub use character::{Character, Surface};
pub(crate) use character::{Tether, Walker};
pub(crate) use coefficients::{Coefficients, Rulings};
pub(crate) use contact::{Contact, Material, Normal, Placed, Reuse, WarmStart, frame};
pub(crate) use contacts::Contacts;
pub(crate) use quads::{MassData, Motion, Rest, Transform};
pub(crate) use record::{Ancestor, ChunkId, Load, Record};
pub(crate) use script::Script;
pub(crate) use shapes::ShapePlace;

/// Two parts, by number.
pub(crate) type Pair = [u32; 2];

/// A number for a pair that does not depend on its order.
#[inline]
pub(crate) fn key([a, b]: Pair) -> u64 {
    u64::from(a.min(b)) << 32 | u64::from(a.max(b))
}
