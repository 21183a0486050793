"""The same bodies in Carom and in pymunk: discs and boxes that fall into a bin, and settle some 15 deep."""

import math
import random
from collections.abc import Iterator
from typing import Any, NamedTuple

import pymunk

import carom

FRICTION = 0.6


class Thing(NamedTuple):
    """A box, or with no height a disc of that diameter."""

    at: tuple[float, float]
    width: float
    height: float | None
    is_fixed: bool = False


def heap(count: int, boxes: bool) -> Iterator[Thing]:
    """The bin and what falls into it: discs, and with `boxes` as many of those."""
    dice, columns = random.Random(count), math.ceil(count / 15)
    width = 1.3 * columns + 1
    yield Thing((0, -1), width + 4, 2, is_fixed=True)
    yield from (Thing((side * (width / 2 + 1), 15), 2, 30, is_fixed=True) for side in (-1, 1))
    for index in range(count):
        row, column = divmod(index, columns)
        at, size = (1.3 * (column - (columns - 1) / 2) + dice.uniform(-0.1, 0.1), 1 + 1.3 * row), dice.uniform(0.7, 1)
        yield Thing(at, size, size if boxes and index % 2 else None)


def in_carom(things: list[Thing]) -> carom.World:
    """With the default settings, but for sleep, which is off in pymunk too."""
    world = carom.World(gravity=(0, -10), sleep=False)
    for at, width, height, is_fixed in things:
        shape = carom.rect(width, height, friction=FRICTION) if height else carom.circle(width / 2, friction=FRICTION)
        world.add(shape, at=at, type="fixed" if is_fixed else "dynamic")
    return world


def in_pymunk(things: list[Thing]) -> Any:
    """With the default settings, but for the overlap that it allows, whose default is meant for pixels."""
    space = pymunk.Space()
    space.gravity, space.collision_slop = (0, -10), 0.005
    for at, width, height, is_fixed in things:
        body = pymunk.Body(body_type=pymunk.Body.STATIC if is_fixed else pymunk.Body.DYNAMIC)
        body.position = at
        shape = pymunk.Poly.create_box(body, (width, height)) if height else pymunk.Circle(body, width / 2)
        # It multiplies the frictions of a pair, where Carom takes their geometric mean.
        shape.density, shape.friction = 1, math.sqrt(FRICTION)
        space.add(body, shape)
    return space
