"""A 2D physics engine, for games and for thousands of worlds at once.

>>> import carom
>>> world = carom.World()
>>> floor = world.add(carom.rect(20, 1), type="fixed")
>>> ball = world.add(carom.circle(0.5), at=(0, 5))
>>> world.step(120)
>>> round(ball.at.y, 2)
1.0

`carom.fields` has the types of keyword arguments, and importing `carom.envs` registers two Gymnasium environments.
"""

from carom._native import (
    Blade,
    Body,
    BodyArray,
    CastHit,
    Character,
    Checkpoint,
    Clock,
    Closest,
    Contact,
    Counts,
    Crush,
    Cut,
    Events,
    Hit,
    Joint,
    JointArray,
    JointBreak,
    Mesh,
    Pixel,
    PixelChange,
    PixelHit,
    PreSolve,
    Press,
    Shape,
    ShapeTouch,
    Surface,
    View,
    World,
    Worlds,
    __version__,
    load_level,
)
from carom.errors import BusyError, CaromError, InvalidError, SaveError, StaleError
from carom.film import Film
from carom.shapes import capsule, chain, circle, polygon, rect, segment, sprite, tiles
from carom.texture import Texture
from carom.vector import Vec2

__all__ = [
    "Blade",
    "Body",
    "BodyArray",
    "BusyError",
    "CaromError",
    "CastHit",
    "Character",
    "Checkpoint",
    "Clock",
    "Closest",
    "Contact",
    "Counts",
    "Crush",
    "Cut",
    "Events",
    "Film",
    "Hit",
    "InvalidError",
    "Joint",
    "JointArray",
    "JointBreak",
    "Mesh",
    "Pixel",
    "PixelChange",
    "PixelHit",
    "PreSolve",
    "Press",
    "SaveError",
    "Shape",
    "ShapeTouch",
    "StaleError",
    "Surface",
    "Texture",
    "Vec2",
    "View",
    "World",
    "Worlds",
    "__version__",
    "capsule",
    "chain",
    "circle",
    "load_level",
    "polygon",
    "rect",
    "segment",
    "sprite",
    "tiles",
]
