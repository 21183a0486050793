"""Points and vectors."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

from numpy.typing import NDArray


class _Numbers(Protocol):
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[float]: ...


Point: TypeAlias = _Numbers
"""Any pair of numbers: a tuple, a list, an array, or a vector of Carom's or pygame's."""

Points: TypeAlias = Sequence[Point] | NDArray[Any]
"""A list of points, or an array with the shape `(points, 2)`."""


class Vec2(NamedTuple):
    """A point or a vector, as Carom gives them: a tuple with arithmetic.

    >>> Vec2(3, 4) * 2 - (6, 0)
    Vec2(x=0, y=8)
    """

    x: float
    y: float

    def __add__(self, other: Point) -> Vec2:  # type: ignore[override]
        x, y = other
        return Vec2(self.x + x, self.y + y)

    def __radd__(self, other: Point) -> Vec2:
        return self + other

    def __sub__(self, other: Point) -> Vec2:
        x, y = other
        return Vec2(self.x - x, self.y - y)

    def __rsub__(self, other: Point) -> Vec2:
        return -self + other

    def __mul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return Vec2(self.x * factor, self.y * factor)

    def __rmul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vec2:
        return Vec2(self.x / divisor, self.y / divisor)

    def __neg__(self) -> Vec2:
        return Vec2(-self.x, -self.y)

    @property
    def length(self) -> float:
        """How long it is."""
        return math.sqrt(self.dot(self))

    @property
    def angle(self) -> float:
        """Its direction, in radians from +x toward +y."""
        return math.atan2(self.y, self.x)

    def dot(self, other: Point) -> float:
        """The dot product."""
        x, y = other
        return self.x * x + self.y * y

    def cross(self, other: Point) -> float:
        """The cross product, which is positive if `other` lies toward +y of it as +y does of +x."""
        x, y = other
        return self.x * y - self.y * x

    def normalized(self) -> Vec2:
        """A unit vector in its direction, or zero if it is zero."""
        return self / (self.length or 1)

    def rotated(self, angle: float) -> Vec2:
        """It, turned by this many radians from +x toward +y."""
        cos, sin = math.cos(angle), math.sin(angle)
        return Vec2(cos * self.x - sin * self.y, sin * self.x + cos * self.y)
