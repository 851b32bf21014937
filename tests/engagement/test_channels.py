"""Each kind of channel, from its page to a server that answers as its service documents."""

import json
import re
from base64 import b64encode
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from django.db import transaction
from django.test import Client
from django.utils import timezone

from apps.common.home import NEWS_SECRET, Home
from apps.engagement.models import Channel, Message, Topic
from apps.engagement.news import channels, dispatching, keys, outbox
from apps.engagement.news.senders import http
from apps.operations.backups import contents
from tests.fixtures import news
from tests.fixtures.golems import retire
from tests.fixtures.household import words_of
from tests.fixtures.news import KINDS, Reply, make_due
from tests.portal.test_my_settings import exported

PASSWORD = "a long enough phrase"
MARKUP = "@everyone <b>x</b> **y** [z](https://z.test) <@1> &amp; \\ `c` ||s|| :wave: _u_"


def tell(people, subject="News", text="Text.", key="one"):
    with transaction.atomic():
        outbox.post(people.golem.owner_id, [outbox.News(key, Topic.DEATH, subject, text, "/", {})])


def page(people):
    return words_of(people.owner.get("/news/"))


def test_one_death_is_told_once_to_each_channel_that_asked(people, services):
    for kind in KINDS:
        people.owner.post(f"/news/add/{kind}/", services.form_for(kind))
    services.add(people.owner, "ntfy", topic="another", topics=["decision"])
    services.add(people.stranger, "ntfy", topic="a-strangers")
    assert page(people).count("The test was delivered") == 6

    retire(people.golem)
    arrived = {each.kind: each for each in services.collect()}

    assert list(arrived) == list(KINDS)
    assert all("Ember has died" in each.text for each in arrived.values())
    assert Message.objects.filter(topic="death").count() == 5
    hearth = f"http://testserver/golems/{people.golem.pk}/"
    assert hearth == "http://testserver" + arrived["push"].data["path"]
    assert hearth == arrived["ntfy"].headers["x-click"] == arrived["webhook"].data["data"]["url"]
    assert all(hearth in arrived[kind].text for kind in ("telegram", "discord"))
    event = arrived["webhook"].data
    assert (event["type"], event["data"]["golem_id"]) == ("news.death", people.golem.pk)
    assert services.collect() == []
    assert "Last delivered" in page(people)


SLOW_DOWN = {
    "push": Reply(429, headers={"Retry-After": 600}),
    "telegram": Reply(429, {"ok": False, "error_code": 429, "parameters": {"retry_after": 600}}),
    "discord": Reply(429, {"message": "You are being rate limited.", "retry_after": 599.5}),
    "ntfy": Reply(429, {"code": 42901, "http": 429, "error": "limit"}, {"Retry-After": 600}),
    "webhook": Reply(503, headers={"Retry-After": 600}),
}


@pytest.mark.parametrize("kind", KINDS)
def test_news_arrives_through_a_refusal_a_hang_and_a_drip(
    people, services, kind, monkeypatch, wall
):
    wall.moment = datetime.now(UTC)
    services.add(people.owner, kind)
    tell(people)
    services.requests.clear()

    services.next.append(SLOW_DOWN[kind])
    assert services.collect() == []
    assert "It asked for nothing more until" in page(people)
    wall.pass_time(598)
    people.owner.post(f"/news/channels/{Channel.objects.get().pk}/test/")
    assert (services.collect(), len(services.requests)) == ([], 1)
    Message.objects.filter(topic="test").delete()

    wall.pass_time(3)
    with monkeypatch.context() as impatient:
        impatient.setattr(http, "LONGEST_SECONDS", 0.3)
        for trouble in (news.hang, news.drip):
            services.next.append(trouble)
            assert services.collect() == []
            assert "did not answer in time. It will be tried again." in page(people)
            wall.pass_time(300)
            services.next.clear()

    wall.pass_time(-1201)  # a signature's time must be the receiver's too
    make_due()
    assert [each.text.count("News") for each in services.collect()] == [1]
    assert Message.objects.get().attempts == 4
    assert len({headers.get("webhook-id") for _, headers in services.requests}) == 1


@pytest.mark.parametrize(
    ("kind", "reply", "words", "revives"),
    [
        ("push", Reply(404), "no longer takes notifications", False),
        ("push", Reply(410), "no longer takes notifications", False),
        ("discord", Reply(404, {"code": 10015}), "no longer has this webhook", False),
        ("telegram", Reply(403, {"description": "Forbidden: bot was blocked"}), "unblock", True),
        ("telegram", Reply(401, {"description": "Unauthorized"}), "not know this token", True),
        ("webhook", Reply(410), "410 Gone", True),
    ],
)
def test_a_destination_that_is_gone_is_sent_no_more(people, services, kind, reply, words, revives):
    channel = services.add(people.owner, kind)
    tell(people, key="first")
    tell(people, key="second")
    services.next.append(reply)
    assert services.collect() == []
    tell(people, key="third")
    make_due()

    assert services.collect() == []
    assert re.search(f"Stopped[.] .*{words}", page(people))
    people.owner.post(f"/news/channels/{channel.pk}/test/")
    assert len(services.collect()) == revives
    tell(people, key="fourth")
    assert len(services.collect()) == revives


