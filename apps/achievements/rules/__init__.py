"""What each event adds to a life's figures. Importing a module registers its rules."""

from apps.achievements.rules import dreaming, kin, knowledge, life, performance, trading, venues

__all__ = ["dreaming", "kin", "knowledge", "life", "performance", "trading", "venues"]
