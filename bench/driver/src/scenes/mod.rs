//! The scenes that are timed. They are in metres, with y up.

mod bursts;
pub mod loads;
mod queries;
mod rain;
mod scale;
mod standard;
mod varied;

use bench_protocol::questions::Batch;
use carom::{Body, Scene, Settings, Shape, Vec2};

pub use scale::heap;
pub use standard::ball_pit;

/// A scene that is built in.
pub struct Entry {
    pub name: &'static str,
    pub steps: u64,
    /// Whether nothing in it should move, so that any movement is drift.
    pub stacked: bool,
    pub build: fn() -> Scene,
    /// The queries that follow each step.
    pub rounds: fn() -> Vec<Vec<Batch>>,
}

/// Scenes that share a table and a mean.
pub struct Group {
    pub name: &'static str,
    pub title: &'static str,
    pub scenes: &'static [Entry],
}

const fn moving(name: &'static str, steps: u64, build: fn() -> Scene) -> Entry {
    Entry { name, steps, stacked: false, build, rounds: Vec::new }
}

const fn stacked(name: &'static str, steps: u64, build: fn() -> Scene) -> Entry {
    Entry { stacked: true, ..moving(name, steps, build) }
}

pub const GROUPS: [Group; 5] = [
    Group {
        name: "standard",
        title: "Standard scenes",
        scenes: &[
            stacked("large_pyramid", 500, standard::large_pyramid),
            stacked("many_pyramids", 200, standard::many_pyramids),
            moving("joint_grid", 500, standard::joint_grid),
            moving("tumbler", 750, standard::tumbler),
            moving("smash", 300, standard::smash),
            moving("spinner", 500, standard::spinner),
            moving("washer", 500, standard::washer),
            moving("junkyard", 800, standard::junkyard),
            moving("compounds", 500, standard::compounds),
            moving("rain", rain::STEPS, rain::scene),
            moving("ball_pit", 600, standard::ball_pit),
            moving("gas", 600, || standard::gas(100)),
        ],
    },
    Group {
        name: "varied",
        title: "Varied scenes",
        scenes: &[
            moving("mixed_shapes", 600, varied::mixed_shapes),
            moving("mixed_sizes", 600, varied::mixed_sizes),
            moving("bouncy_crowd", 600, varied::bouncy_crowd),
            moving("hundred", 6000, varied::hundred),
            moving("sleepy_level", 1200, varied::sleepy_level),
        ],
    },
    Group {
        name: "bursts",
        title: "Bursts",
        scenes: &[
            moving("pack_100", 240, || bursts::pack(10, 10)),
            moving("pack_400", 240, || bursts::pack(20, 20)),
            moving("pack_2000", 240, || bursts::pack(50, 40)),
            moving("bouncy_chains", 240, bursts::chains),
            moving("hot_gas", 240, bursts::hot_gas),
        ],
    },
    Group {
        name: "query",
        title: "Query scenes",
        scenes: &[
            Entry { rounds: queries::queries_rounds, ..moving("queries", 200, queries::queries) },
            Entry {
                rounds: queries::tile_world_rounds,
                ..moving("tile_world", queries::TILE_STEPS, queries::tile_world)
            },
        ],
    },
    Group {
        name: SCALE,
        title: "Scale",
        scenes: &[
            moving("heap_10k", 300, || scale::heap(10_000)),
            moving("heap_100k", 300, || scale::heap(100_000)),
            moving("gas_10k", 300, || standard::gas(100)),
            moving("gas_100k", 300, || standard::gas(316)),
        ],
    },
];

/// The group that has each scene small and then large. It is slow in the peers, and so runs only when it is named.
pub const SCALE: &str = "scale";

/// In m/s².
pub const GRAVITY: f32 = 10.0;

/// A scene under [`GRAVITY`].
pub fn falling(bodies: impl IntoIterator<Item = Body>) -> Scene {
    let world = Settings::default().gravity([0.0, -GRAVITY]);
    Scene { world, bodies: bodies.into_iter().collect(), ..Scene::default() }
}

/// A scene with no gravity.
pub fn floating(bodies: impl IntoIterator<Item = Body>) -> Scene {
    Scene { world: Settings::default().gravity(Vec2::ZERO), ..falling(bodies) }
}

pub fn sleepless(scene: Scene) -> Scene {
    Scene { world: scene.world.sleep(false), ..scene }
}

/// A dynamic body of one shape.
pub fn loose(shape: Shape, at: impl Into<Vec2>) -> Body {
    Body::dynamic().at(at).with(shape)
}

/// A fixed body at the origin.
pub fn ground(shapes: impl IntoIterator<Item = Shape>) -> Body {
    shapes.into_iter().fold(Body::fixed(), Body::with)
}

pub fn elastic(shape: Shape) -> Shape {
    shape.restitution(1.0).friction(0.0)
}

/// The four walls of a square room about the origin, which is `size` wide inside.
pub fn walls(size: f32, thickness: f32) -> [Shape; 4] {
    let (off, long) = ((size + thickness) / 2.0, size + 2.0 * thickness);
    let (flat, upright) =
        (|y| Shape::rect(long, thickness).at([0.0, y]), |x| Shape::rect(thickness, long).at([x, 0.0]));
    [flat(-off), flat(off), upright(-off), upright(off)]
}

pub fn polar(length: f32, angle: f32) -> Vec2 {
    length * Vec2::from_angle(angle)
}

/// Every `(i, j)` below these counts, with `j` changing fastest.
pub fn grid(outer: u32, inner: u32) -> impl Iterator<Item = (f32, f32)> {
    (0..outer).flat_map(move |i| (0..inner).map(move |j| (i as f32, j as f32)))
}

/// Seeded numbers, so that every engine and every run gets the same scene.
pub struct Random(fastrand::Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.f32()
    }

    pub fn angle(&mut self) -> f32 {
        self.between(0.0, std::f32::consts::TAU)
    }

    pub fn below(&mut self, count: u32) -> u32 {
        self.0.u32(..count)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.0.shuffle(items);
    }
}

#[cfg(test)]
mod tests {
    use carom::Action;

    use super::*;

    #[test]
    fn standard_scenes_end_with_the_published_number_of_bodies() {
        let change = |action: &Action| {
            isize::from(matches!(action, Action::Add(_))) - isize::from(matches!(action, Action::Remove(_)))
        };
        let count = |scene: Scene| {
            scene.bodies.len() as isize + scene.script.iter().map(|entry| change(&entry.action)).sum::<isize>()
        };
        let counts: Vec<_> = GROUPS[0].scenes.iter().map(|entry| count((entry.build)())).collect();
        assert_eq!(counts, [5051, 22001, 10000, 2027, 9601, 6078, 8102, 8002, 3001, 11001, 10001, 10001]);
    }
}
