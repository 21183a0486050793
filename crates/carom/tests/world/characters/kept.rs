//! Characters that the world keeps.

use carom::{BodyType, Fracture, Scene};

use super::*;
use crate::common::{at, run};

const SCENE: &str = r#"{"bodies": [
    {"type": "fixed", "at": [0, -1], "shapes": [{"type": "rect", "size": [90, 2]}]},
    {"type": "fixed", "at": [20, 0], "shapes": [{"type": "rect", "size": [36, 1]}]},
    {"name": "hero", "type": "kinematic", "at": [0, 1], "velocity": [3, 0], "character": {"stepHeight": 0.6},
     "shapes": [{"type": "capsule", "from": [0, 0.3], "to": [0, 1.5], "radius": 0.3}]}],
    "script": [{"step": 90, "set": {"body": "hero", "velocity": [1, 5]}}]}"#;

fn level() -> (World, BodyId) {
    let world = World::from_scene(&Scene::from_json(SCENE).unwrap()).unwrap();
    let hero = world.find("hero").unwrap();
    (world, hero)
}

#[test]
fn a_scene_has_characters_and_saves_and_checkpoints_hold_them() {
    let (mut world, hero) = level();
    run(&mut world, 60);
    let (checkpoint, saves) = (world.checkpoint(), [world.save(), world.save_without_cache()]);
    run(&mut world, 120);
    near("run and jump", at(&world, hero), [6.0, 0.5], 0.01);
    let end = world.character(hero).unwrap();
    world.restore(&checkpoint);
    for mut copy in saves.iter().map(|save| World::load(save).unwrap()).chain([world]) {
        run(&mut copy, 120);
        assert_eq!(copy.characters().collect::<Vec<_>>(), [end]);
    }
}

#[test]
fn it_is_moved_once_and_bad_values_are_refused_at_once() {
    let (mut world, hero) = level();
    let (mut copy, hash) = (world.character(hero).unwrap(), world.hash());
    assert!(copy.update(&mut world).unwrap_err().to_string().contains("the world has this character"));
    copy.knockback = 2.0;
    assert!(world.set_character(copy).unwrap_err().to_string().starts_with("knockback"));
    assert_eq!(world.hash(), hash);
    world.remove_character(hero).unwrap();
    run(&mut world, 10);
    assert!(at(&world, hero) == vec2(0.0, 1.0) && world.character(hero).is_err());
    for (good, bad, cause) in [("0.6}", "-1}", "bodies[2].character.stepHeight"), ("kinematic", "dynamic", "kinematic")]
    {
        let error = World::from_scene(&Scene::from_json(&SCENE.replace(good, bad)).unwrap()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn steps_go_on_whatever_becomes_of_its_body() {
    let changes: [fn(&mut World, BodyId); 7] = [
        |world, hero| world.body_mut(hero).unwrap().set_enabled(false),
        |world, hero| world.body_mut(hero).unwrap().set_type(BodyType::Dynamic),
        |world, hero| _ = world.body_mut(hero).unwrap().add_shape(Shape::circle(0.2).at([0.0, 2.0])).unwrap(),
        |world, hero| world.remove_shape(world.body(hero).unwrap().shape_ids()[0]).unwrap(),
        |world, hero| _ = world.fracture(Fracture::new(hero, 5).types([BodyType::Kinematic])).unwrap(),
        |world, hero| _ = world.fracture(Fracture::new(hero, 5).types([BodyType::Kinematic]).release(true)).unwrap(),
        |world, hero| world.body_mut(hero).unwrap().set_at([1e6, -1e6]).unwrap(),
    ];
    for change in changes {
        let (mut world, hero) = level();
        run(&mut world, 10);
        change(&mut world, hero);
        run(&mut world, 120);
        assert!(at(&World::load(&world.save()).unwrap(), hero).is_finite());
        world.remove(hero).unwrap();
        world.step();
        assert_eq!(world.characters().count(), 0);
    }
}
