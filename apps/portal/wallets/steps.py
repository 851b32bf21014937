"""Handing calls to static/js/wallets/forms.js, for a browser wallet to send."""

from collections.abc import Iterable

from django.http import JsonResponse

from apps.chain import browser_wallets
from apps.chain.calls import Call


def steps_for_wallet(calls: Iterable[Call], sender: str, next_url: str) -> JsonResponse:
    steps = [{"purpose": call.purpose, "call": call.for_wallet(sender)} for call in calls]
    return JsonResponse({"chain": browser_wallets.network(), "steps": steps, "next": next_url})
