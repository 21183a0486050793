import contextlib
import copy
import json
import pickle
import threading

import pytest
from conftest import SCENES

import carom

FILES = [*sorted(SCENES.glob("*.json")), SCENES / "levels/hills.tmx", SCENES / "levels/bowl.svg"]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_scene_has_the_hash_that_the_command_gives(path, command, monkeypatch):
    monkeypatch.chdir(SCENES)
    as_dict = json.loads(path.read_text()) if path.suffix == ".json" else carom.load_level(path)
    expected = command(path, "--steps", 100)["hash"]
    for scene in (path, as_dict):
        world = carom.World.from_scene(scene)
        world.step(100)
        assert world.hash() == expected
        assert world.poses.tolist() == [[*body.at, body.angle] for body in world.bodies]


def test_a_save_goes_to_the_command_and_back(command, tmp_path):
    world = carom.World.from_scene(SCENES / "sprites.json")
    world.step(50)
    (tmp_path / "out.carom").write_bytes(world.save())
    command(tmp_path / "out.carom", "--steps", 50, "--save", tmp_path / "back.carom")
    back = carom.World.load(tmp_path / "back.carom")
    back.step(50)
    world.step(100)
    assert back.hash() == world.hash()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_scene_as_windows_saves_it(encoding, tmp_path):
    (tmp_path / "ramp.json").write_text((SCENES / "ramp.json").read_text(), encoding, newline="\r\n")
    assert carom.World.from_scene(tmp_path / "ramp.json").hash() == carom.World.from_scene(SCENES / "ramp.json").hash()


def repickled(thing):
    return pickle.loads(pickle.dumps(thing))


@pytest.mark.parametrize("name", ["sprites.json", "engine.json", "shatter.json"])
@pytest.mark.parametrize("duplicate", [carom.World.copy, copy.copy, copy.deepcopy, repickled])
def test_a_copy_goes_on_exactly_and_looks_the_same(name, duplicate):
    world = carom.World.from_scene(SCENES / name)
    world.step(45)
    twin = duplicate(world)
    world.step(90)
    assert twin.steps == 45
    twin.step(90)
    assert (twin.hash(), twin.random()) == (world.hash(), world.random())
    assert (twin.render() == world.render()).all()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, repickled])
def test_handles_are_copied_with_their_world(world, ball, duplicate):
    rope = world.add_joint("rope", "floor", ball)
    twin, twin_ball, twin_shape, twin_rope = duplicate((world, ball, ball.shapes[0], rope))
    assert twin_ball.world is twin
    assert twin_ball == twin[ball] == twin_shape.body == twin_rope.b != ball


def test_what_a_game_keeps_beside_its_world_is_copied_too(world, ball):
    clock, view = carom.Clock(), world.view()
    clock.advance(world, 0.01)
    checkpoint, other_view = repickled((world.checkpoint(), view))
    twin = carom.World()
    twin.restore(checkpoint)
    assert (twin.hash(), other_view.bounds, copy.deepcopy(clock).alpha) == (world.hash(), view.bounds, clock.alpha)


def test_a_checkpoint_brings_bodies_back(world, ball):
    checkpoint, before = world.checkpoint(), world.hash()
    ball.remove()
    world.step(5)
    world.restore(checkpoint)
    assert (world.hash(), ball.at) == (before, (0, 3))
    world.step(2)
    assert world.checkpoint(checkpoint) is checkpoint
    assert checkpoint.steps == 2


def test_other_threads_run_during_a_step():
    world, is_seen = carom.World.from_scene(SCENES / "pyramid.json"), threading.Event()
    world.configure(sleep=False)

    def keep_stepping():
        while not is_seen.is_set():
            with contextlib.suppress(carom.BusyError):
                world.step(20)

    # The world can be found in mid-step only if the step has let go of the GIL.
    stepper = threading.Thread(target=keep_stepping)
    stepper.start()
    try:
        with pytest.raises(carom.BusyError):
            any(world.steps > 10**6 for _ in iter(int, 1))
    finally:
        is_seen.set()
        stepper.join()
