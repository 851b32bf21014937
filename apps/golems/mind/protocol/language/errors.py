from apps.common.errors import Refusal


class RuleError(Refusal, ValueError):
    """A mistake in a rule, and its place. As a ValueError, pydantic reports it under its field."""

    def __init__(
        self, problem: str, text: str = "", start: int = 0, end: int = 0, *, put: str | None = None
    ) -> None:
        """`put` is what should probably stand in place of `text[start:end]`."""
        super().__init__(problem)
        self.problem, self.text, self.start, self.end = problem, text, start, end
        self.fixed = None if put is None else text[:start] + put + text[end:]
        self.field = ""

    @property
    def parts(self) -> tuple[str, str, str]:
        """The text before the mistake, the mistake, and the text after it."""
        return self.text[: self.start], self.text[self.start : self.end], self.text[self.end :]

    def __str__(self) -> str:
        place = f"at character {self.start + 1}" if self.text else ""
        where = ", ".join(filter(None, (self.field, place)))
        return f"{where}: {self.problem}" if where else self.problem
