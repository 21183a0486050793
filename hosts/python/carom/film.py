"""An animation of a world."""

import base64
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path


@dataclass(frozen=True)
class Film:
    """An animated GIF, from `World.film`. A notebook plays it."""

    gif: bytes = field(repr=False)
    """The bytes of the file."""

    def save(self, path: str | PathLike[str]) -> None:
        """Writes it to a file."""
        Path(path).write_bytes(self.gif)

    def _repr_html_(self) -> str:
        return f'<img alt="A film of a world" src="data:image/gif;base64,{base64.b64encode(self.gif).decode()}">'
