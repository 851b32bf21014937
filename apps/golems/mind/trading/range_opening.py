"""Setting ranges in the pool: always in shadow, and with a stake while they may pay."""

from math import log1p

from apps.golems.mind.learning import habits, rule_records, shared_knowledge
from apps.golems.mind.perception import outlook
from apps.golems.mind.perception.outlook import Outlook
from apps.golems.mind.protocol import cues, words
from apps.golems.mind.protocol.costs import OPEN_RANGE_GAS
from apps.golems.mind.protocol.events.portfolio import RangeOpened
from apps.golems.mind.protocol.letters import Moved, RangeHeld
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.portfolio import Influence, Range
from apps.golems.mind.protocol.ranges import Bounds
from apps.golems.mind.protocol.taught import longest_hours
from apps.golems.mind.protocol.terms import DOLLAR, HOUR, RangeWidth, clamp
from apps.golems.mind.state import Rule, State, Written
from apps.golems.mind.trading import choices, stakes, venues
from apps.golems.mind.trading.liquidity import Liquidity
from apps.golems.mind.trading.portfolio_state import HeldRange
from apps.golems.mind.trading.strategies import APPETITES, RANGE_HABITS, RANGE_PLANS

_TRIAL_SHARE = 0.3  # of the position limit
_DEAREST_OPENING = 0.015  # costs, as a share of the stake
_LEAST_SHADOW_STAKE = 5 * DOLLAR
_BETWEEN_OWN, _BETWEEN_TRIALS = 2 * HOUR, 36 * HOUR
_TOO_HOT = 1.5  # the forecast, as a multiple of the usual
_WIDEST = 0.7
_NARROW = 1.5  # a written rule's range counts as narrow within so many deviations of a day's move
_ENCOURAGED = 0.3  # its least appetite while a trusted belief says that a range pays now


def review(state: State, out: Outcome) -> None:
    """The pool has a new row."""
    portfolio, config = state.portfolio, state.config.strategy
    if config.name != "liquidity" and not config.explore:
        return
    view = outlook.current(state)
    running = {
        held.record.width for held in portfolio.shadow_ranges if held.counts and not held.rule_id
    }
    for width in RANGE_PLANS:
        if width not in running and view.heat < _TOO_HOT:
            stake = max(_wanted(state, view, width), _LEAST_SHADOW_STAKE)
            follow_in_shadow(state, out, width, _bounds(state, view, width), stake).counts = True
    if (
        portfolio.range is None
        and state.age >= portfolio.next_range
        and state.count("shadow_ranges") >= config.shadow_trades
        and (config.name == "liquidity" or stakes.is_exploring(state))
        and stakes.may_stake(state)
        and venues.is_open(state, "pool")
    ):
        _consider(state, out, view)


def open_for(
    state: State, out: Outcome, rule: Rule, written: Written, size: float, reach: float
) -> None:
    """A written rule says to open a range. It has a stake if it has earned one, and one is free."""
    view, bounds = outlook.current(state), Bounds.around(state.senses.price, log1p(reach))
    width: RangeWidth = "wide" if reach > _NARROW * view.deviation(24) else "narrow"
    share = APPETITES[state.config.strategy.risk].stake
    wanted = int(size * stakes.sized(state, share, view, 24))
    stake = _affordable(state, wanted)
    deed = f"put {words.dollars(stake)} into a range"
    if (
        stake
        and rule_records.has_earned(state, rule, "open_range")
        and state.portfolio.range is None
        and stakes.may_stake(state)
        and venues.is_open(state, "pool")
        and not stakes.alarm_about(state, *RANGE_HABITS.values())
        and not stakes.is_blocked(state, out, stake, deed)
    ):
        held = state.portfolio.range = _plan(state, out, width, bounds, stake, shadow=False)
        text = f"{words.capital(deed)} {_span(bounds)}, following “{rule.title}”."
        influences = [Influence(text=rule_records.opinion(rule), entry_id=rule.entry_id)]
        choices.write(
            state,
            out,
            "open_range",
            "pool",
            text,
            stake,
            influences=influences,
            range_id=held.record.id,
        )
    else:
        held = follow_in_shadow(state, out, width, bounds, max(wanted, _LEAST_SHADOW_STAKE))
    held.rule_id, held.counts = rule.entry_id, True
    held.until = state.age + round(longest_hours(written.rule, "open_range") * HOUR)
    held.record = held.record.model_copy(update={"heuristic_id": rule.entry_id})
    if held.record.shadow:
        out.records.append(held.record)


