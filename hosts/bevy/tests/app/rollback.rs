//! A sync test rolls back and resimulates several frames in every frame, and compares their checksums.

use std::time::Duration;

use bevy::ecs::schedule::ScheduleLabel;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{AdvanceWorld, LoadWorld, LocalInputs, RollbackFrameCount, SaveWorld};

use crate::common::*;

type Config = GgrsConfig<u8>;

const FRAMES: i32 = 1000;

/// A number for each body, by which the game chooses among them in the same way after a rollback.
#[derive(Component, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Serial(u32);

#[derive(Resource, Clone, Copy, Default, Hash)]
struct Score {
    bodies: u32,
    pieces: u32,
    starts: u32,
    ends: u32,
    broken: u32,
}

impl Score {
    fn serial(&mut self) -> Serial {
        self.bodies += 1;
        Serial(self.bodies)
    }
}

/// The engine's hash each time that a frame was played.
#[derive(Resource, Default)]
struct History(Vec<(i32, u64)>);

fn play(
    frame: Res<RollbackFrameCount>,
    inputs: Res<PlayerInputs<Config>>,
    mut score: ResMut<Score>,
    bodies: Query<(&Serial, Entity, &Transform)>,
    mut hero: Single<(&mut LinearVelocity, &CharacterContacts)>,
    mut forces: Forces,
    mut commands: Commands,
) {
    let (frame, x) = (frame.0, f32::from(inputs[0].0) / 32.0 - 4.0);
    let bodies: Vec<_> = bodies.iter().sort::<&Serial>().map(|(_, entity, transform)| (entity, transform)).collect();
    hero.0.x = x;
    if hero.1.is_grounded() && frame % 50 == 0 {
        hero.0.y = 5.0;
    }
    if frame % 9 == 0 {
        let mut body = commands.spawn((RigidBody::Dynamic, score.serial(), at(x, 4.0), AngularVelocity(x)));
        match frame % 4 {
            0 => body.insert((Collider::circle(0.5), Restitution::new(0.5), Mass(2.0))),
            1 => body.insert((Collider::rectangle(1.0, 1.0), at(x, 4.0).with_scale(Vec3::new(1.5, 0.7, 1.0)))),
            2 => body.with_child((at(0.2, 0.0), children![Collider::rectangle(1.2, 0.6)])),
            _ => body.with_children(|body| {
                [-0.5, 0.0, 0.5].into_iter().for_each(|x| _ = body.spawn((Collider::rectangle(0.5, 0.4), at(x, 0.0))));
            }),
        };
    }
    let [.., (older, _), (newest, transform)] = bodies[..] else { return };
    match frame % 40 {
        3 => commands.queue(Slice::along([Vec2::new(x, 9.0), Vec2::new(-x, -1.0)]).push(0.5)),
        10 | 19 => commands.queue(Fracture::new(newest, 3).seed(frame as u64)),
        15 => commands.queue(Carve::new(&Collider::circle(0.6), Vec2::new(x, 0.3))),
        21 => _ = commands.spawn(Joint::rope(older, newest, 1.0).with_break_force(10.0)),
        25 => _ = commands.entity(newest).insert(transform.with_translation(Vec3::new(-x, 3.0, 0.0))),
        30 => bodies.iter().for_each(|&(body, _)| forces.apply_linear_impulse(body, Vec2::new(0.0, 0.2))),
        35 => _ = commands.entity(older).insert(Friction::new(0.1)),
        _ => {}
    }
}

/// Runs after the step, so that what it does is still waiting when the frame is saved.
fn tidy(frame: Res<RollbackFrameCount>, bodies: Query<(&Serial, Entity)>, mut forces: Forces, mut commands: Commands) {
    let bodies: Vec<_> = bodies.iter().sort::<&Serial>().map(|(_, entity)| entity).collect();
    match bodies[..] {
        [oldest, next, ..] if bodies.len() > 25 => {
            forces.apply_torque(next, 0.01);
            if frame.0 % 2 == 0 {
                commands.entity(oldest).despawn()
            } else {
                commands.entity(oldest).despawn_rollback()
            }
        }
        [.., newest] if frame.0 % 37 == 0 => commands.queue(Fracture::new(newest, 2)),
        _ => {}
    }
}

fn session(check_distance: usize) -> Game {
    let mut game = Game::with(PhysicsPlugin::new(GgrsSchedule));
    game.set_frame_time(Duration::from_nanos(1_000_000_000 / 60));
    let read_inputs = |mut frame: Local<u8>, mut commands: Commands| {
        *frame = frame.wrapping_mul(5).wrapping_add(37);
        commands.insert_resource(LocalInputs::<Config>([(0, *frame)].into()));
    };
    let builder = SessionBuilder::<Config>::new().with_num_players(1).unwrap().with_check_distance(check_distance);
    game.add_plugins(GgrsPlugin::<Config>::default())
        .add_systems(ReadInputs, read_inputs)
        .insert_resource(Session::SyncTest(builder.start_synctest_session().unwrap()))
        .add_observer(|on: On<SyncTestMismatch>| panic!("{:?}", on.event()));
    game
}

