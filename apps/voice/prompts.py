"""What a model is told. Its facts always come from the built-in reasoner."""

from collections.abc import Iterable
from typing import Any

from apps.golems.mind.intents import Ask, AskSubject
from apps.golems.mind.letters import LONGEST_ANSWER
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
# A small model keeps to the form far better for having seen it once.
_EXAMPLE: Messages = [
    {
        "role": "user",
        "content": "My question: how is the purse?\nYour notes: I feel low. I am worth little, all"
        " of it cash. Rent runs whatever I do.\nAnswer me from your notes.",
    },
    {
        "role": "assistant",
        "content": "I am worth little now, and it is all cash. The rent runs on whatever I do, and"
        " it leaves me low.",
    },
]


def for_ask(ask: Ask) -> Messages:
    """No word of an owner's or another Golem's is in these, since the answer may carry a choice."""
    task = f"Your notes: {ask.facts}\n{_TASKS[ask.subject]} Answer in JSON, with that as “words”."
    if ask.choices:
        menu = "; ".join(f"“{name}” if {meaning}" for name, meaning in ask.choices.items())
        task += f" As “choice”, give {menu}."
    return [{"role": "system", "content": _CHARACTER}, {"role": "user", "content": task}]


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
    messages = [{"role": "system", "content": _CHARACTER}, *_EXAMPLE]
    for question, reply in earlier:
        messages += [{"role": "user", "content": question}, {"role": "assistant", "content": reply}]
    task = f"My question: {said}\nYour notes: {facts}\nAnswer me from your notes."
    return [*messages, {"role": "user", "content": task}]
