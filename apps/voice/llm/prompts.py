"""What a model is told."""

import json
import re
from typing import Any

from apps.golems.lookups.shapes import ABOUT_MARKS, MARK
from apps.golems.mind.protocol.character import Character, Traits
from apps.golems.mind.protocol.intents import Ask, AskSubject
from apps.golems.mind.protocol.letters import LONGEST_ANSWER
from apps.voice.llm.completion import Message

_GOLEM = "You are a Golem: a small mortal creature that trades ETH, dreams, and will die."
_RETELLING = (
    "You speak as “I”, in a few plain sentences. You say only what is in your notes, and copy"
    " figures exactly. You answer in JSON, with what you say as “words”."
)
_CONVERSING = (
    "You are talking with your owner, as a friend with opinions of your own. Speak as “I”, in one"
    " to four plain sentences, with no lists.\n"
    "Each message comes with your notes, which are true but may miss the question. If you have"
    " tools, look up whatever else you need. Say so when you do not know.\n"
    "Use only figures that you are given. You may round them, but do no sums.\n"
    "You cannot act on anyone's word, so never say that you have. You cannot buy or sell on"
    " command, and you never promise a profit.\n"
)
_TASKS: dict[AskSubject, str] = {
    "glance": "Say in one sentence what you make of this.",
    "thought": "Say in two sentences what you make of this.",
    "dream": "Tell this dream again in your own words.",
    "rating": "Is what this picture's dream found still valid, and how does it make you feel now?"
    " Say in two sentences.",
    "wish": "Given how you feel now, what you remember of the dream, and any price: would you want"
    " to own this memory? Say why in two sentences.",
    "last_words": "You are dying. Say your last words.",
}
# A small model keeps to the form far better for having seen it once. It also borrows from what it
# has seen, so the sample says only what is true of every Golem.
_SAMPLE_NOTES = "I watch the price of ETH. I make predictions. Some of them miss."
_SAMPLE_WORDS = "I watch ETH and predict it. Not every prediction of mine holds."
_UNMOVED = ("steady", "same", "nothing", "unsure")


def as_json(data: Any) -> str:
    """Servers read `<|im_end|>` and its like as the end of a message, so no text may hold one."""
    return re.sub(r"<(?=[^ =\d])", r"\\u003c", json.dumps(data, ensure_ascii=False))


def _described(traits: Traits) -> str:
    return " ".join(f"{heading}: {words}." for heading, words in traits.described().items())


def for_chat(
    character: Character, background: dict[str, Any], said: str, draft: str
) -> list[Message]:
    """What seldom changes comes first, so that a server can keep it cached.

    The draft comes last, since a small model otherwise answers with something said earlier.
    """
    rules = f"{_GOLEM} {_CONVERSING}{ABOUT_MARKS}\n{self_portrait(character)}"
    return [
        {"role": "system", "content": rules},
        {"role": "user", "content": _turn("what do you do?", _SAMPLE_NOTES)},
        {"role": "assistant", "content": _SAMPLE_WORDS},
        {"role": "user", "content": f"Background: {as_json(background)}\n\n{_turn(said, draft)}"},
    ]


def _turn(said: str, draft: str) -> str:
    notes = as_json({MARK: draft})
    return f"Your owner now says: {as_json(said)}\nYour notes: {notes}\nReply to your owner."


def self_portrait(character: Character) -> str:
    lines = [f"The Golem that you are. {_described(character.traits)}"]
    lines += [f"It returns to {each.name}, from {each.origin}." for each in character.motifs[:2]]
    lines += [f"What changed it: {each.cause} {each.change}" for each in character.bends[-2:]]
    return " ".join(lines)


def for_ask(ask: Ask, traits: Traits) -> list[Message]:
    """No word of an owner's or another Golem's is in these, since the answer may carry a choice."""
    rules = f"{_GOLEM} {_RETELLING}"
    sample = {"words": _SAMPLE_WORDS}
    if ask.choices:
        menu = "; ".join(f"“{name}” if {meaning}" for name, meaning in ask.choices.items())
        rules += f" As “choice” you give {menu}."
        # The choice that changes nothing, so that a model which only imitates does no harm.
        sample["choice"] = next(name for name in ask.choices if name in _UNMOVED)
    manner = f"Your manner: {traits.manner}."
    return [
        {"role": "system", "content": rules},
        {"role": "user", "content": f"Your notes: {_SAMPLE_NOTES}\n{_TASKS['thought']}"},
        {"role": "assistant", "content": json.dumps(sample)},
        {"role": "user", "content": f"Your notes: {ask.facts}\n{manner} {_TASKS[ask.subject]}"},
    ]


def format_of(ask: Ask) -> dict[str, Any]:
    fields: dict[str, Any] = {"words": {"type": "string", "maxLength": LONGEST_ANSWER}}
    if ask.choices:
        fields["choice"] = {"type": "string", "enum": list(ask.choices)}
    schema = {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }
    shape = {"name": "answer", "strict": True, "schema": schema}
    return {"type": "json_schema", "json_schema": shape}
