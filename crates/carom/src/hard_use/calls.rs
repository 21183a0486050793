//! A game that makes any public call, with any arguments.

use std::fmt::Debug;

use super::dice::{ARENA, Dice, TILES};
use crate::*;

/// More bodies than this would make the test slow, and no harder.
const MAX_BODIES: usize = 60;

/// Bricks along each side of a crowd.
const CROWD_SIDE: usize = 45;

/// A world, and what a game keeps beside it.
#[derive(Clone)]
pub struct Game {
    pub world: World,
    pub dice: Dice,
    pub characters: Vec<Character>,
    pub blade: Blade,
}

/// Makes one call that may change the world, or several that cannot, and returns the answer as text.
pub type Call = fn(&mut Game) -> Result<String>;

/// Each call with its name and how often it is made.
pub const CALLS: [(&str, usize, Call); 30] = [
    ("add", 12, Game::add),
    ("remove", 3, Game::remove),
    ("push", 4, Game::push),
    ("teleport", 3, Game::teleport),
    ("change body", 3, Game::change_body),
    ("add shape", 3, Game::add_shape),
    ("change shape", 6, Game::change_shape),
    ("remove shape", 1, Game::remove_shape),
    ("change walker", 5, Game::change_role),
    ("change mass", 3, Game::change_mass),
    ("scale", 2, Game::scale),
    ("change settings", 1, Game::change_settings),
    ("set tile", 3, Game::set_tile),
    ("add joint", 4, Game::add_joint),
    ("change joint", 3, Game::change_joint),
    ("slice", 2, Game::slice),
    ("swing blade", 2, Game::swing_blade),
    ("carve", 2, Game::carve),
    ("fill", 2, Game::fill),
    ("fracture", 1, Game::fracture),
    ("query", 2, Game::query),
    ("read", 2, Game::read),
    ("add character", 1, Game::add_character),
    ("steer", 3, Game::steer),
    ("walk", 6, Game::walk),
    ("change world", 1, Game::change_world),
    ("ignore", 2, Game::ignore),
    ("add field", 1, Game::add_field),
    ("step with a hook", 10, Game::step_with_hook),
    ("step", 20, Game::step),
];

pub fn text(answer: impl Debug) -> String {
    format!("{answer:?}")
}

