//! Sprites that collide by their pixels, and are cut. Drag to slice. Right-click to shatter a melon or to dig the
//! ground.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_carom::prelude::*;

/// The game's own component, which pieces are given too.
#[derive(Component, Clone)]
struct Fruit;

/// Where the pointer is in the world.
#[derive(Resource, Default)]
struct Pointer(Vec2);

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugin::default().with_pixels_per_meter(100.0)))
        .insert_resource(ClearColor(Color::srgb(0.10, 0.12, 0.18)))
        .init_resource::<Pointer>()
        .add_systems(Startup, setup)
        .add_systems(Update, (follow_pointer, swipe, strike).chain())
        .add_observer(inherit)
        .run();
}

fn setup(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    commands.spawn(Camera2d);
    let ground = Sprite::from_image(images.add(paint(1280, 360, hills)));
    commands.spawn((RigidBody::Static, ground, SpriteCollider::default(), Transform::from_xyz(0.0, -180.0, 0.0)));
    let melon = Sprite::from_image(images.add(paint(200, 160, melon)));
    for (x, scale) in [(-330.0, 0.8), (-110.0, 1.0), (130.0, 1.2), (350.0, 0.7)] {
        let place = Transform::from_xyz(x, 100.0, 1.0).with_scale(Vec3::splat(scale));
        commands.spawn((Fruit, RigidBody::Dynamic, melon.clone(), SpriteCollider::default(), place));
    }
}

fn inherit(spawned: On<PieceSpawned>, mut commands: Commands) {
    commands.entity(spawned.source).clone_components::<Fruit>(spawned.piece);
}

fn follow_pointer(window: Single<&Window>, camera: Single<(&Camera, &GlobalTransform)>, mut pointer: ResMut<Pointer>) {
    let (camera, view) = *camera;
    if let Some(point) = window.cursor_position().and_then(|cursor| camera.viewport_to_world_2d(view, cursor).ok()) {
        pointer.0 = point;
    }
}

fn swipe(
    buttons: Res<ButtonInput<MouseButton>>,
    pointer: Res<Pointer>,
    mut path: Local<Vec<Vec2>>,
    mut gizmos: Gizmos,
    mut commands: Commands,
) {
    if buttons.pressed(MouseButton::Left) || buttons.just_released(MouseButton::Left) {
        path.push(pointer.0);
        path.dedup();
        gizmos.linestrip_2d(path.iter().copied(), Color::WHITE);
    }
    if buttons.just_released(MouseButton::Left) {
        let path = std::mem::take(&mut *path);
        if path.len() > 1 {
            commands.queue(Slice::along(path).push(120.0));
        }
    }
}

fn strike(
    buttons: Res<ButtonInput<MouseButton>>,
    pointer: Res<Pointer>,
    spatial: SpatialQuery,
    fruit: Query<Entity, With<Fruit>>,
    mut commands: Commands,
) {
    if buttons.just_pressed(MouseButton::Right) {
        match fruit.iter_many(spatial.point_intersections(pointer.0, &default())).next() {
            Some(fruit) => commands.queue(Fracture::new(fruit, 14).at(pointer.0).push(150.0)),
            None => commands.queue(Carve::new(&Collider::circle(55.0), pointer.0).release()),
        }
    }
}

/// An image whose colours are a function of the place in it, from -1 to 1 with y up.
fn paint(width: u32, height: u32, color_at: fn(Vec2) -> Srgba) -> Image {
    let size = UVec2::new(width, height).as_vec2();
    let places =
        (0..height).rev().flat_map(|y| (0..width).map(move |x| (2.0 * UVec2::new(x, y).as_vec2() + 1.0) / size - 1.0));
    let bytes = places.flat_map(|place| color_at(place).to_u8_array()).collect();
    let extent = Extent3d { width, height, ..default() };
    Image::new(extent, TextureDimension::D2, bytes, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default())
}

fn melon(at: Vec2) -> Srgba {
    let nearest_seed = 0.5 * Vec2::from_angle((at.to_angle() / 0.628).round() * 0.628);
    match at.length() {
        1.0.. => Srgba::new(0.1, 0.4, 0.15, 0.0),
        0.9.. => Srgba::rgb(0.1, 0.42 + 0.12 * (18.0 * at.to_angle()).sin(), 0.15),
        0.8.. => Srgba::rgb(0.9, 0.95, 0.75),
        _ if at.distance(nearest_seed) < 0.05 => Srgba::rgb(0.15, 0.08, 0.08),
        radius => Srgba::rgb(0.93, 0.2 + 0.2 * radius, 0.3),
    }
}

fn hills(at: Vec2) -> Srgba {
    let depth = at.x.powi(8) - 0.1 + 0.06 * (14.0 * at.x).sin() - at.y;
    let stratum = 0.04 * (25.0 * at.y + 2.0 * (7.0 * at.x).sin()).sin();
    match depth {
        ..0.0 => Srgba::new(0.35, 0.65, 0.3, 0.0),
        ..0.08 => Srgba::rgb(0.35, 0.65, 0.3),
        _ => Srgba::rgb(0.45 + stratum, 0.32 + stratum, 0.22),
    }
}
