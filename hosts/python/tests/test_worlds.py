import copy
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest
from conftest import SCENES
from pytest import approx

import carom


@pytest.fixture
def cart(world):
    body = world.add(carom.rect(2, 0.5), at=(0, 0.8), name="cart")
    for x in (-0.8, 0.8):
        wheel = world.add(carom.circle(0.4), at=(x, 0.4))
        world.add_joint("wheel", body, wheel, at=wheel.at, motor={"speed": 0, "max_torque": 20})
    return world


def scattered(cart, count, threads=1):
    worlds = carom.Worlds(cart, count, threads=threads)
    worlds.joint_array().motor_speeds = -np.arange(count)[:, None] - 1
    worlds.step(20)
    return worlds


@pytest.mark.parametrize("threads", [1, 3])
def test_each_world_has_the_bits_that_it_would_have_alone(cart, threads):
    worlds, random = carom.Worlds(cart, 600, threads=threads), np.random.default_rng(1)
    body, motors, alone = worlds.body_array("cart"), worlds.joint_array(), {i: cart.copy() for i in (0, 301, 599)}
    for _ in range(20):
        forces, torques, speeds = (random.normal(0, 5, shape) for shape in [(600, 2), 600, (600, 2)])
        body.apply_forces(forces)
        body.apply_torques(torques)
        motors.motor_speeds = speeds
        worlds.step()
        for index, world in alone.items():
            world["cart"].apply_force(forces[index])
            world["cart"].apply_torque(torques[index])
            for joint, speed in zip(world.joints, speeds[index], strict=True):
                joint.motor_speed = speed
            world.step()
    assert len(set(worlds.hashes())) == 600
    for index, world in alone.items():
        assert worlds[index].hash() == world.hash()
        assert (worlds.poses[index] == world.poses).all()
        assert (worlds.velocities[index] == world.velocities).all()
        states = np.column_stack(
            [motors.positions[index], motors.speeds[index], motors.forces[index], motors.torques[index]]
        )
        assert states.tolist() == [[joint.position, joint.speed, *joint.force, joint.torque] for joint in world.joints]


def test_a_scene_or_a_list_makes_a_batch(cart):
    assert carom.Worlds(SCENES / "ramp.json", 5).poses.shape[::2] == (5, 3)
    mixed = carom.Worlds([cart, {"bodies": [{"at": [1, 2]}]}])
    assert mixed.poses.shape == (2, 4, 3)
    assert mixed.poses[1, 0].tolist() == [1, 2, 0]
    assert np.isnan(mixed.poses[1, 1:]).all()
    assert carom.Worlds([]).poses.shape == (0, 0, 3)


def test_any_subset_is_reset_copied_or_stepped(cart):
    worlds = scattered(cart, 4)
    a, b, c, d = worlds.hashes()
    worlds[:] = worlds[[1, 0, 0, 3]]
    assert worlds.hashes() == [b, a, a, d]
    worlds.reset(np.array([True, False, False, False]))
    worlds[1:3] = worlds[-1]
    assert worlds.hashes() == [cart.hash(), d, d, d]
    worlds[::2].step()
    worlds[[]].step()
    assert [world.steps for world in worlds] == [1, 20, 21, 20]
    worlds.reset()
    assert set(worlds.hashes()) == {cart.hash()} != {c}


def test_contacts_and_rays(world, ball):
    worlds = carom.Worlds(world, 2)
    balls = worlds.body_array(ball)
    balls[0].poses = (0, 0.6, np.pi / 2)
    impulses = sum(worlds.step() or balls.hit_impulses for _ in range(20))
    assert impulses.tolist() == approx([ball.mass * 2**0.5, 0], rel=0.2)
    assert balls.touching.tolist() == [True, False]
    assert balls.contact_forces == approx(np.array([[0, 10 * ball.mass], [0, 0]]), abs=0.3)
    heights = balls.poses[:, 1]
    assert balls.cast_rays([(0, -1), (0, 1)], 50) == approx(np.column_stack([heights, [50, 50]]))
    assert balls.cast_rays([(-1, 0)], local=True)[:, 0] == approx([heights[0], np.inf], rel=1e-3)
    assert worlds.cast_rays((0, 9), [(0, -1)])[:, 0] == approx(8.5 - heights, abs=1e-4)
    assert worlds.cast_rays([[(0, 9)], [(0, 7)]], (0, -1), without="ball").tolist() == [[9], [7]]


