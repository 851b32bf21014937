"""A model's reply to an owner. The reasoner's is stored first, and stands if this one fails."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing, suppress
from dataclasses import dataclass
from typing import Any

from asgiref.sync import sync_to_async
from django.db import transaction

from apps.golems import mind, outcomes
from apps.golems.lookups.shapes import MARK
from apps.golems.models import Golem, Mind
from apps.golems.status import status_of
from apps.market import clock
from apps.market.candles import iso
from apps.voice import calls, llm, offers, reasoner
from apps.voice.llm import ModelError, client, prompts, toolbox, vetting
from apps.voice.llm.completion import Completion, Message
from apps.voice.llm.spending import Meter
from apps.voice.models import Exchange, Memory
from apps.voice.reasoner.answer_context import Source, told
from apps.voice.reasoner.tone import FEELING

MOST_ROUNDS = 4

_TURNS_RECALLED = 4
_MEMORIES_RECALLED = 12
_NOT_FOLLOWED = {"unknown", "unsure"}
_LAST_ROUND = "That was your last lookup. Now answer your owner."


@dataclass
class Cue:
    """What a model needs for one reply."""

    golem: Golem
    messages: list[Message]
    evidence: vetting.Evidence
    stale: set[str]  # its replies to other things, which a small model is apt to give again


def cue(golem: Golem, exchange: Exchange, topics: Sequence[str]) -> Cue:
    """Not every model has tools, so where the reasoner did not follow, it gets a briefing."""
    is_followed = not _NOT_FOLLOWED.issuperset(topics)
    draft = exchange.reply if is_followed else reasoner.briefing(golem)
    earlier = list(golem.exchanges.filter(pk__lt=exchange.pk).order_by("-pk")[:_TURNS_RECALLED])
    background = _background(golem, earlier)
    character = mind.character_of(outcomes.state_of(Mind.objects.get(golem=golem)))
    evidence = vetting.Evidence(golem.vitals.at)
    evidence.add(background)
    evidence.add({MARK: f"{prompts.self_portrait(character)} {exchange.said}. {draft}"})
    stale = {each.reply for each in earlier if each.said != exchange.said} - {draft}
    messages = prompts.for_chat(character, background, exchange.said, draft)
    return Cue(golem, messages, evidence, stale)


def _background(golem: Golem, earlier: list[Exchange]) -> dict[str, Any]:
    """All of it is marked, since a Golem's own sentences quote other people's titles and rules."""
    vitals, status = golem.vitals, status_of(golem, clock.read(), first_person=True)
    name = golem.memories.filter(kind=Memory.Kind.NAME)
    others = golem.memories.exclude(kind=Memory.Kind.NAME).order_by("-pk")[:_MEMORIES_RECALLED]
    notes = {
        "your_name": {MARK: golem.name},
        "your_owner_told_you": [
            {each.kind: {MARK: calls.standing(each, vitals) if each.call else each.text}}
            for each in (*name, *others)
        ],
        "conversation_so_far": [
            {"owner": {MARK: each.said}, "you": {MARK: each.reply}} for each in reversed(earlier)
        ],
        "time": iso(vitals.at),
        "now": {MARK: f"I feel {FEELING[vitals.emotion]}. {status.doing}"},
    }
    return {heading: note for heading, note in notes.items() if note}


async def converse(exchange: Exchange, cue: Cue) -> AsyncGenerator[str]:
    """The model's reply so far, each time that it grows by a sentence which passes the checks.

    At the end `exchange` holds the model's reply, or the reasoner's and what went wrong.
    """
    meter, tools = Meter(cue.golem, for_owner=True), toolbox.Toolbox(cue.golem, cue.evidence)
    shown, completion = "", Completion()
    try:
        async with client.session(meter) as session, aclosing(_rounds(session, cue, tools)) as all_:
            async for completion in all_:
                # Until a space follows it, a full stop may be a decimal point.
                so_far = vetting.whole_sentences(completion.text.rpartition(" ")[0])
                if so_far and so_far != shown:
                    shown = so_far
                    # This may yet prove to be thinking aloud, so only the end is final.
                    with suppress(ModelError):
                        vetting.check(so_far, cue.evidence)
                        yield so_far
        words = vetting.whole_sentences(completion.text)
        vetting.check(words, cue.evidence)
        if not (words or tools.offer):
            raise ModelError("finished no sentence")
        if words in cue.stale:
            raise ModelError("repeated an earlier reply")
        _take_over(exchange, words, tools)
    except ModelError as trouble:
        exchange.trouble = str(trouble)
    finally:
        exchange.cost = meter.charged
        await sync_to_async(_store)(exchange, is_offering=bool(exchange.voice and tools.offer))


async def _rounds(
    session: client.Session, cue: Cue, tools: toolbox.Toolbox
) -> AsyncGenerator[Completion]:
    """Each completion as it grows, until one calls no tool."""
    messages = list(cue.messages)
    for rounds_left in reversed(range(MOST_ROUNDS)):
        async with aclosing(session.stream(messages, tools=toolbox.declarations())) as growing:
            async for completion in growing:
                yield completion
        if not completion.calls:
            return
        if rounds_left:
            messages.append(completion.as_message())
            for call in completion.calls:
                result = await sync_to_async(tools.run)(call)
                messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
        if rounds_left == 1:
            messages[-1]["content"] += f"\n{_LAST_ROUND}"
    raise ModelError("kept looking things up")


def _take_over(exchange: Exchange, words: str, tools: toolbox.Toolbox) -> None:
    """An offer is made in the reasoner's words, so that it says what it would do."""
    offer = tools.offer
    exchange.voice = llm.name()
    exchange.reply = told(words, offer.added_to_your_reply if offer else None)
    exchange.offer = offer.command if offer else ""
    exchange.sources = list(dict.fromkeys([*map(Source._make, exchange.sources), *tools.sources]))
    # "Yes" now means this offer, and no longer a choice that the reasoner had put.
    changes = {"offer": exchange.offer, "reply": exchange.reply, "perhaps": [], "asks": ""}
    consent = {"offer_age": 0, "asks_consent": bool(offer) and exchange.reply.endswith("?")}
    exchange.thread = (exchange.thread or {}) | changes | consent


@transaction.atomic
def _store(exchange: Exchange, *, is_offering: bool) -> None:
    """An update, since the owner may have cleared the conversation, or gone on in another tab."""
    conversation = Exchange.objects.filter(golem_id=exchange.golem_id)
    if is_offering:
        exchange.offer_closed = conversation.filter(pk__gt=exchange.pk).exists()
        if not exchange.offer_closed:
            offers.close(exchange.golem)
    fields = ("reply", "voice", "trouble", "cost", "sources", "offer", "offer_closed", "thread")
    conversation.filter(pk=exchange.pk).update(**{name: getattr(exchange, name) for name in fields})
