from apps.operations.models.recovery import FoundWallet, Search
from apps.operations.models.workers import Worker

__all__ = ["FoundWallet", "Search", "Worker"]
