"""A robot on two legs that is to cross rough ground."""

import numpy as np

import carom
from carom.envs.task import FRAME, HZ, Bools, Floats, Indices, Task, fill_ground

# Lengths are in metres, and it starts at x = 0.
GOAL = 80.0
GROUND = np.linspace(-10, 90, 201)
"""The x of each corner of the ground."""
FLAT = 3.0
"""The ground is level up to this x."""
ROUGHNESS = 0.08
"""The most that the ground rises or falls from one corner to the next."""

HULL = [(-0.7, -0.15), (0.6, -0.15), (0.8, 0.05), (0.5, 0.35), (-0.6, 0.35)]
BONE = 0.95
"""The length of a thigh or a shin."""
BONE_RADIUS = 0.1
HIP, KNEE = (-0.9, 1.2), (-1.7, 0.0)
"""Limits, in radians."""
TOP_SPEED = 6.0
"""rad/s, of a joint at full action."""
STRENGTH = 80.0
"""N·m, of every joint."""

GROUND_LAYER, ROBOT_LAYER = 1, 2
RAYS = np.column_stack([np.linspace(0, 6, 10), np.full(10, -3)]).astype(np.float32)
"""The range finder's fan, from straight down to well ahead. Each ray ends 3 m below the hull."""

FALL = 100.0
"""The cost of a fall."""
PROGRESS = 4.0
"""The reward for each metre."""
EFFORT = 0.02
"""The cost of a step at full action, for each joint."""
TILT = 0.05
"""The cost of a step, for each radian by which the hull leans."""


class Walker(Task):
    """A hull on two legs, each with a hip and a knee.

    | | |
    |---|---|
    | Actions | The speed of the left hip, left knee, right hip and right knee, as a share of 6 rad/s |
    | Observations | The hull's angle, velocity and spin (5 m/s, 5 rad/s); 4 joints' angles, and speeds (6 rad/s); |
    | | whether each shin touches; 10 ranges to the ground ahead, each as a share of its ray |
    | Reward | 4 for each metre to the right, less a little for effort and for leaning. −100 for a fall |
    | The end | It has gone 80 m, its hull touches the ground, or it backs off the start |
    """

    observation_size = 24
    action_size = 4

    def __init__(self, count: int, levels: int, threads: int) -> None:
        super().__init__(count, levels, threads)
        self._hull = self.worlds.body_array("hull")
        self._feelers = self.worlds.body_array(["hull", "left shin", "right shin"])
        self._joints = self.worlds.joint_array()
        self._touching = np.zeros((count, 3), np.bool_)
        self._poses = self._last_poses = np.zeros((count, 3), np.float32)

    @staticmethod
    def build(random: np.random.Generator) -> carom.World:
        """The ground, and the robot standing at its start."""
        world = carom.World(hz=HZ, sleep=False)
        rises = np.where(GROUND > FLAT, random.uniform(-ROUGHNESS, ROUGHNESS, len(GROUND)), 0)
        ground = carom.chain(np.column_stack([GROUND, rises.cumsum()]), friction=1, layers=GROUND_LAYER)
        world.add(ground, type="fixed", name="ground")
        hip = carom.Vec2(0, 2 * BONE + BONE_RADIUS)
        solid = carom.polygon(HULL, density=8, layers=ROBOT_LAYER, collides_with=GROUND_LAYER)
        bone = carom.capsule(
            (0, 0), (0, -BONE), BONE_RADIUS, density=4, friction=1, layers=ROBOT_LAYER, collides_with=GROUND_LAYER
        )
        hull = world.add(solid, name="hull", at=hip, data={"color": "white"})
        for side, color in [("left", "blue"), ("right", "orange")]:
            thigh = world.add(bone, name=f"{side} thigh", at=hip, data={"color": color})
            shin = world.add(bone, name=f"{side} shin", at=hip - (0, BONE), data={"color": color})
            for upper, lower, limits in [(hull, thigh, HIP), (thigh, shin, KNEE)]:
                world.add_joint(
                    "hinge", upper, lower, at=lower.at, limits=limits, motor={"speed": 0, "max_torque": STRENGTH}
                )
        return world

    def restart(self, which: Indices, random: np.random.Generator) -> None:
        """Also gives each hull a nudge."""
        super().restart(which, random)
        self._hull[which].velocities = random.uniform((-0.3, 0, 0), (0.3, 0, 0), (len(which), 3))

    def act(self, actions: Floats) -> None:
        """Drives the joints."""
        self._joints.motor_speeds = TOP_SPEED * actions

    def observe(self) -> Floats:
        """The hull's state, the joints', the shins' contacts and the ranges."""
        self._last_poses, self._poses = self._poses, self._hull.poses
        self._touching = self._feelers.touching
        hull = np.hstack([self._poses[:, 2:], self._hull.velocities / 5])
        angles, speeds = self._joints.positions, self._joints.speeds / TOP_SPEED
        ranges = self._hull.cast_rays(RAYS, 1, layers=GROUND_LAYER)
        return np.concatenate([hull, angles, speeds, self._touching[:, 1:], ranges], axis=1, dtype=np.float32)

    def judge(self, actions: Floats) -> tuple[Floats, Bools]:
        """Rewards progress."""
        x, _, angle = self._poses.T
        fallen = self._touching[:, 0] | (x < GROUND[0] / 2)
        rewards = PROGRESS * (x - self._last_poses[:, 0]) - EFFORT * abs(actions).sum(axis=1) - TILT * abs(angle)
        rewards[fallen] = -FALL
        return rewards, fallen | (x > GOAL)

    def stage(self, world: carom.World, action: Floats) -> carom.View:
        """Follows the hull."""
        fill_ground(world)
        at = world["hull"].at
        return world.view(FRAME, (at - (4, 3.5), at + (8, 4)))
