"""What people really paste. Nothing here is sent anywhere."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.common.errors import Refusal
from apps.engagement.news import destinations
from apps.engagement.news.senders.lengths import fit, utf16_units
from tests.fixtures.news import BOT_TOKEN, DISCORD_PATH, SIGNING_SECRET

BOTFATHER = f"""Done! Congratulations on your new bot. You will find it at t.me/Ember_news_bot.

Use this token to access the HTTP API:
{BOT_TOKEN}
Keep your token secure and store it safely."""


@pytest.mark.parametrize(
    ("pasted", "chat", "label", "read"),
    [
        (BOTFATHER, "", "@Ember_news_bot", ""),
        (f" bot{BOT_TOKEN}\n", "−100123", "bot 7000000001, to -100123", "-100123"),
        (f"https://api.telegram.org/bot{BOT_TOKEN}/getMe", "t.me/embers", None, "@embers"),
        (f"tgram://{BOT_TOKEN.replace(':', '%3A')}/?template=/etc/x", "@embers", None, "@embers"),
    ],
)
def test_telegram(pasted, chat, label, read):
    found = destinations.telegram(pasted, chat, "123456")

    assert found.secrets == {"token": BOT_TOKEN, "chat": read, "code": "123456"}
    assert label in (None, found.label)


@pytest.mark.parametrize(
    ("pasted", "thread"),
    [
        (f"https://discord.com/api{DISCORD_PATH}", ""),
        (f"<https://ptb.discordapp.com/api/v9{DISCORD_PATH}/github>", ""),
        (
            f"discord.com/api{DISCORD_PATH}?wait=1&thread_id=1200000000000000009",
            "1200000000000000009",
        ),
        (f"discord://{DISCORD_PATH.removeprefix('/webhooks/')}?ping=@everyone&template=/x", ""),
    ],
)
def test_discord(pasted, thread):
    _, _, number, token = DISCORD_PATH.split("/")

    assert destinations.discord(pasted).secrets == {"id": number, "token": token, "thread": thread}


@pytest.mark.parametrize(
    ("pasted", "server"),
    [
        (" embers ", "https://default.test"),
        ("ntfy://embers", "https://default.test"),
        ("ntfy.test/embers", "https://ntfy.test"),
        ("HTTPS://Ntfy.test/embers/json", "https://ntfy.test"),
        ('curl -d "Hi there" ntfy.test/embers', "https://ntfy.test"),
        ("http://nas.test:2586/ntfy/embers/", "http://nas.test:2586/ntfy"),
        ("ntfy://nas.test/embers?secure=false", "http://nas.test"),
        ("ntfys://ntfy.test/embers?attach=file:///x&email=a@b.test&verify=no", "https://ntfy.test"),
    ],
)
def test_ntfy(settings, pasted, server):
    settings.NTFY_URL = "https://default.test"
    found = destinations.ntfy(pasted)

    assert {name: held for name, held in found.secrets.items() if held} == {
        "server": server,
        "topic": "embers",
    }
    assert "embers" not in found.label


def test_a_webhooks_label_holds_no_secret():
    pasted = ("me:pw@hooks.test/abc?k=v", "https://eo1a2b3c4d5e6f7.m.hooks.test")

    labels = [destinations.webhook(each, SIGNING_SECRET).label for each in pasted]
    assert labels == ["hooks.test", "eo1a….m.hooks.test"]


@pytest.mark.parametrize(
    ("read", "pasted", "complaint"),
    [
        (destinations.telegram, (BOT_TOKEN[:30], "", ""), "no bot token"),
        (destinations.telegram, (BOT_TOKEN, "my chat", ""), "A chat is a number"),
        (destinations.discord, ("https://discord.gg/invite",), "Copy Webhook URL"),
        (destinations.discord, (f"https://other.test/api{DISCORD_PATH}",), "Copy Webhook URL"),
        (destinations.ntfy, ("my topic",), "A topic has"),
        (destinations.ntfy, ("https://ntfy.test/",), "A topic has"),
        (destinations.ntfy, ("json://ntfy.test/embers",), "A topic has"),
        (destinations.ntfy, ("embers", "hunter2"), "begins tk_"),
        (destinations.webhook, ("file:///etc/passwd", SIGNING_SECRET), "Give a web address"),
        (destinations.webhook, ("https://a.test/x\r\nHost:b", SIGNING_SECRET), "Give a web"),
        (destinations.webhook, ("https://a.test\\@b.test", SIGNING_SECRET), "Give a web"),
        (destinations.webhook, ("https://a.test:99999", SIGNING_SECRET), "Give a web"),
        (destinations.webhook, (f"discord.com/api{DISCORD_PATH}", ""), "choose Discord"),
        (destinations.webhook, ("a.test", "whsec_c2hvcnQ="), "24 to 64 bytes"),
        (destinations.push, ('{"endpoint": "https://a.test", "keys": {}}', ""), "Try again"),
        (destinations.push, ("[" * 4000, ""), "Try again"),
    ],
)
def test_what_cannot_be_used_is_refused_with_its_cause(read, pasted, complaint):
    with pytest.raises(Refusal, match=complaint):
        read(*pasted)


PIECES = ["https://", "ntfy://", "curl ", "a.test", "[", "]", "::1", ":", "@", "/", "%", "?", "é"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_any_paste_is_read_or_refused(pasted):
    for read, rest in (
        (destinations.telegram, (pasted, "")),
        (destinations.discord, ()),
        (destinations.ntfy, ()),
        (destinations.webhook, (SIGNING_SECRET,)),
        (destinations.push, ("",)),
    ):
        with suppress(Refusal):
            assert len(read(pasted, *rest).label) <= 254


@given(st.text("a😀"), st.integers(1, 20))
def test_text_is_cut_no_more_than_it_must_be(text, most):
    cut = fit(text, most, utf16_units)

    assert utf16_units(cut) <= most
    assert cut == text or utf16_units(text[: len(cut)] + "…") > most < utf16_units(text)
    assert text.startswith(cut.removesuffix("…"))
