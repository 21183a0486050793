use std::time::Duration;

use bevy::ecs::system::RunSystemOnce;
pub use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
pub use bevy_carom::prelude::*;

/// Bevy's default fixed timestep.
pub const STEP: Duration = Duration::from_micros(15_625);
pub const HZ: usize = 64;

#[derive(Deref, DerefMut)]
pub struct Game(pub App);

/// Every message of a type that has been sent.
#[derive(Resource)]
pub struct Heard<M>(pub Vec<M>);

impl Game {
    /// In metres, with one step in each update and true poses after it.
    pub fn new() -> Self {
        Self::with(PhysicsPlugin::default().without_interpolation())
    }

    pub fn weightless() -> Self {
        let mut game = Self::new();
        game.insert_resource(Gravity::ZERO);
        game
    }

    pub fn with(physics: PhysicsPlugin) -> Self {
        let mut app = App::new();
        let assets = AssetPlugin { file_path: "../../scenes/levels".into(), ..default() };
        app.add_plugins((MinimalPlugins, TransformPlugin, assets, physics));
        let mut game = Self(app);
        game.listen::<PhysicsError>().set_frame_time(STEP);
        // No time passes in the first update.
        game.update();
        game
    }

    pub fn set_frame_time(&mut self, time: Duration) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(time));
    }

    pub fn run(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.update());
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    /// A floor whose top is at y = 0.
    pub fn floor(&mut self) -> Entity {
        self.spawn((RigidBody::Static, Collider::rectangle(100.0, 1.0), at(0.0, -0.5)))
    }

    /// A dynamic box of 1 m and 1 kg.
    pub fn block(&mut self, x: f32, y: f32) -> Entity {
        self.spawn((RigidBody::Dynamic, Collider::rectangle(1.0, 1.0), at(x, y)))
    }

    pub fn edit(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    pub fn queue(&mut self, command: impl Command<Out = ()>) {
        command.apply(self.world_mut());
    }

    pub fn system<T: 'static, M>(&mut self, system: impl IntoSystem<(), T, M>) -> T {
        self.world_mut().run_system_once(system).unwrap()
    }

    #[track_caller]
    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.world().get(entity).unwrap()
    }

    pub fn has<C: Component>(&self, entity: Entity) -> bool {
        self.world().get::<C>(entity).is_some()
    }

    pub fn exists(&self, entity: Entity) -> bool {
        self.world().get_entity(entity).is_ok()
    }

    pub fn all<C: Component>(&mut self) -> Vec<Entity> {
        self.world_mut().query_filtered::<Entity, With<C>>().iter(self.world()).collect()
    }

    pub fn position(&self, entity: Entity) -> Vec2 {
        self.get::<GlobalTransform>(entity).translation().truncate()
    }

    pub fn velocity(&self, entity: Entity) -> Vec2 {
        self.get::<LinearVelocity>(entity).0
    }

    pub fn physics(&self) -> &PhysicsWorld {
        self.world().resource()
    }

    #[track_caller]
    pub fn body(&self, entity: Entity) -> bevy_carom::carom::BodyRef<'_> {
        self.physics().body(entity).unwrap()
    }

    /// The width and height of the box around a body.
    pub fn size(&self, entity: Entity) -> Vec2 {
        self.body(entity).bounds().size().to_array().into()
    }

    pub fn clock(&mut self) -> Mut<'_, Time<Physics>> {
        self.world_mut().resource_mut()
    }

    pub fn listen<M: Message + Clone>(&mut self) -> &mut Self {
        let hear =
            |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| heard.0.extend(messages.read().cloned());
        self.insert_resource(Heard::<M>(Vec::new())).add_systems(Last, hear);
        self
    }

    /// The messages since the last call.
    pub fn heard<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.world_mut().resource_mut::<Heard<M>>().0)
    }
}

impl Drop for Game {
    /// No test may leave an error unread.
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(self.heard::<PhysicsError>(), []);
        }
    }
}

pub fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

#[track_caller]
pub fn near(value: f32, expected: f32, margin: f32) {
    assert!((value - expected).abs() <= margin, "{value} is not within {margin} of {expected}");
}

#[track_caller]
pub fn near_point(point: Vec2, expected: [f32; 2], margin: f32) {
    assert!(point.distance(expected.into()) <= margin, "{point} is not within {margin} of {expected:?}");
}
