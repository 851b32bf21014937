"""The practice vault's interest: the recorded lending rate, paid in new practice USDC."""

from itertools import pairwise

from apps.chain import addresses, clock, contracts, practice_market, sync, usdc
from apps.chain.calls import Call
from apps.chain.models import VAULT, Chain
from apps.chain.rpc import access
from apps.chain.rpc.endpoint import NodeDown
from apps.common.errors import Refusal
from apps.market import history
from apps.market.yields import FRESH_SECONDS, YEAR_SECONDS, RateRow

_KEY = "practice:interest:"


def pay_interest(vault: str, *, after_seconds: int) -> bool:
    """If that is the practice vault, and it has waited so long. True if it was paid."""
    if (
        not practice_market.is_practice()
        or addresses.given(VAULT)
        or vault != addresses.find(VAULT)
    ):
        return False
    operator, now = Chain.current().operator, clock.now()
    last = (
        operator.transactions.filter(to=usdc.address(), key__startswith=_KEY).order_by("pk").last()
    )
    if last and last.is_open:
        raise sync.Unmined("the practice vault is being paid its interest")
    paid_until = int(last.key.removeprefix(_KEY)) if last else now
    if last and now - paid_until < after_seconds:
        return False
    with access.ready():
        interest = int(contracts.read_number(vault, "totalAssets()") * _growth(paid_until, now))
    # Even nothing is paid, since the transaction records how far interest has been counted.
    payment = Call.of(usdc.address(), "mint(address,uint256)", vault, interest, purpose="")
    try:
        sync.carry_out(f"{_KEY}{now}", operator, payment)
    except NodeDown:
        raise
    except Refusal:
        return False  # The operator is short of gas. That must not keep anyone's money in.
    return True


def _growth(after: int, until: int) -> float:
    """As on paper, only for the time between two rows that are close enough together."""
    rows = history.yields_between(after - FRESH_SECONDS, until)
    spans = pairwise(row for row in rows if isinstance(row, RateRow))
    paid = (
        a.rate * (b.at - a.at) for a, b in spans if b.at > after and b.at - a.at <= FRESH_SECONDS
    )
    return max(0.0, sum(paid)) / YEAR_SECONDS
