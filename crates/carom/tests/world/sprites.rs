//! Sprites and tile maps as shapes.

use std::collections::BTreeSet;

use carom::geometry::{Image, Mask, PixelRect};
use carom::{Body, BodyRef, Carve, Fracture, Ray, Scene, Settings, Shape, Slice, Sprite, Vec2, World, YAxis, vec2};

use crate::common::*;

fn sprite(width: u32, height: u32, pixel_size: f32, is_solid: impl Fn(u32, u32) -> bool) -> Shape {
    Shape::sprite(Sprite::from(Mask::from_fn(width, height, is_solid).unwrap()).pixel_size(pixel_size))
}

/// The solid pixels of a body's first shape, in its whole image.
fn pixels(body: BodyRef) -> BTreeSet<[u32; 2]> {
    let (mask, rect) = body.shapes()[0].as_sprite().unwrap().mask().unwrap();
    mask.pixels().map(|[x, y]| [rect.x + x, rect.y + y]).collect()
}

#[test]
fn a_sprite_is_upright_on_screen_with_either_axis() {
    for (y_axis, up) in [(YAxis::Up, 1.0), (YAxis::Down, -1.0)] {
        let mut world = World::with_settings(Settings::default().y_axis(y_axis)).unwrap();
        let flag = world.add(Body::dynamic().with(sprite(64, 64, 0.0625, |x, y| x < 16 && y < 16))).unwrap();
        let flag = world.body(flag).unwrap();
        near("centre", flag.center(), [-1.5, 1.5 * up], 1e-5);
        assert_eq!(flag.pixel_at([-1.99, 1.9 * up]).map(|pixel| (pixel.x, pixel.y, pixel.solid)), Some((0, 1, true)));
        assert!(flag.mesh().uvs.iter().all(|uv| uv.max_element() <= 0.25 && uv.min_element() >= 0.0));
        let hit = flag.cast_ray_at_pixels(Ray::new([-1.5, 0.0], [0.0, up])).unwrap();
        assert_eq!((hit.t, hit.normal), (1.0, vec2(0.0, -up)));
    }
}

#[test]
fn pixel_queries_use_the_mask_and_not_the_outline() {
    let mut world = world(0.0);
    let stairs = world.add(Body::fixed().with(sprite(40, 40, 1.0, |x, y| y >= x))).unwrap();
    let [on_step, in_corner] =
        [0.8, 1.2].map(|x| world.add(Body::fixed().at([x, -0.1]).with(sprite(1, 1, 0.1, |_, _| true))).unwrap());
    let [stairs, on_step, in_corner] = [stairs, on_step, in_corner].map(|id| world.body(id).unwrap());
    assert!(!stairs.outline().contains([0.9, -0.1]) && stairs.pixel_at([0.9, -0.1]).unwrap().solid);
    assert!(stairs.pixels_overlap(on_step) && !stairs.pixels_overlap(in_corner));
    assert!(stairs.pixels_overlap_circle([1.1, -0.1], 0.11) && !stairs.pixels_overlap_circle([1.1, -0.1], 0.09));
}

#[test]
fn cuts_share_out_every_pixel_and_report_where() {
    for seed in 0..20 {
        let (mut world, mut dice) = (world(0.0), Dice(seed));
        let wave = |x: u32, y: u32| (0.21 * x as f32).sin() * (0.17 * y as f32 + seed as f32).cos() < 0.5;
        let body = Body::dynamic().angle(dice.between(0.0, 6.0)).with(sprite(150, 100, 0.02, wave).at([0.1, 0.0]));
        let body = world.add(body).unwrap();
        let (whole, area) = (pixels(world.body(body).unwrap()), world.body(body).unwrap().area());
        let cut =
            world.slice([9.0, -9.0].map(|side| vec2(0.1, 0.2) + side * Dice(seed).direction())).unwrap().remove(0);
        let lost = &whole - &pixels(world.body(body).unwrap());
        let around = lost.iter().map(|&[x, y]| PixelRect::new(x, y, 1, 1)).reduce(PixelRect::union);
        assert_eq!(Some(cut.pixels[0].rect), around);
        world.fracture(Fracture::new(body, 5).seed(seed)).unwrap();

        let shares: Vec<_> = world.bodies().map(pixels).collect();
        assert_eq!(
            shares.iter().map(BTreeSet::len).sum::<usize>(),
            shares.iter().flatten().collect::<BTreeSet<_>>().len()
        );
        assert!(whole.len() - shares.iter().map(BTreeSet::len).sum::<usize>() <= 2, "only slivers may lose a pixel");
        near("area", world.bodies().map(|piece| piece.area()).sum::<f32>(), area, 1e-3);
        for piece in world.bodies() {
            let ((mask, placement), outline) = (piece.masks().next().unwrap(), piece.outline().placed(piece.pose()));
            let distance = |[x, y]: [u32; 2]| outline.signed_distance(placement * (vec2(x as f32, y as f32) + 0.5));
            assert!(mask.pixels().all(|pixel| distance(pixel) < 0.02), "seed {seed}");
        }
    }
}

