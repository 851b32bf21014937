"""What a transaction offers for its gas, and what the operator will spend."""

from datetime import timedelta
from decimal import Decimal, InvalidOperation
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone
from web3 import Web3

from apps.chain import endpoint
from apps.chain.amounts import WEI_PER_ETH, in_eth
from apps.chain.models import Chain, Transaction, Wallet
from apps.common.errors import Refusal

CAP_PERIOD = timedelta(days=1)
# Costs are stored in 64 bits, which hold a little over 9 ETH.
LARGEST_CAP_ETH = 9
# 0.05 gwei, as on a rollup. Golems pay for dev-chain gas from their paper purses.
DEV_GAS_PRICE_WEI = 50_000_000


class Fee(NamedTuple):
    """Wei for each unit of gas."""

    most: int
    tip: int | None  # None on a chain without EIP-1559

    def outbidding(self, old: "Fee") -> "Fee":
        """This fee, raised until nodes will take it in place of `old`. They ask a tenth more."""
        tip = None if self.tip is None else max(self.tip, _raised(old.tip or old.most))
        return Fee(max(self.most, _raised(old.most), tip or 0), tip)


def going_rate(w3: Web3) -> Fee:
    if endpoint.is_dev():
        return Fee(DEV_GAS_PRICE_WEI, DEV_GAS_PRICE_WEI)
    base = w3.eth.get_block("latest").get("baseFeePerGas")
    if base is None:
        return Fee(w3.eth.gas_price, None)
    tip = max(1, w3.eth.max_priority_fee)
    # Twice the base fee outlasts five full blocks in a row.
    return Fee(2 * base + tip, tip)


def daily_cap_wei() -> int:
    try:
        if 0 <= (cap := Decimal(settings.GAS_CAP_ETH)) <= LARGEST_CAP_ETH:
            return int(cap * WEI_PER_ETH)
    except InvalidOperation:
        pass
    raise Refusal(
        f"BARDO_GAS_CAP_ETH is {settings.GAS_CAP_ETH!r}, not a number from 0 to {LARGEST_CAP_ETH}"
    )


def check_cap(act: Transaction) -> None:
    """Refuse what would take the operator's gas, spent or at stake, past the day's cap."""
    chain = Chain.current()
    if chain.is_dev or act.wallet != chain.operator:
        return
    others = chain.operator.transactions.exclude(key=act.key)
    counted = others.filter(priced_at__gt=timezone.now() - CAP_PERIOD) | others.filter(
        state__in=Transaction.OPEN
    )
    # What it sends to a Golem's wallet is that wallet's gas.
    total = sum(each.gas_cost_wei + each.value_wei for each in [act, *counted.defer("data")])
    if total > daily_cap_wei():
        raise Refusal(
            f"the operator's gas would come to {in_eth(total)} in a day,"
            f" and BARDO_GAS_CAP_ETH allows {in_eth(daily_cap_wei())}"
        )


def check_funds(act: Transaction, balance_wei: int) -> None:
    """Refuse what the wallet could not pay for beside its other open transactions."""
    others = act.wallet.transactions.filter(state__in=Transaction.OPEN).exclude(key=act.key)
    needed = sum(each.gas_cost_wei + each.value_wei for each in [act, *others.defer("data")])
    if needed > balance_wei:
        raise shortfall(act.wallet, balance_wei, needed)


def shortfall(wallet: Wallet, balance_wei: int, needed_wei: int) -> Refusal:
    return Refusal(
        f"wallet {wallet} holds {in_eth(balance_wei)} and needs {in_eth(needed_wei)}: send it some"
    )


def _raised(wei: int) -> int:
    return wei + wei // 4 + 1
