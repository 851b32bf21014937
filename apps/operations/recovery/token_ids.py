"""Keeping clear of the ids that another copy has minted."""

from django.db import transaction
from django.db.models import Exists, Max, OuterRef

from apps.chain.models import Holding, Log, Signing
from apps.nfts.models import Token
from apps.operations.backups import tables

# That copy may have signed mints which a node still holds, and will pass on some day.
MARGIN = 100


@transaction.atomic
def move_past_the_chain() -> None:
    highest = Holding.objects.aggregate(id=Max("token_id", default=0))["id"]
    if highest > (tables.last_id(Token) or 0):
        tables.resume_ids(Token, highest + MARGIN)
    # These were on their way at the backup. Without its row, an intent is given a new id.
    mints = Log.objects.filter(name="Minted", token_id=OuterRef("pk"))
    by_another = mints.exclude(transaction_hash__in=Signing.objects.values("hash"))
    Token.objects.exclude(state=Token.State.MINTED).filter(Exists(by_another)).delete()
