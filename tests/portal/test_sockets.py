import pytest
from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator

from apps.events import log
from apps.events.models import GolemEvent
from apps.market import clock
from apps.portal import sockets
from bardo_portal.asgi import application
from tests.fixtures.golems import live_for

pytestmark = pytest.mark.django_db(transaction=True)

live = sync_to_async(live_for)


async def connect(people, who, path="?after=0", origin=None):
    cookies = getattr(people, who).cookies.output(attrs=[], header="", sep=";")
    headers = [(b"cookie", cookies.encode()), (b"host", b"localhost:8000")]
    if origin:
        headers.append((b"origin", origin))
    socket = WebsocketCommunicator(application, f"/ws/golems/{people.golem.pk}/{path}", headers)
    accepted, _ = await socket.connect(10)
    if not accepted:
        await socket.disconnect()
    return socket if accepted else None


async def read_through(socket, sequence):
    events, through = [], 0
    while through < sequence:
        frame = await socket.receive_json_from(10)
        await socket.send_to("more")
        events, through = events + frame["events"], frame["through"]
    return events


async def head(people):
    return (await sync_to_async(log.head)(people.golem.pk)).last_sequence


async def test_a_dropped_socket_resumes_with_none_lost_or_doubled(people, monkeypatch):
    monkeypatch.setattr(sockets, "EVENTS_A_FRAME", 7)
    await live(1)
    first = await connect(people, "owner")
    heard = await read_through(first, 10)  # it leaves with frames unread
    await first.disconnect()
    await live(1)
    second = await connect(people, "owner", f"?after={heard[-1]['sequence']}")
    await live(1)
    heard += await read_through(second, await head(people))
    await second.disconnect()

    assert [event["sequence"] for event in heard] == list(range(1, await head(people) + 1))


async def test_the_doorbell_brings_news_without_the_timer(people, monkeypatch):
    monkeypatch.setattr(sockets, "POLL_SECONDS", 600)
    socket = await connect(people, "owner", "")
    assert (await socket.receive_json_from(10))["type"] == "snapshot"
    assert await socket.receive_nothing(0.2)
    await live(1)

    assert await read_through(socket, await head(people))
    await socket.disconnect()


@pytest.mark.parametrize("who", ["stranger", "visitor"])
async def test_others_hear_only_what_is_public(people, who):
    await live(8)
    socket = await connect(people, who)
    heard = await read_through(socket, await head(people))
    await socket.disconnect()

    public = GolemEvent.objects.seen_by(owner=False)
    assert 0 < len(heard) == await public.acount() < await GolemEvent.objects.acount()
    assert not any({"pad", "nav", "clocks", "funding", "text"} & event.keys() for event in heard)
    assert await connect(people, who, "song/") is None


async def test_a_reader_that_does_not_answer_is_not_buffered_for(people, monkeypatch):
    monkeypatch.setattr(sockets, "EVENTS_A_FRAME", 1)
    await live(1)
    socket = await connect(people, "owner")
    for _ in range(sockets.FRAMES_AHEAD):
        await socket.receive_json_from(10)

    assert await socket.receive_nothing(0.3)
    await socket.send_to("more")
    assert (await socket.receive_json_from(10))["through"] == sockets.FRAMES_AHEAD + 1
    await socket.disconnect()


async def test_a_reader_behind_the_thinning_is_told_to_start_afresh(people):
    await live(2)
    await sync_to_async(lambda: log.thin(people.golem.pk, before=clock.now() - 600))()
    socket = await connect(people, "owner", "?after=3")

    assert await socket.receive_json_from(10) == {"type": "snapshot", "through": await head(people)}
    await socket.disconnect()


async def test_the_owner_hears_the_song_move_on(people):
    socket = await connect(people, "owner", "song/")
    before = (await socket.receive_json_from(10))["snapshot"]
    await live(1)
    after = (await socket.receive_json_from(10))["snapshot"]
    await socket.disconnect()

    assert before["captured_at_tick"] == 0 < after["captured_at_tick"]


@pytest.mark.parametrize(
    ("path", "origin"),
    [("?after=x", None), ("nowhere/", None), ("", b"http://localhost:9000"), ("", b"null")],
)
async def test_bad_addresses_and_other_sites_are_turned_away(people, path, origin):
    assert await connect(people, "owner", path, origin) is None


async def test_a_socket_is_renewed_so_that_signing_out_takes_effect(people, monkeypatch):
    monkeypatch.setattr(sockets, "LIFETIME_SECONDS", 0)
    socket = await connect(people, "owner", origin=b"http://localhost:8000")

    assert (await socket.receive_output(10))["code"] == sockets.CLOSE_RENEW
    await socket.disconnect()