impl Game {
    /// A world with nothing but a box around the arena.
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let mut world = World::with_settings(dice.settings()).unwrap();
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        let walls = Shape::closed_chain(corners.map(|corner| (ARENA + 1.0) * dice.metre * Vec2::from(corner)));
        world.add(Body::fixed().with(walls)).unwrap();
        Self { world, dice, characters: Vec::new(), blade: Blade::new() }
    }

    /// With a block of bricks that has enough contacts for each phase of the step to use threads.
    pub fn with_crowd(mut self) -> Self {
        let side = 2.0 * ARENA * self.dice.metre / CROWD_SIDE as f32;
        for index in 0..CROWD_SIDE * CROWD_SIDE {
            let cell = vec2((index % CROWD_SIDE) as f32, (index / CROWD_SIDE) as f32) - 0.5 * CROWD_SIDE as f32;
            let brick = Shape::rect(side, side).restitution(0.3);
            self.world.add(Body::dynamic().at(side * cell).sleep_speed(0.0).with(brick)).unwrap();
        }
        self
    }

    /// A body's handle, which now and then is stale, with its centre.
    pub fn any_body(&mut self) -> (BodyId, Vec2) {
        let body = self.world.bodies().nth(self.dice.below(self.world.bodies.len().max(1)));
        let stale = (BodyId { slot: self.dice.below(2 * MAX_BODIES) as u32, generation: 1 }, Vec2::ZERO);
        body.filter(|_| self.dice.chance(0.97)).map_or(stale, |body| (body.id(), body.center()))
    }

    fn near_a_body(&mut self) -> Vec2 {
        self.any_body().1 + self.dice.vector(0.5)
    }

    fn is_full(&self) -> bool {
        self.world.bodies.len() > MAX_BODIES
    }

    pub fn step(&mut self) -> Result<String> {
        self.world.step();
        Ok(text((self.world.events(), self.world.moved().map(BodyRef::id).collect::<Vec<_>>())))
    }

    /// The hook draws a number for each call, so a twin follows only if it is asked the same in the same order.
    fn step_with_hook(&mut self) -> Result<String> {
        let (dice, mut asked) = (&mut self.dice, Vec::new());
        self.world.step_with(|contact| {
            assert!(contact.point.is_finite() && contact.speed().is_finite(), "{contact:?} is not finite");
            match dice.below(5) {
                0 => contact.cancel(),
                1 => _ = contact.set_friction(dice.number(0.0, 2.0)),
                2 => _ = contact.set_restitution(dice.number(0.0, 2.0)),
                3 => _ = contact.set_surface_speed(dice.velocity().x),
                _ => {}
            }
            asked.push(contact.clone());
        });
        Ok(text((asked, self.world.events())))
    }

    fn ignore(&mut self) -> Result<String> {
        let ((a, _), (b, _)) = (self.any_body(), self.any_body());
        let touched = self.world.body(a)?.contacts().map(|touching| touching.other).min();
        let mut pairs = vec![[a, b], [a, touched.unwrap_or(b)]];
        pairs.extend(self.world.ignored().next());
        let [a, b] = self.dice.pick(&pairs);
        self.world.set_ignored(a, b, !self.world.is_ignored(a, b)?).map(text)
    }

    fn add_field(&mut self) -> Result<String> {
        let dice = &mut self.dice;
        let size = dice.length(1.0, ARENA);
        let shape = [Shape::circle, |size| Shape::rect(2.0 * size, size)][dice.below(2)](size).field(dice.field());
        let body = dice.pick(&[Body::fixed, Body::fixed, Body::kinematic])();
        self.world.add(body.at(dice.point()).velocity(dice.vector(1.0)).with(shape)).map(text)
    }

    fn add(&mut self) -> Result<String> {
        if self.is_full() { self.remove() } else { self.world.add(self.dice.body()).map(text) }
    }

    fn remove(&mut self) -> Result<String> {
        let (id, _) = self.any_body();
        self.world.remove(id).map(text)
    }

    fn push(&mut self) -> Result<String> {
        let (id, center) = self.any_body();
        let (mut body, dice) = (self.world.body_mut(id)?, &mut self.dice);
        let (push, point) = (body.get().mass() * dice.velocity(), center + dice.vector(0.5));
        let twist = body.get().inertia() * dice.number(-20.0, 20.0);
        let done = match dice.below(9) {
            0 => body.set_velocity(dice.velocity()),
            1 => body.set_spin(dice.sometimes(0.7, -30.0, 30.0)),
            2 => body.apply_force(push),
            3 => body.apply_force_at(push, point),
            4 => body.apply_torque(twist),
            5 => body.apply_impulse(push),
            6 => body.apply_impulse_at(push, point),
            7 => body.apply_angular_impulse(twist),
            _ => body.move_to(point, dice.angle()),
        };
        done.map(text)
    }

    fn teleport(&mut self) -> Result<String> {
        let ((id, _), (_, onto)) = (self.any_body(), self.any_body());
        let (mut body, dice) = (self.world.body_mut(id)?, &mut self.dice);
        let done = match dice.below(4) {
            0 => body.set_at(dice.point()),
            2 => body.set_pose(dice.point(), dice.angle()),
            1 => body.set_at(onto),
            _ => body.set_angle(dice.angle()),
        };
        done.map(text)
    }

    fn change_body(&mut self) -> Result<String> {
        let (id, _) = self.any_body();
        let (mut body, dice) = (self.world.body_mut(id)?, &mut self.dice);
        match dice.below(10) {
            0 => body.set_gravity_scale(dice.number(-1.0, 2.0))?,
            1 => body.set_damping(dice.number(-1.0, 9.0), dice.number(-1.0, 9.0))?,
            2 => body.set_conveyor(dice.metre * dice.sometimes(0.5, -2.0, 2.0))?,
            3 => body.set_filter(dice.filter()),
            4 => body.set_data(dice.name())?,
            5 => body.set_user_data(dice.bits()),
            6 => body.set_name(dice.name().as_str())?,
            7 => body.set_sleep_speed(dice.length(0.0, 1.0))?,
            8 => body.clear_forces(),
            _ => body.wake(),
        }
        Ok(String::new())
    }

    fn set_tile(&mut self) -> Result<String> {
        let is_map = |body: &BodyRef| body.shapes().iter().filter_map(Shape::as_sprite).any(Sprite::is_tile_map);
        let mut ids = vec![self.any_body().0];
        ids.extend(self.world.bodies().filter(is_map).map(BodyRef::id));
        let [x, y] = [0; 2].map(|_| self.dice.below(5) as u32);
        self.world.body_mut(self.dice.pick(&ids))?.put_tile(x, y, self.dice.pick(&TILES)).map(text)
    }

    fn fill(&mut self) -> Result<String> {
        let (body, at) = self.any_body();
        let tile = self.dice.chance(0.2).then(|| self.dice.pick(&TILES));
        self.world.fill(Fill { tile, ..Fill::new(body, self.dice.plain_shape().at(at)) }).map(text)
    }

    fn add_joint(&mut self) -> Result<String> {
        let ((a, on_a), (b, on_b)) = (self.any_body(), self.any_body());
        self.world.add_joint(self.dice.joint([a, b], [on_a, on_b])).map(text)
    }

    fn change_joint(&mut self) -> Result<String> {
        let mut ids = vec![JointId { slot: self.dice.below(9) as u32, generation: 1 }];
        ids.extend(self.world.joints().map(JointRef::id));
        let (id, dice) = (self.dice.pick(&ids), &mut self.dice);
        let mut joint = self.world.joint_mut(id)?;
        let done = match dice.below(12) {
            0 => joint.set_limits(dice.pick(&[None, Some([0.0, 1.0]), Some([0.5, 0.5])])),
            1 => joint.set_motor(None),
            2 => joint.set_motor_speed(dice.number(-3.0, 3.0)),
            3 => joint.set_spring(dice.pick(&[None, Some(Spring::new(4.0, 0.5))])),
            4 => joint.set_break_force(dice.length(0.0, 100.0)),
            5 => joint.set_break_torque(dice.length(0.0, 100.0)),
            6 => joint.set_length(dice.length(0.0, 4.0)),
            7 => joint.set_target(dice.point()),
            8 => joint.set_max_force(dice.length(0.0, 100.0)),
            9 => joint.set_ratio(dice.number(-3.0, 3.0)),
            _ => self.world.remove_joint(id),
        };
        done.map(text)
    }

    fn cut_types(&mut self) -> &'static [BodyType] {
        use BodyType::{Dynamic, Fixed, Kinematic};
        self.dice.pick(&[&[Dynamic][..], &[Fixed, Kinematic], &[Dynamic, Fixed, Kinematic]])
    }

    fn slice(&mut self) -> Result<String> {
        let (through, types) = (self.near_a_body(), self.cut_types());
        let (dice, reach) = (&mut self.dice, self.world.tuning.metre * ARENA);
        let along = reach * Vec2::from_angle(dice.angle());
        let path = if dice.chance(0.7) { vec![through - along, through + along] } else { dice.scribble(ARENA) };
        let slice = Slice::along(path).width(dice.metre * dice.sometimes(0.3, 0.0, 0.5)).types(types);
        self.world.slice(slice.push(dice.sometimes(0.3, 0.0, 2.0)).release(dice.chance(0.3))).map(text)
    }

    fn swing_blade(&mut self) -> Result<String> {
        match self.dice.chance(0.8) {
            true => self.blade.move_to(&mut self.world, self.dice.point()).map(text),
            false => self.blade.lift(&mut self.world).map(text),
        }
    }

    fn carve(&mut self) -> Result<String> {
        let (at, types) = (self.near_a_body(), self.cut_types());
        let carve = Carve::new(self.dice.plain_shape().at(at).angle(self.dice.angle()));
        self.world.carve(carve.types(types).release(self.dice.chance(0.3))).map(text)
    }

    fn fracture(&mut self) -> Result<String> {
        let ((id, center), types) = (self.any_body(), self.cut_types());
        let fracture = Fracture::new(id, self.dice.below(7) as u32).seed(self.dice.bits()).types(types);
        let fracture = if self.dice.chance(0.5) { fracture.at(center + self.dice.vector(1.0)) } else { fracture };
        self.world.fracture(fracture.release(self.dice.chance(0.3))).map(text)
    }

    fn query(&mut self) -> Result<String> {
        let (point, (other, _)) = (self.near_a_body(), self.any_body());
        let dice = &mut self.dice;
        let (shape, shift) = (dice.plain_shape().at(point), dice.vector(ARENA));
        let query = self.world.query().sensors(dice.chance(0.5)).without(other).colliding_with(dice.filter());
        let ray = Ray::between(dice.point(), point);
        let rays = (query.cast_ray(ray), query.cast_ray_all(ray));
        let casts = (query.cast_shape(&shape, shift), query.cast_shape_all(&shape, shift));
        let overlaps = (query.at_point(point), query.overlapping(&shape), query.overlaps(&shape));
        let near = (query.in_box(Aabb::new(point, point + shift.abs())), query.closest_point(point, shift.length()));
        Ok(text((rays.0.ok(), rays.1.ok(), casts.0.ok(), casts.1.ok(), overlaps.0.ok(), overlaps.1.ok()))
            + &text((overlaps.2.ok(), near.0.ok(), near.1.ok())))
    }

    fn read(&mut self) -> Result<String> {
        let ((id, center), (other, _)) = (self.any_body(), self.any_body());
        let (world, point) = (&self.world, center + self.dice.vector(0.5));
        let (body, ray) = (world.body(id)?, Ray::between(self.dice.point(), point));
        let mut poses = vec![0.0; 4 * world.body_index_limit()];
        _ = world.write_poses(0.5, &mut poses);
        world.debug_draw(DebugLayers::default());
        let names = (body.name(), body.origin(), body.data(), world.find(&self.dice.name()));
        let form = (body.pose(), body.area(), body.bounds(), body.outline().area(), body.mesh());
        let pixels = (body.pixel_at(point), body.cast_ray_at_pixels(ray), body.pixels_overlap(world.body(other)?));
        let joints = world.joints().map(|joint| (joint.id(), joint.anchors(), joint.position(), joint.force()));
        Ok(text((names, form, pixels, body.contacts().collect::<Vec<_>>(), joints.collect::<Vec<_>>())))
    }

    fn add_character(&mut self) -> Result<String> {
        let shape = [Shape::circle, |size| Shape::rect(size, 2.0 * size)][self.dice.below(2)](0.4 * self.dice.metre);
        let body = self.world.add(Body::kinematic().at(self.dice.point()).with(shape))?;
        let mut character = Character::new(&self.world, body).unwrap();
        character.knockback = self.dice.pick(&[0.0, 1.0]);
        match self.dice.chance(0.5) {
            true => self.characters.push(character),
            false => self.world.set_character(character).unwrap(),
        }
        Ok(text(body))
    }

    fn walk(&mut self) -> Result<String> {
        let index = self.dice.below(self.characters.len().max(1));
        let Some(character) = self.characters.get_mut(index) else { return Ok(String::new()) };
        character.velocity = self.dice.vector(8.0);
        if self.dice.chance(0.1) {
            character.drop_through();
        }
        character.update(&mut self.world).map(|()| text(character))
    }

    fn steer(&mut self) -> Result<String> {
        let mut ids = vec![self.any_body().0];
        ids.extend(self.world.characters().map(|character| character.body()));
        let (id, dice) = (self.dice.pick(&ids), &mut self.dice);
        let mut character = self.world.character(id)?;
        match dice.below(12) {
            0 => return self.world.remove_character(id).map(text),
            1 => character.mass = dice.pick(&[0.0, 0.3, 80.0, -1.0]),
            2 => character.knock = dice.velocity(),
            _ => character.velocity = dice.vector(8.0),
        }
        self.world.set_character(character).map(|()| text(character))
    }

    fn change_world(&mut self) -> Result<String> {
        let dice = &mut self.dice;
        match dice.below(3) {
            0 => self.world.set_gravity(dice.vector(10.0)).map(text),
            1 => self.world.set_simd(dice.pick(&Simd::available().collect::<Vec<_>>())).map(text),
            _ => {
                self.world.explode(Explosion::new(dice.point(), dice.length(0.0, 5.0), dice.length(0.0, 5.0))).map(text)
            }
        }
    }
}
