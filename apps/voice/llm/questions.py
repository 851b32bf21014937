"""Takes a Golem's `Ask` intents to the model, and its answers back to the inbox."""

import json
import logging
import time
from datetime import timedelta
from functools import lru_cache

from asgiref.sync import async_to_sync
from django.db import transaction
from django.utils import timezone
from pydantic import BaseModel

from apps.common.errors import Refusal
from apps.common.sweeps import for_one_turn
from apps.golems import inbox, mind, outcomes, sweep_shares
from apps.golems.intents import settle
from apps.golems.mind.protocol.intents import Ask, AskSubject
from apps.golems.mind.protocol.letters import Answer, Unanswered, Voiced
from apps.golems.models import Golem, Intent, Mind
from apps.voice import llm
from apps.voice.llm import client, prompts, vetting
from apps.voice.llm.completion import Message
from apps.voice.llm.spending import Meter
from apps.voice.models import Speaker, Telling

logger = logging.getLogger(__name__)

# How long each may wait for its turn, in the order that they are served.
PATIENCE: dict[AskSubject, timedelta] = {
    "last_words": timedelta(minutes=30),
    "dream": timedelta(minutes=5),
    "thought": timedelta(minutes=1),
    "wish": timedelta(minutes=5),
    "rating": timedelta(minutes=5),
    "glance": timedelta(minutes=1),
}
_TOLD_ON_A_PAGE = ("dream", "last_words")


class _Said(BaseModel):
    words: str
    choice: str = ""


def sweep() -> None:
    introduce()
    for waiting in for_one_turn(iter(_still_worth_asking, [])):
        answer(min(waiting, key=_place_in_line))


def answer(intent: Intent) -> Answer | Unanswered:
    """Ask the model, and post whatever comes of that to the Golem."""
    ask = Ask.model_validate(intent.payload)
    try:
        said = _consult(intent.golem, ask)
    except llm.ModelError as trouble:
        _complain(str(trouble), minute=int(time.monotonic() // 60))
        silence = Unanswered(key=ask.key, reason=str(trouble))
        settle(intent, silence)
        return silence
    except Refusal:  # its state is damaged, which must not hold up the others' questions
        unasked = Unanswered(key=ask.key, reason="was not asked")
        settle(intent, unasked)
        return unasked
    _deliver(intent, ask, said)
    return said


def _consult(golem: Golem, ask: Ask) -> Answer:
    """The model's answer, vetted. The mind still decides what its choice may do."""
    traits = mind.character_of(outcomes.state_of(Mind.objects.get(golem=golem))).traits
    said = _read(async_to_sync(_put)(golem, prompts.for_ask(ask, traits), ask))
    choice = said.choice.strip().casefold() if ask.choices else ""
    if ask.choices and choice not in ask.choices:
        raise llm.ModelError("chose what was not offered")
    text = vetting.retelling(said.words, ask.facts)
    return Answer(key=ask.key, voice=llm.name(), text=text, choice=choice)


async def _put(golem: Golem, messages: list[Message], ask: Ask) -> str:
    async with client.session(Meter(golem, for_owner=False)) as session:
        return (await session.whole(messages, response_format=prompts.format_of(ask))).text


def _read(text: str) -> _Said:
    """A server that ignores `response_format` lets the model put a fence or words around it."""
    try:
        found, _ = json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))
        return _Said.model_validate(found)
    except (ValueError, RecursionError) as error:
        raise llm.ModelError("did not answer in the form asked") from error


def introduce() -> None:
    """Tell each living Golem when a model comes, goes or changes. By letter, so lives replay."""
    voice, living = llm.name(), Golem.objects.living().filter(pk__in=sweep_shares.share())
    untold = living.exclude(speaker__voice=voice) if voice else living.exclude(speaker=None)
    for golem_id in list(untold.values_list("pk", flat=True)):
        with transaction.atomic():
            inbox.post(golem_id, Voiced(voice=voice))
            if voice:
                Speaker.objects.update_or_create(golem_id=golem_id, defaults={"voice": voice})
            else:
                Speaker.objects.filter(golem_id=golem_id).delete()


def _still_worth_asking() -> list[Intent]:
    """Those that have waited too long are turned away, so the line cannot outgrow a slow model."""
    pending = Intent.objects.filter(kind="ask", status=Intent.Status.PENDING)
    waiting, now = [], timezone.now()
    for intent in list(pending.select_related("golem").defer("golem__rack")):
        subject = intent.payload["subject"]
        if not llm.name():
            settle(intent, Unanswered(key=intent.key, reason="was taken away"))
        elif now - intent.created_at > PATIENCE[subject]:
            settle(intent, Unanswered(key=intent.key, reason="was busy"))
        elif not intent.golem.is_alive and subject not in _TOLD_ON_A_PAGE:
            settle(intent, Unanswered(key=intent.key, reason="came too late"))
        else:
            waiting.append(intent)
    return waiting


def _place_in_line(intent: Intent) -> tuple[bool, int, int]:
    return intent.golem.is_resident, list(PATIENCE).index(intent.payload["subject"]), -intent.pk


@transaction.atomic
def _deliver(intent: Intent, ask: Ask, answer: Answer) -> None:
    if settle(intent, answer) and ask.subject in _TOLD_ON_A_PAGE:
        Telling.objects.create(
            golem_id=intent.golem_id,
            subject=ask.subject,
            number=ask.number,
            text=answer.text,
            voice=answer.voice,
        )


@lru_cache(maxsize=32)
def _complain(trouble: str, minute: int) -> None:
    """Cached, so that each trouble is logged once a minute."""
    logger.warning("The model at BARDO_LLM_URL %s. The built-in reasoner's words stand.", trouble)
