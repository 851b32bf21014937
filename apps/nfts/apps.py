from typing import Any

from django.apps import AppConfig

from apps.chain.signals import logs_changed


class NftsConfig(AppConfig):
    name = "apps.nfts"

    def ready(self) -> None:
        logs_changed.connect(_refresh_books)


def _refresh_books(**news: Any) -> None:
    # Only the process that indexes pays for importing the Bazaar.
    from apps.nfts.sales import books

    books.refresh(news["logs"])
