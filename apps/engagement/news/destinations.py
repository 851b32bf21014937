"""Reading a destination out of what an owner pasted.

Only the named parts are taken from it, so an owner can choose no scheme or option of Apprise's.
"""

import json
import re
from base64 import b64decode, b64encode, urlsafe_b64decode
from typing import NamedTuple
from urllib.parse import SplitResult, parse_qs, unquote, urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings

from apps.common.errors import Refusal
from apps.engagement.models import Channel

LONGEST_ADDRESS = 2000

_BOT_TOKEN = re.compile(r"(?<![0-9])([0-9]{5,16}):\s*([A-Za-z0-9_-]{30,60})(?![A-Za-z0-9_-])")
_BOT_NAME = re.compile(r"(?:t\.me/|@)(\w{2,29}bot)\b", re.ASCII | re.IGNORECASE)
_CHAT = re.compile(r"-?[0-9]{1,16}|(?:@|(?:https?://)?t\.me/)([A-Za-z][A-Za-z0-9_]{3,31})/?")
_DISCORD = re.compile(
    r"(?:\bdiscord(?:app)?\.com/api(?:/v[0-9]+)?/webhooks/|discord://)"
    r"([0-9]{15,22})/([A-Za-z0-9_-]{40,120})(?![A-Za-z0-9_-])(\S*)"
)
_TOPIC = re.compile(r"[A-Za-z0-9_-]{1,64}")
_NTFY_TOKEN = re.compile(r"tk_[A-Za-z0-9]{10,60}")
_NTFY_SCHEMES = ("https", "http", "ntfys", "ntfy")
_HOST = re.compile(r"[\w.-]{1,253}|[0-9a-f:.]+")
_WRAPPING = "<>\"'“”` \t\r\n"


class Destination(NamedTuple):
    kind: Channel.Kind
    label: str  # safe to show
    identity: str  # the same for the same place
    secrets: dict[str, str]


def telegram(pasted: str, chat: str, pairing_code: str) -> Destination:
    """With no `chat`, it is the one from which the bot is sent the `pairing_code`."""
    if not (found := _BOT_TOKEN.search(unquote(pasted))):
        raise Refusal(
            "There is no bot token in that. It is in BotFather's message, and looks like"
            " 123456789:AAE…, with about 35 letters after the colon."
        )
    token, named = ":".join(found.groups()), _CHAT.fullmatch(chat.replace("−", "-").strip())
    if chat and not named:
        raise Refusal("A chat is a number, or a public channel's @name. You may leave it empty.")
    chat = (f"@{named[1]}" if named[1] else named[0]) if named else ""
    name = _BOT_NAME.search(pasted)
    label = (f"@{name[1]}" if name else f"bot {found[1]}") + (f", to {chat}" if chat else "")
    held = {"token": token, "chat": chat, "code": pairing_code}
    return Destination(Channel.Kind.TELEGRAM, label, f"telegram {found[1]} {chat}", held)


def discord(pasted: str) -> Destination:
    if not (found := _DISCORD.search(pasted)):
        raise Refusal(
            "That is not a whole webhook address. Press Copy Webhook URL in Discord:"
            " it begins https://discord.com/api/webhooks/."
        )
    number, token, rest = found.groups()
    thread = re.search(r"[?&]thread(?:_id)?=([0-9]{15,22})", rest)
    held = {"id": number, "token": token, "thread": thread[1] if thread else ""}
    identity = f"discord {number} {held['thread']}"
    return Destination(Channel.Kind.DISCORD, f"webhook …{number[-4:]}", identity, held)


def ntfy_topic_from(random: bytes) -> str:
    """Anyone who knows a topic can read it. This one is easy to type on a phone."""
    letters = "abcdefghjkmnpqrstuvwxyz"
    return "bardo-" + "".join(letters[byte % len(letters)] for byte in random[:14])


