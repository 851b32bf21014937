from django.urls.converters import IntConverter


class Number(IntConverter):
    """No longer than a database's integers, which overflow where Python's do not."""

    regex = "[0-9]{1,18}"
