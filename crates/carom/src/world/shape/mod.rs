//! Adding, reading, changing and removing the shapes of bodies.

mod edit;
mod refit;
mod view;

pub use edit::ShapeMut;
pub use view::ShapeRef;
