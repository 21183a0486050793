//! Adding, reading, changing and removing bodies.

mod between;
mod build;
mod edit;
mod outline;
mod pixels;
mod reshape;
mod view;

pub use edit::BodyMut;
pub use outline::Mesh;
pub use pixels::Pixel;
pub use view::BodyRef;
