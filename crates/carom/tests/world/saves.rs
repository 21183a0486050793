//! Saves: going on bit for bit, opening without the cache, and refusing what is not sound.

use std::collections::HashSet;

use carom::math::Random;
use carom::*;

use crate::common::*;
use crate::joints_under_load::tangle;
use crate::rollback::{fairground, play};

fn fairground_after(frames: usize) -> World {
    let mut world = fairground();
    (0..frames).for_each(|_| _ = play(&mut world));
    world
}

#[test]
fn a_save_goes_on_bit_for_bit_from_any_frame() {
    let (mut straight, mut reloaded) = (fairground(), fairground());
    for frame in 0..300 {
        reloaded = World::load(&reloaded.save()).unwrap();
        assert_eq!(reloaded.hash(), straight.hash(), "on loading at frame {frame}");
        assert!(play(&mut reloaded) == play(&mut straight), "frame {frame}");
    }
}

#[test]
fn heaps_and_tangles_go_on_bit_for_bit() {
    for mut world in [mixed_heap(400, 3), tangle()] {
        for _ in 0..4 {
            let mut copy = World::load(&world.save()).unwrap();
            run(&mut world, 70);
            run(&mut copy, 70);
            assert_eq!(copy.hash(), world.hash());
        }
    }
}

#[test]
fn changes_between_steps_are_reported_after_loading() {
    let mut world = fairground_after(100);
    world.remove(world.find("left").unwrap()).unwrap();
    world.fracture(Fracture::new("right", 4)).unwrap();
    let mut copy = World::load(&world.save()).unwrap();
    world.step();
    copy.step();
    assert!(!world.events().cuts().is_empty() && !world.events().ends().is_empty());
    assert_eq!(copy.events(), world.events());
}

#[test]
fn without_its_cache_a_world_is_whole_and_every_begin_has_one_end() {
    let (mut world, mut touching) = (fairground(), HashSet::new());
    for frame in 0..300 {
        if frame % 50 == 49 {
            let copy = World::load(&world.save_without_cache()).unwrap();
            for (ours, theirs) in world.bodies().zip(copy.bodies()) {
                assert_eq!((ours.id(), ours.name(), ours.data()), (theirs.id(), theirs.name(), theirs.data()));
                assert_eq!((ours.shapes(), ours.velocity()), (theirs.shapes(), theirs.velocity()));
                near("place", theirs.at(), ours.at(), 1e-3);
            }
            let joints =
                |world: &World| world.joints().map(|joint| (joint.id(), *joint.settings())).collect::<Vec<_>>();
            assert_eq!((copy.counts().bodies, joints(&copy)), (world.counts().bodies, joints(&world)));
            assert!(copy.script().eq(world.script()));
            world = copy;
        }
        play(&mut world);
        world.events().begins().iter().for_each(|&touch| assert!(touching.insert(touch), "{touch:?} began twice"));
        world.events().ends().iter().for_each(|touch| assert!(touching.remove(touch), "{touch:?} never began"));
    }
    world.bodies().map(|body| body.id()).collect::<Vec<_>>().into_iter().for_each(|body| world.remove(body).unwrap());
    world.step();
    assert_eq!(world.events().ends().iter().copied().collect::<HashSet<_>>(), touching);
}

#[test]
fn a_body_that_has_fallen_out_of_bounds_is_saved_too() {
    let mut world = world(0.0);
    put(&mut world, Shape::circle(1.0), [0.0, -999_990.0], [0.0, -2000.0]);
    run(&mut world, 10);
    assert_eq!(World::load(&world.save()).unwrap().hash(), world.hash());
}

/// Gives bytes the checksum that a save ends in.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 4);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn what_is_not_a_sound_save_is_refused_with_its_cause() {
    let good = mixed_heap(9, 1).save();
    let refusal = |bytes: &[u8]| World::load(bytes).unwrap_err().to_string();
    for at in 1..good.len() {
        assert!(refusal(&good[..at]).contains("cut short"), "{at}");
        let mut flipped = good.clone();
        flipped[at] ^= 0x10;
        assert!(refusal(&flipped).contains("save"), "{at}");
    }
    let mut newer = good.clone();
    newer[8] = 3;
    assert!(
        refusal(&newer).contains("damaged") && refusal(&resealed(newer)).contains("format 3, from a newer version")
    );
    assert!(refusal(&[&good[..], b"\n"].concat()).contains("damaged"));
    assert!(refusal(&[&good[..6], &good[7..]].concat()).contains("line endings"));
    assert!(refusal(b"{}").contains("not a Carom save") && refusal(b"").contains("empty"));
}

