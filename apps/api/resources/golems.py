from typing import Annotated

from pydantic import Field

from apps.accounts.models import ApiKey
from apps.api import access
from apps.api.operations import GolemId
from apps.api.routing import Resource
from apps.golems import models
from apps.golems.lookups.paging import USUAL, Cursor, Page, PageSize, newest_first
from apps.golems.lookups.shapes import Dollars, Prose
from apps.golems.lookups.state import PublicState, State, get_state

resource = Resource("Golems", "Hatching Golems, your own, and what is public of other people's.")

Alive = Annotated[bool | None, Field(description="Only the living, or only the dead.")]


class Golem(State):
    """One of your own."""

    is_yours: bool = True
    parent_id: int | None
    page: str = Field(description="The path of its Hearth.")


class PublicGolem(PublicState):
    """What a stranger may know of one."""

    name: Prose
    is_yours: bool
    is_resident: bool = Field(description="It has no owner.")
    nav: Dollars | None = Field(description="Its worth. Null unless its owner shares that.")
    trading_return: float | None = Field(description="Likewise.")
    page: str


class GolemPage(Page[Golem]):
    pass


class PublicGolemPage(Page[PublicGolem]):
    pass


@resource.reads("/golems")
def list_golems(
    key: ApiKey, alive: Alive = None, cursor: Cursor = None, limit: PageSize = USUAL
) -> GolemPage:
    """Your own Golems, newest first."""
    golems = newest_first(_golems(alive).filter(owner=key.user), cursor)[: limit + 1]
    return GolemPage.first(limit, map(as_its_owner, golems))


@resource.reads("/golems/{golem_id}")
def get_golem(key: ApiKey, golem_id: GolemId) -> Golem | PublicGolem:
    """How a Golem is now: its vitality and mood and, if it is yours, its money and its needs."""
    golem = access.visible(key, golem_id)
    return as_its_owner(golem) if golem.is_owned_by(key.user) else _as_anyone(golem, key)


@resource.reads("/world/golems")
def list_world_golems(
    key: ApiKey, alive: Alive = None, cursor: Cursor = None, limit: PageSize = USUAL
) -> PublicGolemPage:
    """Everyone's Golems that are not hidden, newest first, as strangers see them."""
    golems = newest_first(_golems(alive).filter(hidden=False), cursor)[: limit + 1]
    return PublicGolemPage.first(limit, (_as_anyone(golem, key) for golem in golems))


def as_its_owner(golem: models.Golem) -> Golem:
    return Golem.of(get_state(golem), parent_id=golem.parent_id, page=golem.get_absolute_url())


def _as_anyone(golem: models.Golem, key: ApiKey) -> PublicGolem:
    shares_nav = "nav" in golem.shared
    return PublicGolem.of(
        golem,
        golem.vitals,
        alive=golem.is_alive,
        is_yours=golem.is_owned_by(key.user),
        nav=golem.vitals.nav if shares_nav else None,
        trading_return=golem.vitals.trading_return if shares_nav else None,
        page=golem.get_absolute_url(),
    )


def _golems(alive: bool | None) -> models.golem.GolemQuerySet:
    golems = models.Golem.objects.with_vitals()
    return golems if alive is None else golems.living() if alive else golems.dead()
