"""No address that an owner gives leads into the portal's own network.

Every server here is the test's own, on loopback. 127.0.0.2 is allowed, and stands for the internet.
Other kinds of address are only classified, and never given to a sender.
"""

import pytest
from django.core.exceptions import ImproperlyConfigured

from apps.engagement.models import Message
from apps.engagement.news.senders import http, networks
from bardo_portal.addresses import allowed_networks
from tests.fixtures.news import KINDS, Reply, serving


@pytest.fixture
def inside(resolver):
    with serving() as server:
        yield server
    assert server.requests == []


@pytest.fixture
def outside(inside, settings):
    """On the same port as `inside`, so that a name alone chooses between them."""
    settings.NEWS_ALLOW = allowed_networks("127.0.0.2")
    with serving("127.0.0.2", inside.server_port) as server:
        yield server


def why():
    return Message.objects.latest("pk").last_error


@pytest.mark.parametrize("kind", KINDS)
def test_no_sender_reaches_loopback_unless_it_is_allowed(people, services, settings, kind):
    settings.NEWS_ALLOW = allowed_networks(f"127.0.0.1:{services.server_port + 1}")
    services.add(people.owner, kind)

    assert (services.connections, why()) == (0, http.PRIVATE)


@pytest.mark.parametrize(
    "host",
    [
        "127.1",
        "2130706433",
        "0x7f.0.0.1",
        "0177.0.0.1",
        "[::ffff:127.0.0.1]",
        "[::ffff:7f00:1]",
        "[0:0:0:0:0:ffff:7f00:1]",
        "inside.test",
        "INSIDE.test",
        "127.0.0.2@127.0.0.1",
    ],
)
def test_no_spelling_of_it_does(people, inside, outside, resolver, host):
    resolver["inside.test"] = [["127.0.0.1"]]
    outside.add(people.owner, "webhook", address=f"http://{host}:{inside.server_port}/")

    assert (inside.connections, why()) == (0, http.PRIVATE)


@pytest.mark.parametrize("status", [301, 302, 307, 308])
@pytest.mark.parametrize("kind", ["webhook", "ntfy"])
def test_no_redirect_is_followed(people, inside, outside, kind, status):
    outside.next.append(Reply(status, headers={"Location": inside.url}))
    outside.add(people.owner, kind)

    assert (inside.connections, len(outside.requests)) == (0, 1)
    assert "points to another address" in why()


def test_a_name_is_judged_by_the_address_that_is_connected_to(people, inside, outside, resolver):
    resolver["turncoat.test"] = [["127.0.0.1", "127.0.0.2"], ["127.0.0.2"], ["127.0.0.1"]]
    address, outcomes = f"http://turncoat.test:{inside.server_port}/hook", []
    for _ in range(3):
        outside.add(people.owner, "webhook", address=address)
        outcomes.append(why())

    assert (inside.connections, outcomes) == (0, ["", "", http.PRIVATE])
    outside.add(people.owner, "webhook", address="http://nowhere.test/")
    assert "could not be found" in why()


def test_the_environments_proxy_is_not_used(people, inside, outside, monkeypatch):
    for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, inside.url)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    for kind in ("webhook", "ntfy"):
        outside.add(people.owner, kind)

    assert (inside.connections, len(outside.requests)) == (0, 2)


def test_the_machines_own_address_is_refused_even_if_public(people, inside, monkeypatch):
    monkeypatch.setattr(networks, "is_public", lambda address: address == "127.0.0.1")
    inside.add(people.owner, "webhook")

    assert why() == http.PRIVATE


@pytest.mark.parametrize("status", [200, 302, 500])
def test_an_endless_answer_is_not_read(people, outside, status):
    written = []

    def flood(handler):
        head = f"HTTP/1.1 {status} \r\nContent-Type: application/json\r\nLocation: /\r\n\r\n"
        handler.wfile.write(head.encode())
        while len(written) < 1000:
            written.append(handler.wfile.write(b"[" * 2**20))

    outside.next.append(flood)
    outside.add(people.owner, "webhook")

    assert len(written) < 50  # MB, which the kernel's buffers may take
    assert (Message.objects.get().status == "sent") == (status == 200)


def test_a_certificate_is_checked(people, services, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    services.add(people.owner, "webhook")

    assert (services.requests, why()) == ([], "Your server has no certificate that can be trusted.")


PRIVATE = """
    0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 100.100.100.200 127.9.9.9 168.63.129.16 169.254.169.254
    172.16.0.1 172.31.255.255 192.0.0.192 192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
    :: ::1 ::10.0.0.1 ::ffff:10.0.0.1 ::ffff:168.63.129.16 ::ffff:0:a00:1 64:ff9b::a00:1
    64:ff9b:1::808:808 2002:a00:1:: 2001::1 fc00::1 fd00:ec2::254 fe80::1 fe80::1%eth0
    fec0::1 ff02::1
"""
PUBLIC = "1.1.1.1 172.32.0.1 100.128.0.1 ::ffff:1.1.1.1 2606:4700::1111 64:ff9b::101:101"


def test_each_kind_of_address_is_classified():
    assert list(filter(networks.is_public, f"{PRIVATE} {PUBLIC}".split())) == PUBLIC.split()
    assert networks.is_nearby("2606:4700:0:1::9", own="2606:4700:0:1:abcd::2")
    assert networks.is_nearby("::ffff:1.1.1.1", own="1.1.1.1")
    assert not networks.is_nearby("2606:4700:0:2::9", own="2606:4700:0:1:abcd::2")
    assert not networks.is_nearby("1.1.1.2", own="1.1.1.1")


def test_the_operator_allows_addresses_networks_and_ports(settings):
    settings.NEWS_ALLOW = allowed_networks("10.1.0.0/16, 192.168.1.5:80 [fd00::5]:81,fd01::/64")
    allowed = [("10.1.2.3", 1), ("::ffff:192.168.1.5", 80), ("fd00::5", 81), ("fd01::9", 2)]
    others = [("10.2.0.1", 1), ("192.168.1.5", 81), ("fd00::5", 80)]

    assert [each for each in allowed + others if networks.is_allowed(*each)] == allowed
    with pytest.raises(ImproperlyConfigured, match="BARDO_NEWS_ALLOW has 'nas:80'"):
        allowed_networks("nas:80")
