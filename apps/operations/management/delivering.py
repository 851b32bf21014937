"""Seeing a command's dispatches onto the chain."""

import time
from typing import Any

from apps.chain import guards
from apps.chain.models import Dispatch
from apps.chain.sending import dispatch
from apps.common.errors import Refusal

PATIENCE_SECONDS = 120
PAUSE_SECONDS = 0.5


def deliver_all(dispatches: list[Dispatch]) -> tuple[dict[str, Any], str]:
    """Returns what to report, as JSON and as text."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    for each in dispatches:
        while dispatch.deliver(each).is_pending:
            guards.check_signing()
            if time.monotonic() > deadline:
                cause = each.trouble or "it has not been mined"
                raise Refusal(
                    f"it is still on its way ({cause}), and the portal will go on with it"
                )
            time.sleep(PAUSE_SECONDS)
        if each.state == Dispatch.State.FAILED:
            raise Refusal(each.trouble)
    hashes = [each.hash for each in dispatches if each.hash]
    if not hashes:
        raise Refusal("there is less ether to send than sending it would cost")
    facts = {"transactions": hashes, "wei": sum(each.value_wei for each in dispatches)}
    return facts, "\n".join(f"Sent in transaction {each}" for each in hashes)
