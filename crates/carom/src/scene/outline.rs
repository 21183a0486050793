//! The area that a shape fills.

use carom_geometry::{Chunks, Convex, Region};

use crate::{Geometry, Pose, Shape, Vec2};

impl Geometry {
    /// The one convex that it is, if it is written as one.
    pub fn convex(&self) -> Option<Convex> {
        Some(match *self {
            Self::Circle { radius } => Convex::circle(Vec2::ZERO, radius),
            Self::Rect { size, radius } => Convex::rect(size.x, size.y).rounded(radius),
            Self::Capsule { from, to, radius } => Convex::capsule(from, to, radius),
            Self::Polygon { ref points, ref holes, radius } if radius > 0.0 => {
                Region::new(points, holes).ok()?.convex_parts().first()?.rounded(radius)
            }
            _ => return None,
        })
    }

    /// The area that it fills, with 64 edges to a turn of rounding. It is empty for a segment, a chain, and a sprite
    /// that is not in a world.
    pub fn outline(&self) -> Region {
        match (self.convex(), self) {
            (Some(convex), _) => Region::from(&convex),
            (None, Self::Polygon { points, holes, .. }) => Region::new(points, holes).unwrap_or_default(),
            _ => self.chunks().map(Chunks::merged).unwrap_or_default(),
        }
    }

    /// The same area in small pieces, if it is a region, or a sprite that is in a world. A crater replaces only a few.
    pub fn chunks(&self) -> Option<&Chunks> {
        match self {
            Self::Region(chunks) => Some(chunks),
            Self::Sprite(sprite) => sprite.outline(),
            _ => None,
        }
    }
}

impl Shape {
    /// Its place in its body.
    pub fn pose(&self) -> Pose {
        Pose::new(self.at, self.angle)
    }

    pub(crate) fn chunks(&self) -> Option<&Chunks> {
        self.geometry.chunks()
    }
}
