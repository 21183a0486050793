//! Times cuts, craters and pixel tests in Carom.

use bench_protocol::calls::{Timing, time};
use bench_protocol::shapes::{self, SLICE_ROW, SPRITE_SIZES, spread};
use carom::geometry::{Mask, Placement};
use carom::{Body, Carve, Fracture, Shape, Sprite, Vec2, World, vec2};

pub fn timings() -> Vec<Timing> {
    let mut timings = cuts();
    timings.extend(craters());
    for (size, turned) in SPRITE_SIZES.into_iter().flat_map(|size| [(size, true), (size, false)]) {
        let mask = Mask::from_fn(size, size, |x, y| shapes::is_solid(size, x, y)).expect("the size is valid");
        let middle = Vec2::splat(0.5 * size as f32);
        let test = |(): &mut (), &(at, angle): &([f32; 2], f32)| {
            let at = Vec2::from(at);
            let placement =
                if turned { Placement::new(middle + at, angle, Vec2::ONE, middle) } else { Placement::at(at) };
            usize::from(mask.overlaps(&mask, placement))
        };
        timings.push(time(shapes::mask_row(size, turned), &shapes::poses(size, turned), || (), test));
    }
    timings
}

fn cuts() -> Vec<Timing> {
    let (cases, mut world) = (shapes::slicings(), World::new());
    let mut add = |case: &shapes::Slicing| {
        let body = Body::dynamic().at(case.at).angle(case.angle).with(Shape::polygon(case.outline.clone()));
        world.add(body).expect("the body is valid")
    };
    let bodies: Vec<_> = cases.iter().map(&mut add).collect();
    let slice =
        |world: &mut World, case: &shapes::Slicing| world.slice(case.blade).expect("it is valid")[0].pieces.len();
    let fracture = |world: &mut World, &body: &carom::BodyId| {
        world.fracture(Fracture::new(body, 12)).expect("it is valid").map_or(0, |cut| cut.pieces.len())
    };
    vec![
        time(SLICE_ROW, &cases, || world.clone(), slice),
        time("Fracture it in 12", &bodies, || world.clone(), fracture),
    ]
}

/// Craters of 0.6 m radius, 30 pixels, in hills of 4096 × 2048 pixels and in a polygon that is 1 km wide.
fn craters() -> Vec<Timing> {
    let height = |x: f32| 4.0 * (0.25 * x).sin() + 0.6 * (1.9 * x).sin() + 0.1 * (11.0 * x).sin();
    let is_ground = |x: u32, y: u32| 0.02 * (1024.0 - y as f32) < height(0.02 * (x as f32 - 2048.0));
    let image = Sprite::from(Mask::from_fn(4096, 2048, is_ground).expect("the size is valid")).pixel_size(0.02);
    let surface = (-5000..=5000).map(|index| 0.1 * index as f32).map(|x| vec2(x, height(x)));
    let polygon = Shape::polygon(surface.chain([vec2(500.0, -100.0), vec2(-500.0, -100.0)]));

    let mut timings = Vec::new();
    for (name, shape, size, dug) in
        [("image", Shape::sprite(image), [80.0, 16.0], 1000), ("polygon", polygon, [990.0, 40.0], 10_000)]
    {
        let place = |index: usize| {
            let [across, down, _] = spread(index);
            let x = size[0] * (across - 0.5);
            vec2(x, height(x) - size[1] * down)
        };
        let dig = |world: &mut World, &at: &Vec2| {
            world.carve(Carve::new(Shape::circle(0.6).at(at)).release(true)).expect("it is valid").len()
        };
        let (mut world, places) = (World::new(), (0..dug + 200).map(place).collect::<Vec<_>>());
        world.add(Body::fixed().with(shape)).expect("the terrain is valid");
        timings.push(time(format!("Crater in the {name}, first 200"), &places[..200], || world.clone(), dig));
        places[..dug].iter().for_each(|at| _ = dig(&mut world, at));
        timings.push(time(format!("Crater in the {name}, after {dug}"), &places[dug..], || world.clone(), dig));
    }
    timings
}
