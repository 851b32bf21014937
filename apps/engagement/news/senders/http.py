"""The one way out for news: a single request, to a checked address, within a limit of time."""

# The Apprise class that this extends has no annotations.
# mypy: allow-untyped-calls

import json
import math
import os
import socket
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import Any, NamedTuple

import requests
import urllib3
from apprise.utils.http import ConnectionTracker, HTTPPolicy, HTTPPolicySession, track_connections

from apps.engagement.news.senders import networks
from apps.engagement.news.senders.failures import Rejected, Undelivered

LONGEST_SECONDS = 20  # for all of a request. Standard Webhooks asks for 15 to 30.
CONNECT_SECONDS = 4
MOST_ADDRESSES = 3  # with the 5 s for the name, their connecting fits in the time
MOST_BYTES = 256 * 1024
USER_AGENT = "Bardo-Portal"

PRIVATE = "That address leads into the portal's own network, which its operator has not allowed."


class Answer(NamedTuple):
    status: int
    headers: Mapping[str, str]
    data: dict[str, Any]  # empty unless the body is a JSON object

    @property
    def is_success(self) -> bool:
        return 200 <= self.status < 300

    def failure(self, service: str, retry_after: object = None) -> Undelivered:
        """What any service means by its status. The body may hold anything, and is not quoted."""
        wait = max(_seconds(self.headers.get("Retry-After")), _seconds(retry_after))
        if self.status == HTTPStatus.TOO_MANY_REQUESTS:
            return Undelivered(f"{service} asked the portal to slow down.", wait)
        if self.status >= 500 or self.status == HTTPStatus.REQUEST_TIMEOUT:
            return Undelivered(f"{service} is in trouble: it answered {self.status}.", wait)
        if 300 <= self.status < 400:
            return Rejected(f"{service} points to another address. Give that one instead.", wait)
        return Rejected(f"{service} refused the message: it answered {self.status}.", wait)


class _Policy(HTTPPolicy):
    """Resolves a name once, and connects only to those of its addresses that may be used."""

    def resolve(self, host: str, port: int) -> list[Any]:
        try:
            found = super().resolve(host, port)
        except socket.gaierror:
            raise Undelivered("The name in the address could not be found.") from None
        usable = [
            each
            for each in found
            if networks.is_public(each[4][0]) or networks.is_allowed(each[4][0], port)
        ]
        if not usable:
            raise Rejected(PRIVATE)
        # One of each family comes first, in case the other has no route from here.
        firsts = list({each[0]: each for each in reversed(usable)}.values())
        return sorted(usable, key=lambda each: each not in firsts)[:MOST_ADDRESSES]

    def create_connection(self, host: str, port: int, *rest: Any, **options: Any) -> socket.socket:
        opened: socket.socket = super().create_connection(host, port, *rest, **options)
        peer, own = opened.getpeername()[0], opened.getsockname()[0]
        if networks.is_nearby(peer, own) and not networks.is_allowed(peer, port):
            opened.close()
            raise Rejected(PRIVATE)
        return opened


def post(request: requests.Request, service: str) -> Answer:
    """No redirect is followed and no proxy is used, since either would choose the address."""
    request.headers["User-Agent"] = USER_AGENT
    deadline = time.monotonic() + LONGEST_SECONDS
    try:
        prepared = request.prepare()
        with (
            HTTPPolicySession(_Policy()) as session,
            track_connections(ConnectionTracker(), deadline),
            # By the adapter, since a session reads the whole body of a redirect.
            session.get_adapter(str(prepared.url)).send(
                prepared,
                stream=True,
                timeout=(CONNECT_SECONDS, LONGEST_SECONDS),
                verify=os.environ.get("SSL_CERT_FILE") or True,
            ) as response,
        ):
            return Answer(response.status_code, response.headers, _data(response))
    # Their own words quote the address, so they go no further.
    except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
        if isinstance(error, requests.Timeout) or time.monotonic() >= deadline:
            raise Undelivered(f"{service} did not answer in time.") from None
        if isinstance(error, requests.exceptions.SSLError):
            raise Undelivered(f"{service} has no certificate that can be trusted.") from None
        raise Undelivered(f"{service} could not be reached.") from None


def _data(response: requests.Response) -> dict[str, Any]:
    """The status stands even if the body breaks off."""
    with suppress(OSError, ValueError, RecursionError, urllib3.exceptions.HTTPError):
        if "json" in response.headers.get("Content-Type", ""):
            data = json.loads(response.raw.read(MOST_BYTES, decode_content=False))
            return data if isinstance(data, dict) else {}
    return {}


def _seconds(asked: object) -> float:
    """Of a number of seconds or an HTTP date. Anything else is no wait."""
    with suppress(ValueError):
        seconds = float(str(asked))
        return max(seconds, 0) if math.isfinite(seconds) else 0
    with suppress(ValueError, OverflowError):
        return max(parsedate_to_datetime(str(asked)).timestamp() - time.time(), 0)
    return 0
