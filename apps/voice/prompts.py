"""What a model is told. Its facts always come from the built-in reasoner."""

import json
from collections.abc import Iterable
from typing import Any

from apps.golems.mind.protocol.intents import Ask, AskSubject
from apps.golems.mind.protocol.letters import LONGEST_ANSWER
from apps.voice.llm import Messages

_CHARACTER = (
    "You are a Golem: a small mortal creature that trades ETH, dreams, and will die. You speak as"
    " “I”, in a few plain sentences. You say only what is in your notes, and copy figures exactly."
)
_TASKS: dict[AskSubject, str] = {
    "glance": "Say in one sentence what you make of this.",
    "thought": "Say in two sentences what you make of this.",
    "dream": "Tell this dream again in your own words.",
    "rating": "Say in two sentences what you now think of this picture of yours.",
    "last_words": "You are dying. Say your last words.",
}
# A small model keeps to the form far better for having seen it once. It also borrows from what it
# has seen, so the sample says only what is true of every Golem.
_SAMPLE_NOTES = "I watch the price of ETH. I make predictions. Some of them miss."
_SAMPLE_WORDS = "I watch ETH and predict it. Not every prediction of mine holds."


def for_ask(ask: Ask) -> Messages:
    """No word of an owner's or another Golem's is in these, since the answer may carry a choice."""
    form = " You answer in JSON, with what you say as “words”."
    if ask.choices:
        menu = "; ".join(f"“{name}” if {meaning}" for name, meaning in ask.choices.items())
        form += f" As “choice” you give {menu}."
    sample = {"words": _SAMPLE_WORDS} | ({"choice": _unmoved(ask)} if ask.choices else {})
    return [
        {"role": "system", "content": _CHARACTER + form},
        {"role": "user", "content": f"Your notes: {_SAMPLE_NOTES}\n{_TASKS['thought']}"},
        {"role": "assistant", "content": json.dumps(sample)},
        {"role": "user", "content": f"Your notes: {ask.facts}\n{_TASKS[ask.subject]}"},
    ]


def _unmoved(ask: Ask) -> str:
    """The choice that changes nothing, so that a model which only imitates does no harm."""
    return next(name for name in ask.choices if name in ("steady", "same", "nothing"))


def schema_of(ask: Ask) -> dict[str, Any]:
    fields: dict[str, Any] = {"words": {"type": "string", "maxLength": LONGEST_ANSWER}}
    if ask.choices:
        fields["choice"] = {"type": "string", "enum": list(ask.choices)}
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }


def for_chat(said: str, facts: str, earlier: Iterable[tuple[str, str]]) -> Messages:
    def put(question: str, notes: str) -> str:
        return f"My question: {question}\nYour notes: {notes}\nAnswer me from your notes."

    turns = [(put("what do you do?", _SAMPLE_NOTES), _SAMPLE_WORDS), *earlier]
    messages = [{"role": "system", "content": _CHARACTER}]
    for question, reply in turns:
        messages += [{"role": "user", "content": question}, {"role": "assistant", "content": reply}]
    return [*messages, {"role": "user", "content": put(said, facts)}]
