"""A Golem's questions, on their way to a model and back."""

from datetime import timedelta

import pytest
from django.template import Context, Template
from django.utils import timezone

from apps.bazaar.golems import dealings
from apps.events.models import GolemEvent
from apps.golems import inbox, replay, stored_records
from apps.golems.mind.protocol import legacy, letters
from apps.golems.models import InboxLetter, Intent, Mind
from apps.market import clock
from apps.voice.llm import questions
from apps.voice.models import Speaker, Telling
from apps.world import world_step
from tests.fixtures.golems import begin_world, hatch, live_due_ticks, live_for, person, retire
from tests.voice.conftest import number_the_tokens
from tests.voice.model_server import NAME, faithful

ASKS = Intent.objects.filter(kind="ask")


@pytest.fixture
def golem(db, model):
    """It has been told of the model, and has a thought to put to it."""
    begin_world()
    golem = hatch(owner=person(), mortality={"immortal": True})
    number_the_tokens()
    questions.sweep()
    inbox.post(golem.pk, letters.Steer(choice="steady"))
    live_for(1)
    assert ASKS.filter(status="pending", payload__subject="thought").exists()
    return golem


def reasons():
    return {each.letter.reason for each in InboxLetter.objects.filter(kind="unanswered")}


def spoken(golem, subject, number):
    tag = Template('{% load voices %}{% spoken golem subject number "Its own words." %}')
    return tag.render(Context({"golem": golem, "subject": subject, "number": number}))


def test_a_model_voices_a_whole_life_and_the_life_still_replays(golem, model):
    for _ in range(12):
        questions.sweep()
        for _ in range(2):
            clock.step(1_800)
            live_due_ticks(golem.pk)
        number_the_tokens()
    golem = retire(golem)
    questions.sweep()

    answered = set(ASKS.filter(status="done").values_list("payload__subject", flat=True))
    assert answered == set(questions.PATIENCE)
    assert GolemEvent.objects.filter(type="heartbeat.counsel", data__voice=NAME).exists()
    last_words = stored_records.one(golem.pk, legacy.Testament, 1).last_words
    assert " ".join(last_words.split()) in Telling.objects.last().text
    for subject in ("dream", "last_words"):
        assert f"Voiced by {NAME}" in spoken(golem, subject, 1)
    assert NAME not in spoken(golem, "dream", 99)
    assert golem.vitals.costs["speech"] > 0
    assert len(set(replay.digests(golem.pk))) == 1


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ({"status": 500}, "refused, with status 500"),
        ({"raw": b"<html>It works!</html>"}, "sent something other than an answer"),
        ({"say": lambda _: "I would rather not say."}, "did not answer in the form asked"),
        ({"raw": b"data: {oops\n\n"}, "sent something other than an answer"),
        ({"raw": b'data: {"choices": [{"delta": {"content": 5}}]}\n\n'}, "sent something other"),
        ({"raw": b"data: [1]\n\n"}, "sent something other than an answer"),
        ({"say": lambda _: "blah " * 2_000}, "ran on too long"),
        ({"say": lambda _: '{"words": "I feel it.", "choice": "burn"}'}, "chose what was not"),
        ({"say": lambda _: '{"words": "I saw ETH at $77,777.", "choice": "keen"}'}, "made up a"),
    ],
)
def test_a_nonsensical_model_is_turned_away_and_the_golem_asks_again(golem, model, fault, reason):
    vars(model).update(fault)
    questions.sweep()
    assert [each[: len(reason)] for each in reasons()] == [reason]
    inbox.post(golem.pk, letters.Steer(choice="steady"))
    live_for(1)
    assert not GolemEvent.objects.filter(type="heartbeat.counsel").exists()
    assert ASKS.filter(status="pending", payload__subject="thought").exists()


def test_a_golem_whose_state_is_damaged_holds_up_no_question(golem, model):
    Mind.objects.filter(golem=golem).update(state=b"")
    questions.sweep()
    assert (reasons(), model.requests) == ({"was not asked"}, [])


def test_an_absent_model_is_given_up_on(golem, model):
    model.stop()
    questions.sweep()
    assert reasons() == {"could not be reached"}


@pytest.mark.parametrize("form", ["```json\n{}\n```", "<think>{{}}?</think> Sure: {} Enjoy!"])
@pytest.mark.parametrize("refuses", [{}, {"response_format": (400, "response_format is unknown")}])
def test_json_is_found_where_a_server_ignores_or_refuses_the_format(golem, model, form, refuses):
    model.refuses, model.say = refuses, lambda request: form.format(faithful(request))
    questions.sweep()
    assert set(ASKS.values_list("status", flat=True)) == {"done"}


def test_a_slow_model_is_given_up_on(golem, model, settings):
    settings.LLM_SECONDS = 0.1
    model.stalls_at = 3
    questions.sweep()
    assert reasons() == {"was too slow"}


def test_the_world_turns_on_while_questions_wait_and_they_do_not_pile_up(golem, model, monkeypatch):
    monkeypatch.setattr(world_step, "LONGEST_RUN_SECONDS", 0)
    began = clock.now()
    for _ in range(8):
        number_the_tokens()
        dealings.sweep()
        world_step.advance()
    assert clock.now() >= began + 8 * 3_600
    assert not model.requests
    assert ASKS.count() == ASKS.filter(status="pending").count() <= len(questions.PATIENCE)

    ASKS.update(created_at=timezone.now() - timedelta(hours=1))
    questions.sweep()
    assert (reasons(), model.requests) == ({"was busy"}, [])


def test_an_owners_last_words_go_before_a_residents_and_before_any_thought(golem, model):
    resident, doomed = hatch("Resident"), hatch("Doomed", golem.owner)
    questions.introduce()
    for each in (resident, doomed):
        retire(each)
    questions.sweep()
    answered = InboxLetter.objects.filter(kind="answer").order_by("pk")
    order = list(answered.values_list("golem_id", flat=True))
    assert (order[0], order[-1]) == (doomed.pk, resident.pk)


def test_a_model_that_is_taken_away_is_asked_no_more(golem, model, settings):
    settings.LLM_URL = ""
    questions.sweep()
    asked = ASKS.count()
    live_for(3)
    assert (reasons(), ASKS.count(), model.requests) == ({"was taken away"}, asked, [])
    assert not Speaker.objects.exists()


def test_only_the_portals_own_key_is_sent(golem, model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "for-another-program")
    questions.sweep()
    assert {request["authorization"] for request in model.requests} == {"Bearer none"}
