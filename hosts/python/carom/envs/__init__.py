"""Two Gymnasium environments. Importing this registers them as `carom/Lander-v0` and `carom/Walker-v0`.

`gymnasium.make_vec` steps all its copies in one `Worlds`, and `gymnasium.make` gives a single one. Both take
`render_mode` and `levels`, and the first also `threads`. Scores are not comparable with those of Gymnasium's own lander
and walker.
"""

import gymnasium

from carom.envs.adapters import TaskEnv, TaskVectorEnv
from carom.envs.lander import Lander
from carom.envs.task import Task
from carom.envs.walker import Walker

__all__ = [
    "Lander",
    "LanderEnv",
    "LanderVectorEnv",
    "Task",
    "TaskEnv",
    "TaskVectorEnv",
    "Walker",
    "WalkerEnv",
    "WalkerVectorEnv",
]


class LanderEnv(TaskEnv):
    """One `Lander`."""

    task_type = Lander


class LanderVectorEnv(TaskVectorEnv):
    """Many of `Lander`."""

    task_type = Lander


class WalkerEnv(TaskEnv):
    """One `Walker`."""

    task_type = Walker


class WalkerVectorEnv(TaskVectorEnv):
    """Many of `Walker`."""

    task_type = Walker


for _name, _steps in [("Lander", 1000), ("Walker", 1600)]:
    gymnasium.register(
        f"carom/{_name}-v0",
        entry_point=f"carom.envs:{_name}Env",
        vector_entry_point=f"carom.envs:{_name}VectorEnv",
        max_episode_steps=_steps,
    )
