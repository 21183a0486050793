"""What can go wrong. A call that raises changes nothing, and its message names the cause."""


class CaromError(Exception):
    """The base of Carom's exceptions. Raised as itself, it means that the engine met a fault of its own."""


class InvalidError(CaromError, ValueError):
    """An argument, a field or a file is out of range or makes no sense."""


class SaveError(InvalidError):
    """The bytes are not a save that this release can open."""


class StaleError(CaromError, LookupError):
    """The body, shape or joint has been removed."""


class BusyError(CaromError, RuntimeError):
    """The world is in use, by another thread or by the call that a callback is in."""
