"""What a model may call in a conversation: the lookups that MCP has, and one offer of a command.

Nothing here writes. An offer is worded and checked by the reasoner, and only the owner can take it.
"""

import json
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field

from apps.common.errors import Refusal
from apps.golems import lookups
from apps.golems.lookups.shapes import MARK, Prose, Shape
from apps.golems.lookups.tools import Tool
from apps.golems.models import Golem
from apps.voice import reasoner
from apps.voice.llm.completion import ToolCall
from apps.voice.llm.prompts import as_json
from apps.voice.llm.vetting import Evidence
from apps.voice.reasoner import answer_context as pages
from apps.voice.reasoner.answer_context import Source

LONGEST_RESULT, MOST_READ = 4_000, 10_000  # characters, from one call and from all

_USUAL_ITEMS = 5
_SOURCES = {
    "get_state": pages.MORTALITY,
    "get_positions": pages.VAULT,
    "get_money": pages.VAULT,
    "list_ranges": pages.VAULT,
    "list_choices": pages.VAULT,
    "list_trades": pages.TRADES,
    "list_grimoire": Source("Grimoire", "grimoire"),
    "get_entry": Source("Grimoire", "grimoire"),
    "list_dreams": Source("Dreams", "dreams"),
    "get_dream": Source("Dreams", "dreams"),
    "get_playbook": pages.PLAYBOOK,
    "list_decisions": pages.DECISIONS,
    "list_recent_events": pages.LOG,
}

Order = Literal[
    "pause", "resume", "feed", "alert", "rule", "steer_careful", "steer_bold", "steer_thrifty",
    "steer_curious", "steer_steady", "steer_dream", "steer_wake",
]  # fmt: skip


class Offer(Shape):
    command: Prose
    added_to_your_reply: Prose


def offer_command(
    golem: Golem,
    order: Order,
    details: Annotated[
        str,
        Field(
            max_length=300,
            description='For feed: "$10". For alert: "above $3000". For rule: "buy when rsi is'
            ' under 30 and sell when it is over 70".',
        ),
    ] = "",
) -> Offer:
    """Offer your owner a command, which does nothing until they confirm it.

    Its wording is added after your reply, so do not repeat it.
    """
    reply = reasoner.on_topic(golem, order, details)
    if not reply.offer.startswith("/"):
        raise Refusal(f"Nothing was offered. {reply.text}")
    # The owner may not have asked for it, so there is nothing to thank them for.
    text = reply.text.removeprefix("Thank you. ").removeprefix("Gladly. ")
    return Offer(command=reply.offer, added_to_your_reply=text)


_TOOLS = lookups.TOOLS | {offer_command.__name__: Tool(offer_command)}


@cache
def declarations() -> list[dict[str, Any]]:
    return [
        {
            "type": "function",
            "function": {
                "name": name,
                "description": tool.description,
                "parameters": _parameters(tool),
            },
        }
        for name, tool in _TOOLS.items()
    ]


def _parameters(tool: Tool) -> dict[str, Any]:
    """Only what a model needs to choose by, since every call pays for it. `run` checks the rest."""
    schema = tool.arguments.model_json_schema()
    properties = {
        name: {
            key: value
            for key, value in (told.get("anyOf", [{}])[0] | told).items()
            if key in ("type", "enum", "format", "description")
        }
        for name, told in schema["properties"].items()
    }
    return {"type": "object", "properties": properties, "required": schema.get("required", [])}


class Toolbox:
    """The calls of one reply. What they give becomes `evidence`."""

    def __init__(self, golem: Golem, evidence: Evidence) -> None:
        self._golem, self._evidence, self._room = golem, evidence, MOST_READ
        self.sources: list[Source] = []
        self.offer: Offer | None = None

    def run(self, call: ToolCall) -> str:
        """JSON for the model. An error is no evidence, since it may echo the model's figures."""
        try:
            data = self._look_up(call)
        except Refusal as refusal:
            return as_json({"error": {MARK: str(refusal)}})
        self._room -= len(as_json(data))
        self._evidence.add(data)
        if source := _SOURCES.get(call.name):
            self.sources.append(source)
        return as_json(data)

    def _look_up(self, call: ToolCall) -> Any:
        tool, given = _TOOLS.get(call.name), call.given()
        if tool is None:
            raise Refusal(f"There is no such tool. There are {', '.join(_TOOLS)}.")
        if given is None:
            raise Refusal("The arguments must be a JSON object.")
        given = {name: value for name, value in given.items() if value is not None}
        if "limit" in tool.arguments.model_fields:
            given.setdefault("limit", _USUAL_ITEMS)
        result = tool.run(self._golem, given)
        if isinstance(result, Offer):
            self.offer = result
        return _fitted(_trimmed(result.for_a_model()), min(LONGEST_RESULT, self._room))


def _trimmed(data: Any) -> Any:
    match data:
        case dict():
            return {key: _trimmed(value) for key, value in data.items() if value not in (None, "")}
        case list():
            return [_trimmed(each) for each in data]
        case float():
            return float(f"{data:.5g}")
    return data


def _fitted(data: dict[str, Any], room: int) -> dict[str, Any]:
    """With as much of its longest list as there is room for."""
    lists = [value for value in data.values() if isinstance(value, list)]
    longest = max(lists, key=lambda each: len(json.dumps(each)), default=[])
    while len(as_json(data)) > room:
        if len(longest) <= 1:
            raise Refusal("There is no room for more records. Answer from what you have.")
        longest.pop()
        data["has_more"] = True
        if "items" in data:
            data["next_cursor"] = longest[-1].get("id") or longest[-1].get("sequence")
    return data
