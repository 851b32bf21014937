"""Email, from its page to a real SMTP server."""

import socket
import threading
from contextlib import suppress
from datetime import timedelta

import pytest
from aiosmtpd.smtp import AuthResult
from django.db import transaction
from django.test import Client
from django.utils import timezone

from apps.common.errors import Refusal
from apps.engagement.models import Channel, Message, Subscription, Topic
from apps.engagement.news import email_channel, gathering, outbox
from apps.engagement.news.senders import smtp
from apps.events import log
from apps.golems.mind.protocol.events.conduct import ApprovalRequested
from apps.golems.mind.protocol.events.life import PhaseChanged
from apps.golems.mind.protocol.records import Decision
from tests.fixtures.golems import hatch, live_for, retire
from tests.fixtures.mail import link_in, mail_server, subscribe
from tests.fixtures.ports import free_port

ADD = "/news/add/email/"
WISH = {"address": "keeper@example.org", "topics": ["death"]}


def happen(golem, *payloads):
    with transaction.atomic():
        log.append(golem.pk, [log.NewEvent(0, golem.born_at, each) for each in payloads])


def ask_leave(golem, number, status="pending"):
    words = {"question": "May I?", "evidence": "", "expires_at": None, "status": status}
    decision = Decision(id=number, at=0, action="resume_trading", **words)
    golem.records.create(kind="decision", number=number, at=0, data=decision.model_dump())
    happen(golem, ApprovalRequested(text="May I?", decision_id=number))


def subjects(mailbox):
    return [email["Subject"] for email in mailbox.collect()]


def retry_now():
    Message.objects.update(due_at=timezone.now())


def test_nothing_is_sent_until_it_is_asked_for_and_confirmed(people, mailbox):
    retire(hatch("First", people.golem.owner))
    assert mailbox.collect() == []

    people.owner.post(ADD, WISH)
    (asked,) = mailbox.collect()
    Client().get(link_in(asked, "confirm"))  # as a mail scanner would
    retire(hatch("Second", people.golem.owner))
    assert mailbox.collect() == []

    assert "Confirmed" in Client().post(link_in(asked, "confirm")).text
    assert mailbox.collect() == []
    retire(people.golem)
    assert subjects(mailbox) == ["Ember has died"]


def test_a_real_decline_and_death_are_each_told_once(people, mailbox):
    # Whether it also asks for leave to trade depends on the market.
    subscribe(people.owner, mailbox, *set(Topic.values) - {"decision", "digest"})
    thriftless = {"base_deliberation_threshold": 0.05, "max_daily_cost_usd": 1000}
    golem = hatch(
        "Zoë\n<b>",
        people.golem.owner,
        funding=25,
        heartbeat=thriftless,
        safety={"max_daily_spend_usd": 1000},
        mortality={"economic": {"terminal_threshold": 0.2}},
    )
    retire(people.golem)
    mailbox.collect()
    told = []
    for _ in range(120):
        live_for(1)
        if told := subjects(mailbox):
            break
    assert told == ["Zoë <b> is near death: Declining"]

    happen(golem, PhaseChanged(previous="conservation", phase="declining", vitality=0.29))
    retire(golem)
    (death,) = mailbox.collect()
    assert (death["To"], death["Subject"]) == ("keeper@example.org", "Zoë <b> has died")
    assert f"http://testserver/golems/{golem.pk}/" in death.get_content()

    Subscription.objects.update(logs_read={str(people.golem.pk): 10**9})  # reads the log again
    assert mailbox.collect() == []


def test_only_chosen_topics_that_still_matter_are_sent(people, mailbox, monkeypatch):
    subscribe(people.owner, mailbox, "decision")
    ask_leave(people.golem, 1, status="lapsed")
    ask_leave(people.golem, 2)
    ask_leave(hatch("Another's"), 1)
    retire(hatch("Unmourned", people.golem.owner))
    assert subjects(mailbox) == ["Ember has something to ask you"]

    monkeypatch.setattr(outbox, "MOST_A_DAY_ON_A_TOPIC", 1)
    ask_leave(people.golem, 3)
    assert mailbox.collect() == []


def test_one_click_stops_it_all(people, mailbox):
    subscribe(people.owner, mailbox, "decision", "death")
    ask_leave(people.golem, 1)
    (email,) = mailbox.collect()
    leave = link_in(email, "unsubscribe")
    assert email["List-Unsubscribe"].strip() == f"<{leave}>"

    ask_leave(people.golem, 2)
    gathering.sweep()
    Client(enforce_csrf_checks=True).post(leave, {"List-Unsubscribe": "One-Click"})
    retire(people.golem)
    assert mailbox.collect() == []
    assert "keeper" not in str([*Message.objects.values(), *Channel.objects.values()])
    assert "keeper" not in people.owner.get("/news/").text
    assert "no longer has this address" in Client().post(leave).text


