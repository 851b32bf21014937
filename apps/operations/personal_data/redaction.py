"""Taking the private words out of the rows that outlast an account."""

from contextlib import suppress

from django.db.models import CharField, Value
from django.db.models.functions import Cast, Concat

from apps.accounts.models import User
from apps.common.errors import Refusal
from apps.golems.mind.protocol.records import Rating
from apps.golems.models import Golem, Intent, Record
from apps.nfts import disclosure
from apps.nfts.mint_orders import read_order


def redact(user: User) -> None:
    golems = Golem.objects.filter(owner=user)
    golems.update(name=Concat(Value("Golem "), Cast("pk", CharField())))
    user.purses.update(name="a departed owner")

    ratings = list(
        Record.objects.filter(golem__in=golems, kind=Rating.kind).exclude(data__rationale="")
    )
    for rating in ratings:
        rating.data["rationale"] = ""
    Record.objects.bulk_update(ratings, ["data"], batch_size=500)

    intents = Intent.objects.filter(golem__in=golems)
    for intent in intents.filter(kind__in=["publish_rating", "burn"]):
        intent.payload |= dict.fromkeys(intent.payload.keys() & {"rationale", "reason"}, "")
        intent.save(update_fields=["payload"])
    # What a token's files hold anyway is needed to finish it.
    for intent in intents.filter(kind="mint").exclude(token__is_disclosed=True):
        with suppress(Refusal):  # an unreadable one made no token
            order = disclosure.undisclosed(read_order(intent))
            intent.payload |= order.model_dump(mode="json", exclude={"look"})
            intent.save(update_fields=["payload"])
