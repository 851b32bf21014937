"""Leaving a range, and judging it against holding the coins that went into it."""

from apps.golems.mind.learning import habits, recording, rule_records
from apps.golems.mind.perception import outlook
from apps.golems.mind.protocol import cues, words
from apps.golems.mind.protocol.costs import CLOSE_RANGE_GAS
from apps.golems.mind.protocol.events.portfolio import RangeClosed
from apps.golems.mind.protocol.letters import Moved, RangeHeld
from apps.golems.mind.protocol.money import worth
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.portfolio import Range
from apps.golems.mind.protocol.ranges import Bounds
from apps.golems.mind.protocol.records import Origin
from apps.golems.mind.protocol.terms import DOLLAR, Claim, clamp
from apps.golems.mind.state import Rule, State
from apps.golems.mind.trading import choices, venues
from apps.golems.mind.trading.liquidity import Liquidity
from apps.golems.mind.trading.portfolio_state import HeldRange
from apps.golems.mind.trading.strategies import RANGE_HABITS, STEP_OUT

_LESSON = -0.01  # of the stake, costs aside


def review(state: State, out: Outcome) -> None:
    """As the pool has a new row, so that no fees are left uncounted."""
    heat = outlook.current(state).heat
    for held in _all(state):
        if held.stage != "open":
            continue
        if held.closing:
            close(state, out, held, held.closing)
        elif not (
            held.rule_id or Bounds(held.record.lower, held.record.upper).holds(state.senses.price)
        ):
            close(state, out, held, "the price had left it")
        elif state.age >= held.until and not _may_stay(state, held):
            close(state, out, held, "its time was up")
        elif heat > STEP_OUT and not held.rule_id:
            reason = f"I expect swings {heat:.1f} times the usual"
            close(state, out, held, reason, otherwise="stayed in")
        elif not held.record.shadow:
            held.record = marked(state, held)
            out.records.append(held.record)


def range_of(state: State, rule: Rule) -> HeldRange | None:
    return next((held for held in _all(state) if held.rule_id == rule.entry_id), None)


def leave_closed_pool(state: State, out: Outcome) -> None:
    if not state.senses.yields.is_open("pool", state.seen_until):
        for held in _all(state):
            held.counts = False  # it has earned nothing since the last row, for want of a record
            close(state, out, held, "the pool's record has stopped")
    elif (staked := state.portfolio.range) and not venues.is_open(state, "pool"):
        close(state, out, staked, "my purse may no longer use the pool")


def close_all(state: State, out: Outcome, reason: str) -> None:
    for held in _all(state):
        close(state, out, held, reason)


def close(
    state: State, out: Outcome, held: HeldRange, reason: str, *, otherwise: str | None = None
) -> None:
    """A staked range is only marked for closing. One that is not open yet is left to open."""
    if held.stage != "open":
        return
    held.record = held.record.model_copy(update={"exit_reason": reason})
    if held.record.shadow:
        _close_shadow(state, out, held)
        return
    held.stage = "closing"
    choices.write(
        state,
        out,
        "close_range",
        "pool",
        f"Close my range, because {reason}.",
        state.purse.in_ranges(state.senses.price),
        otherwise=otherwise,
        influences=choices.in_forecast(state) if otherwise else (),
        range_id=held.record.id,
    )


def follow_as_if_kept(state: State, out: Outcome, held: HeldRange) -> HeldRange:
    """A copy in shadow of the staked range, as it stands now."""
    record, price = held.record, state.senses.price
    staked = state.purse.ranges[record.id]
    paper = Liquidity(staked.bounds, staked.amount)
    wei, usdc = paper.coins(price)
    fresh = {"id": state.bump("range"), "at": out.at, "shadow": True, "entry_price": price}
    books = {"wei": wei, "usdc": usdc, "fees": 0, "costs": 0, "against_holding": 0}
    ghost = HeldRange(record.model_copy(update=fresh | books), held.until, held.cues, "open", paper)
    ghost.owes_closing = False  # leaving costs as much now as later
    state.portfolio.shadow_ranges.append(ghost)
    out.records.append(ghost.record)
    return ghost


def marked(state: State, held: HeldRange) -> Range:
    """Its record, with what it has made so far."""
    record, price = held.record, state.senses.price
    if not (liquidity := held.paper or state.purse.ranges.get(record.id)):
        return record
    gain = liquidity.worth(price) - worth(record.wei, price) - record.usdc - record.costs
    return record.model_copy(update={"fees": liquidity.fees(price), "against_holding": gain})


def take_fill(held: HeldRange, moved: Moved, closed: RangeHeld, price: float, gas: int) -> None:
    record = held.record
    held.stage, held.wei = "selling", moved.weth
    gain = moved.usdc - record.usdc + worth(moved.weth, price) - worth(record.wei, price)
    held.record = record.model_copy(
        update={
            "exit_price": price,
            "fees": closed.fee_usdc + worth(closed.fee_weth, price),
            "against_holding": gain - record.costs,
        }
    )
    add_costs(held, gas)