def test_a_link_serves_one_purpose_one_address_and_three_days(people, mailbox, monkeypatch):
    people.owner.post(ADD, WISH)
    link = link_in(mailbox.collect()[0], "confirm")
    assert "not whole" in Client().post(link[:-4] + "/").text
    assert "not whole" in Client().post(link.replace("confirm", "unsubscribe")).text
    with monkeypatch.context() as later:
        later.setattr(email_channel, "CONFIRMATION_LASTS", timedelta(seconds=-1))
        assert "has expired" in Client().post(link).text

    people.owner.post(ADD, WISH | {"address": "other@example.org"})
    assert Client().post(link).status_code == 400
    assert not Channel.objects.get().confirmed


def test_an_address_cannot_be_pestered(people, mailbox):
    for _ in range(email_channel.CONFIRMATIONS.most):
        people.owner.post(ADD, WISH)
        people.owner.post(f"/news/channels/{Channel.objects.get().pk}/remove/")

    for client in (people.owner, people.stranger):
        assert "over 5 links to confirm" in client.post(ADD, WISH).text


def test_mail_waits_out_a_server_that_is_down_or_busy(people, mailbox, settings):
    working, settings.SMTP_URL = settings.SMTP_URL, f"smtp://127.0.0.1:{free_port()}"
    people.owner.post(ADD, WISH)
    assert mailbox.collect() == []
    assert "It will be tried again" in people.owner.get("/news/").text

    settings.SMTP_URL = working
    assert mailbox.collect() == []  # not yet due
    mailbox.refusal = "451 Later"
    retry_now()
    assert mailbox.collect() == []
    mailbox.refusal = None
    retry_now()
    assert len(mailbox.collect()) == 1
    retry_now()
    assert mailbox.collect() == []


def test_an_address_that_is_refused_for_good_is_reported(people, mailbox):
    mailbox.refusal = "550 No such mailbox"
    people.owner.post(ADD, WISH)
    mailbox.collect()

    assert "Check the address" in people.owner.get("/news/").text


def test_a_portal_with_no_mail_server_says_so(people):
    assert "has no mail server" in people.owner.post(ADD, WISH).text
    assert not Channel.objects.exists()


@pytest.mark.parametrize("url", ["mail.example.org", "http://example.org", "smtp://x:port"])
def test_a_bad_server_address_names_the_setting(settings, url):
    settings.SMTP_URL = url
    with pytest.raises(Refusal, match="BARDO_SMTP_URL must be"):
        smtp.server()


def test_a_server_address_carries_its_login_and_its_tls(settings):
    settings.SMTP_URL, settings.MAIL_FROM = "smtp+tls://me%40x.org:p%2Fw@example.org", "a@x.org"
    server = smtp.server()

    assert (server.username, server.password) == ("me@x.org", "p/w")
    assert (server.port, server.use_tls, server.use_ssl) == (587, True, False)


def test_a_server_that_is_slow_to_acknowledge_gets_one_copy_of_each(people, mailbox, monkeypatch):
    monkeypatch.setattr(smtp, "TIMEOUT_SECONDS", 1)
    mailbox.acknowledges = False
    people.owner.post(ADD, WISH)
    people.stranger.post(ADD, WISH | {"address": "other@example.org"})

    arrived = []
    for _ in range(4):
        retry_now()
        arrived += mailbox.collect()

    assert [email["To"] for email in arrived] == ["keeper@example.org", "other@example.org"]
    assert "It has probably arrived" in people.owner.get("/news/").text


@pytest.mark.parametrize("offers_tls", [False, True])
def test_a_password_goes_only_over_tls(people, mailbox, settings, offers_tls, certified):
    logins = []

    def sign_in(server, session, envelope, mechanism, login):
        logins.append((login.password, session.ssl is not None))
        return AuthResult(success=True)

    tls = certified if offers_tls else None
    with mail_server(authenticator=sign_in, auth_require_tls=False, tls_context=tls) as (box, url):
        settings.SMTP_URL = url.replace("//", "//me:hunter2@")
        people.owner.post(ADD, WISH)
        arrived = box.collect()

    if offers_tls:
        assert (logins, len(arrived)) == ([(b"hunter2", True)], 1)
    else:
        assert (logins, arrived) == ([], [])
        assert "offers no STARTTLS" in Message.objects.get().last_error


def test_a_server_that_never_finishes_its_greeting_is_cut_off(
    people, mailbox, settings, monkeypatch
):
    def drip():
        with suppress(OSError), listener.accept()[0] as client:
            while not done.wait(0.02):
                client.sendall(b"220-Wait\r\n")

    monkeypatch.setattr(smtp, "LONGEST_SECONDS", 0.3)
    done = threading.Event()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        settings.SMTP_URL = f"smtp://127.0.0.1:{listener.getsockname()[1]}"
        threading.Thread(target=drip, daemon=True).start()
        people.owner.post(ADD, WISH)
        mailbox.collect()
        done.set()

    assert "It will be tried again" in people.owner.get("/news/").text
