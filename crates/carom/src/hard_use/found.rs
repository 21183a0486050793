//! The smallest worlds that show the faults which random calls have found.

use super::audit::Touches;
use crate::geometry::Mask;
use crate::{Body, BodyType, Joint, Shape, Slice, Sprite, World};

/// Slices the short end off a plank that carries `extra` on that end. Returns the shapes of that end.
fn cut_off(plank: Body, extra: Shape) -> Vec<Shape> {
    let mut world = World::new();
    world.add(plank.with(Shape::rect(12.0, 1.0)).with(extra.at([4.0, 0.0]))).unwrap();
    let slice = Slice::along([[2.0, -5.0], [2.0, 5.0]]).types([BodyType::Dynamic, BodyType::Fixed]);
    let pieces = world.slice(slice).unwrap().remove(0).pieces;
    world.audit();
    World::load(&world.save()).unwrap().audit();
    assert_eq!(world.body(pieces[0]).unwrap().parts().count(), 1);
    world.body(pieces[1]).unwrap().shapes().to_vec()
}

#[test]
fn a_line_that_leaves_a_fixed_body_with_a_piece_leaves_no_part_behind() {
    let line = Shape::segment([0.0, 0.0], [0.5, 0.2]);
    assert_eq!(cut_off(Body::fixed(), line.clone())[1], line.at([4.0, 0.0]));
}

#[test]
fn a_concave_sensor_goes_whole_with_its_piece() {
    let dart = Shape::polygon([[0.0, 0.0], [1.0, -1.0], [0.0, 1.0], [-1.0, -1.0]]).sensor(true);
    for plank in [Body::dynamic(), Body::fixed()] {
        assert!((cut_off(plank, dart.clone())[1].geometry.outline().area() - 1.0).abs() < 1e-5);
    }
}

#[test]
fn a_body_with_an_empty_tile_map_for_a_sensor_can_be_cut() {
    let map = Sprite::tiles(Mask::from_fn(2, 2, |_, _| false).unwrap(), 0.5);
    assert_eq!(cut_off(Body::dynamic(), Shape::sprite(map).sensor(true)).len(), 1);
}

#[test]
fn a_touch_goes_on_when_a_cut_leaves_one_part_of_two() {
    let (mut world, mut touches) = (World::new(), Touches::default());
    world.add(Body::fixed().at([0.0, -1.0]).with(Shape::rect(20.0, 1.0))).unwrap();
    world.add(Body::dynamic().with(Shape::rect(1.0, 1.0)).with(Shape::rect(1.0, 1.0).at([1.0, 0.0]))).unwrap();
    for step in 0..20 {
        if step == 10 {
            world.slice(Slice::along([[1.0, -5.0], [1.0, 5.0]]).width(1.2)).unwrap();
        }
        world.step();
        touches.follow(&world);
        assert!(world.events().ends().is_empty());
    }
}

#[test]
fn a_light_body_that_joints_pull_apart_stays_finite() {
    let mut world = World::new();
    let post = world.add(Body::fixed()).unwrap();
    let cart = world.add(Body::kinematic().at([4.0, 0.0]).velocity([2.0, 0.0])).unwrap();
    let speck = world.add(Body::dynamic().at([2.0, 1.0]).with(Shape::circle(0.05))).unwrap();
    world.add_joint(Joint::weld(post, speck, [0.0, 0.0])).unwrap();
    world.add_joint(Joint::hinge(cart, speck, [4.0, 0.0])).unwrap();
    for _ in 0..300 {
        world.step();
        world.audit();
    }
}
