"""`cargo xtask bench python`: Carom beside pymunk and EnvPool, on one thread.

Times are the process's CPU time. The two take turns, and each figure is the best of `--runs`.
"""

import argparse
import copy
import os
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import envpool
import gymnasium
import numpy as np
import pymunk.batch
from scenes import Thing, heap, in_carom, in_pymunk

import carom.envs

STEPS = 300
ENVS, ENV_STEPS = 256, 200


def seconds(work: Callable[[], object], repeats: int) -> float:
    """The mean time of a call."""
    start = time.process_time()
    for _ in range(repeats):
        work()
    return (time.process_time() - start) / repeats


def carom_step(things: list[Thing]) -> float:
    """The time of a step with reading every pose."""
    world = in_carom(things)

    def frame() -> object:
        world.step()
        return world.poses

    return seconds(frame, STEPS)


def pymunk_step(things: list[Thing]) -> float:
    """The same through pymunk's batch interface."""
    space, buffer = in_pymunk(things), pymunk.batch.Buffer()
    fields = pymunk.batch.BodyFields.POSITION | pymunk.batch.BodyFields.ANGLE

    def frame() -> object:
        space.step(1 / 60)
        buffer.clear()
        pymunk.batch.get_space_bodies(space, fields, buffer)
        return np.frombuffer(buffer.float_buf()).reshape(-1, 3)

    return seconds(frame, STEPS)


def env_step(make: Callable[[], Any]) -> float:
    """The time of one environment's step under random actions, resets included."""
    envs = make()
    envs.reset()
    space = getattr(envs, "single_action_space", envs.action_space)
    actions = iter(
        np.array([[space.sample() for _ in range(ENVS)] for _ in range(16)]).take(range(ENV_STEPS), 0, mode="wrap")
    )
    return seconds(lambda: envs.step(next(actions)), ENV_STEPS) / ENVS


def race(label: str, ours: Callable[[], float], theirs: Callable[[], float], runs: int, as_rate: bool = False) -> None:
    """Prints a row of the table."""
    own, peer = np.min([(ours(), theirs()) for _ in range(runs)], axis=0)
    cells = [f"{1 / figure:,.0f}/s" if as_rate else f"{1e3 * figure:.3g} ms" for figure in (own, peer)]
    print(f"| {label} | {' | '.join(cells)} | {peer / own:,.1f} |", flush=True)


def steps(runs: int) -> None:
    """A step with reading every pose."""
    for count in (200, 5000):
        for name, boxes in [("discs", False), ("discs and boxes", True)]:
            things = list(heap(count, boxes))
            race(f"Step, {count:,} {name}", partial(carom_step, things), partial(pymunk_step, things), runs)


def copies(runs: int) -> None:
    """A deep copy in mid-fall, and how far it then strays from the original."""
    things = list(heap(200, boxes=True))
    world, space = in_carom(things), in_pymunk(things)
    world.step(60)
    seconds(lambda: space.step(1 / 60), 60)
    ours, theirs = partial(copy.deepcopy, world), partial(copy.deepcopy, space)
    race("Copy, 200 discs and boxes", partial(seconds, ours, 1000), partial(seconds, theirs, 3), runs)
    twin, other = ours(), theirs()
    world.step(STEPS)
    twin.step(STEPS)
    for _ in range(STEPS):
        space.step(1 / 60)
        other.step(1 / 60)
    drift = max(a.position.get_distance(b.position) for a, b in zip(space.bodies, other.bodies, strict=True))
    print(f"| The copy's drift after {STEPS} steps | {abs(world.poses - twin.poses).max():.2g} m | {drift:.2g} m | |")


def environments(runs: int) -> None:
    """Steps in a second, with as many bodies and joints."""
    for ours, theirs in [("Lander", "LunarLander-v3"), ("Walker", "BipedalWalker-v3")]:
        own = partial(gymnasium.make_vec, f"carom/{ours}-v0", num_envs=ENVS)
        peer = partial(envpool.make_gymnasium, theirs, num_envs=ENVS, num_threads=1)
        race(f"{ours} and {theirs}", partial(env_step, own), partial(env_step, peer), runs, as_rate=True)


def main() -> None:
    """Prints the table."""
    parts = {"steps": steps, "copies": copies, "envs": environments}
    parser = argparse.ArgumentParser(prog="cargo xtask bench python", description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--runs", type=int, default=2)
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print(f"| | Carom {carom.__version__} | Peer | Times as fast |\n|---|--:|--:|--:|")
    for name, part in parts.items():
        if arguments.only in (None, name):
            part(arguments.runs)


if __name__ == "__main__":
    main()
