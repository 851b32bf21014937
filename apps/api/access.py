"""Which Golems a key may see, and what it may do to them."""

from apps.accounts.models import ApiKey
from apps.chain.rpc import endpoint
from apps.common.errors import NotFound, Refusal
from apps.golems.models import Golem


class Forbidden(Refusal):
    pass


def check_may_write(key: ApiKey) -> None:
    if key.scope != ApiKey.Scope.CARE:
        raise Forbidden("This key may only read. That needs a key with the scope “care”.")


def visible(key: ApiKey, golem_id: int) -> Golem:
    """To strangers, a hidden one does not exist."""
    if golem := Golem.objects.seen_by(key.user).with_vitals().filter(pk=golem_id).first():
        return golem
    raise NotFound(f"There is no Golem {golem_id}.")


def own(key: ApiKey, golem_id: int) -> Golem:
    """To read. An operator's key is a stranger's here."""
    golem = visible(key, golem_id)
    if not golem.is_owned_by(key.user):
        raise Forbidden(f"Golem {golem_id} is not yours.")
    return golem


def on_paper(key: ApiKey, golem_id: int) -> Golem:
    """To change. Nearly anything that a Golem is told can change what it stakes or spends."""
    golem = own(key, golem_id)
    if golem.wallet.is_purse:
        raise Forbidden(
            f"{golem} has an on-chain purse. A key can only read it, talk to it, pause it and"
            " reject what it asks. Do the rest on its pages."
        )
    return golem


def check_ether_is_worthless(deed: str) -> None:
    """Off the dev chain, even a paper Golem sells its art for real ether."""
    if not endpoint.is_dev():
        raise Forbidden(f"Tokens and ether are real on this portal, so no key can {deed}.")