#[test]
fn a_large_image_is_destructible_terrain() {
    let mut world = world(10.0);
    let is_ground = |x: u32, y: u32| y as f32 > 1024.0 + 200.0 * (0.005 * x as f32).sin();
    let ground = world.add(Body::fixed().with(sprite(4096, 2048, 0.02, is_ground))).unwrap();
    let count = |body: BodyRef| body.masks().next().unwrap().0.count();
    let whole = count(world.body(ground).unwrap());
    let cut = world.carve(Shape::rect(2.0, 1.0).at([0.0, -10.0])).unwrap().remove(0);
    assert_eq!(cut.pixels[0].rect, PixelRect::new(1998, 1499, 100, 50));
    assert_eq!(count(world.body(ground).unwrap()), whole - 5000);

    // A moat round a block in the middle of the ground lets it drop.
    let moat = [[2.0, -12.0], [6.0, -12.0], [6.0, -15.0], [3.0, -15.0], [3.0, -11.0]];
    let slice = Slice::along(moat).width(0.4).types([carom::BodyType::Fixed]).release(true);
    let block = world.slice(slice).unwrap()[0].pieces[1];
    assert_eq!(count(world.body(block).unwrap()), 130 * 130);
    assert!(!world.body(ground).unwrap().pixel_at([4.5, -13.5]).unwrap().solid);
    run(&mut world, 60);
    near("drop", at(&world, block), [0.0, -0.4], 0.02);
}

#[test]
fn an_atlas_frame_is_centred_and_keeps_its_place_in_the_image() {
    let text = r#"{"bodies": [{"shapes": [{"type": "sprite", "image": "atlas.png", "frame": [8, 0, 8, 4]}]}]}"#;
    let mut scene = Scene::from_json(text).unwrap();
    assert!(World::from_scene(&scene).unwrap_err().to_string().contains("`atlas.png` is not loaded"));
    scene.sprites_mut().for_each(|sprite| sprite.load(Image::alpha(&[127; 64], 16, 4)).unwrap());
    assert!(World::from_scene(&scene).unwrap_err().to_string().contains("no solid pixel"));
    scene.sprites_mut().for_each(|sprite| sprite.load(Image::alpha(&[128; 64], 16, 4)).unwrap());
    let mut world = World::from_scene(&scene).unwrap();
    assert_eq!(world.bodies().next().unwrap().center(), Vec2::ZERO);
    let cut = world.slice([[2.0, -9.0], [2.0, 9.0]]).unwrap().remove(0);
    assert_eq!(cut.pixels[0].rect, PixelRect::new(14, 0, 2, 4));
    assert!(world.body(cut.pieces[1]).unwrap().mesh().uvs.iter().all(|uv| uv.x >= 0.875));
}

#[test]
fn tiles_are_exact_squares_that_can_be_set_one_by_one() {
    for (body, size) in [(Body::fixed(), 1.0), (Body::fixed(), 0.3), (Body::kinematic(), 0.7), (Body::dynamic(), 0.3)] {
        let (mut world, mut dice, mut cells) = (world(0.0), Dice(5), [[false; 24]; 24]);
        let empty = Sprite::tiles(Mask::from_fn(24, 24, |_, _| false).unwrap(), size);
        let map = world.add(body.with(Shape::sprite(empty))).unwrap();
        for _ in 0..1000 {
            let ([x, y], solid) = ([0, 1].map(|_| dice.between(0.0, 24.0) as u32), dice.between(0.0, 1.0) < 0.7);
            world.body_mut(map).unwrap().set_tile(x, y, solid).unwrap();
            cells[y as usize][x as usize] = solid;
        }
        for (index, &solid) in cells.as_flattened().iter().enumerate() {
            let corner = size * vec2((index % 24) as f32 - 12.0, 12.0 - (index / 24) as f32);
            let point = corner + size * vec2(0.03, -0.03);
            assert_eq!(!world.query().at_point(point).unwrap().is_empty(), solid);
            assert_eq!(world.body(map).unwrap().pixel_at(point).unwrap().solid, solid);
        }
        let count = cells.as_flattened().iter().filter(|&&solid| solid).count();
        near("area", world.body(map).unwrap().area(), count as f32 * size * size, 1e-3);
        assert!(world.body_mut(map).unwrap().set_tile(24, 0, true).unwrap_err().to_string().starts_with("x:"));
    }
}

#[test]
fn a_tile_map_holds_a_sleeper_until_its_cell_goes_and_is_carved_by_whole_cells() {
    let text =
        r######"{"bodies": [{"type": "fixed", "shapes": [{"type": "tiles", "rows": ["#####", "#####"]}]}]}"######;
    let scene = Scene::from_json(text).unwrap();
    assert_eq!(Scene::from_json(&serde_json::to_string(&scene).unwrap()).unwrap(), scene);
    let mut world = World::from_scene(&scene).unwrap();
    let map = world.bodies().next().unwrap().id();
    let ball = put(&mut world, Shape::circle(0.3), [0.0, 1.3], [0.0; 2]);
    run(&mut world, 60);
    assert!(all_asleep(&world));
    world.body_mut(map).unwrap().set_tile(2, 0, false).unwrap();
    run(&mut world, 60);
    near("ball", at(&world, ball), [0.0, 0.3], 0.01);
    let cut = world.carve(Carve::new(Shape::circle(0.7).at([2.0, -0.5]))).unwrap().remove(0);
    assert_eq!((cut.removed_area, cut.pixels[0].rect), (1.0, PixelRect::new(4, 1, 1, 1)));
}
