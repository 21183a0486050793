import pytest
from pytest import approx

import carom


def test_a_motor_drives_a_hinge_to_its_limit(world, ball):
    hinge = world.add_joint("hinge", "floor", ball, at=ball.at, motor={"speed": 1, "max_torque": 50})
    world.step(30)
    assert (hinge.type, hinge.a, hinge.b) == ("hinge", world["floor"], ball)
    assert world.joints == ball.joints == [hinge]
    assert (hinge.speed, hinge.position) == approx((1, 0.5), abs=0.03)
    assert hinge.force == approx((0, 10 * ball.mass), abs=0.1)
    hinge.limits, hinge.motor_speed = (-0.25, 1), -2
    world.step(60)
    assert (hinge.position, hinge.motor) == (approx(-0.25, abs=0.02), {"speed": -2, "max_torque": 50})
    hinge.motor, hinge.spring = None, {"hz": 2}
    assert (hinge.motor_speed, hinge.spring["hz"], hinge.length) == (None, 2, None)


def test_a_drag_joint_has_one_body(world, ball):
    drag = world.add_joint("drag", ball)
    drag.target = (4, 5)
    world.step(120)
    assert drag.target == (4, 5)
    assert ball.at == approx((4, 5), abs=0.05)


def test_a_rope_breaks(world, ball):
    rope = world.add_joint("rope", world.add(type="fixed", at=(0, 5)), ball, break_force=1)
    assert rope.length == 2
    breaks = []
    for _ in range(10):
        world.step()
        breaks += world.events.joint_breaks
    assert [broken.joint for broken in breaks] == [rope]
    assert rope.removed


def test_a_setting_of_another_kind_is_refused(world, ball):
    weld = world.add_joint("weld", "floor", ball, at=(0, 0))
    with pytest.raises(carom.InvalidError, match="max_force"):
        weld.max_force = 1
