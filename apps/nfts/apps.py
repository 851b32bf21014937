from typing import Any

from django.apps import AppConfig

from apps.chain.signals import checking, logs_changed
from apps.common.errors import Refusal


class NftsConfig(AppConfig):
    name = "apps.nfts"

    def ready(self) -> None:
        logs_changed.connect(_refresh_books)
        checking.connect(_check_pins)


def _refresh_books(**news: Any) -> None:
    # Only the process that indexes pays for importing the Bazaar.
    from apps.nfts.sales import index_rows

    index_rows.refresh(news["logs"])


def _check_pins(**_: Any) -> tuple[str, bool, str]:
    from apps.nfts import pinning

    try:
        return "pinning", True, pinning.check()
    except Refusal as refusal:
        return "pinning", False, str(refusal)