def test_arrays_of_one_world_and_local_pushes():
    world = carom.World(gravity=(0, 0))
    boxes = [world.add(carom.rect(1, 2), at=(5 * x, 0), angle=x * np.pi / 2) for x in range(3)]
    array = world.body_array(boxes[:2])
    array.apply_impulses((2, 0), local=True)
    array.velocities = 2 * array.velocities
    assert (array.shape, array.masses.tolist()) == ((2,), [2, 2])
    assert world.velocities == approx(np.array([[2, 0, 0], [0, 2, 0], [0, 0, 0]]), abs=1e-6)
    array.apply_forces((60, 0), at=(0, 1), local=True)
    assert [box.torque for box in boxes] == approx([-60, -60, 0], abs=1e-3)


def test_what_is_gone_keeps_its_column(cart):
    worlds = carom.Worlds(cart, 2)
    bodies, motors = worlds.body_array(), worlds.joint_array()
    worlds[0].bodies[2].remove()
    motors.motor_speeds, motors.motor_strengths = (1, 2), (np.inf, 3)
    bodies.velocities = bodies.velocities
    assert np.isnan(bodies.poses[..., 0]).tolist() == [[False, False, True, False], [False] * 4]
    assert np.array_equal(motors.motor_speeds, [[np.nan, 2], [1, 2]], equal_nan=True)
    assert motors.motor_strengths[1].tolist() == [np.inf, 3]


@pytest.mark.parametrize(
    ("code", "error", "cause"),
    [
        ("body.apply_forces([[1, 0], [1, 0], [np.nan, 0]])", carom.InvalidError, "world 2: forces: must be finite"),
        ("body.apply_forces(np.ones((2, 2)))", carom.InvalidError, r"forces.*\(2,2\).*\(3,2\)"),
        ("body.velocities = [[1, 0, 0], [1e9, 0, 0], [1, 0, 0]]", carom.InvalidError, "world 1: velocities"),
        ("motors.motor_speeds = [[1, 1], [1, 1], [1, 1e9]]", carom.InvalidError, "world 2: motor_speeds"),
        ("motors.motor_strengths = [1, -1]", carom.InvalidError, "motor_strengths"),
        ("worlds[[0, 0]].step()", carom.InvalidError, "twice"),
        ("worlds[:2] = worlds", carom.InvalidError, "has 3 worlds"),
        ("worlds.reset([0, 3])", IndexError, "3"),
        ("worlds.body_array('nobody')", carom.InvalidError, "nobody"),
        ("worlds.cast_rays((0, 0), (1, 0), where=print)", TypeError, "where"),
        ("carom.Worlds(worlds[0])", TypeError, "count"),
        ("carom.Worlds(worlds[0], 10**12)", carom.InvalidError, "count"),
    ],
)
def test_bad_input_changes_no_world(cart, code, error, cause):
    worlds = scattered(cart, 3)
    before = [world.save() for world in worlds]
    names = {
        "carom": carom,
        "np": np,
        "worlds": worlds,
        "body": worlds.body_array("cart"),
        "motors": worlds.joint_array(),
    }
    with pytest.raises(error, match=cause):
        exec(code, names)
    assert [world.save() for world in worlds] == before


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
def test_a_batch_is_copied_with_its_arrays_and_its_starts(cart, duplicate):
    worlds = scattered(cart, 3)
    before, (twins, motors) = worlds.hashes(), duplicate((worlds, worlds.joint_array()))
    assert twins.hashes() == copy.copy(worlds).hashes() == before
    motors.motor_speeds = 7
    assert twins[2].joints[0].motor_speed == 7
    twins.reset()
    assert (set(twins.hashes()), worlds.hashes()) == ({cart.hash()}, before)


def run_on(worlds):
    worlds.step(30)
    return worlds


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_a_process_pool_gives_the_same_bits(cart, method):
    # The parent has used its threads, which a forked child lacks.
    worlds = scattered(cart, 8, threads=2)
    with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as pool:
        parts = list(pool.map(run_on, [worlds[:4], worlds[4:]]))
    assert parts[0].hashes() + parts[1].hashes() == run_on(worlds).hashes()
