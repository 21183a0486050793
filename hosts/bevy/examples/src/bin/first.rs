//! A first scene: balls and boxes that fall on a ramp, and into a bin.

use bevy::prelude::*;
use bevy_carom::prelude::*;

fn main() {
    let physics = PhysicsPlugin::default().with_pixels_per_meter(50.0);
    App::new().add_plugins((DefaultPlugins, physics, PhysicsDebugPlugin)).add_systems(Startup, setup).run();
}

fn setup(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<ColorMaterial>>) {
    commands.spawn(Camera2d);
    let bin = [(-500.0, 100.0), (-450.0, -300.0), (450.0, -300.0), (500.0, 100.0)].map(Vec2::from);
    commands.spawn((RigidBody::Static, Collider::polyline(bin)));
    commands.spawn((RigidBody::Static, Collider::segment(Vec2::new(-300.0, 50.0), Vec2::new(100.0, -80.0))));

    let (ball, size) = (Circle::new(18.0), Vec2::splat(36.0));
    for index in 0..60 {
        let place = Transform::from_xyz(45.0 * (index % 10) as f32 - 280.0, 120.0 + 45.0 * (index / 10) as f32, 0.0);
        let (mut body, color) = (commands.spawn((RigidBody::Dynamic, place)), Color::hsl(6.0 * index as f32, 0.7, 0.6));
        if index % 3 == 0 {
            body.insert((Collider::rectangle(size.x, size.y), Sprite::from_color(color, size)));
        } else {
            let look = (Mesh2d(meshes.add(ball)), MeshMaterial2d(materials.add(color)));
            body.insert((Collider::from(ball), Restitution::new(0.6), look));
        }
    }
}
