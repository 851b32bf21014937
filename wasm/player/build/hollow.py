"""Stands in for a module that something imports but the engine never uses."""

from typing import NoReturn

__all__ = ()


def __getattr__(name: str) -> type:
    if name.startswith("__"):
        raise AttributeError(name)

    def refuse(*_: object, **__: object) -> NoReturn:
        raise NotImplementedError(f"{__name__}.{name} is not in the engine's bundle")

    # A class, so that it can be subclassed and named in annotations.
    return type(name, (), {"__init__": refuse})