def follow_in_shadow(
    state: State, out: Outcome, width: RangeWidth, bounds: Bounds, stake: int
) -> HeldRange:
    held, price = _plan(state, out, width, bounds, stake, shadow=True), state.senses.price
    costs = _opening_costs(state, stake)
    held.paper = Liquidity(bounds, max(0, stake - costs) / DOLLAR / bounds.worth(price))
    wei, usdc = held.paper.coins(price)
    held.stage = "open"
    held.record = held.record.model_copy(update={"wei": wei, "usdc": usdc, "costs": costs})
    state.portfolio.shadow_ranges.append(held)
    out.records.append(held.record)
    return held


def ether_stake(state: State, record: Range) -> int:
    """The part of a range's stake that buys its ETH."""
    bounds, price = Bounds(record.lower, record.upper), state.senses.price
    share = bounds.coins(price)[0] * price / bounds.worth(price)
    return int((record.stake - state.senses.gas.cost_of(OPEN_RANGE_GAS)) * share)


def take_fill(
    state: State, out: Outcome, held: HeldRange, moved: Moved, made: RangeHeld, gas: int
) -> None:
    held.stage, held.wei = "open", 0
    held.record = record = held.record.model_copy(
        update={
            "lower": made.lower,
            "upper": made.upper,
            "entry_price": state.senses.price,
            "wei": -moved.weth,
            "usdc": -moved.usdc,
            "costs": held.record.costs + gas,
            "against_holding": -held.record.costs - gas,
        }
    )
    out.records.append(record)
    state.bump("ranges")
    text = (
        f"Put {words.dollars(record.usdc + state.senses.worth(record.wei))} into a trading"
        f" pool, to earn fees while ETH stays in a range"
        f" {_span(Bounds(record.lower, record.upper))}."
    )
    out.events.append(RangeOpened(text=text, range_id=record.id))
    state.song.hear("trading.swap_executed", pnl_usd=0.0)


def _consider(state: State, out: Outcome, view: Outlook) -> None:
    width, plain_view = _better_width(state), outlook.uninformed(state)
    own = state.config.strategy.name == "liquidity"
    plain_stake = _affordable(state, _wanted(state, plain_view, "wide", informed=False))
    stake = _affordable(state, _wanted(state, view, width))
    deed = f"put {words.dollars(stake)} into a range"
    if not stake or stakes.is_blocked(state, out, stake, deed):
        return
    state.portfolio.next_range = state.age + (_BETWEEN_OWN if own else _BETWEEN_TRIALS)
    bounds, plain_bounds = _bounds(state, view, width), _bounds(state, plain_view, "wide")
    otherwise = (
        f"put {words.dollars(plain_stake)} into a range {_span(plain_bounds)}"
        if plain_stake
        else "set no range"
    )
    influences = [habits.influence(state, RANGE_HABITS[width])] if state.informed else []
    if refusal := _refusal(state, out, view, width, bounds, stake):
        reason, more = refusal
        text = f"Set no range, because {reason}."
        shown = [*more, *influences]
        instead = otherwise if plain_stake else None
        choices.write(state, out, "pass", "pool", text, 0, otherwise=instead, influences=shown)
        return
    held = state.portfolio.range = _plan(state, out, width, bounds, stake, shadow=False)
    spans = (bounds.upper - bounds.lower, plain_bounds.upper - plain_bounds.lower)
    encouraging = outlook.beliefs_in(state, "range_pays")[:1]
    choices.write(
        state,
        out,
        "open_range",
        "pool",
        f"Put {words.dollars(stake)} into a {width} range, {_span(bounds)}.",
        stake,
        otherwise=otherwise
        if choices.differs(stake, plain_stake) or choices.differs(*spans)
        else None,
        influences=[
            *(choices.belief(each.entry_id, each.claim) for each in encouraging),
            *influences,
            *choices.in_forecast(state),
        ],
        range_id=held.record.id,
    )


