class Refusal(Exception):
    """An expected "no". Its message is one line, fit to show, that names the cause."""


class Invalid(Refusal):
    """What was asked is wrong in itself, however things stand."""


class NotFound(Refusal):
    """There is no such thing, or the one who asks may not know of it."""


def unexpected(error: Exception) -> str:
    """What people are told of any other fault. Its own words may hold a secret."""
    return f"the portal met an unexpected {type(error).__name__}"
