import doctest
import inspect
import re
import runpy

import pygame
import pytest
from conftest import ROOT

import carom.envs

SNIPPETS = re.findall(r"^```python\n(.*?)^```", (ROOT / "docs/python.md").read_text("utf-8"), re.DOTALL | re.MULTILINE)


def test_the_manual_runs_from_top_to_bottom(monkeypatch):
    monkeypatch.chdir(ROOT)
    names = {}
    for code in SNIPPETS:
        # Ray reaches for the network unless it is told not to, so its recipe is tried by hand.
        if "import ray" not in code:
            exec(code, names)
    assert "envs" in names


@pytest.mark.parametrize("module", [carom, carom.vector])
def test_the_examples_in_docstrings(module):
    failed, attempted = doctest.testmod(module)
    assert (failed, attempted > 0) == (0, True)


def test_everything_public_has_a_docstring():
    for name in set(carom.__all__) - {"__version__"}:
        item = getattr(carom, name)
        members = [member for key, member in vars(item).items() if key[0] != "_"] if inspect.isclass(item) else []
        assert all(each.__doc__ for each in [item, *members]), name


def test_the_learner_improves_and_films(tmp_path):
    example = runpy.run_path(ROOT / "hosts/python/examples/learn_lander.py")
    policy, _ = example["learn"](generations=4)
    envs = carom.envs.LanderVectorEnv(64, max_episode_steps=500)
    (learnt, _), (idle, _) = (example["play"](envs, weights, seed=0) for weights in (policy, 0 * policy))
    assert learnt.mean() > idle.mean()
    example["film"](0 * policy, tmp_path / "lander.gif")
    assert (tmp_path / "lander.gif").read_bytes().startswith(b"GIF")


def test_the_sandbox_takes_a_click(monkeypatch):
    click = pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=(600, 100))
    frames = iter([[click], [pygame.event.Event(pygame.QUIT)]])
    monkeypatch.setattr(pygame.event, "get", lambda: next(frames))
    runpy.run_path(ROOT / "hosts/python/examples/sandbox.py", run_name="__main__")
    assert max(pygame.display.get_surface().get_at((600, 100))[:3]) > 150
