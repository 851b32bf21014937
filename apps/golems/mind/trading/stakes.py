"""Whether it may put money at risk now, and how much. Every strategy asks here."""

from math import sqrt

from apps.golems.mind.perception.outlook import Outlook
from apps.golems.mind.perception.senses import ORDINARY_VARIANCE
from apps.golems.mind.protocol.events.conduct import PermitBlocked
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import DAY, DOLLAR, Habit, SteerChoice, clamp
from apps.golems.mind.state import Alarm, State
from apps.golems.mind.trading import venues

LEAST_STAKE = DOLLAR

# On a chain the cage is asked again at signing, by when rent and gas have shrunk the purse.
_SHARE_OF_LIMIT = 0.98
_STEER_SHARES: dict[SteerChoice | None, float] = {"careful": 0.5, "bold": 1.5}
_RISK_SCALES = (0.35, 1.5)


def may_stake(state: State) -> bool:
    clocks = state.clocks
    hindered = state.desk.paused or state.dream or clocks.senescent or clocks.rank > 2
    return not hindered and venues.side_of(state).is_ready()


def is_exploring(state: State) -> bool:
    return state.config.strategy.explore and state.clocks.phase in ("thriving", "stable")


def committed(state: State) -> int:
    """Cash that it has decided to spend, and still has."""
    portfolio = state.portfolio
    cash = sum(rule.holding.buying for rule in state.desk.rules if rule.holding)
    if (wanted := portfolio.holding.wanted) is not None:
        cash += max(0, state.senses.worth(wanted - portfolio.holding.wei))
    if (held := portfolio.range) and held.stage in ("buying", "opening"):
        cash += max(0, held.record.stake - state.senses.worth(held.wei))
    return cash


def room(state: State) -> int:
    """The most that it can add to its ETH and its ranges."""
    purse = state.purse
    cash = purse.balance() + purse.balance("lent") * venues.side_of(state).simulated
    limit = int(_SHARE_OF_LIMIT * state.cage.position_limit(state.nav))
    return max(0, min(limit - state.at_risk, cash) - committed(state))


def sized(state: State, share: float, outlook: Outlook, hours: float) -> int:
    """`share` of its limit in an ordinary market, and less as the market is to be wilder."""
    ordinary = sqrt(ORDINARY_VARIANCE * hours * 60)
    share *= clamp(ordinary / outlook.deviation(hours), *_RISK_SCALES)
    share *= _STEER_SHARES.get(state.steer, 1.0)
    share *= 0.5 if state.clocks.phase == "conservation" else 1.0
    return int(state.cage.position_limit(state.nav) * min(1.0, share))


def is_blocked(state: State, out: Outcome, stake: int, deed: str) -> bool:
    """Ask the cage. `deed` completes "I wanted to"."""
    cage = state.cage
    objection = cage.objection_to_buying(stake, state.at_risk, state.nav, state.age)
    said, when = cage.last_objection
    if objection and (objection != said or state.age - when > DAY / 4):
        cage.last_objection = (objection, state.age)
        text = f"I wanted to {deed}, and my safety limits said no: {objection}."
        out.events.append(PermitBlocked(text=text, action="buy"))
    return objection is not None


def alarm_about(state: State, *habits: Habit) -> Alarm | None:
    """The bloodstain, if any, that now warns it off such an act."""
    for alarm in state.alarms:
        if state.age < alarm.until and alarm.heeding.habit in habits:
            return alarm
    return None
