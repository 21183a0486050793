//! A platform game whose level is an SVG picture. Run with the arrows, jump with Space, and drop with Down.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use bevy_carom::carom::Shape;
use bevy_carom::prelude::*;

const PIXELS_PER_METER: f32 = 50.0;
/// px/s.
const RUN_SPEED: f32 = 260.0;
/// px/s: under three times the Earth's gravity, a jump of 140 px.
const JUMP_SPEED: f32 = 640.0;

/// Goes to and fro about this point of the world.
#[derive(Component)]
struct Ferry(Vec2);

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugin::default().with_pixels_per_meter(PIXELS_PER_METER)))
        .insert_resource(ClearColor(Color::srgb(0.62, 0.80, 0.92)))
        .add_systems(Startup, setup)
        .add_systems(FixedUpdate, (control, sail))
        .add_observer(dress_level)
        .add_observer(spawn_hero)
        .run();
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((Camera2d, Transform::from_xyz(640.0, -360.0, 0.0)));
    commands.spawn((LevelRoot(assets.load("meadow.svg")), Visibility::default()));
}

fn spawn_hero(
    _: On<LevelReady>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
    mut commands: Commands,
) {
    let figure = Capsule2d::new(14.0, 24.0);
    commands.spawn((
        (CharacterController::default(), Collider::from(figure), GravityScale(3.0)),
        (Mesh2d(meshes.add(figure)), MeshMaterial2d(materials.add(Color::srgb(0.85, 0.25, 0.3)))),
        Transform::from_xyz(70.0, -540.0, 1.0),
    ));
}

/// Draws each body in the colour that the file gives it, and makes coins and the ferry of those that it marks.
fn dress_level(
    ready: On<LevelReady>,
    children: Query<&Children>,
    bodies: Query<(Entity, &Collider, &LevelData, &Transform, Option<&Name>)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
    mut commands: Commands,
) -> Result {
    for (entity, collider, data, transform, name) in bodies.iter_many(children.get(ready.entity)?) {
        let color = Color::from(Srgba::hex(data["properties"]["color"].as_str().unwrap_or("#888"))?);
        let mut body = commands.entity(entity);
        body.insert((Mesh2d(meshes.add(mesh_of(collider))), MeshMaterial2d(materials.add(color))));
        if !data["properties"]["coin"].is_null() {
            body.observe(collect_coin);
        }
        if name.is_some_and(|name| name.as_str() == "ferry") {
            body.insert(Ferry(transform.translation.truncate()));
        }
    }
    Ok(())
}

fn mesh_of(collider: &Collider) -> Mesh {
    let shapes = Vec::<Shape>::from(collider.clone());
    let triangles = shapes.iter().flat_map(|shape| shape.geometry.outline().placed(shape.pose()).triangles());
    let corners: Vec<_> = triangles.flatten().map(|corner| [corner.x, corner.y, 0.0]).collect();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
}

fn collect_coin(start: On<CollisionStart>, heroes: Query<(), With<CharacterController>>, mut commands: Commands) {
    if heroes.contains(start.collider2) {
        commands.entity(start.collider1).try_despawn();
    }
}

fn control(
    keys: Res<ButtonInput<KeyCode>>,
    hero: Single<(&mut CharacterController, &mut LinearVelocity, &CharacterContacts)>,
) {
    let (mut controller, mut velocity, contacts) = hero.into_inner();
    velocity.x =
        RUN_SPEED * (f32::from(keys.pressed(KeyCode::ArrowRight)) - f32::from(keys.pressed(KeyCode::ArrowLeft)));
    if keys.pressed(KeyCode::Space) && contacts.is_grounded() {
        velocity.y = JUMP_SPEED;
    }
    controller.drop_through = keys.pressed(KeyCode::ArrowDown);
}

fn sail(ferry: Single<(Entity, &Ferry)>, time: Res<Time<Physics>>, mut forces: Forces, mut start: Local<Option<f32>>) {
    let (entity, Ferry(middle)) = *ferry;
    let seconds = time.elapsed_secs() - *start.get_or_insert(time.elapsed_secs());
    forces.move_to(entity, middle + 200.0 * (0.7 * seconds).sin() * Vec2::X);
}
