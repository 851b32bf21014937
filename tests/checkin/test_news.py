"""The socket that toasts come by."""

import pytest
from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator

from apps.accounts.models import User
from apps.golems.models import Golem
from apps.portal import news, sockets
from bardo_portal.asgi import application
from tests.fixtures.golems import live_for, retire
from tests.portal.conftest import people  # noqa: F401

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _eager(monkeypatch):
    monkeypatch.setattr(sockets, "POLL_SECONDS", 0.02)


async def first_frame(client, path="/ws/news/"):
    """None if the socket is refused, and {} if it has nothing to say."""
    cookies = client.cookies.output(attrs=[], header="", sep=";")
    socket = WebsocketCommunicator(application, path, [(b"cookie", cookies.encode())])
    accepted, _ = await socket.connect(10)
    frame = None
    if accepted:
        frame = {} if await socket.receive_nothing(0.4) else await socket.receive_json_from()
    await socket.disconnect()
    return frame


async def test_a_flood_is_cut_to_its_most_urgent_and_to_the_owners_threshold(people):  # noqa: F811
    since = f"/ws/news/?after={(await first_frame(people.owner))['through']}"
    await sync_to_async(live_for)(12)
    await sync_to_async(retire)(people.golem)

    frame = await first_frame(people.owner, since)
    assert len(frame["news"]) == news.MOST_A_FRAME
    assert [each["tier"] for each in frame["news"]][:2] == ["critical", "high"]
    assert frame["news"][0]["sentence"].startswith("Was retired")
    assert await first_frame(people.owner, f"/ws/news/?after={frame['through']}") == {}

    await User.objects.aupdate(toasts="critical")
    assert len((await first_frame(people.owner, since))["news"]) == 1
    assert await first_frame(people.stranger, since) == {}
    assert await first_frame(people.visitor, since) is None


async def test_a_hidden_golem_has_no_stream_for_strangers(people):  # noqa: F811
    await Golem.objects.aupdate(hidden=True)
    path = f"/ws/golems/{people.golem.pk}/"

    assert await first_frame(people.stranger, path) is None
    assert (await first_frame(people.owner, path))["type"] == "snapshot"
