class Refusal(Exception):
    """An expected "no". Its message is one line, fit to show, that names the cause."""


def unexpected(error: Exception) -> str:
    """What people are told of any other fault. Its own words may hold a secret."""
    return f"the portal met an unexpected {type(error).__name__}"
