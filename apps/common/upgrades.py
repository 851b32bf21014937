"""Bringing stored JSON from the version that wrote it to today's, one step at a time."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from apps.common.errors import Refusal

Data = dict[str, Any]
Step = Callable[[Data], None]


class Upgrades:
    """The steps of one stored shape. It starts at version 1, and each step adds a version."""

    def __init__(self, subject: str) -> None:
        self._subject = subject
        self._steps: list[Step] = []

    @property
    def version(self) -> int:
        return len(self._steps) + 1

    def step(self, *, to: int) -> Callable[[Step], Step]:
        """Register a function that edits the data of version `to - 1` in place."""

        def register(step: Step) -> Step:
            if to != self.version + 1:
                raise TypeError(f"the next step of {self._subject} is to {self.version + 1}")
            self._steps.append(step)
            return step

        return register

    def apply(self, data: Data, version: int) -> Data:
        """`data` in today's shape. What was passed in is left as it was."""
        if version == self.version:
            return data
        self.check(version)
        data = deepcopy(data)
        for step in self._steps[version - 1 :]:
            step(data)
        return data

    def check(self, version: int) -> None:
        if not 1 <= version <= self.version:
            raise Refusal(
                f"{self._subject} is stored in format {version}, and this release reads up to"
                f" {self.version}. Install the release that wrote it, or a later one."
            )
