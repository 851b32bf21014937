"""The Golem's side of the double-entry ledger."""

from dataclasses import dataclass, field

from apps.golems.mind.protocol.money import LIVING_COSTS, MEMOS, RENT_PER_HOUR, worth
from apps.golems.mind.protocol.outcome import Outcome, Posting
from apps.golems.mind.protocol.terms import DAY, HOUR, Account, micro, pull
from apps.golems.mind.trading.liquidity import Liquidity

_LEAST_RESERVE = micro(0.30)
_USUAL_BURN = micro(2.30)  # a day; what it assumes until its own spending says otherwise


@dataclass(slots=True)
class Ledger:
    funding: int
    accounts: dict[Account, int] = field(default_factory=dict)  # they always sum to zero
    unposted: dict[Account, int] = field(default_factory=dict)  # small charges, posted hourly
    # Spending other than rent and swaps, an hour to an item, newest last.
    recent: list[dict[Account, int]] = field(default_factory=lambda: [{}])
    recent_totals: dict[Account, int] = field(default_factory=dict)
    # Set aside under the daily cap for intents not yet answered. Key: (age, amount).
    pledges: dict[str, tuple[int, int]] = field(default_factory=dict)
    wei: int = 0
    ranges: dict[int, Liquidity] = field(default_factory=dict)  # by the id of each one's record
    burn_per_day: float = _USUAL_BURN
    burned: int = 0  # since `burn_per_day` was last updated

    def open(self, out: Outcome) -> None:
        self.move(out, "owner", "purse", self.funding, "Funding")
        self.move(out, "purse", "reserve", self.funding - self.endowment, "Death reserve")

    @property
    def endowment(self) -> int:
        """What it was born able to spend."""
        return self.funding - max(_LEAST_RESERVE, self.funding // 50)

    def balance(self, account: Account = "purse") -> int:
        return self.accounts.get(account, 0)

    def nav(self, price: float) -> int:
        return self.accounts.get("purse", 0) + self.accounts.get("lent", 0) + self.at_risk(price)

    def at_risk(self, price: float) -> int:
        """Its ETH, and all of each range, since a fall turns the whole of a range into ETH."""
        ether = worth(self.wei, price) if self.wei else 0
        return ether + self.in_ranges(price) if self.ranges else ether

    def in_ranges(self, price: float) -> int:
        return sum([each.worth(price) for each in self.ranges.values()])

    def in_ether(self, price: float) -> float:
        """The worth of the ETH that it has now, in ranges too."""
        pooled = sum([each.coins(price)[0] for each in self.ranges.values()]) if self.ranges else 0
        return worth(self.wei + pooled, price)

    def move(
        self,
        out: Outcome,
        source: Account,
        target: Account,
        amount: int,
        memo: str,
        trade_id: int | None = None,
    ) -> None:
        """Move money and post it. A negative amount goes the other way."""
        if amount < 0:
            source, target, amount = target, source, -amount
        if amount:
            self._shift(source, target, amount)
            out.postings.append(
                Posting(source=source, target=target, amount=amount, memo=memo, trade_id=trade_id)
            )

    def charge(self, account: Account, amount: int) -> None:
        """Pay a living cost, or as much of it as there is cash for."""
        amount = max(0, min(amount, self.balance()))
        self._shift("purse", account, amount)
        self.unposted[account] = self.unposted.get(account, 0) + amount
        self.burned += amount
        if account != "rent":
            self.tally(account, amount)

    def tally(self, account: Account, amount: int) -> None:
        """Count `amount` as spent today."""
        for tally in (self.recent[-1], self.recent_totals):
            tally[account] = tally.get(account, 0) + amount

    def pledge(self, key: str, amount: int, age: int) -> None:
        self.pledges[key] = (age, amount)

    def drop_old_pledges(self, age: int) -> None:
        self.pledges = {key: held for key, held in self.pledges.items() if age - held[0] <= DAY}

    def _shift(self, source: Account, target: Account, amount: int) -> None:
        self.accounts[source] = self.accounts.get(source, 0) - amount
        self.accounts[target] = self.accounts.get(target, 0) + amount

    def pay_rent(self, seconds: int, age: int) -> None:
        # Rounded on the whole age, so that the pace of ticks changes nothing.
        self.charge("rent", age * RENT_PER_HOUR // HOUR - (age - seconds) * RENT_PER_HOUR // HOUR)
        self.burn_per_day += pull(seconds, 6 * HOUR) * (
            self.burned * DAY / seconds - self.burn_per_day
        )
        self.burned = 0

    def close_hour(self, out: Outcome) -> None:
        out.postings += [
            Posting(source="purse", target=account, amount=amount, memo=MEMOS[account])
            for account, amount in self.unposted.items()
            if amount
        ]
        self.unposted = {}
        self.recent.append({})
        if len(self.recent) > 25:
            for account, amount in self.recent.pop(0).items():
                self.recent_totals[account] -= amount

    def spent_today(self, *accounts: Account) -> int:
        """Over the last 24 hours and the part of this one, so that a cap is never overrun."""
        return sum([self.recent_totals.get(account, 0) for account in accounts])

    def committed_today(self) -> int:
        """All that counts against the daily cap. A refund gives none of it back."""
        pledged = sum([amount for _, amount in self.pledges.values()])
        return sum(self.recent_totals.values()) + pledged

    def total(self, accounts: tuple[Account, ...]) -> int:
        return sum(self.balance(account) for account in accounts)

    def posted_balances(self) -> dict[Account, int]:
        balances = {
            name: amount - self.unposted.get(name, 0) for name, amount in self.accounts.items()
        }
        balances["purse"] += sum(self.unposted.values())
        return {name: amount for name, amount in balances.items() if amount}

    def pnl(self, price: float) -> int:
        """What its venues have made, after their costs, with all that is open at `price`."""
        return self.pnl_at(self.nav(price))

    def pnl_at(self, nav: int) -> int:
        held = self.accounts.get
        unsold = nav - held("purse", 0) - held("lent", 0) - held("position", 0) - held("ranges", 0)
        costs = held("fees", 0) + held("slippage", 0) + held("gas", 0)
        return unsold - held("market", 0) - held("interest", 0) - held("pool_fees", 0) - costs

    def earned(self, price: float) -> int:
        """What its own doings have made, after every cost. Funding and feeding are left out."""
        art: tuple[Account, ...] = ("sales", "royalties", "exchange", "collection")
        return self.pnl(price) - self.total(LIVING_COSTS + art)
