from asgiref.sync import async_to_sync
from pydantic import Field

from apps.accounts.models import ApiKey
from apps.api import access
from apps.api.inputs import Input, example
from apps.api.operations import GolemId
from apps.api.routing import Resource
from apps.common.errors import Invalid
from apps.golems.lookups.paging import USUAL, Cursor, Page, PageSize, newest_first
from apps.golems.lookups.shapes import Moment, Prose, Shape
from apps.voice import conversation, models
from apps.voice.llm import spending

resource = Resource("Talk", "The same conversation as on a Golem's Talk page.")


class Saying(Input):
    model_config = example(message="How are you?")

    message: str = Field(min_length=1, max_length=models.LONGEST_SAYING)


class Source(Shape):
    """A page that bears a reply out."""

    label: Prose
    page: str = Field(description="Its kind, such as `trade`, `dream` or `vault`.")
    number: int | None


class Exchange(Shape):
    id: int
    at: Moment
    message: Prose
    reply: Prose
    emotion: str
    sources: list[Source]
    voice: str = Field(description="The language model that spoke, if one did.")


class ExchangePage(Page[Exchange]):
    pass


@resource.reads("/golems/{golem_id}/talk")
def list_talk(
    key: ApiKey, golem_id: GolemId, cursor: Cursor = None, limit: PageSize = USUAL
) -> ExchangePage:
    """What you and a Golem have said to each other, newest first."""
    exchanges = newest_first(access.own(key, golem_id).exchanges.all(), cursor)[: limit + 1]
    return ExchangePage.first(limit, map(_exchange, exchanges))


@resource.writes("/golems/{golem_id}/talk", is_slow=True)
def talk_to_golem(key: ApiKey, golem_id: GolemId, body: Saying) -> Exchange:
    """Say something to a Golem of yours, and get its reply. Talk never makes it act."""
    golem = access.own(key, golem_id)
    said = conversation.admit(golem, body.message)
    if said.startswith("/"):
        raise Invalid("Commands work only on the Talk page. Feed, steer or pause it directly.")
    exchange, cue = conversation.reply(golem, said)
    if cue and not spending.takes_real_money(golem):
        async_to_sync(conversation.hear_out)(exchange, cue)
    return _exchange(exchange)


def _exchange(exchange: models.Exchange) -> Exchange:
    sources = [
        Source(label=label, page=page, number=number or None)
        for label, page, number in exchange.sources
    ]
    return Exchange.of(exchange, message=exchange.said, sources=sources)
