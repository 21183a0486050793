"""Descriptions of shapes, to add to a world, or to ask or cut with.

Each is a plain dict, as in a scene, and serves any number of times. All take the keywords of `ShapeOptions`, such as
`at`, `friction` and `sensor`.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Unpack, cast

from carom.fields import ShapeFields, ShapeOptions, ShapeType
from carom.texture import ImageLike, Texture
from carom.vector import Point, Points


def circle(radius: float, **options: Unpack[ShapeOptions]) -> ShapeFields:
    """A disc."""
    return _shape("circle", options, radius=radius)


def rect(width: float, height: float, *, radius: float | None = None, **options: Unpack[ShapeOptions]) -> ShapeFields:
    """A box about its middle. `radius` is rounding, which is added all around."""
    return _shape("rect", options, size=(width, height), radius=radius)


def capsule(start: Point, end: Point, radius: float, **options: Unpack[ShapeOptions]) -> ShapeFields:
    """All that is within `radius` of a line."""
    return _shape("capsule", options, from_=start, to=end, radius=radius)


def segment(start: Point, end: Point, **options: Unpack[ShapeOptions]) -> ShapeFields:
    """A line with no thickness or mass, which is solid from both sides."""
    return _shape("segment", options, from_=start, to=end)


def chain(points: Points, *, loop: bool | None = None, **options: Unpack[ShapeOptions]) -> ShapeFields:
    """Segments joined end to end, with no seams. A `loop` is hollow."""
    return _shape("chain", options, points=points, loop=loop)


def polygon(
    points: Points,
    *,
    holes: Sequence[Points] | None = None,
    radius: float | None = None,
    **options: Unpack[ShapeOptions],
) -> ShapeFields:
    """Any outline, convex or not, in either winding. `radius` rounds a convex one of at most eight corners."""
    return _shape("polygon", options, points=points, holes=holes, radius=radius)


def sprite(
    image: ImageLike,
    *,
    pixel_size: float | None = None,
    frame: tuple[int, int, int, int] | None = None,
    threshold: int | None = None,
    mirrored: bool | None = None,
    **options: Unpack[ShapeOptions],
) -> ShapeFields:
    """The solid pixels of an image, centred and upright: those whose alpha is at least `threshold`, by default 128.

    `frame` is the x, y, width and height of a part of an atlas. A pixel is one unit wide, or `pixel_size`.
    """
    source = {"image": Texture(image), "frame": frame, "threshold": threshold}
    return _shape("sprite", options, **source, pixel_size=pixel_size, mirrored=mirrored)


def tiles(
    rows: Sequence[str],
    *,
    cell_size: float | Point | None = None,
    legend: Mapping[str, Sequence[ShapeFields]] | None = None,
    mirrored: bool | None = None,
    **options: Unpack[ShapeOptions],
) -> ShapeFields:
    """A centred tile map, with a string for each row from the top. `.`, a space and `0` are empty cells.

    Any other symbol fills its cell, unless `legend` gives it shapes, which are measured in cells.
    """
    return _shape("tiles", options, rows=rows, cell_size=cell_size, legend=legend, mirrored=mirrored)


def _shape(kind: ShapeType, options: ShapeOptions, **form: Any) -> ShapeFields:
    given = {name: value for name, value in form.items() if value is not None}
    return cast(ShapeFields, dict(type=kind, **given, **options))
