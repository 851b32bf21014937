"""Calling the model: within a time limit, within the day's money, and in its server's dialect."""

import asyncio
import json
import re
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import aclosing, asynccontextmanager, contextmanager
from typing import TYPE_CHECKING, Any

from asgiref.sync import sync_to_async
from django.conf import settings

from apps.voice.llm import ModelError
from apps.voice.llm.completion import MOST_TOKENS, Completion, Message
from apps.voice.llm.spending import Meter

if TYPE_CHECKING:
    from openai import AsyncOpenAI, AsyncStream
    from openai.types.chat import ChatCompletionChunk

# What a request can do without, by the words in which a server refuses it. Ollama reads only
# `max_tokens`, and OpenAI's reasoning models refuse it, so the other name is sent only then.
_OPTIONAL = {
    "max_tokens": r"max_tokens",
    "max_completion_tokens": r"max_completion_tokens",
    "stream_options": r"stream_options|include_usage",
    "response_format": r"response_format|json_schema",
    "tools": r"tool",
}
_REFUSALS = (400, 422, 500)  # llama.cpp refuses tools with a 500
_USUAL_TOKEN, _SHORTEST_TOKEN = 4, 2  # in bytes


class Session:
    """The calls that go into one answer. They share a deadline and a meter."""

    def __init__(self, client: "AsyncOpenAI", meter: Meter) -> None:
        self._client, self._meter = client, meter
        self._deadline = asyncio.get_running_loop().time() + settings.LLM_SECONDS
        self._refused: set[str] = set()

    async def stream(self, messages: list[Message], **options: Any) -> AsyncGenerator[Completion]:
        """One completion, each time that it grows. Any failure is a `ModelError`."""
        size = len(json.dumps([messages, options]))
        held = await sync_to_async(self._meter.reserve)(size // _SHORTEST_TOKEN, MOST_TOKENS)
        completion = Completion()
        try:
            with _as_model_errors():
                async with asyncio.timeout_at(self._deadline):
                    chunks = await self._begin(messages, options)
                async with chunks:
                    while chunk := await self._next(chunks):
                        completion.add(chunk)
                        yield completion
            completion.check_whole()
        finally:
            written = -(-completion.characters // _USUAL_TOKEN)
            guess = (size // _USUAL_TOKEN if written else 0, written)
            await sync_to_async(self._meter.settle)(held, *(completion.usage or guess))

    async def whole(self, messages: list[Message], **options: Any) -> Completion:
        async with aclosing(self.stream(messages, **options)) as growing:
            return [each async for each in growing][-1]

    async def _next(
        self, chunks: "AsyncStream[ChatCompletionChunk]"
    ) -> "ChatCompletionChunk | None":
        # No timeout may span a yield, or it would cancel the reader instead.
        async with asyncio.timeout_at(self._deadline):
            return await anext(chunks, None)

    async def _begin(
        self, messages: list[Message], options: dict[str, Any]
    ) -> "AsyncStream[ChatCompletionChunk]":
        """Asks again without each option that the server refuses by name."""
        import openai

        create = self._client.chat.completions.create
        while True:
            limit = "max_completion_tokens" if "max_tokens" in self._refused else "max_tokens"
            wanted = {limit: MOST_TOKENS, "stream_options": {"include_usage": True}, **options}
            request: dict[str, Any] = {
                name: value for name, value in wanted.items() if name not in self._refused
            }
            try:
                chunks: AsyncStream[ChatCompletionChunk] = await create(
                    model=settings.LLM_MODEL, stream=True, **{"messages": messages, **request}
                )
            except openai.APIStatusError as error:
                named = [name for name in request if re.search(_OPTIONAL[name], error.message)]
                if not (named and error.status_code in _REFUSALS):
                    raise
                self._refused.add(named[0])
            else:
                return chunks


@asynccontextmanager
async def session(meter: Meter) -> AsyncIterator[Session]:
    # In a thread, since the first import would hold up every socket for a second.
    async with await asyncio.to_thread(_client) as client:
        yield Session(client, meter)


@contextmanager
def _as_model_errors() -> Iterator[None]:
    import openai

    try:
        yield
    except (TimeoutError, openai.APITimeoutError) as error:
        raise ModelError("was too slow") from error
    except openai.APIConnectionError as error:
        raise ModelError("could not be reached") from error
    except openai.RateLimitError as error:
        raise ModelError("was over its server's rate limit") from error
    except openai.APIStatusError as error:
        raise ModelError(f"refused, with status {error.status_code}") from error
    # The client does not validate chunks, so a malformed one fails where it is read.
    except (openai.APIError, ValueError, TypeError, AttributeError, OverflowError) as error:
        raise ModelError("sent something other than an answer") from error


def _client() -> "AsyncOpenAI":
    from openai import AsyncOpenAI  # not at the top: a portal without a model never pays for it

    client = AsyncOpenAI(
        base_url=settings.LLM_URL,
        api_key=settings.LLM_KEY or "none",  # or the client would send OPENAI_API_KEY
        max_retries=0,
    )
    client.chat.completions  # noqa: B018 - most of the import happens here
    return client
