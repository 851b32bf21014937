from typing import Annotated, Any

from pydantic import Field

from apps.accounts.models import ApiKey
from apps.api import access
from apps.api.inputs import ONE_LINE, Cents, Input, example
from apps.api.resources import golems
from apps.api.resources.golems import Golem, as_its_owner
from apps.common.errors import Invalid, NotFound
from apps.golems import care, hatching, models
from apps.golems.lookups.paging import Id
from apps.golems.lookups.shapes import Shape
from apps.golems.mind import Config
from apps.golems.mind.protocol.config_file import changed_config
from apps.golems.mind.protocol.language import Rule
from apps.golems.mind.protocol.terms import Risk, Strategy
from apps.golems.models.golem import LONGEST_NAME
from apps.world import models as world_models
from apps.world import newborns

# ninja needs every method of one path in one router.
resource = golems.resource


class Newborn(Input):
    """What is left out is the default, or for an heir its parent's."""

    model_config = example(name="Ember", funding="100.00", strategy="lender")

    name: Annotated[str, ONE_LINE] = Field(
        "", max_length=LONGEST_NAME, description="Anyone can see it. Only an heir needs none."
    )
    funding: Cents | None = Field(None, description="In paper dollars, from 25 to 10,000.")
    strategy: Strategy | None = None
    risk: Risk | None = None
    rules: list[Rule] | None = Field(None, description="To teach it.")
    shares_dreams: bool | None = Field(None, description="Let anyone read its dreams.")
    settings: dict[str, Any] = Field({}, description="Any other keys of golem.toml, as JSON.")
    parent_id: Id | None = Field(None, description="A dead Golem of yours, whose heir it is.")


class Egg(Shape):
    """It waits for the world's first days to pass."""

    egg_id: int
    name: str
    golem_id: int | None = Field(description="Null until it is born.")
    trouble: str = Field(description="Why it could not be born, if so.")


@resource.writes("/golems", statuses={201: Golem, 202: Egg})
def hatch_golem(key: ApiKey, body: Newborn) -> Golem | Egg:
    """Hatch a Golem with paper money. A name is enough.

    Its birth and other moments are minted, which makes its feelings at those moments public for
    good. In a new world's first minutes you get an egg, which is born when they are over.
    """
    parent = _parent(key, body.parent_id) if body.parent_id else None
    name = body.name or (hatching.heir_name(parent) if parent else "")
    if not name:
        raise Invalid("Give it a name.")
    inherited = parent is not None and parent.shares_dreams
    born = newborns.hatch(
        owner=key.user,
        name=name,
        config=_config(care.latest_config(parent) if parent else Config(), body),
        shares_dreams=inherited if body.shares_dreams is None else body.shares_dreams,
        parent=parent,
    )
    return as_its_owner(born) if isinstance(born, models.Golem) else Egg.of(born, egg_id=born.pk)


@resource.reads("/eggs/{egg_id}")
def get_egg(key: ApiKey, egg_id: Id) -> Egg:
    """Whether an egg of yours has been born, and as which Golem."""
    if egg := world_models.Egg.objects.filter(owner=key.user, pk=egg_id).first():
        return Egg.of(egg, egg_id=egg.pk)
    raise NotFound(f"You have no egg {egg_id}.")


def _parent(key: ApiKey, golem_id: int) -> models.Golem:
    parent = access.on_paper(key, golem_id)
    if key.user.purses.filter(parent=parent, golem=None, closed_at=None).exists():
        raise access.Forbidden(f"An on-chain purse is waiting to hatch the heir of {parent}.")
    return parent


def _config(base: Config, body: Newborn) -> Config:
    strategy = {"name": body.strategy, "risk": body.risk}
    chosen: dict[str, Any] = {"strategy": {name: each for name, each in strategy.items() if each}}
    if body.funding is not None:
        chosen["funding"] = float(body.funding)
    if body.rules is not None:
        chosen["rules"] = [rule.model_dump() for rule in body.rules]
    return changed_config(changed_config(base, body.settings), chosen)
