//! Slices, carves and shatters a body whose points lie on a coarse grid, or a hair off it.
#![no_main]

use carom::geometry::Mask;
use carom::{Body, BodyType, Carve, Fracture, Shape, Slice, Sprite, Vec2, World, vec2};
use libfuzzer_sys::arbitrary::{Result, Unstructured};
use libfuzzer_sys::fuzz_target;

struct Input<'a> {
    bytes: Unstructured<'a>,
    /// The grid's spacing, in metres.
    unit: f32,
}

impl Input<'_> {
    fn coordinate(&mut self) -> Result<f32> {
        let byte: u8 = self.bytes.arbitrary()?;
        let off = [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.5, 0.3, 1e-2, -1e-3, 1e-4, -1e-5, 1e-6, -1e-6];
        Ok(self.unit * (f32::from(byte % 16) - 8.0 + off[usize::from(byte / 16)]))
    }

    fn size(&mut self) -> Result<f32> {
        self.coordinate().map(f32::abs)
    }

    fn point(&mut self) -> Result<Vec2> {
        Ok(vec2(self.coordinate()?, self.coordinate()?))
    }

    fn points(&mut self) -> Result<Vec<Vec2>> {
        (0..self.bytes.int_in_range(2..=12)?).map(|_| self.point()).collect()
    }

    fn shape(&mut self) -> Result<Shape> {
        let shape = match self.bytes.int_in_range(0..=7)? {
            0 => Shape::polygon(self.points()?),
            1 => Shape::polygon_with_holes(self.points()?, [self.points()?]),
            2 => Shape::circle(self.size()?).at(self.point()?),
            3 => Shape::rect(self.size()?, self.size()?).at(self.point()?),
            4 => Shape::capsule(self.point()?, self.point()?, self.size()?),
            5 => Shape::chain(self.points()?),
            kind => {
                let rows: [u8; 8] = self.bytes.arbitrary()?;
                let mask = Mask::from_fn(8, 8, |x, y| rows[y as usize] >> x & 1 == 1).unwrap();
                Shape::sprite(if kind == 6 {
                    Sprite::tiles(mask, self.unit)
                } else {
                    Sprite::from(mask).pixel_size(self.unit)
                })
            }
        };
        Ok(shape.angle(*self.bytes.choose(&[0.0, 0.0, 0.0, 1e-6, 0.7, std::f32::consts::FRAC_PI_2])?))
    }

    fn body(&mut self) -> Result<Body> {
        let body = self.bytes.choose(&[Body::dynamic, Body::fixed, Body::kinematic])?();
        let shapes = (0..self.bytes.int_in_range(1..=3)?).map(|_| self.shape()).collect::<Result<_>>()?;
        Ok(Body { shapes, ..body })
    }

    fn cut(&mut self, world: &mut World) -> Result<()> {
        let (types, release) = ([BodyType::Dynamic, BodyType::Fixed, BodyType::Kinematic], self.bytes.arbitrary()?);
        let (hash, first) = (world.hash(), world.bodies().next().map(|body| body.id()));
        let done = match (self.bytes.int_in_range(0..=3)?, first) {
            (0, _) => world.slice(Slice::along(self.points()?).types(types).release(release)).map(drop),
            (1, _) => {
                let slice = Slice::along(self.points()?).width(self.size()?);
                world.slice(slice.types(types).release(release)).map(drop)
            }
            (2, Some(body)) => {
                let fracture = Fracture::new(body, self.bytes.int_in_range(1..=9)?).at(self.point()?);
                world.fracture(fracture.types(types).release(release)).map(drop)
            }
            _ => world.carve(Carve::new(self.shape()?).release(release)).map(drop),
        };
        assert!(done.is_ok() || world.hash() == hash, "a refused cut changed the world");
        Ok(())
    }
}

fn area(world: &World) -> f32 {
    world.bodies().map(|body| body.area()).sum()
}

fn run(mut bytes: Unstructured) -> Result<()> {
    let mut input = Input { unit: *bytes.choose(&[1.0, 0.1, 1e-3, 1e3])?, bytes };
    let mut world = World::new();
    let Ok(_) = world.add(input.body()?) else { return Ok(()) };
    while !input.bytes.is_empty() && carom_fuzz::is_small(&world) {
        let before = area(&world);
        input.cut(&mut world)?;
        assert!(area(&world) <= before + 0.01 * input.unit * input.unit, "a cut made {before} into {}", area(&world));
    }
    world.bodies().for_each(|body| _ = body.mesh());
    carom_fuzz::exercise(&mut world, 1);
    Ok(())
}

fuzz_target!(|bytes: &[u8]| {
    _ = run(Unstructured::new(bytes));
});
