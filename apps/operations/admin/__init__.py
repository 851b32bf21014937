from apps.operations.admin import portal, recovery

__all__ = ["portal", "recovery"]
