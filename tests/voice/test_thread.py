"""A follow-up goes on from the values in the thread, and not from the last reply's words."""

import pytest

from apps.voice.models import Exchange
from apps.voice.reasoner.periods import closed_trades
from tests.voice.test_reasoner import say


def reword(exchange):
    thread = exchange.thread | {"reply": "Other words.", "spoken": "Other words."}
    Exchange.objects.filter(pk=exchange.pk).update(thread=thread)


def test_them_stands_for_the_trades_just_listed(family):
    exchange = say(family.golem, "list your last 3 trades")
    listed = exchange.thread["listed"]
    closed = [each for each in closed_trades(family.golem, None) if each.id in listed]
    reword(exchange)

    assert len(listed) == 3
    assert (
        f"Of those, I have closed {len(closed)} "
        in say(family.golem, "how many of them won?").reply
    )


@pytest.mark.parametrize(
    "sayings", [["how much should I feed you?"], ["do you need feeding?", "how much?"]]
)
def test_a_meal_that_it_suggested_can_be_taken_up(family, sayings):
    exchange = say(family.golem, *sayings)
    reword(exchange)
    command, dollars = say(family.golem, "send that much").offer.split()

    assert command == "/feed"
    assert f"${dollars}.00 would pay for a week" in exchange.reply


def test_a_meal_that_it_has_not_named_is_not_taken_up(family):
    assert not say(family.golem, "do you need feeding?", "do it").offer


def test_a_thread_stored_with_fewer_fields_opens(family):
    thread = {"topic": "money", "question": "what are you worth?", "reasons": "As I said."}
    Exchange.objects.filter(pk=say(family.golem, "hello").pk).update(thread=thread)

    assert say(family.golem, "why?").reply == "As I said."
