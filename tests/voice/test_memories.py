"""What it keeps of its owner, when it brings that up, and where it never goes."""

from datetime import timedelta

from django.db.models import F

from apps.voice import memories
from apps.voice.models import Memory
from tests.fixtures.cached_worlds import stored_rows
from tests.fixtures.golems import hatch, live_for, retire
from tests.voice.test_reasoner import say
from tests.voice.test_talk import post, url


def test_it_remembers_a_name_and_a_bad_day_and_later_asks_after_it(family):
    golem = family.golem
    assert "sorry" in say(golem, "Hi, I'm Priya and I had a bad day at work").reply
    assert say(golem, "what's my name?").reply == "You are Priya."
    assert "any better" not in say(golem, "hello").reply
    Memory.objects.update(created_at=F("created_at") - timedelta(hours=7))
    assert "“I had a bad day at work”. Is it any better?" in say(golem, "hello").reply
    assert "any better" not in say(golem, "hello").reply
    assert "Priya" not in say(family.newborn, "what's my name?").reply


def test_it_finds_the_memory_that_was_asked_for(family):
    say(family.golem, "my dog is called Biscuit", "I live in Porto", "I work as a nurse")
    assert "Biscuit" in say(family.golem, "what's my dog's name?").reply
    assert "Porto" in say(family.golem, "where do I live?").reply
    assert "cannot tell which" in say(family.golem, "what's my favourite colour?").reply


def test_it_brings_up_a_forecast_and_advice_once_each_is_decided(family):
    golem = family.golem
    say(golem, "ETH will hit 9000 in an hour", "be more careful")
    assert "One more thing" not in say(golem, "what's ETH at?").reply
    live_for(2)
    assert "so you were wrong" in say(golem, "what's ETH at?").reply
    Memory.objects.filter(kind="advice").update(
        call={"rising": False, "price": 9e3, "level": 9e3, "due": golem.vitals.at}
    )
    assert "“be more careful”" in (reply := say(golem, "what's ETH at?").reply)
    assert "good advice" in reply
    assert "One more thing" not in say(golem, "what's ETH at?").reply


def test_each_memory_is_shown_and_erased_only_at_its_own_golem(family):
    post(family, "my name is Priya")
    assert "Biscuit &lt;b&gt;" in post(family, "my dog is called Biscuit <b>").text
    name, dog = Memory.objects.order_by("pk")
    family.owner.post(url(family.newborn, "talk:forget-memory"), {"memory": dog.pk})
    family.owner.post(url(family.golem, "talk:forget-memory"), {"memory": "x"})
    assert Memory.objects.count() == 2
    family.owner.post(url(family.golem, "talk:forget-memory"), {"memory": dog.pk})
    assert list(Memory.objects.all()) == [name]
    for said in ("forget my name", "yes"):
        post(family, said)
    assert "no name kept" in post(family, "what's my name?").text


def test_the_oldest_make_way_but_never_the_name(family, monkeypatch):
    monkeypatch.setattr(memories, "MOST_KEPT", 1)
    say(family.golem, "call me Sam", "I live in Porto", "I work as a nurse")
    assert {each.text for each in Memory.objects.all()} == {"Sam", "I work as a nurse"}


def test_nothing_told_is_stored_anywhere_else_even_after_a_death(family):
    say(family.golem, "my name is Zebulon", "my dog is called Zebulon")
    hatch("Heir", family.golem.owner, retire(family.golem))
    live_for(1)
    holding = {table for table, rows in stored_rows().items() if "Zebulon" in repr(rows)}
    assert holding == {"voice_exchange", "voice_memory"}
