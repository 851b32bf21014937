"""What a wallet can pay for, and what the operator will spend on gas in a day."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from decimal import Decimal, InvalidOperation

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from apps.chain.amounts import WEI_PER_ETH, in_eth
from apps.chain.models import Chain, Priority, Transaction, Wallet
from apps.common.errors import Refusal

CAP_PERIOD = timedelta(days=1)
# Costs are stored in 64 bits, which hold a little over 9 ETH.
LARGEST_CAP_ETH = 9
# How far each may take the day's total, so that the rest is there for what matters more.
PERCENT_OF_CAP: dict[str, int] = {Priority.LOW: 40, Priority.USUAL: 75, Priority.ESSENTIAL: 100}
# The operator's wallet keeps this much gas for each purse's refund, up to so many purses.
REFUND_GAS, MOST_REFUNDS = 600_000, 20


class NotEnoughGas(Refusal):
    """Of money, or of room under the cap. Tomorrow, or after a transfer, it may not be."""


def daily_cap_wei() -> int:
    return read_eth(settings.GAS_CAP_ETH, name="BARDO_GAS_CAP_ETH")


def read_eth(text: str, *, name: str) -> int:
    """An amount for gas, in wei."""
    with suppress(InvalidOperation):
        if 0 <= (eth := Decimal(text)) <= LARGEST_CAP_ETH:
            return int(eth * WEI_PER_ETH)
    raise Refusal(f"{name} is {text!r}, not a number from 0 to {LARGEST_CAP_ETH}")


def check(act: Transaction, priority: str, *, balance_wei: int, gas_price_wei: int) -> None:
    """Refuse what the wallet cannot pay beside its other open transactions, or the cap forbids."""
    chain, kept_wei = Chain.current(), 0
    if not chain.is_dev and act.wallet == chain.operator:
        check_cap(_gas_in([act]), priority, beside=act.key)
        if priority != Priority.ESSENTIAL:
            refunds = min(Wallet.objects.filter(is_purse=True).count(), MOST_REFUNDS)
            kept_wei = refunds * REFUND_GAS * gas_price_wei
    needed_wei = act.gas_cost_wei + act.value_wei + at_stake_wei(act) + kept_wei
    if needed_wei > balance_wei:
        raise shortfall(act.wallet, balance_wei, needed_wei)


def check_cap(cost_wei: int, priority: str, *, beside: str = "") -> None:
    """It counts gas that is spent or at stake, but for the transaction whose key is `beside`."""
    lately = Q(priced_at__gt=timezone.now() - CAP_PERIOD) | Q(state__in=Transaction.OPEN)
    counted = Chain.current().operator.transactions.filter(lately).exclude(key=beside)
    total_wei = cost_wei + _gas_in(counted.defer("data"))
    allowed_wei = daily_cap_wei() * PERCENT_OF_CAP[priority] // 100
    if total_wei > allowed_wei:
        rest = "" if priority == Priority.ESSENTIAL else " for this, and keeps the rest for refunds"
        raise NotEnoughGas(
            f"the operator's gas would come to {in_eth(total_wei)} in a day,"
            f" and BARDO_GAS_CAP_ETH allows {in_eth(allowed_wei)}{rest}"
        )


def at_stake_wei(act: Transaction) -> int:
    """What its wallet's other open transactions may take."""
    others = act.wallet.transactions.filter(state__in=Transaction.OPEN).exclude(key=act.key)
    return sum(each.gas_cost_wei + each.value_wei for each in others.defer("data"))


def shortfall(wallet: Wallet, balance_wei: int, needed_wei: int) -> NotEnoughGas:
    return NotEnoughGas(
        f"wallet {wallet} holds {in_eth(balance_wei)} and needs {in_eth(needed_wei)}: send it some"
    )


def _gas_in(acts: Iterable[Transaction]) -> int:
    """What the operator sends to a wallet of the portal's is that wallet's gas."""
    acts = list(acts)
    paid = Wallet.objects.filter(address__in={act.to for act in acts if act.value_wei})
    ours = set(paid.values_list("address", flat=True))
    return sum(act.gas_cost_wei + (act.value_wei if act.to in ours else 0) for act in acts)
