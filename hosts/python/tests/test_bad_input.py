import math

import numpy as np
import pytest
from conftest import SCENES

import carom
from carom import InvalidError

LOOP = []
LOOP.append(LOOP)

CASES = [
    ("world.add(carom.circle(-1))", InvalidError, r"shapes\[0\].radius"),
    ("world.add(carom.circle(1, frction=0))", InvalidError, "frction.*`rolling_resistance`"),
    ("world.add(linear_damping=-1)", InvalidError, "linear_damping"),
    ("world.add(lock_rotation='yes')", InvalidError, "lock_rotation.*boolean"),
    ("world.add(lock_x=True, lockX=False)", InvalidError, "twice"),
    ("world.add(at=(0, math.nan))", InvalidError, r"at\[1\]: must be finite"),
    ("world.add(at=(0, 1e300))", InvalidError, "at"),
    ("world.add(type='static')", InvalidError, "static.*fixed"),
    ("world.add(name='ball')", InvalidError, "already"),
    ("world.add(data=object())", TypeError, "data: cannot be of type object"),
    ("world.add(data={1: 2})", TypeError, "key"),
    ("world.add(data=LOOP)", InvalidError, "data: is nested too deeply"),
    ("world.add(user_data=2**64)", InvalidError, "user_data"),
    ("world.add(carom.circle(1), shapes=[])", TypeError, "not both"),
    ("world.add(carom.sprite(np.zeros((4, 4), bool)))", InvalidError, "no solid pixel"),
    ("world.add(carom.sprite(np.ones((4, 4))))", InvalidError, "uint8"),
    ("world.add(carom.sprite(np.ones((4, 4, 2), bool)))", InvalidError, "shape"),
    ("world.add(carom.sprite('nowhere.png'))", FileNotFoundError, "nowhere.png"),
    ("world.add(carom.sprite(SCENES / 'ramp.json'))", InvalidError, "ramp.json: not a PNG"),
    ("world.add_joint('hinge', ball, 'nobody', at=(0, 0))", InvalidError, "nobody"),
    ("world.add_joint('hinge', ball, 'floor')", InvalidError, "`at`"),
    ("world.add_joint('rope', ball)", InvalidError, "`b`"),
    ("world.add_joint('rope', ball, world.copy()['floor'])", InvalidError, "another world"),
    ("world.step(1 / 60)", TypeError, "integer"),
    ("world.step(pre_solve=3)", TypeError, "callable"),
    ("world.configure(y_axis='down')", InvalidError, "y_axis"),
    ("world.slice([(0, 0)])", InvalidError, "path"),
    ("world.cast_ray((0, 0), (math.nan, 0))", InvalidError, "direction"),
    ("world.cast_ray((0, 0), (1, 0), layer=1)", TypeError, "layer: not a filter"),
    ("world.view((0, 10))", InvalidError, "size"),
    ("world.view((10, 10), ((0, 0), (0, 0)))", InvalidError, "bounds"),
    ("world.view((10, 10), ((0, 0), (math.nan, 1)))", InvalidError, "bounds"),
    ("world['nobody']", KeyError, "nobody"),
    ("world.poses[0] = 1", ValueError, "read-only"),
    ("world.settings['hz'] = 1", TypeError, "assignment"),
    ("ball.at = (1, 2, 3)", TypeError, "pair of numbers"),
    ("ball.at.x = 1", AttributeError, "set"),
    ("ball.velocity = (math.inf, 0)", InvalidError, "velocity"),
    ("ball.friction = 0", AttributeError, "friction"),
    ("ball.shapes[0].frction = 0", AttributeError, "frction"),
    ("ball.shapes[0].size = (1, 1)", InvalidError, "size"),
    ("ball.shapes[0].one_way = 3", InvalidError, "^one_way: .*boolean"),
    ("world.body_array().apply_forces((1, 0), at=[(0, 0), (1e9, 0)])", InvalidError, "^at"),
    ("ball.move_to((1, 1))", InvalidError, "kinematic"),
    ("carom.World(gravity=-9.8)", InvalidError, "gravity"),
    ("carom.World.from_scene('nowhere.json')", FileNotFoundError, "nowhere.json"),
    ("carom.World.from_scene([])", TypeError, "a dict or a path"),
    ("carom.World.from_scene({'bodies': [{'mass': -1}]})", InvalidError, r"bodies\[0\].mass"),
    ("carom.World.load(world.save()[:-9])", carom.SaveError, "."),
    ("carom.World.load(SCENES / 'ramp.json')", carom.SaveError, "ramp.json"),
]


@pytest.mark.parametrize(("code", "error", "cause"), CASES, ids=[case[0] for case in CASES])
def test_it_is_refused_by_name_and_changes_nothing(world, ball, code, error, cause):
    before = world.save()
    names = {"carom": carom, "math": math, "np": np, "LOOP": LOOP, "SCENES": SCENES, "world": world, "ball": ball}
    with pytest.raises(error, match=cause):
        exec(code, names)
    assert world.save() == before


@pytest.mark.parametrize(
    ("hook", "error"),
    [
        (lambda _: 1 / 0, ZeroDivisionError),
        (lambda contact: contact.other.at, carom.BusyError),
        (lambda _: False, TypeError),
    ],
)
def test_a_hook_that_fails_leaves_a_whole_step(world, ball, hook, error):
    ball.shapes[0].pre_solve = True
    twin = world.copy()
    with pytest.raises(error):
        world.step(200, pre_solve=hook)
    twin.step(world.steps)
    assert 0 < world.steps < 200
    assert world.hash() == twin.hash()


def test_a_script_that_fails_is_reported():
    world = carom.World.from_scene({"bodies": [{"name": "a"}], "script": [{"step": 1, "remove": "a"}]})
    world["a"].remove()
    with pytest.raises(InvalidError, match=r"script\[0\]"):
        world.step()
