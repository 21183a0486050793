//! Adding, reading, changing and removing bodies.

mod between;
mod build;
mod edit;
mod outline;
mod parts;
mod pixels;
mod reshape;
mod role;
mod scale;
mod tiles;
mod view;
mod weigh;

pub use edit::BodyMut;
pub use outline::Mesh;
pub(crate) use parts::Piece;
pub use pixels::Pixel;
pub(crate) use scale::check_scale;
pub use view::BodyRef;
