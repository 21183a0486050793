import math

import numpy as np
import pygame
import pytest
from pytest import approx

import carom
from carom import fields


def test_a_ball_falls_bounces_and_sleeps(world, ball):
    ball.shapes[0].restitution = 0.5
    hits, begins, slept = [], [], []
    for _ in range(400):
        world.step()
        events = world.events
        hits, begins, slept = hits + events.hits, begins + events.begins, slept + events.slept
    assert hits[0].speed == approx(math.sqrt(50), rel=0.02)
    assert hits[1].speed == approx(hits[0].speed / 2, rel=0.05)
    assert begins[0] == (world["floor"], ball) == (hits[0].a, hits[0].b)
    assert "speed=" in repr(hits[0])
    assert slept == [ball]
    assert ball.at == approx((0, 0.5), abs=0.01)
    (contact,) = ball.contacts
    assert (contact.other, contact.shape) == (world["floor"], ball.shapes[0])
    assert contact.press.force == approx(10 * ball.mass, rel=0.05)


@pytest.mark.parametrize("point", [(1, 2), [1, 2], np.array([1, 2]), np.float32([1, 2]), pygame.Vector2(1, 2)])
def test_any_pair_of_numbers_is_a_point(world, ball, point):
    ball.at = point
    assert ball.at == world.add(at=point).at == (1, 2)


def test_vectors_have_arithmetic():
    vector = carom.Vec2(3, 4)
    assert (2 * vector - (1, 1), (1, 1) + -vector, (0, 0) - vector / 2) == ((5, 7), (-2, -3), (-1.5, -2))
    assert (vector.length, vector.dot((1, 1)), vector.cross((0, 1))) == (5, 7, 3)
    assert vector.rotated(-vector.angle) == approx((5, 0))
    assert (vector.normalized(), carom.Vec2(0, 0).normalized()) == ((0.6, 0.8), (0, 0))


BODY = {
    "name": "other", "type": "kinematic", "at": (1, 2), "angle": 0.5, "velocity": (3, 4), "spin": 2, "asleep": True,
    "linear_damping": 1, "angular_damping": 2, "gravity_scale": 3, "lock_rotation": True, "lock_x": True,
    "lock_y": True, "sleep_speed": 0.25, "enabled": False, "mass": 7, "center_of_mass": (0.25, 0), "inertia": 9,
    "user_data": 2**64 - 1, "data": {"snake_case": 1, "camelCase": 2, "image": "x"},
}  # fmt: skip


@pytest.mark.parametrize("name", sorted(fields.BodyFields.__annotations__.keys() - {"shapes", "character"}))
def test_each_field_of_a_body_is_a_keyword_and_a_property(world, ball, name):
    value = BODY[name]
    expected = approx(value) if isinstance(value, float) else value
    made = carom.World().add(carom.circle(0.5), **{name: value})
    setattr(ball, name, value)
    assert getattr(ball, name) == getattr(made, name) == expected
    assert getattr(carom.World().add(**ball.describe()), name) == expected


def test_each_field_of_a_shape_is_an_attribute(ball):
    (shape,) = ball.shapes
    unset = {name for name in fields.ShapeOptions.__annotations__ if getattr(shape, name) is None}
    assert unset == {"friction_mix", "restitution_mix", "field", "name", "data"}
    assert (shape.type, shape.radius, shape.size, shape.density, shape.one_way) == ("circle", 0.5, None, 1, False)
    assert {"friction", "remove"} <= set(dir(shape))
    shape.radius = 1
    assert ball.mass == shape.area == approx(math.pi)
    shape.set(type="capsule", from_=(0, 0), to=(0, 1), radius=0.5, friction=0, name="trunk")
    assert (shape.from_, shape.friction, ball.find_shape("trunk")) == ([0, 0], 0, shape)
    shape.friction = None
    assert shape.friction == approx(0.6)


def test_shapes_come_and_go(world, ball):
    head = ball.add_shape(carom.circle(0.2, at=(0, -0.6), sensor=True))
    twin = world.add(head, at=(9, 9))
    assert (ball.shapes[1], head.body, twin.shapes[0].sensor) == (head, ball, True)
    world.step(90)
    assert [(contact.other, contact.press) for contact in head.contacts] == [(world["floor"], None)]
    head.remove()
    assert head.removed
    assert len(ball.shapes) == 1


