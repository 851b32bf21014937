"""Which IP addresses news may be sent to. Nothing here opens a connection."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from apprise.utils.http import is_public_ip_address
from django.conf import settings

# Apprise or an older Python takes these for public: protocol assignments, Azure's host agent, and
# NAT64 for local use, whose IPv4 address may lie anywhere in it.
_ALSO_PRIVATE = tuple(map(ip_network, ("192.0.0.0/24", "168.63.129.16/32", "64:ff9b:1::/48")))


def is_public(address: str) -> bool:
    is_listed = any(_plain(address) in network for network in _ALSO_PRIVATE)
    return bool(is_public_ip_address(address)) and not is_listed


def is_nearby(address: str, own: str) -> bool:
    """A public address may still be this machine's own, or in IPv6 that of its neighbour."""
    theirs, ours = _plain(address), _plain(own)
    return theirs in ip_network(f"{ours}/{64 if ours.version == 6 else 32}", strict=False)


def is_allowed(address: str, port: int) -> bool:
    """By the operator, in `BARDO_NEWS_ALLOW`."""
    return any(
        _plain(address) in network and its_port in (None, port)
        for network, its_port in settings.NEWS_ALLOW
    )


def _plain(address: str) -> IPv4Address | IPv6Address:
    parsed = ip_address(address.partition("%")[0])
    return (isinstance(parsed, IPv6Address) and parsed.ipv4_mapped) or parsed
