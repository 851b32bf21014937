"""The one door to a language model: any OpenAI-compatible server, at `BARDO_LLM_URL`."""

import asyncio
from collections.abc import AsyncGenerator
from typing import TYPE_CHECKING, Any

from django.conf import settings

from apps.voice.models import LONGEST_VOICE_NAME

if TYPE_CHECKING:
    from openai import AsyncOpenAI

Messages = list[dict[str, str]]

LONGEST_SILENCE_SECONDS = 20.0
LONGEST_ANSWER_SECONDS = 45.0
_MOST_TOKENS = 400
_MOST_CHARACTERS = 4_000  # for a server that ignores the limit on tokens


class ModelError(Exception):
    """The model gave nothing usable. The message completes "The model ...", and owners see it."""


def name() -> str:
    """What pages call the model. Empty when there is none."""
    if not settings.LLM_URL:
        return ""
    # Some servers name a model by its file, and the folder is nobody's business.
    return settings.LLM_MODEL.rpartition("/")[2][:LONGEST_VOICE_NAME] or "a language model"


async def stream(messages: Messages, schema: dict[str, Any] | None = None) -> AsyncGenerator[str]:
    """The answer in pieces, as JSON if there is a `schema`. Any failure is a `ModelError`."""
    # In a thread, since the first import would hold up every socket for a second.
    client = await asyncio.to_thread(_client)
    import openai

    request: dict[str, Any] = {"messages": messages, "max_completion_tokens": _MOST_TOKENS}
    if schema:
        shape = {"name": "answer", "strict": True, "schema": schema}
        request["response_format"] = {"type": "json_schema", "json_schema": shape}
    deadline, length = asyncio.get_running_loop().time() + LONGEST_ANSWER_SECONDS, 0
    try:
        async with client:
            async with asyncio.timeout_at(deadline):
                chunks = await client.chat.completions.create(
                    model=settings.LLM_MODEL, stream=True, **request
                )
            async with chunks:
                while True:
                    # No timeout may span a yield, or it would cancel the reader instead.
                    async with asyncio.timeout_at(deadline):
                        chunk = await anext(chunks, None)
                    if chunk is None:
                        return
                    piece = "".join(choice.delta.content or "" for choice in chunk.choices)
                    if (length := length + len(piece)) > _MOST_CHARACTERS:
                        raise ModelError("ran on too long")
                    yield piece
    except (TimeoutError, openai.APITimeoutError) as error:
        raise ModelError("was too slow") from error
    except openai.APIConnectionError as error:
        raise ModelError("could not be reached") from error
    except openai.APIStatusError as error:
        raise ModelError(f"refused, with status {error.status_code}") from error
    # The client does not validate chunks, so a malformed one fails where it is read.
    except (openai.APIError, ValueError, TypeError, AttributeError) as error:
        raise ModelError("sent something other than an answer") from error


async def whole(messages: Messages, schema: dict[str, Any]) -> str:
    return "".join([piece async for piece in stream(messages, schema)])


def _client() -> "AsyncOpenAI":
    from openai import AsyncOpenAI  # not at the top: a portal without a model never pays for it

    client = AsyncOpenAI(
        base_url=settings.LLM_URL,
        api_key=settings.LLM_KEY or "none",  # or the client would send OPENAI_API_KEY
        timeout=LONGEST_SILENCE_SECONDS,
        max_retries=0,
    )
    client.chat.completions  # noqa: B018 - most of the import happens here
    return client
