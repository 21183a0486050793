"""A `Task` behind Gymnasium's two interfaces."""

from __future__ import annotations

from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from carom import InvalidError
from carom.envs.task import BOUND, HZ, Bools, Floats, Task

LEVELS = 256
"""How many levels there are by default: too many to learn by heart from what an agent sees."""

_METADATA = {"render_modes": ["rgb_array"], "render_fps": HZ}


def _spaces(task: Task) -> tuple[Box[np.float32], Box[np.float32]]:
    return Box(-BOUND, BOUND, (task.observation_size,)), Box(-1.0, 1.0, (task.action_size,))


def _checked_mode(mode: str | None) -> str | None:
    if mode not in (None, "rgb_array"):
        raise InvalidError(f"render_mode: must be 'rgb_array' or None, not {mode!r}")
    return mode


def _checked_actions(actions: ArrayLike, shape: tuple[int, ...] | None) -> Floats:
    array = np.asarray(actions, np.float32)
    if array.shape != shape:
        raise InvalidError(f"actions: must have the shape {shape}, not {array.shape}")
    if np.isnan(array).any():
        raise InvalidError("actions: must not be NaN")
    return array.clip(-1, 1)


def _observe(task: Task) -> Floats:
    return task.observe().clip(-BOUND, BOUND)


class TaskEnv(gymnasium.Env[Floats, Floats]):
    """One world of a task. `gymnasium.make` adds the time limit."""

    task_type: ClassVar[type[Task]]
    metadata = _METADATA

    def __init__(self, render_mode: str | None = None, levels: int = LEVELS) -> None:
        self.render_mode = _checked_mode(render_mode)
        self.task = self.task_type(1, levels, threads=1)
        self.observation_space, self.action_space = _spaces(self.task)
        self._action = np.zeros(self.task.action_size, np.float32)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Floats, dict[str, Any]]:
        """Starts an episode."""
        super().reset(seed=seed)
        self.task.restart(np.arange(1), self.np_random)
        self._action[:] = 0
        return _observe(self.task)[0], {}

    def step(self, action: ArrayLike) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        """Takes a step. An action beyond ±1 is clipped."""
        self._action = _checked_actions(action, self.action_space.shape)
        actions = self._action[np.newaxis]
        self.task.act(actions)
        self.task.worlds.step()
        observations = _observe(self.task)
        rewards, terminated = self.task.judge(actions)
        return observations[0], float(rewards[0]), bool(terminated[0]), False, {}

    def render(self) -> Any:
        """A picture, if there is a `render_mode`."""
        return self.task.picture(0, self._action) if self.render_mode else None


class TaskVectorEnv(VectorEnv[Floats, Floats, NDArray[Any]]):
    """Many worlds of a task, in one `Worlds`. One whose episode has ended is reset by the next step."""

    task_type: ClassVar[type[Task]]
    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        levels: int = LEVELS,
        threads: int = 1,
    ) -> None:
        self.num_envs, self.max_episode_steps = num_envs, max_episode_steps
        self.render_mode = _checked_mode(render_mode)
        self.task = self.task_type(num_envs, levels, threads)
        self.single_observation_space, self.single_action_space = _spaces(self.task)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._actions = np.zeros((num_envs, self.task.action_size), np.float32)
        self._ages = np.zeros(num_envs, np.int64)
        self._ended: Bools | None = None

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Floats, dict[str, Any]]:
        """Starts an episode in every world, or in those of `options["reset_mask"]`."""
        super().reset(seed=seed)
        chosen = np.zeros(self.num_envs, np.bool_)
        chosen[slice(None) if self._ended is None else (options or {}).get("reset_mask", slice(None))] = True
        self._restart(chosen)
        self._ended = ~chosen if self._ended is None else self._ended & ~chosen
        return _observe(self.task), {}

    def step(self, actions: ArrayLike) -> tuple[Floats, Floats, Bools, Bools, dict[str, Any]]:
        """Takes a step in every world. An action beyond ±1 is clipped."""
        if self._ended is None:
            raise gymnasium.error.ResetNeeded("call `reset` before `step`")
        self._actions = _checked_actions(actions, self.action_space.shape)
        self.task.act(self._actions)
        self.task.worlds.step()
        self._ages += 1
        self._restart(self._ended)
        observations = _observe(self.task)
        rewards, terminated = self.task.judge(self._actions)
        rewards[self._ended], terminated[self._ended] = 0, False
        truncated = self._ages >= (self.max_episode_steps or np.inf)
        self._ended = terminated | truncated
        return observations, rewards, terminated, truncated, {}

    def render(self) -> Any:
        """A picture of each world, if there is a `render_mode`."""
        return tuple(map(self.task.picture, range(self.num_envs), self._actions)) if self.render_mode else None

    def _restart(self, chosen: Bools) -> None:
        if (which := chosen.nonzero()[0]).size:
            self.task.restart(which, self.np_random)
            self._ages[which] = self._actions[which] = 0
