from apps.bazaar.admin import collectors, golems

__all__ = ["collectors", "golems"]