def test_tries_back_off_and_end(people, services, wall):
    wall.moment = datetime.now(UTC)
    services.add(people.owner, "webhook")
    tell(people)
    services.next.extend([Reply(404)] * 20)
    began, minutes = timezone.now(), []
    for _ in range(dispatching.MOST_ATTEMPTS + 1):
        wall.moment, asked = Message.objects.get(topic="death").due_at, len(services.requests)
        services.collect()
        if len(services.requests) > asked:
            minutes.append((wall.moment - began) // timedelta(minutes=1))

    assert minutes == [2**n - 1 for n in range(dispatching.MOST_ATTEMPTS)]
    assert "Your server refused the message: it answered 404. Topics" in page(people)


def test_a_wait_may_be_a_date_and_is_never_absurd():
    def wait(asked):
        return http.Answer(429, {"Retry-After": asked}, {}).failure("It").wait_seconds

    assert 590 < wait(format_datetime(timezone.now() + timedelta(minutes=10), usegmt=True)) <= 600
    assert [wait(each) for each in ("1.5", "-4", "nan", "inf", "soon", "")] == [1.5, 0, 0, 0, 0, 0]


def test_text_stays_text_and_is_cut_to_fit(people, services):
    for kind in KINDS:
        services.add(people.owner, kind)
    tell(people, f"Zoë\r\nX-Evil: 1 {MARKUP}", f"# {MARKUP}\n> 1. q")
    arrived = {each.kind: each for each in services.collect()}

    assert len(arrived) == len(KINDS)
    for each in arrived.values():
        assert f"Zoë X-Evil: 1 {MARKUP}" in each.text
        assert f"# {MARKUP}\n> 1. q" in each.text
        assert not {"x-evil", "x-markdown"} & {*each.headers}
    sent = arrived["discord"].data
    assert (sent["allowed_mentions"], sent["wait"]) == ({"parse": []}, ["true"])
    ours = re.sub(r"\\.", "", sent["content"])
    assert re.findall(r"[*_`|<>@#\[\]]+", ours) == ["**", "**", "<", ">"]

    for number, filler in enumerate(("a", "😀", "<*", '"\n')):
        tell(people, filler * 3000, filler * 6000, key=str(number))
        # The servers refuse whatever is too long.
        assert ["…" in each.text for each in services.collect()] == [True] * 4 + [False]


def test_a_telegram_bot_writes_only_to_whoever_sends_it_the_code(people, services):
    code = re.search(r'class="code">(\d{6})<', people.owner.get("/news/add/telegram/").text)[1]
    services.said_to_bot = [(666, "/start"), (666, f"{code}9")]
    channel = services.add(people.owner, "telegram", chat="")
    assert f"has not been sent the code {code}" in page(people)

    services.said_to_bot += [(-77, f"/start@ember_bot {code}"), (666, "hello")]
    people.owner.post(f"/news/channels/{channel.pk}/test/")
    assert [each.data["chat_id"] for each in services.collect()] == [-77]

    services.said_to_bot = []  # Telegram keeps them for a day
    services.next.append(Reply(400, {"ok": False, "parameters": {"migrate_to_chat_id": -10077}}))
    tell(people)
    assert services.collect() == []
    make_due()
    assert [each.data["chat_id"] for each in services.collect()] == [-10077]


def test_an_ntfy_server_is_given_its_token_or_password(people, services):
    address = services.url.replace("//", "//zo%C3%AB:p%40ss@")
    services.add(people.owner, "ntfy", topic=f"{address}/one")
    services.add(people.owner, "ntfy", topic="two", access_token="Bearer tk_" + "a" * 29)

    assert [headers["authorization"] for _, headers in services.requests] == [
        "Basic " + b64encode("zoë:p@ss".encode()).decode(),
        "Bearer tk_" + "a" * 29,
    ]
    services.next.append(Reply(200))
    services.add(people.owner, "ntfy", topic="three")
    assert "not as an ntfy server does" in page(people)


def test_no_secret_is_stored_plainly_logged_shown_or_exported(people, services, caplog):
    def malformed(handler):
        handler.wfile.write(f"HTTP/1.1 500 {handler.path}\r\nno colon\r\n\r\n".encode())

    for kind in KINDS:
        services.add(people.owner, kind)
    for trouble in (malformed, lambda handler: None, Reply(400, {"error": news.SECRETS})):
        services.next.extend([trouble] * len(KINDS))
        tell(people, key=str(id(trouble)))
        assert services.collect() == []
    files = exported(people.owner)
    rows = [*Channel.objects.values(), *Message.objects.values()]
    everything = str([rows, files, caplog.text, people.owner.get("/news/").text])

    assert caplog.text.count("could not be reached") == len(KINDS)
    assert [secret for secret in news.SECRETS if secret in everything] == []
    assert "sealed" not in json.loads(files["engagement.channel.jsonl"].splitlines()[0])

    people.owner.post("/settings/delete/", {"username": "owner", "password": PASSWORD})
    assert (Channel.objects.count(), Message.objects.count()) == (0, 0)


def test_a_home_gains_its_key_once_and_a_lost_one_is_told(people, services, settings, tmp_path):
    services.add(people.owner, "push")
    first, home = keys.vapid_public_key(), settings.HOME
    settings.HOME = Home(tmp_path)
    assert keys.vapid_public_key() == keys.vapid_public_key() != first
    assert list(contents.kept_files()) == [settings.HOME.secret_file(NEWS_SECRET)]  # by a backup
    tell(people)
    assert services.collect() == []

    settings.HOME = home
    assert "has lost the key" in page(people)
    make_due()
    assert len(services.collect()) == 1


def test_channels_and_tests_are_limited_and_a_repeat_is_not_another(people, services):
    channel = services.add(people.owner, "ntfy")
    assert services.add(people.owner, "ntfy", topics=["death"]) == channel
    for number in range(channels.MOST_CHANNELS - 1):
        services.add(people.owner, "ntfy", topic=f"topic{number}")
    refused = people.owner.post("/news/add/webhook/", services.form_for("webhook"))
    assert ("Remove one first" in refused.text, "hook-secret" in refused.text) == (True, True)

    def tap_twice():
        for _ in range(2):
            people.owner.post(f"/news/channels/{channel.pk}/test/")
        return len(services.collect())

    for _ in range(channels.TESTS.most - channels.MOST_CHANNELS - 3):
        channels.TESTS.spend(people.golem.owner_id)
    assert [tap_twice() for _ in range(3)] == [1, 1, 0]
    assert "That is over 30 tests of a channel in an hour" in page(people)


@pytest.mark.parametrize(("kind", "field"), [("ntfy", "topic"), ("webhook", "signing_secret")])
def test_a_suggested_secret_outlasts_a_reload_and_is_never_shown_again(
    people, services, kind, field
):
    def suggested(client):
        return client.get(f"/news/add/{kind}/").context["form"][field].value()

    first = suggested(people.owner)
    assert suggested(people.owner) == first != suggested(people.stranger)
    people.owner.post(f"/news/add/{kind}/", services.form_for(kind) | {field: first})
    assert Channel.objects.exists()
    assert suggested(people.owner) != first


def test_only_its_owner_changes_a_channel(people, services):
    channel = services.add(people.owner, "webhook")
    for act in ("test", "topics", "remove"):
        url = f"/news/channels/{channel.pk}/{act}/"
        assert "has been removed" in people.stranger.post(url, {"topics": "sold"}, follow=True).text
    assert (services.collect(), Channel.objects.get().topics) == ([], Topic.values)

    tell(people)
    people.owner.post(f"/news/channels/{channel.pk}/topics/", {"topics": "sold"})
    assert services.collect() == []
    people.owner.post(f"/news/channels/{channel.pk}/remove/")
    assert not Channel.objects.exists()


def test_a_new_channel_is_not_told_of_the_past(people, services):
    services.add(people.owner, "webhook")
    retire(people.golem)
    people.owner.post("/news/add/ntfy/", services.form_for("ntfy"))

    assert [(each.kind, "died" in each.text) for each in services.collect()] == [
        ("webhook", True),
        ("ntfy", False),
    ]


def test_a_shared_browser_keeps_nobody_elses_news(people, services):
    def sign_in(client, name):
        client.post("/accounts/login/", {"login": name, "password": PASSWORD})

    services.add(people.owner, "push")
    assert "(this device)" in page(people)
    elsewhere = Client()
    sign_in(elsewhere, "owner")
    elsewhere.post("/accounts/logout/")
    assert Channel.objects.exists()
    people.owner.post("/accounts/logout/")
    assert not Channel.objects.exists()

    sign_in(people.owner, "owner")
    services.add(people.owner, "push")
    for name, is_kept in (("owner", True), ("stranger", False)):
        people.owner.session.flush()  # it ran out
        sign_in(people.owner, name)
        assert Channel.objects.exists() == is_kept

    sign_in(elsewhere, "owner")
    services.add(elsewhere, "push")
    services.add(people.stranger, "push")  # the same browser, with its cookies cleared
    assert Channel.objects.get().subscription.user.username == "stranger"
