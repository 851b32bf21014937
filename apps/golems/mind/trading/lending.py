"""Lending the cash that it will not need soon, and taking it back in time."""

from math import sqrt

from apps.golems.mind.learning import rule_records
from apps.golems.mind.perception import outlook
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.costs import VAULT_GAS
from apps.golems.mind.protocol.events.portfolio import Lent
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import DAY, HOUR, YEAR, micro
from apps.golems.mind.state import State
from apps.golems.mind.trading import choices, stakes, venues

_SURPRISES = micro(0.5)  # a picture, a dream and some thoughts, all at once
_LONGEST_FORESEEN = 14 * DAY
_BELIEF_SWAY = 1.25  # on the rate that it expects
_LEAST_RATE = 0.001
_REST_ON_CHAIN = HOUR


def review(state: State, out: Outcome) -> None:
    """Every quarter hour: lend what is idle, if the interest would repay the gas."""
    lending, row = state.portfolio.lending, state.senses.yields.rate
    idle = not (
        state.desk.paused or lending.wanted or stakes.committed(state) or _is_ruled_out(state)
    )
    if not (row and idle and state.age >= lending.rests_until and venues.is_open(state, "lending")):
        return
    beliefs = outlook.beliefs_in(state, "rate_rises", "rate_falls")[:1]
    sways = [_BELIEF_SWAY ** (1 if each.claim.effect == "rate_rises" else -1) for each in beliefs]
    if amount := _worth_lending(state, row.rate * (sways[0] if sways else 1)):
        lending.wanted, plain = amount, _worth_lending(state, row.rate)
        otherwise = f"lent {words.dollars(plain)}" if plain else "kept it as cash"
        choices.write(
            state,
            out,
            "lend",
            "lending",
            f"Lend {words.dollars(amount)} that I will not need soon, at"
            f" {words.percent(row.rate)} a year.",
            amount,
            otherwise=otherwise if choices.differs(amount, plain) else None,
            influences=[choices.belief(each.entry_id, each.claim) for each in beliefs],
        )


def to_recall(state: State) -> tuple[int, str] | None:
    """How much it should take back now, and why."""
    purse, row = state.purse, state.senses.yields.rate
    if not (lent := purse.balance("lent")) or state.age < state.portfolio.lending.rests_until:
        return None
    if not state.alive:
        return lent, "my life is ending"
    if not (row and venues.is_open(state, "lending")):
        return lent, "lending is closed to me"
    if _is_ruled_out(state):
        return lent, "my owner's rule says not to lend now"
    committed = stakes.committed(state)
    if (short := committed + _least_cash(state) - purse.balance()) <= 0:
        return None
    batch = _batch(state, row.rate)
    amount = short + batch if lent > short + 1.5 * batch else lent
    return amount, "I need it for a stake" if committed else "I need it to live"


def take_fill(state: State, out: Outcome, amount: int) -> None:
    """`amount` went into the vault, or is negative for what came out."""
    if not venues.side_of(state).simulated:
        # It may have had less than it asked for, and asking again at once would only burn gas.
        state.portfolio.lending.rests_until = state.age + _REST_ON_CHAIN
    if amount > 0:
        rate = state.senses.yields.rate
        at = f" at {words.percent(rate.rate)} a year" if rate else ""
        text = f"Lent {words.dollars(amount)}{at}."
    else:
        earned = -state.purse.balance("interest")
        text = f"Took {words.dollars(amount)} back from lending, which has {words.made(earned)}."
    out.events.append(Lent(text=text, amount=amount))
    state.song.hear("trading.swap_executed", pnl_usd=0.0)


def _is_ruled_out(state: State) -> bool:
    """Once written rules have earned a say, it lends only while one of them says to."""
    says = [
        rule.written.lends
        for rule in state.desk.rules
        if rule.written and rule.written.rule.lend and rule_records.has_earned(state, rule, "lend")
    ]
    return bool(says) and not any(says)


def _worth_lending(state: State, rate: float) -> int:
    if rate < _LEAST_RATE:
        return 0
    gas, batch = state.senses.gas.cost_of(VAULT_GAS), _batch(state, rate)
    # Money for its next stake is lent too, but only if a day's interest repays fetching it.
    stake = _next_stake(state) if venues.side_of(state).simulated else 0
    kept = max(batch, stake if stake * rate * DAY / YEAR < 2 * gas else 0)
    amount = state.purse.balance() - _least_cash(state) - kept
    stay = min((batch + amount / 2) / max(state.purse.burn_per_day, 1) * DAY, _LONGEST_FORESEEN)
    return amount if amount >= stakes.LEAST_STAKE and amount * rate * stay / YEAR > 2 * gas else 0


def _batch(state: State, rate: float) -> int:
    """What to fetch at a time for living, so that gas and lost interest cost least (Baumol)."""
    burn, gas = state.purse.burn_per_day, state.senses.gas.cost_of(VAULT_GAS)
    return round(max(burn, sqrt(2 * gas * burn * YEAR / DAY / max(rate, _LEAST_RATE))))


def _least_cash(state: State) -> int:
    art = state.config.oneirography.self_appraisal
    cash = state.purse.burn_per_day / 4 + _SURPRISES
    cash += art.max_bid_fraction * state.nav if art.allow_bids else 0
    # On a chain, a stake cannot wait for the vault.
    return round(cash) + (0 if venues.side_of(state).simulated else _next_stake(state))


def _next_stake(state: State) -> int:
    strategy = state.config.strategy
    if strategy.name == "lender" and not strategy.explore:
        return 0
    return max(0, state.cage.position_limit(state.nav) - state.at_risk - stakes.committed(state))
