use crate::common::*;

#[derive(Component, Clone)]
struct Fruit;

pub fn down_through(x: f32) -> Slice {
    Slice::along([Vec2::new(x, 50.0), Vec2::new(x, -50.0)])
}

fn the_cut(game: &mut Game, cut: impl Command<Out = ()>) -> BodyCut {
    game.listen::<BodyCut>().queue(cut);
    game.run(1);
    game.heard::<BodyCut>().remove(0)
}

#[test]
fn pieces_are_entities_with_the_physics_of_the_whole_and_what_the_game_copies() {
    let mut game = Game::weightless();
    game.add_observer(|on: On<PieceSpawned>, mut commands: Commands| {
        commands
            .entity(on.source)
            .clone_components::<Fruit>(on.piece)
            .commands()
            .entity(on.piece)
            .insert(AngularVelocity(1.0));
    });
    let stretched = at(0.0, 0.0).with_scale(Vec3::new(4.0, 1.0, 1.0));
    let plank = game.block(0.0, 0.0);
    game.edit(plank).insert((
        stretched,
        Fruit,
        Mass(8.0),
        Friction::new(0.1),
        LinearVelocity(Vec2::Y),
        GravityScale(2.0),
    ));
    let cut = the_cut(&mut game, down_through(1.0).push(1.0));
    let [kept, piece] = cut.pieces[..] else { panic!("{cut:?}") };
    assert_eq!((cut.entity, kept, cut.crossings.len()), (plank, plank, 1));
    game.run(1);
    for (entity, area) in [(kept, 3.0), (piece, 1.0)] {
        near(game.body(entity).area(), area, 1e-3);
        near(game.get::<Mass>(entity).0, 2.0 * area, 1e-3);
        near(game.velocity(entity).y, 1.0, 1e-3);
        assert!(game.has::<Fruit>(entity) && game.get::<GravityScale>(entity).0 == 2.0);
        assert_eq!(game.body(entity).shapes()[0].friction, 0.1);
    }
    assert!(game.velocity(piece).x > 0.5 && game.get::<AngularVelocity>(piece).0 == 1.0);

    // A piece is edited like any other body.
    game.edit(piece).remove::<Friction>().insert(at(20.0, 0.0));
    game.run(1);
    near(game.body(piece).area(), 0.25, 1e-3);
    assert_eq!(game.body(piece).shapes()[0].friction, 0.6);
}

#[test]
fn a_second_cut_in_the_same_step_meets_the_pieces_of_the_first() {
    let mut game = Game::weightless();
    game.block(0.0, 0.0);
    game.queue(down_through(0.1));
    game.queue(Slice::along([-Vec2::X, Vec2::X]));
    game.run(2);
    assert_eq!((game.all::<RigidBody>().len(), game.physics().engine().bodies().count()), (4, 4));
}

#[test]
fn child_colliders_go_with_their_pieces() {
    let mut game = Game::weightless();
    let body = game.spawn(RigidBody::Dynamic);
    let mut part =
        |x, width| game.spawn((Collider::rectangle(width, 1.0), at(x, 0.0), Restitution::new(0.3), ChildOf(body)));
    let (left, middle, right) = (part(-2.5, 3.0), part(0.0, 2.0), part(1.5, 1.0));
    let piece = the_cut(game.listen::<PieceSpawned>(), down_through(0.0).push(1.0)).pieces[1];
    let [_, PieceSpawned { source, piece: half }] = game.heard::<PieceSpawned>()[..] else {
        panic!("not two entities")
    };
    game.run(HZ);
    assert_eq!(source, middle);
    for (collider, owner) in [(left, body), (middle, body), (half, piece), (right, piece)] {
        assert_eq!((game.physics().body_of(collider), game.get::<ChildOf>(collider).parent()), (Some(owner), owner));
    }
    near(game.body(piece).area(), 2.0, 1e-3);
    near(game.position(right).x, game.body(piece).bounds().max.x - 0.5, 1e-3);
    assert!(game.body(piece).shapes().iter().all(|shape| shape.restitution == 0.3));
}

#[test]
fn joints_follow_their_pieces_or_break() {
    let mut game = Game::weightless();
    let (hook, plank) =
        (game.spawn(RigidBody::Static), game.spawn((RigidBody::Dynamic, Collider::rectangle(4.0, 1.0))));
    let [follows, breaks] = [1.8, 1.0].map(|x| game.spawn(Joint::revolute(hook, plank).with_anchor(Vec2::new(x, 0.0))));
    let piece = the_cut(game.listen::<JointBroken>(), down_through(1.0).width(0.2)).pieces[1];
    game.run(1);
    assert_eq!(game.get::<Joint>(follows).body2, piece);
    assert_eq!(game.physics().joint(follows).unwrap().bodies()[1], game.body(piece).id());
    assert_eq!(game.heard::<JointBroken>(), [JointBroken { entity: breaks }]);
}

