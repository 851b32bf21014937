class Refusal(Exception):
    """An expected "no". Its message is one line, fit to show, that names the cause."""
