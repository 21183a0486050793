use bevy::reflect::serde::{ReflectDeserializer, ReflectSerializer};
use serde::de::DeserializeSeed;

use crate::common::*;

#[test]
fn a_body_that_is_written_as_text_and_read_again_is_the_same() {
    let mut game = Game::weightless();
    let outline = Collider::compound([
        (Vec2::X, Collider::circle(0.5)),
        (Vec2::Y, Collider::triangle(Vec2::ZERO, Vec2::X, Vec2::Y)),
    ]);
    let body = game.spawn((RigidBody::Dynamic, outline, Friction::new(0.2), LockedAxes::ROTATION_LOCKED, Mass(3.0)));
    let (copy, registry) = (game.spawn(()), game.world().resource::<AppTypeRegistry>().clone());
    let registry = registry.read();
    let ours = registry.iter().filter(|entry| entry.type_info().type_path().starts_with("bevy_carom"));
    for reflect in ours.filter_map(|entry| entry.data::<ReflectComponent>()) {
        let Some(component) = reflect.reflect(game.world().entity(body)) else { continue };
        let text = ron::to_string(&ReflectSerializer::new(component.as_partial_reflect(), &registry)).unwrap();
        let read = ReflectDeserializer::new(&registry).deserialize(&mut ron::Deserializer::from_str(&text).unwrap());
        reflect.insert(&mut game.edit(copy), &*read.unwrap(), &registry);
    }
    game.clock().pause();
    game.run(1);
    let [mut first, mut second] = [body, copy].map(|entity| game.body(entity).describe());
    first.shapes.iter_mut().chain(&mut second.shapes).for_each(|shape| shape.user_data = 0);
    assert_eq!((first.shapes.len(), &first), (2, &second));
}

#[test]
fn an_inspector_can_edit_a_component() {
    let mut game = Game::weightless();
    let block = game.spawn((RigidBody::Dynamic, Collider::circle(1.0), Friction::ZERO));
    game.run(1);
    let mut friction = game.world_mut().get_reflect_mut(block, std::any::TypeId::of::<Friction>()).unwrap();
    *friction.path_mut::<f32>("coefficient").unwrap() = 0.3;
    game.run(1);
    assert_eq!(game.body(block).shapes()[0].friction, 0.3);
}