def ntfy(pasted: str, access_token: str = "") -> Destination:
    """Takes a topic, its address, or the `curl` line that ntfy's apps show."""
    text = pasted.strip(_WRAPPING)
    text = text.split()[-1].strip(_WRAPPING) if text.startswith("curl ") else text
    if alone := re.fullmatch(r"(?:ntfys?://|/)?([^/.:]*)/?", text):
        text = f"{settings.NTFY_URL}/{alone[1]}"
    wanted = "A topic has up to 64 letters, digits, - and _, as in ntfy.sh/my-topic."
    url = _address(text, wanted, schemes=_NTFY_SCHEMES)
    folder, _, topic = re.sub(r"(?<=\w)/(json|sse|raw|ws)$", "", url.path.rstrip("/")).rpartition(
        "/"
    )
    if not _TOPIC.fullmatch(topic):
        raise Refusal(wanted)
    token = _NTFY_TOKEN.search(access_token or (url.password or url.username or ""))
    if access_token and not token:
        raise Refusal("An ntfy access token begins tk_. Leave it empty unless your server asks.")
    # The Android app shares a topic as ntfy://, and means TLS unless it says otherwise.
    is_plain = url.scheme == "http" or parse_qs(url.query).get("secure") == ["false"]
    server = f"{'http' if is_plain else 'https'}://{url.netloc.rpartition('@')[2].lower()}{folder}"
    held = {"server": server, "topic": topic, "token": token[0] if token else ""}
    held |= {"user": unquote(url.username or ""), "password": unquote(url.password or "")}
    label = f"{url.hostname}/{topic[: len(topic) // 2][:9]}…"
    return Destination(Channel.Kind.NTFY, label[-254:], f"ntfy {server} {topic}", held)


def signing_secret_from(random: bytes) -> str:
    return "whsec_" + b64encode(random).decode()


def webhook(pasted: str, signing_secret: str) -> Destination:
    if _DISCORD.search(pasted):
        raise Refusal("That is a Discord webhook. Go back, and choose Discord.")
    url = _address(pasted.strip(_WRAPPING), "Give a web address, such as https://example.org/hook.")
    secret = signing_secret.strip(_WRAPPING).removeprefix("whsec_")
    try:
        key = b64decode(secret.rstrip("=") + "=" * (-len(secret.rstrip("=")) % 4), validate=True)
    except ValueError:
        key = b""
    if not 24 <= len(key) <= 64:
        raise Refusal("A signing secret is whsec_ and then 24 to 64 bytes in base64.")
    # Some services put the whole secret in the first part of the host's name.
    label = re.sub(r"^([^.]{4})[^.]{8,}(?=\..+\.)", r"\1…", url.hostname or "")
    held = {"url": url._replace(fragment="").geturl(), "secret": b64encode(key).decode()}
    return Destination(Channel.Kind.WEBHOOK, label, f"webhook {held['url']}", held)


def push(subscription_json: str, browser: str) -> Destination:
    """From a browser's `PushSubscription`."""
    wanted = "This browser did not give a subscription that can be used. Try again."
    try:
        given = json.loads(subscription_json)
        held = {name: given["keys"][name].rstrip("=") for name in ("p256dh", "auth")}
        point, auth = (urlsafe_b64decode(value + "==") for value in held.values())
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        held["endpoint"] = _address(given["endpoint"], wanted, schemes=("https",)).geturl()
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Refusal(wanted) from None
    if (len(point), len(auth)) != (65, 16):
        raise Refusal(wanted)
    return Destination(Channel.Kind.PUSH, browser, f"push {held['endpoint']}", held)


def _address(text: str, wanted: str, schemes: tuple[str, ...] = ("https", "http")) -> SplitResult:
    """Its shape alone. Where it leads is judged each time that it is connected to."""
    if len(text) > LONGEST_ADDRESS or not text.isprintable() or re.search(r"[ \\]", text):
        raise Refusal(wanted)
    try:
        url = urlsplit(text if "://" in text else f"https://{text}")
        is_whole = url.port != 0 and _HOST.fullmatch(url.hostname or "")
    except ValueError:
        raise Refusal(wanted) from None
    if not is_whole or url.scheme not in schemes:
        raise Refusal(wanted)
    return url
