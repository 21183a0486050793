//! What the cuts and pixel tests of the table `shapes` are done to.

use std::f32::consts::TAU;

use crate::plan::Point;

/// The sides of the sprites, in pixels.
pub const SPRITE_SIZES: [u32; 3] = [32, 128, 512];

/// Three numbers from 0 to 1 for each index, which fill the cube evenly.
pub fn spread(index: usize) -> [f32; 3] {
    [0.819_172_513_4, 0.671_043_606_7, 0.549_700_477_9].map(|step: f64| (0.5 + step * index as f64).fract() as f32)
}

/// A concave body, and the blade that cuts it.
pub struct Slicing {
    /// Its place in the list.
    pub index: usize,
    /// Where the body is.
    pub at: Point,
    /// How it is turned.
    pub angle: f32,
    /// Its 64 points, in its own frame.
    pub outline: Vec<Point>,
    /// In the world.
    pub blade: [Point; 2],
}

/// Three hundred rough blobs with three to nine lobes, 10 m apart, each with a blade that passes near its middle.
pub fn slicings() -> Vec<Slicing> {
    let slicing = |index: usize| {
        let ([phase, turn, aside], lobes) = (spread(index), (3 + index % 7) as f32);
        let point = |k: usize| {
            let angle = k as f32 * TAU / 64.0;
            let radius = 1.0 + 0.3 * (lobes * angle + TAU * phase).sin() + 0.1 * spread(k * k + index)[0];
            [radius * angle.cos(), radius * angle.sin()]
        };
        let at = [10.0 * (index % 20) as f32, 10.0 * (index / 20) as f32];
        let blade = [-3.0, 3.0].map(|x| [at[0] + x, at[1] + aside - 0.5]);
        Slicing { index, at, angle: TAU * turn, outline: (0..64).map(point).collect(), blade }
    };
    (0..300).map(slicing).collect()
}

/// Whether a pixel of the sprite is solid: a five-armed star with a round hole.
pub fn is_solid(size: u32, x: u32, y: u32) -> bool {
    let [x, y] = [x, y].map(|place| (2 * place + 1) as f32 / size as f32 - 1.0);
    (0.2..0.72 + 0.28 * (5.0 * y.atan2(x)).cos()).contains(&x.hypot(y))
}

/// Places for one sprite's centre, from the other's, each with an angle. Their boxes always overlap. Those that are
/// not `turned` are on whole pixels.
pub fn poses(size: u32, turned: bool) -> Vec<(Point, f32)> {
    let pose = |index| {
        let [x, y, turn] = spread(index);
        let at = [x, y].map(|share| (2.0 * share - 1.0) * size as f32);
        if turned { (at, TAU * turn) } else { (at.map(f32::trunc), 0.0) }
    };
    (0..1000).map(pose).collect()
}

/// The row for a pixel test.
pub fn mask_row(size: u32, turned: bool) -> String {
    format!("Masks of {size} px, {}", if turned { "turned" } else { "not turned" })
}

/// The row for a slice.
pub const SLICE_ROW: &str = "Slice a 64-point concave body";
