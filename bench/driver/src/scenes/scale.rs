//! Scenes that come in any size with the same work for each body, to show what size alone costs.

use carom::{Scene, Shape};

use super::{Random, falling, grid, ground, loose, sleepless};

/// Bodies in each column of the heap. A larger heap is wider and no deeper, so each body has as many contacts.
const ROWS: u32 = 25;

/// Metres between the bodies as they start.
const PITCH: f32 = 0.6;

/// `count` circles and boxes fall a short way into a trough, and never sleep.
pub fn heap(count: u32) -> Scene {
    let (mut random, columns) = (Random::new(7), count / ROWS);
    let (width, height) = (PITCH * columns as f32, PITCH * ROWS as f32);
    let [left, right] = [-0.5, 0.5].map(|side| Shape::rect(2.0, height).at([side * (width + 2.0), 0.5 * height]));
    let trough = ground([Shape::rect(width + 4.0, 2.0).at([0.0, -1.0]), left, right]);
    let load = grid(ROWS, columns).map(|(j, i)| {
        let shape = if random.below(2) == 0 { Shape::circle(0.25) } else { Shape::rect(0.4, 0.4) };
        let x = PITCH * (i + 0.5) - 0.5 * width + random.between(-0.01, 0.01);
        loose(shape, [x, PITCH * (j + 0.5)]).angle(random.angle())
    });
    sleepless(falling([trough].into_iter().chain(load)))
}
