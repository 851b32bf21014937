"""Django abandons a request whose sender hangs up, as a browser does at the second of two taps."""

import asyncio

from asgiref.typing import (
    ASGI3Application,
    ASGIReceiveCallable,
    ASGIReceiveEvent,
    ASGISendCallable,
    ASGISendEvent,
    Scope,
)


def finishing_posts(application: ASGI3Application) -> ASGI3Application:
    """A POST that has arrived whole runs until its answer is made, so that a repeat can have it."""

    async def finishing(scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        if scope.get("method") != "POST":
            return await application(scope, receive, send)
        is_whole, answered = False, asyncio.Event()

        async def receive_patiently() -> ASGIReceiveEvent:
            nonlocal is_whole
            event = await receive()
            if event["type"] == "http.request":
                is_whole = not event.get("more_body")
            elif is_whole:
                await answered.wait()
            return event

        async def send_and_note(event: ASGISendEvent) -> None:
            answered.set()
            await send(event)

        return await application(scope, receive_patiently, send_and_note)

    return finishing
