class SoundError(ValueError):
    """A preset or snapshot that cannot be played. The message is one line that names the place."""
