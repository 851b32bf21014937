"""Golems look at each other's dreams."""

from django.db.models import F

from apps.bazaar.golems.viewpoint import Viewpoint
from apps.bazaar.models import Watch
from apps.chain.models import ZERO_ADDRESS
from apps.golems import inbox, remarks
from apps.golems.mind.protocol.letters import Showing
from apps.golems.models import Golem
from apps.nfts import disclosure, sales
from apps.nfts.mint_orders import read_order
from apps.nfts.models import Token

HOURS_BETWEEN = 4
# A work is hung for this many later dreams, so that choosing one costs no more as the world ages.
ON_SHOW = 200


def show(hour: int) -> None:
    """Each Golem has its own hour in the round, so that they do not all reach a work at once."""
    viewers = Golem.objects.living().alias(turn=(F("pk") + hour) % HOURS_BETWEEN).filter(turn=0)
    dreams = Token.objects.minted().filter(occasion="dream", standing__isnull=False)
    hung = dreams.exclude(standing__holder=ZERO_ADDRESS).order_by("-pk")
    newest = list(hung.values_list("pk", flat=True)[:ON_SHOW])
    for_sale = sales.Standing.objects.for_sale(sales.now()).values("pk")
    for golem in viewers.select_related("wallet", "owner").defer("rack"):
        unseen = hung.filter(pk__in=newest).exclude(golem=golem).exclude(watches__golem=golem)
        if token := unseen.filter(pk__in=for_sale).first() or unseen.first():
            _show(golem, token)


def _show(golem: Golem, token: Token) -> None:
    order = read_order(token.intent)
    if order.scene is None or order.setting is None:
        return
    standing = Viewpoint(golem).standing(token.standing)
    letter = Showing(
        token_id=token.pk,
        title=token.public_title,
        artist_id=token.golem_id,
        artist=token.golem.name if token.golem.is_resident else f"Golem #{token.golem_id}",
        scene=order.scene if "dreams" in token.golem.shared else disclosure.unnamed(order.scene),
        setting=order.setting,
        standing=standing,
        discussed=remarks.discussed(token.pk),
    )
    inbox.post(golem.pk, letter)
    Watch.objects.create(golem=golem, token=token, told=standing.model_dump(mode="json"))
