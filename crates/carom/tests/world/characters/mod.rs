//! The character controller. Levels are written in metres with y up, and each is played in every [`Variant`].

mod bodies;
mod debris;
mod kept;
mod knocks;
mod terrain;

use carom::{Body, BodyId, Character, Settings, Shape, Vec2, World, YAxis, vec2};

use crate::common::near;

#[derive(Clone, Copy, Debug)]
struct Variant {
    /// From metres with y up to the world's units.
    scale: Vec2,
    hz: f32,
    /// Where the level's origin is, in metres.
    offset: f32,
}

/// A hero 0.6 m wide and 1.8 m high, whose origin is between its feet.
struct Game {
    variant: Variant,
    world: World,
    hero: Character,
}

fn each_game(play: impl Fn(&mut Game)) {
    let worlds = [(vec2(1.0, 1.0), 60.0, 0.0), (vec2(32.0, -32.0), 60.0, 300.0), (vec2(1.0, 1.0), 240.0, -7.0)];
    for (is_capsule, (scale, hz, offset)) in [false, true].into_iter().flat_map(|shape| worlds.map(|w| (shape, w))) {
        let variant = Variant { scale, hz, offset };
        println!("{variant:?}, capsule: {is_capsule}");
        let settings = Settings::default().pixels_per_meter(scale.x).gravity(scale * vec2(0.0, -10.0)).hz(hz);
        let mut world =
            World::with_settings(settings.y_axis(if scale.y < 0.0 { YAxis::Down } else { YAxis::Up })).unwrap();
        let shape = match is_capsule {
            true => Shape::capsule(scale * vec2(0.0, 0.3), scale * vec2(0.0, 1.5), 0.3 * scale.x),
            false => Shape::rect(0.6 * scale.x, 1.8 * scale.x).at(scale * vec2(0.0, 0.9)),
        };
        let body = world.add(Body::kinematic().at([offset * scale.x, 0.0]).with(shape)).unwrap();
        play(&mut Game { variant, hero: Character::new(&world, body).unwrap(), world });
    }
}

impl Game {
    fn add(&mut self, body: Body, shape: Shape) -> BodyId {
        let Variant { scale, offset, .. } = self.variant;
        let (at, velocity) = (scale * (body.at + vec2(offset, 0.0)), scale * body.velocity);
        self.world.add(body.at(at).velocity(velocity).with(shape)).unwrap()
    }

    fn polygon(&self, points: impl IntoIterator<Item = [f32; 2]>) -> Shape {
        Shape::polygon(points.into_iter().map(|point| self.variant.scale * Vec2::from(point)))
    }

    fn rect(&self, [left, bottom]: [f32; 2], [right, top]: [f32; 2]) -> Shape {
        self.polygon([[left, bottom], [right, bottom], [right, top], [left, top]])
    }

    fn block(&mut self, min: [f32; 2], max: [f32; 2]) -> BodyId {
        self.add(Body::fixed(), self.rect(min, max))
    }

    fn floor(&mut self) -> BodyId {
        self.block([-30.0, -1.0], [30.0, 0.0])
    }

    /// A slope of separate tiles that rises from x = 1.
    fn slope(&mut self, degrees: f32, tiles: u32) {
        let rise = 0.5 * degrees.to_radians().tan();
        for (x, y) in (0..tiles).map(|tile| (1.0 + 0.5 * tile as f32, rise * tile as f32)) {
            self.add(Body::fixed().at([x, y]), self.polygon([[0.0, -1.0], [0.5, -1.0], [0.5, rise], [0.0, 0.0]]));
        }
    }

    fn place(&self, body: BodyId) -> Vec2 {
        self.world.body(body).unwrap().at() / self.variant.scale - vec2(self.variant.offset, 0.0)
    }

    fn at(&self) -> Vec2 {
        self.place(self.hero.body())
    }

    /// A point of the level, in the world.
    fn point(&self, point: impl Into<Vec2>) -> Vec2 {
        self.variant.scale * (point.into() + vec2(self.variant.offset, 0.0))
    }

    fn put(&mut self, at: [f32; 2]) {
        let at = self.point(at);
        self.world.body_mut(self.hero.body()).unwrap().set_at(at).unwrap();
    }

    fn jump(&mut self, speed: f32) {
        self.hero.velocity.y = speed * self.variant.scale.y;
    }

    /// Runs at `speed`, and returns where the hero was after each step and whether it was on the ground.
    fn run(&mut self, speed: f32, seconds: f32) -> Vec<(Vec2, bool)> {
        let steps = (seconds * self.variant.hz).round() as usize;
        let step = |_| {
            self.hero.velocity.x = speed * self.variant.scale.x;
            self.hero.update(&mut self.world).unwrap();
            self.world.step();
            (self.at(), self.hero.ground().is_some())
        };
        (0..steps).map(step).collect()
    }

    /// Runs without leaving the ground or losing any speed.
    #[track_caller]
    fn run_freely(&mut self, speed: f32, seconds: f32) {
        self.run(0.0, 0.1);
        let start = self.at().x;
        let path = self.run(speed, seconds);
        assert_eq!(path.iter().find(|step| !step.1), None, "left the ground");
        near("distance", self.at().x - start, speed * seconds, 0.01);
    }
}

fn highest(path: &[(Vec2, bool)]) -> f32 {
    path.iter().map(|step| step.0.y).fold(f32::MIN, f32::max)
}
