"""Conversation with a Golem. A script asks for the reply as a stream; a plain form waits for it."""

import json
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any, NamedTuple

from asgiref.sync import async_to_sync, sync_to_async
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from apps.common.errors import Refusal
from apps.common.rate_limits import TooFast
from apps.events.models import GolemEvent
from apps.golems.mind.protocol.events import conduct
from apps.golems.models import Golem
from apps.portal.layout.access import owner_only
from apps.portal.layout.golem_pages import golem_page
from apps.portal.talk import slash_commands
from apps.voice import calls, conversation, llm, memories, offers
from apps.voice.llm import chat, spending
from apps.voice.models import LONGEST_SAYING, Exchange
from apps.voice.reasoner.answer_context import MEMORIES, Source
from apps.voice.understanding import encoder, listener

SHOWN = 20

# A source's page is stored with its reply. One that is not here is a feature's front page.
_ROUTES = {
    "artist": "art:index",
    "config": "golem_settings:index",
    "dream": "dreams:dream",
    "entry": "grimoire:entry",
    "episode": "grimoire:episode",
    "retire": "care:retire",
    "trade": "vault:trade",
    "trades": "vault:trades",
}
_PORTAL_PAGES = ("decisions", "glossary", "hatch", "leaderboards", "news", "rules")
_ANSWERS = {"feed": conduct.Fed.type, "steer": conduct.Steered.type, "pause": conduct.Paused.type}


class Turn(NamedTuple):
    """An exchange, as the page shows it."""

    exchange: Exchange
    links: list[tuple[str, str]]
    answer: GolemEvent | None  # what the Golem said on reading a command
    awaited: bool
    can_accept: bool  # its offer


@require_http_methods(["GET", "HEAD", "POST"])
@owner_only
def index(request: HttpRequest, golem: Golem) -> HttpResponse:
    if request.method != "POST":
        if golem.is_alive:
            listener.warm_up()
        return _page(request, golem, draft=request.GET.get("say", ""))
    streamed = "Bardo-Stream" in request.headers
    typed = request.POST.get("offered") or request.POST.get("say", "")
    try:
        exchange, cue = _heard(request, golem, typed)
    except Refusal as refusal:
        response = (
            HttpResponse(str(refusal), content_type="text/plain; charset=utf-8")
            if streamed
            else _page(request, golem, draft=typed, refusal=str(refusal))
        )
        response.status_code = 429 if isinstance(refusal, TooFast) else 400
        return response

    if streamed:
        return StreamingHttpResponse(  # type: ignore[return-value]
            _frames(exchange, cue, _renderer(request, golem, exchange)),
            content_type="application/x-ndjson",
            headers={"Cache-Control": "no-store", "X-Accel-Buffering": "no"},
        )
    if cue:
        async_to_sync(conversation.hear_out)(exchange, cue)
    return redirect("talk:index", golem.pk)


def _heard(request: HttpRequest, golem: Golem, typed: str) -> tuple[Exchange, chat.Cue | None]:
    if accepted := _number(request.POST.get("accept", "")):
        conversation.admit(golem, "yes")
        return offers.accept(golem, accepted, slash_commands.run), None
    said = conversation.admit(golem, typed)
    if said.startswith("/"):
        return slash_commands.run(golem, said), None
    # A "yes" from an older tab must not confirm an offer that the tab never showed.
    offering, seen = offers.waiting(golem), _number(request.POST.get("seen", ""))
    is_unseen = offering is not None and seen is not None and offering.pk > seen
    return conversation.reply(golem, said, run=None if is_unseen else slash_commands.run)


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 19 else None


@require_POST
@owner_only
def forget_memory(request: HttpRequest, golem: Golem) -> HttpResponse:
    memories.erase(golem, _number(request.POST.get("memory", "")) or 0)
    messages.success(request, f"{golem} has forgotten that.")
    return redirect(_url(golem, MEMORIES))


@require_POST
@owner_only
def forget(request: HttpRequest, golem: Golem) -> HttpResponse:
    conversation.forget(golem)
    messages.success(request, f"Your conversation with {golem} is erased.")
    return redirect("talk:index", golem.pk)


async def _frames(
    exchange: Exchange, cue: chat.Cue | None, render: Callable[[], dict[str, str]]
) -> AsyncIterator[str]:
    """Lines of JSON. Each `text` is the whole reply so far, and the last line has its HTML."""
    if cue:
        async for text in chat.converse(exchange, cue):
            yield json.dumps({"text": text}) + "\n"
    yield json.dumps({"text": exchange.reply, **await sync_to_async(render)()}) + "\n"


