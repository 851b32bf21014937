"""Every event that a mind emits. Money is micro-USD."""

from apps.golems.mind.protocol.events import art, conduct, kin, learning, life, portfolio

__all__ = ["art", "conduct", "kin", "learning", "life", "portfolio"]
