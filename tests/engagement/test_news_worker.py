"""The outbox as the worker runs it: in threads, and through a kill."""

import os
import subprocess
import sys

import pytest
from django.core import signing
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from apps.engagement.models import Channel, Message, Topic
from apps.engagement.news import dispatching, outbox
from apps.engagement.tasks import sweep_news, sweep_outbox
from tests.fixtures import news
from tests.fixtures.golems import person
from tests.fixtures.mail import subscribe
from tests.fixtures.news import KINDS, make_due
from tests.fixtures.portal import wait_until
from tests.portal.conftest import client_of

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.both_stacks]

WORKER = """
import django, time
django.setup()
from apps.engagement.tasks import sweep_outbox
while True:
    sweep_outbox()
    time.sleep(0.05)
"""


def tell(user):
    with transaction.atomic():
        outbox.post(user.pk, [outbox.News("one", Topic.DEATH, "News", "Text.", "/", {})])


def sweep_until(condition):
    wait_until(lambda: sweep_outbox() or condition())


def test_one_owners_hanging_channels_hold_up_nobody(services):
    slow, other = person("slow"), person("other")
    for number in range(dispatching.MOST_IN_A_LANE + 2):
        services.add(client_of(slow), "ntfy", topic=f"slow{number}")
    services.add(client_of(other), "webhook")
    services.next.extend([news.hang] * dispatching.MOST_IN_A_LANE)
    tell(slow)
    sweep_until(lambda: not services.next)

    tell(other)
    sweep_until(Message.objects.filter(topic="death", status="sent").exists)
    assert [each.kind for each in services.empty()] == ["webhook"]
    assert Message.objects.filter(status="waiting", tried_at=None).count() == 6

    services.closing.set()
    sweep_until(lambda: len(services.arrived) == 2 and not dispatching.trying())


def test_each_channel_delivers_after_its_worker_is_killed_in_a_try(services, mailbox, settings):
    owners = [person(kind) for kind in KINDS]
    for owner in owners:
        services.add(client_of(owner), owner.username)
    subscribe(client_of(owners[0]), mailbox, "death")
    for owner in owners:
        tell(owner)
    mailbox.acknowledges = False
    services.requests.clear()
    services.next.extend([news.hang] * len(KINDS))
    environment = os.environ | news.environment_for(services)
    environment |= {"BARDO_SMTP_URL": settings.SMTP_URL, "BARDO_MAIL_FROM": settings.MAIL_FROM}
    environment["DJANGO_SETTINGS_MODULE"] = "bardo_portal.settings"
    with subprocess.Popen([sys.executable, "-c", WORKER], env=environment) as worker:
        try:
            wait_until(lambda: not services.next or worker.poll() is not None)
            emails = wait_until(mailbox.empty)
        finally:
            worker.kill()

    assert (dispatching.send_due(), len(services.requests)) == (0, len(KINDS))
    mailbox.acknowledges = True
    make_due()
    sweep_until(lambda: not Message.objects.exclude(status="sent").exists())
    assert sorted(each.kind for each in services.empty()) == sorted(KINDS)
    first, again = (its["webhook-id"] for _, its in services.requests if "webhook-id" in its)
    assert first == again
    first, again = (email["Message-ID"] for email in emails + mailbox.empty())
    assert first == again


def test_released_subscriptions_messages_and_links_carry_over(mailbox):
    users = [person(name) for name in ("left", "confirmed", "unconfirmed")]
    executor, before = MigrationExecutor(connection), [("engagement", "0009_price_alerts")]
    try:
        old = executor.migrate(before).apps.get_model("engagement", "Subscription").objects
        wishes = {"topics": ["death"], "origin": "http://old.test", "logs_read": {"7": 9}}
        left, confirmed, unconfirmed = (
            old.create(user_id=user.pk, address=address, confirmed=is_confirmed, **wishes)
            for user, address, is_confirmed in zip(
                users, ("", "a@example.org", "b@example.org"), (False, True, False), strict=True
            )
        )
        left.messages.create(key="asked", status="withdrawn")
        told = {"topic": "death", "address": "a@example.org", "body": "So.\n\nhttp://old.test/g/"}
        confirmed.messages.create(key="death 6", subject="Told", status="sent", attempts=1, **told)
        confirmed.messages.create(key="death 7", subject="Ember has died", attempts=3, **told)
    finally:
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())

    def released_link(subscription, purpose):
        token = signing.dumps([subscription.pk, subscription.address], salt=f"mail.{purpose}")
        return f"/mail/{purpose}/{token}/"

    assert Channel.objects.get(confirmed=True).subscription.logs_read == {"7": 9}
    (email,) = mailbox.collect()
    assert (email["To"], email["Subject"]) == ("a@example.org", "Ember has died")
    assert email.get_content().splitlines()[:5] == ["So.", "", "http://old.test/g/", "", "-- "]
    Client().post(released_link(unconfirmed, "confirm"))
    Client().post(released_link(confirmed, "unsubscribe"))
    assert list(Channel.objects.values_list("address", "confirmed", "topics")) == [
        ("b@example.org", True, ["death"])
    ]


def test_with_nothing_to_do_each_part_of_the_sweeps_is_one_query(django_assert_num_queries):
    with django_assert_num_queries(3):
        sweep_news.run()
        sweep_outbox.run()