#[test]
fn terrain_is_carved_and_filled_and_its_loose_end_falls() {
    let mut game = Game::new();
    let ledge = game.spawn(Collider::rectangle(10.0, 1.0));
    let cut = the_cut(&mut game, Carve::new(&Collider::rectangle(1.0, 2.0), Vec2::new(3.0, 0.0)).release());
    near(cut.removed_area, 1.0, 1e-3);
    game.queue(Fill::new(ledge, &Collider::rectangle(2.0, 2.0), Vec2::new(0.0, 1.5)));
    game.run(HZ);
    near(game.body(ledge).area(), 11.5, 1e-3);
    assert!(
        game.position(cut.pieces[1]).y < -4.0 && game.position(ledge) == Vec2::ZERO && !game.has::<RigidBody>(ledge)
    );
}

#[test]
fn a_body_that_is_carved_away_is_despawned_with_its_joint_and_its_touches_end() {
    let mut game = Game::new();
    let (floor, block) = (game.listen::<CollisionEnd>().floor(), game.block(0.0, 0.5));
    game.spawn((Collider::circle(1.0), Sensor));
    let joint = game.spawn(Joint::distance(floor, block));
    game.run(5);
    let cut = the_cut(&mut game, Carve::new(&Collider::circle(3.0), Vec2::ZERO).only(block));
    assert!(cut.pieces.is_empty() && !game.exists(block) && !game.exists(joint));
    assert_eq!(game.heard::<CollisionEnd>().len(), 1);
}

#[test]
fn a_fracture_keeps_the_area_and_an_observer_may_despawn_pieces() {
    let mut game = Game::weightless();
    let root = game.spawn(at(5.0, 0.0));
    let pane = game.spawn((RigidBody::Dynamic, Collider::rectangle(3.0, 2.0), ChildOf(root)));
    let pieces = the_cut(&mut game, Fracture::new(pane, 12).seed(7).at(Vec2::new(6.0, 0.0))).pieces;
    assert_eq!((pieces.len(), game.get::<Children>(root).len()), (12, 12));
    near(pieces.iter().map(|&piece| game.body(piece).area()).sum(), 6.0, 1e-2);
    game.add_observer(|on: On<PieceSpawned>, mut commands: Commands| commands.entity(on.piece).despawn());
    game.queue(Fracture::new(pane, 5));
    game.run(1);
    assert_eq!(game.physics().engine().bodies().count(), 12);
}

#[test]
fn an_observer_may_despawn_another_body_of_the_same_cut() {
    let mut game = Game::weightless();
    let (bomb, fruit) = (game.block(0.0, 0.0), game.block(0.0, 2.0));
    game.edit(bomb).observe(move |_: On<BodyCut>, mut commands: Commands| commands.entity(fruit).despawn());
    game.queue(down_through(0.1));
    game.run(2);
    assert_eq!((game.all::<RigidBody>().len(), game.physics().engine().bodies().count()), (3, 3));
}

#[test]
fn a_body_is_cut_in_a_pause_with_a_collider_below_a_disabled_pivot() {
    let mut game = Game::with(PhysicsPlugin::default());
    let floor = game.listen::<CollisionStart>().listen::<CollisionEnd>().floor();
    let body = game.spawn((RigidBody::Dynamic, at(0.0, 0.5)));
    let pivot = game.spawn((at(1.0, 0.0), ChildOf(body), bevy::ecs::entity_disabling::Disabled));
    game.spawn((Collider::rectangle(4.0, 1.0), ChildOf(pivot)));
    game.run(5);
    game.clock().pause();
    [0.0, 2.5].into_iter().for_each(|x| game.queue(down_through(x)));
    game.run(3);
    game.clock().unpause();
    game.run(HZ);
    let colliders = game.all::<ChildOf>();
    assert_eq!(colliders.len(), 3);
    for collider in colliders {
        assert!(game.system(move |collisions: Collisions| collisions.contains(floor, collider)));
        let piece = game.physics().body_of(collider).unwrap();
        near(game.body(piece).bounds().min.y, 0.0, 0.02);
        game.edit(piece).despawn();
    }
    game.run(1);
    assert_eq!(game.heard::<CollisionStart>().len(), game.heard::<CollisionEnd>().len());
}

#[test]
fn contacts_follow_a_child_collider_that_goes_with_a_piece() {
    let mut game = Game::new();
    let floor = game.floor();
    let body = game.spawn((RigidBody::Dynamic, Collider::rectangle(4.0, 1.0), at(0.0, 0.5)));
    let foot = game.spawn((Collider::rectangle(0.5, 1.0), at(2.25, 0.0), ChildOf(body)));
    game.run(5);
    game.queue(down_through(1.5));
    game.run(5);
    let pieces = game.all::<Collider>();
    assert_eq!((pieces.len(), game.physics().body_of(foot) == Some(body)), (4, false));
    for piece in pieces.into_iter().filter(|&piece| piece != floor) {
        assert!(game.system(move |collisions: Collisions| collisions.contains(floor, piece)));
    }
}
