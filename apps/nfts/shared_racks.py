"""Racks in the content store, where they are public and never change."""

import json
from typing import Any

from apps.common.rate_limits import Limit
from apps.nfts import store

SHARES_AN_HOUR = 60
SHARES = Limit(SHARES_AN_HOUR, "shared racks", "an hour")


def share(user_id: int | None, rack: dict[str, Any]) -> str:
    """`rack` has been checked. Gives its CID."""
    SHARES.spend(user_id)
    return store.put("rack.json", json.dumps(rack, indent=2).encode())
