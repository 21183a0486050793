use bevy::mesh::VertexAttributeValues;
use bevy::sprite::Anchor;

use crate::common::*;
use crate::cutting::down_through;

/// 40 × 20 pixels, of which the top left 10 × 10 and all the right half are opaque.
pub fn picture() -> Image {
    let mut image = Image::transparent();
    let mut size = image.texture_descriptor.size;
    (size.width, size.height) = (40, 20);
    image.resize(size);
    for (x, y) in (0..40).flat_map(|x| (0..20).map(move |y| (x, y))) {
        let is_solid = x >= 20 || (x < 10 && y < 10);
        image.set_color_at(x, y, if is_solid { Color::WHITE } else { Color::NONE }).unwrap();
    }
    image
}

fn studio() -> (Game, Handle<Image>) {
    let mut game = Game::weightless();
    game.init_asset::<Image>().init_asset::<Mesh>().init_asset::<TextureAtlasLayout>();
    let image = game.world_mut().resource_mut::<Assets<Image>>().add(picture());
    (game, image)
}

fn is_solid(game: &mut Game, x: f32, y: f32) -> bool {
    game.system(move |spatial: SpatialQuery| !spatial.point_intersections(Vec2::new(x, y), &default()).is_empty())
}

/// Each corner of an entity's mesh, with its texture coordinates.
fn corners(game: &Game, entity: Entity) -> Vec<(Vec2, Vec2)> {
    let mesh = game.world().resource::<Assets<Mesh>>().get(game.get::<Mesh2d>(entity)).unwrap();
    let positions = mesh.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
    let Some(VertexAttributeValues::Float32x2(uvs)) = mesh.attribute(Mesh::ATTRIBUTE_UV_0) else { panic!("no uvs") };
    mesh.indices().unwrap().iter().map(|index| (Vec2::from_slice(&positions[index]), uvs[index].into())).collect()
}

fn mesh_area(game: &Game, entity: Entity) -> f32 {
    corners(game, entity).chunks(3).map(|at| 0.5 * (at[1].0 - at[0].0).perp_dot(at[2].0 - at[0].0).abs()).sum()
}

#[test]
fn an_image_gives_an_upright_collider_that_can_be_stretched() {
    let mut game = Game::weightless();
    let body = game.spawn(Collider::from_image(&picture(), 128).unwrap());
    game.run(1);
    near(game.body(body).area(), 500.0, 5.0);
    assert!(is_solid(&mut game, -15.0, 5.0) && !is_solid(&mut game, -15.0, -5.0) && is_solid(&mut game, 15.0, -5.0));
    game.edit(body).insert(Transform::from_scale(Vec3::new(2.0, -1.0, 1.0)));
    game.run(1);
    assert!(is_solid(&mut game, -30.0, -5.0) && !is_solid(&mut game, -30.0, 5.0));
    let mut unreadable = picture();
    unreadable.data = None;
    assert!(Collider::from_image(&unreadable, 128).is_err());
}

#[test]
fn a_collider_from_an_image_is_saved_with_its_outline() {
    let text = ron::to_string(&Collider::from_image(&picture(), 128).unwrap()).unwrap();
    let mut game = Game::weightless();
    let body = game.spawn(ron::from_str::<Collider>(&text).unwrap());
    game.run(1);
    near(game.body(body).area(), 500.0, 5.0);
}

#[test]
fn a_sprites_collider_waits_for_its_image() {
    let (mut game, _) = studio();
    let image = game.world().resource::<Assets<Image>>().reserve_handle();
    let moving = (RigidBody::Dynamic, LinearVelocity(Vec2::X));
    let body = game.spawn((moving, Sprite::from_image(image.clone()), SpriteCollider::default()));
    game.run(HZ);
    assert_eq!(game.position(body), Vec2::ZERO);
    game.world_mut().resource_mut::<Assets<Image>>().insert(&image, picture()).unwrap();
    game.run(HZ);
    near(game.position(body).x, 1.0, 1e-3);
    near(game.body(body).area(), 500.0, 5.0);
}

#[test]
fn a_sprites_collider_follows_its_flips_size_anchor_and_frame() {
    let (mut game, image) = studio();
    let body = game.spawn((Sprite { flip_x: true, ..Sprite::from_image(image.clone()) }, SpriteCollider::default()));
    game.run(1);
    assert!(is_solid(&mut game, 15.0, 5.0) && !is_solid(&mut game, 15.0, -5.0));
    let sprite = Sprite { flip_y: true, custom_size: Some(Vec2::new(4.0, 2.0)), ..Sprite::from_image(image.clone()) };
    game.edit(body).insert((sprite, Anchor::BOTTOM_LEFT));
    game.run(1);
    assert!(is_solid(&mut game, 0.5, 0.5) && !is_solid(&mut game, 0.5, 1.5));
    let layout = TextureAtlasLayout::from_grid(UVec2::splat(20), 2, 1, None, None);
    let layout = game.world_mut().resource_mut::<Assets<TextureAtlasLayout>>().add(layout);
    for (index, area) in [(0, 100.0), (1, 400.0)] {
        game.edit(body).insert(Sprite::from_atlas_image(image.clone(), TextureAtlas { layout: layout.clone(), index }));
        game.run(1);
        near(game.body(body).area(), area, 3.0);
    }
}

