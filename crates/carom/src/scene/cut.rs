//! Descriptions of cuts and explosions.

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::{BodyKey, BodyType, Shape, Vec2};

fn all_layers() -> u32 {
    u32::MAX
}

fn is_all_layers(layers: &u32) -> bool {
    *layers == u32::MAX
}

/// Declares a kind of cut: its own fields, and then those that all kinds have.
macro_rules! cut {
    ($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* }) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        $(#[$meta])*
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
            /// The types of body that it acts on, in place of its usual ones.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            pub types: Option<Vec<BodyType>>,
            /// It cuts only shapes that are on one of these layers. By default all.
            #[serde(default = "all_layers", skip_serializing_if = "is_all_layers")]
            pub layers: u32,
            /// The speed at which the pieces of a body move off from their common centre.
            #[serde(default, skip_serializing_if = "is_default")]
            pub push: f32,
            /// Whether what it parts from a fixed or kinematic body becomes dynamic, and so falls.
            #[serde(default, skip_serializing_if = "is_default")]
            pub release: bool,
        }

        impl $name {
            fn of($($field: $type),*) -> Self {
                Self { $($field,)* types: None, layers: all_layers(), push: 0.0, release: false }
            }

            /// Makes it act on these types of body, in place of its usual ones.
            #[must_use]
            pub fn types(self, types: impl Into<Vec<BodyType>>) -> Self {
                Self { types: Some(types.into()), ..self }
            }

            setters! {
                /// Makes it cut only shapes that are on one of these layers.
                layers: u32,
                /// Moves the pieces of a body off from their common centre at this speed. Momentum is kept.
                push: f32,
                /// Sets whether what it parts from a fixed or kinematic body becomes dynamic, and so falls.
                release: bool,
            }
        }
    };
}

cut! {
    /// A cut along a path. It acts on dynamic bodies unless told otherwise. An array or a `Vec` of points is one.
    #[serde(expecting = "an object with a `path`")]
    Slice {
        /// Two or more points of the world.
        path: Vec<Vec2>,
        /// The width of the strip that it removes. With none, a path that stops inside a body changes nothing.
        #[serde(default, skip_serializing_if = "is_default")]
        width: f32,
        /// The only body that it cuts.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        body: Option<BodyKey>,
    }
}

impl Default for Slice {
    /// A cut with no path yet, to hold the settings of a [`Blade`](crate::Blade).
    fn default() -> Self {
        Self::of(Vec::new(), 0.0, None)
    }
}

impl Slice {
    /// A cut of no width along `path`.
    pub fn along(path: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::of(path.into_iter().map(Into::into).collect(), 0.0, None)
    }

    setters! {
        /// Makes it remove a strip this wide, with square ends and round bends.
        width: f32,
    }

    /// Makes it cut this body alone.
    #[must_use]
    pub fn body(self, body: impl Into<BodyKey>) -> Self {
        Self { body: Some(body.into()), ..self }
    }
}

impl<P: Into<Vec2>, const N: usize> From<[P; N]> for Slice {
    fn from(path: [P; N]) -> Self {
        Self::along(path)
    }
}

impl<P: Into<Vec2>> From<Vec<P>> for Slice {
    fn from(path: Vec<P>) -> Self {
        Self::along(path)
    }
}

cut! {
    /// The removal of all that a shape covers. It acts on every type of body unless told otherwise. A [`Shape`] is one.
    #[serde(expecting = "an object with a `shape`")]
    Carve {
        /// What to remove, in world coordinates. Its material and filter play no part.
        shape: Shape,
        /// The only body that it cuts.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        body: Option<BodyKey>,
    }
}

impl Carve {
    /// Removes what `shape` covers, which is in world coordinates.
    pub fn new(shape: Shape) -> Self {
        Self::of(shape, None)
    }

    /// Makes it cut this body alone.
    #[must_use]
    pub fn body(self, body: impl Into<BodyKey>) -> Self {
        Self { body: Some(body.into()), ..self }
    }
}

impl From<Shape> for Carve {
    fn from(shape: Shape) -> Self {
        Self::new(shape)
    }
}

cut! {
    /// The breaking of a body into Voronoi cells. It acts on a dynamic body unless told otherwise.
    #[serde(expecting = "an object with `body` and `pieces`")]
    Fracture {
        /// The body to break.
        body: BodyKey,
        /// The number of cells. One that falls apart, as across a notch, gives a piece for each part.
        pieces: u32,
        /// The same seed gives the same pieces.
        #[serde(default)]
        seed: u64,
        /// A point of impact in the world, near which the pieces are smaller.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at: Option<Vec2>,
    }
}

impl Fracture {
    /// Breaks `body` into about this many pieces.
    pub fn new(body: impl Into<BodyKey>, pieces: u32) -> Self {
        Self::of(body.into(), pieces, 0, None)
    }

    setters! {
        /// Chooses the pattern: the same seed gives the same pieces.
        seed: u64,
    }

    /// Makes the pieces smaller near this point of the world.
    #[must_use]
    pub fn at(self, impact: impl Into<Vec2>) -> Self {
        Self { at: Some(impact.into()), ..self }
    }
}

/// The adding of all that a shape covers to a body, as a [`Carve`] takes it away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields, expecting = "an object with `body` and `shape`")]
pub struct Fill {
    /// The body that grows.
    pub body: BodyKey,
    /// What to add, in world coordinates. Its material and filter play no part.
    pub shape: Shape,
    /// For a tile map: the symbol of the tile that its empty cells get. By default `#`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tile: Option<char>,
}

impl Fill {
    /// Adds to `body` what `shape` covers, which is in world coordinates.
    pub fn new(body: impl Into<BodyKey>, shape: Shape) -> Self {
        Self { body: body.into(), shape, tile: None }
    }

    setters! {
        /// Makes it put this tile in the empty cells of a tile map.
        tile: char,
    }
}

/// A blast that pushes dynamic bodies by the outline that they turn toward it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields, expecting = "an object with `at`, `radius` and `impulse`")]
pub struct Explosion {
    /// Its centre.
    pub at: Vec2,
    /// The distance at which it has faded to nothing. It fades evenly.
    pub radius: f32,
    /// The impulse on each unit of length that faces it, at its centre. A negative one pulls.
    pub impulse: f32,
    /// It meets only shapes that are on one of these layers. By default all.
    #[serde(default = "all_layers", skip_serializing_if = "is_all_layers")]
    pub layers: u32,
}

impl Explosion {
    /// A blast that gives `impulse` to each unit of length that faces it, fading to nothing at `radius`.
    pub fn new(at: impl Into<Vec2>, radius: f32, impulse: f32) -> Self {
        Self { at: at.into(), radius, impulse, layers: all_layers() }
    }

    setters! {
        /// Makes it meet only shapes that are on one of these layers.
        layers: u32,
    }
}