/// A checksum stops accidents only. Whatever gets past it must be refused, or be a world that runs.
#[test]
fn changed_bytes_under_a_right_checksum_never_panic() {
    let (good, mut random, mut opened) = (fairground_after(90).save(), Random::new(1), 0);
    let trials = std::env::var("CAROM_SAVE_TRIALS").map_or(600, |trials| trials.parse().unwrap());
    for _ in 0..trials {
        let mut bytes = good.clone();
        let at = 28 + random.below(bytes.len() - 36);
        match random.below(3) {
            0 => bytes[at] ^= 1 << random.below(8),
            1 => bytes[at] = random.bits() as u8,
            _ => bytes[at..at + 4].copy_from_slice(&[f32::NAN, 1e30, 0.0, -3e5][random.below(4)].to_le_bytes()),
        }
        if let Ok(mut world) = World::load(&resealed(bytes)) {
            opened += 1;
            run(&mut world, 3);
            assert!(world.bodies().all(|body| body.at().is_finite()), "byte {at}");
        }
    }
    assert!(opened > 0 && opened < trials);
}

/// What a user would see of a world, a line for each thing. It names its fields, so it stays the same as types grow.
fn inventory(world: &World) -> Vec<String> {
    let point = |point: Vec2| format!("({:.2}, {:.2})", point.x, point.y);
    let mut lines = vec![format!("step {}, gravity {}", world.steps(), point(world.gravity()))];
    for body in world.bodies() {
        let (id, name, origin, data) = (body.id().to_bits(), body.name(), body.origin(), body.data());
        let (place, velocity) = (point(body.at()), point(body.velocity()));
        let (kind, angle, spin, asleep) = (body.body_type(), body.angle(), body.spin(), body.is_asleep());
        lines.push(format!(
            "{id:x} {kind:?} {name:?} of {origin:?} {data} {place} {angle:.3} {velocity} {spin:.3} {asleep}"
        ));
        lines.extend(body.shapes().iter().map(|shape| {
            let material = [shape.density, shape.friction, shape.restitution, shape.rolling_resistance, shape.conveyor];
            let pixels = shape.as_sprite().and_then(Sprite::mask).map(|(mask, rect)| [mask.count(), rect.x, rect.y]);
            let (area, flags) = (shape.geometry.outline().area(), [shape.sensor, shape.one_way]);
            format!("  {area:.0} at {} {material:?} {flags:?} {:x} {pixels:?}", point(shape.at), shape.filter.layers)
        }));
    }
    lines.extend(world.joints().map(|joint| {
        let (settings, bodies) = (joint.settings(), joint.bodies().map(BodyId::to_bits));
        let drive = (settings.limits, settings.motor.map(|motor| motor.speed), settings.spring.map(|spring| spring.hz));
        format!(
            "{} {bodies:x?} {:?} {drive:?} {:?}",
            joint.kind().name(),
            joint.anchors().map(point),
            settings.break_force
        )
    }));
    lines.extend(world.script().map(|entry| format!("entry at {}", entry.step)));
    lines
}

/// Neither file may ever be written again. The list was made from the world before it was saved.
#[test]
fn a_save_of_format_1_opens_whole() {
    let with_cache = include_bytes!("format-1.carom").to_vec();
    let mut without =
        with_cache[..28 + u64::from_le_bytes(with_cache[12..20].try_into().unwrap()) as usize + 4].to_vec();
    without[20..28].fill(0);
    for bytes in [with_cache, resealed(without)] {
        let mut world = World::load(&bytes).unwrap();
        let (found, listed) = (inventory(&world), include_str!("format-1.txt"));
        assert_eq!(found.len(), listed.lines().count());
        found.iter().zip(listed.lines()).for_each(|(found, listed)| assert_eq!(found, listed));
        world.step();
        assert_eq!(world.events().cuts().len(), 1, "a cut was waiting to be reported");
        run(&mut world, 200);
        assert_eq!((world.take_script_error(), world.find("gate")), (None, None));
        assert_eq!(world.body(world.find("late").unwrap()).unwrap().masks().count(), 1);
        assert!(world.bodies().all(|body| body.center().y < 600.0), "a body has fallen through the ground");
    }
}

/// That format does not say which shapes touch, so they begin anew, while their bodies do not.
#[test]
fn after_a_save_of_format_1_no_pair_of_shapes_ends_without_beginning() {
    let (mut world, mut touching) = (World::load(include_bytes!("format-1.carom")).unwrap(), HashSet::new());
    world.step();
    assert!(world.events().shape_begins().len() > world.events().begins().len());
    for _ in 0..100 {
        world.events().shape_begins().iter().for_each(|&touch| assert!(touching.insert(touch)));
        world.events().shape_ends().iter().for_each(|touch| assert!(touching.remove(touch)));
        world.step();
    }
}
