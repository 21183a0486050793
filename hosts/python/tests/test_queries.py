import numpy as np
import pytest
from pytest import approx

import carom


def test_rays_and_casts(world, ball):
    hit = world.cast_ray((0, 9), (0, -2))
    assert (hit.body, hit.shape, hit.t, hit.point, hit.normal) == (ball, ball.shapes[0], 2.75, (0, 3.5), (0, 1))
    assert world.cast_ray((0, 9), (0, -2), 2) is None
    assert [hit.body.name for hit in world.cast_ray_all((0, 9), (0, -1))] == ["ball", "floor"]
    assert world.cast_shape(carom.circle(1, at=(5, 9)), (0, -16)).t == approx(0.5, abs=1e-3)
    assert [hit.t for hit in world.cast_shape_all(ball.shapes[0], (0, -5), without=ball)] == approx([0.5], abs=1e-3)
    assert world.cast_rays([(0, 9), (5, 9), (99, 9)], (0, -1)).tolist() == [5.5, 9, np.inf]


def test_overlaps_and_the_closest_point(world, ball):
    assert world.at_point((0, 3)) == world.in_box((-1, 1), (1, 9)) == ball.shapes
    assert len(world.overlapping(carom.rect(1, 9))) == 2
    closest = world.closest_point((2, 3))
    assert (closest.body, closest.distance) == (ball, approx(1.5))
    assert world.closest_point((2, 3), within=1) is None


def test_filters(world, ball):
    world.add(carom.circle(0.5, sensor=True, layers=2), type="fixed", at=(0, 6), name="coin")

    def first(**filters):
        return world.cast_ray((0, 9), (0, -1), **filters).body.name

    assert first() == first(sensors=True, layers=1) == first(without=None) == "ball"
    assert first(sensors=True) == first(only=world["coin"].shapes[0]) == "coin"
    assert first(without=ball) == first(only="floor") == first(where=lambda shape: shape.body.mass == 0) == "floor"
    ball.shapes[0].group = -1
    assert first(colliding_with=ball.shapes[0]) == "floor"
    with pytest.raises(ZeroDivisionError):
        first(where=lambda shape: 1 / 0)
    with pytest.raises(carom.BusyError):
        first(where=lambda shape: shape.remove())
