from typing import Literal

from pydantic import Field

from apps.accounts.models import ApiKey
from apps.api.routing import Resource
from apps.chain.rpc import endpoint
from apps.golems.lookups.shapes import Moment, Price, Shape
from apps.golems.models import Golem
from apps.market import clock, history, venues
from apps.market.models import WorldClock
from apps.market.sources import DEMO
from apps.world import prologue, skipping

resource = Resource("World", "The clock and the market that every Golem shares.")


class World(Shape):
    now: Moment = Field(description="World time, which is the time of the prices.")
    market: Literal["demo", "file", "live"] = Field(description="All but `live` are replayed.")
    speed: int | None = Field(description="World seconds a real second, now. Null is flat out.")
    speed_reason: str = Field(
        description=(
            "`live`, `prologue`, `skipping` or `fixed`. A world that chooses its own speed gives"
            f" one of {', '.join(f'`{name}`' for name in WorldClock.Auto.values)}."
        )
    )
    speed_explanation: str = Field(description="That reason, in words.")
    waiting_for: str | None = Field(
        description=(
            "Null while time runs, and otherwise one of"
            f" {', '.join(f'`{name}`' for name in WorldClock.Wait.values)}."
        )
    )
    price: Price | None = Field(description="Of ETH, in dollars.")
    lending_rate: float | None = Field(description="A year. Null while lending is closed.")
    pool_is_open: bool
    living_golems: int = Field(description="That are not hidden.")
    on_dev_chain: bool = Field(description="If so, its ether and tokens are worthless.")


class Caller(Shape):
    username: str
    key_name: str
    scope: Literal["read", "care"]


@resource.reads("/world")
def get_world(key: ApiKey) -> World:
    """The world's time, how fast it runs and why, and the price of ETH.

    Using a key does not count as being present, so it never hurries the world.
    """
    world, candle, status = clock.read(), history.latest(), venues.status()
    speed, reason, explanation = _pace(world)
    return World(
        now=world.now,
        market="live" if world.is_live else "demo" if world.market == DEMO else "file",
        speed=speed,
        speed_reason=reason,
        speed_explanation=explanation,
        waiting_for=world.waiting_for or None,
        price=candle.close if candle else None,
        lending_rate=status.lending.row.rate if status.lending.row else None,
        pool_is_open=status.pool.is_open,
        living_golems=Golem.objects.living().filter(hidden=False).count(),
        on_dev_chain=endpoint.is_dev(),
    )


@resource.reads("/me")
def get_me(key: ApiKey) -> Caller:
    """Whose key this is, and what it may do."""
    return Caller.of(key, username=key.user.username, key_name=key.name)


def _pace(world: WorldClock) -> tuple[int | None, str, str]:
    if world.is_live:
        return 1, "live", "the live market keeps its own time"
    if prologue.progress():
        return None, "prologue", "the world is living its first days"
    if skipping.under_way():
        return None, "skipping", "the operator is skipping ahead"
    if world.auto:
        return world.speed, world.auto, world.get_auto_display()
    return world.speed, "fixed", "the operator has set it"
