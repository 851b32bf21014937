from apps.world.models.house import House

__all__ = ["House"]