def _refusal(
    state: State, out: Outcome, view: Outlook, width: RangeWidth, bounds: Bounds, stake: int
) -> tuple[str, list[Influence]] | None:
    """Why its knowledge keeps it from staking, if it does."""
    if view.heat >= _TOO_HOT:
        return f"I expect swings {view.heat:.1f} times the usual", choices.in_forecast(state)
    least = _ENCOURAGED if outlook.beliefs_in(state, "range_pays") else 0.0
    own = state.config.strategy.name == "liquidity"
    if not (own or habits.takes_chance(state, RANGE_HABITS[width], least)):
        return "ranges have not repaid their cost", []
    if alarm := stakes.alarm_about(state, *RANGE_HABITS.values()):
        if not alarm.heeding.range_ids:
            ghost = follow_in_shadow(state, out, width, bounds, stake)
            alarm.price_by(ghost)
        influence = Influence(text="A bloodstain warns of it.", entry_id=alarm.heeding.entry_id)
        return "a Golem that lost money in ranges died in a market like this", [influence]
    for warning in outlook.beliefs_in(state, "range_loses")[:1]:
        shared_knowledge.act_on(state, out, warning.entry_id)
        influence = choices.belief(warning.entry_id, warning.claim)
        return f"I distrust one amid {cues.named(warning.claim.cues)}", [influence]
    return None


def _better_width(state: State) -> RangeWidth:
    """Wide, unless narrow ranges have shown that they pay, and pay more."""
    narrow, wide = (habits.payoff_of(state, RANGE_HABITS[each]) for each in ("narrow", "wide"))
    return "narrow" if state.informed and narrow.mean > max(0.0, wide.mean) else "wide"


def _wanted(state: State, view: Outlook, width: RangeWidth, *, informed: bool = True) -> int:
    config, share = state.config.strategy, _TRIAL_SHARE
    if config.name == "liquidity":
        # It stays in the pool, as its owner asked, and stakes less as ranges fail to pay.
        appetite = habits.appetite(state, RANGE_HABITS[width]) if informed else 1.0
        share = APPETITES[config.risk].stake * max(habits.OWN_STRATEGY, appetite)
    return stakes.sized(state, share, view, RANGE_PLANS[width].hours)


def _affordable(state: State, wanted: int) -> int:
    stake = min(wanted, stakes.room(state))
    too_dear = _opening_costs(state, stake) > _DEAREST_OPENING * stake
    return 0 if stake < stakes.LEAST_STAKE or too_dear else stake


def _opening_costs(state: State, stake: int) -> int:
    return state.senses.quotes.buy(stake // 2).costs + state.senses.gas.cost_of(OPEN_RANGE_GAS)


def _bounds(state: State, view: Outlook, width: RangeWidth) -> Bounds:
    reach = RANGE_PLANS[width].deviations * view.deviation(24)
    return Bounds.around(state.senses.price, clamp(reach, 0.0, _WIDEST))


def _span(bounds: Bounds) -> str:
    return f"from {words.price(bounds.lower)} to {words.price(bounds.upper)}"


def _plan(
    state: State, out: Outcome, width: RangeWidth, bounds: Bounds, stake: int, *, shadow: bool
) -> HeldRange:
    record = Range(
        id=state.bump("range"),
        at=out.at,
        shadow=shadow,
        width=width,
        entry_price=state.senses.price,
        stake=stake,
        **bounds._asdict(),
    )
    return HeldRange(
        record, state.age + RANGE_PLANS[width].hours * HOUR, state.study.cues, "buying"
    )
