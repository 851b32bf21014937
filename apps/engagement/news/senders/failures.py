"""How a try can end badly. Each says why in plain words, which hold no secret."""


class Undelivered(Exception):
    """It is tried again, and not before the `wait_seconds` that the service asked for."""

    def __init__(self, reason: str, wait_seconds: float = 0) -> None:
        super().__init__(reason)
        self.wait_seconds = wait_seconds


class Rejected(Undelivered):
    """Another try of this message would end the same way."""


class Gone(Rejected):
    """The destination is no more, so the channel ends."""


class Unacknowledged(Undelivered):
    """It has probably arrived, and each further try would be one more copy."""
