"""Who answers for a token that one of the portal's own wallets holds."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from apps.accounts.models import User
from apps.bazaar.models import PracticeWallet
from apps.chain.models import Wallet
from apps.golems.models import Golem
from apps.nfts.models import Standing


def golems_answered_for(user: User) -> QuerySet[Golem]:
    """A dead one's tokens are on their way to its owner's own wallet."""
    return Golem.objects.living().filter(owner=user)


def golem_holding(user: User, token: Standing) -> Golem | None:
    """The person's own Golem, if that is whose the token is."""
    theirs = golems_answered_for(user).select_related("wallet").defer("rack")
    return theirs.filter(wallet__address=token.seller).first()


def unanswered() -> Q:
    """Of standings: nobody would ever answer an offer.

    A Resident deals in dreams alone, and has no owner to do the rest.
    """
    resident = Golem.objects.residents().filter(wallet__address=OuterRef("seller"))
    practised = PracticeWallet.objects.filter(wallet=OuterRef("pk"))
    abandoned = Wallet.objects.filter(~Exists(practised), address=OuterRef("seller"), golem=None)
    return (
        Q(Exists(resident.dead()))
        | Q(Exists(resident), ~Q(token__occasion="dream"))
        | Q(Exists(abandoned))
    )


def takes_offers(token: Standing) -> bool:
    return not Standing.objects.filter(unanswered(), pk=token.pk).exists()
