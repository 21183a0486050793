//! A sprite's image, sampled for the pixels of a picture.

use carom::geometry::Placement;
use carom::{Vec2, vec2};
use image::RgbaImage;

/// The most samples along each side of a pixel of the picture. More cost time and hardly show.
const MAX_SAMPLES: f32 = 3.0;

/// An image as it lies in the picture.
pub struct Texture<'a> {
    image: &'a RgbaImage,
    /// Where the picture's corner is in the image, and the steps to the next pixel across and down.
    origin: Vec2,
    steps: [Vec2; 2],
    samples: u32,
}

impl<'a> Texture<'a> {
    /// `placement` puts the image in a frame, and `to_picture` takes that frame to the picture's pixels.
    pub fn new(image: &'a RgbaImage, placement: Placement, to_picture: impl Fn(Vec2) -> Vec2) -> Self {
        // Measuring across the whole image keeps rounding error well below one of its pixels.
        let size = vec2(image.width() as f32, image.height() as f32);
        let corner = to_picture(placement * Vec2::ZERO);
        let across = (to_picture(placement * (size * Vec2::X)) - corner) / size.x;
        let down = (to_picture(placement * (size * Vec2::Y)) - corner) / size.y;
        let to_image = |offset: Vec2| vec2(offset.perp_dot(down), across.perp_dot(offset)) / across.perp_dot(down);
        let samples = across.length_recip().ceil().clamp(2.0, MAX_SAMPLES) as u32;
        Self { image, origin: to_image(-corner), steps: [Vec2::X, Vec2::Y].map(to_image), samples }
    }

    /// The mean colour under a pixel of the picture, unless the image is clear there.
    pub fn colour_at(&self, x: usize, y: usize) -> Option<[u8; 3]> {
        let (mut sums, mut weight) = ([0; 3], 0);
        for sample in 0..self.samples * self.samples {
            let within =
                (vec2((sample % self.samples) as f32, (sample / self.samples) as f32) + 0.5) / self.samples as f32;
            let at = self.origin + (x as f32 + within.x) * self.steps[0] + (y as f32 + within.y) * self.steps[1];
            let texel =
                self.image[((at.x as u32).min(self.image.width() - 1), (at.y as u32).min(self.image.height() - 1))];
            weight += u32::from(texel[3]);
            (0..3).for_each(|channel| sums[channel] += u32::from(texel[channel]) * u32::from(texel[3]));
        }
        (weight > 0).then(|| sums.map(|sum| (sum / weight) as u8))
    }
}
