//! The map between a world and the pixels of a picture.

use carom::{Aabb, Vec2, YAxis, vec2};

/// What a picture shows, and how large it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Pixels in a unit of the world.
    pub scale: f32,
    /// The point of the world in the middle of the picture.
    pub center: Vec2,
    /// Which way the world's y grows in the picture.
    pub y_axis: YAxis,
}

impl View {
    /// The closest view of this width and height that shows all of `bounds`.
    pub fn fit([width, height]: [usize; 2], bounds: Aabb, y_axis: YAxis) -> Self {
        let scale = (vec2(width as f32, height as f32) / bounds.size()).min_element();
        Self { width, height, scale, center: bounds.center(), y_axis }
    }

    /// The width and height.
    pub fn size(&self) -> Vec2 {
        vec2(self.width as f32, self.height as f32)
    }

    /// The box of the world that it shows.
    pub fn bounds(&self) -> Aabb {
        Aabb::around([Vec2::ZERO, self.size()].map(|corner| self.to_world(corner)))
    }

    /// Where a point of the world is, in pixels from the top left corner.
    pub fn to_pixels(&self, point: Vec2) -> Vec2 {
        (point - self.center) * self.axes() + 0.5 * self.size()
    }

    /// The point of the world at a place in the picture.
    pub fn to_world(&self, pixel: Vec2) -> Vec2 {
        (pixel - 0.5 * self.size()) / self.axes() + self.center
    }

    /// The scale along each axis, with its sign.
    fn axes(&self) -> Vec2 {
        vec2(self.scale, if self.y_axis == YAxis::Up { -self.scale } else { self.scale })
    }
}
