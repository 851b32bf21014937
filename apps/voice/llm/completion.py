"""One answer from a server, put together from the chunks of its stream."""

import json
import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from apps.voice.llm import ModelError

if TYPE_CHECKING:
    from openai.types.chat import ChatCompletionChunk
    from openai.types.chat.chat_completion_chunk import ChoiceDeltaToolCall

Message = dict[str, Any]

# A reasoning model's thoughts count as tokens too, so this is far above any answer's length.
MOST_TOKENS = 4_000

_LONGEST_TEXT = 4_000
_MOST_CHARACTERS = 6 * MOST_TOKENS  # for a server that ignores the limit on tokens
_MOST_CALLS = 8
_WHOLE = re.compile(r"""[.!?…}`]["”’')]*$""")


@dataclass
class ToolCall:
    index: int | None
    id: str
    name: str = ""
    arguments: str = ""

    def given(self) -> dict[str, Any] | None:
        """None unless its arguments are a JSON object."""
        try:
            given = json.loads(self.arguments.strip() or "{}")
        except (ValueError, RecursionError):
            return None
        return given if isinstance(given, dict) else None


@dataclass
class Completion:
    content: str = ""
    reasoning: str = ""
    calls: list[ToolCall] = field(default_factory=list)
    finish: str = ""
    usage: tuple[int, int] | None = None  # tokens read and written, if the server says

    @property
    def text(self) -> str:
        """Without any thoughts between tags. Some templates write the opening tag themselves."""
        return self.content.rpartition("</think>")[2].partition("<think>")[0].strip()

    @property
    def characters(self) -> int:
        calls = sum(len(each.name) + len(each.arguments) for each in self.calls)
        return len(self.content) + len(self.reasoning) + calls

    def add(self, chunk: "ChatCompletionChunk") -> None:
        if usage := chunk.usage:
            self.usage = max(0, int(usage.prompt_tokens)), max(0, int(usage.completion_tokens))
        for choice in chunk.choices or ():
            self.finish = choice.finish_reason or self.finish
            if delta := choice.delta:
                self.content += delta.content or ""
                # llama.cpp and DeepSeek use the first name, and Ollama the second.
                thought = getattr(delta, "reasoning_content", "") or getattr(delta, "reasoning", "")
                self.reasoning += thought or ""
                for part in delta.tool_calls or ():
                    self._add_to_call(part)
        too_much = self.characters > _MOST_CHARACTERS or len(self.calls) > _MOST_CALLS
        if too_much or len(self.text) > _LONGEST_TEXT:
            raise self._overran()

    def _add_to_call(self, part: "ChoiceDeltaToolCall") -> None:
        """Some servers give every call the same index, or none, so a new id begins a new call."""
        call = next((each for each in reversed(self.calls) if each.index == part.index), None)
        if call is None or (part.id and part.id != call.id and call.name):
            call = ToolCall(part.index, str(part.id or f"call{len(self.calls):05}"))
            self.calls.append(call)
        if function := part.function:
            call.name = call.name or str(function.name or "")
            arguments: object = function.arguments or ""
            call.arguments += arguments if isinstance(arguments, str) else json.dumps(arguments)

    def check_whole(self) -> None:
        """Not every server says why it stopped, so without a reason the text must look whole."""
        if self.finish == "length":
            raise self._overran()
        if not (self.finish or self.characters):
            raise ModelError("sent something other than an answer")
        if not (self.finish or self.calls or _WHOLE.search(self.text)):
            raise ModelError("was cut off")

    def _overran(self) -> ModelError:
        has_begun = self.text or self.calls
        return ModelError("ran on too long" if has_begun else "thought too long to answer")

    def as_message(self) -> Message:
        """Its calls, to be sent back. Servers parse their arguments, so bad ones are left out."""
        calls = [
            {
                "id": each.id,
                "type": "function",
                "function": {"name": each.name, "arguments": json.dumps(each.given() or {})},
            }
            for each in self.calls
        ]
        return {"role": "assistant", "content": self.text, "tool_calls": calls}
