import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

import carom

ROOT = Path(__file__).parents[3]
SCENES = ROOT / "scenes"

os.environ["SDL_VIDEODRIVER"] = "dummy"


@pytest.fixture
def world():
    """A floor whose top is at y = 0, under a gravity of 10."""
    world = carom.World(gravity=(0, -10))
    world.add(carom.rect(100, 2), type="fixed", at=(0, -1), name="floor")
    return world


@pytest.fixture
def ball(world):
    return world.add(carom.circle(0.5), at=(0, 3), name="ball")


@pytest.fixture
def command():
    """Runs `carom run`, and gives its last line."""
    program = os.environ.get("CAROM") or shutil.which("carom")
    assert program, "name the `carom` command in CAROM, as `cargo xtask test python` does"

    def run(*arguments):
        printed = subprocess.run([program, "run", *map(str, arguments), "--json"], capture_output=True, check=True)
        return json.loads(printed.stdout.splitlines()[-1])

    return run