def add_costs(held: HeldRange, costs: int) -> None:
    record = held.record
    change = {"costs": record.costs + costs, "against_holding": record.against_holding - costs}
    held.record = record.model_copy(update=change)


def abandon(state: State, held: HeldRange) -> None:
    """It never opened. Any ETH that was bought for it is now spare."""
    state.portfolio.range = None
    state.portfolio.lose(RANGE_HABITS[held.record.width], held.record.costs)


def finish(state: State, out: Outcome, held: HeldRange, reason: str = "") -> None:
    """The staked range is over: its ETH is sold, or it has gone to the owner as it was."""
    record = marked(state, held)
    ending = {
        "closed_at": out.at,
        "exit_price": record.exit_price or state.senses.price,
        "exit_reason": reason or record.exit_reason,
    }
    record = record.model_copy(update=ending)
    out.records.append(record)
    state.portfolio.range = None
    state.portfolio.lose(RANGE_HABITS[record.width], -record.against_holding)
    if state.config.strategy.name == "liquidity":
        state.portfolio.next_range = 0
    text = (
        f"Took my range out of the trading pool because {record.exit_reason}. It earned"
        f" {words.dollars(record.fees)} in fees, and after its costs did"
        f" {_against_holding(record)}."
    )
    out.events.append(
        RangeClosed(
            text=text, range_id=record.id, fees=record.fees, against_holding=record.against_holding
        )
    )
    state.song.hear("trading.swap_executed", pnl_usd=round(record.against_holding / DOLLAR, 4))
    _credit_rule(state, out, held, record)
    _reflect(state, out, held, record)


def _credit_rule(state: State, out: Outcome, held: HeldRange, record: Range) -> None:
    for rule in state.desk.rules:
        if held.counts and rule.entry_id == held.rule_id:
            result = record.against_holding / record.stake
            rule_records.credit(state, out, rule, "open_range", result, state.senses.regime)


def _all(state: State) -> list[HeldRange]:
    portfolio = state.portfolio
    return [*portfolio.shadow_ranges, *([portfolio.range] if portfolio.range else [])]


def _may_stay(state: State, held: HeldRange) -> bool:
    """A provider does not pay to close a range only to set the same one again."""
    config, record = state.config.strategy, held.record
    if record.shadow or held.rule_id or config.name != "liquidity":
        return False
    appetite = max(habits.OWN_STRATEGY, habits.appetite(state, RANGE_HABITS[record.width]))
    return record.stake <= 1.5 * appetite * state.cage.position_limit(state.nav)


def _against_holding(record: Range) -> str:
    side = "better" if record.against_holding > 0 else "worse"
    return f"{words.dollars(record.against_holding)} {side} than holding the same coins"


def _close_shadow(state: State, out: Outcome, held: HeldRange) -> None:
    senses, paper = state.senses, held.paper
    if paper is None:
        raise ValueError("a range in shadow has its own liquidity")
    if held.owes_closing:
        sale = senses.quotes.sale(paper.coins(senses.price)[0])
        add_costs(held, sale.costs + senses.gas.cost_of(CLOSE_RANGE_GAS))
    ending = {"closed_at": out.at, "exit_price": senses.price}
    record = marked(state, held).model_copy(update=ending)
    out.records.append(record)
    state.portfolio.shadow_ranges.remove(held)
    _credit_rule(state, out, held, record)
    if held.counts and not held.rule_id:
        state.bump("shadow_ranges")
        # With ETH's move taken out minute by minute, a few days tell what months otherwise would.
        put_in = record.usdc + worth(record.wei, record.entry_price)
        gain = paper.worth(senses.price) - put_in - held.eth_move * DOLLAR - record.costs
        habits.judge(state, out, RANGE_HABITS[record.width], gain / record.stake)
    for alarm in state.alarms:
        if alarm.heeding.id == held.heeding_id:
            alarm.saved -= record.against_holding


def _reflect(state: State, out: Outcome, held: HeldRange, record: Range) -> None:
    result = record.against_holding / record.stake
    feeling = clamp(result / 0.02, -1, 1)
    state.affect.jolt(pleasure=0.4 * feeling, dominance=0.2 * feeling)
    gist = f"my {record.width} range did {_against_holding(record)}"
    episode = recording.remember(
        state, out, "trade", gist, vividness=0.5 + abs(feeling), move=result, under=held.cues
    )
    claim = Claim(held.cues[:2], "range_loses", cues.VENUE_HOURS["range_loses"])
    is_lesson = (record.against_holding + record.costs) / record.stake <= _LESSON and claim.cues
    if is_lesson and state.alive and claim not in recording.known_claims(state, "warning"):
        text = (
            f"I set a range amid {cues.named(claim.cues)}, and it did {_against_holding(record)}."
            " I will be slower to do that again."
        )
        origin = Origin(kind="episode", id=episode.id)
        recording.believe(state, out, "warning", claim, text, origin, episode_ids=(episode.id,))
