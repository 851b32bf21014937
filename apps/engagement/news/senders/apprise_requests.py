"""Having Apprise write a service's request, and not send it.

Its plugins call `requests.post` themselves, with no check on the address and no limit on the whole
time. They also sleep through a 429, and report only true or false. They offer no hook, so the name
`requests` in the three that we use is replaced by one whose `post` hands the request back.
"""

from types import SimpleNamespace
from typing import Any, NoReturn

import requests
from apprise import NotifyBase
from apprise.plugins import discord, ntfy, telegram

# The only host that a plugin is told of. It never resolves, should one ever send by another way.
NOWHERE = "apprise.invalid"


class _Written(Exception):
    def __init__(self, request: requests.Request) -> None:
        self.request = request


def _hand_back(url: str, **options: Any) -> NoReturn:
    parts = {name: options.get(name) for name in ("headers", "data", "params", "auth")}
    raise _Written(requests.Request("POST", url, **parts))


for _module in (discord, ntfy, telegram):
    vars(_module)["requests"] = SimpleNamespace(
        post=_hand_back, RequestException=requests.RequestException
    )


def written_by(plugin: NotifyBase, server: str, **message: Any) -> requests.Request:
    """The request that `plugin` would make of `https://NOWHERE`, addressed to `server`."""
    try:
        plugin.send(**message)
    except _Written as written:
        request = written.request
        request.url = server + str(request.url).removeprefix(f"https://{NOWHERE}")
        return request
    raise RuntimeError(f"Apprise wrote no request for {plugin.service_name}")