def _renderer(
    request: HttpRequest, golem: Golem, exchange: Exchange
) -> Callable[[], dict[str, str]]:
    zone = timezone.get_current_timezone()  # a stream outlasts the middleware that set it

    # Here, since its forms need the request.
    remembered = render_to_string(
        "talk/memories.html", {"golem": golem, **_memories(golem)}, request
    )

    def render() -> dict[str, str]:
        with timezone.override(zone):
            (turn,) = _turns(golem, [exchange])
            html = render_to_string("talk/turn.html", {"golem": golem, "turn": turn})
            if llm.name():
                terms = {"golem": golem, "terms": spending.terms(golem)}
                html += render_to_string("talk/model_cost.html", terms)
            return {"html": html, "memories": remembered}

    return render


def _page(request: HttpRequest, golem: Golem, *, draft: str, refusal: str = "") -> HttpResponse:
    exchanges = golem.exchanges.select_related("letter").order_by("-pk")
    before = _number(request.GET.get("before", ""))
    if is_earlier := before is not None:
        exchanges = exchanges.filter(pk__lt=before)
    found = list(exchanges[: SHOWN + 1])
    return golem_page(
        request,
        golem,
        "talk/index.html",
        turns=_turns(golem, found[:SHOWN]),
        older=found[SHOWN - 1].pk if len(found) > SHOWN else None,
        is_earlier=is_earlier,
        draft=draft,
        refusal=refusal,
        **_memories(golem),
        deafness=encoder.absence() if golem.is_alive else "",
        openers=_openers(golem),
        commands=slash_commands.USAGE,
        model=llm.name(),
        terms=spending.terms(golem) if llm.name() else None,
        longest=LONGEST_SAYING,
        most_a_minute=conversation.MOST_A_MINUTE,
        most_kept=conversation.MOST_KEPT,
    )


def _memories(golem: Golem) -> dict[str, Any]:
    """Each with whether it came true, if it is a forecast or advice that is decided."""
    kept = golem.memories.order_by("-pk")
    results = ((each, each.call and calls.result(each, golem.vitals.at)) for each in kept)
    judged = [(each, result.right if result else None) for each, result in results]
    return {"memories": judged, "most_remembered": memories.MOST_KEPT}


def _openers(golem: Golem) -> list[str]:
    """Questions that this Golem has an answer to."""
    counts = golem.vitals.counts
    return [
        "What are you doing?",
        "Are you making money?",
        "Why did you sell?" if counts.trades else "Why aren’t you trading?",
        "What did you dream?" if counts.dreams else "Where is ETH going?",
        "Are you afraid to die?",
    ]


def _turns(golem: Golem, exchanges: Sequence[Exchange]) -> list[Turn]:
    times = {each.letter.read_at for each in exchanges if each.letter and each.letter.read_at}
    events = GolemEvent.objects.filter(golem_id=golem.pk, routine=False, at__in=times)
    answers = list(events.filter(type__in=_ANSWERS.values()))
    return [
        Turn(
            each,
            [(source.label, _url(golem, source)) for source in map(Source._make, each.sources)],
            next((event for event in answers if _is_answer(event, each)), None),
            awaited=golem.is_alive and each.letter is not None and each.letter.read_at is None,
            can_accept=offers.is_open(each),
        )
        for each in exchanges
    ]


def _is_answer(event: GolemEvent, exchange: Exchange) -> bool:
    letter = exchange.letter
    if letter is None or (event.at, event.type) != (letter.read_at, _ANSWERS.get(letter.kind)):
        return False
    # One tick may read several letters of a kind, and each event repeats its letter's fields.
    return all(getattr(event.payload, name, value) == value for name, value in letter.data.items())


def _url(golem: Golem, source: Source) -> str:
    match source.page:
        case page if page in _PORTAL_PAGES:
            return reverse(f"{page}:index")
        case "memories":
            return f"{reverse('talk:index', args=[golem.pk])}#memories"
        case "token":
            return reverse("tokens:token", args=[source.number])
        case "golem":
            return reverse("hearth:index", args=[source.number])
    return reverse(
        _ROUTES.get(source.page, f"{source.page}:index"),
        args=[golem.pk, *filter(None, [source.number])],
    )
