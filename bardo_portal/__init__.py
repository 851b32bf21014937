"""Settings, URLs, the ASGI and Celery applications, and the `bardo` command."""

from bardo_portal import interpreter

interpreter.tune()