def test_forces_impulses_and_frames():
    world = carom.World(gravity=(0, 0))
    box = world.add(carom.rect(2, 1), angle=math.pi / 2)
    box.apply_force((120, 0))
    assert box.force == (120, 0)
    world.step()
    assert box.velocity == approx((1, 0))
    box.apply_impulse((0, 2), at=box.at + (1, 0))
    assert box.spin == approx(2 / box.inertia)
    assert box.to_local(box.to_world((1, 0))) == approx((1, 0), abs=1e-6)
    assert box.to_world((1, 0)) - box.at == approx((0, 1), abs=1e-5)


def test_a_body_is_a_key_and_a_removed_one_is_stale(world, ball):
    assert {ball: "mine"}[world.bodies[1]] == "mine"
    ball.remove()
    assert ball.removed
    assert ball not in world
    assert world.find("ball") is None
    assert world.add() != ball
    with pytest.raises(carom.StaleError, match="removed"):
        ball.spin = 1


def test_poses_have_a_row_for_each_body_with_the_same_bits(world):
    bodies = [world.add(carom.rect(1, 2, at=(0.3, 0)), at=(3 * x, 5), spin=x) for x in range(40)]
    world.step(20)
    bodies[3].remove()
    bodies[7].remove()
    bodies[9].enabled = False
    newest = world.add(at=(1, 2))
    assert world.bodies[-1] == newest
    assert (world.poses.shape, world.poses.dtype) == ((40, 3), np.float32)
    assert world.poses.tolist() == [[*body.at, body.angle] for body in world.bodies]
    assert world.velocities.tolist() == [[*body.velocity, body.spin] for body in world.bodies]
    assert world.poses.tolist() == world.body_array().poses.tolist()


def test_the_clock_gives_whole_steps_and_poses_between_them():
    world, clock = carom.World(gravity=(0, 0), hz=10), carom.Clock(max_steps=5)
    puck = world.add(carom.circle(0.1), velocity=(10, 0))
    world.step(clock.advance(world, 0.25))
    assert (world.steps, clock.alpha) == (2, approx(0.5))
    assert world.poses_between(clock.alpha)[0, 0] == puck.pose_between(clock.alpha)[0].x == approx(1.5)


def test_settings_change(world):
    world.hz = 120
    world.configure(sleep=False, gravity=(1, 0))
    assert (world.hz, world.gravity, world.settings["sleep"], world.settings["y_axis"]) == (120, (1, 0), False, "up")


def test_a_liquid_floats_a_log():
    world = carom.World()
    pond = world.add(carom.rect(50, 4, sensor=True, field={"type": "liquid"}), type="fixed", at=(0, -2))
    log = world.add(carom.circle(0.5, density=0.5), at=(0, 1))
    world.step(300)
    assert log.at.y == approx(0, abs=0.05)
    assert pond.shapes[0].field["type"] == "liquid"


def test_an_ignored_pair_passes_through(world, ball):
    world.ignore(ball, "floor")
    world.step(90)
    assert ball.at.y < -3
    assert world.ignored == [(world["floor"], ball)]


def test_the_hook_rules_on_contacts(world, ball):
    ghost, floor, seen = world.add(carom.circle(0.5), at=(5, 3)), world["floor"], []
    floor.shapes[0].pre_solve = True

    def hook(contact):
        seen.append(contact)
        contact.surface_speed = 2
        if contact.other == ghost:
            contact.cancel()

    world.step(120, pre_solve=hook)
    assert ghost.at.y < -3
    assert ball.velocity.x > 0.5
    assert (seen[0].body, seen[0].normal) == (floor, approx((0, 1), abs=1e-3))
    with pytest.raises(carom.InvalidError, match="only while"):
        seen[0].cancel()


def test_a_character_walks_to_a_wall_and_jumps(world):
    wall = world.add(carom.rect(1, 9), type="fixed", at=(4, 0))
    body = world.add(carom.capsule((0, 0.3), (0, 1.5), 0.3), type="kinematic", at=(0, 1), character={"max_slope": 0.5})
    hero = body.character
    for _ in range(120):
        hero.velocity = (5, hero.velocity.y)
        world.step()
    assert (hero.ground.body, hero.wall.body, hero.ceiling, hero.max_slope) == (world["floor"], wall, None, 0.5)
    hero.velocity = (0, 5)
    world.step(30)
    assert body.at.y == approx(1.25, abs=0.05)
    hero.remove()
    assert body.character is None
    assert body.make_character(step_height=0.125).step_height == 0.125
