"""Every event that a mind emits. Money is micro-USD."""

from apps.golems.mind.events import conduct, learning, life

__all__ = ["conduct", "learning", "life"]