#[test]
fn the_pieces_of_a_sprite_are_meshes_with_the_picture_in_place() {
    let (mut game, image) = studio();
    let sprite = Sprite { flip_x: true, rect: Some(Rect::new(20.0, 0.0, 40.0, 20.0)), ..Sprite::from_image(image) };
    game.spawn((RigidBody::Dynamic, sprite, SpriteCollider::default(), Transform::from_scale(Vec3::splat(0.1))));
    for x in [0.5, -0.5] {
        game.queue(down_through(x));
        game.run(2);
    }
    let pieces = game.all::<RigidBody>();
    assert_eq!((pieces.len(), game.all::<Sprite>().len()), (3, 0));
    for piece in pieces {
        near(mesh_area(&game, piece), 100.0 * game.body(piece).area(), 0.5);
        corners(&game, piece)
            .iter()
            .for_each(|&(at, uv)| near_point(uv, [0.75 - at.x / 40.0, 0.5 - at.y / 20.0], 1e-4));
    }
}

#[test]
fn the_pieces_of_a_mesh_keep_its_texture_coordinates() {
    let (mut game, _) = studio();
    let mesh = Mesh2d(game.world_mut().resource_mut::<Assets<Mesh>>().add(Rectangle::new(4.0, 2.0)));
    let body = game.spawn(RigidBody::Dynamic);
    game.spawn((Collider::rectangle(4.0, 1.0), mesh, at(1.0, 0.0), ChildOf(body)));
    game.queue(Fracture::new(body, 6));
    game.run(1);
    let pieces = game.all::<Mesh2d>();
    assert!(pieces.len() == 6 && pieces.iter().all(|&piece| game.has::<ChildOf>(piece)));
    near(pieces.iter().map(|&piece| mesh_area(&game, piece)).sum(), 4.0, 0.01);
    for (at, uv) in pieces.iter().flat_map(|&piece| corners(&game, piece)) {
        assert!(at.x.abs() < 2.001);
        near_point(uv, [0.5 + at.x / 4.0, 0.5 - at.y / 2.0], 1e-4);
    }
}

#[test]
fn an_image_with_nothing_solid_is_an_error() {
    let (mut game, image) = studio();
    let sprite = Sprite { rect: Some(Rect::new(0.0, 10.0, 10.0, 20.0)), ..Sprite::from_image(image) };
    game.spawn((sprite, SpriteCollider::default()));
    game.run(3);
    let errors = game.heard::<PhysicsError>();
    assert!(errors.len() == 1 && errors[0].message.contains("no solid pixel"), "{errors:?}");
}

#[test]
fn a_body_that_waits_for_an_image_keeps_its_spin_and_its_impulses() {
    for is_child in [false, true] {
        let (mut game, _) = studio();
        let image = game.world().resource::<Assets<Image>>().reserve_handle();
        let body = game.spawn((RigidBody::Dynamic, LinearVelocity(Vec2::Y), AngularVelocity(0.001)));
        let drawn = if is_child { game.spawn(ChildOf(body)) } else { body };
        game.edit(drawn).insert((Sprite::from_image(image.clone()), SpriteCollider::default()));
        game.system(move |mut forces: Forces| forces.apply_linear_impulse(body, Vec2::new(500.0, 0.0)));
        game.run(10);
        assert_eq!(game.position(body), Vec2::ZERO);
        game.world_mut().resource_mut::<Assets<Image>>().insert(&image, picture()).unwrap();
        game.run(1);
        near(game.get::<AngularVelocity>(body).0, 0.001, 1e-6);
        near_point(game.velocity(body), [1.0, 1.0], 0.02);
    }
}

#[test]
fn a_sprite_collider_with_no_sprite_is_an_error() {
    let (mut game, image) = studio();
    let body = game.spawn((RigidBody::Dynamic, SpriteCollider::default()));
    game.run(3);
    let errors = game.heard::<PhysicsError>();
    assert!(errors.len() == 1 && errors[0].message.contains("no Sprite"), "{errors:?}");
    game.edit(body).insert(Sprite::from_image(image));
    game.run(1);
    near(game.body(body).area(), 500.0, 5.0);
}
