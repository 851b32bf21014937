"""The PolicyCage: hard limits, and the single-use capabilities that enforce them."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple
from zlib import crc32

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.config import SafetyConfig
from apps.golems.mind.protocol.records import Decision
from apps.golems.mind.protocol.terms import DAY, HOUR, micro
from apps.golems.mind.trading.ledger import Ledger

Action = Literal[
    "observe",
    "ignore",
    "buy",
    "sell",
    "lend",
    "recall",
    "open_range",
    "close_range",
    "mint",
    "list",
    "bid",
    "rate",
    "bequeath",
    "burn",
    "raise_position_limit",
    "resume_trading",
]

# Read needs nothing, Write needs a capability, and Privileged needs the owner's approval too.
TRUST: dict[Action, Literal["read", "write", "privileged"]] = {
    "observe": "read",
    "ignore": "read",
    "buy": "write",
    "sell": "write",
    "lend": "write",
    "recall": "write",
    "open_range": "write",
    "close_range": "write",
    "mint": "write",
    "list": "write",
    "bid": "write",
    "rate": "write",
    "bequeath": "write",
    "burn": "privileged",
    "raise_position_limit": "privileged",
    "resume_trading": "privileged",
}

MAX_TRANSACTION = micro(10_000)
MAX_BUYING_PER_DAY = micro(100_000)

# How long a higher, and so looser, value waits. Any other change holds at once.
_DELAYS = {"max_position_bps": HOUR, "max_drawdown_bps": DAY}


class Breach(Exception):
    """An action was tried without a capability for it. This is a bug, never bad input."""


class Capability(NamedTuple):
    permit_id: int
    action: Action
    value_limit: int
    expiry_tick: int
    policy_hash: int


@dataclass(slots=True)
class Cage:
    limits: SafetyConfig
    waiting: dict[str, tuple[int, int]] = field(default_factory=dict)  # limit: (age due, value)
    halted_until: int = 0  # an age, as are the other times here
    last_swap: int | None = None
    buys: list[tuple[int, int]] = field(default_factory=list)  # (age, stake) within the last day
    last_objection: tuple[str, int] = ("", 0)
    permits_issued: int = 0
    unspent: list[Capability] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)  # pending
    next_request: int = 0

    def position_limit(self, nav: int) -> int:
        return min(nav * self.limits.max_position_bps // 10_000, MAX_TRANSACTION)

    def daily_allowance(self, purse: Ledger) -> int:
        cap = self.limits.max_daily_spend_usd
        return (purse.funding // 10 if cap is None else micro(cap)) - purse.committed_today()

    def objection_to_risking(self, stake: int, at_risk: int, nav: int, age: int) -> str | None:
        """`at_risk` is what it has in ETH and in ranges already."""
        if age < self.halted_until:
            return "trading is halted after a loss"
        if stake + at_risk > self.position_limit(nav):
            return "it would pass the position limit"
        return None

    def objection_to_buying(self, stake: int, at_risk: int, nav: int, age: int) -> str | None:
        limits = self.limits
        self.buys = [buy for buy in self.buys if age - buy[0] < DAY]
        if objection := self.objection_to_risking(stake, at_risk, nav, age):
            return objection
        if len(self.buys) >= limits.max_rebalances_per_day:
            return f"the limit is {words.count(limits.max_rebalances_per_day, 'buy')} a day"
        if stake + sum(earlier for _, earlier in self.buys) > MAX_BUYING_PER_DAY:
            return f"the limit is {words.dollars(MAX_BUYING_PER_DAY)} of buying a day"
        if self.last_swap is not None and age - self.last_swap < limits.min_rebalance_interval:
            return f"a buy must wait {words.span(limits.min_rebalance_interval)} after a swap"
        return None

    def issue(
        self, action: Action, value_limit: int, tick: int, approval: Decision | None = None
    ) -> Capability:
        """A capability for one action, good until the end of this tick."""
        if TRUST[action] == "privileged" and not (
            approval
            and (approval.status, approval.action, approval.value)
            == ("approved", action, value_limit)
        ):
            raise Breach(f"{action} needs the owner's approval")
        self.permits_issued += 1
        capability = Capability(self.permits_issued, action, value_limit, tick, self._policy_hash())
        self.unspent = [*(held for held in self.unspent if held.expiry_tick >= tick), capability]
        return capability

    def spend(self, capability: Capability, action: Action, value: int, tick: int) -> None:
        if capability not in self.unspent:
            raise Breach(f"permit {capability.permit_id} was spent, or never issued")
        self.unspent.remove(capability)
        if (
            capability.action != action
            or value > capability.value_limit
            or tick > capability.expiry_tick
            or capability.policy_hash != self._policy_hash()
        ):
            raise Breach(f"permit {capability.permit_id} does not cover this {action}")

    def permit(
        self, action: Action, tick: int, value: int = 0, approval: Decision | None = None
    ) -> None:
        """Issue a capability and spend it, for an action that is taken on the spot."""
        self.spend(self.issue(action, value, tick, approval), action, value, tick)

    def _policy_hash(self) -> int:
        return crc32(self.limits.model_dump_json().encode())

    def amend(self, wanted: SafetyConfig, age: int) -> None:
        held: dict[str, int] = {}
        for name, delay in _DELAYS.items():
            value, now = getattr(wanted, name), getattr(self.limits, name)
            due, awaited = self.waiting.pop(name, (0, None))
            if value > now:
                held[name] = now
                self.waiting[name] = (due if awaited == value else age + delay, value)
        self.limits = wanted.model_copy(update=held)

    def mature(self, age: int) -> dict[str, int]:
        """Bring in the limits whose delay has passed, and return them."""
        ripe = {name: value for name, (due, value) in self.waiting.items() if due <= age}
        for name in ripe:
            del self.waiting[name]
        self.limits = self.limits.model_copy(update=ripe)
        return ripe
