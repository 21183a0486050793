//! Traces a mask whole, as tiles and in chunks, and makes a body of it.
#![no_main]

use carom::geometry::{Mask, Region};
use carom::{Body, Shape, World};
use libfuzzer_sys::fuzz_target;

fn parts_area(region: &Region) -> f32 {
    region.convex_parts().iter().map(|part| part.mass_properties().area).sum()
}

fuzz_target!(|bytes: &[u8]| {
    let &[width, zoom, chunk, ref bits @ ..] = bytes else { return };
    let (columns, zoom, chunk) = (1 + u32::from(width % 70), 1 + u32::from(zoom % 3), 4 + u32::from(chunk % 64));
    let is_set = |bit: u32| bits[bit as usize / 8] >> (bit % 8) & 1 == 1;
    let (width, height) = (zoom * columns, zoom * (8 * bits.len() as u32 / columns));
    let Ok(mask) = Mask::from_fn(width, height, |x, y| is_set(y / zoom * columns + x / zoom)) else { return };
    let (pixels, outline) = (mask.count() as f32, mask.trace());

    assert_eq!(mask.trace_squares().area(), pixels);
    assert!((outline.area() - pixels).abs() <= 0.05 * pixels, "{pixels} pixels have an area of {}", outline.area());
    assert!((parts_area(&outline) - outline.area()).abs() <= 1e-3 * pixels, "the parts do not cover the outline");
    for point in outline.rings().flatten() {
        assert!(mask.closest_point(*point, 1.5).is_some(), "{point} is far from every pixel");
    }
    for y in (0..height).step_by(chunk as usize) {
        for x in (0..width).step_by(chunk as usize) {
            assert!(parts_area(&mask.trace_rect([x, y, chunk, chunk])).is_finite());
        }
    }

    let mut world = World::new();
    assert_eq!(world.add(Body::dynamic().with(Shape::sprite(mask))).is_ok(), pixels > 0.0);
    carom_fuzz::exercise(&mut world, 0);
});
