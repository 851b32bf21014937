"""An owner's talk with a Golem. It reads the mind, and writes only exchanges and memories."""

from typing import Any

from django.db import transaction

from apps.common.errors import Refusal
from apps.common.rate_limits import Limit
from apps.golems.models import Golem
from apps.voice import llm, memories, offers, reasoner
from apps.voice.llm import chat
from apps.voice.models import LONGEST_SAYING, Exchange
from apps.voice.reasoner.answer_context import Thread, told
from apps.voice.reasoner.answers import EXACT

MOST_A_MINUTE = 30
MOST_KEPT = 1_000


def admit(golem: Golem, typed: str) -> str:
    """What was typed, on one line, if the Golem may hear it now."""
    said = "".join(filter(_is_text, " ".join(typed.split()))).strip()
    if not golem.is_alive:
        raise Refusal(f"{golem} has died, and answers nothing more.")
    if not said:
        raise Refusal("Write something first.")
    if len(said) > LONGEST_SAYING:
        raise Refusal(
            f"That is {len(said):,} characters, and {golem} hears {LONGEST_SAYING} at most."
        )
    Limit(MOST_A_MINUTE, "messages", "a minute").spend(golem.owner_id)
    return said


def _is_text(character: str) -> bool:
    return character >= " " and not "\ud800" <= character <= "\udfff"


def reply(
    golem: Golem, said: str, *, run: offers.Runner | None = None
) -> tuple[Exchange, chat.Cue | None]:
    """Keep the built-in reasoner's reply, which stands unless a model takes up the cue.

    A "yes" to its last offer is carried out by `run`. Without that, talk acts on nothing.
    Raises `NoEncoder`, a `Refusal`, if the sentence encoder has not been fetched.
    """
    last = golem.exchanges.exclude(thread=None).order_by("pk").last()
    after = Thread.model_validate(last.thread) if last else None
    offering = offers.waiting(golem)
    if after and not (offering and offering.offer == after.offer and offers.is_latest(offering)):
        after = after.model_copy(update={"offer": ""})
    answer = reasoner.answer(golem, said, after=after, turn=last.pk if last else 0)
    if offering and answer.decision is not None:
        return _decide(golem, said, offering, run, accepts=answer.decision), None
    exchange = _keep_answer(golem, said, answer)
    if (
        not llm.name()
        or exchange.offer
        or exchange.reply != answer.reply.text
        or EXACT.keys() & answer.topics
    ):
        return exchange, None
    return exchange, chat.cue(golem, exchange, answer.topics)


@transaction.atomic
def _keep_answer(golem: Golem, said: str, answer: reasoner.Answer) -> Exchange:
    recalled = (
        None
        if "owner_danger" in answer.topics
        else memories.bring_up(golem, answer.reply.text, answer.topics)
    )
    memories.keep(golem, answer.reply.memories)
    if answer.thread.offer:
        offers.close(golem)
    return keep(
        golem,
        said,
        told(answer.reply.text, recalled),
        emotion=golem.vitals.emotion,
        sources=answer.reply.sources,
        offer=answer.thread.offer or answer.reply.offer,
        thread=answer.thread.model_dump(mode="json"),
    )


def _decide(
    golem: Golem, said: str, offering: Exchange, run: offers.Runner | None, *, accepts: bool
) -> Exchange:
    if accepts and run:
        return offers.accept(golem, offering.pk, run, said=said)
    offers.close(golem)
    if accepts:
        text, offer = f"To confirm it, send {offering.offer} from my Talk page.", offering.offer
    else:
        text, offer = "Very well. I will leave things as they are.", ""
    return keep(golem, said, text, emotion=golem.vitals.emotion, offer=offer)


@transaction.atomic
def keep(golem: Golem, said: str, text: str, **fields: Any) -> Exchange:
    exchange = golem.exchanges.create(at=golem.vitals.at, said=said, reply=text, **fields)
    newest_first = golem.exchanges.order_by("-pk").values_list("pk", flat=True)
    if too_old := newest_first[MOST_KEPT : MOST_KEPT + 1].first():
        golem.exchanges.filter(pk__lte=too_old).delete()
    return exchange


async def hear_out(exchange: Exchange, cue: chat.Cue) -> None:
    """Let the model reply, for a reader who waits for the end."""
    async for _ in chat.converse(exchange, cue):
        pass


@transaction.atomic
def forget(golem: Golem) -> None:
    golem.exchanges.all().delete()
    golem.memories.all().delete()
