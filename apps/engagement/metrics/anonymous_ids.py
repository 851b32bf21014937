"""Ids that cannot be traced back without this server's secret key."""

from django.utils.crypto import salted_hmac

from apps.engagement.models.metrics import KEY_LENGTH


def owner_key(user_id: int | None) -> str:
    return _key("owner", user_id)


def golem_key(golem_id: int | None) -> str:
    return _key("golem", golem_id)


def _key(kind: str, number: int | None) -> str:
    digest = salted_hmac(f"engagement.{kind}", str(number), algorithm="sha256")
    return digest.hexdigest()[:KEY_LENGTH]
