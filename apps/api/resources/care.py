from typing import Annotated

from pydantic import Field

from apps.accounts.models import ApiKey
from apps.api import access
from apps.api.inputs import ONE_LINE, Cents, Input, example, in_micro
from apps.api.operations import GolemId
from apps.api.routing import Resource
from apps.golems import care, inbox
from apps.golems.lookups.shapes import Dollars, Moment, Shape
from apps.golems.mind.protocol.letters import STEER_CHOICES
from apps.golems.mind.protocol.terms import SteerChoice
from apps.golems.models import Golem

resource = Resource(
    "Care",
    "A Golem reads each request at its next heartbeat, and then says in an event what it made of"
    " it. At real time, that is within two minutes.",
)


class Meal(Input):
    model_config = example(amount="12.50")

    amount: Cents = Field(
        description=(
            f"In paper dollars, from {inbox.LEAST_MEAL_DOLLARS} to {inbox.LARGEST_MEAL_DOLLARS:,}."
        )
    )


class Steering(Input):
    model_config = example(choice="careful")

    choice: SteerChoice = Field(
        description=" ".join(f"`{name}`: {meaning}" for name, meaning in STEER_CHOICES.items())
    )


class Pausing(Input):
    model_config = example(paused=True)

    paused: bool = Field(True, description="False lets it trade again.")


class Pressing(Input):
    model_config = example(title="A quiet hour")

    title: Annotated[str, ONE_LINE] = Field("", max_length=80, description="Public, for good.")


class Receipt(Shape):
    """The request is in the Golem's inbox."""

    golem_id: int
    due_at: Moment = Field(description="The world time of the heartbeat that should read it.")


class MealReceipt(Receipt):
    amount: Dollars


@resource.writes("/golems/{golem_id}/feed")
def feed_golem(key: ApiKey, golem_id: GolemId, body: Meal) -> MealReceipt:
    """Add paper dollars to a Golem's purse, which lengthens its life."""
    golem, amount = access.on_paper(key, golem_id), in_micro(body.amount)
    care.feed(golem, amount=amount)
    return MealReceipt.of(receipt(golem), amount=amount)


@resource.writes("/golems/{golem_id}/steer")
def steer_golem(key: ApiKey, golem_id: GolemId, body: Steering) -> Receipt:
    """Ask a Golem to behave differently for a day, or to dream or wake."""
    golem = access.on_paper(key, golem_id)
    care.steer(golem, choice=body.choice)
    return receipt(golem)


@resource.writes("/golems/{golem_id}/pause")
def pause_golem(key: ApiKey, golem_id: GolemId, body: Pausing = Pausing()) -> Receipt:  # noqa: B008
    """Stop a Golem buying, or let it trade again. One with real money can only be stopped."""
    golem = access.own(key, golem_id) if body.paused else access.on_paper(key, golem_id)
    care.pause(golem, paused=body.paused)
    return receipt(golem)


@resource.writes("/golems/{golem_id}/press")
def press_record(key: ApiKey, golem_id: GolemId, body: Pressing = Pressing()) -> Receipt:  # noqa: B008
    """Mint a Golem's next heartbeat as a token, for all to see."""
    golem = access.on_paper(key, golem_id)
    care.press(golem, title=body.title)
    return receipt(golem)


@resource.writes("/golems/{golem_id}/retire")
def retire_golem(key: ApiKey, golem_id: GolemId) -> Receipt:
    """End a Golem's life. It cannot be undone. Only on the dev chain, and with paper money."""
    golem = access.on_paper(key, golem_id)
    access.check_ether_is_worthless("retire a Golem, which sends them on")
    care.retire(golem)
    return receipt(golem)


def receipt(golem: Golem) -> Receipt:
    return Receipt(golem_id=golem.pk, due_at=golem.vitals.due_at)
