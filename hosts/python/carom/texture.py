"""The images that sprites are made of."""

from __future__ import annotations

import hashlib
import os
import sys
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from carom._native import read_image
from carom.errors import InvalidError

if TYPE_CHECKING:
    import PIL.Image
    import pygame

ImageLike: TypeAlias = "Texture | str | os.PathLike[str] | NDArray[Any] | PIL.Image.Image | pygame.Surface"
"""Anything that a `Texture` can be made of."""

_OPAQUE = 255


class Texture:
    """A copy of an image's pixels. Make one to use an image for many sprites, so that it is read only once.

    The image is a PNG, JPEG, WebP or GIF file, a Pillow image, a pygame surface, or an array of rows from the top:
    RGBA or RGB bytes, or alpha alone as bytes or booleans.
    """

    __slots__ = ("_name", "_pixels")
    _name: str
    _pixels: NDArray[np.uint8]

    def __init__(self, image: ImageLike) -> None:
        if isinstance(image, Texture):
            self._name, self._pixels = image.name, image.pixels
            return
        self._pixels = _to_rgba(_to_array(image))
        self._pixels.flags.writeable = False
        digest = hashlib.sha256(self._pixels.data).hexdigest()[:32]
        self._name = f"pixels:{self.size[0]}x{self.size[1]}:{digest}"

    @property
    def pixels(self) -> NDArray[np.uint8]:
        """Its RGBA bytes, with the shape `(height, width, 4)`."""
        return self._pixels

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height."""
        return self._pixels.shape[1], self._pixels.shape[0]

    @property
    def name(self) -> str:
        """What a save calls it. The same pixels always have the same name."""
        return self._name

    def __eq__(self, other: object) -> bool:
        return self.name == other.name if isinstance(other, Texture) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<Texture {self.size[0]}x{self.size[1]}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Texture, (self._pixels,)


def _to_array(image: Any) -> NDArray[Any]:
    # Neither library is a dependency, and an image of theirs exists only if they have been imported.
    pillow, pygame = sys.modules.get("PIL.Image"), sys.modules.get("pygame")
    if isinstance(image, str | os.PathLike):
        return read_image(image)
    if pillow and isinstance(image, pillow.Image):
        return np.asarray(image.convert("RGBA"))
    if pygame and isinstance(image, pygame.Surface):
        pixels = np.frombuffer(pygame.image.tobytes(image, "RGBA"), np.uint8)
        return pixels.reshape(image.get_height(), image.get_width(), 4)
    return np.asarray(image)


def _to_rgba(array: NDArray[Any]) -> NDArray[np.uint8]:
    if array.dtype == np.bool_:
        array = array * np.uint8(_OPAQUE)
    if array.dtype != np.uint8:
        raise InvalidError(f"image: must be of bytes (uint8) or booleans, not {array.dtype}")
    if array.size == 0 or array.ndim < 2 or array.shape[2:] not in [(), (3,), (4,)]:
        raise InvalidError(f"image: must have the shape (height, width), or that and 3 or 4, not {array.shape}")
    rgba = np.full((*array.shape[:2], 4), _OPAQUE, np.uint8)
    if array.ndim == 2:
        rgba[..., 3] = array
    else:
        rgba[..., : array.shape[2]] = array
    return rgba
