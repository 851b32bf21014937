from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    """An owner, a collector or an operator; one person may be all three."""