fn run_match(check_distance: usize) -> (Vec<(i32, u64)>, Score) {
    let mut game = session(check_distance);
    let record = |frame: Res<RollbackFrameCount>, physics: Res<PhysicsWorld>, mut history: ResMut<History>| {
        history.0.push((frame.0, physics.hash()));
    };
    game.init_resource::<Score>()
        .init_resource::<History>()
        .rollback_resource_with_copy::<Score>()
        .checksum_resource_with_hash::<Score>()
        .rollback_component_with_copy::<Serial>()
        // A game may register this too.
        .rollback_component_with_clone::<Transform>()
        .checksum_component::<Transform>(|at| u64::from(at.translation.x.to_bits() ^ at.rotation.z.to_bits()))
        .add_systems(GgrsSchedule, (play.before(PhysicsSystems::Prepare), tidy.after(PhysicsSystems::Report)))
        .add_systems(GgrsSchedule, record.after(tidy))
        .add_observer(|_: On<CollisionStart>, mut score: ResMut<Score>| score.starts += 1)
        .add_observer(|_: On<CollisionEnd>, mut score: ResMut<Score>| score.ends += 1)
        .add_observer(|_: On<JointBroken>, mut score: ResMut<Score>| score.broken += 1)
        .add_observer(|on: On<BodyCut>, kinds: Query<&RigidBody>, mut score: ResMut<Score>, mut commands: Commands| {
            for &piece in on.pieces.iter().skip(1).filter(|&&piece| kinds.get(piece) == Ok(&RigidBody::Dynamic)) {
                score.pieces += 1;
                commands.entity(piece).insert(score.serial());
            }
        });
    game.spawn((Collider::rectangle(400.0, 20.0), at(0.0, -10.0)));
    game.spawn((CharacterController::default(), Collider::capsule(0.3, 1.0), at(0.0, 1.0)));
    while game.world().resource::<RollbackFrameCount>().0 < FRAMES {
        game.update();
    }
    (std::mem::take(&mut game.world_mut().resource_mut::<History>().0), *game.world().resource())
}

#[test]
fn a_thousand_frames_of_spawning_and_cutting_have_no_mismatch() {
    let (mut history, score) = run_match(4);
    assert!(history.len() > 4 * FRAMES as usize, "frames were resimulated");
    assert!(score.pieces > 50 && score.starts > 1000 && score.ends > 1000 && score.broken > 0);

    // Every run of each frame had one hash, which is that of a match with no rollback.
    let (mut straight, _) = run_match(0);
    for hashes in [&mut history, &mut straight] {
        hashes.sort_unstable();
        hashes.dedup();
    }
    assert_eq!(history.len(), FRAMES as usize);
    assert!(history == straight);
}

/// A game with no session, whose frames are saved, played and loaded by hand.
struct Puppet(Game);

impl Puppet {
    fn new() -> Self {
        let mut game = Game::with(PhysicsPlugin::new(GgrsSchedule));
        game.add_plugins(GgrsPlugin::<Config>::default()).init_resource::<RollbackFrameRate>();
        // This only sets how many snapshots are kept.
        game.run(2);
        Self(game)
    }

    fn run(&mut self, frame: i32, schedule: impl ScheduleLabel) -> &mut Self {
        self.0.insert_resource(RollbackFrameCount(frame)).world_mut().run_schedule(schedule);
        self
    }
}

#[test]
fn a_frame_can_be_loaded_again_after_its_bodies_have_come_back_as_other_entities() {
    let mut puppet = Puppet::new();
    let game = &mut puppet.0;
    let (floor, body) = (game.floor(), game.spawn((RigidBody::Dynamic, at(0.0, 0.5))));
    game.spawn((Collider::circle(0.5), at(0.2, 0.0), ChildOf(body)));
    game.spawn(Joint::rope(floor, body, 3.0));
    let expected = puppet.run(1, AdvanceWorld).run(1, SaveWorld).run(2, AdvanceWorld).0.physics().hash();

    puppet.0.edit(body).despawn();
    puppet.run(3, AdvanceWorld).run(1, LoadWorld).run(2, AdvanceWorld);
    assert_eq!(puppet.0.physics().hash(), expected);
    let ball = puppet.0.all::<ChildOf>()[0];
    puppet.0.edit(ball).despawn();
    puppet.run(3, AdvanceWorld).run(1, LoadWorld).run(2, AdvanceWorld);
    assert_eq!(puppet.0.physics().hash(), expected);
}

#[test]
fn a_session_starts_alike_whatever_was_played_before() {
    let [fresh, used] = [0, 9].map(|frames| {
        let mut puppet = Puppet::new();
        let old = puppet.0.block(0.0, 0.0);
        (1..=frames).for_each(|frame| _ = puppet.run(frame, AdvanceWorld));
        puppet.0.edit(old).despawn();
        puppet.0.block(0.0, 1.0);
        let saved = puppet.run(0, SaveWorld).0.physics().hash();
        (saved, puppet.run(1, AdvanceWorld).0.physics().hash(), puppet.0.physics().engine().bodies().count())
    });
    assert_eq!((fresh, fresh.2), (used, 1));
}

#[cfg(feature = "sprites")]
#[test]
fn a_sprite_is_whole_again_if_its_cut_was_mispredicted() {
    let mut puppet = Puppet::new();
    let game = &mut puppet.0;
    game.init_asset::<Image>().init_asset::<Mesh>();
    let image = game.world_mut().resource_mut::<Assets<Image>>().add(crate::sprites::picture());
    let body = game.spawn((RigidBody::Dynamic, Sprite::from_image(image), SpriteCollider::default()));
    puppet.run(1, AdvanceWorld).run(1, SaveWorld).0.queue(crate::cutting::down_through(10.0));

    let game = &mut puppet.run(2, AdvanceWorld).run(2, PostUpdate).0;
    assert!(game.all::<Mesh2d>().len() == 3 && !game.has::<Sprite>(body));
    let game = &mut puppet.run(1, LoadWorld).run(2, AdvanceWorld).run(2, PostUpdate).0;
    assert!(game.all::<Mesh2d>().is_empty() && game.has::<Sprite>(body));
    near(game.body(body).area(), 500.0, 5.0);
}
