"""A rocket that is to come down gently on a pad between hills."""

import numpy as np

import carom
from carom.envs.task import FRAME, HZ, Bools, Floats, Indices, Task, fill_ground

# Lengths are in metres, and the middle of the pad is the origin.
HALF_WIDTH = 12.0
CEILING = 14.0
HALF_PAD = 2.0
START_HEIGHT = 10.0
STANDING_HEIGHT = 0.85
"""That of the hull's origin, when the legs are on the ground."""

HULL = [(-0.6, -0.3), (0.6, -0.3), (0.6, 0.15), (0.3, 0.6), (-0.3, 0.6), (-0.6, 0.15)]
MAIN_THRUST = 110.0
"""N: a little over twice the weight."""
SIDE_THRUST = 8.0
"""N, from nozzles at the nose."""
NOSE = 0.6
"""Its height in the hull."""

CRASH_SPEED = 3.0
"""m/s: the legs take no harder landing."""
REST_SPEED = 0.1
"""m/s and rad/s: slower than this on both legs, it has landed."""
PRIZE = 100.0
"""For a landing on the pad. A crash costs as much."""
DISTANCE_COST, SPEED_COST, TILT_COST = 10.0, 15.0, 50.0
"""What a state loses in worth for each metre from the pad, each m/s, and each radian from upright."""
FUEL = np.array([0.2, 0.02], np.float32)
"""The cost of a step at full thrust, of the main engine and of the nozzles."""
SCALES = np.array([1 / 10, 1 / 10, 1, 1 / 5, 1 / 5, 1 / 2], np.float32)
"""From the hull's pose and velocity to observations."""


class Lander(Task):
    """A hull with two sprung legs.

    | | |
    |---|---|
    | Actions | The main engine, which is off at 0 and below; the nozzles, which push the nose to the right |
    | Observations | x and y from the pad (10 m), angle, velocity (5 m/s), spin (2 rad/s), whether each leg touches |
    | Reward | For getting nearer, slower and more upright, less fuel. +100 for resting on the pad, −100 for a crash |
    | The end | It rests on both legs, lands faster than 3 m/s, touches with its hull, or leaves the picture |
    """

    observation_size = 8
    action_size = 2

    def __init__(self, count: int, levels: int, threads: int) -> None:
        super().__init__(count, levels, threads)
        self._hull = self.worlds.body_array("hull")
        self._parts = self.worlds.body_array(["hull", "left leg", "right leg"])
        self._touching = np.zeros((count, 3), np.bool_)
        self._state = np.zeros((count, 6), np.float32)
        self._speed = self._last_speed = self._worth = self._last_worth = np.zeros(count, np.float32)

    @staticmethod
    def build(random: np.random.Generator) -> carom.World:
        """Hills, the pad, and the rocket somewhere above."""
        world = carom.World(hz=HZ, sleep=False)
        xs = np.linspace(-HALF_WIDTH - 2, HALF_WIDTH + 2, 15)
        heights = np.where(abs(xs) <= HALF_PAD, 0, random.uniform(-1, 2.5, len(xs)))
        world.add(carom.chain(np.column_stack([xs, heights]), friction=0.9), type="fixed", name="ground")
        start = carom.Vec2(random.uniform(-5, 5), START_HEIGHT)
        hull = world.add(carom.polygon(HULL, density=5, group=-1), name="hull", at=start, data={"color": "white"})
        for name, side in [("left leg", -1), ("right leg", 1)]:
            strut = carom.capsule((0, 0), (0.45 * side, -0.6), 0.06, density=4, friction=0.9, group=-1)
            leg = world.add(strut, name=name, at=start + (0.5 * side, -0.2), data={"color": "orange"})
            world.add_joint(
                "hinge", hull, leg, at=leg.at, limits=(-0.35, 0.35), spring={"stiffness": 120, "damping": 1}
            )
        return world

    def restart(self, which: Indices, random: np.random.Generator) -> None:
        """Also gives each rocket a drift."""
        super().restart(which, random)
        self._parts[which].velocities = random.uniform((-2, -2, 0), (2, 0, 0), (len(which), 1, 3))

    def act(self, actions: Floats) -> None:
        """Fires the engines."""
        # The main engine's line of thrust passes through the nose too, so one force there does for both.
        thrust = np.column_stack([SIDE_THRUST * actions[:, 1], MAIN_THRUST * np.maximum(actions[:, 0], 0)])
        self._hull.apply_forces(thrust, at=(0, NOSE), local=True)

    def observe(self) -> Floats:
        """The hull's state, and the legs' contacts."""
        self._touching = self._parts.touching
        self._state = np.hstack([self._hull.poses, self._hull.velocities])
        self._state[:, 1] -= STANDING_HEIGHT
        x, y, angle, across, up, _ = self._state.T
        self._last_speed, self._speed = self._speed, np.sqrt(across * across + up * up)
        cost = DISTANCE_COST * np.sqrt(x * x + y * y) + SPEED_COST * self._speed + TILT_COST * abs(angle)
        self._last_worth, self._worth = self._worth, -cost
        return np.hstack([self._state * SCALES, self._touching[:, 1:]])

    def judge(self, actions: Floats) -> tuple[Floats, Bools]:
        """Rewards the gain in worth, as in potential-based shaping, and the way that the flight ends."""
        x, y, _, _, _, spin = self._state.T
        hull, left, right = self._touching.T
        lost = (abs(x) > HALF_WIDTH) | (y > CEILING)
        crashed = hull | lost | ((left | right) & (self._last_speed > CRASH_SPEED))
        landed = left & right & (np.maximum(self._speed, abs(spin)) < REST_SPEED) & ~crashed
        rewards = self._worth - self._last_worth - FUEL[0] * np.maximum(actions[:, 0], 0) - FUEL[1] * abs(actions[:, 1])
        rewards[crashed] = -PRIZE
        rewards[landed & (abs(x) < HALF_PAD)] = PRIZE
        return rewards, crashed | landed

    def stage(self, world: carom.World, action: Floats) -> carom.View:
        """The whole level, with flags at the pad's ends and the engines' flames."""
        fill_ground(world)
        for x in (-HALF_PAD, HALF_PAD):
            pennant = carom.polygon([(0, 0.8), (0.6, 1), (0, 1.2)])
            world.add(carom.segment((0, 0), (0, 1.2)), pennant, type="fixed", at=(x, 0), data={"color": "green"})
        hull, (main, side) = world["hull"], action
        jet = [(-0.25, -0.35), (0.25, -0.35), (0, -0.35 - 1.5 * main)]
        puff = [
            (-0.35 * np.sign(side), NOSE - 0.05),
            *((-(0.35 * np.sign(side) + 0.6 * side), y) for y in (0.45, 0.65)),
        ]
        for flame, strength in [(jet, main), (puff, abs(side))]:
            if strength > 0.05:
                world.add(carom.polygon(flame), type="fixed", at=hull.at, angle=hull.angle, data={"color": "yellow"})
        return world.view(FRAME, ((-HALF_WIDTH, -1.5), (HALF_WIDTH, CEILING - 0.5)))
