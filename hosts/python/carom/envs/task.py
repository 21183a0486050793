"""The rules of a game, for a whole batch of worlds at once."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import lru_cache
from typing import ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

from carom import InvalidError, View, World, Worlds, polygon

Floats: TypeAlias = NDArray[np.float32]
Bools: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.intp]

HZ = 50
"""Steps in a second."""

FRAME = (640, 400)
"""The width and height of a picture."""

BOUND = 10.0
"""Observations are scaled to be near 1, and are clipped to this."""


class Task(ABC):
    """What an agent sees and does, and what it earns. Every array has a row for each world.

    Each episode starts from one of a fixed number of `levels`, which are the same in every run. Copying a level into a
    world takes a fraction of the time that building one does.
    """

    observation_size: ClassVar[int]
    action_size: ClassVar[int]

    def __init__(self, count: int, levels: int, threads: int) -> None:
        if min(count, levels) < 1:
            raise InvalidError(f"num_envs and levels must be at least 1, not {count} and {levels}")
        self._levels = _build_levels(self.build, levels)
        self.worlds = Worlds(self._levels[0], count, threads=threads)

    def restart(self, which: Indices, random: np.random.Generator) -> None:
        """Starts a new episode in some of the worlds."""
        self.worlds[which] = self._levels[random.integers(len(self._levels), size=len(which))]

    @staticmethod
    @abstractmethod
    def build(random: np.random.Generator) -> World:
        """Makes a level. All have the same bodies and joints, in the same order."""

    @abstractmethod
    def act(self, actions: Floats) -> None:
        """Applies actions, which are from −1 to 1, for the next step."""

    @abstractmethod
    def observe(self) -> Floats:
        """What each agent sees now. The task notes what it needs to `judge` the step."""

    @abstractmethod
    def judge(self, actions: Floats) -> tuple[Floats, Bools]:
        """The reward for the step between the last two observations, and whether it ends the episode."""

    @abstractmethod
    def stage(self, world: World, action: Floats) -> View:
        """Adds to a copy of a world what is only for show, and says what its picture takes in."""

    def picture(self, index: int, action: Floats) -> NDArray[np.uint8]:
        """The RGB pixels of one world, whose agent last took this action."""
        world = self.worlds[index].copy()
        return world.render(self.stage(world, action))


@lru_cache(maxsize=4)
def _build_levels(build: Callable[[np.random.Generator], World], count: int) -> Worlds:
    # They are only ever copied from, so all the environments of a process can share them.
    return Worlds(build(np.random.default_rng(level)) for level in range(count))


def fill_ground(world: World) -> None:
    """Adds earth under the chain that is called `"ground"`, for a picture."""
    points = np.array(world["ground"].shapes[0].points)
    bottom = points[:, 1].min() - 10
    world.add(polygon([*points, (points[-1, 0], bottom), (points[0, 0], bottom)]), type="fixed")
