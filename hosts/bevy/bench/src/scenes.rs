//! The scenes, written once for both engines, whose components have the same names.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

/// Each update takes one step.
const STEP: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// So many bodies, each a metre across.
#[derive(Clone, Copy)]
pub enum Scene {
    /// Boxes and balls that have been dropped into a bin, and are kept awake.
    Heap(usize),
    /// Boxes in stacks of two on a floor, which fall asleep.
    Asleep(usize),
}

impl Scene {
    fn width(self) -> usize {
        match self {
            Self::Heap(count) => (2 * count).isqrt(),
            Self::Asleep(count) => count / 2,
        }
    }

    /// The size and place of each wall.
    fn walls(self) -> [(Vec2, Transform); 3] {
        let half = 0.6 * self.width() as f32 + 1.0;
        let side = |x| (Vec2::new(1.0, 200.0), Transform::from_xyz(x, 100.0, 0.0));
        [(Vec2::new(2.0 * half, 1.0), Transform::from_xyz(0.0, -0.5, 0.0)), side(-half), side(half)]
    }

    /// Where each body starts, and whether it is round.
    fn bodies(self) -> impl Iterator<Item = (Transform, bool)> {
        let (Self::Heap(count) | Self::Asleep(count)) = self;
        (0..count).map(move |index| {
            let (column, row) = (index % self.width(), index / self.width());
            let x = 1.2 * (column as f32 - 0.5 * (self.width() - 1) as f32);
            match self {
                Self::Heap(_) => {
                    let stagger = 0.3 * (row % 2) as f32 - 0.15;
                    (Transform::from_xyz(x + stagger, 0.6 + 1.1 * row as f32, 0.0), (column + row) % 2 == 0)
                }
                Self::Asleep(_) => (Transform::from_xyz(x, 0.5 + row as f32, 0.0), false),
            }
        })
    }
}

fn headless_app() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin))
        .insert_resource(Time::<Fixed>::from_duration(STEP))
        .insert_resource(TimeUpdateStrategy::ManualDuration(STEP));
    app
}

/// The scene's entities with no physics: what Bevy itself costs.
pub fn bare(scene: Scene) -> App {
    let mut app = headless_app();
    app.world_mut().spawn_batch(scene.bodies().map(|(transform, _)| transform));
    app
}

/// Writes a module that builds the scenes with an engine's default settings.
macro_rules! engine {
    ($name:ident, $engine:ident, $plugin:ident) => {
        pub mod $name {
            use $engine::prelude::*;

            use super::*;

            pub fn app(scene: Scene) -> App {
                let mut app = headless_app();
                app.add_plugins($plugin::default()).finish();
                app.cleanup();
                for (size, transform) in scene.walls() {
                    app.world_mut().spawn((RigidBody::Static, Collider::rectangle(size.x, size.y), transform));
                }
                for (transform, is_round) in scene.bodies() {
                    let collider = if is_round { Collider::circle(0.5) } else { Collider::rectangle(1.0, 1.0) };
                    let mut body = app.world_mut().spawn((RigidBody::Dynamic, collider, transform));
                    if let Scene::Heap(_) = scene {
                        body.insert(SleepingDisabled);
                    }
                }
                app
            }

            /// How many bodies are asleep, and how many have fallen out of the scene.
            pub fn census(app: &mut App) -> (usize, usize) {
                let mut bodies = app.world_mut().query_filtered::<(&Transform, Has<Sleeping>), With<RigidBody>>();
                let asleep = bodies.iter(app.world()).filter(|&(_, is_asleep)| is_asleep).count();
                (asleep, bodies.iter(app.world()).filter(|(transform, _)| transform.translation.y < -1.0).count())
            }
        }
    };
}

engine!(carom, bevy_carom, PhysicsPlugin);
engine!(avian, avian2d, PhysicsPlugins);
